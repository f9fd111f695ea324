//! A pack's definitions with their rules text, as data.

use cardscript::content::{AliasId, Defined, EncounterId, EventId, RuleId, TagId};
use cardscript::formats::Value;
use cardscript::state::Origin;
use cardscript::text::{IntentText, Language, RulesText};
use cardscript::{CardKind, Content, CounterId, EntityKind, LinkId, ZoneId};
use serde::Serialize;

use super::Reply;
use super::call::{Call, Handled, quoted};
use super::failure::Fault;

/// What a pack defines, each kind in the pack's order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Description {
    /// The cards.
    pub cards: Vec<Definition>,
    /// The statuses.
    pub statuses: Vec<Definition>,
    /// The rules.
    pub rules: Vec<Definition>,
    /// The entities.
    pub entities: Vec<Definition>,
    /// The resources.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub resources: Vec<Definition>,
    /// The zones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub zones: Vec<Definition>,
    /// The links.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Definition>,
    /// The encounters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<Definition>,
    /// The tags that have `Data`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<Definition>,
    /// The events that have `Data`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Definition>,
    /// The aliases that have `Data`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<Definition>,
    /// How players are scored, in words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub score: String,
}

/// One thing that a pack defines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Definition {
    /// What scripts and requests call it.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// The names of its tags.
    pub tags: Vec<String>,
    /// A card's or an ability's cost, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<String>,
    /// An entity's health and counters, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stats: Option<String>,
    /// Its rules text, as printed.
    pub text: String,
    /// What the text's keywords stand for, and what it summons.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reminders: Vec<Reminder>,
    /// An entity's intents.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub intents: Option<Vec<DefinedIntent>>,
    /// The abilities that it gives.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Definition>,
    /// Its bounds, its visibility and the like, in words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub properties: String,
    /// What players call several of a resource, if that is not its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plural: Option<String>,
    /// Whether a resource is the table's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shared: bool,
    /// Whether a resource has `Resets`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub resets: bool,
    /// The id of the card that a card upgrades to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub upgrade: Option<String>,
    /// A resource's named values, which stand for 1, 2 and so on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<NamedValue>,
    /// The ids of the entities on each of an encounter's sides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sides: Vec<Vec<String>>,
    /// Its `Data`, with what it inherits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<serde_json::Value>"))]
    pub data: Option<Value>,
    /// Whether its text is the engine's, which leaves out no ability.
    #[serde(skip)]
    pub has_generated_text: bool,
}

/// One of a resource's `Values`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NamedValue {
    /// What scripts call it.
    pub id: String,
    /// What players call it.
    pub name: String,
}

/// One of an entity's `Intents`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DefinedIntent {
    /// What players call it.
    pub name: String,
    /// It has none if the entity takes its intents in turn.
    pub weight: Option<u32>,
    /// Its rules text.
    pub text: String,
    /// What the text's keywords stand for, and what it summons.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reminders: Vec<Reminder>,
    /// Its name, weight and text as one line.
    #[serde(skip)]
    pub line: String,
}

/// What a word of a rules text stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reminder {
    /// The word.
    pub term: String,
    /// What it stands for.
    pub text: String,
}

pub(super) fn describe(call: &mut Call<'_>, id: Option<String>) -> Handled {
    let content = call.pack()?;
    let description = Description::of(&content, &call.language(&content), id.as_deref());
    match id {
        Some(id) if description.is_empty() => Err(Fault::invalid(format!("the pack defines no {}", quoted(&id)))),
        _ => call.say(Reply::Description(Box::new(description))),
    }
}

impl Description {
    /// All of a pack, or only what has that id.
    pub fn of(content: &Content, language: &Language, id: Option<&str>) -> Self {
        let words = content.in_language(language);
        let abilities = |holder| {
            let abilities = content.abilities(holder).iter().map(|&ability| Definition {
                cost: Some(words.ability_cost_text(ability).to_string()),
                ..Definition::new(content, language, ability, &words.ability_text(ability))
            });
            abilities.collect()
        };
        let card = |card: CardKind| Definition {
            cost: Some(words.cost_text(card).to_string()),
            abilities: abilities(Origin::Card(card)),
            upgrade: content.upgrade(card).map(|upgrade| content.about(upgrade).id().to_owned()),
            ..Definition::new(content, language, card, &words.card_text(card))
        };
        let status = |status: CounterId| Definition {
            abilities: abilities(Origin::Status(status)),
            ..Definition::new(content, language, status, &words.status_text(status))
        };
        let rule = |rule: RuleId| Definition {
            abilities: abilities(Origin::Rule(rule)),
            ..Definition::new(content, language, rule, &words.rule_text(rule))
        };
        let entity = |entity: EntityKind| Definition {
            stats: Some(words.stats_text(entity).to_string()),
            intents: Some(words.intents(entity).into_iter().map(DefinedIntent::from).collect()),
            abilities: abilities(Origin::Entity(entity)),
            ..Definition::new(content, language, entity, &words.entity_text(entity))
        };
        let resource = |resource: CounterId| {
            let value = |&value| NamedValue { id: content.about(value).id().to_owned(), name: words.name(value) };
            let values = content.values(resource).iter().map(value).collect();
            let (shared, resets) = (content.is_shared_resource(resource), content.resets(resource));
            let plural = Some(words.plural_name(resource)).filter(|plural| *plural != words.name(resource));
            Definition { values, plural, shared, resets, ..Definition::without_text(content, language, resource) }
        };
        let encounter = |encounter: EncounterId| {
            let side = |kinds: &Vec<_>| kinds.iter().map(|&kind| content.about(kind).id().to_owned()).collect();
            let sides = content.sides(encounter).iter().map(side).collect();
            Definition { sides, ..Definition::without_text(content, language, encounter) }
        };
        Self {
            cards: wanted(content, id).map(card).collect(),
            statuses: wanted(content, id).filter(|&counter| content.is_status(counter)).map(status).collect(),
            rules: wanted(content, id).map(rule).collect(),
            entities: wanted(content, id).map(entity).collect(),
            resources: wanted(content, id).filter(|&counter| !content.is_status(counter)).map(resource).collect(),
            zones: wanted(content, id).map(|it: ZoneId| Definition::without_text(content, language, it)).collect(),
            links: wanted(content, id).map(|it: LinkId| Definition::without_text(content, language, it)).collect(),
            encounters: wanted(content, id).map(encounter).collect(),
            tags: with_data::<TagId>(content, language, id),
            events: with_data::<EventId>(content, language, id),
            aliases: with_data::<AliasId>(content, language, id),
            score: if id.is_none() { words.score_text().to_string() } else { String::new() },
        }
    }

    /// Whether it has no definition.
    pub fn is_empty(&self) -> bool {
        let Self {
            cards, statuses, rules, entities, resources, zones, links, encounters, tags, events, aliases, ..
        } = self;
        let all = [cards, statuses, rules, entities, resources, zones, links, encounters, tags, events, aliases];
        all.iter().all(|it| it.is_empty())
    }
}

/// Of the kinds about which there is nothing else to say.
fn with_data<I: Defined>(content: &Content, language: &Language, id: Option<&str>) -> Vec<Definition> {
    let all = wanted(content, id).map(|it: I| Definition::without_text(content, language, it));
    all.filter(|it| it.data.is_some()).collect()
}

fn wanted<I: Defined>(content: &Content, id: Option<&str>) -> impl Iterator<Item = I> {
    id.map_or_else(|| content.all(), |id| content.find(id).into_iter().collect()).into_iter()
}

impl Definition {
    fn new(content: &Content, language: &Language, id: impl Defined, text: &RulesText) -> Self {
        let (about, words) = (content.about(id), content.in_language(language));
        Self {
            id: about.id().to_owned(),
            name: words.name(id),
            tags: about.tags().iter().map(|&tag| words.name(tag)).collect(),
            cost: None,
            stats: None,
            text: text.to_string(),
            reminders: reminders(text),
            intents: None,
            abilities: Vec::new(),
            properties: words.properties_text(id).to_string(),
            plural: None,
            shared: false,
            resets: false,
            upgrade: None,
            values: Vec::new(),
            sides: Vec::new(),
            data: content.plain_data(id),
            has_generated_text: !about.has_text(),
        }
    }

    fn without_text(content: &Content, language: &Language, id: impl Defined) -> Self {
        Self::new(content, language, id, &RulesText::default())
    }
}

fn reminders(text: &RulesText) -> Vec<Reminder> {
    text.reminders().iter().map(|it| Reminder { term: it.term().to_string(), text: it.text().to_string() }).collect()
}

impl From<IntentText> for DefinedIntent {
    fn from(IntentText { name, weight, text, line, .. }: IntentText) -> Self {
        Self { name, weight, text: text.to_string(), reminders: reminders(&text), line: line.to_string() }
    }
}
