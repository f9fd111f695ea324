//! Finds the targets that are set and never used.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::{Formula, Linker};
use crate::engine::base::Problem;
use crate::engine::base::name::quoted;
use crate::engine::language::{ActsOn, QuestionKey, Sort, Window};
use crate::engine::model::{Act, Node};

/// What a script has done with its targets. Each goes by the node that set it.
#[derive(Default)]
pub(super) struct Aims {
    used: SmallVec<[u32; 4]>,
    /// Any target before this node may have been read as ORIGINAL.
    original: u32,
    /// The questions of chosen selectors, each with the node that asks it.
    asked: SmallVec<[(QuestionKey, u32); 2]>,
}

/// A card's opening question, if its script makes nothing of the answer. Triggers on its play still may.
#[derive(Debug)]
pub(crate) struct IdleQuestion {
    pub warning: Problem,
    /// A command follows that reads as if it acted on the answer.
    pub misleads: bool,
}

impl Linker<'_> {
    fn node_at_hand(&self) -> u32 {
        self.script.nodes.len() as u32
    }

    pub(super) fn use_target(&mut self) {
        match self.setting.aim {
            Some(aim) if self.aims.used.last() == Some(&aim) => {}
            Some(aim) => self.aims.used.push(aim),
            None => self.use_window_target(),
        }
    }

    pub(super) fn use_original(&mut self) {
        self.aims.original = self.node_at_hand();
        self.use_window_target();
    }

    fn use_window_target(&mut self) {
        let is_answer = matches!(self.setting.window, Some(Window::IncomingPlay | Window::CardPlayed));
        self.notes.answers_read += usize::from(is_answer && self.setting.formula != Some(Formula::Strategy));
        self.notes.targets_read += 1;
    }

    pub(super) fn note_question(&mut self, key: QuestionKey) {
        self.aims.asked.push((key, self.node_at_hand()));
    }

    pub(super) fn lint_aims(&mut self, nodes: &[Node]) {
        let Aims { mut used, original, asked } = std::mem::take(&mut self.aims);
        used.sort_unstable();
        let mut last_asked = BTreeMap::new();
        for (at, node) in (0..).zip(nodes).skip(original as usize) {
            let (Act::SetTarget(aim) | Act::ForEach(aim)) = &node.act else { continue };
            if aim.sort == Sort::Cards || used.binary_search(&at).is_ok() {
                continue;
            }
            // A later FOE gets the same answer.
            if last_asked.is_empty() {
                last_asked.extend(asked.iter().map(|(key, node)| (key.0, *node)));
            }
            let is_asked_again = aim.question().is_some_and(|(_, key)| last_asked.get(&key.0) > Some(&at));
            let rest = &nodes[at as usize + 1..node.end as usize];
            // FOREACH also counts, but there is no use in moving the same cards again and again.
            let counts = matches!(node.act, Act::ForEach(_)) && !rest.first().is_some_and(|it| self.only_moves(it));
            if is_asked_again || counts {
                continue;
            }
            let advice = self.advice(rest);
            let general = "a target lasts until the next one or the end of its scope: act on it there, or leave it out";
            let warning =
                Problem::warning(self.script.statements[node.statement as usize].source, "nothing uses this target");
            let warning = warning.hint(advice.as_deref().unwrap_or(general));
            if self.script.place.is_a_cards() && self.script.opening_question.as_ref() == Some(aim) {
                self.notes.idle_question = Some(IdleQuestion { warning, misleads: advice.is_some() });
            } else {
                self.report(warning);
            }
        }
    }

    fn only_moves(&self, node: &Node) -> bool {
        let Act::Call(call) = &node.act else { return false };
        self.pack.registry.commands[call.command].spec.acts_on == ActsOn::Selection && call.sets.is_none()
    }

    /// What to write, if the next command reads as if it acted on the target.
    fn advice(&self, rest: &[Node]) -> Option<String> {
        // Looking a short way ahead keeps this linear.
        let next = rest.iter().take(32).find(|node| matches!(node.act, Act::Call(_)))?.statement;
        let (written, text) = (&self.script.statements[next as usize], self.script.statement_text(next)?);
        let spec = &self.pack.registry.commands[written.command].spec;
        let says_whom = written.roles.iter().any(|&role| usize::from(role) + 1 == spec.params().len());
        match spec.acts_on {
            ActsOn::Selection => Some(format!(
                "{} acts on the selected cards, and never on the target; `[CARDTARGET: TARGET.hand]` selects the \
                 target's cards",
                quoted(text)
            )),
            ActsOn::Me | ActsOn::Chooser if !says_whom => {
                let gap = if written.roles.is_empty() { ": " } else { " " };
                let mended = format!("{}{gap}TARGET]", text.strip_suffix(']')?);
                Some(format!("{} acts on SELF; for the target, write {}", quoted(text), quoted(&mended)))
            }
            ActsOn::Nothing | ActsOn::Me | ActsOn::Chooser => None,
            ActsOn::Target | ActsOn::TargetOrFoe | ActsOn::TargetOrMe => None,
        }
    }
}
