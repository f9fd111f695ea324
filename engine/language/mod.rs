//! The language as data: its words, selectors and windows, how commands describe themselves, and a pack's messages.

mod argument;
mod basic;
mod data;
mod definition;
mod entries;
mod expression;
mod keyword;
mod param;
pub(crate) mod property;
mod registry;
pub(crate) mod schema;
mod selector;
mod signal;
mod spec;
mod step;
pub(crate) mod template;
mod topic;
mod value;
mod window;
mod wording;
pub(crate) mod words;

pub(crate) use argument::{Arg, Given};
pub use basic::{Basic, Position};
pub use data::GameData;
pub(crate) use expression::{Aggregate, Expr, Function, Label, Mention, PerMember, Test};
pub(crate) use keyword::Keyword;
pub use param::{Param, ParamKind};
pub use registry::{BoundCommand, Registry};
pub(crate) use registry::{Handler, Meaning};
pub use schema::Visible;
pub(crate) use schema::{Best, Holders, Of, Pattern, Period, Rounding};
pub(crate) use selector::{
    Base, Found, Known, Operand, Operands, QuestionKey, RELATIONS, Relation, SELECTOR_FUNCTIONS, Selector,
    SelectorFunction, SelectorWord, Signature, Sort, Team, selector_names,
};
pub use signal::{Signal, SignalValue};
pub(crate) use spec::Template;
pub use spec::{ActsOn, Needs, Sets, Spec};
pub(crate) use topic::Topic;
pub(crate) use value::OwnWord;
pub use value::{GameSelector, GameValue};
pub use window::Window;
pub(crate) use window::{Detail, Intensity, Timing, Whom};
pub(crate) use wording::WordedArgument;
pub use wording::Wording;
