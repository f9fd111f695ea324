//! Checks the maps of definitions: `Counters`, `Cost` and `Zones`.

use indexmap::IndexSet;

use super::loader::Loader;
use crate::engine::base::name::{is_name, quoted};
use crate::engine::base::{CardKind, CounterId, Fraction, Problem, ZoneId, limits};
use crate::engine::compile::link::{self, Expected, Setting};
use crate::engine::language::Expr;
use crate::engine::language::schema::{Listed, Word};
use crate::engine::model::{Cost, Standalone, Symbol};
use crate::formats::{Spanned, number};

pub(super) type Pairs = [(Word, Word)];

impl Loader {
    /// The entries of a map whose keys resolve, each key once.
    pub fn keyed<'a, V>(&mut self, expected: Expected, entries: &'a [(Word, V)]) -> Vec<(Symbol, &'a Word, &'a V)> {
        let mut seen = IndexSet::new();
        let resolved = entries.iter().filter_map(|(key, value)| match self.resolve(expected, key)? {
            Symbol::Counter(counter) if counter.is_health() => {
                self.error(key.span, format!("{} cannot be given here", quoted(key)));
                None
            }
            symbol if entries.len() > 1 && !seen.insert(symbol) => {
                self.error(key.span, format!("{} is given twice", quoted(key)));
                None
            }
            symbol => Some((symbol, key, value)),
        });
        resolved.collect()
    }

    /// Those of an entity or a card, which has nothing that is shared.
    pub fn counters(&mut self, entries: &Pairs) -> Vec<(CounterId, i32)> {
        for (key, _) in entries {
            if self.pack.counters.find(key).is_some_and(|counter| self.pack.counters[counter].shared) {
                self.only_the_tables(key, "Counters");
            }
        }
        self.counters_of_table(entries)
    }

    pub fn counters_of_table(&mut self, entries: &Pairs) -> Vec<(CounterId, i32)> {
        let resolved = self.keyed(Expected::Counter, entries).into_iter().filter_map(|(symbol, _, written)| {
            let (value, counter) = (self.whole_or_named(written)?, &self.pack.counters[symbol.counter()?]);
            if i64::from(counter.bound(value)) != value {
                let message =
                    format!("{} is kept between {} and {}", quoted(counter.about.id()), counter.min, counter.max);
                self.problem(Problem::new(written.span, message).hint("its `Min` and `Max` set these bounds"));
            }
            Some((symbol.counter()?, value as i32))
        });
        resolved.collect()
    }

    fn only_the_tables(&mut self, key: &Word, property: &str) {
        let problem = Problem::new(key.span, format!("{} is shared, so only the table starts with it", quoted(key)));
        self.problem(problem.hint(format!("give it to an encounter, as in `Table: {{{property}: {{…}}}}`")));
    }

    pub fn whole_or_named(&mut self, written: &Word) -> Option<i64> {
        if let Some(digits) = number::whole(written.trim()) {
            return Some(digits.parse().unwrap_or(i64::MAX));
        } else if !is_name(written) || self.pack.values.len() == 0 {
            self.error(written.span, format!("expected a whole number, found {}", quoted(written)));
            return None;
        }
        let Symbol::Value(value) = self.resolve(Expected::Value, written)? else { return None };
        Some(self.pack.values[value].number.into())
    }

    /// `setting` says whether there is a THIS, and whether a status.
    pub fn costs(&mut self, entries: &Pairs, setting: Setting) -> Vec<(CounterId, Cost)> {
        let costs = self.keyed(Expected::Counter, entries).into_iter();
        costs.filter_map(|(resource, _, amount)| Some((resource.counter()?, self.cost(amount, setting)))).collect()
    }

    fn cost(&mut self, text: &Word, setting: Setting) -> Cost {
        if text.trim().eq_ignore_ascii_case("x") {
            return Cost::X;
        }
        let Standalone { expr: amount, depth } = match text.parse::<i32>() {
            Ok(whole) => Standalone { expr: Expr::Number(whole.into()), depth: 1 },
            Err(_) => self.formula(text, setting),
        };
        if amount.constant().is_some_and(|amount| amount < Fraction::ZERO) {
            self.error(text.span, "a cost is never below 0");
        }
        Cost::Amount { amount, depth }
    }

    /// The table starts with only shared zones, and no other entity with any.
    pub fn zones(&mut self, zones: &[(Word, Vec<Spanned<Listed>>)], of_table: bool) -> Vec<(ZoneId, Vec<CardKind>)> {
        let zones = self.keyed(Expected::Zone, zones).into_iter().filter_map(|(zone, key, cards)| {
            match (self.pack.zones[zone.zone()?].shared, of_table) {
                (true, false) => self.only_the_tables(key, "Zones"),
                (false, true) => {
                    let problem =
                        Problem::new(key.span, format!("the table has only shared zones, and {} is not", quoted(key)));
                    self.problem(
                        problem.hint(format!("write {}", quoted(&format!("Zone({}, {{Shared}})", key.value)))),
                    );
                }
                (true, true) | (false, false) => {}
            }
            Some((zone.zone()?, self.cards(cards)))
        });
        zones.collect()
    }

    fn cards(&mut self, list: &[Spanned<Listed>]) -> Vec<CardKind> {
        if self.has_too_many_nodes() || self.report.is_full() {
            return Vec::new();
        }
        let (mut named, mut faults) = (Vec::new(), 0);
        let cards = link::listed(&self.pack, list, |id, found| {
            faults += usize::from(found.is_err());
            named.push((id.clone(), found));
            faults <= limits::DIAGNOSTICS
        });
        for (id, found) in named {
            self.note_found(&id, found);
        }
        // A count is short to write, however large, and so is a base's list.
        if let Some(first) = list.first() {
            self.count_nodes(cards.len() / 8, first.span);
        }
        cards
    }
}
