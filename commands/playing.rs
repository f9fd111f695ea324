//! Cards that play cards.

use cardscript::Registry;
use cardscript::command::{ActsOn, Basic, Next, Op, Param, ParamKind, Spec};
use cardscript::content::Window;

pub(super) fn add(registry: Registry) -> Registry {
    let on_selection = |name| Spec::new(name).acts_on(ActsOn::Selection);
    registry
        .command(
            on_selection("DESTINATION")
                .param(Param::new("zone", ParamKind::Zone))
                .steers_moves()
                .help(
                    "Says where the selected cards go when their current or next play ends. \
                     In IncomingMove, it says where that card goes instead.",
                )
                .text_if("instead", |it| it.window() == Some(Window::IncomingMove), "Send it to the {zone} instead")
                .text("Send {selected} to the {zone} after play")
                .handler(|cx| Next::Last(Op::set_destination(cx.who(), cx.zone(0)))),
        )
        .command(
            on_selection("PLAY")
                .places_cards()
                .aims_cards()
                .help("Moves each selected card to `play`, and queues a free play of it by SELF, with X at 0.")
                .text("Play {selected} for free")
                .handler(|cx| Next::Last(Op::play(cx.who()))),
        )
        .command(
            on_selection("REPLAY")
                .places_cards()
                .aims_cards()
                .help("Queues one more run of each selected card's script and grants, with no cost, move or window.")
                .text("Repeat the effect of {selected}")
                .does(Basic::Replay),
        )
}
