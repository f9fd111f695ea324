//! Warns of a tactic that cannot do what it says, which a bot would pass over without a word.

use crate::engine::base::{HookId, Problem, ScriptId};
use crate::engine::language::{Meaning, Selector, Sets};
use crate::engine::model::{Act, Move, Named, Origin, Pack, Recipients, Tactic, Usage};
use crate::formats::Span;

/// What a script's questions may offer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Offer {
    Cards,
    Entities,
    /// Numbers, options, named values, or yes and no.
    Plain,
}

pub(super) fn warning(pack: &Pack, tactic: &Tactic, reads_target: bool, at: Span) -> Option<Problem> {
    let named = || definitions(pack, &tactic.named);
    let offers = |offer| named().flat_map(|it| scripts(pack, it)).any(|script| may_offer(pack, script, offer));
    let no_target = ("TARGET is always nobody here", "the card is THIS");
    let (message, hint) = match tactic.does {
        Move::Play if named().filter(|it| matches!(it, Origin::Card(_))).all(|it| only_responds(pack, it)) => {
            ("this names no card that can be played in a turn", "a response takes `Respond`")
        }
        Move::Play | Move::Use if reads_target && !named().any(|it| is_aimed(pack, it)) => no_target,
        Move::Answer if tactic.with.is_some() && !offers(Offer::Plain) => (
            "this names nothing that asks for a number, an option, a value, or yes or no",
            "cards and entities are picked with `Card`, `If` and `Prefer`",
        ),
        Move::Answer if tactic.with.is_none() && !offers(Offer::Cards) && !offers(Offer::Entities) => (
            "this names nothing that offers cards or entities",
            "`Answer` names what asks, and `Card` what to pick. Other questions take `With`",
        ),
        Move::Answer if reads_target && !offers(Offer::Entities) => no_target,
        Move::Play | Move::Use | Move::Answer | Move::Respond | Move::EndTurn => return None,
    };
    Some(Problem::warning(at, message).hint(hint))
}

/// All that those names stand for.
pub(super) fn definitions(pack: &Pack, named: &Named) -> impl Iterator<Item = Origin> {
    let all = (pack.cards.iter().map(|(id, _)| Origin::Card(id)))
        .chain(pack.abilities.iter().map(|(id, _)| Origin::Ability(id)))
        .chain(pack.counters.iter().map(|(id, _)| Origin::Status(id)))
        .chain(pack.rules.iter().map(|(id, _)| Origin::Rule(id)))
        .chain(pack.entities.iter().map(|(id, _)| Origin::Entity(id)));
    all.filter(|&it| named.includes(pack, it))
}

fn only_responds(pack: &Pack, origin: Origin) -> bool {
    pack.usage_of(origin).is_some_and(|it| it.only_responds)
}

/// Whether playing or using it can have a target.
fn is_aimed(pack: &Pack, origin: Origin) -> bool {
    scripts(pack, origin).any(|script| pack.scripts[script].opening_question.is_some())
}

/// Those whose questions have that origin.
fn scripts(pack: &Pack, origin: Origin) -> impl Iterator<Item = ScriptId> {
    let (own, hooks, activated): (_, &[HookId], _) = match origin {
        Origin::Card(it) => (Some(pack.cards[it].script), &pack.cards[it].hooks, None),
        Origin::Ability(it) => (Some(pack.abilities[it].script), &[], None),
        Origin::Status(it) => (None, &pack.counters[it].hooks, pack.counters[it].activated),
        Origin::Rule(it) => (None, &pack.rules[it].hooks, None),
        Origin::Entity(it) => (None, &pack.entities[it].hooks, None),
        Origin::Game | Origin::Host | Origin::Intent(..) => (None, &[], None),
    };
    let intents = if let Origin::Entity(it) = origin { &pack.entities[it].intents[..] } else { &[] };
    let usage = pack.usage_of(origin);
    let hooks = hooks.iter().chain(usage.into_iter().flat_map(|it| &it.response)).copied().chain(activated);
    let triggers = hooks.filter_map(|hook| Some(pack.hooks[hook].trigger()?.script));
    own.into_iter().chain(usage.and_then(|it: &Usage| it.pay)).chain(triggers).chain(intents.iter().map(|it| it.script))
}

/// A handler that is not declared to ask may still ask anything.
fn may_offer(pack: &Pack, script: ScriptId, offer: Offer) -> bool {
    let chooses = |selector: &Selector| offer == Offer::Entities && selector.question().is_some();
    pack.scripts[script].nodes.iter().any(|node| match &node.act {
        Act::Call(call) if matches!(call.recipients, Recipients::Chooser(_)) => match call.sets {
            Some(Sets::Target | Sets::Summoned) => offer == Offer::Entities,
            Some(Sets::Selection | Sets::NewCards | Sets::Drawn) => offer == Offer::Cards,
            None => offer == Offer::Plain,
        },
        Act::Call(call) => {
            !matches!(pack.registry.commands[call.command].meaning, Meaning::Basic(_))
                || call.recipients.selector().into_iter().chain(&call.things).any(chooses)
        }
        Act::SetTarget(selector) | Act::Name(_, selector) | Act::ForEach(selector) | Act::By(selector) => {
            chooses(selector)
        }
        other => offer == Offer::Plain && matches!(other, Act::May { .. } | Act::ChooseOne | Act::ChooseSome(..)),
    })
}
