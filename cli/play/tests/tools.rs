use cardscript::formats;
use cardscript::save::Replay;
use insta::assert_snapshot;
use rand::{Rng, SeedableRng};
use ratatui::crossterm::event::Event;

use super::{DUEL, FIGHT, Table};
use crate::cli::play::session::Session;

#[test]
fn the_prompt_runs_token_text_and_recalls_it() {
    let mut table = Table::new(FIGHT);
    table.press(":[GENERATECARD: meteor][MOVE: hand]⏎:↑⏎").shows("Meteor ×3");
    table.press("[DAMAGE: 2]⏎").shows("Choose a").press("2").holds(2, "HEALTH = 8");
    table.press(":").app.handle(&Event::Paste("[HEAL: 1] # one\r\n[HEAL: 2]".to_owned()));
    table.press("⏎").holds(0, "HEALTH = 23");
}

#[test]
fn the_prompt_shows_diagnostics() {
    assert_snapshot!(Table::new(FIGHT).press(":[APPLY: 1 posion FOE]⏎").screen());
}

#[test]
fn a_loop_is_taken_back_and_named() {
    let mut table = Table::new(&format!("Settings({{StepLimit: 200}}){}", FIGHT));
    table.press(":[REPEAT: 999][GAIN: 1 energy]⏎").shows("more steps than `StepLimit`").holds(0, "energy = 3");
    assert!(!table.app.game().is_busy());
}

/// Moves the inspector's cursor to a path, opening what is on the way.
fn go_to(table: &mut Table, path: &str) {
    for _ in 0..200 {
        let inspector = table.app.inspector.as_ref().unwrap();
        let here = inspector.nodes()[inspector.cursor].path.join(".");
        if here == path {
            return;
        }
        table.press(if path.starts_with(&format!("{here}.")) { "→↓" } else { "↓" });
    }
    panic!("no {path} in\n{}", table.screen());
}

#[test]
fn the_inspector_edits_validates_and_undoes() {
    let mut table = Table::new(FIGHT);
    go_to(table.press("i"), "Entities.0.Health");
    assert_snapshot!(table.press("⏎⌧99⏎").screen());
    table.holds(0, "HEALTH = 20").press("⌧7⏎").holds(0, "HEALTH = 7").press("u").holds(0, "HEALTH = 20");
    go_to(&mut table, "Entities.0.Counters");
    table.press("apoison: 4⏎").holds(0, "poison = 4");
    go_to(&mut table, "Entities.0.Counters.tonic");
    table.press("x").holds(0, "tonic = 0").press("⎋").shows("Hero: Tonic 1 → 0");
}

#[test]
fn a_reload_carries_the_game_and_its_past_over() {
    let mut table = Table::new(FIGHT);
    table.press("11").rewrite(&format!("Resource(luck)\n{}", FIGHT.replace("DAMAGE: 6", "DAMAGE: 9")));
    table.shows("Reloaded.").shows("9 damage").holds(1, "HEALTH = 4 AND poison = 2");
    table.press("u").holds(1, "HEALTH = 10").press("11").holds(1, "HEALTH = 1");
    table.press("3").rewrite(FIGHT).shows("taken back").holds(0, "COUNT(hand(IT IS sift)) = 1");
}

#[test]
fn a_reload_reads_a_sheet_again_and_names_a_faulty_cell() {
    let (mut table, pack) = (Table::new(FIGHT), format!("{FIGHT}\nIncludeResource('balance.csv')"));
    let sheet = table.desk.path().join("pack/balance.csv");
    for (script, shown) in [("[DAMAGE: 8]", "8 damage"), ("[DAMAGE: 9]", "9 damage"), ("[DAMGE: 9]", "cell C2")] {
        std::fs::write(&sheet, format!("Kind,Id,Script\nPatch Card,jab,{script}")).unwrap();
        table.rewrite(&pack).shows(shown);
    }
}

#[test]
fn a_faulty_file_leaves_the_game_as_it_was() {
    let mut table = Table::new(FIGHT);
    table.rewrite(&FIGHT.replace("DAMAGE: 6", "DAMGE: 9")).shows("did you mean `DAMAGE`");
    table.press("⎋").shows("pack not reloaded").press("11").holds(1, "HEALTH = 4");
    table.rewrite(FIGHT).shows("The pack is mended.").hides("not reloaded");
}

#[test]
fn a_game_that_does_not_fit_the_new_pack_can_start_again() {
    let mut table = Table::new(FIGHT);
    table
        .rewrite(&FIGHT.replace("meteor", "comet"))
        .shows("does not fit")
        .press("n")
        .shows("Comet")
        .hides("not reloaded");
}

#[test]
fn a_save_holds_an_open_question_and_replaces_nothing_unasked() {
    let mut table = Table::new(FIGHT);
    table.press("114w⏎").shows("Saved save-1.hex").press("⎋uo⏎").shows("2   You may draw a card");
    table.press("1").holds(0, "energy = 4").holds(1, "HEALTH = 4");
    let saved = table.read("save-1.hex");
    table.press("w⌧save-1.hex⏎").shows("That file exists");
    assert_eq!(table.read("save-1.hex"), saved);
    assert_ne!(table.press("⏎").read("save-1.hex"), saved);
    table.press("w⌧pack/pack.hex⏎⏎").shows("part of the pack");
    assert_eq!(table.read("pack/pack.hex"), FIGHT);
}

#[test]
fn a_save_or_a_replay_harms_the_pack_only_with_force() {
    let mut table = Table::new(FIGHT);
    table.app.home.folder.push("pack");
    table.press("11w⏎").shows("Saved .save-1.hex").press("w⏎").shows("Saved .save-2.hex");
    table.press("p⌧bug.hex⏎⏎").shows("--force");
    assert!(!table.desk.path().join("pack/bug.hex").exists());
    table.app.home.guard.force = true;
    assert!(table.press("⏎").read("pack/bug.hex").starts_with("Replay("));
}

#[test]
fn a_replay_leads_to_the_game_on_the_table() {
    let mut table = Table::new(FIGHT);
    table.press("11u12421ep⏎");
    let replay: Replay = formats::load(table.desk.path().join("replay-1.hex")).unwrap();
    assert_eq!(replay.len(), 4);
    assert_eq!(replay.verify(table.app.game().content()).unwrap().state(), table.app.game().state());
}

#[test]
fn any_keys_leave_a_game_that_undo_takes_back_to_its_start() {
    let keys: Vec<char> = "1123456eeuurs  ⏎⏎⎋⎋⎋↑↓↓→←izlLhxan:".chars().collect();
    for (seed, mut table) in (0..).zip([Table::new(FIGHT), Table::new(DUEL), Table::against(DUEL, None)]) {
        let mut generator = rand_pcg::Pcg32::seed_from_u64(seed);
        table.app.change(Session::undo).unwrap();
        let start = table.app.game().state().clone();
        for _ in 0..400 {
            table.press(&keys[generator.next_u32() as usize % keys.len()].to_string()).draw(60, 18, true);
            table.think();
        }
        while table.app.change(Session::undo).is_ok() {}
        assert_eq!(table.app.game().state(), &start);
    }
}

#[test]
fn a_mended_name_keeps_the_language_and_the_open_question() {
    let mut table = Table::speaking("de", FIGHT, None);
    table.shows("Zug beenden").press("4").shows("Wähle eines.").shows("Erhalte 2 Energy.");
    table.rewrite(&FIGHT.replace("Resource(energy", "Resource(energy, {Name: Zest}")).shows("Erhalte 2 Zest.");
    table.shows("Wähle eines.");
}
