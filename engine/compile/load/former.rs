//! Notes the `FormerIds` of definitions and abilities. None may be an id that something else has or had.

use std::collections::HashMap;

use super::family::Member;
use super::loader::Loader;
use crate::engine::base::name::{called_now, fold, quoted};
use crate::engine::base::{AbilityId, Id, Namespace, Problem, TagId};
use crate::engine::language::schema::{Ability, Definition, Word};
use crate::engine::language::{Window, words};
use crate::engine::model::{About, Pack};
use crate::formats::Spanned;

/// A former id's rival: what has that id now, or what had it too.
struct Rival {
    id: String,
    place: Option<String>,
    has_it: bool,
}

impl Rival {
    fn of(about: &About, has_it: bool) -> Self {
        Self { id: about.id.clone(), place: about.location().map(ToString::to_string), has_it }
    }

    fn among<I: Id, T>(table: &Namespace<I, T>, about: fn(&T) -> &About, old: &str) -> Option<Self> {
        let now = table.find(old).map(|it| (it, true));
        now.or_else(|| Some((table.find_former(old)?, false))).map(|(it, has_it)| Self::of(about(&table[it]), has_it))
    }

    /// Counters, zones, links and named values draw on one set of ids.
    fn bare(pack: &Pack, old: &str) -> Option<Self> {
        Self::among(&pack.counters, |it| &it.about, old)
            .or_else(|| Self::among(&pack.zones, |it| &it.about, old))
            .or_else(|| Self::among(&pack.links, |it| &it.about, old))
            .or_else(|| Self::among(&pack.values, |it| &it.about, old))
    }
}

impl Loader {
    /// It comes after every id has been declared, and before any is looked up.
    pub(super) fn declare_former_ids(&mut self, members: &[Member<'_>], declared: &[Option<usize>]) {
        for (member, index) in members.iter().zip(declared) {
            let (definition, Some(index)) = (&*member.definition, *index) else { continue };
            definition.former_ids().iter().for_each(|old| self.former_id(definition, index, old));
            // The id of a card of an `Each` starts with its base's.
            let base = member.base.filter(|_| member.is_of_each).map(|base| &members[base].definition);
            let Some((base, id)) = base.zip(definition.id()) else { continue };
            let values = base.id().and_then(|start| id.get(start.len()..)).unwrap_or_default();
            for old in base.former_ids() {
                if !self.count_nodes(1 + (old.len() + values.len()) / 16, old.span) {
                    return;
                }
                self.former_id(definition, index, &Spanned { value: format!("{}{values}", old.value), span: old.span });
            }
        }
    }

    fn former_id(&mut self, definition: &Definition, index: usize, old: &Word) {
        let Some(id) = definition.id().filter(|_| !self.report.is_full()) else { return };
        let pack = &mut self.pack;
        macro_rules! note {
            ($table:ident, $rival:expr) => {
                $rival.or_else(|| {
                    pack.$table.name_formerly(old, Id::at(index));
                    None
                })
            };
            ($table:ident) => {
                note!($table, Rival::among(&pack.$table, |it| &it.about, old))
            };
        }
        let (rival, is_reserved) = match definition {
            Definition::Resource(..) | Definition::Status(..) => {
                (note!(counters, Rival::bare(pack, old)), words::is_reserved(old))
            }
            Definition::Zone(..) => (note!(zones, Rival::bare(pack, old)), words::is_reserved(old)),
            Definition::Link(..) => (note!(links, Rival::bare(pack, old)), words::is_reserved(old)),
            Definition::Card(..) => (note!(cards), words::is_among(old, words::AFTER_IS)),
            Definition::Entity(..) => (note!(entities), words::is_among(old, words::AFTER_IS)),
            Definition::Event(..) => (note!(events), Window::named(old).is_some_and(Window::is_reserved)),
            Definition::Alias(..) => (note!(aliases), false),
            Definition::Rule(..) => (note!(rules), false),
            Definition::Encounter(..) => (note!(encounters), false),
            Definition::Strategy(..) => (note!(strategies), false),
            Definition::Tag(..) if let Some(left) = pack.tags.find(old).filter(|it| it.index() != index) => {
                return self.tag_left_behind(left, id, old);
            }
            Definition::Tag(..) => {
                (note!(tags, Rival::among(&pack.tags, |it| it, old)), words::is_among(old, words::AFTER_IS))
            }
            _ => return,
        };
        if !matches!(definition, Definition::Rule(..) | Definition::Encounter(..)) {
            self.check_name(old);
        }
        match rival {
            Some(rival) => self.rivalled(id, old, rival),
            None if is_reserved => {
                self.error(old.span, format!("{} is a word of the language, so it cannot have been an id", quoted(old)))
            }
            None => {}
        }
    }

    /// Any use of a tag defines it.
    fn tag_left_behind(&mut self, left: TagId, id: &Word, old: &Word) {
        let place = self.pack.tags[left].location().map(|at| format!(" at {at}")).unwrap_or_default();
        let problem = Problem::new(old.span, format!("the tag {} is still used{place}", quoted(old)));
        self.problem(problem.hint(called_now(id).text));
    }

    fn rivalled(&mut self, id: &str, old: &Word, rival: Rival) {
        let place = rival.place.map_or("it is built in".to_owned(), |at| format!("it is defined at {at}"));
        let problem = match rival.has_it {
            true if fold(id) == fold(old) => Problem::warning(old.span, format!("{} is its id now", quoted(old)))
                .hint("list only the ids it had before"),
            true => Problem::new(old.span, format!("{} is still an id, so it cannot be a former one", quoted(old)))
                .hint(format!("{place}, and a save could mean either")),
            // To say it twice does no harm.
            false if fold(id) == fold(&rival.id) => return,
            false => Problem::new(old.span, format!("{} is a former id of {} already", quoted(old), quoted(&rival.id)))
                .hint(format!("{place}, and a save could mean either")),
        };
        self.problem(problem);
    }

    /// Those of one definition's abilities, which have been defined from what is `written`.
    pub(super) fn former_ids_of_abilities(&mut self, defined: &[AbilityId], written: &[Spanned<Ability>]) {
        if written.iter().all(|it| it.former_ids.is_empty()) {
            return;
        }
        let mut taken: HashMap<_, _> =
            defined.iter().map(|&it| (self.pack.abilities[it].key.clone(), (it, true))).collect();
        for it in written {
            let Some((id, &(ability, _))) = it.id.as_ref().and_then(|id| Some((id, taken.get(&*fold(id))?))) else {
                continue;
            };
            for old in &it.former_ids {
                self.check_name(old);
                if let Some(&(rival, has_it)) = taken.get(&*fold(old)) {
                    self.rivalled(id, old, Rival::of(&self.pack.abilities[rival].about, has_it));
                } else {
                    taken.insert(fold(old).into(), (ability, false));
                    self.pack.abilities[ability].former_keys.insert(fold(old).into());
                    self.pack.abilities.name_formerly(old, ability);
                }
            }
        }
    }
}
