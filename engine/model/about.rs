//! What every definition has, and how the host finds one.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use crate::engine::base::name::{called_now, did_you_mean, title};
use crate::engine::base::{
    AbilityId, AliasId, CardKind, CounterId, EncounterId, EntityKind, EventId, Fraction, LinkId, Location,
    NamedValueId, RuleId, StrategyId, TagId, ZoneId,
};
use crate::engine::language::Label;
use crate::engine::model::Content;
use crate::engine::phrase::english::Inflection;
use crate::formats::Value;
use crate::formats::names::Hint;

/// By their folded names.
pub(crate) type Numbers = BTreeMap<String, Fraction>;

/// A definition's id, name and tags.
#[derive(Clone, Debug, Default)]
pub struct About {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) inflection: Inflection,
    pub(crate) tags: Vec<TagId>,
    /// The designer's own rules text.
    pub(crate) text: Option<String>,
    pub(crate) location: Option<Location>,
    /// The numbers of the definitions that it is based on, which it IS too.
    pub(crate) bases: Vec<u32>,
    /// It is only a base, and no game can have one.
    pub(crate) is_abstract: bool,
    /// Its `Numbers`, for its `Text`. Its scripts have the numbers themselves.
    pub(crate) numbers: Numbers,
    pub(crate) data: Option<Arc<Value>>,
}

impl About {
    /// With a name made from the id.
    pub(crate) fn new(id: &str) -> Self {
        Self { id: id.to_owned(), name: title(id), ..Self::default() }
    }

    pub(crate) fn set_data(&mut self, data: &Value) {
        if *data != Value::default() {
            self.data = Some(Arc::new(data.clone()));
        }
    }

    pub(super) fn unknown() -> &'static Self {
        static BLANK: LazyLock<About> = LazyLock::new(About::default);
        &BLANK
    }

    /// Whether a name after IS fits the definition of that number, which this is about.
    #[inline]
    pub(crate) fn is(&self, number: u32, label: Label) -> bool {
        label.names(number, &self.bases, &self.tags)
    }

    /// What scripts and saves call it.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// What players call it in English: its `Name`, or else its id in title case.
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

impl Content {
    /// A hint for an id that [`find`](Self::find) does not know, if it is a former one.
    pub(crate) fn renamed<I: Defined>(&self, id: &str) -> Option<Hint> {
        I::find_former(self, id).map(|now| called_now(self.about(now).id()))
    }

    /// The same, or else for a misspelt one.
    pub(crate) fn meant<I: Defined>(&self, id: &str) -> Option<Hint> {
        self.renamed::<I>(id).or_else(|| did_you_mean(id, self.all::<I>().into_iter().map(|it| self.about(it).id())))
    }
}

mod sealed {
    use crate::engine::model::{About, Content};

    pub trait Lookup: Copy {
        fn find(content: &Content, id: &str) -> Option<Self>;
        fn find_former(content: &Content, id: &str) -> Option<Self>;
        fn all(content: &Content) -> Vec<Self>;
        fn about(self, content: &Content) -> Option<&About>;
        /// What the id of its name's message starts with.
        fn kind_name(self, content: &Content) -> &'static str;
    }
}

macro_rules! defined {
    ($($id:ty => $table:ident $(. $about:ident)?, $kind:expr;)*) => {$(
        impl Defined for $id {}

        impl sealed::Lookup for $id {
            fn find(content: &Content, id: &str) -> Option<Self> {
                content.pack.$table.find(id).filter(|&it| !content.about(it).is_abstract)
            }

            fn find_former(content: &Content, id: &str) -> Option<Self> {
                content.pack.$table.find_former(id).filter(|&it| !content.about(it).is_abstract)
            }

            fn all(content: &Content) -> Vec<Self> {
                content.pack.$table.named().map(|(id, _)| id).filter(|&it| !content.about(it).is_abstract).collect()
            }

            fn about(self, content: &Content) -> Option<&About> {
                Some(&(*content.pack.$table.get(self)?)$(.$about)?)
            }

            fn kind_name(self, content: &Content) -> &'static str {
                let kind: fn(&Content, Self) -> _ = $kind;
                kind(content, self)
            }
        }
    )*};
}

defined! {
    CounterId => counters.about, |content, counter| if content.is_status(counter) { "status" } else { "resource" };
    ZoneId => zones.about, |_, _| "zone";
    CardKind => cards.about, |_, _| "card";
    EntityKind => entities.about, |_, _| "entity";
    EncounterId => encounters.about, |_, _| "encounter";
    RuleId => rules.about, |_, _| "rule";
    StrategyId => strategies.about, |_, _| "strategy";
    EventId => events.about, |_, _| "event";
    AliasId => aliases.about, |_, _| "alias";
    LinkId => links.about, |_, _| "link";
    AbilityId => abilities.about, |_, _| "ability";
    NamedValueId => values.about, |_, _| "value";
    TagId => tags, |_, _| "tag";
}
