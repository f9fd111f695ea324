//! What chance or an answer could change in the course of a script, judged from the scripts alone.
//!
//! Where there are too many ways to try, a number is live only if its triggers hang on none of that. Whatever is not
//! known to be harmless counts as changing everything.

use std::collections::BTreeSet;

use crate::engine::base::{CounterId, HookId};
use crate::engine::language::{
    Arg, Base, Basic, Detail, Expr, Known, Meaning, Mention, Selector, Test, Topic, Whom, Window,
};
use crate::engine::model::{Act, Call, Hook, Origin, Pack, Reach, Script};
use crate::engine::state::{GameState, Ledger, Listener};

pub(super) struct Sway<'a> {
    pack: &'a Pack,
    /// Those that listen, or may come to.
    hooks: BTreeSet<HookId>,
    /// Those of them whose scripts are yet to be read.
    unread: Vec<HookId>,
    counters: BTreeSet<CounterId>,
    /// Where cards lie.
    cards: bool,
    heals: bool,
    /// Whom the watched statements reach.
    aim: bool,
    everything: bool,
    /// A watched loop may make a pass that no run has seen.
    pub hides_passes: bool,
    pub work: usize,
}

impl<'a> Sway<'a> {
    /// `scripts` are those whose numbers are watched.
    pub fn of(pack: &'a Pack, ledger: &Ledger, scripts: &[&Script]) -> Self {
        let (hooks, unread, counters, cards, heals, aim, everything, hides_passes, work) = Default::default();
        let mut sway = Self { pack, hooks, unread, counters, cards, heals, aim, everything, hides_passes, work };
        let state = ledger.state();
        for script in scripts {
            let is_asked_later =
                |it: &Selector| it.question().is_some() && Some(it) != script.opening_question.as_ref();
            for act in script.nodes.iter().map(|node| &node.act) {
                sway.aim |= act.may_aim_by_chance() || act.selectors().any(is_asked_later);
                sway.hides_passes |= matches!(act, Act::While(_));
                // Another entity may deal, whose triggers are others.
                sway.everything |= matches!(act, Act::By(_));
            }
            sway.read(state, script, None);
        }
        sway.listen(ledger.listeners().all().map(|it| it.hook).filter(|&hook| hook != Listener::DELAY));
        while let Some(hook) = sway.unread.pop().map(|hook| &pack.hooks[hook]) {
            if let (Topic::Window(window), Some(trigger)) = (hook.topic, hook.trigger())
                && sway.may_open(window)
            {
                sway.read(state, &pack.scripts[trigger.script], Some(hook.origin));
            }
        }
        sway.everything |= state.delays.iter().any(|delay| sway.may_open(delay.window));
        sway
    }

    /// Whether the triggers of a window make the same of an amount, however things fall.
    pub fn spares(&self, window: Window) -> bool {
        !self.everything && self.hooks_of(Topic::Window(window)).all(|hook| self.spares_hook(hook, window))
    }

    fn hooks_of(&self, topic: Topic) -> impl Iterator<Item = &Hook> {
        self.hooks.iter().map(|&hook| &self.pack.hooks[hook]).filter(move |hook| hook.topic == topic)
    }

    fn spares_hook(&self, hook: &Hook, window: Window) -> bool {
        let Some(trigger) = hook.trigger() else { return false };
        let may_come_or_go = matches!(hook.origin, Origin::Status(status) if self.counters.contains(&status))
            || self.cards && (matches!(hook.origin, Origin::Card(_)) || !hook.within.is_empty())
            || hook.filing.on_entity != Reach::Holder && self.counters.contains(&CounterId::HEALTH)
            || window.row().about == Whom::Target && self.aim
            || trigger.quota.per_turn.or(trigger.quota.per_game).is_some();
        let is_swayed = |it: Mention<'_>| !self.spares_mention(it);
        let mut acts = self.pack.scripts[trigger.script].nodes.iter().map(|node| &node.act);
        !may_come_or_go
            && !trigger.condition.as_ref().is_some_and(|it| it.expr.mentions(&is_swayed))
            && !acts
                .any(|act| matches!(act, Act::Call(_) | Act::Spend(..) | Act::May { .. }) || act.mentions(&is_swayed))
    }

    fn spares_mention(&self, mention: Mention<'_>) -> bool {
        match mention {
            Mention::Base(Base::Known(Known::Target | Known::Original)) => !self.aim,
            Mention::Base(base) => matches!(base, Base::Known(Known::Me | Known::Source | Known::This | Known::Card)),
            Mention::Expr(Expr::Own(counter) | Expr::Counter(_, counter)) => {
                !self.counters.contains(counter) && self.hooks_of(Topic::Resource(*counter)).next().is_none()
            }
            Mention::Expr(Expr::Test(_, test)) => matches!(**test, Test::Named(_) | Test::Foe | Test::Ally),
            Mention::Expr(expr) => {
                let is_arithmetic =
                    matches!(expr, Expr::Negate(_) | Expr::Not(_) | Expr::Chain(..) | Expr::Function(..));
                is_arithmetic
                    || matches!(expr, Expr::Number(_) | Expr::Let(_) | Expr::Stacks | Expr::X | Expr::Round)
                    || matches!(expr, Expr::Intensity | Expr::EventIs(_) | Expr::CounterIs(_))
            }
        }
    }

    /// Whether a window can open before the watched scripts have ended.
    fn may_open(&self, window: Window) -> bool {
        let row = window.row();
        let comes_later = matches!(window, Window::CardPlayed | Window::AbilityUsed | Window::Activated)
            || matches!(row.about, Whom::TurnTaker | Whom::Everyone);
        let needs_a_move = matches!(row.detail, Detail::Card(_)) && window != Window::IncomingPlay;
        let needs_healing = matches!(window, Window::IncomingHeal | Window::Healed);
        !comes_later && (self.cards || !needs_a_move) && (self.heals || !needs_healing)
    }

    fn listen(&mut self, hooks: impl IntoIterator<Item = HookId>) {
        for hook in hooks {
            self.work += 1;
            self.unread.extend(self.hooks.insert(hook).then_some(hook));
        }
    }

    /// `origin` is that of a trigger.
    fn read(&mut self, state: &GameState, script: &Script, origin: Option<Origin>) {
        self.work += script.nodes.len();
        for node in &script.nodes {
            if let Act::Call(call) = &node.act {
                self.read_call(state, call, origin);
            } else if let Act::Spend(_, counter) = node.act {
                self.change(counter);
            } else if let Act::Delay { window, .. } = node.act {
                self.everything |= !matches!(window.row().about, Whom::TurnTaker | Whom::Everyone);
            }
        }
    }

    fn read_call(&mut self, state: &GameState, call: &Call, origin: Option<Origin>) {
        call.arguments.iter().filter_map(Arg::counter).for_each(|counter| self.change(counter));
        let command = &self.pack.registry.commands[call.command];
        match (&command.meaning, origin) {
            (Meaning::Basic(Basic::Damage | Basic::LoseHealth), _) => self.change(CounterId::HEALTH),
            (Meaning::Basic(Basic::Heal), _) => self.heal(),
            (Meaning::Basic(Basic::RemoveStacks), Some(Origin::Status(status))) => self.change(status),
            (Meaning::Basic(Basic::RemoveStacks | Basic::Replay), _) => self.everything = true,
            (Meaning::Basic(Basic::Draw | Basic::Move), _) => self.move_cards(state),
            (Meaning::Basic(Basic::Gain | Basic::Set | Basic::Remove | Basic::Drain | Basic::Select), _) => {}
            (Meaning::Handler(_), _) => self.everything |= !command.spec.narrows,
            (Meaning::Keyword(_) | Meaning::Requirement(_), _) => {}
        }
    }

    fn change(&mut self, counter: CounterId) {
        if self.counters.insert(counter) {
            self.listen(self.pack.counters[counter].hooks.iter().copied());
        }
    }

    fn heal(&mut self) {
        self.change(CounterId::HEALTH);
        if !std::mem::replace(&mut self.heals, true) {
            self.unread.extend(&self.hooks);
        }
    }

    /// Any card may then come to lie where it listens.
    fn move_cards(&mut self, state: &GameState) {
        if !std::mem::replace(&mut self.cards, true) {
            self.unread.extend(&self.hooks);
            for &card in state.entities().flat_map(|(id, _)| state.zones(id)).flat_map(|(_, cards)| cards) {
                self.work += 1;
                let (pack, card) = (self.pack, &state[card]);
                let of_statuses = card.counters().flat_map(|(status, _)| &pack.counters[status].hooks);
                self.listen(pack.cards[card.kind()].hooks.iter().chain(of_statuses).copied());
            }
        }
    }
}
