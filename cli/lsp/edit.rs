//! Changing names: rename, and the suggested name as a quick fix.

use std::collections::BTreeMap;

use cardscript::Severity;
use cardscript::editor::{Index, Mention, NameKind};
use cardscript::text::printable;
use lsp_types::{Position, Range, TextEdit};
use serde_json::{Value, json};

use super::scan::is_letter;
use super::workspace::{View, diagnostic};

impl View<'_> {
    pub fn renamable(&self, position: Position) -> Result<(&Mention, Range), String> {
        let mention =
            self.mention_at(position).filter(|it| it.kind() != NameKind::Test).ok_or("there is no id here")?;
        match self.pack.index.is_built_in(mention.kind(), mention.id()) {
            true => Err(format!("`{}` is built in", mention.id())),
            false => Ok((mention, self.text.range(mention.location().range()))),
        }
    }

    pub fn rename(&self, position: Position, new: &str) -> Result<Value, String> {
        let (index, (mention, _)) = (&self.pack.index, self.renamable(position)?);
        let is_respelling = new.to_lowercase() == mention.id().to_lowercase();
        if let Some(why) = index.objection(mention.kind(), new).filter(|_| !is_respelling) {
            return Err(format!("`{}` cannot be used: {why}", printable(new)));
        }
        let (mut changes, mut texts) = (BTreeMap::<&str, Vec<TextEdit>>::new(), BTreeMap::<&str, String>::new());
        for at in self.like(mention).map(Mention::location).collect::<Vec<_>>().into_iter().rev() {
            let file = self.pack.files.get(at.file()).filter(|_| !at.file().to_lowercase().ends_with(".bits"));
            let (uri, text) = file.ok_or_else(|| format!("{at} names it, and cannot be edited"))?;
            changes.entry(uri.as_str()).or_default().push(TextEdit::new(text.range(at.range()), new.to_owned()));
            texts.entry(at.file()).or_insert_with(|| text.text.clone()).replace_range(at.range(), new);
        }
        // Trying it finds what no list of names can, such as a LET of that name.
        let mut overlay = self.overlay.clone();
        overlay.texts.extend(texts.iter().map(|(name, text)| (name.into(), text.as_str())));
        let after = self.builder.index(&overlay);
        let errors = |index: &Index| index.diagnostics().iter().filter(|it| it.severity() == Severity::Error).count();
        let is_new = |it: &&cardscript::Diagnostic| index.diagnostics().iter().all(|old| old.message() != it.message());
        if errors(&after) > errors(index) {
            let first = after.diagnostics().iter().find(is_new);
            let why = first.and_then(|it| Some(format!(" at {}: {}", it.location()?, it.message())));
            return Err(format!("that would break the pack{}", why.unwrap_or_default()));
        }
        Ok(json!({"changes": changes}))
    }

    pub fn fixes(&self, wanted: Range) -> Vec<Value> {
        let fixes = self.pack.index.diagnostics().iter().filter_map(|mistake| {
            let (at, name) = (mistake.location().filter(|at| at.file() == self.name)?, mistake.suggestion()?);
            let place =
                self.pack.locate(at).filter(|it| it.range.start <= wanted.end && wanted.start <= it.range.end)?;
            // The place may be more than the name: a statement that uses a faulty alias, or a string with its quotes.
            let word = if name.starts_with('$') { at.text() } else { at.text().trim_matches(['"', '\'', '$']) };
            let start = at.range().start + at.text().find(word)?;
            let edit = TextEdit::new(self.text.range(start..start + word.len()), name.to_owned());
            (name.starts_with('$') || word.chars().all(is_letter)).then(|| {
                json!({
                    "title": format!("Change to `{name}`"),
                    "kind": "quickfix",
                    "isPreferred": true,
                    "diagnostics": [diagnostic(mistake, place.range)],
                    "edit": {"changes": {place.uri.as_str(): [edit]}},
                })
            })
        });
        fixes.collect()
    }
}
