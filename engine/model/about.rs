//! What every definition has, and how the host finds one.

use std::sync::LazyLock;

use crate::engine::base::{
    AliasId, CardKind, CounterId, EncounterId, EntityKind, EventId, Location, RuleId, TagId, ZoneId,
};
use crate::engine::model::Content;

/// A definition's id, name and tags.
#[derive(Clone, Debug, Default)]
pub struct About {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) tags: Vec<TagId>,
    /// The designer's own rules text.
    pub(crate) text: Option<String>,
    pub(crate) location: Option<Location>,
}

impl About {
    /// With a name made from the id: `iron_skin` is "Iron Skin".
    pub(crate) fn new(id: &str) -> Self {
        let mut name = String::with_capacity(id.len());
        for word in id.split('_').filter(|word| !word.is_empty()) {
            let mut letters = word.chars();
            name.extend((!name.is_empty()).then_some(' '));
            name.extend(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
        }
        Self { id: id.to_owned(), name, ..Self::default() }
    }

    pub(super) fn unknown() -> &'static Self {
        static BLANK: LazyLock<About> = LazyLock::new(About::default);
        &BLANK
    }

    /// What scripts and saves call it.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// What players call it: its `Name`, or else its id in title case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its tags.
    pub fn tags(&self) -> &[TagId] {
        &self.tags
    }

    /// Where its id is written, unless it is built in.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }
}

/// The id of something that content defines. See [`Content::find`], [`Content::all`] and [`Content::about`].
pub trait Defined: sealed::Lookup {}

mod sealed {
    use crate::engine::model::{About, Content};

    pub trait Lookup: Copy {
        fn find(content: &Content, id: &str) -> Option<Self>;
        fn all(content: &Content) -> Vec<Self>;
        fn about(self, content: &Content) -> Option<&About>;
    }
}

macro_rules! defined {
    ($($id:ty => $table:ident $(. $about:ident)?,)*) => {$(
        impl Defined for $id {}

        impl sealed::Lookup for $id {
            fn find(content: &Content, id: &str) -> Option<Self> {
                content.pack.$table.find(id)
            }

            fn all(content: &Content) -> Vec<Self> {
                content.pack.$table.named().map(|(id, _)| id).collect()
            }

            fn about(self, content: &Content) -> Option<&About> {
                Some(&(*content.pack.$table.get(self)?)$(.$about)?)
            }
        }
    )*};
}

defined! {
    CounterId => counters.about,
    ZoneId => zones.about,
    CardKind => cards.about,
    EntityKind => entities.about,
    EncounterId => encounters.about,
    RuleId => rules.about,
    EventId => events.about,
    AliasId => aliases.about,
    TagId => tags,
}
