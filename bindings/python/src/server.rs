//! The protocol's server, in JSON.

use std::sync::{Mutex, MutexGuard, OnceLock};

use cardscript::protocol::{self, Code, Dialect, Request};
use cardscript::{Content, ContentBuilder};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::files::{Answers, Layer, Layers, Source};
use crate::{errors, handlers, random_seed};

const PACK: &str = "main";

#[pyclass(frozen, module = "cardscript._native")]
pub struct Server {
    server: Mutex<protocol::Server>,
    /// The pack that it has loaded, which other threads may take while it is busy.
    loaded: OnceLock<Loaded>,
}

pub struct Loaded {
    pub builder: ContentBuilder,
    pub layers: Layers,
    pub content: Content,
}

#[pymethods]
impl Server {
    #[new]
    fn new() -> Self {
        let mut server = protocol::Server::new(Content::builder(), random_seed);
        server.handle(Request::Codes(true));
        Self { server: server.into(), loaded: OnceLock::new() }
    }

    fn copy(&self) -> PyResult<Self> {
        Ok(Self { server: self.lock()?.copy(random_seed).into(), loaded: OnceLock::new() })
    }

    fn send(&self, py: Python<'_>, request: &str) -> PyResult<String> {
        handlers::run(py, || Ok(self.lock()?.handle_text(Dialect::Json, request)))?
    }

    fn add_command(&self, spec: &str, handler: Py<PyAny>) -> PyResult<String> {
        Ok(self.lock()?.add_command(Dialect::Json, spec.as_bytes(), handlers::wrap(handler)).text)
    }

    fn load(&self, py: Python<'_>, pack: Source, mods: Vec<(String, Source)>) -> PyResult<String> {
        handlers::run(py, || {
            let mods = mods.into_iter().map(|(name, source)| Ok((name, Layer::open(source)?)));
            let (layers, mut server) = (Layers(Layer::open(pack)?, mods.collect::<PyResult<_>>()?), self.lock()?);
            let replies = server.load_pack(Dialect::Json, PACK, |builder| layers.load(builder)).text;
            if let Some(content) = server.pack(PACK).cloned() {
                self.loaded.get_or_init(|| Loaded { builder: server.builder().clone(), layers, content });
            }
            Ok(replies)
        })?
    }

    /// What `load` has read, in the form that it takes.
    fn files(&self) -> PyResult<(Answers, Vec<(String, Answers)>)> {
        let Layers(pack, mods) = &self.loaded()?.layers;
        let mods = mods.iter().map(|(name, layer)| (name.clone(), layer.answers().clone())).collect();
        Ok((pack.answers().clone(), mods))
    }
}

impl Server {
    pub fn loaded(&self) -> PyResult<&Loaded> {
        self.loaded.get().ok_or_else(|| errors::refusal(Code::NoPack, "no pack has been loaded"))
    }

    /// Python has other threads wait, so whoever holds the lock is further up this thread's stack.
    fn lock(&self) -> PyResult<MutexGuard<'_, protocol::Server>> {
        let in_use = |_| PyRuntimeError::new_err("a handler cannot use its own game: it reads that through its reader");
        self.server.try_lock().map_err(in_use)
    }
}
