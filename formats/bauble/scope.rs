//! What a path means in a module, through its `use` lines.

use std::collections::{BTreeMap, BTreeSet};

use super::resolve::MISTAKE_LIMIT;
use super::syntax::{File, Import, Path};
use crate::formats::Error;
use crate::formats::error::ErrorKind;
use crate::formats::names::{Hint, folded, nearest, quoted};

/// The most names that are compared with an unknown one.
const SUGGESTION_LIMIT: usize = 5_000;

/// The most globs in a file, and the most imports of one name. A name is looked for in each of them.
const RIVAL_LIMIT: usize = 64;

/// Everything that has a full path, in any letter case.
#[derive(Default)]
pub(super) struct Names<'a> {
    /// `None` takes any type on trust, and leaves it to serde.
    pub types: Option<BTreeMap<String, &'a str>>,
    /// The index of each binding.
    pub bindings: BTreeMap<String, usize>,
}

/// What a path before `(` or `{` names.
pub(super) enum Named<'a> {
    Type(&'a str),
    /// A variant of this enum.
    Variant(&'a str),
}

impl<'a> Names<'a> {
    fn type_at(&self, path: &str) -> Option<&'a str> {
        self.types.as_ref()?.get(&folded(path)).copied()
    }

    fn enum_of(&self, path: &str) -> Option<&'a str> {
        self.type_at(path.rsplit_once("::")?.0)
    }

    fn has_module(&self, path: &str) -> bool {
        fn has_prefix<T>(names: &BTreeMap<String, T>, prefix: String) -> bool {
            names.range(prefix.clone()..).next().is_some_and(|(name, _)| name.starts_with(&prefix))
        }
        has_prefix(&self.bindings, path.to_lowercase() + "::")
            || self.types.as_ref().is_some_and(|types| has_prefix(types, folded(path) + "::"))
    }

    fn has(&self, Import { path, is_glob }: &Import) -> bool {
        let is_leaf = || self.enum_of(path).is_some() || self.bindings.contains_key(&path.to_lowercase());
        self.has_module(path) || self.type_at(path).is_some() || !is_glob && is_leaf()
    }

    fn all(&self) -> impl Iterator<Item = &str> {
        self.types.iter().flat_map(BTreeMap::values).copied().chain(self.bindings.keys().map(String::as_str))
    }
}

pub(super) struct Scope<'a, 'n> {
    names: &'n Names<'a>,
    module: &'a str,
    /// The imported paths by their last name.
    imports: BTreeMap<String, BTreeSet<String>>,
    globs: BTreeSet<String>,
    /// The last names of the imports that are faulty, whose uses are no further mistakes.
    excused: BTreeSet<String>,
    excuses_all: bool,
}

impl<'a, 'n> Scope<'a, 'n> {
    pub fn new(
        names: &'n Names<'a>,
        index: usize,
        module: &'a str,
        file: &File,
        errors: &mut Vec<(usize, Error)>,
    ) -> Self {
        let (imports, globs, excused) = Default::default();
        let mut scope = Self { names, module, imports, globs, excused, excuses_all: file.has_faulty_import };
        for import in &file.imports {
            let (path, last) = (&import.path, folded(last_name(&import.path)));
            let rivals = if import.is_glob { &mut scope.globs } else { scope.imports.entry(last.clone()).or_default() };
            let error = match names.has(import) {
                true if rivals.len() < RIVAL_LIMIT => {
                    rivals.insert(path.to_lowercase());
                    continue;
                }
                // It may be a type, which is taken on trust.
                false if names.types.is_none() => continue,
                _ if errors.len() >= MISTAKE_LIMIT => None,
                true => Some(Error::new(format!("more than {RIVAL_LIMIT} paths of this file end in the same way"))),
                false => {
                    Some(suggest(Error::new(format!("there is no {} to use", quoted(path))), path, names.all(), ""))
                }
            };
            errors.extend(error.map(|error| (index, error.at(path.span))));
            scope.excused.insert(last);
            scope.excuses_all |= import.is_glob;
        }
        scope
    }

    /// What `path` means to `find`. The module itself comes first, then imports by name, full paths, and globs.
    fn search<T: PartialEq>(&self, path: &Path, find: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Error> {
        let (first, rest) = path.split_at(path.find("::").unwrap_or(path.len()));
        let imported = self.imports.get(&folded(first)).into_iter().flatten();
        let ranks: [&mut dyn Iterator<Item = String>; 4] = [
            &mut std::iter::once(join(self.module, path)),
            &mut imported.map(|import| format!("{import}{rest}")),
            &mut std::iter::once(path.to_string()),
            &mut self.globs.iter().map(|glob| join(glob, path)),
        ];
        for rank in ranks {
            let mut found = rank.filter_map(|full| Some((find(&full)?, full)));
            let Some((meaning, full)) = found.next() else { continue };
            return match found.find(|(other, _)| *other != meaning) {
                None => Ok(Some(meaning)),
                Some((_, other)) => Err(Error::new(format!("this may mean {} or {}", quoted(&full), quoted(&other)))
                    .with_hint("write the full path")
                    .at(path.span)),
            };
        }
        Ok(None)
    }

    /// The index of the binding that a link leads to.
    pub fn link(&self, path: &Path) -> Result<usize, Unknown> {
        self.search(path, |full| self.names.bindings.get(&full.to_lowercase()).copied())?.ok_or(Unknown::Link)
    }

    pub fn named(&self, path: &Path<'a>) -> Result<Named<'a>, Unknown> {
        if self.names.types.is_none() {
            let parent = path.value.rsplit_once("::").map(|(parent, _)| parent);
            return Ok(parent
                .filter(|of| last_name(of).starts_with(char::is_uppercase))
                .map_or(Named::Type(path.value), Named::Variant));
        }
        match self.search(path, |full| self.names.type_at(full))? {
            Some(known) => Ok(Named::Type(known)),
            None => self.search(path, |full| self.names.enum_of(full))?.map(Named::Variant).ok_or(Unknown::Type),
        }
    }

    /// The error for a path that was not found.
    pub fn explain(&self, path: &Path, unknown: Unknown) -> Error {
        let first = path.split("::").next().unwrap_or_default();
        let error = match unknown {
            Unknown::Ambiguous(error) => error,
            _ if self.excuses_all || self.excused.contains(&folded(first)) => Error::follow_up(),
            Unknown::Link => {
                let error = Error::new(format!("{} links to nothing", quoted(&format!("${}", path.value))));
                suggest(
                    error.of_kind(ErrorKind::DanglingLink),
                    path,
                    self.names.bindings.keys().map(String::as_str),
                    "$",
                )
            }
            Unknown::Type => {
                // In `Patern::Cycle` it is the enum that is unknown.
                let name = path
                    .rsplit_once("::")
                    .filter(|_| first.starts_with(char::is_uppercase))
                    .map_or(path.value, |(of, _)| of);
                let types = self.names.types.iter().flat_map(BTreeMap::values).copied();
                suggest(Error::new(format!("{} is not a type here", quoted(name))), name, types, "")
            }
        };
        error.at(path.span)
    }
}

/// Why a path was not found. The wording is left for later, since a suggestion takes time.
pub(super) enum Unknown {
    Link,
    Type,
    Ambiguous(Error),
}

impl From<Error> for Unknown {
    fn from(error: Error) -> Self {
        Self::Ambiguous(error)
    }
}

/// Hints at the full path that is nearest to `path`, or whose last name is.
fn suggest<'a>(error: Error, path: &str, choices: impl Iterator<Item = &'a str>, sigil: &str) -> Error {
    let choices: Vec<_> = choices.take(SUGGESTION_LIMIT).collect();
    let near = nearest(last_name(path), choices.iter().map(|choice| last_name(choice)));
    let candidates = || choices.iter().copied().filter(|choice| Some(last_name(choice)) == near);
    match nearest(path, candidates()).or_else(|| candidates().next()) {
        Some(full) => error.with_hint(Hint::did_you_mean(&format!("{sigil}{full}"))),
        None => error,
    }
}

pub(super) fn last_name(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

pub(super) fn join(module: &str, name: &str) -> String {
    if module.is_empty() { name.into() } else { format!("{module}::{name}") }
}
