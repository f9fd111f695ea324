//! `describe`: the rules text of a pack, as a player would read it.

use std::path::PathBuf;

use cardscript::content::{About, RuleId};
use cardscript::text::{IntentText, RulesText, nearest, printable};
use cardscript::{CardKind, Content, CounterId, EntityKind};
use serde::Serialize;

use super::output::{Done, Failure, say, say_json};
use super::pack::Packs;

/// Print the rules text of a pack's cards, statuses, rules and entities.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript describe my-game --id poison")]
pub(super) struct Describe {
    /// A resource file, or a folder of them [default: the starter game]
    pack: Option<PathBuf>,
    /// Only what has this id
    #[arg(long)]
    id: Option<String>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    intents: Option<Vec<Intent>>,
}

#[derive(Serialize)]
struct Intent {
    name: String,
    /// None for an entity that takes its intents in turn.
    weight: Option<u32>,
    text: String,
}

impl Describe {
    pub fn run(self, packs: &Packs) -> Done {
        let content = packs.load(self.pack.as_deref())?;
        let description = Description::of(&content, self.id.as_deref());
        let sections = description.sections().into_iter().filter(|(_, entries)| !entries.is_empty());
        if let (Some(id), None) = (&self.id, sections.clone().next()) {
            return Err(unknown(&content, id));
        } else if self.json {
            return say_json(&description);
        }
        for (index, (heading, entries)) in sections.enumerate() {
            say(format_args!("{}{heading}", if index == 0 { "" } else { "\n" }))?;
            entries.iter().try_for_each(Entry::print)?;
        }
        Ok(())
    }
}

impl Description {
    fn of(content: &Content, id: Option<&str>) -> Self {
        let card = |card: CardKind| Entry {
            cost: Some(content.cost_text(card).to_string()),
            ..Entry::new(content, content.about(card), content.card_text(card))
        };
        let status = |status: CounterId| Entry::new(content, content.about(status), content.status_text(status));
        let rule = |rule: RuleId| Entry::new(content, content.about(rule), content.rule_text(rule));
        let entity = |entity: EntityKind| Entry {
            stats: Some(content.stats_text(entity).to_string()),
            intents: Some(content.intents(entity).into_iter().map(Intent::from).collect()),
            ..Entry::new(content, content.about(entity), content.entity_text(entity))
        };
        Self {
            cards: wanted(content, id).map(card).collect(),
            statuses: wanted(content, id).filter(|&counter| content.is_status(counter)).map(status).collect(),
            rules: wanted(content, id).map(rule).collect(),
            entities: wanted(content, id).map(entity).collect(),
        }
    }

    fn sections(&self) -> [(&str, &[Entry]); 4] {
        [("Cards", &self.cards), ("Statuses", &self.statuses), ("Rules", &self.rules), ("Entities", &self.entities)]
    }
}

fn wanted<I: cardscript::content::Defined>(content: &Content, id: Option<&str>) -> impl Iterator<Item = I> {
    id.map_or_else(|| content.all(), |id| content.find(id).into_iter().collect()).into_iter()
}

fn unknown(content: &Content, id: &str) -> Failure {
    let all = Description::of(content, None);
    let entries = || all.sections().into_iter().flat_map(|(_, entries)| entries);
    let near = nearest(id, entries().flat_map(|entry| [&*entry.id, &entry.name]));
    let near = near.and_then(|near| entries().find(|entry| entry.id == near || entry.name == near));
    let hint = near.map(|near| format!(": did you mean `{}`?", near.id));
    Failure::Message(format!("no card, status, rule or entity has the id `{id}`{}", hint.unwrap_or_default()))
}

impl Entry {
    fn new(content: &Content, about: &About, text: RulesText) -> Self {
        Self {
            id: about.id().to_owned(),
            name: about.name().to_owned(),
            tags: about.tags().iter().map(|&tag| content.about(tag).name().to_owned()).collect(),
            cost: None,
            stats: None,
            text: text.to_string(),
            intents: None,
        }
    }

    fn print(&self) -> Done {
        let (title, tags) = (format!("{} ({})", self.name, self.id), self.tags.join(", "));
        let facts = [Some(&title), self.cost.as_ref(), self.stats.as_ref(), Some(&tags)];
        let facts: Vec<_> = facts.into_iter().flatten().map(String::as_str).filter(|fact| !fact.is_empty()).collect();
        say(format_args!("  {}", printable(&facts.join(" · "))))?;
        self.text.lines().try_for_each(|line| say(format_args!("    {}", printable(line))))?;
        let intents = self.intents.as_deref().unwrap_or_default();
        let total: u64 = intents.iter().filter_map(|intent| intent.weight.map(u64::from)).sum();
        for (turn, Intent { name, weight, text }) in (1..).zip(intents) {
            let when = match weight {
                _ if intents.len() == 1 => "Each turn".to_owned(),
                Some(weight) => format!("{weight} in {total}"),
                None => format!("Turn {turn}"),
            };
            let name = if name.is_empty() { String::new() } else { format!(", {name}") };
            let text = if text.is_empty() { "Do nothing." } else { text };
            say(format_args!("    {}", printable(&format!("{when}{name}: {text}"))))?;
        }
        Ok(())
    }
}

impl From<IntentText> for Intent {
    fn from(intent: IntentText) -> Self {
        Self { name: intent.name, weight: intent.weight, text: intent.text.to_string() }
    }
}
