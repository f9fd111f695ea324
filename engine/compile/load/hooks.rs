//! Checks triggers and modifiers, and the statuses and rules that are made of them.

use super::loader::Loader;
use crate::engine::base::name::{fold, nearest};
use crate::engine::base::{CounterId, Hint, HookId, Problem, RuleId, ZoneId};
use crate::engine::compile::link::{Expected, Setting};
use crate::engine::language::schema::Word;
use crate::engine::language::{Detail, Of, Topic, Window, schema};
use crate::engine::model::{Effect, Filing, Hook, Origin, Place, Symbol, Trigger};
use crate::formats::{Span, Spanned};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    Status,
    Card,
    /// By its own definition, or by a rule.
    Entity,
}

impl Loader {
    pub(super) fn define_status(&mut self, id: CounterId, status: &schema::Status) {
        self.defining = Some(Symbol::Counter(id));
        let hooks = self.hooks(Holder::Status, Origin::Status(id), &status.triggers, &status.modifiers);
        let is_ability = |hook: &HookId| self.pack.hooks[*hook].topic == Topic::Window(Window::Activated);
        let (abilities, hooks): (Vec<_>, _) = hooks.into_iter().partition(is_ability);
        let mut activated = status
            .triggers
            .iter()
            .filter_map(|it| it.on.as_ref())
            .filter(|on| Window::named(on) == Some(Window::Activated));
        if let Some(second) = activated.nth(1) {
            self.error(second.span, "a status has at most one Activated trigger");
        }
        (self.pack.counters[id].hooks, self.pack.counters[id].ability) = (hooks, abilities.first().copied());
    }

    pub(super) fn define_rule(&mut self, id: RuleId, rule: &schema::Rule) {
        self.pack.rules[id].hooks = self.hooks(Holder::Entity, Origin::Rule(id), &rule.triggers, &rule.modifiers);
    }

    pub(super) fn hooks(
        &mut self,
        holder: Holder,
        origin: Origin,
        triggers: &[Spanned<schema::Trigger>],
        modifiers: &[Spanned<schema::Modifier>],
    ) -> Vec<HookId> {
        let mut hooks: Vec<_> = triggers.iter().filter_map(|trigger| self.trigger(holder, origin, trigger)).collect();
        hooks.extend(modifiers.iter().filter_map(|modifier| self.modifier(holder, origin, modifier)));
        hooks.into_iter().map(|hook| self.pack.hooks.push(hook)).collect()
    }

    fn trigger(&mut self, holder: Holder, origin: Origin, trigger: &Spanned<schema::Trigger>) -> Option<Hook> {
        let on = self.required(&trigger.on, trigger.span, "a trigger needs `On`, the window that it runs in");
        let script = self.required(&trigger.script, trigger.span, "a trigger needs a `Script`");
        let window = on.and_then(|on| self.resolve(Expected::Window, on)?.window());
        let counter = trigger.counter.as_ref().and_then(|counter| self.resolve(Expected::Counter, counter)?.counter());
        let [from, to] = [&trigger.from, &trigger.to].map(|zone| self.zone(zone.as_ref()?));
        let within = self.within(holder, &trigger.within);
        if let (Some(window), Some(on)) = (window, on) {
            self.check_trigger(holder, trigger, window, on.span);
        }
        // With no window to go by, check the script for the one in which most words have a meaning.
        let window = window.unwrap_or(Window::IncomingGain);
        let of = trigger.of.as_deref().copied();
        let place = match holder {
            Holder::Status => Place::Status(window),
            Holder::Card => Place::CardTrigger(window),
            Holder::Entity => Place::Trigger(window),
        };
        let script = self.script(script?, place, window == Window::Died && matches!(of, None | Some(Of::Me)));
        let effect = Effect::Trigger(Trigger { script, queued: trigger.queued, counter, from, to });
        let topic = Topic::Window(window);
        Some(Hook { origin, topic, filing: Filing::new(topic, trigger.priority, of), of, within, effect })
    }

    fn check_trigger(&mut self, holder: Holder, trigger: &schema::Trigger, window: Window, on: Span) {
        if let Some(counter) = &trigger.counter {
            if !window.is_about_a_counter() {
                self.error(counter.span, "`Counter` narrows only OutgoingGain, IncomingGain, Gained and Lost");
            } else if fold(counter) == "health" {
                self.problem(
                    Problem::new(counter.span, "HEALTH opens windows of its own").hint("use Healed or HealthLost"),
                );
            }
        }
        for zone in [&trigger.from, &trigger.to].into_iter().flatten().filter(|_| !window.is_about_a_card()) {
            self.error(zone.span, "`From` and `To` narrow only windows about a card, such as CardMoved");
        }
        if let (Some(to), Detail::Card(Some(arrival))) = (&trigger.to, window.row().detail)
            && self.pack.zones.find(to) != Some(arrival)
        {
            let arrival = fold(self.pack.zones[arrival].about.id());
            let message = format!("this trigger never runs, because in its window a card goes to `{arrival}`");
            self.problem(Problem::warning(to.span, message));
        }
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
        }
    }

    fn within(&mut self, holder: Holder, zones: &[Word]) -> Vec<ZoneId> {
        if let (Holder::Entity, Some(first)) = (holder, zones.first()) {
            self.error(first.span, "`In` is for what a card holds: an entity is in no zone");
        }
        zones.iter().filter_map(|zone| self.zone(zone)).collect()
    }

    fn modifier(&mut self, holder: Holder, origin: Origin, modifier: &Spanned<schema::Modifier>) -> Option<Hook> {
        let value = self.required(
            &modifier.subject,
            modifier.span,
            "a modifier needs a `Value`: a resource, `Cost` or `Playable`",
        );
        let becomes =
            self.required(&modifier.becomes, modifier.span, "a modifier needs `Becomes`, such as \"VALUE+1\"");
        let topic = value.and_then(|value| self.modified(value));
        let within = self.within(holder, &modifier.within);
        let setting = Setting::modifier(holder == Holder::Status, holder == Holder::Card);
        let condition = modifier.condition.as_ref().map(|condition| self.formula(condition, setting));
        let (becomes, depth) = self.formula(becomes?, setting);
        let depth = depth.max(condition.as_ref().map_or(0, |(_, depth)| *depth));
        let effect = Effect::Modifier { condition: condition.map(|(condition, _)| condition), becomes, depth };
        let (topic, of) = (topic?, modifier.of.as_deref().copied());
        Some(Hook { origin, topic, filing: Filing::new(topic, modifier.priority, of), of, within, effect })
    }

    fn modified(&mut self, value: &Word) -> Option<Topic> {
        match nearest(value, ["Cost", "Playable"]).filter(|_| self.pack.counters.find(value).is_none()) {
            Some("Cost") if fold(value) == "cost" => Some(Topic::Cost),
            Some("Playable") if fold(value) == "playable" => Some(Topic::Playable),
            Some(near) if nearest(value, Expected::Resource.names(&self.pack)).is_none() => {
                self.problem(Problem::missing(value.span, "resource", value).hint(Hint::did_you_mean(near)));
                None
            }
            _ if self.pack.counters.find(value).is_some_and(CounterId::is_health) => {
                self.error(value.span, "a modifier changes a resource, `Cost` or `Playable`, but not health");
                None
            }
            _ => self.resolve(Expected::Resource, value)?.counter().map(Topic::Resource),
        }
    }
}
