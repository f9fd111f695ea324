//! Completion, hover, semantic tokens, formatting and quick fixes, in the protocol's forms.

use cardscript::text::printable;
use lsp_types::{CompletionItem, CompletionItemKind as Icon, CompletionTextEdit, Position, Range, TextEdit};
use serde_json::{Value, json};

use super::workspace::{View, diagnostic};
use crate::assist::help::{Heading, Help};
use crate::assist::{Completion, CompletionKind, fix, noun};

/// One for each `Colour`, in its order.
pub(super) const TYPES: [&str; 10] =
    ["comment", "string", "number", "keyword", "function", "property", "variable", "class", "event", "enumMember"];

impl View<'_> {
    pub fn complete(&self, position: Position) -> Vec<CompletionItem> {
        let end = self.text.offset(position);
        let (start, completions) = self.document().complete(end);
        let range = self.text.range(start..end);
        let items = completions.into_iter().enumerate().map(|(rank, Completion { label, kind, detail })| {
            let icon = match kind {
                CompletionKind::Keyword => Icon::KEYWORD,
                CompletionKind::Command => Icon::FUNCTION,
                CompletionKind::Property => Icon::PROPERTY,
                CompletionKind::Defined => Icon::VALUE,
                CompletionKind::Value => Icon::CONSTANT,
            };
            CompletionItem {
                text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, label.clone()))),
                label,
                kind: Some(icon),
                detail: (!detail.is_empty()).then_some(detail),
                sort_text: Some(format!("{rank:06}")),
                ..CompletionItem::default()
            }
        });
        items.collect()
    }

    pub fn hover(&self, position: Position) -> Option<Value> {
        let Help { bytes, heading, lines } = self.document().help(self.text.offset(position))?;
        let heading = heading.map(|heading| match heading {
            Heading::Name(name, kind) => format!("**{}** ({})", escaped(name), noun(kind)),
            Heading::Usage(usage) => format!("`{usage}`"),
        });
        let value = heading.into_iter().chain(lines.iter().map(|line| escaped(line))).collect::<Vec<_>>().join("\n\n");
        Some(json!({"contents": {"kind": "markdown", "value": value}, "range": self.text.range(bytes)}))
    }

    /// Five numbers for each, as the protocol packs them.
    pub fn colours(&self) -> Vec<u32> {
        let mut last = Position::default();
        let packed = self.document().colours().into_iter().flat_map(|(bytes, colour)| {
            let Range { start, end } = self.text.range(bytes);
            let before = std::mem::replace(&mut last, start);
            let column = start.character - if start.line == before.line { before.character } else { 0 };
            [start.line - before.line, column, end.character - start.character, colour as u32, 0]
        });
        packed.collect()
    }

    pub fn tidied(&self) -> Option<Vec<TextEdit>> {
        let (text, tidy) = (self.text.as_str(), self.document().tidied()?);
        Some((tidy != text).then(|| TextEdit::new(self.text.range(0..text.len()), tidy)).into_iter().collect())
    }

    pub fn fixes(&self, wanted: Range) -> Vec<Value> {
        let fixes = self.pack.index.diagnostics().iter().filter_map(|mistake| {
            let place = self.pack.locate(mistake.location().filter(|at| at.file() == self.name)?)?;
            let is_wanted = place.range.start <= wanted.end && wanted.start <= place.range.end;
            let (word, name) = fix(mistake).filter(|_| is_wanted)?;
            Some(json!({
                "title": format!("Change to `{name}`"),
                "kind": "quickfix",
                "isPreferred": true,
                "diagnostics": [diagnostic(mistake, place.range)],
                "edit": {"changes": {place.uri: [TextEdit::new(self.text.range(word), name.to_owned())]}},
            }))
        });
        fixes.collect()
    }
}

/// Markdown that shows a line of text as it is.
fn escaped(text: &str) -> String {
    let (line, mut markdown) = (printable(text.trim()), String::new());
    for (at, c) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let begins_block = "-+=.)".contains(c) && before.bytes().all(|byte| byte.is_ascii_digit());
        let begins_link = c == ':' && after.starts_with("//") || c == '.' && before.ends_with("www");
        markdown.extend((begins_block || begins_link || "\\`*_[]<>#|~&@$".contains(c)).then_some('\\'));
        markdown.push(c);
    }
    markdown
}
