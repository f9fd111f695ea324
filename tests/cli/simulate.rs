//! `simulate`.

use serde_json::Value;

use crate::support::Desk;

const PACK: &str = r#"
    Resource(energy)
    Rule(turn, {For: Players, Triggers: [
        {On: OwnerStartsTurn, Script: "[SET: 1 energy][DRAW: 2]"},
        {On: OwnerEndsTurn, Script: "[CARDTARGET: hand][MOVE: discard]"},
    ]})
    Card(jab, {Name: "<script>alert(1)</script>", Cost: {energy: 1}, Script: "[DAMAGE: 2d4]"})
    Card(dud, {Name: "=1+1", Cost: {energy: 9}})
    Card(bolt, {Script: "[DAMAGE: 50]"})
    Card(loop, {Script: "[REPLAY]"})
    Entity(hero, {Player, Health: 20, Zones: {deck: [jab, jab, dud, dud]}})
    Entity(rat, {Health: 14, Intents: [{Script: "[DAMAGE: 1d8]"}]})
    Encounter(cellar, {Sides: [[hero], [rat]]})
"#;

fn desk() -> Desk {
    Desk::with(&[("pack.hex", PACK), ("buffed.hex", &PACK.replace("2d4", "2d4+6"))])
}

fn simulate(desk: &Desk, flags: &str) -> Value {
    let arguments: Vec<_> = ["simulate", "pack.hex", "--json"].into_iter().chain(flags.split(' ')).collect();
    desk.run(&arguments).exits(0).json()
}

#[test]
fn results_depend_on_neither_threads_nor_splitting() {
    let desk = desk();
    let whole = simulate(&desk, "--games 60 --threads 1");
    assert_eq!(whole, simulate(&desk, "--games 60 --threads 3"));
    assert_ne!(whole["health_left"], simulate(&desk, "--games 60 --seed 1")["health_left"]);
    let parts = [simulate(&desk, "--games 25"), simulate(&desk, "--games 35 --first-game 25")];
    for total in ["games", "wins", "actions"] {
        assert_eq!(whole[total], parts.iter().map(|part| part[total].as_u64().unwrap()).sum::<u64>(), "{total}");
    }
    assert_eq!(whole["never_played"], serde_json::json!(["dud"]));
}

#[test]
fn cards_are_counted_exactly() {
    let results = simulate(&desk(), "--games 7 --deck bolt,dud,jab --remove jab");
    assert_eq!([&results["wins"], &results["actions"]], [7, 7]);
    let bolt = results["cards"].as_array().unwrap().iter().find(|card| card["id"] == "bolt").unwrap();
    assert_eq!([&bolt["drawn"], &bolt["played"], &bolt["damage"]], [7, 7, 7 * 14]);
    assert!(bolt["win_rate_not_drawn"].is_null());
}

#[test]
fn a_comparison_tells_a_change_from_chance() {
    let desk = desk();
    let verdict =
        |other| simulate(&desk, &format!("--games 200 --bot random --compare {other}"))["compared"]["win_rate"].clone();
    assert_eq!(verdict("buffed.hex")["beyond_chance"], true);
    assert_eq!(verdict("pack.hex")["beyond_chance"], false);
    assert_eq!(verdict("pack.hex")["change"]["value"], 0.0);
}

#[test]
fn a_game_that_loops_is_reported_and_the_run_goes_on() {
    let desk = desk();
    desk.write("pack.hex", format!("Settings({{StepLimit: 500}})\n{PACK}"));
    let results = simulate(&desk, "--games 20 --bot random --add loop --replay failed.hex");
    assert_eq!(results["games"], 20);
    assert!((1..20).contains(&results["failed"].as_u64().unwrap()));
    assert!(results["failures"][0]["error"].as_str().unwrap().contains("card `loop`"));
    desk.run(&["replay", "failed.hex", "--content", "pack.hex", "--verify"]).exits(0);
}

#[test]
fn names_stay_text_in_the_page_and_the_spreadsheet() {
    let desk = desk();
    simulate(&desk, "--games 10 --html page.html --csv cards.csv");
    let (page, cards) = (desk.read("page.html"), desk.read("cards.csv"));
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
    assert!(cards.lines().any(|line| line.starts_with("dud,'=1+1,1,")), "{cards}");
}

#[test]
fn wrong_flags_and_wrong_names_have_their_own_statuses() {
    let desk = desk();
    desk.run(&["simulate", "pack.hex", "--games", "0"]).exits(2);
    assert!(desk.run(&["simulate", "pack.hex", "--add", "jap"]).exits(1).err.contains("did you mean `jab`?"));
}

#[test]
fn a_defeat_is_lost_and_a_game_without_health_or_a_second_side_reports_neither() {
    let pack = r#"Zone(stall, {Shared}); Card(quit, {Script: "[LOSE]"}); Card(stock)
        Entity(clerk, {Player, Zones: {hand: [quit]}})
        Encounter(shop, {Sides: [[clerk]], Table: {Zones: {stall: [stock]}}})"#;
    let desk = Desk::with(&[("pack.hex", pack)]);
    let results = simulate(&desk, "--games 5 --bot random");
    assert_eq!([&results["wins"], &results["losses"], &results["draws"]], [0, 5, 0]);
    assert!(results["health_left"].is_null());
    assert_eq!(results["cards"].as_array().unwrap().len(), 1);
    assert_eq!(results["never_played"], serde_json::json!(["stock"]));
    let flags =
        ["simulate", "pack.hex", "--games", "5", "--bot", "random", "--compare", "pack.hex", "--html", "a.html"];
    for report in [desk.run(&flags).exits(0).out.clone(), desk.read("a.html")] {
        assert!(report.contains("Played") && !report.contains("Health") && !report.contains("Damage"), "{report}");
    }
}
