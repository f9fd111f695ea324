//! An editor is answered at any place of any text.

#![no_main]

use cardscript::Content;
use cardscript::formats::hex;
use cardscript::protocol::Server;
use cardscript_fuzz::ask;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A `^` marks each place of the cursor.
    let places = (1..).zip(text.lines()).flat_map(|(line, text)| {
        let marks = text.chars().enumerate().filter(|&(_, letter)| letter == '^');
        marks.enumerate().map(move |(earlier, (index, _))| (line, index - earlier + 1))
    });
    let file = hex::line(&text.replace('^', "")).unwrap();

    let mut server = Server::new(Content::builder(), || 0);
    ask(&mut server, format!("Draft({{'a.hex': {file}}})").as_bytes());
    for request in ["CheckDraft", "Highlight('a.hex')", "Format(a.hex)"] {
        ask(&mut server, request.as_bytes());
    }
    for (line, column) in places.take(6) {
        for request in ["Complete", "Hover", "Enclosing"] {
            ask(&mut server, format!("{request}('a.hex', {line}, {column})").as_bytes());
        }
    }
});
