//! Rewards, shops and rests.

use cardscript::bots::{Greedy, Random, Search};
use cardscript::save::{Opened, Replay};
use cardscript::{Bot, Outcome, PlayError};

use super::*;

fn camp() -> Game {
    let mut game = Game::new(&CONTENT, Setup::between_fights(defined("hero").health(10)), 1).unwrap();
    game.keep_history(5);
    game
}

#[test]
fn it_has_no_start_no_turn_and_no_outcome() {
    let mut game = camp();
    assert_eq!(game.legal_actions(), [Action::Play { card: card(&game, "tonic"), target: None }]);
    assert_eq!([Action::Start, Action::EndTurn].map(|it| game.act(it)), [const { Err(PlayError::BetweenFights) }; 2]);
    assert_eq!(game.can_end_turn(), Err(PlayError::BetweenFights));
    run(&mut game, "[ENDTURN][SUMMON: rat][KILL: SUMMONED]");
    let looping = script(&game, "hero", "[WHILE: 1][HEAL: 0]");
    assert!(game.act(looping).is_err());
    assert_eq!((game.outcome(), game.state().turn().round, game.state().is_between_fights()), (None, 0, true));
    assert_eq!((deck(&game), export(&game).stored(counter("block"))), (AS_DEFINED.into(), 0));

    let of_a_rat = Game::new(&CONTENT, Setup::between_fights(defined("rat")), 1).unwrap();
    assert_eq!(of_a_rat.legal_actions(), []);
}

#[test]
fn all_that_is_done_lasts_with_its_triggers_questions_saves_and_undo() {
    let mut game = camp();
    let mut replay = Replay::new(&game);
    game.act(game.legal_actions().remove(0)).unwrap();
    replay.record(&game);
    let reward = "[GAIN: 5 gold][GAIN: 2 heat][CARDTARGET: deck(IT IS jab)][CHOOSECARDS: 1][UPGRADE]\
        [GENERATECARD: bone][MOVE: belt]";
    assert_eq!(run(&mut game, reward), Step::Asks);

    let (mut game, opened) = Game::load(&CONTENT, &game.save()).unwrap();
    game.keep_history(5);
    game.answer(&game.question().unwrap().first_answer()).and(game.resolve()).unwrap();
    replay.record(&game);
    let values = ["HEALTH", "gold", "heat"].map(|id| export(&game).stored(counter(id)));
    assert_eq!((opened, deck(&game), values), (Opened::Exactly, "cross guard jab belt:bone".into(), [14, 5, 2]));
    assert_eq!(export(&replay.verify(&CONTENT).unwrap()), export(&game));
    assert_eq!(export(&game).cards()[0].1.key(), Some("#1"));
    game.undo().unwrap();
    assert_eq!(deck(&game), "jab guard jab");
}

#[test]
fn a_shops_unsold_wares_and_what_was_only_lent_stay_behind() {
    let mut game = camp();
    run(&mut game, "[GENERATECARD: bone 3][MOVE: pit][CARDTARGET: pit 1][MOVE: belt]");
    run(&mut game, "[UNTIL: EncounterEnd][GAIN: 4 MAXHEALTH][GAIN: -2 energy][GAIN: 3 block][GAIN: 5 heat deck]");
    let values = ["MAXHEALTH", "energy", "block"].map(|id| export(&game).stored(counter(id)));
    assert_eq!((deck(&game), values, of_first(&game, "heat")), (format!("{AS_DEFINED} belt:bone"), [30, 2, 0], 1));
}

#[test]
fn bots_decide_there_as_long_as_there_is_something_to_decide() {
    let bots: [Box<dyn Bot>; 3] = [Box::new(Random::new(1)), Box::new(Greedy::new(1)), Box::new(Search::new(1))];
    for mut bot in bots {
        let mut game = camp();
        run(&mut game, "[CARDTARGET: deck][CHOOSECARDS: 1][REMOVE]");
        while let Some(decision) = bot.decide(&game) {
            game.decide(&decision).unwrap();
        }
        assert_eq!((export(&game).cards().len(), export(&game).stored(CounterId::HEALTH)), (2, 13));
    }
}

#[test]
fn a_hero_who_dies_there_is_defeated_and_no_encounter_ends() {
    let mut game = Game::new(
        &CONTENT,
        Setup::between_fights(defined("hero")).with(1, defined("rat").counter(counter("idol"), 1)),
        1,
    )
    .unwrap();
    run(&mut game, "[LOSEHEALTH: 99 SELF]");
    assert_eq!((game.outcome(), export(&game).is_alive()), (Some(Outcome::Defeat), false));
    assert_eq!(game.counter(entity(&game, "rat"), counter("energy")), 0);
    assert_eq!(Game::load(&CONTENT, &game.save()).unwrap().0.state(), game.state());
}
