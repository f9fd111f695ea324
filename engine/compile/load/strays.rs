//! Files in a pack's folder that are not the pack's: other programs' data, and spreadsheets.

use std::path::Path;

use super::Files;
use crate::engine::base::{Diagnostic, Severity, limits};
use crate::engine::compile::sheet::{SAVE_AS_XLSX, has_id_column};
use crate::engine::language::schema::Definition;
use crate::formats::names::{edits, folded};
use crate::formats::probe::names;
use crate::formats::{self, Format, SheetFormat, Value};

/// The most files that get a note each, so that notes leave room for warnings.
const SINGLE_NOTES: usize = 10;

const INCLUDE: &str = "a sheet is read where a file has `IncludeResource` with its name";

/// Why a file is passed over.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stray {
    Foreign,
    /// A sheet with an `Id` column.
    Sheet,
    /// One that may have that, but could not be looked into.
    Unopened,
    /// A spreadsheet's own kind of file.
    Unreadable,
}

/// How much an entry of a file looks like a pack's message.
#[derive(PartialEq)]
enum Likeness {
    None,
    /// Other programs' files have such entries too, as in `"settings": {…}`.
    Possible,
    Sure,
}

/// Whether a file is another program's. One that cannot be parsed may be the pack's, and so is not.
pub(super) fn is_foreign(format: Format, text: &str) -> bool {
    let Some(entries) = formats::outline(format, text) else { return false };
    entries.iter().any(|entry| likeness(entry) == Likeness::None) && !entries.iter().any(holds_message)
}

/// Whether an entry is surely a message, or one with a key too many, or a list of them under a key.
fn holds_message(entry: &Value) -> bool {
    // Many a program's data has a key `Link` or `Patch`, and a pack that loaded beside such a file must go on loading.
    let is_type = |key: &Value| {
        key.as_text().is_some_and(|key| !["Link", "Patch"].contains(&key) && names::<Definition>().contains(&key))
    };
    let has_type = |value: &Value| value.as_map().unwrap_or_default().iter().any(|(key, _)| is_type(key));
    let is_wrapped = |value: &Value| value.as_map().is_some_and(|map| map.len() == 1) && has_type(value);
    likeness(entry) == Likeness::Sure
        || has_type(entry)
        || entry.as_term().is_some_and(|(_, data)| !data.is_empty() && data.iter().all(is_wrapped))
}

fn likeness(entry: &Value) -> Likeness {
    let Some((name, data)) = entry.as_term() else { return Likeness::None };
    let plain = folded(name);
    let slips = names::<Definition>()
        .iter()
        .filter(|known| **known != "Patch" || data.len() == 3)
        .filter_map(|known| edits(&plain, &folded(known)))
        .min()
        .filter(|&slips| slips <= 1);
    let has_id = data.first().is_some_and(|id| id.as_text().is_some());
    match data {
        [_, properties] if has_id && properties.as_map().is_some() && name.starts_with(char::is_uppercase) => {
            Likeness::Sure
        }
        [_, _, properties] if has_id && properties.as_map().is_some() && name == "Patch" => Likeness::Sure,
        [_, more, ..] if has_id && more.as_text().is_none() && slips.is_some() => Likeness::Sure,
        [_] if has_id && slips.is_some() && name.starts_with(char::is_uppercase) => Likeness::Possible,
        _ if slips == Some(0) => Likeness::Possible,
        _ => Likeness::None,
    }
}

impl Stray {
    pub const ALL: [Self; 4] = [Self::Foreign, Self::Sheet, Self::Unopened, Self::Unreadable];

    /// What a sheet that nothing includes is, unless it is plainly no part of the pack. `spent` counts bytes read.
    pub fn of_sheet(files: &(impl Files + ?Sized), path: &str, spent: &mut usize) -> Option<Self> {
        let Some(format) = SheetFormat::of_path(Path::new(path)) else { return Some(Self::Unreadable) };
        let read = || files.read(&files.locate(path).ok()?).ok();
        let Some(bytes) = (*spent < limits::PACK_BYTES / 4).then(read).flatten() else { return Some(Self::Unopened) };
        *spent += bytes.len();
        has_id_column(format, &bytes, spent).map_or(Some(Self::Unopened), |has_it| has_it.then_some(Self::Sheet))
    }

    /// The notes that name every one of these files.
    pub fn notes(self, labels: &[String]) -> impl Iterator<Item = Diagnostic> {
        let (single, rest) = labels.split_at(labels.len().min(SINGLE_NOTES));
        single.chunks(1).chain(Some(rest).filter(|rest| !rest.is_empty())).map(move |labels| self.note(labels))
    }

    fn note(self, labels: &[String]) -> Diagnostic {
        let (reason, hint) = match self {
            Self::Foreign => (
                "no message of a pack is found there",
                "a pack's file lists messages such as `Card`, each with its id and properties",
            ),
            Self::Sheet => ("it has an `Id` column, but nothing includes it", INCLUDE),
            Self::Unopened => ("nothing includes this sheet", INCLUDE),
            Self::Unreadable => ("this kind of spreadsheet is not read", SAVE_AS_XLSX),
        };
        let message = format!("passed over `{}`: {reason}", labels.join("`, `"));
        Diagnostic { severity: Severity::Note, hint: Some(hint.into()), ..Diagnostic::nowhere(message) }
    }
}
