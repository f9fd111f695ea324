//! A game's own commands and values.

use cardscript::command::{ActsOn, Basic, GameValue, Next, Op, Param, Spec};
use cardscript::{Choice, Content, ContentBuilder, PlayError, Registry, Step};

use crate::table::Table;

mod data;
mod failures;
mod questions;
mod words;

// Compiling the standard commands out here proves that they need nothing private.
#[path = "../../commands/mod.rs"]
mod standard;

#[test]
fn the_standard_commands_work_from_outside_the_crate() {
    let mut table = Table::with(ContentBuilder::new(standard::add_to(Registry::bare())));
    table.run("[DAMAGE: 3 ALLFOES]");
    assert_eq!(table.health(table.rats[0]), 27);
}

#[test]
fn a_command_can_ask_and_remember_between_its_operations() {
    let gamble =
        Spec::new("GAMBLE").param(Param::amount("n")).acts_on(ActsOn::Target).result("health lost").handler(|cx| {
            match cx.stage() {
                0 => Next::Call(Op::roll(cx.whole(0), cx.whole(0))),
                1 => {
                    cx.memory()[0] = cx.last();
                    Next::Call(Op::ask(cx.me()))
                }
                _ => Next::Last(Op::damage(cx.who(), cx.memory()[0] * cx.last())),
            }
        });
    let mut table = Table::with(Content::builder().command(gamble));
    assert_eq!(table.run("[GAMBLE: 7 ALLFOES][GAIN: RESULT gold]"), Step::Asks);
    for answer in [Choice::No, Choice::Yes] {
        table.game = table.game.clone();
        table.game.answer(&[answer]).unwrap();
        table.game.resolve().unwrap();
    }
    assert_eq!(table.rats.map(|rat| table.health(rat)), [30, 23]);
    assert_eq!(table.game.counter(table.hero, table.counter("gold")), 7);
}

#[test]
fn a_games_command_takes_a_standard_name_and_its_value_is_an_amount() {
    let heal =
        Spec::new("heal").param(Param::amount("n")).handler(|cx| Next::Last(Op::lose_health(cx.me(), cx.amount(0))));
    let twice = GameValue::new("TWICE", |reading| reading.argument(0) + reading.argument(0)).arguments(1);
    let mut table = Table::with(Content::builder().command(heal).value(twice));
    table.run("[HEAL: twice(energy)]");
    assert_eq!(table.health(table.hero), 44);
    assert_eq!(table.content.parse("[HEAL: TWICE(1, 2)]").unwrap_err()[0].message(), "TWICE takes 1 amount");
}

#[test]
fn a_handler_that_never_ends_passes_the_step_limit() {
    let mut table = Table::with(Content::builder().command(Spec::new("SPIN").handler(|_| Next::Call(Op::roll(1, 2)))));
    assert!(matches!(table.game.act(table.script("[SPIN]")), Err(PlayError::Limit { .. })));
}

#[test]
fn a_command_that_no_script_could_name_is_refused() {
    let errors = Content::builder().command(Spec::new("2 fast").handler(|_| Next::Done(0))).load_text("").unwrap_err();
    assert!(errors[0].message().contains("cannot be registered"));
}

#[test]
fn a_spec_that_could_not_work_is_refused_at_load() {
    let spec = || Spec::new("ODD").param(Param::amount("n"));
    let refusal = |builder: ContentBuilder| builder.load_text("").unwrap_err().to_string();
    assert!(refusal(Content::builder().command(spec().does(Basic::Damage))).contains("`acts_on`"));
    assert!(refusal(Content::builder().command(spec().acts_on(ActsOn::Me).does(Basic::Gain))).contains("a counter"));
    let twice = spec().param(Param::amount("n")).handler(|_| Next::Done(0));
    assert!(refusal(Content::builder().command(twice)).contains("one name"));
}
