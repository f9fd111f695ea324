//! The serde equivalent of each of Bauble's options, as the manual's table gives them.

use std::marker::PhantomData;

use cardscript::formats::bauble::Modules;
use cardscript::formats::{Format, from_bytes, from_value_seed};
use serde::de::{DeserializeOwned, DeserializeSeed};
use serde::{Deserialize, Deserializer};

fn load<T: DeserializeOwned>(value: &str) -> T {
    from_bytes(Format::Bauble, format!("binding = {value}").as_bytes()).unwrap()
}

#[test]
fn attribute_default_as_default_rename_and_ignore() {
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename = "Wolf")]
    struct Monster {
        level: u8,
        #[serde(default = "four")]
        legs: u8,
        #[serde(default)]
        stats: Stats,
        #[serde(rename = "hp")]
        health: u8,
        #[serde(skip)]
        wounds: u8,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(default)]
    struct Stats {
        speed: u8,
        sight: u8,
    }
    impl Default for Stats {
        fn default() -> Self {
            Self { speed: 1, sight: 2 }
        }
    }
    fn four() -> u8 {
        4
    }
    let monster = Monster { level: 3, legs: 4, stats: Stats { speed: 9, sight: 2 }, health: 7, wounds: 0 };
    assert_eq!(load::<Monster>("#[level = 3] Wolf { hp: 7, stats: { speed: 9 } }"), monster);
}

#[test]
fn tuple() {
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(from = "PointTuple")]
    struct Point {
        x: i8,
        y: i8,
    }
    #[derive(Deserialize)]
    #[serde(rename = "Point")]
    struct PointTuple(i8, i8);
    impl From<PointTuple> for Point {
        fn from(PointTuple(x, y): PointTuple) -> Self {
            Self { x, y }
        }
    }
    assert_eq!(load::<Point>("Point(1, -2)"), Point { x: 1, y: -2 });
}

#[test]
fn bounds() {
    #[derive(Deserialize)]
    #[serde(bound = "T: DeserializeOwned")]
    struct Pile<T, Owner> {
        items: Vec<T>,
        #[serde(skip)]
        owner: PhantomData<Owner>,
    }
    struct NotStored;
    assert_eq!(load::<Pile<u8, NotStored>>("Pile { items: [1, 2] }").items, [1, 2]);
}

#[test]
fn flatten() {
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(transparent)]
    struct Amounts {
        each: Vec<Amount>,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(untagged)]
    enum Amount {
        Fixed(u8),
        Rolled(String),
    }
    assert_eq!(load::<Amounts>("[3, #2d6]").each, [Amount::Fixed(3), Amount::Rolled("2d6".into())]);
}

#[test]
fn path_and_allocator() {
    /// Puts a name into an arena and gives its index.
    struct Intern<'a>(&'a mut Vec<String>);
    impl<'de> DeserializeSeed<'de> for Intern<'_> {
        type Value = usize;

        fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
            self.0.push(String::deserialize(deserializer)?);
            Ok(self.0.len() - 1)
        }
    }
    let mut modules = Modules::new(["any::path::Name"]);
    modules.add("main", "wolf = any::path::Name(\"Grey\")");
    let mut arena = vec!["Taken".to_owned()];
    let index = from_value_seed(modules.resolve().bindings[0].value().unwrap(), Intern(&mut arena)).unwrap();
    assert_eq!((index, arena[index].as_str()), (1, "Grey"));
}
