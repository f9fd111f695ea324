//! A pack's cards as a sheet.

use serde::ser::Error as _;

use super::Sheet;
use super::kinds::{ID, KINDS, Kind};
use crate::engine::base::name::quoted;
use crate::engine::language::schema::{Definition, is_default};
use crate::formats::sheet::{Column, Table};
use crate::formats::{Error, Shape, SheetFormat, Value, from_value, to_value};

/// The cards among the definitions, as they are written. `rules_text` words one by its id.
pub(crate) fn write(
    format: SheetFormat,
    definitions: &[Definition],
    rules_text: impl Fn(&str) -> String,
) -> Result<Vec<u8>, Error> {
    let cards: Vec<_> = definitions.iter().filter(|it| matches!(it, Definition::Card(..))).collect();
    let messages = cards.iter().map(to_value).collect::<Result<Vec<_>, _>>()?;
    let data = |at: usize| -> Vec<(usize, &Value)> {
        messages.iter().enumerate().filter_map(|(row, message)| Some((row, message.as_term()?.1.get(at)?))).collect()
    };
    let ids = || cards.iter().filter_map(|card| card.id());

    let mut table = Table { name: "Cards", columns: Vec::new() };
    table.add(ID, &Shape::Text, &data(0));
    if cards.is_empty() {
        return Err(Error::custom("the pack has no cards"));
    }
    table.add("", &KINDS[Kind::card()].columns, &data(1));
    let after_name = 1 + usize::from(table.columns.get(1).is_some_and(|column| column.header == "Name"));
    // A row with only an id that has a capital would read as a heading.
    let text = |card: &&Definition| match card {
        Definition::Card(id, it) if is_default(it) && id.starts_with(char::is_uppercase) => "(blank)".into(),
        _ => card.id().map(|id| rules_text(id)).unwrap_or_default(),
    };
    table.columns.insert(after_name, Column::own("Rules text", cards.iter().map(text)));
    let bytes = format.write(&table)?;

    // What would be past a limit to read, or read as something else, is refused.
    let sheet = Sheet::read(format, &bytes, &mut 0).map_err(Error::custom)?;
    let mut read = sheet.rows.iter().map(|row| from_value::<Definition>(&row.message).ok());
    match cards.iter().zip(ids()).find(|(card, _)| read.next().flatten().as_ref() != Some(card)) {
        Some((_, id)) => Err(Error::custom(format!("a sheet cannot hold the card {} as it is", quoted(id)))),
        None => Ok(bytes),
    }
}
