//! No workbook takes great memory or time, or panics.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{load, mistakes, reads_as, workbook};

/// The same workbook, with the part whose name ends so changed.
pub fn rewritten(book: &[u8], part: &str, change: impl Fn(&str) -> String) -> Vec<u8> {
    let (mut old, mut new) = (ZipArchive::new(Cursor::new(book)).unwrap(), ZipWriter::new(Cursor::new(Vec::new())));
    for index in 0..old.len() {
        let (mut file, mut text) = (old.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        let name = String::from_utf8_lossy(file.name_raw()).into_owned();
        new.start_file(&name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        new.write_all(if name.ends_with(part) { change(&text) } else { text }.as_bytes()).unwrap();
    }
    new.finish().unwrap().into_inner()
}

fn small() -> Vec<u8> {
    workbook(&[("Cards", "Id|Name\njab|Jab")], |it| Ok(it))
}

#[track_caller]
fn is_refused(book: Vec<u8>, why: &str) {
    let said = mistakes("a.xlsx", book).concat();
    assert!(said.contains(why), "{said}");
}

#[test]
fn a_workbook_that_unpacks_past_the_limit_is_refused_whatever_it_declares() {
    let book = rewritten(&small(), "app.xml", |_| " ".repeat(65 << 20));
    is_refused(book.clone(), "at most 64 MiB once unpacked");
    let (mut lying, size) = (book, (65_u32 << 20).to_le_bytes());
    let places: Vec<_> = memchr::memmem::find_iter(&lying, &size).collect();
    assert_eq!(places.len(), 2);
    places.into_iter().for_each(|at| lying[at..at + 4].copy_from_slice(&9_u32.to_le_bytes()));
    is_refused(lying, "cannot read `a.xlsx`");
}

#[test]
fn a_far_cell_takes_no_room() {
    let book = workbook(&[("Cards", "Id\njab")], |tab| tab.write(0, 16_383, "# Far")?.write(1_048_575, 16_383, "x"));
    let used = allocation_counter::measure(|| reads_as("a.xlsx", book, "Card(jab)"));
    assert!(used.bytes_max < 4 << 20, "{used:?}");
    let stray = workbook(&[("Cards", "Id\njab")], |tab| tab.write(1_048_575, 16_383, "x"));
    is_refused(stray, "XFD1048576 x");
}

#[test]
fn what_is_stored_once_and_used_often_counts_each_time() {
    let long = rewritten(&small(), "sharedStrings.xml", |xml| xml.replace("Jab", &"x".repeat(1 << 20)));
    let cells = format!("<row>{}</row></sheetData>", "<c t='s'><v>3</v></c>".repeat(1000));
    is_refused(rewritten(&long, "sheet1.xml", |xml| xml.replace("</sheetData>", &cells)), "64 MiB of text");

    let format = format!("<numFmts><numFmt numFmtId='0' formatCode='{}'/></numFmts><fonts", "0".repeat(100_000));
    let styles = "<xf numFmtId='0'/>".repeat(5000) + "</cellXfs>";
    let styled = rewritten(&small(), "styles.xml", |xml| xml.replace("<fonts", &format).replace("</cellXfs>", &styles));
    is_refused(styled, "too many styles");

    let padding = format!("{}<sheetData>", " ".repeat(1 << 20));
    let large = rewritten(&small(), "sheet1.xml", |xml| xml.replace("<sheetData>", &padding));
    let tabs = "<sheet name='Again' r:id='rId1'/>".repeat(900) + "</sheets>";
    is_refused(rewritten(&large, "/workbook.xml", |xml| xml.replace("</sheets>", &tabs)), "share their cells");

    let sheet = format!("Id,Data.{}\n{}", "k".repeat(1 << 20), "a,1\n".repeat(100));
    assert!(mistakes("a.csv", sheet)[0].contains("64 MiB of text"));
}

#[test]
fn a_damaged_workbook_is_an_error() {
    let book = small();
    is_refused(b"Id,Name\njab,Jab".to_vec(), "not a sound workbook");
    assert!(mistakes("a.csv", &book)[0].contains("it is a workbook"));
    for end in (0..book.len()).step_by(97) {
        is_refused(book[..end].to_vec(), "not a sound workbook");
    }
    let brackets = format!("<numFmts><numFmt numFmtId='0' formatCode='{}'/></numFmts><fonts", "[".repeat(300));
    drop(load("a.xlsx", rewritten(&book, "styles.xml", |xml| xml.replace("<fonts", &brackets))));
    for part in ["sheet1.xml", "/workbook.xml", "sharedStrings.xml", "workbook.xml.rels"] {
        let halved = rewritten(&book, part, |xml| xml[..xml.len() / 2].to_owned());
        assert!(load("a.xlsx", halved).is_err(), "{part}");
    }
}
