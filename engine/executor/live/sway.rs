//! What chance or an answer could change on the way to a statement, judged from the scripts alone.
//!
//! Where there are too many ways to try, a number is live only if its triggers hang on none of that: see `spared.rs`.
//! Whatever is not known to be harmless counts as changing everything.

use std::collections::BTreeSet;

use crate::engine::base::{CounterId, HookId};
use crate::engine::language::{Arg, Base, Basic, Detail, Meaning, Selector, Sets, Team, Topic, Whom, Window};
use crate::engine::model::{Act, Call, Hook, Node, Origin, Pack};
use crate::engine::state::{EntityId, Fact, GameState, Ledger, Listener};

pub(super) struct Sway<'a> {
    pub pack: &'a Pack,
    /// Those that listen, or may come to.
    hooks: BTreeSet<HookId>,
    /// Those of them whose scripts are yet to be read.
    unread: Vec<HookId>,
    pub changes: Changes,
    pub work: usize,
}

#[derive(Default)]
pub(super) struct Changes {
    pub counters: BTreeSet<CounterId>,
    /// Where cards lie.
    pub cards: bool,
    heals: bool,
    /// The health of any but the foes of who acts.
    pub own_health: bool,
    pub everything: bool,
}

impl<'a> Sway<'a> {
    /// `watched` has what may run before the statement.
    pub fn of(pack: &'a Pack, ledger: &Ledger, watched: &[&[Node]]) -> Self {
        let (hooks, unread, changes, work) = Default::default();
        let (mut sway, state) = (Self { pack, hooks, unread, changes, work }, ledger.state());
        sway.listen(ledger.listeners().all().map(|it| it.hook).filter(|&hook| hook != Listener::DELAY));
        watched.iter().for_each(|nodes| sway.read(state, nodes, None));
        for (loan, _) in state.facts.lent(EntityId(0)) {
            if matches!(loan, Fact::Lent { window, .. } if !comes_later(window)) {
                loan.counter().into_iter().for_each(|(_, counter)| sway.change(counter));
            }
        }
        while let Some(hook) = sway.unread.pop().map(|hook| &pack.hooks[hook]) {
            match (hook.topic, hook.trigger()) {
                (Topic::Window(window), Some(trigger)) if sway.may_open(window) => {
                    sway.read(state, &pack.scripts[trigger.script].nodes, Some(hook.origin));
                }
                // Health follows it, whatever it reads.
                (Topic::Resource(CounterId::MAX_HEALTH), _) => sway.change(CounterId::MAX_HEALTH),
                _ => {}
            }
        }
        sway.changes.everything |= state.delays.iter().any(|delay| sway.may_open(delay.window));
        sway
    }

    pub fn hooks_of(&self, topic: Topic) -> impl Iterator<Item = &Hook> {
        self.hooks.iter().map(|&hook| &self.pack.hooks[hook]).filter(move |hook| hook.topic == topic)
    }

    pub fn changes_health(&self) -> bool {
        self.changes.counters.contains(&CounterId::HEALTH)
    }

    fn may_open(&self, window: Window) -> bool {
        use Window::*;
        match window {
            _ if comes_later(window) => false,
            IncomingHeal | Healed => self.changes.heals,
            OutgoingDamage | IncomingDamage | IncomingHealthLoss | IncomingDeath => self.changes_health(),
            Hit | DamageDealt | DamageTaken | HealthLost | Died => self.changes_health(),
            IncomingPlay => true,
            _ => self.changes.cards || !matches!(window.row().detail, Detail::Card(_)),
        }
    }

    fn listen(&mut self, hooks: impl IntoIterator<Item = HookId>) {
        for hook in hooks {
            self.work += 1;
            self.unread.extend(self.hooks.insert(hook).then_some(hook));
        }
    }

    /// More windows may open than before.
    fn read_again(&mut self) {
        self.unread.extend(&self.hooks);
    }

    /// `origin` is that of a trigger.
    fn read(&mut self, state: &GameState, nodes: &[Node], origin: Option<Origin>) {
        self.work += nodes.len();
        for node in nodes {
            if let Act::Call(call) = &node.act {
                self.read_call(state, call, origin);
            } else if let Act::Spend(_, counter) = node.act {
                self.change(counter);
            } else if let Act::Delay { window, .. } = node.act {
                self.changes.everything |= !comes_later(window);
            }
        }
    }

    fn read_call(&mut self, state: &GameState, call: &Call, origin: Option<Origin>) {
        let pack = self.pack;
        call.arguments.iter().filter_map(Arg::counter).for_each(|counter| self.change(counter));
        match (&pack.registry.commands[call.command].meaning, origin) {
            (Meaning::Basic(Basic::Damage | Basic::LoseHealth), _) => {
                self.changes.own_health |= origin.is_some() || !call.recipients.selector().is_some_and(names_foes);
                self.hurt();
            }
            (Meaning::Basic(Basic::Heal), _) => {
                self.hurt();
                if !std::mem::replace(&mut self.changes.heals, true) {
                    self.read_again();
                }
            }
            (Meaning::Basic(Basic::RemoveStacks), Some(Origin::Status(status))) => self.change(status),
            (Meaning::Basic(Basic::RemoveStacks | Basic::Replay), _) => self.changes.everything = true,
            (Meaning::Basic(Basic::Draw | Basic::Move), _) => self.move_cards(state),
            (Meaning::Basic(Basic::Gain | Basic::Set | Basic::Remove | Basic::Drain | Basic::Select), _) => {}
            (Meaning::Handler(_), _) => match (call.sets, call.arguments.first()) {
                (Some(Sets::Selection), _) => self.move_cards(state),
                (Some(Sets::NewCards), Some(&Arg::Card(kind))) => {
                    self.listen(pack.cards[kind].hooks.iter().copied());
                    pack.cards[kind].counters.iter().for_each(|&(counter, _)| self.change(counter));
                }
                (None, Some(Arg::Signal(..))) => {}
                _ => self.changes.everything = true,
            },
            (Meaning::Keyword(_) | Meaning::Requirement(_), _) => {}
        }
    }

    fn change(&mut self, counter: CounterId) {
        if counter.is_health() {
            self.changes.own_health = true;
            self.hurt();
        }
        if self.changes.counters.insert(counter) {
            self.listen(self.pack.counters[counter].hooks.iter().copied());
        }
    }

    fn hurt(&mut self) {
        if self.changes.counters.insert(CounterId::HEALTH) {
            self.read_again();
        }
    }

    /// Any card may then come to lie where it listens, or take its statuses to another owner.
    fn move_cards(&mut self, state: &GameState) {
        if !std::mem::replace(&mut self.changes.cards, true) {
            self.read_again();
            for &card in state.entities().flat_map(|(id, _)| state.zones(id)).flat_map(|(_, cards)| cards) {
                let (pack, card) = (self.pack, &state[card]);
                self.work += 1;
                self.listen(pack.cards[card.kind()].hooks.iter().copied());
                card.counters().filter(|&(it, _)| pack.counters[it].is_status).for_each(|(it, _)| self.change(it));
            }
        }
    }
}

/// Whether a window cannot open before a play's scripts have ended.
fn comes_later(window: Window) -> bool {
    matches!(window, Window::CardPlayed | Window::AbilityUsed | Window::Activated)
        || matches!(window.row().about, Whom::TurnTaker | Whom::Everyone)
}

fn names_foes(selector: &Selector) -> bool {
    matches!(selector.base, Base::All(Team::Foes) | Base::Random(Team::Foes) | Base::Chosen(Team::Foes, _))
}
