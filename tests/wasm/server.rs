//! A server as WebAssembly, for `replay.mjs`. `.ci/wasm` builds it.

use std::sync::{LazyLock, Mutex};

use cardscript::Content;
use cardscript::protocol::{Dialect, Server};

static SERVER: LazyLock<Mutex<Server>> = LazyLock::new(|| Mutex::new(Server::new(Content::builder(), || 0)));
/// A request, and then its replies.
static TEXT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Where the text is, once it has that many bytes.
#[unsafe(no_mangle)]
extern "C" fn text(bytes: usize) -> *mut u8 {
    let mut text = TEXT.lock().unwrap();
    text.resize(bytes, 0);
    text.as_mut_ptr()
}

/// Gives the bytes of the replies.
#[unsafe(no_mangle)]
extern "C" fn handle() -> usize {
    let mut text = TEXT.lock().unwrap();
    *text = SERVER.lock().unwrap().handle_text(Dialect::Json, &*text).into_bytes();
    text.len()
}
