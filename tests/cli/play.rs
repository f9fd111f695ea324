//! `play` before it has a terminal. The table itself is tested beside its code, on a terminal in memory.

use crate::support::Desk;

const PACK: &str =
    "Entity(hero, {Player, Health: 9}); Entity(rat, {Health: 3}); Encounter(cave, {Sides: [[hero], [rat]]})";

#[test]
fn without_a_terminal_it_points_to_run_and_serve() {
    let ran = Desk::with(&[]).run(&["play"]).exits(1);
    assert!(["needs a terminal", " run`", " serve`"].iter().all(|part| ran.err.contains(part)), "{}", ran.err);
    assert_eq!(ran.out, "");
}

#[test]
fn mistakes_are_told_before_the_terminal_is_taken() {
    let desk = Desk::with(&[("pack.hex", PACK), ("bad.hex", "Card(jab, {Script: '[DAMGE: 1]'})")]);
    assert!(desk.run(&["play", "bad.hex"]).exits(1).err.contains("did you mean `DAMAGE`"));
    assert!(desk.run(&["play", "pack.hex", "--encounter", "cav"]).exits(1).err.contains("did you mean `cave`"));
    assert!(desk.run(&["play", "pack.hex", "--load", "lost.hex"]).exits(1).err.contains("lost.hex"));
}

#[test]
fn the_other_player_is_a_bot_or_a_person() {
    assert!(
        Desk::with(&[]).run(&["play", "--hotseat", "--bot", "random"]).exits(2).err.contains("cannot be used with")
    );
}
