//! The updates that wait for one viewer.

mod drawn;

use cardscript::Game;
use cardscript::text::Language;
use cardscript::view::{Change, Delta, Event, Events, Signals, Token, Viewer, Watcher};

use super::Reply;
use drawn::{Drawn, Due};
pub(super) use drawn::{can_show, too_large};

/// A viewer with more updates waiting gets a fresh view in their place.
const UPDATES: usize = 1000;

pub(super) struct News {
    viewer: Viewer,
    /// That of its latest request.
    language: Language,
    drawn: Drawn,
    /// Whether it has events in place of tokens and deltas.
    wants_events: bool,
    stream: Stream,
    updates: Vec<Reply>,
    bytes: usize,
    /// The most bytes that it may hold.
    share: usize,
    /// How many ends are due of the events that it has been sent.
    ends: usize,
}

/// What is being kept of the game.
enum Stream {
    /// Only this, until a view has been put in.
    Signals(Signals),
    /// Tokens and deltas. The next delta is joined to the latest while that is open.
    Deltas {
        is_open: bool,
    },
    Events(Watcher),
}

impl News {
    /// For a viewer that has yet to be sent its view.
    pub fn new(viewer: Viewer, language: Language) -> Self {
        let (share, stream) = (Delta::MOST_BYTES, Stream::Signals(Signals::within(Delta::MOST_BYTES)));
        let (drawn, updates) = Default::default();
        Self { viewer, language, drawn, wants_events: false, stream, updates, bytes: 0, share, ends: 0 }
    }

    pub fn speak(&mut self, language: Language) {
        if language.tag() != self.language.tag() {
            self.drawn.outdate(0);
        }
        self.language = language;
    }

    pub fn wants_events(&self) -> bool {
        self.wants_events
    }

    pub fn wants_only_signals(&self) -> bool {
        matches!(self.stream, Stream::Signals(_))
    }

    /// Comes after each change to the game. `has_token` says that it has just fired one.
    pub fn follow(&mut self, game: &Game, has_token: bool, share: usize) {
        // What is kept of them goes out as one delta, so they keep to its bound.
        self.share = share.min(Delta::MOST_BYTES);
        if let Stream::Events(watcher) = &mut self.stream {
            let events = watcher.events_in(game, &self.language);
            self.spend(events.bytes());
            if self.has_room() && !events.events.contains(&Event::Skipped) {
                return self.tell(events);
            }
            self.skip();
        }
        let delta = game.in_language(&self.language).view_changes(self.viewer);
        if let Stream::Deltas { is_open } = self.stream {
            let token = has_token.then(|| game.in_language(&self.language).view_token(self.viewer)).flatten();
            self.spend(token.as_ref().map_or(0, Token::bytes) + delta.bytes());
            if self.has_room() && delta.effects.first().is_none_or(|first| first.changes != [Change::Skipped]) {
                let is_open = self.add(token, delta, is_open) && is_between_steps(game, self.viewer);
                return self.stream = Stream::Deltas { is_open };
            }
            self.skip();
        }
        if let Stream::Signals(signals) = &mut self.stream {
            signals.add(&delta);
        }
    }

    /// Gives whether the latest update is now a delta that the next could be joined to.
    fn add(&mut self, token: Option<Token>, delta: Delta, is_open: bool) -> bool {
        let is_open = is_open && token.is_none();
        self.updates.extend(token.map(Reply::Token));
        match self.updates.last_mut() {
            _ if delta.effects.is_empty() => return is_open,
            Some(Reply::Delta(earlier)) if is_open => earlier.append(delta),
            _ => self.updates.push(Reply::Delta(delta)),
        }
        true
    }

    /// Has a view sent next. It takes the place of the tokens and deltas that wait, but comes after the events.
    pub fn start_over(&mut self) {
        if matches!(self.stream, Stream::Events(_)) && self.has_room() {
            self.end_events();
            self.stream = Stream::Signals(Signals::within(self.share));
        } else {
            self.skip();
        }
    }

    /// Has the whole view sent in place of the deltas that wait, or after the events, which go on as they were.
    pub fn want_view(&mut self) {
        if self.wants_events {
            self.drawn.give_up();
        } else {
            self.start_over();
        }
    }

    /// Goes on to a game that takes the place of the one before. None of its events may be missed.
    pub fn move_to(&mut self, game: &mut Game) {
        let keeps_up = matches!(self.stream, Stream::Events(_)) && self.has_room();
        self.start_over();
        self.language = game.content().language(&self.language.tag()).unwrap_or_else(|_| game.content().english());
        if keeps_up {
            self.catch_up(game);
            self.bytes += self.drawn.bytes();
        }
    }

    pub fn want_events(&mut self, wants: bool) {
        self.start_over();
        self.wants_events = wants;
    }

    /// Puts the view in, if one is due.
    pub fn catch_up(&mut self, game: &mut Game) {
        let Stream::Signals(signals) = &mut self.stream else { return };
        let signals = std::mem::replace(signals, Signals::within(0)).into_delta();
        let signals = Some(signals).filter(|delta| !delta.effects.is_empty());
        self.updates.pop_if(|last| matches!(last, Reply::View(_)));
        self.updates.push(self.drawn.afresh(game, &self.language, self.viewer));
        if self.wants_events {
            let mut watcher = Watcher::new(game, self.viewer).without_redraws();
            self.tell(events(signals.map(Event::Changes)));
            self.tell(watcher.events_in(game, &self.language));
            self.stream = Stream::Events(watcher);
        } else {
            self.updates.extend(signals.map(Reply::Delta));
            self.stream = Stream::Deltas { is_open: false };
        }
    }

    /// Hands over the updates.
    pub fn take(&mut self, game: &Game) -> Vec<Reply> {
        let mut updates = std::mem::take(&mut self.updates);
        // Between two changes that a player sees, how far the steps have got depends on hidden triggers.
        if let (true, Some(Reply::Events(last))) = (is_between_steps(game, self.viewer), updates.last_mut()) {
            let seen = last.events.iter().rposition(|it| matches!(it, Event::Changes(_))).map_or(0, |at| at + 1);
            self.tell(events(last.events.split_off(seen)));
            updates.pop_if(|_| seen == 0);
        }
        self.bytes = events_of(&self.updates).map(Events::bytes).sum();
        self.ends = ends_after(self.ends, &updates);
        match self.drawn.after(&updates, game, &self.language, self.viewer, self.share) {
            Some(Due::View(view)) => updates.push(view),
            Some(Due::Redraws(redraws)) => match updates.iter_mut().rfind(|it| !matches!(it, Reply::Token(_))) {
                Some(Reply::Delta(last)) => last.append(redraws),
                Some(Reply::Events(last)) => last.append(events([Event::Changes(redraws)])),
                _ if self.wants_events => updates.push(Reply::Events(events([Event::Changes(redraws)]))),
                _ => updates.push(Reply::Delta(redraws)),
            },
            None => {}
        }
        updates
    }

    fn spend(&mut self, bytes: usize) {
        self.bytes += bytes;
        self.drawn.outdate(bytes);
    }

    fn has_room(&self) -> bool {
        self.updates.len() < UPDATES && self.bytes <= self.share
    }

    fn tell(&mut self, events: Events) {
        match self.updates.last_mut() {
            _ if events.events.is_empty() => {}
            Some(Reply::Events(earlier)) => earlier.append(events),
            _ => self.updates.push(Reply::Events(events)),
        }
    }

    fn end_events(&mut self) {
        self.tell(events(vec![Event::End; ends_after(self.ends, &self.updates)]));
    }

    /// Keeps only the signals, until the next view is sent.
    fn skip(&mut self) {
        if self.wants_only_signals() {
            return;
        }
        let (updates, mut signals) = (std::mem::take(&mut self.updates), Signals::within(self.share));
        updates.iter().flat_map(deltas).for_each(|delta| signals.add(delta));
        if matches!(self.stream, Stream::Events(_)) {
            self.tell(events([Event::Skipped]));
            self.end_events();
        }
        (self.stream, self.bytes) = (Stream::Signals(signals), 0);
    }
}

/// Whether a player could tell of hidden triggers by where its updates part, if they did now.
pub(super) fn is_between_steps(game: &Game, viewer: Viewer) -> bool {
    viewer != Viewer::Host && game.is_busy() && game.question().is_none()
}

fn events(list: impl IntoIterator<Item = Event>) -> Events {
    let mut events = Events::default();
    events.events.extend(list);
    events
}

fn deltas(update: &Reply) -> impl Iterator<Item = &Delta> {
    let events = events_of(std::slice::from_ref(update)).flat_map(|it| &it.events);
    let changes = events.filter_map(|event| if let Event::Changes(delta) = event { Some(delta) } else { None });
    changes.chain(if let Reply::Delta(delta) = update { Some(delta) } else { None })
}

fn events_of(updates: &[Reply]) -> impl Iterator<Item = &Events> {
    updates.iter().filter_map(|update| if let Reply::Events(events) = update { Some(events) } else { None })
}

/// How many ends are due after those updates.
fn ends_after(before: usize, updates: &[Reply]) -> usize {
    events_of(updates).flat_map(|it| &it.events).fold(before, |due, event| match event {
        Event::Play(_) | Event::Trigger(_) | Event::Statement(_) => due + 1,
        Event::End => due.saturating_sub(1),
        _ => due,
    })
}
