//! Follows a game's events for one viewer.

use std::collections::BTreeMap;

use super::paint::Printer;
use super::seeing::Seeing;
use super::sight::Sight;
use super::{Change, Delta, Event, Events, Recipient, Token, View, Viewer};
use crate::engine::base::limits;
use crate::engine::executor::record;
use crate::engine::game::Game;
use crate::engine::state::{self, Thing};
use crate::engine::text::{InLanguage, Language};

/// Gives one viewer all the [events](Game::events) that it may see.
///
/// What a hidden card runs is left out, but for its changes. What only runs because a secret has sent a script one way
/// is held back until it leads to something that the viewer sees.
#[derive(Clone, Debug)]
pub struct Watcher {
    viewer: Viewer,
    /// That of the latest step which it has seen.
    serial: u64,
    /// What was under way when it was made, until it has told of that.
    missed: Vec<record::Event>,
    /// What is under way, the innermost last.
    open: Vec<Open>,
    /// What it has yet to hand over.
    seen: Events,
    /// The bytes of that, and the work of finding it.
    bytes: usize,
    redraws: bool,
    /// Whether the game has changed since the latest of those.
    lags: bool,
    /// The view that its changes have led to, once it has needed one.
    view: Option<Box<View>>,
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
        game.handles();
        let recording = game.machine.recording.as_ref();
        let (serial, missed) = recording.map(|it| (it.serial, it.under_way().cloned().collect())).unwrap_or_default();
        let (open, seen, bytes, view) = Default::default();
        Self { viewer: viewer.into(), serial, missed, open, seen, bytes, redraws: true, lags: false, view }
    }

    /// Leaves out the [redraws](Game::redraw), for a host that sends those itself or has no use for them.
    #[must_use]
    pub fn without_redraws(self) -> Self {
        Self { redraws: false, view: None, ..self }
    }

    /// What the viewer has seen of the latest step, resolve, cancel, edit, undo or redo. Call it after each of those.
    ///
    /// A view that [applies](View::apply) the changes equals [`Game::view`] at each question and after each action. In
    /// between, only its live values lag.
    pub fn events(&mut self, game: &Game) -> Events {
        self.watch(game.in_english())
    }

    /// [`Watcher::events`] in a language.
    pub fn events_in(&mut self, game: &Game, language: &Language) -> Events {
        self.watch(game.in_language(language))
    }

    fn watch(&mut self, words: InLanguage<'_, Game>) -> Events {
        let (game, printer) = (words.of, Printer::new(words));
        let serial = game.machine.recording.as_ref().map_or(self.serial, |it| it.serial);
        let (is_new, sight) = (std::mem::replace(&mut self.serial, serial) != serial, printer.sight(self.viewer));
        let missed = std::mem::take(&mut self.missed).into_iter();
        if is_new {
            let mut seeing = Seeing::before_changes(&printer, self.viewer);
            missed.chain(game.events()).for_each(|event| self.follow(&mut seeing, event));
        } else {
            missed.for_each(|event| self.begin(sight, event));
        }
        if game.question().is_some_and(|it| self.viewer.speaks_for(Some(it.asked())))
            && game.interrupted().is_none_or(|it| sight.sees_counter_of(&it))
        {
            self.tell_what_led_here(sight);
        }
        while !game.is_busy() && !self.open.is_empty() {
            self.end();
        }
        self.lags |= is_new && !game.changes().is_empty();
        if is_new && self.redraws && self.lags {
            self.redraw(words);
        }
        self.bytes = 0;
        std::mem::take(&mut self.seen)
    }

    /// Only where stepping and resolving both stop, so that both give the same events.
    fn redraw(&mut self, words: InLanguage<'_, Game>) {
        // After a skip, the client asks for its view again.
        if self.seen.events.contains(&Event::Skipped) {
            return self.view = None;
        }
        let view = self.view.take().map_or_else(|| words.whole_view(self.viewer, true), |view| *view);
        let mut deltas =
            self.seen.events.iter().filter_map(|it| if let Event::Changes(it) = it { Some(it) } else { None });
        self.view = deltas.try_fold(view, View::applied).ok().map(Box::new);
        if let Some(view) = self.view.take_if(|_| !words.of.is_busy() || words.of.question().is_some()) {
            let delta = words.redraw(self.viewer, &view);
            self.lags = false;
            self.view = view.applied(&delta).ok().map(Box::new);
            if !delta.effects.is_empty() {
                self.seen.push(Event::Changes(delta));
            }
        }
    }

    fn follow(&mut self, seeing: &mut Seeing<'_>, event: record::Event) {
        use record::Event as Kept;
        match event {
            Kept::Play(_) | Kept::Trigger(_) | Kept::Statement(_) => self.begin(seeing.sight(), event),
            Kept::End => self.end(),
            Kept::Change(_) | Kept::Impact(_) | Kept::Skipped if !self.has_room() => {}
            Kept::Change(change) => self.see_change(seeing, &change),
            Kept::Impact(impact) => self.see_impact(seeing.sight(), &impact),
            Kept::Skipped => self.seen.push(Event::Skipped),
        }
        if seeing.printer.is_spent() {
            self.spend(usize::MAX);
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

    fn see_impact(&mut self, sight: Sight<'_>, impact: &record::Impact) {
        let Some(open) = self.open.last().filter(|it| it.is_told && it.is_known(sight)) else { return };
        let as_announced = open.token.as_ref().and_then(|(_, recipients)| recipients.get(&impact.recipient).cloned());
        let recipient = as_announced.or_else(|| sight.recipient(impact.recipient, |card| sight.place(card)));
        if let Some(impact) = recipient.and_then(|it| sight.impact(impact, &open.event, it)) {
            self.tell(Event::Impact(impact));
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
