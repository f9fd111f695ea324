//! `completions`: a shell's script for completing subcommands and flags.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::Arguments;
use super::output::{Done, program};

/// Print the script with which a shell completes this program's subcommands and flags.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(cardscript completions bash)")]
pub(super) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Done {
        // The generator panics if its writer fails, so it gets one that cannot.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), program(), &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
