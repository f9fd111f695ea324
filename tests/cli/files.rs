//! Files as people save them, and files that cannot be read or written, in every subcommand that takes a pack.

use crate::support::{Desk, Ran};

const GAME: &str = r#"IncludeResource("règles/tour.hex")

# A script may span lines.
Card(épée, {Name: "Épée", Script: "[SETTARGET: FOE]
    [DAMAGE: 6]"})
Entity(hero, {Player, Health: 30, Zones: {deck: [épée, épée]}})
Entity(rat, {Health: 20, Intents: [{Script: "[DAMAGE: 1d6]"}]})
Encounter(cellar, {Sides: [[hero], [rat]]})
Test("it cuts", [Player(me, {Zones: {hand: [épée]}}), Foe(it), Play(épée), Expect(it, "HEALTH = 94")])
"#;
const TURN: &str = "Rule(turn, {For: Players, Triggers: [\n    {On: OwnerStartsTurn, Script: \"[DRAW: 1]\"},\n]})\n";
const PACK: &str = "mon jeu é";

fn desk(game: &str, turn: &str, save: impl Fn(&str) -> Vec<u8>) -> Desk {
    let desk = Desk::with(&[]);
    desk.write(&format!("{PACK}/{game}"), save(GAME));
    desk.write(&format!("{PACK}/{turn}"), save(TURN));
    desk
}

fn saved(save: impl Fn(&str) -> Vec<u8>) -> Desk {
    desk("game.hex", "règles/tour.hex", save)
}

fn typed(from: &str, to: &str) -> Desk {
    saved(|text| text.replace(from, to).into())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

fn every_subcommand(desk: &Desk) -> Vec<Ran> {
    let runs: [&[&str]; 8] = [
        &["check", PACK],
        &["test", PACK],
        &["describe", PACK],
        &["run", "[GENERATECARD: épée][PLAY]", "--content", PACK, "--replay", "run.json"],
        &["replay", "run.json", "--verify", "--content", PACK],
        &["simulate", PACK, "--games", "5"],
        &["convert", PACK, "pack.json"],
        &["serve", PACK],
    ];
    runs.into_iter().map(|arguments| desk.run_with(arguments, "New(cellar, 1)\nAct(Start)\nAs(0, Legal)\n")).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_results() {
    let results = |desk: &Desk| {
        let outs: Vec<_> = every_subcommand(desk).into_iter().map(|ran| ran.exits(0).out).collect();
        desk.run(&["fmt", PACK]).exits(0);
        assert_eq!(desk.run(&["describe", PACK]).out, outs[2]);
        // `convert` gives the size of what it wrote, which keeps the spelling.
        [&outs[..6], &outs[7..]].concat()
    };
    let cluttered = typed("", "");
    for name in
        ["README.md", ".DS_Store", ".#game.hex", "#game.hex#", "game.hex~", "game.hex.bak", "~$game.hex", ".git/a.hex"]
    {
        cluttered.write(&format!("{PACK}/{name}"), b"\xff not content");
    }
    let clean = results(&typed("", ""));
    for (way, desk) in [
        ("a byte-order mark", saved(|text| format!("\u{feff}{text}").into())),
        ("UTF-16 LE", saved(|text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes))),
        ("UTF-16 BE", saved(|text| utf16(text, u16::to_be_bytes))),
        ("CRLF", typed("\n", "\r\n")),
        ("tabs", typed(", ", ",\t")),
        ("blank lines", typed("\n", "\n\t\n\n")),
        ("no last line end", saved(|text| text.trim_end().into())),
        ("trailing commas", typed("]}})", ",],},},)")),
        ("a message's letter case", saved(|text| text.replace("Card(", "CARD(").replace("Health", "health").into())),
        ("a name's letter case", typed("[épée", "[ÉPÉE")),
        ("accents as marks of their own", typed("[épée", "[e\u{301}pe\u{301}e")),
        ("a path's letter case", desk("GAME.HEX", "RÈGLES/Tour.Hex", |text| text.into())),
        ("backslashes", typed("règles/", "règles\\\\")),
        ("other files", cluttered),
    ] {
        assert_eq!(results(&desk), clean, "{way}");
    }
}

#[test]
fn what_cannot_be_read_names_its_cause() {
    for (desk, cause) in [
        (typed("\"it cuts\"", "“it cuts”"), "curly quote"),
        (typed("Health: 30", "Health:\u{a0}30"), "no-break space"),
        (typed("règles/", "règles\\"), "a single `\\`"),
        (saved(|text| text.chars().map(|c| c as u8).collect()), "line 1 is not valid UTF-8"),
    ] {
        desk.write("run.json", include_str!("../fixtures/replay.json"));
        for ran in every_subcommand(&desk) {
            let ran = ran.exits(1);
            assert!(ran.err.contains(cause), "{cause}: {}", ran.err);
        }
    }
}

#[test]
fn a_missing_or_read_only_file_gets_a_plain_message() {
    let desk = Desk::with(&[]);
    for ran in every_subcommand(&desk) {
        assert!(ran.exits(1).err.to_lowercase().contains("no such file"));
    }
    desk.write("kept.json", "as it was");
    let mut permissions = desk.path("kept.json").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path("kept.json"), permissions).unwrap();
    for flag in ["--csv", "--html", "--replay"] {
        assert!(desk.run(&["simulate", "--games", "1", flag, "kept.json"]).exits(1).err.contains("read-only"));
    }
    assert!(desk.run(&["run", "[HEAL: 1]", "--save", "kept.json"]).exits(1).err.contains("read-only"));
    assert_eq!(desk.read("kept.json"), "as it was");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gets_a_plain_message() {
    let desk = Desk::with(&[]);
    let runs: [&[&str]; 6] = [
        &["run", "[HEAL: 1]"],
        &["check"],
        &["describe", "--json"],
        &["commands"],
        &["completions", "bash"],
        &["simulate", "--games", "1"],
    ];
    for arguments in runs {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = desk.command(arguments).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments:?}");
        assert!(String::from_utf8(output.stderr).unwrap().starts_with("error: No space left"), "{arguments:?}");
    }
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_is_read_as_the_folder_that_it_unpacks_to() {
    let desk = Desk::with(&[]);
    let pack: [(&str, &[u8]); 4] = [
        ("game/a.hex", b"IncludeResource('Sheets/Cards.csv')"),
        ("game\\sheets\\cards.csv", b"Id,Script\njab,[DAMAGE: 2]"),
        ("game/art/jab.png", b"\xff"),
        ("__MACOSX/game/._a.hex", b"\0"),
    ];
    desk.write("game.zip", zipped(&pack));
    desk.write("hard.ZIP", zipped(&[("a.hex", b"Patch(Card, jab, {Script: '[DAMAGE: 7]'})")]));
    let described = desk.run(&["describe", "game.zip", "--mod", "hard.ZIP", "--json"]).exits(0).json();
    assert_eq!(described["cards"][0]["text"], "Deal 7 damage.");

    desk.write("faulty.zip", zipped(&[("a.hex", b"Card(jab, {Scrpt: ''})")]));
    desk.write("cut.zip", &zipped(&pack)[..40]);
    for (zip, named) in [("faulty.zip", "a.hex"), ("cut.zip", "cut.zip")] {
        assert!(desk.run(&["check", zip, "--json"]).exits(1).json().to_string().contains(named));
    }
}
