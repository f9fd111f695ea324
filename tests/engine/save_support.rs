//! What the tests of saves share: packs, and a host that does things at random.

use std::sync::LazyLock;

use cardscript::bots::Random;
use cardscript::content::EncounterId;
use cardscript::formats::{self, Format, Value};
use cardscript::save::Replay;
use cardscript::script::Place;
use cardscript::{Action, Bot, CardId, CardSetup, Content, Context, Decision, EntityId, Game, Setup, ZoneId};
use proptest::test_runner::Config;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub const FORMATS: &[Format] = &[
    Format::Hex,
    Format::Bits,
    #[cfg(feature = "json")]
    Format::Json,
    #[cfg(feature = "xml")]
    Format::Xml,
];

const SHORE_TEXT: &str = include_str!("../fixtures/pack.hex");

/// The fixtures' pack, which can make every kind of change.
pub static SHORE: LazyLock<Content> = LazyLock::new(|| shore_with(&[]));
pub static STARTER: LazyLock<Content> = LazyLock::new(|| Content::builder().load("content/starter").unwrap());
/// The fixtures' pack with a table, which can make every kind of fact.
pub static FAIR: LazyLock<Content> =
    LazyLock::new(|| Content::builder().load("tests/fixtures/table-pack.hex").unwrap());
static DUEL: LazyLock<Content> = LazyLock::new(|| Content::builder().load("content/duel").unwrap());

/// The fixtures' pack with some of its text replaced.
pub fn shore_with(edits: &[(&str, &str)]) -> Content {
    let text = edits.iter().fold(SHORE_TEXT.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    Content::builder().load_text(&text).unwrap_or_else(|mistakes| panic!("{mistakes}"))
}

/// A whole game takes too long to shrink.
pub fn seeded(cases: u32) -> Config {
    Config { max_shrink_iters: 0, ..crate::sizes::seeded(cases) }
}

pub fn through<T: Serialize + DeserializeOwned>(format: Format, value: &T) -> T {
    formats::from_bytes(format, &formats::to_bytes(format, value).unwrap()).unwrap()
}

pub fn size(format: Format, value: &impl Serialize) -> usize {
    formats::to_bytes(format, value).unwrap().len()
}

/// A tree with values put at some paths.
pub fn edited(mut tree: Value, edits: &[(&str, &str)]) -> Value {
    edits.iter().for_each(|(path, new)| tree.set(path.split('.'), new.parse().unwrap()).unwrap());
    tree
}

pub fn entity(game: &Game, number: usize) -> EntityId {
    game.state().entities().nth(number).unwrap().0
}

/// The first card of that kind.
pub fn card(game: &Game, id: &str) -> CardId {
    game.state().cards().find(|(_, card)| Some(card.kind()) == game.content().find(id)).unwrap().0
}

/// The warden runs a script of the host's, as far as a question.
pub fn run(game: &mut Game, script: &str) {
    let ready = game.content().parse(script).unwrap().bind(game, Context::new(entity(game, 0))).unwrap();
    game.act(ready).unwrap();
}

/// The shore, started, with every card in the warden's hand.
pub fn shore() -> Game {
    let mut game = Game::new(&SHORE, Setup::encounter("shore"), 7).unwrap();
    game.act(Action::Start).unwrap();
    run(&mut game, "[DRAW: 7]");
    game
}

/// Plays a card, at the first crab if it `aims`.
pub fn play(game: &mut Game, id: &str, aims: bool) {
    game.act(Action::Play { card: card(game, id), target: aims.then(|| entity(game, 1)) }).unwrap();
}

/// Steps, resolves, answers, cancels, runs scripts and edits. The same seed does the same to the same game.
#[derive(Clone)]
pub struct Host {
    dice: Pcg32,
    bot: Random,
}

impl Host {
    pub fn new(seed: u64) -> Self {
        Self { dice: Pcg32::seed_from_u64(seed), bot: Random::new(seed) }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.dice.next_u32() as usize % count
    }

    /// Any encounter of any of the four packs.
    pub fn any_game(&mut self) -> Game {
        let content: &Content = [&SHORE, &SHORE, &FAIR, &FAIR, &STARTER, &DUEL][self.below(6)];
        let encounters = content.all::<EncounterId>();
        let encounter = content.about(encounters[self.below(encounters.len())]).id();
        Game::new(content, Setup::encounter(encounter), self.dice.next_u64()).unwrap()
    }

    /// Does one thing, and tells what came of it.
    pub fn go(&mut self, game: &mut Game) -> String {
        let first = usize::from(game.state().table().is_some());
        let done = match (self.below(24), self.bot.decide(game)) {
            (0, _) if game.is_busy() => format!("{:?}", game.cancel()),
            (_, Some(Decision::Answer(picks))) => format!("{:?}", game.answer(&picks)),
            (..6, _) if game.is_busy() => format!("{:?}", game.resolve()),
            _ if game.is_busy() => format!("{:?}", game.step().map(|step| (step, game.changes().to_vec()))),
            (0, _) => {
                let text = "<[CARDTARGET: hand 1][GRANT][HEAL: 1]>[LET: n 1/3][DELAY: RoundEnd][HEAL: n*6 SELF]";
                let ready = game.content().parse(text).unwrap().bind(game, Context::new(entity(game, first)));
                format!("{:?}", ready.and_then(|ready| game.begin(ready)))
            }
            (1, _) => {
                let mut card = CardSetup::new(game.content(), game.content().all()[0]).unwrap();
                card.set_script(
                    game.content().parse_for(Place::Card, "[MAY][DELAY: RoundStart][HEAL: 1 SELF]").unwrap(),
                );
                let owner = entity(game, first);
                format!("{:?}", game.edit(|edit| edit.add_card(owner, ZoneId::HAND, &card)))
            }
            (_, Some(Decision::Act(action))) => format!("{:?}", game.begin(action)),
            _ => "over".to_owned(),
        };
        format!("{done} {:?}", game.question())
    }

    /// Goes on until no action is under way.
    pub fn finish(&mut self, game: &mut Game) {
        while game.is_busy() {
            self.go(game);
        }
    }

    /// Does that many things, and finishes the last.
    pub fn record(&mut self, game: &mut Game, things: usize) -> Replay {
        let mut replay = Replay::new(game);
        game.keep_history(3);
        for _ in 0..things {
            match self.below(30) {
                0 => drop(game.undo()),
                1 => drop(game.redo()),
                _ => drop(self.go(game)),
            }
            replay.record(game);
        }
        self.finish(game);
        replay.record(game);
        replay
    }

    /// Removes a part of a tree, or puts another part or an awkward value in its place.
    pub fn damage(&mut self, tree: &mut Value) {
        const AWKWARD: &[&str] = &[
            "0",
            "1",
            "2",
            "3",
            "9",
            "-1",
            "2147483647",
            "-2147483648",
            "3999999999",
            "4294967295",
            "9007199254740991",
            "t",
            "()",
            "[]",
            "{}",
            "HEALTH",
            "play",
            "Game",
            "Host",
            "Draw",
            "Card(0)",
            "Entity(9)",
            "\"1/0\"",
        ];
        fn collect(tree: &Value, path: &mut Vec<String>, all: &mut Vec<Vec<String>>) {
            for (step, child) in tree.children() {
                path.push(step.into_owned());
                all.push(path.clone());
                collect(child, path, all);
                path.pop();
            }
        }
        let mut paths = Vec::new();
        collect(tree, &mut Vec::new(), &mut paths);
        let Some(path) = paths.get(self.below(paths.len().max(1))) else { return };
        let alike: Vec<_> = paths.iter().filter(|other| other.last() == path.last()).collect();
        let new = match self.below(5) {
            0 => return drop(tree.remove(path)),
            1 | 2 => tree.get(alike[self.below(alike.len())]).unwrap().clone(),
            _ => AWKWARD[self.below(AWKWARD.len())].parse().unwrap(),
        };
        tree.set(path, new).ok();
    }
}
