//! Where a dry run starts: at a play, at an event that is supposed for a trigger, or at an open question.

use std::ops::Range;

use super::{DryRuns, LiveAmounts, Observer};
use crate::engine::base::{Fraction, HookId};
use crate::engine::executor::machine::{Agent, Choice, Event, Group, Machine, Pausable, QuestionKind};
use crate::engine::executor::rules::{Opening, Payment, Playing, Task, play};
use crate::engine::language::{Base, Expr, Known, Mention, Topic, Whom};
use crate::engine::model::{Act, Arg, Content, Node, ParsedTokenSet, Script};
use crate::engine::state::{EntityId, Listener, Thing};

/// An action that waits at a question.
pub(crate) struct Paused<'a> {
    pub machine: &'a Machine,
    pub task: &'a Task,
    /// The script of an action that runs one.
    pub host: Option<&'a ParsedTokenSet>,
    /// The nodes that the question governs, with its own.
    pub nodes: Range<u32>,
    /// Whether who is asked may know what the script has read so far.
    pub knows_values: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Start<'a> {
    Play(Opening),
    /// From that node on, the script may hang on more of the event than is supposed.
    Trigger(Listener, Event, u32),
    /// With no choice, the answer is sampled.
    Answer(&'a Paused<'a>, Option<Choice>),
}

/// A run that has started.
pub(super) enum Going<'a> {
    Play(Opening),
    Trigger(Listener, Event),
    Action(Task, Option<&'a ParsedTokenSet>),
}

impl<'a> Start<'a> {
    /// Those whom it is about. With others, the same way through the script may give other numbers.
    pub fn parties(self) -> [Option<EntityId>; 2] {
        match self {
            Self::Play(opening) => [None, opening.target],
            Self::Trigger(_, event, _) => [Some(event.source), event.target],
            Self::Answer(..) => [None, None],
        }
    }

    pub fn begin(self, m: &mut Machine, observer: &mut Observer, below: impl FnMut(u32) -> u32) -> Going<'a> {
        match self {
            Self::Play(opening) => {
                observer.nesting = usize::from(matches!(opening.what, Playing::Ability(..)));
                Going::Play(opening)
            }
            Self::Trigger(listener, event, unknown_from) => {
                (observer.nesting, observer.unknown_from) = (1, Some(unknown_from));
                observer.between_statements(Some(0));
                Going::Trigger(listener, event)
            }
            Self::Answer(paused, choice) => {
                m.go_on_from(paused.machine);
                (observer.nesting, observer.nodes) = (m.nesting(), Some(paused.nodes.clone()));
                if choice.is_none() || !paused.knows_values {
                    observer.doubt();
                }
                let picks = choice.map(|it| vec![it]).or_else(|| Some(m.question()?.sample(below)));
                m.answer(&picks.unwrap_or_default());
                Going::Action(paused.task.clone(), paused.host)
            }
        }
    }
}

impl Going<'_> {
    pub fn advance(&mut self, m: &mut Machine, content: &Content, payment: &Payment) -> Pausable {
        match self {
            Self::Play(opening) => play(m, content, opening, payment, None),
            Self::Trigger(listener, event) => m.run_trigger(content, *listener, event),
            Self::Action(task, host) => task.advance(m, content, *host),
        }
    }
}

impl DryRuns<'_> {
    /// The live amounts of what an open question governs.
    pub fn after_question(&mut self, paused: &Paused<'_>) -> LiveAmounts {
        let starts = |_: &mut Self| match paused.machine.question().map(|it| (it.kind(), it.candidates())) {
            Some((QuestionKind::YesOrNo, _)) => vec![Start::Answer(paused, Some(Choice::Yes))],
            Some((QuestionKind::Option, all)) => all.iter().map(|&it| Start::Answer(paused, Some(it))).collect(),
            Some((QuestionKind::Cards, _)) => vec![Start::Answer(paused, None)],
            Some((QuestionKind::Entity | QuestionKind::Number, _)) | None => Vec::new(),
        };
        self.within_limits(starts).into_iter().next().unwrap_or_default()
    }

    /// The live amounts of a trigger that is listening, if its window opened now, whoever else had a part in that.
    pub fn of_trigger(&mut self, holder: Thing, id: HookId) -> LiveAmounts {
        self.within_limits(|runs| runs.events_for(holder, id).unwrap_or_default())
            .into_iter()
            .next()
            .unwrap_or_default()
    }

    fn events_for<'s>(&mut self, holder: Thing, id: HookId) -> Option<Vec<Start<'s>>> {
        let (pack, state) = (&*self.content.pack, self.machine.state());
        let (hook, owner) = (&pack.hooks[id], state.owner(holder));
        let (Topic::Window(window), trigger) = (hook.topic, hook.trigger()?) else { return None };
        let mut found = None;
        self.machine.ledger.listeners().each_candidate(hook.topic.key(), owner, holder.card(), |listener, _| {
            self.work_left -= 1;
            found = found.or(Some(*listener).filter(|it| (it.hook, it.holder) == (id, holder)));
        });
        let (listener, script, about) = (found?, &pack.scripts[trigger.script], window.row().about);
        let other_party = match about {
            Whom::Source => Some([Known::Target, Known::Original]),
            Whom::Target => Some([Known::Source; 2]),
            Whom::TurnTaker | Whom::Everyone => None,
        };
        let is_other = |it: &Known| other_party.is_some_and(|all| all.contains(it));
        let names_other = |it: Mention<'_>| matches!(it, Mention::Base(Base::Known(it)) if is_other(it));
        let has_other = script.nodes.iter().any(|node| node.act.mentions(&names_other));
        let living = || state.entities().filter(|(_, it)| it.is_alive()).map(|(id, _)| id);
        let is_subject =
            |&it: &EntityId| if about == Whom::Everyone { it == owner } else { hook.concerns(state, holder, it) };
        let parties = living().filter(is_subject).flat_map(|subject| {
            let others = living().take(if has_other { usize::MAX } else { 0 }).filter(move |&other| other != subject);
            others.chain([subject]).map(move |other| (subject, other))
        });
        let unknown_from = unknown_from(script);
        let starts = parties.take(super::RUNS as usize + 1).map(|(subject, other)| {
            let (source, target) = if about == Whom::Source { (subject, other) } else { (other, subject) };
            let event = Event::new(&Agent::GAME, window, target, Fraction::ONE);
            Start::Trigger(listener, Event { about: subject, source, card: Group::NOBODY, ..event }, unknown_from)
        });
        let starts = starts.collect();
        self.work_left -= (state.entities.len() + script.nodes.len()) as i64;
        Some(starts)
    }
}

/// The first node that may run once a trigger has done something with its event's amount, card, tags or counter.
/// A condition does not count, since both its ways are tried, nor does a change to the amount itself.
fn unknown_from(script: &Script) -> u32 {
    let is_of_event = |mention: Mention<'_>| {
        matches!(
            mention,
            Mention::Base(&Base::CARD | &Base::SELECTION)
                | Mention::Expr(Expr::Intensity | Expr::EventIs(_) | Expr::CounterIs(_) | Expr::Game(..))
        )
    };
    let uses_event = |act: &Act| {
        let drains_it = matches!(act, Act::Call(call) if call.arguments.iter().any(|it| matches!(it, Arg::Intensity)));
        drains_it || !matches!(act, Act::Require(_) | Act::Modify(_)) && act.mentions(&is_of_event)
    };
    let Some(first) = script.nodes.iter().position(|node| uses_event(&node.act)) else { return u32::MAX };
    let is_around =
        |node: &Node| matches!(script.nodes[node.end as usize].act, Act::Again(_)) && node.end as usize > first;
    script.nodes[..first].iter().position(is_around).unwrap_or(first) as u32
}
