//! Selecting cards, and narrowing the selection.

use cardscript::{ActsOn, Next, Op, Param, ParamKind, Registry, Sets, Spec};

pub(super) fn add(registry: Registry) -> Registry {
    let selects = |name| Spec::new(name).sets(Sets::Selection).result("cards selected");
    let chooses = |name| selects(name).param(Param::amount("n")).acts_on(ActsOn::Chooser);
    registry
        .command(
            selects("CARDTARGET")
                .param(Param::new("cards", ParamKind::Cards))
                .param(Param::amount("n").optional())
                .help("Selects cards, or the first n of them.")
                .handler(|cx| Next::Last(Op::gather_things(if cx.has(1) { cx.count(1) } else { u32::MAX }))),
        )
        .command(
            chooses("CHOOSECARDS")
                .help("Asks to narrow the selection to n cards. With nobody to ask, it is emptied.")
                .handler(|cx| Next::Last(Op::choose(cx.who(), cx.count(0), cx.count(0)))),
        )
        .command(
            chooses("CHOOSEUPTO")
                .help("Asks to narrow the selection to n cards or fewer. With nobody to ask, it is emptied.")
                .handler(|cx| Next::Last(Op::choose(cx.who(), 0, cx.count(0)))),
        )
        .command(
            selects("CHOOSERANDOMLY")
                .param(Param::amount("n").or(1))
                .help("Narrows the selection to n cards at random.")
                .handler(|cx| Next::Last(Op::pick_at_random(cx.count(0)))),
        )
}
