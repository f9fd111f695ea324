//! The random properties of one definition of a generated pack.

use std::fmt;

use super::script::{self, ArgumentWriter};
use super::tape::Tape;
use crate::engine::compile::link::{Expected, Formula, Setting};
use crate::engine::language::Window;
use crate::engine::model::{Origin, Place};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Rule,
    GameRule,
    Status,
    Card,
    /// The card `foil`, whose `Pay` names things for its script.
    PaidCard,
    /// With whether it has intents.
    Entity(bool),
}

/// How the `Pay` of the paid card starts.
const NAMES_OF_PAY: &str = "[REQUIRES: COUNT(hand) > 1][LET: paid gold][LET: spent LAST(hand)]";

pub(super) struct Parts {
    kind: Kind,
    /// A card's cost and script, and any response.
    play: Option<String>,
    /// The rest of the paid card's `Pay`.
    pay: Option<String>,
    is_activated: bool,
    intents: Vec<String>,
    triggers: Vec<String>,
    modifiers: Vec<String>,
    abilities: Vec<String>,
}

/// Writes one part, which may have one random script.
struct PartWriter<'a> {
    kind: Kind,
    writer: ArgumentWriter<'a>,
    statements: Vec<Tape>,
}

impl Parts {
    pub fn new(kind: Kind) -> Self {
        let (play, pay, is_activated, triggers, modifiers, abilities) = Default::default();
        let first = "{Name: rest, Script: \"[HEAL: 1]\"}".to_owned();
        let intents = Vec::from_iter((kind == Kind::Entity(true)).then_some(first));
        Self { kind, play, pay, is_activated, intents, triggers, modifiers, abilities }
    }

    pub fn add(&mut self, mut writer: ArgumentWriter<'_>, statements: Vec<Tape>) {
        let (choice, kind) = (writer.tape.below(8), self.kind);
        let mut part = PartWriter { kind, writer, statements };
        match (kind, choice) {
            (Kind::Card | Kind::PaidCard, 0..7) if self.play.is_none() => self.play = Some(part.play()),
            (Kind::PaidCard, 0..5) if self.pay.is_none() => self.pay = Some(part.pay()),
            (Kind::Entity(true), 0..3) => self.intents.push(part.intent()),
            (Kind::Status, 0..2) if !std::mem::replace(&mut self.is_activated, true) => {
                self.triggers.push(part.trigger(vec![Window::Activated]));
            }
            (_, 0..5) => {
                let windows = part.windows();
                self.triggers.push(part.trigger(windows));
            }
            (_, 5) => self.abilities.push(part.ability(self.abilities.len())),
            _ => self.modifiers.push(part.modifier()),
        }
    }
}

impl fmt::Display for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.play.as_deref().unwrap_or_default())?;
        if self.kind == Kind::PaidCard {
            write!(f, ", Pay: {:?}", format!("{NAMES_OF_PAY}<{}>", self.pay.as_deref().unwrap_or_default()))?;
        }
        let Self { intents, triggers, modifiers, abilities, .. } = self;
        let lists = [("Intents", intents), ("Triggers", triggers), ("Modifiers", modifiers), ("Abilities", abilities)];
        let mut lists = lists.into_iter().filter(|(_, items)| !items.is_empty());
        lists.try_for_each(|(name, items)| write!(f, ",\n    {name}: [{}]", items.join(",\n        ")))
    }
}

impl PartWriter<'_> {
    fn is_a_card(&self) -> bool {
        matches!(self.kind, Kind::Card | Kind::PaidCard)
    }

    fn setting(&self, place: Place) -> Setting {
        Setting::of(place, &self.writer.content.pack)
    }

    fn text(&mut self, place: Place, setting: Setting) -> String {
        script::write(self.writer.content, place, setting, std::mem::take(&mut self.statements))
    }

    fn script(&mut self, place: Place, setting: Setting) -> String {
        format!("Script: {:?}", self.text(place, setting))
    }

    fn paid_card(&self) -> Origin {
        self.writer.content.find("foil").map_or(Origin::Game, Origin::Card)
    }

    fn play(&mut self) -> String {
        let place = if self.kind == Kind::PaidCard { Place::Script(self.paid_card()) } else { Place::Card };
        let (cost, setting) = (self.cost(Setting::cost()), self.setting(place));
        if !self.writer.tape.one_in(3) {
            return format!("{cost}, {}", self.script(place, setting));
        }
        let (windows, pack) = (self.windows(), &self.writer.content.pack);
        let (heard, hearing) = (setting.in_windows(&windows, pack), self.response(&windows, setting));
        if self.writer.tape.one_in(3) {
            return format!("{cost}, Response: {{{hearing}, {}}}", self.script(Place::Card, heard));
        }
        let any_time = self.writer.tape.among(["", ", AnyTime"]);
        format!(
            "{cost}, Response: {{{hearing}}}{any_time}, {}",
            self.script(place, Setting { is_played: true, ..heard })
        )
    }

    fn pay(&mut self) -> String {
        let place = Place::Pay(self.paid_card());
        self.text(place, self.setting(place))
    }

    fn response(&mut self, windows: &[Window], holder: Setting) -> String {
        let setting = Setting { has_x: false, ..holder.in_windows(windows, &self.writer.content.pack) };
        let of = self.writer.tape.among(["", ", Of: Foes", ", Of: Anyone", ", Of: Anyone"]);
        format!("On: {}{of}{}", self.on(windows), self.condition(setting))
    }

    fn ability(&mut self, number: usize) -> String {
        let zones = ["", ", In: [hand]", ", In: [discard, play]", ", In: [market]"];
        let has_market = self.writer.content.pack.zones.find("market").is_some();
        let within = self.writer.tape.pick(&zones[self.is_a_card().into()..3 + usize::from(has_market)]).unwrap_or(&"");
        let (in_card, in_status) = (!within.is_empty(), self.kind == Kind::Status);
        let mut setting = Setting { in_card, in_status, ..self.setting(Place::Card) };
        let cost = self.cost(Setting { in_card, in_status, ..Setting::cost() });
        let more = self.writer.tape.among(["", "", ", LeaderPays", ", Pay: \"[SPEND: 1 gold]\""]);
        let mut response = String::new();
        if self.writer.tape.one_in(4) {
            let windows = self.windows();
            response = format!(", Response: {{{}}}", self.response(&windows, setting));
            setting = Setting { is_played: true, ..setting.in_windows(&windows, &self.writer.content.pack) };
        }
        // One that responds for nothing could be used for ever.
        let quota = if response.is_empty() { self.quota() } else { ", PerTurn: 1" };
        format!("{{Id: act_{number}{within}{cost}{more}{response}{quota}, {}}}", self.script(Place::Card, setting))
    }

    fn intent(&mut self) -> String {
        let (setting, in_a_row) = (self.setting(Place::Intent), self.writer.tape.among(["", "", "", ", InARow: 1"]));
        format!("{{Tags: [attack]{in_a_row}{}, {}}}", self.condition(setting), self.script(Place::Intent, setting))
    }

    fn trigger(&mut self, windows: Vec<Window>) -> String {
        let place = match self.kind {
            Kind::Status => Place::Status(windows[0]),
            Kind::Card | Kind::PaidCard => Place::CardTrigger(windows[0]),
            Kind::Rule | Kind::GameRule | Kind::Entity(_) => Place::Trigger(windows[0]),
        };
        let setting = self.setting(place).in_windows(&windows, &self.writer.content.pack);
        let setting = setting.on_table(self.kind == Kind::GameRule);
        let hearing = match windows[..] {
            [Window::Activated] => String::new(),
            [window] => self.hearing() + self.narrowing(window),
            _ => self.hearing(),
        };
        let (on, condition, quota) = (self.on(&windows), self.condition(setting), self.quota());
        format!("{{On: {on}{hearing}{condition}{quota}, {}}}", self.script(place, setting))
    }

    fn windows(&mut self) -> Vec<Window> {
        let mut windows = vec![self.writer.window()];
        windows.extend(self.writer.tape.one_in(6).then(|| self.writer.window()));
        windows.dedup();
        windows
    }

    fn on(&self, windows: &[Window]) -> String {
        let names: Vec<_> = windows.iter().map(|&window| self.writer.content.window_name(window)).collect();
        if let [only] = names[..] { only.to_owned() } else { format!("[{}]", names.join(", ")) }
    }

    fn condition(&mut self, setting: Setting) -> String {
        let has_one = self.writer.tape.one_in(5);
        if has_one {
            format!(", If: {:?}", self.writer.formula(setting.for_formula(Formula::If)))
        } else {
            String::new()
        }
    }

    fn quota(&mut self) -> &'static str {
        self.writer.tape.among(["", "", "", "", ", PerTurn: 1", ", PerGame: 2"])
    }

    fn cost(&mut self, setting: Setting) -> String {
        match self.writer.tape.below(4) {
            0 => String::new(),
            1 => ", Cost: {mana: 1}".to_owned(),
            2 => ", Cost: {mana: X, gold: 1}".to_owned(),
            _ => format!(", Cost: {{gold: \"ABS({})\"}}", self.writer.formula(setting)),
        }
    }

    /// The properties that triggers and modifiers share.
    fn hearing(&mut self) -> String {
        let tape = &mut self.writer.tape;
        let within = tape.among([", In: [hand, play]", ", In: [deck, discard, play]"]);
        let of = tape.among(["", "", ", Of: Self", ", Of: Allies", ", Of: Foes", ", Of: Anyone"]);
        let priority = tape.among(["", "", ", Priority: 1", ", Priority: -1"]);
        format!("{}{of}{priority}", if self.is_a_card() { within } else { "" })
    }

    fn narrowing(&mut self, window: Window) -> &'static str {
        let narrowings = [
            ("", true),
            ("", true),
            (", Queued", !self.writer.content.pack.is_before(window)),
            (", Counter: gold", window.is_about_a_counter()),
            (", From: hand", window.is_about_a_card()),
            (", To: discard", window.is_about_a_card()),
        ];
        self.writer.tape.word(&narrowings).unwrap_or_default()
    }

    fn modifier(&mut self) -> String {
        let others =
            ["Cost", "Cost", "Cost, Counter: rank", "Playable", "Playable, Why: \"No.\"", "MAXHEALTH", "MAXHEALTH"];
        let rarer = ["Targetable", "AbilityCost", "Usable", "CanEndTurn, Why: \"Not yet.\""];
        let values = [&Expected::Resource.names(&self.writer.content.pack)[..], &others, &rarer].concat();
        let (value, hearing) = (self.writer.tape.pick(values).unwrap_or("Cost"), self.hearing());
        let setting =
            Setting::modifier(self.kind == Kind::Status, self.is_a_card()).on_table(self.kind == Kind::GameRule);
        let (writer, setting) = (&mut self.writer, Setting { has_chooser: value == "Targetable", ..setting });
        let condition =
            if writer.tape.one_in(2) { format!(", If: {:?}", writer.formula(setting)) } else { String::new() };
        let change = writer.tape.among(["VALUE + ", "VALUE - ", ""]);
        format!("{{Value: {value}{hearing}{condition}, Becomes: \"{change}({})\"}}", writer.formula(setting))
    }
}
