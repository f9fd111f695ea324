//! Results to standard output, diagnostics to standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use cardscript::text::printable;
use cardscript::{Diagnostic, Diagnostics, PlayError, formats};
use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;
use serde_json::ser::Formatter;

// `{BOLD}…{BOLD:#}`. They are dropped where the output is no terminal, or `NO_COLOR` is set.
pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
const WARY: Style = AnsiColor::Yellow.on_default().bold();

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

/// Prints a result as JSON, on one line.
pub(super) fn say_json(result: &impl Serialize) -> Done {
    let mut line = Vec::new();
    result.serialize(&mut serde_json::Serializer::with_formatter(&mut line, Exact)).map_err(io::Error::from)?;
    line.push(b'\n');
    Ok(io::stdout().write_all(&line)?)
}

/// Writes a whole number as text if a reader whose numbers are doubles could round it. It escapes the controls
/// that JSON allows too, since a terminal would obey them.
struct Exact;

impl Formatter for Exact {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        let mut write =
            |it: char| if it.is_control() { write!(out, "\\u{:04x}", u32::from(it)) } else { write!(out, "{it}") };
        text.chars().try_for_each(&mut write)
    }

    fn write_u64<W: Write + ?Sized>(&mut self, out: &mut W, number: u64) -> io::Result<()> {
        self.write_i128(out, number.into())
    }

    fn write_i64<W: Write + ?Sized>(&mut self, out: &mut W, number: i64) -> io::Result<()> {
        self.write_i128(out, number.into())
    }

    fn write_i128<W: Write + ?Sized>(&mut self, out: &mut W, number: i128) -> io::Result<()> {
        let quote = if number.unsigned_abs() >> f64::MANTISSA_DIGITS == 0 { "" } else { "\"" };
        write!(out, "{quote}{number}{quote}")
    }
}

/// Prints a line to standard error. If that is closed there is nobody left to tell.
pub(super) fn tell(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub(super) fn show(diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| tell(format_args!("{}\n", diagnostic.coloured())));
}

/// Tells what the program decided by itself.
pub(super) fn note(message: impl Display) {
    tell(format_args!("{BOLD}note{BOLD:#}: {}", printable(&message.to_string())));
}

pub(super) fn warn(message: impl Display) {
    tell(format_args!("{WARY}warning{WARY:#}: {}", printable(&message.to_string())));
}

/// `1 card`, `2 cards`, `2 statuses`, `2 entities`.
pub(super) fn count(number: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None => format!("{number} {noun}{}", if noun.ends_with('s') { "es" } else { "s" }),
    }
}

/// The name that the program was started by, which a game's own copy chooses.
pub(super) fn program() -> String {
    let path = std::env::args_os().next().unwrap_or_default();
    Path::new(&path).file_stem().map_or("cardscript".into(), |name| name.to_string_lossy().into_owned())
}

/// Fails if the work did, even if nobody read to the end of what was `printed` about it.
pub(super) fn verdict(succeeded: bool, printed: Done) -> Done {
    match printed {
        Ok(()) | Err(Failure::ClosedPipe) if !succeeded => Err(Failure::Reported),
        printed => printed,
    }
}

/// Ends work whose results were `printed` before its files were `written`, so that neither can cost the other.
pub(super) fn delivered(printed: Done, written: impl IntoIterator<Item = Option<Done>>) -> Done {
    let failures = written.into_iter().flatten().filter_map(Result::err);
    verdict(failures.inspect(Failure::report).count() == 0, printed)
}

pub(super) fn exit(done: Done) -> ExitCode {
    let Err(failure) = done else { return ExitCode::SUCCESS };
    failure.report();
    ExitCode::from(match failure {
        Failure::ClosedPipe => 0,
        Failure::Usage(_) => 2,
        _ => 1,
    })
}

impl Failure {
    /// Something could not be done to a file: `cannot read notes.hex: …`.
    pub fn file(verb: &str, path: &Path, error: impl Display) -> Self {
        Self::Message(format!("cannot {verb} {}: {error}", path.display()))
    }

    /// Its words, for a screen that has no standard error.
    pub fn into_message(self) -> String {
        match self {
            Self::ClosedPipe | Self::Reported => String::new(),
            Self::Mistakes(mistakes) => mistakes.to_string(),
            Self::Message(message) | Self::Usage(message) => message,
        }
    }

    /// Prints it to standard error.
    pub fn report(&self) {
        match self {
            Self::ClosedPipe | Self::Reported => {}
            Self::Mistakes(mistakes) => show(mistakes),
            Self::Message(message) | Self::Usage(message) => {
                let lines: Vec<_> = message.lines().map(printable).collect();
                tell(format_args!("{BAD}error{BAD:#}: {}", lines.join("\n")));
            }
        }
    }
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
