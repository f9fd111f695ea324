//! A workbook's zip, unpacked within limits before its reader sees it.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

use memchr::memmem;
use quick_xml::events::Event;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::formats::{Error, FILE_LIMIT};

const PART_LIMIT: usize = 5_000;

/// The reader copies a number format and a font for each style, and a path for each tab. This bounds the copies.
const COPIED_LIMIT: usize = 4 * FILE_LIMIT;

/// The parts as a zip that compresses nothing, so that reading it costs what it weighs.
pub(super) struct Package {
    zip: Cursor<Vec<u8>>,
    /// Many tabs could name one large part.
    may_read: usize,
    pub has_merged_cells: bool,
    /// Libraries that cannot work a formula out store 0 for it, and ask the spreadsheet to.
    pub awaits_calculation: bool,
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause = crate::formats::names::shortened(&cause.to_string(), 100);
    Error::new(format!("it is not a sound workbook: {cause}")).with_hint("save it again as `.xlsx`, with no password")
}

impl Package {
    /// The sizes that the zip declares are not looked at.
    pub fn unpack(bytes: &[u8], unpacked: &mut usize) -> Result<Self, Error> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if archive.len() > PART_LIMIT {
            return Err(Error::new(format!("a workbook has at most {PART_LIMIT} parts")));
        }
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let (mut copy, mut part, mut size) = (ZipWriter::new(Cursor::new(Vec::new())), Vec::new(), 0);
        let (mut has_merged_cells, mut awaits_calculation, mut tabs, mut longest_path) = (false, false, 0, 0);
        for index in 0..archive.len() {
            let file = archive.by_index(index).map_err(damaged)?;
            let name = String::from_utf8_lossy(file.name_raw()).into_owned();
            let lower = name.to_ascii_lowercase();
            if lower.contains("/media/") {
                continue;
            }
            part.clear();
            let read = file.take((FILE_LIMIT - size) as u64 + 1).read_to_end(&mut part);
            (size, *unpacked) = (size + part.len(), *unpacked + part.len());
            if size > FILE_LIMIT {
                let most = FILE_LIMIT >> 20;
                return Err(Error::new(format!(
                    "a workbook has at most {most} MiB once unpacked, beside its pictures"
                )));
            }
            read.map_err(damaged)?;
            has_merged_cells |= memmem::find(&part, b"mergeCell").is_some();
            tabs += memmem::find_iter(&part, b"sheet").count();
            if lower.ends_with(".rels") {
                longest_path = longest_path.max(tags(&part, |_| true).1);
            } else if lower.ends_with("workbook.xml") {
                awaits_calculation = memmem::find(&part, br#"fullCalcOnLoad="1""#).is_some();
            } else if lower.ends_with("styles.xml") {
                let (count, longest) = tags(&part, |name| matches!(name, "numFmt" | "name" | "rFont" | "scheme"));
                check_copies(count, longest)?;
            }
            copy.start_file(name, stored).map_err(damaged)?;
            copy.write_all(&part)?;
        }
        check_copies(tabs, longest_path)?;
        let zip = copy.finish().map_err(damaged)?;
        Ok(Self { may_read: 4 * zip.get_ref().len() + (1 << 20), zip, has_merged_cells, awaits_calculation })
    }
}

/// How many tags a part has, and the length of the longest that is copied.
fn tags(part: &[u8], is_copied: fn(&str) -> bool) -> (usize, usize) {
    let (mut reader, mut count, mut longest) = (quick_xml::Reader::from_reader(part), 0, 0);
    reader.config_mut().check_end_names = false;
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                count += 1;
                longest = longest.max(if is_copied(tag.local_name().as_ref()) { tag.len() } else { 0 });
            }
            Ok(Event::Eof) => return (count, longest),
            Ok(_) => {}
            // The workbook's reader may get further.
            Err(_) => return (part.len(), part.len()),
        }
    }
}

fn check_copies(count: usize, length: usize) -> Result<(), Error> {
    match count.saturating_mul(length + 256) {
        ..=COPIED_LIMIT => Ok(()),
        _ => Err(Error::new("the workbook has too many styles or tabs").with_hint("copy its cells to a new one")),
    }
}

impl Read for Package {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.zip.read(buffer)?;
        self.may_read =
            self.may_read.checked_sub(read).ok_or_else(|| io::Error::other("its tabs share their cells"))?;
        Ok(read)
    }
}

impl Seek for Package {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.zip.seek(to)
    }
}
