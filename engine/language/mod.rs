//! The language as data: its words, selectors and windows, how commands describe themselves, and a pack's messages.

mod basic;
mod expression;
mod keyword;
mod param;
mod registry;
pub(crate) mod schema;
mod spec;
pub(crate) mod template;
mod value;
mod window;
mod wording;
pub(crate) mod words;

pub use basic::Basic;
pub(crate) use expression::{Base, Expr, Function, Label, QuestionKey, Selector, Sort, Team, Test};
pub(crate) use keyword::Keyword;
pub use param::{Param, ParamKind};
pub use registry::{Binding, Registry};
pub(crate) use registry::{Handler, Meaning};
pub use schema::Visible;
pub(crate) use schema::{Of, Pattern, Rounding};
pub use spec::{ActsOn, Needs, Sets, Spec};
pub use value::GameValue;
pub(crate) use window::Topic;
pub use window::Window;
pub(crate) use wording::WordedArgument;
pub use wording::Wording;
