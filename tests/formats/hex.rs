use std::io::{BufRead, BufReader, Read};

use cardscript::formats::{self, Format, Value, hex};

use crate::{message, shown};

/// Each message as one line, and each error as what it underlines and says.
fn read(text: &str) -> Vec<String> {
    hex::messages(text).map(|item| item.map_or_else(|error| shown(text, &error), |value| value.to_string())).collect()
}

#[test]
fn every_kind_of_data_reads() {
    let text = "\u{feff}Build((7,3), 'tower', -1.5e3) ; Rest ( )\r\n\n# note\n\
                Paint([$x, # why\n złoto,], {A, B: 2,}, If(\"a b\"))\nUndo";
    let written = ["Build((7, 3), tower, -1.5e3)", "Rest()", "Paint([$x, złoto], {A, B: 2}, If(\"a b\"))", "Undo()"];
    assert_eq!(read(text), written);
}

#[test]
fn escapes_and_line_ends_read() {
    let value = message("Say(\"a\\n\\r\\t\\u{1b}\\q\\\"\r\nb\")");
    assert_eq!(value.as_term().unwrap().1[0].as_text(), Some("a\n\r\t\u{1b}q\"\nb"));
    assert_eq!(value.to_string(), r#"Say("a\n\r\t\u{1b}q\"\nb")"#);
}

#[test]
fn stray_closing_brackets_are_a_warning() {
    let items: Vec<_> = hex::messages("A({x})})\nB()").collect();
    assert!(items[0].is_ok() && items[1].as_ref().unwrap_err().is_warning() && items[2].is_ok());
    assert_eq!(read("A({x})})\n")[1], "}) => these brackets close nothing (delete them)");
    assert!(!hex::messages(")").next().unwrap().unwrap_err().is_warning());
}

#[test]
fn a_syntax_error_names_its_cause_and_hides_no_other_message() {
    for (faulty, expected) in [
        ("A(x, {B: 1)", ") => expected `}` to close the `{`, found `)`"),
        ("A(x, {B: 1}", "( => this `(` is never closed"),
        ("A(x, {B: \"y})", "\" => this string is never closed"),
        ("A(x, {B: 1 C: 2})", "C => expected `,` or `}`, found `C`"),
        ("A(x, {B: })", "} => expected a value after the `:`"),
        ("A(x, {B = 1})", "= => expected `:` after a key"),
        ("A(x, {B: Hero's})", "' => expected `,` or `}`"),
        ("A(x, B: 1)", ": => a `:` can only follow a key"),
        ("A(x,, y)", ", => expected a value before"),
        ("A(x, 1+gold)", "1+gold => `1+gold` is neither"),
        ("A(x, “y”)", "“ => the curly quote"),
        ("A(x,\u{a0}y)", "\u{a0} => a no-break space"),
        ("A(x, \"\\u{d800}\")", "\\u{ => this escape names no character"),
        ("A(x, [a\n (1, 2)])", "( => expected `,` before this `(`"),
        ("A(x) B()", "B => expected a line end or `;`"),
        ("A(x, B+c(1))", "is not a plain word"),
        ("A(x, [\n    B(1),\n    C(2 3),\n    D(4),\n])", "3 => expected `,` or `)`"),
        ("A(x, [\nB(1)\nC(2),\nD(4),\n])", "C => expected `,` or `]`"),
        ("A(x, [\n    B(1),", "expected `,` or `]`|is never closed"),
    ] {
        let text = format!("First()\n{faulty}\nNext(\"a b\")\nLast(\"c d\")\n");
        let found = read(&text);
        assert!(expected.split('|').any(|expected| found[1].contains(expected)), "{faulty}: {found:?}");
        assert_eq!(found[2..], ["Next(\"a b\")", "Last(\"c d\")"], "{faulty}");
        assert_eq!(hex::messages(&text).nth(1).unwrap().unwrap_err().head(), Some(("A", "x")), "{faulty}");
    }
}

#[test]
fn a_reader_gives_what_a_text_gives() {
    let text = "A(1); B([\n  'x\n)', # (\n])\nC(x y)\nD({x}\nE(\n1)})\n";
    let spanned = |item: Result<Value, _>| item.map(|value| (value.span(), value));
    let streamed: Vec<_> = hex::Reader::new(text.as_bytes()).map(spanned).collect();
    assert_eq!(streamed, hex::messages(text).map(spanned).collect::<Vec<_>>());
    assert_eq!(streamed.len(), 6);
}

#[test]
fn a_reader_waits_for_no_line_after_a_message() {
    let mut input = "A(\n1)\nB()\n".as_bytes();
    assert_eq!(hex::Reader::new(&mut input).next().unwrap().unwrap().to_string(), "A(1)");
    assert_eq!(input.fill_buf().unwrap(), b"B()\n");
}

#[test]
fn a_reader_survives_a_line_that_is_not_text_and_ends_at_an_endless_one() {
    let items: Vec<_> = hex::Reader::new(&b"A(\xff)\nB()"[..]).collect();
    assert!(items[0].as_ref().unwrap_err().message().contains("UTF-8") && items[1].is_ok());
    let items: Vec<_> = hex::Reader::new(BufReader::new(b"A(".chain(std::io::repeat(b'x')))).collect();
    assert!(matches!(&items[..], [Err(error)] if error.message().contains("64 MiB")));
}

#[test]
fn an_offset_in_a_string_is_found_behind_escapes() {
    let source = "A('\\u{20ac}\\n\r\n\\'é[X]')";
    let value = message(source);
    let string = &value.as_term().unwrap().1[0];
    let offset = string.as_text().unwrap().find('X').unwrap();
    assert_eq!(Format::Hex.offset_in_text(source, string.span(), offset), source.find('X').unwrap());
}

#[test]
fn the_readable_form_breaks_long_messages_at_their_lists() {
    let readable = r#"Status(block, {Name: Block, Triggers: [
    {On: IncomingDamage, Script: "[DRAINBOTH: INTENSITY block]"},
    {On: OwnerStartsTurn, Script: "[CLEARSTACKS]"},
]})"#;
    assert_eq!(hex::to_readable(&message(readable)), readable);
    let deck = message(&format!("Entity(hero, {{Player, Deck: [{}], Health: 3}})", "strike, ".repeat(40)));
    let written = hex::to_readable(&deck);
    assert!(written.lines().count() == 9 && written.lines().all(|line| line.len() <= 120), "{written}");
    assert_eq!(message(&written), deck);
}

#[test]
fn files_decode_by_their_mark() {
    let utf16: Vec<u8> = "\u{feff}A(é)".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(formats::decode(&utf16).unwrap(), "A(é)");
    assert_eq!(formats::decode("\u{feff}A(é)".as_bytes()).unwrap(), "A(é)");
    assert_eq!(formats::decode(b"A()\nB(\xe9)").unwrap_err().message(), "line 2 is not valid UTF-8 text");
    assert_eq!(formats::decode(b"\xfe\xff\0A\xd8\x3d\xde\0").unwrap(), "A😀");
    assert_eq!(
        formats::decode(b"\xfe\xff\0\n\xd8\x3d\0\n").unwrap_err().message(),
        "line 2 is not valid UTF-16BE text"
    );
    assert_eq!(formats::decode(b"\xff\xfe\n\0A").unwrap_err().message(), "line 2 is not valid UTF-16LE text");
}

#[test]
fn page_breaks_and_the_marks_of_joined_files_are_blanks() {
    let text = "\u{feff}A(1,\u{b}2)\u{c}\n\u{c}\n\u{feff}B()\n";
    assert_eq!(read(text), ["A(1, 2)", "B()"]);
    assert_eq!(hex::Reader::new(text.as_bytes()).flatten().count(), 2);
    assert_eq!(hex::reformat(text).unwrap(), "A(1, 2)\n\nB()\n");
}
