//! Changes, tokens and choices as lines for a log.

mod facts;

use std::collections::BTreeMap;

use crate::engine::base::name::printable;
use crate::engine::base::{CardKind, CounterId, EntityKind, Id, limits};
use crate::engine::executor::{Choice, ExecutableToken, Question};
use crate::engine::game::Game;
use crate::engine::language::{BoundCommand, Keyword, Meaning, Window};
use crate::engine::model::{Content, Defined, Origin};
use crate::engine::phrase::Catalogue;
use crate::engine::state::{
    CardId, Cause, Change, ChangeKind, EntityId, FieldChange, GameState, Outcome, Spot, Thing, Whereabouts,
};
use crate::engine::text::{InLanguage, Language};

/// Puts a game's happenings in words, by the ids that a designer wrote. Its lines are safe for a terminal.
///
/// It names things by the state that it is given. For the changes that led to that state, [`Narrator::lines`] and
/// [`Narrator::rewind`] name them by what they were at the time.
#[derive(Clone, Copy, Debug)]
pub struct Narrator<'a> {
    content: &'a Content,
    state: &'a GameState,
    then: &'a Kinds,
    /// English is looked up only for a line that needs it.
    language: Option<&'a Catalogue>,
    question: Option<&'a Question>,
    is_by_name: bool,
}

/// Goes through the changes that led to a state, and keeps track of what each card and entity was.
///
/// ```
/// # use cardscript::*;
/// # let content = Content::builder().load_text("Card(egg, {Script: '[TRANSFORM: hen]'}); Card(hen)
/// #     Entity(hero, {Player, Health: 9, Zones: {hand: [egg]}}); Encounter(coop, {Sides: hero})")?;
/// # let mut game = Game::new(&content, Setup::encounter("coop"), 0)?;
/// # game.act(Action::Start)?;
/// # let card = game.state().cards().next().unwrap().0;
/// game.act(Action::Play { card, target: None })?;
/// let mut retelling = game.narrator().rewind(game.changes());
/// let names: Vec<_> = game.changes().iter().map(|change| retelling.pass(change).card(card)).collect();
/// assert_eq!(names, ["egg", "hen", "hen"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Retelling<'a> {
    last: Narrator<'a>,
    kinds: Kinds,
}

/// Those that are not what the state says.
#[derive(Clone, Debug)]
struct Kinds {
    cards: BTreeMap<CardId, CardKind>,
    entities: BTreeMap<EntityId, EntityKind>,
}

impl Retelling<'_> {
    /// A narrator for the moment that it has reached.
    pub fn narrator(&self) -> Narrator<'_> {
        Narrator { then: &self.kinds, ..self.last }
    }

    /// Goes past the next change, and gives a narrator for it.
    pub fn pass(&mut self, change: &Change) -> Narrator<'_> {
        self.cross(change, true);
        self.narrator()
    }

    /// What does not exist on the far side of the change keeps the kind that it has on the near one.
    fn cross(&mut self, change: &Change, forwards: bool) {
        fn note<I: Ord, K: PartialEq>(kinds: &mut BTreeMap<I, K>, id: I, then: Option<K>, last: Option<K>) {
            match then {
                Some(then) if Some(&then) != last.as_ref() => kinds.insert(id, then),
                _ => kinds.remove(&id),
            };
        }
        fn far<T>(forwards: bool, old: Option<T>, new: Option<T>) -> Option<T> {
            if forwards { new.or(old) } else { old.or(new) }
        }
        let (state, Kinds { cards, entities }) = (self.last.state, &mut self.kinds);
        let mut became = |entity, kind| note(entities, entity, kind, state.entity(entity).map(|it| it.kind()));
        if let ChangeKind::Card { card, old, new, .. } = *change.kind() {
            note(cards, card, far(forwards, old, new).map(|face| face.kind), state.card(card).map(|it| it.kind()));
        } else if let ChangeKind::Entity { entity, old, new } = *change.kind() {
            became(entity, far(forwards, old, new).map(|arrival| arrival.kind));
        } else if let ChangeKind::Field(FieldChange::Kind { entity, old, new }) = *change.kind() {
            became(entity, Some(if forwards { new } else { old }));
        }
    }
}

impl Game {
    /// A narrator for the game as it is now.
    pub fn narrator(&self) -> Narrator<'_> {
        Narrator { question: self.question(), ..Narrator::new(self.content(), self.state()) }
    }
}

impl<'a> Narrator<'a> {
    /// A narrator for that state.
    pub fn new(content: &'a Content, state: &'a GameState) -> Self {
        static AS_THEY_ARE: Kinds = Kinds { cards: BTreeMap::new(), entities: BTreeMap::new() };
        Self { content, state, then: &AS_THEY_ARE, language: None, question: None, is_by_name: false }
    }

    /// The same in that language. In any but English, it calls things by their names and not by their ids.
    #[must_use]
    pub fn in_language(self, language: &'a Language) -> Self {
        self.speaking(&language.0)
    }

    /// The same for players: it calls things by their names in English too.
    #[must_use]
    pub fn by_name(self) -> Self {
        Self { is_by_name: true, ..self }
    }

    pub(super) fn speaking(self, catalogue: &'a Catalogue) -> Self {
        Self { language: Some(catalogue), ..self }
    }

    fn say(&self, id: &str, slots: &[(&str, &str)]) -> String {
        self.catalogue().line(id, slots)
    }

    fn catalogue(&self) -> &'a Catalogue {
        self.language.unwrap_or_else(|| self.content.pack.languages.english())
    }

    /// The language in which it names things, unless it gives their ids.
    fn naming(&self) -> Option<&'a Catalogue> {
        (self.is_by_name || self.language.is_some_and(|it| !it.is_english())).then(|| self.catalogue())
    }

    /// What it calls a definition. What is of a deleted kind has no name.
    pub fn name(&self, id: impl Defined) -> String {
        match self.naming() {
            Some(catalogue) => printable(&InLanguage { of: self.content, catalogue }.name(id)).into_owned(),
            None => printable(self.content.about(id).id()).into_owned(),
        }
    }

    /// Goes back to before the changes that led to its state, to tell them in order.
    pub fn rewind(self, changes: &[Change]) -> Retelling<'a> {
        let mut retelling = Retelling { last: self, kinds: self.then.clone() };
        changes.iter().rev().for_each(|change| retelling.cross(change, false));
        retelling
    }

    /// The [line](Narrator::change) of each of the changes that led to its state.
    pub fn lines(self, changes: &[Change]) -> impl Iterator<Item = String> {
        let mut retelling = self.rewind(changes);
        changes.iter().filter_map(move |change| retelling.pass(change).change(change))
    }

    /// An entity's id, with its [number](Narrator::number) from the second on: `slime`, `slime#2`.
    pub fn entity(&self, entity: EntityId) -> String {
        match (self.known(self.kind_of(entity)), self.number(entity)) {
            (None, _) => self.say("log-unknown-entity", &[("n", &entity.number().to_string())]),
            (Some(name), 1) => name,
            (Some(name), number) if self.is_by_name => format!("{name} #{number}"),
            (Some(name), number) => format!("{name}#{number}"),
        }
    }

    /// An entity's number among those of its kind, from 1.
    pub fn number(&self, entity: EntityId) -> usize {
        let (kind, earlier) = (self.kind_of(entity), 0..entity.number().min(limits::ENTITIES));
        1 + earlier.filter(|&other| self.kind_of(EntityId::at(other)) == kind).count()
    }

    fn kind_of(&self, entity: EntityId) -> Option<EntityKind> {
        self.then.entities.get(&entity).copied().or_else(|| Some(self.state.entity(entity)?.kind()))
    }

    /// A card's id.
    pub fn card(&self, card: CardId) -> String {
        let unknown = || self.say("log-unknown-card", &[("n", &card.number().to_string())]);
        self.known(self.card_kind(card)).unwrap_or_else(unknown)
    }

    pub(crate) fn card_kind(&self, card: CardId) -> Option<CardKind> {
        self.then.cards.get(&card).copied().or_else(|| Some(self.state.card(card)?.kind()))
    }

    fn known(&self, kind: Option<impl Defined>) -> Option<String> {
        Some(self.name(kind?)).filter(|name| !name.is_empty())
    }

    /// An entity or a card.
    pub fn thing(&self, thing: Thing) -> String {
        match thing {
            Thing::Entity(entity) => self.entity(entity),
            Thing::Card(card) => self.card(card),
        }
    }

    /// A candidate, as a card test would answer with it.
    pub fn choice(&self, choice: Choice) -> String {
        match choice {
            Choice::Entity(entity) => self.entity(entity),
            Choice::Card(card) => self.card(card),
            Choice::Option(number) => number.to_string(),
            Choice::Ability(number) => {
                let offered =
                    self.question.zip((number as usize).checked_sub(1)).and_then(|(it, at)| it.abilities().get(at));
                offered.map_or_else(
                    || self.say("log-unknown-ability", &[("n", &number.to_string())]),
                    |it| self.name(it.ability),
                )
            }
            Choice::Number(number) => self
                .question
                .and_then(Question::counter)
                .map_or_else(|| number.to_string(), |it| self.value(it, number)),
            Choice::Yes => self.say("log-yes", &[]),
            Choice::No => self.say("log-no", &[]),
        }
    }

    /// The name that a number has among a resource's `Values`, or else the number.
    pub(crate) fn value(&self, counter: CounterId, number: i32) -> String {
        self.content.named_value(counter, number).map_or_else(|| number.to_string(), |value| self.name(value))
    }

    /// Who and what caused something, such as ``slime: status `poison` ``.
    pub fn cause(&self, cause: &Cause) -> String {
        let (id, name) = match cause.origin() {
            Origin::Intent(..) if cause.actor().is_some() => ("log-by-intent", String::new()),
            Origin::Host if cause.actor().is_some() => ("log-by-script", String::new()),
            Origin::Game => ("log-by-game", String::new()),
            Origin::Host => ("log-by-host", String::new()),
            Origin::Card(card) => ("log-by-card", self.name(card)),
            Origin::Status(status) => ("log-by-status", self.name(status)),
            Origin::Rule(rule) => ("log-by-rule", self.name(rule)),
            Origin::Ability(ability) => ("log-by-ability", self.name(ability)),
            Origin::Entity(entity) => ("log-by-entity", self.name(entity)),
            Origin::Intent(entity, _) => ("log-by-intent-of", self.name(entity)),
        };
        let what = self.say(id, &[("name", &name)]);
        cause.actor().map_or(what.clone(), |actor| self.of_entity("log-about", actor, &what))
    }

    /// A token with what was worked out for it, such as `[DAMAGE: 1d6] → slime (4)` or `[REQUIRES: gold] → holds`.
    pub fn token(&self, token: &ExecutableToken) -> String {
        let amounts =
            |recipient| token.amounts(recipient).iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let each = token.recipients().iter().enumerate().map(|(index, &recipient)| match amounts(index) {
            amounts if amounts.is_empty() => self.thing(recipient),
            amounts => format!("{} ({amounts})", self.thing(recipient)),
        });
        let worked_out = match self.verdict(token) {
            Some(verdict) => self.say(verdict, &[]),
            None if token.recipients().is_empty() => amounts(0),
            None => each.collect::<Vec<_>>().join(", "),
        };
        format!("{}{}{worked_out}", printable(&token.to_string()), if worked_out.is_empty() { "" } else { " → " })
    }

    /// The message for which way a flow command went, if it is one that can go two.
    fn verdict(&self, token: &ExecutableToken) -> Option<&'static str> {
        use Keyword::{Chance, Else, IfTarget, May, Requires, RequiresAtLeast, Spend, While};
        // A game's own command may have taken the main name of the one that fired.
        let mut commands = self.content.pack.registry.commands.iter().map(|(_, command)| command);
        let is_own = |command: &&BoundCommand| command.spec.name() == token.command();
        let keyword = match commands.rfind(is_own)?.meaning {
            Meaning::Keyword(keyword) => keyword,
            Meaning::Requirement(_) => Requires,
            Meaning::Basic(_) | Meaning::Handler(_) => return None,
        };
        let [yes, no] = match keyword {
            Requires | RequiresAtLeast | IfTarget | Chance | While => ["log-holds", "log-fails"],
            Else => ["log-runs", "log-skipped"],
            May => ["log-yes", "log-no"],
            Spend => return token.recipients().is_empty().then_some("log-fails"),
            _ => return None,
        };
        Some(if token.amounts(0).first()?.is_true() { yes } else { no })
    }

    /// A change, such as `slime: HEALTH 20 → 14`. Bookkeeping, like the generator's, has no line.
    pub fn change(&self, change: &Change) -> Option<String> {
        let line = match change.kind() {
            ChangeKind::Counter { holder, counter, old, new, .. } => {
                let (who, what, old, new) =
                    (self.thing(*holder), self.name(*counter), self.value(*counter, *old), self.value(*counter, *new));
                self.say("log-counter", &[("who", &who), ("what", &what), ("old", &old), ("new", &new)])
            }
            ChangeKind::Moved { card, old, new } => {
                self.say("log-about", &[("who", &self.card(*card)), ("what", &self.route(old, new))])
            }
            ChangeKind::Shuffled { owner, zone, .. } => self.of_entity("log-shuffled", *owner, &self.name(*zone)),
            // The table has always been there.
            ChangeKind::Entity { old, new, .. }
                if old.or(*new).is_some_and(|it| self.content.pack.table == Some(it.kind)) =>
            {
                return None;
            }
            ChangeKind::Entity { entity, new: Some(it), .. } => {
                self.of_entity("log-enters", *entity, &it.side.to_string())
            }
            ChangeKind::Entity { old, .. } => self.say("log-leaves", &[("who", &self.name(old.as_ref()?.kind))]),
            ChangeKind::Field(change) => self.field(*change)?,
            ChangeKind::Card { old: Some(old), new: Some(new), .. } => self.becomes(old.kind, new.kind),
            ChangeKind::Card { owner, new: Some(new), .. } => self.of_entity("log-made", *owner, &self.name(new.kind)),
            ChangeKind::Script { card, new: Some(script), .. } => {
                self.of_card("log-script", *card, &script.to_string())
            }
            ChangeKind::Script { card, .. } => self.of_card("log-first-script", *card, ""),
            ChangeKind::Grant { card, added, .. } => {
                self.of_card(if *added { "log-grant" } else { "log-grant-lost" }, *card, "")
            }
            ChangeKind::Delay { delay, added: true } => {
                self.of_entity("log-delay", delay.holder(), &self.window(delay.window()))
            }
            ChangeKind::Signal(signal) => self.say("log-signal", &[("what", &signal.to_string())]),
            ChangeKind::Data(change) => change.to_string(),
            // What is taken back reads as what was done.
            ChangeKind::Fact { fact, old, new } if change.undoes() => self.fact(*fact, *new, *old)?,
            ChangeKind::Fact { fact, old, new } => self.fact(*fact, *old, *new)?,
            ChangeKind::Revealed { card, to: None } => self.of_card("log-revealed", *card, ""),
            ChangeKind::Revealed { card, to: Some(to) } => self.of_card("log-revealed-to", *card, &self.entity(*to)),
            ChangeKind::Card { new: None, .. }
            | ChangeKind::Delay { added: false, .. }
            | ChangeKind::Kept { .. }
            | ChangeKind::Generator { .. } => return None,
        };
        let line = if change.undoes() { self.say("log-undone", &[("what", &line)]) } else { line };
        Some(printable(&line).into_owned())
    }

    /// The way that a card moves, such as `deck → hand`.
    pub fn route(&self, old: &Spot, new: &Spot) -> String {
        format!("{} → {}", self.spot(old, new), self.spot(new, old))
    }

    fn field(&self, change: FieldChange) -> Option<String> {
        Some(match change {
            FieldChange::Turn { new, .. } => self.of_entity("log-turn", new.entity?, &new.round.to_string()),
            FieldChange::Outcome { new, .. } => match new? {
                Outcome::Won(side) => self.say("log-won", &[("what", &side.to_string())]),
                Outcome::Defeat => self.say("log-defeat", &[]),
                Outcome::Draw => self.say("log-draw", &[]),
            },
            FieldChange::Life { entity, old, new } if old.dead != new.dead => {
                self.of_entity(if new.dead { "log-dies" } else { "log-lives" }, entity, "")
            }
            FieldChange::Kind { old, new, .. } => self.becomes(old, new),
            FieldChange::Side { entity, new, .. } => self.of_entity("log-side", entity, &new.to_string()),
            FieldChange::X { card, new, .. } => self.of_card("log-x", card, &new.to_string()),
            FieldChange::Destination { card, new, .. } => self.of_card("log-destination", card, &self.name(new?)),
            FieldChange::Life { .. }
            | FieldChange::Intent { .. }
            | FieldChange::Leader { .. }
            | FieldChange::Fell { .. } => return None,
        })
    }

    fn of_entity(&self, id: &str, who: EntityId, what: &str) -> String {
        self.say(id, &[("who", &self.entity(who)), ("what", what)])
    }

    fn of_card(&self, id: &str, card: CardId, what: &str) -> String {
        self.say(id, &[("card", &self.card(card)), ("what", what)])
    }

    fn becomes<I: Defined>(&self, old: I, new: I) -> String {
        self.say("log-becomes", &[("old", &self.name(old)), ("new", &self.name(new))])
    }

    /// As content writes it, or else in words.
    fn window(&self, window: Window) -> String {
        match self.naming() {
            Some(catalogue) => InLanguage { of: self.content, catalogue }.next_time(window),
            None => self.content.window_name(window).to_owned(),
        }
    }

    /// It names the owner only where that changes.
    fn spot(&self, spot: &Spot, other: &Spot) -> String {
        match spot.whereabouts {
            Whereabouts::In(zone) if spot.owner == other.owner || self.content.is_shared_zone(zone) => self.name(zone),
            Whereabouts::In(zone) => self.of_entity("log-zone-of", spot.owner, &self.name(zone)),
            Whereabouts::Loose => self.say("log-no-zone", &[]),
            Whereabouts::Gone => self.say("log-gone", &[]),
        }
    }
}
