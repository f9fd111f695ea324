//! The tables of the words of expressions, and which words a pack cannot take for its own.

use super::{Base, Expr, Function, Selector, Test};
use crate::engine::base::CounterId;
use crate::engine::base::name::fold;

/// What must be so where a word stands, for it to mean something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prerequisite {
    Target,
    EarlierTarget,
    EarlierSummon,
    EarlierDraw,
    Script,
    Trigger,
    Status,
    Modifier,
    CardOrStatus,
    TriggerOrModifier,
    /// In a card, but not in its cost.
    PaidCard,
    /// A member for IT to stand for.
    Member,
    /// A place where a random draw is allowed.
    Chance,
}

impl Prerequisite {
    /// It ends "… means something only".
    pub fn place(self) -> &'static str {
        match self {
            Self::Target => "once there is a target",
            Self::EarlierTarget => "once the script has had a target",
            Self::EarlierSummon => "after a SUMMON",
            Self::EarlierDraw => "after a DRAW",
            Self::Script | Self::Chance => "in a script",
            Self::Trigger => "in a trigger",
            Self::Status => "in a status",
            Self::Modifier => "in a modifier",
            Self::CardOrStatus => "as a card in a card or a status",
            Self::TriggerOrModifier => "in a trigger or a modifier",
            Self::PaidCard => "in a card, or as a whole cost",
            Self::Member => "in a filter, or in an amount for a recipient",
        }
    }
}

/// A word that is an amount by itself.
pub(crate) struct ValueWord {
    pub meaning: fn() -> Expr,
    pub needs: Option<Prerequisite>,
}

pub(crate) const VALUES: &[(&str, ValueWord)] = {
    const fn word(meaning: fn() -> Expr, needs: Option<Prerequisite>) -> ValueWord {
        ValueWord { meaning, needs }
    }
    fn target_health() -> Expr {
        Expr::Counter(Box::new(Selector::entities(Base::TARGET)), CounterId::HEALTH)
    }
    &[
        ("INTENSITY", word(|| Expr::Intensity, Some(Prerequisite::Trigger))),
        ("STACKS", word(|| Expr::Stacks, Some(Prerequisite::Status))),
        ("RESULT", word(|| Expr::Result, Some(Prerequisite::Script))),
        ("X", word(|| Expr::X, Some(Prerequisite::PaidCard))),
        ("ROUNDNUMBER", word(|| Expr::Round, None)),
        ("VALUE", word(|| Expr::SoFar, Some(Prerequisite::Modifier))),
        ("SELFHEALTH", word(|| Expr::Own(CounterId::HEALTH), None)),
        ("TARGETHEALTH", word(target_health, Some(Prerequisite::Target))),
    ]
};

/// Functions of amounts, each with the fewest and the most that it takes.
pub(crate) const FUNCTIONS: &[(&str, (Function, usize, usize))] = &[
    ("MIN", (Function::Min, 2, usize::MAX)),
    ("MAX", (Function::Max, 2, usize::MAX)),
    ("ABS", (Function::Abs, 1, 1)),
    ("FLOOR", (Function::Floor, 1, 1)),
    ("CEIL", (Function::Ceil, 1, 1)),
    ("ROUND", (Function::Round, 1, 1)),
    ("IF", (Function::If, 3, 3)),
];

/// The one function of a selector that gives an amount.
pub(crate) const COUNT: &str = "COUNT";

/// The words after IS that are no selector there, each with whether it also tests cards.
pub(crate) const TESTS: &[(&str, (Test, bool))] = &[
    ("FOE", (Test::Foe, true)),
    ("ALLY", (Test::Ally, true)),
    ("PLAYER", (Test::Player, false)),
    ("MINION", (Test::Minion, false)),
    ("DEAD", (Test::Dead, false)),
];

/// Prefixes that read a counter, and whether it is the target's.
pub(crate) const COUNTING: &[(&str, bool)] =
    &[("COUNTCURRENCY_", false), ("COUNTELEMENT_", false), ("COUNTSTACKSSELF_", false), ("COUNTSTACKS_", true)];

// Released packs must go on loading, so these two lists never grow. A new word gives way to a pack's own.

/// No id or tag can be one of these, since they have a meaning after IS.
pub(crate) const AFTER_IS: &[&str] =
    &["SELF", "TARGET", "SOURCE", "THIS", "CARD", "FOE", "ALLY", "PLAYER", "MINION", "DEAD", "NOT"];

/// Nor can a counter, a zone or a LET be one of those, or of these.
#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "ORIGINAL", "ANYONE", "ALLFOES", "ALLALLIES", "EVERYONE", "RANDOMFOE", "RANDOMALLY", "LEADER", "SUMMONED",
    "CARDS", "DRAWN", "IT", "INTENSITY", "STACKS", "RESULT", "X", "ROUNDNUMBER", "VALUE", "SELFHEALTH",
    "TARGETHEALTH", "MIN", "MAX", "ABS", "FLOOR", "CEIL", "ROUND", "IF", "COUNT", "AND", "OR", "IS", "IN",
    "INTENT", "COST", "EVENT", "COUNTER", "HEALTH", "MAXHEALTH", "PLAYABLE",
];

/// The row of a word, in any letter case.
pub(crate) fn find<T>(table: &'static [(&str, T)], name: &str) -> Option<&'static T> {
    let name = fold(name);
    table.iter().find(|(word, _)| word.eq_ignore_ascii_case(&name)).map(|(_, row)| row)
}

pub(crate) fn names<'a, T>(table: &'a [(&'a str, T)]) -> impl Iterator<Item = &'a str> {
    table.iter().map(|(name, _)| *name)
}

pub(crate) fn function_names<'a>() -> impl Iterator<Item = &'a str> {
    names(FUNCTIONS).chain([COUNT])
}

pub(crate) fn is_among(name: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(name))
}

/// Whether a counter, a zone or a LET may not have this name.
pub(crate) fn is_reserved(name: &str) -> bool {
    is_among(name, AFTER_IS) || is_among(name, RESERVED) || counting(name).is_some()
}

/// Splits `COUNTSTACKS_poison` into its prefix, whether that means the target, and the counter's name.
pub(crate) fn counting(name: &str) -> Option<(&str, bool, &str)> {
    COUNTING.iter().find_map(|&(prefix, of_target)| {
        let (start, counter) = name.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then_some((start, of_target, counter))
    })
}
