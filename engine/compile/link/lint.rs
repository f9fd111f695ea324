//! Warnings for scripts that are legal but surely a mistake.

use std::collections::BTreeMap;

use super::Linker;
use crate::engine::base::{CounterId, Problem};
use crate::engine::compile::bounds::{Known, too_dear};
use crate::engine::language::{Base, Basic, Intensity, Meaning, Selector, Sets, Sort, Timing, Window};
use crate::engine::model::{Act, Call, Node, Place, Until};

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
                Act::Require(condition) if Known::of(self.pack).truth(condition) == Some(false) => {
                    self.warn(node, "this condition is always false", None)
                }
                Act::Modify(_) if has_no_amount && at >= delayed_until => self.warn(
                    node,
                    "this does nothing, because the window's amount cannot change",
                    Some("CANCEL stops the event"),
                ),
                Act::While(condition)
                    if let Some(holds) = Known::of(self.pack).truth(condition)
                        && !holds =>
                {
                    self.warn(node, "this condition is always false", None)
                }
                Act::Until(until)
                    if node.end as usize - at <= 256
                        && !nodes[at..node.end as usize].iter().any(|it| self.lends(it, *until)) =>
                {
                    self.warn(
                        node,
                        "this UNTIL has nothing to take back",
                        Some("it undoes only GAIN and APPLY that follow it in its scope"),
                    )
                }
                Act::Prompt(_) if !self.is_prompted(&nodes, at) => {
                    self.warn(node, "no question follows this PROMPT in its scope", None)
                }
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
                | Act::Name(..)
                | Act::Until(_)
                | Act::ForTheRun
                | Act::Prompt(_)
                | Act::While(_)
                | Act::ChooseSome(..)
                | Act::As(_)
                | Act::Modify(_)
                | Act::Cancel
                | Act::Require(_)
                | Act::Spend(..)
                | Act::May { .. }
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
        if let Some(question) = nodes.iter().find(|node| self.setting.in_pay && node.act.asks())
            && self.script.opening_requirements == 0
        {
            let hint = "only its leading requirements can refuse the play, so begin with one such as \
                        `[REQUIRES: COUNT(hand) > 1]`";
            self.warn(question, "this `Pay` is free to whoever has nothing to choose", Some(hint));
        }
        self.lint_spends(&nodes);
        self.lint_lasting(&nodes);
        self.lint_aims(&nodes);
        self.script.nodes = nodes;
    }

    /// A handler may gain something too.
    fn lends(&self, node: &Node, until: Until) -> bool {
        let Act::Call(call) = &node.act else { return false };
        let meaning = &self.pack.registry.commands[call.command].meaning;
        call.until == Some(until) && matches!(meaning, Meaning::Basic(Basic::Gain) | Meaning::Handler(_))
    }

    /// Whether the PROMPT at that place may be an option's label, or word a question, which any handler may ask.
    fn is_prompted(&self, nodes: &[Node], at: usize) -> bool {
        let is_handled = |call: &Call| matches!(self.pack.registry.commands[call.command].meaning, Meaning::Handler(_));
        let may_ask = |node: &Node| node.act.asks() || matches!(&node.act, Act::Call(call) if is_handled(call));
        let opens_option = |open: &Node| {
            let before = at.checked_sub(2).map(|before| &nodes[before].act);
            matches!(open.act, Act::Open { .. })
                && matches!(before, Some(Act::ChooseOne | Act::ChooseSome(..) | Act::Close))
        };
        // Looking a short way ahead keeps this linear.
        let rest = &nodes[at..nodes[at].end as usize];
        nodes[..at].last().is_some_and(opens_option) || rest.len() > 256 || rest.iter().any(may_ask)
    }

    /// The SPENDs of an opening have to be affordable together, and any other by itself.
    fn lint_spends(&mut self, nodes: &[Node]) {
        let has_opening = matches!(
            self.script.place,
            Place::Card | Place::Script(_) | Place::Pay(_) | Place::Status(Window::Activated)
        );
        let opening = if has_opening { self.script.opening_requirements as usize } else { 0 };
        let mut owed = BTreeMap::<CounterId, i64>::new();
        for (at, node) in nodes.iter().enumerate() {
            let Act::Spend(amount, counter) = &node.act else { continue };
            let mut least = Known::of(self.pack).least_paid(amount);
            if at < opening {
                least += owed.remove(counter).unwrap_or(0);
            }
            match too_dear(self.pack, *counter, least) {
                Some((why, hint)) => self.warn(node, &format!("this can never be paid: {why}"), Some(&hint)),
                None => owed.extend((at < opening).then_some((*counter, least))),
            }
        }
    }

    pub(super) fn warn(&mut self, node: &Node, message: &str, hint: Option<&str>) {
        if let Some(at) = self.script.statements.get(node.statement as usize).map(|written| written.source) {
            self.report(Problem::warning(at, message).maybe_hint(hint));
        }
    }

    /// Whether a requirement directly in the scope whose body ends these nodes can fail.
    fn can_fail(&self, nodes: &[Node]) -> bool {
        let end = nodes.len() as u32;
        let direct = nodes.iter().rev().filter(|node| node.end == end);
        direct.take_while(|node| !matches!(node.act, Act::Open { .. })).any(|node| match &node.act {
            Act::Require(condition) => Known::of(self.pack).truth(condition) != Some(true),
            Act::Spend(..) | Act::May { .. } => true,
            Act::Call(_)
            | Act::SetTarget(_)
            | Act::Let(..)
            | Act::Name(..)
            | Act::Until(_)
            | Act::ForTheRun
            | Act::Prompt(_)
            | Act::While(_)
            | Act::ChooseSome(..)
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
            | Act::Name(..)
            | Act::Until(_)
            | Act::ForTheRun
            | Act::Prompt(_)
            | Act::While(_)
            | Act::ChooseSome(..)
            | Act::As(_)
            | Act::Modify(_)
            | Act::Cancel
            | Act::Require(_)
            | Act::Spend(..)
            | Act::May { .. }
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
            !call.dead_too
                && call
                    .recipients
                    .selector()
                    .is_some_and(|who| is_me(who) || who.base == Base::TARGET && target_is_me())
        }
        Act::SetTarget(_)
        | Act::Let(..)
        | Act::Name(..)
        | Act::Until(_)
        | Act::ForTheRun
        | Act::Prompt(_)
        | Act::While(_)
        | Act::ChooseSome(..)
        | Act::As(_)
        | Act::Modify(_)
        | Act::Cancel
        | Act::Require(_)
        | Act::May { .. }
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
