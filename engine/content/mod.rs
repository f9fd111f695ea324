//! The definitions that a game is played with, checked and with every name resolved.

mod about;
mod ids;
mod pack;
mod symbol;
mod window;

use std::fmt;
use std::sync::Arc;

pub use about::{About, Defined};
pub(crate) use ids::AliasId;
pub use ids::{CardKind, CounterId, EncounterId, EntityKind, EventId, RuleId, TagId, ZoneId};
pub(crate) use ids::{CommandId, HookId, Id, ScriptId, Table, ValueId, ids};
pub use pack::Visible;
pub(crate) use pack::{
    CardDef, Cost, CounterDef, Effect, EncounterDef, EntityDef, EventDef, Hook, Intent, Of, Pack, Pattern, PlainPlay,
    Rounding, RuleDef, Settings, Trigger, ZoneDef,
};
pub(crate) use symbol::Symbol;
pub(crate) use window::Topic;
pub use window::Window;

use super::diagnostic::{Diagnostic, Diagnostics, Severity, SourceFile};
use super::link::{self, Notes};
use super::name::quoted;
use super::registry::Registry;
use super::script::{ParsedTokenSet, Place};
use super::state::{Cause, Origin};
use super::syntax;

/// A loaded pack with its commands. It never changes, and a clone is another handle to the same one.
///
/// Two loads are different content, even of the same files: carry a game or an entity across by saving and loading it.
/// An id is a number within its own content or game. One from elsewhere names whatever has that number here, and is
/// refused, or has a blank name and text, only if nothing has.
///
/// ```
/// use cardscript::{CardKind, Content};
///
/// let content = Content::builder().load_text(r#"Card(jab, {Name: "Quick Jab", Script: "[DAMAGE: 3]"})"#)?;
/// let jab: CardKind = content.find("jab").unwrap();
/// assert_eq!(content.about(jab).name(), "Quick Jab");
/// # Ok::<(), cardscript::Diagnostics>(())
/// ```
pub struct Content {
    pub(crate) pack: Arc<Pack>,
}

impl Content {
    /// Checks a script for the host to run.
    pub fn parse(&self, text: &str) -> Result<ParsedTokenSet, Diagnostics> {
        self.parse_for(Place::Host, text)
    }

    /// Checks a script for a place, such as a card's.
    pub fn parse_for(&self, place: Place, text: &str) -> Result<ParsedTokenSet, Diagnostics> {
        let mut notes = Notes::default();
        let script = link::script(&self.pack, text, place, false, &mut notes);
        errors_in(text, notes).map(|()| ParsedTokenSet::new(self, script))
    }

    /// The text in a form that stays one argument wherever it is put.
    pub(crate) fn one_argument(text: &str) -> Result<String, Diagnostics> {
        let term = syntax::read_formula(text).map_err(|problem| problem.in_file(&script_file(text)))?;
        Ok(term.to_string())
    }

    /// The definition with that id, in any letter case. The result's type says which kind to look for.
    pub fn find<I: Defined>(&self, id: &str) -> Option<I> {
        I::find(self, id)
    }

    /// Every definition of a kind, in the order of the pack.
    pub fn all<I: Defined>(&self) -> Vec<I> {
        I::all(self)
    }

    /// A definition's id, name and tags.
    pub fn about(&self, id: impl Defined) -> &About {
        id.about(self).unwrap_or(About::unknown())
    }

    /// Whether a counter is a status rather than a resource.
    pub fn is_status(&self, counter: CounterId) -> bool {
        self.pack.counters.get(counter).is_some_and(|counter| counter.is_status)
    }

    /// Who can see the cards in a zone.
    pub fn visibility(&self, zone: ZoneId) -> Visible {
        self.pack.zones.get(zone).map_or(Visible::Nobody, |zone| zone.visible)
    }

    /// A card's script.
    pub fn script(&self, card: CardKind) -> Option<ParsedTokenSet> {
        self.pack.cards.get(card).map(|card| ParsedTokenSet::new(self, self.pack.scripts[card.script].clone()))
    }

    /// The entities of each side of an encounter.
    pub fn sides(&self, encounter: EncounterId) -> &[Vec<EntityKind>] {
        self.pack.encounters.get(encounter).map_or(&[], |encounter| &encounter.sides)
    }

    /// A window's name, as content writes it.
    pub fn window_name(&self, window: Window) -> &str {
        match window {
            Window::Event(event) => self.about(event).id(),
            _ => Window::BUILT_IN[window.number() as usize].1,
        }
    }

    /// What an origin is called in messages, such as ``status `poison` ``.
    pub(crate) fn origin_name(&self, origin: Origin) -> String {
        let (noun, about) = match origin {
            Origin::Game => return "the game".to_owned(),
            Origin::Host => return "the host".to_owned(),
            Origin::Card(card) => ("card", self.about(card)),
            Origin::Status(status) => ("status", self.about(status)),
            Origin::Rule(rule) => ("rule", self.about(rule)),
            Origin::Entity(entity) => ("entity", self.about(entity)),
            Origin::Intent(entity, _) => ("an intent of", self.about(entity)),
        };
        format!("{noun} {}", quoted(about.id()))
    }

    /// The token text of the statement that caused a change, if it is one of the content's.
    pub fn statement(&self, cause: &Cause) -> Option<&str> {
        self.pack.scripts.get(cause.script)?.statement_text(cause.statement)
    }

    /// What is legal in the pack but surely a mistake.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.pack.warnings
    }

    /// The commands and values that its scripts may use.
    pub fn registry(&self) -> &Registry {
        &self.pack.registry
    }

    /// A number that changes with any definition, but not with comments, layout, format or card tests.
    pub fn fingerprint(&self) -> u64 {
        *self.pack.fingerprint.get_or_init(|| super::load::fingerprint(&self.pack))
    }
}

fn script_file(text: &str) -> Arc<SourceFile> {
    Arc::new(SourceFile { name: "script".to_owned(), text: text.to_owned() })
}

/// The errors of a script or an expression that stands in no file.
pub(crate) fn errors_in(text: &str, notes: Notes) -> Result<(), Diagnostics> {
    if !notes.has_errors() {
        return Ok(());
    }
    let file = script_file(text);
    let errors = notes.problems.into_iter().filter(|(problem, _)| problem.severity == Severity::Error);
    Err(Diagnostics::in_order(errors.map(|(problem, _)| problem.in_file(&file)).collect()))
}

impl Clone for Content {
    #[inline]
    fn clone(&self) -> Self {
        Self { pack: self.pack.clone() }
    }

    /// Threads that copy games of one pack should not all write to its count.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if self != source {
            *self = source.clone();
        }
    }
}

/// Two are equal if they are handles to the same load.
impl PartialEq for Content {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pack, &other.pack)
    }
}

impl Eq for Content {}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Content").field("cards", &self.pack.cards.iter().count()).finish_non_exhaustive()
    }
}
