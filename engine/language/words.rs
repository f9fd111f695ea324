//! The words of expressions and selectors.

use crate::engine::base::name::fold;
use crate::engine::language::{Base, Function, QuestionKey, Sort, Team};

pub(crate) const ENTITY_SELECTORS: &[&str] = &[
    "SELF",
    "TARGET",
    "ORIGINAL",
    "SOURCE",
    "FOE",
    "ALLY",
    "ANYONE",
    "ALLFOES",
    "ALLALLIES",
    "EVERYONE",
    "RANDOMFOE",
    "RANDOMALLY",
    "LEADER",
    "SUMMONED",
];
pub(crate) const CARD_SELECTORS: &[&str] = &["THIS", "CARD", "CARDS", "DRAWN"];
pub(crate) const VALUES: &[&str] =
    &["INTENSITY", "STACKS", "RESULT", "X", "ROUNDNUMBER", "VALUE", "SELFHEALTH", "TARGETHEALTH"];
pub(crate) const FUNCTIONS: &[&str] = &["MIN", "MAX", "ABS", "FLOOR", "CEIL", "ROUND", "IF", "COUNT"];
pub(crate) const AFTER_IS: &[&str] =
    &["SELF", "TARGET", "SOURCE", "THIS", "CARD", "FOE", "ALLY", "PLAYER", "MINION", "DEAD", "NOT"];
const OTHERS: &[&str] =
    &["AND", "OR", "IS", "IN", "IT", "INTENT", "COST", "EVENT", "COUNTER", "HEALTH", "MAXHEALTH", "PLAYABLE"];

/// Prefixes that read a counter, and whether it is the target's.
pub(crate) const COUNTING: &[(&str, bool)] =
    &[("COUNTCURRENCY_", false), ("COUNTELEMENT_", false), ("COUNTSTACKSSELF_", false), ("COUNTSTACKS_", true)];

pub(crate) fn is_among(name: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(name))
}

/// Whether a counter, a zone or a LET may not have this name.
pub(crate) fn is_reserved(name: &str) -> bool {
    [ENTITY_SELECTORS, CARD_SELECTORS, VALUES, FUNCTIONS, AFTER_IS, OTHERS].iter().any(|words| is_among(name, words))
        || counting(name).is_some()
}

/// Splits `COUNTSTACKS_poison` into its prefix, whether that means the target, and the counter's name.
pub(crate) fn counting(name: &str) -> Option<(&str, bool, &str)> {
    COUNTING.iter().find_map(|&(prefix, of_target)| {
        let (start, counter) = name.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then_some((start, of_target, counter))
    })
}

/// The selector that a word stands for. `IT` has no sort of its own, and a chosen one has no key yet.
pub(crate) fn selector(name: &str) -> Option<(Base, Option<Sort>)> {
    let chosen = |team| Base::Chosen(team, QuestionKey(0));
    let (entities, cards) = (Some(Sort::Entities), Some(Sort::Cards));
    Some(match &*fold(name) {
        "self" => (Base::Me, entities),
        "target" => (Base::Target, entities),
        "original" => (Base::Original, entities),
        "source" => (Base::Source, entities),
        "foe" => (chosen(Team::Foes), entities),
        "ally" => (chosen(Team::Allies), entities),
        "anyone" => (chosen(Team::Everyone), entities),
        "allfoes" => (Base::All(Team::Foes), entities),
        "allallies" => (Base::All(Team::Allies), entities),
        "everyone" => (Base::All(Team::Everyone), entities),
        "randomfoe" => (Base::Random(Team::Foes), entities),
        "randomally" => (Base::Random(Team::Allies), entities),
        "leader" => (Base::Leader, entities),
        "summoned" => (Base::Summoned, entities),
        "this" => (Base::This, cards),
        "card" => (Base::Card, cards),
        "cards" => (Base::Selection, cards),
        "drawn" => (Base::Drawn, cards),
        "it" => (Base::It, None),
        _ => return None,
    })
}

/// A function, with the fewest and the most arguments that it takes.
pub(crate) fn function(name: &str) -> Option<(Function, usize, usize)> {
    Some(match &*fold(name) {
        "min" => (Function::Min, 2, usize::MAX),
        "max" => (Function::Max, 2, usize::MAX),
        "abs" => (Function::Abs, 1, 1),
        "floor" => (Function::Floor, 1, 1),
        "ceil" => (Function::Ceil, 1, 1),
        "round" => (Function::Round, 1, 1),
        "if" => (Function::If, 3, 3),
        _ => return None,
    })
}
