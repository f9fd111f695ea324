//! Fights full of draws, shuffles and rolls, with cards that do something wherever they come to lie. The fuzzer holds
//! each preview against what then happens.

use std::collections::BTreeMap;

use cardscript::{Action, Content, Game, Setup, fuzz};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use crate::sizes::{cases, seed};

const PARTS: &[&str] = &[
    "[DRAW: 1]",
    "[DRAW: 2]",
    "[DRAW: 0~2]",
    "[DRAW: 1][GAIN: (DRAWN IS oak) gold]",
    "[DRAW: 1][CARDTARGET: DRAWN][MOVE: discard]",
    "[DRAW: 1][CARDTARGET: DRAWN][UPGRADE][GAIN: RESULT gold]",
    "[SHUFFLE: deck]",
    "[SHUFFLE: discard]",
    "[SHUFFLE: hand]",
    "[TOPCARDS: 2][MOVE: discard]",
    "[CARDTARGET: hand][MOVE: discard]",
    "[CARDTARGET: hand 1][MOVE: deck]",
    "[CARDTARGET: discard 1][MOVE: deck TOP]",
    "[CARDTARGET: discard 1][MOVE: hand]",
    "[CARDTARGET: hand][CHOOSERANDOMLY][MOVE: discard]",
    "[CARDTARGET: hand][CHOOSECARDS: 1][MOVE: discard]",
    "[CARDTARGET: hand 1][MOVE: deck][DRAW: 1][GAIN: (CARDS IN hand) gold]",
    "[CARDTARGET: hand 1][MOVE: deck][DRAW: 1][MOVE: discard]",
    "[CARDTARGET: deck 1][DELAY: OwnerStartsTurn][MOVE: hand]",
    "[CARDTARGET: hand 1][GAIN: 1 gold CARDS]",
    "[CARDTARGET: hand 1][APPLY: 1 glow CARDS]",
    "[GENERATECARD: void][MOVE: deck]",
    "[GENERATECARD: oak][MOVE: hand]",
    "[GENERATERANDOM: tree][MOVE: hand]",
    "[GAIN: COUNT(hand) gold]",
    "[GAIN: COUNT(hand(IT IS oak)) gold]",
    "[GAIN: 1d3 gold]",
    "[HEAL: 1 + gold SELF]",
    "[DAMAGE: 2 ALLFOES]",
    "[DAMAGE: 1~3 RANDOMFOE]",
    "[CHANCE: 50][APPLY: 1 rage SELF]",
    "[CHANCE: 50][SUMMON: imp]",
    "[SUMMON: imp][GAIN: (SUMMONED.INTENT IS bite) gold SELF]",
    "[CHANCE: 50][ENDTURN]",
    "[CHANCE: 50][EXTRATURN: RANDOMFOE]",
];

const ODD_CARDS: &[&str] = &["void", "torch", "purse", "ghost", "anchor", "echo", "dodge", "elm", "oak", "oak"];

fn pack(scripts: &[String], cards: &[&str], in_deck: usize) -> String {
    let abilities: String = scripts
        .iter()
        .enumerate()
        .map(|(id, it)| format!(r#"{{Id: do_{id}, PerTurn: 1, Script: "{it}"}}, "#))
        .collect();
    let (deck, discard) = cards.split_at(in_deck.min(cards.len()));
    let (deck, discard) = (deck.join(", "), discard.join(", "));
    format!(
        r#"Settings({{RoundLimit: 3}}); Resource(gold)
        Status(rage, {{Triggers: [{{On: OutgoingDamage, Script: "[MODIFY: INTENSITY + STACKS]"}}]}})
        Status(glow, {{Triggers: [{{On: CardDrawn, Script: "[HEAL: 1 SELF]"}}]}})
        Card(oak, {{Tags: [tree], Upgrade: elm, Script: "[MOVE: deck][DRAW: 1]"}}); Card(elm, {{Tags: [tree]}})
        Card(void, {{Triggers: [{{On: CardDrawn, Script: "[LOSEHEALTH: 1 SELF]"}}]}})
        Card(torch, {{Triggers: [{{On: OutgoingDamage, In: [hand], Script: "[MODIFY: INTENSITY + 1]"}}]}})
        Card(purse, {{Modifiers: [{{Value: gold, Of: Self, In: [hand], Becomes: "VALUE + 1"}}]}})
        Card(ghost, {{Triggers: [{{On: CardMoved, To: discard, Script: "[GAIN: 1 gold SELF]"}}]}})
        Card(anchor, {{Triggers: [{{On: IncomingMove, From: deck, Script: "[CANCEL]"}}]}})
        Card(echo, {{Script: "[MOVE: deck][DRAW: 1]",
            Triggers: [{{On: CardPlayed, In: [hand], Script: "[GAIN: 1 gold SELF]"}}]}})
        Card(dodge, {{Response: {{On: IncomingDamage}}, Script: "[CANCEL]"}})
        Entity(imp, {{Minion, Health: 2, Pattern: Random,
            Intents: [{{Tags: [bite], Script: "[DAMAGE: 1 RANDOMFOE]"}}, {{Script: "[HEAL: 1 LEADER]"}}]}})
        Entity(rat, {{Health: 9, Pattern: Random, Intents: [{{Script: "[DAMAGE: 1~2]"}},
            {{InARow: 1, Script: "[BY: ALLFOES(IT IS PLAYER)][DRAW: 1]"}}, {{Script: "[APPLY: 1 rage SELF]"}}]}})
        Entity(hero, {{Player, Health: 40, Abilities: [{abilities}],
            Zones: {{hand: [oak], deck: [{deck}], discard: [{discard}]}},
            Triggers: [{{On: RoundEnd, Script: "[DRAW: 1]"}}]}})
        Encounter(fight, {{Sides: [[hero], [rat, rat]]}})"#
    )
}

fn packs() -> impl Strategy<Value = String> {
    let script = prop::collection::vec(select(PARTS).prop_map(|it| format!("<{it}>")), 1..5).prop_map(|it| it.concat());
    let cards = subsequence(ODD_CARDS, 1..5).prop_shuffle();
    (prop::collection::vec(script, 1..4), cards, 0..4usize).prop_map(|(scripts, cards, n)| pack(&scripts, &cards, n))
}

fn config(usual: u32) -> ProptestConfig {
    ProptestConfig { cases: cases(usual), rng_seed: RngSeed::Fixed(seed()), ..Default::default() }
}

#[test]
fn what_it_tells_happens_however_chance_falls() {
    proptest!(config(60), |(pack in packs())| {
        let content = Content::builder().load_text(&pack).unwrap();
        for seed in 0..4 {
            fuzz::check_encounter(&content, "fight", seed).map_err(|it| TestCaseError::fail(it.to_string()))?;
        }
    });
}

#[test]
fn it_is_the_same_in_all_the_worlds_that_look_the_same() {
    let (compared, gone_past) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    proptest!(config(40), |(pack in packs())| {
        let (content, mut known) = (Content::builder().load_text(&pack).unwrap(), BTreeMap::new());
        for seed in 0..12 {
            let mut game = Game::new(&content, Setup::encounter("fight"), seed).unwrap();
            game.act(Action::Start).unwrap();
            let hero = game.player().unwrap();
            let offers = game.offers(hero);
            let previews: Vec<_> = offers.iter().map(|it| game.preview_as(hero, &it.action).unwrap()).collect();
            if let Some(before) = known.insert(format!("{:?}", game.view(hero)), previews.clone()) {
                prop_assert_eq!(&before, &previews);
                compared.set(compared.get() + previews.len());
                let go_past = previews.iter().filter(|it| !it.untold.is_empty() && !it.stops_short);
                gone_past.set(gone_past.get() + go_past.count());
            }
        }
    });
    assert!(compared.get() > 500 && gone_past.get() > 150, "only {compared:?} and {gone_past:?}");
}
