//! The syntax of a command's template.

use super::{Param, ParamKind};

/// What `{selected}` is called in a template, and `{status}` where no parameter has that name.
pub(crate) const SELECTED: &str = "selected";
pub(crate) const THIS_STATUS: &str = "status";

/// A part of a template.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part<'t> {
    Words(&'t str),
    /// `{n}`.
    Name(&'t str),
    /// `{who's}`.
    Whose(&'t str),
    /// `{who:gain}`.
    Does(&'t str, &'t str),
    /// `{n damage}`, `{n a card}`.
    Counted(&'t str, &'t str),
    /// `{n random of selected}`.
    Some {
        amount: &'t str,
        adjective: &'t str,
        of: &'t str,
    },
    /// `{to who}`.
    Optional(&'t str, &'t str),
    /// `{selected briefly}`.
    Briefly,
}

pub(crate) fn parts<'t>(mut template: &'t str, params: &[Param]) -> Vec<Part<'t>> {
    let mut parts = Vec::new();
    while let Some((words, slot, rest)) = next_slot(template) {
        parts.extend([Part::Words(words), part(slot, params)]);
        template = rest;
    }
    parts.push(Part::Words(template));
    parts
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
    let kind = |name: &str| params.iter().find(|param| param.name() == name.trim_start_matches('-')).map(Param::kind);
    match (slot.split_once(' '), slot.rsplit_once(' '), slot.split_once(':')) {
        (Some((SELECTED, "briefly")), ..) => Part::Briefly,
        (Some((amount, noun)), Some((before, of)), _) if kind(amount) == Some(ParamKind::Amount) => {
            match before[amount.len()..].strip_suffix(" of") {
                Some(adjective) if of == SELECTED || kind(of) == Some(ParamKind::Cards) => {
                    Part::Some { amount, adjective: adjective.trim(), of }
                }
                _ => Part::Counted(amount, noun),
            }
        }
        (.., Some((subject, verb))) => Part::Does(subject, verb),
        (_, Some((words, name)), _) => Part::Optional(words, name),
        _ => slot.strip_suffix("'s").map_or(Part::Name(slot), Part::Whose),
    }
}

/// Whether a template names something that the command does not have.
pub(crate) fn has_stray_name(template: &str, params: &[Param]) -> bool {
    let is_stray = |name: &str| {
        let name = name.trim_start_matches('-');
        ![SELECTED, THIS_STATUS, "who"].contains(&name) && params.iter().all(|param| param.name() != name)
    };
    parts(template, params).into_iter().any(|part| match part {
        Part::Words(words) => words.contains(['{', '}']),
        Part::Name(name) | Part::Whose(name) | Part::Does(name, _) | Part::Optional(_, name) => is_stray(name),
        Part::Counted(_, noun) => has_stray_name(noun, params),
        Part::Some { .. } | Part::Briefly => false,
    })
}
