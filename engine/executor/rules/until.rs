//! What UNTIL takes back.

use std::cmp::Reverse;

use crate::engine::base::CounterId;
use crate::engine::executor::machine::{Agent, Event, Machine, Pausable};
use crate::engine::language::Window;
use crate::engine::model::Pack;
use crate::engine::state::{Cause, EntityId, Fact, Thing};

/// One run of an UNTIL.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loan {
    pub waiter: EntityId,
    pub window: Window,
    pub until: u32,
}

/// Some of what is lent, as it stood at one moment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Loans(Vec<(Fact, i64)>);

impl Loan {
    #[cold]
    pub fn note(
        self,
        m: &mut Machine,
        pack: &Pack,
        cause: &Cause,
        holder: Thing,
        counter: CounterId,
        change: i64,
    ) -> Pausable {
        let Self { waiter, window, until } = self;
        m.ledger.add_to_fact(pack, cause, Fact::Lent { waiter, window, until, holder, counter }, change);
        m.check_room_to_keep(0)
    }
}

impl Loans {
    /// An UNTIL waits as a DELAY does.
    pub fn that_end_with(m: &mut Machine, pack: &Pack, event: &Event) -> Pausable<Self> {
        let (state, mut looked_at) = (m.state(), 0);
        let hears = |waiter: EntityId| state[waiter].is_table() || event.subject_for(pack, state, waiter) == waiter;
        let all = state.facts.lent(EntityId(0)).inspect(|_| looked_at += 1);
        let due = all.filter(
            |(it, _)| matches!(*it, Fact::Lent { waiter, window, .. } if window == event.window && hears(waiter)),
        );
        let due = Self(due.collect());
        m.work(looked_at / 4).map(|()| due)
    }

    pub fn of_the_dead(m: &mut Machine) -> Self {
        let state = m.state();
        let all = state.facts.lent(EntityId(0));
        let due =
            Self(all.filter(|(it, _)| matches!(*it, Fact::Lent { waiter, .. } if !state[waiter].is_alive())).collect());
        m.add_work(m.state().facts.len() / 4);
        due
    }

    /// The newest first, so that a counter goes back through the values that it came by.
    pub fn take_back(mut self, m: &mut Machine, pack: &Pack) -> Pausable {
        let cause = &Agent::GAME.cause;
        self.0.sort_by_key(|(it, _)| Reverse(if let Fact::Lent { until, .. } = it { *until } else { 0 }));
        for (fact, sum) in self.0 {
            // It may have been taken back, or wiped, since.
            let (Fact::Lent { holder, counter, .. }, true) = (fact, m.state().facts.holds(fact)) else { continue };
            m.ledger.add_to_fact(pack, cause, fact, sum.saturating_neg());
            if m.state().is_present(holder) {
                m.ledger.set_counter(pack, cause, holder, counter, |old| old.saturating_sub(sum));
            }
        }
        m.check_listeners()
    }
}
