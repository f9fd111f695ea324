//! A card as it is printed, outside any game.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Card, Glossary, Text, Viewer, is_default};
use crate::engine::base::{CardKind, CounterId, IntoMap};
use crate::engine::model::{Content, Cost};
use crate::engine::text::InLanguage;
use crate::formats::Value;

/// All that it takes to draw a card of a set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Printed {
    /// What a view would have of it, with no live number.
    pub card: Card,
    /// The ids of its tags, each with what players call it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<(String, String)>,
    /// Its `Data`, with what it inherits.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<serde_json::Value>"))]
    pub data: Option<Value>,
}

impl InLanguage<'_, Content> {
    /// A card as it is printed.
    pub fn printed(self, kind: CardKind) -> Printed {
        let content = self.of;
        let id = |counter: CounterId| content.about(counter).id().to_owned();
        let held = content.pack.cards.get(kind).into_iter().flat_map(|it| &it.counters).filter(|it| it.1 != 0);
        let value = |&(counter, number): &(CounterId, i32)| {
            Some((id(counter), content.about(content.named_value(counter, number)?).id().to_owned()))
        };
        let (script, grants, silenced, owner, count, handle, modified, statuses, why) = Default::default();
        let card = Card {
            kind: content.about(kind).id().to_owned(),
            counters: held.clone().map(|&(counter, number)| (id(counter), number)).into_map(),
            values: held.filter_map(value).into_map(),
            name: self.name(kind),
            cost: cost(content, kind),
            text: Text::of(content, &self.card_text(kind)),
            script,
            grants,
            silenced,
            owner,
            count,
            handle,
            modified,
            statuses,
            why,
        };
        let tags = content.about(kind).tags().iter().map(|&tag| (content.about(tag).id().to_owned(), self.name(tag)));
        Printed { card, tags: tags.collect(), data: content.plain_data(kind) }
    }

    /// The names that printed cards refer to, as the host's view has them.
    pub fn glossary(self) -> Glossary {
        Glossary::of(self, Viewer::Host)
    }
}

/// As it is written. What has to be worked out has no number.
pub(super) fn cost(content: &Content, kind: CardKind) -> BTreeMap<String, Option<i32>> {
    let written = |cost: &Cost| match cost {
        Cost::Amount { amount, .. } => amount.constant().map(|amount| content.pack.whole(amount).max(0)),
        Cost::X => None,
    };
    let costs = content.pack.cards.get(kind).into_iter().flat_map(|card| &card.cost);
    costs.map(|(counter, cost)| (content.about(*counter).id().to_owned(), written(cost))).into_map()
}
