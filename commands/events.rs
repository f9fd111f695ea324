//! Telling triggers and the host that something happened.

use cardscript::Registry;
use cardscript::command::{ActsOn, Needs, Next, Op, Param, ParamKind, Spec};
use cardscript::content::Window;
use cardscript::state::{Signal, SignalValue};

pub(super) fn add(registry: Registry) -> Registry {
    let leave = Signal::new("leave", []);
    registry
        .command(
            Spec::new("EMIT")
                .param(Param::new("event", ParamKind::Event))
                .param(Param::amount("n").or(1))
                .acts_on(ActsOn::Me)
                .places_cards()
                .help(
                    "Opens the window of a declared event, with the selection as CARD. RESULT is 0 if it is cancelled.",
                )
                .text_if("amount", |it| it.number(1) != Some(1.into()), "Trigger {event} ({n}) {for who}")
                .text("Trigger {event} {for who}")
                .result("final amount")
                .handler(|cx| Next::Last(Op::emit(cx.who(), cx.event(0), cx.amount(1)))),
        )
        .command(
            Spec::new("REDIRECT")
                .param(Param::new("entity", ParamKind::Entities))
                .needs(Needs::Windows(&[
                    Window::IncomingDamage,
                    Window::IncomingHeal,
                    Window::IncomingGain,
                    Window::IncomingPlay,
                ]))
                .help(
                    "Ends the window and opens it again about the first of those that is alive. \
                     In IncomingPlay, it changes the opening answer.",
                )
                .text("Redirect it {to the first entity}")
                .handler(|cx| Next::Last(Op::redirect(cx.first_living(0)))),
        )
        .command(
            Spec::new("SIGNAL")
                .param(Param::new("name", ParamKind::Signal))
                .help("Tells the host, through the delta. A value is a rounded amount or a quoted text.")
                .text("Announce {name}")
                .handler(|cx| Next::Last(Op::signal(cx.signal(0)))),
        )
        .command(
            Spec::new("LOGINT")
                .param(Param::amount("n"))
                .help("Short for `[SIGNAL: log n]`.")
                .text("Record {n}")
                .handler(|cx| Next::Last(Op::signal(Signal::new("log", [SignalValue::Amount(cx.whole(0))])))),
        )
        .command(
            Spec::new("GOTO")
                .param(Param::new("name", ParamKind::Word))
                .help("Short for `[SIGNAL: goto \"name\"]`.")
                .text("Go to {name}")
                .handler(|cx| Next::Last(Op::signal(Signal::new("goto", cx.word(0).map(SignalValue::Text))))),
        )
        .command(
            Spec::new("LEAVE")
                .help("Short for `[SIGNAL: leave]`.")
                .text("Leave")
                .handler(move |_| Next::Last(Op::signal(leave.clone()))),
        )
}
