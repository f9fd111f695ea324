//! The syntax of a command's template.

use super::{Param, ParamKind};

/// What `{selected}` is called in a template, and `{status}` and `{deck}` where no parameter has that name.
pub(crate) const SELECTED: &str = "selected";
pub(crate) const THIS_STATUS: &str = "status";
pub(crate) const DECK: &str = "deck";
/// The slot of what stands between `<` and `>`.
pub(crate) const CARDS: &str = "cards";

/// A part of a template.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part<'t> {
    Words(&'t str),
    /// `{n}`.
    Name(&'t str),
    /// `the {zone}`.
    The(&'t str),
    /// `{who's}`, and `{who's} {zone}`.
    Whose(&'t str, Option<&'t str>),
    /// `{who:gain}`.
    Does(&'t str, &'t str),
    /// `{n damage}`, `{n a card}`.
    Counted {
        amount: &'t str,
        noun: &'t str,
        is_countable: bool,
        bound: Bound,
    },
    /// `{n random of selected}`, `the {n top of deck}`.
    Some {
        amount: &'t str,
        adjective: &'t str,
        of: &'t str,
        bound: Bound,
    },
    /// `{to who}`.
    Optional(&'t str, &'t str),
    /// `{of each selected}`.
    Each(&'t str, &'t str),
    /// `{selected briefly}`.
    Briefly,
}

/// The words before an amount's braces that belong to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bound {
    None,
    UpTo,
    The,
}

impl<'t> Part<'t> {
    /// What a translation calls it.
    pub fn slot(self) -> Option<&'t str> {
        let name = match self {
            Self::Words(_) => return None,
            Self::Name(name)
            | Self::The(name)
            | Self::Does(name, _)
            | Self::Optional(_, name)
            | Self::Each(_, name) => name,
            Self::Whose(owner, owned) => owned.unwrap_or(owner),
            Self::Counted { amount, .. } | Self::Some { amount, .. } => amount,
            Self::Briefly => SELECTED,
        };
        Some(name.trim_start_matches('-'))
    }
}

/// What is before, between and after `<` and `>`.
pub(crate) fn split_cards(template: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = template.split_once('<')?;
    rest.split_once('>').map(|(cards, after)| (before, cards, after))
}

/// None of its words are empty.
pub(crate) fn parts<'t>(mut template: &'t str, params: &[Param]) -> Vec<Part<'t>> {
    let mut parts = Vec::with_capacity(8);
    while let Some((mut words, slot, rest)) = next_slot(template) {
        let mut part = part(slot, params);
        let mut follows = |end: &str| {
            let kept = words.strip_suffix(end).filter(|kept| kept.is_empty() || kept.ends_with(' '));
            kept.inspect(|kept| words = kept).is_some()
        };
        match (&mut part, parts.last()) {
            (Part::Counted { bound, .. } | Part::Some { bound, .. }, _) if follows("up to ") => *bound = Bound::UpTo,
            (Part::Some { bound, .. }, _) if follows("the ") => *bound = Bound::The,
            (&mut Part::Name(name), _) if kind(name, params) == Some(ParamKind::Zone) && follows("the ") => {
                part = Part::The(name);
            }
            (&mut Part::Name(name), Some(&Part::Whose(owner, None))) if words == " " => {
                parts.pop();
                (words, part) = ("", Part::Whose(owner, Some(name)));
            }
            _ => {}
        }
        parts.extend([Part::Words(words), part]);
        template = rest;
    }
    parts.push(Part::Words(template));
    parts.retain(|part| *part != Part::Words(""));
    parts
}

pub(crate) fn kind(name: &str, params: &[Param]) -> Option<ParamKind> {
    params.iter().find(|param| param.name() == name.trim_start_matches('-')).map(Param::kind)
}

/// What is before, in and after the first pair of braces.
fn next_slot(template: &str) -> Option<(&str, &str, &str)> {
    let (words, rest) = template.split_once('{')?;
    let mut depth = 1;
    let end = rest.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some((words, &rest[..end], &rest[end + 1..]))
}

fn part<'t>(slot: &'t str, params: &[Param]) -> Part<'t> {
    let (kind, bound) = (|name| kind(name, params), Bound::None);
    match (slot.split_once(' '), slot.rsplit_once(' '), slot.split_once(':')) {
        (Some((SELECTED, "briefly")), ..) => Part::Briefly,
        (Some((amount, noun)), Some((before, of)), _) if kind(amount) == Some(ParamKind::Amount) => {
            match before[amount.len()..].strip_suffix(" of") {
                Some(adjective) if of == SELECTED || of == DECK || kind(of) == Some(ParamKind::Cards) => {
                    Part::Some { amount, adjective: adjective.trim(), of, bound }
                }
                _ => {
                    let countable = noun.strip_prefix("a ").or(noun.strip_prefix("an "));
                    Part::Counted { amount, noun: countable.unwrap_or(noun), is_countable: countable.is_some(), bound }
                }
            }
        }
        (.., Some((subject, verb))) => Part::Does(subject, verb),
        (_, Some((words, SELECTED)), _) if let Some(words) = words.strip_suffix(" each") => Part::Each(words, SELECTED),
        (_, Some((words, name)), _) => Part::Optional(words, name),
        _ => slot.strip_suffix("'s").map_or(Part::Name(slot), |owner| Part::Whose(owner, None)),
    }
}

/// Whether a template names something that the command does not have.
pub(crate) fn has_stray_name(template: &str, params: &[Param]) -> bool {
    let is_stray = |name: &str| {
        let name = name.trim_start_matches('-');
        ![SELECTED, THIS_STATUS, DECK, "who"].contains(&name) && params.iter().all(|param| param.name() != name)
    };
    parts(template, params).into_iter().any(|part| match part {
        Part::Words(words) => words.contains(['{', '}']),
        Part::Name(name) | Part::The(name) | Part::Does(name, _) | Part::Optional(_, name) => is_stray(name),
        Part::Whose(owner, owned) => is_stray(owner) || owned.is_some_and(is_stray),
        Part::Counted { noun, .. } => has_stray_name(noun, params),
        Part::Some { .. } | Part::Each(..) | Part::Briefly => false,
    })
}
