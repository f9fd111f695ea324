//! New cards and entities.

use cardscript::Registry;
use cardscript::command::{ActsOn, Next, Op, Param, ParamKind, Sets, Spec};

pub(super) fn add(registry: Registry) -> Registry {
    let makes = |name| Spec::new(name).sets(Sets::NewCards).result("cards made");
    let (card, how_many) = (Param::new("card", ParamKind::Card), Param::amount("n").or(1));
    registry
        .command(
            makes("GENERATECARD")
                .param(card.clone())
                .param(how_many.clone())
                .help("Makes n new cards of SELF's, in no zone, and selects them.")
                .text("Create <{n a {card}}>")
                .handler(|cx| Next::Last(Op::create(cx.card_kind(0), cx.count(1)))),
        )
        .command(
            makes("GENERATERANDOM")
                .at_random()
                .param(Param::new("tag", ParamKind::Tags))
                .param(how_many.clone())
                .help("Like GENERATECARD, with up to n different cards that have all those tags.")
                .text_if("one", |it| it.number(1) == Some(1.into()), "Create <{n a random {tag} card}>")
                .text("Create <{n a different random {tag} card}>")
                .handler(|cx| Next::Last(Op::create_at_random(cx.tags(0), cx.count(1)))),
        )
        .command(
            makes("COPYCARDS")
                .param(how_many.clone())
                .acts_on(ActsOn::Selection)
                .help("Like GENERATECARD, with n copies of each selected card and of its counters and grants.")
                .text("Create <{n a copy} {of each selected}>")
                .handler(|cx| Next::Last(Op::copy(cx.who(), cx.count(0)))),
        )
        .command(
            Spec::new("TRANSFORM")
                .param(card)
                .acts_on(ActsOn::Selection)
                .help("Makes each selected card a fresh card of that kind, in place.")
                .text("Transform {selected} into {card}")
                .result("cards changed")
                .handler(|cx| Next::Last(Op::transform(cx.who(), cx.card_kind(0)))),
        )
        .command(
            Spec::new("UPGRADE")
                .acts_on(ActsOn::Selection)
                .help("Makes each selected card its `Upgrade`, with its grants and what its counters have gained.")
                .text("Upgrade {selected}")
                .result("cards upgraded")
                .handler(|cx| Next::Last(Op::upgrade(cx.who()))),
        )
        .command(
            Spec::new("SUMMON")
                .param(Param::new("entity", ParamKind::Entity))
                .param(how_many)
                .sets(Sets::Summoned)
                .help("Adds n entities to SELF's side, even if SELF is dead.")
                .text("Summon {n an {entity}}")
                .result("entities made")
                .handler(|cx| Next::Last(Op::summon(cx.entity_kind(0), cx.count(1)))),
        )
}
