//! What happened, as each player may know it: the trace, with every change under its cause, and the story.

use cardscript::state::{Cause, Change, ChangeKind, Fact, FieldChange, Origin, Spot, Whereabouts};
use cardscript::text::Narrator;
use cardscript::{Action, CardId, CardKind, Choice, EntityId, Question, QuestionKind, Thing, Use, ZoneId};

use super::passage::{self, Happening, Story, Told};
use super::readers::{Barred, Words};
use super::words::{self, Shown, about, is_its_own};

/// The most entries for one action.
const LONGEST: usize = 2_000;
/// The bytes past which an entry takes no more cards.
const WIDEST: usize = 2_000;

/// The entries of one action.
#[derive(Default)]
pub(crate) struct Log {
    entries: Vec<Entry>,
    pub story: Story,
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

pub(crate) struct Entry {
    pub kind: Kind,
    pub words: Words,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Turn,
    Headline,
    Cause,
    Token,
    Change,
    /// The rest of the action is too long.
    Cut,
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
        self.story.begin(passage::Kind::Decision, String::new(), Words::open(text.to_owned()), Told::default());
    }

    /// What somebody has decided, by ids for the trace and by names for the story. `says` is given who that is.
    fn decision(&mut self, game: Shown<'_>, who: EntityId, told: Told, says: impl Fn(Narrator<'_>, &str) -> Words) {
        let [by_id, by_name] = [game.text().narrator(), game.text().narrator().by_name()];
        self.push(Kind::Headline, says(by_id, &by_id.entity(who)));
        let who = by_name.entity(who);
        self.story.begin(passage::Kind::Decision, who.clone(), says(by_name, &who), told);
    }

    pub fn cut_short(&mut self, game: Shown<'_>, player: EntityId) {
        self.decision(game, player, Told::default(), |_, who| Words::open(game.say("cut-short", &[("who", who)])));
    }

    pub fn begin(&mut self, game: Shown<'_>, action: &Action) {
        let says = |id, target: Option<EntityId>| {
            move |narrator: Narrator<'_>, who: &str, what: &str| {
                game.say_on(id, who, what, target.map(|it| narrator.entity(it)))
            }
        };
        self.actor = game.player();
        match (action, self.actor) {
            (&Action::Play { card, target }, Some(player)) => self.play(game, player, card, says("plays", target)),
            (&Action::Activate { holder, status, target }, _) => {
                let barred =
                    Barred::unless(&game, |viewer| game.can_see_counter(viewer, holder, status)).but(self.actor);
                let told = Told { origin: Some(Origin::Status(status)), ..Told::default() };
                self.decision(game, holder, told, |narrator, who| {
                    let says = |name: &str| says("uses", target)(narrator, who, name);
                    Words::secret(says(&narrator.name(status)), barred.clone(), || says(&unknown(game)))
                });
            }
            (&Action::Use { what, target }, Some(player)) => self.ability(game, player, what, says("uses", target)),
            (Action::EndTurn, Some(player)) => {
                self.decision(game, player, Told::default(), |_, who| {
                    Words::open(game.say("ends-turn", &[("who", who)]))
                });
                self.story.passages.last_mut().into_iter().for_each(|it| it.kind = passage::Kind::EndOfTurn);
            }
            (Action::Run(run), _) => self.headline(&run.script().to_string()),
            _ => {}
        }
    }

    fn play(&mut self, game: Shown<'_>, player: EntityId, card: CardId, says: impl Says) {
        let barred = self.barred(game, card, &[(game.state()[card].owner(), Whereabouts::In(ZoneId::PLAY))]);
        self.played.extend(barred.is_nobody().then_some(card));
        let (origin, cost) = (Origin::Card(game.state()[card].kind()), game.cost(card));
        let told = Told { origin: Some(origin), cards: vec![card], cost: cost.iter().map(|it| it.0).collect() };
        self.decision(game, player, told, |narrator, who| {
            let says = |name: &str| says(narrator, who, name);
            Words::secret(says(&narrator.card(card)), barred.clone(), || says(&words::cards(game, 1)))
        });
    }

    fn ability(&mut self, game: Shown<'_>, player: EntityId, what: Use, says: impl Says) {
        let knows = |viewer| viewer == player || game.knows_ability(viewer, what);
        let barred =
            Barred::unless(&game, |viewer| knows(viewer) && what.card.is_none_or(|it| game.can_see(viewer, it)));
        let is_known = Barred::unless(&game, knows).is_nobody();
        let user = what.holder.entity().filter(|&it| !game.state()[it].is_table()).unwrap_or(player);
        let cost = game.ability_cost(what).iter().map(|it| it.0).collect();
        let cards = what.card.filter(|_| barred.is_nobody()).into_iter().collect();
        let told = Told { origin: Some(Origin::Ability(what.ability)), cards, cost };
        self.decision(game, user, told, |narrator, who| {
            let (name, says) = (narrator.name(what.ability), |name: &str| says(narrator, who, name));
            let with = |card| game.say("uses-with", &[("what", &name), ("card", &narrator.card(card))]);
            let masked = || says(&if is_known { name.clone() } else { unknown(game) });
            Words::secret(says(&what.card.map_or(name.clone(), with)), barred.clone(), masked)
        });
    }

    /// The question is still open. A pass has no entry: there are many, and they tell nothing.
    pub fn answer(&mut self, game: Shown<'_>, question: &Question, picks: &[Choice]) {
        let asked = question.asked();
        if question.kind() == QuestionKind::Response {
            let says = |_: Narrator<'_>, who: &str, what: &str| game.say("responds", &[("who", who), ("what", what)]);
            return match *picks {
                [Choice::Card(card)] => self.play(game, asked, card, says),
                [Choice::Ability(number)] => self.ability(game, asked, question.abilities()[number as usize - 1], says),
                _ => {}
            };
        }
        let cards: Vec<_> = picks.iter().filter_map(|pick| pick.thing()?.card()).collect();
        let barred = match question.kind() {
            QuestionKind::Number | QuestionKind::Value => Barred::from_numbers(&game, asked),
            // An option's text would give away what asks.
            QuestionKind::Option => self.barred_from_cause(game, question.cause()),
            _ => self.barred_from_any(game, cards.iter().copied()),
        };
        let says = |who: &str, what: &str| {
            let id = if picks.is_empty() { "picks-nothing" } else { "picks" };
            let masked = || game.say("picks-in-secret", &[("who", who)]);
            Words::secret(game.say(id, &[("who", who), ("what", what)]), barred.clone().but(Some(asked)), masked)
        };
        let narrator = game.text().narrator();
        let ids: Vec<_> = picks.iter().map(|&pick| narrator.choice(pick)).collect();
        self.push(Kind::Headline, says(&narrator.entity(asked), &ids.join(", ")));
        // A yes or a no means nothing without its question, and what comes of it is told.
        if question.kind() != QuestionKind::YesOrNo {
            let cards = if barred.is_nobody() { cards } else { Vec::new() };
            let told = Told { origin: Some(question.cause().origin()), cards, ..Told::default() };
            let who = words::entity(game, asked);
            self.story.begin(passage::Kind::Decision, who.clone(), says(&who, &words::choices(game, picks)), told);
        }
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
        if let ChangeKind::Counter { holder: Thing::Entity(holder), counter, .. } = *change.kind()
            && !is_its_own(game, holder, counter)
        {
            return;
        }
        let (unaware, barred) = (Barred::from_change(&game, change), self.barred_from_subject(game, change.kind()));
        let barred_from_cause = self.barred_from_cause(game, change.cause());
        let it = Happening { game, narrator: narrator.by_name(), change, barred, barred_from_cause, unaware };
        self.story.add(&it);
        if let ChangeKind::Field(FieldChange::Turn { .. } | FieldChange::Outcome { .. }) = change.kind() {
            return self.push(Kind::Turn, Words::open(text));
        }
        self.cause(game, change.cause(), it.unaware.clone());
        if let ChangeKind::Moved { card, old, new } = change.kind() {
            return self.moved(game, narrator, *card, [old, new], it.barred);
        } else if let ChangeKind::Revealed { card, to } = *change.kind() {
            self.revealed.push((game.state()[card].kind(), game.state()[card].owner(), to));
        }
        let is_made = matches!(change.kind(), ChangeKind::Card { old: None, .. });
        let masked = || game.say(if is_made { "card-made" } else { "card-changes" }, &[]);
        self.push(Kind::Change, Words::secret(text, it.barred, masked).unknown_to(it.unaware));
    }

    fn cause(&mut self, game: Shown<'_>, cause: &Cause, unaware: Barred) {
        let narrator = game.text().narrator();
        let what = || if cause.card().is_some() { words::cards(game, 1) } else { unknown(game) };
        let masked = || cause.actor().map_or(what(), |actor| about(game, &narrator.entity(actor), &what()));
        let words = Words::secret(narrator.cause(cause).replace('`', ""), self.barred_from_cause(game, cause), masked);
        let words_for_some = words.clone().unknown_to(unaware);
        if self.under.as_ref().is_none_or(|under| *under != words && *under != words_for_some) {
            self.push(Kind::Cause, words_for_some.clone());
            self.under = Some(words_for_some);
        }
    }

    fn moved(&mut self, game: Shown<'_>, narrator: Narrator<'_>, card: CardId, [old, new]: [&Spot; 2], barred: Barred) {
        // The cards of a trick go one way, whoever has played them.
        let (mut from, was_shared) =
            (*old, old.whereabouts.zone().is_some_and(|zone| game.content().is_shared_zone(zone)));
        from.owner = game.state().table().filter(|_| was_shared).unwrap_or(old.owner);
        let (name, route) = (narrator.card(card), narrator.route(&from, new));
        let goes_along = |it: &Moves| it.cards.len() < WIDEST && it.route == route && it.barred == barred;
        let moves = match self.moving.take().filter(goes_along) {
            Some(earlier) => {
                self.entries.pop();
                Moves { cards: format!("{}, {name}", earlier.cards), count: earlier.count + 1, ..earlier }
            }
            None => Moves { cards: name, count: 1, route, barred: barred.clone() },
        };
        let says = |cards: &str| about(game, cards, &moves.route);
        self.push(Kind::Change, Words::secret(says(&moves.cards), barred, || says(&words::cards(game, moves.count))));
        self.moving = (!self.is_full()).then_some(moves);
    }

    /// Those who may not know which card changes.
    fn barred_from_subject(&self, game: Shown<'_>, change: &ChangeKind) -> Barred {
        if let ChangeKind::Moved { card, old, new } = change {
            self.barred(game, *card, &[old, new].map(|it| (it.owner, it.whereabouts)))
        } else if let ChangeKind::Fact { fact: Fact::Silenced { holder }, .. } = change {
            self.barred_from_any(game, holder.card())
        } else if let ChangeKind::Revealed { .. } = change {
            Barred::default()
        } else {
            self.barred_from_any(game, change.subject().and_then(Thing::card))
        }
    }

    fn barred_from_cause(&self, game: Shown<'_>, cause: &Cause) -> Barred {
        self.barred_from_any(game, cause.card()).and(Barred::from_status(&game, cause))
    }

    /// A text about some cards is a secret if any of them is.
    fn barred_from_any(&self, game: Shown<'_>, cards: impl IntoIterator<Item = CardId>) -> Barred {
        cards.into_iter().map(|card| self.barred(game, card, &[])).fold(Barred::default(), Barred::and)
    }

    fn barred(&self, game: Shown<'_>, card: CardId, other_places: &[(EntityId, Whereabouts)]) -> Barred {
        if self.played.contains(&card) { Barred::default() } else { Barred::from_card(&game, card, other_places) }
    }

    pub fn is_full(&self) -> bool {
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

/// Words a play or a use, from who does it and with what.
trait Says: Fn(Narrator<'_>, &str, &str) -> String {}

impl<F: Fn(Narrator<'_>, &str, &str) -> String> Says for F {}

fn unknown(game: Shown<'_>) -> String {
    game.say("something-hidden", &[])
}
