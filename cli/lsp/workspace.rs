//! The open files, the packs that they belong to, and what the editor has been told of them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use cardscript::content::{Files, Folder};
use cardscript::editor::{Index, Mention};
use cardscript::formats::Format;
use cardscript::{ContentBuilder, Diagnostic, Severity};
use lsp_types::{self as lsp, Position, Uri};
use serde_json::Value;

use super::extent::pack_of;
use super::text::{Text, path_of, uri_of};

pub(super) struct Workspace {
    builder: ContentBuilder,
    folders: Vec<PathBuf>,
    /// The packs that the editor's settings name.
    given: Vec<PathBuf>,
    pub can_watch: bool,
    documents: BTreeMap<PathBuf, Document>,
    /// Those that are up to date.
    packs: BTreeMap<PathBuf, Pack>,
    told: BTreeMap<String, (Uri, Vec<lsp::Diagnostic>)>,
    has_news: bool,
}

struct Document {
    uri: Uri,
    text: Text,
    is_bauble: bool,
    pack: PathBuf,
}

pub(super) struct Pack {
    pub index: Index,
    /// By the name that locations give.
    pub files: BTreeMap<String, (Uri, Text)>,
}

/// An open file in its pack.
pub(super) struct View<'a> {
    pub builder: &'a ContentBuilder,
    pub pack: &'a Pack,
    pub name: String,
    pub text: &'a Text,
    pub is_bauble: bool,
    pub overlay: Overlay<'a>,
}

/// A pack's files on disk, with unsaved text in their place.
#[derive(Clone)]
pub(super) struct Overlay<'a> {
    pack: &'a Path,
    base: &'a Path,
    disk: Option<Folder>,
    pub texts: BTreeMap<PathBuf, &'a str>,
}

/// A file's path; an untitled one goes by its URI.
fn key(uri: &Uri) -> PathBuf {
    path_of(uri.as_str()).unwrap_or_else(|| uri.as_str().into())
}

impl Workspace {
    pub fn new(builder: ContentBuilder, params: &Value) -> Self {
        let uris = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let folders: Vec<_> = uris.chain([&params["rootUri"]]).filter_map(|uri| path_of(uri.as_str()?)).collect();
        let given = params["initializationOptions"]["packs"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let given =
            given.flat_map(|pack| folders.iter().map(move |folder| folder.join(pack).components().collect())).collect();
        let can_watch = params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
        let (documents, packs, told) = Default::default();
        Self { builder, folders, given, can_watch, documents, packs, told, has_news: false }
    }

    pub fn open(&mut self, lsp::DidOpenTextDocumentParams { text_document: opened }: lsp::DidOpenTextDocumentParams) {
        let path = key(&opened.uri);
        let (is_bauble, pack) = (Format::of_path(&path) == Some(Format::Bauble), self.pack_of(&path));
        self.documents
            .insert(path.clone(), Document { uri: opened.uri, text: Text::new(&opened.text), is_bauble, pack });
        self.outdate(&path);
    }

    pub fn change(&mut self, params: lsp::DidChangeTextDocumentParams) {
        let path = key(&params.text_document.uri);
        let Some(document) = self.documents.get_mut(&path) else { return };
        for change in params.content_changes {
            match change.range {
                Some(range) => document.text.replace(range, &change.text),
                None => document.text = Text::new(&change.text),
            }
        }
        self.outdate(&path);
    }

    pub fn close(&mut self, params: &lsp::DidCloseTextDocumentParams) {
        self.documents.remove(&key(&params.text_document.uri));
        self.packs.clear();
        self.has_news = true;
    }

    /// Starts afresh, after files have changed on disk.
    pub fn regroup(&mut self) {
        let packs: Vec<_> = self.documents.keys().map(|path| self.pack_of(path)).collect();
        self.documents.values_mut().zip(packs).for_each(|(document, pack)| document.pack = pack);
        self.packs.clear();
        self.has_news = true;
    }

    fn outdate(&mut self, path: &Path) {
        self.packs.retain(|root, pack| !path.starts_with(root) && !pack.files.contains_key(&*path.to_string_lossy()));
        self.has_news = true;
    }

    fn pack_of(&self, path: &Path) -> PathBuf {
        let around = |folders: &[PathBuf]| folders.iter().filter(|folder| path.starts_with(folder)).max().cloned();
        let top = around(&self.folders).or_else(|| path.parent().map(Path::to_owned));
        let is_listed = path.is_absolute() && Format::of_path(path).is_some();
        around(&self.given).or_else(|| Some(pack_of(path, &top.filter(|_| is_listed)?))).unwrap_or(path.to_owned())
    }

    fn overlay<'a>(&'a self, pack: &'a Path) -> Overlay<'a> {
        let base = if pack.is_dir() { pack } else { pack.parent().unwrap_or(pack) };
        let texts = self.documents.iter().map(|(path, document)| (path.clone(), &*document.text.text)).collect();
        Overlay { pack, base, disk: Folder::open(base).ok(), texts }
    }

    fn refresh(&mut self, root: &Path) {
        if self.packs.contains_key(root) {
            return;
        }
        let index = self.builder.index(&self.overlay(root));
        let files = index.files().filter_map(|(name, text)| {
            let open = self.documents.get(Path::new(name)).map(|open| (open.uri.clone(), open.text.clone()));
            Some((name.to_owned(), open.or_else(|| Some((uri_of(Path::new(name))?, Text::new(text))))?))
        });
        let files = files.collect();
        self.packs.insert(root.to_owned(), Pack { index, files });
    }

    pub fn view(&mut self, uri: &Uri) -> Option<View<'_>> {
        let path = key(uri);
        self.refresh(&self.documents.get(&path)?.pack.clone());
        let Document { text, is_bauble, pack, .. } = self.documents.get(&path)?;
        let (name, overlay) = (path.to_string_lossy().into_owned(), self.overlay(pack));
        Some(View { builder: &self.builder, pack: self.packs.get(pack)?, name, text, is_bauble: *is_bauble, overlay })
    }

    /// The diagnostics of each open file, and of each other one whose diagnostics have changed.
    pub fn news(&mut self) -> Vec<lsp::PublishDiagnosticsParams> {
        if !std::mem::take(&mut self.has_news) {
            return Vec::new();
        }
        let roots: Vec<_> = self.documents.values().map(|document| document.pack.clone()).collect();
        roots.iter().for_each(|root| self.refresh(root));
        let mut now = BTreeMap::<String, (Uri, Vec<lsp::Diagnostic>)>::new();
        for (root, pack) in &self.packs {
            // A mistake without a place, such as a file that cannot be read, goes to the top of an open one.
            let Some(open) = self.documents.values().find(|document| document.pack == *root) else { continue };
            for mistake in pack.index.diagnostics() {
                let place = mistake.location().and_then(|at| pack.locate(at));
                let (uri, range) = place.map_or((open.uri.clone(), lsp::Range::default()), |it| (it.uri, it.range));
                now.entry(uri.to_string()).or_insert((uri, Vec::new())).1.push(diagnostic(mistake, range));
            }
        }
        let mut news = std::mem::replace(&mut self.told, now.clone());
        news.values_mut().for_each(|(_, diagnostics)| diagnostics.clear());
        news.extend(self.documents.values().map(|open| (open.uri.to_string(), (open.uri.clone(), Vec::new()))));
        news.extend(now);
        news.into_values()
            .map(|(uri, diagnostics)| lsp::PublishDiagnosticsParams::new(uri, diagnostics, None))
            .collect()
    }
}

pub(super) fn diagnostic(mistake: &Diagnostic, range: lsp::Range) -> lsp::Diagnostic {
    let is_error = mistake.severity() == Severity::Error;
    let severity = if is_error { lsp::DiagnosticSeverity::ERROR } else { lsp::DiagnosticSeverity::WARNING };
    let message = mistake.message().to_owned() + &mistake.hint().map(|hint| format!(" ({hint})")).unwrap_or_default();
    lsp::Diagnostic::new(range, Some(severity), None, Some("cardscript".into()), message, None, None)
}

impl Pack {
    pub fn locate(&self, at: &cardscript::Location) -> Option<lsp::Location> {
        self.files.get(at.file()).map(|(uri, text)| lsp::Location::new(uri.clone(), text.range(at.range())))
    }
}

impl View<'_> {
    /// The names in this file.
    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.pack.index.mentions().iter().filter(|mention| mention.location().file() == self.name)
    }

    pub fn mention_at(&self, position: Position) -> Option<&Mention> {
        let at = self.text.offset(position);
        self.mentions().find(|it| (it.location().range().start..=it.location().range().end).contains(&at))
    }

    /// Every mention of the same thing, in the whole pack.
    pub fn like<'m>(&'m self, one: &'m Mention) -> impl Iterator<Item = &'m Mention> {
        self.pack.index.mentions().iter().filter(|it| (it.kind(), it.id()) == (one.kind(), one.id()))
    }
}

impl Overlay<'_> {
    fn disk(&self) -> io::Result<&Folder> {
        self.disk.as_ref().ok_or(io::ErrorKind::NotFound.into())
    }

    fn path(&self, inside: &str) -> PathBuf {
        self.base.join(inside).components().collect()
    }
}

impl Files for Overlay<'_> {
    fn roots(&self) -> io::Result<Vec<String>> {
        let inside =
            |path: &Path| Some(path.strip_prefix(self.base).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"));
        if self.pack != self.base {
            return Ok(inside(self.pack).into_iter().collect());
        }
        let mut roots = self.disk()?.roots()?;
        let unsaved = self.texts.keys().filter(|path| !path.exists() && Format::of_path(path).is_some());
        roots.extend(unsaved.filter_map(|path| inside(path)));
        Ok(roots)
    }

    fn locate(&self, path: &str) -> io::Result<String> {
        if self.texts.contains_key(&self.path(path)) { Ok(path.to_owned()) } else { self.disk()?.locate(path) }
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.texts.get(&self.path(path)).map_or_else(|| self.disk()?.read(path), |text| Ok(text.as_bytes().to_vec()))
    }

    fn label(&self, path: &str) -> String {
        self.path(path).to_string_lossy().into_owned()
    }
}
