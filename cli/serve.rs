//! `serve`: the engine for hosts in other languages, a line a message.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use cardscript::formats::FILE_LIMIT;
use cardscript::protocol::{Dialect, SCHEMA, Server};

use super::output::{Done, Failure, show};
use super::pack::{LanguageFlag, ModFlag, Packs};

/// Run games for another program: one request a line on standard input, its replies on standard output.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf 'New\\nAct(Start)\\nAs(0, Legal)\\n' | cardscript serve")]
pub(super) struct Serve {
    /// A resource file, or a folder of them. The default is the starter game.
    pack: Option<PathBuf>,
    #[command(flatten)]
    mods: ModFlag,
    /// Read and write JSON in place of Hex messages.
    #[arg(long)]
    json: bool,
    /// Only print the JSON Schema of the requests and replies.
    #[arg(long, conflicts_with_all = ["pack", "mods", "language"])]
    schema: bool,
    #[command(flatten)]
    language: LanguageFlag,
}

impl Serve {
    pub fn run(self, packs: &Packs) -> Done {
        if self.schema {
            return Ok(io::stdout().write_all(SCHEMA.as_bytes())?);
        }
        let content = packs.with(&self.mods.mods).load(self.pack.as_deref())?;
        show(content.warnings());
        let dialect = if self.json { Dialect::Json } else { Dialect::Hex };
        self.language.of(&content)?;
        let mut server = Server::new(packs.builder.clone(), || RandomState::new().hash_one(()));
        server.add_pack("main", content).map_err(|failure| Failure::Message(failure.message))?;
        self.language.language.iter().for_each(|tag| server.set_language(tag));
        let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
        while let Some(line) = read(&mut input)? {
            output.write_all(server.handle_text(dialect, &line).as_bytes())?;
            output.flush()?;
        }
        Ok(())
    }
}

/// The next line. Of one that is too long, only enough is kept for it to be refused.
fn read(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    if input.by_ref().take(FILE_LIMIT as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|last| *last == b'\n').is_none() && line.len() > FILE_LIMIT {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line))
}
