//! How long the language server takes from an edit in a pack of 1,000 cards to its diagnostics.

use std::error::Error;
use std::io::BufReader;
use std::process::{Command, Stdio};
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let script = "[SETTARGET: FOE][DAMAGE: 2+COUNTSTACKS_rot][APPLY: 1 rot][DRAW: 1]";
    let cards =
        (0..1000).map(|n| format!("Card(c{n}, {{Tags: [attack], Cost: {{energy: 1}}, Script: \"{script}\"}})\n"));
    let text = "Resource(energy); Status(rot)\n".to_owned() + &cards.collect::<String>();
    let mut command = Command::new(env!("CARGO_BIN_EXE_cardscript"));
    let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = server.stdin.take().zip(server.stdout.take()).ok_or("the server has no pipes")?;
    let mut output = BufReader::new(output);
    let mut exchange = |message: Message| message.write(&mut input).and_then(|()| Message::read(&mut output));
    exchange(Request::new(1.into(), "initialize".into(), json!({})).into())?;
    let document = json!({"uri": "untitled:cards", "languageId": "", "version": 1, "text": text});
    exchange(Notification::new("textDocument/didOpen".into(), json!({"textDocument": document})).into())?;
    let mut times = Vec::new();
    for edit in 0..51 {
        let change = json!({"text": text.replacen("DRAW", "DRWA", edit % 2)});
        let params = json!({"textDocument": {"uri": "untitled:cards", "version": edit}, "contentChanges": [change]});
        let start = Instant::now();
        let reply = exchange(Notification::new("textDocument/didChange".into(), params).into())?;
        times.push(start.elapsed());
        let Some(Message::Notification(reply)) = reply else { return Err("no diagnostics came".into()) };
        assert_eq!(reply.params["diagnostics"].as_array().map(Vec::len), Some(edit % 2));
    }
    times.sort();
    println!("edit to diagnostics, 1,000 cards: median {:.1?}, worst {:.1?} (target 100 ms)", times[25], times[50]);
    drop(input);
    server.wait()?;
    Ok(())
}
