//! Warnings for scripts that are legal but surely a mistake.

use super::Linker;
use crate::engine::base::{Fraction, Problem};
use crate::engine::language::{Base, Expr, Intensity, Selector, Sets, Sort, Timing};
use crate::engine::model::{Act, Call, Node, Place};
use crate::engine::syntax::Operator;

/// The least and the most that an expression can be.
type Bounds = (Fraction, Fraction);

impl Linker<'_> {
    pub(super) fn lint(&mut self, holder_is_dead: bool) {
        let nodes = std::mem::take(&mut self.script.nodes);
        // The nodes before this one run as someone else, or at another time.
        let mut elsewhere_until = 0;
        let (mut last_scope, mut delayed_until) = (0, 0);
        let has_no_amount = matches!(
            self.script.place,
            Place::Status(window) | Place::CardTrigger(window) | Place::Trigger(window)
                if window.row().timing == Timing::Before(Intensity::Fixed)
        );
        for (at, node) in nodes.iter().enumerate() {
            let dead = holder_is_dead && at >= elsewhere_until;
            match &node.act {
                Act::Finish if at + 1 < node.end as usize => {
                    self.warn(&nodes[at + 1], "this can never run, because FINISH comes before it", None)
                }
                Act::Require(condition) if self.truth(condition) == Some(false) => {
                    self.warn(node, "this condition is always false", None)
                }
                Act::Modify(_) if has_no_amount && at >= delayed_until => self.warn(
                    node,
                    "this does nothing, because the window's amount cannot change",
                    Some("CANCEL stops the event"),
                ),
                Act::Delay { .. } => delayed_until = delayed_until.max(node.end as usize),
                Act::Close => last_scope = at,
                Act::Else if !self.can_fail(&nodes[..last_scope]) => {
                    self.warn(
                        node,
                        "this ELSE can never run",
                        Some("no requirement directly in the scope before it can fail"),
                    );
                }
                Act::Call(call)
                    if call.sets == Some(Sets::NewCards)
                        && !self.are_placed(&nodes[at + 1..node.end as usize], node.end) =>
                {
                    self.warn(node, "these cards are never put in a zone", Some("follow it with `[MOVE: hand]`"));
                }
                Act::By(_) | Act::Grant => elsewhere_until = elsewhere_until.max(node.end as usize),
                act if dead && acts_on_self(act, &nodes[..at]) => {
                    self.warn(
                        node,
                        "this does nothing, because its holder is dead by now",
                        Some("put `[BY: LEADER]` before it"),
                    );
                }
                Act::Call(_)
                | Act::SetTarget(_)
                | Act::Let(..)
                | Act::As(_)
                | Act::Modify(_)
                | Act::Cancel
                | Act::Require(_)
                | Act::Spend(..)
                | Act::May
                | Act::Else
                | Act::ChooseOne
                | Act::Reset
                | Act::Finish
                | Act::Open { .. }
                | Act::Repeat(_)
                | Act::ForEach(_)
                | Act::Again(_)
                | Act::Return => {}
            }
        }
        self.script.nodes = nodes;
    }

    fn warn(&mut self, node: &Node, message: &str, hint: Option<&str>) {
        if let Some(&(at, _)) = self.facts.get(node.statement as usize) {
            self.report(Problem::warning(at, message).maybe_hint(hint));
        }
    }

    /// Whether a requirement directly in the scope whose body ends these nodes can fail.
    fn can_fail(&self, nodes: &[Node]) -> bool {
        let end = nodes.len() as u32;
        let direct = nodes.iter().rev().filter(|node| node.end == end);
        direct.take_while(|node| !matches!(node.act, Act::Open { .. })).any(|node| match &node.act {
            Act::Require(condition) => self.truth(condition) != Some(true),
            Act::Spend(..) | Act::May => true,
            Act::Call(_)
            | Act::SetTarget(_)
            | Act::Let(..)
            | Act::As(_)
            | Act::Modify(_)
            | Act::Cancel
            | Act::Else
            | Act::ChooseOne
            | Act::Reset
            | Act::Finish
            | Act::Open { .. }
            | Act::Close
            | Act::Repeat(_)
            | Act::ForEach(_)
            | Act::By(_)
            | Act::Again(_)
            | Act::Delay { .. }
            | Act::Grant
            | Act::Return => false,
        })
    }

    /// Whether something in the rest of a scope uses the selection before it is replaced.
    fn are_placed(&self, rest: &[Node], end: u32) -> bool {
        let replaces = |call: &Call| {
            let narrows = matches!(call.things, None | Some(Selector { base: Base::SELECTION, .. }));
            let copies = call.recipients.selector().is_some_and(|who| who.base == Base::SELECTION);
            call.sets == Some(Sets::NewCards) && !copies || call.sets == Some(Sets::Selection) && !narrows
        };
        let verdict = rest.iter().find_map(|node| {
            let Act::Call(call) = &node.act else { return None };
            let places = self.pack.registry.commands[call.command].spec.places_cards;
            (places || node.end == end && replaces(call)).then_some(places)
        });
        verdict.unwrap_or(false)
    }

    /// What a condition always is, if it always is one thing.
    fn truth(&self, condition: &Expr) -> Option<bool> {
        let (least, most) = self.bounds(condition)?;
        let never_zero = least > Fraction::ZERO || most < Fraction::ZERO;
        (never_zero || least == most).then_some(never_zero)
    }

    fn bounds(&self, expr: &Expr) -> Option<Bounds> {
        let truth =
            |known: Option<bool>| Some(known.map_or((Fraction::ZERO, Fraction::ONE), |it| (it.into(), it.into())));
        match expr {
            Expr::Number(number) => Some((*number, *number)),
            Expr::Own(counter) => {
                Some((self.pack.counters[*counter].min.into(), self.pack.counters[*counter].max.into()))
            }
            Expr::Count(_) | Expr::Cost(_) | Expr::X => Some((Fraction::ZERO, i32::MAX.into())),
            Expr::Round => Some((Fraction::ZERO, i32::MAX.into())),
            Expr::Test(..) => truth(None),
            Expr::Not(inner) => truth(self.truth(inner).map(|it| !it)),
            Expr::Chain(first, rest) => match &rest[..] {
                [(joint @ (Operator::And | Operator::Or), _), ..] => {
                    let decisive = *joint == Operator::Or;
                    let parts: Vec<_> =
                        [&**first].into_iter().chain(rest.iter().map(|(_, it)| it)).map(|it| self.truth(it)).collect();
                    truth(if parts.contains(&Some(decisive)) {
                        Some(decisive)
                    } else {
                        (!parts.contains(&None)).then_some(!decisive)
                    })
                }
                [(operator, second)] => {
                    let (left, right) = (self.bounds(first)?, self.bounds(second)?);
                    let apart = left.1 < right.0 || right.1 < left.0;
                    match operator {
                        Operator::Range => {
                            Some((left.0.min(right.0).floor().into(), left.1.max(right.1).ceil().into()))
                        }
                        Operator::Equal | Operator::NotEqual => truth(apart.then_some(*operator == Operator::NotEqual)),
                        Operator::Less | Operator::AtMost | Operator::Greater | Operator::AtLeast => {
                            let (one, other) = (operator.apply(left.0, right.1)?, operator.apply(left.1, right.0)?);
                            truth((one == other).then_some(one.is_true()))
                        }
                        _ => None,
                    }
                }
                _ => None,
            },
            _ => None,
        }
    }
}

fn acts_on_self(act: &Act, before: &[Node]) -> bool {
    let is_me = |selector: &Selector| selector.base == Base::ME;
    // Looking back a short way keeps this linear.
    const REACH: usize = 32;
    let target_is_me = || {
        let mut aims = before.iter().rev().take(REACH).filter_map(|node| match &node.act {
            Act::SetTarget(selector) | Act::ForEach(selector) => Some((selector, node.end as usize)),
            Act::Call(_)
            | Act::Let(..)
            | Act::As(_)
            | Act::Modify(_)
            | Act::Cancel
            | Act::Require(_)
            | Act::Spend(..)
            | Act::May
            | Act::Else
            | Act::ChooseOne
            | Act::Reset
            | Act::Finish
            | Act::Open { .. }
            | Act::Close
            | Act::Repeat(_)
            | Act::By(_)
            | Act::Again(_)
            | Act::Delay { .. }
            | Act::Grant
            | Act::Return => None,
        });
        match aims.find(|(selector, end)| selector.sort == Sort::Entities && *end > before.len()) {
            Some((selector, _)) => is_me(selector),
            // Died begins with the dead as its TARGET.
            None => before.len() <= REACH,
        }
    };
    match act {
        Act::Spend(..) => true,
        Act::Call(call) => {
            call.recipients.selector().is_some_and(|who| is_me(who) || who.base == Base::TARGET && target_is_me())
        }
        Act::SetTarget(_)
        | Act::Let(..)
        | Act::As(_)
        | Act::Modify(_)
        | Act::Cancel
        | Act::Require(_)
        | Act::May
        | Act::Else
        | Act::ChooseOne
        | Act::Reset
        | Act::Finish
        | Act::Open { .. }
        | Act::Close
        | Act::Repeat(_)
        | Act::ForEach(_)
        | Act::By(_)
        | Act::Again(_)
        | Act::Delay { .. }
        | Act::Grant
        | Act::Return => false,
    }
}
