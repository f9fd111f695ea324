//! The sample games load cleanly, pass their own card tests, and can be played to the end.

mod money;

use std::collections::HashSet;

use cardscript::bots::Random;
use cardscript::content::EncounterId;
use cardscript::{Bot, CardKind, Content, Game, Setup};

struct Sample {
    path: &'static str,
    fewest_tests: usize,
    /// For each encounter.
    games: u64,
    /// Far below the round limit, which would end a stalemate as if it were a game.
    most_rounds: u32,
}

const GAMES: [Sample; 5] = [
    Sample { path: "content/starter", fewest_tests: 150, games: 20, most_rounds: 50 },
    Sample { path: "content/duel", fewest_tests: 60, games: 20, most_rounds: 50 },
    Sample { path: "content/market", fewest_tests: 35, games: 5, most_rounds: 300 },
    Sample { path: "content/hearts", fewest_tests: 12, games: 3, most_rounds: 450 },
    Sample { path: "content/wager", fewest_tests: 30, games: 20, most_rounds: 20 },
];

fn load(path: &str) -> Content {
    Content::builder().load(path).unwrap_or_else(|mistakes| panic!("{mistakes}"))
}

#[test]
fn the_games_load_with_no_warning() {
    for Sample { path, .. } in GAMES {
        let warnings: Vec<_> = load(path).warnings().iter().map(ToString::to_string).collect();
        assert!(warnings.is_empty(), "{}", warnings.join("\n"));
    }
}

#[test]
fn the_games_pass_their_card_tests() {
    for Sample { path, fewest_tests, .. } in GAMES {
        let content = load(path);
        let failed = content.tests().filter_map(|test| Some(format!("{}\n{}", test.name(), test.run().err()?)));
        let failures: Vec<_> = failed.collect();
        assert!(failures.is_empty(), "{}", failures.join("\n"));
        assert!(content.tests().len() >= fewest_tests, "{path} has lost its tests");
    }
}

#[test]
fn random_play_ends_every_encounter_and_meets_every_card() {
    for Sample { path, games, most_rounds, .. } in GAMES {
        let content = load(path);
        let mut met = HashSet::new();
        for encounter in content.all::<EncounterId>() {
            for seed in 0..games {
                let game = play_at_random(&content, content.about(encounter).id(), seed, most_rounds);
                met.extend(game.state().cards().map(|(_, card)| card.kind()));
            }
        }
        let unmet = content.all::<CardKind>().into_iter().filter(|kind| !met.contains(kind));
        // An upgrade is met only if a random player happens to make it, and has a card test of its own.
        let unmet: Vec<_> = unmet.map(|kind| content.about(kind).id()).filter(|id| !id.ends_with("_plus")).collect();
        assert!(unmet.is_empty(), "no encounter of {path} has {unmet:?}");
    }
}

fn play_at_random(content: &Content, encounter: &str, seed: u64, most_rounds: u32) -> Game {
    let mut game = Game::new(content, Setup::encounter(encounter), seed).unwrap();
    let mut bot = Random::new(seed);
    while let Some(decision) = bot.decide(&game) {
        game.decide(&decision).unwrap_or_else(|error| panic!("{encounter}, seed {seed}: {error}"));
        assert!(game.state().turn().round <= most_rounds, "{encounter}, seed {seed}: a stalemate");
    }
    assert!(game.outcome().is_some(), "{encounter}, seed {seed}: nobody can act");
    game
}
