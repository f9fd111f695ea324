//! How a game's own Rust fails an action.

use std::error::Error;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use crate::engine::base::Fraction;
use crate::engine::model::without_host_data;

/// Why a [handler](crate::command::Next::Fail) failed its action. The host gets it in
/// [`PlayError::Failed`](crate::PlayError::Failed). It prints as its message.
///
/// The engine's own have the codes `panic`, `data` and `hidden`.
#[derive(Clone)]
#[must_use]
pub struct CommandError(Arc<Failure>);

#[derive(Clone)]
struct Failure {
    command: String,
    code: String,
    message: String,
    source: Option<Arc<dyn Error + Send + Sync>>,
    is_open: bool,
}

impl CommandError {
    /// With a code for programs to tell it by, and a message for people, which
    /// [`Spec::says`](crate::command::Spec::says) can list for translators.
    pub fn new(code: &str, message: &str) -> Self {
        let (code, message) = (code.to_owned(), message.to_owned());
        Self(Arc::new(Failure { command: String::new(), code, message, source: None, is_open: false }))
    }

    /// One that holds an error of your own type, and has its message.
    pub fn of(code: &str, error: impl Error + Send + Sync + 'static) -> Self {
        Self::new(code, &error.to_string()).with(|it| it.source = Some(Arc::new(error)))
    }

    /// Lets players hear it. Otherwise [`Viewer::redact`](crate::view::Viewer::redact) leaves only the code `hidden`.
    pub fn open(self) -> Self {
        self.with(|it| it.is_open = true)
    }

    /// The name of the command, the value or the selector that failed.
    pub fn command(&self) -> &str {
        &self.0.command
    }

    /// Its code.
    pub fn code(&self) -> &str {
        &self.0.code
    }

    /// Its message, in English.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The error that it was made [of](CommandError::of), if that has this type.
    pub fn downcast_ref<E: Error + 'static>(&self) -> Option<&E> {
        self.0.source.as_ref()?.downcast_ref()
    }

    fn with(mut self, change: impl FnOnce(&mut Failure)) -> Self {
        change(Arc::make_mut(&mut self.0));
        self
    }

    /// Names what failed, unless something that it called did.
    pub(crate) fn by(self, command: &str) -> Self {
        if self.command().is_empty() { self.with(|it| it.command = command.to_owned()) } else { self }
    }

    /// Even which command failed may tell of a hidden card.
    pub(crate) fn for_players(self) -> Self {
        if self.0.is_open { self } else { Self::new("hidden", "") }
    }

    #[cold]
    fn of_panic(name: &str, panic: &(dyn std::any::Any + Send)) -> Self {
        let error = Self::new("panic", &format!("{name} panicked: {}", panic_message(panic))).by(name);
        #[cfg(feature = "proptest")]
        super::watch::report(|| error.to_string());
        error
    }
}

pub(crate) fn panic_message(panic: &(dyn std::any::Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("with no message")
}

/// Runs a game's own Rust, and makes an error of its panic. That code can only read the game, so it leaves nothing
/// half written. The fuzzer tells one call from another by the numbers that it is given.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn guarded<'a, T>(
    name: impl Fn() -> &'a str,
    numbers: impl FnOnce() -> Vec<Fraction>,
    call: impl FnOnce() -> T,
) -> Result<T, CommandError> {
    #[cfg(feature = "proptest")]
    let _watched = super::watch::enter(&name, numbers)?;
    #[cfg(not(feature = "proptest"))]
    let _ = numbers;
    without_host_data(|| panic::catch_unwind(AssertUnwindSafe(call)))
        .map_err(|panic| CommandError::of_panic(name(), &*panic))
}

impl PartialEq for CommandError {
    fn eq(&self, other: &Self) -> bool {
        (self.command(), self.code(), self.message()) == (other.command(), other.code(), other.message())
    }
}

impl Eq for CommandError {}

impl fmt::Display for CommandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.message())
    }
}

impl fmt::Debug for CommandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CommandError").field(&self.command()).field(&self.code()).field(&self.message()).finish()
    }
}

impl Error for CommandError {}
