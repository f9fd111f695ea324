//! Articles, plurals and verbs.

use super::RulesText;
use crate::engine::model::About;

/// "a " or "an ".
pub(super) fn article(noun: &str) -> &'static str {
    let start: String = noun.chars().take(4).flat_map(char::to_lowercase).collect();
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| start.starts_with(prefix));
    let vowel = starts(&["a", "e", "i", "o", "u", "hour", "hono"]) && !starts(&["unit", "uniq", "unic", "use", "eu"]);
    if vowel { "an " } else { "a " }
}

/// "Wolves", "copies", "Orbs of Frost". A noun that looks plural already, or ends in no letter, stays as it is.
pub(super) fn plural(noun: &RulesText) -> RulesText {
    let (text, mut plural) = (noun.as_str(), noun.clone());
    let head = &text[..text.find(" of ").filter(|_| !text.ends_with(" card")).unwrap_or(text.len())];
    let ends = |endings: &[&str]| endings.iter().any(|ending| head.ends_with(ending));
    let (cut, ending) = match () {
        () if ends(&["lf", "eaf", "ief", "arf"]) => (1, "ves"),
        () if ends(&["nife"]) => (2, "ves"),
        () if ends(&["s"]) && !ends(&["ss", "us"]) || !head.ends_with(|c: char| c.is_ascii_alphabetic()) => (0, ""),
        () => s_form(head),
    };
    plural.replace(head.len() - cut..head.len(), ending);
    plural
}

/// Makes the verb that starts a clause agree with "it".
pub(super) fn third_person(clause: &mut RulesText) {
    let verb = clause.as_str().split(' ').next().unwrap_or_default();
    let (cut, ending) = match verb {
        "are" => (3, "is"),
        "have" => (2, "s"),
        "do" | "go" => (0, "es"),
        "would" | "may" | "cannot" => (0, ""),
        _ => s_form(verb),
    };
    clause.replace(verb.len() - cut..verb.len(), ending);
}

/// How many letters to take off a word, and the ending to put on it.
fn s_form(word: &str) -> (usize, &'static str) {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => (1, "ies"),
        _ if ["s", "x", "z", "ch", "sh"].iter().any(|ending| word.ends_with(ending)) => (0, "es"),
        _ => (0, "s"),
    }
}

/// `IRON_SKIN` is "Iron Skin".
pub(super) fn title(name: &str) -> String {
    About::new(&name.to_lowercase()).name
}
