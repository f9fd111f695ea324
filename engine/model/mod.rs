//! What a pack defines, checked and with every name resolved.

mod about;
mod content;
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
pub use origin::Origin;
pub(crate) use pack::{
    CardDef, Cost, CounterDef, Effect, EncounterDef, EntityDef, EventDef, Hook, Intent, Pack, PlainPlay, RuleDef,
    Settings, Trigger, ZoneDef,
};
pub use parsed::{ParsedTokenSet, RequiredContext};
pub use script::Place;
pub(crate) use script::{Act, Arg, Call, Node, Recipients, Script, ScriptRef, Shortcut, Written};
pub use signal::{Signal, SignalValue};
pub(crate) use symbol::Symbol;
pub use walk::{Argument, Item, Scope, Statement};
pub(crate) use written::{Alias, CardTest};
