//! The log as a player reads it.

use super::{FIGHT, Table};

#[test]
fn changes_are_summed_and_name_what_else_had_a_hand_in_them() {
    let pack = r#"Resource(coins, {Name: "Coin", Plural: "Coins"}); Entity(imp, {Minion, Health: 2})
        Status(spikes, {Triggers: [{On: IncomingDamage, Script: "[LOSEHEALTH: 1 SOURCE]"}]})
        Card(flurry, {Name: "A Flurry", Cost: {coins: 2}, Script: "[DAMAGE: 2][DAMAGE: 3][SUMMON: imp][DRAW: 2]"})
        Card(rock); Entity(ann, {Player, Health: 9, Counters: {coins: 3}, Zones: {hand: [flurry], deck: [rock, rock]}})
        Entity(rat, {Health: 9, Counters: {spikes: 1}}); Encounter(den, {Sides: [[ann], [rat]]})"#;
    let mut table = Table::new(pack);
    table.shows("Coins 3").shows("2 Coins");
    insta::assert_snapshot!(table.press("1l").draw(60, 14, true).to_string().replace('\u{a0}', " "));
}

#[test]
fn a_long_turn_is_told_in_brief_and_in_full_on_its_page() {
    let pack = r#"Resource(wit); Card(muse, {Script: "[GAIN: 1 wit][DAMAGE: 1]"}); Card(bolt, {Script: "[DAMAGE: 3]"})
        Entity(ann, {Player, Health: 30}); Entity(bob, {Player, Health: 9, Zones: {hand: {muse: 4, bolt: 1}}})
        Encounter(duel, {Sides: [[ann], [bob]]})"#;
    let mut table = Table::new(pack);
    insta::assert_snapshot!(table.press("e").wait().screen());
    table.press("l").shows("Bob: Wit 3 → 4").shows("Bob ends the turn");
}

#[test]
fn the_trace_has_every_change_by_its_ids() {
    let mut table = Table::new(FIGHT);
    table.press("11el").shows("Rat's turn").shows("(Poison)").hides("energy");
    table.press("⎋L").shows("rat: status poison").shows("hero: energy 2 → 3");
}

#[test]
fn a_secret_pick_is_followed_by_what_all_can_see_of_it() {
    let pack = r#"Zone(heap, {Shared}); Card(rock); Card(wart)
        Card(raid, {Script: "[BY: ALLFOES][CARDTARGET: hand][CHOOSECARDS: 2][MOVE: heap]"})
        Card(hex, {Script: "[GENERATECARD: wart][MOVE: discard ALLFOES]"})
        Entity(ann, {Player, Zones: {hand: [raid, hex]}}); Entity(bob, {Player, Zones: {hand: {rock: 3}}})
        Encounter(yard, {Sides: [[ann], [bob]]})"#;
    let mut table = Table::new(pack);
    table.press("1").wait().shows("Bob picks in secret").shows("Rock ×2 to Heap").shows("Heap: Rock ×2");
    table.press("1").shows("Bob: Wart to Discard");
}
