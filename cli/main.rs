//! The `cardscript` program, with the standard commands.

fn main() -> std::process::ExitCode {
    cardscript::cli::main(cardscript::Registry::standard())
}
