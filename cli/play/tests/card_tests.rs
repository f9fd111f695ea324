use insta::assert_snapshot;

use super::{DUEL, FIGHT, PACKS, Table};

/// Writes a test, sees the whole pack pass with it, and gives its text.
#[track_caller]
fn written(table: &mut Table, file: &str) -> String {
    let text = table.press("t").read(&format!("pack/test-{file}.hex"));
    let content = PACKS.load(Some(&table.desk.path().join("pack"))).unwrap();
    assert_ne!(content.tests().len(), 0);
    content.tests().for_each(|test| test.run().unwrap());
    text
}

fn with_card(script: &str) -> Table {
    let card = format!(r#"Card(odd, {{Counters: {{energy: 1}}, Destination: hand, Script: "{script}"}})"#);
    Table::new(&format!("{}{card}", FIGHT.replace("hand: [jab,", "hand: [odd,")))
}

#[test]
fn a_card_with_its_target() {
    let mut table = Table::new(FIGHT);
    let first = written(table.press("12"), "jab");
    assert_snapshot!(first);
    assert!(written(table.press("12"), "jab-2").contains("HEALTH = 0"));
    assert_eq!(table.read("pack/test-jab.hex"), first);
}

#[test]
fn with_a_mod_it_goes_where_it_passes() {
    for given in ["heavy", "heavy/a.hex"] {
        let mut table = Table::new(FIGHT);
        let path = |name| table.desk.path().join(name);
        let (pack, given, file) = (path("pack"), path(given), path("heavy/test-jab.hex"));
        std::fs::create_dir(path("heavy")).unwrap();
        std::fs::write(path("heavy/a.hex"), "Patch(Card, jab, {Script: '[DAMAGE: 9 FOE]'})").unwrap();
        let packs = Box::leak(Box::new(PACKS.with(std::slice::from_ref(&given))));
        table.app.home.packs = packs;
        table.app.reload();
        assert!(table.press("12t").read("heavy/test-jab.hex").contains("HEALTH = 1"));
        let content = packs.with(&Vec::from_iter(given.is_file().then_some(file))).load(Some(&pack)).unwrap();
        assert_eq!(content.tests().map(|test| test.run().unwrap()).count(), 1);
        assert_eq!(PACKS.load(Some(&pack)).unwrap().tests().len(), 0);
    }
}

#[test]
fn answers_abilities_and_scripts() {
    let mut table = Table::new(FIGHT);
    assert!(written(table.press("6"), "tonic").contains("Activate(hero, tonic)"));
    assert!(written(table.press("421"), "fork").contains("Answer([2]),\n    Answer([yes])"));
    assert!(written(table.press("313⏎"), "sift").contains("Answer([jab, meteor])"));
    let summons = written(table.press(":[SUMMON: rat][GOTO: shop]⏎"), "script");
    assert!(summons.contains(r#"Expect("rat#1", "HEALTH = 10"#) && summons.contains("goto shop"), "{summons}");
}

#[test]
fn the_end_of_a_turn_keeps_each_foes_next_intent() {
    assert_snapshot!(written(Table::new(FIGHT).press("e11e"), "end-of-turn"));
}

#[test]
fn the_second_player_of_a_duel() {
    assert!(written(Table::against(DUEL, None).press("e⏎1"), "bolt").contains(r#"Expect(ann, "HEALTH = 6")"#));
}

#[test]
fn a_roll_gets_a_seed_that_rolls_alike() {
    let text = written(with_card("[GAIN: 1d20 energy]").press("1"), "odd");
    assert!(text.contains("Seed(") && !text.contains("Start()"), "{text}");
}

#[test]
fn a_long_shot_begins_with_the_encounter() {
    let text = written(with_card("[GAIN: 1~1000000 energy]").press("e1"), "odd");
    assert!(text.contains("Start()"), "{text}");
}

#[test]
fn a_waiting_delay_begins_the_test_earlier() {
    let text = written(with_card("[DELAY: OwnerEndsTurn][GAIN: 9 tonic]").press("1e"), "end-of-turn");
    assert!(text.contains("Play(odd),\n    EndTurn()") && text.contains("tonic = 10"), "{text}");
}

#[test]
fn a_cards_own_counter_is_expected() {
    let text = written(with_card("[GAIN: 2 energy THIS]").press("1"), "odd");
    assert!(text.contains("hand(IT IS odd).energy = 3"), "{text}");
}

#[test]
fn what_no_test_can_state_is_refused_with_the_reason() {
    let mut table = with_card("[GAIN: ROUNDNUMBER tonic]");
    table.press("ew⏎o⏎t").shows("Play something first").press("1t").shows("No test was written").shows("round");
    assert_eq!(std::fs::read_dir(table.desk.path().join("pack")).unwrap().count(), 1);
}
