//! What happened, as a player would tell it: each decision by name, with what came of it summed up.
//!
//! The [`Log`](super::log::Log) decides who may read what, and passes each change on to here.

use cardscript::state::{Cause, Change, ChangeKind, Fact, FieldChange, Origin, Spot};
use cardscript::text::Narrator;
use cardscript::{CardId, CounterId, EntityId, Thing, ZoneId};

use super::readers::{Barred, Words};
use super::words::{self, Shown};

/// How many cards that go the same way are named.
const FEW: usize = 6;

/// That of one action.
#[derive(Default)]
pub(crate) struct Story {
    pub passages: Vec<Passage>,
}

/// A decision or a turn's start, and what came of it.
#[derive(Default)]
pub(crate) struct Passage {
    pub head: Option<Words>,
    pub kind: Kind,
    /// The name of who decided, or whose turn it is.
    pub who: String,
    pub parts: Vec<Part>,
    /// What the head tells already.
    pub told: Told,
    /// What they enter with is on the table, and no news.
    entered: Vec<EntityId>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Kind {
    /// It is told only if something comes of it.
    #[default]
    Turn,
    /// It is not told in brief.
    EndOfTurn,
    Decision,
}

#[derive(Default)]
pub(crate) struct Told {
    pub origin: Option<Origin>,
    /// Until they have come to lie somewhere.
    pub cards: Vec<CardId>,
    pub cost: Vec<CounterId>,
}

pub(crate) struct Part {
    /// The name of the entity or card that it is about, if the words leave that out.
    pub subject: String,
    pub words: Words,
    /// The other cards and statuses that had a hand in it.
    pub by: Vec<Words>,
    pub weight: Weight,
    pub tally: Option<Tally>,
    sum: Sum,
}

/// A number's change, to be added to those of later passages.
pub(crate) struct Tally {
    pub label: String,
    pub old: i32,
    pub new: i32,
}

/// The less room there is, the more a part must weigh to be told.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Weight {
    Detail,
    News,
    /// The table does not show that it happened, or the game turns on it.
    Event,
}

/// What later changes are added to.
#[derive(PartialEq)]
enum Sum {
    Counter { holder: Thing, counter: CounterId, old: i32 },
    Cards { way: Way, names: Vec<String> },
    Nothing,
}

#[derive(PartialEq)]
struct Way {
    owner: EntityId,
    fate: Fate,
    barred: Barred,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Moved(ZoneId),
    /// From a shared zone, or from somebody else.
    Taken,
    /// They are all that players had put in that shared zone.
    TakenAsTrick(ZoneId),
    Revealed,
}

/// A change, with who may know what of it.
pub(crate) struct Happening<'a> {
    pub game: Shown<'a>,
    /// It goes by names.
    pub narrator: Narrator<'a>,
    pub change: &'a Change,
    /// From the card that changes.
    pub barred: Barred,
    pub barred_from_cause: Barred,
    pub unaware: Barred,
}

impl Story {
    pub fn begin(&mut self, kind: Kind, who: String, head: Words, told: Told) {
        self.passages.push(Passage { head: Some(head), kind, who, told, ..Passage::default() });
    }

    pub fn add(&mut self, it: &Happening<'_>) {
        if let ChangeKind::Field(FieldChange::Turn { new, .. }) = it.change.kind() {
            let who = new.entity.map(|entity| it.narrator.entity(entity)).unwrap_or_default();
            let head = Words::open(it.game.say("turn-of", &[("who", &who)]));
            return self.begin(Kind::Turn, who, head, Told::default());
        } else if self.passages.is_empty() {
            self.passages.push(Passage::default());
        }
        let Some(passage) = self.passages.last_mut() else { return };
        if let ChangeKind::Entity { entity, old: None, .. } = *it.change.kind() {
            passage.entered.push(entity);
        }
        if let ChangeKind::Counter { holder, counter, old, new, .. } = *it.change.kind() {
            passage.counter(it, holder, counter, old, new);
        } else if let ChangeKind::Moved { card, old, new } = it.change.kind() {
            passage.moved(it, *card, old, new);
        } else if let ChangeKind::Revealed { card, .. } = *it.change.kind() {
            let (owner, barred) = (it.game.state()[card].owner(), it.unaware.clone());
            passage.card(it, card, Way { owner, fate: Fate::Revealed, barred });
        } else if let Some((text, weight)) = event(it) {
            let words = Words::open(text).unknown_to(it.unaware.clone().and(it.barred.clone()));
            passage.put(
                it,
                Part { subject: String::new(), words, by: Vec::new(), weight, tally: None, sum: Sum::Nothing },
            );
        }
    }
}

/// A change that is neither a counter's nor a move, if a player would mention it.
fn event(it: &Happening<'_>) -> Option<(String, Weight)> {
    let kind = it.change.kind();
    if let ChangeKind::Entity { entity, old: None, new: Some(_) } = *kind {
        return Some((it.game.say("enters", &[("who", &it.narrator.entity(entity))]), Weight::Detail));
    } else if let ChangeKind::Field(FieldChange::Life { entity, .. }) = *kind
        && words::health(it.game, entity).is_none()
        && !it.game.state()[entity].is_alive()
    {
        return Some((words::about(it.game, &it.narrator.entity(entity), &it.game.say("out", &[])), Weight::Event));
    }
    let is_an_event = matches!(
        kind,
        ChangeKind::Field(FieldChange::Life { .. } | FieldChange::Kind { .. } | FieldChange::Side { .. })
            | ChangeKind::Fact { fact: Fact::Reversed | Fact::Skips { .. } | Fact::ExtraTurn { .. }, .. }
    );
    let is_news = matches!(
        kind,
        ChangeKind::Card { old: Some(_), new: Some(_), .. } | ChangeKind::Fact { fact: Fact::Silenced { .. }, .. }
    );
    let weight = if is_an_event { Weight::Event } else { is_news.then_some(Weight::News)? };
    Some((it.narrator.change(it.change)?, weight))
}

fn is_a_rule(cause: &Cause) -> bool {
    matches!(cause.origin(), Origin::Game | Origin::Rule(_))
}

impl Passage {
    fn counter(&mut self, it: &Happening<'_>, holder: Thing, counter: CounterId, old: i32, new: i32) {
        let (game, content, cause) = (it.game, it.game.content(), it.change.cause());
        let (subject, is_scored) = (it.narrator.thing(holder), content.scored_counter() == Some(counter));
        let is_vital = counter == CounterId::HEALTH || is_scored;
        let is_upkeep = cause.origin() == Origin::Game || self.kind != Kind::Decision && is_a_rule(cause);
        let is_a_phase = content.is_shared_resource(counter) && content.resets(counter);
        let is_new = old == 0 && holder.entity().is_some_and(|it| self.entered.contains(&it));
        if is_new || (is_upkeep || is_a_phase) && !is_vital {
            return;
        } else if new < old && subject == self.who && self.told.cost.contains(&counter) {
            return self.told.cost.retain(|it| *it != counter);
        }
        let is_the_same = |part: &Part| match part.sum {
            Sum::Counter { holder: whose, counter: which, .. } => (whose, which) == (holder, counter),
            Sum::Cards { .. } | Sum::Nothing => false,
        };
        let earlier = self.parts.iter().position(is_the_same).map(|place| self.parts.remove(place));
        let (old, by) = match earlier {
            Some(Part { sum: Sum::Counter { old, .. }, by, .. }) => (old, by),
            _ => (old, Vec::new()),
        };
        let weight = match () {
            () if is_scored => Weight::Event,
            () if is_vital || !content.values(counter).is_empty() => Weight::News,
            () if content.is_status(counter) && subject != self.who => Weight::News,
            () => Weight::Detail,
        };
        if old != new {
            let words = Words::open(words::change(game, counter, old, [new; 2]));
            let words = words.unknown_to(it.unaware.clone().and(it.barred.clone()));
            let tally =
                content.values(counter).is_empty().then(|| Tally { label: words::label(game, counter), old, new });
            self.put(it, Part { subject, words, by, weight, tally, sum: Sum::Counter { holder, counter, old } });
        }
    }

    fn moved(&mut self, it: &Happening<'_>, card: CardId, old: &Spot, new: &Spot) {
        let (game, from, Some(zone)) = (it.game, old.whereabouts.zone(), new.whereabouts.zone()) else { return };
        let is_shared = |zone: ZoneId| game.content().is_shared_zone(zone);
        let is_taken = !is_shared(zone) && from.is_some_and(|from| is_shared(from) || old.owner != new.owner);
        let is_routine = match from {
            _ if is_taken => false,
            Some(ZoneId::PLAY) if zone == ZoneId::DISCARD && it.change.cause().card() == Some(card) => true,
            Some(from) if from == zone || zone == ZoneId::PLAY || (from, zone) == (ZoneId::DISCARD, ZoneId::DECK) => {
                true
            }
            _ => is_a_rule(it.change.cause()) && zone <= ZoneId::PLAY && from.is_some(),
        };
        let is_told = self.told.cards.contains(&card);
        self.told.cards.retain(|it| *it != card || zone == ZoneId::PLAY && from != Some(zone));
        if is_routine || is_told {
            return;
        }
        let is_a_trick = |&from: &ZoneId| {
            is_shared(from) && !game.state()[old.owner].is_table() && game.state().zone(old.owner, from).is_empty()
        };
        let fate = match from.filter(is_a_trick) {
            _ if !is_taken => Fate::Moved(zone),
            Some(trick) => Fate::TakenAsTrick(trick),
            None => Fate::Taken,
        };
        self.card(it, card, Way { owner: new.owner, fate, barred: it.barred.clone() });
    }

    fn card(&mut self, it: &Happening<'_>, card: CardId, way: Way) {
        let earlier =
            self.parts.iter().position(|part| matches!(&part.sum, Sum::Cards { way: its, .. } if *its == way));
        let (mut names, by) = match earlier.map(|place| self.parts.remove(place)) {
            Some(Part { sum: Sum::Cards { names, .. }, by, .. }) => (names, by),
            _ => (Vec::new(), Vec::new()),
        };
        let name = it.narrator.card(card);
        names.insert(names.iter().take(FEW).position(|it| *it == name).unwrap_or(names.len()), name);
        let (game, who) = (it.game, it.narrator.entity(way.owner));
        let says = |cards: &str| match way.fate {
            Fate::Moved(zone) => game.say("moves-to", &[("what", cards), ("zone", &words::zone(game, zone))]),
            Fate::Taken => game.say("takes", &[("who", &who), ("what", cards)]),
            // Each card has had its line when it was played.
            Fate::TakenAsTrick(zone) => game.say("takes-all", &[("who", &who), ("zone", &words::zone(game, zone))]),
            Fate::Revealed => game.say("reveals", &[("who", &who), ("what", cards)]),
        };
        let counted = || says(&words::cards(game, names.len()));
        let named = if names.len() > FEW { counted() } else { says(&words::runs(&names).join(", ")) };
        let words = match way.fate {
            Fate::Revealed => Words::open(named).unknown_to(way.barred.clone()),
            Fate::Moved(_) | Fate::Taken | Fate::TakenAsTrick(_) => Words::secret(named, way.barred.clone(), counted),
        };
        let (subject, weight) = match way.fate {
            Fate::Moved(zone) if game.content().is_shared_zone(zone) => (String::new(), Weight::Detail),
            Fate::Moved(_) if who == self.who => (who, Weight::Detail),
            Fate::Moved(_) => (who, Weight::News),
            Fate::Taken | Fate::TakenAsTrick(_) | Fate::Revealed => (String::new(), Weight::Event),
        };
        self.put(it, Part { subject, words, by, weight, tally: None, sum: Sum::Cards { way, names } });
    }

    /// Notes the card or the status that caused it, unless that goes without saying.
    fn put(&mut self, it: &Happening<'_>, mut part: Part) {
        let origin = it.change.cause().origin();
        let is_itself =
            matches!((origin, &part.sum), (Origin::Status(one), Sum::Counter { counter, .. }) if one == *counter);
        if matches!(origin, Origin::Card(_) | Origin::Status(_) | Origin::Entity(_))
            && Some(origin) != self.told.origin
            && !is_itself
        {
            let name = words::origin(it.game, origin);
            let (is_other, name) = (name != part.subject, Words::open(name).unknown_to(it.barred_from_cause.clone()));
            if is_other && !part.by.contains(&name) && part.by.len() < FEW {
                part.by.push(name);
            }
        }
        self.parts.push(part);
    }
}
