//! Checks that Hex files of any message types read, write back to the same tree, and reformat with nothing lost.
//!
//! `cargo run --example hex_round_trip -- content/starter/*.hex`

use std::process::ExitCode;

use cardscript::formats::{self, Error, Value, hex};

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for path in std::env::args().skip(1) {
        match check(&path) {
            Ok(report) => println!("{path}: {report}"),
            Err(error) => {
                eprintln!("{path}: {error}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

fn check(path: &str) -> Result<String, Box<dyn std::error::Error>> {
    let text = formats::decode(&formats::read_file(path)?)?;
    let messages = tree(&text)?;
    for write in [hex::to_line, hex::to_readable] {
        let written: Vec<_> = messages.iter().map(write).collect();
        if tree(&written.join("\n"))? != messages {
            return Err("writing it back changes its meaning".into());
        }
    }
    let tidy = hex::reformat(&text)?;
    if tree(&tidy)? != messages || comments(&tidy) != comments(&text) || hex::reformat(&tidy)? != tidy {
        return Err("reformatting changes its meaning or its comments, or does not settle".into());
    }
    Ok(format!("{} messages and {} comments are kept", messages.len(), comments(&text).len()))
}

fn tree(text: &str) -> Result<Vec<Value>, Error> {
    let messages = hex::messages(text).filter(|message| !message.as_ref().is_err_and(Error::is_warning));
    messages.collect::<Result<_, _>>().map_err(|error| error.in_source(text))
}

fn comments(text: &str) -> Vec<&str> {
    hex::comments(text).map(|span| &text[span.range()]).collect()
}
