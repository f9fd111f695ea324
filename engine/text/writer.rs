//! The text being written, and what words such as "you" and "it" mean at that point.

use std::cmp::Ordering;
use std::mem;

use super::noun::Noun;
use super::{PieceKind, RulesText, english};
use crate::engine::base::{CardKind, CounterId, EntityKind, Fraction, ZoneId};
use crate::engine::executor::LiveAmounts;
use crate::engine::language::{QuestionKey, Window};
use crate::engine::model::{About, Pack};

pub(super) struct Writer<'a> {
    pub pack: &'a Pack,
    pub out: RulesText,
    pub scene: Scene,
    /// The script's LET names.
    pub lets: &'a [String],
    pub live: LiveAmounts,
    /// What RESULT counts, where that is known.
    pub result: Option<&'a str>,
}

/// What a scope restores. Long descriptions are not in it, so it is cheap to copy.
#[derive(Clone)]
pub(super) struct Scene {
    pub me: Noun,
    /// Whether a BY has made another entity SELF, so that verbs need their subject.
    pub by_another: bool,
    pub target: Noun,
    pub source: Noun,
    pub selection: Noun,
    pub it: Noun,
    /// The latest chosen selector, which need not be spelled out again.
    pub chosen: Option<QuestionKey>,
    pub window: Option<Window>,
    pub status: Option<CounterId>,
    /// Whether a card holds that status.
    pub on_card: bool,
    /// What a modifier's VALUE is.
    pub so_far: &'static str,
}

impl<'a> Writer<'a> {
    pub fn new(pack: &'a Pack, me: Noun) -> Self {
        Self {
            pack,
            out: RulesText::default(),
            scene: Scene::of(me),
            lets: &[],
            live: LiveAmounts::new(),
            result: None,
        }
    }

    /// What `write` writes, kept out of the text.
    pub fn aside(&mut self, write: impl FnOnce(&mut Self) -> &mut Self) -> RulesText {
        let outer = mem::take(&mut self.out);
        write(self);
        mem::replace(&mut self.out, outer)
    }

    pub fn put(&mut self, text: &str) -> &mut Self {
        self.out.put(text);
        self
    }

    pub fn put_if(&mut self, wanted: bool, text: &str) -> &mut Self {
        self.put(if wanted { text } else { "" })
    }

    pub fn add(&mut self, text: &RulesText) -> &mut Self {
        self.out.add(text);
        self
    }

    /// A noun with "a" or "an".
    pub fn one(&mut self, noun: &RulesText) -> &mut Self {
        let is_other = noun.as_str().starts_with("other ");
        self.put(if is_other { "an" } else { english::article(noun.as_str()) }).add(noun)
    }

    /// Takes back the end of the text, if it is that.
    pub fn take_back(&mut self, end: &str) -> bool {
        let kept = self.out.as_str().strip_suffix(end).map(str::len);
        kept.inspect(|&kept| self.out.truncate(kept)).is_some()
    }

    pub fn mark(&mut self, text: &str, kind: PieceKind) -> &mut Self {
        self.out.mark(text, kind);
        self
    }

    pub fn number(&mut self, number: impl Into<Fraction>) -> &mut Self {
        self.mark(&number.into().to_string(), PieceKind::Amount(Ordering::Equal))
    }

    pub fn counter(&mut self, id: CounterId) -> &mut Self {
        let counter = &self.pack.counters[id];
        self.mark(counter.about.name(), if counter.is_status { PieceKind::Status(id) } else { PieceKind::Resource(id) })
    }

    pub fn card(&mut self, kind: CardKind) -> &mut Self {
        self.mark(self.pack.cards[kind].about.name(), PieceKind::Card(kind))
    }

    pub fn entity(&mut self, kind: EntityKind) -> &mut Self {
        self.mark(self.pack.entities[kind].about.name(), PieceKind::Entity(kind))
    }

    /// A zone with no `Name` of its own is a common noun.
    pub fn zone(&mut self, zone: ZoneId) -> &mut Self {
        let about = &self.pack.zones[zone].about;
        let name = match zone {
            _ if about.name() != About::new(about.id()).name() => about.name().to_owned(),
            ZoneId::DISCARD => "discard pile".to_owned(),
            ZoneId::EXILE => "exile pile".to_owned(),
            ZoneId::PLAY => "play area".to_owned(),
            _ => about.name().to_lowercase(),
        };
        self.mark(&name, PieceKind::Zone(zone))
    }
}

impl Scene {
    pub fn of(me: Noun) -> Self {
        Self {
            source: me.clone(),
            me,
            by_another: false,
            target: Noun::one("the target"),
            selection: Noun::own_card("this card"),
            it: Noun::one("it"),
            chosen: None,
            window: None,
            status: None,
            on_card: false,
            so_far: "the value",
        }
    }
}
