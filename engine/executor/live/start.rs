//! Where a dry run starts: at a play, at an event that is supposed for a trigger, or at an open question.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::{DryRuns, LiveAmounts, Observer};
use crate::engine::base::{Fraction, HookId, IntoMap};
use crate::engine::executor::machine::{Agent, Choice, Event, Group, Machine, Pausable, QuestionKind};
use crate::engine::executor::rules::{Opening, Payment, Playing, Task, Terms, play};
use crate::engine::language::{Base, Expr, Found, Known, Mention, Sets, Topic, Whom};
use crate::engine::model::{Act, Arg, Content, Origin, Pack, ParsedTokenSet, Place, Script};
use crate::engine::state::{EntityId, GameState, Listener, Thing};

/// An action that waits at a question.
pub(crate) struct Paused<'a> {
    pub machine: &'a Machine,
    pub task: &'a Task,
    /// The script of an action that runs one.
    pub host: Option<&'a ParsedTokenSet>,
    /// The nodes that the question governs, with its own.
    pub nodes: Range<u32>,
    pub script: &'a Script,
}

#[derive(Clone, Copy)]
pub(super) enum Start<'a> {
    /// One that `responds` is run with no event.
    Play {
        opening: Opening,
        responds: bool,
    },
    Trigger(Listener, Event),
    /// With no choice, the answer falls as a roll does.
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
            Self::Play { opening, .. } => [None, opening.target],
            Self::Trigger(_, event) => [Some(event.source), event.target],
            Self::Answer(..) => [None, None],
        }
    }

    /// The scripts whose numbers are watched, with any that run between them.
    pub fn scripts<'s>(self, pack: &'s Pack, state: &'s GameState) -> Vec<&'s Script>
    where
        'a: 's,
    {
        match self {
            Self::Play { opening, .. } => {
                let Terms { script, usage, .. } = opening.terms(pack, state);
                let grants = if let Playing::Card(card, _) = opening.what { state[card].grants() } else { &[] };
                let pay = usage.pay.map(|pay| &pack.scripts[pay]);
                [script].into_iter().chain(pay).chain(grants.iter().map(|it| it.script.get(pack))).collect()
            }
            Self::Trigger(listener, _) => {
                pack.hooks[listener.hook].trigger().map(|it| &pack.scripts[it.script]).into_iter().collect()
            }
            Self::Answer(paused, _) => vec![paused.script],
        }
    }

    pub fn begin(self, m: &mut Machine, observer: &mut Observer) -> Going<'a> {
        match self {
            Self::Play { opening, responds } => {
                observer.nesting = usize::from(matches!(opening.what, Playing::Ability(..) | Playing::Use(..)));
                observer.supposes_event = responds;
                observer.between_statements(Some(0));
                Going::Play(opening)
            }
            Self::Trigger(listener, event) => {
                (observer.nesting, observer.supposes_event) = (1, true);
                observer.between_statements(Some(0));
                Going::Trigger(listener, event)
            }
            Self::Answer(paused, choice) => {
                m.go_on_from(paused.machine);
                (observer.nesting, observer.nodes) = (m.nesting(), Some(paused.nodes.clone()));
                if let Some(choice) = choice {
                    m.answer(&[choice]);
                } else {
                    observer.doubt();
                    m.answer_by_chance();
                }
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
        let starts = |runs: &mut Self| {
            runs.unknown = Arc::new(paused.secret_nodes(&runs.content.pack));
            let picks_one = paused.machine.question().is_some_and(|it| *it.picks().end() == 1);
            match paused.machine.question().map(|it| (it.kind(), it.candidates())) {
                Some((QuestionKind::YesOrNo, _)) => vec![Start::Answer(paused, Some(Choice::Yes))],
                Some((QuestionKind::Option, all)) if picks_one => {
                    all.iter().map(|&it| Start::Answer(paused, Some(it))).collect()
                }
                Some((QuestionKind::Option | QuestionKind::Cards | QuestionKind::Order, _)) => {
                    vec![Start::Answer(paused, None)]
                }
                Some((
                    QuestionKind::Entity | QuestionKind::Number | QuestionKind::Value | QuestionKind::Response,
                    _,
                ))
                | None => Vec::new(),
            }
        };
        self.within_limits(starts).into_iter().next().unwrap_or_default()
    }

    /// Says whether that may be played as a response. If so, nothing is known from its first use of the event on.
    pub(super) fn forget_event(&mut self, opening: Opening) -> bool {
        let pack = &*self.content.pack;
        let Terms { script, usage, .. } = opening.terms(pack, self.machine.state());
        if usage.windows.is_empty() {
            return false;
        }
        let uses_it = |script| &nodes_on_event(script, true) | &nodes_on_parties(script);
        let mut unknown = uses_it(script);
        unknown.extend(usage.pay.filter(|&pay| !uses_it(&pack.scripts[pay]).is_empty()).map(|_| 0));
        self.unknown = Arc::new(unknown);
        true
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
        let living = || state.entities().filter(|(_, it)| it.is_alive() && !it.is_table()).map(|(id, _)| id);
        let is_subject =
            |&it: &EntityId| if about == Whom::Everyone { it == owner } else { hook.concerns(state, holder, it) };
        let table = state.table().filter(|_| about == Whom::Everyone || window.is_about_a_counter());
        let parties = living().chain(table).filter(is_subject).flat_map(|subject| {
            let others = living().take(if has_other { usize::MAX } else { 0 }).filter(move |&other| other != subject);
            others.chain([subject]).map(move |other| (subject, other))
        });
        self.unknown = Arc::new(nodes_on_event(script, matches!(hook.origin, Origin::Card(_))));
        let starts = parties.take(super::MOST_STARTS + 1).map(|(subject, other)| {
            let (source, target) = if about == Whom::Source { (subject, other) } else { (other, subject) };
            let event = Event::new(&Agent::GAME, window, target, Fraction::ONE);
            Start::Trigger(listener, Event { about: subject, source, card: Group::NOBODY, ..event })
        });
        let starts = starts.collect();
        self.work_left -= (state.entities.len() + script.nodes.len()) as i64;
        Some(starts)
    }
}

impl Paused<'_> {
    /// The values of the LETs before the question that who is asked may know, by slot.
    pub fn known_lets(&self, pack: &Pack) -> BTreeMap<u32, Fraction> {
        let are_known = self.machine.known_to_asked(pack).own;
        let known = self.earlier_lets(pack).filter(|&(_, is_constant)| are_known || is_constant);
        known.filter_map(|(slot, _)| Some((slot, self.machine.asking_value(slot)?))).into_map()
    }

    /// The slot of each, those of a `Pay` first, and whether it is a constant.
    fn earlier_lets(&self, pack: &Pack) -> impl Iterator<Item = (u32, bool)> {
        let pay = if let Place::Script(origin) = self.script.place {
            pack.usage_of(origin).and_then(|it| it.pay)
        } else {
            None
        };
        let of_pay = (0..pay.map_or(0, |pay| pack.scripts[pay].hands_on.len() as u32)).map(|slot| (slot, false));
        of_pay.chain(self.script.nodes[..self.nodes.start as usize].iter().filter_map(|node| match &node.act {
            Act::Let(slot, value) => Some((*slot, value.constant().is_some())),
            Act::Name(slot, _) => Some((*slot, false)),
            _ => None,
        }))
    }

    /// The nodes that use a value which the script holds, and who is asked may not know.
    fn secret_nodes(&self, pack: &Pack) -> BTreeSet<u32> {
        let known = self.machine.known_to_asked(pack);
        let secret_lets = self.earlier_lets(pack).filter(|&(_, is_constant)| !known.own && !is_constant);
        let secret_lets: BTreeSet<_> = secret_lets.map(|(slot, _)| slot).collect();
        let is_secret = |mention: Mention<'_>| match mention {
            Mention::Expr(Expr::Let(slot)) | Mention::Base(Base::Found(Found::Named(slot))) => {
                secret_lets.contains(slot)
            }
            Mention::Base(Base::Found(Found::Unpicked(_))) => !known.own,
            Mention::Expr(expr) => *expr == Expr::Result && !known.own,
            Mention::Base(_) => false,
        };
        let uses_one = |act: &Act| act.mentions(&is_secret) || !known.event && uses_event(act);
        self.nodes.clone().filter(|&at| uses_one(&self.script.nodes[at as usize].act)).collect()
    }
}

/// The nodes of a trigger that use more of its event than a run supposes. A condition does not count, since both its
/// ways are tried.
fn nodes_on_event(script: &Script, is_of_a_card: bool) -> BTreeSet<u32> {
    // Until the script selects something, any trigger but a card's has the event's card selected.
    let (mut selected_until, mut found) = (0, BTreeSet::new());
    for (at, node) in (0..).zip(&script.nodes).filter(|(_, node)| !matches!(node.act, Act::Require(_))) {
        let selects_it = !is_of_a_card && at >= selected_until;
        let names_it = |base: &Base| *base == Base::CARD || selects_it && *base == Base::SELECTION;
        let is_its_card = |it: Mention<'_>| matches!(it, Mention::Base(base) if names_it(base));
        found.extend((uses_event(&node.act) || node.act.mentions(&is_its_card)).then_some(at));
        match &node.act {
            Act::Call(call) if call.sets.is_some_and(Sets::is_selection) => {
                selected_until = selected_until.max(node.end)
            }
            Act::Reset => selected_until = 0,
            _ => {}
        }
    }
    found
}

/// The nodes of a response that use the SOURCE or the TARGET of its event. A condition does not count.
fn nodes_on_parties(script: &Script) -> BTreeSet<u32> {
    let (mut aimed_until, mut found) = (0, BTreeSet::new());
    for (at, node) in (0..).zip(&script.nodes).filter(|(_, node)| !matches!(node.act, Act::Require(_))) {
        let is_a_party = |it: Mention<'_>| match it {
            Mention::Base(Base::Known(known)) => {
                matches!(known, Known::Source | Known::Original) || *known == Known::Target && at >= aimed_until
            }
            Mention::Base(_) | Mention::Expr(_) => false,
        };
        found.extend(node.act.mentions(&is_a_party).then_some(at));
        match node.act {
            Act::SetTarget(_) => aimed_until = aimed_until.max(node.end),
            Act::Reset => aimed_until = 0,
            _ => {}
        }
    }
    found
}

/// Whether it does something with the event's amount, tags or counter. A change to the amount itself does not count.
fn uses_event(act: &Act) -> bool {
    let is_of_event = |it: Mention<'_>| {
        it.is_games_own() || matches!(it, Mention::Expr(Expr::Intensity | Expr::EventIs(_) | Expr::CounterIs(_)))
    };
    let drains_it = matches!(act, Act::Call(call) if call.arguments.iter().any(|it| matches!(it, Arg::Intensity)));
    drains_it || !matches!(act, Act::Modify(_)) && act.mentions(&is_of_event)
}
