use cardscript::formats::{Value, hex, to_value};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::round_trip::data;

fn meaning(text: &str) -> (Vec<Value>, Vec<&str>) {
    let messages = hex::messages(text).filter(|message| !message.as_ref().is_err_and(|error| error.is_warning()));
    (messages.map(Result::unwrap).collect(), hex::comments(text).map(|span| &text[span.range()]).collect())
}

#[test]
fn spacing_and_indentation_are_evened_out() {
    let messy =
        "\n\n# top  \nA ( 1,'#x' ,{ B :2 , C, } )})   # aligned\n\n\n\nB();C([ {\nD:[\n\t1 # one\n,2\n#end\n  ] } ])";
    let tidy = "# top\nA(1, '#x', {B: 2, C})   # aligned\n\nB()\n\
                C([{\n    D: [\n        1, # one\n        2,\n        #end\n    ]}])\n";
    assert_eq!(hex::reformat(messy).unwrap(), tidy);
    assert_eq!(hex::reformat(&messy.replace('\n', "\r\n")).unwrap(), tidy.replace('\n', "\r\n"));
    assert_eq!(hex::reformat("A('\r\n')\n").unwrap(), "A('\r\n')\n");
    assert_eq!(hex::reformat(" \n").unwrap(), "");
}

#[test]
fn a_file_with_a_mistake_is_refused() {
    assert_eq!(hex::reformat("A()\nB(1 2)").unwrap_err().span().unwrap().range(), 8..9);
}

fn gap() -> impl Strategy<Value = String> {
    let pieces = vec!["", " ", "\t", "\n", "\r\n", "\r", "\n\n\n", "# \"(; \n", "  #'\r\n"];
    vec(prop::sample::select(pieces), 0..3).prop_map(|pieces| pieces.concat())
}

/// Items between brackets, with anything that may stand around them.
fn bracketed(
    opening: &'static str,
    item: impl Strategy<Value = String>,
    closing: char,
) -> impl Strategy<Value = String> {
    (vec((gap(), item, gap()), 0..3), any::<bool>(), gap()).prop_map(move |(items, has_comma, last)| {
        let comma = if has_comma && !items.is_empty() { "," } else { "" };
        let items: Vec<_> = items.into_iter().map(|(before, item, after)| before + &item + &after).collect();
        format!("{opening}{}{comma}{last}{closing}", items.join(","))
    })
}

pub fn messy_file() -> impl Strategy<Value = String> {
    let words = vec!["a", "złoto", "$x", "-1.5", "t", "'#\"'", "\"a\\\"\r\n  ;b\"", "''"];
    let value = prop::sample::select(words).prop_map(String::from).prop_recursive(3, 16, 3, |inner| {
        let entry =
            (inner.clone(), gap(), gap(), inner.clone()).prop_map(|(key, a, b, value)| format!("{key}{a}:{b}{value}"));
        prop_oneof![
            bracketed("(", inner.clone(), ')'),
            bracketed("[", inner.clone(), ']'),
            bracketed("Term (", inner.clone(), ')'),
            bracketed("{", prop_oneof![inner, entry], '}'),
        ]
    });
    let message = prop_oneof![4 => bracketed("Message(", value, ')'), 1 => Just("Alone".to_owned())];
    let end = prop::sample::select(vec![";", "\n", " ; ", " # end\n", " }) ;", ")# end\n", "\n]\n"]);
    vec((gap(), message, end), 0..4).prop_map(|messages| {
        let ended =
            |(gap, message, end): (String, String, &str)| gap + &message + if message == "Alone" { ";" } else { end };
        messages.into_iter().map(ended).collect()
    })
}

proptest! {
    #![proptest_config(crate::sizes::seeded(256))]

    #[test]
    fn reformatting_keeps_the_meaning_and_the_comments_and_settles(text in messy_file()) {
        let tidy = hex::reformat(&text)?;
        prop_assert_eq!(meaning(&tidy), meaning(&text), "{}", tidy);
        prop_assert_eq!(hex::reformat(&tidy)?, tidy);
    }

    #[test]
    fn what_the_writer_gives_is_tidy_already(value in data()) {
        let written = hex::to_readable(&Value::term("Message", vec![to_value(&value)?])) + "\n";
        prop_assert_eq!(hex::reformat(&written)?, written);
    }
}
