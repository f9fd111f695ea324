//! The decisions worth comparing.

use std::hash::{Hash, Hasher};

use cardscript::{Action, CardId, Choice, EntityId, Game, Question, QuestionKind, Thing, Use};
use fnv::FnvHasher;

use super::{Decision, Random};

/// Equal for decisions that differ only in which of two like cards they use, and in different imagined games.
pub(super) type Key = u64;

/// How many answers to try where there are too many to list.
const SAMPLES: usize = 12;

pub(super) fn options(game: &Game, random: &mut Random) -> Vec<(Key, Decision)> {
    let decisions: Vec<_> = match game.question() {
        None => game.legal_actions().into_iter().map(Decision::Act).collect(),
        Some(question) => {
            let answers = question.answers().unwrap_or_else(|| (0..SAMPLES).map(|_| random.answer(question)).collect());
            answers.into_iter().map(Decision::Answer).collect()
        }
    };
    let mut options: Vec<_> = decisions.into_iter().map(|decision| (key(game, &decision), decision)).collect();
    options.sort_by_key(|(key, _)| *key);
    options.dedup_by_key(|(key, _)| *key);
    options
}

// Keys are made of numbers of fixed width, so that the order of the options is the same on every platform.
fn key(game: &Game, decision: &Decision) -> Key {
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
        _ => hash(game.narrator().choice(pick)),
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

fn hash(value: impl Hash) -> u64 {
    let mut hasher = FnvHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}
