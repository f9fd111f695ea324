//! Follows a game's events for one viewer.

use std::collections::BTreeMap;

use super::seeing::Seeing;
use super::sight::Sight;
use super::{Change, Delta, Event, Events, Recipient, Token, Viewer};
use crate::engine::base::limits;
use crate::engine::executor::record;
use crate::engine::game::Game;
use crate::engine::state::{self, Thing};

/// Gives one viewer all the [events](Game::events) that it may see.
///
/// What a hidden card runs is left out, but for its changes. What only runs because a secret has sent a script one way
/// is held back until it leads to something that the viewer sees.
#[derive(Clone, Debug)]
pub struct Watcher {
    viewer: Viewer,
    /// That of the latest step which it has seen.
    serial: u64,
    /// What is under way, the innermost last.
    open: Vec<Open>,
    /// What it has yet to hand over.
    seen: Events,
    /// The bytes of that, and the work of finding it.
    bytes: usize,
}

#[derive(Clone, Debug)]
struct Open {
    event: record::Event,
    /// For a statement: its token as it was seen when it fired, and how each recipient looked then.
    token: Option<(Token, BTreeMap<Thing, Recipient>)>,
    is_told: bool,
}

impl Watcher {
    /// Has the game [keep its events](Game::keep_events). During an action, the first events tell of what is under way.
    pub fn new(game: &mut Game, viewer: impl Into<Viewer>) -> Self {
        game.keep_events(true);
        let (viewer, (serial, open, seen, bytes)) = (viewer.into(), Default::default());
        let (mut watcher, sight) = (Self { viewer, serial, open, seen, bytes }, Sight::of(game, viewer));
        if let Some(recording) = &game.machine.recording {
            watcher.serial = recording.serial;
            recording.under_way().for_each(|event| watcher.begin(sight, event.clone()));
        }
        watcher
    }

    /// What the viewer has seen of the latest step, resolve, cancel, edit, undo or redo. Call it after each of those.
    pub fn events(&mut self, game: &Game) -> Events {
        let serial = game.machine.recording.as_ref().map_or(self.serial, |it| it.serial);
        if std::mem::replace(&mut self.serial, serial) != serial {
            let mut seeing = Seeing::before_changes(game, self.viewer);
            game.events().into_iter().for_each(|event| self.follow(&mut seeing, event));
        }
        let sight = Sight::of(game, self.viewer);
        if game.question().is_some_and(|it| self.viewer.speaks_for(Some(it.asked())))
            && game.interrupted().is_none_or(|it| sight.sees_counter_of(&it))
        {
            self.tell_what_led_here(sight);
        }
        while !game.is_busy() && !self.open.is_empty() {
            self.end();
        }
        self.bytes = 0;
        std::mem::take(&mut self.seen)
    }

    fn follow(&mut self, seeing: &mut Seeing<'_>, event: record::Event) {
        use record::Event as Kept;
        match event {
            Kept::Play(_) | Kept::Trigger(_) | Kept::Statement(_) => self.begin(seeing.sight(), event),
            Kept::End => self.end(),
            Kept::Change(_) | Kept::Outcome(_) | Kept::Skipped if !self.has_room() => {}
            Kept::Change(change) => self.see_change(seeing, &change),
            Kept::Outcome(outcome) => self.see_outcome(seeing.sight(), &outcome),
            Kept::Skipped => self.seen.push(Event::Skipped),
        }
    }

    fn has_room(&self) -> bool {
        self.bytes <= limits::VIEW_BYTES
    }

    fn spend(&mut self, bytes: usize) {
        let had_room = self.has_room();
        self.bytes = self.bytes.saturating_add(bytes);
        if had_room && !self.has_room() {
            self.seen.push(Event::Skipped);
        }
    }

    fn tell(&mut self, event: Event) {
        let bytes = event.bytes();
        self.seen.push(event);
        self.spend(bytes);
    }

    fn begin(&mut self, sight: Sight<'_>, event: record::Event) {
        let (way, token) = match &event {
            record::Event::Statement(token) if self.has_room() => (token.way_seen_by, Some(sight.token(token))),
            record::Event::Play(play) if !play.is_public => (play.way_seen_by, None),
            record::Event::Trigger(trigger) => (trigger.way_seen_by, None),
            _ => (state::Audience::Everyone, None),
        };
        let is_public = matches!(&event, record::Event::Play(play) if play.is_public);
        let follows = is_public || self.open.last().is_none_or(|outer| outer.is_told && outer.is_known(sight));
        self.open.push(Open { event, token, is_told: false });
        if follows && sight.is_among(way) {
            self.tell_what_led_here(sight);
        }
    }

    fn end(&mut self) {
        if self.open.pop().is_some_and(|it| it.is_told) {
            self.tell(Event::End);
        }
    }

    /// The viewer is about to see something, so it hears of what that is nested in, as far out as it can follow that.
    fn tell_what_led_here(&mut self, sight: Sight<'_>) {
        let mut events = Vec::new();
        let has_room = self.has_room();
        for open in self.open.iter_mut().rev().take_while(|it| has_room && !it.is_told) {
            let Some(event) = open.seen(sight) else { break };
            open.is_told = true;
            events.push(event);
            if matches!(&open.event, record::Event::Trigger(trigger) if !sight.is_among(trigger.heard_by)) {
                break;
            }
        }
        events.into_iter().rev().for_each(|event| self.tell(event));
    }

    fn see_change(&mut self, seeing: &mut Seeing<'_>, change: &state::Change) {
        let (work, seen) = (seeing.work, seeing.see(change));
        if let Some((by, changes)) = seen {
            if changes.contains(&Change::Skipped) {
                return self.spend(usize::MAX);
            }
            self.tell_what_led_here(seeing.sight());
            let mut delta = Delta::default();
            changes.into_iter().for_each(|it| delta.push(by.clone(), change.undoes(), it));
            self.tell(Event::Changes(delta));
        }
        self.spend(seeing.work - work);
    }

    fn see_outcome(&mut self, sight: Sight<'_>, outcome: &record::Outcome) {
        let Some(open) = self.open.last().filter(|it| it.is_told && it.is_known(sight)) else { return };
        let as_announced = open.token.as_ref().and_then(|(_, recipients)| recipients.get(&outcome.recipient).cloned());
        let recipient = as_announced.or_else(|| sight.recipient(outcome.recipient, |card| sight.place(card)));
        if let Some(outcome) = recipient.and_then(|it| sight.outcome(outcome, &open.event, it)) {
            self.tell(Event::Outcome(outcome));
            // Looking for hidden cards goes through the zones.
            self.spend(sight.state.entities.len() / 4);
        }
    }
}

impl Open {
    fn cause(&self) -> Option<&state::Cause> {
        match &self.event {
            record::Event::Play(play) => Some(&play.cause),
            record::Event::Trigger(trigger) => Some(&trigger.cause),
            record::Event::Statement(token) => Some(token.cause()),
            _ => None,
        }
    }

    fn is_known(&self, sight: Sight<'_>) -> bool {
        self.cause().is_some_and(|cause| sight.knows_script(cause))
    }

    /// A hidden card may have shown itself since it began.
    fn seen(&self, sight: Sight<'_>) -> Option<Event> {
        match (&self.event, &self.token) {
            (record::Event::Play(play), _) => sight.play(play),
            (record::Event::Trigger(trigger), _) => sight.trigger(trigger),
            (record::Event::Statement(it), Some((token, _))) if sight.knows_script(it.cause()) => {
                Some(Event::Statement(Token { by: sight.cause(it.cause()), ..token.clone() }))
            }
            _ => None,
        }
    }
}
