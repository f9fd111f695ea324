use insta::assert_snapshot;
use ratatui::style::{Color, Modifier};

use super::{DUEL, FIGHT, Table};

#[test]
fn the_table() {
    assert_snapshot!(Table::new(FIGHT).screen());
}

#[test]
fn a_wide_table_after_a_round() {
    assert_snapshot!(Table::new(FIGHT).press("12e").draw(120, 30, true).to_string().replace('\u{a0}', " "));
}

#[test]
fn a_target_is_previewed_before_it_is_picked() {
    let mut table = Table::new(FIGHT);
    assert_snapshot!(table.press("⏎↓").screen());
    table.holds(2, "HEALTH = 10").press("⎋").shows("Hand of Hero").press("⏎↓⏎").holds(2, "HEALTH = 4 AND poison = 2");
}

#[test]
fn a_card_says_why_it_cannot_be_played() {
    let mut table = Table::new(FIGHT);
    table.press("↓").shows("Cannot be played: it takes 5 Energy, and there is 3.").press("⏎").holds(0, "energy = 3");
}

#[test]
fn cards_are_marked_and_then_confirmed() {
    let mut table = Table::new(FIGHT);
    assert_snapshot!(table.press("3 ↓↓ ").screen());
    table.press("2⏎").shows("the answer must be 0 to 2").press("2⏎").holds(0, "COUNT(exile) = 2");
}

#[test]
fn a_number_is_typed() {
    let mut table = Table::new(FIGHT);
    table.press(":[CHOOSENUMBER: 2 1000000000][SET: RESULT energy]⏎").shows("Choose a number from 2 to 1000000000.");
    table.press("⏎1⏎").shows("the answer must be a whole number from 2").press("⌧many⏎").shows("the answer must be");
    table.press("⌧987654321⏎").holds(0, "energy = 987654321");
}

#[test]
fn options_and_yes_or_no_are_answered_or_cancelled() {
    let mut table = Table::new(FIGHT);
    let before = table.app.game().state().clone();
    assert_snapshot!(table.press("4").screen());
    table.press("2").shows("Fork: Draw a card?").press("⎋");
    assert_eq!(table.app.game().state(), &before);
    table.press("421").holds(0, "COUNT(deck) = 1");
}

#[test]
fn an_ability_is_in_the_menu() {
    Table::new(FIGHT).press("6").holds(0, "HEALTH = 24 AND tonic = 0").shows("Hero uses Tonic");
}

#[test]
fn stepping_stops_at_each_token() {
    let mut table = Table::new(FIGHT);
    table.press("s11").holds(1, "HEALTH = 10").press(" ").holds(1, "HEALTH = 4 AND poison = 0");
    assert_snapshot!(table.screen());
    table.press("⎋").holds(1, "HEALTH = 10").press("11⏎").holds(1, "poison = 2");
}

#[test]
fn the_pages() {
    let mut table = Table::new(FIGHT);
    assert_snapshot!("zones", table.press("11z").screen());
    assert_snapshot!("keys", table.press("⎋?").screen());
    table.press("⎋eL").shows("rat: status poison");
}

#[test]
fn a_crowded_table_takes_room_from_the_log_and_the_hand() {
    assert_snapshot!(Table::new(FIGHT).press(":[BY: ALLFOES][SUMMON: rat]⏎").screen());
}

#[test]
fn the_end() {
    assert_snapshot!(Table::new(FIGHT).press(":[DAMAGE: 10 ALLFOES]⏎").screen());
}

#[test]
fn a_second_person_sees_no_hidden_card_of_the_first() {
    let mut table = Table::against(DUEL, None);
    table.press("L").shows("secret, secret: deck → hand").press("⎋1").shows("Play: Snare");
    table.press("e").shows("Pass the keyboard to Bob").hides("bolt").press("⏎");
    assert_snapshot!(table.screen());
    for page in ["", "l", "⎋L", "⎋z"] {
        table.press(page).hides("snare").hides("secret").hides("riddle");
    }
}

#[test]
fn a_second_person_reads_which_card_was_played_face_up() {
    let mut table = Table::against(DUEL, None);
    table.press("2⏎1⏎e⏎L").shows("ann plays riddle").shows("riddle: hand → play").hides("secret");
}

#[test]
fn a_question_for_the_second_person_passes_the_keyboard() {
    let mut table = Table::against(DUEL, None);
    table.press("2").shows("to Bob").press("⏎1").shows("to Ann").holds(1, "HEALTH = 8");
}

#[test]
fn the_bot_answers_and_plays_unseen_and_undo_goes_back_past_it() {
    let mut table = Table::new(DUEL);
    table.press("2");
    table.wait();
    table.press("e").hides("bolt").press("L").hides("bolt").shows("2 cards: deck → hand").press("⎋");
    table.wait();
    table.holds(0, "HEALTH = 3 AND ROUNDNUMBER = 2").press("u").holds(0, "HEALTH = 9 AND ROUNDNUMBER = 1");
    table.press("r").holds(0, "HEALTH = 3 AND ROUNDNUMBER = 2");
}

const ODD: &str = r#"
Card(火球, {Name: "大きな火の玉", Text: "敵一体に六点のダメージを与える。とても長い説明が続いて、行の端を越えてしまいます。", Script: "[DAMAGE: 6]"})
Card(bell, {Name: "a\u{1b}[2Jb\u{202e}", Text: "c\u{7}", Script: "[LOGINT: 1]"})
Entity(勇者, {Player, Health: 2000000000, Zones: {hand: [火球, bell]}})
Entity(rat, {Name: "\u{1b}]0;t", Health: 10})
Encounter(cave, {Name: "\r洞窟", Sides: [[勇者], [rat]]})
"#;

#[test]
fn wide_characters_line_up_and_control_characters_are_escaped() {
    let table = Table::new(ODD);
    assert_snapshot!(table.screen());
    assert!(table.draw(80, 24, true).buffer().content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
}

#[test]
fn without_colour_the_emphasis_stays() {
    let screen = Table::new(FIGHT).draw(80, 24, false);
    assert!(screen.buffer().content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    assert!(screen.buffer().content.iter().any(|cell| cell.modifier.contains(Modifier::REVERSED)));
}

#[test]
fn every_screen_fits_any_terminal() {
    for keys in
        ["", "1", "3", "s11", "z", "l", "L", "h", "?", "i", "i↓e", ":[DAMGE: 1][火][火][火][火][火][火][火][火]⏎", "w"]
    {
        let mut table = Table::new(FIGHT);
        table.press(keys);
        for (width, height) in [(0, 0), (1, 1), (2, 30), (39, 13), (40, 14), (41, 15), (110, 14), (200, 3)] {
            let screen: String =
                table.draw(width, height, true).buffer().content.iter().map(|cell| cell.symbol()).collect();
            assert_eq!(screen.contains("round 1"), width >= 40 && height >= 14, "{screen}");
        }
    }
}

#[test]
fn a_preview_goes_past_a_draw_and_gives_what_chance_decides_as_a_range() {
    let pack = r#"Card(quick, {Script: "[DRAW: 1][DAMAGE: 6][GENERATECARD: wound][MOVE: discard]"})
        Card(wound); Card(gem); Card(wild, {Script: "[DAMAGE: 8~12][DRAW: 0~2]"})
        Entity(hero, {Player, Health: 30, Zones: {hand: [quick, wild], deck: [gem, gem]}})
        Entity(rat, {Health: 10, Intents: [{Script: "[DAMAGE: 2][DAMAGE: 1d4]"}]})
        Encounter(pit, {Sides: [[hero], [rat]]})"#;
    let mut table = Table::new(pack);
    table.shows("Rat: Health 10 → 4 · Wound to Discard · a card to Hand");
    assert!(!table.screen().contains("Gem"));
    table.press("↓").shows("Rat: Health 10 → 0–2, may die").shows("up to 2 cards to Hand");
    table.press("↓").shows("Preview: End turn").shows("Hero: Health 30 → 24–27");
}
