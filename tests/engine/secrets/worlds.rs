//! The same actions in many worlds, which differ in their shuffles, rolls and secret answers. A player who has seen the
//! same in two of them must be told the same in both.

use std::collections::BTreeMap;

use cardscript::view::{self, Delta, Events, Viewer, Watcher};
use cardscript::{Action, Bot, Choice, Content, Decision, EntityId, Game, Setup, Step, bots};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::sizes::{cases, seed};
use crate::view::stored::Stored;

const SELECTIONS: &[&str] = &[
    "[CARDTARGET: deck 1]",
    "[CARDTARGET: ALLFOES.deck 1]",
    "[TOPCARDS: 2]",
    "[TOPCARDS: 2][ARRANGE]",
    "[CARDTARGET: stock 1]",
    "[CARDTARGET: pot]",
    "[CARDTARGET: hand]",
    "[CARDTARGET: hand][CHOOSECARDS: 1]",
    "[CARDTARGET: hand][CHOOSERANDOMLY]",
    "[CARDTARGET: deck][CHOOSECARDS: 1]",
    "[CARDTARGET: hand][REVEAL][CHOOSECARDS: 1]",
    "[CARDTARGET: deck(IT IS oak) 1]",
    "[CARDTARGET: mark]",
    "[CARDTARGET: discard 1]",
];

const USES: &[&str] = &[
    "[REVEAL]",
    "[REVEAL: SELF]",
    "[REVEAL: ALLFOES]",
    "[REVEAL][MOVE: hand]",
    "[MOVE: hand]",
    "[MOVE: deck TOP]",
    "[MOVE: deck]",
    "[MOVE: stock RANDOM]",
    "[MOVE: pot]",
    "[MOVE: discard]",
    "[LINK: mark CARDS]",
    "[SILENCE: CARDS]",
    "[UPGRADE]",
    "[GAIN: 1~2 worth CARDS]",
    "[UNTIL: OwnerStartsTurn][GAIN: 1 notch CARDS]",
    "[LET: kept CARDS][CARDTARGET: discard][DELAY: OwnerStartsTurn][GAIN: COUNT(kept(IT IS oak)) notch]",
];

const OTHERS: &[&str] = &[
    "[DRAW: 1]",
    "[SHUFFLE: deck]",
    "[SHUFFLE: stock]",
    "[SET: 0~2 plan]",
    "[CHOOSENUMBER: 0 2][SET: RESULT plan]",
    "[GAIN: 1 plan RANDOM(ALLPLAYERS)]",
    "[GAIN: 0~1 fate]",
    "[GAIN: 1 notch RANDOM(ALLPLAYERS)][DAMAGE: 0~3 ALLFOES]",
    "[CHANCE: 50][APPLY: 1 ward SELF]",
    "[CHANCE: 50][APPLY: 1 jinx ALLFOES]",
    "[CHANCE: 50][UNTIL: OwnerStartsTurn][GAIN: 1 notch]",
    "[GAIN: 0 notch][SPEND: 1 plan][DELAY: OwnerStartsTurn][GAIN: 1 notch]",
    "[HEAL: plan + fate SELF]",
    "[EMIT: knock SELF.plan SELF]",
    "[DAMAGE: 1 ALLFOES]",
    "[SUMMON: imp][GAIN: 0~1 plan SUMMONED]",
];

/// Each player has an ability for each script, and some that would tell of a secret if they could. So would the costs,
/// texts and Glow of the cards on its shelf, its own Glow, the text of an elm, and why an oak cannot be played.
fn pack(scripts: &[impl AsRef<str>]) -> String {
    let probes = [
        "[GAIN: ALLFOES.plan notch]",
        "[GAIN: SELF.fate notch]",
        "[DAMAGE: 2 ALLFOES]",
        "[GAIN: (COUNT(ALLFOES.mark) > 9) notch]",
        "[GAIN: COUNT(stock(IT IS FOE)) notch]",
        "[GAIN: discard.worth notch]",
        "[EMIT: knock 1 ALLFOES]",
        "[SPEND: 1 fate][GAIN: 1 notch]",
    ];
    let all = scripts.iter().map(AsRef::as_ref).chain(probes).enumerate();
    let abilities: String = all.map(|(id, script)| format!(r#"{{Id: do_{id}, Script: "{script}"}}, "#)).collect();
    format!(
        r#"Settings({{Score: "notch + plan"}}); Event(knock); Link(mark, {{Cards}})
        Resource(notch); Resource(plan, {{Visible: Owner}}); Resource(worth, {{Visible: Owner}})
        Resource(fate, {{Shared, Visible: Nobody}})
        Zone(stock, {{Shared, Shuffled, Visible: Nobody}}); Zone(pot, {{Shared, Visible: Nobody}})
        Status(ward, {{Visible: Owner, Triggers: [{{On: IncomingDamage, If: "INTENSITY > 2", Script: "[CANCEL]"}},
            {{On: knock, Script: "[GAIN: 1 plan][SIGNAL: warded]"}}]}})
        Status(jinx, {{Visible: Nobody,
            Modifiers: [{{Value: notch, Becomes: "VALUE + 1"}}, {{Value: glow, Becomes: "VALUE + 2"}}],
            Triggers: [{{On: OutgoingDamage, Script: "[MODIFY: INTENSITY + 1]"}}]}})
        Card(oak, {{Upgrade: elm}}); Card(elm, {{Counters: {{worth: 1}}, Script: "[DAMAGE: 2 + ALLFOES.plan]"}})
        Resource(glow); Zone(shelf)
        Card(lens, {{Cost: {{notch: "ALLFOES.plan"}}, Script: "[DAMAGE: 1][HEAL: COUNT(deck(IT IS oak)) + plan SELF]",
            Modifiers: [{{Value: glow, In: [shelf], If: "notch > 0", Becomes: "VALUE + fate"}}]}})
        Card(lamp, {{Cost: {{notch: 1}}, Counters: {{glow: 1}}, Script: "[DAMAGE: 3][GAIN: SELF.glow notch]"}})
        Card(dodge, {{Response: {{On: IncomingDamage, If: "THIS.notch = 0"}}, Script: "[CANCEL]",
            Modifiers: [{{Value: glow, Of: Foes, In: [hand], Becomes: "VALUE + 1"}},
                {{Value: Cost, Of: Foes, In: [hand], If: "CARD IS lamp", Becomes: "VALUE + 1"}},
                {{Value: Playable, Of: Foes, In: [hand], If: "CARD IS oak", Becomes: "0"}}]}})
        Rule(acts, {{For: Players, Abilities: [{abilities}{{Id: bribe, Cost: {{fate: 3}}, Script: "[HEAL: 1 SELF]"}}],
            Triggers: [{{On: Gained, Counter: plan, Script: "[HEAL: INTENSITY SELF]"}},
                {{On: knock, PerGame: 1, If: "plan = 1", Script: "[HEAL: INTENSITY SELF]"}}]}})
        Entity(imp, {{Minion, Health: 9}})
        Entity(hero, {{Player, Health: 30,
            Zones: {{hand: [oak, elm, oak], deck: [oak, elm, dodge, oak], discard: [elm], shelf: [lens, lamp]}}}})
        Encounter(fight, {{Sides: [[hero], [hero]], Table: {{Zones: {{stock: [oak, elm, dodge]}}}}}})"#
    )
}

fn scripts() -> impl Strategy<Value = Vec<String>> {
    let on_cards = (select(SELECTIONS), select(USES)).prop_map(|(cards, then)| format!("<{cards}{then}>"));
    let part = prop_oneof![2 => on_cards, 1 => select(OTHERS).prop_map(|it| format!("<{it}>"))];
    prop::collection::vec(prop::collection::vec(part, 1..3).prop_map(|parts| parts.concat()), 1..5)
}

/// One world, with what its first player has seen of it, and its tokens and events. Handles and live values are no part
/// of what it has seen, since they must follow from that.
struct World {
    game: Game,
    me: EntityId,
    others: bots::Random,
    seen: Vec<String>,
    /// Its changes and questions, whole. The redraws are among the events.
    drawn: Vec<String>,
    tokens: Vec<view::Token>,
    watcher: Watcher,
    events: Events,
}

impl World {
    fn new(content: &Content, seed: u64) -> Self {
        let mut game = Game::new(content, Setup::encounter("fight"), seed).unwrap();
        game.keep_history(1);
        game.act(Action::Start).unwrap();
        let (me, (seen, drawn, tokens, events)) = (game.player().unwrap(), Default::default());
        let watcher = Watcher::new(&mut game, me);
        Self { me, watcher, game, others: bots::Random::new(seed), seen, drawn, tokens, events }
    }

    /// The first player gives its first answer, and the other any.
    fn act(&mut self, action: &view::Action) {
        let (game, me, mut delta) = (&mut self.game, self.me, Delta::default());
        let is_begun = game.begin_as(game.player().unwrap(), action).is_ok();
        while game.is_busy() {
            let step = game.step().unwrap();
            let (token, changes) = (game.view_token(me).filter(|_| step == Step::Fired), game.view_changes(me));
            // The player sees which statement makes a change, also of two that read the same.
            let which =
                |it: &view::Token| (it.text.clone(), self.tokens.iter().filter(|old| old.text == it.text).count());
            self.seen.extend(token.iter().filter(|_| !changes.effects.is_empty()).map(|it| format!("{:?}", which(it))));
            self.tokens.extend(token);
            // It sees each state of the links too, of which a whole delta keeps only the last.
            let links = changes.effects.iter().flat_map(|it| &it.changes);
            self.seen.extend(links.filter(|it| matches!(it, view::Change::Links(_))).map(|it| format!("{it:?}")));
            self.events.append(self.watcher.events(game));
            delta.append(changes);
            if step == Step::Asks {
                can_be_played_on(game, me);
                let question = game.view_question(me);
                self.seen.push(format!("{:?}", (game.question().unwrap().asked(), question.clone().stored())));
                self.drawn.push(format!("{question:?}"));
                match question {
                    Some(question) => game.answer_as(me, &Vec::from_iter(0..question.most)).unwrap(),
                    None => game.answer(&answer_of(&mut self.others, game)).unwrap(),
                }
            }
        }
        self.drawn.push(format!("{delta:?}"));
        self.seen.push(format!("{is_begun} {:?}", delta.stored()));
    }

    /// By what it is. Which actions are legal may tell of secrets, so that is part of what it is.
    fn told(&self) -> BTreeMap<String, String> {
        let (game, me, mut told) = (&self.game, self.me, BTreeMap::new());
        let mut tell = |what: &str, it: &dyn std::fmt::Debug| drop(told.insert(what.to_owned(), format!("{it:?}")));
        tell("the view", &game.view(me));
        tell("the changes and questions", &self.drawn);
        tell("the tokens", &self.tokens);
        tell("the events", &self.events);
        tell("the scores", &game.scores(me));
        for offer in game.offers(me).into_iter().chain(game.refused(me)) {
            let (name, mut tried) = (format!("{:?}, {}", offer.action, offer.why.is_empty()), game.clone());
            tell(&format!("the offer of {name}"), &(&offer, game.preview_as(me, &offer.action)));
            if tried.begin_as(me, &offer.action).is_ok() && tried.resolve().is_ok() {
                let seen = (tried.view_changes(me), tried.view_question(me), tried.is_busy());

                let back = if tried.is_busy() { tried.cancel_as(me) } else { tried.undo_as(me) };
                tell(&format!("taking back {name} after {seen:?}"), &back);
            }
        }
        // What no view shows comes out as the imagined game goes on.
        let mut imagined = game.imagine(me, 5);
        assert_eq!(imagined.view(me), game.view(me));
        for turn in 0..3 {
            tell(&format!("the imagined game after {turn} turns"), &imagined.bare_view(Viewer::Host));
            imagined.act(Action::EndTurn).unwrap();
        }
        told
    }
}

fn answer_of(bot: &mut bots::Random, game: &Game) -> Vec<Choice> {
    if let Some(Decision::Answer(picks)) = bot.decide(game) { picks } else { unreachable!("a question is open") }
}

/// A game that anyone imagines at a question looks the same to it, and takes any answer.
fn can_be_played_on(game: &Game, me: EntityId) {
    let asked = game.question().unwrap().asked();
    for viewer in [me, asked] {
        let (mut imagined, mut bot) = (game.imagine(viewer, game.seed()), bots::Random::new(game.seed()));
        assert_eq!((imagined.view(viewer), imagined.question().map(|it| it.asked())), (game.view(viewer), Some(asked)));
        assert!(viewer != asked || imagined.question().unwrap().accepts(&game.question().unwrap().first_answer()));
        while imagined.is_busy() {
            imagined.decide(&bot.decide(&imagined).unwrap()).unwrap();
        }
    }
}

/// Each script is used once, by the first player if its bit is set. Says how many worlds looked like an earlier one.
fn compare_worlds(scripts: &[impl AsRef<str>], by_me: u8) -> Result<usize, TestCaseError> {
    let content = Content::builder().load_text(&pack(scripts)).unwrap();
    let (mut known, mut compared) = (BTreeMap::new(), 0);
    for seed in 0..8 {
        let mut world = World::new(&content, seed);
        for index in 0..scripts.len() as u32 {
            if (world.game.player() == Some(world.me)) != (by_me >> index & 1 == 1) {
                world.act(&view::Action::EndTurn);
            }
            world.act(&view::Action::Use(index, None));
        }
        if world.game.player() != Some(world.me) {
            world.act(&view::Action::EndTurn);
        }
        let saved = Game::load(&content, &world.game.save()).unwrap().0;
        prop_assert_eq!(saved.imagine(world.me, 1).save(), world.game.imagine(world.me, 1).save());
        for (what, told) in world.told() {
            if let Some((other, before)) = known.insert((world.seen.clone(), what.clone()), (seed, told.clone())) {
                prop_assert_eq!(before, told, "{} with the seeds {} and {}", what, other, seed);
                compared += usize::from(what == "the view");
            }
        }
    }
    Ok(compared)
}

#[test]
fn a_player_who_has_seen_the_same_is_told_the_same() {
    let config = ProptestConfig { cases: cases(60), rng_seed: RngSeed::Fixed(seed()), ..Default::default() };
    let compared = std::cell::Cell::new(0);
    proptest!(config, |(scripts in scripts(), by_me: u8)| {
        compared.set(compared.get() + compare_worlds(&scripts, by_me)?);
    });
    assert!(compared.get() > 150, "only {} worlds were compared", compared.get());
}

#[test]
fn what_it_imagines_does_not_tell_whether_a_card_has_landed_on_top() {
    assert_eq!(compare_worlds(&["[CARDTARGET: discard 1][MOVE: deck]"], 0).unwrap(), 7);
}

#[test]
fn what_it_imagines_does_not_tell_whether_a_roll_before_a_move_has_changed_a_secret() {
    assert!(compare_worlds(&["<[SET: 0~2 plan]><[CARDTARGET: discard 1][MOVE: deck TOP]>"], 0).unwrap() > 3);
}

#[test]
fn what_it_imagines_does_not_tell_whether_a_card_that_it_has_seen_has_changed_since() {
    let scripts = ["<[CARDTARGET: deck 1][REVEAL]>", "<[CARDTARGET: hand][CHOOSECARDS: 1][UPGRADE]>"];
    assert!(compare_worlds(&scripts, 0).unwrap() > 3);
}

#[test]
fn what_it_imagines_does_not_tell_which_of_two_cards_that_now_look_alike_it_has_seen() {
    let (upgrade, reveal) = ("<[CARDTARGET: hand][UPGRADE]>", "<[CARDTARGET: hand][REVEAL]>");
    for (scripts, by_me) in [
        (&[upgrade, "<[CARDTARGET: deck 1][REVEAL: SELF]>", reveal][..], 0),
        (&[upgrade, "<[CARDTARGET: hand][CHOOSECARDS: 1][REVEAL]>"], 0),
        (&["<[TOPCARDS: 2][UPGRADE]><[TOPCARDS: 2][ARRANGE]>"], 1),
        (&["<[TOPCARDS: 2][ARRANGE][UPGRADE]><[DRAW: 1]>"], 1),
        (&["<[TOPCARDS: 2][GAIN: 1 notch CARDS]><[CARDTARGET: deck][CHOOSECARDS: 1][SILENCE: CARDS]>"], 1),
        (&["<[CHANCE: 50][APPLY: 1 jinx ALLFOES]><[CARDTARGET: stock 1][REVEAL][MOVE: hand]>"], 1),
        (
            &[
                "<[CARDTARGET: deck(IT IS oak) 1][UPGRADE]><[CARDTARGET: deck 1][MOVE: pot]>",
                "<[CARDTARGET: deck 1][REVEAL][MOVE: hand]>",
            ],
            3,
        ),
    ] {
        let compared = compare_worlds(scripts, by_me).unwrap_or_else(|it| panic!("{scripts:?}: {it}"));
        assert!(compared > 0, "{scripts:?}");
    }
}

#[test]
fn what_it_imagines_does_not_tell_where_the_cards_lie_that_a_delay_keeps() {
    let keep = |cards| format!("<[CARDTARGET: {cards}]{}>", USES.last().unwrap());
    for scripts in [
        [keep("deck 2"), "<[SHUFFLE: deck]>".to_owned()],
        [keep("deck 2"), "<[SHUFFLE: deck][DRAW: 1]>".to_owned()],
        [keep("deck 2"), "<[CARDTARGET: discard 1][MOVE: deck RANDOM]>".to_owned()],
        [keep("discard 1"), "<[CARDTARGET: discard 1][MOVE: deck RANDOM]>".to_owned()],
        ["<[TOPCARDS: 2][ARRANGE][MOVE: stock RANDOM]>".to_owned(), keep("stock 1")],
        ["<[SHUFFLE: deck]>".to_owned(), keep("deck][CHOOSECARDS: 1")],
        [keep("hand 1"), "<[CARDTARGET: hand][CHOOSERANDOMLY][MOVE: stock]>".to_owned()],
    ] {
        for by_me in [0, 3] {
            let compared = compare_worlds(&scripts, by_me).unwrap_or_else(|it| panic!("{scripts:?}: {it}"));
            assert!(compared > 0, "{scripts:?}");
        }
    }
}

#[test]
fn taking_back_does_not_tell_whether_a_link_already_held_a_hidden_card() {
    let link = "<[CARDTARGET: ALLFOES.deck 1][LINK: mark CARDS]><[CARDTARGET: hand][CHOOSECARDS: 1][REVEAL]>";
    assert_eq!(compare_worlds(&[link, "<[CARDTARGET: hand][MOVE: deck]>"], 1).unwrap(), 7);
}

#[test]
fn its_handles_do_not_tell_which_card_has_come_back() {
    let (hide, show) = ("<[CARDTARGET: hand][CHOOSERANDOMLY][MOVE: discard]>", "[CHOOSERANDOMLY][MOVE: play]>");
    for (script, by_me) in [
        (format!("<[CARDTARGET: hand][MOVE: play][MOVE: hand]><[CARDTARGET: hand(IT IS oak)]{show}"), 0),
        (format!("{hide}<[CARDTARGET: discard][MOVE: deck][SHUFFLE: deck]><[CARDTARGET: deck(IT IS elm)]{show}"), 1),
        ("<[CARDTARGET: hand(IT IS oak)][MOVE: stock RANDOM]>[CARDTARGET: stock(IT IS oak) 1][MOVE: hand]".into(), 1),
    ] {
        assert!(compare_worlds(std::slice::from_ref(&script), by_me).unwrap() > 3, "{script}");
    }
}

#[test]
fn it_cannot_tell_whether_a_gain_will_last_or_whose_card_was_taken_from_a_shared_deck() {
    for script in [
        "<[CHANCE: 50][UNTIL: OwnerStartsTurn][GAIN: 1 notch]><[ELSE][GAIN: 1 notch]>",
        "[CARDTARGET: hand 2][MOVE: stock RANDOM][CARDTARGET: stock 1][MOVE: hand]",
    ] {
        assert_eq!(compare_worlds(&[script], 0).unwrap(), 7, "{script}");
    }
}

#[test]
fn its_events_do_not_tell_whether_the_card_that_it_takes_from_a_shared_deck_was_its_own() {
    let script = "[CARDTARGET: hand 2][MOVE: stock RANDOM][CARDTARGET: stock 1][MOVE: hand][GAIN: 1 notch]";
    let (content, mut known) = (Content::builder().load_text(&pack(&[script.to_owned()])).unwrap(), BTreeMap::new());
    for seed in 0..12 {
        let mut world = World::new(&content, seed);
        world.act(&view::Action::Use(0, None));
        assert_eq!(known.entry(world.seen).or_insert(world.events.clone()), &world.events);
    }
    assert!(known.len() <= 3);
}

#[test]
fn what_it_imagines_does_not_tell_where_a_card_came_from_that_has_lain_among_those_of_another() {
    let (stock, pot) = ("<[CARDTARGET: hand 2][MOVE: stock RANDOM]>", "<[CARDTARGET: EVERYONE.deck][MOVE: pot]>");
    let top_of = |cards: &str, then: &str| format!("<[CARDTARGET: {cards} 1]{then}>");
    for script in [
        "[CARDTARGET: hand 2][MOVE: stock RANDOM][CARDTARGET: stock 1][MOVE: hand][GAIN: 1 notch]".to_owned(),
        format!("{stock}{}", top_of("stock", "[REVEAL]")),
        format!("{stock}{}", top_of("stock", "[REMOVE]")),
        format!("{stock}{}", top_of("stock", "[MOVE: hand ALLFOES]")),
        format!("{}{}", top_of("deck", "[MOVE: stock RANDOM]"), top_of("stock", "[MOVE: hand]")),
        format!("{pot}<[SHUFFLE: pot]>{}", top_of("pot", "[MOVE: hand]")),
        format!("{pot}<[SHUFFLE: pot]>{}", top_of("pot", "[REVEAL]")),
        format!("{stock}{}", top_of("stock", "[MOVE: pot]")),
        // The same holds of zones that are not shared.
        format!("{}<[DRAW: 2]>", top_of("ALLFOES.deck", "[MOVE: deck RANDOM SELF]")),
        format!("{}<[DRAW: 2 ALLFOES]>", top_of("hand", "[MOVE: deck RANDOM ALLFOES]")),
    ] {
        for by_me in [0, 1] {
            let compared =
                compare_worlds(std::slice::from_ref(&script), by_me).unwrap_or_else(|it| panic!("{script}: {it}"));
            assert!(compared > 0, "{script}");
        }
    }
}
