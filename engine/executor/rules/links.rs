//! Sets links.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use crate::engine::base::LinkId;
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Machine, Pausable, Run};
use crate::engine::language::Sort;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{Fact, GameState, Thing};

#[derive(Clone, Debug)]
pub(crate) struct Link {
    holder: Thing,
    link: LinkId,
    members: Box<[Thing]>,
}

impl Op {
    /// Sets the link of an entity, dead or alive, or of a card, to those of these members that it can hold. The result
    /// is how many those are.
    pub fn link(holder: impl Into<Thing>, link: impl Into<Option<LinkId>>, members: &[Thing]) -> Self {
        Self::of(link.into().map(|link| Link { holder: holder.into(), link, members: members.into() }))
    }
}

/// Whether it is an entity, dead or alive, or a card that is in the game.
fn is_there(state: &GameState, thing: Thing) -> bool {
    state.is_present(thing) || thing.entity().is_some() && state.has(thing)
}

impl Operation for Link {
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        pack.links.get(self.link).is_some() && is_there(state, self.holder)
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let (pack, holder, link) = (&*content.pack, self.holder, self.link);
        let fits =
            |it: &Thing| it.card().is_some() == (pack.links[link].holds == Sort::Cards) && is_there(m.state(), *it);
        let (old, new): (_, IndexSet<_>) =
            (m.state().facts.linked(holder, link), self.members.iter().copied().filter(fits).collect());
        m.work(old.len() + self.members.len())?;
        m.check_room_to_keep(new.len().saturating_sub(old.len()))?;
        let places: BTreeMap<_, _> =
            old.into_iter().map(|member| (member, 0)).chain(new.iter().copied().zip(1..)).collect();
        for (member, place) in places {
            m.ledger.set_fact(pack, &run.agent.cause, Fact::Linked { holder, link, member }, place);
        }
        Ok(new.len() as i32)
    }
}
