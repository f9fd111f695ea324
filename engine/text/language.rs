//! How a host picks a language for a call.

use std::sync::Arc;

use super::writer::Writer;
use crate::engine::base::name::quoted;
use crate::engine::model::{Content, Defined, ParsedTokenSet};
use crate::engine::phrase::{self, Catalogue, RulesText};

/// A language, with a pack's translations into it. A clone is another handle to the same one.
///
/// ```
/// let content = cardscript::Content::builder().load_from(&[
///     ("cards.hex", "Status(poison); Card(nettle, {Script: '[APPLY: 4 poison FOE][DRAW: 1]'})"),
///     ("de.ftl", "status-poison = Gift"),
/// ][..])?;
/// let (german, nettle) = (content.language("de")?, content.find("nettle").unwrap());
/// assert_eq!(content.in_language(&german).card_text(nettle).as_str(), "Verursache 4 Gift. Ziehe eine Karte.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Language(pub(crate) Arc<Catalogue>);

/// A [`Content`], a [`Game`](crate::Game) or a [`ParsedTokenSet`], whose texts are in that language.
#[derive(Debug)]
pub struct InLanguage<'a, T> {
    pub(crate) of: &'a T,
    pub(crate) catalogue: &'a Catalogue,
}

/// Neither the engine nor the pack has that language.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.words())]
pub struct UnknownLanguage {
    asked: String,
    known: Vec<String>,
}

impl UnknownLanguage {
    fn words(&self) -> String {
        let (asked, known) = (quoted(&self.asked), self.known.join(", "));
        match phrase::tag(&self.asked) {
            Some(_) => format!("there is no language {asked}, only {known}"),
            None => format!("{asked} is no language tag: write one such as `fr` or `pt-BR`. There are {known}"),
        }
    }
}

impl<T> Clone for InLanguage<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for InLanguage<'_, T> {}

impl Language {
    /// Its tag, such as `zh-Hans`.
    pub fn tag(&self) -> String {
        self.0.tag.to_string()
    }

    /// Words any message, such as one that the pack's `.ftl` files bring for the host. Each slot is given a text or a
    /// whole number, and an empty one is left out. A message that English lacks too reads as its id.
    pub fn message(&self, id: &str, slots: &[(&str, &str)]) -> String {
        self.0.line(id, slots)
    }
}

impl Content {
    /// The tags of the languages that are built in, English first, and of those that the pack brings.
    pub fn languages(&self) -> Vec<String> {
        self.pack.languages.tags().map(ToString::to_string).collect()
    }

    /// The language with that tag, in any letter case. `de-AT` finds `de` and `zh-CN` finds `zh-Hans`, unless the
    /// pack has its own.
    pub fn language(&self, tag: &str) -> Result<Language, UnknownLanguage> {
        let found = phrase::tag(tag).and_then(|tag| self.pack.languages.find(&tag));
        found.cloned().map(Language).ok_or_else(|| self.unknown_language(tag))
    }

    /// The language of the calls that name none.
    pub fn english(&self) -> Language {
        Language(self.pack.languages.english().clone())
    }

    /// Gives its names and texts in a language.
    pub fn in_language<'a>(&'a self, language: &'a Language) -> InLanguage<'a, Self> {
        InLanguage { of: self, catalogue: &language.0 }
    }

    pub(crate) fn in_english<'a, T>(&'a self, of: &'a T) -> InLanguage<'a, T> {
        InLanguage { of, catalogue: self.pack.languages.english() }
    }

    pub(super) fn unknown_language(&self, asked: &str) -> UnknownLanguage {
        UnknownLanguage { asked: asked.to_owned(), known: self.languages() }
    }
}

impl InLanguage<'_, Content> {
    /// What players call a definition.
    pub fn name(self, id: impl Defined) -> String {
        let mut w = Writer::new(self.of);
        let name = w.any_name(id);
        self.catalogue.word_title(&w.phrases, name)
    }

    /// What they call several of it, as in the label "Coins". Without a plural, that is its name.
    pub fn plural_name(self, id: impl Defined) -> String {
        let mut w = Writer::new(self.of);
        let name = w.any_name(id);
        self.catalogue.word_plural_title(&w.phrases, name)
    }
}

impl ParsedTokenSet {
    /// Its rules text.
    pub fn text(&self) -> RulesText {
        self.content().in_english(self).text()
    }

    /// Gives its text in a language.
    pub fn in_language<'a>(&'a self, language: &'a Language) -> InLanguage<'a, Self> {
        InLanguage { of: self, catalogue: &language.0 }
    }
}

impl InLanguage<'_, ParsedTokenSet> {
    /// See [`ParsedTokenSet::text`].
    pub fn text(self) -> RulesText {
        let mut w = Writer::at(self.of.content(), self.of.place());
        let text = w.script_text(self.of.script());
        w.finish(self.catalogue, text)
    }
}
