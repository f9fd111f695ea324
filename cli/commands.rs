//! `commands`: the reference, from the registry.

use cardscript::command::{ActsOn, Spec};
use cardscript::text::printable;
use serde::Serialize;
use serde_json::json;

use super::output::{Done, say, say_json};
use super::pack::Packs;

/// List the commands, and the game's own values and selectors, that scripts may use.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript commands --markdown")]
pub(super) struct Commands {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the result as Markdown tables
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

/// A command, a value or a selector.
#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    other_names: &'a [String],
    usage: String,
    acts_on: Option<&'static str>,
    help: &'a str,
    result: Option<&'a str>,
}

impl Commands {
    pub fn run(self, packs: &Packs) -> Done {
        let content = packs.builder.load_text("")?;
        let commands: Vec<_> = content.registry().commands().map(Entry::of_command).collect();
        let registry = content.registry();
        let values = Vec::from_iter(registry.values().map(|it| Entry::of_word(it.name(), it.usage(), it.summary())));
        let selectors =
            Vec::from_iter(registry.selectors().map(|it| Entry::of_word(it.name(), it.usage(), it.summary())));
        if self.json {
            say_json(&json!({ "commands": commands, "values": values, "selectors": selectors }))
        } else if self.markdown {
            table(&["Command", "Other names", "Acts on", "Effect", "RESULT"], commands.iter().map(Entry::cells))?;
            for (heading, words) in [("Value", values), ("Selector", selectors)].iter().filter(|it| !it.1.is_empty()) {
                say("")?;
                table(
                    &[heading, "Meaning"],
                    words.iter().map(|it| vec![format!("`{}`", it.usage), it.help.to_owned()]),
                )?;
            }
            Ok(())
        } else {
            commands.iter().chain(&values).chain(&selectors).try_for_each(Entry::print)
        }
    }
}

impl<'a> Entry<'a> {
    fn of_command(spec: &'a Spec) -> Self {
        let acts_on = match spec.recipients() {
            ActsOn::Me | ActsOn::Chooser => Some("SELF"),
            ActsOn::Target => Some("the target"),
            ActsOn::TargetOrFoe => Some("the target, or else FOE"),
            ActsOn::TargetOrMe => Some("the target, or else SELF"),
            ActsOn::Selection => Some("the selected cards"),
            _ => None,
        };
        let (name, other_names) = (spec.name(), &spec.names()[1..]);
        Self { name, other_names, usage: spec.usage(), acts_on, help: spec.summary(), result: spec.result_summary() }
    }

    fn of_word(name: &'a str, usage: String, help: &'a str) -> Self {
        Self { name, other_names: &[], usage, acts_on: None, help, result: None }
    }

    fn cells(&self) -> Vec<String> {
        let others: Vec<_> = self.other_names.iter().map(|name| format!("`{name}`")).collect();
        let plain = [self.acts_on, Some(self.help), self.result].map(|cell| cell.unwrap_or_default().to_owned());
        [format!("`{}`", self.usage), others.join(", ")].into_iter().chain(plain).collect()
    }

    fn print(&self) -> Done {
        let others = if self.other_names.is_empty() { "" } else { ", also " };
        say(printable(&format!("{}{others}{}", self.usage, self.other_names.join(", "))))?;
        let acts_on = self.acts_on.map(|whom| format!(" Acts on {whom}.")).unwrap_or_default();
        let result = self.result.map(|what| format!(" RESULT: {what}.")).unwrap_or_default();
        say(printable(&format!("    {}{acts_on}{result}", self.help)))
    }
}

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Done {
    say(format_args!("| {} |\n|{}", headings.join(" | "), "---|".repeat(headings.len())))?;
    for row in rows {
        let cells: Vec<_> = row.iter().map(|cell| printable(cell).replace('|', "\\|")).collect();
        say(format_args!("| {} |", cells.join(" | ")))?;
    }
    Ok(())
}
