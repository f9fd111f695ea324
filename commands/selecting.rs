//! Selecting cards, narrowing the selection or the target, and choosing a number or a value.

use cardscript::command::{ActsOn, Basic, Needs, Next, Op, Param, ParamKind, Sets, Spec, Wording};
use cardscript::{Registry, ZoneId};

pub(super) fn add(registry: Registry) -> Registry {
    let selects = |name| Spec::new(name).sets(Sets::Selection).result("cards selected");
    let chooses = |name| selects(name).narrows().param(Param::amount("n")).acts_on(ActsOn::Chooser);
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
            selects("TOPCARDS")
                .param(Param::amount("n"))
                .acts_on(ActsOn::Me)
                .help(
                    "Selects the top n cards of the deck. If it has fewer, the discard is shuffled and put under them.",
                )
                .text("Select <the {n top of deck}>")
                .handler(|cx| Next::Last(Op::top_cards(cx.who(), cx.count(0)))),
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
            selects("CHOOSEBETWEEN")
                .narrows()
                .param(Param::amount("low"))
                .param(Param::amount("high"))
                .acts_on(ActsOn::Chooser)
                .help("Asks to narrow the selection to between that many cards. With fewer, it keeps them all.")
                .text_if(
                    "other",
                    |it| !it.is_on_me(),
                    "Select <between {low} and {high} of {selected} (chosen by {who})>",
                )
                .text_if("up-to", is_up_to, "Choose <up to {high of selected}>")
                .text_if("plain", is_a_range, "Choose <{low} to {high of selected}>")
                .text("Choose <between {low} and {high} of {selected}>")
                .handler(|cx| {
                    let (one, other) = (cx.count(0), cx.count(1));
                    Next::Last(Op::choose(cx.who(), one.min(other), one.max(other)))
                }),
        )
        .command(
            selects("CHOOSERANDOMLY")
                .narrows()
                .at_random()
                .param(Param::amount("n").or(1))
                .help("Narrows the selection to n cards at random.")
                .text("Select <{n random of selected}>")
                .handler(|cx| Next::Last(Op::pick_at_random(cx.count(0)))),
        )
        .command(
            selects("ARRANGE")
                .acts_on(ActsOn::Chooser)
                .help("Asks for the order of the selection, in which a MOVE then puts the cards.")
                .text_if("other", |it| !it.is_on_me(), "Select <{selected} (in an order chosen by {who})>")
                .text("Arrange <{selected} (in any order)>")
                .handler(|cx| Next::Last(Op::arrange(cx.who()))),
        )
        .command(
            Spec::new("CHOOSETARGETS")
                .param(Param::amount("n"))
                .param(Param::amount("most").optional())
                .needs(Needs::Target)
                .sets(Sets::Target)
                .help("Asks SELF to narrow the target to n entities, or to between n and `most`.")
                .text_if("up-to", is_up_to, "Choose up to {most of selected}")
                .text_if("plain", is_a_range, "Choose {n} to {most of selected}")
                .text_if("between", |it| it.has(1), "Choose between {n} and {most} of {selected}")
                .text("Choose {n of selected}")
                .result("targets chosen")
                .handler(|cx| {
                    let (one, other) = (cx.count(0), cx.count(usize::from(cx.has(1))));
                    Next::Last(Op::choose_targets(cx.me(), one.min(other), one.max(other)))
                }),
        )
        .command(
            Spec::new("CHOOSEVALUE")
                .param(Param::new("counter", ParamKind::Values))
                .acts_on(ActsOn::Chooser)
                .help("Asks for one of a resource's named values. It sets no counter.")
                .text("{who:choose} {counter}")
                .result("value chosen")
                .handler(|cx| Next::Last(Op::choose_value(cx.who(), cx.counter(0)))),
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

fn is_up_to(it: &Wording) -> bool {
    it.has(1) && it.number(0) == Some(0.into())
}

/// As in "1 to 3 cards".
fn is_a_range(it: &Wording) -> bool {
    it.number(0).zip(it.number(1)).is_some_and(|(low, high)| low >= 1.into() && low < high)
}

/// A player would take a pile's "first" card to be the one that came last.
fn is_from_a_pile(it: &Wording) -> bool {
    it.has(1) && matches!(it.zone(0), Some(ZoneId::DISCARD | ZoneId::EXILE))
}
