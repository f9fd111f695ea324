//! How names are compared, and which one a misspelling meant.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::engine::base::limits;
pub use crate::formats::names::printable;
use crate::formats::names::{Hint, edits, shortened, worth_searching};

/// The form in which two spellings of one name are equal, whatever their letter case and accent encoding.
pub(crate) fn fold(name: &str) -> Cow<'_, str> {
    if !name.is_ascii() {
        // Going through upper case joins `ß` with `ss`, and both sigmas.
        let lower = name.chars().flat_map(char::to_lowercase);
        lower.flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfc().collect()
    } else if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.to_ascii_lowercase().into()
    } else {
        name.into()
    }
}

/// Looks at the folded name, without allocating for a usual one.
#[inline]
pub(crate) fn with_folded<T>(name: &str, look: impl FnOnce(&str) -> T) -> T {
    let mut buffer = [0; 32];
    match buffer.get_mut(..name.len()).filter(|_| name.is_ascii()) {
        Some(short) => {
            short.iter_mut().zip(name.bytes()).for_each(|(folded, byte)| *folded = byte.to_ascii_lowercase());
            look(str::from_utf8(short).unwrap_or(name))
        }
        None => look(&fold(name)),
    }
}

/// `iron_skin` is "Iron Skin".
pub(crate) fn title(id: &str) -> String {
    let mut name = String::with_capacity(id.len());
    for word in id.split('_').filter(|word| !word.is_empty()) {
        let mut letters = word.chars();
        name.extend((!name.is_empty()).then_some(' '));
        name.extend(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
    }
    name
}

/// Whether a script could write this as a name.
pub(crate) fn is_name(text: &str) -> bool {
    !text.is_empty()
        && !text.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(pest::unicode::XID_CONTINUE)
        && text.chars().count() <= limits::NAME_LENGTH
}

/// The first of the known names that is fewest edits from `name`, if that is two at most. Letter case is ignored.
///
/// It looks no further than about 20,000 names of a usual length, so that a huge pack's mistakes are found as quickly.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = fold(name);
    let near =
        worth_searching(known).filter_map(|known| Some((with_folded(known, |known| edits(&name, known))?, known)));
    near.min_by_key(|(edits, _)| *edits).map(|(_, known)| known)
}

/// A hint that suggests the nearest known name.
pub(crate) fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Hint> {
    nearest(name, known).map(Hint::did_you_mean)
}

/// A hint for a former id.
pub(crate) fn called_now(id: &str) -> Hint {
    Hint { text: format!("it is called {} now", quoted(id)), suggestion: Some(id.to_owned()) }
}

/// Users' text as a message may quote it: short, and with nothing that a terminal would obey.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 80))
}

/// FNV-1a, which unlike the standard library's hashers is the same in every release and on every platform.
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    std::hash::Hasher::write(&mut hasher, bytes);
    std::hash::Hasher::finish(&hasher)
}
