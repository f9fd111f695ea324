//! What is shared, and what the table therefore cannot mean by a bare name.

use super::Linker;
use crate::engine::base::name::quoted;
use crate::engine::base::{CounterId, Problem, ZoneId};
use crate::engine::language::{ActsOn, Base, Basic, BoundCommand, Expr, Meaning, ParamKind, Selector, Sets};
use crate::engine::model::Arg;
use crate::formats::Span;

impl Linker<'_> {
    /// A counter that is named with nobody's before it.
    pub(super) fn bare_counter(&mut self, counter: CounterId, at: Span) -> Expr {
        self.check_bare_counter(counter, at);
        self.counter_of(Selector::entities(Base::ME), counter)
    }

    pub(super) fn counter_of(&self, holders: Selector, counter: CounterId) -> Expr {
        match holders {
            _ if self.pack.counters[counter].shared => {
                Expr::Counter(Box::new(Selector::entities(Base::TABLE)), counter)
            }
            _ if holders.is_just(&Base::ME) && !self.setting.is_table => Expr::Own(counter),
            holders => Expr::Counter(Box::new(holders), counter),
        }
    }

    pub(super) fn zone_of(&self, owners: Selector, zone: ZoneId) -> Selector {
        let owners = if self.pack.zones[zone].shared { Selector::entities(Base::TABLE) } else { owners };
        Selector::cards(Base::Zone(Box::new(owners), zone))
    }

    pub(super) fn check_bare_counter(&mut self, counter: CounterId, at: Span) {
        let counter = &self.pack.counters[counter];
        if !counter.shared {
            self.not_the_tables(counter.about.id(), at);
        }
    }

    pub(super) fn check_bare_zone(&mut self, zone: ZoneId, at: Span) {
        let zone = &self.pack.zones[zone];
        if !zone.shared {
            self.not_the_tables(zone.about.id(), at);
        }
    }

    pub(super) fn not_the_tables(&mut self, name: &str, at: Span) {
        if self.setting.is_table {
            let problem = Problem::new(at, format!("SELF is the table here, and {} is not shared", quoted(name)));
            let whose = quoted(&format!("TARGET.{name}"));
            self.misplaced(problem.hint(format!("say whose it is, as in {whose}, or put `[BY: TARGET]` before it")));
        }
    }

    /// Checks what a command with no `who` takes from SELF.
    pub(super) fn check_taken_from_me(
        &mut self,
        BoundCommand { spec, meaning }: &BoundCommand,
        arguments: &[Arg],
        at: Span,
    ) {
        if !self.setting.is_table {
            return;
        } else if spec.sets == Some(Sets::Summoned) {
            let problem = Problem::new(at, "SELF is the table here, which has no side to summon to");
            return self.misplaced(problem.hint("put `[BY: TARGET]` before it"));
        } else if matches!(meaning, Meaning::Basic(Basic::Draw)) {
            return self.check_bare_zone(ZoneId::HAND, at);
        } else if spec.acts_on != ActsOn::Me && !matches!(meaning, Meaning::Basic(Basic::Drain)) {
            return;
        }
        for (param, argument) in spec.params().iter().zip(arguments) {
            match (argument, param.kind()) {
                (&Arg::Counter(counter), _) => self.check_bare_counter(counter, at),
                (&Arg::Zone(zone), _) => self.check_bare_zone(zone, at),
                (Arg::Missing, ParamKind::Zone) => self.check_bare_zone(ZoneId::DECK, at),
                _ => {}
            }
        }
    }
}
