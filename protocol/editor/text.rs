//! The requests about the text of the draft.

use std::path::Path;

use cardscript::editor::{NameKind, sheet_as_hex};
use cardscript::formats::{self, Format, SheetFormat, hex};
use cardscript::view::Printed;
use serde::Serialize;

use super::region::{Region, offset};
use crate::assist::help::{self, Heading};
use crate::assist::{Completion, Document, noun};
use crate::protocol::Reply;
use crate::protocol::call::{Call, Handled, quoted};
use crate::protocol::diagnostic::after;
use crate::protocol::failure::Fault;

/// What the word before the cursor may become.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Completions {
    /// The part of the word that each replaces.
    pub region: Region,
    /// The likeliest first. The editor picks those that fit what has been typed.
    pub words: Vec<Completion>,
}

/// What a word or a definition means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Help {
    /// The word, or the definition's id.
    pub region: Region,
    /// A definition's name, or how a command is written. It may be empty.
    pub heading: String,
    /// A definition's kind, such as `card`.
    pub kind: Option<String>,
    /// Its rules text or its summary. A definition with an error has none.
    pub lines: Vec<String>,
    /// A card as it is printed, unless its definition has an error.
    pub printed: Option<Printed>,
}

impl Help {
    fn of(document: Document<'_>, help::Help { bytes, heading, lines }: help::Help<'_>) -> Box<Self> {
        let card = document.mention_at(bytes.start).filter(|mention| mention.kind() == NameKind::Card);
        let (heading, kind) = match heading {
            Some(Heading::Name(name, kind)) => (name.to_owned(), Some(noun(kind))),
            Some(Heading::Usage(usage)) => (usage, None),
            None => Default::default(),
        };
        let printed = card.and_then(|card| document.index.printed(card.id()));
        Box::new(Self { region: Region::within(document.name, document.text, bytes), heading, kind, lines, printed })
    }
}

fn bytes<'a>(call: &'a Call<'_>, file: &str) -> Handled<&'a [u8]> {
    let found = call.server.draft.files.0.iter().find(|(path, _)| path == file);
    found.map(|(_, bytes)| &bytes[..]).ok_or_else(|| Fault::invalid(format!("the draft has no file {}", quoted(file))))
}

/// Replies about a file of the draft that is Hex or Bauble.
fn about(call: &mut Call<'_>, name: &str, reply: impl FnOnce(Document<'_>) -> Handled<Reply>) -> Handled {
    let (bytes, format) = (bytes(call, name)?, Format::of_path(Path::new(name)));
    if !matches!(format, Some(Format::Hex | Format::Bauble)) {
        return Err(Fault::invalid(format!("{} is neither Hex nor Bauble", quoted(name))));
    }
    let text = &formats::decode(bytes).map_err(Fault::invalid)?;
    let (registry, index) = (call.server.builder.registry(), call.server.index());
    let reply = reply(Document { registry, index, name, text, is_bauble: format == Some(Format::Bauble) })?;
    call.say(reply)
}

pub(in crate::protocol) fn highlight(
    call: &mut Call<'_>,
    file: String,
    first: Option<usize>,
    last: Option<usize>,
) -> Handled {
    let lines = first.unwrap_or(1)..=last.unwrap_or(usize::MAX);
    about(call, &file, |document| {
        let (text, mut at, mut place) = (document.text, 0, (1, 1));
        let colours = document.colours().into_iter().map(|(bytes, colour)| {
            (place, at) = (after(place, &text[at..bytes.start]), bytes.start);
            (place.0, place.1, text[bytes].chars().count(), colour)
        });
        Ok(Reply::Colours(colours.filter(|it| lines.contains(&it.0)).collect()))
    })
}

pub(in crate::protocol) fn complete(call: &mut Call<'_>, file: String, line: usize, column: usize) -> Handled {
    about(call, &file, |document| {
        let end = offset(document.text, line, column);
        let (start, words) = document.complete(end);
        Ok(Reply::Completions(Completions { region: Region::within(&file, document.text, start..end), words }))
    })
}

pub(in crate::protocol) fn hover(call: &mut Call<'_>, file: String, line: usize, column: usize) -> Handled {
    about(call, &file, |document| {
        Ok(Reply::Help(document.help(offset(document.text, line, column)).map(|help| Help::of(document, help))))
    })
}

pub(in crate::protocol) fn enclosing(call: &mut Call<'_>, file: String, line: usize, column: usize) -> Handled {
    about(call, &file, |document| {
        let at = offset(document.text, line, column);
        let wholes = document.mentions().filter_map(|it| Some((it.definition()?.range(), it)));
        // An ability or a number lies inside another definition, which is the one that is meant.
        let outermost = wholes.filter(|(whole, _)| (whole.start..=whole.end).contains(&at)).min_by_key(|it| it.0.start);
        Ok(Reply::Help(outermost.map(|(_, mention)| Help::of(document, document.describe(mention)))))
    })
}

pub(in crate::protocol) fn locate(call: &mut Call<'_>, kind: String, id: String) -> Handled {
    let index = call.server.index();
    let kind = index.mentions().iter().map(|it| it.kind()).find(|&it| noun(it).eq_ignore_ascii_case(&kind));
    let found = kind.and_then(|kind| index.about(kind, &id)?.location()).map(Region::from);
    call.say(Reply::Located(found))
}

pub(in crate::protocol) fn format(call: &mut Call<'_>, file: String) -> Handled {
    let faulty = || Fault::invalid("a file is laid out only once its brackets and quotes match");
    about(call, &file, |document| document.tidied().map(Reply::Written).ok_or_else(faulty))
}

pub(in crate::protocol) fn transcribe(call: &mut Call<'_>, file: String) -> Handled {
    let (bytes, path) = (bytes(call, &file)?, Path::new(&file));
    let text = match (SheetFormat::of_path(path), Format::of_path(path)) {
        (Some(sheet), _) => sheet_as_hex(sheet, bytes),
        (_, Some(Format::Bits)) => Format::Bits.read(bytes).map(|all| {
            let messages = all.as_list().unwrap_or(std::slice::from_ref(&all));
            messages.iter().map(|message| hex::to_readable(message) + "\n").collect()
        }),
        _ => formats::decode(bytes),
    };
    call.say(Reply::Written(text.map_err(Fault::invalid)?))
}
