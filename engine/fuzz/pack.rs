//! Packs with fixed names and random scripts, triggers, modifiers, abilities and costs.

use proptest::collection::vec;
use proptest::prelude::{Strategy, prop_oneof};

use super::parts::{Kind, Parts};
use super::script::{ArgumentWriter, statements};
use super::tape::tapes;
use crate::engine::base::Diagnostics;
use crate::engine::compile::link::Setting;
use crate::engine::compile::load::ContentBuilder;
use crate::engine::model::Content;

/// What every pack has as it is. The low limits keep a loop cheap.
const FIXED: &str = "\
Resource(gold); Resource(mana, {Min: -3, Max: 9}); Resource(rank, {Min: 1})
Zone(hand, {Limit: 6, Overflow: shelf}); Zone(shelf, {Limit: 2, Overflow: hand})
Event(omen); Event(toll, {Before}); Link(rival); Link(kit, {Cards})
";

/// A fight has no table, unless a script names it.
const FIGHT: &str = "\
Settings({StepLimit: 400, RoundLimit: 6})
Encounter(fight, {Sides: [[hero, pet], [rat, rat]]})
";

const AT_A_TABLE: &str = "\
Settings({StepLimit: 400, RoundLimit: 6, Score: \"gold + COUNT(OWNED)\", TieBreaks: [\"mana\"]})
Resource(pot, {Shared, Min: 1}); Resource(suit, {Values: [red, blue], Resets: Turn, ResetsTo: 1})
Resource(bid, {Visible: Owner, Lasting}); Zone(market, {Shared, Stacked, Limit: 5})
Zone(stock, {Shared, Shuffled, Visible: Nobody})
Card(jab_plus, {Base: jab, Counters: {suit: blue}})
Encounter(fight, {Sides: [[hero, pet], [rat, rat], [sage]],
    Table: {Zones: {market: {jab: 2, bolt: 1}, stock: [trap, foil]}}})
";

/// The definitions that get random parts, each up to where those start. The last few are only at a table.
const HOLDERS: [(Kind, &str); 14] = [
    (Kind::Rule, "Rule(law, {Tags: [magic]"),
    (Kind::Rule, "Rule(custom, {For: Players"),
    (Kind::Status, "Status(hex, {Tags: [magic]"),
    (Kind::Status, "Status(mood, {Min: -2, Max: 4"),
    (Kind::Card, "Card(jab, {Tags: [attack]"),
    (Kind::Card, "Card(bolt, {Tags: [attack, magic], Destination: exile, Upgrade: trap"),
    (Kind::Card, "Card(trap, {FaceDown, Destination: play, Counters: {hex: 1}"),
    (
        Kind::Entity(false),
        "Entity(hero, {Player, Health: 30, Counters: {gold: 6, mana: 6, hex: 1}, \
         Zones: {hand: [jab, bolt, trap], deck: [jab, trap], discard: [bolt]}",
    ),
    (Kind::Entity(true), "Entity(rat, {Health: 9, Counters: {mood: 1}, Zones: {deck: [jab]}"),
    (Kind::Entity(true), "Entity(imp, {Minion, Health: 2, Pattern: Cycle"),
    (Kind::Entity(false), "Entity(pet, {Minion, Health: 3, Tags: [magic]"),
    (Kind::GameRule, "Rule(order, {For: Game"),
    (Kind::PaidCard, "Card(foil, {Upgrade: jab_plus"),
    (
        Kind::Entity(false),
        "Entity(sage, {Player, Counters: {gold: 4, mana: 4, bid: 2}, Zones: {hand: [foil, jab, trap]}",
    ),
];

/// What a pack has as it is, and how many of the holders.
type Frame = (&'static str, usize);

pub(super) const FRAMES: [Frame; 2] = [(FIGHT, 11), (AT_A_TABLE, HOLDERS.len())];

/// The text of packs whose cards, intents, abilities, responses, triggers, modifiers and costs are random, and may use
/// the builder's commands and values. Half of them have a table, a score and a second player. Each has the encounter
/// `fight`.
///
/// # Errors
/// If one of the builder's commands or values cannot be registered.
pub fn packs(builder: &ContentBuilder) -> Result<impl Strategy<Value = String> + use<>, Diagnostics> {
    Ok(prop_oneof![packs_in(builder, FRAMES[0])?, packs_in(builder, FRAMES[1])?])
}

pub(super) fn packs_in(
    builder: &ContentBuilder,
    frame: Frame,
) -> Result<impl Strategy<Value = String> + use<>, Diagnostics> {
    let names = skeleton(builder, frame)?;
    Ok(vec((tapes(), statements()), 0..40).prop_map(move |parts| {
        let mut holders = bare(frame);
        for (mut tape, script) in parts {
            let holder = tape.below(holders.len());
            holders[holder].add(ArgumentWriter::new(&names, Setting::cost(), tape), script);
        }
        write(frame, &holders)
    }))
}

/// The names of every pack in that frame, with the same ids.
pub(super) fn skeleton(builder: &ContentBuilder, frame: Frame) -> Result<Content, Diagnostics> {
    builder.load_text(&write(frame, &bare(frame)))
}

fn bare((_, holders): Frame) -> Vec<Parts> {
    HOLDERS[..holders].iter().map(|(kind, _)| Parts::new(*kind)).collect()
}

fn write((fixed, _): Frame, holders: &[Parts]) -> String {
    let definitions = HOLDERS.iter().zip(holders).map(|((_, start), parts)| format!("{start}{parts}}})\n"));
    [FIXED.to_owned(), fixed.to_owned()].into_iter().chain(definitions).collect()
}
