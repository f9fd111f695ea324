//! What happened, with every change under its cause, and as each player may know it.

use cardscript::state::{Cause, Change, ChangeKind, FieldChange, Spot, Whereabouts};
use cardscript::text::Narrator;
use cardscript::{Action, CardId, Choice, EntityId, Thing, ZoneId};

use super::words::Shown;

/// The most entries for one action.
const LONGEST: usize = 2_000;
/// The bytes past which an entry takes no more cards.
const WIDEST: usize = 2_000;

/// The entries of one action.
#[derive(Default)]
pub(super) struct Log {
    entries: Vec<Entry>,
    /// The latest cause, while changes can still go under it.
    under: Option<Words>,
    /// A card that was played face up stays known, wherever it goes.
    played: Option<CardId>,
    /// What the latest entry says, if it is a move that more cards can join.
    moving: Option<Moves>,
}

/// Cards that go the same way, and share an entry.
struct Moves {
    /// Their names, as a list.
    cards: String,
    count: usize,
    route: String,
    /// The one player who may know which they are.
    secret_of: Option<EntityId>,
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
    /// The rest of the action is too long.
    Cut,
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

    pub fn begin(&mut self, game: Shown<'_>, action: &Action) {
        let narrator = game.text().narrator();
        let player = game.player().map(|player| narrator.entity(player)).unwrap_or_default();
        let on = |target: Option<EntityId>| target.map(|it| narrator.entity(it));
        match action {
            &Action::Play { card, target } => {
                let says = |name: &str| game.say_on("plays", &player, name, on(target));
                let in_play = (game.state()[card].owner(), Whereabouts::In(ZoneId::PLAY));
                let secret = self.secret_of(game, card, Some(in_play)).map(|owner| (owner, says(&hidden(game))));
                self.played = secret.is_none().then_some(card);
                self.push(Kind::Headline, Words { text: says(&narrator.card(card)), secret });
            }
            &Action::Activate { holder, status, target } => {
                self.headline(&game.say_on("uses", &narrator.entity(holder), &narrator.name(status), on(target)));
            }
            Action::EndTurn => self.headline(&game.say("ends-turn", &[("who", &player)])),
            Action::Run(run) => self.headline(&run.script().to_string()),
            _ => {}
        }
    }

    pub fn answer(&mut self, game: Shown<'_>, asked: Option<EntityId>, picks: &[Choice]) {
        let narrator = game.text().narrator();
        let asked = asked.map(|asked| narrator.entity(asked)).unwrap_or_default();
        let names: Vec<_> = picks.iter().map(|&pick| narrator.choice(pick)).collect();
        let text = game.say(
            if picks.is_empty() { "picks-nothing" } else { "picks" },
            &[("who", &asked), ("what", &names.join(", "))],
        );
        let cards = picks.iter().filter_map(|pick| if let Choice::Card(card) = pick { Some(*card) } else { None });
        let words = self.words(game, cards, text, || game.say("picks-in-secret", &[("who", &asked)]));
        self.push(Kind::Headline, words);
    }

    /// Notes the game's latest step.
    pub fn step(&mut self, game: Shown<'_>, with_token: bool) {
        let mut retelling = game.text().narrator().rewind(game.changes());
        if with_token && !self.is_full() {
            let token = game.token();
            self.cause(game, token.cause());
            let cards = token.recipients().iter().filter_map(|it| it.card()).chain(token.cause().card());
            self.push(Kind::Token, self.words(game, cards, retelling.narrator().token(token), || "[…]".to_owned()));
        }
        game.changes().iter().for_each(|change| self.change(game, retelling.pass(change), change));
    }

    fn change(&mut self, game: Shown<'_>, narrator: Narrator<'_>, change: &Change) {
        let Some(text) = (!self.is_full()).then(|| narrator.change(change)).flatten() else { return };
        if let ChangeKind::Field(FieldChange::Turn { .. } | FieldChange::Outcome { .. }) = change.kind() {
            return self.push(Kind::Turn, Words { text, secret: None });
        }
        self.cause(game, change.cause());
        if let ChangeKind::Moved { card, old, new } = change.kind() {
            return self.moved(game, narrator, *card, old, new);
        }
        let card = change.kind().subject().and_then(Thing::card);
        let is_made = matches!(change.kind(), ChangeKind::Card { old: None, .. });
        let masked = || game.say(if is_made { "card-made" } else { "card-changes" }, &[]);
        self.push(Kind::Change, self.words(game, card, text, masked));
    }

    fn cause(&mut self, game: Shown<'_>, cause: &Cause) {
        let narrator = game.text().narrator();
        let masked = || cause.actor().map_or(hidden(game), |actor| about(game, &narrator.entity(actor), &hidden(game)));
        let words = self.words(game, cause.card(), narrator.cause(cause).replace('`', ""), masked);
        if self.under.as_ref() != Some(&words) {
            self.push(Kind::Cause, words.clone());
            self.under = Some(words);
        }
    }

    fn moved(&mut self, game: Shown<'_>, narrator: Narrator<'_>, card: CardId, old: &Spot, new: &Spot) {
        let (name, route) = (narrator.card(card), narrator.route(old, new));
        let secret_of = self.secret_of(game, card, Some((old.owner, old.whereabouts)));
        let goes_along = |it: &Moves| it.cards.len() < WIDEST && it.route == route && it.secret_of == secret_of;
        let moves = match self.moving.take().filter(goes_along) {
            Some(earlier) => {
                self.entries.pop();
                Moves { cards: format!("{}, {name}", earlier.cards), count: earlier.count + 1, ..earlier }
            }
            None => Moves { cards: name, count: 1, route, secret_of },
        };
        let says = |cards: &str| about(game, cards, &moves.route);
        let masked = || {
            says(&if moves.count == 1 { hidden(game) } else { game.say("cards", &[("n", &moves.count.to_string())]) })
        };
        self.push(Kind::Change, Words { text: says(&moves.cards), secret: secret_of.map(|owner| (owner, masked())) });
        self.moving = (!self.is_full()).then_some(moves);
    }

    /// A text about some cards is a secret if any of them is.
    fn words(
        &self,
        game: Shown<'_>,
        cards: impl IntoIterator<Item = CardId>,
        text: String,
        masked: impl FnOnce() -> String,
    ) -> Words {
        let owner = cards.into_iter().find_map(|card| self.secret_of(game, card, None));
        Words { text, secret: owner.map(|owner| (owner, masked())) }
    }

    /// The player who owns a card, if another sees it neither where it is nor at the other place, where it was or goes.
    fn secret_of(
        &self,
        game: Shown<'_>,
        card: CardId,
        other_place: Option<(EntityId, Whereabouts)>,
    ) -> Option<EntityId> {
        let state = game.state();
        let owner = state.card(card).filter(|_| Some(card) != self.played)?.owner();
        let sees = |viewer| {
            game.can_see(viewer, card) || other_place.is_some_and(|(owner, at)| game.could_see(viewer, card, owner, at))
        };
        let mut others = state.entities().filter(|&(other, it)| it.is_player() && other != owner);
        (state[owner].is_player() && others.any(|(other, _)| !sees(other))).then_some(owner)
    }

    fn is_full(&self) -> bool {
        self.entries.len() > LONGEST
    }

    fn push(&mut self, kind: Kind, words: Words) {
        self.moving = None;
        if matches!(kind, Kind::Turn | Kind::Headline) {
            self.under = None;
        }
        if self.entries.len() < LONGEST {
            self.entries.push(Entry { kind, words });
        } else if self.entries.len() == LONGEST {
            self.entries.push(Entry { kind: Kind::Cut, words: Words { text: String::new(), secret: None } });
        }
    }
}

fn hidden(game: Shown<'_>) -> String {
    game.say("a-card", &[])
}

fn about(game: Shown<'_>, who: &str, what: &str) -> String {
    game.language.message("log-about", &[("who", who), ("what", what)])
}
