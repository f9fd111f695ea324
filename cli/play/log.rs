//! What happened, with every change under its cause, and as each player may know it.

use cardscript::state::{Cause, Change, ChangeKind, Fact, FieldChange, Spot, Whereabouts};
use cardscript::text::Narrator;
use cardscript::{Action, CardId, CardKind, Choice, EntityId, Question, QuestionKind, Thing, Use, ZoneId};

use super::readers::Barred;
use super::words::{Shown, about, is_its_own};

/// The most entries for one action.
const LONGEST: usize = 2_000;
/// The bytes past which an entry takes no more cards.
const WIDEST: usize = 2_000;

/// The entries of one action.
#[derive(Default)]
pub(super) struct Log {
    entries: Vec<Entry>,
    /// The player whose action it is.
    actor: Option<EntityId>,
    /// The latest cause, while changes can still go under it.
    under: Option<Words>,
    /// A card that was played face up stays known, wherever it goes.
    played: Vec<CardId>,
    /// What the latest entry says, if it is a move that more cards can join.
    moving: Option<Moves>,
    /// What REVEAL has shown, whose it was, and to whom if not to all.
    revealed: Vec<(CardKind, EntityId, Option<EntityId>)>,
}

/// Cards that go the same way, and share an entry.
struct Moves {
    /// Their names, as a list.
    cards: String,
    count: usize,
    route: String,
    barred: Barred,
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
    /// A change that is told even in brief, since the table does not show that it happened.
    Notable,
    /// The rest of the action is too long.
    Cut,
}

#[derive(Clone, PartialEq)]
struct Words {
    text: String,
    /// Who may not read the text, and what they read.
    secret: Option<(Barred, String)>,
    /// Who may not know of it at all.
    unaware: Barred,
}

impl Words {
    fn open(text: String) -> Self {
        Self { text, secret: None, unaware: Barred::default() }
    }

    fn secret(text: String, barred: Barred, masked: impl FnOnce() -> String) -> Self {
        Self { secret: (!barred.is_nobody()).then(|| (barred, masked())), ..Self::open(text) }
    }
}

impl Entry {
    pub fn read_by(&self, viewer: Option<EntityId>) -> Option<&str> {
        match &self.words.secret {
            _ if self.words.unaware.includes(viewer) => None,
            Some((barred, masked)) if barred.includes(viewer) => Some(masked),
            _ => Some(&self.words.text),
        }
    }
}

impl Log {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn actor(&self) -> Option<EntityId> {
        self.actor
    }

    /// The cards of that owner which REVEAL has shown the viewer.
    pub fn revealed(&self, owner: EntityId, viewer: EntityId) -> impl Iterator<Item = CardKind> {
        self.revealed.iter().filter(move |it| it.1 == owner && it.2.is_none_or(|to| to == viewer)).map(|it| it.0)
    }

    pub fn headline(&mut self, text: &str) {
        self.push(Kind::Headline, Words::open(text.to_owned()));
    }

    pub fn begin(&mut self, game: Shown<'_>, action: &Action) {
        let narrator = game.text().narrator();
        let player = game.player().map(|player| narrator.entity(player)).unwrap_or_default();
        let on = |target: Option<EntityId>| target.map(|it| narrator.entity(it));
        self.actor = game.player();
        match action {
            &Action::Play { card, target } => {
                self.play(game, card, |name| game.say_on("plays", &player, name, on(target)))
            }
            &Action::Activate { holder, status, target } => {
                let says = |name: &str| game.say_on("uses", &narrator.entity(holder), name, on(target));
                let barred =
                    Barred::unless(&game, |viewer| game.can_see_counter(viewer, holder, status)).but(self.actor);
                self.push(Kind::Headline, Words::secret(says(&narrator.name(status)), barred, || says(&unknown(game))));
            }
            &Action::Use { what, target } => {
                let user = what.holder.entity().filter(|&it| !game.state()[it].is_table());
                let user = user.map_or(player, |it| narrator.entity(it));
                self.ability(game, what, self.actor, |name| game.say_on("uses", &user, name, on(target)));
            }
            Action::EndTurn => self.headline(&game.say("ends-turn", &[("who", &player)])),
            Action::Run(run) => self.headline(&run.script().to_string()),
            _ => {}
        }
    }

    fn play(&mut self, game: Shown<'_>, card: CardId, says: impl Fn(&str) -> String) {
        let barred = self.barred(game, card, Some((game.state()[card].owner(), Whereabouts::In(ZoneId::PLAY))));
        self.played.extend(barred.is_nobody().then_some(card));
        let text = says(&game.text().narrator().card(card));
        self.push(Kind::Headline, Words::secret(text, barred, || says(&hidden(game))));
    }

    fn ability(&mut self, game: Shown<'_>, what: Use, user: Option<EntityId>, says: impl Fn(&str) -> String) {
        let (narrator, name) = (game.text().narrator(), game.text().narrator().name(what.ability));
        let with = |card| game.say("uses-with", &[("what", &name), ("card", &narrator.card(card))]);
        let text = says(&what.card.map_or(name.clone(), with));
        let knows = |viewer| Some(viewer) == user || game.knows_ability(viewer, what);
        let barred =
            Barred::unless(&game, |viewer| knows(viewer) && what.card.is_none_or(|it| game.can_see(viewer, it)));
        let is_known = Barred::unless(&game, knows).is_nobody();
        self.push(
            Kind::Headline,
            Words::secret(text, barred, || says(&if is_known { name.clone() } else { unknown(game) })),
        );
    }

    /// A pass has no entry: there are many, and they tell nothing.
    pub fn answer(&mut self, game: Shown<'_>, question: &Question, picks: &[Choice]) {
        let narrator = game.text().narrator().answering(question);
        let asked = narrator.entity(question.asked());
        if question.kind() == QuestionKind::Response {
            let says = |name: &str| game.say("responds", &[("who", &asked), ("what", name)]);
            return match *picks {
                [Choice::Card(card)] => self.play(game, card, says),
                [Choice::Ability(number)] => {
                    self.ability(game, question.abilities()[number as usize - 1], Some(question.asked()), says)
                }
                _ => {}
            };
        }
        let names: Vec<_> = picks.iter().map(|&pick| narrator.choice(pick)).collect();
        let text = game.say(
            if picks.is_empty() { "picks-nothing" } else { "picks" },
            &[("who", &asked), ("what", &names.join(", "))],
        );
        let barred = match question.kind() {
            QuestionKind::Number | QuestionKind::Value => Barred::from_numbers(&game, question.asked()),
            _ => self.barred_from_any(game, picks.iter().filter_map(|pick| pick.thing()?.card())),
        };
        let masked = || game.say("picks-in-secret", &[("who", &asked)]);
        self.push(Kind::Headline, Words::secret(text, barred.but(Some(question.asked())), masked));
    }

    /// Notes the game's latest step.
    pub fn step(&mut self, game: Shown<'_>, with_token: bool) {
        let mut retelling = game.text().narrator().rewind(game.changes());
        if with_token && !self.is_full() {
            let (token, cause) = (game.token(), game.token().cause());
            self.cause(game, cause, Barred::default());
            let cards = token.recipients().iter().filter_map(|it| it.card()).chain(cause.card());
            let numbers = cause.actor().map(|actor| Barred::from_numbers(&game, actor)).unwrap_or_default();
            let barred = self.barred_from_any(game, cards).and(numbers);
            self.push(Kind::Token, Words::secret(retelling.narrator().token(token), barred, || "[…]".to_owned()));
        }
        game.changes().iter().for_each(|change| self.change(game, retelling.pass(change), change));
    }

    fn change(&mut self, game: Shown<'_>, narrator: Narrator<'_>, change: &Change) {
        let Some(text) = (!self.is_full()).then(|| narrator.change(change)).flatten() else { return };
        if let ChangeKind::Field(FieldChange::Turn { .. } | FieldChange::Outcome { .. }) = change.kind() {
            return self.push(Kind::Turn, Words::open(text));
        } else if let ChangeKind::Counter { holder: Thing::Entity(holder), counter, .. } = *change.kind()
            && !is_its_own(game, holder, counter)
        {
            return;
        }
        let unaware = Barred::from_change(&game, change);
        self.cause(game, change.cause(), unaware.clone());
        let card = match *change.kind() {
            ChangeKind::Moved { card, old, new } => return self.moved(game, narrator, card, &old, &new),
            ChangeKind::Revealed { card, to } => {
                self.revealed.push((game.state()[card].kind(), game.state()[card].owner(), to));
                return self.push(Kind::Notable, Words { unaware, ..Words::open(text) });
            }
            ChangeKind::Fact { fact: Fact::Silenced { holder }, .. } => holder.card(),
            _ => change.kind().subject().and_then(Thing::card),
        };
        let is_made = matches!(change.kind(), ChangeKind::Card { old: None, .. });
        let masked = || game.say(if is_made { "card-made" } else { "card-changes" }, &[]);
        self.push(Kind::Change, Words { unaware, ..Words::secret(text, self.barred_from_any(game, card), masked) });
    }

    fn cause(&mut self, game: Shown<'_>, cause: &Cause, unaware: Barred) {
        let narrator = game.text().narrator();
        let what = || if cause.card().is_some() { hidden(game) } else { unknown(game) };
        let masked = || cause.actor().map_or(what(), |actor| about(game, &narrator.entity(actor), &what()));
        let barred = self.barred_from_any(game, cause.card()).and(Barred::from_status(&game, cause));
        let words = Words::secret(narrator.cause(cause).replace('`', ""), barred, masked);
        let words_for_some = Words { unaware, ..words.clone() };
        if self.under.as_ref().is_none_or(|under| *under != words && *under != words_for_some) {
            self.push(Kind::Cause, words_for_some.clone());
            self.under = Some(words_for_some);
        }
    }

    fn moved(&mut self, game: Shown<'_>, narrator: Narrator<'_>, card: CardId, old: &Spot, new: &Spot) {
        // The cards of a trick go one way, whoever has played them.
        let (mut from, was_shared) =
            (*old, old.whereabouts.zone().is_some_and(|zone| game.content().is_shared_zone(zone)));
        from.owner = game.state().table().filter(|_| was_shared).unwrap_or(old.owner);
        let (name, route) = (narrator.card(card), narrator.route(&from, new));
        let barred = self.barred(game, card, Some((old.owner, old.whereabouts)));
        let goes_along = |it: &Moves| it.cards.len() < WIDEST && it.route == route && it.barred == barred;
        let moves = match self.moving.take().filter(goes_along) {
            Some(earlier) => {
                self.entries.pop();
                Moves { cards: format!("{}, {name}", earlier.cards), count: earlier.count + 1, ..earlier }
            }
            None => Moves { cards: name, count: 1, route, barred: barred.clone() },
        };
        let says = |cards: &str| about(game, cards, &moves.route);
        let masked = || {
            says(&if moves.count == 1 { hidden(game) } else { game.say("cards", &[("n", &moves.count.to_string())]) })
        };
        let kind = if was_shared && moves.count > 1 && barred.is_nobody() { Kind::Notable } else { Kind::Change };
        self.push(kind, Words::secret(says(&moves.cards), barred, masked));
        self.moving = (!self.is_full()).then_some(moves);
    }

    /// A text about some cards is a secret if any of them is.
    fn barred_from_any(&self, game: Shown<'_>, cards: impl IntoIterator<Item = CardId>) -> Barred {
        cards.into_iter().map(|card| self.barred(game, card, None)).fold(Barred::default(), Barred::and)
    }

    fn barred(&self, game: Shown<'_>, card: CardId, other_place: Option<(EntityId, Whereabouts)>) -> Barred {
        if self.played.contains(&card) { Barred::default() } else { Barred::from_card(&game, card, other_place) }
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
            self.entries.push(Entry { kind: Kind::Cut, words: Words::open(String::new()) });
        }
    }
}

fn hidden(game: Shown<'_>) -> String {
    game.say("a-card", &[])
}

fn unknown(game: Shown<'_>) -> String {
    game.say("something-hidden", &[])
}
