//! Selectors.

use std::mem::take;

use super::path::{Head, Step};
use super::setting::Target;
use super::{Expected, Linker};
use crate::engine::base::Problem;
use crate::engine::base::name::{did_you_mean, fold, hash, quoted};
use crate::engine::language::words::Prerequisite;
use crate::engine::language::{
    Base, Expr, Found, Operand, Operands, QuestionKey, Relation, SELECTOR_FUNCTIONS, Selector, SelectorFunction,
    SelectorWord, Signature, Sort, Team, selector_names, words,
};
use crate::engine::model::Symbol;
use crate::engine::syntax::{Name, Segment, Term};
use crate::formats::Span;

const SOME_CARDS: &str = "`hand` or `TARGET.deck`";
const SOME_ENTITIES: &str = "`SELF`, `FOE` or `ALLFOES`";

impl<'a> Linker<'a> {
    pub(super) fn selector_names(&self) -> Vec<&'a str> {
        let words = self.selector_words(Sort::Entities).chain(self.selector_words(Sort::Cards));
        words.chain(Expected::Zone.names(self.pack)).chain(Expected::Link.names(self.pack)).chain(["IT"]).collect()
    }

    /// The language's, and the game's own.
    fn selector_words(&self, sort: Sort) -> impl Iterator<Item = &'a str> + use<'a> {
        let own = self.pack.registry.selectors().filter(move |it| it.sort == sort).map(|it| it.name());
        selector_names(sort).map(|name| name as &str).chain(own)
    }

    /// A statement's whole argument, which alone may be a chosen selector.
    pub(super) fn whole_selector(&mut self, term: &Term, wanted: Option<Sort>) -> Option<Selector> {
        let Some([only]) = term.ungrouped().path() else { return self.selector_term(term, wanted) };
        match SelectorWord::named(&only.name.text).map(|word| &word.base) {
            Some(&Base::ME) if wanted == Some(Sort::Cards) => {
                self.check_word(&only.name, Some(Prerequisite::CardOrStatus));
                self.filtered(Selector::cards(Base::THIS), only)
            }
            Some(&Base::Chosen(team, _)) if wanted != Some(Sort::Cards) => {
                let key = QuestionKey(hash(fold(&term.ungrouped().to_string()).as_bytes()));
                let outside = take(&mut self.traits);
                let selector = self.filtered(Selector::entities(Base::Chosen(team, key)), only);
                let filter = std::mem::replace(&mut self.traits, outside);
                selector.inspect(|selector| self.note_choice(selector, !filter.random && !filter.needs_run))
            }
            Some(Base::Known(_) | Base::All(_) | Base::Random(_) | Base::Chosen(..))
            | Some(Base::Found(_) | Base::Zone(..) | Base::Related(..) | Base::Function(..) | Base::Game(..))
            | None => self.selector_term(term, wanted),
        }
    }

    pub(super) fn unwritten_foe(&mut self) -> Selector {
        let foe = Selector::entities(Base::Chosen(Team::Foes, QuestionKey(hash(b"foe"))));
        self.note_choice(&foe, true);
        foe
    }

    fn note_choice(&mut self, selector: &Selector, settled: bool) {
        let node = self.script.nodes.len();
        if let Some((_, key)) = selector.question() {
            self.note_question(key);
        }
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
        let (first, steps) = path.split_first()?;
        let mut selector = match self.head(first) {
            Some(Head::Function(function, signature)) => self.function_of_selectors(function, signature, first)?,
            Some(Head::Game(id)) if self.has_arguments(first) => {
                let selector = self.game_selector(id, &first.name, first.call.as_deref().unwrap_or_default())?;
                if let Some(condition) = &first.second { self.with_filter(selector, condition) } else { selector }
            }
            _ => self.first_of_path(&first.name, wanted).and_then(|selector| self.filtered(selector, first))?,
        };
        for segment in steps {
            let Some(step) = self.step(&segment.name.text) else { return self.no_step(&segment.name) };
            selector = self.take_step(selector, step, &segment.name).and_then(|it| self.filtered(it, segment))?;
        }
        Some(selector)
    }

    /// Reports a name after a dot that leads nowhere.
    pub(super) fn no_step<T>(&mut self, name: &Name) -> Option<T> {
        let was_link = self.pack.links.find_former(&name.text).is_some();
        self.lookup(if was_link { Expected::Link } else { Expected::Zone }, name).and(None)
    }

    fn take_step(&mut self, from: Selector, step: Step, name: &Name) -> Option<Selector> {
        let word = || name.text.to_uppercase();
        let message = match (step, from.sort) {
            (Step::Zone(zone), Sort::Entities) => {
                self.mention(name.span, Symbol::Zone(zone));
                return Some(self.zone_of(from, zone));
            }
            (Step::Link(link, holds), _) => {
                self.mention(name.span, Symbol::Link(link));
                return Some(Selector::new(Base::Related(Box::new(from), Relation::Link(link)), holds));
            }
            (Step::Relation(relation, follows, gives), sort) if follows == sort => {
                return Some(Selector::new(Base::Related(Box::new(from), relation), gives));
            }
            (Step::Zone(_), Sort::Cards) => "cards have no zones".to_owned(),
            (Step::Relation(..), Sort::Cards) => format!("{} follows entities, not cards", word()),
            (Step::Relation(..), Sort::Entities) => format!("{} follows cards, not entities", word()),
        };
        let hint = (from.sort == Sort::Cards).then(|| format!("for their owners', write `.OWNER.{}`", name.text));
        self.report(Problem::new(name.span, message).maybe_hint(hint));
        None
    }

    fn function_of_selectors(
        &mut self,
        function: SelectorFunction,
        signature: Signature,
        Segment { name, call, second }: &Segment,
    ) -> Option<Selector> {
        let terms = call.as_deref().unwrap_or_default();
        if !(signature.fewest..=signature.most).contains(&terms.len()) {
            self.report(usage(name, signature));
            return None;
        }
        let (mut operands, mut sort, mut varies) = (Operands::default(), None, false);
        for (operand, term) in signature.operands().zip(terms) {
            let value;
            (value, varies) = match operand {
                Operand::Selector => {
                    sort = Some(operands.selectors.push_mut(self.selector_term(term, sort)?).sort);
                    continue;
                }
                Operand::Value => self.for_each_member(sort?, term, Some("this is the same for every member")),
                Operand::Amount => self.whether_it_varies(|linker| linker.expression(term)),
            };
            operands.value = Some(value);
        }
        if function.is_random() {
            self.random(name.span);
        }
        let mut selector = Selector::new(Base::Function(function, Box::new(operands)), sort?);
        selector.varies |= varies;
        Some(if let Some(condition) = second { self.with_filter(selector, condition) } else { selector })
    }

    /// Like [`Linker::for_each_member`], for arguments whose IT is that of what stands around the function.
    pub(super) fn whether_it_varies<T>(&mut self, link: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let (had_read, was_random) = (take(&mut self.reads_it), take(&mut self.traits.random));
        let (linked, varies) = (link(self), self.reads_it || self.traits.random);
        (self.reads_it, self.traits.random) = (self.reads_it || had_read, self.traits.random || was_random);
        (linked, varies)
    }

    pub(super) fn first_of_path(&mut self, name: &Name, wanted: Option<Sort>) -> Option<Selector> {
        let word = || name.text.to_uppercase();
        let problem = match self.head(&Segment::bare(name.clone())) {
            Some(Head::Word(SelectorWord { base: Base::Chosen(..), .. })) => {
                Problem::new(name.span, format!("{} asks a question, so it must be a whole argument", word()))
                    .hint(format!("put `[SETTARGET: {}]` first, and write TARGET here", word()))
            }
            Some(Head::Word(word)) => return self.selector_word(word, name),
            Some(Head::Game(id)) => return self.game_selector(id, name, &[]),
            Some(Head::Named(slot, sort)) => {
                self.traits.needs_run = true;
                return Some(Selector::new(Base::Found(Found::Named(slot)), sort));
            }
            Some(Head::Step(step)) => {
                match step {
                    Step::Zone(zone) => self.check_bare_zone(zone, name.span),
                    Step::Relation(Relation::Owned, ..) => self.not_the_tables("OWNED", name.span),
                    Step::Relation(..) | Step::Link(..) => {}
                }
                return self.take_step(Selector::entities(Base::ME), step, name);
            }
            None if name.is_parameter() || self.has_too_many_problems() => return None,
            None if self.callers_names.is_some() && self.is_forgiven(name) => return None,
            None if let Some((_, signature)) = words::find(SELECTOR_FUNCTIONS, &name.text) => usage(name, *signature),
            Some(Head::Function(..)) | None => {
                let known = if wanted == Some(Sort::Entities) {
                    self.selector_words(Sort::Entities).collect()
                } else {
                    self.selector_names()
                };
                let problem = match Expected::describe(self.pack, &name.text) {
                    Some(it) => Problem::new(name.span, format!("{} is {it}, not a selector", quoted(&name.text))),
                    None => Problem::missing(name.span, "selector", &name.text),
                };
                let example = if wanted == Some(Sort::Cards) { SOME_CARDS } else { SOME_ENTITIES };
                let was_named =
                    self.script.groups.iter().any(|it| fold(&self.script.lets[it.0 as usize]) == fold(&name.text));
                problem
                    .hint(format!("a selector such as {example} belongs here"))
                    .maybe_hint(did_you_mean(&name.text, known))
                    .maybe_hint(super::lookup::misplaced(&name.text))
                    .maybe_hint(super::renamed(self.pack, Expected::BARE, &name.text))
                    .maybe_hint(
                        was_named.then_some("a LET name ends with its scope, and a grant sees none from around it"),
                    )
            }
        };
        self.report(problem);
        None
    }

    fn selector_word(&mut self, word: &SelectorWord, name: &Name) -> Option<Selector> {
        self.check_word(name, word.needs);
        self.traits.needs_run |= word.base == Base::SELECTION && self.setting.selected;
        self.notes.names_table |= word.base == Base::TABLE;
        let base = match word.base {
            Base::Found(Found::Unpicked(_)) => {
                let slot = self.script.unpicked.unwrap_or_else(|| self.add_slot("", word.sort));
                Base::Found(Found::Unpicked(*self.script.unpicked.insert(slot)))
            }
            ref base => base.clone(),
        };
        Some(Selector::new(base, self.sort_of_word(word)?))
    }

    /// Reports a word that means nothing in this place, and notes what it shows of the statement.
    pub(super) fn check_word(&mut self, name: &Name, needs: Option<Prerequisite>) {
        use Prerequisite::*;
        let Some(prerequisite) = needs else { return };
        let is_earlier = matches!(prerequisite, EarlierTarget | EarlierSummon | EarlierDraw | EarlierPick);
        self.traits.needs_run |= is_earlier || prerequisite == Script;
        self.reads_it |= prerequisite == Member;
        self.reads_outer |= prerequisite == OuterMember;
        if prerequisite == EarlierTarget {
            self.use_original();
        }
        let nowhere = || {
            let message = format!("{} means something only {}", name.text.to_uppercase(), prerequisite.place());
            Problem::new(name.span, message)
        };
        match prerequisite {
            Target => drop(self.target(name.span)),
            Chance => self.random(name.span),
            _ if self.setting.allows(needs) => {}
            _ if is_earlier => self.unprepared(nowhere()),
            TriggerOrModifier if self.setting.in_card => self.misplaced(nowhere().hint("the card itself is THIS")),
            _ => self.misplaced(nowhere()),
        }
    }

    pub(super) fn target(&mut self, at: Span) -> Selector {
        self.traits.needs_run = true;
        self.use_target();
        if self.setting.target == Target::None {
            let hint = self.setting.formula.is_none().then(|| "put `[SETTARGET: FOE]` before it".to_owned());
            self.unprepared(Problem::new(at, "there is no TARGET here").maybe_hint(hint));
        }
        Selector::entities(Base::TARGET)
    }

    /// With the filter that its name's parentheses hold, if it has any.
    fn filtered(&mut self, selector: Selector, Segment { name, call, second }: &Segment) -> Option<Selector> {
        match (call.as_deref(), second) {
            (None, _) => Some(selector),
            (Some([condition]), None) => Some(self.with_filter(selector, condition)),
            (Some(_), _) => {
                self.report(Problem::new(name.span, "a filter is one condition").hint("join conditions with AND"));
                None
            }
        }
    }

    fn with_filter(&mut self, selector: Selector, condition: &Term) -> Selector {
        let (filter, varies) = self.for_each_member(selector.sort, condition, Some("this filter keeps all or none"));
        Selector { filter: Some(Box::new(filter)), varies: selector.varies || varies, ..selector }
    }

    /// An expression with an IT of its own, and whether it is random or reads the IT around it.
    pub(super) fn for_each_member(&mut self, sort: Sort, term: &Term, without_it: Option<&str>) -> (Expr, bool) {
        let around = (self.setting.it, self.setting.outer, take(&mut self.reads_it), take(&mut self.reads_outer));
        (self.setting.it, self.setting.outer) = (Some(sort), self.setting.it);
        let was_random = take(&mut self.traits.random);
        let (expr, is_random, reads_outer) = (self.expression(term), self.traits.random, self.reads_outer);
        if let Some(without_it) = without_it
            && !(self.reads_it || is_random || self.notes.has_errors() || self.callers_names.is_some())
        {
            let problem = Problem::warning(term.span, format!("{without_it}, because it has no IT"));
            self.report(problem.hint("a counter by itself is SELF's, and `IT.HEALTH` is each member's"));
        }
        (self.setting.it, self.setting.outer, self.reads_it, self.reads_outer) = around;
        (self.reads_it, self.traits.random) = (self.reads_it || reads_outer, is_random || was_random);
        (expr, is_random || reads_outer)
    }
}

/// A function of a selector with the wrong arguments.
pub(super) fn usage(name: &Name, signature: Signature) -> Problem {
    let (second, example) = match signature.second {
        None => ("", ""),
        Some(Operand::Selector) => ("one or more others", ", ALLALLIES"),
        Some(Operand::Value) => ("a value", ", IT.HEALTH"),
        Some(Operand::Amount) => ("how many", ", 2"),
    };
    let and = [(signature.most, ""), (signature.fewest, ", and perhaps ")]
        .iter()
        .find(|it| it.0 == 1)
        .map_or(" and ", |it| it.1);
    let word = name.text.to_uppercase();
    Problem::new(name.span, format!("{word} takes a selector{and}{second}"))
        .hint(format!("write it as in `{word}(ALLFOES{example})`"))
}
