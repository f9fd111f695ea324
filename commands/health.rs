//! Damage and healing.

use cardscript::{ActsOn, Next, Op, Param, Registry, Spec};

pub(super) fn add(registry: Registry) -> Registry {
    let command = |name, acts_on| Spec::new(name).param(Param::amount("n")).acts_on(acts_on);
    registry
        .command(
            command("DAMAGE", ActsOn::TargetOrFoe)
                .help("Deals damage.")
                .result("health lost")
                .handler(|cx| Next::Last(Op::damage(cx.who(), cx.amount(0)))),
        )
        .command(
            command("LOSEHEALTH", ActsOn::Target)
                .help("Takes health without dealing damage.")
                .result("health lost")
                .handler(|cx| Next::Last(Op::lose_health(cx.who(), cx.amount(0)))),
        )
        .command(
            command("HEAL", ActsOn::TargetOrMe)
                .help("Heals, up to MAXHEALTH.")
                .result("health gained")
                .handler(|cx| Next::Last(Op::heal(cx.who(), cx.amount(0)))),
        )
}
