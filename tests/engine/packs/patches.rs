//! `Patch`, in a pack or a mod.

use cardscript::formats::{self, Format};
use cardscript::{CardKind, Content, Diagnostic, Severity};
use proptest::prelude::*;

const PACK: &str = r#"Settings({Score: "gold"}); Settings({RoundLimit: 9})
Resource(gold, {Lasting, Max: 99}); Resource(energy); Resource(suit, {Values: [cups]}); Link(rival)
Zone(stall, {Shared, Limit: 5}); Event(Dawn, {Before}); Alias(ZAP, [n], "[DAMAGE: $n]")
Status(rust, {Triggers: [{On: OwnerEndsTurn, Script: "[LOSEHEALTH: STACKS SELF]"}]})
Card(jab, {Tags: [cut], Cost: {energy: 1}, Numbers: {damage: 6, more: 1},
    Script: "[ZAP: damage][APPLY: more rust FOE]"})
Card(jab_plus, {Base: jab, Numbers: {more: 2}})
Card(pip, {Each: {suit: [cups]}})
Entity(hero, {Player, Health: 30, Zones: {deck: [jab], hand: [pip]}})
Entity(twin, {Base: hero})
Entity(rat, {Health: 9, Intents: [{Script: "[DAMAGE: 1]"}]})
Rule(dealing, {For: Players})
Encounter(pit, {Sides: [[hero], [rat]], Table: {Zones: {stall: [jab]}}})
"#;

fn load(text: &str) -> Result<Content, cardscript::Diagnostics> {
    Content::builder().load_text(text)
}

fn written(content: &Content) -> Vec<String> {
    let all = formats::to_value(&content.definitions()).unwrap();
    all.as_list().unwrap().iter().map(ToString::to_string).collect()
}

/// The definitions that the patches alter or add.
#[track_caller]
fn changed(patches: &str) -> String {
    let (before, after) = (written(&load(PACK).unwrap()), load(&format!("{PACK}{patches}")).unwrap());
    assert_eq!(after.warnings(), []);
    written(&after).into_iter().filter(|it| !before.contains(it)).collect::<Vec<_>>().join("; ")
}

/// The text at fault, and what is said of it.
fn said(patches: &str) -> Vec<String> {
    let all = load(&format!("{PACK}{patches}")).map_or_else(|all| all.to_vec(), |it| it.warnings().to_vec());
    let told = |it: &Diagnostic| {
        let severity = if it.severity() == Severity::Error { "!" } else { "?" };
        let suggestion = it.suggestion().map(|it| format!(" → {it}")).unwrap_or_default();
        format!("{}{severity} {}{suggestion}", it.location().unwrap().text(), it.message())
    };
    all.iter().map(told).collect()
}

#[test]
fn a_patch_changes_a_definition_of_any_kind() {
    for (patch, expected) in [
        (
            "Patch(card, JAB, {Numbers: {Damage: 7}, Tags: [quick], Cost: {gold: 2}, Name: Poke})",
            "Card(jab, {Name: Poke, Tags: [cut, quick], Cost: {energy: 1, gold: 2}, \
             Script: \"[ZAP: damage][APPLY: more rust FOE]\", Numbers: {Damage: 7, more: 1}})",
        ),
        ("Patch(Resource, gold, {Lasting: f, Min: 1, Max: ()})", "Resource(gold, {Min: 1})"),
        ("Patch(Resource, gold, {Lasting: ()})", "Resource(gold, {Max: 99})"),
        ("Patch(Status, rust, {Triggers: (), Data: ()})", "Status(rust)"),
        (
            "Resource(tax, {Shared}); Patch(Encounter, pit, {Table: {Counters: {tax: 1}}})",
            "Encounter(pit, {Sides: [[hero], [rat]], Table: {Counters: {tax: 1}, Zones: {stall: [jab]}}}); \
             Resource(tax, {Shared})",
        ),
        (
            "Patch(Encounter, pit, {Table: {Zones: {stall: [pip]}}})",
            "Encounter(pit, {Sides: [[hero], [rat]], Table: {Zones: {stall: [pip]}}})",
        ),
        ("Patch(Zone, stall, {Limit: 6})", "Zone(stall, {Limit: 6, Shared})"),
        ("Patch(Zone, hand, {Limit: 6}); Patch(Zone, hand, {Name: Grip})", "Zone(hand, {Name: Grip, Limit: 6})"),
        ("Patch(Event, Dawn, {Before: f})", "Event(Dawn)"),
        ("Patch(Link, rival, {Cards})", "Link(rival, {Cards})"),
        ("Patch(Tag, cut, {Article: an})", "Tag(cut, {Article: an})"),
        ("Patch(Rule, dealing, {For: Minions})", "Rule(dealing, {For: Minions})"),
        ("Patch(Alias, ZAP, {Script: '[HEAL: $n]'})", "Alias(ZAP, [n], \"[HEAL: $n]\")"),
        ("Patch(Alias, ZAP, {Parameters: [m], Script: '[HEAL: $m]'})", "Alias(ZAP, [m], \"[HEAL: $m]\")"),
        ("Patch(Alias, ZAP, {Text: Zap})", "Alias(ZAP, [n], \"[DAMAGE: $n]\", {Text: Zap})"),
        ("Patch(Status, rust, {Replace: {Triggers: []}})", "Status(rust)"),
        (
            "Patch(Entity, hero, {Minion, Zones: {deck: pip}})",
            "Entity(hero, {Health: 30, Minion, Zones: {deck: [pip]}})",
        ),
        ("Patch(Card, pip_cups, {Script: '[DRAW: 1]'})", "Card(pip_cups, {Script: \"[DRAW: 1]\"})"),
        ("Patch(Card, jab_plus, {Base: (), Replace: {Numbers: {}}})", "Card(jab_plus)"),
        ("Patch(Settings, {RoundLimit: 3})", "Settings({RoundLimit: 3, Score: gold})"),
    ] {
        assert_eq!(changed(patch), expected, "{patch}");
    }
}

#[test]
fn a_patch_adds_to_any_list() {
    for (patch, expected) in [
        (
            "Patch(Entity, hero, {Add: {Zones: {deck: {jab_plus: 2}, exile: pip}}})",
            "Entity(hero, {Health: 30, Player, Zones: {deck: [jab, {jab_plus: 2}], hand: [pip], exile: [pip]}})",
        ),
        (
            // An heir's list starts as its base's, however the patches are ordered.
            "Patch(Entity, twin, {Add: {Zones: {deck: [pip]}}}); Patch(Entity, hero, {Zones: {deck: [jab_plus]}})",
            "Entity(hero, {Health: 30, Player, Zones: {deck: [jab_plus]}}); \
             Entity(twin, {Base: hero, Zones: {deck: [jab_plus, pip]}})",
        ),
        (
            "Patch(Entity, rat, {Add: {Intents: {Script: '[HEAL: 1]'}, Tags: [vermin]}})",
            "Entity(rat, {Tags: [vermin], Health: 9, Intents: [{Script: \"[DAMAGE: 1]\"}, {Script: \"[HEAL: 1]\"}]})",
        ),
        (
            "Patch(Encounter, pit, {Add: {Sides: [[], [rat], [twin]], Table: {Zones: {stall: [pip]}}}})",
            "Encounter(pit, {Sides: [[hero], [rat, rat], [twin]], Table: {Zones: {stall: [jab, pip]}}})",
        ),
        (
            "Patch(Card, pip_staves, {Name: Wand}); Patch(Resource, suit, {Add: {Values: [staves]}})
            Patch(Card, pip, {Add: {Each: {suit: [staves]}}})",
            "Resource(suit, {Values: [cups, staves]}); Card(pip, {Each: {suit: [cups, staves]}}); \
             Card(pip_staves, {Name: Wand})",
        ),
    ] {
        assert_eq!(changed(patch), expected, "{patch}");
    }
}

#[test]
fn a_patch_of_a_base_reaches_its_heirs_in_play() {
    let test = "Patch(Card, jab, {Numbers: {damage: 7}, Triggers: [{On: CardPlayed, Script: '[GAIN: 1 gold SELF]'}]})
        Test(t, [Player(me, {Counters: {energy: 1}, Zones: {hand: [jab_plus]}}), Foe(it), Play(jab_plus),
            Expect(it, 'HEALTH = 93 AND rust = 2'), Expect(me, 'gold = 1')])";
    load(&format!("{PACK}{test}")).unwrap().tests().next().unwrap().run().unwrap();
}

#[test]
fn a_patch_that_would_miss_is_reported_at_its_place() {
    let cases = [
        ("Patch(Card, jabb, {Name: x})", "jabb! there is no card `jabb` → jab"),
        ("Patch(Status, gold, {Name: x})", "gold! there is no status `gold`"),
        ("Patch(Zone, stal, {Limit: 1})", "stal! there is no zone `stal` → stall"),
        ("Patch(Zone, hnad, {Limit: 1})", "hnad! there is no zone `hnad` → hand"),
        ("Patch(Tag, nowhere, {Article: an})", "nowhere! there is no tag `nowhere`"),
        ("Patch(Crad, jab, {})", "Crad! `Crad` is not a kind that a patch can change → Card"),
        ("Patch(jab, {Name: x})", "jab! a patch starts with the kind, as in `Patch(Card, jab, {…})`"),
        ("Patch(Card, jab)", "Card! this patch is written `Patch(Card, id, {…})`"),
        ("Patch(Settings, all, {})", "Settings! this patch is written `Patch(Settings, {…})`"),
        ("Patch(Card, jab, 7)", "7! expected a map in `{ }`, found `7`"),
        ("Patch(Card, jab, {Nmbers: {damage: 7}})", "Nmbers! `Nmbers` is not a property of Card → Numbers"),
        ("Patch(Card, jab, {Repalce: {Tags: []}})", "Repalce! `Repalce` is not a property of Card → Replace"),
        ("Patch(Card, jab, {Name: a, Name: b})", "Name! `Name` is given twice"),
        ("Patch(Card, jab, {Cost: {energy: 1, energy: 2}})", "energy! `energy` is given twice"),
        ("Patch(Card, jab, {Script: '[DAMGE: damage]'})", "DAMGE! there is no command `DAMGE` → DAMAGE"),
        ("Patch(Card, jab, {Add: {Cost: {gold: 1}}})", "Cost! `Add` adds to lists, and `Cost` is none"),
        ("Patch(Card, jab, {Base: jab})", "jab! a definition cannot be its own base: jab → jab"),
        ("Patch(Card, jab, {Tags: []})", "Tags? this changes nothing, since a patch merges its `Tags` with the old"),
        (
            "Patch(Card, jab, {Numbers: {damge: 7}})",
            "damge? this changes nothing, since no script reads `damge` → damage",
        ),
        (
            "Card(cut, {Script: '[DAMAGE: 6]'}); Patch(Card, cut, {Numbers: {damage: 7}})",
            "damage? this changes nothing, since no script reads `damage`",
        ),
        ("Patch(Card, jab_plus, {Replace: {Cost: {}}})", "Cost? `jab_plus` still has the `Cost` of its base `jab`"),
        ("Patch(Card, jab_plus, {Script: ()})", "Script? `jab_plus` still has the `Script` of its base `jab`"),
        ("Card(cut, {FormerIds: [nick]}); Patch(Card, nick, {Name: x})", "nick? `nick` is a former id → cut"),
        ("Patch(Card, jab, {NotRandm: ()})", "NotRandm! `NotRandm` is not a property of Card → NotRandom"),
        (
            "Patch(Card, pip, {FormerIds: [dot]}); Patch(Card, dot_cups, {})",
            "dot_cups? `dot_cups` is a former id → pip_cups",
        ),
    ];
    let found = cases.iter().map(|(patch, expected)| (said(patch), expected));
    let wrong: Vec<_> = found.filter(|(said, expected)| *said != [**expected]).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    let shown = "Card(cut, {Text: 'Deal {n}.', Numbers: {n: 1}}); Patch(Card, cut, {Numbers: {n: 2}})
        Patch(Card, jab, {Numbers: {damage: 7}}); Patch(Card, jab, {Numbers: {damage: 8}})";
    assert_eq!(said(shown), [""; 0]);
}

#[test]
fn a_patch_reads_the_same_from_every_format() {
    let patches = "Patch(Card, jab, {Numbers: {damage: 7}, Replace: {Tags: []}})
        Patch(Entity, hero, {Add: {Zones: {deck: [jab, pip]}}})
        Patch(Settings, {RoundLimit: 3})";
    let (expected, tree) = (load(&format!("{PACK}{patches}")).unwrap(), Format::Hex.read(patches.as_bytes()).unwrap());
    let bauble = r#"use cardscript::*;
        a = Patch(Card, "jab", {numbers: {damage: 7}, replace: {tags: []}})
        b = Patch(Entity, "hero", {add: {zones: {deck: ["jab", "pip"]}}})
        c = Patch(Settings, {round_limit: 3})"#;
    let files = Format::ALL.iter().filter_map(|&it| Some((it, it.write(&tree).ok()?)));
    for (format, bytes) in files.chain([(Format::Bauble, bauble.into())]) {
        let files = [("a.hex".to_owned(), PACK.into()), (format!("b.{}", format.extension()), bytes)];
        assert_eq!(written(&Content::builder().load_from(&files[..]).unwrap()), written(&expected), "{format:?}");
    }
}

#[test]
#[cfg(feature = "json")]
fn another_programs_file_with_a_key_patch_is_still_passed_over() {
    for json in [r#"{"Major": 1, "Patch": 3}"#, r#"{"path": "a", "patch": "b"}"#, r#"{"Patch": {"notes": "x"}}"#] {
        let content = Content::builder().load_from(&[("a.hex", PACK), ("version.json", json)][..]).unwrap();
        assert_eq!(content.warnings()[0].severity(), Severity::Note, "{json}");
    }
}

#[test]
fn many_patches_of_one_large_definition_are_refused() {
    let numbers: String = (0..20_000).map(|it| format!("n{it}: 1, ")).collect();
    let pack = format!("Card(big, {{Numbers: {{{numbers}}}}})\n") + &"Patch(Card, big, {Name: x})\n".repeat(900);
    assert!(load(&pack).unwrap_err()[0].message().contains("at most 4000000 nodes"));
}

const PROPERTIES: [&str; 10] = [
    "Tags: [t#]",
    "Text: 'Says # and {n}.'",
    "Cost: {energy: #}",
    "Cost: {gold: #}",
    "Numbers: {n: #}",
    "Script: '[HEAL: n+#]'",
    "Destination: exile",
    "Counters: {gold: #}",
    "Triggers: [{On: CardDrawn, Script: '[GAIN: # gold SELF]'}]",
    "Data: {k#: {a: #}}",
];

fn any_patch() -> impl Strategy<Value = String> {
    let one_of = |words: &'static str| prop::sample::select(words.split('|').collect::<Vec<_>>());
    let target = one_of(
        "Card, jab|Card, jab_plus|Card, pip|Card, pip_cups|Entity, hero|Entity, twin|Status, rust|Zone, hand|Tag, cut|\
         Resource, suit|Resource, HEALTH|Alias, ZAP|Encounter, pit|Settings|Rule, dealing|Card, [1]",
    );
    let key = one_of("Base|Each|Abstract|Tags|Zones|Data|Numbers|Cost|Script|Name|FormerIds|Sides|Values|Parameters");
    let value = one_of("()|[]|{}|t|jab|hero|pip_cups|[jab]|[[rat]]|{suit: [cups]}|{deck: [pip]}|{more: 2}|'[HEAL: 1]'");
    let part = one_of("@|@|Add: {@}|Replace: {@}");
    (target, part, key, value).prop_map(|(target, part, key, value)| {
        format!("Patch({target}, {{{}}})\n", part.replace('@', &format!("{key}: {value}")))
    })
}

proptest! {
    #![proptest_config(crate::sizes::seeded(16))]
    #[test]
    fn any_patches_are_refused_or_can_be_written_out(patches in prop::collection::vec(any_patch(), 20)) {
        let mut pack = PACK.to_owned();
        for patch in patches {
            let files = [("pack.hex", pack.clone() + &patch)];
            let Ok(content) = Content::builder().load_from(&files[..]) else {
                prop_assert!(!Content::builder().index(&files[..]).diagnostics().is_empty());
                continue;
            };
            pack += &patch;
            let again = load(&written(&content).join("\n"));
            prop_assert_eq!(again.map(|it| it.fingerprint()), Ok(content.fingerprint()), "{}", &pack[PACK.len()..]);
        }
    }
}

proptest! {
    #![proptest_config(crate::sizes::seeded(100))]
    #[test]
    fn patches_come_to_what_a_line_of_heirs_does(layers in prop::collection::vec((0..PROPERTIES.len(), 1..4u8), 1..8)) {
        let start = "Resource(gold); Resource(energy); Card(c0, {Numbers: {n: 0}, Script: '[DAMAGE: n]'})";
        let (mut heirs, mut patches) = (start.to_owned(), start.to_owned());
        for (at, (property, number)) in layers.iter().enumerate() {
            let property = PROPERTIES[*property].replace('#', &number.to_string());
            heirs += &format!("\nCard(c{}, {{Base: c{at}, {property}}})", at + 1);
            patches += &format!("\nPatch(Card, c0, {{{property}}})");
        }
        let told = |pack: &str, id: &str| {
            let content = load(pack).unwrap();
            let card: CardKind = content.find(id).unwrap();
            let (data, tags) = (content.data::<formats::Value>(card).unwrap(), content.about(card).tags());
            format!("{} {} {tags:?} {data}", content.cost_text(card), content.card_text(card))
        };
        prop_assert_eq!(told(&patches, "c0"), told(&heirs, &format!("c{}", layers.len())));
    }
}
