//! Rename, which changes every use of an id or none.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use cardscript::content::About;
use cardscript::editor::{Index, Mention, NameKind, Vocabulary};
use cardscript::formats::{Format, SheetFormat};
use cardscript::text::printable;
use cardscript::{Diagnostic, Location, Severity};
use lsp_server::Notification;
use lsp_types::{Position, Range, TextEdit};
use serde_json::{Value, json};

use super::former;
use super::wire::send;
use super::workspace::{File, Pack, View};
use crate::assist::scan::{Role, is_letter, scan};
use crate::assist::slot::Slot;
use crate::assist::{like, noun};
use crate::cli::pack::is_translation;

/// Each file by its name, with the new text for ranges of its bytes, the last first.
type Edits<'a> = BTreeMap<&'a str, (&'a File, BTreeMap<Reverse<(usize, usize)>, String>)>;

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
            true if mention.kind() == NameKind::Card => {
                Err(format!("an `Each` makes `{}`: rename the card that has it, or a value", mention.id()))
            }
            true => Err(format!("`{}` is built in", mention.id())),
            false => Ok((mention, self.text.range(mention.location().range()))),
        }
    }

    pub fn rename(&self, position: Position, new: &str) -> Result<Value, String> {
        let (workspace, (mention, _)) = (self.workspace, self.renamable(position)?);
        let (stack, id) = (&workspace.stack, mention.id());
        let beneath = stack.index_beneath(self.builder, self.root, &workspace.unsaved([]));
        if beneath.is_some_and(|it| it.about(mention.kind(), id).is_some()) {
            return Err(format!("`{id}` belongs to what this mod lies over, so it can be renamed only there"));
        }
        // Each mod is read with only those beneath it, since a later one may patch a use away.
        let above: Vec<_> = stack.above(self.root).iter().map(|root| (&**root, workspace.read(root))).collect();
        let layers: Vec<_> =
            [(self.root, self.pack)].into_iter().chain(above.iter().map(|(it, pack)| (*it, pack))).collect();
        let mut edits = Edits::new();
        for (_, pack) in &layers {
            pack.add_edits(mention, new, &mut edits)?;
        }
        let is_kept = spells(&self.pack.index, new, mention) || self.keep_former_id(mention, new, &mut edits);
        let changes = changes(edits);

        // Trying it finds what no list of names can, such as a LET of that name.
        let texts = workspace.unsaved(changes.iter().map(|(name, change)| (name.into(), change.after.clone())));
        for (root, pack) in &layers {
            pack.check_renamed(&stack.index(self.builder, root, &texts), mention, new)?;
        }
        if workspace.keeps_former_ids && !is_kept {
            let message = format!("Add `{id}` to the `FormerIds` of `{new}`, if saves that have it are to open.");
            send(Notification::new("window/showMessage".into(), json!({"type": 2, "message": message}))).ok();
        }

        let versioned = |Change { file, edits, .. }: &Change<'_>| {
            let document = json!({"uri": file.uri, "version": file.version});
            json!({"textDocument": document, "edits": edits})
        };
        Ok(match workspace.knows_versions {
            true => json!({"documentChanges": Vec::from_iter(changes.values().map(versioned))}),
            false => json!({"changes": BTreeMap::from_iter(changes.values().map(|it| (&it.file.uri, &it.edits)))}),
        })
    }

    /// Says whether that leaves nothing to do by hand.
    fn keep_former_id(&self, mention: &Mention, new: &str, edits: &mut Edits<'_>) -> bool {
        let definitions = self.like(mention).filter(|it| it.definition().is_some());
        let kept = definitions.map(|it| {
            let (at, text) = former::edit(it, new, self.workspace.keeps_former_ids)?;
            Some(edits.get_mut(it.location().file())?.1.insert(Reverse((at.start, at.end)), text))
        });
        let kept: Vec<_> = kept.collect();
        !former::can_have_any(mention.kind()) || !kept.is_empty() && kept.iter().all(Option::is_some)
    }
}

fn changes(edits: Edits<'_>) -> BTreeMap<&str, Change<'_>> {
    let changes = edits.into_iter().map(|(name, (file, edits))| {
        let mut change = Change { file, edits: Vec::new(), after: file.text.as_str().to_owned() };
        for (Reverse((start, end)), new) in edits {
            change.after.replace_range(start..end, &new);
            change.edits.push(TextEdit::new(file.text.range(start..end), new));
        }
        (name, change)
    });
    changes.collect()
}

impl Pack {
    fn check_renamed(&self, after: &Index, mention: &Mention, new: &str) -> Result<(), String> {
        let (index, is_respelling) = (&self.index, spells(&self.index, new, mention));
        if errors(after).count() > errors(index).count() {
            let first = errors(after).find(|it| errors(index).all(|old| old.message() != it.message()));
            let why = first.and_then(|it| Some(format!(" at {}: {}", it.location()?, it.message())));
            return Err(format!("that would break the pack{}", why.unwrap_or_default()));
        }
        // A tag needs no definition, so one that is left behind is no error.
        if let Some(left) = after.about(mention.kind(), mention.id()).filter(|_| !is_respelling) {
            let place = left.location().map(|at| format!(" at {at}")).unwrap_or_default();
            return Err(format!("a use of `{}`{place} cannot be renamed", mention.id()));
        }

        // A pack's own name hides a word of the language, and one of `Numbers` hides a counter.
        let meanings = |index: &Index| index.mentions().iter().map(Mention::kind).collect::<Vec<_>>();
        let (old, now) = (meanings(index), meanings(after));
        if old != now && errors(index).next().is_none() {
            let first = old.iter().zip(&now).take_while(|(old, now)| old == now).count();
            let place = if now.len() < old.len() { index } else { after }.mentions().get(first);
            let place = place.map(|it| format!(" at {}", it.location())).unwrap_or_default();
            return Err(format!("that would change what `{}` means{place}", printable(new)));
        }

        let (old, now) = (index.translation_mistakes(), after.translation_mistakes());
        if let Some(first) = now.iter().find(|it| now.len() > old.len() && !old.contains(it)) {
            let place = first.location().map(|at| format!(" at {at}")).unwrap_or_default();
            return Err(format!("that would break a translation{place}: {}", first.message()));
        }
        Ok(())
    }

    fn add_edits<'p>(&'p self, mention: &Mention, new: &str, edits: &mut Edits<'p>) -> Result<(), String> {
        if let Some(why) = self.index.objection(mention.kind(), new).filter(|_| !spells(&self.index, new, mention)) {
            return Err(format!("`{}` cannot be used: {why}", printable(new)));
        }
        self.knows_every_use(mention, edits)?;
        self.has_its_words_to_itself(mention)?;
        let can_edit = |file: &File, at: &Location| {
            let path = Path::new(at.file());
            Format::of_path(path) != Some(Format::Bits)
                && at.cell().is_none()
                && !path.metadata().is_ok_and(|it| it.permissions().readonly())
                && file.text.as_str().get(at.range()) == Some(at.text())
        };
        let translated = self.index.translated(mention.kind(), mention.id(), new);
        let uses = like(&self.index, mention)
            .map(|it| (it.location(), new))
            .chain(translated.iter().map(|(at, new)| (at, &**new)));
        for (at, new) in uses {
            let file = self.files.get_key_value(at.file()).filter(|(_, file)| can_edit(file, at));
            let (name, file) = file.ok_or_else(|| format!("{at} names it, and cannot be edited"))?;
            let (_, edits) = edits.entry(name).or_insert((file, BTreeMap::new()));
            edits.insert(Reverse((at.range().start, at.range().end)), new.to_owned());
        }
        Ok(())
    }

    /// A word can name two things, as where one heir has `Numbers` for it and another reads a counter.
    fn has_its_words_to_itself(&self, mention: &Mention) -> Result<(), String> {
        let is_it = |it: &Mention| (it.kind(), it.id()) == (mention.kind(), mention.id());
        let place = |it: &Mention| (it.location().range(), it.location().file().to_owned());
        let mut pairs = self.index.mentions().windows(2).filter(|pair| is_it(&pair[0]) != is_it(&pair[1]));
        pairs.find(|pair| place(&pair[0]) == place(&pair[1])).map_or(Ok(()), |pair| {
            let other = &pair[usize::from(is_it(&pair[0]))];
            Err(format!("the word at {} also names the {} `{}`", other.location(), noun(other.kind()), other.id()))
        })
    }

    /// The index misses what an error hides, what no heir takes from an abstract definition, what a patch replaces,
    /// and in Bauble what stands outside definitions. The word must not be there, unless it is among the `edits`.
    fn knows_every_use(&self, mention: &Mention, edits: &Edits<'_>) -> Result<(), String> {
        let (index, id, error) = (&self.index, mention.id(), errors(&self.index).next());
        if let Some(error) = error.filter(|_| !index.is_whole()) {
            return Err(format!("a part of the pack is unread, and may use `{id}`. First mend: {}", error.message()));
        }
        let is_it = |word: &str| spells(index, Vocabulary::counting(word).map_or(word, |(_, id)| id), mention);
        let holds_it = |line: &str| line.replace("\\n", " ").replace("\\t", " ").split(|c| !is_letter(c)).any(is_it);
        let is_bauble = |name: &str| Format::of_path(name.as_ref()) == Some(Format::Bauble);
        let is_abstract = |it: &Mention| index.is_abstract(it.kind(), it.id());
        for (name, text) in index.files().filter(|(name, _)| !is_translation(name.as_ref())) {
            let mentions = index.mentions().iter().filter(|it| it.location().file() == name);
            let patched = || index.patched().iter().filter(|it| it.file() == name);
            let unchecked = mentions.clone().filter(|it| is_abstract(it)).filter_map(Mention::definition);
            let unchecked: Vec<_> = unchecked.chain(patched()).collect();
            if error.is_none() && !is_bauble(name) && unchecked.is_empty() {
                continue;
            }
            let mut rest = text.as_bytes().to_vec();
            let blank = |rest: &mut [u8]| rest.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            if error.is_none() {
                let definitions = mentions.clone().filter_map(Mention::definition).map(Location::range);
                definitions.chain((!is_bauble(name)).then_some(0..text.len())).for_each(|it| blank(&mut rest[it]));
                unchecked.iter().for_each(|it| rest[it.range()].copy_from_slice(it.text().as_bytes()));
            }
            let spared = prose(name, text, error.is_none() && mention.kind() != NameKind::Alias);
            let edited =
                edits.get(name).into_iter().flat_map(|it| it.1.keys()).map(|&Reverse((start, end))| start..end);
            mentions.map(|it| it.location().range()).chain(spared).chain(edited).for_each(|it| blank(&mut rest[it]));
            if let Some(line) = String::from_utf8_lossy(&rest).lines().position(holds_it) {
                let is_there =
                    |it: &&Location| (it.line()..=it.line() + it.text().matches('\n').count()).contains(&(line + 1));
                let cause = match error {
                    Some(_) => "the pack has errors",
                    None if patched().any(|it| is_there(&it)) => "a patch has replaced that part",
                    None if is_sheet(name) || unchecked.iter().any(is_there) => {
                        "no heir takes that part of an abstract definition"
                    }
                    None => "it is outside any definition",
                };
                let line = if is_sheet(name) { String::new() } else { format!(":{}", line + 1) };
                return Err(format!("`{id}` at {name}{line} may be a use that would be missed, since {cause}"));
            }
        }
        Ok(())
    }
}

fn is_sheet(name: &str) -> bool {
    SheetFormat::of_path(name.as_ref()).is_some()
}

fn errors(index: &Index) -> impl Iterator<Item = &Diagnostic> {
    index.diagnostics().iter().filter(|it| it.severity() == Severity::Error)
}

/// Whether the word is a spelling of that id.
fn spells(index: &Index, word: &str, mention: &Mention) -> bool {
    let id = |word| index.about(mention.kind(), word).map(About::id);
    id(word).is_some_and(|found| id(mention.id()) == Some(found))
}

/// A file's comments and its texts for players, in which a word is no id. `with_keys` adds properties and commands.
fn prose(name: &str, text: &str, with_keys: bool) -> Vec<std::ops::Range<usize>> {
    let tokens = match Format::of_path(name.as_ref()) {
        None if is_sheet(name) => Vec::new(),
        None | Some(Format::Hex) => scan(text, false),
        Some(Format::Bauble) => scan(text, true),
        Some(_) => Vec::new(),
    };
    let (mut found, mut key) = (Vec::new(), "");
    for token in tokens {
        // A string whose quote is missing takes in what follows, and then ends in the wrong place.
        let is_closed = || text[token.bytes.end..].trim_start().starts_with([',', '}']);
        let is_for_players = ["name", "plural", "article", "text", "why"].iter().any(|it| it.eq_ignore_ascii_case(key));
        key = &text[token.bytes.clone()];
        let is_key = matches!(token.role, Role::Command | Role::Word(Slot::Properties(Some(_))));
        if token.role == Role::Comment || with_keys && is_key || is_for_players && is_closed() {
            found.push(token.bytes);
        }
    }
    found
}
