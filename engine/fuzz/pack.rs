//! Packs with fixed names and random scripts, triggers, modifiers and costs.

use proptest::collection::vec;
use proptest::prelude::Strategy;

use super::script::{self, ArgumentWriter, statements};
use super::tape::{Tape, tapes};
use crate::engine::base::Diagnostics;
use crate::engine::compile::link::{Expected, Setting};
use crate::engine::compile::load::ContentBuilder;
use crate::engine::language::Window;
use crate::engine::model::{Content, Place};

/// What every pack has as it is. The low limits keep a loop cheap.
const FIXED: &str = "\
Settings({StepLimit: 400, RoundLimit: 6})
Resource(gold); Resource(mana, {Min: -3, Max: 9}); Resource(rank, {Min: 1})
Zone(hand, {Limit: 6, Overflow: shelf}); Zone(shelf, {Limit: 2, Overflow: hand})
Event(omen); Event(toll, {Before})
Encounter(fight, {Sides: [[hero, pet], [rat, rat]]})
";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Rule,
    Status,
    Card,
    /// With whether it has intents.
    Entity(bool),
}

/// The definitions that get random parts, each up to where those start.
const HOLDERS: [(Kind, &str); 11] = [
    (Kind::Rule, "Rule(law, {Tags: [magic]"),
    (Kind::Rule, "Rule(custom, {For: Players"),
    (Kind::Status, "Status(hex, {Tags: [magic]"),
    (Kind::Status, "Status(mood, {Min: -2, Max: 4"),
    (Kind::Card, "Card(jab, {Tags: [attack]"),
    (Kind::Card, "Card(bolt, {Tags: [attack, magic], Destination: exile"),
    (Kind::Card, "Card(trap, {FaceDown, Destination: play, Counters: {hex: 1}"),
    (
        Kind::Entity(false),
        "Entity(hero, {Player, Health: 30, Counters: {gold: 6, mana: 6, hex: 1}, \
         Zones: {hand: [jab, bolt, trap], deck: [jab, trap], discard: [bolt]}",
    ),
    (Kind::Entity(true), "Entity(rat, {Health: 9, Counters: {mood: 1}, Zones: {deck: [jab]}"),
    (Kind::Entity(true), "Entity(imp, {Minion, Health: 2, Pattern: Cycle"),
    (Kind::Entity(false), "Entity(pet, {Minion, Health: 3, Tags: [magic]"),
];

/// The text of packs whose cards, intents, abilities, triggers, modifiers and costs are random, and may use the
/// builder's commands and values. Each has the encounter `fight`.
///
/// # Errors
/// If one of the builder's commands or values cannot be registered.
pub fn packs(builder: &ContentBuilder) -> Result<impl Strategy<Value = String> + use<>, Diagnostics> {
    let names = skeleton(builder)?;
    Ok(vec((tapes(), statements()), 0..40).prop_map(move |parts| {
        let mut holders = vec![Parts::default(); HOLDERS.len()];
        for (mut tape, script) in parts {
            let holder = tape.below(HOLDERS.len());
            holders[holder].add(HOLDERS[holder].0, ArgumentWriter::new(&names, Setting::cost(), tape), script);
        }
        write(&holders)
    }))
}

/// The names of every pack, with the same ids.
pub(super) fn skeleton(builder: &ContentBuilder) -> Result<Content, Diagnostics> {
    builder.load_text(&write(&vec![Parts::default(); HOLDERS.len()]))
}

fn write(holders: &[Parts]) -> String {
    let list =
        |name, items: &[String]| (!items.is_empty()).then(|| format!(",\n    {name}: [{}]", items.join(",\n        ")));
    let mut text = FIXED.to_owned();
    for ((_, start), parts) in HOLDERS.iter().zip(holders) {
        let lists = [("Intents", &parts.intents), ("Triggers", &parts.triggers), ("Modifiers", &parts.modifiers)];
        text += start;
        text.extend(parts.play.clone());
        text.extend(lists.into_iter().filter_map(|(name, items)| list(name, items)));
        text += "})\n";
    }
    text
}

#[derive(Clone, Default)]
struct Parts {
    /// A card's cost and script.
    play: Option<String>,
    has_ability: bool,
    intents: Vec<String>,
    triggers: Vec<String>,
    modifiers: Vec<String>,
}

impl Parts {
    fn add(&mut self, kind: Kind, mut writer: ArgumentWriter<'_>, statements: Vec<Tape>) {
        let content = writer.content;
        let script = |place| format!("Script: \"{}\"", script::write(content, place, statements).replace('"', "\\\""));
        match (kind, writer.tape.below(6)) {
            (Kind::Card, 0..5) if self.play.is_none() => {
                self.play = Some(format!("{}, {}", writer.cost(), script(Place::Card)));
            }
            (Kind::Entity(true), 0..3) => self.intents.push(format!("{{Tags: [attack], {}}}", script(Place::Intent))),
            (Kind::Status, 0..2) if !std::mem::replace(&mut self.has_ability, true) => {
                self.triggers.push(format!("{{On: Activated, {}}}", script(Place::Status(Window::Activated))));
            }
            (_, 0..5) => {
                let window = writer.window();
                let script = script(match kind {
                    Kind::Status => Place::Status(window),
                    Kind::Card => Place::CardTrigger(window),
                    _ => Place::Trigger(window),
                });
                let (on, hearing) = (content.window_name(window), writer.hearing(kind));
                self.triggers.push(format!("{{On: {on}{hearing}{}, {script}}}", writer.narrowing(window)));
            }
            _ => self.modifiers.push(writer.modifier(kind)),
        }
    }
}

impl ArgumentWriter<'_> {
    fn cost(&mut self) -> String {
        match self.tape.below(4) {
            0 => String::new(),
            1 => ", Cost: {mana: 1}".to_owned(),
            2 => ", Cost: {mana: X, gold: 1}".to_owned(),
            _ => format!(", Cost: {{gold: \"ABS({})\"}}", self.amount()),
        }
    }

    /// The properties that triggers and modifiers share.
    fn hearing(&mut self, kind: Kind) -> String {
        let within = self.tape.among([", In: [hand, play]", ", In: [deck, discard, play]"]);
        let of = self.tape.among(["", "", ", Of: Self", ", Of: Allies", ", Of: Foes", ", Of: Anyone"]);
        let priority = self.tape.among(["", "", ", Priority: 1", ", Priority: -1"]);
        format!("{}{of}{priority}", if kind == Kind::Card { within } else { "" })
    }

    fn narrowing(&mut self, window: Window) -> &'static str {
        let narrowings = [
            ("", true),
            ("", true),
            (", Queued", !self.content.pack.is_before(window)),
            (", Counter: gold", window.is_about_a_counter()),
            (", From: hand", window.is_about_a_card()),
            (", To: discard", window.is_about_a_card()),
        ];
        self.tape.word(&narrowings).unwrap_or_default()
    }

    fn modifier(&mut self, kind: Kind) -> String {
        self.setting = Setting::modifier(kind == Kind::Status, kind == Kind::Card);
        let values = [Expected::Resource.names(&self.content.pack), vec!["Cost", "Cost", "Playable"]].concat();
        let (value, hearing) = (self.tape.pick(values).unwrap_or("Cost"), self.hearing(kind));
        let condition = if self.tape.one_in(2) { format!(", If: \"{}\"", self.amount()) } else { String::new() };
        let change = self.tape.among(["VALUE + ", "VALUE - ", ""]);
        format!("{{Value: {value}{hearing}{condition}, Becomes: \"{change}({})\"}}", self.amount())
    }
}
