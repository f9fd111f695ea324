//! The updates that wait for one viewer.

use cardscript::Game;
use cardscript::view::{Change, Delta, Event, Events, Signals, Token, Viewer, Watcher};

use super::Reply;
use super::hosted::{can_show, too_large};

/// A viewer with more updates waiting gets a fresh view in their place.
const UPDATES: usize = 1000;

pub(super) struct News {
    viewer: Viewer,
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
    pub fn new(viewer: Viewer) -> Self {
        let (share, stream) = (Delta::MOST_BYTES, Stream::Signals(Signals::within(Delta::MOST_BYTES)));
        Self { viewer, wants_events: false, stream, updates: Vec::new(), bytes: 0, share, ends: 0 }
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
            let events = watcher.events(game);
            self.bytes += events.bytes();
            if self.has_room() && !events.events.contains(&Event::Skipped) {
                return self.tell(events);
            }
            self.skip();
        }
        let delta = game.view_delta(self.viewer);
        if let Stream::Deltas { is_open } = self.stream {
            let token = has_token.then(|| game.view_token(self.viewer)).flatten();
            self.bytes += token.as_ref().map_or(0, Token::bytes) + delta.bytes();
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

    /// Goes on to a game that takes the place of the one before. None of its events may be missed.
    pub fn move_to(&mut self, game: &mut Game) {
        let keeps_up = matches!(self.stream, Stream::Events(_)) && self.has_room();
        self.start_over();
        if keeps_up {
            self.catch_up(game);
            self.bytes += game.view_bytes(self.viewer);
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
        self.updates.push(view(game, self.viewer));
        if self.wants_events {
            let mut watcher = Watcher::new(game, self.viewer);
            self.tell(events(signals.map(Event::Changes)));
            self.tell(watcher.events(game));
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
        updates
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
        for update in &updates {
            match update {
                Reply::Delta(delta) => signals.add(delta),
                Reply::Events(all) => all.events.iter().filter_map(changes).for_each(|delta| signals.add(delta)),
                _ => {}
            }
        }
        if matches!(self.stream, Stream::Events(_)) {
            self.tell(events([Event::Skipped]));
            self.end_events();
        }
        (self.stream, self.bytes) = (Stream::Signals(signals), 0);
    }
}

pub(super) fn view(game: &Game, viewer: Viewer) -> Reply {
    if can_show(game, viewer) { Reply::View(game.view(viewer)) } else { too_large() }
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

fn changes(event: &Event) -> Option<&Delta> {
    if let Event::Changes(delta) = event { Some(delta) } else { None }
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
