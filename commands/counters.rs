//! Resources and statuses.

use cardscript::Registry;
use cardscript::command::{ActsOn, Basic, Needs, Param, ParamKind, Spec, Wording};
use cardscript::content::Window;

const GAIN_WINDOWS: &[Window] = &[Window::OutgoingGain, Window::IncomingGain];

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
                .help("Adds n of a status. n may be negative, and so may RESULT.")
                .text_if("lose", |it| it.is_negative(0), "{who:lose} {-n {status}}")
                .text_if("gain", |it| it.is_on_me() || it.is_on_cards(), "{who:gain} {n {status}}")
                .text("Apply {n {status}} {to who}")
                .passes_through(GAIN_WINDOWS)
                .result("amount added")
                .does(Basic::Gain),
        )
        .command(
            on_target("REMOVESTATUSEFFECTSTACKS")
                .help("Takes n of a status away.")
                .text("{who:lose} {n {status}}")
                .result("amount removed")
                .does(Basic::Remove),
        )
        .command(
            on_target("SETSTATUSEFFECTSTACKS")
                .help("Sets a status.")
                .text_if("zero", is_zero, "{who:lose} all {status}")
                .text("Set {who's} {status} to {n}")
                .result("change")
                .does(Basic::Set),
        )
        .command(
            on_me("GAIN", ParamKind::Counter)
                .also("MODCURRENCY")
                .also("GAINELEMENT")
                .help("Adds n to any counter but HEALTH. n may be negative, and so may RESULT.")
                .text_if("reduce", |it| it.is_shared(1) && it.is_negative(0), "Reduce {who's} {counter} by {-n}")
                .text_if("increase", |it| it.is_shared(1), "Increase {who's} {counter} by {n}")
                .text_if("lose", |it| it.is_negative(0), "{who:lose} {-n {counter}}")
                .text("{who:gain} {n {counter}}")
                .passes_through(GAIN_WINDOWS)
                .result("amount added")
                .does(Basic::Gain),
        )
        .command(
            on_me("SET", ParamKind::CounterOrHealth)
                .also("SETCURRENCY")
                .also("SETELEMENT")
                .help("Sets a counter. Setting HEALTH opens no window.")
                .text_if("zero", is_zero, "{who:lose} all {counter}")
                .text("Set {who's} {counter} to {n}")
                .result("change")
                .does(Basic::Set),
        )
        .command(
            own_stacks("REMOVESTACKS")
                .param(Param::amount("n"))
                .help("In a status, lowers it on its holder.")
                .text("Remove {n {status}}")
                .does(Basic::RemoveStacks),
        )
        .command(
            own_stacks("CLEARSTACKS")
                .help("In a status, takes it off its holder.")
                .text("Remove all {status}")
                .does(Basic::RemoveStacks),
        )
        .command(
            Spec::new("DRAINBOTH")
                .param(pool("a"))
                .param(pool("b"))
                .help(
                    "Takes the smaller of the two from both. Each is a counter of SELF, or INTENSITY, \
                     which is rounded first.",
                )
                .text_if("first", |it| is_spent_on(it, 0, 1), "Spend {a} to reduce {b}, point for point")
                .text_if("second", |it| is_spent_on(it, 1, 0), "Spend {b} to reduce {a}, point for point")
                .text("Reduce {a} and {b} by the lower of the two")
                .result("amount drained")
                .does(Basic::Drain),
        )
}

fn is_zero(it: &Wording) -> bool {
    it.number(0) == Some(0.into()) && !it.is_shared(1)
}

fn is_spent_on(it: &Wording, counter: usize, intensity: usize) -> bool {
    it.counter(counter).is_some() && it.counter(intensity).is_none()
}
