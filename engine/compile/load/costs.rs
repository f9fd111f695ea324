//! Warns of costs that can never be paid, and of cards that a modifier of costs passes by.

use std::collections::BTreeMap;

use super::read::Read;
use super::report::{Report, SEARCH_WORK};
use crate::engine::base::name::quoted;
use crate::engine::base::{CardKind, CounterId, EntityKind, Fraction, Problem};
use crate::engine::compile::bounds::{Bounds, Known, too_dear};
use crate::engine::language::schema::{Card, Definition, Word};
use crate::engine::language::{Expr, Topic};
use crate::engine::model::{Act, Cost, Hook, Modifier, Origin, Pack};

const FREE: Bounds = (Fraction::ZERO, Fraction::ZERO);

pub(super) fn warn(pack: &Pack, definitions: &[Read], report: &mut Report) {
    let all = pack.hooks.iter().map(|(_, hook)| hook);
    let is_named = |entity: EntityKind| pack.entities.find(pack.entities[entity].about.id()) == Some(entity);
    let is_of_a_test = |hook: &Hook| matches!(hook.origin, Origin::Entity(entity) if !is_named(entity));
    let shared =
        all.filter(|hook| hook.topic == Topic::Cost && !is_for_own_card(hook) && !is_of_a_test(hook)).collect();
    let usual = pack.cards.iter().find_map(|(_, card)| card.cost.first());
    let usual = usual.map_or("energy", |(resource, _)| pack.counters[*resource].about.id());
    let mut costs = Costs { pack, shared, usual, known: Known::of(pack) };
    for read in definitions {
        if let Definition::Card(id, card) = &read.definition
            && let Some(kind) = pack.cards.find(id).filter(|&kind| !pack.cards[kind].about.is_abstract)
        {
            let found = if pack.cards[kind].cost.is_empty() {
                Vec::from_iter(costs.missing(kind, id))
            } else {
                costs.dear(kind, card)
            };
            found.into_iter().for_each(|warning| report.add(warning));
        }
    }
}

fn is_for_own_card(hook: &Hook) -> bool {
    matches!(hook.origin, Origin::Card(_)) && hook.of.is_none()
}

struct Costs<'a> {
    pack: &'a Pack,
    /// The modifiers of costs that may reach any card.
    shared: Vec<&'a Hook>,
    /// A resource that cards cost, for hints.
    usual: &'a str,
    known: Known<'a>,
}

impl<'a> Costs<'a> {
    fn own(&self, card: CardKind, topic: Topic) -> impl Iterator<Item = &'a Hook> + use<'a> {
        let pack = self.pack;
        let hooks = pack.cards[card].hooks.iter().map(|&hook| &pack.hooks[hook]);
        hooks.filter(move |hook| hook.topic == topic && is_for_own_card(hook))
    }

    /// What a modifier can make of a card's cost. Where that is not known, it is taken to be nothing.
    fn modified(known: &mut Known<'_>, hook: &Hook, card: CardKind, cost: Bounds) -> Bounds {
        let Some(Modifier { condition, becomes, .. }) = hook.modifier() else { return cost };
        let status = if let Origin::Status(status) = hook.origin { Some(status) } else { None };
        (known.value, known.card, known.status) = (Some(cost), Some(card), status);
        let passes_by = condition.as_ref().is_some_and(|condition| known.truth(condition) == Some(false));
        if passes_by { cost } else { known.bounds(becomes).unwrap_or(FREE) }
    }

    /// A modifier changes each resource of a `Cost`, so for a card without one there is nothing to change.
    fn missing(&mut self, card: CardKind, id: &Word) -> Option<Problem> {
        let write = format!("write {}", quoted(&format!("Cost: {{{}: 0}}", self.usual)));
        let is_never = |hook: &Hook| {
            let never = Expr::Number(Fraction::ZERO);
            matches!(hook.modifier(), Some(Modifier { condition: None, becomes, .. }) if *becomes == never)
        };
        // One with a `Counter` reaches a card that does not list it.
        let needs_cost = |hook: &&Hook| hook.modifier().is_some_and(|it| it.counter.is_none());
        if self.own(card, Topic::Cost).any(|hook| needs_cost(&hook)) {
            let message = format!("{} has no `Cost`, so its modifier of `Cost` changes nothing", quoted(id));
            return Some(Problem::warning(id.span, message).hint(write));
        } else if self.own(card, Topic::Playable).any(is_never) || self.known.work > SEARCH_WORK {
            return None;
        }
        let known = &mut self.known;
        let mut others = self.shared.iter().filter(|hook| hook.origin != Origin::Card(card) && needs_cost(hook));
        let toll = others.find(|hook| Self::modified(known, hook, card, FREE).1 > Fraction::ZERO)?;
        let toll = self.pack.origin_name(toll.origin);
        let message = format!("{} has no `Cost`, so {toll} does not make it cost more", quoted(id));
        let hint = format!("if it should, {write}; if not, give that modifier `If: \"VALUE > 0\"`");
        Some(Problem::warning(id.span, message).hint(hint))
    }

    fn dear(&mut self, kind: CardKind, card: &Card) -> Vec<Problem> {
        let (pack, mut found) = (self.pack, Vec::new());
        let (script, mut spends) = (&pack.scripts[pack.cards[kind].script], BTreeMap::<CounterId, i64>::new());
        for node in &script.nodes[..script.opening_requirements as usize] {
            if let Act::Spend(amount, counter) = &node.act {
                *spends.entry(*counter).or_default() += Known::of(pack).least_paid(amount);
            }
        }
        let costs: BTreeMap<_, _> = pack.cards[kind].cost.iter().map(|(counter, cost)| (*counter, cost)).collect();
        let own =
            card.cost.0.iter().filter_map(|(key, it)| Some((costs.get_key_value(&pack.counters.find(key)?)?, it)));
        for ((&counter, cost), written) in own {
            // One that is too dear by itself has its own warning.
            let spend = spends.get(&counter).copied().filter(|&it| too_dear(pack, counter, it).is_none()).unwrap_or(0);
            let advice = match cost {
                Cost::X => (spend > i64::from(pack.counters[counter].min.max(0))).then(|| {
                    let why = format!("X takes all the {}", quoted(pack.counters[counter].about.id()));
                    (why, "spend something else, or make the cost a number".to_owned())
                }),
                Cost::Amount { amount, .. } => too_dear(pack, counter, Known::of(pack).least_paid(amount) + spend)
                    .filter(|_| !self.may_be_lowered(kind, amount)),
            };
            let with = if spend > 0 { " together with the SPEND that opens the script" } else { "" };
            found.extend(advice.map(|(why, hint)| {
                Problem::warning(written.span, format!("this cost can never be paid{with}: {why}")).hint(hint)
            }));
        }
        found
    }

    fn may_be_lowered(&mut self, card: CardKind, amount: &Expr) -> bool {
        let Some(cost) = Known::of(self.pack).bounds(amount).filter(|_| self.known.work < SEARCH_WORK) else {
            return true;
        };
        self.known.work += self.pack.cards[card].hooks.len();
        let mut modifiers = self.own(card, Topic::Cost).chain(self.shared.iter().copied());
        modifiers.any(|hook| Self::modified(&mut self.known, hook, card, cost).0 < cost.0)
    }
}
