//! The decisions worth comparing.

use std::hash::{Hash, Hasher};

use cardscript::{Action, CardId, Choice, EntityId, Game, Question, QuestionKind, Thing, Use};
use fnv::FnvHasher;

use super::Decision;

/// Equal for decisions that differ only in which of two like cards they use, and in different imagined games.
pub(super) type Key = u64;

/// The decisions that differ, unless a question has too many answers to list.
pub(super) fn options(game: &Game) -> Option<Vec<(Key, Decision)>> {
    let decisions: Vec<_> = match game.question() {
        None => game.legal_actions().into_iter().map(Decision::Act).collect(),
        Some(question) => question.answers()?.into_iter().map(Decision::Answer).collect(),
    };
    let mut options: Vec<_> = decisions.into_iter().map(|decision| (key(game, &decision), decision)).collect();
    options.sort_by_key(|(key, _)| *key);
    options.dedup_by_key(|(key, _)| *key);
    Some(options)
}

// Keys are made of numbers of fixed width, so that the order of the options is the same on every platform.
pub(super) fn key(game: &Game, decision: &Decision) -> Key {
    let number = |entity: Option<EntityId>| entity.map_or(u64::MAX, |entity| entity.number() as u64);
    match (decision, game.question()) {
        (Decision::Act(Action::Play { card, target }), _) => hash((appearance(game, *card), number(*target))),
        (Decision::Act(Action::Activate { holder, status, target }), _) => hash((holder, status, number(*target))),
        (Decision::Act(Action::Use { what, target }), _) => hash((ability(game, *what), number(*target))),
        (Decision::Answer(picks), Some(question)) => answer(game, question, picks),
        _ => 0,
    }
}

fn answer(game: &Game, question: &Question, picks: &[Choice]) -> Key {
    let picks = picks.iter().map(|&pick| match pick {
        Choice::Card(card) => likeness(game, card),
        Choice::Ability(number) => ability(game, question.abilities()[number as usize - 1]),
        Choice::Entity(entity) => hash(entity),
        Choice::Number(number) => hash(number),
        Choice::Option(number) => hash(number),
        _ => hash(pick == Choice::Yes),
    });
    match question.kind() {
        QuestionKind::Order => picks.fold(1, |key, pick| hash((key, pick))),
        // Who is asked next may hang on what is imagined, and one's pass is not another's.
        QuestionKind::Response => picks.fold(hash(question.asked()), u64::wrapping_add),
        _ => picks.fold(1, u64::wrapping_add),
    }
}

fn ability(game: &Game, what: Use) -> Key {
    let card = |card: CardId| {
        let it = &game.state()[card];
        hash((it.owner(), it.zone().map(hash).unwrap_or(0), appearance(game, card)))
    };
    let holder = match what.holder {
        Thing::Entity(entity) => hash(entity),
        Thing::Card(holder) => card(holder),
    };
    hash((what.ability, holder, what.card.map_or(0, card)))
}

/// All that tells apart the cards of a zone that the deciding player cannot see is where they lie.
fn appearance(game: &Game, card: CardId) -> Key {
    if game.decider().is_some_and(|player| game.can_see(player, card)) {
        return likeness(game, card);
    }
    let it = &game.state()[card];
    it.zone().and_then(|zone| game.state().zone(it.owner(), zone).iter().position(|it| *it == card)).unwrap_or(0) as u64
}

fn likeness(game: &Game, card: CardId) -> Key {
    let card = &game.state()[card];
    card.counters().fold(hash(card.kind()), |key, counter| hash((key, counter)))
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = FnvHasher::default();
    value.hash(&mut hasher);
    // FNV is nearly linear in its last bytes, so without the mixing different picks could have the same sum.
    let hash = hasher.finish();
    (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
}
