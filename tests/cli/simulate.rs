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
    Card(bolt, {Tags: [loot], Numbers: {damage: 50}, Script: "[DAMAGE: damage]"})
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
    for more in ["", " --rank"] {
        simulate(&desk, &format!("--games 10 --html page.html --csv cards.csv{more}"));
        let (page, cards) = (desk.read("page.html"), desk.read("cards.csv"));
        assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
        assert!(cards.lines().any(|line| line.starts_with("dud,'=1+1,1,")), "{cards}");
    }
}

#[test]
fn a_ranking_is_the_main_chart_and_the_same_on_any_number_of_threads() {
    let (desk, flags) = (desk(), "--games 240 --bot random --add bolt --rank");
    let results = simulate(&desk, &format!("{flags} --threads 1 --html page.html --csv cards.csv"));
    assert_eq!(results, simulate(&desk, &format!("{flags} --threads 3")));
    let best = &results["rank"][0];
    let [low, effect, high] = ["low", "effect", "high"].map(|key| best[key].as_f64().unwrap());
    assert!(best["card"] == "bolt" && 0.0 < low && low < effect && effect < high && high <= 1.0, "{best}");
    assert!(desk.read("page.html").split("<svg").nth(1).unwrap().contains("aria-label=\"What each card adds\""));
    assert!(desk.read("cards.csv").lines().any(|it| it.starts_with("bolt,") && it.contains(&format!(",{effect:.4},"))));

    simulate(&desk, "--games 5 --rank-adding loot --csv cards.csv");
    assert!(desk.read("cards.csv").lines().last().unwrap().starts_with("bolt,Bolt,1,0,"));
}

#[test]
fn a_sweep_has_both_ends_and_a_number_that_is_set_holds_for_both_packs() {
    let desk = desk();
    let sweep = simulate(&desk, "--games 4 --deck bolt --sweep bolt.damage=0..1,14.5 --html page.html");
    let rows =
        sweep["sweep"].as_array().unwrap().iter().map(|it| format!("{} {} {}", it["value"], it["games"], it["wins"]));
    assert_eq!(Vec::from_iter(rows), ["0 4 0", "1 4 0", "14.5 4 4"]);
    assert!(desk.read("page.html").contains("aria-label=\"Win rate, % against bolt.damage\""));
    let both = simulate(&desk, "--games 4 --deck bolt --set bolt.damage=0 --compare buffed.hex");
    assert_eq!([&both["wins"], &both["compared"]["other"]["wins"], &both["sides"][1]["wins"]], [0, 0, 4]);
    assert!(both["mods"].is_null());
}

#[test]
fn what_can_say_nothing_is_left_out() {
    let desk = desk();
    let reports = |flags: &str| {
        let command = format!("simulate pack.hex --games 100 --html page.html {flags}");
        [desk.run(&command.split(' ').collect::<Vec<_>>()).exits(0).out, desk.read("page.html")]
    };
    for report in reports("--bot greedy") {
        assert!(report.contains("Damage"));
        for absent in ["Wins if", "Win rate by card", "Score", "Gained", "abilities", "ut short"] {
            assert!(!report.contains(absent), "{absent}: {report}");
        }
    }
    let [text, page] = reports("--add bolt,dud,dud,dud,dud,dud,dud,dud,dud,dud,dud,dud,dud,dud");
    assert!(text.contains("Wins if drawn") && page.contains("Win rate by card"));
    for report in reports("--deck bolt --bot greedy,search --sweep bolt.damage=7,14") {
        assert!(report.contains("100 games by greedy, seed") && report.contains("No value changed how often"));
        assert!(!report.contains("Change, points") && !report.contains("Win rate, %"), "{report}");
    }
}

#[test]
fn a_turn_that_is_cut_short_is_counted_and_shown() {
    let pack = r#"Card(drip, {Destination: hand, Script: "[DAMAGE: 1]"})
        Entity(hero, {Player, Health: 9, Zones: {hand: [drip]}})
        Entity(ogre, {Health: 100000, Intents: [{Script: "[DAMAGE: 9]"}]})
        Encounter(pit, {Sides: [[hero], [ogre]]})
        Strategy(dripper, {Tactics: [{Play: drip}]})"#;
    let desk = Desk::with(&[("pack.hex", pack)]);
    let results = simulate(&desk, "--games 2 --bot dripper");
    assert_eq!([&results["turns_cut_short"], &results["sides"][0]["turns_cut_short"]], [2, 2]);
    let text = desk.run(&["simulate", "pack.hex", "--games", "2", "--bot", "dripper", "--html", "page.html"]).out;
    assert!([text, desk.read("page.html")].iter().all(|it| it.contains("2 turns, at the cap")));
}

#[test]
fn games_that_stall_are_told_of_once() {
    let pack = r#"Settings({RoundLimit: 3}); Zone(stock, {Shared}); Card(ace); Card(king)
        Rule(deal, {Triggers: [{On: OwnerEndsTurn, If: "COUNT(stock) = 2", Script: "[WIN]"}]})
        Entity(hero, {Player})
        Encounter(whole, {Sides: [[hero]], Table: {Zones: {stock: [ace, king]}}}); Encounter(bare, {Sides: [[hero]]})"#;
    let desk = Desk::with(&[("pack.hex", pack)]);
    let text = |flag: &str| desk.run(&["simulate", "pack.hex", "--games", "2", flag]).exits(0).out;
    assert!(text("--rank").contains("Ace, King are not ranked: without it, most games run to the RoundLimit."));
    assert!(text("--encounter=bare").contains("Round limit   reached in 2 games"));
}

#[test]
fn a_time_budget_is_said_not_to_repeat() {
    let results = simulate(&desk(), "--games 1 --deck bolt --bot search --time 1");
    assert!(results["wins"] == 1 && results["notes"][0].as_str().unwrap().contains("cannot be repeated"));
}

#[test]
fn wrong_flags_and_wrong_names_have_their_own_statuses() {
    let desk = desk();
    let senseless = [
        "--games 0",
        "--bot gredy",
        "--set bolt.damage",
        "--set bolt.damage=1 --replay first.hex",
        "--rank --compare buffed.hex",
        "--csv cards.xlsx",
        "--csv cards.TSV",
        "--rank --sweep bolt.damage=1..2",
    ];
    for flags in senseless {
        desk.run(&["simulate", "pack.hex"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>()).exits(2);
    }
    assert!(
        desk.run(&["simulate", "pack.hex", "--set", "blot.damage=1"]).exits(1).err.contains("did you mean `bolt`?")
    );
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
