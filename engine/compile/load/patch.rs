//! Reads each `Patch`, and lays it over the definition that it names.

use std::collections::HashMap;

use super::conflicts::Changes;
use super::family::{Key, Member};
use super::loader::Loader;
use super::read::Read;
use crate::engine::base::name::{did_you_mean, nearest, quoted};
use crate::engine::base::{Hint, Problem};
use crate::engine::compile::link::Expected;
use crate::engine::language::property::{How, Kind, Property};
use crate::engine::language::schema::{Definition, Entries, Word};
use crate::formats::Value;
use crate::formats::names::{same, suggestion};

/// The properties of one patch that are laid in one way.
pub(super) struct Layer {
    /// [`How::Replace`], [`How::Merge`] or [`How::Add`].
    pub how: How,
    /// Those that are not given have their defaults.
    pub definition: Definition,
    /// As they are written.
    pub given: Vec<(Word, Value)>,
}

impl Layer {
    pub fn entry(&self, property: Property) -> Option<&(Word, Value)> {
        self.given.iter().find(|(key, _)| property.is(key))
    }

    /// Those that it gives, each with its key and value.
    pub fn properties(&self) -> Vec<(Property, &Word, &Value)> {
        let given = self.definition.properties().into_iter();
        given.filter_map(|it| self.entry(it).map(|(key, value)| (it, key, value))).collect()
    }

    fn lay(&self, under: &mut Definition, is_due: impl Fn(Property) -> bool) {
        under.lay(&self.definition, |it| if is_due(it) && self.entry(it).is_some() { self.how } else { How::Skip });
    }
}

/// These say which cards there are and what each inherits, so they are patched before the rest.
fn makes_families(property: Property) -> bool {
    property.is("Base") || property.is("Each")
}

impl Loader {
    /// Takes the patches out from among the definitions, and gives each to its target.
    pub(super) fn hand_out_patches(&mut self, reads: &mut Vec<Read>) {
        let patches: Vec<_> = reads.extract_if(.., |read| matches!(read.definition, Definition::Patch(..))).collect();
        if patches.is_empty() {
            return;
        }
        if patches.iter().any(|it| matches!(&it.definition, Definition::Patch(kind, ..) if same(kind, "Settings"))) {
            join_settings(reads);
        }
        let mut targets = Targets::of(reads);
        for patch in patches {
            let faults = self.report.faults;
            let Some((blank, layers)) = self.layers(&patch.definition) else { continue };
            let target = targets.find(self, reads, blank, &patch);
            let target = &mut reads[target];
            target.damaged |= patch.damaged || self.report.faults > faults;
            if let Some(places) = &mut self.places {
                places.note_patch(target, &layers, patch.span);
            }
            // Laying a map looks through the one beneath.
            if self.count_nodes(target.weight_with(&layers), patch.span) {
                layers.iter().for_each(|layer| layer.lay(&mut target.definition, makes_families));
                target.patches.extend(layers);
            }
        }
    }

    /// A definition with only its target's kind and id, and its layers in the order in which they are laid.
    fn layers(&mut self, patch: &Definition) -> Option<(Definition, Vec<Layer>)> {
        let Definition::Patch(kind, second, third) = patch else { return None };
        let kinds: Vec<_> = Definition::patched_kinds().collect();
        if !kinds.iter().any(|known| same(known, kind)) {
            self.problem(match second.untyped().as_map() {
                Some(_) if nearest(kind, ["Settings"]).is_none() => {
                    Problem::new(kind.span, "a patch starts with the kind, as in `Patch(Card, jab, {…})`")
                }
                _ => Problem::new(kind.span, format!("{} is not a kind that a patch can change", quoted(kind)))
                    .hint(suggestion(kind, &kinds)),
            });
            return None;
        }
        let (id, properties) = if same(kind, "Settings") { (None, second) } else { (Some(&**second), third) };
        if id.is_none() != (**third == Value::default()) {
            let form = if id.is_some() { format!("{}, id", kind.value) } else { kind.value.clone() };
            self.error(kind.span, format!("this patch is written `Patch({form}, {{…}})`"));
            return None;
        }
        let blank = self.report.definition(&message(kind, id, &[]))?;
        let mut merged = self.entries(properties);
        let mut part = |name| {
            let parts: Vec<_> = merged.extract_if(.., |(key, _)| same(key, name)).collect();
            parts.iter().flat_map(|(_, part)| self.entries(part)).collect()
        };
        let (replaced, added) = (part("Replace"), part("Add"));
        // A definition's reader could suggest only its own properties.
        let own = blank.properties();
        merged.retain(|(key, _)| {
            let part = did_you_mean(key, ["Replace", "Add"]).filter(|_| !own.iter().any(|it| it.is(key)));
            let Some(part) = part else { return true };
            let message = format!("{} is not a property of {}", quoted(key), blank.kind());
            self.problem(Problem::new(key.span, message).hint(part));
            false
        });
        let parts = [(How::Replace, replaced), (How::Merge, merged), (How::Add, added)];
        let layers = parts.into_iter().filter(|(_, given)| !given.is_empty()).filter_map(|(how, given)| {
            let layer = Layer { how, definition: self.report.definition(&message(kind, id, &given))?, given };
            self.check_layer(&layer);
            Some(layer)
        });
        Some((blank, layers.collect()))
    }

    fn entries(&mut self, properties: &Value) -> Vec<(Word, Value)> {
        self.report.read::<Entries<Value>>(properties).unwrap_or_default().0
    }

    fn check_layer(&mut self, layer: &Layer) {
        for (property, key, value) in layer.properties() {
            let is_empty = value.untyped().children().next().is_none() && value.as_text().is_none();
            match (layer.how, property.kind) {
                (How::Add, Kind::Plain | Kind::Keyed) => {
                    let problem = Problem::new(key.span, format!("`Add` adds to lists, and {} is none", quoted(key)));
                    self.problem(problem.hint("write it outside `Add`"));
                }
                (How::Merge, Kind::Joined | Kind::Keyed | Kind::Tree) if is_empty => {
                    let message =
                        format!("this changes nothing, since a patch merges its {} with the old", quoted(key));
                    self.problem(Problem::warning(key.span, message).hint("to drop the old, put it in `Replace: {…}`"));
                }
                _ => {}
            }
        }
    }

    /// Lays a definition's patches over it, once it is known what it inherits.
    pub(super) fn apply_patches(&mut self, read: &mut Read, inherited: Option<&Definition>) {
        let mut changes = Changes::default();
        for layer in std::mem::take(&mut read.patches) {
            if let Some(inherited) = inherited {
                self.look_to_base(&mut read.definition, &layer, inherited);
            }
            layer.lay(&mut read.definition, |property| !makes_families(property));
            changes.note(&layer, &mut self.report);
            self.patched_numbers.expect(&layer.definition);
        }
    }

    /// A patch changes what an heir says itself, and must not be misread where the base shows through.
    fn look_to_base(&mut self, heir: &mut Definition, layer: &Layer, inherited: &Definition) {
        let (Some(id), Some(base)) = (layer.definition.id(), heir.base().or(inherited.base()).cloned()) else { return };
        if self.has_too_many_nodes() || !self.count_nodes(inherited.weight(), id.span) {
            return;
        }
        // The heir's own list would take the place of the base's, so it starts as that.
        let grows = |it: Property| matches!(it.kind, Kind::Listed | Kind::Tree) && layer.entry(it).is_some();
        if layer.how == How::Add {
            let whole = inherited.clone().under(heir);
            heir.lay(&whole, |it| if grows(it) && !makes_families(it) { How::Replace } else { How::Skip });
        }
        let of_base = inherited.properties();
        for (property, key, _) in layer.properties() {
            let drops = match property.kind {
                Kind::Plain | Kind::Listed => layer.how != How::Add && !property.is_given && !makes_families(property),
                Kind::Joined | Kind::Keyed | Kind::Tree => layer.how == How::Replace,
            };
            if drops && of_base.iter().any(|it| it.name == property.name && it.is_given) {
                let message = format!("{} still has the {} of its base {}", quoted(id), quoted(key), quoted(&base));
                self.problem(Problem::warning(key.span, message).hint("to take that away, patch the base"));
            }
        }
    }

    /// A patch may name what the pack has without defining it: a built-in zone, a tag, or the settings.
    pub(super) fn check_implied(&mut self, definition: &Definition, members: &[Member<'_>]) -> bool {
        let Some(id) = definition.id() else { return true };
        let (is_there, unwritten) = match definition {
            Definition::Zone(..) => (self.pack.zones.find(id).is_some(), Some(Expected::Zone)),
            Definition::Tag(..) => (self.pack.tags.find(id).is_some(), Some(Expected::Tag)),
            _ => (false, None),
        };
        if !is_there && !self.report.is_full() {
            let unwritten = unwritten.into_iter().flat_map(|kind| kind.names(&self.pack));
            let written = members.iter().filter(|it| !it.is_implied && it.definition.kind() == definition.kind());
            let written = written.filter_map(|it| Some(it.definition.id()?.as_str()));
            let problem = Problem::missing(id.span, &definition.kind().to_lowercase(), id);
            let problem = problem.hint(format!("to add one, write `{}(…)` in place of the patch", definition.kind()));
            self.problem(problem.maybe_hint(did_you_mean(id, unwritten.chain(written))));
        }
        is_there
    }
}

/// The message that would define something with just those properties.
fn message(kind: &Word, id: Option<&Value>, given: &[(Word, Value)]) -> Value {
    let is_alias = same(kind, "Alias");
    let mut given: Vec<_> = given.iter().collect();
    let mut take = |name, otherwise: Value| match given.iter().position(|(key, _)| same(key, name)) {
        Some(at) => given.remove(at).1.clone(),
        None => otherwise,
    };
    let of_alias = is_alias.then(|| [take("Parameters", Value::map(Vec::new())), take("Script", Value::text(""))]);
    let entries = given.into_iter().map(|(key, value)| (Value::text(&key.value).at(key.span), value.clone()));
    let data = id.cloned().into_iter().chain(of_alias.into_iter().flatten()).chain([Value::map(entries.collect())]);
    Value::term(&kind.value, data.collect()).at(kind.span)
}

/// Settings may be spread over several messages, and a patch is for them all.
fn join_settings(reads: &mut Vec<Read>) {
    let is_settings = |read: &Read| matches!(read.definition, Definition::Settings(_));
    let Some(first) = reads.iter().position(is_settings) else { return };
    for more in reads.extract_if(first + 1.., |read| is_settings(read)).collect::<Vec<_>>() {
        reads[first].definition.lay(&more.definition, Property::merge_if_given);
    }
}

fn target_key(definition: &Definition) -> Key {
    definition.key(definition.id().map_or("", |id| id))
}

/// The places of the definitions, by their ids and their former ids.
struct Targets(HashMap<Key, usize>);

impl Targets {
    fn of(reads: &[Read]) -> Self {
        let all = || reads.iter().map(|read| &read.definition).enumerate();
        let former = all().flat_map(|(at, it)| it.former_ids().iter().map(move |id| (it.key(id), at)));
        Self(former.chain(all().map(|(at, it)| (target_key(it), at))).collect())
    }

    /// What is not written anywhere is added as `blank`, last, and is looked for again when it is declared.
    fn find(&mut self, loader: &mut Loader, reads: &mut Vec<Read>, blank: Definition, patch: &Read) -> usize {
        let key = target_key(&blank);
        if let Some(&at) = self.0.get(&key) {
            if let (Some(old), Some(id)) = (blank.id(), reads[at].definition.id())
                && reads[at].definition.own_key() != Some(key)
            {
                let problem = Problem::warning(old.span, format!("{} is now called {}", quoted(old), quoted(id)));
                loader.problem(problem.hint(Hint::did_you_mean(id)));
            }
            return at;
        }
        reads.push(patch.implying(blank));
        *self.0.entry(key).or_insert(reads.len() - 1)
    }
}

impl Read {
    fn weight_with(&mut self, layers: &[Layer]) -> usize {
        let weight = self.weight.get_or_insert_with(|| self.definition.weight());
        *weight = layers.iter().fold(*weight, |sum, layer| sum.saturating_add(layer.definition.weight()));
        *weight
    }
}
