//! Resources and statuses.

use cardscript::{ActsOn, Cx, Needs, Next, Op, Param, ParamKind, Registry, Spec};

pub(super) fn add(registry: Registry) -> Registry {
    let on_target = |name| {
        let spec = Spec::new(name).param(Param::amount("n")).param(Param::new("status", ParamKind::Status));
        spec.acts_on(ActsOn::Target).cards_too()
    };
    let on_me = |name, kind| {
        Spec::new(name).param(Param::amount("n")).param(Param::new("counter", kind)).acts_on(ActsOn::Me).cards_too()
    };
    let own_stacks = |name| Spec::new(name).needs(Needs::Status).result("amount removed");
    let pool = |name| Param::new(name, ParamKind::CounterOrIntensity);
    registry
        .command(
            on_target("APPLYSTATUSEFFECTSTACKS")
                .also("APPLY")
                .help("Adds n of a status. n may be negative.")
                .result("signed change")
                .handler(gain),
        )
        .command(
            on_target("REMOVESTATUSEFFECTSTACKS")
                .help("Takes n of a status away.")
                .result("amount removed")
                .handler(|cx| Next::Last(Op::remove(cx.who(), cx.counter(1), cx.whole(0).max(0)))),
        )
        .command(on_target("SETSTATUSEFFECTSTACKS").help("Sets a status.").result("signed change").handler(set))
        .command(
            on_me("GAIN", ParamKind::Counter)
                .also("MODCURRENCY")
                .also("GAINELEMENT")
                .help("Adds n to any counter but HEALTH. n may be negative.")
                .result("signed change")
                .handler(gain),
        )
        .command(
            on_me("SET", ParamKind::CounterOrHealth)
                .also("SETCURRENCY")
                .also("SETELEMENT")
                .help("Sets a counter. Setting HEALTH opens no window.")
                .result("signed change")
                .handler(set),
        )
        .command(
            own_stacks("REMOVESTACKS")
                .param(Param::amount("n"))
                .help("In a status, lowers it on its holder.")
                .handler(|cx| remove_stacks(cx, Some(cx.whole(0).max(0)))),
        )
        .command(own_stacks("CLEARSTACKS").help("In a status, takes it off its holder.").handler(|cx| remove_stacks(cx, None)))
        .command(
            Spec::new("DRAINBOTH")
                .param(pool("a"))
                .param(pool("b"))
                .help("Takes the smaller of the two from both. Each is a counter of SELF, or INTENSITY, which is rounded first.")
                .result("amount drained")
                .handler(drain_both),
        )
}

fn gain(cx: &mut Cx<'_>) -> Next {
    Next::Last(Op::gain(cx.who(), cx.counter(1), cx.amount(0)))
}

fn set(cx: &mut Cx<'_>) -> Next {
    Next::Last(Op::set(cx.who(), cx.counter(1), cx.whole(0)))
}

/// With no amount, it removes all.
fn remove_stacks(cx: &Cx<'_>, amount: Option<i32>) -> Next {
    let Some((holder, status)) = cx.status() else { return Next::Done(0) };
    Next::Last(Op::remove(holder, status, amount.unwrap_or_else(|| cx.state().stored(holder, status))))
}

fn drain_both(cx: &mut Cx<'_>) -> Next {
    let level = |cx: &Cx<'_>, param| match cx.counter(param) {
        Some(counter) => cx.state().stored(cx.me(), counter),
        None => cx.intensity().map_or(0, |intensity| cx.round(intensity)),
    };
    let param = cx.stage() as usize;
    if param == 0 {
        let is_alive = cx.state()[cx.me()].is_alive();
        cx.memory()[0] = if is_alive { level(cx, 0).min(level(cx, 1)).max(0) } else { 0 };
    }
    let drained = cx.memory()[0];
    match (param, cx.counter(param)) {
        (2.., _) => Next::Done(drained),
        (_, Some(counter)) => Next::Call(Op::remove(cx.me(), counter, drained)),
        (_, None) => Next::Call(Op::modify(level(cx, param).saturating_sub(drained))),
    }
}
