//! Handlers that fail their action, that panic, and that never end.

use std::time::Duration;

use cardscript::bots::Greedy;
use cardscript::command::{ActsOn, CommandError, GameSelector, GameValue, Next, Op, Param, Spec};
use cardscript::events::Event;
use cardscript::save::{Opened, Replay};
use cardscript::view::Viewer;
use cardscript::{Action, Bot, Choice, Content, ContentBuilder, Decision, Game, PlayError, Setup, Step};

use crate::table::{PACK, Table};

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("door {0} is locked")]
struct Locked(i32);

/// Each of these goes wrong if it is given anything but 0.
fn faulty() -> ContentBuilder {
    let check = |n: i32| assert!(n == 0, "not {n}");
    let spec = |name| Spec::new(name).param(Param::amount("n"));
    let value = GameValue::new("BADVALUE", move |it| (check(it.whole(0)), 1.into()).1);
    let selector = GameSelector::entities("BADSELECTOR", move |it| (check(it.whole(0)), vec![it.me()]).1);
    Content::builder()
        .command(spec("DOOR").handler(|cx| match cx.whole(0) {
            0 => Next::Done(0),
            1 => Next::Fail(CommandError::of("locked", Locked(1))),
            _ => Next::Fail(CommandError::new("walled", "there is a wall").open()),
        }))
        .command(spec("BADHANDLER").handler(move |cx| match cx.stage() {
            0 => Next::Call(Op::heal(cx.me(), 1)),
            _ => (check(cx.whole(0)), Next::Done(0)).1,
        }))
        .command(Spec::new("READS").handler(|cx| Next::Done(cx.read(cx.me(), cx.content().find("level").unwrap()))))
        .command(spec("BADTEST").text("it is {n}").requires(move |it| (check(it.whole(0)), true).1))
        .value(value.arguments(1))
        .selector(selector.param(Param::amount("n")))
}

fn failure<T: std::fmt::Debug>(result: Result<T, PlayError>) -> CommandError {
    match result {
        Err(PlayError::Failed(error)) => error,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_failed_action_is_rolled_back_and_the_host_gets_its_own_error() {
    let mut table = Table::with(faulty());
    let (before, mut mirror) = (table.game.state().clone(), table.game.state().clone());
    table.game.begin(table.script("[DAMAGE: 5 ALLFOES][DRAW: 1][DOOR: 1]")).unwrap();
    let error = loop {
        let step = table.game.step();
        table.game.delta().apply(&mut mirror).unwrap();
        if step.is_err() {
            break failure(step);
        }
    };
    assert_eq!((error.command(), error.code(), error.message()), ("DOOR", "locked", "door 1 is locked"));
    assert_eq!((error.downcast_ref(), error.downcast_ref::<std::fmt::Error>()), (Some(&Locked(1)), None));
    assert!(*table.game.state() == before && mirror == before && !table.game.is_busy());
    // Nothing of it is left to be taken for a later action's.
    assert!(matches!(table.game.act(table.script("[WHILE: 1][GAIN: 0 gold]")), Err(PlayError::Limit { .. })));
}

#[test]
fn the_events_of_a_failed_action_are_ended_and_taken_back() {
    let pack =
        format!(r#"{PACK} Status(trap, {{Triggers: [{{On: DamageTaken, Script: "[HEAL: 1 SELF][BADHANDLER: 1]"}}]}})"#);
    for (script, is_stepped) in
        ["[DOOR: 1]", "[APPLY: 1 trap ALLFOES][DAMAGE: 2 ALLFOES]"].map(|it| [(it, true), (it, false)]).concat()
    {
        let mut table = Table::of(faulty(), &pack);
        table.game.keep_events(true);
        let (mut untouched, mut events) = (table.game.clone(), Vec::new());
        table.game.begin(table.script(&format!("[DAMAGE: 5 ALLFOES]{script}"))).unwrap();
        while table.game.is_busy() {
            _ = if is_stepped { table.game.step() } else { table.game.resolve() };
            events.extend(table.game.events());
        }
        let count = |is_one: fn(&Event) -> bool| events.iter().filter(|it| is_one(it)).count();
        let begun = count(|it| matches!(it, Event::Play(_) | Event::Trigger(_) | Event::Statement(_)));
        assert_eq!((begun, begun > 0), (count(|it| *it == Event::End), is_stepped), "{script}");
        let made = count(|it| matches!(it, Event::Change(it) if !it.undoes()));
        assert_eq!(made, count(|it| matches!(it, Event::Change(it) if it.undoes())), "{script}");

        let next = table.script("[DAMAGE: 1 ALLFOES]");
        untouched.keep_events(true);
        assert_eq!((table.game.act(&next), table.game.events()), (untouched.act(&next), untouched.events()));
    }
}

#[test]
fn an_open_error_is_translated() {
    let wall = Spec::new("WALL").says("there is a wall");
    let builder =
        Content::builder().command(wall.handler(|_| Next::Fail(CommandError::new("walled", "there is a wall").open())));
    let content =
        builder.load_from(&[("pack.hex", PACK), ("de.ftl", "says-there-is-a-wall = da ist eine Wand")][..]).unwrap();
    assert_eq!(content.translation_mistakes(), []);
    let mut game = Game::new(&content, Setup::encounter("cellar"), 0).unwrap();
    let hero = game.state().entities().next().unwrap().0;
    let action = content.parse("[WALL]").unwrap().bind(&game, cardscript::Context::new(hero)).unwrap();
    let error = Viewer::Player(hero).redact(game.act(action).unwrap_err());
    assert_eq!(content.in_language(&content.language("de").unwrap()).refusal(&error), "da ist eine Wand");
}

#[test]
fn a_player_hears_only_an_error_that_is_open() {
    let mut table = Table::with(faulty());
    let mut heard = |script| Viewer::Player(table.hero).redact(table.game.act(table.script(script)).unwrap_err());
    let (closed, open) = (heard("[DOOR: 1]"), heard("[DOOR: 2]"));
    assert_eq!([closed.to_string(), open.to_string()], ["the action could not be carried out", "there is a wall"]);
    assert_eq!(heard("[BADHANDLER: 1]"), closed);
    let closed = failure::<()>(Err(closed));
    assert_eq!((closed.command(), closed.code(), closed.downcast_ref::<Locked>()), ("", "hidden", None));
}

#[test]
fn a_panic_anywhere_in_a_games_own_rust_leaves_the_game_as_it_was() {
    let pack = format!(
        r#"{PACK} Status(jinx, {{Modifiers: [{{Value: level, Becomes: "BADVALUE(STACKS)"}}]}})
        Status(trap, {{Triggers: [{{On: DamageTaken, Script: "[BADHANDLER: 1]"}}]}})"#
    );
    for (script, name) in [
        ("[BADHANDLER: 1]", "BADHANDLER"),
        ("[APPLY: 1 trap ALLFOES][DAMAGE: 1 ALLFOES]", "BADHANDLER"),
        ("[HEAL: 1+BADVALUE(1)]", "BADVALUE"),
        ("[HEAL: 1 ALLFOES(BADVALUE(1)+IT.HEALTH)]", "BADVALUE"),
        ("[APPLY: 1 jinx SELF][READS]", "BADVALUE"),
        ("[HEAL: 1 BADSELECTOR(1)]", "BADSELECTOR"),
        ("[BADTEST: 1]", "BADTEST"),
        ("[MAY][BADTEST: 1]", "BADTEST"),
    ] {
        let mut table = Table::of(faulty(), &pack);
        let (before, mut replay) = (table.game.save(), Replay::new(&table.game));
        let action = table.script(&format!("[LOSEHEALTH: 5 SELF][MAY][GAIN: 2 gold]{script}"));
        assert_eq!(table.game.act(&action), Ok(Step::Asks));
        let (loaded, opened) = Game::load(&table.content, &table.game.save()).unwrap();
        assert_eq!(opened, Opened::Exactly);
        for game in [&mut table.game.clone(), &mut { loaded }, &mut table.game] {
            game.answer(&[Choice::Yes]).unwrap();
            let error = failure(game.resolve());
            assert_eq!((error.code(), error.message()), ("panic", &*format!("{name} panicked: not 1")), "{script}");
            assert_eq!(game.save(), before, "{script}");
        }
        assert_eq!(table.run("[DAMAGE: 1 ALLFOES]"), Step::Idle);
        replay.record(&table.game);
        assert_eq!(replay.verify(&table.content).unwrap().state(), table.game.state());
    }
}

#[test]
fn what_only_looks_at_a_game_survives_a_panic_too() {
    let cards = r#"Card(test, {Script: "[BADTEST: 1][DAMAGE: 50 ALLFOES]"})
        Card(boom, {Script: "[DAMAGE: 50 ALLFOES][BADHANDLER: 1][HEAL: BADVALUE(1)]"})"#;
    let mut table = Table::of(faulty(), &format!("{PACK} {cards}"));
    table.run("[GENERATECARD: test][MOVE: hand][GENERATECARD: boom][MOVE: hand]");
    let (game, test, boom) = (&table.game, table.in_hand("test"), table.in_hand("boom"));
    let play = |card| Action::Play { card, target: None };
    assert_eq!(failure(game.can_play(test)).command(), "BADTEST");
    assert_eq!(failure(game.clone().begin(play(test))).command(), "BADTEST");
    assert!(!game.legal_actions().contains(&play(test)) && game.legal_actions().contains(&play(boom)));
    assert_eq!(failure(game.preview(play(boom))).command(), "BADHANDLER");
    assert!(game.card_text(boom, None).to_string().starts_with("Deal 50 damage"));
    assert_eq!(game.evaluate(table.hero, "BADVALUE(2)").unwrap_err()[0].message(), "BADVALUE panicked: not 2");
    assert_ne!(Greedy::new(1).decide(game), Some(Decision::Act(play(boom))));
}

#[test]
fn a_call_that_gives_no_error_gives_nothing_of_a_modifier_that_panicked() {
    let pack = r#"Resource(gold); Card(jab, {Cost: {gold: 1}})
        Rule(odd, {Modifiers: [
            {Value: gold, Becomes: "VALUE + 5 + BADVALUE(1)"}, {Value: Cost, Becomes: "VALUE + 5 + BADVALUE(1)"}]})
        Entity(hero, {Player, Health: 5, Counters: {gold: 2}, Zones: {hand: [jab]}}); Encounter(cell, {Sides: hero})"#;
    let game = Game::new(&faulty().load_text(pack).unwrap(), Setup::encounter("cell"), 0).unwrap();
    let (hero, jab) = (game.state().entities().next().unwrap().0, game.state().cards().next().unwrap().0);
    assert_eq!(game.counter(hero, game.content().find("gold").unwrap()), 2);
    assert_eq!(game.cost(jab), []);
}

#[test]
fn a_setup_or_an_edit_that_meets_a_panic_is_refused() {
    let pack = format!(
        r#"{PACK} Status(jinx, {{Modifiers: [{{Value: MAXHEALTH, Becomes: "VALUE+BADVALUE(STACKS)"}}]}})
        Entity(imp, {{Health: 3, Counters: {{jinx: 1}}}}); Encounter(pit, {{Sides: [[hero], [imp]]}})"#
    );
    let mut table = Table::of(faulty(), &pack);
    assert_eq!(failure(Game::new(&table.content, Setup::encounter("pit"), 0)).command(), "BADVALUE");
    let (before, hero, jinx) = (table.game.save(), table.hero, table.counter("jinx"));
    assert_eq!(failure(table.game.edit(|edit| edit.set_counter(hero, jinx, 1))).command(), "BADVALUE");
    assert_eq!(table.game.save(), before);
}

#[test]
fn a_failure_never_ends_the_game_as_stuck() {
    let pack = r#"Entity(hero, {Player, Health: 5, Triggers: [{On: OwnerEndsTurn, Script: "[DOOR: 1]"}]})
        Entity(rat, {Health: 5}); Encounter(cell, {Sides: [[hero], [rat]]})"#;
    let mut game = Game::new(&faulty().load_text(pack).unwrap(), Setup::encounter("cell"), 0).unwrap();
    game.act(Action::Start).unwrap();
    assert_eq!((failure(game.act(Action::EndTurn)).code(), game.outcome()), ("locked", None));
}

#[cfg(feature = "proptest")]
mod fuzzing {
    use cardscript::fuzz::{self, Failure, Fuzzer};

    use super::*;

    /// With only the flow commands beside it, it is soon written.
    fn alone(command: impl Into<cardscript::command::BoundCommand>) -> Content {
        ContentBuilder::new(cardscript::Registry::bare())
            .command(command)
            .load_text("Settings({StepLimit: 5000}); Entity(hero, {Player, Health: 9})")
            .unwrap()
    }

    fn moves_of(failure: &Failure) -> Vec<&str> {
        failure.case().lines().filter_map(|line| Some(line.split_once(" runs ")?.1.trim_end_matches(','))).collect()
    }

    #[test]
    fn a_handler_that_calls_for_ever_is_reported_but_not_one_that_counts_far() {
        let failure =
            fuzz::check(&alone(Spec::new("SPIN").handler(|_| Next::Call(Op::roll(1, 1)))), 100, 0).unwrap_err();
        assert_eq!(failure.reason(), "SPIN never ends: its handler returns `Next::Call` until a limit is passed");
        assert_eq!(moves_of(&failure), ["[SPIN]"], "{failure}");

        let count = Spec::new("FLURRY")
            .param(Param::amount("n").or(i32::MAX))
            .handler(|cx| if cx.stage() < cx.count(0) { Next::Call(Op::roll(1, 1)) } else { Next::Done(0) });
        fuzz::check(&alone(count), 20, 0).unwrap();
    }

    #[test]
    fn a_handler_that_never_returns_is_reported() {
        let stall = Spec::new("STALL").handler(|_| {
            loop {
                std::thread::park();
            }
        });
        let failure = Fuzzer::new(100, 0).patience(Duration::from_millis(500)).check(&alone(stall)).unwrap_err();
        assert_eq!(failure.reason(), "STALL never ends: one call of it does not return");
        assert_eq!(moves_of(&failure), ["[STALL]"], "{failure}");
    }

    #[test]
    fn a_panic_is_reported_and_a_handlers_own_error_is_not() {
        let spec = || Spec::new("ODD").acts_on(ActsOn::Me);
        let failure = fuzz::check(&alone(spec().handler(|_| panic!("oh"))), 100, 0).unwrap_err();
        assert_eq!((failure.reason(), moves_of(&failure)), ("ODD panicked: oh", vec!["[ODD]"]), "{failure}");
        fuzz::check(&alone(spec().handler(|_| Next::Fail(CommandError::new("no", "no")))), 20, 0).unwrap();
    }
}
