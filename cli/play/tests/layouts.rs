//! Tables that are hard to fit: four players, long rows, many piles and hands of suits.

use insta::assert_snapshot;
use ratatui::style::Color;

use super::games::MARKET;
use super::{FIGHT, Table};

const FOUR: &str = r#"
Settings({Score: "points", Best: Lowest}); Resource(points); Resource(penalty)
Resource(suit, {Values: [cups, coins]}); Resource(rank); Zone(trick, {Shared}); Zone(won)
Card(pip, {Each: {suit: [cups, coins], rank: [1, 2, 3, 4, 5, 6, 7]}, Name: "{rank} of {suit}", Counters: {penalty: 1},
    Destination: trick, Script: "[ENDTURN]"})
Rule(must, {For: Players, Modifiers: [
    {Value: CanEndTurn, Becomes: "0", Why: "You must play a card."},
    {Value: Playable, If: "COUNT(trick) > 0 AND CARD.suit != FIRST(trick).suit", Becomes: "0", Why: "Follow suit."}]})
Rule(lead, {For: Game, Triggers: [{On: EncounterStart, Script: "[ENDTURN: ALLPLAYERS(IT IS bob)]"}]})
Entity(ann, {Player, Counters: {points: 7}, Zones: {hand: [pip]}})
Entity(bob, {Player, Counters: {points: 9}, Zones: {hand: [pip_coins_2], won: {pip_cups_1: 8}}})
Entity(cat, {Player, Counters: {points: 2}, Zones: {hand: [pip_coins_3]}})
Entity(dan, {Player, Counters: {points: 5}, Zones: {hand: [pip_coins_4]}})
Encounter(deal, {Sides: [[ann], [bob], [cat], [dan]]})
"#;

#[test]
fn a_trick_of_four_and_a_hand_that_must_follow_it() {
    let mut table = Table::new(FOUR);
    assert_snapshot!(table.wait().screen());
    let screen = table.draw(80, 24, true);
    let tints = [Color::Green, Color::LightBlue].map(|tint| screen.buffer().content.iter().any(|it| it.fg == tint));
    assert_eq!(tints, [true; 2]);
    table.press("2").holds(1, "LAST(trick) IS pip_coins_2");
}

#[test]
fn the_end_ranks_the_players_from_the_best_down() {
    assert_snapshot!(Table::new(FOUR).wait().press(":[ENDGAME]⏎").screen());
}

#[test]
fn full_rows_of_minions_leave_the_log_a_strip() {
    let pack = r#"Resource(power); Entity(wolfhound, {Minion, Health: 3, Counters: {power: 2}})
        Card(call, {Script: "[SUMMON: wolfhound 6][BY: ALLFOES][SUMMON: wolfhound 6]"})
        Card(mend, {Script: "[HEAL: 1]"}); Card(zap, {Script: "[DAMAGE: 1 FOE]"})
        Entity(ann, {Player, Health: 20, Zones: {hand: [call, zap, mend]}}); Entity(bob, {Player, Health: 20})
        Encounter(moor, {Sides: [[ann], [bob]]})"#;
    assert_snapshot!(Table::new(pack).press("111").screen());
}

#[test]
fn many_piles_are_a_grid_where_there_is_room_and_always_a_menu() {
    let wares =
        "Card(ware, {Each: {price: [1, 2, 3, 4, 5, 6, 7, 8], acres: [1, 2]}, Name: 'Costly Ware {price}{acres}'})";
    let mut table = Table::new(&format!("{}{wares}", MARKET.replace("well: 1", "ware: 3")));
    assert_snapshot!("grid", table.draw(120, 30, true).to_string().replace('\u{a0}', " "));
    assert_snapshot!("piles", table.shows("18 piles, the lowest Manor ×2").press("2").screen());
    table.press("⎋z").shows("Manor ×2  9 Coins");
}

#[test]
fn a_score_that_reads_a_known_deck_is_marked_as_worked_out() {
    let pack = MARKET.replace("Entity(bob, {Player})", "Entity(bob, {Player, Zones: {deck: [manor, field]}})");
    Table::new(&pack).shows("Score ≈6");
}

#[test]
fn every_refused_row_says_why() {
    let pack = MARKET.replace("Card(bell, {", "Card(bell, {Cost: {coins: 4}, ").replace("field: 8, well: 1", "keep: 1");
    let mut table = Table::new(&format!("{pack}Card(keep, {{Counters: {{price: 7}}}})"));
    table
        .shows("✗ Bell      4 Coins  Only 3 Coins. End")
        .shows("✗ Buy…      0 of 2   Only 3 Coins.")
        .shows("▸ 3   End");
}

#[test]
fn enter_marks_until_there_are_enough_and_a_digit_begins_a_number() {
    let mut table = Table::new(FIGHT);
    table.press(":[CARDTARGET: hand][CHOOSECARDS: 2][MOVE: exile]⏎⏎⏎").shows("the answer must be 2");
    table.press("↓⏎⏎").holds(0, "COUNT(exile) = 2");
    table.press(":[CHOOSENUMBER: -50 50][GAIN: RESULT energy]⏎").shows("Hand: ").press("-2⏎").holds(0, "energy = 1");
}

#[test]
fn an_option_goes_by_its_label_and_shows_what_it_would_do() {
    let mut table = Table::new(FIGHT);
    table.press(r#":[CHOOSEONE]<[PROMPT: "Rest"][HEAL: 5]><[PROMPT: "Train"][GAIN: 2 energy]>⏎"#);
    table.shows("1   Rest").shows("Likely: Hero: Health 20 → 25").press("2").shows("Hero picks Train");
}
