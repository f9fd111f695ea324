//! From token text to a delta.

use cardscript::command::ParamKind;
use cardscript::script::{Item, Place, RequiredContext};
use cardscript::state::Origin;
use cardscript::{Choice, Content, Context, Limit, PlayError, Step, Stop};

use crate::table::{PACK, Table};

#[test]
fn a_parsed_script_is_walked_as_it_was_written() {
    let parsed = Table::new().content.parse("[target: FOE] {[REQUIRES: gold>1][gain: gold 2]} [RESET]").unwrap();
    let [Item::Statement(first), Item::Scope(scope), Item::Statement(last)] = &parsed.items()[..] else { panic!() };
    assert_eq!((first.name(), first.command().name(), last.index()), ("TARGET", "SETTARGET", 3));
    let Item::Statement(gain) = &scope.items()[1] else { panic!() };
    let arguments: Vec<_> = gain.arguments().iter().map(|it| (it.to_string(), it.param().kind())).collect();
    assert_eq!(arguments, [("gold".into(), ParamKind::Counter), ("2".into(), ParamKind::Amount)]);
    assert_eq!(parsed.to_string(), "[TARGET: FOE]<[REQUIRES: gold > 1][GAIN: gold 2]>[RESET]");
}

#[test]
fn a_script_knows_the_context_that_it_needs() {
    let content = Table::new().content;
    let needs = |text| content.parse(text).unwrap().required_context();
    assert_eq!(needs("[DAMAGE: 1]"), RequiredContext::Foe);
    assert_eq!(needs("[HEAL: 1 ALLY]"), RequiredContext::Ally);
    assert_eq!(needs("[MAY][DAMAGE: 1]"), RequiredContext::Nothing);
}

#[test]
fn changed_copies_are_checked() {
    let parsed = Table::new().content.parse("[DAMAGE: 1][GAIN: 2 gold]").unwrap();
    let changed = parsed.prepend("[DRAW: 1] # first").unwrap().replace_statement(1, "").unwrap();
    assert_eq!(changed.replace_argument(1, 0, "level -1").unwrap().to_string(), "[DRAW: 1][GAIN: level-1 gold]");
    assert!(parsed.append("[MODIFY: 1]").is_err());
    assert!(parsed.replace_argument(0, 0, "1][HEAL: 9").is_err());
    assert!(parsed.replace_statement(2, "").is_err());
}

#[test]
fn binding_refuses_what_does_not_fit() {
    let Table { game, content, hero, rats } = Table::new();
    let bind = |text, target| content.parse(text).unwrap().bind(&game, Context::new(hero).target(target)).err();
    assert_eq!(bind("[DAMAGE: 1]", hero), Some(PlayError::WrongTarget));
    assert_eq!(bind("[DRAW: 1]", rats[0]), Some(PlayError::TakesNoTarget));
    let foreign = Content::builder().load_text(PACK).unwrap().parse("").unwrap();
    assert_eq!(
        foreign.bind(&game, Context::new(hero)).unwrap_err().to_string(),
        "that script does not belong to this game"
    );
    let trigger =
        content.parse_for(Place::Trigger(cardscript::content::Window::Hit), "[HEAL: INTENSITY SELF]").unwrap();
    assert!(matches!(trigger.bind(&game, Context::new(hero)), Err(PlayError::WrongPlace(_))));
}

#[test]
fn a_bound_script_is_checked_again_when_it_begins() {
    let mut table = Table::new();
    let aimed = Context::new(table.hero).target(table.rats[0]);
    let ready = table.content.parse("[DAMAGE: 99]").unwrap().bind(&table.game, aimed).unwrap();
    table.game.act(&ready).unwrap();
    assert_eq!(table.game.act(ready), Err(PlayError::WrongTarget));
}

#[test]
fn tokens_come_one_at_a_time_each_with_its_own_changes() {
    let mut table = Table::new();
    table.run("[SETTARGET: ALLFOES(IT.HEALTH > 0)][APPLY: 2 block][APPLY: 1 barbs]");
    let card = table.in_hand("jab");
    table.game.begin(cardscript::Action::Play { card, target: Some(table.rats[1]) }).unwrap();
    let mut log = Vec::new();
    while let step @ (Step::Fired | Step::Changed) = table.game.step().unwrap() {
        let narrator = table.game.narrator();
        let changes: Vec<_> = table.game.changes().iter().filter_map(|change| narrator.change(change)).collect();
        let token = if step == Step::Fired { narrator.token(table.game.token()) } else { String::new() };
        log.push(format!("{token} | {}", changes.join("; ")));
    }
    assert_eq!(
        log,
        [
            " | hero: energy 3 → 2; jab: hand → play",
            "[DRAINBOTH: INTENSITY block] | rat#2: block 2 → 0",
            "[DAMAGE: 6] → rat#2 (6) | rat#2: HEALTH 30 → 26",
            "[DAMAGE: STACKS SOURCE] → hero (1) | hero: HEALTH 50 → 49",
            " | jab: play → discard",
        ]
    );
    let delta = table.game.action_delta();
    let thorns = delta.changes()[4].cause();
    assert_eq!((thorns.origin(), thorns.actor()), (Origin::Status(table.counter("barbs")), Some(table.rats[1])));
    assert_eq!(table.content.statement(thorns), Some("[DAMAGE: STACKS SOURCE]"));
}

#[test]
fn a_delta_fits_only_its_own_state() {
    let mut table = Table::new();
    let before = table.game.state().clone();
    table.run("[GAIN: 1 gold][DAMAGE: 3 ALLFOES]");
    let (delta, mut state) = (table.game.delta(), before.clone());
    assert_eq!(delta.revert(&mut state).unwrap_err().index, 2);
    assert_eq!(state, before);
    delta.apply(&mut state).unwrap();
    assert_eq!(&state, table.game.state());
}

#[test]
fn a_cancel_reaches_the_host_as_the_inverse_delta() {
    let mut table = Table::new();
    assert_eq!(table.run("[SIGNAL: flash][GAIN: 1~9 gold][MAY][DRAW: 1]"), Step::Asks);
    let shown = table.game.delta();
    assert!(matches!(table.game.answer(&[Choice::Yes, Choice::Yes]), Err(PlayError::WrongAnswer { .. })));
    table.game.cancel().unwrap();
    assert_eq!(table.game.delta(), shown.inverse());
    assert_eq!((shown.signals().count(), table.game.delta().signals().count()), (1, 0));
}

#[test]
fn a_loop_is_named_and_undone() {
    let mut table = Table::new();
    let before = table.game.state().clone();
    let error = table.game.act(table.script("[APPLY: 1 greed SELF][GAIN: 1 gold]")).unwrap_err();
    assert!(matches!(error, PlayError::Limit { limit: Limit::Steps, .. }));
    assert!(error.to_string().contains("status `greed`"), "{error}");
    assert_eq!(table.game.state(), &before);
    let error = table.game.act(table.script("[REPEAT: 999999][GAIN: 1 gold]")).unwrap_err();
    assert!(error.to_string().ends_with("at `[GAIN: 1 gold]`"), "{error}");
}

#[test]
fn a_preview_stops_before_it_would_give_anything_away() {
    let table = Table::new();
    let stops = [
        ("", Stop::Finished),
        ("[MAY]", Stop::Question),
        ("[GAIN: 1d6 gold]", Stop::RandomDraw),
        ("[DRAW: 1]", Stop::HiddenCard),
        ("[REQUIRES: deck IS jab][GAIN: 1 gold]", Stop::HiddenCard),
    ];
    for (rest, stop) in stops {
        let preview = table.game.preview(table.script(&format!("[GAIN: COUNT(deck) gold]{rest}"))).unwrap();
        assert_eq!((preview.stop(), preview.delta().changes().len()), (stop, 1), "{rest}");
    }
}
