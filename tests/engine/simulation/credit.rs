//! Which card is credited with damage.

use super::{plan, run};

const PACK: &str = r#"
    Settings({RoundLimit: 2})
    Status(poison, {Triggers: [{On: OwnerEndsTurn, Script: "[LOSEHEALTH: STACKS SELF]"}]})
    Status(might, {Triggers: [{On: OutgoingDamage, Script: "[MODIFY: INTENSITY + STACKS]"}]})
    Status(exposed, {Triggers: [{On: IncomingDamage, Priority: 1, Script: "[MODIFY: INTENSITY * 2]"}]})
    Status(block, {Triggers: [{On: IncomingDamage, Script: "[DRAINBOTH: INTENSITY block]"}]})
    Status(fumes, {Triggers: [{On: OwnerEndsTurn, Script: "[APPLY: 1 poison ALLFOES]"}]})
    Status(fuse, {Triggers: [{On: OwnerEndsTurn, Script: "[CLEARSTACKS][DELAY: OwnerStartsTurn][DAMAGE: 9 ALLFOES]"}]})
    Status(madness, {Triggers: [{On: OwnerEndsTurn, Script: "[BY: ALLFOES][LOSEHEALTH: 2 SELF]"}]})
    Status(wand, {Abilities: [{Id: zap, PerGame: 1, Script: "[DAMAGE: 7 ALLFOES]"}]})
    Entity(wolf, {Minion, Health: 1, Triggers: [{On: OwnerEndsTurn, Script: "[DAMAGE: 4 ALLFOES]"}]})
    Entity(adder, {Minion, Health: 1, Abilities: [{Id: bite, PerGame: 1, Script: "[APPLY: 3 poison ALLFOES]"}]})
    Entity(mother, {Minion, Health: 1, Abilities: [{Id: whelp, PerGame: 1, Script: "[SUMMON: adder]"}]})
    Card(once, {Abstract, Destination: exile})
    Card(drop, {Base: once, Script: "[APPLY: 1 poison ALLFOES]"})
    Card(vial, {Base: once, Script: "[APPLY: 3 poison ALLFOES]"})
    Card(whiff, {Base: once, Script: "[UNTIL: OwnerEndsTurn][APPLY: 9 poison ALLFOES]"})
    Card(lull, {Base: once, Script: "[UNTIL: OwnerEndsTurn][APPLY: -3 poison ALLFOES]"})
    Card(cure, {Base: once, Script: "[SET: 0 poison ALLFOES]"})
    Card(sip, {Base: once, Script: "[APPLY: 3 poison SELF]"})
    Card(jab, {Base: once, Script: "[DAMAGE: 6 ALLFOES]"})
    Card(flurry, {Base: once, Script: "[REPEAT: 2][DAMAGE: 6 ALLFOES]"})
    Card(flex, {Base: once, Script: "[APPLY: 2 might SELF]"})
    Card(taunt, {Base: once, Script: "[APPLY: 1 exposed ALLFOES]"})
    Card(censer, {Base: once, Script: "[APPLY: 1 fumes SELF]"})
    Card(bomb, {Base: once, Script: "[APPLY: 1 fuse SELF]"})
    Card(lure, {Base: once, Script: "[APPLY: 1 madness SELF]"})
    Card(later, {Base: once, Script: "[DELAY: OwnerStartsTurn][DAMAGE: 5 ALLFOES]"})
    Card(gift, {Base: once, Script: "[APPLY: 1 wand SELF]"})
    Card(howl, {Base: once, Script: "[SUMMON: wolf]"})
    Card(nest, {Base: once, Script: "[SUMMON: mother]"})
    Strategy(in_order, {Tactics: [{Play: ANY, Prefer: "-THIS.INDEX"}, {Use: ANY}]})
    Encounter(yard, {Sides: [[hero], [dummy]]})
"#;

/// Each card's damage over two rounds, if the hand is played from left to right.
fn damage(hand: &str, on_dummy: &str) -> Vec<u64> {
    let hero = format!("Entity(hero, {{Player, Health: 99, Zones: {{hand: [{hand}]}}}})");
    let pack =
        format!("{PACK}\n{hero}\nEntity(dummy, {{Health: 99, Intents: [{{Script: ''}}], Counters: {{{on_dummy}}}}})");
    // What one game leaves behind must not reach the next.
    let report = run(&pack, plan(&["in_order"], 2));
    hand.split(", ").map(|id| report.cards.iter().find(|it| it.id == id).unwrap().damage / 2).collect()
}

#[test]
fn a_status_works_for_the_cards_that_gave_it_by_their_stacks() {
    assert_eq!(damage("drop, vial", ""), [2, 6]);
    assert_eq!(damage("vial", "poison: 5"), [6]);
    assert_eq!(damage("vial, cure, drop", ""), [0, 0, 2]);
    assert_eq!(damage("sip", "poison: 5"), [0]);
}

#[test]
fn what_an_until_lends_or_takes_for_a_while_leaves_the_rest_to_their_cards() {
    assert_eq!(damage("drop, whiff", ""), [2, 0]);
    assert_eq!(damage("whiff, vial", "poison: 1"), [0, 6]);
    assert_eq!(damage("drop, vial, lull", ""), [2, 6, 0]);
}

#[test]
fn credit_passes_through_statuses_minions_abilities_and_delays() {
    assert_eq!(damage("censer", ""), [1 + 2]);
    assert_eq!(damage("howl, nest", ""), [4 + 4, 3 + 3]);
    assert_eq!(damage("bomb, later, gift, lure", ""), [9, 5, 7, 2 + 2]);
}

#[test]
fn a_status_that_raises_a_blow_has_its_part_of_the_loss() {
    assert_eq!(damage("flex, taunt, jab", ""), [2, 8, 6]);
    assert_eq!(damage("flex, jab", "block: 4"), [1, 3]);
    assert_eq!(damage("flex, flurry", "block: 8"), [2, 6]);
    assert_eq!(damage("jab", "exposed: 1"), [12]);
}
