//! A pack's Fluent file: which language it is in, and whether it can be used.

use std::sync::Arc;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{InlineExpression, VariantKey};
use intl_pluralrules::{PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

use super::syntax::{all_placeables, offset};
use crate::engine::base::{Problem, SourceFile, limits};
use crate::formats::Span;

/// Fluent's parser recurses, and its plural rules overflow on a long number.
const DEPTH: usize = 32;
const DIGITS: usize = 10;

pub(crate) struct Translation {
    pub tag: LanguageIdentifier,
    pub file: Arc<SourceFile>,
    /// The place of its mod among the mods.
    pub of_mod: Option<usize>,
    /// With the places that the file has.
    pub as_written: Arc<FluentResource>,
    pub(super) resource: Arc<FluentResource>,
}

pub(crate) fn is_translation(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("ftl"))
}

/// A language tag in any letter case, with `-` or `_`. Longer first parts are legal, but no language has one.
pub(crate) fn tag(text: &str) -> Option<LanguageIdentifier> {
    text.trim()
        .parse()
        .ok()
        .filter(|tag: &LanguageIdentifier| !tag.language.is_empty() && tag.language.as_str().len() <= 3)
}

/// That of `de.ftl`, `cards.de.ftl` or `de/cards.ftl`.
fn language_of(path: &str) -> Option<LanguageIdentifier> {
    let mut parts = path.rsplit('/');
    let named = [parts.next()?.rsplit('.').nth(1), parts.next()].map(|name| name.and_then(tag));
    // Words such as `ui` and `loc` look like tags too.
    let known = PluralRules::get_locales(PluralRuleType::CARDINAL);
    let is_known = |tag: &&LanguageIdentifier| known.iter().any(|it| it.language == tag.language);
    named.iter().flatten().find(is_known).or(named[0].as_ref()).cloned()
}

impl Translation {
    /// Its problems are only warnings, since English stands in for what cannot be read.
    pub fn read(
        path: &str,
        file: &Arc<SourceFile>,
        of_mod: Option<usize>,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let pass_over = |at, reason: &str| Problem::warning(at, format!("this file is passed over: {reason}"));
        let Some(tag) = language_of(path) else {
            let problem = pass_over(Span::default(), "neither its name nor its folder's is a language");
            problems.push(problem.hint("call it as in `de.ftl`, `cards.de.ftl` or `de/cards.ftl`"));
            return None;
        };
        let text = tidied(&file.text);
        if let Some((at, reason)) = excess(&text) {
            problems.push(pass_over(at, &reason));
            return None;
        }
        let as_written = Arc::new(FluentResource::try_new(text).unwrap_or_else(|(resource, errors)| {
            problems.extend(errors.iter().take(limits::DIAGNOSTICS).map(|error| {
                let at = file.text.floor_char_boundary(error.pos.start);
                Problem::warning(
                    Span::new(at, at),
                    format!("from here on, this message is passed over. {}", error.kind),
                )
            }));
            resource
        }));
        let edits = edits(&as_written).map_err(|(at, reason)| problems.push(pass_over(at, reason))).ok()?;
        let resource = if edits.is_empty() { as_written.clone() } else { Arc::new(edited(as_written.source(), edits)) };
        Some(Self { tag, file: file.clone(), of_mod, as_written, resource })
    }
}

/// Fluent takes only spaces for an indent and around `=`, and no bare CR for a line's end. Every byte keeps its place.
fn tidied(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut lines = text.split_inclusive(['\n', '\r']).peekable();
    while let Some(line) = lines.next() {
        let is_blank = |c: char| c.is_whitespace() && !"\r\n".contains(c);
        let mut rest = line.trim_start_matches(is_blank);
        if let Some((id, value)) = rest.split_once('=')
            && is_id(id.strip_prefix('.').unwrap_or(id))
        {
            rest = value.trim_start_matches(['\t', ' ']);
        }
        for letter in line[..line.len() - rest.len()].chars() {
            if is_blank(letter) { tidied.push_str(&"   "[..letter.len_utf8()]) } else { tidied.push(letter) }
        }
        match rest.strip_suffix('\r').filter(|_| lines.peek() != Some(&"\n")) {
            Some(rest) => tidied.extend([rest, "\n"]),
            None => tidied.push_str(rest),
        }
    }
    tidied
}

/// Of what stands before an `=`.
fn is_id(word: &str) -> bool {
    !word.trim_end().is_empty() && word.trim_end().chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

/// A line without each `{"text"}`, which is how a brace or a space is written, unless that could hide a deep nest.
fn without_literals(line: &str) -> String {
    let (mut kept, mut rest) = (String::new(), line);
    while let Some((before, after)) = rest.split_once('{') {
        let literal = after.trim_start().strip_prefix('"').and_then(|it| it.split_once('"'));
        let literal = literal.filter(|(text, _)| *text == "{" || !text.contains(['{', '(']));
        let next = literal.and_then(|(_, next)| next.trim_start().strip_prefix('}'));
        kept.extend([before, if next.is_some() { "" } else { "{" }]);
        rest = next.unwrap_or(after);
    }
    kept + rest
}

/// The first line at which a message is too long or too deep. It may overrate the depth, and never underrates it.
fn excess(text: &str) -> Option<(Span, String)> {
    let (mut start, mut bytes, mut depths) = (0, 0, [0_usize; 2]);
    for line in text.split_inclusive('\n') {
        if line.split_once('=').is_some_and(|(id, _)| is_id(id)) || line.starts_with('#') {
            (bytes, depths) = (0, [0, 0]);
        }
        // A bracket between quotes may close nothing.
        let (code, mut deepest) = (without_literals(line), 0);
        let quoted = code.find('"').unwrap_or_default()..code.rfind('"').unwrap_or_default();
        for (at, byte) in code.bytes().enumerate() {
            let depth = &mut depths[usize::from(matches!(byte, b'(' | b')'))];
            match byte {
                b'{' | b'(' => *depth += 1,
                b'}' | b')' if !quoted.contains(&at) => *depth = depth.saturating_sub(1),
                _ => {}
            }
            deepest = deepest.max(*depth);
        }
        bytes += line.len();
        if bytes > limits::MESSAGE_BYTES {
            return Some((
                Span::new(start, start),
                format!("a message has at most {} KiB", limits::MESSAGE_BYTES >> 10),
            ));
        } else if deepest > DEPTH {
            return Some((Span::new(start, start), format!("a message's brackets nest at most {DEPTH} deep")));
        }
        start += line.len();
    }
    None
}

/// What to insert where, so that two habits mean what a translator expects: `{1}` is an amount, as in a `Text`, and
/// a slot that selects among `[one]`, `[few]` and the like does so by its count.
fn edits(resource: &FluentResource) -> Result<Vec<(usize, &'static str)>, (Span, &'static str)> {
    let span = |word: &str| Span::new(offset(resource, word), offset(resource, word) + word.len());
    let is_count = |key: &VariantKey<&str>| match key {
        VariantKey::Identifier { name } => ["zero", "one", "two", "few", "many"].contains(name),
        VariantKey::NumberLiteral { .. } => true,
    };
    let mut edits = Vec::new();
    for (expression, variants) in all_placeables(resource) {
        let arguments = match expression {
            InlineExpression::FunctionReference { id, .. } => return Err((span(id.name), "there are no functions")),
            InlineExpression::TermReference { arguments: Some(arguments), .. } => Some(arguments),
            _ => None,
        };
        let values = arguments.iter().flat_map(|it| it.named.iter().map(|it| &it.value).chain(&it.positional));
        for value in values.chain([expression]) {
            if let InlineExpression::NumberLiteral { value } = value
                && value.len() > DIGITS
            {
                return Err((span(value), "a number has at most 10 digits"));
            } else if !std::ptr::eq(value, expression) && !is_literal(value) {
                return Err((Span::default(), "a term's arguments are texts or numbers"));
            }
        }
        match expression {
            InlineExpression::NumberLiteral { value } if variants.is_empty() && value.parse::<u8>().is_ok() => {
                edits.push((span(value).start(), "$n"));
            }
            InlineExpression::VariableReference { id }
                if !id.name.contains('-') && variants.iter().any(|variant| is_count(&variant.key)) =>
            {
                edits.push((span(id.name).end(), "-count"));
            }
            _ => {}
        }
    }
    Ok(edits)
}

fn is_literal(value: &InlineExpression<&str>) -> bool {
    matches!(value, InlineExpression::NumberLiteral { .. } | InlineExpression::StringLiteral { .. })
}

fn edited(text: &str, mut edits: Vec<(usize, &str)>) -> FluentResource {
    edits.sort_unstable();
    let (mut changed, mut done) = (String::new(), 0);
    for (at, inserted) in edits {
        changed.extend([&text[std::mem::replace(&mut done, at)..at], inserted]);
    }
    FluentResource::try_new(changed + &text[done..]).unwrap_or_else(|(resource, _)| resource)
}
