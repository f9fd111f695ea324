//! Experiments, through the library.

use cardscript::Content;
use cardscript::simulation::{Error, Experiment, Plan, Ranked, Report, Results};

mod credit;
mod ranking;

/// `venom` is far too strong and works through a status, `hex` is a curse, and `pebble` is never touched.
const FIGHT: &str = r#"
    Resource(energy)
    Zone(pocket)
    Rule(turn, {For: Players, Triggers: [
        {On: OwnerStartsTurn, Script: "[SET: 1 energy][DRAW: 2]"},
        {On: OwnerEndsTurn, Script: "[CARDTARGET: hand][MOVE: discard]"},
    ]})
    Status(poison, {Numbers: {bite: 1}, Triggers: [{On: OwnerEndsTurn, Script: "[LOSEHEALTH: STACKS * bite SELF]"}]})
    Card(blow, {Abstract, Numbers: {damage: 3}, Cost: {energy: 1}, Script: "[DAMAGE: damage]"})
    Card(jab, {Base: blow, Tags: [loot]})
    Card(venom, {Tags: [loot], Cost: {energy: 1}, Script: "[APPLY: 6 poison FOE]"})
    Card(hex, {Tags: [loot], Cost: {energy: 9},
        Triggers: [{On: OwnerEndsTurn, Priority: 1, In: [hand], Script: "[LOSEHEALTH: 5 SELF]"}]})
    Card(pebble)
    Entity(hero, {Player, Health: 24, Zones: {deck: [jab, jab, venom, hex], pocket: [pebble]}})
    Entity(rat, {Health: 26, Intents: [{Script: "[DAMAGE: 1d8]"}]})
    Encounter(cellar, {Sides: [[hero], [rat]]})
    Strategy(eager, {Tactics: [{Play: venom}, {Play: ANY}]})
"#;

/// Whoever grabs the prize wins, and `idle` never does.
const RACE: &str = r#"
    Resource(points)
    Resource(prize, {Shared})
    Settings({Score: "points / 2", RoundLimit: 1})
    Rule(race, {For: Players, Abilities: [
        {Id: grab, Script: "[REQUIRES: prize > 0][SET: 0 prize][GAIN: 3 points]"},
        {Id: sulk, Script: "[REQUIRES: points > 9]"},
    ]})
    Entity(runner, {Player})
    Encounter(track, {Sides: [[runner], [runner]], Table: {Counters: {prize: 1}}})
    Strategy(keen, {Tactics: [{Use: grab}]})
    Strategy(idle, {Tactics: [{EndTurn}]})
"#;

fn plan(bots: &[&str], games: u64) -> Plan {
    Plan { bots: words(bots), games, ..Plan::default() }
}

fn words(all: &[&str]) -> Vec<String> {
    all.iter().map(|&it| it.to_owned()).collect()
}

fn experiment(pack: &str, plan: Plan) -> Result<Experiment, Error> {
    Experiment::new(plan, Content::builder(), |builder| builder.load_text(pack))
}

fn run(pack: &str, plan: Plan) -> Report {
    experiment(pack, plan).unwrap_or_else(|error| panic!("{error}")).run().unwrap()
}

fn refusal(pack: &str, plan: Plan) -> String {
    experiment(pack, plan).unwrap_err().to_string()
}

fn ranked<'a>(report: &'a Report, card: &str) -> &'a Ranked {
    report.rank.iter().flatten().find(|it| it.card == card).unwrap_or_else(|| panic!("{card}: {:?}", report.unranked))
}

#[cfg(feature = "json")]
#[test]
fn a_ranking_is_the_same_wherever_its_games_are_played_and_however_they_are_merged() {
    fn sent<T: serde::Serialize + serde::de::DeserializeOwned>(it: &T) -> T {
        serde_json::from_str(&serde_json::to_string(it).unwrap()).unwrap()
    }
    let plan = Plan { rank: true, ..plan(&["eager"], 240) };
    let (head, worker) = (experiment(FIGHT, plan.clone()).unwrap(), experiment(FIGHT, sent(&plan)).unwrap());
    let mut results = Results::default();
    while let Some(batch) = head.next(&results).unwrap() {
        for share in [2, 0, 1] {
            let part = worker.play(&sent(&batch), batch.games.clone().rev().filter(|game| game % 3 == share));
            results.merge(sent(&part)).unwrap();
        }
    }
    assert_eq!(head.report(&results).unwrap(), head.run().unwrap());
}

#[test]
fn results_that_lack_a_game_or_have_one_twice_or_are_of_another_pack_are_refused() {
    let (ours, none) = (experiment(FIGHT, plan(&["eager"], 3)).unwrap(), Results::default());
    let batch = ours.next(&none).unwrap().unwrap();
    assert_eq!(ours.next(&ours.play(&batch, [2, 0, 1])).unwrap(), None);
    for games in [&[0, 1][..], &[0, 1, 1], &[0, 1, 2, 2]] {
        assert!(matches!(ours.next(&ours.play(&batch, games.iter().copied())), Err(Error::Results(_))));
    }
    assert!(ours.report(&ours.play(&batch, [0])).unwrap().interrupted);
    assert_eq!(ours.report(&none).unwrap().win_rate, None);
    for (pack, seed) in [(FIGHT, 1), (&FIGHT.replace("1d8", "1d6"), 0), (&FIGHT.replace("Play: venom", "Play: jab"), 0)]
    {
        let theirs = experiment(pack, Plan { seed, ..plan(&["eager"], 3) }).unwrap().play(&batch, [0]);
        assert!(ours.report(&theirs).is_err() && ours.play(&batch, [1]).merge(theirs).is_err());
    }
}

#[test]
fn a_number_that_is_set_plays_as_if_the_pack_had_it() {
    let changes = [
        ("jab.damage=7", "Base: blow,", "Base: blow, Numbers: {damage: 7},"),
        ("Blow.Damage = 7", "damage: 3", "damage: 7"),
        ("status.poison.bite=.5", "bite: 1", "bite: 0.5"),
    ];
    let usual = run(FIGHT, plan(&["eager"], 20));
    for (set, old, new) in changes {
        let mut report = run(FIGHT, Plan { set: words(&[set]), ..plan(&["eager"], 20) });
        assert_eq!(std::mem::take(&mut report.set), [set]);
        assert_eq!(report, run(&FIGHT.replace(old, new), plan(&["eager"], 20)));
        assert_ne!(report, usual);
    }
}

#[test]
fn entities_rules_and_strategies_have_numbers_to_set() {
    let pack = r#"Resource(points); Settings({Score: "points", RoundLimit: 1})
        Rule(gift, {Numbers: {size: 1, spare: 0}, Triggers: [{On: EncounterStart, Script: "[GAIN: size points]"}]})
        Entity(gift, {Player, Numbers: {size: 10}, Abilities: [{Id: take, Script: "[GAIN: size points]"}]})
        Strategy(taker, {Numbers: {enough: 5}, Tactics: [{Use: take, If: "points < enough"}]})
        Encounter(alone, {Sides: [[gift]]})"#;
    let set = |set: &[&str]| Plan { set: words(set), ..plan(&["taker"], 1) };
    let score = |numbers: &[&str]| run(pack, set(numbers)).sides[0].score.unwrap().value;
    assert_eq!(
        [score(&[]), score(&["taker.enough=-1"]), score(&["rule.gift.size=2", "entity.gift.size=+20"])],
        [11.0, 1.0, 22.0]
    );
    assert!(refusal(pack, set(&["gift.size=2"])).contains("write `entity.gift.size` or `rule.gift.size`"));
    assert_eq!(run(pack, set(&["gift.spare=2"])).notes, ["this changes nothing, since no script reads `spare`"]);
}

#[test]
fn a_sweep_whose_copies_of_the_pack_would_not_fit_is_refused() {
    let values = (0..100).map(|it| it.to_string()).collect::<Vec<_>>().join(", ");
    let pack = format!("{FIGHT}\nResource(a); Resource(b); Card(pip, {{Each: {{a: [{values}], b: [{values}]}}}})");
    let message = refusal(&pack, Plan { sweep: Some("jab.damage=1..200".into()), ..Plan::default() });
    assert!(message.contains("each value takes a copy of the pack"), "{message}");
}

#[test]
fn a_time_that_no_bot_uses_is_pointed_out() {
    let notes = run(FIGHT, Plan { time: Some(5), ..plan(&["random"], 1) }).notes;
    assert_eq!(notes, ["no bot searches, so a time or a number of iterations changes nothing"]);
}

#[test]
fn a_wrong_number_is_refused_in_words_that_help() {
    let cases = [
        ("jap.damage=1", "did you mean `jab`?"),
        ("jab.damag=1", "did you mean `damage`?"),
        ("venom.stacks=1", "`venom` has no `Numbers`"),
        ("jab.damage", "has no `=`"),
        ("jab=1", "`jab` names none of `Numbers`"),
        ("jab.damage=1}}) Card(x", "expected a number"),
        ("jab.damage=1,5", "expected a number"),
        ("jab.damage=1e3", "expected a number"),
    ];
    for (set, words_of_it) in cases {
        let message = refusal(FIGHT, Plan { set: words(&[set]), ..Plan::default() });
        assert!(message.contains(words_of_it), "{message}");
    }
    let sweep = |values: &str| Plan { sweep: Some(format!("jab.damage={values}")), ..Plan::default() };
    for (values, words) in [("9..4", "write `4..9`"), ("1..2000000000", "at most 200"), ("1..1.5", "list the values")] {
        assert!(refusal(FIGHT, sweep(values)).contains(words), "{values}");
    }
    assert!(
        refusal(FIGHT, Plan { set: words(&["JAB.damage=1", "jab.damage=2"]), ..Plan::default() }).contains("twice")
    );
}

#[test]
fn a_sweep_plays_each_value_as_setting_it_would() {
    let report = run(FIGHT, Plan { sweep: Some("jab.damage=20,2..3,0.5,3".into()), ..plan(&["eager"], 40) });
    let values: Vec<_> = report.sweep.iter().map(|it| (it.value, it.present)).collect();
    assert_eq!(values, [(0.5, false), (2.0, false), (3.0, true), (20.0, false)]);
    for row in &report.sweep {
        let set = run(FIGHT, Plan { set: vec![format!("jab.damage={}", row.value)], ..plan(&["eager"], 40) });
        assert_eq!((row.games, row.wins), (40, set.wins));
    }
    assert!(report.sweep[0].wins < report.sweep[3].wins && report.notes.is_empty());
    let from_20 =
        Plan { sweep: Some("jab.damage=3,20".into()), set: words(&["jab.damage=20"]), ..plan(&["eager"], 40) };
    let from_20 = run(FIGHT, from_20);
    assert_eq!([from_20.sweep[0].wins, from_20.wins], [report.wins, report.sweep[3].wins]);
    assert!(from_20.sweep[1].present && from_20.notes.is_empty());
    let unused = Plan { sweep: Some("jab.damage=1..2".into()), deck: words(&["venom"]), ..plan(&["eager"], 2) };
    assert!(run(FIGHT, unused).notes[0].contains("does this encounter use jab.damage?"));
}

#[test]
fn each_side_has_its_wins_its_score_and_its_abilities() {
    let report = run(RACE, plan(&["idle", "keen"], 6));
    let sides =
        report.sides.iter().map(|it| (it.wins, it.score.unwrap().value, it.abilities["grab"], it.abilities["sulk"]));
    assert_eq!(Vec::from_iter(sides), [(0, 0.0, 0, 0), (6, 1.5, 6, 0)]);
    assert!(report.sides.iter().all(|it| it.score.is_some_and(|it| it.low < it.high) && it.worth.is_none()));
}

#[test]
fn games_at_the_round_limit_and_bots_without_a_seat_are_told_of() {
    assert_eq!([run(RACE, plan(&["idle"], 3)).at_round_limit, run(FIGHT, plan(&["eager"], 3)).at_round_limit], [3, 0]);
    assert_eq!(run(FIGHT, plan(&["eager", "random"], 1)).notes, ["`random` does not play, since side 2 has no player"]);
}

#[test]
fn rotating_tells_a_good_seat_from_a_good_bot() {
    let rotating = |bots| run(RACE, Plan { rotate: true, ..plan(bots, 20) });
    let wins =
        |report: &Report| [&report.sides, &report.by_bot].map(|rows| Vec::from_iter(rows.iter().map(|it| it.wins)));
    let (bot_matters, seat_matters) = (rotating(&["keen", "idle"]), rotating(&["keen", "greedy"]));
    assert_eq!(wins(&bot_matters), [[10, 10], [20, 0]]);
    assert_eq!(wins(&seat_matters), [[20, 0], [10, 10]]);
    assert_eq!([&bot_matters, &seat_matters].map(|it| it.sides[0].worth.unwrap().value), [0.0, 0.5]);
    assert_eq!([bot_matters.by_bot[0].abilities["grab"], bot_matters.sides[0].abilities["grab"]], [20, 10]);
    assert!(refusal(FIGHT, Plan { rotate: true, ..Plan::default() }).contains("needs 2 sides that have a player"));
}

#[test]
fn an_experiment_follows_the_first_bot_round_the_seats() {
    let pack = RACE
        .replace("[GAIN: 3 points]", "[GAIN: gain points]")
        .replace("{For: Players,", "{For: Players, Numbers: {gain: 3},");
    let report = run(&pack, Plan { rotate: true, sweep: Some("race.gain=0,3".into()), ..plan(&["keen", "idle"], 8) });
    assert_eq!((report.follows.as_deref(), report.wins), (Some("keen"), 4));
    assert_eq!([report.sweep[0].wins, report.sweep[1].wins], [0, 8]);
    assert_eq!(report.sweep[0].change.unwrap().value, -1.0);
}
