//! Reads a `Patch` into the layers that it lays over its target.

use super::loader::Loader;
use crate::engine::base::Problem;
use crate::engine::base::name::{did_you_mean, nearest, quoted};
use crate::engine::language::property::{How, Kind, Property};
use crate::engine::language::schema::{Definition, Entries, Word, is_default};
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

    pub fn lay(&self, under: &mut Definition, is_due: impl Fn(Property) -> bool) {
        under.lay(&self.definition, |it| if is_due(it) && self.entry(it).is_some() { self.how } else { How::Skip });
    }
}

impl Loader {
    /// A definition with only its target's kind and id, and its layers in the order in which they are laid.
    pub(super) fn layers(&mut self, patch: &Definition) -> Option<(Definition, Vec<Layer>)> {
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
        if id.is_none() != is_default(third) {
            let form = if id.is_some() { format!("{}, id", kind.value) } else { kind.value.clone() };
            self.error(kind.span, format!("this patch is written `Patch({form}, {{…}})`"));
            return None;
        }
        let blank = self.report.definition(&message(kind, id, Vec::new()))?;
        let mut merged = self.entries(properties);
        let mut part = |name| {
            let parts: Vec<_> = merged.extract_if(.., |(key, _)| same(key, name)).collect();
            parts.iter().flat_map(|(_, part)| self.entries(part)).collect()
        };
        let (mut replaced, mut added): (Vec<_>, Vec<_>) = (part("Replace"), part("Add"));
        replaced.extend(merged.extract_if(.., |(_, value)| is_default(value)));
        let own = blank.properties();
        let is_own = |key: &Word| own.iter().any(|it| it.is(key));
        // A definition's reader would not suggest these two.
        for given in [&mut replaced, &mut merged, &mut added] {
            given.retain(|(key, _)| {
                let Some(part) = did_you_mean(key, ["Replace", "Add"]).filter(|_| !is_own(key)) else { return true };
                let message = format!("{} is not a property of {}", quoted(key), blank.kind());
                self.problem(Problem::new(key.span, message).hint(part));
                false
            });
        }
        let parts = [(How::Replace, replaced), (How::Merge, merged), (How::Add, added)];
        let layers = parts.into_iter().filter(|(_, given)| !given.is_empty()).filter_map(|(how, given)| {
            // What is taken away is left out, and so has its default.
            let kept = given.iter().filter(|(key, value)| !(is_default(value) && is_own(key))).collect();
            let layer = Layer { how, definition: self.report.definition(&message(kind, id, kept))?, given };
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
}

/// The message that would define something with just those properties.
fn message(kind: &Word, id: Option<&Value>, mut given: Vec<&(Word, Value)>) -> Value {
    let is_alias = same(kind, "Alias");
    let mut take = |name, otherwise: Value| match given.iter().position(|(key, _)| same(key, name)) {
        Some(at) => given.remove(at).1.clone(),
        None => otherwise,
    };
    let of_alias = is_alias.then(|| [take("Parameters", Value::map(Vec::new())), take("Script", Value::text(""))]);
    let entries = given.into_iter().map(|(key, value)| (Value::text(&key.value).at(key.span), value.clone()));
    let data = id.cloned().into_iter().chain(of_alias.into_iter().flatten()).chain([Value::map(entries.collect())]);
    Value::term(&kind.value, data.collect()).at(kind.span)
}
