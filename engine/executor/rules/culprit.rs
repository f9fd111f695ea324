//! Finds what is behind an obstacle. Only a refusal asks, so the checks themselves keep no track of it.

use super::{Obstacle, Opening, Payment, Playing, Terms};
use crate::engine::base::{CounterId, Fraction, HookId};
use crate::engine::executor::machine::{Eval, Modified};
use crate::engine::language::{Base, Selector, Topic};
use crate::engine::model::Cost;
use crate::engine::state::{Listener, Thing};

impl Opening {
    /// The modifier, or the `Activated` trigger whose `If` fails, with its holder. An obstacle that the opening would
    /// meet without any has none.
    #[cold]
    pub fn culprit(self, eval: &mut Eval<'_>, terms: Terms<'_>, obstacle: Obstacle) -> Option<(HookId, Thing)> {
        let modifier = match obstacle {
            Obstacle::Forbidden if let Playing::Ability(_, hook) = self.what => return Some((hook, self.me.into())),
            Obstacle::Forbidden => eval.forbidder(&self.value(eval.state(), [Topic::Playable, Topic::Usable])),
            Obstacle::CannotAfford { counter, needed, has } => {
                self.raiser(eval, terms, counter, needed.saturating_sub(has.max(0).into()))
            }
            Obstacle::NoCandidate | Obstacle::NotACandidate => self.shelterer(eval, terms),
            Obstacle::OnlyResponds
            | Obstacle::UsedUp
            | Obstacle::NoRoom
            | Obstacle::Requirement(_)
            | Obstacle::RequirementOfPay(..)
            | Obstacle::TakesNoTarget
            | Obstacle::OverLimit(_) => None,
        };
        modifier.map(|it| (it.hook, it.holder))
    }

    /// What has raised a cost by as much as is `lacking`.
    fn raiser(self, eval: &mut Eval<'_>, terms: Terms<'_>, counter: CounterId, lacking: i64) -> Option<Listener> {
        let (pack, listed) = (eval.pack(), terms.costs.iter().find(|(it, _)| *it == counter));
        let written = match listed {
            Some((_, Cost::X)) => return None,
            Some((_, Cost::Amount { amount, depth })) => self.written_cost(eval, amount, *depth),
            None => Fraction::ZERO,
        };
        let cost = self.value(eval.state(), [Topic::Cost, Topic::AbilityCost]);
        let (cost, whole) =
            (Modified { resource: Some((counter, listed.is_some())), ..cost }, |it| pack.wide(it).max(0));
        let affordable = whole(eval.modified(&cost, written)).saturating_sub(lacking);
        eval.culprit(&cost, written, |value| whole(value) > affordable)
    }

    /// What keeps its target from being chosen, or with none the first whom its question would offer.
    fn shelterer(self, eval: &mut Eval<'_>, terms: Terms<'_>) -> Option<Listener> {
        let (question, mut payment) = (terms.script.opening_question.as_ref()?, Payment::default());
        self.check_payment(eval, terms, &mut payment).ok()?;
        let (scene, mut first) = (self.scene(eval.pack(), eval.machine(), payment.x), None);
        let all = Selector { base: Base::All(question.question()?.0), ..question.clone() };
        eval.each(&scene, &all, |_, member| {
            first = first.or(member.entity().filter(|&it| self.target.is_none_or(|target| target == it)));
        });
        eval.forbidder(&Modified::targetable(&scene, first?))
    }
}
