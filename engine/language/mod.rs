//! The language as data: its words, selectors and windows, how commands describe themselves, and a pack's messages.

mod basic;
mod entries;
mod expression;
mod keyword;
mod param;
mod registry;
pub(crate) mod schema;
mod selector;
mod spec;
pub(crate) mod template;
mod value;
mod window;
mod wording;
pub(crate) mod words;

pub use basic::{Basic, Position};
pub(crate) use expression::{Aggregate, Expr, Function, Label, Mention, PerMember, Test};
pub(crate) use keyword::Keyword;
pub use param::{Param, ParamKind};
pub use registry::{Binding, Registry};
pub(crate) use registry::{Handler, Meaning};
pub use schema::Visible;
pub(crate) use schema::{Best, Holders, Of, Pattern, Period, Rounding};
pub(crate) use selector::{
    Base, Found, Known, Operand, Operands, QuestionKey, RELATIONS, Relation, SELECTOR_FUNCTIONS, Selector,
    SelectorFunction, SelectorWord, Signature, Sort, Team, selector_names,
};
pub(crate) use spec::Template;
pub use spec::{ActsOn, Needs, Sets, Spec};
pub use value::GameValue;
pub use window::Window;
pub(crate) use window::{Detail, Intensity, Timing, Topic, Whom};
pub(crate) use wording::WordedArgument;
pub use wording::Wording;
