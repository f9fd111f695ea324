//! The files that an editor has open.

use std::io;
use std::sync::OnceLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use cardscript::content::{Files, Folder};
use cardscript::editor::Index;
use cardscript::{Diagnostic, Location};

use super::experiment::Running;
use crate::assist::fix;
use crate::protocol::call::{Call, Handled, quoted};
use crate::protocol::diagnostic::after;
use crate::protocol::failure::Fault;
use crate::protocol::request::Texts;
use crate::protocol::{self, Reply, Server, packs};

/// A pack that may have mistakes.
#[derive(Default)]
pub(in crate::protocol) struct Draft {
    pub(super) files: InFolder,
    /// Made when first needed, since a server that only plays the draft has no use for it.
    index: OnceLock<Index>,
    pub(super) experiment: Option<Running>,
}

/// Files that are read as a folder's are: art and notes wait for an include.
#[derive(Default)]
pub(super) struct InFolder(pub Vec<(String, Vec<u8>)>);

impl InFolder {
    fn listed(&self) -> Vec<(&str, [u8; 0])> {
        self.0.iter().filter(|(path, _)| Folder::loads(path)).map(|(path, _)| (&**path, [])).collect()
    }
}

impl Files for InFolder {
    fn roots(&self) -> io::Result<Vec<String>> {
        self.listed().roots()
    }

    fn sheets(&self) -> Vec<String> {
        self.listed().sheets()
    }

    fn locate(&self, path: &str) -> io::Result<String> {
        self.0.locate(path)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }
}

impl Server {
    pub(super) fn index(&self) -> &Index {
        self.draft.index.get_or_init(|| self.builder.index(&self.draft.files))
    }
}

pub(in crate::protocol) fn write(call: &mut Call<'_>, texts: Texts, encoded: Option<Texts>) -> Handled {
    let encoded = encoded.unwrap_or_default();
    packs::check_count(texts.len() + encoded.len())?;
    let decoded = encoded.into_iter().map(|(path, text)| match BASE64_STANDARD.decode(text) {
        _ if texts.contains_key(&path) => Err(Fault::invalid(format!("{} is given twice", quoted(&path)))),
        Ok(bytes) => Ok((path, bytes)),
        Err(why) => Err(Fault::invalid(format!("{} is not Base64: {why}", quoted(&path)))),
    });
    let mut files = decoded.collect::<Handled<Vec<_>>>()?;
    files.extend(texts.into_iter().map(|(path, text)| (path, text.into_bytes())));
    call.server.draft = Draft { files: InFolder(files), ..Draft::default() };
    Ok(())
}

pub(in crate::protocol) fn check(call: &mut Call<'_>) -> Handled {
    let problems = call.server.index().diagnostics().iter().map(with_fix).collect();
    call.say(Reply::Diagnostics(problems))
}

/// It keeps a suggestion only if an editor can put that in, and is then at just the word to replace.
fn with_fix(mistake: &Diagnostic) -> protocol::Diagnostic {
    let diagnostic = protocol::Diagnostic::from(mistake);
    let word = |at: &Location| {
        let (word, _) = fix(mistake)?;
        let (before, word) = at.text()[..word.end - at.range().start].split_at(word.start - at.range().start);
        let start = after((at.line(), at.column()), before);
        Some((start, after(start, word)))
    };
    match mistake.location().and_then(word) {
        Some((start, end)) => {
            let ((line, column), (end_line, end_column)) = (Some(start).unzip(), Some(end).unzip());
            protocol::Diagnostic { line, column, end_line, end_column, ..diagnostic }
        }
        None => protocol::Diagnostic { suggestion: None, ..diagnostic },
    }
}

pub(in crate::protocol) fn load(call: &mut Call<'_>) -> Handled {
    let (name, content) = (call.pack_name().to_owned(), call.server.builder.load_from(&call.server.draft.files)?);
    packs::keep(call, &name, content)
}
