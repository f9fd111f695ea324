//! Amounts and conditions.

use super::script::ArgumentWriter;
use crate::engine::compile::link::{self, Expected, Formula, Notes, Setting, Target};
use crate::engine::language::words::Prerequisite;
use crate::engine::language::{Sort, words};

const OPERATORS: [&str; 17] =
    ["+", "-", "*", "/", "%", "=", "==", "!=", "<", "<=", ">", ">=", "≠", "≤", "≥", "AND", "OR"];

// Each choice's first option reads no further, so a spent tape ends the recursion.
impl ArgumentWriter<'_> {
    pub fn amount(&mut self) -> String {
        match self.tape.below(12) {
            0..7 => self.operand(),
            7 | 8 => (0..=self.tape.below(2))
                .fold(self.operand(), |left, _| format!("{left} {} {}", self.tape.among(OPERATORS), self.operand())),
            9 if self.may_be_random() => format!("{}~{}", self.operand(), self.operand()),
            9 => self.operand(),
            10 => format!("NOT {}", self.operand()),
            _ => self.test().unwrap_or_else(|| self.operand()),
        }
    }

    /// An amount that stands by itself, as a cost or an `If` does.
    pub fn formula(&mut self, setting: Setting) -> String {
        self.setting = setting;
        let (text, mut notes) = (self.amount(), Notes::default());
        link::formula(&self.content.pack, &text, setting, None, &mut notes);
        if notes.has_errors() { "1".to_owned() } else { text }
    }

    fn may_be_random(&self) -> bool {
        self.setting.allows(Some(Prerequisite::Chance))
    }

    fn operand(&mut self) -> String {
        let operand = match self.tape.below(24) {
            0..7 => None,
            9 if self.tape.one_in(6) => Some(self.tape.among(["1000", "2147483647", "0.0000001"]).into()),
            9 => Some(self.tape.among(["0", "1.5", ".3", "12"]).into()),
            10 => self.may_be_random().then(|| format!("{}d{}", self.tape.below(4), 1 + self.tape.below(6))),
            11 => Some(format!("-{}", self.operand())),
            12 | 13 => Some(format!("({})", self.amount())),
            14 | 15 => self.value().map(str::to_owned),
            16 => self.let_name(None).or_else(|| self.name(Expected::Value).map(str::to_owned)),
            17 => self.counter(Sort::Entities, true).map(str::to_owned),
            18 => self.counting(),
            7 | 8 | 19 | 20 => self.reading(),
            21 | 22 => Some(self.function()),
            _ => self.game_value(),
        };
        operand.unwrap_or_else(|| (1 + self.tape.below(5)).to_string())
    }

    fn value(&mut self) -> Option<&'static str> {
        let allowed = words::VALUES.iter().filter(|(_, word)| self.setting.allows(word.needs));
        self.tape.pick(allowed).map(|(name, _)| *name)
    }

    fn counting(&mut self) -> Option<String> {
        let allowed = words::COUNTING.iter().filter(|(_, of_target)| !of_target || self.setting.target != Target::None);
        let (prefix, _) = self.tape.pick(allowed)?;
        Some(format!("{prefix}{}", self.name(Expected::Counter)?))
    }

    fn reading(&mut self) -> Option<String> {
        let sort = self.sort();
        let selector = self.selector(sort);
        Some(match self.tape.below(10) {
            0..3 => format!("COUNT({selector})"),
            7 => format!("{selector}.INDEX"),
            8 => format!(
                "{}({selector}, {})",
                self.tape.pick(words::AGGREGATES)?.0,
                self.for_each_member(sort, Self::amount)
            ),
            9 if sort == Sort::Entities => {
                self.content.pack.settings.scoring.as_ref().map(|_| format!("{selector}.SCORE"))?
            }
            9 => {
                let (_, zone) = self.tape.pick(self.content.pack.zones.iter().filter(|(_, zone)| zone.shared))?;
                format!("{}({})", words::EMPTY_PILES, zone.about.id())
            }
            3 | 4 if sort == Sort::Cards && self.setting.formula != Some(Formula::Cost) => format!("{selector}.COST"),
            _ => format!("{selector}.{}", self.counter(sort, true)?),
        })
    }

    fn function(&mut self) -> String {
        let (name, (_, fewest, most)) = words::FUNCTIONS[self.tape.below(words::FUNCTIONS.len())];
        let arguments = most.min(fewest + self.tape.below(2));
        self.called(name, arguments)
    }

    fn called(&mut self, name: &str, arguments: usize) -> String {
        let arguments: Vec<_> = (0..arguments).map(|_| self.amount()).collect();
        if arguments.is_empty() { name.to_owned() } else { format!("{name}({})", arguments.join(", ")) }
    }

    fn test(&mut self) -> Option<String> {
        let (is, window) = (self.tape.among(["IS", "IS NOT"]), self.setting.window);
        Some(match self.tape.below(6) {
            1 => format!("{} IN {}", self.selector(Sort::Cards), self.name(Expected::Zone)?),
            2 => format!("{}.INTENT {is} {}", self.selector(Sort::Entities), self.name(Expected::Tag)?),
            3 | 4 if window.is_some_and(|window| window.is_about_a_counter()) => {
                format!("COUNTER {is} {}", self.name(Expected::Counter)?)
            }
            4 | 5 if window.is_some() => format!("EVENT {is} {}", self.name(Expected::Tag)?),
            _ => {
                let sort = self.sort();
                let selector = self.selector(sort);
                format!("{selector} {is} {}", self.quality(sort))
            }
        })
    }
}
