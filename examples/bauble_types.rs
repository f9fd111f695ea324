//! Loads a game's own types from Bauble, with dice and a colour as raw values.
//!
//! `cargo run --example bauble_types`

use cardscript::formats::Error;
use cardscript::formats::bauble::Modules;
use serde::Deserialize;

const TEMPLATES: &str = "copy beast = game::Monster { bite: #2d6, moves: Walks | Swims }";

const SWAMP: &str = r#"
use game::{Monster, Movement};
use templates::beast;

newt = #[name = "Marsh newt", skin = #42f56f] $beast
heron = Monster {
    name: "Grey heron",
    bite: #1d8,
    skin: #a0a8b0,
    moves: Movement::Flies,
    hunts: [$newt],
}
"#;

#[derive(Deserialize)]
struct Monster {
    name: String,
    bite: Dice,
    skin: Colour,
    moves: Vec<Movement>,
    /// A link reads as the name of its binding.
    #[serde(default)]
    hunts: Vec<String>,
}

#[derive(Debug, Deserialize)]
enum Movement {
    Walks,
    Swims,
    Flies,
}

/// A raw value is text for its type to parse. An error from the parser points at the value.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Dice {
    count: u8,
    sides: u8,
}

impl TryFrom<String> for Dice {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let parse =
            |(count, sides): (&str, &str)| Some(Self { count: count.parse().ok()?, sides: sides.parse().ok()? });
        text.split_once('d').and_then(parse).ok_or("expected dice such as `#2d6`")
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Colour([u8; 3]);

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match u32::from_str_radix(&text, 16).map(u32::to_be_bytes) {
            Ok([_, red, green, blue]) if text.len() == 6 => Ok(Self([red, green, blue])),
            _ => Err("expected a colour such as `#42f56f`"),
        }
    }
}

fn main() -> Result<(), String> {
    let files = [("templates", TEMPLATES), ("swamp", SWAMP)];
    let located = |module: usize, error: Error| error.in_source(files[module].1).in_file(files[module].0).to_string();

    let mut modules = Modules::new(["game::Monster", "game::Movement"]);
    for (path, text) in files {
        modules.add(path, text);
    }
    let resolved = modules.resolve();
    if let Some((module, error)) = resolved.errors.into_iter().next() {
        return Err(located(module, error));
    }
    for binding in &resolved.bindings {
        let Monster { name, bite: Dice { count, sides }, skin: Colour(skin), moves, hunts } =
            binding.read().map_err(|error| located(binding.module(), error))?;
        println!("{name}: bites with {count} dice of {sides} sides, has the skin {skin:?}, {moves:?}, hunts {hunts:?}");
    }
    Ok(())
}
