//! Links, named values, abilities, `Numbers` and families of cards.

use serde_json::{Value, json};

use super::Editor;

const PACK: &str = r#"Resource(suit, {Values: [clubs, hearts]}); Resource(trump, {Values: [clubs, hearts]})
Resource(rank); Resource(gold); Link(rival); Zone(stall, {Shared})
Settings({Score: "gold", TieBreaks: ["COUNT(rival)"]})
Card(pip, {Each: {suit: [clubs, hearts], rank: [2]}, Name: "{rank} of {suit}", Script: "[GAIN: THIS.rank gold]"})
Card(pip_hearts_2, {Tags: [red]})
Card(cut, {Numbers: {harm: 1}, Script: "[DAMAGE: harm FOE]"})
Card(jab, {Numbers: {harm: 6}, Upgrade: jab_plus, Text: "Deal {harm}.", Script: "[DAMAGE: harm FOE]"})
Card(jab_plus, {Base: jab, Pay: "[SPEND: harm gold]"})
Rule(trade, {For: Game, Abilities: [{Id: buy, In: [stall], Script: "[LINK: rival ACTIVE][MOVE: hand]"}]})
Status(ban, {Modifiers: [{Value: Usable, Ability: buy, Becomes: "trump = hearts", Why: "no"}]})
Test(buys, [
    Player(me, {Counters: {ban: 1, trump: hearts}}), Table({Zones: {stall: {pip: 1}}}),
    Use(buy, pip_clubs_2), ExpectZone(me, hand, {pip_clubs_2: 1}),
])
"#;
const GERMAN: &str = "card-pip_clubs_2 = Kreuz-Zwei\nvalue-clubs = Kreuz\nability-buy = Kaufen
card-pip = { $suit }-{ $rank }\ncard-jab-text = Schlage mit { $harm }.\n";

fn opened(text: &str) -> Editor {
    let mut editor = Editor::with(&[("a.hex", text), ("de.ftl", GERMAN)]);
    let found = editor.open("a.hex", text);
    assert!(found.as_array().unwrap().iter().all(|it| it["severity"] != 1), "{found}");
    editor
}

/// Asks at the start of the first place that reads so.
fn ask(pack: &str, method: &str, at: &str, name: &str) -> Result<Value, String> {
    let (line, column) = pack.lines().enumerate().find_map(|(number, line)| Some((number, line.find(at)?))).unwrap();
    opened(pack).ask(method, "a.hex", line as u32, column as u32, name)
}

/// The pack and its translation after a rename.
fn renamed(at: &str, name: &str) -> [String; 2] {
    let changes = ask(PACK, "rename", at, name).unwrap()["changes"].clone();
    [("a.hex", PACK), ("de.ftl", GERMAN)].map(|(file, text)| {
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        let edits = changes.as_object().unwrap().iter().filter(|(uri, _)| uri.ends_with(file));
        for edit in edits.flat_map(|(_, edits)| edits.as_array().unwrap()) {
            let [line, start, end] = [("start", "line"), ("start", "character"), ("end", "character")]
                .map(|(end, unit)| edit["range"][end][unit].as_u64().unwrap() as usize);
            lines[line].replace_range(start..end, edit["newText"].as_str().unwrap());
        }
        lines.join("\n") + "\n"
    })
}

#[test]
fn each_kind_of_name_is_renamed_wherever_it_stands() {
    for old in ["clubs", "hearts", "pip", "suit", "rank", "rival", "harm", "buy", "jab_plus", "gold", "stall"] {
        let expected = [PACK, GERMAN].map(|text| text.replace(old, "fresh").replace("freshs", "buys"));
        assert_eq!(renamed(old, "fresh"), expected);
    }
}

#[test]
fn a_rename_that_would_change_a_meaning_is_refused() {
    let mixed = r#"Resource(might); Card(blow, {Script: "[DAMAGE: might FOE]"})
        Card(fixed, {Base: blow, Numbers: {might: 3}})"#;
    let by_alias = r#"Resource(might); Alias(HIT, [], "[DAMAGE: might FOE]")
        Card(fixed, {Numbers: {might: 3}, Script: "[HIT]"})"#;
    let hidden = r#"Resource(might); Card(blow, {Numbers: {harm: 1}, Script: "[DAMAGE: might+harm FOE]"})"#;
    let unread = r#"Resource(might); Card(draft, {Abstract, Script: "[GAIN: 1 might]"})"#;
    for (pack, at, name, why) in [
        (PACK, "pip_clubs_2", "two", "an `Each` makes"),
        (PACK, "rival", "hearts", "taken"),
        (PACK, "harm", "harm2", "would break a translation"),
        (PACK, "buy", "BUY it", "a name is letters"),
        (PACK, "rival", "active", "change what `active` means at"),
        (mixed, "might", "force", "also names the number"),
        (by_alias, "might", "force", "also names the number"),
        (hidden, "might", "harm", "change what `harm` means"),
        (unread, "might", "force", "no heir takes"),
    ] {
        let said = ask(pack, "rename", at, name).expect_err(why);
        assert!(said.contains(why), "{said}");
    }
    let inherited =
        r#"Resource(damage); Card(blow, {Abstract, Script: "[DAMAGE: damage FOE]"}); Card(a, {Base: blow})"#;
    assert!(ask(inherited, "rename", "damage", "force").is_ok());
}

#[test]
fn a_name_leads_to_its_nearest_definition() {
    for (at, line) in
        [("harm gold", 6), ("harm}", 6), ("harm FOE", 5), ("buy, pip", 8), ("pip_clubs_2", 3), ("hearts}}", 0)]
    {
        assert_eq!(ask(PACK, "definition", at, "").unwrap()["range"]["start"]["line"], line, "{at}");
    }
    for (at, wanted) in [("harm gold", "harm: 6"), ("pip_clubs_2", "**2 of Clubs** (card)"), ("rival", "(link)")] {
        let hover = ask(PACK, "hover", at, "").unwrap()["contents"]["value"].to_string();
        assert!(hover.contains(wanted), "{hover}");
    }
    let outline = ask(PACK, "documentSymbol", "suit", "").unwrap();
    assert_eq!([&outline[0]["children"][1]["name"], &outline[1]["children"]], [&json!("hearts"), &json!([])]);
    assert!(outline.as_array().unwrap().iter().any(|it| it["name"] == "trade" && it["children"][0]["name"] == "buy"));
}

#[test]
fn what_heirs_inherit_is_reported_once() {
    let text =
        r#"Resource(gold); Card(a, {Script: "[GAIN: 1 gold][DAMGE: 1]"}); Card(b, {Base: a}); Card(c, {Base: b})"#;
    let mut editor = Editor::with(&[("a.hex", text)]);
    assert_eq!(editor.open("a.hex", text).as_array().unwrap().len(), 1);
    let uses = editor.ask("references", "a.hex", 0, 10, "").unwrap();
    assert_eq!(uses.as_array().unwrap().iter().filter(|it| it["range"]["start"]["character"] == 43).count(), 1);
}

#[test]
fn their_properties_and_words_are_completed() {
    let mut editor = opened(PACK);
    for (text, wanted) in [
        ("", "Link"),
        ("Link(l, {", "Cards"),
        ("Card(c, {Base: ", "jab"),
        ("Status(s, {Base: ", "ban"),
        ("Card(c, {Upgrade: ", "jab_plus"),
        ("Card(c, {Each: {suit: [", "hearts"),
        ("Card(c, {Counters: {suit: ", "hearts"),
        ("Card(c, {Numbers: {", "harm"),
        ("Card(c, {Pay: '[CHOOSEVALUE: ", "trump"),
        ("Card(c, {Pay: '[LET: them ", "HIGHEST"),
        ("Card(c, {Script: '[UNLINK: ", "rival"),
        ("Card(c, {Script: '[UNTIL: ", "IncomingMove"),
        ("Card(c, {Script: '[REQUIRES: THIS IS ", "UPGRADABLE"),
        ("Card(c, {Script: '[REQUIRES: THIS.", "OWNER"),
        ("Card(c, {Response: {On: [Hit, ", "IncomingSummon"),
        ("Card(c, {Response: {If: 'COUNT(hand(", "OUTER"),
        ("Rule(r, {For: ", "Game"),
        ("Rule(r, {Abilities: [{", "PerTurn"),
        ("Rule(r, {Modifiers: [{Value: ", "CanEndTurn"),
        ("Rule(r, {Modifiers: [{Ability: ", "buy"),
        ("Resource(r, {Resets: ", "Round"),
        ("Settings({Best: ", "Lowest"),
        ("Settings({TieBreaks: ['", "SUM"),
        ("Encounter(e, {Table: {Zones: {stall: {jab: 2, ", "pip"),
        ("Test(t, [Table({", "Counters"),
        ("Test(t, [Use(", "buy"),
        ("Test(t, [Answer([", "clubs"),
        ("Test(t, [ExpectOutcome(", "Defeat"),
    ] {
        editor.open("a.hex", &format!("{PACK}{text}"));
        let items = editor.ask("completion", "a.hex", PACK.lines().count() as u32, 999, "").unwrap();
        assert!(items.as_array().unwrap().iter().any(|item| item["label"] == wanted), "{text}");
    }
}

#[test]
fn a_pay_is_coloured_as_a_script() {
    let mut editor = opened("Link(l)\nCard(c, {Pay: '[UNLINK: l]'})");
    let data = editor.ask("semanticTokens/full", "a.hex", 0, 0, "").unwrap()["data"].clone();
    let colours: Vec<_> = data.as_array().unwrap().chunks(5).map(|token| token[3].clone()).collect();
    // keyword, variable; keyword, class, property, function, variable
    assert_eq!(colours, [3, 6, 3, 7, 5, 4, 6]);
}
