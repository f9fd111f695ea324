//! Phrases, which know no language, and their wording through Fluent.
//!
//! A [`Phrase`] names a message and fills its slots with other phrases. A [`Catalogue`] has one language's messages,
//! each of which says where its slots go and in which form: `{ $who-dative }`. `docs/languages.md` explains that
//! notation.

mod catalogue;
pub(crate) mod english;
mod languages;
mod message;
mod output;
mod rules_text;
pub(crate) mod syntax;
mod translation;
mod tree;
mod wording;

pub(crate) use catalogue::Catalogue;
pub(crate) use languages::{ENGLISH, Languages, english};
pub(crate) use message::{Trait, split_variable};
pub use rules_text::{Piece, PieceKind, Reminder, RulesText};
pub(crate) use translation::{Translation, is_translation, tag};
pub(crate) use tree::{Phrase, Phrases, message_id};

/// A phrase of that message, as in `say!(phrases, "whose", owner = me, noun)`. A slot may be given `None`.
macro_rules! say {
    (@ $slot:ident) => { $slot };
    (@ $slot:ident $phrase:expr) => { $phrase };
    ($phrases:expr, $id:expr $(, $slot:ident $(= $phrase:expr)?)* $(,)?) => {{
        let slots = [$((stringify!($slot), Option::from($crate::engine::phrase::say!(@ $slot $($phrase)?)))),*];
        $phrases.message($id, &slots)
    }};
}
pub(crate) use say;
