//! Lays each `Patch` over the definition that it names.

use std::collections::HashMap;

use super::conflicts::Changes;
use super::family::{Key, Member};
use super::layer::Layer;
use super::loader::Loader;
use super::read::Read;
use crate::engine::base::name::{called_now, did_you_mean, fold, quoted};
use crate::engine::base::{Problem, limits};
use crate::engine::compile::link::Expected;
use crate::engine::language::property::{How, Kind, Property};
use crate::engine::language::schema::Definition;
use crate::formats::names::same;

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
            for old in layers.iter().flat_map(|layer| layer.definition.former_ids()) {
                targets.0.entry(reads[target].definition.key(old)).or_insert(target);
            }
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

    /// What a patch's target is called now, if it has been renamed. A card of an `Each` starts with its base's id.
    fn present_id(&self, reads: &[Read], blank: &Definition) -> Option<String> {
        let id = blank.id().filter(|id| id.len() <= 4 * limits::NAME_LENGTH)?;
        let mut ends = [id.len()].into_iter().chain(id.rmatch_indices('_').map(|(at, _)| at));
        let (found, end) = ends.find_map(|end| {
            let found = &reads[*self.0.get(&blank.key(&id[..end]))?].definition;
            let has_each = matches!(found, Definition::Card(_, card) if !card.each.0.is_empty());
            found.id().filter(|_| end == id.len() || has_each).map(|found| (found, end))
        })?;
        (fold(found) != fold(&id[..end])).then(|| format!("{}{}", found.value, &id[end..]))
    }

    /// What is not written anywhere is added as `blank`, last, and is looked for again when it is declared.
    fn find(&mut self, loader: &mut Loader, reads: &mut Vec<Read>, mut blank: Definition, patch: &Read) -> usize {
        if let Some((id, old)) = self.present_id(reads, &blank).zip(blank.id_mut()) {
            loader.problem(Problem::warning(old.span, format!("{} is a former id", quoted(old))).hint(called_now(&id)));
            old.value = id;
        }
        let key = target_key(&blank);
        if let Some(&at) = self.0.get(&key) {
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
