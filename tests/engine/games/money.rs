//! The benchmark `money.hex` is the game that pyminion plays.

use cardscript::bots::Recipe;
use cardscript::{Game, Outcome, Setup};

use super::load;

const PACK: &str = "benches/money.hex";
const GAMES: u32 = 300;

#[test]
fn its_card_tests_pass() {
    let content = load(PACK);
    assert!(content.warnings().is_empty());
    assert_eq!(content.tests().map(|test| test.run().unwrap()).count(), 5);
}

/// Each bound is three standard errors.
#[test]
fn its_outcomes_are_near_those_of_pyminion() {
    let content = load(PACK);
    let recipes = ["hauler", "hoarder"].map(|name| Recipe::named(&content, name).unwrap());
    let play = |seed: u64| {
        let mut game = Game::new(&content, Setup::encounter("money"), seed).unwrap();
        let mut bots = recipes.each_ref().map(|recipe| recipe.bot(seed));
        while game.outcome().is_none() {
            let side = game.decider().map_or(1, |player| game.state()[player].side());
            let decision = bots[side as usize - 1].decide(&game).unwrap();
            game.decide(&decision).unwrap();
        }
        (game.outcome(), game.state().turn().round)
    };
    let (ends, games): (Vec<_>, _) = ((0..GAMES.into()).map(play).collect(), f64::from(GAMES));
    for (outcome, wanted) in [(Outcome::Won(1), 0.474), (Outcome::Won(2), 0.219), (Outcome::Draw, 0.307)] {
        let share = ends.iter().filter(|end| end.0 == Some(outcome)).count() as f64 / games;
        assert!((share - wanted).abs() < 3.0 * (wanted * (1.0 - wanted) / games).sqrt(), "{outcome:?}: {share}");
    }
    let turns = ends.iter().map(|end| f64::from(end.1)).sum::<f64>() / games;
    let variance = ends.iter().map(|end| (f64::from(end.1) - turns).powi(2)).sum::<f64>() / games;
    assert!((turns - 16.53).abs() < 3.0 * (variance / games).sqrt(), "{turns} turns");
}
