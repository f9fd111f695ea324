//! The sample games load cleanly, pass their own card tests, and can be played to the end.

use std::collections::HashSet;

use cardscript::bots::Random;
use cardscript::content::EncounterId;
use cardscript::{Bot, CardKind, Content, Game, Setup};

const GAMES: [&str; 2] = ["content/starter", "content/duel"];

/// Far below the round limit, which would end a stalemate as a draw.
const MOST_ROUNDS: u32 = 50;

fn load(path: &str) -> Content {
    Content::builder().load(path).unwrap_or_else(|mistakes| panic!("{mistakes}"))
}

#[test]
fn the_games_load_with_no_warning() {
    for path in GAMES {
        let warnings: Vec<_> = load(path).warnings().iter().map(ToString::to_string).collect();
        assert!(warnings.is_empty(), "{}", warnings.join("\n"));
    }
}

#[test]
fn the_games_pass_their_card_tests() {
    for path in GAMES {
        let content = load(path);
        let failed = content.tests().filter_map(|test| Some(format!("{}\n{}", test.name(), test.run().err()?)));
        let failures: Vec<_> = failed.collect();
        assert!(failures.is_empty(), "{}", failures.join("\n"));
        assert!(content.tests().len() > 30, "{path} has lost its tests");
    }
}

#[test]
fn random_play_ends_every_encounter_and_meets_every_card() {
    for path in GAMES {
        let content = load(path);
        let mut met = HashSet::new();
        for encounter in content.all::<EncounterId>() {
            for seed in 0..20 {
                let game = play_at_random(&content, content.about(encounter).id(), seed);
                met.extend(game.state().cards().map(|(_, card)| card.kind()));
            }
        }
        let unmet = content.all::<CardKind>().into_iter().filter(|kind| !met.contains(kind));
        let unmet: Vec<_> = unmet.map(|kind| content.about(kind).id()).collect();
        assert!(unmet.is_empty(), "no encounter of {path} has {unmet:?}");
    }
}

fn play_at_random(content: &Content, encounter: &str, seed: u64) -> Game {
    let mut game = Game::new(content, Setup::encounter(encounter), seed).unwrap();
    let mut bot = Random::new(seed);
    while let Some(decision) = bot.decide(&game) {
        game.decide(&decision).unwrap_or_else(|error| panic!("{encounter}, seed {seed}: {error}"));
        assert!(game.state().turn().round <= MOST_ROUNDS, "{encounter}, seed {seed}: a stalemate");
    }
    assert!(game.outcome().is_some(), "{encounter}, seed {seed}: nobody can act");
    game
}
