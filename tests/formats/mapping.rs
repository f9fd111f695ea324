use std::collections::BTreeMap;

use cardscript::formats::{Spanned, from_value, from_value_recovering, hex};
use serde::{Deserialize, Serialize};

use crate::{message, shown};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Definition {
    Entity(Spanned<String>, #[serde(default)] Properties),
    Settings(Spanned<Properties>),
    Tag(Spanned<String>),
    Start,
    Run(Spanned<String>, u8, #[serde(default, skip_serializing_if = "Option::is_none")] Option<Spanned<String>>),
    Refused(Box<Spanned<Definition>>),
    Test(String, Vec<Spanned<Definition>>),
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Properties {
    max_health: Option<Spanned<i32>>,
    player: bool,
    tags: Vec<String>,
    cost: BTreeMap<Spanned<String>, String>,
    intents: Vec<Intent>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Intent {
    script: String,
}

fn read(text: &str) -> Definition {
    from_value(&message(text)).unwrap()
}

fn recover(text: &str) -> (Option<Definition>, Vec<String>) {
    let mut errors = Vec::new();
    let read = from_value_recovering(&message(text), &mut errors);
    (read, errors.iter().map(|error| shown(text, error)).collect())
}

#[test]
fn short_forms_mean_the_same_as_long_ones() {
    for (short, long) in [
        ("entity(a, {max_health: 3, PLAYER})", "Entity('a', {MaxHealth: '3', Player: true})"),
        ("Entity(a, {Tags: x, Intents: {Script: s}})", "Entity(a, {Tags: [x], Intents: [{Script: s}]})"),
        ("Entity(a, {Tags: {x, y}, Player: n})", "Entity(a, {Tags: [x, y]})"),
        ("Entity(t, {Cost: {a, b: 03, c: X}})", "Entity('t', {Cost: {a: '1', b: '03', c: 'X'}})"),
        ("Entity(a)", "Entity(a, {})"),
        ("Settings()", "Settings({})"),
        ("Refused(Start)", "Refused(Start())"),
        ("Run(a, 1, None)", "Run(a, 1, 'None')"),
    ] {
        assert_eq!(read(short), read(long), "{short}");
    }
    assert_eq!(read("Run(a, 1, None)"), Definition::Run("a".to_owned().into(), 1, Some("None".to_owned().into())));
}

#[test]
fn a_spanned_value_knows_its_place() {
    let text = "Refused(Entity(slime, {MaxHealth: 12, Cost: {'gold': 1}}))";
    let Definition::Refused(inner) = read(text) else { panic!() };
    let Definition::Entity(id, properties) = &inner.value else { panic!() };
    let spans = [id.span, properties.max_health.as_ref().unwrap().span, properties.cost.keys().next().unwrap().span];
    assert_eq!(spans.map(|span| &text[span.range()]), ["slime", "12", "'gold'"]);
    assert_eq!(inner.span.range(), 8..text.len() - 1);
}

#[test]
fn messages_are_written_as_they_are_read() {
    for text in ["Start()", "Run(a, 1)", "Run(\"t\", 1, \"2\")", "Refused(Tag(\"a b\"))", "Test(x, [Start])"] {
        assert_eq!(hex::line(&read(text)).unwrap(), text);
    }
}

#[test]
fn recovery_reports_every_mistake_and_keeps_the_rest() {
    let (entity, errors) = recover(
        "Entity(a, {MaxHelth: 1, Player, Tags: [x, [y], z], Player: f, Cost: {gold: [], mana: 2},
                    Intents: [{Scrpt: s}, {}, {Script: [s]}, {Script: ok}], Colour: red}, 4, 5)",
    );
    assert_eq!(entity, Some(read("Entity(a, {Player, Tags: [x, z], Cost: {mana: 2}, Intents: {Script: ok}})")));
    let expected = [
        "MaxHelth => `MaxHelth` is not a property of Entity (did you mean `MaxHealth`?)",
        "[y] => expected a word or a string, found a list",
        "Player => `Player` is given twice (keep one of the two)",
        "[] => expected a word or a string, found a list",
        "Scrpt => `Scrpt` is not a property of Intent (did you mean `Script`?)",
        "{} => Intent needs the property `Script`",
        "[s] => expected a word or a string, found a list",
        "Colour => `Colour` is not a property of Entity \
         (the choices are `MaxHealth`, `Player`, `Tags`, `Cost`, `Intents`)",
        "4, 5 => `Entity` takes at most 2 values, but has 4",
    ];
    assert_eq!(errors, expected);
}

#[test]
fn a_faulty_position_hides_no_later_one() {
    let (test, errors) = recover("Test(x, [Run([], 300, {}), Strat(), Refused(Tag()), Run(a), Start(1), Tag(b)])");
    assert_eq!(test, Some(read("Test(x, [Start, Tag(b)])")));
    let expected = [
        "[] => expected a word or a string, found a list",
        "300 => `300` is out of range (write a whole number from 0 to 255)",
        "{} => expected a word or a string, found a map",
        "Strat => `Strat` is not a kind of definition (did you mean `Start`?)",
        "Tag() => `Tag` needs a value",
        "Run(a) => `Run` needs more than 1 value (it has room for 3 values)",
        "1 => `Start` takes no values, but has 1",
    ];
    assert_eq!(errors, expected);
}

#[test]
fn recovery_stops_at_a_hundred_mistakes() {
    let (entity, errors) = recover(&format!("Entity(a, {{{}}})", "Oops, ".repeat(50_000)));
    assert_eq!((entity, errors.len()), (None, 100));
}

#[test]
fn a_recursive_list_does_not_imply_itself_for_ever() {
    #[derive(Debug, Deserialize)]
    struct Tree(#[allow(dead_code)] Vec<Tree>);
    assert!(from_value::<Tree>(&message("Leaf()")).is_err());
}
