//! The open servers. C has only their numbers, so one that has been closed is an error and not a crash.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};

use cardscript::ContentBuilder;
use cardscript::protocol::{self, Dialect, Request, Response};

use crate::pointers::{Lent, lend};
use crate::{Code, Server};

struct Open {
    server: protocol::Server,
    dialect: Dialect,
    replies: String,
}

/// It is emptied when it is closed, for a thread that has just found it.
type Shared = Arc<Mutex<Option<Open>>>;

fn all() -> MutexGuard<'static, BTreeMap<Server, Shared>> {
    static ALL: Mutex<BTreeMap<Server, Shared>> = Mutex::new(BTreeMap::new());
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A number that no server and no call of a handler has had.
pub fn new_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Keeps a panic from reaching C.
pub fn guarded(work: impl FnOnce() -> Result<(), Code>) -> Code {
    catch_unwind(AssertUnwindSafe(work)).map_or(Code::CardscriptPanic, |done| done.err().unwrap_or(Code::CardscriptOk))
}

fn seed() -> u64 {
    getrandom::u64().expect("the system gives random numbers")
}

pub fn open(builder: ContentBuilder, dialect: Dialect) -> Server {
    let mut server = protocol::Server::new(builder, seed);
    server.handle(Request::Codes(true));
    keep(server, dialect)
}

pub fn copy(server: Server) -> Result<Server, Code> {
    with(server, |open| Ok(keep(open.server.copy(seed), open.dialect)))
}

fn keep(server: protocol::Server, dialect: Dialect) -> Server {
    let number = new_number();
    all().insert(number, Arc::new(Mutex::new(Some(Open { server, dialect, replies: String::new() }))));
    number
}

pub fn close(server: Server) -> Result<(), Code> {
    let shared = find(server)?;
    let closed = match shared.try_lock() {
        Ok(mut open) => open.take(),
        Err(TryLockError::Poisoned(open)) => open.into_inner().take(),
        Err(TryLockError::WouldBlock) => return Err(Code::CardscriptInUse),
    };
    all().remove(&server);
    closed.map(drop).ok_or(Code::CardscriptBadArgument)
}

pub fn ask(
    server: Server,
    ask: impl FnOnce(&mut protocol::Server, Dialect) -> Result<Response, Code>,
) -> Result<Lent, Code> {
    with(server, |open| Ok(lend(ask(&mut open.server, open.dialect)?, &mut open.replies)))
}

fn find(server: Server) -> Result<Shared, Code> {
    all().get(&server).cloned().ok_or(Code::CardscriptBadArgument)
}

/// It never waits: the one who has the server may be a handler further up this thread's stack.
fn with<T>(server: Server, work: impl FnOnce(&mut Open) -> Result<T, Code>) -> Result<T, Code> {
    match find(server)?.try_lock() {
        Ok(mut open) => work(open.as_mut().ok_or(Code::CardscriptBadArgument)?),
        Err(TryLockError::Poisoned(_)) => Err(Code::CardscriptPanic),
        Err(TryLockError::WouldBlock) => Err(Code::CardscriptInUse),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{CARDSCRIPT_JSON, cardscript_close, cardscript_open};

    #[test]
    fn a_panic_is_a_code_and_leaves_its_server_fit_only_to_be_closed() {
        let (server, other) = (cardscript_open(CARDSCRIPT_JSON), cardscript_open(CARDSCRIPT_JSON));
        assert_eq!(guarded(|| ask(server, |_, _| panic!("oh")).map(drop)), Code::CardscriptPanic);
        assert_eq!(copy(server), Err(Code::CardscriptPanic));
        assert!(copy(other).is_ok());
        assert_eq!(cardscript_close(server), Code::CardscriptOk);
    }
}
