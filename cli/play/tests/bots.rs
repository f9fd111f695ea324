//! The bot and hints.

use cardscript::Game;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::games::{COUNTERS, MARKET};
use super::{DUEL, FIGHT, Table};

/// Ann's one card asks, and wins for one answer alone. Otherwise the rat wins.
fn asking(script: &str) -> Table {
    let mut table = Table::new(&format!(
        r#"Resource(suit, {{Values: [cups, coins, swords]}}); Zone(row); Card(ant); Card(bee); Card(cat)
        Card(riddle, {{Script: '{script}'}})
        Entity(ann, {{Player, Health: 1, Zones: {{hand: [riddle], row: [ant, bee, cat]}}}})
        Entity(rat, {{Health: 9, Intents: [{{Script: "[DAMAGE: 5]"}}]}}); Entity(owl, {{Base: rat}})
        Encounter(den, {{Sides: [[ann], [rat, owl]]}})"#
    ));
    table.press("1h").wait();
    table
}

#[test]
fn a_hint_is_put_in_words_and_taken_with_enter_for_every_kind_of_question() {
    for (script, hint) in [
        ("[CHOOSENUMBER: 1 20][REQUIRES: RESULT = 13][WIN]", "pick 13."),
        ("[CHOOSEVALUE: suit][REQUIRES: RESULT = coins][WIN]", "pick Coins."),
        ("[MAY][WIN]", "pick Yes."),
        ("[CHOOSEONE]<[LOSE]><[DAMAGE: 9 ALLFOES]>", "pick Deal 9 damage to all foes."),
        ("[CARDTARGET: row][CHOOSECARDS: 2][MOVE: exile][REQUIRES: row IS bee][WIN]", "pick Ant, Cat."),
        ("[CARDTARGET: row][CHOOSEUPTO: 2][MOVE: exile][REQUIRES: COUNT(row) = 3][WIN]", "pick nothing."),
        ("[SETTARGET: ALLFOES][CHOOSETARGETS: 1][REQUIRES: TARGET IS owl][WIN]", "pick Owl."),
        (
            "[CARDTARGET: row][ARRANGE][MOVE: row][REQUIRES: FIRST(row) IS cat AND LAST(row) IS ant][WIN]",
            "put them in the order Cat, Bee, Ant.",
        ),
    ] {
        asking(script).shows(&format!("Hint: {hint}")).press("⏎").shows("Ann wins");
    }
}

#[test]
fn a_hint_opens_the_menus_that_lead_to_its_action() {
    let pack = r#"Card(rock); Card(jab, {Script: "[DAMAGE: 6 FOE]"}); Entity(rat, {Health: 6})
        Entity(hero, {Player, Health: 5, Zones: {hand: [rock, jab]}})
        Entity(ogre, {Health: 6, Intents: [{Script: "[DAMAGE: 9]"}]})
        Rule(once, {For: Players, Triggers: [{On: IncomingPlay, Script: "[ENDTURN]"}]})
        Encounter(pit, {Sides: [[hero], [rat, ogre]]})"#;
    let mut table = Table::new(pack);
    table.press("h").shows("Looking for a hint…").wait();
    insta::assert_snapshot!(table.screen());
    table.press("⎋").shows("▸ 2   Jab").press("h").wait().press("⏎").holds(0, "COUNT(ALLFOES) = 1 AND ALLFOES IS rat");

    let mut table = Table::new(&MARKET.replace("[bell]", "[]").replace("field: 8, well: 1", "field: 1"));
    table.press("h").wait().shows("Hint: use Buy (Field).").press("⏎").holds(1, "discard IS field");
}

#[test]
fn a_hint_answers_a_response() {
    let mut table = Table::against(&COUNTERS.replace("DAMAGE: 3", "DAMAGE: 30"), None);
    table.press("1⏎h").wait().shows("Hint: respond with Veto.").press("⏎").holds(1, "mana = 0");
}

#[test]
fn hints_change_neither_the_game_nor_what_the_bot_does() {
    let play = |keys: &str| {
        let mut table = Table::against(&MARKET.replace("well: 1", "well: 8"), Some("random"));
        for _ in 0..6 {
            table.press(keys).wait().press("⎋e").wait();
        }
        let game: &Game = table.app.game();
        (game.state().clone(), table.press("L").draw(80, 400, false).to_string())
    };
    assert!(play("h") == play(""));
}

#[test]
fn a_hint_for_a_game_that_has_moved_on_is_dropped() {
    let mut table = Table::new(FIGHT);
    assert!(!table.press("h11").think());
    assert!(table.press("h↓r").think());
    table.press("⎋:[WIN]⏎h").shows("nothing for you to decide");
}

#[test]
fn the_keys_work_while_the_bot_thinks() {
    let mut table = Table::against(DUEL, Some("search"));
    table.press("e").app.wake_bot();
    table
        .shows("Bob is thinking…")
        .press("h")
        .shows("nothing for you to decide")
        .press("z")
        .shows("Statuses and zones");
    assert!(!table.press("⎋u").think());
    table.holds(0, "HEALTH = 9").shows("Ann's turn").press("e").app.wake_bot();
    table.app.handle(&Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)));
    assert!(table.app.quit);
}

#[test]
fn a_new_game_has_a_new_bot() {
    let mut table = Table::against(&MARKET.replace("well: 1", "well: 8"), Some("random"));
    let mut play = || table.press("ne").wait().press("e").wait().press("e").wait().app.game().state().clone();
    assert_eq!(play(), play());
}

#[test]
fn a_strategy_plays_and_is_reloaded_with_its_pack() {
    let pack = format!("{MARKET}Strategy(miser, {{Tactics: [{{Use: buy, Card: well}}]}})");
    let mut table = Table::against(&pack, Some("miser"));
    table.press("e").wait().shows("Bob uses Buy (Well)");
    table.rewrite(&pack.replace("Card: well", "Card: field")).press("e").wait().shows("Bob uses Buy (Field)");
    table.rewrite(MARKET).shows("there is no bot `miser`").press("⎋e").wait().holds(2, "COUNT(discard) = 3");
}

#[test]
fn a_turn_that_is_cut_short_is_in_the_log() {
    let pack = r#"Settings({Score: "gold"}); Resource(gold)
        Entity(ann, {Player}); Entity(bob, {Player, Abilities: [{Id: dig, Script: "[GAIN: 1 gold]"}]})
        Encounter(mine, {Sides: [[ann], [bob]]})"#;
    Table::new(pack).press("e").wait().shows("cut short").press("L").shows("bob's turn has gone on too long");
}
