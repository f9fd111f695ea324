//! Triggers and modifiers.

use super::{Origin, Quota, Standalone};
use crate::engine::base::{CounterId, ScriptId, ZoneId};
use crate::engine::language::{Expr, Of, Topic, Whom, Window};

/// A trigger or a modifier. A game attaches it to a holder as a listener.
#[derive(Clone, Debug)]
pub(crate) struct Hook {
    pub origin: Origin,
    pub topic: Topic,
    pub filing: Filing,
    pub of: Option<Of>,
    /// The zones that a card must be in to listen; any, if empty.
    pub within: Vec<ZoneId>,
    pub effect: Effect,
}

/// Where a game keeps a listener, worked out at load so that attaching one is quick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filing {
    /// The topic's key, and below it the priority, so that listeners sort by topic and then from the first to run.
    pub order: u64,
    /// The topic's bit.
    pub bit: u64,
    /// When an entity holds it, and when a card does.
    pub on_entity: Reach,
    pub on_card: Reach,
}

/// The only entity or card that a listener can hear about, if there is just one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Holder,
    /// Whose turns its holder shares.
    TurnTaker,
    Anyone,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Effect {
    Trigger(Trigger),
    Modifier(Modifier),
}

#[derive(Clone, Debug)]
pub(crate) struct Modifier {
    pub condition: Option<Expr>,
    pub becomes: Expr,
    /// How deep those two nest.
    pub depth: u32,
    /// The only resource of a cost that it changes.
    pub counter: Option<CounterId>,
    /// The [key](super::Ability::key) of the only abilities that it is for.
    pub ability: Option<Box<str>>,
    pub why: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Trigger {
    pub script: ScriptId,
    pub queued: bool,
    pub counter: Option<CounterId>,
    pub from: Option<ZoneId>,
    pub to: Option<ZoneId>,
    pub condition: Option<Standalone>,
    pub quota: Quota,
    /// Whether it is sure to run when its turn comes, which nearly all are.
    pub is_plain: bool,
}

impl Filing {
    pub fn new(topic: Topic, priority: i32, of: Option<Of>) -> Self {
        let window = if let Topic::Window(window) = topic { Some(window) } else { None };
        let on_entity = match (of, window.map(|window| window.row().about)) {
            (Some(Of::Allies | Of::Foes | Of::Anyone), _) | (_, Some(Whom::Everyone)) => Reach::Anyone,
            (_, Some(Whom::TurnTaker)) => Reach::TurnTaker,
            (_, Some(Whom::Source | Whom::Target) | None) => Reach::Holder,
        };
        // A card hears the other windows as its owner would, and its owner can change.
        let is_about_itself = of.is_none() && window.is_none_or(Window::is_about_a_card);
        let on_card = if is_about_itself { Reach::Holder } else { Reach::Anyone };
        let order = u64::from(topic.key()) << 32 | u64::from(i32::MAX.abs_diff(priority));
        Self { order, bit: topic.bit(), on_entity, on_card }
    }
}

impl Hook {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn trigger(&self) -> Option<&Trigger> {
        match &self.effect {
            Effect::Trigger(trigger) => Some(trigger),
            Effect::Modifier(_) => None,
        }
    }

    pub fn modifier(&self) -> Option<&Modifier> {
        if let Effect::Modifier(modifier) = &self.effect { Some(modifier) } else { None }
    }
}
