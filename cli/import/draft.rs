//! A pack's text as it is written, and where each part of it came from.

use std::fmt::Display;
use std::ops::Range;

use cardscript::formats::{hex, to_value};
use cardscript::text::printable;
use indexmap::IndexSet;

use super::messages::Message;
use crate::cli::output::{Done, count};

#[derive(Default)]
pub(super) struct Draft {
    pub text: String,
    /// In the order of the text.
    sources: Vec<(Range<usize>, String)>,
    /// How many there are of each kind.
    pub imported: Vec<(&'static str, usize)>,
    /// The ids of each kind that a pack has no place for.
    pub left_out: Vec<(&'static str, Vec<String>)>,
    pub warnings: IndexSet<String>,
    pub errors: Vec<String>,
}

impl Draft {
    pub fn comment(&mut self, line: impl Display) {
        self.text += &format!("# {}\n", printable(line.to_string().trim_end()));
    }

    /// Starts the part for one kind of definition.
    pub fn heading(&mut self, title: &str, noun: &'static str, number: usize) {
        self.imported.push((noun, number));
        if number > 0 {
            self.comment(format_args!("---- {title} ----"));
            self.text.push('\n');
        }
    }

    /// Writes a definition. Its mistakes will be traced to `source`.
    pub fn define(&mut self, message: &Message<'_>, source: impl Display) -> Done {
        let start = self.text.len();
        self.text += &hex::to_readable(&to_value(message)?);
        self.sources.push((start..self.text.len(), source.to_string()));
        self.text += "\n\n";
        Ok(())
    }

    pub fn source_at(&self, offset: usize) -> Option<&str> {
        self.sources.iter().find(|(range, _)| range.contains(&offset)).map(|(_, source)| source.as_str())
    }

    pub fn leave_out<'a>(&mut self, noun: &'static str, ids: impl Iterator<Item = &'a String>) {
        let ids: Vec<_> = ids.cloned().collect();
        self.left_out.extend((!ids.is_empty()).then_some((noun, ids)));
    }

    pub fn left_out_lines(&self) -> impl Iterator<Item = String> {
        let line =
            |(noun, ids): &(&str, Vec<String>)| format!("  {}: {}", count(ids.len(), noun), printable(&ids.join(", ")));
        let heading = (!self.left_out.is_empty()).then(|| "Left out, for the host to handle:".to_owned());
        heading.into_iter().chain(self.left_out.iter().map(line))
    }
}
