//! A set of files that are resolved together.

use super::binding::Binding;
use super::parse::parse;
use super::resolve::{Entry, MISTAKE_LIMIT, Resolver};
use super::scope::{Names, Scope, join};
use super::syntax::{Item, Path};
use crate::formats::budget::Budget;
use crate::formats::names::{folded, quoted};
use crate::formats::{Error, Spanned};

/// Bauble files in memory, each a module, and the types that they may name.
#[derive(Clone, Debug, Default)]
pub struct Modules<'a> {
    types: Option<Vec<&'a str>>,
    /// The path and text of each.
    modules: Vec<(String, &'a str)>,
    /// The module and name of each.
    declared: Vec<(String, &'a str)>,
    links_as_paths: bool,
}

/// What a set of modules holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Resolved {
    /// The bindings that are no `copy`, in the order written.
    pub bindings: Vec<Binding>,
    /// Every mistake, with the index of its module, in the order written.
    pub errors: Vec<(usize, Error)>,
}

impl<'a> Modules<'a> {
    /// No modules, and these types by their full paths, such as `game::Monster`. An enum brings its variants.
    ///
    /// With `Modules::default()` a file may name any type, and only reading it through serde finds a wrong one.
    pub fn new(types: impl IntoIterator<Item = &'a str>) -> Self {
        Self { types: Some(types.into_iter().collect()), ..Self::default() }
    }

    /// Adds the module at `path`, such as `cards::rare`, and gives its index. Indexes count from 0.
    pub fn add(&mut self, path: impl Into<String>, text: &'a str) -> usize {
        self.modules.push((path.into(), text));
        self.modules.len() - 1
    }

    /// Lets links lead to `name` in the module at `path`, which is defined outside Bauble.
    pub fn declare(&mut self, path: impl Into<String>, name: &'a str) {
        self.declared.push((path.into(), name));
    }

    /// Makes a link read as its binding's full path instead of its bare name, for games whose modules repeat names.
    pub fn read_links_as_paths(&mut self) {
        self.links_as_paths = true;
    }

    /// Reads every module, and resolves types, links and templates.
    pub fn resolve(&self) -> Resolved {
        let types = self.types.as_ref().map(|types| types.iter().map(|&path| (folded(path), path)).collect());
        let mut names = Names { types, ..Names::default() };
        let (mut errors, mut entries, mut files) = (Vec::new(), Vec::new(), Vec::new());
        for (module, (path, text)) in self.modules.iter().enumerate() {
            let (mut file, mistakes) = parse(text);
            errors.extend(mistakes.into_iter().map(|error| (module, error)));
            for item in std::mem::take(&mut file.items) {
                let name = item.name.clone();
                if !self.enter(module, path, item, &mut names, &mut entries) && errors.len() < MISTAKE_LIMIT {
                    let error = Error::new(format!("{} is bound twice in this module", quoted(&name)));
                    errors.push((module, error.with_hint("rename one of the two").at(name.span)));
                }
            }
            files.push(file);
        }
        let written = entries.len();
        for (path, name) in &self.declared {
            let item = Item { name: (*name).into(), is_copy: false, annotation: None, value: None };
            self.enter(0, path, item, &mut names, &mut entries);
        }
        let scopes = files.iter().zip(&self.modules).enumerate();
        let scopes: Vec<_> =
            scopes.map(|(index, (file, (path, _)))| Scope::new(&names, index, path, file, &mut errors)).collect();

        let mut budget = Budget::default();
        for index in pasting_order(&entries, written, &scopes, &mut errors) {
            let Entry { module, ref item, .. } = entries[index];
            let (scope, budget, errors) = (&scopes[module], &mut budget, &mut errors);
            entries[index].resolved = Resolver { module, scope, entries: &entries, budget, errors }.binding(item);
        }
        let bindings = entries.into_iter().take(written).filter(|entry| !entry.item.is_copy).map(|entry| {
            let name = Spanned { value: entry.item.name.to_string(), span: entry.item.name.span };
            Binding::new(entry.module, name, entry.resolved)
        });
        errors.sort_by_key(|(module, error)| (*module, error.span().map(|span| span.start())));
        Resolved { bindings: bindings.collect(), errors }
    }

    /// Adds a binding, unless its path is taken.
    fn enter<'s>(
        &self,
        module: usize,
        path: &str,
        item: Item<'s>,
        names: &mut Names,
        entries: &mut Vec<Entry<'s>>,
    ) -> bool {
        let full = join(path, &item.name);
        let is_new = *names.bindings.entry(full.to_lowercase()).or_insert(entries.len()) == entries.len();
        let id = if self.links_as_paths { full } else { item.name.to_string() };
        entries.extend(is_new.then_some(Entry { module, item, id, resolved: None }));
        is_new
    }
}

/// The first `count` entries, each after the templates that it pastes. Cycles are reported.
fn pasting_order(entries: &[Entry], count: usize, scopes: &[Scope], errors: &mut Vec<(usize, Error)>) -> Vec<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        New,
        /// On the trail, at this position.
        Open(usize),
        Done,
    }
    let links = |index: usize| {
        let mut links: Vec<Path> = Vec::new();
        entries[index].item.value.iter().for_each(|value| value.links(&mut links));
        (index, links)
    };
    let (mut order, mut marks) = (Vec::new(), vec![Mark::New; entries.len()]);
    // A chain of templates may be longer than the call stack is deep.
    let mut trail = Vec::new();
    for root in 0..count {
        if marks[root] == Mark::New {
            marks[root] = Mark::Open(0);
            trail.push(links(root));
        }
        while let Some((index, rest)) = trail.last_mut() {
            let (index, module) = (*index, entries[*index].module);
            let Some(link) = rest.pop() else {
                marks[index] = Mark::Done;
                order.push(index);
                trail.pop();
                continue;
            };
            let template = scopes[module].link(&link).ok().filter(|&target| entries[target].item.is_copy);
            match template.map(|template| (template, marks[template])) {
                Some((template, Mark::New)) => {
                    marks[template] = Mark::Open(trail.len());
                    trail.push(links(template));
                }
                Some((_, Mark::Open(start))) if errors.len() < MISTAKE_LIMIT => {
                    let names = trail[start..].iter().map(|(index, _)| entries[*index].item.name.value);
                    errors.push((module, cycle(names).at(link.span)));
                }
                _ => {}
            }
        }
    }
    order
}

fn cycle<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> Error {
    const MOST: usize = 20;
    let more = (names.len() > MOST).then(|| "…".into());
    let names: Vec<_> = names.take(MOST).map(quoted).chain(more).collect();
    Error::new(format!("these copies paste each other without end: {} → {}", names.join(" → "), names[0]))
}
