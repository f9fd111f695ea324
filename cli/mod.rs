//! The `cardscript` program. A game that adds commands builds its own copy by calling [`main`] with its registry.

mod destination;
mod footprint;
mod output;
mod pack;
mod watch;
mod zipped;

mod check;
mod commands;
mod completions;
mod convert;
mod describe;
mod fmt;
mod import;
mod lsp;
mod new;
mod play;
mod replay;
mod run;
mod serve;
mod simulate;
mod test;
mod translate;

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
    New(new::New),
    Run(run::Run),
    Play(play::Play),
    Check(check::Check),
    Test(test::Test),
    Describe(describe::Describe),
    Translate(translate::Translate),
    Commands(commands::Commands),
    Fmt(fmt::Fmt),
    Lsp(lsp::Lsp),
    Convert(convert::Convert),
    Replay(replay::Watch),
    Serve(serve::Serve),
    Import(import::Import),
    Completions(completions::Completions),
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
        Command::New(new) => new.run(packs),
        Command::Run(run) => run.run(packs),
        Command::Play(play) => play.run(packs),
        Command::Check(check) => check.run(packs),
        Command::Test(test) => test.run(packs),
        Command::Describe(describe) => describe.run(packs),
        Command::Translate(translate) => translate.run(packs),
        Command::Commands(commands) => commands.run(packs),
        Command::Fmt(fmt) => fmt.run(),
        Command::Lsp(lsp) => lsp.run(packs),
        Command::Convert(convert) => convert.run(packs),
        Command::Replay(replay) => replay.run(packs),
        Command::Serve(serve) => serve.run(packs),
        Command::Import(import) => import.run(packs),
        Command::Completions(completions) => completions.run(),
        Command::Simulate(simulate) => simulate.run(packs),
    }
}
