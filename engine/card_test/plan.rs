//! Resolves a test's labels, names and scripts, before any of it runs.

use std::slice;

use indexmap::IndexMap;

use crate::engine::base::name::{did_you_mean, fold, quoted};
use crate::engine::base::{
    AbilityId, CardKind, CounterId, Diagnostic, EntityKind, NamedValueId, Problem, Severity, ZoneId, limits,
};
use crate::engine::compile::link;
use crate::engine::compile::link::{Expected, Notes, Setting};
use crate::engine::language::schema::{Listed, Step, Word};
use crate::engine::model::{CardTest, TableDef};
use crate::engine::model::{Content, ParsedTokenSet, Place, Symbol};
use crate::engine::state::Outcome;
use crate::formats::Spanned;

pub(super) enum Planned<'a> {
    Enter(EntityKind, u32),
    Table(&'a TableDef),
    Seed(u64),
    Do(Input),
    /// With words that the reason must have.
    Refused(Input, Option<&'a str>),
    Expect(Expectation<'a>),
}

/// What a player does: an action, an answer or a cancel.
pub(super) enum Input {
    Start,
    Run(Who, ParsedTokenSet, Option<Who>),
    Play(CardKind, Option<Who>),
    Activate(Who, CounterId, Option<Who>),
    /// The ability, what picks its holder or its card, and the target.
    Use(AbilityId, Option<Pick>, Option<Who>),
    EndTurn,
    Answer(Vec<Pick>),
    Cancel,
}

pub(super) enum Expectation<'a> {
    Holds(Who, &'a str),
    Zone(Who, ZoneId, Vec<CardKind>),
    Question(Who, Vec<Pick>),
    Outcome(Option<Outcome>),
    Turn(Who),
    Playable(Vec<CardKind>),
    Revealed(Who, Vec<CardKind>),
    Kept(Who, Vec<CardKind>),
    Signals(&'a [String]),
    Text(CardKind, &'a str),
    Rejects(&'a str, Option<&'a str>),
}

/// The entity that is that one, from 0, of those that entered as its kind. Each of a test's own has a kind to itself.
#[derive(Clone, Copy)]
pub(super) struct Who(pub EntityKind, pub usize);

/// Everything that a word of an answer could mean. The question decides.
pub(super) struct Pick {
    pub who: Option<Who>,
    pub card: Option<CardKind>,
    pub ability: Option<AbilityId>,
    pub value: Option<NamedValueId>,
    pub word: String,
}

struct Planner<'a> {
    content: &'a Content,
    test: &'a CardTest,
    labels: IndexMap<String, &'a str>,
    entered: usize,
    tables: slice::Iter<'a, TableDef>,
    problems: Vec<Problem>,
}

pub(super) fn plan<'a>(content: &'a Content, test: &'a CardTest) -> Result<Vec<Spanned<Planned<'a>>>, Vec<Diagnostic>> {
    let (labels, tables) = (IndexMap::new(), test.tables.iter());
    let mut planner = Planner { content, test, labels, entered: 0, tables, problems: Vec::new() };
    let mut steps = Vec::new();
    for step in &test.steps {
        if planner.problems.len() < limits::DIAGNOSTICS {
            steps.extend(planner.step(step).map(|value| Spanned { value, span: step.span }));
        }
    }
    let problems = planner.problems.into_iter().take(limits::DIAGNOSTICS);
    if problems.len() == 0 {
        Ok(steps)
    } else {
        Err(problems.map(|problem| content.pack.sources.diagnostic(problem)).collect())
    }
}

impl<'a> Planner<'a> {
    fn step(&mut self, step: &'a Spanned<Step>) -> Option<Planned<'a>> {
        Some(Planned::Expect(match &step.value {
            Step::Player(label, entity) => return self.enter(label, entity.side.as_deref().map_or(1, |side| *side)),
            Step::Foe(label, entity) => return self.enter(label, entity.side.as_deref().map_or(2, |side| *side)),
            Step::Seed(seed) => return Some(Planned::Seed(*seed)),
            Step::Table(_) => return self.tables.next().map(Planned::Table),
            Step::Refused(inner, words) => return Some(Planned::Refused(self.input(inner)?, words.as_deref())),
            Step::Expect(who, condition) => {
                let (who, mut notes) = (self.entity(who), Notes::default());
                let setting = Setting::condition().on_table(self.is_table(who));
                link::formula(&self.content.pack, condition, setting, None, &mut notes);
                self.take_errors(condition, notes);
                Expectation::Holds(who?, condition)
            }
            Step::ExpectZone(who, zone, cards) => {
                let (who, zone) = (self.entity(who), self.resolve(Expected::Zone, zone));
                let cards = self.cards(cards);
                Expectation::Zone(who?, zone?.zone()?, cards)
            }
            Step::ExpectQuestion(who, candidates) => {
                let (who, candidates) = (self.entity(who), self.picks(candidates));
                Expectation::Question(who?, candidates)
            }
            Step::ExpectOutcome(outcome) => Expectation::Outcome(self.outcome(outcome)?),
            Step::ExpectTurn(who) => Expectation::Turn(self.entity(who)?),
            Step::ExpectPlayable(cards) => Expectation::Playable(self.cards(cards)),
            Step::ExpectRevealed(who, cards) => {
                let (who, cards) = (self.entity(who), self.cards(cards));
                Expectation::Revealed(who?, cards)
            }
            Step::ExpectKept(who, cards) => {
                let (who, cards) = (self.entity(who), self.cards(cards));
                Expectation::Kept(who?, cards)
            }
            Step::ExpectSignals(signals) => Expectation::Signals(signals),
            Step::ExpectText(card, text) => Expectation::Text(self.card(card)?, text),
            Step::Rejects(script, fragment) => Expectation::Rejects(script, fragment.as_deref()),
            _ => return self.input(step).map(Planned::Do),
        }))
    }

    fn input(&mut self, step: &Spanned<Step>) -> Option<Input> {
        Some(match &step.value {
            Step::Start => Input::Start,
            Step::EndTurn => Input::EndTurn,
            Step::Cancel => Input::Cancel,
            Step::Answer(picks) => Input::Answer(self.picks(picks)),
            Step::Run(who, text, target) => {
                let (who, mut notes) = (self.entity(who), Notes::default());
                let setting = Setting::of(Place::Host, &self.content.pack).on_table(self.is_table(who));
                let script = link::script_in(&self.content.pack, text, Place::Host, setting, None, &mut notes);
                self.take_errors(text, notes);
                let target = self.target(target);
                Input::Run(who?, ParsedTokenSet::new(self.content, script), target)
            }
            Step::Play(card, target) => {
                let (card, target) = (self.card(card), self.target(target));
                Input::Play(card?, target)
            }
            Step::Activate(who, status, target) => {
                let (who, status, target) =
                    (self.entity(who), self.resolve(Expected::Status, status), self.target(target));
                Input::Activate(who?, status?.counter()?, target)
            }
            Step::Use(ability, holder, target) => {
                let (ability, holder, target) =
                    (self.ability(ability), self.picks(holder.as_slice()), self.target(target));
                Input::Use(ability?, holder.into_iter().next(), target)
            }
            _ => {
                self.problems.push(Problem::new(step.span, "only an action or an answer can be refused"));
                return None;
            }
        })
    }

    fn enter(&mut self, label: &'a Word, side: u32) -> Option<Planned<'a>> {
        if self.labels.insert(fold(label).into_owned(), label).is_some() {
            self.problems.push(Problem::new(label.span, format!("this test already has an entity {}", quoted(label))));
        }
        self.entered += 1;
        Some(Planned::Enter(*self.test.entities.get(self.entered - 1)?, side))
    }

    fn take_errors(&mut self, text: &Word, notes: Notes) {
        let errors = notes.problems.into_iter().map(|(problem, _)| problem).filter(|it| it.severity == Severity::Error);
        self.problems.extend(
            errors
                .map(|problem| Problem { span: self.content.pack.sources.within(text.span, problem.span), ..problem }),
        );
    }

    /// A summoned entity has no label, so it goes by its id, and from the second on by `id#2`.
    fn labelled(&self, label: &str) -> Option<Who> {
        if let Some(place) = self.labels.get_index_of(&*fold(label)) {
            return Some(Who(*self.test.entities.get(place)?, 0));
        }
        let (id, number) = label.split_once('#').unwrap_or((label, "1"));
        let table = || self.content.pack.table.filter(|_| fold(label) == "table");
        Some(Who(self.content.find(id).or_else(table)?, number.parse::<usize>().ok()?.checked_sub(1)?))
    }

    fn is_table(&self, who: Option<Who>) -> bool {
        who.is_some_and(|Who(kind, _)| self.content.pack.table == Some(kind))
    }

    fn entity(&mut self, label: &Word) -> Option<Who> {
        let found = self.labelled(label);
        if found.is_none() {
            let problem = Problem::missing(label.span, "Player or Foe", label)
                .hint("a label comes from an earlier step of the same test");
            self.problems.push(problem.maybe_hint(did_you_mean(label, self.labels.values().copied())));
        }
        found
    }

    fn target(&mut self, label: &Option<Word>) -> Option<Who> {
        self.entity(label.as_ref()?)
    }

    fn resolve(&mut self, expected: Expected, name: &Word) -> Option<Symbol> {
        link::resolve(&self.content.pack, expected, name, name.span).map_err(|problem| self.problems.push(problem)).ok()
    }

    fn card(&mut self, name: &Word) -> Option<CardKind> {
        self.resolve(Expected::Card, name)?.card()
    }

    fn cards(&mut self, list: &[Spanned<Listed>]) -> Vec<CardKind> {
        link::listed(&self.content.pack, list, |_, found| {
            self.problems.extend(found.err());
            self.problems.len() < limits::DIAGNOSTICS
        })
    }

    fn ability(&mut self, id: &Word) -> Option<AbilityId> {
        let found = self.content.find(id);
        if found.is_none() {
            let hint = self.content.meant::<AbilityId>(id);
            self.problems.push(Problem::missing(id.span, "ability", id).maybe_hint(hint));
        }
        found
    }

    fn picks(&mut self, words: &[Word]) -> Vec<Pick> {
        let picks = words.iter().map(|word| {
            let is_plain = ["yes", "no"].contains(&&*fold(word)) || word.parse::<i64>().is_ok();
            let (who, card) = (self.labelled(word), self.content.find(word));
            let (ability, value) = (self.content.find(word), self.content.find(word));
            if !is_plain && who.is_none() && card.is_none() && ability.is_none() && value.is_none() {
                let known =
                    self.labels.values().copied().chain(Expected::Card.names(&self.content.pack)).chain(["yes", "no"]);
                let renamed =
                    self.content.renamed::<CardKind>(word).or_else(|| self.content.renamed::<AbilityId>(word));
                let hint = renamed.or_else(|| did_you_mean(word, known));
                self.problems.push(Problem::missing(word.span, "label or card", word).maybe_hint(hint));
            }
            Pick { who, card, ability, value, word: word.value.clone() }
        });
        picks.collect()
    }

    fn outcome(&mut self, word: &Word) -> Option<Option<Outcome>> {
        let outcome = match &*fold(word) {
            "none" => Some(None),
            "draw" => Some(Some(Outcome::Draw)),
            "defeat" => Some(Some(Outcome::Defeat)),
            side => side.parse().ok().map(|side| Some(Outcome::Won(side))),
        };
        if outcome.is_none() {
            self.problems.push(Problem::new(word.span, "an outcome is a side's number, `Draw`, `Defeat` or `None`"));
        }
        outcome
    }
}
