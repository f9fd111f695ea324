//! The invariants, on generated scripts, games and packs. `FUZZ_GAMES` is how many seeds each encounter is played on.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicI32, Ordering};

use cardscript::command::{ActsOn, GameValue, Next, Op, Param, Spec};
use cardscript::content::{EncounterId, Window};
use cardscript::editor::Vocabulary::{AfterDot, CardSelectors, EntitySelectors, Functions, Operators, Tests, Values};
use cardscript::script::Place;
use cardscript::{Content, ContentBuilder, fuzz};
use proptest::prelude::Strategy;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::sizes::{cases, seed, setting};

const PACK: &str = r#"
    Resource(gold); Status(poison); Event(omen); Card(jab, {Tags: [attack]})
    Alias(VENOM, [n], "[DAMAGE: $n][APPLY: $n poison FOE]")
    Entity(hero, {Player, Health: 30}); Entity(rat, {Health: 9, Intents: [{Name: bite, Script: "[DAMAGE: 1]"}]})
    Settings({Score: gold}); Resource(suit, {Values: [red, blue]}); Zone(market, {Shared})
    Link(rival); Link(kit, {Cards})
"#;

fn with_own_words() -> ContentBuilder {
    let smite = Spec::new("SMITE").param(Param::amount("n")).acts_on(ActsOn::Target);
    Content::builder()
        .command(smite.handler(|cx| Next::Last(Op::lose_health(cx.who(), cx.amount(0)))))
        .value(GameValue::new("TWICE", |reading| reading.argument(0) + reading.argument(0)).arguments(1))
}

fn sample<T>(strategy: impl Strategy<Value = T>, count: u32) -> Vec<T> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

#[test]
fn generated_scripts_parse_and_use_the_whole_language() {
    let content = with_own_words().load_text(PACK).unwrap();
    let places = [
        Place::Host,
        Place::Card,
        Place::Status(Window::IncomingGain),
        Place::Status(Window::Activated),
        Place::CardTrigger(Window::CardMoved),
        Place::Trigger(Window::Died),
    ];
    let mut all = String::new();
    for place in places {
        for text in sample(fuzz::token_text(&content, place), cases(800)) {
            let script = content.parse_for(place, &text).unwrap();
            assert_eq!(content.parse_for(place, &script.to_string()).unwrap(), script);
            all += &text;
        }
    }
    let words: BTreeSet<_> = all.split(|c: char| !c.is_alphanumeric()).collect();
    let commands = content.registry().commands().flat_map(|spec| spec.names()).map(String::as_str);
    let listed = [EntitySelectors, CardSelectors, Values, Functions, Operators, Tests, AfterDot];
    // Only a modifier has a VALUE.
    let listed = listed.into_iter().flat_map(|it| it.words()).copied().filter(|word| *word != "VALUE");
    let others = "VENOM TWICE EVENT COUNTER COUNTCURRENCY COUNTELEMENT COUNTSTACKSSELF COUNTSTACKS SELFHEALTH \
        TARGETHEALTH rival kit red v0 2d6";
    let missing: Vec<_> =
        commands.chain(listed).chain(others.split(' ')).filter(|word| !words.contains(word)).collect();
    assert_eq!(missing, [""; 0]);
    for sign in ["~", " + ", " - ", " * ", " / ", " % ", " != ", " <= ", " ≥ ", ".hand", "1.5", "><[ELSE]"] {
        assert!(all.contains(sign), "{sign}");
    }
}

#[test]
fn the_cases_packs_keep_the_invariants() {
    for file in std::fs::read_dir("tests/cases").unwrap() {
        let path = file.unwrap().path();
        let content = Content::builder().load(&path).unwrap();
        // A pack without an entity has no game.
        if sample(fuzz::tables(&content), 1)[0].game(&content).is_ok() {
            fuzz::check(&content, cases(8), seed()).unwrap_or_else(|failure| panic!("{}: {failure}", path.display()));
        }
    }
}

#[test]
fn generated_packs_keep_the_invariants() {
    fuzz::check_packs(&with_own_words(), cases(150), seed()).unwrap();
}

#[test]
fn generated_packs_ask_from_inside_triggers() {
    let builder = Content::builder();
    let asks_in_a_trigger = |pack: &String| {
        let content = builder.load_text(pack).unwrap();
        let mut game = cardscript::Game::new(&content, cardscript::Setup::encounter("fight"), 0).unwrap();
        for _ in 0..8 {
            if game.question().is_none() && !game.legal_actions().is_empty() {
                let _ = game.act(game.legal_actions().remove(0));
            }
        }
        let origin = game.question().map(|question| question.cause().origin());
        matches!(origin, Some(cardscript::state::Origin::Status(_) | cardscript::state::Origin::Rule(_)))
    };
    let packs = sample(fuzz::packs(&builder).unwrap(), 60);
    assert!(packs.iter().filter(|pack| asks_in_a_trigger(pack)).count() >= 2);
}

#[test]
fn a_command_that_panics_is_found_and_shrunk_to() {
    let brittle = Spec::new("BRITTLE").param(Param::amount("n")).handler(|cx| {
        assert!(cx.whole(0) < 3, "too much");
        Next::Done(0)
    });
    let failure = fuzz::check(&Content::builder().command(brittle).load_text(PACK).unwrap(), 1000, 0).unwrap_err();
    assert_eq!(failure.reason(), "BRITTLE panicked: too much");
    let moves: Vec<_> = failure.case().lines().filter(|line| line.contains("runs")).collect();
    assert!(
        matches!(moves[..], [only] if only.contains("runs [BRITTLE: ") && only.matches('[').count() == 1),
        "{failure}"
    );
}

#[test]
fn a_command_with_state_of_its_own_is_found() {
    let calls = AtomicI32::new(0);
    let fickle = Spec::new("FICKLE")
        .acts_on(ActsOn::Me)
        .handler(move |cx| Next::Last(Op::damage(cx.who(), calls.fetch_add(1, Ordering::Relaxed) % 7)));
    let failure = fuzz::check(&Content::builder().command(fickle).load_text(PACK).unwrap(), 1000, 0).unwrap_err();
    assert!(failure.reason().contains("state of its own") && failure.case().contains("[FICKLE"), "{failure}");
}

#[test]
fn an_encounter_that_loops_is_reported_with_its_seed() {
    let pack = r#"
        Settings({StepLimit: 50})
        Entity(hero, {Player, Health: 5}); Entity(rat, {Health: 5, Intents: [{Script: "[REPEAT: 99][LOGINT: 1]"}]})
        Encounter(pit, {Sides: [[hero], [rat]]})
    "#;
    let failure = fuzz::check_encounter(&Content::builder().load_text(pack).unwrap(), "pit", 3).unwrap_err();
    assert!(failure.reason().contains("rat"), "{failure}");
    assert_eq!(failure.case(), "the encounter pit, seed 3");
}

fn play_every_encounter(pack: &str) {
    let content = Content::builder().load(pack).unwrap();
    let encounters = content.all::<EncounterId>();
    assert!(!encounters.is_empty());
    for game in 0..setting("FUZZ_GAMES", 2) {
        for &encounter in &encounters {
            fuzz::check_encounter(&content, content.about(encounter).id(), seed() + u64::from(game)).unwrap();
        }
    }
    fuzz::check(&content, cases(10), seed()).unwrap();
}

#[test]
fn every_encounter_of_the_starter_plays_to_its_end() {
    play_every_encounter("content/starter");
}

#[test]
fn every_encounter_of_the_duel_plays_to_its_end() {
    play_every_encounter("content/duel");
}
