//! The English forms of what packs and templates write: plurals, articles and verbs.

use std::borrow::Cow;
use std::sync::OnceLock;

use english::{English, Number};

/// A definition's English name.
#[derive(Clone, Copy)]
pub(crate) struct Name<'a> {
    pub name: &'a str,
    pub inflection: &'a Inflection,
    /// A counter is measured, not counted: "2 Poison".
    pub is_countable: bool,
    /// It is in lower case, except in a heading.
    pub is_common: bool,
}

/// What a definition gives of its name's forms. The rest is worked out when it is first needed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inflection {
    given: Option<Box<(Option<String>, Option<String>)>>,
    usual_plural: OnceLock<Box<str>>,
}

impl Inflection {
    pub fn new(plural: Option<String>, article: Option<String>) -> Self {
        let given = (plural.is_some() || article.is_some()).then(|| Box::new((plural, article)));
        Self { given, usual_plural: OnceLock::new() }
    }

    fn plural(&self) -> Option<&str> {
        self.given.as_ref()?.0.as_deref()
    }
}

impl<'a> Name<'a> {
    /// As it stands by itself. That of a counter with a `Plural` is the plural: "your Actions".
    pub fn plain(self) -> &'a str {
        self.inflection.plural().filter(|_| !self.is_countable).unwrap_or(self.name)
    }

    /// Without an article of its own, to follow another word.
    pub fn bare(self) -> &'a str {
        split_article(self.plain()).1
    }

    /// After "1".
    pub fn single(self) -> Cow<'a, str> {
        let name = split_article(self.name).1;
        if self.is_countable || self.inflection.plural().is_some() { name.into() } else { singular(name) }
    }

    pub fn plural(self) -> &'a str {
        match self.inflection.plural() {
            Some(given) => given,
            None if self.is_countable => self.inflection.usual_plural.get_or_init(|| plural(self.bare()).into()),
            None => self.bare(),
        }
    }

    /// What stands before one of it, which may be nothing.
    pub fn article(self) -> &'a str {
        match self.inflection.given.as_ref().and_then(|given| given.1.as_deref()) {
            Some(given) if given.eq_ignore_ascii_case("none") => "",
            given => given.or(split_article(self.name).0).unwrap_or_else(|| article(self.name)),
        }
    }
}

fn split_article(name: &str) -> (Option<&str>, &str) {
    let is_article = |word: &str| ["the", "a", "an"].iter().any(|article| word.eq_ignore_ascii_case(article));
    let split = name.split_once(' ').filter(|(first, rest)| is_article(first) && !rest.trim().is_empty());
    split.map_or((None, name), |(article, rest)| (Some(article), rest))
}

/// "a" or "an", by the sound of the first word.
pub(crate) fn article(words: &str) -> &'static str {
    // The crate panics unless its word starts with a letter or a digit.
    let word = words.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    // It knows these words, but not their compounds.
    let has_silent_h = |word: &str| {
        ["hour", "heir"].iter().any(|it| word.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(it)))
    };
    if word.is_some_and(|word| has_silent_h(word) || in_definite::is_an(word) == in_definite::Is::An) {
        "an"
    } else {
        "a"
    }
}

/// The word that takes the ending, with what is before and after it: "Orb" in "Great Orb of Frost+".
fn main_word(name: &str) -> (&str, &str, &str) {
    let ends = [" of ", " in ", " from ", " with ", "-at-", "-of-", ", ", " ("].map(|words| name.find(words));
    let head = &name[..ends.into_iter().flatten().min().unwrap_or(name.len())];
    let before = head.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    (before, &head[before.len()..], &name[head.len()..])
}

/// "Wolves", "copies", "Orbs of Frost". A name that looks plural already, or ends in no letter, stays as it is.
pub(crate) fn plural(name: &str) -> String {
    /// Words of card games, for which the crate prefers a rare plural.
    const REGULAR: [&str; 4] = ["shaman", "roof", "serum", "album"];
    let (before, word, after) = main_word(name);
    let plural = match word {
        _ if word.is_empty() || looks_plural(word) => word.to_owned(),
        // A participle, such as "Dazed".
        _ if word.len() > 4 && word.ends_with("ed") && !word.ends_with("eed") => word.to_owned(),
        _ if REGULAR.iter().any(|it| word.eq_ignore_ascii_case(it)) => format!("{word}s"),
        _ => English::noun(word, &Number::Plural),
    };
    format!("{before}{plural}{after}")
}

fn looks_plural(word: &str) -> bool {
    word.len() > 3
        && word.ends_with('s')
        && !["ss", "us", "is", "as", "aos", "Lens"].iter().any(|it| word.ends_with(it))
}

/// "Action" for "Actions". The crate only makes plurals, so this is the first guess whose plural is that word.
fn singular(name: &str) -> Cow<'_, str> {
    const IN_IE: [&str; 7] = ["cookies", "zombies", "pixies", "genies", "calories", "pies", "lies"];
    const GUESSES: [(&str, &str); 11] = [
        ("ies", "y"),
        ("lves", "lf"),
        ("eaves", "eaf"),
        ("nives", "nife"),
        ("Lives", "Life"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("sses", "ss"),
        ("oxes", "ox"),
        ("choes", "cho"),
        ("s", ""),
    ];
    let (before, word, after) = main_word(name);
    let skipped = usize::from(IN_IE.iter().any(|it| word.eq_ignore_ascii_case(it)));
    let guesses = GUESSES[skipped..].iter().filter(|_| looks_plural(word));
    let mut guesses = guesses.filter_map(|(plural, ending)| Some(format!("{}{ending}", word.strip_suffix(plural)?)));
    guesses.find(|guess| plural(guess) == word).map_or(name.into(), |word| format!("{before}{word}{after}").into())
}

/// The form of a verb that agrees with "it".
pub(crate) fn third_person(verb: &str) -> String {
    match (verb, verb.strip_suffix('y')) {
        ("are", _) => "is".to_owned(),
        ("have", _) => "has".to_owned(),
        ("would" | "may" | "cannot", _) => verb.to_owned(),
        (_, Some(stem)) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "z", "ch", "sh", "o"].iter().any(|ending| verb.ends_with(ending)) => format!("{verb}es"),
        _ => format!("{verb}s"),
    }
}
