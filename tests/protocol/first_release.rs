//! What the first release's manual shows of `serve`: its pack, a transcript in Hex, and one in JSON.

use cardscript::Content;
use cardscript::formats::{self, hex};
use cardscript::protocol::{Dialect, Server};
use serde_json::Value;

fn only_gains_keys(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| only_gains_keys(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| only_gains_keys(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn the_replies_to_its_requests_have_only_gained_keys() {
    let parts: Vec<_> = include_str!("../fixtures/transcripts.txt").split("\n\n").collect();
    for (dialect, transcript) in [(Dialect::Hex, parts[1]), (Dialect::Json, parts[2])] {
        let mut server = Server::new(Content::builder(), || 0);
        server.add_pack("main", Content::builder().load_text(parts[0]).unwrap()).unwrap();
        let read = |line: &str| match dialect {
            Dialect::Hex => formats::from_value(&hex::messages(line).next().unwrap().unwrap()).unwrap(),
            _ => serde_json::from_str(line).unwrap(),
        };
        for exchange in transcript.split("> ").skip(1) {
            let (request, old) = exchange.split_once('\n').unwrap();
            let new = server.handle_text(dialect, request);
            // A preview no longer stops at a trap, which told that it was one that would answer.
            let lines = |text: &str| text.lines().filter(|line| !line.starts_with("Preview(")).map(read).collect();
            assert!(only_gains_keys(&Value::Array(lines(old)), &Value::Array(lines(&new))), "{request}\n{old}\n{new}");
        }
    }
}
