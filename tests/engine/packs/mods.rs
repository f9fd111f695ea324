//! Packs with mods over them.

use std::fs;

use cardscript::formats::{self, Format};
use cardscript::{CardKind, Content, ContentBuilder, Diagnostics};

const PACK: &str = r#"Resource(energy)
Card(jab, {Cost: {energy: 1}, Numbers: {damage: 6}, Script: "[DAMAGE: damage]", Data: {art: {front: a}}})
Entity(hero, {Player, Health: 30, Zones: {deck: [jab], hand: [jab, jab]}})"#;

/// The mods are called `a`, `b` and so on.
fn with(mods: &[&str]) -> ContentBuilder {
    mods.iter().zip('a'..).fold(Content::builder(), |builder, (text, name)| {
        builder.with_mod_from(name, vec![("pack.hex", text.to_string())])
    })
}

fn jab(content: &Content) -> String {
    content.card_text(content.find::<CardKind>("jab").unwrap()).to_string()
}

fn errors(loaded: Result<Content, Diagnostics>) -> Vec<String> {
    let told = |it: &cardscript::Diagnostic| format!("{}: {}", it.mod_name().unwrap_or("-"), it.message());
    loaded.unwrap_err().iter().map(told).collect()
}

#[test]
fn mods_add_and_patch_in_order_and_convert_to_one_pack() {
    let mods = [
        "Card(cut, {Base: jab}); Patch(Card, jab, {Numbers: {damage: 7}})",
        "Patch(Card, cut, {Name: Slice}); Patch(Entity, hero, {Add: {Zones: {deck: [cut]}}})",
    ];
    let content = with(&mods).load_text(PACK).unwrap();
    assert_eq!((content.mods(), content.warnings()), (&["a".to_owned(), "b".to_owned()][..], &[][..]));
    let cut: CardKind = content.find("cut").unwrap();
    assert_eq!((content.about(cut).name(), &*content.card_text(cut).to_string()), ("Slice", "Deal 7 damage."));
    assert_ne!(content.fingerprint(), with(&[]).load_text(PACK).unwrap().fingerprint());

    let one = [("one.hex", formats::to_bytes(Format::Hex, &content.definitions()).unwrap())];
    assert_eq!(Content::builder().load_from(&one[..]).unwrap().fingerprint(), content.fingerprint());
}

#[test]
fn two_mods_that_change_one_property_are_reported_with_the_winner() {
    let content = with(&["Patch(Card, jab, {Numbers: {damage: 7}})", "\nPatch(Card, jab, {Numbers: {DAMAGE: 9}})"]);
    let content = content.load_text(PACK).unwrap();
    let [conflict] = content.warnings() else { panic!("{:?}", content.warnings()) };
    assert_eq!(conflict.message(), "the mods `a` and `b` both change `Numbers.DAMAGE` of the card `jab`, and `b` wins");
    assert_eq!(conflict.location().unwrap().to_string(), "b/pack.hex:2:29");
    assert!(conflict.hint().unwrap().ends_with("The other change is at a/pack.hex:1:29"));
    assert_eq!(jab(&content), "Deal 9 damage.");
}

#[test]
fn changes_conflict_only_where_one_undoes_the_other() {
    let trigger = "Triggers: [{On: CardDrawn, Script: '[HEAL: 1 SELF]'}]";
    for (target, first, second, conflict) in [
        ("Card, jab", "Name: A", "Name: B", "`Name`"),
        ("Card, jab", "Name: A", "Cost: {energy: 2}", ""),
        ("Card, jab", trigger, trigger, ""),
        ("Card, jab", trigger, "Replace: {Triggers: []}", "`Triggers`"),
        ("Card, jab", "Replace: {Triggers: []}", trigger, ""),
        ("Card, jab", "Cost: {energy: 2}", "Replace: {Cost: {}}", "`Cost`"),
        ("Card, jab", "Replace: {Cost: {}}", "Cost: {energy: 2}", "`Cost.energy`"),
        ("Card, jab", "Data: {art: {front: b}}", "Data: {art: {back: c}}", ""),
        ("Card, jab", "Data: {art: {front: b}}", "Data: {art: c}", "`Data.art`"),
        ("Card, jab", "Add: {Data: {cries: [a]}}", "Add: {Data: {cries: [b]}}", ""),
        ("Card, jab", "Base: ()", "Base: ()", "`Base`"),
        ("Entity, hero", "Add: {Zones: {deck: [jab]}}", "Add: {Zones: {deck: [jab]}}", ""),
        ("Entity, hero", "Add: {Zones: {deck: [jab]}}", "Zones: {deck: [jab]}", "`Zones`"),
        ("Entity, hero", "Zones: {deck: [jab]}", "Add: {Zones: {deck: [jab]}}", ""),
        ("Entity, hero", "Minion", "Player", "`Player`"),
        ("Zone, hand", "Limit: 7", "Limit: 8", "`Limit`"),
        ("Settings", "RoundLimit: 7", "RoundLimit: 8", "`RoundLimit`"),
    ] {
        let [first, second] = [first, second].map(|it| format!("Patch({target}, {{{it}}})\n"));
        let content = with(&[&first, &second]).load_text(PACK).unwrap();
        let properties: Vec<_> = content.warnings().iter().filter_map(|it| it.message().split(' ').nth(7)).collect();
        assert_eq!(properties.concat(), conflict, "{first}{second}");
        // A mod may go back on its own word, or on the pack's.
        assert_eq!(with(&[&(first.clone() + &second)]).load_text(PACK).unwrap().warnings(), []);
        assert_eq!(with(&[&second]).load_text(&format!("{PACK}\n{first}")).unwrap().warnings(), []);
    }
}

#[test]
fn an_error_names_the_mod_that_has_it_or_causes_it() {
    let fine = "Card(cut)";
    for (faulty, error) in [
        ("Card(", "b: "),
        ("Card(nick, {Script: '[DAMGE: 1]'})", "b: there is no command `DAMGE`"),
        ("Patch(Card, jab, {Cost: {enrgy: 1}})", "b: there is no resource or status `enrgy`"),
        ("Card(jab)", "b: `jab` is already defined"),
        ("IncludeResource('more.hex')", "b: cannot read `more.hex`"),
        // These show in the pack's own file.
        ("Patch(Zone, hand, {Limit: 1})", "b: `hero` starts with more cards in `hand` than its `Limit` of 1"),
        ("Patch(Card, jab, {Replace: {Numbers: {}}})", "b: there is no "),
        ("Patch(Card, jab, {Abstract})", "b: "),
    ] {
        let found = errors(with(&[fine, faulty, "Card(more)"]).load_text(PACK));
        assert!(found.iter().all(|it| it.starts_with(error)), "{faulty}: {found:?}");
    }
    assert_eq!(errors(with(&[fine]).load_text("Card(jab, {Base: nil})")), ["-: there is no card `nil`"]);
    let shown = with(&["Card(jab)"]).load_text(PACK).unwrap_err().to_string();
    assert!(shown.contains("this comes from the mod `a`") && shown.contains("with `Patch`"), "{shown}");
}

#[test]
fn a_mods_translation_lies_over_the_packs_and_may_be_all_that_it_has() {
    let pack = [("pack.hex", PACK), ("de.ftl", "card-jab = Stich\nentity-hero = Heldin")];
    let builder = Content::builder().with_mod_from("plain", vec![("de.ftl", "card-jab = Pikser")]);
    let content = builder.load_from(&pack[..]).unwrap();
    let german = content.language("de").unwrap();
    assert_eq!(content.in_language(&german).name(content.find::<CardKind>("jab").unwrap()), "Pikser");
    assert_eq!(content.in_language(&german).name(content.find::<cardscript::EntityKind>("hero").unwrap()), "Heldin");
    assert_eq!(content.diagnostics(), []);
}

#[test]
fn a_mod_on_disk_is_read_once_and_only_within_its_folder() {
    let desk = tempfile::tempdir().unwrap();
    let path = |name: &str| desk.path().join(name);
    let write = |name: &str, text: &str| {
        fs::create_dir_all(path(name).parent().unwrap()).unwrap();
        fs::write(path(name), text).unwrap();
    };
    let with = |mods: &[&str]| mods.iter().fold(Content::builder(), |builder, name| builder.with_mod(path(name)));
    let load = |mods: &[&str]| with(mods).load(path("game"));
    write("game/pack.hex", PACK);
    write("secret.hex", "Card(secret)");
    write("sharp-1.2/a.hex", "Patch(Card, jab, {Numbers: {damage: 7}})");
    write("mods/more.hex", "Card(more)");
    write("mods/unread.hex", "(((");
    let content = load(&["sharp-1.2/", "mods/more.hex"]).unwrap();
    assert_eq!((content.mods().join(" "), jab(&content)), ("sharp-1.2 more".into(), "Deal 7 damage.".into()));

    for include in ["../secret.hex", "../game/pack.hex", &path("secret.hex").display().to_string().replace('\\', "/")] {
        write("nosy/a.hex", &format!("IncludeIfResourceExists('{include}')"));
        assert_eq!(errors(load(&["nosy"])), ["nosy: an include cannot leave the mod's folder"]);
    }
    #[cfg(unix)]
    {
        write("linked/a.hex", "");
        std::os::unix::fs::symlink(path("secret.hex"), path("linked/b.hex")).unwrap();
        assert!(errors(load(&["linked"]))[0].contains("it is a link that leaves"));
    }
    assert!(errors(load(&["lost"]))[0].starts_with("lost: cannot read"));
    assert!(errors(load(&["sharp-1.2", "mods/../sharp-1.2"]))[0].contains("it has been read already"));
    write("game/inner/a.hex", "Patch(Entity, hero, {Add: {Zones: {deck: [jab]}}})");
    assert!(errors(load(&["game/inner"]))[0].contains("keep it outside the pack's folder"));
}
