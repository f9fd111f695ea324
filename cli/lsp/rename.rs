//! Rename, which changes every use of an id or none.

use std::collections::BTreeMap;
use std::path::Path;

use cardscript::content::About;
use cardscript::editor::{Index, Mention, NameKind, Vocabulary};
use cardscript::formats::Format;
use cardscript::text::printable;
use cardscript::{Diagnostic, Location, Severity};
use lsp_types::{Position, Range, TextEdit};
use serde_json::{Value, json};

use super::scan::{Role, is_letter, scan};
use super::workspace::{File, View};
use crate::cli::pack::is_translation;

/// What a rename does to one file.
struct Change<'a> {
    file: &'a File,
    edits: Vec<TextEdit>,
    after: String,
}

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
        let is_respelling = spells(index, new, mention);
        if let Some(why) = index.objection(mention.kind(), new).filter(|_| !is_respelling) {
            return Err(format!("`{}` cannot be used: {why}", printable(new)));
        }
        self.knows_every_use(mention)?;
        let changes = self.changes(mention, new)?;

        // Trying it finds what no list of names can, such as a LET of that name.
        let mut overlay = self.overlay.clone();
        overlay.texts.extend(changes.iter().map(|(name, change)| (name.into(), change.after.as_str())));
        let after = self.builder.index(&overlay);
        if errors(&after).count() > errors(index).count() {
            let first = errors(&after).find(|it| errors(index).all(|old| old.message() != it.message()));
            let why = first.and_then(|it| Some(format!(" at {}: {}", it.location()?, it.message())));
            return Err(format!("that would break the pack{}", why.unwrap_or_default()));
        }
        // A tag needs no definition, so one that is left behind is no error.
        if let Some(left) = after.about(mention.kind(), mention.id()).filter(|_| !is_respelling) {
            let place = left.location().map(|at| format!(" at {at}")).unwrap_or_default();
            return Err(format!("a use of `{}`{place} cannot be renamed", mention.id()));
        }

        let versioned = |Change { file, edits, .. }: &Change<'_>| {
            let document = json!({"uri": file.uri, "version": file.version});
            json!({"textDocument": document, "edits": edits})
        };
        Ok(match self.knows_versions {
            true => json!({"documentChanges": Vec::from_iter(changes.values().map(versioned))}),
            false => json!({"changes": BTreeMap::from_iter(changes.values().map(|it| (&it.file.uri, &it.edits)))}),
        })
    }

    fn changes<'m>(&'m self, mention: &'m Mention, new: &str) -> Result<BTreeMap<&'m str, Change<'m>>, String> {
        let can_edit = |file: &File, at: &Location| {
            let path = Path::new(at.file());
            Format::of_path(path) != Some(Format::Bits)
                && !path.metadata().is_ok_and(|it| it.permissions().readonly())
                && file.text.as_str().get(at.range()) == Some(at.text())
        };
        let mut changes = BTreeMap::new();
        let translated = self.pack.index.translated(mention.kind(), mention.id(), new);
        let uses =
            self.like(mention).map(|it| (it.location(), new)).chain(translated.iter().map(|(at, new)| (at, &**new)));
        for (at, new) in uses.collect::<Vec<_>>().into_iter().rev() {
            let file = self.pack.files.get_key_value(at.file()).filter(|(_, file)| can_edit(file, at));
            let (name, file) = file.ok_or_else(|| format!("{at} names it, and cannot be edited"))?;
            let unchanged = || Change { file, edits: Vec::new(), after: file.text.as_str().to_owned() };
            let change = changes.entry(&**name).or_insert_with(unchanged);
            change.edits.push(TextEdit::new(file.text.range(at.range()), new.to_owned()));
            change.after.replace_range(at.range(), new);
        }
        Ok(changes)
    }

    /// The index misses what an error hides, and in Bauble what stands outside definitions. The word must not be there.
    fn knows_every_use(&self, mention: &Mention) -> Result<(), String> {
        let (index, id, error) = (&self.pack.index, mention.id(), errors(&self.pack.index).next());
        if let Some(error) = error.filter(|_| !index.is_whole()) {
            return Err(format!("a part of the pack is unread, and may use `{id}`. First mend: {}", error.message()));
        }
        let is_it = |word: &str| spells(index, Vocabulary::counting(word).map_or(word, |(_, id)| id), mention);
        let holds_it = |line: &str| line.replace("\\n", " ").replace("\\t", " ").split(|c| !is_letter(c)).any(is_it);
        let is_bauble = |name: &str| Format::of_path(name.as_ref()) == Some(Format::Bauble);
        for (name, text) in
            index.files().filter(|(name, _)| error.is_some() && !is_translation(name.as_ref()) || is_bauble(name))
        {
            let mentions = index.mentions().iter().filter(|it| it.location().file() == name);
            let known = mentions.flat_map(|it| [Some(it.location()), it.definition().filter(|_| error.is_none())]);
            let mut rest = text.as_bytes().to_vec();
            for explained in known.flatten().map(Location::range).chain(prose(name, text)) {
                rest[explained].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            }
            if let Some(line) = String::from_utf8_lossy(&rest).lines().position(holds_it) {
                let cause = if error.is_some() { "the pack has errors" } else { "it is outside any definition" };
                return Err(format!("`{id}` at {name}:{} may be a use that would be missed, since {cause}", line + 1));
            }
        }
        Ok(())
    }
}

fn errors(index: &Index) -> impl Iterator<Item = &Diagnostic> {
    index.diagnostics().iter().filter(|it| it.severity() == Severity::Error)
}

/// Whether the word is a spelling of that id.
fn spells(index: &Index, word: &str, mention: &Mention) -> bool {
    let id = |word| index.about(mention.kind(), word).map(About::id);
    id(word).is_some_and(|found| id(mention.id()) == Some(found))
}

/// A file's comments and its texts for players, in which a word is no id.
fn prose(name: &str, text: &str) -> Vec<std::ops::Range<usize>> {
    let tokens = match Format::of_path(name.as_ref()) {
        None | Some(Format::Hex) => scan(text, false),
        Some(Format::Bauble) => scan(text, true),
        Some(_) => Vec::new(),
    };
    let (mut found, mut key) = (Vec::new(), "");
    for token in tokens {
        // A string whose quote is missing takes in what follows, and then ends in the wrong place.
        let is_closed = || text[token.bytes.end..].trim_start().starts_with([',', '}']);
        let is_for_players = ["name", "plural", "article", "text"].iter().any(|it| it.eq_ignore_ascii_case(key));
        key = &text[token.bytes.clone()];
        if token.role == Role::Comment || is_for_players && is_closed() {
            found.push(token.bytes);
        }
    }
    found
}
