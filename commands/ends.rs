//! Ending the game, and changing whose turn it is.

use cardscript::Registry;
use cardscript::command::{ActsOn, Next, Op, Param, ParamKind, Spec, Wording};
use cardscript::content::Window;

pub(super) fn add(registry: Registry) -> Registry {
    let on_me = |name| Spec::new(name).acts_on(ActsOn::Me);
    registry
        .command(
            on_me("WIN")
                .dead_too()
                .help("Its side wins, when the outcome is next looked at. If two sides have, it is a draw.")
                .text("{who:win} the game")
                .handler(|cx| Next::Last(Op::win(cx.who()))),
        )
        .command(
            on_me("LOSE")
                .dead_too()
                .help("Its side is out: the members die at once, with no IncomingDeath or Died.")
                .text("{who:lose} the game")
                .handler(|cx| Next::Last(Op::lose(cx.who()))),
        )
        .command(
            Spec::new("ENDGAME")
                .help("Ends the game by score, when the outcome is next looked at.")
                .text("End the game")
                .handler(|_| Next::Last(Op::end_game())),
        )
        .command(
            Spec::new("ENDTURN")
                .param(Param::new("who", ParamKind::Entities).optional())
                .help("Ends the present turn once this action is over. The first of `who` that is alive goes next.")
                .text_if("between-self", |it| is_between_turns(it) && it.is_me(0), "{who:take} the next turn")
                .text_if("self", |it| it.is_me(0), "{who:take} the next turn, ending this one")
                .text_if("between", is_between_turns, "Give the next turn {to the first who}")
                .text_if("next", |it| it.has(0), "End the turn, and give the next {to the first who}")
                .text("End the turn")
                .handler(|cx| Next::Last(Op::end_turn(cx.first_living(0)))),
        )
        .command(
            on_me("EXTRATURN")
                .help("Gives another turn straight after the present one.")
                .text("{who:take} an extra turn after this one")
                .result("turns given")
                .handler(|cx| Next::Last(Op::extra_turn(cx.who()))),
        )
        .command(
            on_me("SKIPTURN")
                .help("Takes the next turn away. It opens no window.")
                .text("{who:skip} a turn")
                .result("turns taken away")
                .handler(|cx| Next::Last(Op::skip_turn(cx.who()))),
        )
        .command(
            Spec::new("REVERSE")
                .help("Makes turn order run the other way.")
                .text("Reverse the turn order")
                .handler(|_| Next::Last(Op::reverse())),
        )
}

/// There is then no turn left to end.
fn is_between_turns(it: &Wording) -> bool {
    use Window::{EncounterStart, OwnerEndsTurn, RoundEnd, RoundStart};
    it.has(0) && matches!(it.window(), Some(EncounterStart | RoundStart | OwnerEndsTurn | RoundEnd))
}
