//! Declares what scripts name with nothing before it: counters, named values, zones and links.

use super::declare::{inflected, unless_blank};
use super::loader::Loader;
use crate::engine::base::name::{fold, quoted};
use crate::engine::base::{CounterId, Id, NamedValueId, Problem, ZoneId};
use crate::engine::language::schema::{self, Word};
use crate::engine::language::{Sort, Visible, words};
use crate::engine::model::{About, CounterDef, LinkDef, NamedValue, Reset, ZoneDef};
use crate::formats::Spanned;

impl CounterDef {
    /// With the bounds that it has unless it says otherwise.
    pub(super) fn resource(about: About) -> Self {
        let (is_status, hooks, activated, abilities, shared, resets, lasting, values) = Default::default();
        let (min, max, visible) = (0, i32::MAX, Visible::Everyone);
        Self { about, min, max, is_status, hooks, activated, abilities, shared, resets, lasting, visible, values }
    }
}

impl ZoneDef {
    pub(super) fn plain(about: About, visible: Visible) -> Self {
        Self { about, visible, limit: None, overflow: None, shared: false, shuffled: false, stacked: false }
    }
}

/// The four kinds that draw on one set of ids.
#[derive(Clone, Copy, PartialEq)]
enum Bare {
    Counter,
    Value,
    Zone,
    Link,
}

impl Loader {
    /// One of its own kind with that id is found when it is added.
    fn check_bare_name(&mut self, id: &Word, kind: Bare) {
        self.check_name(id);
        let pack = &self.pack;
        let others = [
            (Bare::Counter, pack.counters.find(id).map(|it| &pack.counters[it].about)),
            (Bare::Value, pack.values.find(id).map(|it| &pack.values[it].about)),
            (Bare::Zone, pack.zones.find(id).map(|it| &pack.zones[it].about)),
            (Bare::Link, pack.links.find(id).map(|it| &pack.links[it].about)),
        ];
        let other = others.iter().find_map(|(other, about)| about.filter(|_| *other != kind)).cloned();
        if let Some(other) = other {
            self.defined_twice(id, &other);
        } else if words::is_reserved(id) && self.pack.counters.find(id).is_none() {
            let what = match kind {
                Bare::Counter | Bare::Zone => "counter or zone",
                Bare::Value => "value",
                Bare::Link => "link",
            };
            self.error(id.span, format!("{} is a word of the language, so no {what} can be called that", quoted(id)));
        }
    }

    pub(super) fn declare_resource(&mut self, id: &Word, it: &schema::Resource) -> Option<usize> {
        let about = inflected(self.about(id, &it.name, &it.tags), &it.plural, &it.article);
        let (shared, resets, visible) = (it.shared, it.resets.is_some(), it.visible.unwrap_or(Visible::Everyone));
        if shared && it.lasting {
            let problem = Problem::new(
                id.span,
                "a shared resource cannot be `Lasting`, since the table goes on to no next fight",
            );
            self.problem(problem.hint("leave out `Shared`, or have the host carry it"));
        }
        let counter = CounterDef { shared, resets, lasting: it.lasting, visible, ..CounterDef::resource(about) };
        let counter = CounterId::at(self.counter(id, counter, [it.min.as_ref(), it.max.as_ref()])?);
        self.pack.counters[counter].values = self.declare_values(&it.values);
        self.needs_table |= shared;
        Some(counter.index())
    }

    pub(super) fn define_resource(&mut self, counter: CounterId, it: &schema::Resource) {
        let to = it.resets_to.as_ref().and_then(|to| self.whole_or_named(to));
        let to = self.pack.counters[counter].bound(to.unwrap_or(0));
        self.pack.resets.extend(it.resets.map(|period| Reset { counter, period, to }));
        if let Some(to) = it.resets_to.as_ref().filter(|_| it.resets.is_none() && !self.damaged) {
            let problem = Problem::new(to.span, "`ResetsTo` needs `Resets`");
            self.problem(problem.hint("add `Resets: Turn` or `Resets: Round`"));
        }
    }

    pub(super) fn declare_status(&mut self, id: &Word, it: &schema::Status) -> Option<usize> {
        let about = inflected(self.about(id, &it.name, &it.tags), &it.plural, &it.article);
        let about = About { text: unless_blank(&it.text), is_abstract: it.is_abstract, ..about };
        let visible = it.visible.unwrap_or(Visible::Everyone);
        let status = CounterDef { is_status: true, lasting: it.lasting, visible, ..CounterDef::resource(about) };
        self.counter(id, status, [it.min.as_ref(), it.max.as_ref()])
    }

    fn counter(&mut self, id: &Word, counter: CounterDef, [min, max]: [Option<&Spanned<i32>>; 2]) -> Option<usize> {
        self.check_bare_name(id, Bare::Counter);
        let at = max.or(min).map_or(id.span, |bound| bound.span);
        let (min, max) =
            (min.map_or(counter.min, |min| min.value.max(-i32::MAX)), max.map_or(counter.max, |max| max.value));
        if min > max {
            self.error(at, format!("`Max` is below `Min`, which is {min}"));
        } else if counter.is_status && !(min..=max).contains(&0) {
            self.error(at, "a status must be able to be 0, or everything would always have it");
        }
        let counter = CounterDef { min, max: max.max(min), ..counter };
        // The table's definition has the first value of one that is shared.
        let start = Some(counter.bound(0)).filter(|&start| start != 0 && !counter.shared);
        self.pack.has_lasting |= counter.lasting;
        self.pack.hides_counters |= counter.visible != Visible::Everyone;
        let index = self.add(id, counter, |pack| &mut pack.counters, |counter| &counter.about)?;
        self.pack.never_zero.extend(start.map(|start| (CounterId::at(index), start)));
        Some(index)
    }

    /// A list that another resource has already is the same values.
    fn declare_values(&mut self, names: &[Word]) -> Vec<NamedValueId> {
        let values = &self.pack.values;
        if let Some(first) = names.first().and_then(|first| values.find(first)) {
            let rest = values.iter().skip(first.index()).zip(1..).take_while(|((_, it), number)| it.number == *number);
            let known: Vec<_> = rest.map(|((id, _), _)| id).collect();
            if known.iter().map(|&it| fold(values[it].about.id())).eq(names.iter().map(|name| fold(name))) {
                return known;
            }
        }
        let declared = names.iter().zip(1..).filter_map(|(name, number)| {
            self.check_bare_name(name, Bare::Value);
            let value = NamedValue { about: self.about(name, &None, &[]), number };
            self.add(name, value, |pack| &mut pack.values, |value| &value.about).map(Id::at)
        });
        declared.collect()
    }

    pub(super) fn declare_link(&mut self, id: &Word, link: &schema::Link) -> Option<usize> {
        self.check_bare_name(id, Bare::Link);
        let holds = if link.cards { Sort::Cards } else { Sort::Entities };
        let link = LinkDef { about: self.about(id, &unless_blank(&link.name), &[]), holds };
        self.add(id, link, |pack| &mut pack.links, |link| &link.about)
    }

    pub(super) fn declare_zone(&mut self, id: &Word, zone: &schema::Zone) -> Option<usize> {
        self.check_bare_name(id, Bare::Zone);
        let built_in = self.pack.zones.find(id).filter(|&known| self.pack.zones[known].about.location.is_none());
        let visible =
            zone.visible.or(built_in.map(|known| self.pack.zones[known].visible)).unwrap_or(Visible::Everyone);
        let about = inflected(self.about(id, &zone.name, &[]), &zone.plural, &None);
        let schema::Zone { limit, shared, shuffled, stacked, .. } = *zone;
        if shared && built_in == Some(ZoneId::HAND) {
            let problem = Problem::new(id.span, "`hand` cannot be shared, since each player plays from their own");
            self.problem(problem.hint("make another zone `Shared`, and give a rule an ability `In` it"));
        }
        self.needs_table |= shared;
        let zone = ZoneDef { limit, shared, shuffled, stacked, ..ZoneDef::plain(about, visible) };
        let Some(built_in) = built_in else { return self.add(id, zone, |pack| &mut pack.zones, |zone| &zone.about) };
        self.pack.zones[built_in] = zone;
        Some(built_in.index())
    }
}
