//! Selectors, and the tests that follow `IS` and `IN`.

use std::mem::take;

use super::expression::denied;
use super::setting::{Formula, Target};
use super::{Expected, Linker};
use crate::engine::base::name::{did_you_mean, fold, hash, quoted};
use crate::engine::base::{Id, Problem};
use crate::engine::language::{Base, Expr, Label, QuestionKey, Selector, Sort, Team, Test, words};
use crate::engine::model::Symbol;
use crate::engine::syntax::{Form, Name, Operator, Segment, Term};
use crate::formats::Span;

const SOME_CARDS: &str = "`hand` or `TARGET.deck`";
const SOME_ENTITIES: &str = "`SELF`, `FOE` or `ALLFOES`";

impl<'a> Linker<'a> {
    /// The sort of a term that has a selector's shape.
    pub(super) fn sort_of(&self, term: &Term) -> Option<Sort> {
        match term.ungrouped().path()? {
            [.., last] if self.pack.zones.find(&last.name.text).is_some() => Some(Sort::Cards),
            [only] => {
                words::selector(&only.name.text).map(|(_, sort)| sort.or(self.setting.it).unwrap_or(Sort::Entities))
            }
            _ => None,
        }
    }

    pub(super) fn selector_names(&self) -> Vec<&'a str> {
        [words::ENTITY_SELECTORS, words::CARD_SELECTORS, &Expected::Zone.names(self.pack), &["IT"]].concat()
    }

    /// A statement's whole argument, which alone may be a chosen selector.
    pub(super) fn whole_selector(&mut self, term: &Term, wanted: Option<Sort>) -> Option<Selector> {
        let Some([Segment { name, call }]) = term.ungrouped().path() else { return self.selector_term(term, wanted) };
        match words::selector(&name.text) {
            Some((Base::Me, _)) if wanted == Some(Sort::Cards) => {
                let this = Selector::cards(self.checked(Base::This, name));
                self.filtered(this, name, call)
            }
            Some((Base::Chosen(team, _), _)) if wanted != Some(Sort::Cards) => {
                let key = QuestionKey(hash(fold(&term.ungrouped().to_string()).as_bytes()));
                let outside = take(&mut self.traits);
                let selector = self.filtered(Selector::entities(Base::Chosen(team, key)), name, call);
                let filter = std::mem::replace(&mut self.traits, outside);
                selector.inspect(|selector| self.note_choice(selector, !filter.random && !filter.needs_run))
            }
            _ => self.selector_term(term, wanted),
        }
    }

    pub(super) fn unwritten_foe(&mut self) -> Selector {
        let foe = Selector::entities(Base::Chosen(Team::Foes, QuestionKey(hash(b"foe"))));
        self.note_choice(&foe, true);
        foe
    }

    fn note_choice(&mut self, selector: &Selector, settled: bool) {
        let node = self.script.nodes.len();
        // `who` is linked before the other arguments but written after them, so a statement's later choice wins.
        if self.scopes == 0 && self.first_choice.as_ref().is_none_or(|(first, _)| *first == node) {
            self.first_choice = Some((node, settled.then(|| selector.clone())));
        }
    }

    pub(super) fn selector_term(&mut self, term: &Term, wanted: Option<Sort>) -> Option<Selector> {
        let selector = term.ungrouped().path().map(|path| self.selector(path, wanted));
        let problem = match (&selector, wanted) {
            (None, _) => "is not a selector",
            (Some(Some(Selector { sort: Sort::Cards, .. })), Some(Sort::Entities)) => "selects cards, not entities",
            (Some(Some(Selector { sort: Sort::Entities, .. })), Some(Sort::Cards)) => "selects entities, not cards",
            _ => return selector?,
        };
        let example = if wanted == Some(Sort::Cards) { SOME_CARDS } else { SOME_ENTITIES };
        let problem = Problem::new(term.span, format!("{} {problem}", quoted(&term.to_string())));
        self.report(problem.hint(format!("a selector such as {example} belongs here")));
        None
    }

    pub(super) fn selector(&mut self, path: &[Segment], wanted: Option<Sort>) -> Option<Selector> {
        let (Segment { name, call }, zones) = path.split_first()?;
        let first = self.first_of_path(name, wanted)?;
        let mut selector = self.filtered(first, name, call)?;
        for Segment { name, call } in zones {
            let zone = self.zone(name)?;
            if selector.sort == Sort::Cards {
                self.report(Problem::new(name.span, "cards have no zones"));
                return None;
            }
            selector = self.filtered(Selector::cards(Base::Zone(Box::new(selector), zone)), name, call)?;
        }
        Some(selector)
    }

    fn first_of_path(&mut self, name: &Name, wanted: Option<Sort>) -> Option<Selector> {
        let word = || name.text.to_uppercase();
        let problem = match words::selector(&name.text) {
            Some((Base::Chosen(..), _)) => {
                Problem::new(name.span, format!("{} asks a question, so it must be a whole argument", word()))
                    .hint(format!("put `[SETTARGET: {}]` first, and write TARGET here", word()))
            }
            Some((base, sort)) => match sort.or(self.setting.it) {
                Some(sort) => {
                    self.reads_it |= base == Base::It;
                    return Some(Selector { base: self.checked(base, name), filter: None, sort });
                }
                None => {
                    self.misplaced(Problem::new(
                        name.span,
                        "IT means something only in a filter, or in an amount for a recipient",
                    ));
                    return None;
                }
            },
            None if self.pack.zones.find(&name.text).is_some() => {
                return Some(Selector::cards(Base::Zone(Box::new(Selector::entities(Base::Me)), self.zone(name)?)));
            }
            None if name.is_parameter() || self.is_swamped() => return None,
            None => {
                let known = if wanted == Some(Sort::Entities) {
                    words::ENTITY_SELECTORS.to_vec()
                } else {
                    self.selector_names()
                };
                let problem = match Expected::describe(self.pack, &name.text) {
                    Some(it) => Problem::new(name.span, format!("{} is {it}, not a selector", quoted(&name.text))),
                    None => Problem::missing(name.span, "selector", &name.text),
                };
                let example = if wanted == Some(Sort::Cards) { SOME_CARDS } else { SOME_ENTITIES };
                problem
                    .hint(format!("a selector such as {example} belongs here"))
                    .maybe_hint(did_you_mean(&name.text, known))
            }
        };
        self.report(problem);
        None
    }

    /// Reports a selector that means nothing in this place.
    fn checked(&mut self, base: Base, name: &Name) -> Base {
        let (setting, at) = (self.setting, name.span);
        let nowhere = |place| Problem::new(at, format!("{} means something only {place}", name.text.to_uppercase()));
        match base {
            Base::Target => drop(self.target(at)),
            Base::Random(_) => self.random(at),
            Base::Original if !setting.original => self.unprepared(nowhere("once the script has had a target")),
            Base::Summoned if !setting.summoned => self.unprepared(nowhere("after a SUMMON")),
            Base::Drawn if !setting.drawn => self.unprepared(nowhere("after a DRAW")),
            Base::Source if setting.window.is_none() => self.misplaced(nowhere("in a trigger")),
            Base::This if !setting.has_this() => self.misplaced(nowhere("as a card in a card or a status")),
            Base::Card if setting.window.is_none() && setting.formula != Some(Formula::Modifier) => {
                self.misplaced(
                    nowhere("in a trigger or a modifier")
                        .maybe_hint(setting.in_card.then(|| "the card itself is THIS".into())),
                );
            }
            _ => {}
        }
        self.traits.needs_run |= matches!(base, Base::Original | Base::Summoned | Base::Drawn)
            || base == Base::Selection && setting.selected;
        base
    }

    pub(super) fn target(&mut self, at: Span) -> Selector {
        self.traits.needs_run = true;
        if self.setting.target == Target::None {
            let hint = self.setting.formula.is_none().then(|| "put `[SETTARGET: FOE]` before it".to_owned());
            self.unprepared(Problem::new(at, "there is no TARGET here").maybe_hint(hint));
        }
        Selector::entities(Base::Target)
    }

    fn filtered(&mut self, selector: Selector, name: &Name, call: &Option<Vec<Term>>) -> Option<Selector> {
        let Some(terms) = call else { return Some(selector) };
        let [condition] = &terms[..] else {
            self.report(Problem::new(name.span, "a filter is one condition").hint("join conditions with AND"));
            return None;
        };
        let outer = self.setting.it.replace(selector.sort);
        let (outer_read, was_random) = (take(&mut self.reads_it), take(&mut self.traits.random));
        let filter = Some(Box::new(self.expression(condition)));
        if !(self.reads_it || self.traits.random || self.notes.has_errors() || self.callers_names.is_some()) {
            let problem = Problem::warning(condition.span, "this filter keeps all or none, because it has no IT");
            self.report(problem.hint("a counter by itself is SELF's, and `IT.HEALTH` is each member's"));
        }
        (self.setting.it, self.reads_it) = (outer, outer_read);
        self.traits.random |= was_random;
        Some(Selector { filter, ..selector })
    }

    /// The condition of `[IFTARGET: what]`.
    pub(super) fn target_test(&mut self, what: &Term) -> Expr {
        let target = Form::Path(vec![Segment { name: Name { text: "TARGET".into(), span: what.span }, call: None }]);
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
                if self.setting.window.is_none() {
                    self.misplaced(Problem::new(subject.span, "EVENT means something only in a trigger"));
                }
                self.tag(what).map(Expr::EventIs)
            }
            Some([only]) if is(only, "counter") => {
                if !self.setting.window.is_some_and(|window| window.is_about_a_counter()) {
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
        let is_content = [kinds, Expected::Tag].iter().any(|expected| expected.find(self.pack, &what.text).is_some());
        let test = match &*fold(&what.text) {
            "foe" => return Some(Test::Foe),
            "ally" => return Some(Test::Ally),
            "player" => Test::Player,
            "minion" => Test::Minion,
            "dead" => Test::Dead,
            word if !is_content && words::selector(word).is_some() => Test::Among(self.first_of_path(what, None)?),
            _ => return self.label(kinds, what).map(Test::Named),
        };
        let fits = if let Test::Among(others) = &test { others.sort } else { Sort::Entities };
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
        let found =
            [kinds, Expected::Tag].map(|expected| self.mention(name.span, expected.find(self.pack, &name.text)?));
        if found == [None, None] {
            if !name.is_parameter() && !self.is_swamped() {
                let known = [&Expected::Tag.names(self.pack), &kinds.names(self.pack), words::AFTER_IS].concat();
                let problem = super::resolve(self.pack, Expected::Tag, &name.text, name.span).err()?;
                let in_zone = self.pack.zones.find(&name.text).map(|_| "a card is IN a zone".to_owned());
                let alive = name.text.eq_ignore_ascii_case("alive").then(|| "write `IS NOT DEAD`".to_owned());
                let counter = self.pack.counters.find(&name.text);
                let misplaced =
                    in_zone.or(counter.map(|_| format!("compare its count, as in `TARGET.{} > 0`", name.text)));
                self.report(problem.maybe_hint(misplaced.or_else(|| did_you_mean(&name.text, known)).or(alive)));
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
