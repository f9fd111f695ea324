//! XLSX.

use std::borrow::Cow;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{DataRef, Reader, Sheet, SheetType, SheetVisible, Xlsx, XlsxCellReader};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, FormatAlign, Workbook, XlsxError};

use super::layout::{Entry, Table};
use super::package::{Package, damaged};
use super::{Origin, Tab, Tally, spelling};
use crate::formats::Error;

const TAB_LIMIT: usize = 1_000;

pub(super) fn read(bytes: &[u8], unpacked: &mut usize) -> Result<Vec<Tab>, Error> {
    // A debug build of the reader overflows on a number format of 256 brackets.
    let read = catch_unwind(AssertUnwindSafe(|| tabs(Package::unpack(bytes, unpacked)?)));
    read.unwrap_or_else(|_| Err(damaged("its reader has failed")))
}

fn tabs(package: Package) -> Result<Vec<Tab>, Error> {
    let Package { has_merged_cells, awaits_calculation, .. } = package;
    let mut tally = Tally::default();
    let mut workbook = Xlsx::new(package).map_err(damaged)?;
    if workbook.sheets_metadata().len() > TAB_LIMIT {
        return Err(Error::new(format!("a workbook has at most {TAB_LIMIT} tabs")));
    }
    let grids = workbook.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let tabs = grids.map(|Sheet { name, visible, .. }| {
        let merged = if has_merged_cells { workbook.merge_cells_by_sheet_name(&name) } else { Ok(Vec::new()) };
        let merged = merged.map_err(damaged)?.into_iter().filter(|it| it.start != it.end);
        let merged: HashSet<_> = merged.map(|it| it.start).collect();
        let percentages = percentages(&mut workbook.worksheet_cells_reader(&name).map_err(damaged)?)?;
        // A whole range would have room for every cell up to the furthest.
        let (mut reader, mut cells) = (workbook.worksheet_cells_reader(&name).map_err(damaged)?, Vec::new());
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            let is_stand_in = awaits_calculation && matches!(cell.value, DataRef::Int(0) | DataRef::Float(0.0));
            let (text, origin) = match cell.value {
                value if cell.formula.is_some() && (value == DataRef::Empty || is_stand_in) => {
                    ("=…".into(), Origin::Uncalculated)
                }
                DataRef::Float(share) if percentages.contains(&cell.pos) => {
                    (format!("{}%", spelling::shown(share * 100.0)).into(), Origin::Typed)
                }
                value => shown(value),
            };
            cells.extend(tally.cell(
                cell.pos,
                &text,
                if merged.contains(&cell.pos) { Origin::Merged } else { origin },
            )?);
        }
        cells.sort_by_key(|cell| (cell.row, cell.column));
        Ok(Tab { name: Some(name), is_hidden: visible != SheetVisible::Visible, cells, broken: None })
    });
    tabs.collect()
}

/// The cells that show 0.5 as 50%. They are read as they show, as in CSV, since a CHANCE of 0.5 is another thing.
fn percentages(cells: &mut XlsxCellReader<'_, Package>) -> Result<HashSet<(u32, u32)>, Error> {
    let scales = |code: &str| code.split('"').step_by(2).any(|plain| plain.replace("\\%", "").contains('%'));
    let formats = cells.styles().iter().map(|style| style.number_format.as_ref());
    let is_percentage: Vec<_> = formats.map(|format| format.is_some_and(|it| scales(&it.format_code))).collect();
    let (mut found, has_any) = (HashSet::new(), is_percentage.contains(&true));
    while has_any && let Some((row, column, style)) = cells.next_style_id().map_err(damaged)? {
        found.extend(is_percentage[style].then_some((row, column)));
    }
    Ok(found)
}

fn shown(value: DataRef<'_>) -> (Cow<'_, str>, Origin) {
    let number = |it: f64| (spelling::shown(it).into(), if it.abs() < 1e15 { Origin::Stored } else { Origin::Rounded });
    match value {
        DataRef::Empty => ("".into(), Origin::Stored),
        DataRef::SharedString(text) => (text.into(), Origin::Typed),
        DataRef::String(text) => (text.into(), Origin::Typed),
        DataRef::Bool(flag) => (if flag { "TRUE" } else { "FALSE" }.into(), Origin::Stored),
        DataRef::Int(whole) => number(whole as f64),
        DataRef::Float(figure) => number(figure),
        DataRef::DateTime(date) if (0.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
            let is_time = date.as_f64() < 1.0;
            let text = if is_time { format!("{hour:02}:{minute:02}") } else { format!("{year}-{month:02}-{day:02}") };
            (text.into(), Origin::Date)
        }
        DataRef::DateTime(date) => (spelling::shown(date.as_f64()).into(), Origin::Date),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => (text.into(), Origin::Date),
        DataRef::Error(error) => (error.to_string().into(), Origin::Error),
    }
}

pub(super) fn write(table: &Table) -> Result<Vec<u8>, XlsxError> {
    const WIDEST: usize = 60;
    let mut workbook = Workbook::new();
    // The same cards give the same bytes, and no clock is read.
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    let sheet = workbook.add_worksheet().set_name(table.name)?;
    let plain = Format::new().set_align(FormatAlign::Top);
    // What is typed into a cell with this format does not become a date or a formula.
    let text = plain.clone().set_num_format("@").set_text_wrap();
    let heading = text.clone().set_bold().set_background_color(0xE7E6E6);
    for (at, column) in (0..).zip(&table.columns) {
        let text = if column.is_own() { text.clone().set_font_color(0x666666) } else { text.clone() };
        let is_text = column.entries.iter().all(|(_, entry)| matches!(entry, Entry::Text(_)));
        let lines = column.entries.iter().flat_map(|(_, entry)| entry.text().lines()).chain([&*column.header]);
        let width = lines.map(|line| line.chars().take(WIDEST).count()).max().unwrap_or(0);
        sheet.set_column_width(at, width as f64 + 4.0)?.set_column_format(at, if is_text { &text } else { &plain })?;
        sheet.write_with_format(0, at, &column.header, &heading)?;
        for (row, entry) in &column.entries {
            let row = *row as u32 + 1;
            match entry {
                Entry::Flag(flag) => sheet.write_with_format(row, at, *flag, &plain),
                Entry::Number(number) if let Some(it) = spelling::storable(number) => {
                    sheet.write_with_format(row, at, it, &plain)
                }
                Entry::Number(_) | Entry::Text(_) => sheet.write_with_format(row, at, entry.text(), &text),
            }?;
        }
    }
    sheet.set_freeze_panes(1, 1)?.autofilter(0, 0, table.rows() as u32, table.columns.len() as u16 - 1)?;
    workbook.save_to_buffer()
}
