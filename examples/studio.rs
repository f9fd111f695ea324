//! A studio's own copy of the whole program. Every subcommand, `check`, `play` and `lsp` among them, knows SMITE.
//!
//! `cargo run --example studio -- run "[SMITE: 4]"`

use cardscript::Registry;
use cardscript::command::{ActsOn, Next, Op, Param, Spec};

fn main() -> std::process::ExitCode {
    let smite = Spec::new("SMITE")
        .param(Param::amount("n"))
        .acts_on(ActsOn::TargetOrFoe)
        .help("Deals twice n damage.")
        .text("Deal {n damage} {to who}, doubled")
        .handler(|cx| Next::Last(Op::damage(cx.who(), cx.amount(0) * 2.into())));
    cardscript::cli::main(Registry::standard().command(smite))
}
