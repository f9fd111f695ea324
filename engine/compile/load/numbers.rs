//! Checks `Numbers`, and warns of one that a patch sets in vain.

use indexmap::{IndexMap, IndexSet};

use super::amounts::Pairs;
use super::loader::Loader;
use crate::engine::base::name::{did_you_mean, fold, quoted};
use crate::engine::base::{Fraction, IntoMap, Problem};
use crate::engine::compile::link::Expected;
use crate::engine::language::schema::{Definition, Word};
use crate::engine::language::words;
use crate::engine::model::Numbers;
use crate::formats::{Span, hex};

/// The most names among which a near one is sought, since that is done before it is known to be needed.
const NEAR_NAMES: usize = 32;

/// A patch with a misspelt number, or for a card whose script has the number written out, would change nothing.
#[derive(Default)]
pub(super) struct PatchedNumbers {
    /// The keys that patches give.
    keys: IndexSet<Span>,
    /// Those of the definition at hand, by their folded names.
    at_hand: IndexMap<String, Span>,
    /// Those that some definition has, each with its warning until something reads it.
    unread: IndexMap<Span, Option<Problem>>,
}

impl PatchedNumbers {
    pub fn expect(&mut self, patch: &Definition) {
        self.keys.extend(patch.numbers().iter().map(|(key, _)| key.span));
    }

    pub fn turn_to(&mut self, definition: &Definition) {
        let (numbers, keys) = (definition.numbers(), &self.keys);
        let patched = || numbers.iter().map(|(key, _)| key).filter(|key| keys.contains(&key.span));
        self.at_hand = patched().map(|key| (fold(key).into_owned(), key.span)).collect();
        if self.at_hand.is_empty() {
            return;
        }
        // A `Text` shows a number by its name in braces.
        let written = hex::line(definition).unwrap_or_default();
        let shown: IndexSet<_> = written.split('{').filter_map(|it| Some(fold(it.split_once('}')?.0))).collect();
        for key in patched() {
            let warning = self.unread.entry(key.span).or_insert_with(|| Some(in_vain(key, numbers)));
            warning.take_if(|_| shown.contains(&fold(key)));
        }
    }

    pub fn note_read(&mut self, name: &str) {
        if let Some(key) = (!self.at_hand.is_empty()).then(|| self.at_hand.get(&*fold(name))).flatten() {
            self.unread.insert(*key, None);
        }
    }

    pub fn warnings(&mut self) -> impl Iterator<Item = Problem> + use<> {
        std::mem::take(&mut self.unread).into_values().flatten()
    }
}

fn in_vain(key: &Word, numbers: &Pairs) -> Problem {
    let others = numbers.iter().take(NEAR_NAMES).map(|(other, _)| &***other).filter(|other| *other != **key);
    let problem = Problem::warning(key.span, format!("this changes nothing, since no script reads {}", quoted(key)));
    problem.hint("where a script has the number itself, patch the script").maybe_hint(did_you_mean(key, others))
}

impl Loader {
    /// Puts a definition's `Numbers` in force, for the scripts that are checked from now on.
    pub fn use_numbers(&mut self, entries: &Pairs) -> Numbers {
        self.numbers = self.checked_numbers(entries).into_iter().into_map();
        self.let_names.extend(self.numbers.keys().cloned());
        self.numbers.clone()
    }

    fn checked_numbers(&mut self, entries: &Pairs) -> Vec<(String, Fraction)> {
        let mut seen = IndexSet::new();
        let checked = entries.iter().map(|(name, written)| {
            self.check_name(name);
            let others = [(Expected::Zone, "a zone"), (Expected::Link, "a link"), (Expected::Value, "a named value")];
            let taken = others.into_iter().find_map(|(kind, what)| kind.find(&self.pack, name).map(|_| what));
            if let Some(what) = taken.or(words::is_reserved(name).then_some("a word of the language")) {
                self.error(name.span, format!("{} is {what}, so `Numbers` cannot use it", quoted(name)));
            } else if !seen.insert(fold(name)) {
                self.error(name.span, format!("{} is given twice", quoted(name)));
            }
            let text = written.trim();
            let (digits, sign) = text.strip_prefix('-').map_or((text, Fraction::ONE), |it| (it, -Fraction::ONE));
            let is_plain = digits.chars().any(|c| c.is_ascii_digit())
                && digits.replacen('.', "", 1).chars().all(|c| c.is_ascii_digit());
            let number = is_plain.then(|| Fraction::from_decimal(digits).ok()).flatten();
            if number.is_none() {
                self.error(written.span, format!("expected a number of at most 18 digits, found {}", quoted(written)));
            }
            // One that is faulty is still known, so that its uses are no mistakes.
            (fold(name).into_owned(), sign * number.unwrap_or(Fraction::ONE))
        });
        checked.collect()
    }
}
