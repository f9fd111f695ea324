//! `describe`: the rules text of a pack, as a player would read it.

use std::path::PathBuf;

use cardscript::content::{Defined, EncounterId, RuleId};
use cardscript::state::Origin;
use cardscript::text::{IntentText, Language, RulesText, nearest, printable};
use cardscript::{CardKind, Content, CounterId, EntityKind, LinkId, ZoneId};
use serde::Serialize;

use super::output::{DIM, Done, Failure, say, say_json, show};
use super::pack::{LanguageFlag, Packs};

/// Print the rules text of a pack's cards, statuses, rules and entities.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript describe my-game --id poison --language de")]
pub(super) struct Describe {
    /// A resource file, or a folder of them [default: the starter game]
    pack: Option<PathBuf>,
    /// Only what has this id
    #[arg(long)]
    id: Option<String>,
    #[command(flatten)]
    language: LanguageFlag,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Description {
    cards: Vec<Entry>,
    statuses: Vec<Entry>,
    rules: Vec<Entry>,
    entities: Vec<Entry>,
    /// These four have only what there is something to say of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    resources: Vec<Entry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    zones: Vec<Entry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    links: Vec<Entry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    encounters: Vec<Entry>,
    #[serde(skip_serializing_if = "String::is_empty")]
    score: String,
}

#[derive(Serialize)]
struct Entry {
    id: String,
    name: String,
    tags: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<String>,
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reminders: Vec<Reminder>,
    #[serde(skip_serializing_if = "Option::is_none")]
    intents: Option<Vec<Intent>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    abilities: Vec<Entry>,
    #[serde(skip_serializing_if = "String::is_empty")]
    properties: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    upgrade: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    values: Vec<Value>,
    #[serde(skip)]
    has_generated_text: bool,
}

#[derive(Serialize)]
struct Value {
    id: String,
    name: String,
}

#[derive(Serialize)]
struct Intent {
    name: String,
    /// None for an entity that takes its intents in turn.
    weight: Option<u32>,
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reminders: Vec<Reminder>,
    #[serde(skip)]
    line: String,
}

#[derive(Serialize)]
struct Reminder {
    term: String,
    text: String,
}

impl Describe {
    pub fn run(self, packs: &Packs) -> Done {
        let content = packs.load(self.pack.as_deref())?;
        // One may say why a translation is missing.
        show(if self.language.language.is_some() { content.warnings() } else { &[] });
        let language = self.language.of(&content)?;
        let description = Description::of(&content, &language, self.id.as_deref());
        let sections = description.sections().into_iter().filter(|(_, entries)| !entries.is_empty());
        if let (Some(id), None) = (&self.id, sections.clone().next()) {
            return Err(unknown(&content, &language, id));
        } else if self.json {
            return say_json(&description);
        }
        for (index, (heading, entries)) in sections.enumerate() {
            say(format_args!("{}{}", if index == 0 { "" } else { "\n" }, printable(&language.message(heading, &[]))))?;
            entries.iter().try_for_each(|entry| entry.print(&language, ""))?;
        }
        if !description.score.is_empty() {
            say(format_args!(
                "\n{}\n  {}",
                printable(&language.message("describe-score", &[])),
                printable(&description.score)
            ))?;
        }
        Ok(())
    }
}

impl Description {
    fn of(content: &Content, language: &Language, id: Option<&str>) -> Self {
        let words = content.in_language(language);
        let abilities = |holder| {
            let abilities = content.abilities(holder).iter().map(|&ability| Entry {
                cost: Some(words.ability_cost_text(ability).to_string()),
                ..Entry::new(content, language, ability, &words.ability_text(ability))
            });
            abilities.collect()
        };
        let card = |card: CardKind| Entry {
            cost: Some(words.cost_text(card).to_string()),
            abilities: abilities(Origin::Card(card)),
            upgrade: content.upgrade(card).map(|upgrade| content.about(upgrade).id().to_owned()),
            ..Entry::new(content, language, card, &words.card_text(card))
        };
        let status = |status: CounterId| Entry {
            abilities: abilities(Origin::Status(status)),
            ..Entry::new(content, language, status, &words.status_text(status))
        };
        let rule = |rule: RuleId| Entry {
            abilities: abilities(Origin::Rule(rule)),
            ..Entry::new(content, language, rule, &words.rule_text(rule))
        };
        let entity = |entity: EntityKind| Entry {
            stats: Some(words.stats_text(entity).to_string()),
            intents: Some(words.intents(entity).into_iter().map(Intent::from).collect()),
            abilities: abilities(Origin::Entity(entity)),
            ..Entry::new(content, language, entity, &words.entity_text(entity))
        };
        let resource = |resource: CounterId| {
            let value = |&value| Value { id: content.about(value).id().to_owned(), name: words.name(value) };
            let values = content.values(resource).iter().map(value).collect();
            Some(Entry { values, ..Entry::of_properties(content, language, resource)? })
        };
        Self {
            cards: wanted(content, id).map(card).collect(),
            statuses: wanted(content, id).filter(|&counter| content.is_status(counter)).map(status).collect(),
            rules: wanted(content, id).map(rule).collect(),
            entities: wanted(content, id).map(entity).collect(),
            resources: wanted(content, id)
                .filter(|&counter| !content.is_status(counter))
                .filter_map(resource)
                .collect(),
            zones: wanted(content, id).filter_map(|it: ZoneId| Entry::of_properties(content, language, it)).collect(),
            links: wanted(content, id).filter_map(|it: LinkId| Entry::of_properties(content, language, it)).collect(),
            encounters: wanted(content, id)
                .filter_map(|it: EncounterId| Entry::of_properties(content, language, it))
                .collect(),
            score: if id.is_none() { words.score_text().to_string() } else { String::new() },
        }
    }

    fn sections(&self) -> [(&str, &[Entry]); 8] {
        [
            ("describe-cards", &self.cards),
            ("describe-statuses", &self.statuses),
            ("describe-rules", &self.rules),
            ("describe-entities", &self.entities),
            ("describe-resources", &self.resources),
            ("describe-zones", &self.zones),
            ("describe-links", &self.links),
            ("describe-encounters", &self.encounters),
        ]
    }
}

fn wanted<I: Defined>(content: &Content, id: Option<&str>) -> impl Iterator<Item = I> {
    id.map_or_else(|| content.all(), |id| content.find(id).into_iter().collect()).into_iter()
}

fn unknown(content: &Content, language: &Language, id: &str) -> Failure {
    let all = Description::of(content, language, None);
    let entries = || all.sections().into_iter().flat_map(|(_, entries)| entries);
    let near = nearest(id, entries().flat_map(|entry| [&*entry.id, &entry.name]));
    let near = near.and_then(|near| entries().find(|entry| entry.id == near || entry.name == near));
    let hint = near.map(|near| format!(": did you mean `{}`?", near.id));
    Failure::Message(format!("no card, status, rule or entity has the id `{id}`{}", hint.unwrap_or_default()))
}

impl Entry {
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
            upgrade: None,
            values: Vec::new(),
            has_generated_text: !about.has_text(),
        }
    }

    /// For what has no rules text, unless it has no properties either.
    fn of_properties(content: &Content, language: &Language, id: impl Defined) -> Option<Self> {
        Some(Self::new(content, language, id, &RulesText::default())).filter(|entry| !entry.properties.is_empty())
    }

    fn print(&self, language: &Language, indent: &str) -> Done {
        let (title, tags) = (format!("{} ({})", self.name, self.id), self.tags.join(", "));
        let facts = [Some(&title), self.cost.as_ref(), self.stats.as_ref(), Some(&tags)];
        let facts: Vec<_> = facts.into_iter().flatten().map(String::as_str).filter(|fact| !fact.is_empty()).collect();
        say(format_args!("{indent}  {}", printable(&facts.join(" · "))))?;
        let intents = self.intents.iter().flatten().map(|intent| (&intent.line, &intent.reminders));
        for (text, reminders) in [(&self.text, &self.reminders)].into_iter().chain(intents) {
            text.lines().try_for_each(|line| say(format_args!("{indent}    {}", printable(line))))?;
            for Reminder { term, text } in reminders {
                let reminder = language.message("explained", &[("term", term), ("text", text)]);
                say(format_args!("{indent}      {DIM}{}{DIM:#}", printable(&reminder)))?;
            }
        }
        // Generated text has them all, and a designer's may not.
        let mut left_out = self.abilities.iter().filter(|_| !self.has_generated_text);
        left_out.try_for_each(|ability| ability.print(language, "  "))?;
        self.properties.lines().try_for_each(|line| say(format_args!("    {}", printable(line))))
    }
}

fn reminders(text: &RulesText) -> Vec<Reminder> {
    text.reminders().iter().map(|it| Reminder { term: it.term().to_string(), text: it.text().to_string() }).collect()
}

impl From<IntentText> for Intent {
    fn from(IntentText { name, weight, text, line, .. }: IntentText) -> Self {
        Self { name, weight, text: text.to_string(), reminders: reminders(&text), line: line.to_string() }
    }
}
