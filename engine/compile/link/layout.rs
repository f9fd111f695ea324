//! What is known only once the whole script is linked: where things end, and how the script opens.

use super::Linker;
use crate::engine::language::{Meaning, Sets};
use crate::engine::model::Act;

impl Linker<'_> {
    pub(super) fn lay_out(&mut self) {
        // From the back, the open ends are a stack. Each knows whether its body changes what a scope restores.
        let mut ends: Vec<(usize, bool)> = Vec::new();
        for at in (0..self.script.nodes.len()).rev() {
            let act = &self.script.nodes[at].act;
            if act.ends() {
                ends.push((at, false));
            }
            let Some((end, changes)) = ends.last_mut() else { continue };
            *changes |= match act {
                Act::Call(call) => call.sets.is_some_and(Sets::is_selection),
                act => matches!(act, Act::SetTarget(_) | Act::As(_)),
            };
            let (end, saves) = (*end, *changes);
            if act.opens() {
                ends.pop();
            }
            match *act {
                Act::Open { written, .. } => {
                    let requirements = self.leading_requirements(at + 1);
                    self.script.nodes[at].act = Act::Open { saves, written, requirements };
                    self.script.nodes[end].act = Act::Close { saves, leaves_for: None };
                }
                Act::ChooseOne => self.join_options(at + 1, end),
                _ => {}
            }
            self.script.nodes[at].end = end as u32;
        }
        self.script.opening_requirements = self.leading_requirements(0);
        if let Some((node, choice)) = self.first_choice.take() {
            self.script.opening_question = choice.filter(|_| self.nothing_governs(node));
        }
        self.script.nodes.shrink_to_fit();
        self.script.statements.shrink_to_fit();
    }

    fn leading_requirements(&self, from: usize) -> u32 {
        let nodes = self.script.nodes[from..].iter();
        let is_random = |statement: u32| self.facts[statement as usize].1;
        nodes
            .take_while(|node| matches!(node.act, Act::Require(_) | Act::Spend(..)) && !is_random(node.statement))
            .count() as u32
    }

    fn join_options(&mut self, mut option: usize, end: usize) {
        while option < end {
            let close = self.script.nodes[option].end as usize;
            if let Act::Close { leaves_for, .. } = &mut self.script.nodes[close].act {
                *leaves_for = Some(end as u32);
            }
            option = close + 1;
        }
    }

    /// Whether no flow command of the outermost scope, but RESET and opening requirements, comes before that node.
    fn nothing_governs(&self, node: usize) -> bool {
        let mut at = self.script.opening_requirements as usize;
        while at < node {
            let before = &self.script.nodes[at];
            match before.act {
                Act::Open { .. } => at = before.end as usize,
                Act::Reset => {}
                _ => {
                    let command = self.script.statements[before.statement as usize].command;
                    if matches!(self.pack.registry.commands[command].meaning, Meaning::Keyword(keyword) if keyword.is_flow())
                    {
                        return false;
                    }
                }
            }
            at += 1;
        }
        true
    }
}
