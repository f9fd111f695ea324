use std::collections::BTreeMap;
use std::fs;

use cardscript::formats::{self, Format, Spanned, Value, from_bytes, from_value, to_bytes, to_value};
use serde::{Deserialize, Serialize};

use crate::WRITABLE;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Definition {
    Card(String, #[serde(default)] Card),
    Answer(Vec<String>),
    Start,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Card {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    cost: BTreeMap<String, u8>,
    script: Spanned<String>,
}

const SCRIPT: &str = "[IF: a < \"é😀\\\"]\n[X]";

fn pack(script: &str) -> Vec<Definition> {
    let card = Card { tags: vec![], cost: [("energy".into(), 1)].into(), script: script.to_owned().into() };
    vec![Definition::Card("strike".into(), card), Definition::Answer(vec!["a".into(), "b".into()]), Definition::Start]
}

fn written(format: Format) -> String {
    String::from_utf8(to_bytes(format, &pack("[X]")).unwrap()).unwrap()
}

fn messages(format: Format, source: &str) -> Vec<Definition> {
    formats::messages(format, source).map(|message| from_value(&message.unwrap()).unwrap()).collect()
}

/// Checks that the `X` in the first card's script is found in the source.
fn assert_finds_x(format: Format, source: &str) {
    let Definition::Card(_, Card { script, .. }) = &messages(format, source)[0] else { panic!() };
    assert_eq!(
        Some(format.offset_in_text(source, script.span, script.find('X').unwrap())),
        source.rfind('X'),
        "{source}"
    );
}

#[test]
fn a_pack_in_hex_is_a_stream_of_messages() {
    assert_eq!(written(Format::Hex), "Card(strike, {Cost: {energy: 1}, Script: \"[X]\"})\nAnswer([a, b])\nStart()\n");
}

#[test]
fn every_format_gives_messages_with_places() {
    for &format in WRITABLE {
        for script in [SCRIPT, "\u{1b}\r\\ & [X]"] {
            let source = format.source(&to_bytes(format, &pack(script)).unwrap()).unwrap();
            assert_eq!(messages(format, &source), pack(script));
            assert_finds_x(format, &source);
            let first = formats::messages(format, &source).next().unwrap().unwrap();
            assert!(matches!(first.as_term(), Some(("Card", [id, _])) if source[id.span().range()].contains("strike")));
        }
    }
}

#[cfg(feature = "json")]
#[test]
fn json_is_what_serde_json_reads_and_writes() {
    assert_eq!(serde_json::from_str::<Vec<Definition>>(&written(Format::Json)).unwrap(), pack("[X]"));
    assert_eq!(messages(Format::Json, &serde_json::to_string_pretty(&pack(SCRIPT)).unwrap()), pack(SCRIPT));
    assert_finds_x(Format::Json, r#"[{"card": ["a", {"script": "\ud83d\ude00\u00e9\nX",},]},]"#);
}

#[cfg(feature = "xml")]
#[test]
fn xml_may_be_written_by_hand() {
    let source =
        "<pack><!-- ours -->\r\n<Card><item>strike</item><item Script='[X]'><Tags/><Cost energy='1'/></item></Card>
        <answer><item>a</item><item>b</item></answer><Start/></pack>";
    assert_eq!(messages(Format::Xml, source), pack("[X]"));
    assert_finds_x(Format::Xml, source);
    let script = "<Script>&#233;\r\n<!-- - --><![CDATA[&lt;<X]]></Script>";
    assert_finds_x(Format::Xml, &format!("<p><Card><item>a</item><item>{script}</item></Card></p>"));
}

#[test]
fn mistakes_have_a_line_and_a_column() {
    for (format, source, expected) in [
        (Format::Hex, "{Tags: a,\n Scrip: b}", "line 2, column 2: `Scrip` is not a property of Card"),
        (Format::Hex, "{Tags: a}\n{}", "line 2, column 1: there is more after the end"),
        (Format::Json, "{\"Tags\": 1,\n \"Cost\": {\"é\": -1}}", "line 2, column 16: `-1` is out of range"),
        (Format::Json, "{\"Tags\": [1\n 2]}", "line 2, column 2: expected `,` or `]`, found `2`"),
        (Format::Json, "{\"Tags\": \"a\n}", "line 1, column 10: this string is not closed"),
        (Format::Json, "{\"Tags\": \"a\\x\"}", "line 1, column 10: this string has a faulty escape"),
        (Format::Json, "{“Tags”: 1}", "line 1, column 2: the curly quote"),
        (Format::Xml, "<a>\n<Scrip>b</Scrip></a>", "line 2, column 2: `Scrip` is not a property of Card"),
        (Format::Xml, "<a>\n<Script>b</a>", "line 2, column 10: expected the end of `Script`"),
        (Format::Xml, "<a><Script>&nbsp;</Script></a>", "line 1, column 12: `&nbsp;` names no character"),
        (Format::Xml, "<a>b<Script/></a>", "line 1, column 2: this element holds both"),
        (Format::Xml, "<a><Script>", "line 1, column 5: the element `Script` is never closed"),
    ] {
        let error = from_bytes::<Card>(format, source.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(expected) || !WRITABLE.contains(&format), "{error}");
    }
}

#[test]
fn a_cut_or_damaged_binary_file_never_loads() {
    let bytes = to_bytes(Format::Bits, &pack(SCRIPT)).unwrap();
    for length in 0..bytes.len() {
        let error = Format::Bits.read(&bytes[..length]).unwrap_err();
        assert!(error.message().contains("cut short") || error.message().contains("past the end"), "{error}");
    }
    for bit in 0..bytes.len() * 8 {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(Format::Bits.read(&damaged).is_err());
    }
    assert!(Format::Bits.read(&[0xcb, 0x17, 2]).unwrap_err().message().contains("newer"));
}

#[test]
fn the_binary_format_is_compact() {
    let ids = ["strike", "defend", "bash", "poison_dart", "second_wind"];
    let cards = (0..20).map(|n| format!("{{Id: {n}, Definition: {}, Owner: 0, Zone: deck}},", ids[n % 5]));
    let entities =
        ["hero", "slime", "cultist"].map(|id| format!("{{Definition: {id}, Health: 48, Counters: {{block: 5}}}},"));
    let save =
        format!("{{Seed: {}, Cards: [{}], Entities: [{}]}}", u64::MAX, String::from_iter(cards), entities.concat());
    let size = Format::Bits.write(&save.parse().unwrap()).unwrap().len();
    assert!(size < 300, "{size}");
}

#[test]
fn files_are_saved_and_loaded_by_their_extension() {
    let folder = tempfile::tempdir().unwrap();
    for format in WRITABLE {
        let path = folder.path().join(format!("é pack.{}", format.extension().to_uppercase()));
        formats::save(&path, &pack(SCRIPT)).unwrap();
        assert_eq!(formats::load::<Vec<Definition>>(&path).unwrap(), pack(SCRIPT));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), WRITABLE.len());
    let error = formats::load::<Card>(folder.path().join("é pack.HEX")).unwrap_err().to_string();
    assert!(error.contains("é pack.HEX:1:1: expected properties"), "{error}");
    assert!(formats::save(folder.path().join("a.txt"), &1).unwrap_err().message().contains("extension"));
    assert!(formats::save(folder.path().join("a.bauble"), &1).unwrap_err().message().contains("not written"));
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    symlink("file", &link).unwrap();
    formats::replace_file(&link, b"first").unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    formats::replace_file(&link, b"second").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    fs::set_permissions(&file, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(formats::replace_file(&link, b"third").is_err());
    assert_eq!(fs::read(&file).unwrap(), b"second");
}

#[test]
fn a_tree_is_edited_by_path_and_turned_back() {
    let mut tree = to_value(&pack("old")).unwrap();
    tree.set("0.1.script".split('.'), Value::text("new")).unwrap();
    tree.set(["0", "1", "Tags"], "[]".parse().unwrap()).unwrap();
    tree.set(["1", "0", "2"], "b".parse().unwrap()).unwrap();
    assert_eq!(tree.remove(["1", "0", "1"]).unwrap(), Value::text("b"));
    assert_eq!(from_value::<Vec<Definition>>(&tree).unwrap(), pack("new"));
    let steps: Vec<_> = tree.get(["0", "1"]).unwrap().children().map(|(step, _)| step).collect();
    assert_eq!(steps, ["Cost", "Script", "Tags"]);
    assert_eq!(tree.get(["0", "1", "Cots"]).unwrap_err().hint(), Some("did you mean `Cost`?"));
    assert_eq!(tree.set(["7"], Value::text("")).unwrap_err().hint(), Some("its positions are 0 to 2"));
}
