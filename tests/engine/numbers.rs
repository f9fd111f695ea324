//! Questions that ask for a number, as a host, a client, a save and a bot meet them.

use cardscript::save::{Opened, Replay};
use cardscript::view::Viewer;
use cardscript::{Action, Bot, Choice, Content, Context, Decision, Game, QuestionKind, Setup, bots};

use crate::save_support::{FORMATS, through};

/// The hero has played a card that asks for two numbers, and deals the first and then the second.
fn asking(ends: &str) -> (Game, Replay) {
    let pack = r#"
        Card(bid, {Script: "[REPEAT: 2][CHOOSENUMBER: ENDS][DAMAGE: RESULT]"})
        Entity(hero, {Player, Health: 9, Zones: {hand: [bid]}}); Entity(rat, {Health: 2000000000})
        Encounter(den, {Sides: [[hero], [rat]]})"#;
    let content = Content::builder().load_text(&pack.replace("ENDS", ends)).unwrap();
    let mut game = Game::new(&content, Setup::encounter("den"), 1).unwrap();
    game.act(Action::Start).unwrap();
    let replay = Replay::new(&game);
    game.act(game.legal_actions().remove(0)).unwrap();
    (game, replay)
}

fn answer(game: &mut Game, number: i32) {
    game.answer(&[Choice::Number(number)]).unwrap();
    game.resolve().unwrap();
}

fn dealt(game: &Game) -> i32 {
    2_000_000_000 - game.state().entities().last().unwrap().1.health()
}

#[test]
fn a_small_range_lists_its_answers() {
    let (game, _) = asking("(-1) HEALTH/9");
    let question = game.question().unwrap();
    assert_eq!((question.kind(), question.numbers(), question.picks()), (QuestionKind::Number, Some(-1..=1), 1..=1));
    assert_eq!(question.answers().unwrap(), [-1, 0, 1].map(|number| [Choice::Number(number)]));
    assert_eq!(question.first_answer(), [Choice::Number(-1)]);
    assert_eq!(game.question_text().unwrap().as_str(), "Choose a number from -1 to 1.");
    assert_eq!(game.choice_text(Choice::Number(-1)).as_str(), "-1");
}

#[test]
fn a_huge_range_is_not_listed_and_takes_every_number() {
    let (mut game, _) = asking("(-2147483647) 2147483647");
    let question = game.question().unwrap().clone();
    assert_eq!((question.candidates(), question.answers()), (&[][..], None));
    assert_eq!(question.sample(|_| 0), [Choice::Number(-i32::MAX)]);
    assert_eq!(question.sample(|count| count - 1), [Choice::Number(i32::MAX)]);
    assert_eq!(question.choice(usize::MAX), None);
    let refusal = game.answer(&[Choice::Number(i32::MIN)]).unwrap_err();
    assert_eq!(refusal.to_string(), "the answer must be a whole number from -2147483647 to 2147483647");
    answer(&mut game, 1_234_567_890);
    assert_eq!(dealt(&game), 1_234_567_890);
}

#[test]
fn a_client_answers_with_an_index_from_the_lowest() {
    let (mut game, _) = asking("3 1000000");
    let seen = game.view_question(Viewer::Host).unwrap();
    assert_eq!((seen.numbers, seen.candidates.len(), seen.fewest, seen.most), (Some((3, 1_000_000)), 0, 1, 1));
    FORMATS.iter().for_each(|&format| assert_eq!(through(format, &seen), seen));
    for wrong in [&[999_998][..], &[u32::MAX], &[], &[0, 1]] {
        assert!(game.answer_as(Viewer::Host, wrong).is_err(), "{wrong:?}");
    }
    game.answer_as(Viewer::Host, &[999_997]).unwrap();
    game.resolve().unwrap();
    assert_eq!(dealt(&game), 1_000_000);
}

#[test]
fn saves_and_replays_keep_the_numbers() {
    let (mut game, mut replay) = asking("(-50) 1000000");
    answer(&mut game, -7);
    let saves: Vec<_> = FORMATS.iter().map(|&format| through(format, &game.save())).collect();
    let open = game.question().cloned();
    answer(&mut game, 70_000);
    replay.record(&game);
    for (&format, save) in FORMATS.iter().zip(saves) {
        let (mut loaded, opened) = Game::load(game.content(), &save).unwrap();
        assert_eq!((opened, loaded.question()), (Opened::Exactly, open.as_ref()));
        answer(&mut loaded, 70_000);
        assert_eq!(loaded.state(), game.state());
        assert_eq!(through(format, &replay).verify(game.content()).unwrap().state(), game.state());
    }
}

#[test]
fn bots_answer_within_the_range_and_the_greedy_one_picks_the_best() {
    let (mut game, _) = asking("0 5");
    game.cancel().unwrap();
    let script = game.content().parse("[SET: 20 MAXHEALTH ALLFOES][CHOOSENUMBER: 0 5][DAMAGE: RESULT]").unwrap();
    let run = script.bind(&game, Context::new(game.player().unwrap())).unwrap();
    game.act(run).unwrap();
    assert_eq!(bots::Greedy::new(0).decide(&game), Some(Decision::Answer(vec![Choice::Number(5)])));

    let (game, _) = asking("10 1000000000");
    let all: [Box<dyn Bot>; 3] =
        [Box::new(bots::Search::new(0).iterations(20)), Box::new(bots::Random::new(0)), Box::new(bots::Greedy::new(0))];
    for mut bot in all {
        let Some(Decision::Answer(picks)) = bot.decide(&game) else { panic!("no answer") };
        assert!(game.question().unwrap().accepts(&picks), "{picks:?}");
    }
}
