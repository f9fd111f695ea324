//! The `cardscript` program. A game that adds commands builds its own copy by calling [`main`] with its registry.

#[allow(dead_code)]
mod output;
#[allow(dead_code)]
mod pack;

mod check;
mod simulate;

use std::process::ExitCode;

use cardscript::Registry;
use clap::{Parser, Subcommand};

use self::output::Done;
use self::pack::Packs;

/// Write, check and try card effects.
#[derive(Parser)]
#[command(name = "cardscript", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Simulate(Box<simulate::Simulate>),
}

/// Runs the program on this process's arguments. Its scripts may use the registry's commands and values.
///
/// The status is 0 for success, 1 for a faulty script, pack or file or for failed tests, and 2 for wrong flags.
pub fn main(registry: Registry) -> ExitCode {
    output::exit(run(Arguments::parse().command, &Packs::new(registry)))
}

fn run(command: Command, packs: &Packs) -> Done {
    match command {
        Command::Check(check) => check.run(packs),
        Command::Simulate(simulate) => simulate.run(packs),
    }
}
