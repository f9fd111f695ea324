//! What definitions are, besides what their scripts do: a resource's values, what the table starts with, the score.

use indexmap::IndexMap;

use super::language::InLanguage;
use super::writer::Writer;
use crate::engine::base::{AbilityId, CardKind, CounterId, EncounterId, LinkId, RuleId, ZoneId};
use crate::engine::language::{Best, Expr, Holders, Period, Sort, Visible};
use crate::engine::model::{About, Content, Defined, Origin};
use crate::engine::phrase::{Phrase, RulesText, say};

impl About {
    /// Whether it has a `Text`, which stands in place of the generated one.
    pub fn has_text(&self) -> bool {
        self.text.is_some()
    }
}

impl Content {
    /// The `Abilities` of a card, an entity, a status or a rule.
    pub fn abilities(&self, holder: Origin) -> &[AbilityId] {
        let pack = &self.pack;
        let exists = match holder {
            Origin::Card(card) => pack.cards.get(card).is_some(),
            Origin::Status(status) => pack.counters.get(status).is_some(),
            Origin::Rule(rule) => pack.rules.get(rule).is_some(),
            Origin::Entity(entity) => pack.entities.get(entity).is_some(),
            Origin::Game | Origin::Host | Origin::Intent(..) | Origin::Ability(_) => false,
        };
        if exists { pack.abilities_of(holder) } else { &[] }
    }

    /// A card's `Upgrade`.
    pub fn upgrade(&self, card: CardKind) -> Option<CardKind> {
        self.pack.cards.get(card)?.upgrade
    }

    /// What a definition's own text leaves out: a card's upgrade, a counter's values and who sees it, that a zone is
    /// shared, what a link holds, whom a rule is for, or what an encounter's table starts with. It may be empty.
    pub fn properties_text(&self, id: impl Defined) -> RulesText {
        self.in_english(self).properties_text(id)
    }

    /// How the `Score` decides a game. It is empty in a pack with none.
    pub fn score_text(&self) -> RulesText {
        self.in_english(self).score_text()
    }
}

impl InLanguage<'_, Content> {
    /// See [`Content::properties_text`].
    pub fn properties_text(self, id: impl Defined) -> RulesText {
        let (content, name) = (self.of, self.of.about(id).id());
        self.word(|w| match id.kind_name(content) {
            "card" => content.upgrade(content.find(name)?).map(|it| say!(w, "upgrades-to", card = w.card(it))),
            "resource" | "status" => w.counter_properties(content.find(name)?),
            "zone" => w.zone_properties(content.find(name)?),
            "link" => {
                let holds_cards = w.pack.links[content.find::<LinkId>(name)?].holds == Sort::Cards;
                Some(say!(w, if holds_cards { "links-cards" } else { "links-entities" }))
            }
            "rule" => match w.pack.rules[content.find::<RuleId>(name)?].holders {
                Holders::Game => Some(say!(w, "for-the-game")),
                Holders::Minions => Some(say!(w, "for-minions")),
                Holders::Everyone | Holders::Players => None,
            },
            "encounter" => w.table(content.find(name)?),
            _ => None,
        })
    }

    /// See [`Content::score_text`].
    pub fn score_text(self) -> RulesText {
        self.word(Writer::score)
    }
}

impl Writer<'_> {
    fn counter_properties(&mut self, id: CounterId) -> Option<Phrase> {
        let counter = &self.pack.counters[id];
        let values: Vec<_> = counter.values.iter().map(|&value| self.any_name(value)).collect();
        let values = self.phrases.joined("list", values).map(|values| say!(self, "has-values", values));
        let shared = counter.shared.then(|| say!(self, "is-shared"));
        let reset = counter.resets.then(|| self.pack.resets.iter().find(|it| it.counter == id)).flatten().map(|it| {
            let n = self.value_or_number(id, it.to);
            say!(self, if it.period == Period::Turn { "resets-each-turn" } else { "resets-each-round" }, n)
        });
        let seen = match counter.visible {
            Visible::Everyone => None,
            Visible::Owner => Some(say!(self, "seen-by-owner")),
            Visible::Nobody => Some(say!(self, "seen-by-nobody")),
        };
        let lasts = counter.lasting.then(|| say!(self, "is-lasting"));
        self.paragraphs([values, shared, reset, lasts, seen])
    }

    fn zone_properties(&mut self, zone: ZoneId) -> Option<Phrase> {
        let zone = &self.pack.zones[zone];
        let all = [(zone.shared, "is-shared"), (zone.stacked, "is-stacked"), (zone.shuffled, "is-shuffled")];
        let all = all.map(|(holds, id)| holds.then(|| say!(self, id)));
        self.paragraphs(all)
    }

    /// "The table starts with 2 Pot; 8 Apples, 8 Pears in the market."
    pub fn table(&mut self, encounter: EncounterId) -> Option<Phrase> {
        let table = &self.pack.encounters[encounter].table;
        let mut things = Vec::from_iter(self.counts(table.counters.iter().copied()));
        for (zone, cards) in &table.zones {
            let mut piles = IndexMap::<_, i32>::new();
            cards.iter().for_each(|&card| *piles.entry(card).or_default() += 1);
            let piles = piles.into_iter().map(|(card, n)| match n {
                1 => self.card(card),
                _ => say!(self, "so-many-of", n = self.phrases.number(n), card = self.card(card)),
            });
            let piles: Vec<_> = piles.collect();
            let (cards, place) = (self.phrases.joined("list", piles), self.zone_of(self.scene.me, *zone));
            things.extend(cards.map(|cards| say!(self, "cards-in-place", cards, place)));
        }
        self.phrases.joined("notes", things).map(|things| say!(self, "starts-with", things))
    }

    pub fn score(&mut self) -> Option<Phrase> {
        let scoring = self.pack.settings.scoring.as_ref()?;
        let best = if scoring.best == Best::Highest { "highest-score-wins" } else { "lowest-score-wins" };
        let mut all = vec![say!(self, "score-is", amount = self.amount(&scoring.score.expr)), say!(self, best)];
        all.extend(scoring.tie_breaks.iter().map(|it| match &it.expr {
            Expr::Negate(amount) => say!(self, "tie-goes-to-lower", amount = self.amount(amount)),
            amount => say!(self, "tie-goes-to-higher", amount = self.amount(amount)),
        }));
        self.phrases.joined("sentences", all)
    }
}
