//! The open files, the packs that they belong to, and what the editor has been told of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cardscript::editor::{Index, Mention};
use cardscript::formats::{Format, SheetFormat};
use cardscript::{ContentBuilder, Diagnostic, Severity};
use lsp_types::{self as lsp, Position};
use serde::Serialize;
use serde_json::{Value, json};

use super::extent::pack_of;
use super::overlay::Unsaved;
use super::stack::Stack;
use super::text::Text;
use super::uri::{path_of, uri_of};
use crate::assist;

pub(super) struct Workspace {
    builder: ContentBuilder,
    folders: Vec<PathBuf>,
    /// The packs that the editor's settings name.
    given: Vec<PathBuf>,
    pub stack: Stack,
    /// Whether a rename starts a list of `FormerIds` where there is none.
    pub keeps_former_ids: bool,
    pub can_watch: bool,
    /// Whether an edit can name the version of a file that it is for.
    pub knows_versions: bool,
    documents: BTreeMap<PathBuf, Document>,
    /// Those that are up to date.
    packs: BTreeMap<PathBuf, Pack>,
    /// The URIs for which the editor shows diagnostics.
    told: BTreeSet<String>,
    has_news: bool,
}

#[derive(Clone)]
pub(super) struct File {
    /// As the editor spells it, if the file is open.
    pub uri: String,
    /// Only an open file has one.
    pub version: Option<i64>,
    pub text: Text,
}

/// The protocol's `Location`. The one in `lsp_types` refuses URIs that editors send.
#[derive(Serialize)]
pub(super) struct Place<'a> {
    pub uri: &'a str,
    pub range: lsp::Range,
}

struct Document {
    file: File,
    is_bauble: bool,
    pack: PathBuf,
}

pub(super) struct Pack {
    pub index: Index,
    /// By the name that locations give.
    pub files: BTreeMap<String, File>,
}

/// An open file in its pack.
pub(super) struct View<'a> {
    pub builder: &'a ContentBuilder,
    pub pack: &'a Pack,
    pub name: String,
    pub text: &'a Text,
    pub is_bauble: bool,
    pub workspace: &'a Workspace,
    /// The pack's or the mod's path.
    pub root: &'a Path,
}

/// A file's path; an untitled one goes by its URI.
fn key(uri: &str) -> PathBuf {
    path_of(uri).unwrap_or_else(|| uri.into())
}

impl Workspace {
    /// Mods in the editor's settings take the place of that stack.
    pub fn new(builder: ContentBuilder, stack: Stack, params: &Value) -> Self {
        let uris = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let folders: Vec<_> = uris.chain([&params["rootUri"]]).filter_map(|uri| path_of(uri.as_str()?)).collect();
        let options = &params["initializationOptions"];
        let paths = |name: &str| options[name].as_array().into_iter().flatten().filter_map(Value::as_str);
        let mods: Vec<_> = paths("mods").map(PathBuf::from).collect();
        let under = options["modsOver"].as_str().filter(|pack| !pack.is_empty()).map(Path::new);
        let home = folders.iter().find(|folder| mods.iter().all(|it| folder.join(it).exists())).or(folders.first());
        let stack = if mods.is_empty() { stack } else { Stack::new(home.map_or(Path::new(""), |it| it), under, &mods) };
        let given = paths("packs").flat_map(|pack| folders.iter().map(move |it| it.join(pack).components().collect()));
        let given = given.chain(stack.roots().cloned()).collect();
        let keeps_former_ids = options["formerIds"] == true;
        let can_watch = params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
        let knows_versions = params["capabilities"]["workspace"]["workspaceEdit"]["documentChanges"] == true;
        let (documents, packs, told) = Default::default();
        Self {
            builder,
            folders,
            given,
            stack,
            keeps_former_ids,
            can_watch,
            knows_versions,
            documents,
            packs,
            told,
            has_news: false,
        }
    }

    pub fn open(&mut self, uri: String, version: Option<i64>, text: String) {
        let path = key(&uri);
        // No place in a sheet is one in its file's text, so a sheet is read as it is saved, and never edited.
        if SheetFormat::of_path(&path).is_some() {
            return;
        }
        let (is_bauble, pack) = (Format::of_path(&path) == Some(Format::Bauble), self.pack_of(&path));
        let file = File { uri, version, text: Text::new(text) };
        self.documents.insert(path.clone(), Document { file, is_bauble, pack });
        self.outdate(&path);
    }

    pub fn change(&mut self, uri: &str, version: Option<i64>, changes: Vec<lsp::TextDocumentContentChangeEvent>) {
        let path = key(uri);
        let Some(Document { file, .. }) = self.documents.get_mut(&path) else { return };
        file.version = version;
        for change in changes {
            match change.range {
                Some(range) => file.text.replace(range, &change.text),
                None => file.text = Text::new(change.text),
            }
        }
        self.outdate(&path);
    }

    pub fn close(&mut self, uri: &str) {
        self.documents.remove(&key(uri));
        self.reread();
    }

    /// Starts afresh, after files have changed on disk.
    pub fn regroup(&mut self) {
        let packs: Vec<_> = self.documents.keys().map(|path| self.pack_of(path)).collect();
        self.documents.values_mut().zip(packs).for_each(|(document, pack)| document.pack = pack);
        self.reread();
    }

    /// Forgets what was read from disk.
    pub fn reread(&mut self) {
        self.packs.clear();
        self.has_news = true;
    }

    fn outdate(&mut self, path: &Path) {
        let reads_it = |root: &Path| path.starts_with(root) || self.stack.holds(path) && self.stack.holds(root);
        self.packs.retain(|root, pack| !reads_it(root) && !pack.files.contains_key(&*path.to_string_lossy()));
        self.has_news = true;
    }

    fn pack_of(&self, path: &Path) -> PathBuf {
        let around = |folders: &[PathBuf]| folders.iter().filter(|folder| path.starts_with(folder)).max().cloned();
        let top = around(&self.folders).or_else(|| path.parent().map(Path::to_owned));
        let is_listed = path.is_absolute() && Format::of_path(path).is_some();
        around(&self.given).or_else(|| Some(pack_of(path, &top.filter(|_| is_listed)?))).unwrap_or(path.to_owned())
    }

    /// The text of the open files, with those in their place.
    pub fn unsaved(&self, changed: impl IntoIterator<Item = (PathBuf, String)>) -> Unsaved {
        let open = self.documents.iter().map(|(path, document)| (path.clone(), document.file.text.whole().to_owned()));
        Unsaved::new(open.chain(changed).collect())
    }

    fn refresh(&mut self, root: &Path) {
        if !self.packs.contains_key(root) {
            self.packs.insert(root.to_owned(), self.read(root));
        }
    }

    pub fn read(&self, root: &Path) -> Pack {
        let index = self.stack.index(&self.builder, root, &self.unsaved([]));
        let closed = |name, text| Some(File { uri: uri_of(name)?, version: None, text: Text::decoded(text) });
        let files = index.files().filter_map(|(name, text)| {
            let open = self.documents.get(Path::new(name)).map(|open| open.file.clone());
            Some((name.to_owned(), open.or_else(|| closed(Path::new(name), text))?))
        });
        let files = files.collect();
        Pack { index, files }
    }

    pub fn view(&mut self, uri: &str) -> Option<View<'_>> {
        let path = key(uri);
        self.refresh(&self.documents.get(&path)?.pack.clone());
        let Document { file, is_bauble, pack } = self.documents.get(&path)?;
        Some(View {
            builder: &self.builder,
            pack: self.packs.get(pack)?,
            name: path.to_string_lossy().into_owned(),
            text: &file.text,
            is_bauble: *is_bauble,
            workspace: self,
            root: pack,
        })
    }

    /// The diagnostics of each open file, and of each other one whose diagnostics have changed.
    pub fn news(&mut self) -> Vec<Value> {
        if !std::mem::take(&mut self.has_news) {
            return Vec::new();
        }
        let roots: Vec<_> = self.documents.values().map(|document| document.pack.clone()).collect();
        roots.iter().for_each(|root| self.refresh(root));
        let mut now = BTreeMap::<String, Vec<lsp::Diagnostic>>::new();
        for (root, pack) in &self.packs {
            // A mistake without a place, such as a file that cannot be read, goes to the top of an open one.
            let Some(open) = self.documents.values().find(|document| document.pack == *root) else { continue };
            for mistake in pack.index.diagnostics() {
                let place = mistake.location().and_then(|at| pack.locate(at));
                let (uri, range) = place.map_or((&*open.file.uri, lsp::Range::default()), |it| (it.uri, it.range));
                // A mod is read with the files beneath it, and so has their mistakes too.
                let (known, found) = (now.entry(uri.to_owned()).or_default(), diagnostic(mistake, range));
                if !known.contains(&found) {
                    known.push(found);
                }
            }
        }
        let told = std::mem::replace(&mut self.told, now.keys().cloned().collect());
        for uri in told.into_iter().chain(self.documents.values().map(|open| open.file.uri.clone())) {
            now.entry(uri).or_default();
        }
        // What is taken back goes first, since one file may have been told of under another spelling of its URI.
        let mut news = Vec::from_iter(now);
        news.sort_by_key(|(_, diagnostics)| !diagnostics.is_empty());
        news.into_iter().map(|(uri, diagnostics)| json!({"uri": uri, "diagnostics": diagnostics})).collect()
    }
}

pub(super) fn diagnostic(mistake: &Diagnostic, range: lsp::Range) -> lsp::Diagnostic {
    let severity = match mistake.severity() {
        Severity::Error => lsp::DiagnosticSeverity::ERROR,
        Severity::Warning => lsp::DiagnosticSeverity::WARNING,
        _ => lsp::DiagnosticSeverity::INFORMATION,
    };
    let cell = mistake.location().filter(|at| at.cell().is_some()).map(|at| format!("{at}: "));
    let hint = mistake.hint().map(|hint| format!(" ({hint})"));
    let message = cell.unwrap_or_default() + mistake.message() + &hint.unwrap_or_default();
    lsp::Diagnostic::new(range, Some(severity), None, Some("cardscript".into()), message, None, None)
}

impl Pack {
    pub fn locate(&self, at: &cardscript::Location) -> Option<Place<'_>> {
        // In a sheet it is the line with the row's number.
        let row = at.cell().and_then(|cell| cell.trim_start_matches(char::is_alphabetic).parse::<u32>().ok());
        let line = row.map(|row| lsp::Range::new(Position::new(row - 1, 0), Position::new(row, 0)));
        let file = self.files.get(at.file())?;
        Some(Place { uri: &file.uri, range: line.unwrap_or_else(|| file.text.range(at.range())) })
    }
}

impl View<'_> {
    pub fn document(&self) -> assist::Document<'_> {
        let (registry, index) = (self.builder.registry(), &self.pack.index);
        assist::Document { registry, index, name: &self.name, text: self.text.as_str(), is_bauble: self.is_bauble }
    }

    pub fn mention_at(&self, position: Position) -> Option<&Mention> {
        self.document().mention_at(self.text.offset(position))
    }

    /// Every mention of the same thing, in the whole pack.
    pub fn like<'m>(&'m self, one: &'m Mention) -> impl Iterator<Item = &'m Mention> {
        assist::like(&self.pack.index, one)
    }
}
