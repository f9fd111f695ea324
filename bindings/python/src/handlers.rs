//! A handler in Python, and the game that is lent to it while it runs.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering};

use cardscript::protocol::Reader;
use pyo3::exceptions::PyRuntimeError;
use pyo3::marker::Ungil;
use pyo3::prelude::*;

scoped_tls_hkt::scoped_thread_local!(static RUNNING: for<'a> &'a (u64, Reader<'a>));

thread_local! {
    /// What has got past a handler's own `except`, such as `KeyboardInterrupt`.
    static INTERRUPT: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Runs the engine without the GIL. An interrupt is raised even where the engine has passed over the failure, as it
/// does in a bot's imagined games.
pub fn run<T: Ungil>(py: Python<'_>, work: impl FnOnce() -> T + Ungil) -> PyResult<T> {
    or_interrupt(py.detach(work))
}

/// Gives the interrupt that this thread has had in the making of `done`, if any.
pub fn or_interrupt<T>(done: T) -> PyResult<T> {
    INTERRUPT.take().map_or(Ok(done), Err)
}

/// `handler` takes the number of the call and a `Cx`, and returns a `Next`.
pub fn wrap(handler: Py<PyAny>) -> impl Fn(&str, Reader<'_>) -> Vec<u8> {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    move |cx, read| {
        let call = CALLS.fetch_add(1, Ordering::Relaxed);
        let handle = || Python::attach(|py| handler.call1(py, (call, cx))?.extract::<String>(py));
        let next = INTERRUPT.take().map_or_else(|| RUNNING.set(&(call, read), handle), Err);
        let fail = |interrupt| {
            INTERRUPT.set(Some(interrupt));
            r#"{"Fail": ["exception", "it was interrupted"]}"#.to_owned()
        };
        next.unwrap_or_else(fail).into_bytes()
    }
}

/// Gives the `Reading` for a `Query`.
#[pyfunction]
pub fn read(call: u64, query: &str) -> PyResult<String> {
    let read = || RUNNING.with(|(running, read)| (*running == call).then(|| read(query.as_bytes()).text));
    let gone = || PyRuntimeError::new_err("a reader reads the game only inside its handler, on the handler's thread");
    RUNNING.is_set().then(read).flatten().ok_or_else(gone)
}
