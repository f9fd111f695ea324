//! Matching, suggesting and quoting the names in a file.

use std::borrow::Cow;

/// How to mend a mistake: in words, and as data where one name mends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    pub text: String,
    /// The name to write in place of the one at fault.
    pub suggestion: Option<String>,
}

impl Hint {
    pub fn did_you_mean(name: &str) -> Self {
        Self { text: format!("did you mean `{}`?", shortened(name, 80)), suggestion: Some(name.to_owned()) }
    }
}

impl<T: Into<String>> From<T> for Hint {
    fn from(text: T) -> Self {
        Self { text: text.into(), suggestion: None }
    }
}

impl std::fmt::Display for Hint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

/// A name's letters without their case, and without underscores.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&c| c != '_').flat_map(char::to_lowercase)
}

/// The one spelling of all the names that are [`same`].
pub(crate) fn folded(name: &str) -> String {
    letters(name).collect()
}

/// Whether two names are the same, whatever their letter case and underscores.
pub(crate) fn same(a: &str, b: &str) -> bool {
    a == b || letters(a).eq(letters(b))
}

/// The choice that `name` means. An exact match wins.
pub(super) fn find<'a>(name: &str, choices: &[&'a str]) -> Option<&'a str> {
    let exact = choices.iter().find(|choice| **choice == name);
    exact.or_else(|| choices.iter().find(|choice| same(choice, name))).copied()
}

/// The choice nearest to `name`, within two edits.
pub(super) fn nearest<'a>(name: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 100;
    let plain = |name: &str| letters(name).take(LONGEST).collect::<String>();
    let name = plain(name);
    let near = worth_searching(choices).filter_map(|choice| Some((edits(&name, &plain(choice))?, choice)));
    near.min_by_key(|&(edits, _)| edits).map(|(_, choice)| choice)
}

/// As many of the names as a hint is worth looking through.
pub(crate) fn worth_searching<'a>(names: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    // Comparing a name costs about as much as reading a dozen of its bytes.
    let mut left = 500_000_usize;
    names.into_iter().take_while(move |name| left.checked_sub(name.len() + 12).map(|rest| left = rest).is_some())
}

/// How many letters must be added, dropped, changed or swapped to make one name of another, if two at most.
///
/// An edit distance takes the product of their lengths, which among a mod's many long names is minutes.
/// So it is taken only of the stretch in which they differ, and only if that is short and alike in its middle.
pub(crate) fn edits(a: &str, b: &str) -> Option<usize> {
    const MOST: usize = 2;
    const LONGEST_STRETCH: usize = 32;
    fn shared(pairs: impl Iterator<Item = (u8, u8)>) -> usize {
        pairs.take_while(|(a, b)| a == b).count()
    }
    let start = a.floor_char_boundary(shared(a.bytes().zip(b.bytes())));
    let (a, b) = (&a[start..], &b[start..]);
    let end = a.len() - a.ceil_char_boundary(a.len() - shared(a.bytes().rev().zip(b.bytes().rev())));
    let (a, b) = (&a[..a.len() - end], &b[..b.len() - end]);
    // Each end of the stretch needs an edit, which touches two letters at most.
    let mut middle = a.chars();
    let _ = (middle.nth(1), middle.nth_back(1));
    let is_short = |stretch: &str| stretch.chars().nth(LONGEST_STRETCH).is_none();
    let may_be_near = is_short(a) && is_short(b) && b.contains(middle.as_str());
    may_be_near.then(|| strsim::osa_distance(a, b)).filter(|&edits| edits <= MOST)
}

/// The hint for an unknown name: the nearest choice, or else all of them.
pub(crate) fn suggestion(name: &str, choices: &[&str]) -> Hint {
    match nearest(name, choices.iter().copied()) {
        Some(near) => Hint::did_you_mean(near),
        None => listing(choices).into(),
    }
}

/// The hint that names every choice.
pub(super) fn listing(choices: &[&str]) -> String {
    const MOST: usize = 40;
    let more = (choices.len() > MOST).then(|| "…".into());
    let choices: Vec<_> = choices.iter().take(MOST).map(|choice| quoted(choice)).chain(more).collect();
    match choices.is_empty() {
        true => "there is nothing to choose from here".into(),
        false => format!("the choices are {}", choices.join(", ")),
    }
}

/// A file's text inside a message: in backticks, short, and with no raw control character.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 60))
}

/// At most `longest` characters of `text`, made [`printable`].
pub(crate) fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// Replaces control characters, and those that reorder text, by their escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    let hidden = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(hidden) {
        return text.into();
    }
    text.chars().map(|c| if hidden(c) { c.escape_default().collect() } else { String::from(c) }).collect()
}

/// A Rust type's name as plain words: `TestStep` is "test step".
pub(super) fn in_words(name: &str) -> String {
    let mut out = String::new();
    for c in name.chars() {
        if c.is_uppercase() && !out.is_empty() {
            out.push(' ');
        }
        out.extend(c.to_lowercase());
    }
    out
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), ..ProptestConfig::with_cases(5000) })]
        #[test]
        fn edits_are_the_optimal_string_alignment_distance(a in "[aéèĩ]{0,8}", b in "[aéèĩ]{0,8}") {
            prop_assert_eq!(super::edits(&a, &b), Some(strsim::osa_distance(&a, &b)).filter(|&edits| edits <= 2));
        }
    }
}
