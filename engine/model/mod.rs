//! What a pack defines, checked and with every name resolved.

mod about;
mod ambush;
mod content;
mod instruction;
mod origin;
mod pack;
mod parsed;
mod script;
mod signal;
mod symbol;
mod walk;
mod written;

pub use about::{About, Defined};
pub use content::Content;
pub(crate) use instruction::{Alternative, Amounts, AtHand, Instruction, Invocation, Lowered};
pub use origin::Origin;
pub(crate) use pack::{
    CardDef, Cost, CounterDef, Effect, EncounterDef, EntityDef, EventDef, Filing, Hook, Intent, Pack, Reach, RuleDef,
    Settings, Trigger, ZoneDef,
};
pub use parsed::{ParsedTokenSet, RequiredContext};
pub use script::Place;
pub(crate) use script::{
    Act, AliasArgument, AliasUse, AliasValue, Arg, BorrowedScript, Call, Node, Recipients, Script, ScriptRef, Written,
};
pub use signal::{Signal, SignalValue};
pub(crate) use symbol::Symbol;
pub use walk::{Argument, Item, Scope, Statement};
pub(crate) use written::{Alias, CardTest};
