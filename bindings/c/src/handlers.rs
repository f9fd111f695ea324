//! A handler in C, and the game that is lent to it while it runs.

use std::cell::RefCell;
use std::ffi::c_void;

use cardscript::protocol::Reader;

use crate::pointers::{Lent, lend};
use crate::{Code, Cx, Handler, servers};

struct Running<'a> {
    cx: Cx,
    read: Reader<'a>,
    reading: RefCell<String>,
    next: RefCell<Vec<u8>>,
}

scoped_tls_hkt::scoped_thread_local!(static RUNNING: for<'a> &'a Running<'a>);

/// The handler must be one that can be called with `user`, for as long as the result is kept.
pub unsafe fn wrap(handler: Handler, user: *mut c_void) -> Result<impl Fn(&str, Reader<'_>) -> Vec<u8> + use<>, Code> {
    // As an address it can go to other threads. What it points at is the host's to guard.
    let (handler, user) = (handler.ok_or(Code::CardscriptBadArgument)?, user.expose_provenance());
    Ok(move |told: &str, read: Reader<'_>| {
        let (cx, told, user) =
            (servers::new_number(), format!("{told}\0"), std::ptr::with_exposed_provenance_mut(user));
        let running = Running { cx, read, reading: RefCell::default(), next: RefCell::default() };
        // SAFETY: as for this function, and the text ends with a zero byte.
        RUNNING.set(&running, || unsafe { handler(user, cx, told.as_ptr().cast()) });
        running.next.take()
    })
}

pub fn read(cx: Cx, query: &[u8]) -> Result<Lent, Code> {
    with(cx, |running| lend((running.read)(query), &mut running.reading.borrow_mut()))
}

pub fn set_next(cx: Cx, next: &[u8]) -> Result<(), Code> {
    with(cx, |running| *running.next.borrow_mut() = next.to_vec())
}

fn with<T>(cx: Cx, work: impl FnOnce(&Running<'_>) -> T) -> Result<T, Code> {
    let done = RUNNING.is_set().then(|| RUNNING.with(|running| (running.cx == cx).then(|| work(running))));
    done.flatten().ok_or(Code::CardscriptBadArgument)
}
