//! What a message asks of its slots, read from the names of its variables.

use std::ops::BitOr;

/// A set of words, such as `dative` and `plural`. Each is a bit, which its [`Catalogue`](super::Catalogue) gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Form(u128);

impl Form {
    /// The words that the engine knows itself, in the order of their bits.
    pub const WORDS: [&str; 7] = ["same", "capital", "plural", "single", "bare", "third", "title"];
    /// The slot takes the form of the message that holds it, with any other words added.
    pub const SAME: Self = Self(1);
    pub const CAPITAL: Self = Self(2);
    pub const PLURAL: Self = Self(4);
    /// After "1".
    pub const SINGLE: Self = Self(8);
    /// Without an article of its own.
    pub const BARE: Self = Self(16);
    pub const THIRD: Self = Self(32);
    /// A name as it stands in a heading.
    pub const TITLE: Self = Self(64);
    pub const MOST_WORDS: usize = u128::BITS as usize;

    pub fn word(bit: usize) -> Self {
        Self(1 << bit)
    }

    pub fn has(self, words: Self) -> bool {
        self.0 & words.0 == words.0
    }

    pub fn without(self, words: Self) -> Self {
        Self(self.0 & !words.0)
    }

    /// The form of a slot that is asked for like this, by a message in the form `outer`.
    pub fn within(self, outer: Self) -> Self {
        if self.has(Self::SAME) { self.without(Self::SAME) | outer } else { self }
    }

    /// Of the attributes that fit a form, that with the most words is used. `.plural` goes before `.dative`.
    pub fn rank(self) -> u32 {
        2 * self.0.count_ones() + u32::from(self.has(Self::PLURAL))
    }
}

impl BitOr for Form {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Something about the phrase in a slot, for a message to agree with or to put in a place of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trait {
    /// The id of its message.
    Is,
    Count,
    /// The rest are attributes of its message, or else of its head's.
    Gender,
    Article,
    Class,
    Verb,
    Particle,
}

impl Trait {
    pub fn named(word: &str) -> Option<Self> {
        Some(match word {
            "is" => Self::Is,
            "count" => Self::Count,
            "gender" => Self::Gender,
            "article" => Self::Article,
            "class" => Self::Class,
            "verb" => Self::Verb,
            "particle" => Self::Particle,
            _ => return None,
        })
    }
}

/// `who-dative-plural` is a slot and two words, and `deed-verb-same` a slot, a trait and a word.
pub(crate) fn split_variable(name: &str) -> (&str, Option<Trait>, impl Iterator<Item = &str>) {
    let mut words = name.split('-').peekable();
    let slot = words.next().unwrap_or_default();
    let asked = words.peek().and_then(|word| Trait::named(word));
    (slot, asked, words.skip(usize::from(asked.is_some())))
}

/// The value or one attribute of a message.
pub(super) struct Variant {
    /// Its place among the message's patterns.
    pub pattern: usize,
    pub gives: Gives,
    pub is_empty: bool,
    /// With those of the messages that it refers to.
    pub variables: Vec<Variable>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gives {
    Form(Form),
    Trait(Trait),
}

pub(super) struct Variable {
    /// [`Variable::MARK`], and then its name. Fluent writes this in place of the phrase, which is worded afterwards.
    pub stand_in: String,
    pub slot: String,
    pub asks: Option<Trait>,
    pub form: Form,
    /// If it is no slot, it stands for whichever of these the form has.
    pub keys: Vec<(Form, String)>,
}

impl Variable {
    pub const MARK: char = '\0';

    pub fn name(&self) -> &str {
        &self.stand_in[Self::MARK.len_utf8()..]
    }
}
