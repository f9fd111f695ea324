//! Rules text. A [`Writer`](writer::Writer) turns a script into phrases, which know no language: its nodes become
//! lines, each command through its template, and `layout` makes sentences of those. `languages/` has the words.

mod ability;
mod amount;
mod call;
mod condition;
mod family;
mod flow;
mod head;
mod hook;
pub(crate) mod in_game;
mod keyword;
mod language;
mod layout;
mod members;
mod mistakes;
mod modifier;
mod moment;
mod name;
mod noun;
mod outline;
mod own;
mod pool;
mod printed;
mod prompt;
mod quantity;
mod result;
mod sheet;
mod source;
mod template;
mod value;
mod wording;
mod writer;
mod written;

pub use language::{InLanguage, Language, UnknownLanguage};
pub use printed::IntentText;
pub(crate) use printed::requirement;
pub use source::Untranslated;
