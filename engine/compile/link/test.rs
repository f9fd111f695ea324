//! The tests that follow `IS` and `IN`.

use super::expression::denied;
use super::path::{Head, Step};
use super::{Expected, Formula, Linker, renamed};
use crate::engine::base::name::did_you_mean;
use crate::engine::base::{Id, Problem};
use crate::engine::language::{Expr, Label, Sort, Test, Window, words};
use crate::engine::model::Symbol;
use crate::engine::syntax::{Form, Name, Operator, Segment, Term};

impl Linker<'_> {
    /// The condition of `[IFTARGET: what]`.
    pub(super) fn target_test(&mut self, what: &Term) -> Expr {
        let target = Form::Path(vec![Segment::bare(Name { text: "TARGET".into(), span: what.span })]);
        let target = Term { form: target, span: what.span };
        match &what.form {
            Form::Not(what) => self.test(&target, Operator::IsNot, what),
            _ => self.test(&target, Operator::Is, what),
        }
    }

    pub(super) fn test(&mut self, subject: &Term, operator: Operator, what: &Term) -> Expr {
        let test = match what.ungrouped().bare_name() {
            Some(what) if operator == Operator::In => self.zone_test(subject, what),
            Some(what) => self.name_test(subject, what),
            None => {
                self.report(Problem::new(what.span, "one name follows IS or IN").hint("compare amounts with `=`"));
                None
            }
        };
        test.map_or(Expr::INVALID, |test| if operator == Operator::IsNot { denied(test) } else { test })
    }

    fn zone_test(&mut self, subject: &Term, zone: &Name) -> Option<Expr> {
        let (cards, zone) = (self.selector_term(subject, Some(Sort::Cards)), self.zone(zone));
        Some(Expr::Test(Box::new(cards?), Box::new(Test::In(zone?))))
    }

    fn name_test(&mut self, subject: &Term, what: &Name) -> Option<Expr> {
        let is = |segment: &Segment, word: &str| segment.call.is_none() && segment.name.text.eq_ignore_ascii_case(word);
        match subject.ungrouped().path() {
            Some([only]) if is(only, "event") => {
                if self.setting.window.is_none() || self.setting.formula == Some(Formula::Strategy) {
                    self.misplaced(Problem::new(subject.span, "EVENT means something only in a trigger"));
                }
                if self.setting.is_only_in(&[Window::IncomingSummon]) {
                    return self.label(Expected::Entity, what).map(Expr::EventIs);
                }
                self.tag(what).map(|tag| Expr::EventIs(Label { id: None, tag: Some(tag) }))
            }
            Some([only]) if is(only, "counter") => {
                if !self.setting.is_about_a_counter() {
                    self.misplaced(Problem::new(
                        subject.span,
                        "COUNTER means something only in OutgoingGain, IncomingGain, Gained and Lost",
                    ));
                }
                self.label(Expected::Counter, what).map(Expr::CounterIs)
            }
            Some([owners @ .., last]) if is(last, "intent") && !owners.is_empty() => {
                let (owners, tag) = (self.selector(owners, Some(Sort::Entities)), self.tag(what));
                if owners.as_ref()?.sort == Sort::Cards {
                    self.report(Problem::new(last.name.span, "cards have no intent"));
                }
                Some(Expr::Test(Box::new(owners?), Box::new(Test::Intends(tag?))))
            }
            _ => {
                let members = self.selector_term(subject, None)?;
                let test = self.member_test(members.sort, what)?;
                Some(Expr::Test(Box::new(members), Box::new(test)))
            }
        }
    }

    fn member_test(&mut self, sort: Sort, what: &Name) -> Option<Test> {
        let kinds = if sort == Sort::Cards { Expected::Card } else { Expected::Entity };
        let is_content = [kinds, Expected::Tag].iter().any(|&expected| self.find(expected, &what.text).is_some());
        let head = self.head(&Segment::bare(what.clone())).filter(|it| !matches!(it, Head::Step(Step::Zone(_))));
        let is_own = is_content || head.is_some() && self.is_own_selector(&what.text);
        let (test, fits) = match words::find(words::TESTS, &what.text).filter(|_| !is_own) {
            Some((test, only)) => (test.clone(), only.unwrap_or(sort)),
            None if !is_content && self.callers_names.is_some() && self.is_forgiven(what) => return None,
            None if !is_content && head.is_some() => {
                let others = self.first_of_path(what, None)?;
                let sort = others.sort;
                (Test::Among(others), sort)
            }
            None => return self.label(kinds, what).map(Test::Named),
        };
        if fits != sort {
            let (subject, other) = if sort == Sort::Cards { ("a card", "entities") } else { ("an entity", "cards") };
            self.report(Problem::new(
                what.span,
                format!("{subject} is never {}, which is for {other}", what.text.to_uppercase()),
            ));
        }
        Some(test)
    }

    fn label(&mut self, kinds: Expected, name: &Name) -> Option<Label> {
        let found = [kinds, Expected::Tag].map(|expected| self.mention(name.span, self.find(expected, &name.text)?));
        if found == [None, None] && !self.is_deleted(kinds, name) {
            if !name.is_parameter() && !self.has_too_many_problems() {
                let known = [&Expected::Tag.names(self.pack), &kinds.names(self.pack), words::AFTER_IS].concat();
                let problem = super::resolve(self.pack, Expected::Tag, &name.text, name.span).err()?;
                let in_zone = self.pack.zones.find(&name.text).map(|_| "a card is IN a zone".into());
                let alive = name.text.eq_ignore_ascii_case("alive").then(|| "write `IS NOT DEAD`".into());
                let counter = self.pack.counters.find(&name.text);
                let value = self.pack.values.find(&name.text);
                let in_zone =
                    in_zone.or(value.map(|_| format!("compare a counter with it: `… = {}`", name.text).into()));
                let misplaced =
                    in_zone.or(counter.map(|_| format!("compare its count, as in `TARGET.{} > 0`", name.text).into()));
                let is_a_tactics = self.setting.formula == Some(Formula::Strategy) && self.setting.in_card;
                let this = self.pack.cards.find(&name.text).filter(|_| is_a_tactics).map(|_| "the card is THIS".into());
                let misplaced = misplaced.or(this);
                let meant = renamed(self.pack, &[Expected::Tag, kinds, Expected::Link], &name.text).or(misplaced);
                self.report(problem.maybe_hint(meant.or_else(|| did_you_mean(&name.text, known)).or(alive)));
            }
            return None;
        }
        let id = found[0].and_then(|symbol| match symbol {
            Symbol::Card(kind) => Some(kind.index()),
            Symbol::Entity(kind) => Some(kind.index()),
            other => other.counter().map(Id::index),
        });
        Some(Label { id: id.map(|index| index as u32), tag: found[1].and_then(Symbol::tag) })
    }
}
