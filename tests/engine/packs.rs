//! Packs in every format, as people save them.

use std::fs;

use cardscript::editor::NameKind;
use cardscript::formats::Format;
use cardscript::{CardKind, Content, Diagnostics, Severity};

mod host_data;
mod mods;
mod patches;

fn load<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Result<Content, Diagnostics> {
    Content::builder().load_from(files)
}

fn cards(content: &Content) -> Vec<&str> {
    content.all::<CardKind>().into_iter().map(|card| content.about(card).id()).collect()
}

fn mistakes<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Vec<String> {
    load(files).unwrap_err().iter().map(|it| format!("{} {}", it.location().unwrap(), it.message())).collect()
}

const HEX: &str = "Resource(énergie)\nCard(jab, {Cost: {énergie: 1},\n Script: \"[DAMAGE: 3]\n[DRAW: 1]\"})\n";
const BAUBLE: &str = "use cardscript::*;\nénergie = Resource\njab = Card { cost: {énergie: 1},\
                      \n script: #{ [DAMAGE: 3]\n[DRAW: 1] } }\n";

#[test]
#[cfg(all(feature = "json", feature = "xml"))]
fn every_format_gives_the_same_pack() {
    let clean = load(&[("a.hex", HEX)]).unwrap().fingerprint();
    let tree = Format::Hex.read(HEX.as_bytes()).unwrap();
    for format in [Format::Json, Format::Xml, Format::Bits] {
        let name = format!("a.{}", format.extension());
        assert_eq!(load(&[(&name, format.write(&tree).unwrap())]).unwrap().fingerprint(), clean, "{name}");
    }
    assert_eq!(load(&[("a.bauble", BAUBLE)]).unwrap().fingerprint(), clean);
}

#[test]
fn files_as_people_save_them_give_the_same_pack() {
    let clean = load(&[("a.hex", HEX)]).unwrap().fingerprint();
    for (name, text) in [("Mes cartes é.HEX", HEX), ("Mes cartes é.Bauble", BAUBLE)] {
        let marked = format!("\u{feff}{text}");
        let forms: [Vec<u8>; 6] = [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.clone().into(),
            text.replace('\n', "\r\n").into(),
            format!("\n\n\t{}", text.trim_end().replace("\n ", "\n\n\t")).into(),
            text.replace("Card", "CARD").replace("Resource", "RESOURCE").into(),
        ];
        for bytes in forms {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join(name), bytes).unwrap();
            for junk in [".hidden.hex", "a.hex~", "a.hex.bak", "#a.hex#", ".#a.hex", "~$a.hex", "README.md"] {
                fs::write(folder.path().join(junk), "(((").unwrap();
            }
            assert_eq!(Content::builder().load(folder.path()).unwrap().fingerprint(), clean, "{name}");
        }
        let said = |bytes: Vec<u8>| load(&[(name, bytes)]).unwrap_err().to_string();
        assert!(said(text.replace("jab", "“jab”").into()).contains("curly quote"));
        assert!(said(text.replace(": 1}", ":\u{a0}1}").into()).contains("no-break space"));
        assert!(said([text.as_bytes(), b"\xe9"].concat()).contains("not valid UTF-8"));
    }
}

#[test]
fn links_cross_files_and_formats_and_the_order_is_kept() {
    let main = r#"use cardscript::{Card, Entity, IncludeResource};
        copy cheap = { energy: 1 }
        strike = #[tags = [attack]] Card { name: "Strike", cost: $cheap, script: #{ [SETTARGET: FOE][DAMAGE: 2d6] }, }
        more = IncludeResource("z.hex")
        last = Card
        hero = Entity { health: 50, player: true, zones: { deck: [$strike, $cards::rare::meteor, $z::zap] } }"#;
    let rare = "meteor = cardscript::Card { cost: $a::cheap }";
    let files = [
        ("a.bauble", main),
        ("b.hex", "Resource(energy); Card(bash)"),
        ("cards/rare.bauble", rare),
        ("z.hex", "Card(zap)"),
    ];
    assert_eq!(cards(&load(&files).unwrap()), ["strike", "zap", "last", "bash", "meteor"]);
}

#[test]
fn the_manual_s_bauble_pack_passes_its_test() {
    let page = include_str!("../../docs/formats.md").replace("\r\n", "\n");
    let text = page.split("```bauble\n").nth(1).unwrap().split("```").next().unwrap().to_owned();
    let more = r#"any = Test("no jab in hand", [Player(hero), Foe(rat), Refused(Play($jab, rat))])"#;
    let content = load(&[("pack.bauble", text + more)]).unwrap();
    let results: Vec<_> = content.tests().map(|test| (test.name(), test.run())).collect();
    assert_eq!(results, [("jab_hits_twice", Ok(())), ("no jab in hand", Ok(()))]);
}

#[test]
fn a_bauble_mistake_is_reported_once_at_its_column() {
    let text = "use cardscript::*;\ncopy hit = #{ [DAMGE: 1] }\na = Card { script: $hit }\nb = Card { script: $hit }";
    assert_eq!(mistakes(&[("a.bauble", text)]), ["a.bauble:2:16 there is no command `DAMGE`"]);
    let broken =
        ("a.bauble", "use cardscript::*;\nrot = Status { name: }\nc = Card { script: #{ [APPLY: 1 rot FOE] } }");
    assert_eq!(mistakes(&[broken]).len(), 1);
    let link = ("b.bauble", "e = cardscript::Entity { health: 1, zones: { deck: [$a::jab] } }");
    assert_eq!(mistakes(&[("a.hex", "Card(jab, {"), link]).len(), 1);
}

#[test]
fn an_include_stays_inside_the_pack() {
    let outer = tempfile::tempdir().unwrap();
    let (pack, outside) = (outer.path().join("pack"), outer.path().join("outside.hex"));
    fs::create_dir_all(pack.join("Sub")).unwrap();
    fs::write(&outside, "Card(outsider)").unwrap();
    fs::write(pack.join("Sub/more.hex"), "Card(insider)").unwrap();
    let mut ways = vec!["../outside.hex", "Sub/../../outside.hex", r"..\\outside.hex", outside.to_str().unwrap()];
    #[cfg(unix)]
    std::os::unix::fs::symlink(&outside, pack.join("link.hex")).unwrap();
    ways.extend(cfg!(unix).then_some("link.hex"));
    for (file, start) in [("main.hex", ""), ("main.bauble", "it = cardscript::")] {
        let include = |path: &str| {
            fs::write(pack.join(file), format!("{start}IncludeResource(\"{path}\")")).unwrap();
            Content::builder().load(pack.join(file))
        };
        assert_eq!(cards(&include(r"sub\\MORE.hex").unwrap()), ["insider"]);
        assert!(include(r"Sub\tore.hex").unwrap_err()[0].message().contains("a single `\\`"));
        for way in &ways {
            assert!(include(way).unwrap_err()[0].message().contains("the pack's folder"), "{way}");
        }
    }
}

/// Each case is a pack that names things in every way the language has.
#[test]
fn renaming_every_mention_of_every_id_breaks_no_case() {
    let mut renamed = 0;
    for file in fs::read_dir("tests/cases").unwrap() {
        let path = file.unwrap().path();
        let mut text = fs::read_to_string(&path).unwrap();
        let index = Content::builder().index(&[("a.hex", &text)][..]);
        let mut places: Vec<_> = (index.mentions().iter())
            .filter(|it| it.kind() != NameKind::Test && !index.is_built_in(it.kind(), it.id()))
            .map(|it| it.location().range().end)
            .collect();
        places.dedup();
        places.iter().rev().for_each(|&end| text.insert_str(end, "_new"));
        renamed += places.len();
        let after = Content::builder().index(&[("a.hex", &text)][..]);
        assert_eq!(after.diagnostics().len(), index.diagnostics().len(), "{path:?}: {:#?}", after.diagnostics());
    }
    assert!(renamed > 100);
}

#[test]
fn a_number_means_the_same_however_it_is_written() {
    let pack = |two: &str| {
        let text = format!(
            "Resource(mana, {{Max: {two}}})
             Status(ward, {{Modifiers: {{Value: mana, Becomes: {two}}}}})
             Card(ask, {{Cost: {{mana: {two}}}, Script: '[CHOOSENUMBER: 1 3][DAMAGE: RESULT FOE]'}})
             Test(asks, [
                 Seed({two}), Player(me, {{Counters: {{mana: {two}}}, Zones: {{hand: ask}}}}), Foe(it),
                 Play(ask, it), Answer([{two}]), Expect(it, 'HEALTH = 98'),
             ])"
        );
        let content = load(&[("a.hex", text)]).unwrap();
        assert_eq!(content.tests().next().unwrap().run(), Ok(()), "{two}");
        content.fingerprint()
    };
    assert_eq!(["2.0", "0.2e1", "0x2"].map(pack), [pack("2"); 3]);
}

#[test]
fn a_script_may_begin_with_a_byte_order_mark() {
    assert_eq!(load(&[("a.hex", HEX)]).unwrap().parse("\u{feff} [DRAW: 1]").unwrap().statements().count(), 1);
}

fn notes(content: &Content) -> Vec<&str> {
    content.warnings().iter().filter(|it| it.severity() == Severity::Note).map(|it| it.message()).collect()
}

#[test]
#[cfg(all(feature = "json", feature = "xml"))]
fn another_program_s_file_is_passed_over_with_a_note() {
    for (name, text) in [
        ("manifest.json", r#"{"name": "mod", "tags": ["a"], "settings": {"volume": 3}, "test": "run"}"#),
        ("pictures.json", r#"{"cards": {"jab": "jab.png"}}"#),
        ("sounds.json", r#"{"jab": "thud.ogg"}"#),
        ("deck.json", r#"["jab", "jab"]"#),
        ("rows.json", r#"[{"x": 1, "y": 2}]"#),
        ("tsconfig.json", "{\n// Settings\n\"strict\": true}"),
        ("sprites.xml", "<atlas image='a.png'><sprite x='1'/></atlas>"),
    ] {
        let content = load(&[("a.hex", HEX), (name, text)]).unwrap();
        assert_eq!(notes(&content), [format!("passed over `{name}`: no message of a pack is found there")]);
        assert!(load(&[(name, text)]).is_err(), "{name} is the whole pack");
        assert!(load(&[(name, text), ("z.hex", &format!("IncludeResource('{name}')"))]).is_err(), "{name} is included");
    }
    let nothing = load(&[("a.json", "[1]"), ("b.json", "[2]")]).unwrap_err();
    assert!(nothing[0].message().contains("it holds no resource file"), "{nothing}");
}

#[test]
#[cfg(all(feature = "json", feature = "xml"))]
fn a_pack_s_own_file_with_a_mistake_is_never_passed_over() {
    for (name, text) in [
        ("b.json", r#"[{"Card": ["kick"]}"#),
        ("b.json", r#"[{"Card": "kick"}] // mine"#),
        ("b.json", r#"[{"Crad": "kick"}]"#),
        ("b.json", r#"[{"crad": ["kick", {}]}]"#),
        ("b.json", r#"[{"Monster": ["rat", {"Health": 3}]}]"#),
        ("b.json", r#"{"version": 2, "Card": "kick"}"#),
        ("b.json", r#"[{"card": {"id": "kick"}}]"#),
        ("b.json", r#"[{"Card": "kick", "Script": "[DRAW: 1]"}]"#),
        ("b.json", r#"{"pack": [{"Card": ["kick", {}]}]}"#),
        ("b.xml", "<pack><Card id='kick'/></pack>"),
    ] {
        let said = load(&[("a.hex", HEX), (name, text)]).expect_err(text);
        assert_eq!(said[0].location().unwrap().file(), name, "{text}");
    }
}

#[test]
fn every_spreadsheet_is_named_and_notes_leave_room_for_warnings() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.hex"), "Card(jab))").unwrap();
    let sheets: Vec<_> = (0..150).map(|n| format!("s{n}.{}", ["csv", "TSV", "xlsx", "ods"][n % 4])).collect();
    sheets.iter().for_each(|name| fs::write(folder.path().join(name), b"\xff").unwrap());
    let content = Content::builder().load(folder.path()).unwrap();
    let said = notes(&content).concat();
    assert!(sheets.iter().all(|name| said.contains(&format!("{name}`"))), "{said}");
    assert_eq!(content.warnings().last().unwrap().message(), "these brackets close nothing");
    assert_eq!(notes(&Content::builder().load(folder.path().join("a.hex")).unwrap()), [""; 0]);
}

#[test]
#[cfg(feature = "json")]
fn a_number_that_json_lacks_loads_with_a_warning() {
    let pack = r#"[{"Entity": ["rat", {"Name": "012 \" NaN", "Health": 012, "MaxHealth": 020}]}]"#;
    let content = Content::builder().load_from(&[("pack.json", pack)][..]).unwrap();
    let warnings: Vec<_> = content.warnings().iter().map(|it| it.message()).collect();
    assert_eq!(warnings, ["`012` is not a number in JSON", "`020` is not a number in JSON"]);
    let rat: cardscript::EntityKind = content.find("rat").unwrap();
    assert!(content.about(rat).name() == "012 \" NaN" && content.stats_text(rat).as_str().contains("12"));
}
