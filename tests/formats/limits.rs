//! No input makes a reader panic, overflow its stack or take for ever.

use cardscript::formats::{
    self, DEPTH_LIMIT, Error, Format, Value, bits, from_bytes, from_value_recovering, hex, to_bytes,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde::{Deserialize, Serialize};

use crate::WRITABLE;
use crate::reformat::messy_file;
use crate::round_trip::{Data, data};

fn on_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

/// Reads `source` in every way, checks the places and wording of what is found, and gives the errors.
fn errors(format: Format, source: &str) -> Vec<Error> {
    let mut errors = Vec::new();
    for message in formats::messages(format, source) {
        match message {
            Ok(value) => drop(from_value_recovering::<Data>(&value, &mut errors)),
            Err(error) => errors.push(error),
        }
    }
    errors.extend(from_bytes::<Vec<Data>>(format, source.as_bytes()).err());
    if format == Format::Hex {
        errors.extend(hex::Reader::new(source.as_bytes()).filter_map(Result::err).chain(hex::reformat(source).err()));
    }
    for error in &errors {
        let text = error.to_string();
        assert!(text.len() < 1000 && !text.contains(char::is_control), "{text:?}");
        if let Some(span) = error.span().filter(|_| !source.starts_with('\u{feff}')) {
            assert!(source.get(span.range()).is_some(), "{span:?} {text} in {source:?}");
            assert!(source.is_char_boundary(format.offset_in_text(source, span, 2)));
        }
    }
    errors
}

fn readable() -> impl Iterator<Item = Format> {
    WRITABLE.iter().copied().filter(|&format| format != Format::Bits).chain([Format::Bauble])
}

#[test]
fn hostile_text_is_refused_in_a_few_words() {
    on_small_stack(|| {
        for format in readable() {
            let (start, opener, string) = match format {
                Format::Hex => ("A(", "[", "\""),
                Format::Bauble => ("a = ", "[", "\""),
                Format::Json => ("", "[", "\""),
                _ => ("", "<a>", "<a b=\""),
            };
            let first =
                |text: String| formats::messages(format, &format!("{start}{text}")).find_map(Result::err).unwrap();
            assert!(first(opener.repeat(100_000)).message().contains("more than 64 deep"), "{format:?}");
            assert!(first(string.to_owned() + &"x".repeat(5 << 20)).message().len() < 200);
            for text in [
                opener.repeat(60),
                "-".repeat(100_000),
                "#{".repeat(50_000),
                "A(\\\"\n".repeat(5_000),
                "a = [\n".repeat(5_000),
            ] {
                assert!(!errors(format, &format!("{start}{text}")).is_empty());
            }
        }
    });
}

#[test]
fn many_mistakes_on_a_line_are_found_up_to_a_limit() {
    assert_eq!(hex::messages(&"A(!);".repeat(50_000)).filter(Result::is_err).count(), 50_000);
    let last = hex::messages(&"A(!);".repeat(200_000)).last().unwrap().unwrap_err();
    assert_eq!(last.message(), "there are too many mistakes to read on");
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Nest(Vec<Nest>);

fn nest(depth: usize) -> Nest {
    (1..depth).fold(Nest(vec![]), |inner, _| Nest(vec![inner]))
}

#[test]
fn the_deepest_value_fits_a_small_stack() {
    on_small_stack(|| {
        for &format in WRITABLE {
            assert_eq!(from_bytes(format, &to_bytes(format, &nest(DEPTH_LIMIT)).unwrap()), Ok(nest(DEPTH_LIMIT)));
            assert!(to_bytes(format, &nest(DEPTH_LIMIT + 1)).unwrap_err().message().contains("deep"));
        }
        let deepest = (0..DEPTH_LIMIT).fold(Data::Unit, |inner, _| Data::Some(Box::new(inner)));
        let (hex, expected) = (hex::line(&deepest).unwrap(), format!("Ok({deepest:?})"));
        let bauble = format!("a = {}", hex.replace("Some", "Data::Some"));
        for (format, text) in [(Format::Hex, hex), (Format::Bauble, bauble)] {
            assert_eq!(format!("{:?}", from_bytes::<Data>(format, text.as_bytes())), expected);
        }
    });
}

#[test]
fn copies_cannot_grow_without_bound() {
    on_small_stack(|| {
        let chain = |seed: &str, count: usize, step: &str| {
            let copies =
                (1..=count).rev().map(|n| format!("copy c{n} = {}\n", step.replace('$', &format!("$c{}", n - 1))));
            let text = format!("a = $c{count}\n{}copy c0 = {seed}", String::from_iter(copies));
            Format::Bauble.read(text.as_bytes()).map_err(|error| error.message().to_owned())
        };
        assert!(chain("()", 40, "[$, $]").unwrap_err().contains("more than 2000000 values"));
        assert!(chain(&format!("#{}", "x".repeat(1 << 16)), 40, "[$, $]").unwrap_err().contains("64 MiB"));
        assert!(chain("1", 1_000, "[$]").unwrap_err().contains("deep"));
        assert!(chain("1", 1_000, "Wrapper($)").unwrap_err().contains("deep"));
        assert_eq!(chain("1", 10_000, "$").unwrap().to_string(), "{a: 1}");
    });
}

#[test]
fn a_binary_file_cannot_grow_without_bound() {
    let text = Value::text("x".repeat(1 << 20));
    assert!(Format::Bits.write(&Value::term("A", vec![text; 65])).unwrap_err().message().contains("64 MiB"));
    let (list, mut deep) = (3, bits::Writer::new());
    deep.uint(0x01_17_cb, 24).unwrap();
    let mut long = deep.clone();
    [list, 1].repeat(100_000).into_iter().for_each(|number| deep.var_uint(number));
    [list, 1 << 60, 0, u64::MAX].into_iter().for_each(|number| long.var_uint(number));
    assert!(Format::Bits.read(&deep.into_bytes()).unwrap_err().message().contains("deep"));
    assert!(Format::Bits.read(&long.into_bytes()).unwrap_err().message().contains("runs past the end"));
}

const PIECES: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "::",
    ";",
    "=",
    "|",
    "*",
    "\"",
    "'",
    "\\",
    "\\u{",
    "\\ud83d",
    "#",
    "#{",
    "#[",
    "//",
    "/*",
    "*/",
    "$",
    "$a",
    "a",
    "é",
    "“",
    "\u{1b}",
    "\u{feff}",
    " ",
    "\n",
    "\r",
    "1",
    "-",
    ".",
    "\na = ",
    "\ncopy b = ",
    "\nuse a::",
    "Some",
    "None",
    "Texts(",
    "<a>",
    "</a>",
    "<",
    ">",
    "&",
    "&#x0;",
    "<![CDATA[",
    "<!--",
    " _type='escaped'",
];

const BAUBLE: &str = "use a::{b::*, C};\ncopy b = #[name = \"é\\n\"] Record { flag: true }\n\
                      a: Data = Short([$b, A | B, #{{ {x} }}], #1)";

/// `text` with some pieces put in and some characters taken out.
fn mutated(mut text: String, edits: &[(Index, usize, &str)]) -> String {
    for (at, length, piece) in edits {
        let start = text.floor_char_boundary(at.index(text.len() + 1));
        text.replace_range(start..text.ceil_char_boundary(start + length), piece);
    }
    text
}

proptest! {
    #![proptest_config(crate::sizes::seeded(256))]

    #[test]
    fn any_jumble_is_read_safely(pieces in vec(select(PIECES), 0..24)) {
        for format in readable() {
            errors(format, &pieces.concat());
            errors(format, &format!("a = {}", pieces.concat()));
        }
    }

    #[test]
    fn any_edited_file_is_read_safely(
        value in data(),
        messy in messy_file(),
        edits in vec((any::<Index>(), 0..3usize, select(PIECES)), 1..4),
    ) {
        for format in readable() {
            let written = to_bytes(format, &vec![&value]).map_or(Ok(BAUBLE.into()), String::from_utf8)?;
            errors(format, &mutated(written, &edits));
        }
        errors(Format::Hex, &mutated(messy, &edits));
    }

    #[test]
    fn random_bytes_are_refused(bytes in vec(any::<u8>(), 16..200)) {
        for &format in Format::ALL {
            prop_assert!(from_bytes::<Data>(format, &bytes).is_err());
        }
        prop_assert!(Format::Bits.read(&[&[0xcb, 0x17, 1], &bytes[..]].concat()).is_err());
    }
}
