use cardscript::view::{Event, Events, View};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use super::support::{Client, SAMPLES};

const PACK: &str = r#"
    Card(jab, {Script: "[DAMAGE: 3]"})
    Entity(ann, {Player, Health: 9, Zones: {hand: [jab, jab]},
        Abilities: [{Id: hum, Script: "[SIGNAL: ping][REPEAT: 4000][HEAL: 1 SELF]"}]})
    Entity(bob, {Player, Health: 9, Triggers: [{On: IncomingDamage, Script: "[MAY][REDUCE: 1]"}]})
    Encounter(duel, {Sides: [[ann], [bob]]})
"#;

/// One viewer's side of a connection.
#[derive(Default)]
struct Screen {
    player: Option<u32>,
    /// Empty for the server's.
    language: &'static str,
    view: Option<View>,
    depth: usize,
    save: Option<Value>,
    events: Events,
}

impl Screen {
    fn new(client: &mut Client, player: Option<u32>) -> Self {
        let mut screen = Self { player, ..Self::default() };
        screen.ask(client, json!({"Events": true}));
        screen
    }

    /// The kinds of the replies, with the kinds of the events in place of `Events`.
    #[track_caller]
    fn ask(&mut self, client: &mut Client, request: Value) -> String {
        let request = self.player.map_or(request.clone(), |player| json!({"As": [player, request]}));
        let request = if self.language.is_empty() { request } else { json!({"In": [self.language, request]}) };
        let mut kinds = Vec::new();
        for (kind, reply) in client.replies(request) {
            match &*kind {
                "View" => self.view = Some(serde_json::from_value(reply).unwrap()),
                "Saved" => self.save = Some(reply),
                "Delta" => self.view.as_mut().unwrap().apply(&serde_json::from_value(reply).unwrap()).unwrap(),
                "Events" => {
                    let name = |it: &Value| {
                        it.as_str().unwrap_or_else(|| it.as_object().unwrap().keys().next().unwrap()).to_owned()
                    };
                    kinds.extend(reply.as_array().unwrap().iter().map(name));
                    self.follow(serde_json::from_value(reply).unwrap());
                    continue;
                }
                _ => {}
            }
            kinds.push(kind);
        }
        kinds.join(" ")
    }

    fn follow(&mut self, events: Events) {
        for event in &events.events {
            match event {
                Event::Play(_) | Event::Trigger(_) | Event::Statement(_) => self.depth += 1,
                Event::End => self.depth = self.depth.checked_sub(1).expect("an end has had its beginning"),
                Event::Changes(delta) => self.view.as_mut().unwrap().apply(delta).unwrap(),
                _ => {}
            }
        }
        self.events.append(events);
    }

    /// Its view is the server's, and nothing is under way.
    #[track_caller]
    fn check(&mut self, client: &mut Client) {
        self.ask(client, json!("Poll"));
        let followed = self.view.take();
        assert_eq!(self.ask(client, json!("View")), "View Done");
        assert_eq!((self.depth, &followed), (0, &self.view));
    }

    /// Its events, but for the changes.
    fn story(&self) -> Vec<&Event> {
        self.events.events.iter().filter(|it| !matches!(it, Event::Changes(_))).collect()
    }
}

const JAB: &str = r#"{"Act": {"Play": [0, 1]}}"#;

fn at_the_parry() -> (Client, Screen) {
    let mut client = Client::playing(PACK);
    let mut bob = Screen::new(&mut client, Some(1));
    client.ok(JAB.parse().unwrap());
    assert_eq!(bob.ask(&mut client, json!("Poll")), "Play Changes Statement Trigger Question Done");
    (client, bob)
}

#[test]
fn who_is_asked_has_heard_of_the_attack_and_then_hears_what_came_of_it() {
    let (mut client, mut bob) = at_the_parry();
    let question = client.ok(json!({"As": [1, "Poll"]}))["Question"].take();
    assert_eq!(
        (&question["interrupts"]["window"], &question["interrupts"]["amount"]),
        (&json!("IncomingDamage"), &json!("3"))
    );
    bob.ask(&mut client, json!({"Answer": [0]}));
    let mut story = bob.story().into_iter().rev();
    let damage = story.find_map(|it| if let Event::Impact(it) = it { Some(it) } else { None }).unwrap();
    assert_eq!((&*damage.meant, &*damage.amount, damage.result), ("3", "2", Some(2)));
    bob.check(&mut client);
    // Who has not asked for events has none.
    let ann = client.ok(json!({"As": [0, {"Act": "EndTurn"}]}));
    assert!(ann.get("Delta").is_some() && ann.get("Events").is_none(), "{ann}");
}

#[test]
fn asking_for_the_view_loses_no_event() {
    let (mut client, mut bob) = at_the_parry();
    assert_eq!(bob.ask(&mut client, json!("View")), "View Question Done");
    client.ok(json!({"Answer": [1]}));
    assert!(bob.ask(&mut client, json!("View")).ends_with("End View Done"));
    bob.check(&mut client);
}

#[test]
fn what_is_under_way_ends_before_a_fresh_start_and_begins_again_after_it() {
    let (mut client, mut bob) = at_the_parry();
    let again = "End End End View Play Statement Trigger Question Done";
    assert_eq!(bob.ask(&mut client, json!({"Events": true})), again);
    let save = client.save();
    client.ok(json!({"Load": save}));
    assert_eq!(bob.ask(&mut client, json!("Poll")), again);
    client.ok(json!({"Copy": "main"}));
    assert_eq!(bob.ask(&mut client, json!("Poll")), again);
    assert_eq!(bob.ask(&mut client, json!({"Events": false})), "End End End View Question Done");
    assert_eq!(bob.ask(&mut client, json!({"Answer": [0]})), "Delta Done");
}

#[test]
fn a_cancel_an_undo_a_redo_an_edit_and_a_failed_action_are_followed() {
    let (mut client, mut bob) = at_the_parry();
    client.ok(json!("Cancel"));
    assert_eq!(bob.ask(&mut client, json!("Poll")), "End End End Changes Done");
    client.ok(JAB.parse().unwrap());
    let edit = json!({"Edit": [{"AddCard": [1, "hand", {"kind": "jab"}]}]});
    let faulty = json!({"Edit": [{"AddCard": [1, "hand", {"kind": "jab"}]}, {"RemoveCard": [1, "deck", 9]}]});
    let endless = json!({"Act": {"Run": [0, "[LOSEHEALTH: 1 SELF][WHILE: 1][SIGNAL: hum]"]}});
    for request in [json!({"Answer": [0]}), json!("Undo"), json!("Redo"), edit, faulty, json!("Undo"), endless] {
        client.ask(request);
        bob.check(&mut client);
    }
    assert_eq!(bob.view.unwrap().entities[1].counters["HEALTH"], 7);
}

#[test]
fn the_events_of_a_new_game_wait_behind_those_of_the_last() {
    let (mut client, mut bob) = at_the_parry();
    for request in [json!({"Answer": [1]}), json!("New"), json!("New"), json!({"Act": "Start"}), JAB.parse().unwrap()] {
        client.ok(request);
    }
    let heard = bob.ask(&mut client, json!("Poll"));
    assert!(heard.contains("Impact") && heard.matches("View").count() == 1, "{heard}");
    assert!(heard.ends_with("End View Changes Play Changes Statement Trigger Question Done"), "{heard}");
}

#[test]
fn a_view_that_follows_its_updates_has_the_live_values_and_the_language_of_the_latest_request() {
    for wants_events in [false, true] {
        let mut client = Client::sample("starter");
        client.ok(json!({"New": [null, 1]}));
        let mut screen = Screen { player: Some(0), ..Screen::default() };
        screen.ask(&mut client, json!({"Events": wants_events}));
        client.ok(json!({"Act": "Start"}));
        for turn in 0..7 {
            screen.language = ["en", "de", "de"][turn % 3];
            let advice = client.ok(json!({"Advise": ["Random", 1]}))["Advice"].take();
            assert!(!screen.ask(&mut client, advice).contains("View"));
            client.ok(json!({"Copy": "copy"}));
            let whole = client.ok(json!({"In": [screen.language, {"On": ["copy", {"As": [0, "View"]}]}]}));
            assert_eq!(screen.view, serde_json::from_value(whole["View"].clone()).unwrap());
            assert_eq!(whole["View"]["glossary"]["language"], screen.language);
        }
    }
}

#[test]
fn whatever_is_sent_each_view_stays_true_and_each_beginning_has_its_end() {
    let requests = json!([
        {"Act": {"Play": [0]}}, {"Begin": {"Play": [0, 1]}}, {"Act": "EndTurn"}, {"Begin": "EndTurn"}, {"Act": "Start"},
        {"Answer": [0]}, {"Answer": [1]}, "Step", "Step", "Step", "Resolve", "Cancel", "Undo", "Redo", "Poll", "View",
        {"Events": true}, {"Events": true}, {"Events": false}, {"New": [null, 1]}, {"Copy": "main"}, "Save",
        {"Edit": [{"AddCard": [0, "hand", {"kind": "jab"}]}]}, {"Begin": {"Run": [0, "[SIGNAL: ping][DAMAGE: 1 ALLFOES]"]}},
    ]);
    let (requests, mut random) = (requests.as_array().unwrap(), Pcg32::seed_from_u64(1));
    let mut client = Client::playing(PACK);
    let mut screens = [None, Some(0), Some(1)].map(|player| Screen::new(&mut client, player));
    for _ in 0..1000 {
        let (screen, request) =
            (&mut screens[random.random_range(0..4usize) % 3], requests.choose(&mut random).unwrap());
        screen.ask(&mut client, request.clone());
        if let Some(save) = screen.save.take() {
            screen.ask(&mut client, json!({"Load": save}));
        }
        if random.random_bool(0.3) {
            let followed = screen.view.take();
            assert!(screen.ask(&mut client, json!("View")).starts_with("View"));
            assert_eq!(followed, screen.view, "{request}");
            let waiting = client.ok(json!({"On": ["none", "Games"]}))["Games"][0]["waiting"].take();
            assert!(screen.depth == 0 || waiting == "Step" || waiting.get("Answer").is_some(), "{request}");
        }
    }
    assert!(screens.iter().all(|it| it.story().len() > 30));
}

#[test]
fn a_viewer_may_leave_the_game() {
    let (mut client, _) = at_the_parry();
    client.ok(json!({"SetUp": {"entities": [[1, {"kind": "ann"}]]}}));
    let signal = json!({"Act": {"Run": [0, "[SIGNAL: ping]"]}});
    client.ok(signal.clone());
    client.ok(json!({"Edit": [{"AddEntity": [2, {"kind": "bob"}]}, {"AddEntity": [2, {"kind": "bob"}]}]}));
    let mut bob = Screen::new(&mut client, Some(1));
    client.ok(json!({"As": [2, "Poll"]}));
    client.ok(json!("Undo"));
    client.fails("NoPlayer", json!({"As": [1, "Poll"]}));
    client.ok(signal);
    client.ok(json!({"Edit": [{"AddEntity": [2, {"kind": "ann"}]}]}));
    bob.check(&mut client);
}

#[test]
fn a_viewer_that_falls_too_far_behind_gets_a_view_and_every_signal() {
    let (mut client, mut bob) = at_the_parry();
    client.ok(json!({"Answer": [0]}));
    for _ in 0..12 {
        client.ok(json!({"Act": {"Use": [0]}}));
    }
    assert_eq!(bob.ask(&mut client, json!("Poll")), "Skipped End End End View Changes Done");
    assert_eq!(format!("{:?}", bob.events.events.last()).matches("ping").count(), 12);
    client.ok(json!({"Act": "EndTurn"}));
    assert_eq!(bob.ask(&mut client, json!("Poll")), "Changes Done");
    bob.check(&mut client);
}

#[test]
fn every_viewer_has_the_same_events_however_the_actions_are_stepped() {
    for name in SAMPLES {
        let stories = ["Act", "Host", "Player"].map(|way| {
            let mut client = Client::sample(name);
            let entities = client.ok(json!({"New": [null, 4]}))["View"]["entities"].take();
            let players = (0..).zip(entities.as_array().unwrap()).filter(|(_, it)| it["player"] == true);
            let mut screens: Vec<_> = players.map(|(number, _)| Screen::new(&mut client, Some(number))).collect();
            screens.insert(0, Screen::new(&mut client, None));
            screens[0].ask(&mut client, json!({"Act": "Start"}));
            let waiting =
                |client: &mut Client| client.ok(json!({"On": ["none", "Games"]}))["Games"][0]["waiting"].take();
            let (mut decisions, mut actor) = (0, 0);
            loop {
                let waiting = waiting(&mut client);
                let Some(player) = waiting.get("Turn").or(waiting.get("Answer")) else {
                    if waiting == "Over" {
                        break;
                    }
                    screens[if way == "Host" { 0 } else { actor }].ask(&mut client, json!("Step"));
                    continue;
                };
                let seat = screens.iter().position(|it| json!(it.player) == *player).unwrap();
                screens[seat].ask(&mut client, json!("Poll"));
                if waiting.get("Turn").is_some() {
                    (decisions, actor) = (decisions + 1, seat);
                }
                if decisions > 7 {
                    break;
                }
                let advice = client.ok(json!({"As": [player, {"Advise": ["Random", 2]}]}))["Advice"].take();
                let begin = advice.get("Act").filter(|_| way != "Act").map(|action| json!({"Begin": action}));
                assert!(screens[seat].ask(&mut client, begin.unwrap_or(advice)).ends_with("Done"));
            }
            screens.iter_mut().for_each(|screen| screen.check(&mut client));
            assert!(screens.iter().all(|it| it.story().len() > 10), "{name}");
            screens.iter().map(|it| json!(it.story())).collect::<Vec<_>>()
        });
        assert!(stories[0] == stories[1] && stories[0] == stories[2], "{name}");
    }
}

#[test]
fn where_a_players_events_part_does_not_tell_which_trap_lies_face_down() {
    let told = |window: &str| {
        let mut client = Client::playing(&format!(
            r#"Resource(bait); Card(sweep, {{Script: "[DAMAGE: 1 EVERYONE][DRAW: 1][DAMAGE: 1 ALLFOES]"}})
            Card(trap, {{FaceDown, Triggers: [{{On: {window}, Of: Anyone, In: [play], Script: "[REQUIRES: bait]"}}]}})
            Entity(ann, {{Player, Health: 9, Zones: {{hand: [sweep]}}}})
            Entity(bob, {{Player, Health: 9, Zones: {{play: [trap]}}}})
            Encounter(duel, {{Sides: [[ann], [bob]]}})"#
        ));
        client.ok(json!({"As": [0, {"Events": true}]}));
        client.ok(json!({"As": [0, {"Begin": {"Play": [0]}}]}));
        let requests = [json!("Step"), json!("View"), json!({"Events": true})].into_iter().cycle().take(18);
        json!(requests.map(|request| client.replies(json!({"As": [0, request]}))).collect::<Vec<_>>())
    };
    let plain = told("Healed");
    assert_eq!(plain.to_string().matches("Statement").count(), 3);
    for window in ["CardMoved", "Hit", "IncomingDamage", "DamageTaken", "CardPlayed"] {
        assert_eq!(told(window), plain, "{window}");
    }
}
