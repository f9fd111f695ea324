//! Checks what a test expects, and says what was there instead.

use indexmap::IndexSet;

use std::collections::BTreeSet;

use super::plan::{Expectation, Who};
use super::trial::{Halt, Trial};
use crate::engine::base::name::{fold, quoted};
use crate::engine::base::{CardKind, Diagnostic, Problem, ZoneId};
use crate::engine::model::Place;
use crate::engine::state::{EntityId, Outcome};
use crate::engine::syntax;
use crate::engine::syntax::{Form, Operator, Term};
use crate::formats::Span;

/// What is wrong, and what was found.
type Miss = (String, Option<String>);

const MOST_LISTED: usize = 40;

fn miss(what: &str, found: String) -> Result<(), Miss> {
    Err((what.to_owned(), Some(found)))
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!(
        "[{}]",
        items
            .enumerate()
            .take(MOST_LISTED + 1)
            .map(|(index, item)| if index < MOST_LISTED { item } else { "…".into() })
            .collect::<Vec<_>>()
            .join(", ")
    )
}

impl Trial<'_> {
    pub(super) fn expect(&mut self, expectation: &Expectation<'_>, at: Span) -> Result<(), Problem> {
        self.check(expectation).map_err(|(message, found)| Problem::new(at, message).maybe_hint(found))
    }

    fn who(&self, who: Who) -> Result<EntityId, Miss> {
        self.entity(who).map_err(|(Halt::Mistake(why) | Halt::Refused(why))| (why, None))
    }

    fn check(&mut self, expectation: &Expectation<'_>) -> Result<(), Miss> {
        let (game, state) = (&self.game, self.game.state());
        match *expectation {
            Expectation::Holds(who, condition) => self.check_condition(self.who(who)?, condition),
            Expectation::Zone(who, zone, ref expected) => match state.zone(self.who(who)?, zone) {
                cards if cards.iter().map(|&card| state[card].kind()).eq(expected.iter().copied()) => Ok(()),
                cards => miss(
                    "the zone holds other cards",
                    format!("it holds {}", list(cards.iter().map(|&card| game.narrator().card(card)))),
                ),
            },
            Expectation::Question(who, ref expected) => {
                let question = game.question().ok_or(("no question is open".to_owned(), None))?;
                let listed =
                    self.choices(question, expected).map(|choices| choices.into_iter().collect::<BTreeSet<_>>());
                let same =
                    question.choice(expected.len()).is_none() && listed.is_ok_and(|it| it.len() == expected.len());
                if same && question.asked() == self.who(who)? {
                    Ok(())
                } else {
                    Err(("another question is open".to_owned(), self.open_question()))
                }
            }
            Expectation::Outcome(expected) => match game.outcome() {
                outcome if outcome == expected => Ok(()),
                Some(Outcome::Won(side)) => miss("the outcome is another", format!("side {side} has won")),
                Some(Outcome::Draw) => miss("the outcome is another", "it is a draw".to_owned()),
                Some(Outcome::Defeat) => miss("the outcome is another", "it is a defeat".to_owned()),
                None => miss("the outcome is another", "the encounter is not over".to_owned()),
            },
            Expectation::Turn(who) => match state.turn.entity {
                entity if entity == Some(self.who(who)?) => Ok(()),
                Some(other) => miss("it is another's turn", format!("it is {}'s", game.narrator().entity(other))),
                None => miss("it is another's turn", "it is nobody's".to_owned()),
            },
            Expectation::Playable(ref expected) => {
                let hand = game.player().map_or(&[][..], |player| state.zone(player, ZoneId::HAND));
                let playable = hand.iter().filter(|&&card| game.can_play(card).is_ok());
                self.compare_in_any_order(playable.map(|&it| state[it].kind()), expected, "other cards can be played")
            }
            Expectation::Kept(who, ref expected) => {
                let next = game.export(self.who(who)?).map_err(|_| ("it goes on to no next fight".to_owned(), None))?;
                self.compare_in_any_order(
                    next.cards().iter().map(|(_, it)| it.kind()),
                    expected,
                    "it keeps other cards",
                )
            }
            Expectation::Revealed(who, ref expected) => {
                let who = self.who(who)?;
                let from = self.revealed_seen.insert(who, self.revealed.len()).unwrap_or(0);
                let shown = self.revealed.iter().skip(from).filter(|(_, to)| to.is_none_or(|to| to == who));
                self.compare(&shown.map(|(kind, _)| *kind).collect::<Vec<_>>(), expected, "other cards were revealed")
            }
            Expectation::Signals(expected) => match std::mem::take(&mut self.signals) {
                sent if sent.iter().map(|it| by_name(it)).eq(expected.iter().map(|it| by_name(it))) => Ok(()),
                sent => miss(
                    "other signals were sent",
                    format!("they were {}", list(sent.iter().map(|signal| format!("\"{signal}\"")))),
                ),
            },
            Expectation::Text(card, expected) => match game.content().card_text(card).to_string() {
                text if text == expected => Ok(()),
                text => miss("the card has another text", format!("it reads \"{text}\"")),
            },
            Expectation::Rejects(script, fragment) => {
                let errors = game
                    .content()
                    .parse_for(Place::Card, script)
                    .err()
                    .ok_or(("this script is accepted".to_owned(), None))?;
                let said = |error: &Diagnostic| {
                    [Some(error.message()), error.hint()].into_iter().flatten().collect::<Vec<_>>().join("; ")
                };
                match fragment
                    .filter(|fragment| !errors.iter().any(|error| fold(&said(error)).contains(&*fold(fragment))))
                {
                    Some(fragment) => {
                        miss(&format!("its error does not mention {}", quoted(fragment)), said(&errors[0]))
                    }
                    None => Ok(()),
                }
            }
        }
    }

    fn compare_in_any_order(
        &self,
        found: impl Iterator<Item = CardKind>,
        expected: &[CardKind],
        what: &str,
    ) -> Result<(), Miss> {
        let (mut found, mut expected) = (found.collect::<Vec<_>>(), expected.to_vec());
        found.sort_unstable();
        expected.sort_unstable();
        self.compare(&found, &expected, what)
    }

    fn compare(&self, found: &[CardKind], expected: &[CardKind], what: &str) -> Result<(), Miss> {
        let ids = found.iter().map(|&kind| self.game.content().about(kind).id().to_owned());
        if found == expected { Ok(()) } else { miss(what, format!("they are {}", list(ids))) }
    }

    fn check_condition(&self, me: EntityId, condition: &str) -> Result<(), Miss> {
        if self.game.evaluate(me, condition).map_err(|errors| (errors[0].message().to_owned(), None))?.is_true() {
            return Ok(());
        }
        let mut readings = IndexSet::new();
        syntax::read_formula(condition).iter().for_each(|term| readings_in(term, &mut readings));
        let values = readings
            .iter()
            .take(MOST_LISTED)
            .filter_map(|text| Some(format!("{text} is {}", self.game.evaluate(me, text).ok()?)));
        let values = values.collect::<Vec<_>>().join(", ");
        Err((
            format!("this does not hold for {}", self.game.narrator().entity(me)),
            (!values.is_empty()).then_some(values),
        ))
    }
}

/// A signal's name ignores letter case, and its texts do not.
fn by_name(signal: &str) -> (String, &str) {
    let (name, values) = signal.split_once(' ').unwrap_or((signal, ""));
    (fold(name).into_owned(), values)
}

/// The parts of a condition that read the game.
fn readings_in(term: &Term, found: &mut IndexSet<String>) {
    match &term.form {
        Form::Group(inner) | Form::Negate(inner) | Form::Not(inner) => readings_in(inner, found),
        Form::Chain(first, rest) if !matches!(rest[0].0, Operator::Is | Operator::IsNot | Operator::In) => {
            readings_in(first, found);
            rest.iter().for_each(|(_, term)| readings_in(term, found));
        }
        Form::Chain(..) => drop(found.insert(format!("({term})"))),
        Form::Path(_) => drop(found.insert(term.to_string())),
        Form::Number(_) | Form::Dice(_) | Form::Text(_) => {}
    }
}
