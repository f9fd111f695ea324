//! What is known only once the whole script is linked: where things end, and how the script opens.

use std::collections::BTreeSet;

use super::Linker;
use crate::engine::language::{Base, Expr, Found, Keyword, Meaning, Mention};
use crate::engine::model::{Act, Node};

impl Linker<'_> {
    pub(super) fn lay_out(&mut self) {
        // From the back, the open ends are a stack.
        let mut ends = Vec::new();
        for at in (0..self.script.nodes.len()).rev() {
            let node = &mut self.script.nodes[at];
            ends.extend(node.act.ends().then_some(at as u32));
            node.end = ends.last().copied().unwrap_or_default();
            if node.act.opens() {
                ends.pop();
            }
            if let Act::Open { written, .. } = node.act {
                self.script.nodes[at].act = Act::Open { written, requirements: self.foreseeable(at + 1) };
            } else if let Act::May { .. } = node.act {
                self.script.nodes[at].act = Act::May { requirements: self.foreseeable(at + 1) };
            }
        }
        // What `Pay` names is not known until it has run.
        let is_named =
            |it: Mention<'_>| matches!(it, Mention::Expr(Expr::Let(_)) | Mention::Base(Base::Found(Found::Named(_))));
        let leading = &self.script.nodes[..self.leading_requirements(0) as usize];
        self.script.opening_requirements = leading.iter().take_while(|it| !it.act.mentions(&is_named)).count() as u32;
        if let Some((node, choice)) = self.first_choice.take() {
            self.script.opening_question = choice.filter(|_| !self.setting.in_pay && self.nothing_governs(node));
        }
        self.script.nodes.shrink_to_fit();
        self.script.statements.shrink_to_fit();
    }

    /// With any PROMPT among them.
    fn leading_requirements(&self, from: usize) -> u32 {
        let is_random = |statement: u32| self.is_random[statement as usize];
        let leads = |node: &&Node| {
            matches!(node.act, Act::Require(_) | Act::Spend(..) | Act::Prompt(_)) && !is_random(node.statement)
        };
        let leading = (1..).zip(self.script.nodes[from..].iter().take_while(leads));
        leading.filter(|(_, node)| !matches!(node.act, Act::Prompt(_))).last().map_or(0, |(count, _)| count)
    }

    /// The leading requirements, as far as the first that reads what an earlier one spends.
    fn foreseeable(&self, from: usize) -> u32 {
        let mut spent = BTreeSet::new();
        let is_foreseeable = |node: &&Node| {
            let (Act::Require(it) | Act::Spend(it, _)) = &node.act else { return true };
            let reads_spent = !spent.is_empty() && it.may_read(&|counter| spent.contains(&counter));
            spent.extend(if let Act::Spend(_, counter) = node.act { Some(counter) } else { None });
            !reads_spent
        };
        self.script.nodes[from..][..self.leading_requirements(from) as usize].iter().take_while(is_foreseeable).count()
            as u32
    }

    /// Whether no flow command of the outermost scope, but RESET and opening requirements, comes before that node.
    fn nothing_governs(&self, node: usize) -> bool {
        let mut at = self.script.opening_requirements as usize;
        while at < node {
            let before = &self.script.nodes[at];
            let command = || &self.pack.registry.commands[self.script.statements[before.statement as usize].command];
            if let Act::Open { .. } = before.act {
                at = before.end as usize;
            } else if matches!(before.act, Act::Require(_))
                || matches!(command().meaning, Meaning::Keyword(it) if it.is_flow() && it != Keyword::Reset)
            {
                return false;
            }
            at += 1;
        }
        true
    }
}
