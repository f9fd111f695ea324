use cardscript::Content;
use cardscript::protocol::{Code, Dialect, Id, Reply, Request, Server};
use serde_json::json;

use super::support::{Client, PACK};

#[test]
fn an_error_is_only_its_text_until_codes_are_asked_for() {
    let mut server = Server::new(Content::builder(), || 0);
    let mut ask = |request| server.handle_text(Dialect::Hex, request);
    let message = "\"there is no game yet: send `New` or `Load`\"";
    assert_eq!(ask("Id(1, Poll)"), format!("Id(1, Error({message}))\n"));
    assert_eq!(ask("Codes(true)"), "Done(NoGame)\n");
    assert_eq!(ask("Id(1, Poll)"), format!("Id(1, Failed({{code: NoGame, message: {message}}}))\n"));
    ask("Codes(false)");
    let typed = server.handle(Request::Id(Id::Number(1), Box::new(Request::Poll)));
    let [Reply::Id(Id::Number(1), reply)] = &typed[..] else { panic!("{typed:?}") };
    assert!(matches!(&**reply, Reply::Failed(failure) if failure.code == Code::NoGame));
}

#[test]
fn each_refusal_has_its_code() {
    let mut client = Client::playing(PACK);
    for (code, request) in [
        ("BadRequest", json!("Lgal")),
        ("BadRequest", json!({"On": ["main", {"On": ["main", "Poll"]}]})),
        ("NoPack", json!({"With": ["other", "New"]})),
        ("NoPlayer", json!({"As": [0, "Poll"]})),
        ("NoLanguage", json!({"In": ["fr", "Poll"]})),
        ("Mistakes", json!({"Act": {"Run": [1, "[DAMAG: 1]"]}})),
        ("Mistakes", json!({"Evaluate": [1, "glod"]})),
        ("Invalid", json!({"Evaluate": [9, "gold"]})),
        ("NotYours", json!({"As": [2, {"Act": "EndTurn"}]})),
        ("Idle", json!("Step")),
        ("AlreadyStarted", json!({"Act": "Start"})),
        ("NotInHand", json!({"Act": {"Play": [7]}})),
        ("CannotAfford", json!({"Act": {"Play": [2]}})),
        ("WrongTarget", json!({"Act": {"Play": [0, 1]}})),
        ("NoQuestion", json!({"Answer": []})),
        ("NoHistory", json!("Redo")),
        ("Limit", json!({"Act": {"Run": [1, "[REPEAT: 999999][GAIN: 1 gold]"]}})),
    ] {
        client.fails(code, request);
    }
}

#[test]
fn a_failure_names_what_forbids_the_action() {
    let mut client = Client::playing(
        "Rule(curfew, {For: Players, Modifiers: [{Value: Playable, Becomes: '0'}]}); Card(gem)
        Entity(hero, {Player, Zones: {hand: [gem]}}); Encounter(camp, {Sides: hero})",
    );
    let failure = client.fails("Forbidden", json!({"As": [0, {"Act": {"Play": [0]}}]}));
    assert!(failure["culprit"].to_string().contains("curfew"), "{failure}");
}

#[test]
fn a_player_reaches_neither_the_hosts_requests_nor_another_game() {
    let mut client = Client::playing(PACK);
    client.ok(json!({"Copy": "other"}));
    client.ok(json!({"Record": true}));
    let (save, replay) = (client.save(), client.ok(json!("Replay"))["Recorded"].take());
    let requests = json!([
        {"Codes": false}, {"Pack": ["main", {}]}, {"Check": {}}, {"Unload": "main"}, "Packs", "Describe",
        "New", {"SetUp": {}}, {"Load": save}, "Save", {"Copy": "mine"}, "Close", "Games",
        {"Edit": []}, "Inspect", {"EditInspected": []}, {"Evaluate": [2, "COUNT(hand(IT IS jab))"]},
        {"Record": false}, "Replay", {"Watch": replay}, {"Verify": replay}, {"Act": {"Run": [1, "[OOPS]"]}},
    ]);
    for request in requests.as_array().unwrap() {
        client.fails("NotYours", json!({"As": [1, request]}));
    }
    for wrapper in [json!({"On": ["other", "View"]}), json!({"With": ["main", "Poll"]}), json!({"As": [2, "View"]})] {
        let replies = client.ask(json!({"As": [1, wrapper]}));
        assert_eq!((replies.as_object().unwrap().len(), &replies["Failed"]["code"]), (1, &json!("BadRequest")));
    }
    assert_eq!(client.save(), save);
}

#[test]
fn a_key_that_is_given_twice_is_refused_and_not_dropped() {
    let mut client = Client::of(PACK);
    for (dialect, key, request) in [
        (Dialect::Json, "a.hex", r#"{"Pack": ["mine", {"a.hex": "Card(jab)", "a.hex": "Card(gem)"}]}"#),
        (Dialect::Hex, "HEALTH", "SetUp({entities: [(1, {kind: ann, counters: {HEALTH: 1, HEALTH: 2}})]})"),
    ] {
        let reply = client.0.handle_text(dialect, request);
        assert!(reply.contains("BadRequest") && reply.contains(&format!("the key `{key}` twice")), "{reply}");
    }
}
