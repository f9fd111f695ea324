//! The tables of the words of expressions, and which words a pack cannot take for its own.

use super::{Aggregate, Base, Expr, Function, Selector, Sort, Test};
use crate::engine::base::CounterId;
use crate::engine::base::name::fold;

/// What must be so where a word stands, for it to mean something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prerequisite {
    Target,
    EarlierTarget,
    EarlierSummon,
    EarlierDraw,
    EarlierPick,
    Script,
    /// A trigger, or a modifier of `Targetable`.
    Source,
    Trigger,
    Status,
    Modifier,
    CardOrStatus,
    TriggerOrModifier,
    /// In a card, but not in its cost.
    PaidCard,
    /// A member for IT to stand for.
    Member,
    /// Another around that.
    OuterMember,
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
            Self::Trigger | Self::Source => "in a trigger",
            Self::EarlierPick => "after CHOOSECARDS, CHOOSEUPTO, CHOOSEBETWEEN or CHOOSERANDOMLY",
            Self::OuterMember => "in a filter that stands in another, or in an amount for a recipient",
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

pub(crate) const COUNT: &str = "COUNT";
pub(crate) const EMPTY_PILES: &str = "EMPTYPILES";

/// Functions of a selector and of a value for each member.
pub(crate) const AGGREGATES: &[(&str, Aggregate)] =
    &[("SUM", Aggregate::Sum), ("MOST", Aggregate::Most), ("LEAST", Aggregate::Least)];

/// What can follow a selector's dot and is no counter, zone or selector.
pub(crate) const PROPERTIES: &[&str] = &["COST", "INTENT", "INDEX", "SCORE"];

/// The words after IS that are no selector there, each with the only sort that it tests, if not both.
pub(crate) const TESTS: &[(&str, (Test, Option<Sort>))] = &[
    ("FOE", (Test::Foe, None)),
    ("ALLY", (Test::Ally, None)),
    ("PLAYER", (Test::Player, Some(Sort::Entities))),
    ("MINION", (Test::Minion, Some(Sort::Entities))),
    ("DEAD", (Test::Dead, Some(Sort::Entities))),
    ("PLAYABLE", (Test::Playable, Some(Sort::Cards))),
    ("UPGRADABLE", (Test::Upgradable, Some(Sort::Cards))),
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
    names(FUNCTIONS).chain([COUNT, EMPTY_PILES]).chain(names(AGGREGATES))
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
