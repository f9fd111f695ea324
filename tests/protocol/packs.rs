use serde_json::json;

use super::support::{Client, PACK};

#[test]
fn a_pack_loads_from_several_files_with_its_translations() {
    let mut client = Client::new();
    let files = json!({
        "cards/jab.hex": "Card(jab, {Script: '[DAMAGE: 3]'})",
        "camp.json": r#"[{"Entity": ["hero", {"Player": true}]}, {"Encounter": ["camp", {"Sides": [["hero"]]}]}]"#,
        "de.ftl": "card-jab = Stich",
    });
    assert_eq!(client.ok(json!({"Pack": ["mine", files]}))["Done"], "NoGame");
    let all = client.ok(json!({"In": ["de", {"With": ["mine", "Describe"]}]}))["Description"].take();
    assert_eq!(all["cards"][0]["name"], "Stich");
    assert!(all["cards"][0]["text"].as_str().unwrap().contains("3 Schaden"), "{all}");
    assert_eq!((&all["encounters"][0]["id"], &all["encounters"][0]["sides"]), (&json!("camp"), &json!([["hero"]])));
    let one = client.ok(json!({"With": ["mine", {"Describe": "hero"}]}))["Description"].take();
    assert_eq!((&one["cards"], &one["entities"][0]["name"]), (&json!([]), &json!("Hero")));
    client.fails("Invalid", json!({"With": ["mine", {"Describe": "villain"}]}));
    assert_eq!(client.ok(json!("Packs"))["Packs"][0]["name"], "mine");
    let empty = client.fails("Mistakes", json!({"Pack": ["mine", {}]}));
    assert!(empty["message"].as_str().unwrap().contains("the pack: it holds no resource file"), "{empty}");
}

#[test]
fn mistakes_come_with_their_places_and_fixes_and_replace_nothing() {
    let mut client = Client::of(PACK);
    let files = json!({"a.hex": "Resource(gold)\nCard(tip, {Name: 'Ünï', Script: '[GAIN: 1 glod]'})"});
    let failure = client.fails("Mistakes", json!({"Pack": ["main", files]}));
    let problem = &failure["diagnostics"][0];
    let place = ["file", "line", "column", "end_line", "end_column", "suggestion"].map(|key| problem[key].clone());
    assert_eq!(json!(place), json!(["a.hex", 2, 43, 2, 47, "gold"]));
    assert_eq!(client.ok(json!({"Check": files}))["Diagnostics"], failure["diagnostics"]);
    client.ok(json!({"New": ["duel"]}));
}

#[test]
fn a_check_also_finds_the_mistakes_of_card_tests() {
    let files = json!({"a.hex": "Card(jab); Test(t, [Player(me), Play(jabb)])"});
    let mut client = Client::new();
    assert_eq!(client.ok(json!({"Check": files}))["Diagnostics"][0]["suggestion"], "jab");
    assert_eq!(client.ok(json!("Packs"))["Packs"], json!([]));
}

#[test]
fn an_include_finds_no_file_on_disk() {
    let path = "content/duel/gear.hex";
    assert!(std::path::Path::new(path).exists());
    let failure =
        Client::new().fails("Mistakes", json!({"Pack": ["main", {"a.hex": format!("IncludeResource('{path}')")}]}));
    assert_eq!(failure["diagnostics"][0]["file"], "a.hex");
    assert!(failure["diagnostics"][0]["message"].as_str().unwrap().contains(path), "{failure}");
}

#[test]
fn a_game_keeps_its_content_until_it_is_saved_and_loaded() {
    let mut client = Client::playing(PACK);
    let text = |client: &mut Client| client.ok(json!("Legal"))["Legal"][0]["text"].take();
    client.ok(json!({"Pack": ["main", {"pack.hex": PACK.replace("DAMAGE: 3", "DAMAGE: 4")}]}));
    assert_eq!(text(&mut client), "Deal 3 damage.");
    let save = client.save();
    assert!(client.ok(json!({"Load": save}))["Warning"].is_string());
    client.ok(json!({"Unload": "main"}));
    assert_eq!(text(&mut client), "Deal 4 damage.");
    client.fails("NoPack", json!("New"));
}

#[test]
fn packs_their_names_and_their_files_are_limited() {
    let mut client = Client::new();
    client.fails("TooLarge", json!({"Pack": ["n".repeat(201), {"a.hex": ""}]}));
    let files: serde_json::Map<_, _> = (0..5001).map(|number| (format!("{number}.hex"), json!(""))).collect();
    client.fails("TooLarge", json!({"Pack": ["main", files]}));
    (0..64).for_each(|name| drop(client.ok(json!({"Pack": [name.to_string(), {"a.hex": ""}]}))));
    client.fails("TooLarge", json!({"Pack": ["more", {"a.hex": ""}]}));
    client.ok(json!({"Pack": ["7", {"a.hex": ""}]}));
}
