//! What an editor needs to know of a pack, whether or not it has errors.

mod collect;
mod name;
mod steps;
mod translated;
mod vocabulary;

pub use name::{Mention, NameKind};
pub use vocabulary::Vocabulary;

use crate::engine::base::name::{fold, is_name};
use crate::engine::base::{CounterId, Diagnostic, Diagnostics, Location, Severity};
use crate::engine::language::{Window, words};
use crate::engine::model::{About, Content};
use crate::engine::view::Printed;

/// A pack's mistakes, and the place of every name in it. [`ContentBuilder::index`](crate::ContentBuilder::index) makes
/// one.
///
/// ```
/// use cardscript::editor::NameKind;
/// use cardscript::Content;
///
/// let text = r#"Status(rust); Card(drip, {Script: "[APPLY: 1 rust FOE][DAMGE: 1]"})"#;
/// let index = Content::builder().index(&[("pack.hex", text)][..]);
/// assert_eq!(index.diagnostics()[0].suggestion(), Some("DAMAGE"));
/// let rust = index.mentions().iter().filter(|mention| mention.kind() == NameKind::Status);
/// assert_eq!(rust.map(|mention| mention.location().column()).collect::<Vec<_>>(), [8, 46]);
/// ```
#[derive(Debug)]
pub struct Index {
    /// Never handed out, since a faulty pack cannot be played.
    content: Content,
    diagnostics: Diagnostics,
    mentions: Vec<Mention>,
    recurring: collect::Recurring,
    patched: Vec<Location>,
    is_whole: bool,
}

impl Index {
    /// Its errors and warnings, with the mistakes of its card tests.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Every definition and every use of a name, by file and place. Text that cannot be read has none.
    ///
    /// After the id of a card of an `Each` come the ids that it is made of, which lie inside it.
    pub fn mentions(&self) -> &[Mention] {
        &self.mentions
    }

    /// Each file's name and text, as a [`Location`] counts them.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        let translations = self.content.pack.languages.files.iter().map(|it| &it.file);
        let files = self.content.pack.sources.files.iter();
        files.map(|source| &source.file).chain(translations).map(|file| (&*file.name, &*file.text))
    }

    /// Whether every file was read. One may be missing or no text, and reading stops at a limit.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// The ids of a kind, built-in ones too.
    pub fn ids(&self, kind: NameKind) -> Vec<&str> {
        let pack = &self.content.pack;
        match kind {
            NameKind::Alias => pack.aliases.named().map(|(_, it)| it.about.id()).collect(),
            NameKind::Rule => pack.rules.named().map(|(_, it)| it.about.id()).collect(),
            NameKind::Encounter => pack.encounters.named().map(|(_, it)| it.about.id()).collect(),
            NameKind::Strategy => pack.strategies.named().map(|(_, it)| it.about.id()).collect(),
            NameKind::Window => Window::BUILT_IN.iter().map(|(_, name)| *name).collect(),
            NameKind::Ability | NameKind::Number => {
                self.recurring.iter().filter(|((its, _), _)| *its == kind).map(|(_, about)| about.id()).collect()
            }
            _ => kind.expected().map(|expected| expected.names(pack)).unwrap_or_default(),
        }
    }

    /// The definition with that id, in any letter case. Of several, it is the first.
    pub fn about(&self, kind: NameKind, id: &str) -> Option<&About> {
        let pack = &self.content.pack;
        match kind {
            NameKind::Alias => Some(&pack.aliases[pack.aliases.find(id)?].about),
            NameKind::Rule => Some(&pack.rules[pack.rules.find(id)?].about),
            NameKind::Encounter => Some(&pack.encounters[pack.encounters.find(id)?].about),
            NameKind::Strategy => Some(&pack.strategies[pack.strategies.find(id)?].about),
            NameKind::Ability if let Some(ability) = pack.abilities.find(id) => Some(&pack.abilities[ability].about),
            NameKind::Ability | NameKind::Number => self.recurring.get(&(kind, fold(id).into_owned())),
            _ => kind.expected()?.find(pack, id)?.about(pack),
        }
    }

    /// The content, to describe that definition from, unless the definition has an error.
    fn if_sound(&self, kind: NameKind, id: &str) -> Option<&Content> {
        let place = self.about(kind, id)?.location()?;
        let whole = self
            .mentions
            .iter()
            .find(|it| it.location().range() == place.range() && it.location().file() == place.file())?
            .definition()?;
        let is_inside = |at: &Location| at.file() == whole.file() && whole.range().contains(&at.range().start);
        let is_its_error = |it: &Diagnostic| it.severity() == Severity::Error && it.location().is_some_and(is_inside);
        (!self.diagnostics.iter().any(is_its_error)).then_some(&self.content)
    }

    /// A card as it is printed in English, unless its definition has an error. For one with `Each`, it is the first.
    pub fn printed(&self, id: &str) -> Option<Printed> {
        let content = self.if_sound(NameKind::Card, id)?;
        let kind = content.pack.cards.find(id)?;
        Some(content.in_english(content).printed(content.pack.cards[kind].each.first().copied().unwrap_or(kind)))
    }

    /// The rules text of a card, status, entity, rule or ability, unless its definition has an error.
    pub fn rules_text(&self, kind: NameKind, id: &str) -> Option<String> {
        let content = self.if_sound(kind, id)?;
        Some(match kind {
            NameKind::Card => content.card_text(content.find(id)?).to_string(),
            NameKind::Status => content.status_text(content.find(id)?).to_string(),
            NameKind::Entity => content.entity_text(content.find(id)?).to_string(),
            NameKind::Rule => content.rule_text(content.find(id)?).to_string(),
            NameKind::Ability => content.ability_text(content.find(id)?).to_string(),
            _ => return None,
        })
    }

    /// Why something of that kind cannot be given a new id, if it cannot.
    pub fn objection(&self, kind: NameKind, id: &str) -> Option<&'static str> {
        // Scripts name these with nothing before them.
        const BARE: &[NameKind] =
            &[NameKind::Resource, NameKind::Status, NameKind::Zone, NameKind::Link, NameKind::Value, NameKind::Number];
        let (is_bare, registry) = (BARE.contains(&kind), self.content.registry());
        // After IS, a card's or an entity's id and a tag stand in the same place.
        let rivals: &[NameKind] = match kind {
            // One of `Numbers` may hide a counter.
            NameKind::Resource | NameKind::Status => &BARE[..5],
            NameKind::Number => &BARE[2..],
            _ if is_bare => BARE,
            NameKind::Card | NameKind::Entity => &[kind, NameKind::Tag],
            NameKind::Tag => &[kind, NameKind::Card, NameKind::Entity],
            _ => &[kind],
        };
        if !is_name(id) {
            Some("a name is letters, digits and `_`, and does not start with a digit")
        } else if words::is_among(id, words::AFTER_IS)
            || is_bare
                && (words::is_reserved(id)
                    || registry.values.find(id).is_some()
                    || registry.selectors.find(id).is_some())
            || kind == NameKind::Alias && registry.find(id).is_some()
            || kind == NameKind::Event && Window::named(id).is_some()
        {
            Some("it is a word of the language")
        } else {
            rivals.iter().any(|&rival| self.about(rival, id).is_some()).then_some("it is taken")
        }
    }

    /// Whether it is only a base. Of its text, only what an heir has taken is checked, and so has mentions.
    pub fn is_abstract(&self, kind: NameKind, id: &str) -> bool {
        self.about(kind, id).is_some_and(|about| about.is_abstract)
    }

    /// The messages of patches and of their targets. What a patch has replaced is not checked, and may lack mentions.
    pub fn patched(&self) -> &[Location] {
        &self.patched
    }

    /// Whether a pack cannot change the name, since the engine knows it, or makes it for a card of an `Each`.
    pub fn is_built_in(&self, kind: NameKind, id: &str) -> bool {
        let pack = &self.content.pack;
        match kind {
            NameKind::Zone => pack.zones.find(id).is_some_and(|zone| zone <= crate::engine::base::ZoneId::PLAY),
            NameKind::Resource => pack.counters.find(id).is_some_and(CounterId::is_health),
            NameKind::Card => !name::parts_of(pack, id).is_empty(),
            _ => kind == NameKind::Window,
        }
    }
}
