//! Damage, healing and killing.

use cardscript::Registry;
use cardscript::command::{ActsOn, Basic, Next, Op, Param, Spec, Wording};
use cardscript::content::Window;

pub(super) fn add(registry: Registry) -> Registry {
    let command = |name, acts_on| Spec::new(name).param(Param::amount("n")).acts_on(acts_on);
    registry
        .command(
            command("DAMAGE", ActsOn::TargetOrFoe)
                .help("Deals damage.")
                .text_if("self", Wording::is_on_me, "Take {n damage}")
                .text("Deal {n damage} {to who}")
                .passes_through(&[Window::OutgoingDamage, Window::IncomingDamage, Window::IncomingHealthLoss])
                .result("Health lost")
                .does(Basic::Damage),
        )
        .command(
            command("LOSEHEALTH", ActsOn::Target)
                .help("Takes health without dealing damage.")
                .text("{who:lose} {n Health}")
                .passes_through(&[Window::IncomingHealthLoss])
                .result("Health lost")
                .does(Basic::LoseHealth),
        )
        .command(
            command("HEAL", ActsOn::TargetOrMe)
                .help("Heals, up to MAXHEALTH.")
                .text_if("formula", |it| it.number(0).is_none(), "{who:regain} {n Health}")
                .text("{who:heal} {n}")
                .passes_through(&[Window::IncomingHeal])
                .result("Health gained")
                .does(Basic::Heal),
        )
        .command(
            Spec::new("KILL")
                .acts_on(ActsOn::Target)
                .help("Sets health to 0, with no damage or loss. IncomingDeath can still save.")
                .text_if("self", Wording::is_on_me, "Die")
                .text("Kill {who}")
                .result("characters struck down")
                .handler(|cx| Next::Last(Op::kill(cx.who()))),
        )
}
