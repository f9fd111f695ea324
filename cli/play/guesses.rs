//! What a player can work out of hidden things, from games that it could not tell from this one.
//!
//! Nothing here reads what is really hidden, so it can be wrong, but it cannot give anything away.

use cardscript::{EntityId, Fraction, Game};

use super::words::Shown;

const GUESSES: u64 = 8;

/// The same ones each time, so that the screen stays still.
pub(super) fn games(game: Shown<'_>) -> Vec<Game> {
    game.viewer.iter().flat_map(|&viewer| (0..GUESSES).map(move |seed| game.imagine(viewer, seed))).collect()
}

/// What is the same in them all.
pub(super) fn agreed<T: PartialEq>(games: &[Game], read: impl Fn(&Game) -> T) -> Option<T> {
    let first = read(games.first()?);
    games[1..].iter().all(|game| read(game) == first).then_some(first)
}

pub(super) struct Score {
    pub player: EntityId,
    pub value: Fraction,
    /// It reads hidden cards, but does not seem to hang on where they lie.
    pub is_guessed: bool,
}

pub(super) fn scores(game: Shown<'_>) -> Vec<Score> {
    let known = game.viewer.map(|viewer| game.scores(viewer)).unwrap_or_default();
    let guesses = std::cell::LazyCell::new(|| games(game));
    let players = game.state().entities().filter(|&(id, it)| it.is_player() && game.score(id).is_some());
    let score = |(player, _)| match known.iter().find(|it| it.0 == player) {
        Some(&(_, value)) => Some(Score { player, value, is_guessed: false }),
        // A hidden counter is not guessed at, but left as it started.
        None if game.content().scored_counter().is_some() => None,
        None => Some(Score { player, value: agreed(&guesses, |it| it.score(player))??, is_guessed: true }),
    };
    players.filter_map(score).collect()
}
