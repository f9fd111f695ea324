//! Warns where two mods change the same property of a definition.

use std::collections::BTreeMap;

use super::layer::Layer;
use super::report::Report;
use crate::engine::base::name::quoted;
use crate::engine::base::{IntoMap, Problem, Severity};
use crate::engine::language::property::{How, Kind};
use crate::formats::names::folded;
use crate::formats::{Span, Value};

/// Where the mods have so far changed each part of one definition, by the folded keys that lead to that.
#[derive(Default)]
pub(super) struct Changes(BTreeMap<Vec<String>, Vec<Span>>);

impl Changes {
    pub fn note(&mut self, layer: &Layer, report: &mut Report) {
        for (property, key, value) in layer.properties() {
            if report.sources.at(key.span).of_mod.is_none() || !report.has_room_for(Severity::Warning) {
                return;
            }
            let mut change = Change { changes: self, report, layer, path: vec![key] };
            match (layer.how, property.kind) {
                (How::Merge, Kind::Joined) | (How::Add, Kind::Joined | Kind::Listed) => change.adds(key.span),
                (How::Merge | How::Add, Kind::Keyed | Kind::Tree) => change.merges(key.span, value),
                _ => change.sets(key.span),
            }
        }
    }
}

struct Change<'a> {
    changes: &'a mut Changes,
    report: &'a mut Report,
    layer: &'a Layer,
    /// The property, and the keys within it, as they are written.
    path: Vec<&'a str>,
}

impl<'a> Change<'a> {
    fn folded_path(&self) -> Vec<String> {
        let mut path: Vec<_> = self.path.iter().copied().map(folded).collect();
        // To become the one is to cease being the other.
        if path[0] == "minion" {
            path[0] = "player".into();
        }
        path
    }

    fn merges(&mut self, at: Span, value: &'a Value) {
        // A zone's cards may be written as a map of counts.
        let is_zone = self.path.len() == 3 && self.folded_path()[..2] == ["table", "zones"];
        let Some(entries) = value.untyped().as_map().filter(|_| !is_zone) else {
            let is_list = is_zone || value.as_list().is_some();
            return if self.layer.how == How::Add && is_list { self.adds(at) } else { self.sets(at) };
        };
        for (key, value) in entries {
            self.path.push(key.as_text().unwrap_or_default());
            self.merges(key.span(), value);
            self.path.pop();
        }
    }

    /// Any number of mods can add to one list.
    fn adds(&mut self, at: Span) {
        self.changes.0.entry(self.folded_path()).or_default().push(at);
    }

    /// It undoes what was done to that part or inside it, and a part of what was done around it.
    fn sets(&mut self, at: Span) {
        let (path, all) = (self.folded_path(), &mut self.changes.0);
        let around = (1..path.len()).filter_map(|length| all.get(&path[..length])?.last());
        let mut earlier: Vec<_> = around.copied().collect();
        let inside = all.range(path.clone()..).map(|(it, _)| it).take_while(|it| it.starts_with(&path));
        for inside in inside.cloned().collect::<Vec<_>>() {
            earlier.extend(all.remove(&inside).into_iter().flatten());
        }
        all.insert(path, vec![at]);

        let sources = &self.report.sources;
        let by_mod = earlier.into_iter().map(|it| (sources.at(it).of_mod, it)).into_map();
        let others = by_mod.into_iter().filter(|(of_mod, _)| *of_mod != sources.at(at).of_mod);
        let warnings = others.filter(|_| self.report.has_room_for(Severity::Warning)).map(|(_, other)| {
            let [first, winner] = [other, at].map(|it| quoted(sources.mod_at(it).unwrap_or_default()));
            let (property, kind) = (quoted(&self.path.join(".")), self.layer.definition.kind().to_lowercase());
            let id = self.layer.definition.id().map(|id| format!(" {}", quoted(id))).unwrap_or_default();
            let message = format!("the mods {first} and {winner} both change {property} of the {kind}{id}");
            let hint = format!("the mod that is loaded later wins. The other change is at {}", sources.location(other));
            Problem::warning(at, format!("{message}, and {winner} wins")).hint(hint)
        });
        warnings.collect::<Vec<_>>().into_iter().for_each(|warning| self.report.add(warning));
    }
}
