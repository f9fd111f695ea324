//! Changing what, where and whose an entity is, and links.

use cardscript::Registry;
use cardscript::command::{ActsOn, Next, Op, Param, ParamKind, Sets, Spec, Wording};

pub(super) fn add(registry: Registry) -> Registry {
    let on_target = |name| Spec::new(name).acts_on(ActsOn::Target).result("characters changed");
    let on_link =
        |name| Spec::new(name).param(Param::new("link", ParamKind::Link)).acts_on(ActsOn::Me).cards_too().dead_too();
    registry
        .command(
            on_target("SUMMONCOPY")
                .sets(Sets::Summoned)
                .help("Like SUMMON, with a copy of its kind, health and counters, and no cards.")
                .text("Summon a copy {of each who}")
                .result("entities made")
                .handler(|cx| Next::Last(Op::summon_copy(cx.who()))),
        )
        .command(
            on_target("DISMISS")
                .help("A minion leaves, and counts as dead, with no IncomingDeath or Died.")
                .text_if("self", Wording::is_on_me, "Leave the fight")
                .text("Dismiss {who}")
                .result("minions dismissed")
                .handler(|cx| Next::Last(Op::dismiss(cx.who()))),
        )
        .command(
            on_target("REVIVE")
                .param(Param::amount("n"))
                .dead_too()
                .help("One that is dead comes back with n health and its counters, at the end of its row.")
                .text_if("self", Wording::is_on_me, "Return to life with {n Health}")
                .text("Revive {who} with {n Health}")
                .result("characters revived")
                .handler(|cx| Next::Last(Op::revive(cx.who(), cx.whole(0)))),
        )
        .command(
            on_target("BECOME")
                .param(Param::new("entity", ParamKind::Entity))
                .help("Makes it a fresh one of that kind, in place, with its side, zones and DELAYs. No window opens.")
                .text_if("self", Wording::is_on_me, "Turn {into some entity}")
                .text("Turn {each who} {into some entity}")
                .handler(|cx| Next::Last(Op::become_kind(cx.who(), cx.entity_kind(0)))),
        )
        .command(
            on_target("TAKECONTROL")
                .help("A minion joins SELF's side, at the end of its row.")
                .text("Take control of {who}")
                .result("minions taken")
                .handler(|cx| Next::Last(Op::take_control(cx.who()))),
        )
        .command(
            on_target("SILENCE")
                .cards_too()
                .help("Takes its statuses, and its definition's triggers, modifiers and abilities. Rules still hold.")
                .text_if("self", Wording::is_on_me, "Become silenced")
                .text("Silence {who}")
                .result("number silenced")
                .handler(|cx| Next::Last(Op::silence(cx.who()))),
        )
        .command(
            on_target("PLACE")
                .param(Param::amount("n"))
                .help("Moves a minion to that place in its row, or to the nearest end.")
                .text_if("self", Wording::is_on_me, "Set {who's} position in the row to {n}")
                .text_if("formula", |it| it.number(0).is_none(), "Move {who} to the position in the row equal to {n}")
                .text("Move {who} to position {n} in the row")
                .result("minions placed")
                .handler(|cx| Next::Last(Op::place(cx.who(), cx.whole(0)))),
        )
        .command(
            on_target("SETINTENT")
                .param(Param::new("name", ParamKind::Intent))
                .help("Makes the intent with that `Name` its next, if it has one.")
                .text_if("self", Wording::is_on_me, "Set {who's} intent to {name}")
                .text("Set the intent of {who} to {name}")
                .handler(|cx| {
                    let kind = cx.who().entity().map(|who| cx.state()[who].kind());
                    let place = kind.zip(cx.word(0)).and_then(|(kind, name)| cx.content().intent_named(kind, name));
                    Next::Last(Op::set_intent(cx.who(), place))
                }),
        )
        .command(
            on_link("LINK")
                .param(Param::new("members", ParamKind::Things))
                .help("Sets a link to just those members.")
                .text("Set {who's} {link} to {members}")
                .result("members linked")
                .handler(|cx| Next::Last(Op::link(cx.who(), cx.link(0), cx.things(1)))),
        )
        .command(
            on_link("UNLINK")
                .help("Empties a link.")
                .text("Clear {who's} {link}")
                .handler(|cx| Next::Last(Op::link(cx.who(), cx.link(0), &[]))),
        )
}
