//! Events to animate: their order, their outcomes, and what each viewer gets of them.

mod games;

use cardscript::command::{ActsOn, Next, Op, Param, Spec};
use cardscript::events::{Event, Operation};
use cardscript::view::{self, Watcher};
use cardscript::{Action, Choice, Content, Context, EntityId, Game, PlayError, QuestionKind, Setup, Step, Thing};

use crate::save_support::entity;

const PACK: &str = r#"
    Settings({StepLimit: 1000000})
    Resource(energy); Resource(plan, {Visible: Owner}); Resource(notch, {Max: 3}); Event(knock)
    Status(block, {Triggers: [{On: IncomingDamage, Script: "[DRAINBOTH: INTENSITY block]"}]})
    Status(thorns, {Triggers: [{On: Hit, Script: "[LOSEHEALTH: STACKS SOURCE]"}]})
    Status(parry, {Triggers: [{On: IncomingDamage, Script: "[PROMPT: \"Prevent it?\"][MAY][CANCEL]"}]})
    Status(dodge, {Triggers: [{On: IncomingDamage, Script: "[CANCEL]"}, {On: IncomingPlay, Of: Foes, Script: "[CANCEL]"}]})
    Status(mirror, {Triggers: [{On: IncomingDamage, Script: "[REDIRECT: SOURCE]"}]})
    Status(ward, {Visible: Owner, Triggers: [{On: IncomingHeal, Script: "[CANCEL]"}]})
    Status(tally, {Triggers: [{On: Gained, Counter: plan, Script: "[GAIN: 1 notch]"}]})
    Card(jab, {Cost: {energy: 1}, Script: "[DAMAGE: 4]"})
    Card(pit, {FaceDown, Destination: play, Script: "[GAIN: 0 notch]",
        Triggers: [{On: HealthLost, In: [play], Script: "[MOVE: discard][HEAL: 1 SELF]"}]})
    Entity(ann, {Player, Health: 20, MaxHealth: 22, Counters: {energy: 3}, Zones: {hand: [jab, pit], deck: [jab]}})
    Entity(bob, {Player, Health: 20, MaxHealth: 22})
    Encounter(duel, {Sides: [[ann], [bob]]})
"#;

/// Bob has those statuses, and it is Ann's turn.
fn duel(statuses: &[(&str, i32)]) -> (Game, EntityId, EntityId) {
    let leech = Spec::new("LEECH").param(Param::amount("n")).acts_on(ActsOn::Target).handler(|cx| match cx.stage() {
        0 => Next::Call(Op::damage(cx.who(), cx.amount(0))),
        _ => Next::Last(Op::heal(cx.me(), cx.last())),
    });
    let content = Content::builder().command(leech).load_text(PACK).unwrap();
    let mut game = Game::new(&content, Setup::encounter("duel"), 1).unwrap();
    let (ann, bob) = (entity(&game, 0), entity(&game, 1));
    for &(status, stacks) in statuses {
        game.edit(|edit| edit.set_counter(bob, content.find(status).unwrap(), stacks)).unwrap();
    }
    game.act(Action::Start).unwrap();
    game.keep_events(true);
    (game, ann, bob)
}

fn run(game: &mut Game, me: EntityId, script: &str) -> Result<Step, PlayError> {
    let ready = game.content().parse(script).unwrap().bind(game, Context::new(me)).unwrap();
    game.act(ready)
}

fn play(game: &mut Game, index: u32) {
    game.begin_as(game.player().unwrap(), &view::Action::Play(index, None)).unwrap();
    game.resolve().unwrap();
}

/// A line for each event but the ends, indented by how deep it is nested.
fn indent(lines: impl Iterator<Item = (i32, String)>, mut depth: i32) -> Vec<String> {
    let line = |(deeper, line): (i32, String)| {
        depth += deeper;
        (deeper >= 0).then(|| format!("{}{line}", "  ".repeat((depth - deeper) as usize)))
    };
    lines.filter_map(line).collect()
}

fn outline(game: &Game, depth: i32) -> Vec<String> {
    let who = |thing: Thing| game.narrator().thing(thing);
    let line = |event| match event {
        Event::Play(it) => {
            (1, format!("{} at {:?}", game.narrator().cause(&it.cause), it.target.map(|it| it.number())))
        }
        Event::Trigger(it) => (1, format!("{} on {:?}", game.narrator().cause(&it.cause), it.window)),
        Event::Statement(token) => (1, token.to_string()),
        Event::Impact(it) => {
            let (to, cancelled) = (who(it.receiver), if it.cancelled { ", cancelled" } else { "" });
            (0, format!("= {} to {to}: {}, {}, {}{cancelled}", who(it.recipient), it.meant, it.amount, it.result))
        }
        Event::Change(change) => (0, game.narrator().change(&change).unwrap_or_default()),
        Event::End => (-1, String::new()),
        other => (0, format!("{other:?}")),
    };
    indent(game.events().into_iter().map(line), depth)
}

fn seen(watcher: &mut Watcher, game: &Game) -> Vec<String> {
    let line = |event| match event {
        view::Event::Play(it) => (1, format!("{:?} {:?} at {:?}", it.by.0, it.card.map(|it| it.1.kind), it.target)),
        view::Event::Trigger(it) => (1, format!("{:?} on {}", it.by.0, it.window)),
        view::Event::Statement(token) => (1, token.text),
        view::Event::Impact(it) => {
            (0, format!("= {:?}: {}, {}, {:?}, {}", it.operation, it.meant, it.amount, it.result, it.cancelled))
        }
        view::Event::Changes(delta) => {
            (0, format!("{} changes", delta.effects.iter().flat_map(|it| &it.changes).count()))
        }
        view::Event::End => (-1, String::new()),
        other => (0, format!("{other:?}")),
    };
    indent(watcher.events(game).events.into_iter().map(line), 0)
}

fn outcomes(game: &Game) -> Vec<(Operation, String)> {
    let outcome = |event| if let Event::Impact(it) = event { Some(it.operation) } else { None };
    let lines = outline(game, 9).into_iter().filter_map(|line| Some(line.trim().strip_prefix("= ")?.to_owned()));
    game.events().into_iter().filter_map(outcome).zip(lines).collect()
}

#[test]
fn a_blocked_attack_is_told_before_the_thorns_that_answer_it() {
    let (mut game, ..) = duel(&[("block", 9), ("thorns", 2)]);
    play(&mut game, 0);
    assert_eq!(
        outline(&game, 0),
        [
            "ann: card `jab` at Some(1)",
            "  ann: energy 3 → 2",
            "  jab: hand → play",
            "  [DAMAGE: 4]",
            "    bob: status `block` on IncomingDamage",
            "      [DRAINBOTH: INTENSITY block]",
            "        bob: block 9 → 5",
            "        = bob to bob: 4, 4, 4",
            "    = bob to bob: 4, 0, 0",
            "    bob: status `thorns` on Hit",
            "      [LOSEHEALTH: STACKS SOURCE]",
            "        ann: HEALTH 20 → 18",
            "        = ann to ann: 2, 2, 2",
            "  jab: play → discard"
        ]
    );
}

#[test]
fn a_parry_asks_of_an_attack_that_has_been_announced() {
    let (mut game, ann, bob) = duel(&[("parry", 1)]);
    play(&mut game, 0);
    assert_eq!(
        outline(&game, 0)[3..],
        ["  [DAMAGE: 4]", "    bob: status `parry` on IncomingDamage", "      [PROMPT: \"Prevent it?\"]"]
    );

    let question = game.view_question(bob).unwrap();
    let event = question.interrupts.unwrap();
    assert_eq!((&*question.prompt, question.kind), ("Prevent it?", QuestionKind::YesOrNo));
    assert_eq!(question.options, ["Yes", "No"]);
    assert_eq!((&*event.window, event.source, event.target), ("IncomingDamage", 0, Some(1)));
    assert_eq!((event.amount.as_deref(), &*event.text), (Some("4"), "You would take 4 damage (source: Ann)."));
    assert_eq!(game.interrupted().map(|it| (it.source, it.amount)), Some((ann, cardscript::Fraction::from(4))));

    // A host that opens a save hears of the attack too.
    let (mut loaded, _) = Game::load(game.content(), &game.save()).unwrap();
    assert_eq!(
        seen(&mut Watcher::new(&mut loaded, bob), &loaded),
        ["Card(\"jab\") Some(\"jab\") at Some(1)", "  [DAMAGE: 4]", "    Status(\"parry\") on IncomingDamage"]
    );
    for game in [&mut game, &mut loaded] {
        game.answer(&[Choice::Yes]).unwrap();
        game.resolve().unwrap();
        assert_eq!(
            outline(game, 3),
            ["      [MAY]", "      [CANCEL]", "    = bob to bob: 4, 0, 0, cancelled", "  jab: play → discard"]
        );
    }
}

#[test]
fn each_recipient_has_its_outcome() {
    let outcomes_of = |statuses, script| {
        let (mut game, ann, _) = duel(statuses);
        run(&mut game, ann, script).unwrap();
        let name = |operation| format!("{operation:?}").split('(').next().unwrap().to_owned();
        outcomes(&game).into_iter().map(|(operation, line)| format!("{} {line}", name(operation))).collect::<Vec<_>>()
    };
    assert_eq!(
        outcomes_of(&[], "[DAMAGE: 30 ALLPLAYERS]"),
        ["Damage ann to ann: 30, 30, 20", "Damage bob to bob: 30, 30, 20"]
    );
    assert_eq!(outcomes_of(&[("mirror", 1)], "[DAMAGE: 7/2]"), ["Damage bob to ann: 3.5, 3, 3"]);
    assert_eq!(
        outcomes_of(&[("ward", 1)], "[HEAL: 5 ALLPLAYERS]"),
        ["Heal ann to ann: 5, 5, 2", "Heal bob to bob: 5, 0, 0, cancelled"]
    );
    assert_eq!(
        outcomes_of(&[("block", 1)], "[LEECH: 4 FOE]"),
        ["Remove bob to bob: 1, 1, 1", "Damage bob to bob: 4, 3, 3", "Heal ann to ann: 3, 3, 2"]
    );
    assert_eq!(
        outcomes_of(&[], "[GAIN: 5 notch][SPEND: 2 notch][DRAW: 3][EMIT: knock 2 SELF]"),
        [
            "Gain ann to ann: 5, 5, 3",
            "Remove ann to ann: 2, 2, 2",
            "Draw ann to ann: 3, 3, 1",
            "Emit ann to ann: 2, 2, 2"
        ]
    );
    assert_eq!(
        outcomes_of(&[], "[CARDTARGET: hand 1][MOVE: discard][REMOVE][SIGNAL: done]"),
        ["Move jab to jab: 1, 1, 1", "Other jab to jab: 0, 0, 1"]
    );
}

#[test]
fn a_play_that_is_countered_says_so() {
    let (mut game, ..) = duel(&[("dodge", 1)]);
    play(&mut game, 0);
    assert_eq!(outcomes(&game), [(Operation::Play, "bob to bob: 1, 0, 0, cancelled".to_owned())]);
}

#[test]
fn what_is_abandoned_ends_before_it_is_taken_back() {
    let is_undone = |events: &[Event]| events.iter().all(|it| matches!(it, Event::Change(it) if it.undoes()));
    let (mut game, ann, _) = duel(&[("parry", 1)]);
    play(&mut game, 0);
    game.cancel().unwrap();
    assert!(game.events()[..3].iter().all(|it| *it == Event::End) && is_undone(&game.events()[3..]));
    assert_eq!(game.events().len(), 5);

    // Of a step that fails, the host hears only the end of what it knew of.
    run(&mut game, ann, "[DAMAGE: 1][REPEAT: 2000000][GAIN: 0 notch]").unwrap();
    game.answer(&[Choice::Yes]).unwrap();
    assert!(matches!(game.resolve(), Err(PlayError::Limit { .. })));
    assert_eq!(game.events(), [Event::End, Event::End, Event::End]);
}

#[test]
fn a_step_keeps_only_so_many_events_but_all_its_changes() {
    let (mut game, ann, _) = duel(&[]);
    let mut watcher = Watcher::new(&mut game, ann);
    run(&mut game, ann, "[REPEAT: 100000][GAIN: 1 energy]").unwrap();
    let count = |is: fn(&Event) -> bool| game.events().iter().filter(|it| is(it)).count();
    assert_eq!((count(|it| *it == Event::Skipped), count(|it| matches!(it, Event::Change(_)))), (1, 100_000));
    assert_eq!(count(|it| matches!(it, Event::Play(_) | Event::Statement(_))), count(|it| *it == Event::End));
    assert!(game.events().len() < 200_000);
    let events = watcher.events(&game);
    assert!(events.events.contains(&view::Event::Skipped) && events.bytes() < view::Delta::MOST_BYTES + 2000);
}

#[test]
fn a_face_down_card_is_named_once_it_shows_itself() {
    let (mut game, ann, bob) = duel(&[]);
    let [mut hers, mut his] = [ann, bob].map(|it| Watcher::new(&mut game, it));
    play(&mut game, 1);
    assert_eq!(
        seen(&mut hers, &game),
        [
            "Card(\"pit\") Some(\"pit\") at None",
            "  1 changes",
            "  [GAIN: 0 notch]",
            "    = Gain(\"notch\"): 0, 0, Some(0), false",
            "  1 changes"
        ]
    );
    assert_eq!(seen(&mut his, &game), ["Hidden None at None", "  2 changes"]);
    run(&mut game, bob, "[DAMAGE: 3]").unwrap();
    assert_eq!(
        seen(&mut his, &game),
        [
            "Host None at Some(0)",
            "  [DAMAGE: 3]",
            "    1 changes",
            "    = Damage: 3, 3, Some(3), false",
            "    Card(\"pit\") on HealthLost",
            "      [MOVE: discard]",
            "        1 changes",
            "        = Move: 1, 1, Some(1), false",
            "      [HEAL: 1 SELF]",
            "        1 changes",
            "        = Heal: 1, 1, Some(1), false"
        ]
    );
    assert_eq!(seen(&mut his, &game), [""; 0], "a step is told once");
}

#[test]
fn a_player_is_not_told_what_a_secret_did() {
    let seen_by_ann = |statuses, script| {
        let (mut game, ann, _) = duel(statuses);
        let mut watcher = Watcher::new(&mut game, ann);
        run(&mut game, ann, script).unwrap();
        seen(&mut watcher, &game)
    };
    // Bob has health to gain in one, and a ward in the other.
    assert_eq!(seen_by_ann(&[("ward", 1)], "[HEAL: 5 FOE]"), seen_by_ann(&[("HEALTH", 22)], "[HEAL: 5 FOE]"));
    let script = "[BY: ALLFOES]<[REQUIRES: plan = 1][GAIN: 1 plan]><[ELSE][GAIN: 2 plan]>";
    assert_eq!(seen_by_ann(&[("plan", 1), ("tally", 1)], script), seen_by_ann(&[("tally", 1)], script));
    assert_eq!(
        seen_by_ann(&[("tally", 1)], script),
        ["Host None at None", "  Status(\"tally\") on Gained", "    [GAIN: 1 notch]", "      1 changes"]
    );
}

#[test]
fn a_viewer_is_told_the_names_of_what_it_sees_played_and_triggered() {
    let (mut game, _, bob) = duel(&[("thorns", 1)]);
    let mut watcher = Watcher::new(&mut game, bob);
    let mut names_of_a_play = || {
        play(&mut game, 0);
        let names = watcher.events(&game).events.into_iter().filter_map(|event| match event {
            view::Event::Play(view::Play { name, .. }) | view::Event::Trigger(view::Trigger { name, .. }) => Some(name),
            _ => None,
        });
        names.collect::<Vec<_>>()
    };
    assert_eq!(names_of_a_play(), ["Jab", "Thorns"]);
    assert_eq!(names_of_a_play(), [""], "the pit is face down");
}

#[test]
fn an_edit_that_panics_leaves_no_change_and_no_event() {
    let (mut game, ann, _) = duel(&[]);
    let (before, energy) = (game.state().clone(), game.content().find("energy").unwrap());
    let half_done = std::panic::AssertUnwindSafe(|| {
        game.edit::<()>(|edit| edit.set_counter(ann, energy, 9).map(|()| panic!("the host's own fault")))
    });
    assert!(std::panic::catch_unwind(half_done).is_err());
    assert!(*game.state() == before && game.events().is_empty());
    game.act(Action::EndTurn).unwrap();
}
