//! Fuzzes a game's own command, and shrinks its fault to a short script.
//!
//! `cargo run --example fuzz_scripts --features proptest`

use std::error::Error;

use cardscript::command::{ActsOn, Command, Next, Op, Param, Spec};
use cardscript::{Content, fuzz};

const PACK: &str = "
    Resource(gold); Status(poison); Card(jab, {Script: \"[DAMAGE: 3]\"})
    Entity(hero, {Player, Health: 30, Zones: {hand: [jab, jab]}}); Entity(rat, {Health: 5})
    Encounter(cellar, {Sides: [[hero], [rat]]})
";

/// `[SHARE: n]` deals 12 damage, shared by n.
fn share(divide: fn(i32) -> i32) -> impl Command {
    let spec = Spec::new("SHARE").param(Param::amount("n")).acts_on(ActsOn::TargetOrFoe);
    spec.handler(move |cx| Next::Last(Op::damage(cx.who(), divide(cx.whole(0)))))
}

fn main() -> Result<(), Box<dyn Error>> {
    // The failure has the panic's message, which shrinking would otherwise print many times.
    std::panic::set_hook(Box::new(|_| {}));
    let faulty = Content::builder().command(share(|n| 12 / n)).load_text(PACK)?;
    let failure = fuzz::check(&faulty, 2000, 0).err().ok_or("the fault was not found")?;
    println!("{failure}\n");

    let builder = Content::builder().command(share(|n| 12 / n.max(1)));
    let mended = builder.load_text(PACK)?;
    fuzz::check(&mended, 100, 0)?;
    fuzz::check_packs(&builder, 20, 0)?;
    let outcome = fuzz::check_encounter(&mended, "cellar", 0)?;
    println!("The mended command keeps every invariant, and a random game of the cellar ends in {outcome:?}.");
    Ok(())
}
