//! What a pack defines, checked and with every name resolved.

mod ability;
mod about;
mod ambush;
mod content;
mod hook;
mod host_data;
mod instruction;
mod numbers;
mod origin;
mod pack;
mod parsed;
mod script;
mod strategy;
mod symbol;
mod walk;
mod written;

pub(crate) use ability::{Ability, Quota, Usage};
pub(crate) use about::Numbers;
pub use about::{About, Defined};
pub use content::Content;
pub(crate) use hook::{Effect, Filing, Hook, Modifier, Reach, Trigger};
pub(crate) use host_data::without_host_data;
pub(crate) use instruction::{Alternative, Amounts, AtHand, Instruction, Invocation, Lasting, Lowered};
pub use numbers::Number;
pub use origin::Origin;
pub(crate) use pack::{
    CardDef, Cost, CounterDef, EncounterDef, EntityDef, EventDef, Intent, LinkDef, NamedValue, Pack, Reset, RuleDef,
    Scoring, Settings, Standalone, TableDef, ZoneDef,
};
pub use parsed::{ParsedTokenSet, RequiredContext};
pub use script::Place;
pub(crate) use script::{
    Act, AliasArgument, AliasUse, AliasValue, BorrowedScript, Call, Node, Recipients, Script, ScriptRef, Until, Written,
};
pub(crate) use strategy::{Move, Named, Strategy, Tactic};
pub(crate) use symbol::Symbol;
pub use walk::{Argument, Item, Scope, Statement};
pub(crate) use written::{Alias, CardTest};

pub(crate) use crate::engine::language::Arg;
pub use crate::engine::language::{Signal, SignalValue};
