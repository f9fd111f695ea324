//! Checks cards.

use super::ability::Terms;
use super::hooks::Holder;
use super::loader::Loader;
use crate::engine::base::{CardKind, ScriptId, ZoneId};
use crate::engine::compile::link::{Expected, IdleQuestion, Setting};
use crate::engine::language::schema::Card;
use crate::engine::model::{Origin, Place};

impl Loader {
    pub(super) fn define_card(&mut self, kind: CardKind, written: &Card) {
        let origin = Origin::Card(kind);
        self.pack.cards[kind].about.numbers = self.use_numbers(&written.numbers.0);
        let cost = self.costs(&written.cost.0, Setting::cost());
        let terms = Terms { pay: &written.pay, response: &written.response, any_time: written.any_time == Some(true) };
        self.define_usage(origin, Holder::Card, terms);
        let usage = &self.pack.cards[kind].usage;
        let place = if usage.pay.is_some() || !usage.windows.is_empty() { Place::Script(origin) } else { Place::Card };
        self.notes.idle_question = None;
        let text = written.script.as_ref();
        let script = text.map_or(ScriptId::EMPTY, |text| self.script(text, place, Setting::of(place, &self.pack)));
        let idle = self
            .notes
            .idle_question
            .take()
            .zip(text)
            .map(|(idle, text)| IdleQuestion { warning: self.in_text(text, idle.warning), ..idle });
        let destination = written.destination.as_ref().and_then(|zone| self.zone(zone));
        let upgrade = written.upgrade.as_ref().and_then(|upgrade| self.resolve(Expected::Card, upgrade)?.card());
        let counters = self.counters(&written.counters.0);
        let answers_read = self.notes.answers_read;
        let hooks = self.hooks(Holder::Card, origin, &written.triggers, &written.modifiers);
        self.idle_questions.extend(idle.filter(|_| self.notes.answers_read == answers_read));
        let abilities = self.abilities(Holder::Card, origin, &written.abilities);

        let card = &mut self.pack.cards[kind];
        if written.not_random != Some(true) {
            card.about.tags.iter().for_each(|&tag| self.pack.tagged_cards[tag].push(kind));
        }
        (card.cost, card.script, card.counters, card.hooks) = (cost, script, counters, hooks);
        (card.destination, card.upgrade, card.abilities) = (destination.unwrap_or(ZoneId::DISCARD), upgrade, abilities);
    }
}
