//! Loads a pack, and lists its cards with their scripts and rules text.
//!
//! `cargo run --example load_cards [PACK]`

use std::error::Error;

use cardscript::{CardKind, Content};

fn main() -> Result<(), Box<dyn Error>> {
    let path =
        std::env::args().nth(1).unwrap_or_else(|| concat!(env!("CARGO_MANIFEST_DIR"), "/content/starter").into());

    // A faulty pack gives all its mistakes at once, each with its source underlined.
    let content = Content::builder().load(path)?;
    content.warnings().iter().for_each(|warning| eprintln!("{warning}\n"));

    for card in content.all::<CardKind>() {
        let about = content.about(card);
        println!("{} ({})", about.name(), about.id());
        if let Some(script) = content.script(card) {
            println!("  script: {script}");
            println!("  target: {:?}", script.required_context());
        }
        println!("  text:   {}", content.card_text(card));
    }
    Ok(())
}
