//! The events of whole games.

use cardscript::bots::Random;
use cardscript::content::EncounterId;
use cardscript::events::Event;
use cardscript::view::{self, Events, View, Viewer, Watcher};
use cardscript::{Bot, Content, Decision, Game, Setup, Step};

/// A game with its events, and what the host and its first player have seen of them.
struct Watched {
    game: Game,
    events: Vec<Event>,
    viewers: Vec<(Watcher, Events)>,
    tokens: Vec<String>,
}

impl Watched {
    fn new(mut game: Game, viewers: [Viewer; 2]) -> Self {
        let mut watcher = |viewer| match viewer {
            // It sees every card, so its live values take longest.
            Viewer::Host => Watcher::new(&mut game, viewer).without_redraws(),
            _ => Watcher::new(&mut game, viewer),
        };
        let viewers = viewers.map(|it| (watcher(it), Events::default())).into();
        Self { game, events: Vec::new(), viewers, tokens: Vec::new() }
    }

    fn decide(&mut self, decision: &Decision, go_on: fn(&mut Game) -> Result<Step, cardscript::PlayError>) {
        match decision {
            Decision::Act(action) => self.game.begin(action).unwrap(),
            Decision::Answer(picks) => self.game.answer(picks).unwrap(),
            _ => unreachable!(),
        }
        loop {
            let step = go_on(&mut self.game).unwrap();
            self.events.extend(self.game.events());
            self.viewers.iter_mut().for_each(|(watcher, seen)| seen.append(watcher.events(&self.game)));
            self.tokens.extend((step == Step::Fired).then(|| self.game.token().to_string()));
            if matches!(step, Step::Asks | Step::Idle) {
                return;
            }
        }
    }
}

/// Every end has its beginning, and the changes lead from one view to the other.
fn follow(mut view: View, seen: &Events) -> View {
    let mut depth = 0u32;
    for event in &seen.events {
        match event {
            view::Event::Play(_) | view::Event::Trigger(_) | view::Event::Statement(_) => depth += 1,
            view::Event::End => depth -= 1,
            view::Event::Impact(_) => assert!(depth > 0),
            view::Event::Changes(delta) => view.apply(delta).unwrap(),
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(depth, 0);
    view
}

fn play(content: &Content, encounter: &str) {
    let (mut plain, mut bot) = (Game::new(content, Setup::encounter(encounter), 3).unwrap(), Random::new(3));
    let player = plain.state().entities().find(|(_, it)| it.is_player()).unwrap().0;
    let viewers = [Viewer::Host, player.into()];
    let views = viewers.map(|it| plain.view(it));
    let [mut stepped, mut resolved] = [(); 2].map(|()| Watched::new(plain.clone(), viewers));
    let (mut changes, mut decisions) = (Vec::new(), 0);
    while let Some(decision) = bot.decide(&plain).filter(|_| decisions < 25 || plain.is_busy()) {
        plain.decide(&decision).unwrap();
        changes.extend(plain.changes().iter().cloned().map(Event::Change));
        stepped.decide(&decision, Game::step);
        resolved.decide(&decision, Game::resolve);
        decisions += 1;
    }
    assert!(resolved.events == stepped.events && resolved.game.state() == plain.state(), "{encounter}");
    assert!(resolved.events.iter().filter(|it| matches!(it, Event::Change(_))).eq(&changes), "{encounter}");

    let statement = |it: &Event| if let Event::Statement(token) = it { Some(token.to_string()) } else { None };
    let mut statements: Vec<_> = resolved.events.iter().filter_map(statement).collect();
    statements.sort();
    stepped.tokens.sort();
    assert!(statements == stepped.tokens && !statements.is_empty(), "{encounter}");

    for (at, (viewer, view)) in viewers.into_iter().zip(views).enumerate() {
        let seen = |it: &Watched| {
            let view = follow(view.clone(), &it.viewers[at].1);
            let rest = if viewer == Viewer::Host { plain.redraw(viewer, &view) } else { Default::default() };
            view.applied(&rest).unwrap()
        };
        assert_eq!([seen(&stepped), seen(&resolved)], [plain.view(viewer), plain.view(viewer)], "{encounter}");
        assert_eq!(stepped.viewers[at].1, resolved.viewers[at].1, "{encounter}");
    }
    let is_change = |it: &&view::Event| matches!(it, view::Event::Changes(_));
    let told = resolved.viewers[0].1.events.iter().filter(|it| !is_change(it)).count();
    assert_eq!(told, resolved.events.len() - changes.len(), "the host is told all of {encounter}");
}

#[test]
fn stepping_and_resolving_give_the_same_events_and_the_same_game() {
    for game in ["starter", "duel", "market", "hearts", "wager"] {
        let content = Content::builder().load(format!("content/{game}")).unwrap();
        content.all::<EncounterId>().into_iter().for_each(|it| play(&content, content.about(it).id()));
    }
}
