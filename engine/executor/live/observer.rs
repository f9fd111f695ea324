//! Watches one dry run: the amounts that its script asks for, and what the windows make of them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use crate::engine::base::Fraction;
use crate::engine::executor::machine::{Agent, Event, Machine};
use crate::engine::language::{Whom, Window};
use crate::engine::model::{Arg, Call, Origin, Pack};
use crate::engine::state::{Change, ChangeKind, Generator, Listener, Thing};

/// A point at which a run could have gone another way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fork {
    /// The requirement, CHOOSEONE or empty loop at that instruction.
    At(u32),
    /// Whether those at 0 health die.
    Deaths,
    /// Whether a play that was cancelled goes on.
    Cancelled,
}

/// One way to go at a fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turning {
    /// Of the play: the script is part 0, and each grant another.
    part: u32,
    fork: Fork,
    way: u32,
}

/// One amount of one statement, for one recipient.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    /// The part, the instruction and the parameter.
    pub place: (u32, u32, usize),
    pub recipient: Option<Thing>,
    /// What the script asks for, what its own side's windows make of that, and what all of them do.
    /// Each is `None` if it hangs on chance, an answer or a hidden card.
    pub asked: Option<Fraction>,
    pub sent: Option<Fraction>,
    pub received: Option<Fraction>,
    /// A trigger cancelled it, or took from it at the expense of its own stacks.
    pub is_shielded: bool,
    /// The run was uncertain before it was through its windows.
    pub follows_chance: bool,
    /// Its statement has had another recipient.
    pub follows_others: bool,
    /// A condition before it has gone a way that was made up with the event.
    pub follows_a_guess: bool,
    /// The windows that it goes through, and those of them that it has yet to.
    pub all_windows: &'static [Window],
    windows: &'static [Window],
}

impl Turning {
    pub const NOBODY_DIES: Self = Self { part: 0, fork: Fork::Deaths, way: 0 };

    pub fn is_a_death(self) -> bool {
        self.fork == Fork::Deaths && self.way == 1
    }
}

#[derive(Debug, Default)]
pub(crate) struct Observer {
    /// The number of the way in which its rolls and answers fall; and once it has ended, in how many they could have,
    /// unless in too many.
    pub(super) way: u32,
    pub(super) among: Option<u32>,
    roll_mark: u32,
    /// The ways that this run is made to go.
    pub(super) supposed: Vec<Turning>,
    /// The sighting whose shields are undone, so as to see what it would have been without them.
    pub(super) unshielded: Option<usize>,
    /// How many triggers and abilities are running around the watched script's statements.
    pub(super) nesting: usize,
    /// The run is of a trigger whose event is made up, so any condition could go either way.
    pub(super) supposes_event: bool,
    has_guessed: bool,
    /// The nodes that use a value which the run has made up, or must not tell.
    unknown: Arc<BTreeSet<u32>>,
    /// The nodes that are watched, if not all: a question's own, and those that it governs.
    pub(super) nodes: Option<Range<u32>>,
    has_left_them: bool,

    pub(super) sightings: Vec<Sighting>,
    /// The node of each command that has fired, and whether the run was uncertain by then.
    pub(super) firings: Vec<(u32, bool)>,
    /// The ways that it went; and those it did not, each with whether chance or an answer could lead there.
    pub(super) taken: Vec<Turning>,
    pub(super) not_taken: Vec<(Turning, bool)>,
    /// Something has hung on chance, an answer or a hidden card: in the run so far, and in the statement at hand.
    pub(super) is_uncertain: bool,
    statement_is_uncertain: bool,
    /// The run has read a card that it has only as a blank, or such a value, so no later number is to be trusted.
    has_read_a_blank: bool,

    part: u32,
    /// The sightings of the statement that is firing, from that of the recipient at hand.
    firing: Range<usize>,
    /// While a sighting's window is open: which sighting, and how long the journal was when the latest trigger began.
    following: Option<(usize, usize)>,
}

impl Machine {
    /// Shows the observer of a dry run what the watched script is doing.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn observe(&mut self, look: impl FnOnce(&mut Observer, &Self)) {
        if self.is_stepping() {
            // Otherwise what it captures is laid out in memory before the test.
            self.show_observer(std::hint::black_box(look));
        }
    }

    #[cold]
    fn show_observer(&mut self, look: impl FnOnce(&mut Observer, &Self)) {
        if let Some(mut observer) = self.observer.take() {
            let mark = self.state().generator.roll_mark();
            let has_rolled = std::mem::replace(&mut observer.roll_mark, mark) != mark;
            if self.ledger.secrets.first.take().is_some() || has_rolled {
                observer.doubt();
            }
            observer.has_read_a_blank |= self.ledger.secrets.has_read;
            if self.nesting() == observer.nesting && !observer.has_left_them {
                look(&mut observer, self);
            }
            self.observer = Some(observer);
        }
    }

    /// The way that a fork goes. That is `way` itself, unless a dry run supposes the other.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn suppose(&mut self, fork: Fork, way: bool) -> bool {
        if self.is_stepping() { self.suppose_one_of(fork, way.into(), 2) == 1 } else { way }
    }

    #[cold]
    pub(crate) fn suppose_one_of(&mut self, fork: Fork, mut way: u32, ways: u32) -> u32 {
        let mut is_guessed = false;
        self.observe(|observer, _| is_guessed = observer.guesses(fork));
        if is_guessed {
            way = (way + self.fall(ways)) % ways;
            // That is no roll of the script's, so a formula after it is as good as before.
            let mark = self.state().generator.roll_mark();
            self.observer.iter_mut().for_each(|observer| observer.roll_mark = mark);
        }
        self.observe(|observer, _| way = observer.turn(fork, way, ways));
        way
    }

    /// A number below `count`, by the way in which a dry run's rolls fall.
    pub(super) fn fall(&mut self, count: u32) -> u32 {
        self.ledger.roll(&Agent::GAME.cause, |generator| generator.below(count))
    }

    /// Answers the open question in the same way.
    pub(super) fn answer_by_chance(&mut self) {
        let picks = self.question().cloned().map(|question| question.sample(|count| self.fall(count)));
        self.answer(&picks.unwrap_or_default());
    }
}

impl Observer {
    pub(super) fn new(way: u32, supposed: &[Turning], unshielded: Option<usize>, unknown: Arc<BTreeSet<u32>>) -> Self {
        let roll_mark = Generator::falling(way).roll_mark();
        Self { way, roll_mark, supposed: supposed.to_vec(), unshielded, unknown, ..Self::default() }
    }

    /// What is happening now hangs on chance, an answer or a hidden card.
    pub(super) fn doubt(&mut self) {
        (self.is_uncertain, self.statement_is_uncertain) = (true, true);
        self.sightings[self.firing.clone()].iter_mut().for_each(|it| it.follows_chance = true);
    }

    /// The script is between two statements. `next` is none if the run has ended.
    pub fn between_statements(&mut self, next: Option<u32>) {
        (self.statement_is_uncertain, self.firing.start) = (false, self.firing.end);
        self.has_read_a_blank |= next.is_some_and(|next| self.unknown.contains(&next));
        if let Some(nodes) = &self.nodes {
            self.has_left_them |= next.is_none_or(|next| !nodes.contains(&next));
        }
    }

    /// Whether the run need go no further: it has left the watched nodes, or the unshielded sighting is complete.
    pub(super) fn has_seen_enough(&self) -> bool {
        self.has_left_them || self.unshielded.is_some_and(|index| self.firing.start > index)
    }

    pub fn begin_grant(&mut self) {
        self.part += 1;
    }

    /// Whether a fork is to fall as a roll does, since it may hang on an event that is made up.
    fn guesses(&mut self, fork: Fork) -> bool {
        let guesses = self.supposes_event && matches!(fork, Fork::At(_));
        self.has_guessed |= guesses;
        guesses && self.supposed(fork).is_none()
    }

    fn part_of(&self, fork: Fork) -> u32 {
        if let Fork::At(_) = fork { self.part } else { 0 }
    }

    fn supposed(&self, fork: Fork) -> Option<u32> {
        self.supposed.iter().find(|it| (it.part, it.fork) == (self.part_of(fork), fork)).map(|it| it.way)
    }

    fn turn(&mut self, fork: Fork, way: u32, ways: u32) -> u32 {
        let taken = Turning { part: self.part_of(fork), fork, way: self.supposed(fork).unwrap_or(way) };
        // A loop comes by the same few forks again and again.
        if !self.taken.iter().rev().take(16).any(|it| *it == taken) {
            // A roll or an answer can reach a later condition through RESULT, a LET name or a counter.
            let hangs_on_chance = (self.is_uncertain || self.supposes_event) && matches!(fork, Fork::At(_));
            let others = (0..ways).filter(|way| *way != taken.way).map(|way| Turning { way, ..taken });
            self.taken.push(taken);
            self.not_taken.extend(others.map(|other| (other, hangs_on_chance)));
        }
        taken.way
    }

    fn see(
        &mut self,
        place: (u32, u32, usize),
        recipient: Option<Thing>,
        asked: Option<Fraction>,
        windows: &'static [Window],
    ) {
        let asked = asked.filter(|_| !self.has_read_a_blank);
        let sent = asked.map(|asked| windows.first().map_or(asked, |window| window.admit(asked)));
        self.sightings.push(Sighting {
            place,
            recipient,
            asked,
            sent,
            received: sent,
            is_shielded: false,
            follows_chance: self.is_uncertain,
            follows_others: false,
            follows_a_guess: self.has_guessed,
            all_windows: windows,
            windows,
        });
    }

    /// A statement of the executor's own has worked out a number, which goes through no window.
    pub fn number(&mut self, at: u32, param: usize, number: Fraction) {
        self.see((self.part, at, param), None, Some(number).filter(|it| !self.is_uncertain && it.is_whole()), &[]);
    }

    /// A command has worked out its recipients, each with its varying amounts.
    pub fn fire<'a>(
        &mut self,
        pack: &Pack,
        at: u32,
        call: &Call,
        recipients: impl Iterator<Item = (Thing, &'a [Fraction])>,
    ) {
        let first = self.sightings.len();
        self.firings.push((at, self.is_uncertain));
        for (recipient, varying) in recipients {
            // Only a command's first amount goes through windows.
            let mut windows = pack.registry.commands[call.command].spec.windows;
            for (param, argument) in call.arguments.iter().enumerate() {
                if let Some(amount) = argument.amount(varying) {
                    let is_known = matches!(argument, Arg::Constant(_)) || !self.is_uncertain;
                    self.see(
                        (self.part, at, param),
                        Some(recipient),
                        is_known.then_some(amount),
                        std::mem::take(&mut windows),
                    );
                }
            }
        }
        self.firing = first..self.sightings.len();
        let by_recipient = self.sightings[first..].chunk_by_mut(|one, next| one.recipient == next.recipient);
        by_recipient.skip(1).flatten().for_each(|it| it.follows_others = true);
    }

    /// Somebody is about to hear a window. It is followed if it is the next that a sighting's amount goes through.
    pub fn open(&mut self, m: &Machine, pack: &Pack, event: &Event) {
        let is_its = |it: &Sighting| {
            let is_amount = |amount| event.intensity == amount || event.intensity == pack.whole(amount).into();
            it.recipient == event.target.map(Thing::Entity)
                && it.windows.contains(&event.window)
                && it.received.is_some_and(is_amount)
        };
        let index =
            self.firing.clone().find(|&index| is_its(&self.sightings[index])).filter(|_| pack.is_before(event.window));
        self.following = index.map(|index| (index, m.ledger.journal().len()));
        if let Some(index) = index {
            let sighting = &mut self.sightings[index];
            let passed = sighting.windows.iter().position(|window| *window == event.window).unwrap_or_default();
            (sighting.windows, sighting.received) = (&sighting.windows[passed + 1..], Some(event.intensity));
            (self.firing.start, self.statement_is_uncertain) = (index, false);
        }
    }

    /// A trigger has run, and left the event like this.
    pub fn heard(&mut self, m: &Machine, pack: &Pack, listener: &Listener, event: &mut Event) {
        let Some((index, began)) = self.following else { return };
        let (sighting, journal) = (&mut self.sightings[index], m.ledger.journal());
        self.following = Some((index, journal.len()));
        if let Some(before) = sighting.received {
            let took_away = event.intensity.abs() < before.abs() && has_paid(pack, listener, &journal[began..]);
            sighting.is_shielded |= event.cancelled || took_away;
            if self.unshielded == Some(index) {
                (event.cancelled, event.intensity) = (false, if took_away { before } else { event.intensity });
            }
            sighting.received = (!self.statement_is_uncertain && !self.has_read_a_blank).then_some(event.intensity);
        }
        if event.window.row().about == Whom::Source {
            sighting.sent = sighting.received;
        }
    }
}

/// Whether a status's trigger, in making these changes, lowered that status on its holder.
fn has_paid(pack: &Pack, listener: &Listener, changes: &[Change]) -> bool {
    let Some(Origin::Status(status)) = pack.hooks.get(listener.hook).map(|hook| hook.origin) else { return false };
    let growth = changes.iter().filter_map(|change| {
        let ChangeKind::Counter { holder, counter, old, new, .. } = *change.kind() else { return None };
        ((holder, counter) == (listener.holder, status)).then(|| i64::from(new).abs() - i64::from(old).abs())
    });
    growth.sum::<i64>() < 0
}
