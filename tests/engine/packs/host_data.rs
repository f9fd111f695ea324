//! The `Data` of definitions.

use std::collections::BTreeMap;

use cardscript::command::{GameValue, Next, Spec};
use cardscript::content::{AliasId, Defined, EncounterId, EventId, RuleId, TagId};
use cardscript::formats::{self, Format, Value};
use cardscript::{AbilityId, CardKind, Content, CounterId, EntityKind, LinkId, ZoneId};
use serde::Deserialize;

use crate::table::Table;

#[derive(Debug, PartialEq, Deserialize)]
struct Look {
    art: String,
    #[serde(default)]
    rarity: Rarity,
    #[serde(default)]
    sounds: Vec<String>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
enum Rarity {
    #[default]
    Common,
    Rare,
    Numbered(u8),
}

fn load(text: &str) -> Content {
    Content::builder().load_text(text).unwrap()
}

fn data<I: Defined>(content: &Content, id: &str) -> String {
    content.data::<Value>(content.find::<I>(id).unwrap()).unwrap().to_string()
}

#[test]
fn every_kind_has_data_and_none_of_it_is_in_the_fingerprint() {
    let pack = "Resource(gold, {@}); Status(rust, {@}); Zone(stall, {@}); Link(rival, {@}); Event(Dawn, {@})
        Card(jab, {Tags: [cut], @}); Entity(rat, {@}); Encounter(pit, {Sides: [[rat]], @}); Tag(odd, {@})
        Rule(trade, {Abilities: [{Id: buy, Script: '', @}], @}); Alias(NOTHING, [], '', {@})
        Card(pip, {Each: {gold: [1]}})";
    // These are defined only for the sake of their data.
    let more = "; Zone(hand, {@}); Tag(cut, {@}); Card(pip_1, {@})";
    let content = load(&(pack.to_owned() + more).replace('@', "Data: [1, x]"));
    let found = [
        data::<CounterId>(&content, "gold"),
        data::<CounterId>(&content, "rust"),
        data::<ZoneId>(&content, "stall"),
        data::<ZoneId>(&content, "hand"),
        data::<LinkId>(&content, "rival"),
        data::<EventId>(&content, "Dawn"),
        data::<CardKind>(&content, "jab"),
        data::<CardKind>(&content, "pip_1"),
        data::<EntityKind>(&content, "rat"),
        data::<EncounterId>(&content, "pit"),
        data::<TagId>(&content, "cut"),
        data::<RuleId>(&content, "trade"),
        data::<AbilityId>(&content, "buy"),
        data::<AliasId>(&content, "NOTHING"),
    ];
    assert_eq!(found, ["[1, x]"; 14]);
    assert_eq!(content.fingerprint(), load(&pack.replace('@', "")).fingerprint());
    assert_ne!(content.fingerprint(), load(&pack.replace("Tag(odd, {@})", "").replace('@', "")).fingerprint());
}

#[test]
fn a_save_of_the_first_release_is_of_the_same_content_once_that_has_data() {
    let pack = std::fs::read_to_string("tests/fixtures/pack.hex").unwrap() + "\nPatch(Card, poke, {Data: {art: a}})";
    let save = formats::load("tests/fixtures/save.hex").unwrap();
    assert_eq!(cardscript::Game::load(&load(&pack), &save).unwrap().1, cardscript::save::Opened::Exactly);
}

#[test]
fn an_heir_and_a_patch_merge_it_by_key_at_every_depth() {
    let content = load(
        "Resource(suit, {Values: [cups, staves]})
        Card(jab, {Data: {art: {front: a, back: b}, sounds: [hit], rarity: Common}})
        Card(jab_plus, {Base: jab, Data: {Art: {front: c}, sounds: [thud], glow}})
        Card(jab_echo, {Base: jab})
        Patch(Card, jab, {Data: {art: {back: d}}, Add: {Data: {sounds: [cry]}}})
        Patch(Card, jab_echo, {Add: {Data: {sounds: [echo], rarity: [Rare]}}})
        Card(pip, {Each: {suit: [cups, staves]}, Data: {art: 'pips/{suit}.png', line: '{who} wins'}})
        Patch(Card, pip_cups, {Data: {art: 'big/{suit}.png'}})",
    );
    let of = |id| data::<CardKind>(&content, id);
    assert_eq!(of("jab"), "{art: {front: a, back: d}, sounds: [hit, cry], rarity: Common}");
    assert_eq!(of("jab_plus"), "{art: {front: c, back: d}, sounds: [thud], rarity: Common, glow}");
    assert_eq!(of("jab_echo"), "{art: {front: a, back: d}, sounds: [hit, cry, echo], rarity: [Common, Rare]}");
    assert_eq!(of("pip_cups"), r#"{art: "big/cups.png", line: "{who} wins"}"#);
    assert_eq!(of("pip_staves"), r#"{art: "pips/staves.png", line: "{who} wins"}"#);
}

#[test]
fn a_mistake_points_into_the_file_that_has_it() {
    let pack = "Card(jab, {Data: {art: 'jab.png', rarity: Rar}})\nCard(cut, {Data: {rarity: Rare}})\nCard(nil)";
    let skin = vec![("skin.hex", "Patch(Card, jab, {Data: {sonds: [hit]}})")];
    let content = Content::builder().with_mod_from("skin", skin).load_text(pack).unwrap();
    let mistakes = |id| {
        let found = content.data::<Look>(content.find::<CardKind>(id).unwrap()).unwrap_err();
        let told = |it: &cardscript::Diagnostic| {
            format!("{} {} {:?} {:?}", it.location().unwrap(), it.message(), it.suggestion(), it.mod_name())
        };
        found.iter().map(told).collect::<Vec<_>>()
    };
    let of_jab = [
        r#"pack.hex:1:43 in the `Data` of `jab`: `Rar` is not a kind of rarity Some("Rare") None"#,
        r#"skin/skin.hex:1:26 in the `Data` of `jab`: `sonds` is not a property of Look Some("sounds") Some("skin")"#,
    ];
    assert_eq!(mistakes("jab"), of_jab);
    assert_eq!(mistakes("cut"), ["pack.hex:2:18 in the `Data` of `cut`: Look needs the property `art` None None"]);
    assert_eq!(mistakes("nil"), ["pack.hex:3:6 `nil` has no `Data`: Look needs the property `art` None None"]);

    let nil: CardKind = content.find("nil").unwrap();
    assert_eq!(content.data::<Option<Look>>(nil).unwrap(), None);
    assert_eq!(content.data::<BTreeMap<String, u8>>(nil).unwrap(), BTreeMap::new());
    let twice = Content::builder().load_text("Card(jab, {Data: {art: {a: 1, a: 2}}})").unwrap_err();
    assert_eq!(twice[0].message(), "`a` is given twice");
}

#[test]
fn it_reads_the_same_from_every_format() {
    let hex = load("Card(jab, {Data: {art: 007, rarity: Numbered(3), sounds: ['t', '1.50']}})");
    let look = Look { art: "007".into(), rarity: Rarity::Numbered(3), sounds: vec!["t".into(), "1.50".into()] };
    let written = Format::ALL.iter().filter_map(|&it| Some((it, formats::to_bytes(it, &hex.definitions()).ok()?)));
    let bauble = r#"use cardscript::*;
        jab = Card { data: {art: "x", sounds: ["t"]} }
        skin = Patch(Card, "jab", {data: {art: "007", rarity: {Numbered: 3}}, add: {data: {sounds: ["1.50"]}}})"#;
    for (format, bytes) in written.chain([(Format::Bauble, bauble.into())]) {
        let content = Content::builder().load_from(&[(format!("a.{}", format.extension()), bytes)][..]).unwrap();
        assert_eq!(content.data::<Look>(content.find::<CardKind>("jab").unwrap()).unwrap(), look, "{format:?}");
    }
}

#[test]
fn a_games_own_rust_cannot_read_it() {
    fn refusal(content: &Content) -> Option<String> {
        let hand: ZoneId = content.find("hand")?;
        Some(content.data::<Value>(hand).err()?[0].message().to_owned())
    }
    let peek = Spec::new("PEEK").result("1 if refused").handler(|cx| {
        Next::Done(refusal(cx.content()).is_some_and(|why| why.starts_with("a handler cannot read `Data`")).into())
    });
    let glance = GameValue::new("GLANCE", |it| refusal(it.content()).is_some().into());
    let mut table = Table::with(Content::builder().command(peek).value(glance));
    table.run("[PEEK][DAMAGE: RESULT+GLANCE ALLFOES]");
    assert_eq!(table.health(table.rats[0]), 28);
    assert_eq!(refusal(table.game.content()), None);
}
