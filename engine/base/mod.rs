//! What every layer builds on: ids, numbers, names, limits and diagnostics.

mod data;
mod diagnostic;
mod fraction;
mod ids;
mod into_map;
pub(crate) mod limits;
pub(crate) mod name;
mod namespace;
mod paged;
mod reuse;
mod source;

pub use data::Data;
pub use diagnostic::{Diagnostic, Diagnostics, Location, Severity};
pub(crate) use diagnostic::{Problem, SourceFile};
pub use fraction::Fraction;
pub use ids::{
    AbilityId, AliasId, CardKind, CounterId, EncounterId, EntityKind, EventId, LinkId, NamedValueId, RuleId,
    StrategyId, TagId, ZoneId,
};
pub(crate) use ids::{CommandId, HookId, Id, ScriptId, SelectorId, ValueId, ids};
pub(crate) use into_map::IntoMap;
pub(crate) use namespace::Namespace;
pub(crate) use paged::Paged;
pub(crate) use reuse::clone_reusing;
pub(crate) use source::{Source, Sources};

pub(crate) use crate::formats::names::Hint;
