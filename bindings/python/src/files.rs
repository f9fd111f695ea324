//! What loading has read of a pack's files, so that the pack can be loaded again on a machine that lacks them.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cardscript::content::{Files, Folder};
use cardscript::{Content, ContentBuilder, Diagnostics};
use pyo3::prelude::*;

/// All that a [`Files`] has answered. Python holds it as a `dict`.
#[derive(Clone, Default, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Answers {
    roots: Vec<String>,
    sheets: Vec<String>,
    located: BTreeMap<String, String>,
    bytes: BTreeMap<String, Vec<u8>>,
    labels: BTreeMap<String, String>,
    on_disk: BTreeMap<String, String>,
}

/// Where the files of a pack or a mod come from.
#[derive(FromPyObject)]
pub enum Source {
    Disk(PathBuf),
    Memory(Vec<(String, Vec<u8>)>),
    Kept(Answers),
}

/// A pack or a mod, which keeps what it is asked for.
#[derive(Clone)]
pub struct Layer {
    /// It is asked only for what is not yet kept.
    files: Option<Arc<dyn Files + Send + Sync>>,
    answers: Arc<Mutex<Answers>>,
}

/// A pack, and each of its mods by name.
#[derive(Clone)]
pub struct Layers(pub Layer, pub Vec<(String, Layer)>);

/// The name that a mod on disk has.
#[pyfunction]
pub fn mod_name(path: PathBuf) -> String {
    Folder::mod_name(&path)
}

impl Layers {
    pub fn load(&self, builder: ContentBuilder) -> Result<Content, Diagnostics> {
        let over =
            |builder: ContentBuilder, (name, layer): &(String, Layer)| builder.with_mod_from(name, layer.clone());
        self.1.iter().fold(builder, over).load_from(&self.0)
    }
}

impl Layer {
    pub fn open(source: Source) -> io::Result<Self> {
        let files: Arc<dyn Files + Send + Sync> = match source {
            Source::Disk(path) => Arc::new(Folder::open(path)?),
            Source::Memory(files) => Arc::new(files),
            Source::Kept(answers) => return Ok(Self { files: None, answers: Arc::new(Mutex::new(answers)) }),
        };
        let answers = Answers { roots: files.roots()?, sheets: files.sheets(), ..Answers::default() };
        Ok(Self { files: Some(files), answers: Arc::new(Mutex::new(answers)) })
    }

    pub fn answers(&self) -> MutexGuard<'_, Answers> {
        self.answers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn answer<T: Clone>(
        &self,
        path: &str,
        kept: fn(&mut Answers) -> &mut BTreeMap<String, T>,
        ask: impl FnOnce(&dyn Files) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut answers = self.answers();
        let kept = kept(&mut answers);
        if !kept.contains_key(path) {
            kept.insert(path.to_owned(), ask(self.files.as_deref().ok_or(ErrorKind::NotFound)?)?);
        }
        Ok(kept[path].clone())
    }
}

impl Files for Layer {
    fn roots(&self) -> io::Result<Vec<String>> {
        Ok(self.answers().roots.clone())
    }

    fn sheets(&self) -> Vec<String> {
        self.answers().sheets.clone()
    }

    fn locate(&self, path: &str) -> io::Result<String> {
        self.answer(path, |it| &mut it.located, |files| files.locate(path))
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.answer(path, |it| &mut it.bytes, |files| files.read(path))
    }

    fn label(&self, path: &str) -> String {
        self.answer(path, |it| &mut it.labels, |files| Ok(files.label(path))).unwrap_or_else(|_| path.to_owned())
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        let ask = |files: &dyn Files| Ok(files.on_disk(path).ok_or(ErrorKind::NotFound)?.display().to_string());
        self.answer(path, |it| &mut it.on_disk, ask).ok().map(PathBuf::from)
    }
}
