//! Stored ids and scripts, looked up in a content.

use std::collections::{BTreeMap, BTreeSet};

use super::deleted::NO_KIND;
use super::error::{At, LoadError, Loaded, each, ensure};
use super::header::{Fingerprint, Mods, ValueNames};
use super::scripts::{Parser, check_body, check_groups, delay_at, grant_at, is_respelt, scripts_of};
use super::stored::{self, Entries};
use crate::engine::base::name::{fold, quoted};
use crate::engine::base::{AbilityId, CardKind, CounterId, EntityKind, Fraction, ScriptId};
use crate::engine::language::Window;
use crate::engine::model::{Ability, Content, Defined, Origin, ParsedTokenSet, Place, ScriptRef};
use crate::engine::state::{Age, CardId, Delay, EntityId, Grant, Outcome, Thing};

#[derive(Debug)]
pub(super) struct SaveReader {
    pub content: Content,
    /// Whether the data was made with this very content.
    pub same_content: bool,
    parser: Parser,
    /// The present number of each named value by the one in the file.
    renumbered: BTreeMap<(CounterId, i32), i32>,
}

impl SaveReader {
    pub fn new(content: &Content, made_with: Fingerprint) -> Self {
        let same_content = content.has_fingerprint(made_with.0);
        Self { content: content.clone(), same_content, parser: Parser::new(same_content), renumbered: BTreeMap::new() }
    }

    /// For a file. With the same fingerprint nothing is missing, as when its mods have been made a part of the pack.
    pub fn of_file(content: &Content, made_with: Fingerprint, mods: &Mods) -> Loaded<Self> {
        let reader = Self::new(content, made_with);
        let missing = if reader.same_content { Vec::new() } else { mods.missing_from(content) };
        if missing.is_empty() { Ok(reader) } else { Err(LoadError::lacking(missing)) }
    }

    /// Has each named value keep its name, if its resource still has that.
    pub fn with_values(mut self, names: &ValueNames) -> Self {
        let pack = &self.content.pack;
        for (counter, names) in
            names.0.iter().filter_map(|(id, names)| Some((self.known::<CounterId>(id)?, names))).collect::<Vec<_>>()
        {
            for (old, name) in (1..).zip(names) {
                let found = pack.values.find(name).map(|value| (value, pack.values[value].number));
                let same = found.filter(|&(value, number)| self.content.named_value(counter, number) == Some(value));
                self.renumbered.extend(same.map(|(_, number)| ((counter, old), number)));
            }
        }
        self
    }

    /// What a counter that was stored as that number is now.
    pub fn number(&self, counter: CounterId, stored: i32) -> i32 {
        self.renumbered.get(&(counter, stored)).copied().unwrap_or(stored)
    }

    /// The definition that has that id, or had it.
    pub fn known<I: Defined>(&self, id: &str) -> Option<I> {
        self.content.find(id).or_else(|| I::find_former(&self.content, id))
    }

    pub fn find<I: Defined>(&self, noun: &str, id: &str) -> Loaded<I> {
        self.known(id).ok_or_else(|| {
            let hint = self.content.meant::<I>(id).map(|hint| format!(" ({hint})")).unwrap_or_default();
            LoadError::new(format_args!("the content has no {noun} {}{hint}", quoted(id)))
        })
    }

    pub fn counter(&self, id: &str) -> Loaded<CounterId> {
        self.find("resource or status", id)
    }

    /// Only a card that has left the game can be of no kind.
    pub fn card_kind(&self, id: &str, may_have_left: bool) -> Loaded<CardKind> {
        if may_have_left && id == NO_KIND { Ok(self.content.pack.cards.stand_in()) } else { self.find("card", id) }
    }

    /// Only the dead can be of no kind.
    pub fn entity_kind(&self, id: &str, may_be_dead: bool) -> Loaded<EntityKind> {
        if may_be_dead && id == NO_KIND { Ok(self.content.pack.entities.stand_in()) } else { self.find("entity", id) }
    }

    /// A map's entries by their definitions, in the order written. Those that were merged have one each.
    pub fn entries<'s, I: Defined, V>(&self, noun: &str, entries: &'s Entries<V>) -> Loaded<Vec<(I, &'s V)>> {
        let mut seen = BTreeSet::new();
        let found = entries.0.iter().map(|(name, value)| {
            let id = self.find(noun, name)?;
            ensure(seen.insert(fold(name)), format_args!("{} is given twice", quoted(name))).map(|()| (id, value))
        });
        found.collect()
    }

    pub fn origin(&self, origin: &stored::Origin) -> Loaded<Origin> {
        Ok(match origin {
            stored::Origin::Game => Origin::Game,
            stored::Origin::Host => Origin::Host,
            stored::Origin::Card(id) => Origin::Card(self.find("card", id)?),
            stored::Origin::Status(id) => Origin::Status(self.find("status", id)?),
            stored::Origin::Rule(id) => Origin::Rule(self.find("rule", id)?),
            stored::Origin::Entity(id) => Origin::Entity(self.find("entity", id)?),
            stored::Origin::Intent(id, intent) => Origin::Intent(self.find("entity", id)?, *intent),
            stored::Origin::Ability(of, id) => Origin::Ability(self.ability(of, id)?),
        })
    }

    pub fn ability(&self, of: &stored::Origin, id: &str) -> Loaded<AbilityId> {
        let (pack, of, key) = (&self.content.pack, self.origin(of)?, fold(id));
        let is_it = |it: &Ability| *it.key == *key || it.former_keys.contains(&*key);
        let found = pack.abilities_of(of).iter().find(|&&ability| is_it(&pack.abilities[ability]));
        found
            .copied()
            .ok_or_else(|| LoadError::new(format_args!("{} has no ability {}", pack.origin_name(of), quoted(id))))
    }

    /// An event comes before a built-in window, as it does in scripts.
    pub fn window(&self, name: &str) -> Loaded<Window> {
        self.find("event", name).map(Window::Event).or_else(|error| Window::named(name).ok_or(error))
    }

    /// The script with that number, if the content still has one.
    pub fn source(&self, origin: &stored::Origin, number: u32) -> Option<ScriptId> {
        let origin = self.origin(origin).ok()?;
        scripts_of(&self.content.pack, origin).find(|(other, _)| *other == number).map(|(_, script)| script)
    }

    fn place(&self, place: &stored::Place) -> Loaded<Place> {
        let window = |name: &str| self.window(name);
        // A script outlasts the definition that it was written for.
        let of = |origin, place: fn(Origin) -> Place| match self.origin(origin) {
            Err(_) if !self.same_content => Ok(Place::Card),
            origin => origin.map(place),
        };
        Ok(match place {
            stored::Place::Host => Place::Host,
            stored::Place::Card => Place::Card,
            stored::Place::Intent => Place::Intent,
            stored::Place::Status(name) => Place::Status(window(name)?),
            stored::Place::CardTrigger(name) => Place::CardTrigger(window(name)?),
            stored::Place::Trigger(name) => Place::Trigger(window(name)?),
            stored::Place::Script(origin) => of(origin, Place::Script)?,
            stored::Place::Pay(origin) => of(origin, Place::Pay)?,
        })
    }

    pub fn script(&mut self, script: &stored::Script) -> Loaded<ParsedTokenSet> {
        let place = self.place(&script.place).at("Place")?;
        self.parser.parse(&self.content, place, &script.text).at("Text")
    }

    /// A card's own script, if it has one.
    pub fn card_script(&mut self, script: &Option<stored::Script>) -> Loaded<Option<ParsedTokenSet>> {
        let Some(script) = script else { return Ok(None) };
        let fits = self.place(&script.place).is_ok_and(Place::suits_a_card);
        ensure(fits, "a card's script has the place `Card` or `Host`").at("Place")?;
        self.script(script).map(Some)
    }

    fn script_of(&mut self, body: &stored::Body) -> Loaded<ScriptRef> {
        let (place, scripts) = (self.place(&body.place).at("Place")?, &self.content.pack.scripts);
        let source = body.from.as_ref().and_then(|(origin, number)| self.source(origin, *number));
        let source = source.filter(|&id| scripts[id].place == place);
        if let Some(id) = source.filter(|&id| scripts[id].text == body.text) {
            return Ok(ScriptRef::Content(id));
        }
        let parsed = self.parser.parse_for_body(&self.content, place, &body.text).at("Text")?;
        // It is still that script if only ids have changed, in whatever letter case the pack now writes them.
        match source.filter(|&id| is_respelt(&scripts[id].text, &parsed.script().text)) {
            Some(id) => Ok(ScriptRef::Content(id)),
            None => check_body(parsed.script(), body.statement).at("Text").map(|()| ScriptRef::Host(parsed)),
        }
    }

    pub fn grant(&mut self, body: &stored::Body) -> Loaded<Grant> {
        let script = self.script_of(body)?;
        grant_at(&self.content.pack, script, body.statement).at("Statement")
    }

    /// The entities and cards that it names are not checked here.
    pub fn delay(&mut self, delay: &stored::Delay, age: Age) -> Loaded<Delay> {
        let script = self.script_of(&delay.body).at("Body")?;
        let pack = &self.content.pack;
        let waiting = delay_at(pack, &script, delay.body.statement).at("Body.Statement")?;
        let origin = self.origin(&delay.origin).at("Origin")?;
        ensure(origin != Origin::Game, "the game itself runs no DELAY").at("Origin")?;
        let lets = script.get(pack).lets.len();
        ensure(delay.lets.len() == lets, format_args!("the script has {lets} LET names")).at("Lets")?;
        let groups: Vec<Vec<_>> =
            delay.groups.iter().map(|group| group.iter().map(|&it| it.into()).collect()).collect();
        check_groups(script.get(pack), &groups).at("Groups")?;
        ensure(waiting.keeps_target || delay.target.is_empty(), "this DELAY keeps no target").at("Target")?;
        let may_select = waiting.keeps_selection || delay.selection.is_empty();
        ensure(may_select, "this DELAY keeps no selection").at("Selection")?;
        let status = delay.status.as_ref().map(|(holder, status)| Ok(((*holder).into(), self.counter(status)?)));
        let tags = delay.tags.as_ref().map(|tags| each(tags, |tag| self.find("tag", tag)));
        Ok(Delay {
            age,
            holder: EntityId(delay.holder),
            window: waiting.window,
            node: waiting.node,
            origin,
            this: delay.this.map(CardId),
            status: status.transpose().at("Status")?,
            target: waiting.keeps_target.then(|| delay.target.iter().map(|&it| EntityId(it).into()).collect()),
            selection: waiting.keeps_selection.then(|| delay.selection.iter().map(|&it| CardId(it).into()).collect()),
            tags: tags.transpose().at("Tags")?,
            lets: each(&delay.lets, |value| fraction(value)).at("Lets")?,
            groups,
            x: delay.x,
            script,
        })
    }
}

fn fraction(text: &str) -> Loaded<Fraction> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    match (numerator.trim().parse::<i64>(), denominator.trim().parse::<i64>()) {
        (Ok(numerator), Ok(denominator @ 1..)) => Ok(Fraction::reduced(numerator.into(), denominator.into())),
        _ => Err(LoadError::new(format_args!("{} is not a whole number or a fraction such as `7/2`", quoted(text)))),
    }
}

impl From<stored::Thing> for Thing {
    fn from(thing: stored::Thing) -> Self {
        match thing {
            stored::Thing::Entity(entity) => EntityId(entity).into(),
            stored::Thing::Card(card) => CardId(card).into(),
        }
    }
}

impl From<stored::Outcome> for Outcome {
    fn from(outcome: stored::Outcome) -> Self {
        match outcome {
            stored::Outcome::Won(side) => Self::Won(side),
            stored::Outcome::Draw => Self::Draw,
            stored::Outcome::Defeat => Self::Defeat,
        }
    }
}
