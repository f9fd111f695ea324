//! Commands whose handlers are spoken to in text.

use std::sync::{Arc, Mutex};

use cardscript::protocol::{Code, Dialect, Reader, SCHEMA};
use serde_json::{Value, json};

use crate::support::{Client, PACK};

const MORE: &str = r#"
    Resource(suit, {Values: [clubs, hearts]}); Link(pet, {Cards}); Event(rang)
    Card(tagged, {Tags: [shiny], Upgrade: gem})
    Entity(pup, {Minion, Health: 2, Intents: [{Script: "[DAMAGE: 1]"}, {Script: "[DAMAGE: 2]"}]})
    Status(wary, {Triggers: [{On: DamageTaken, Script: "[MAY][GAIN: 1 gold]"}]})
"#;

/// In the first turn, with the command `MINE`. Its handler gets the `Cx`, and a way to read.
fn playing(
    mut spec: Value,
    handler: impl Fn(Value, &dyn Fn(Value) -> Value) -> Value + Send + Sync + 'static,
) -> Client {
    let (mut client, parse) = (Client::new(), |text: &str| serde_json::from_str(text).unwrap());
    let handler = move |cx: &str, read: Reader<'_>| {
        handler(parse(cx), &|query| parse(&read(query.to_string().as_bytes()).text)).to_string().into_bytes()
    };
    spec["name"] = json!("mine");
    let added = client.0.add_command(Dialect::Json, spec.to_string().as_bytes(), handler);
    assert_eq!(added.code, None, "{}", added.text);
    client.ok(json!({"Pack": ["main", {"a.hex": PACK, "b.hex": MORE}]}));
    client.ok(json!({"New": [null, 1]}));
    client.ok(json!({"Act": "Start"}));
    client
}

/// The pack has a table, so ann is entity 1 and bob is 2.
fn run(script: &str) -> Value {
    json!({"Act": {"Run": [1, script]}})
}

fn doing(ops: Value) -> Client {
    playing(json!({"result": "the last's"}), move |_, _| json!({"Last": ops}))
}

#[test]
fn a_handler_is_told_every_kind_of_argument_by_name() {
    let kinds = ["Counter", "Zone", "Card", "Entity", "Link", "Event", "Word", "Text", "Cards"];
    let mut params = vec![json!({"name": "n"})];
    params.extend(kinds.map(|kind| json!({"name": kind, "kind": kind})));
    params.extend([json!({"name": "end", "kind": {"Keyword": ["top", "bottom"]}}), json!({"name": "m", "default": 4})]);
    let told = Arc::new(Mutex::new(Value::Null));
    let kept = told.clone();
    let mut client = playing(json!({"params": params}), move |cx, _| {
        *kept.lock().unwrap() = cx;
        json!({"Done": 0})
    });
    client.ok(run(r#"[MINE: 7/2 GOLD Hand jab pup pet rang Foo "a b" deck Bottom]"#));
    let told = told.lock().unwrap();
    assert_eq!((&told["amounts"], &told["wholes"]), (&json!({"n": 3.5, "m": 4.0}), &json!({"n": 3, "m": 4})));
    let names = json!({"Counter": "gold", "Zone": "hand", "Card": "jab", "Entity": "pup", "Link": "pet",
        "Event": "rang", "Word": "Foo", "Text": "a b", "end": "BOTTOM"});
    assert_eq!(told["names"], names);
    assert_eq!(told["things"]["Cards"].as_array().unwrap().len(), 2);
}

#[test]
fn a_handler_reads_the_game() {
    let mut client = playing(json!({}), |cx, read| {
        let (me, hand) = (&cx["me"], read(json!({"Zone": [cx["me"], "hand"]})));
        let about = read(json!({"About": hand["Things"][1]}))["About"].take();
        assert_eq!([&about["kind"], &about["zone"], &about["owner"]], [&json!("dig"), &json!("hand"), me]);
        assert_eq!(read(json!({"About": read(json!("Entities"))["Things"][2]}))["About"]["side"], 2);
        assert_eq!(read(json!({"Linked": [me, "pet"]})), json!({"Things": []}));
        assert_eq!(read(json!("Round")), json!({"Number": 1}));
        for (query, code) in [(json!({"Zone": [{"Entity": 99}, "hand"]}), "Invalid"), (json!("Nope"), "BadRequest")] {
            assert_eq!(read(query)["Failed"]["code"], code);
        }
        json!({"Last": [{"Gain": [me, "gold", read(json!({"Counter": [me, "HEALTH"]}))["Number"]]}]})
    });
    client.ok(run("[MINE]"));
    assert_eq!(client.evaluate(1, "gold"), "9");
}

#[test]
fn a_list_of_operations_goes_on_after_a_triggers_question_even_in_a_save() {
    let bob = json!({"Entity": 2});
    let mut client = doing(json!([{"Damage": [bob, 1]}, {"Damage": [bob, 2]}, {"Gain": [bob, "rust", 5]}]));
    client.ok(run("[APPLY: 1 wary FOE][MINE][GAIN: RESULT gold]"));
    for health in ["8", "6"] {
        assert_eq!(client.evaluate(2, "HEALTH"), health);
        let save = client.save();
        client.ok(json!({"Load": save}));
        client.ok(json!({"Answer": [0]}));
    }
    assert_eq!(client.evaluate(2, "gold * 10 + rust"), "25");
    assert_eq!(client.evaluate(1, "gold"), "5");
}

#[test]
fn until_takes_back_each_gain_of_a_list() {
    let ann = json!({"Entity": 1});
    let mut client = doing(json!([{"Gain": [ann, "gold", 2]}, {"Gain": [ann, "rust", 3]}]));
    client.ok(run("[UNTIL: OwnerEndsTurn][MINE]"));
    assert_eq!(client.evaluate(1, "gold + rust"), "5");
    client.ok(json!({"Act": "EndTurn"}));
    assert_eq!(client.evaluate(1, "gold + rust"), "0");
}

#[test]
fn picks_are_the_last_operations_and_memory_lasts_between_stages() {
    for (last, options) in [(1, json!([2])), (99, json!([]))] {
        let mut client = playing(json!({}), move |cx, _| {
            let ask = |who| json!({"ChooseOption": [{"Entity": who}, ["A", "B"], "Which?"]});
            if cx["stage"] == 0 {
                return json!({"Call": [[ask(1), ask(last)], [7, 8]]});
            }
            json!({"Last": [{"SetData": [["told"], [cx["options"], cx["memory"]]]}]})
        });
        let mut replies = client.ok(run("[MINE]"));
        while replies["Question"]["prompt"] == "Which?" {
            replies = client.ok(json!({"Answer": [1]}));
        }
        assert_eq!(client.ok(json!("View"))["View"]["data"]["told"], json!([options, [7, 8, 0, 0]]));
    }
}

#[test]
fn an_amount_comes_back_as_the_fraction_that_it_was() {
    let spec = json!({"params": [{"name": "n"}]});
    let mut client = playing(spec, |cx, _| json!({"Last": [{"Gain": [cx["me"], "gold", cx["amounts"]["n"]]}]}));
    client.ok(json!({"Events": true}));
    for amount in ["0", "1/3", "-7/3", "0.1", "123456/7", "2147483647", "1/2147483647"] {
        let replies = client.ok(run(&format!("[MINE: {amount}]")));
        let events = replies["Events"].as_array().unwrap();
        let meant = events.iter().find_map(|event| event.get("Impact")).unwrap()["meant"].clone();
        assert_eq!(meant, client.evaluate(1, amount), "{amount}");
    }
    let mut client = doing(json!([{"Gain": [{"Entity": 1}, "gold", 1e300]}, {"Heal": [{"Entity": 1}, 1e-300]}]));
    client.ok(run("[MINE]"));
    assert_eq!(client.evaluate(1, "gold"), "99");
}

#[test]
fn a_faulty_next_fails_the_action_and_changes_nothing() {
    let me = json!({"Entity": 1});
    for (next, code, says) in [
        (json!({"Fail": ["mine", "no luck"]}), "mine", "no luck"),
        (json!({"Last": [{"Gain": [me, "gould", 1]}]}), "invalid", "did you mean `gold`"),
        (json!({"Last": [{"Damge": [me, 1]}]}), "invalid", "did you mean `Damage`"),
        (json!({"Last": [{"Redirect": {"Card": 0}}]}), "invalid", "card 0 is no entity"),
        (json!({"Call": [[], [1, 2, 3, 4, 5]]}), "invalid", "4 numbers"),
    ] {
        let mut client = playing(json!({}), move |_, _| next.clone());
        let before = client.save();
        let failure = client.fails("Command", run("[GAIN: 1 gold][MINE]"));
        assert_eq!(failure["command"], json!({"name": "MINE", "code": code}));
        assert!(failure["message"].as_str().unwrap().contains(says), "{failure}");
        assert_eq!(client.save(), before);
    }
    playing(json!({}), |_, _| json!({"Call": [[]]})).fails("Limit", run("[MINE]"));
}

#[test]
fn a_faulty_spec_is_refused_and_leaves_the_server_fit_to_load() {
    let mut client = Client::new();
    let mut add =
        |spec: &str| client.0.add_command(Dialect::Hex, format!("Spec({spec})").as_bytes(), |_, _| Vec::new()).code;
    assert_eq!([add("{name: a, text: '{b}'}"), add("{name: '1'}")], [Some(Code::Mistakes); 2]);
    assert_eq!([add(""), add("{name: a, param: []}"), add("{name: a, name: b}")], [Some(Code::BadRequest); 3]);
    client.ok(json!({"Pack": ["main", {"a.hex": PACK}]}));
}

#[test]
fn a_handler_may_speak_hex() {
    let mut client = Client::new();
    let handler = |cx: &str, read: Reader<'_>| {
        assert!(cx.starts_with("Cx({me: Entity(1), who: Entity(2), "), "{cx}");
        assert_eq!(read(b"Counter(Entity(2), HEALTH)").text, "Number(9)\n");
        b"Last([Damage(Entity(2), 2.5)])".to_vec()
    };
    assert_eq!(client.0.add_command(Dialect::Hex, b"Spec({name: mine, acts_on: TargetOrFoe})", handler).code, None);
    client.ok(json!({"Pack": ["main", {"a.hex": PACK, "b.hex": MORE}]}));
    client.ok(json!({"New": [null, 1]}));
    client.ok(run("[MINE]"));
    assert_eq!(client.evaluate(2, "HEALTH"), "7");
}

/// Each gets its values by their names in the schema, with things that are there and that are not.
#[test]
fn every_operation_takes_what_the_schema_says_and_passes_over_what_is_not_there() {
    let schema: Value = serde_json::from_str(SCHEMA).unwrap();
    for op in schema["$defs"]["Op"]["oneOf"].as_array().unwrap() {
        let words: Vec<_> = op["title"].as_str().unwrap().split(['(', ')', ',', ' ', '\n']).collect();
        let (name, values) = (words[0], words[1..].iter().filter(|it| !it.is_empty()));
        for (entity, card) in [(1, 0), (u32::MAX, u32::MAX)] {
            let value = |value: &&str| match *value {
                "who" | "holder" | "owner" | "to" | "original" | "next" => json!({"Entity": entity}),
                "card" | "thing" => json!({"Card": card}),
                "members" | "among" => json!([{"Entity": entity}, {"Card": card}]),
                "kind" => json!(if ["Summon", "Become"].contains(&name) { "pup" } else { "gem" }),
                "counter" => json!("suit"),
                "link" => json!("pet"),
                "zone" => json!("deck"),
                "event" => json!("rang"),
                "position" => json!("Top"),
                "tags" | "options" | "path" => json!(["shiny"]),
                "name" | "prompt" => json!("words"),
                "values" => json!([{"Amount": 1}, {"Text": "a"}]),
                _ => json!(1),
            };
            let op = match &Vec::from_iter(values.clone().map(value))[..] {
                [] => json!(name),
                [only] => json!({name: only}),
                all => json!({name: all}),
            };
            let mut client = doing(json!([op]));
            client.ok(run("[MINE]"));
            let save = client.save();
            client.ok(json!({"Load": save}));
        }
    }
}
