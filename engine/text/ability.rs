//! Abilities, and the `Pay` and `Response` that cards have too.

use std::borrow::Cow;

use super::layout::{Form, Head, Line};
use super::noun::Noun;
use super::quantity::Amount;
use super::writer::{Scene, Writer};
use crate::engine::base::{AbilityId, CounterId};
use crate::engine::language::{Expr, Holders, Sort};
use crate::engine::model::{Ability, Cost, Origin, Place, Script, Usage};
use crate::engine::phrase::{Phrase, say};

impl Place {
    /// The message for the opening conditions of a script here, if they decide whether it can start.
    pub(super) fn only_if(self) -> Option<&'static str> {
        match self {
            Self::Script(Origin::Ability(_)) | Self::Pay(Origin::Ability(_)) => Some("use-only-if"),
            Self::Card | Self::Script(_) | Self::Pay(_) => Some("play-only-if"),
            Self::Host | Self::Intent | Self::Status(_) | Self::CardTrigger(_) | Self::Trigger(_) => None,
        }
    }
}

impl<'a> Writer<'a> {
    /// Sets the scene for the script of a card or an ability, which may be a response.
    pub fn take_up_played(&mut self, origin: Origin) {
        if let Origin::Ability(ability) = origin {
            self.pack.abilities.get(ability).into_iter().for_each(|it| self.take_up_ability(it));
        }
        if let Some(usage) = self.pack.usage_of(origin).filter(|usage| !usage.windows.is_empty()) {
            self.take_up_all(&usage.response);
        }
    }

    fn take_up_ability(&mut self, ability: &Ability) {
        let you = Noun::you(&mut self.phrases);
        self.scene = Scene::of(&mut self.phrases, you);
        if let Origin::Entity(entity) = ability.origin {
            self.speak_of(entity);
        } else if let Origin::Status(status) = ability.origin {
            (self.scene.status, self.scene.on_card) = (Some(status), self.pack.puts_on_cards(status));
        }
        if self.is_for_others(ability) {
            // In a response, "that card" is the event's.
            let (card, responds) = (self.that("noun-card"), !ability.usage.windows.is_empty());
            let card = if responds { self.set_apart(card, Sort::Cards) } else { card };
            self.scene.this = Some(card.phrase);
        }
        let is_shared = ability.within.iter().any(|&zone| self.content.is_shared_zone(zone));
        self.scene.selection = Noun { is_shared, ..self.this_card() };
    }

    /// Whether it is offered for cards that do not hold it.
    fn is_for_others(&self, ability: &Ability) -> bool {
        let is_on_cards = match ability.origin {
            Origin::Status(status) => self.pack.puts_on_cards(status),
            origin => matches!(origin, Origin::Card(_)),
        };
        !ability.within.is_empty() && !is_on_cards
    }

    /// When a card or an ability responds, what it takes besides its cost, and what its script does.
    pub fn played(&mut self, usage: &'a Usage, script: &'a Script, ids: [&'static str; 2]) -> Option<Phrase> {
        let outside = self.scene;
        let trigger = usage.response.first().and_then(|&it| self.pack.hooks[it].trigger());
        let response = trigger.filter(|_| !usage.is_shown()).map(|trigger| {
            let subject = self.take_up_all(&usage.response);
            let (cue, _) = self.cue(&usage.response, trigger, subject, &[]);
            let moment =
                cue.condition.map_or(cue.moment, |condition| say!(self, "moment-if", moment = cue.moment, condition));
            say!(self, ids[usize::from(usage.only_responds)], moment)
        });
        let pay = usage.pay.and_then(|pay| self.pay(&self.pack.scripts[pay]));
        let script = self.script_text(script);
        self.scene = outside;
        let shown = usage.is_shown().then(|| self.sentence_of(&usage.response, true)).flatten();
        self.paragraphs([response, pay, script, shown])
    }

    /// Live numbers are the script's, so its own read as written.
    fn pay(&mut self, pay: &'a Script) -> Option<Phrase> {
        let live = std::mem::take(&mut self.live);
        let (opening, lines) = self.opened(pay);
        self.live = live;
        let head =
            (!lines.is_empty()).then(|| Line { node: 0, form: Form::Head(Head::Plain(say!(self, "as-a-cost"))) });
        self.paragraph(&opening.into_iter().chain(head).chain(lines).collect::<Vec<_>>())
    }

    /// "2 Energy, 1 Gold".
    pub fn costs(&mut self, costs: &[(CounterId, Cost)]) -> Option<Phrase> {
        let costs = costs.iter().map(|(resource, cost)| {
            let expr = Cow::Borrowed(if let Cost::Amount { amount, .. } = cost { amount } else { &Expr::X });
            self.of_counter(&Amount::written(expr), *resource)
        });
        let costs: Vec<_> = costs.collect();
        self.phrases.joined("list", costs)
    }

    pub fn ability_cost(&mut self, id: AbilityId) -> Option<Phrase> {
        let ability = self.pack.abilities.get(id)?;
        self.take_up_ability(ability);
        let noun = self.costs(&ability.cost)?;
        Some(if ability.leader_pays { say!(self, "paid-by-leader", noun) } else { noun })
    }

    /// Its `Text`, or else what it does. `cost` is said once the card that it is for has been.
    pub fn ability(&mut self, id: AbilityId, cost: Option<Phrase>) -> Option<Phrase> {
        let ability = self.pack.abilities.get(id)?;
        self.text_or(id, |w| {
            w.take_up_ability(ability);
            let (card, place) = if w.is_for_others(ability) {
                (w.any_of_the_zones(w.scene.me, &ability.within).map(|place| say!(w, "use-on-a-card", place)), None)
            } else {
                (None, w.while_in(&ability.within))
            };
            let cost = cost.map(|cost| say!(w, "ability-costs", cost));
            let ids = ["also-use-in-response", "only-use-in-response"];
            let rules = w.played(&ability.usage, &w.pack.scripts[ability.script], ids);
            let place = place.map(|place| say!(w, "use-only", place));
            // The table is one holder for all the players.
            let is_of_all = ability.quota.per_game.is_some()
                && matches!(ability.origin, Origin::Rule(rule) if w.pack.rules[rule].holders == Holders::Game);
            let limit = w.limit(ability.quota).map(|noun| {
                let note = is_of_all.then(|| say!(w, "by-all-together"));
                let limit = note.map_or(noun, |note| say!(w, "noun-with-note", noun, note));
                say!(w, if card.is_some() { "use-limit-for-each-card" } else { "use-limit" }, limit)
            });
            w.paragraphs([card, cost, rules, place, limit])
        })
    }

    /// As its holder's text has it, with its name and its cost.
    pub fn ability_line(&mut self, id: AbilityId) -> Option<Phrase> {
        let (outside, ability) = (self.scene, self.pack.abilities.get(id)?);
        self.live.clear();
        let (cost, is_later) = (self.ability_cost(id), self.is_for_others(ability) && ability.about.text.is_none());
        let text = self.ability(id, cost.filter(|_| is_later));
        let text = text.unwrap_or_else(|| say!(self, "sentence", body = self.do_nothing().phrase));
        let noun = say!(self, "ability-heading", name = self.any_name(id));
        let term = cost.filter(|_| !is_later).map_or(noun, |note| say!(self, "noun-with-note", noun, note));
        self.scene = outside;
        Some(say!(self, "explained", term, text))
    }

    pub fn abilities(&mut self, abilities: &[AbilityId]) -> Option<Phrase> {
        let lines: Vec<_> = abilities.iter().map(|&ability| self.ability_line(ability)).collect();
        self.paragraphs(lines)
    }
}
