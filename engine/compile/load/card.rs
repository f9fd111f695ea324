//! Checks cards.

use super::ability::Terms;
use super::family::Member;
use super::hooks::Holder;
use super::loader::Loader;
use crate::engine::base::{CardKind, ScriptId, ZoneId};
use crate::engine::compile::link::{Expected, Setting};
use crate::engine::language::schema::Definition;
use crate::engine::model::{Origin, Place};

impl Loader {
    pub(super) fn define_card(&mut self, kind: CardKind, member: &Member<'_>) {
        let (layers, origin) = (member.layers(Definition::card), Origin::Card(kind));
        self.pack.cards[kind].about.numbers = self.use_numbers(&layers, |it| &it.numbers.0);
        let cost = self.merged(&layers, |it| &it.cost.0, |loader, cost| loader.costs(cost, Setting::cost()));
        let terms = Terms {
            pay: layers.iter().rev().find_map(|(read, it)| Some((*read, it.pay.as_ref()?))),
            response: layers.iter().rev().find_map(|(read, it)| Some((*read, it.response.as_ref()?))),
            any_time: layers.iter().rev().find_map(|(_, it)| it.any_time).unwrap_or(false),
        };
        self.define_usage(origin, Holder::Card, terms);
        let usage = &self.pack.cards[kind].usage;
        let place = if usage.pay.is_some() || !usage.windows.is_empty() { Place::Script(origin) } else { Place::Card };
        self.notes.idle_question = None;
        let text = self.latest(&layers, |it| it.script.as_ref());
        let script = text.map_or(ScriptId::EMPTY, |text| self.script(text, place, Setting::of(place, &self.pack)));
        let idle = self.notes.idle_question.take().zip(text).map(|(mut idle, text)| {
            idle.warning.span = self.source.within(text.span, idle.warning.span);
            (self.source.clone(), idle)
        });
        let destination = self.latest(&layers, |it| it.destination.as_ref()).and_then(|zone| self.zone(zone));
        let upgrade = self.latest(member.own(&layers), |it| it.upgrade.as_ref());
        let upgrade = upgrade.and_then(|upgrade| self.resolve(Expected::Card, upgrade)?.card());
        let counters = self.merged(&layers, |it| &it.counters.0, Self::counters);
        let answers_read = self.notes.answers_read;
        let hooks = self.hooks(Holder::Card, origin, &layers, |it| &it.triggers, |it| &it.modifiers);
        self.idle_questions.extend(idle.filter(|_| self.notes.answers_read == answers_read));
        let abilities = self.abilities(Holder::Card, origin, &layers, |it| &it.abilities);

        let card = &mut self.pack.cards[kind];
        if layers.iter().rev().find_map(|(_, it)| it.not_random) != Some(true) {
            card.about.tags.iter().for_each(|&tag| self.pack.tagged_cards[tag].push(kind));
        }
        (card.cost, card.script, card.counters, card.hooks) = (cost, script, counters, hooks);
        (card.destination, card.upgrade, card.abilities) = (destination.unwrap_or(ZoneId::DISCARD), upgrade, abilities);
    }
}
