//! Matching, suggesting and quoting the names in a file.

/// A name's letters without their case, and without underscores.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&c| c != '_').flat_map(char::to_lowercase)
}

/// The one spelling of all the names that are [`same`].
pub(super) fn folded(name: &str) -> String {
    letters(name).collect()
}

/// Whether two names are the same, whatever their letter case and underscores.
pub(super) fn same(a: &str, b: &str) -> bool {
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
    choices
        .into_iter()
        .map(|choice| (strsim::osa_distance(&name, &plain(choice)), choice))
        .filter(|&(edits, _)| edits <= 2)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, choice)| choice)
}

/// The hint for an unknown name: the nearest choice, or else all of them.
pub(super) fn suggestion(name: &str, choices: &[&str]) -> String {
    match nearest(name, choices.iter().copied()) {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None => listing(choices),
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
    format!("`{}`", printable(text, 60))
}

/// At most `longest` characters of `text`, with control characters escaped.
pub(super) fn printable(text: &str, longest: usize) -> String {
    let mut out = String::new();
    for (count, c) in text.chars().enumerate() {
        if count == longest {
            out.push('…');
            break;
        } else if c.is_control() {
            out.extend(c.escape_default());
        } else {
            out.push(c);
        }
    }
    out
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
