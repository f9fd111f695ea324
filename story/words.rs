//! What a story calls things.

use std::ops::Deref;

use cardscript::content::Defined;
use cardscript::state::Origin;
use cardscript::text::{InLanguage, Language};
use cardscript::{Action, Choice, CounterId, Decision, EntityId, Game, Outcome, PlayError, Thing, ZoneId};

/// A game, with the language in which the table speaks of it, and to whom.
#[derive(Clone, Copy)]
pub(crate) struct Shown<'a> {
    pub game: &'a Game,
    pub language: &'a Language,
    pub viewer: Option<EntityId>,
}

impl Deref for Shown<'_> {
    type Target = Game;

    fn deref(&self) -> &Game {
        self.game
    }
}

impl<'a> Shown<'a> {
    /// For a log, which notes for itself who may read each line.
    pub fn to_nobody(game: &'a Game, language: &'a Language) -> Self {
        Self { game, language, viewer: None }
    }

    pub fn text(self) -> InLanguage<'a, Game> {
        self.game.in_language(self.language)
    }

    pub fn name(self, id: impl Defined) -> String {
        self.text().content().name(id)
    }

    /// It has no full stop, as a pack's `Why` may.
    pub fn refusal(self, error: &PlayError) -> String {
        self.text().content().refusal(error).trim_end_matches(['.', '。']).to_owned()
    }

    pub fn sees(self, thing: impl Into<Thing>) -> bool {
        thing.into().card().is_none_or(|card| self.viewer.is_some_and(|viewer| self.can_see(viewer, card)))
    }

    pub fn sees_counter(self, holder: impl Into<Thing>, counter: CounterId) -> bool {
        self.viewer.is_some_and(|viewer| self.can_see_counter(viewer, holder, counter))
    }

    /// A counter as the viewer may know it, which for a hidden one is not at all.
    pub fn known(self, holder: impl Into<Thing>, counter: CounterId) -> Option<i32> {
        self.known_counter(self.viewer?, holder, counter)
    }

    /// One of the messages that start with `table-`.
    pub fn say(self, id: &str, slots: &[(&str, &str)]) -> String {
        self.language.message(&format!("table-{id}"), slots)
    }

    /// The same, in its form with `-on` if there is a target.
    pub fn say_on(self, id: &str, who: &str, what: &str, target: Option<String>) -> String {
        let id = if target.is_some() { format!("{id}-on") } else { id.to_owned() };
        self.say(&id, &[("who", who), ("what", what), ("target", &target.unwrap_or_default())])
    }
}

/// Its name, with the number that it has in the log.
pub(crate) fn entity(game: Shown<'_>, entity: EntityId) -> String {
    if game.state().table() == Some(entity) {
        return game.say("table", &[]);
    }
    let name = game.state().entity(entity).map(|it| game.name(it.kind())).unwrap_or_default();
    match game.narrator().number(entity) {
        1 => name,
        number => format!("{name} #{number}"),
    }
}

/// So many, unnamed.
pub(crate) fn cards(game: Shown<'_>, count: usize) -> String {
    game.say(if count == 1 { "a-card" } else { "cards" }, &[("n", &count.to_string())])
}

/// Like names in a row are one, with their count.
pub(crate) fn runs(names: &[String]) -> Vec<String> {
    names.chunk_by(PartialEq::eq).map(|run| times(run[0].clone(), run.len())).collect()
}

/// Candidates of the open question, as a list.
pub(crate) fn choices(game: Shown<'_>, picks: &[Choice]) -> String {
    let text_of = game.text().choice_texts();
    let name = |&pick: &Choice| match pick {
        Choice::Entity(it) => entity(game, it),
        _ => text_of(pick).as_str().trim_end_matches(['.', '。']).to_owned(),
    };
    runs(&picks.iter().map(name).collect::<Vec<_>>()).join(", ")
}

/// In English a built-in zone goes by one word: "Discard", and not "Discard Pile".
pub(crate) fn zone(game: Shown<'_>, zone: ZoneId) -> String {
    let is_short = zone <= ZoneId::PLAY && game.language.tag() == "en";
    if is_short { game.content().about(zone).name().to_owned() } else { game.name(zone) }
}

pub(crate) fn about(game: Shown<'_>, who: &str, what: &str) -> String {
    game.language.message("log-about", &[("who", who), ("what", what)])
}

/// What it has and the most that it can, unless it is without health.
pub(crate) fn health(game: Shown<'_>, entity: EntityId) -> Option<(i32, i32)> {
    let it = &game.state()[entity];
    game.content().has_health(it.kind()).then(|| (it.health(), game.counter(entity, CounterId::MAX_HEALTH)))
}

pub(crate) fn times(name: String, count: usize) -> String {
    if count == 1 { name } else { format!("{name} ×{count}") }
}

pub(crate) fn verdict(game: Shown<'_>, outcome: Outcome) -> String {
    let Outcome::Won(side) = outcome else {
        return game.say(if outcome == Outcome::Defeat { "defeat" } else { "draw" }, &[]);
    };
    let leader = game.state().entities().find(|(_, entity)| entity.side() == side);
    game.say("wins", &[("who", &leader.map(|(leader, _)| entity(game, leader)).unwrap_or_default())])
}

pub(crate) fn origin(game: Shown<'_>, origin: Origin) -> String {
    match origin {
        Origin::Card(card) => game.name(card),
        Origin::Status(status) => game.name(status),
        Origin::Rule(rule) => game.name(rule),
        Origin::Ability(ability) => game.name(ability),
        Origin::Entity(entity) | Origin::Intent(entity, _) => game.name(entity),
        _ => game.say("script-asker", &[]),
    }
}

/// What is shared is the table's alone, and what resets for everyone means nothing there.
pub(crate) fn is_its_own(game: Shown<'_>, entity: EntityId, counter: CounterId) -> bool {
    let is_shared = game.content().is_shared_resource(counter);
    if game.state().table() == Some(entity) { is_shared || !game.content().resets(counter) } else { !is_shared }
}

/// What stands before a counter's number.
pub(crate) fn label(game: Shown<'_>, counter: CounterId) -> String {
    let is_counted = game.content().values(counter).is_empty();
    if is_counted { game.text().content().plural_name(counter) } else { game.name(counter) }
}

/// One value, or else both ends.
pub(crate) fn range(game: Shown<'_>, counter: CounterId, range: [i32; 2]) -> String {
    let [least, most] = range.map(|it| game.text().content().value_text(counter, it).to_string());
    if least == most { least } else { game.say("range", &[("least", &least), ("most", &most)]) }
}

/// Of named values, only the new one matters.
pub(crate) fn change(game: Shown<'_>, counter: CounterId, old: i32, new: [i32; 2]) -> String {
    let (name, new) = (label(game, counter), range(game, counter, new));
    if game.content().values(counter).is_empty() { from_to(&name, old, &new) } else { format!("{name} → {new}") }
}

pub(crate) fn from_to(label: &str, old: i32, new: &str) -> String {
    format!("{label} {old} → {new}")
}

/// What the last action of the decisions is about, in words that suit a file's name.
pub(crate) fn subject(before: &Game, decisions: &[Decision]) -> String {
    match decisions.iter().rfind(|decision| matches!(decision, Decision::Act(_))) {
        Some(Decision::Act(Action::Play { card, .. })) => before.narrator().card(*card),
        Some(Decision::Act(Action::Activate { status, .. })) => before.content().about(*status).id().to_owned(),
        Some(Decision::Act(Action::Use { what, .. })) => before.content().about(what.ability).id().to_owned(),
        Some(Decision::Act(Action::EndTurn)) => "end of turn".to_owned(),
        Some(Decision::Act(Action::Start)) => "start".to_owned(),
        _ => "script".to_owned(),
    }
}
