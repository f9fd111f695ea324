//! What is behind a refusal.

use std::fmt;
use std::sync::Arc;

use super::Reason;
use crate::engine::base::HookId;
use crate::engine::model::{Content, Hook, Origin};
use crate::engine::state::{EntityId, GameState, Thing};
use crate::engine::text::InLanguage;

/// The status, rule, card or entity that forbids an action, keeps it from its target, or makes it too dear.
///
/// It prints as its name in English.
#[derive(Clone, PartialEq)]
pub struct Culprit(Arc<Parts>);

#[derive(PartialEq)]
struct Parts {
    content: Content,
    hook: HookId,
    holder: Thing,
    owner: EntityId,
}

impl Culprit {
    pub(super) fn new(content: &Content, state: &GameState, hook: HookId, holder: Thing) -> Self {
        Self(Arc::new(Parts { content: content.clone(), hook, holder, owner: state.owner(holder) }))
    }

    /// Its definition.
    pub fn origin(&self) -> Origin {
        self.hook().origin
    }

    /// The card or the entity that it is, or that has the status or the rule.
    pub fn holder(&self) -> Thing {
        self.0.holder
    }

    /// That entity, or that card's owner.
    pub(crate) fn owner(&self) -> EntityId {
        self.0.owner
    }

    fn hook(&self) -> &Hook {
        &self.0.content.pack.hooks[self.0.hook]
    }

    /// Whether it is the very status that was to be activated, whose `If` fails.
    pub(super) fn is_own_condition(&self) -> bool {
        self.hook().trigger().is_some()
    }

    /// The `Why` of its modifier, if it has one.
    pub(super) fn why(&self) -> Option<Reason> {
        self.hook().modifier()?.why.as_ref().map(|_| Reason::of_modifier(&self.0.content, self.0.hook))
    }

    /// With no language, it is in English.
    pub(crate) fn name(&self, language: Option<InLanguage<'_, Content>>) -> String {
        let own = self.0.content.in_english(&self.0.content);
        language.map_or(own, |it| InLanguage { catalogue: it.catalogue, ..own }).name_of(self.origin())
    }
}

impl InLanguage<'_, Content> {
    /// What players call the definition that a script belongs to.
    pub(crate) fn name_of(self, origin: Origin) -> String {
        match origin {
            Origin::Card(card) => self.name(card),
            Origin::Status(status) => self.name(status),
            Origin::Rule(rule) => self.name(rule),
            Origin::Entity(entity) | Origin::Intent(entity, _) => self.name(entity),
            Origin::Ability(ability) => self.name(ability),
            Origin::Game | Origin::Host => String::new(),
        }
    }
}

impl Eq for Culprit {}

impl fmt::Display for Culprit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name(None))
    }
}

impl fmt::Debug for Culprit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {:?}", self.0.content.origin_name(self.origin()), self.holder())
    }
}
