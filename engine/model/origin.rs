//! Whose script something is.

use crate::engine::base::{AbilityId, CardKind, CounterId, EntityKind, RuleId};

/// The definition that a script belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// The engine itself, as when the turn moves on.
    Game,
    /// A script or an edit of the host's.
    Host,
    /// A card's cost, script, grant or trigger.
    Card(CardKind),
    /// A status's trigger.
    Status(CounterId),
    /// A rule's trigger.
    Rule(RuleId),
    /// An entity's own trigger.
    Entity(EntityKind),
    /// An entity's intent, by its place in the definition.
    Intent(EntityKind, u32),
    /// An ability's cost or script.
    Ability(AbilityId),
}
