//! The host's handle on a loaded pack.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::Hasher;
use std::sync::Arc;

use serde::Serialize;

use super::{About, Defined, Origin, Pack, ParsedTokenSet};
use crate::engine::base::name::fold;
use crate::engine::base::{CardKind, CounterId, Diagnostic, EncounterId, EntityKind, NamedValueId, ZoneId};
use crate::engine::language::schema::{Definition, is_default};
use crate::engine::language::{Registry, Visible, Window};
use crate::formats::hex;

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

    /// What every entity and card has of a counter at first: 0, or else the nearest that its `Min` and `Max` allow.
    pub fn starting_counter(&self, counter: CounterId) -> i32 {
        self.pack.counters.get(counter).map_or(0, |counter| counter.bound(0))
    }

    /// Who can see the cards in a zone.
    pub fn visibility(&self, zone: ZoneId) -> Visible {
        self.pack.zones.get(zone).map_or(Visible::Nobody, |zone| zone.visible)
    }

    /// Whether there is just one of a zone, which is the table's.
    pub fn is_shared_zone(&self, zone: ZoneId) -> bool {
        self.pack.zones.get(zone).is_some_and(|zone| zone.shared)
    }

    /// Whether a zone's cards of one definition form a pile.
    pub fn is_stacked(&self, zone: ZoneId) -> bool {
        self.pack.zones.get(zone).is_some_and(|zone| zone.stacked)
    }

    /// Whether a kind of entity has health. One without is passed over by damage and healing.
    pub fn has_health(&self, kind: EntityKind) -> bool {
        self.pack.entities.get(kind).is_some_and(|it| it.has_health)
    }

    /// Whether there is just one of a resource, which is the table's.
    pub fn is_shared_resource(&self, counter: CounterId) -> bool {
        self.pack.counters.get(counter).is_some_and(|counter| counter.shared)
    }

    /// The names in a resource's `Values`, which stand for 1, 2 and so on.
    pub fn values(&self, counter: CounterId) -> &[NamedValueId] {
        self.pack.counters.get(counter).map_or(&[], |counter| &counter.values)
    }

    /// A card's script.
    pub fn script(&self, card: CardKind) -> Option<ParsedTokenSet> {
        self.pack.cards.get(card).map(|card| ParsedTokenSet::new(self, self.pack.scripts[card.script].clone()))
    }

    /// The id of the encounter that is played when none is named.
    pub fn first_encounter(&self) -> Option<&str> {
        Some(self.about(*self.all::<EncounterId>().first()?).id())
    }

    /// The entities of each side of an encounter.
    pub fn sides(&self, encounter: EncounterId) -> &[Vec<EntityKind>] {
        self.pack.encounters.get(encounter).map_or(&[], |encounter| &encounter.sides)
    }

    /// A window's name, as content writes it.
    pub fn window_name(&self, window: Window) -> &str {
        match window {
            Window::Event(event) => self.about(event).id(),
            _ => window.name().unwrap_or_default(),
        }
    }

    pub(crate) fn origin_name(&self, origin: Origin) -> String {
        self.pack.origin_name(origin)
    }

    /// What is legal in the pack but surely a mistake.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.pack.warnings
    }

    /// The names of the mods that it was loaded with, in order.
    pub fn mods(&self) -> &[String] {
        &self.pack.sources.mods
    }

    /// The commands and values that its scripts may use.
    pub fn registry(&self) -> &Registry {
        &self.pack.registry
    }

    /// A number that changes with any definition, but not with names, texts, translations, `Data`, `FormerIds`,
    /// comments, layout, format, card tests or strategies.
    pub fn fingerprint(&self) -> u64 {
        *self
            .pack
            .fingerprint
            .get_or_init(|| self.hash_definitions(|it| Some(it.without_words()).filter(|it| !self.is_idle(it))))
    }

    /// Whether a save or a replay with that fingerprint was made with this content. Those of the first release have
    /// one that takes in names and texts.
    pub fn has_fingerprint(&self, fingerprint: u64) -> bool {
        fingerprint == self.fingerprint()
            || fingerprint == *self.pack.first_fingerprint.get_or_init(|| self.hash_definitions(Some))
    }

    /// Whether the pack would be the same without it, as it is if a tag's definition was there only for its `Data`.
    fn is_idle(&self, definition: &Definition) -> bool {
        let pack = &self.pack;
        match definition {
            Definition::Settings(it) => is_default(it),
            Definition::Zone(id, it) => is_default(it) && pack.zones.find(id).is_some_and(|zone| zone <= ZoneId::PLAY),
            Definition::Card(id, it) => {
                is_default(it) && pack.cards.find(id).is_some_and(|card| !pack.cards[card].about.bases.is_empty())
            }
            Definition::Tag(id, _) => {
                let first = pack.tags.find(id).and_then(|tag| pack.tags[tag].location());
                first.is_some_and(|first| !first.is_at(&pack.sources.location(id.span)))
            }
            _ => false,
        }
    }

    fn hash_definitions(&self, part: impl Fn(Definition) -> Option<Definition>) -> u64 {
        let mut hasher = fnv::FnvHasher::default();
        let is_played = |it: &&Definition| !matches!(it, Definition::Test(..) | Definition::Strategy(..));
        for definition in self.pack.definitions.iter().filter(is_played) {
            let Some(mut definition) = part(definition.clone().without_data()) else { continue };
            // Only an heir has anything to say by that.
            if let Definition::Card(_, card) = &mut definition {
                card.face_down.take_if(|face_down| !*face_down && card.base.is_none());
            }
            hasher.write(hex::line(&definition).unwrap_or_default().as_bytes());
        }
        // A name that SETINTENT goes by is more than a word.
        let intents = self.pack.entities.named().flat_map(|(_, entity)| &entity.intents).zip(0u64..);
        for (intent, place) in intents.filter(|(it, _)| self.pack.set_intents.contains(&*fold(&it.about.name))) {
            hasher.write(&[fold(&intent.about.name).as_bytes(), &place.to_le_bytes()].concat());
        }
        // A save from before a part of the game's data was declared must be given that part.
        let parts: BTreeSet<_> = self.pack.registry.data.iter().filter_map(|part| part.name.text()).collect();
        parts.into_iter().for_each(|name| hasher.write(&[name.as_bytes(), &[0]].concat()));
        hasher.finish()
    }

    /// The whole pack as one list of messages, with its card tests, its includes read, its mods added and its patches
    /// applied.
    /// [`formats::save`](crate::formats::save) writes it in any format, and that file loads as the same content,
    /// but for its translations.
    pub fn definitions(&self) -> impl Serialize {
        &self.pack.definitions
    }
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
