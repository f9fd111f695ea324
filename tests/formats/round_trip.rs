//! Every format gives back exactly what it was given.

use std::collections::BTreeMap;
use std::fmt::Debug;

use cardscript::formats::{Value, from_bytes, from_value, hex, to_bytes, to_value};
use proptest::collection::{btree_map, vec};
use proptest::option;
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::WRITABLE;

/// Every shape that serde has.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Data {
    Unit,
    None,
    Some(Box<Data>),
    #[serde(rename = "no word")]
    Renamed(Vec<u8>),
    #[serde(rename = "item")]
    Item(Marker, [u8; 0], ()),
    Wholes(i8, u64, i64, u128, i128),
    Floats(f32, f64),
    Texts(String, char, Option<String>),
    Options(Option<Option<()>>, Option<Option<Box<Data>>>, Option<Vec<bool>>),
    Short(Vec<Data>, #[serde(default, skip_serializing_if = "Option::is_none")] Option<u8>),
    Lists(Vec<Vec<Data>>),
    Named(Option<BTreeMap<String, Data>>),
    Keyed(BTreeMap<(i8, String), Data>, BTreeMap<i64, bool>),
    Record {
        #[serde(default, skip_serializing_if = "String::is_empty")]
        name: String,
        flag: bool,
        wrapper: Wrapper,
    },
    Promoted {
        id: u8,
        #[serde(flatten)]
        rest: Rest,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Marker;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wrapper(Box<Data>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rest {
    loose: Vec<Untagged>,
    maybe: Option<Option<String>>,
    tagged: Tagged,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Untagged {
    Flag(bool),
    Whole(i64),
    Float(f64),
    Text(String),
    List(Vec<String>),
    Map(BTreeMap<i8, u8>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum Tagged {
    Empty,
    Full { result: Result<Vec<u8>, String> },
}

pub fn text() -> impl Strategy<Value = String> + Clone {
    let traps = [
        "",
        " ",
        " a ",
        "t",
        "f",
        "true",
        "null",
        "None",
        "Some",
        "item",
        "$map",
        "_type",
        "1",
        "03",
        "-0",
        "1.5",
        "1e5",
        "NaN",
        "inf",
        "a b",
        "1a",
        "a:b",
        "\0",
        "\r\n",
        "a\n b",
        "\\u{1b}\u{1b}",
        "]]>",
        "&amp;",
        "<a>",
        "#;",
        "\u{feff}",
        "\u{ffff}",
        "\"'\\",
        "\u{85}\u{2028}",
        "xmlns",
    ];
    prop_oneof![
        prop::sample::select(traps.to_vec()).prop_map(String::from),
        vec(any::<char>(), 0..6).prop_map(String::from_iter),
        "[a-z]{1,70}"
    ]
    .boxed()
}

fn extreme<T: Arbitrary + Clone + 'static>(least: T, most: T) -> impl Strategy<Value = T> {
    prop_oneof![Just(least), Just(most), any::<T>()]
}

fn rest() -> impl Strategy<Value = Rest> {
    let loose = prop_oneof![
        any::<bool>().prop_map(Untagged::Flag),
        any::<i64>().prop_map(Untagged::Whole),
        any::<f64>().prop_map(Untagged::Float),
        text().prop_map(Untagged::Text),
        vec(text(), 0..3).prop_map(Untagged::List),
        btree_map(any::<i8>(), any::<u8>(), 0..3).prop_map(Untagged::Map),
    ];
    let result = prop::result::maybe_ok(vec(any::<u8>(), 0..3), text());
    let tagged = prop_oneof![Just(Tagged::Empty), result.prop_map(|result| Tagged::Full { result })];
    (vec(loose, 0..4), option::of(option::of(text())), tagged).prop_map(|(loose, maybe, tagged)| Rest {
        loose,
        maybe,
        tagged,
    })
}

pub fn data() -> impl Strategy<Value = Data> {
    let wholes = (
        extreme(i8::MIN, i8::MAX),
        extreme(0, u64::MAX),
        extreme(i64::MIN, i64::MAX),
        extreme(0, u128::MAX),
        extreme(i128::MIN, i128::MAX),
    );
    let leaf = prop_oneof![
        prop::sample::select(vec![Data::Unit, Data::None, Data::Item(Marker, [], ())]),
        vec(any::<u8>(), 0..3).prop_map(Data::Renamed),
        wholes.prop_map(|(a, b, c, d, e)| Data::Wholes(a, b, c, d, e)),
        (prop::num::f32::ANY, prop::num::f64::ANY).prop_map(|(a, b)| Data::Floats(a, b)),
        (text(), any::<char>(), option::of(text())).prop_map(|(a, b, c)| Data::Texts(a, b, c)),
        (any::<u8>(), rest()).prop_map(|(id, rest)| Data::Promoted { id, rest }),
    ];
    leaf.prop_recursive(3, 24, 3, |inner| {
        let boxed = inner.clone().prop_map(Box::new);
        prop_oneof![
            boxed.clone().prop_map(Data::Some),
            (any::<Option<Option<()>>>(), option::of(option::of(boxed.clone())), option::of(vec(any::<bool>(), 0..2)))
                .prop_map(|(a, b, c)| Data::Options(a, b, c)),
            (vec(inner.clone(), 0..3), any::<Option<u8>>()).prop_map(|(a, b)| Data::Short(a, b)),
            vec(vec(inner.clone(), 0..3), 0..3).prop_map(Data::Lists),
            option::of(btree_map(text(), inner.clone(), 0..3)).prop_map(Data::Named),
            (btree_map((any::<i8>(), text()), inner, 0..3), btree_map(any::<i64>(), any::<bool>(), 0..3))
                .prop_map(|(a, b)| Data::Keyed(a, b)),
            (text(), any::<bool>(), boxed).prop_map(|(name, flag, data)| Data::Record {
                name,
                flag,
                wrapper: Wrapper(data)
            }),
        ]
    })
}

/// Compares by `Debug`, which tells -0.0 from 0.0 and finds NaN equal to itself.
fn comes_back<T: Serialize + DeserializeOwned + Debug>(value: &T) -> Result<(), TestCaseError> {
    let expected = format!("Ok({value:?})");
    for &format in WRITABLE {
        let bytes = to_bytes(format, value)?;
        let back = format!("{:?}", from_bytes::<T>(format, &bytes));
        prop_assert_eq!(&back, &expected, "{:?}: {}", format, String::from_utf8_lossy(&bytes));
    }
    let line = hex::line(value)?;
    prop_assert!(!line.contains(char::is_control));
    prop_assert_eq!(&format!("{:?}", from_value::<T>(&line.parse::<Value>()?)), &expected);
    prop_assert_eq!(format!("{:?}", from_value::<T>(&to_value(value)?)), expected);
    Ok(())
}

proptest! {
    #![proptest_config(crate::sizes::seeded(256))]

    #[test]
    fn any_value_comes_back(value in data()) {
        comes_back(&value)?;
    }

    #[test]
    fn any_list_of_messages_comes_back(messages in vec(data(), 0..3)) {
        comes_back(&messages)?;
    }

    #[test]
    fn any_text_comes_back_as_a_file_and_as_a_key(text in option::of(text()), map in btree_map(text(), text(), 0..3)) {
        comes_back(&text)?;
        comes_back(&Some(map))?;
    }
}
