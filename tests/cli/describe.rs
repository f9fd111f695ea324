//! `describe` and `commands`.

use crate::support::Desk;

const PACK: &str = r#"Resource(energy)
Status(poison, {Triggers: [{On: OwnerEndsTurn, Script: "[LOSEHEALTH: STACKS SELF]"}]})
Rule(routine, {Triggers: [{On: OwnerStartsTurn, Script: "[DRAW: 5]"}]})
Card(jab, {Name: "Quick Jab", Tags: [attack], Cost: {energy: 1}, Script: "[DAMAGE: 3]"})
Entity(rat, {Health: 9, Intents: [{Name: "Nip", Weight: 2, Script: "[DAMAGE: 2]"}, {Script: "[HEAL: 1]"}]})"#;

const DESCRIBED: &str = "Cards
  Quick Jab (jab) · 1 Energy · Attack
    Deal 3 damage.

Statuses
  Poison (poison)
    At the end of your turn: Lose Health equal to your Poison.

Rules
  Routine (routine)
    At the start of your turn: Draw 5 cards.

Entities
  Rat (rat) · 9 Health
    2 in 3, Nip: Deal 2 damage.
    1 in 3: Heal 1.
";

#[test]
fn json_and_the_protocol_give_the_same_data() {
    let pack = "Card(jab, {Tags: [cut], Data: {art: 'a.png', glow, at: (1.0, 2.5), code: 007, by: {2: x}, r: Rare(3)}})
        Tag(cut, {Data: {tint: red}}); Encounter(pit, {Sides: [[me]], Data: drums}); Entity(me, {Player})";
    let desk = Desk::with(&[("a.hex", pack)]);
    let described = desk.run(&["describe", "a.hex", "--json"]).exits(0).json();
    let served = desk.run_with(&["serve", "a.hex", "--json"], "\"Describe\"\n").exits(0).out;
    let served = served.lines().find(|line| line.starts_with("{\"Description\"")).unwrap();
    for all in [described, serde_json::from_str::<serde_json::Value>(served).unwrap()["Description"].take()] {
        let of_jab =
            r#"{"art": "a.png", "glow": true, "at": [1, 2.5], "code": "007", "by": {"2": "x"}, "r": {"Rare": 3}}"#;
        assert_eq!(all["cards"][0]["data"], of_jab.parse::<serde_json::Value>().unwrap());
        assert_eq!([&all["tags"][0]["data"]["tint"], &all["encounters"][0]["data"]], ["red", "drums"]);
        assert!(all["entities"][0].get("data").is_none());
    }
}

#[test]
fn it_describes_a_pack_or_one_definition() {
    let desk = Desk::with(&[("a.hex", PACK)]);
    assert_eq!(desk.run(&["describe", "a.hex"]).exits(0).out, DESCRIBED);
    let json = desk.run(&["describe", "a.hex", "--id", "JAB", "--json"]).exits(0).json();
    assert_eq!(json["cards"][0]["text"], "Deal 3 damage.");
    assert_eq!(json["statuses"], serde_json::json!([]));
    assert!(desk.run(&["describe", "a.hex", "--id", "hand"]).exits(0).out.contains("Hand (hand)"));
}

#[test]
fn an_unknown_id_gets_the_nearest() {
    let err = Desk::with(&[("a.hex", PACK)]).run(&["describe", "a.hex", "--id", "posion"]).exits(1).err;
    assert!(err.contains("did you mean `poison`?"), "{err}");
}

#[test]
fn the_reference_page_is_current() {
    let desk = Desk::with(&[]);
    let table = desk.run(&["commands", "--markdown"]).exits(0).out;
    let page = include_str!("../../docs/commands.md").replace("\r\n", "\n");
    assert!(page.ends_with(&table), "replace the table of docs/commands.md with `cardscript commands --markdown`");
    assert!(desk.run(&["commands"]).exits(0).out.contains("[DAMAGE: n [who]]"));
    assert_eq!(desk.run(&["commands", "--json"]).exits(0).json()["commands"][0]["other_names"][0], "TARGET");
}

const AT_A_TABLE: &str = r#"Settings({Score: "gold"}); Resource(gold); Resource(suit, {Values: [clubs, hearts]})
Zone(market, {Shared}); Link(gear, {Cards}); Card(coin, {Abstract, Script: "[GAIN: worth gold]"})
Card(penny, {Base: coin, Numbers: {worth: 1}, Upgrade: crown})
Card(crown, {Base: coin, Numbers: {worth: 5}, Text: "Gain {worth}.",
    Abilities: [{Id: flip, In: [hand], Cost: {gold: 1}, Script: "[DRAW: 1]"}]})
Entity(ann, {Player}); Encounter(fair, {Sides: [[ann]], Table: {Zones: {market: {penny: 2, crown: 1}}}})"#;

const TABLE_DESCRIBED: &str = "Cards
  Penny (penny)
    Gain 1 Gold.
    Upgrades to Crown.
  Crown (crown)
    Gain 5.
    Flip (flip) · 1 Gold
      Draw a card. Use only while this card is in your hand.

Entities
  Ann (ann)

Resources
  Suit (suit)
    One of: Clubs, Hearts.

Zones
  Market (market)
    Shared by all.

Links
  Gear (gear)
    Holds cards.

Encounters
  Fair (fair)
    The table starts with 2 × Penny, Crown in the market.

Score
  Your score is your Gold. The highest score wins.
";

#[test]
fn it_describes_abilities_upgrades_values_links_and_the_table_but_nothing_abstract() {
    let desk = Desk::with(&[("a.hex", AT_A_TABLE)]);
    assert_eq!(desk.run(&["describe", "a.hex"]).exits(0).out, TABLE_DESCRIBED);
    let json = desk.run(&["describe", "a.hex", "--json"]).exits(0).json();
    assert_eq!(json["cards"][0]["upgrade"], "crown");
    assert_eq!(json["cards"][1]["abilities"][0]["cost"], "1 Gold");
    assert_eq!(json["resources"][0]["values"][1], serde_json::json!({"id": "hearts", "name": "Hearts"}));
    desk.run(&["describe", "a.hex", "--id", "coin"]).exits(1);
}
