//! `serve`: the engine for hosts in other languages, a line a message.

mod hosted;
mod line;
mod news;
mod protocol;
mod session;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use self::line::Dialect;
use self::protocol::Reply;
use self::session::Session;
use super::output::{Done, show};
use super::pack::{LanguageFlag, Packs};

/// Run games for another program: one request a line on standard input, its replies on standard output.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf 'New\\nAct(Start)\\nAs(0, Legal)\\n' | cardscript serve")]
pub(super) struct Serve {
    /// A resource file, or a folder of them. The default is the starter game.
    pack: Option<PathBuf>,
    /// Read and write JSON in place of Hex messages.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageFlag,
}

impl Serve {
    pub fn run(self, packs: &Packs) -> Done {
        let content = packs.load(self.pack.as_deref())?;
        show(content.warnings());
        let dialect = if self.json { Dialect::Json } else { Dialect::Hex };
        let (mut input, mut output) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
        let mut session = Session::new(self.language.of(&content)?, content);
        while let Some(line) = line::read(&mut input)? {
            let Some(message) = line.and_then(|text| dialect.parse(&text)).transpose() else { continue };
            let id = message.as_ref().ok().and_then(protocol::id_of);
            let replies = match message.and_then(|message| protocol::request_of(&message)) {
                Ok(request) => session.handle(request),
                Err(why) => vec![Reply::Error(why)],
            };
            for reply in replies {
                let is_asked_for =
                    matches!(reply, Reply::Saved(_) | Reply::Legal(_) | Reply::Refused(_) | Reply::Preview(_));
                let write = |reply: Reply| dialect.write(&reply.with_id(id.clone()));
                let line = write(reply).map_err(|error| format!("a reply is too large to send: {error}"));
                let is_refused = is_asked_for && line.is_err();
                // An update that is left out is no refusal: the request has been carried out.
                let in_its_place = if is_asked_for { Reply::Error } else { Reply::Warning };
                writeln!(output, "{}", line.or_else(|why| write(in_its_place(why)))?)?;
                if is_refused {
                    break;
                }
            }
            output.flush()?;
        }
        Ok(())
    }
}
