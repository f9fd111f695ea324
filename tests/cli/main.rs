//! The program, on its real output.
#![cfg(feature = "cli")]

mod check;
mod client;
mod convert;
mod describe;
mod files;
mod fmt;
mod import;
mod languages;
mod lsp;
mod mods;
mod new;
mod outputs;
mod play;
mod program;
mod replay;
mod run;
mod serve;
mod simulate;
mod studio;
mod support;
mod test;
mod watch;
