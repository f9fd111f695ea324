//! `translate`, and `--language` on the other subcommands.

use crate::support::Desk;

const PACK: &str = "Status(poison); Alias(VENOM, [n], '[APPLY: $n poison FOE]', {Text: 'Venom {n}'})
Card(fang, {Script: '[VENOM: 2][MAY][DRAW: 1]'})
Entity(hero, {Player, Health: 9, Zones: {hand: [fang]}}); Entity(rat, {Health: 3})
Encounter(cave, {Sides: [[hero], [rat]]})";
const GERMAN: &str = "card-fang = Zahn\nstatus-poison = Gift\nalias-venom-text = Toxin { $n }";

fn desk() -> Desk {
    Desk::with(&[("game/cards.hex", PACK), ("game/de.ftl", GERMAN)])
}

#[test]
fn describe_shows_a_language_with_its_reminders() {
    let describe = |language| desk().run(&["describe", "game", "--id", "fang", "--language", language]);
    let text = "Karten\n  Zahn (fang)\n    Toxin 2. Du kannst eine Karte ziehen.\n      Toxin 2: Verursache 2 Gift.\n";
    assert_eq!(describe("de").exits(0).out, text);
    assert!(describe("fr").exits(1).err.contains("there is no language `fr`, only en, de, zh-Hans"));
}

#[test]
fn check_lists_what_is_missing_and_translate_adds_just_that() {
    let (desk, check) = (desk(), ["check", "game", "--language", "de", "--json", "--deny-warnings"]);
    let missing = desk.run(&check).exits(1).json();
    assert_eq!(missing["packs"][0]["untranslated"], serde_json::json!(["entity-hero", "entity-rat", "encounter-cave"]));

    desk.run(&["translate", "game", "--language", "DE"]).exits(0);
    let file = desk.read("game/de.ftl");
    assert!(file.starts_with(GERMAN) && file.ends_with(".plural = Rats\nencounter-cave = Cave\n"), "{file}");
    desk.run(&check).exits(0);
    assert_eq!(desk.run(&["translate", "game", "--language", "de"]).exits(0).out, "`de` lacks nothing\n");
}

#[test]
fn a_fourth_language_is_one_file() {
    let desk = desk();
    desk.run(&["translate", "game", "--language", "fr"]).exits(0);
    desk.write("game/fr.ftl", desk.read("game/fr.ftl").replace("= draw { $n }", "= piocher { $n }"));
    assert_eq!(desk.run(&["check", "game", "--language", "fr", "--deny-warnings"]).exits(0).err, "");
    assert!(desk.run(&["describe", "game", "--language", "fr"]).exits(0).out.contains("You may piocher a card."));
}

#[test]
fn translate_writes_over_nothing() {
    let desk = desk();
    assert!(
        desk.run(&["translate", "game", "--language", "fr", "-o", "game/cards.hex"]).exits(2).err.contains("`.ftl`")
    );
    desk.write("game/fr.ftl", "card-fang = { Croc");
    assert!(desk.run(&["translate", "game", "--language", "fr"]).exits(1).err.contains("has `card-fang` already"));
    assert_eq!((&*desk.read("game/cards.hex"), &*desk.read("game/fr.ftl")), (PACK, "card-fang = { Croc"));
}

#[test]
fn serve_has_a_language_and_each_request_may_pick_another() {
    let requests =
        "New\nAct(Start)\nLegal\nUndo\nRedo\nRedo\nAct(Play(0, 1))\nId(1, In('zh-Hans', As(0, Poll)))\nIn(fr, Poll)";
    let out = desk().run_with(&["serve", "game", "--language", "de"], requests).exits(0).out;
    for part in [
        r#"name: Zahn, text: "Toxin 2. Du kannst eine Karte ziehen.", reminders: [("Toxin 2", "Verursache 2 Gift.")]"#,
        r#"Error("es gibt nichts"#,
        r#"prompt: "Eine Karte ziehen?""#,
        r#"prompt: "是否抽一张牌？""#,
        r#"Error("there is no language `fr`"#,
    ] {
        assert!(out.contains(part), "{part} is not in\n{out}");
    }
}

#[test]
fn convert_says_that_it_leaves_translations_out() {
    assert!(desk().run(&["convert", "game", "all.json"]).exits(0).err.contains("de.ftl"));
}

#[test]
fn describe_warns_of_a_file_that_it_cannot_read() {
    let desk = desk();
    desk.write("game/de.ftl", b"card-fang = Gebi\xdf");
    assert!(desk.run(&["describe", "game", "--language", "de"]).exits(0).err.contains("de.ftl"));
}

#[test]
fn a_translation_sends_the_terminal_no_control_code() {
    let desk = desk();
    desk.write("game/de.ftl", "card-fang = a\u{1b}[2J\u{9b}2J\u{7f}");
    for flags in [&["describe"][..], &["describe", "--json"], &["serve"], &["serve", "--json"]] {
        let requests =
            if flags.len() == 1 { "New\nAct(Start)\nLegal" } else { "\"New\"\n{\"Act\": \"Start\"}\n\"Legal\"" };
        let out = desk.run_with(&[flags, &["game", "--language", "de"]].concat(), requests).exits(0).out;
        assert!(out.contains("2J") && !out.contains(|it: char| it.is_control() && it != '\n'), "{flags:?}: {out:?}");
    }
}
