//! Results to standard output, diagnostics to standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use cardscript::{Diagnostic, Diagnostics, PlayError, formats, printable};

/// How a subcommand ends.
pub(super) type Done<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(super) enum Failure {
    /// A faulty script or pack.
    Mistakes(Diagnostics),
    /// Anything else that went wrong.
    Message(String),
    /// Flags that make no sense.
    Usage(String),
    /// What went wrong has been printed.
    Reported,
    /// Whoever read the results has stopped, which is no fault.
    ClosedPipe,
}

/// Prints a line of results. Users' text must have been through [`printable`].
pub(super) fn say(line: impl Display) -> Done {
    Ok(writeln!(anstream::stdout(), "{line}")?)
}

/// Prints a line to standard error. If that is closed there is nobody left to tell.
pub(super) fn tell(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub(super) fn show(diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| tell(format_args!("{}\n", diagnostic.coloured())));
}

pub(super) fn exit(done: Done) -> ExitCode {
    let Err(failure) = done else { return ExitCode::SUCCESS };
    match &failure {
        Failure::ClosedPipe => return ExitCode::SUCCESS,
        Failure::Reported => {}
        Failure::Mistakes(mistakes) => show(mistakes),
        Failure::Message(message) | Failure::Usage(message) => {
            tell(format_args!("error: {}", message.lines().map(printable).collect::<Vec<_>>().join("\n")));
        }
    }
    ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
}

impl From<Diagnostics> for Failure {
    fn from(mistakes: Diagnostics) -> Self {
        Self::Mistakes(mistakes)
    }
}

impl From<PlayError> for Failure {
    fn from(error: PlayError) -> Self {
        Self::Message(error.to_string())
    }
}

impl From<formats::Error> for Failure {
    fn from(error: formats::Error) -> Self {
        Self::Message(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::ClosedPipe } else { Self::Message(error.to_string()) }
    }
}
