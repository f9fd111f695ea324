//! The protocol's server as WebAssembly. `src/server.ts` is its only caller.

use cardscript::Content;
use cardscript::content::Folder;
use cardscript::protocol::{self, Dialect, PackFile, Request};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    /// Runs a command of the request that is under way. JavaScript keeps the handlers, so that it can collect them.
    #[cfg(feature = "commands")]
    fn handle(command: u32, cx: &str, read: &dyn Fn(String) -> String) -> String;

    fn seed() -> u64;
}

/// See [`protocol::Server`].
#[wasm_bindgen]
pub struct Engine {
    server: protocol::Server,
    files: Vec<PackFile>,
}

#[wasm_bindgen]
impl Engine {
    /// One with no pack, whose errors have codes.
    pub fn open() -> Self {
        let mut server = protocol::Server::new(Content::builder(), seed);
        server.handle(Request::Codes(true));
        Self { server, files: Vec::new() }
    }

    /// See [`protocol::Server::copy`].
    pub fn copy(&self) -> Self {
        Self { server: self.server.copy(seed), files: Vec::new() }
    }

    /// Gives the replies, a line each.
    pub fn send(&mut self, request: &str) -> String {
        self.server.handle_text(Dialect::Json, request)
    }

    /// Its handler is known by that number.
    #[cfg(feature = "commands")]
    pub fn add_command(&mut self, spec: &str, command: u32) -> String {
        let handler =
            move |cx: &str, read: protocol::Reader<'_>| handle(command, cx, &|it| read(it.as_bytes()).text).into();
        self.server.add_command(Dialect::Json, spec.as_bytes(), handler).text
    }

    /// Keeps a file for `load_files`.
    pub fn add_file(&mut self, mod_name: Option<String>, path: String, bytes: Vec<u8>) {
        self.files.push(PackFile { mod_name, path, bytes });
    }

    /// Loads the files that have been added, as the pack of that name.
    pub fn load_files(&mut self, name: &str) -> String {
        self.server.load_files(Dialect::Json, name, std::mem::take(&mut self.files)).text
    }
}

/// See [`Folder::loads`].
#[wasm_bindgen]
pub fn folder_loads(path: &str) -> bool {
    Folder::loads(path)
}
