//! A server to talk JSON to.

use cardscript::Content;
use cardscript::protocol::{Dialect, Server};
use serde_json::{Value, json};

pub const PACK: &str = r#"
    Resource(gold, {Max: 99}); Status(rust); Zone(shop, {Shared, Stacked})
    Card(jab, {Script: "[DAMAGE: 3]"}); Card(gem); Card(dear, {Cost: {gold: 50}})
    Card(dig, {Script: "[CARDTARGET: deck][CHOOSECARDS: 1][MOVE: hand]"})
    Entity(ann, {Player, Health: 9, Zones: {hand: [jab, dig, dear], deck: [jab, gem]}})
    Entity(bob, {Player, Health: 9, Zones: {hand: [jab]}}); Entity(rat, {Health: 4})
    Encounter(duel, {Sides: [[ann], [bob]]})
"#;

pub const SAMPLES: [&str; 5] = ["starter", "duel", "market", "hearts", "wager"];

pub struct Client(pub Server);

impl Client {
    /// It has asked for codes, and the seeds that it leaves out are 1, 2 and so on.
    pub fn new() -> Self {
        let mut seeds = 1..;
        let mut client = Self(Server::new(Content::builder(), move || seeds.next().unwrap()));
        client.ok(json!({"Codes": true}));
        client
    }

    /// With that pack as `main`.
    pub fn of(pack: &str) -> Self {
        let mut client = Self::new();
        client.ok(json!({"Pack": ["main", {"pack.hex": pack}]}));
        client
    }

    /// In the first turn of that pack's first encounter.
    pub fn playing(pack: &str) -> Self {
        let mut client = Self::of(pack);
        client.ok(json!({"New": [null, 1]}));
        client.ok(json!({"Act": "Start"}));
        client
    }

    /// With a sample game as `main`.
    pub fn sample(name: &str) -> Self {
        let mut client = Self::new();
        client.0.add_pack("main", Content::builder().load(format!("content/{name}")).unwrap()).unwrap();
        client
    }

    /// Each reply, as its kind and what it holds.
    pub fn replies(&mut self, request: Value) -> Vec<(String, Value)> {
        let replies = self.0.handle_text(Dialect::Json, &request.to_string());
        replies.lines().flat_map(|line| serde_json::from_str::<serde_json::Map<_, _>>(line).unwrap()).collect()
    }

    /// The latest reply of each kind.
    pub fn ask(&mut self, request: Value) -> Value {
        Value::Object(self.replies(request).into_iter().collect())
    }

    #[track_caller]
    pub fn ok(&mut self, request: Value) -> Value {
        let replies = self.ask(request.clone());
        assert!(replies.get("Done").is_some(), "{request}\n{replies}");
        replies
    }

    /// The failure, which must have that code.
    #[track_caller]
    pub fn fails(&mut self, code: &str, request: Value) -> Value {
        let mut replies = self.ask(request.clone());
        assert_eq!(replies["Failed"]["code"], code, "{request}\n{replies}");
        replies["Failed"].take()
    }

    pub fn save(&mut self) -> Value {
        self.ok(json!("Save"))["Saved"].take()
    }

    #[track_caller]
    pub fn evaluate(&mut self, me: u32, expression: &str) -> Value {
        self.ok(json!({"Evaluate": [me, expression]}))["Evaluated"].take()
    }

    /// The ids of a zone's cards in the host's view.
    pub fn zone(&mut self, owner: usize, zone: &str) -> Vec<String> {
        let view = self.ok(json!("View"))["View"].take();
        let cards = view["entities"][owner]["zones"][zone]["Open"].as_array().into_iter().flatten();
        cards.map(|card| card["kind"].as_str().unwrap().to_owned()).collect()
    }

    /// Has each player do as a bot advises it, to the end or for so many decisions. Gives the last status.
    pub fn play(&mut self, bot: &Value, decisions: usize) -> Value {
        let mut status = self.ok(json!("Poll"))["Done"].take();
        for _ in 0..decisions {
            let Some(player) = status.get("Turn").or(status.get("Answer")).cloned() else { break };
            let advice = self.ok(json!({"As": [player, {"Advise": [bot, 5]}]}))["Advice"].take();
            status = self.ok(json!({"As": [player, advice]}))["Done"].take();
        }
        status
    }
}
