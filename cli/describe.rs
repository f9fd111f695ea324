//! `describe`: the rules text of a pack, as a player would read it.

use std::path::PathBuf;

use cardscript::Content;
use cardscript::protocol::{Definition, Description, Reminder};
use cardscript::text::{Language, nearest, printable};

use super::output::{DIM, Done, Failure, say, say_json, show};
use super::pack::{LanguageFlag, ModFlag, Packs};

/// Print the rules text of a pack's cards, statuses, rules and entities.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript describe my-game --id poison --language de")]
pub(super) struct Describe {
    /// A resource file, or a folder of them [default: the starter game]
    pack: Option<PathBuf>,
    #[command(flatten)]
    mods: ModFlag,
    /// Only what has this id
    #[arg(long)]
    id: Option<String>,
    #[command(flatten)]
    language: LanguageFlag,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Describe {
    pub fn run(self, packs: &Packs) -> Done {
        let content = packs.with(&self.mods.mods).load(self.pack.as_deref())?;
        // One may say why a translation is missing.
        show(if self.language.language.is_some() { content.warnings() } else { &[] });
        let language = self.language.of(&content)?;
        let description = described(&content, &language, self.id.as_deref(), self.json);
        let sections = sections(&description).into_iter().filter(|(_, entries)| !entries.is_empty());
        if let Some(id) = self.id.as_ref().filter(|_| description.is_empty()) {
            return Err(unknown(&content, &language, id));
        } else if self.json {
            return say_json(&description);
        }
        for (index, (heading, entries)) in sections.enumerate() {
            say(format_args!("{}{}", if index == 0 { "" } else { "\n" }, printable(&language.message(heading, &[]))))?;
            entries.iter().try_for_each(|entry| print(entry, &language, ""))?;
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

/// Of what has no rules text, it has only that which is asked for, or of which there is something to say. Only JSON
/// shows `Data`.
fn described(content: &Content, language: &Language, id: Option<&str>, with_data: bool) -> Description {
    let mut all = Description::of(content, language, id);
    let Description { resources, zones, links, encounters, tags, events, aliases, .. } = &mut all;
    for section in [resources, zones, links, encounters, tags, events, aliases] {
        section.retain(|entry| id.is_some() || !entry.properties.is_empty() || with_data && entry.data.is_some());
    }
    all
}

fn sections(description: &Description) -> [(&'static str, &[Definition]); 8] {
    [
        ("describe-cards", &description.cards),
        ("describe-statuses", &description.statuses),
        ("describe-rules", &description.rules),
        ("describe-entities", &description.entities),
        ("describe-resources", &description.resources),
        ("describe-zones", &description.zones),
        ("describe-links", &description.links),
        ("describe-encounters", &description.encounters),
    ]
}

fn unknown(content: &Content, language: &Language, id: &str) -> Failure {
    let all = Description::of(content, language, None);
    let entries = || sections(&all).into_iter().flat_map(|(_, entries)| entries);
    let near = nearest(id, entries().flat_map(|entry| [&*entry.id, &entry.name]));
    let near = near.and_then(|near| entries().find(|entry| entry.id == near || entry.name == near));
    let hint = near.map(|near| format!(": did you mean `{}`?", near.id));
    Failure::Message(format!("the pack defines no `{id}`{}", hint.unwrap_or_default()))
}

fn print(entry: &Definition, language: &Language, indent: &str) -> Done {
    let (title, tags) = (format!("{} ({})", entry.name, entry.id), entry.tags.join(", "));
    let facts = [Some(&title), entry.cost.as_ref(), entry.stats.as_ref(), Some(&tags)];
    let facts: Vec<_> = facts.into_iter().flatten().map(String::as_str).filter(|fact| !fact.is_empty()).collect();
    say(format_args!("{indent}  {}", printable(&facts.join(" · "))))?;
    let intents = entry.intents.iter().flatten().map(|intent| (&intent.line, &intent.reminders));
    for (text, reminders) in [(&entry.text, &entry.reminders)].into_iter().chain(intents) {
        text.lines().try_for_each(|line| say(format_args!("{indent}    {}", printable(line))))?;
        for Reminder { term, text, .. } in reminders {
            let reminder = language.message("explained", &[("term", term), ("text", text)]);
            say(format_args!("{indent}      {DIM}{}{DIM:#}", printable(&reminder)))?;
        }
    }
    // Generated text has them all, and a designer's may not.
    let mut left_out = entry.abilities.iter().filter(|_| !entry.has_generated_text);
    left_out.try_for_each(|ability| print(ability, language, "  "))?;
    entry.properties.lines().try_for_each(|line| say(format_args!("    {}", printable(line))))
}
