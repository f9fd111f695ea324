//! Checks triggers, and the statuses and rules that are made of triggers, modifiers and abilities.

use indexmap::IndexSet;

use super::loader::Loader;
use crate::engine::base::name::fold;
use crate::engine::base::{CounterId, HookId, Problem, RuleId, ScriptId, ZoneId};
use crate::engine::compile::link::{Expected, Formula, Setting};
use crate::engine::language::schema::Word;
use crate::engine::language::{Detail, Holders, Of, Topic, Window, schema};
use crate::engine::model::{Effect, Filing, Hook, Origin, Place, Quota, Standalone, Symbol, Trigger};
use crate::formats::{Span, Spanned};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    Status,
    Card,
    /// By its own definition, or by a rule.
    Entity,
    /// By a rule for the game.
    Table,
}

/// What a trigger and a response both say of the events that they are for.
pub(super) struct Hearing<'a> {
    pub on: &'a [Word],
    pub counter: &'a Option<Word>,
    pub from: &'a Option<Word>,
    pub to: &'a Option<Word>,
    pub condition: &'a Option<Word>,
    pub at: Span,
    pub noun: &'static str,
}

impl Holder {
    pub fn of(self, written: &Option<Spanned<Of>>) -> Option<Of> {
        written.as_deref().copied().or((self == Self::Table).then_some(Of::Anyone))
    }
}

impl Loader {
    pub(super) fn define_status(&mut self, id: CounterId, written: &schema::Status) {
        let origin = Origin::Status(id);
        self.defining = Some(Symbol::Counter(id));
        self.pack.counters[id].about.numbers = self.use_numbers(&written.numbers.0);
        let hooks = self.hooks(Holder::Status, origin, &written.triggers, &written.modifiers);
        let is_activated = |hook: &HookId| self.pack.hooks[*hook].topic == Topic::Window(Window::Activated);
        let (activated, hooks): (Vec<_>, _) = hooks.into_iter().partition(is_activated);
        let windows = written.triggers.iter().flat_map(|it| &it.on);
        if let Some(second) = windows.filter(|on| Window::named(on) == Some(Window::Activated)).nth(1) {
            self.error(second.span, "a status has at most one Activated trigger");
        }
        let abilities = self.abilities(Holder::Status, origin, &written.abilities);
        let status = &mut self.pack.counters[id];
        (status.hooks, status.activated, status.abilities) = (hooks, activated.first().copied(), abilities);
    }

    pub(super) fn define_rule(&mut self, id: RuleId, rule: &schema::Rule) {
        let origin = Origin::Rule(id);
        let holder = if rule.holders == Some(Holders::Game) { Holder::Table } else { Holder::Entity };
        self.pack.rules[id].about.numbers = self.use_numbers(&rule.numbers.0);
        self.pack.rules[id].hooks = self.hooks(holder, origin, &rule.triggers, &rule.modifiers);
        self.pack.rules[id].abilities = self.abilities(holder, origin, &rule.abilities);
    }

    pub(super) fn hooks(
        &mut self,
        holder: Holder,
        origin: Origin,
        triggers: &[Spanned<schema::Trigger>],
        modifiers: &[Spanned<schema::Modifier>],
    ) -> Vec<HookId> {
        let mut hooks: Vec<_> = triggers.iter().filter_map(|it| self.trigger(holder, origin, it)).flatten().collect();
        hooks.extend(modifiers.iter().filter_map(|it| self.modifier(holder, origin, it)));
        hooks
    }

    /// One hook for each of its windows.
    fn trigger(&mut self, holder: Holder, origin: Origin, written: &Spanned<schema::Trigger>) -> Option<Vec<HookId>> {
        let schema::Trigger { on, counter, from, to, condition, queued, priority, .. } = &written.value;
        let (windows, heard) =
            self.hearing(&Hearing { on, counter, from, to, condition, at: written.span, noun: "trigger" });
        let text = self.required(&written.script, written.span, "a trigger needs a `Script`");
        let (within, of) = (self.within(holder, &written.within), holder.of(&written.of));
        for on in on {
            if let Some(window) = Expected::Window.find(&self.pack, on).and_then(Symbol::window) {
                self.check_trigger(holder, written, window, on.span);
            }
        }
        let place = match holder {
            Holder::Status => Place::Status(windows[0]),
            Holder::Card => Place::CardTrigger(windows[0]),
            Holder::Entity | Holder::Table => Place::Trigger(windows[0]),
        };
        let setting = Setting {
            is_table: holder == Holder::Table,
            holder_is_dead: windows == [Window::Died] && matches!(of, None | Some(Of::Me)),
            ..Setting::of(place, &self.pack).in_windows(&windows, &self.pack)
        };
        let (condition, quota) = (self.condition(condition, setting), self.quota(&written.per_turn, &written.per_game));
        let trigger =
            Trigger { script: self.script(text?, place, setting), queued: *queued, condition, quota, ..heard };
        Some(self.add_trigger(origin, &windows, trigger, *priority, of, &within))
    }

    pub(super) fn add_trigger(
        &mut self,
        origin: Origin,
        windows: &[Window],
        trigger: Trigger,
        priority: i32,
        of: Option<Of>,
        within: &[ZoneId],
    ) -> Vec<HookId> {
        let is_plain = !trigger.queued && trigger.condition.is_none() && trigger.quota == Quota::default();
        let hooks = windows.iter().map(|&window| {
            let is_plain = is_plain && (window != Window::IncomingMove || trigger.to.is_none());
            let (topic, effect) = (Topic::Window(window), Effect::Trigger(Trigger { is_plain, ..trigger.clone() }));
            let (filing, within) = (Filing::new(topic, priority, of), within.to_vec());
            self.pack.hooks.push(Hook { origin, topic, filing, of, within, effect })
        });
        hooks.collect()
    }

    pub(super) fn condition(&mut self, written: &Option<Word>, setting: Setting) -> Option<Standalone> {
        written.as_ref().map(|text| self.formula(text, setting.for_formula(Formula::If)))
    }

    /// Its windows, of which there is at least one, and a trigger with only what narrows them.
    pub(super) fn hearing(&mut self, written: &Hearing<'_>) -> (Vec<Window>, Trigger) {
        if written.on.is_empty() && !self.damaged {
            self.error(written.at, format!("a {} needs `On`, the window that it runs in", written.noun));
        }
        let mut windows = IndexSet::new();
        for on in written.on {
            // Each window has a copy of the condition.
            let size = written.condition.as_ref().map_or(0, |it| it.len() * windows.len().min(1));
            let window = self.count_nodes(size, on.span).then(|| self.resolve(Expected::Window, on)?.window());
            match window.flatten() {
                Some(Window::Activated) if written.on.len() > 1 => {
                    self.error(on.span, "Activated cannot be in a list of windows")
                }
                Some(window) if windows.insert(window) => self.check_narrowed(written, window),
                Some(_) => self.error(on.span, "this window is given twice"),
                None => {}
            }
        }
        let counter = written.counter.as_ref().and_then(|counter| self.resolve(Expected::Counter, counter)?.counter());
        let [from, to] = [written.from, written.to].map(|zone| self.zone(zone.as_ref()?));
        let (script, condition, quota) = (ScriptId::EMPTY, None, Quota::default());
        // With no window to go by, the script is checked for the one in which most words have a meaning.
        windows.extend(windows.is_empty().then_some(Window::IncomingGain));
        (
            windows.into_iter().collect(),
            Trigger { script, queued: false, counter, from, to, condition, quota, is_plain: true },
        )
    }

    fn check_narrowed(&mut self, written: &Hearing<'_>, window: Window) {
        if let Some(counter) = written.counter {
            if !window.is_about_a_counter() {
                self.error(counter.span, "`Counter` narrows only OutgoingGain, IncomingGain, Gained and Lost");
            } else if fold(counter) == "health" {
                self.problem(
                    Problem::new(counter.span, "HEALTH opens windows of its own").hint("use Healed or HealthLost"),
                );
            }
        }
        for zone in [written.from, written.to].into_iter().flatten().filter(|_| !window.is_about_a_card()) {
            self.error(zone.span, "`From` and `To` narrow only windows about a card, such as CardMoved");
        }
        if let (Some(to), Detail::Card(Some(arrival))) = (written.to, window.row().detail)
            && self.pack.zones.find(to) != Some(arrival)
        {
            let arrival = fold(self.pack.zones[arrival].about.id());
            let message = format!("this {} never runs, because in its window a card goes to `{arrival}`", written.noun);
            self.problem(Problem::warning(to.span, message));
        }
    }

    fn check_trigger(&mut self, holder: Holder, trigger: &schema::Trigger, window: Window, on: Span) {
        if trigger.queued && (self.pack.is_before(window) || window == Window::Activated) {
            self.error(on, "only a trigger on an after-window can be `Queued`");
        }
        if window == Window::Activated
            && (holder != Holder::Status || trigger.of.as_deref().is_some_and(|of| *of != Of::Me))
        {
            self.error(on, "only a status can be activated, and only by its holder");
        } else if holder == Holder::Card && !window.is_about_a_card() && trigger.within.is_empty() && !self.damaged {
            let problem =
                Problem::new(on, "a card's trigger on this window needs `In`, the zones from which it listens");
            self.problem(problem.hint("add `In: [hand]` or `In: [play]`"));
        } else if let Some(of) = trigger.of.as_ref().filter(|of| holder == Holder::Table && of.value == Of::Allies) {
            self.problem(Problem::warning(of.span, "this trigger never runs, because the table has no ally"));
        }
    }

    pub(super) fn within(&mut self, holder: Holder, zones: &[Word]) -> Vec<ZoneId> {
        if let (Holder::Entity | Holder::Table, Some(first)) = (holder, zones.first()) {
            self.error(first.span, "`In` is for what a card holds: an entity is in no zone");
        }
        zones.iter().filter_map(|zone| self.zone(zone)).collect::<IndexSet<_>>().into_iter().collect()
    }
}
