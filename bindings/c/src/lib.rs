//! The protocol's server for C. `cbindgen` writes the header from this, and `cbindgen.toml` has its rules of ownership.

mod code;
mod handlers;
mod pointers;
mod servers;

use std::ffi::{c_char, c_int, c_void};

use cardscript::protocol::{Dialect, PackFile};
use cardscript::{Content, ContentBuilder};

pub use code::Code;
use pointers::{bytes, give, list, text};
use servers::guarded;

/// A server, which keeps packs and games. No number is used twice, and 0 is none.
pub type Server = u64;

/// One call of a handler. It is good on the handler's own thread, until the handler returns.
pub type Cx = u64;

/// Carries a command out. `told` is a `Cx` of the protocol's, which lasts until it returns. It calls
/// `cardscript_read` as it needs to, and then `cardscript_return`. It must not be left by `longjmp` or an exception.
pub type Handler = Option<unsafe extern "C" fn(user: *mut c_void, cx: Cx, told: *const c_char)>;

/// A file of a pack, in memory.
#[repr(C)]
pub struct File {
    /// The name of its mod, or null if it is the pack's own.
    pub mod_name: *const c_char,
    /// Its path, with `/` between the parts.
    pub path: *const c_char,
    /// What it holds.
    pub bytes: *const c_void,
    /// How many bytes that is.
    pub size: usize,
}

/// Messages are JSON.
pub const CARDSCRIPT_JSON: c_int = 0;
/// Messages are Hex.
pub const CARDSCRIPT_HEX: c_int = 1;

/// Opens a server with no pack, whose messages are in that dialect. It gives 0 for any other dialect.
#[unsafe(no_mangle)]
pub extern "C" fn cardscript_open(dialect: c_int) -> Server {
    let mut server = 0;
    guarded(|| {
        let dialects = [(CARDSCRIPT_JSON, Dialect::Json), (CARDSCRIPT_HEX, Dialect::Hex)];
        let (_, dialect) = dialects.into_iter().find(|it| it.0 == dialect).ok_or(Code::CardscriptBadArgument)?;
        server = servers::open(Content::builder(), dialect);
        Ok(())
    });
    server
}

/// Opens a server with the same commands, packs and games. The packs are shared, so it takes little time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardscript_copy(server: Server, copy: *mut Server) -> Code {
    guarded(|| {
        // SAFETY: the caller's pointer is valid or null.
        let copy = unsafe { copy.as_mut() }.ok_or(Code::CardscriptBadArgument)?;
        *copy = 0;
        *copy = servers::copy(server)?;
        Ok(())
    })
}

/// Frees a server, with its games and its latest replies.
#[unsafe(no_mangle)]
pub extern "C" fn cardscript_close(server: Server) -> Code {
    guarded(|| servers::close(server))
}

/// Carries out a request. `replies` gets a line for each reply, also when the request is refused, and is empty after
/// a code below 0. That text lasts until the next call with this server.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardscript_send(server: Server, request: *const c_char, replies: *mut *const c_char) -> Code {
    // SAFETY: the caller's pointers are valid or null.
    unsafe { give(replies, || servers::ask(server, |it, dialect| Ok(it.respond(dialect, bytes(request)?)))) }
}

/// Loads a pack under a name, usually `main`, from disk. The first path is its folder or its file, and the others are
/// those of its mods. The replies are as for the request `Pack`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardscript_load_pack(
    server: Server,
    name: *const c_char,
    paths: *const *const c_char,
    count: usize,
    replies: *mut *const c_char,
) -> Code {
    // SAFETY: the caller's pointers are valid or null.
    unsafe {
        give(replies, || {
            let (name, paths) = (text(name)?, list(paths, count)?.iter().map(|&path| text(path)));
            let paths = paths.collect::<Result<Vec<_>, _>>()?;
            let (pack, mods) = paths.split_first().ok_or(Code::CardscriptBadArgument)?;
            let load = |builder| mods.iter().fold(builder, ContentBuilder::with_mod).load(pack);
            servers::ask(server, |it, dialect| Ok(it.load_pack(dialect, name, load)))
        })
    }
}

/// The same from memory. Mods are laid over the pack in the order of their first files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardscript_load_files(
    server: Server,
    name: *const c_char,
    files: *const File,
    count: usize,
    replies: *mut *const c_char,
) -> Code {
    // SAFETY: the caller's pointers are valid or null.
    unsafe {
        give(replies, || {
            let read = |file: &File| {
                let mod_name = if file.mod_name.is_null() { None } else { Some(text(file.mod_name)?.to_owned()) };
                let bytes = list(file.bytes.cast::<u8>(), file.size)?.to_vec();
                Ok(PackFile { mod_name, path: text(file.path)?.to_owned(), bytes })
            };
            let (name, files) = (text(name)?, list(files, count)?.iter().map(read).collect::<Result<_, Code>>()?);
            servers::ask(server, |it, dialect| Ok(it.load_files(dialect, name, files)))
        })
    }
}

/// Lets the packs that are loaded from now on use a command. `spec` is a `Spec` of the protocol's. The handler runs on
/// the thread of each request, and `user` must last until this server and its copies are closed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardscript_add_command(
    server: Server,
    spec: *const c_char,
    handler: Handler,
    user: *mut c_void,
    replies: *mut *const c_char,
) -> Code {
    // SAFETY: the caller's pointers are valid or null, and its handler can be called with `user`.
    unsafe {
        give(replies, || {
            let (spec, handler) = (bytes(spec)?, handlers::wrap(handler, user)?);
            servers::ask(server, |it, dialect| Ok(it.add_command(dialect, spec, handler)))
        })
    }
}

/// In a handler, gives the `Reading` for a `Query`. That text lasts until the next read, or the handler's end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardscript_read(cx: Cx, query: *const c_char, reading: *mut *const c_char) -> Code {
    // SAFETY: the caller's pointers are valid or null.
    unsafe { give(reading, || handlers::read(cx, bytes(query)?)) }
}

/// In a handler, says what comes `Next`, such as `{"Last": [operation, …]}`. Without this the action fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardscript_return(cx: Cx, next: *const c_char) -> Code {
    // SAFETY: the caller's pointer is valid or null.
    guarded(|| handlers::set_next(cx, unsafe { bytes(next) }?))
}

/// The name of a code, such as `CannotAfford`, or `Unknown`. It lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn cardscript_code_name(code: c_int) -> *const c_char {
    code::name(code).as_ptr()
}
