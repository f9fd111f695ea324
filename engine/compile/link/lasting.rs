//! Warnings for a FORTHERUN that makes less last than it says.

use std::collections::BTreeSet;

use super::Linker;
use crate::engine::base::name::quoted;
use crate::engine::base::{CounterId, ZoneId};
use crate::engine::compile::lower::for_the_run;
use crate::engine::language::{Basic, Meaning, Sets};
use crate::engine::model::{Act, Arg, Node};

impl Linker<'_> {
    pub(super) fn lint_lasting(&mut self, nodes: &[Node]) {
        let (governors, mut used) = (for_the_run(nodes), BTreeSet::new());
        for (node, governor) in nodes.iter().zip(&governors).filter_map(|(node, it)| Some((node, (*it)?))) {
            let counter = self.counter_changed_by(&node.act);
            if counter.is_some() || self.may_change_a_card(&node.act) {
                used.insert(governor);
            }
            if let Some(counter) = counter.filter(|&it| !it.is_health() && !self.pack.counters[it].lasting) {
                let id = quoted(self.pack.counters[counter].about.id());
                let hint = format!("give {id} the property `Lasting`, or put this outside the FORTHERUN's scope");
                self.warn(node, &format!("FORTHERUN is for cards, and does not make {id} last"), Some(&hint));
            }
            if let Some(zone @ (ZoneId::EXILE | ZoneId::PLAY)) = self.zone_moved_to(&node.act) {
                let id = quoted(self.pack.zones[zone].about.id());
                let hint = "REMOVE takes a card out of the run, and a zone of the pack's own keeps it";
                self.warn(
                    node,
                    &format!("a card that FORTHERUN puts in {id} starts the next fight in the deck"),
                    Some(hint),
                );
            }
        }
        for (node, at) in nodes.iter().zip(0..).filter(|(node, _)| matches!(node.act, Act::ForTheRun)) {
            if governors[at as usize] != Some(at) {
                self.warn(node, "an earlier FORTHERUN covers this already", None);
            } else if !used.contains(&at) {
                let hint = "it is for what follows it in its scope, such as MOVE, REMOVE, UPGRADE, TRANSFORM or GRANT";
                self.warn(node, "this FORTHERUN has nothing to make last", Some(hint));
            }
        }
    }

    fn counter_changed_by(&self, act: &Act) -> Option<CounterId> {
        let Act::Call(call) = act else { return None };
        let meaning = &self.pack.registry.commands[call.command].meaning;
        let changes = matches!(meaning, Meaning::Basic(Basic::Gain | Basic::Set | Basic::Remove));
        call.arguments.iter().find_map(Arg::counter).filter(|_| changes)
    }

    fn zone_moved_to(&self, act: &Act) -> Option<ZoneId> {
        let Act::Call(call) = act else { return None };
        let moves = matches!(self.pack.registry.commands[call.command].meaning, Meaning::Basic(Basic::Move));
        call.arguments.iter().find_map(Arg::zone).filter(|_| moves)
    }

    /// A handler may do anything, but one that only selects, summons or says where a card will go changes none.
    fn may_change_a_card(&self, act: &Act) -> bool {
        let Act::Call(call) = act else { return matches!(act, Act::Grant) };
        let command = &self.pack.registry.commands[call.command];
        match command.meaning {
            Meaning::Handler(_) if command.spec.steers_moves => false,
            Meaning::Handler(_) => !matches!(call.sets, Some(Sets::Selection | Sets::Target | Sets::Summoned)),
            Meaning::Basic(basic) => basic == Basic::Move,
            Meaning::Keyword(_) | Meaning::Requirement(_) => false,
        }
    }
}
