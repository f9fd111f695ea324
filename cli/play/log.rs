//! What happened, with every change under its cause, and as each player may know it.

use cardscript::content::Visible;
use cardscript::state::{Cause, Change, ChangeKind, FieldChange};
use cardscript::{Action, CardId, Choice, EntityId, Game, Thing, ZoneId};

/// The most entries for one action.
const LONGEST: usize = 2_000;
/// The bytes past which an entry takes no more cards.
const WIDEST: usize = 2_000;
const HIDDEN: &str = "a card";

/// The entries of one action.
#[derive(Default)]
pub(super) struct Log {
    entries: Vec<Entry>,
    /// The latest cause, while changes can still go under it.
    under: Option<Words>,
    /// A card that was played face up stays known, wherever it goes.
    played: Option<CardId>,
}

pub(super) struct Entry {
    pub kind: Kind,
    words: Words,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Turn,
    Headline,
    Cause,
    Token,
    Change,
    /// Several cards that go the same way share an entry.
    Move,
}

#[derive(Clone, PartialEq)]
struct Words {
    text: String,
    /// The one player who may read the text, and what the others read.
    secret: Option<(EntityId, String)>,
}

impl Entry {
    pub fn read_by(&self, viewer: Option<EntityId>) -> &str {
        match &self.words.secret {
            Some((owner, masked)) if Some(*owner) != viewer => masked,
            _ => &self.words.text,
        }
    }
}

impl Log {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn headline(&mut self, text: &str) {
        self.push(Kind::Headline, Words { text: text.to_owned(), secret: None });
    }

    pub fn begin(&mut self, game: &Game, action: &Action) {
        let narrator = game.narrator();
        let player = game.player().map(|player| narrator.entity(player)).unwrap_or_default();
        let on = |target: Option<EntityId>| target.map(|it| format!(" on {}", narrator.entity(it))).unwrap_or_default();
        match action {
            &Action::Play { card, target } => {
                let says = |name: &str| format!("{player} plays {name}{}", on(target));
                let words = self.words(game, [card], says(&narrator.card(card)), || says(HIDDEN));
                self.played = words.secret.is_none().then_some(card);
                self.push(Kind::Headline, words);
            }
            &Action::Activate { holder, status, target } => {
                let status = game.content().about(status).id();
                self.headline(&format!("{} uses {status}{}", narrator.entity(holder), on(target)));
            }
            Action::EndTurn => self.headline(&format!("{player} ends the turn")),
            Action::Run(run) => self.headline(&run.script().to_string()),
            _ => {}
        }
    }

    pub fn answer(&mut self, game: &Game, asked: Option<EntityId>, picks: &[Choice]) {
        let narrator = game.narrator();
        let asked = asked.map(|asked| narrator.entity(asked)).unwrap_or_default();
        let names: Vec<_> = picks.iter().map(|&pick| narrator.choice(pick)).collect();
        let text = format!("{asked} picks {}", if picks.is_empty() { "nothing".to_owned() } else { names.join(", ") });
        let cards = picks.iter().filter_map(|pick| if let Choice::Card(card) = pick { Some(*card) } else { None });
        let words = self.words(game, cards, text, || format!("{asked} picks in secret"));
        self.push(Kind::Headline, words);
    }

    /// Notes the game's latest step.
    pub fn step(&mut self, game: &Game, with_token: bool) {
        if with_token && !self.is_full() {
            let token = game.token();
            self.cause(game, token.cause());
            let cards = token.recipients().iter().filter_map(|it| it.card()).chain(token.cause().card());
            self.push(Kind::Token, self.words(game, cards, game.narrator().token(token), || "[…]".to_owned()));
        }
        game.changes().iter().for_each(|change| self.change(game, change));
    }

    fn change(&mut self, game: &Game, change: &Change) {
        let Some(text) = (!self.is_full()).then(|| game.narrator().change(change)).flatten() else { return };
        if let ChangeKind::Field(FieldChange::Turn { .. } | FieldChange::Outcome { .. }) = change.kind() {
            return self.push(Kind::Turn, Words { text, secret: None });
        } else if let ChangeKind::Moved { card, old, .. } = *change.kind() {
            let is_open = |zone| zone != ZoneId::PLAY && game.content().visibility(zone) == Visible::Everyone;
            let hidden = (!old.whereabouts.zone().is_some_and(is_open)).then_some(card);
            let masked = format!("{HIDDEN}: {}", way(&text));
            self.cause(game, change.cause());
            return self.moved(self.words(game, hidden, text, || masked));
        }
        let card = change.kind().subject().and_then(Thing::card);
        let is_made = matches!(change.kind(), ChangeKind::Card { old: None, .. });
        self.cause(game, change.cause());
        let masked = || format!("{HIDDEN} {}", if is_made { "is made" } else { "changes" });
        self.push(Kind::Change, self.words(game, card, text, masked));
    }

    fn cause(&mut self, game: &Game, cause: &Cause) {
        let narrator = game.narrator();
        let masked =
            || cause.actor().map_or(HIDDEN.to_owned(), |actor| format!("{}: {HIDDEN}", narrator.entity(actor)));
        let words = self.words(game, cause.card(), narrator.cause(cause).replace('`', ""), masked);
        if self.under.as_ref() != Some(&words) {
            self.push(Kind::Cause, words.clone());
            self.under = Some(words);
        }
    }

    fn moved(&mut self, words: Words) {
        let owner = |words: &Words| words.secret.as_ref().map(|(owner, _)| *owner);
        let goes_along = |last: &&mut Entry| {
            let has_room = last.kind == Kind::Move && last.words.text.len() < WIDEST;
            has_room && way(&last.words.text) == way(&words.text) && owner(&last.words) == owner(&words)
        };
        let Some(last) = self.entries.last_mut().filter(goes_along) else { return self.push(Kind::Move, words) };
        let join = |earlier: &mut String, later: &str| {
            *earlier = format!("{}, {later}", earlier.split_once(": ").map_or("", |(cards, _)| cards));
        };
        join(&mut last.words.text, &words.text);
        if let Some((_, masked)) = &mut last.words.secret {
            *masked = format!("{} cards: {}", last.words.text.split(", ").count(), way(&words.text));
        }
    }

    /// A text about some cards is a secret of the first player who has one of them hidden from another.
    fn words(
        &self,
        game: &Game,
        cards: impl IntoIterator<Item = CardId>,
        text: String,
        masked: impl FnOnce() -> String,
    ) -> Words {
        let state = game.state();
        let owner = cards.into_iter().filter(|&card| Some(card) != self.played).find_map(|card| {
            let owner = state.card(card)?.owner();
            let mut others = state.entities().filter(|&(other, it)| it.is_player() && other != owner);
            (state[owner].is_player() && others.any(|(other, _)| !game.can_see(other, card))).then_some(owner)
        });
        Words { text, secret: owner.map(|owner| (owner, masked())) }
    }

    fn is_full(&self) -> bool {
        self.entries.len() > LONGEST
    }

    fn push(&mut self, kind: Kind, words: Words) {
        if matches!(kind, Kind::Turn | Kind::Headline) {
            self.under = None;
        }
        if self.entries.len() < LONGEST {
            self.entries.push(Entry { kind, words });
        } else if self.entries.len() == LONGEST {
            let text = "the rest of this action is too long for the log".to_owned();
            self.entries.push(Entry { kind: Kind::Headline, words: Words { text, secret: None } });
        }
    }
}

/// The `deck → hand` of a move's line.
fn way(line: &str) -> &str {
    line.split_once(": ").map_or(line, |(_, way)| way)
}
