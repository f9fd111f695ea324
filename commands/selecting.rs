//! Selecting cards, narrowing the selection, and choosing a number.

use cardscript::command::{ActsOn, Basic, Next, Op, Param, ParamKind, Sets, Spec, Wording};
use cardscript::{Registry, ZoneId};

pub(super) fn add(registry: Registry) -> Registry {
    let selects = |name| Spec::new(name).sets(Sets::Selection).result("cards selected");
    let chooses = |name| selects(name).param(Param::amount("n")).acts_on(ActsOn::Chooser);
    registry
        .command(
            selects("CARDTARGET")
                .param(Param::new("cards", ParamKind::Cards))
                .param(Param::amount("n").optional())
                .help("Selects cards, or the first n of them.")
                .text_if("top", |it| it.has(1) && it.zone(0) == Some(ZoneId::DECK), "Select <the {n top of cards}>")
                .text_if("oldest", is_from_a_pile, "Select <the {n oldest of cards}>")
                .text_if("first", |it| it.has(1), "Select <the {n first of cards}>")
                .text("Select <{cards}>")
                .does(Basic::Select),
        )
        .command(
            chooses("CHOOSECARDS")
                .help("Asks to narrow the selection to n cards. With nobody to ask, it is emptied.")
                .text_if("other", |it| !it.is_on_me(), "Select <{n of selected} (chosen by {who})>")
                .text("Choose <{n of selected}>")
                .handler(|cx| Next::Last(Op::choose(cx.who(), cx.count(0), cx.count(0)))),
        )
        .command(
            chooses("CHOOSEUPTO")
                .help("Asks to narrow the selection to n cards or fewer. With nobody to ask, it is emptied.")
                .text_if("other", |it| !it.is_on_me(), "Select <up to {n of selected} (chosen by {who})>")
                .text("Choose <up to {n of selected}>")
                .handler(|cx| Next::Last(Op::choose(cx.who(), 0, cx.count(0)))),
        )
        .command(
            selects("CHOOSERANDOMLY")
                .param(Param::amount("n").or(1))
                .help("Narrows the selection to n cards at random.")
                .text("Select <{n random of selected}>")
                .handler(|cx| Next::Last(Op::pick_at_random(cx.count(0)))),
        )
        .command(
            Spec::new("CHOOSENUMBER")
                .param(Param::amount("low"))
                .param(Param::amount("high"))
                .acts_on(ActsOn::Chooser)
                .help("Asks for a whole number between the two, both included.")
                .text("{who:choose} a number from {low} to {high}")
                .result("number chosen")
                .handler(|cx| Next::Last(Op::choose_number(cx.who(), cx.whole(0), cx.whole(1)))),
        )
}

/// A player would take a pile's "first" card to be the one that came last.
fn is_from_a_pile(it: &Wording) -> bool {
    it.has(1) && matches!(it.zone(0), Some(ZoneId::DISCARD | ZoneId::EXILE))
}
