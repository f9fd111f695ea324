//! What grows with a large game is bounded, and says so where something is left out.

use cardscript::view::{Candidate, Change, Delta, Viewer};
use cardscript::{Action, CardSetup, Content, Context, Game, Limit, PlayError, Setup, Step, ZoneId};

fn many(word: &str, count: usize) -> String {
    vec![word; count].join(", ")
}

fn new_game(more: &str, zones: &str, foes: usize) -> Result<Game, PlayError> {
    let pack = format!(
        r#"{more}
        Resource(gold); Card(jab, {{Script: "[DAMAGE: 1]"}})
        Entity(hero, {{Player, Health: 9, Zones: {{{zones}}}}}); Entity(rat, {{Health: 9}})
        Encounter(pit, {{Sides: [[hero], [{}]]}})"#,
        many("rat", foes)
    );
    let mut game = Game::new(&Content::builder().load_text(&pack).unwrap(), Setup::encounter("pit"), 0)?;
    game.act(Action::Start).map(|_| game)
}

fn run(game: &mut Game, script: &str) -> Result<Step, PlayError> {
    game.act(game.content().parse(script).unwrap().bind(game, Context::new(game.player().unwrap()))?)
}

fn limit_of<T>(result: Result<T, PlayError>) -> Option<Limit> {
    if let Err(PlayError::Limit { limit, .. }) = result { Some(limit) } else { None }
}

#[test]
fn a_delta_too_large_is_skipped_but_for_its_signals() {
    let mut game = new_game("", &format!("discard: [{}]", many("jab", 500)), 1).unwrap();
    let mut view = game.view(Viewer::Host);
    run(&mut game, "[SIGNAL: first]<[REPEAT: 300][SHUFFLE: discard]>[GAIN: 3 gold][SIGNAL: last]").unwrap();
    let delta = game.view_delta(Viewer::Host);
    assert!(view.apply(&delta).is_err());
    let changes: Vec<_> = delta.effects.iter().flat_map(|effect| &effect.changes).collect();
    let [Change::Skipped, Change::Signal(one, _), Change::Signal(two, _)] = changes[..] else { panic!("{changes:?}") };
    assert_eq!([one, two], ["first", "last"]);
}

#[test]
fn signals_that_do_not_fit_are_counted_and_a_journal_is_bounded_in_bytes() {
    let (mut game, text) = (new_game("", "", 1).unwrap(), "x".repeat(100_000));
    run(&mut game, &format!("[REPEAT: 500][SIGNAL: say \"{text}\"]")).unwrap();
    let delta = game.view_delta(Viewer::Host);
    let changes: Vec<_> = delta.effects.iter().flat_map(|effect| &effect.changes).collect();
    let [Change::Skipped, kept @ .., Change::Missed(missed)] = &changes[..] else {
        panic!("{} changes", changes.len())
    };
    assert!(kept.len() > 100 && kept.len() as u64 + missed == 500 && delta.bytes() < 2 * Delta::MOST_BYTES);
    assert_eq!(limit_of(run(&mut game, &format!("[REPEAT: 3000][SIGNAL: say \"{text}\"]"))), Some(Limit::Work));
}

#[test]
fn the_history_drops_its_oldest_entries_to_keep_within_its_bytes() {
    let mut game = new_game("", "", 1).unwrap();
    game.keep_history(1000);
    let say = |times| format!("[REPEAT: {times}][SIGNAL: say \"{}\"]", "x".repeat(10_000));
    (0..10).for_each(|_| assert!(run(&mut game, &say(2000)).is_ok()));
    assert_eq!(game.undoable(), 3);
    run(&mut game, &say(8000)).unwrap();
    assert_eq!((game.undoable(), game.undo(), game.redoable()), (1, Ok(()), 1));
}

#[test]
fn past_100_000_actions_each_card_is_still_listed_once() {
    let mut game = new_game("", &format!("hand: [{}]", many("jab", 300)), 1000).unwrap();
    let mut actions = game.legal_actions();
    assert_eq!((actions.len(), actions.pop()), (100 * 1000 + 200 + 1, Some(Action::EndTurn)));
    assert_eq!(game.act(actions.pop().unwrap()), Ok(Step::Asks));
}

#[test]
fn a_game_has_only_so_many_triggers() {
    let triggers = many(r#"{On: Healed, In: [hand], Script: "[GAIN: 1 gold]"}"#, 2000);
    let mut game = new_game(&format!("Card(ornate, {{Triggers: [{triggers}]}})"), "", 1).unwrap();
    assert_eq!(limit_of(run(&mut game, "[GENERATECARD: ornate 1001][MOVE: exile]")), Some(Limit::Listeners));
}

#[test]
fn cards_that_have_left_the_game_cost_a_request_no_memory() {
    let token =
        r#"Card(mote, {Triggers: [{On: CardDrawn, Script: "[GAIN: 1 gold]"}, {On: Hit, In: [hand], Script: ""}]})"#;
    let bytes_with = |gone: usize| {
        let mut game = new_game(token, "hand: [jab], deck: [jab]", 1).unwrap();
        run(&mut game, &format!("[GENERATECARD: mote {gone}][MOVE: hand][REMOVE]")).unwrap();
        run(&mut game, "[GENERATECARD: mote][MOVE: hand]").unwrap();
        let requests = allocation_counter::measure(|| {
            let hero = game.player().unwrap();
            game.preview_as(hero, &game.offers(hero)[0].action).unwrap();
            run(&mut game, "[DAMAGE: 1]").unwrap();
            assert_eq!(game.view_delta(hero).effects.len(), 1);
        });
        requests.bytes_total
    };
    let (few, more) = (bytes_with(300), bytes_with(20_000));
    assert!(more < few + few / 4, "{few} bytes and {more}");
}

#[test]
fn a_question_of_many_options_is_worded_whole() {
    let options: String = (1..=10_000).map(|amount| format!("<[GAIN: {amount} gold]>")).collect();
    let mut game = new_game("", "", 1).unwrap();
    assert_eq!(run(&mut game, &format!("[CHOOSEONE]{options}")), Ok(Step::Asks));
    let candidates = game.view_question(Viewer::Host).unwrap().candidates;
    assert_eq!(candidates.len(), 10_000);
    assert_eq!(candidates[9_999], Candidate::Option(10_000, "Gain 10000 Gold.".to_owned()));
}

#[test]
fn the_estimate_of_a_view_counts_the_scripts_that_it_would_show() {
    let mut game = new_game("", "", 1).unwrap();
    let (hero, before) = (game.player().unwrap(), game.view_bytes(Viewer::Host));
    let mut card = CardSetup::named(game.content(), "jab").unwrap();
    card.set_script(game.content().parse(&format!("[SIGNAL: say \"{}\"]", "x".repeat(10_000))).unwrap());
    game.edit(|edit| edit.add_card(hero, ZoneId::DISCARD, &card)).unwrap();
    run(&mut game, "[REPEAT: 3][CARDTARGET: discard][COPYCARDS][MOVE: discard]").unwrap();
    let shown = format!("{:?}", game.view(Viewer::Host)).matches(&"x".repeat(10_000)).count();
    assert!(shown >= 8 && (game.view_bytes(Viewer::Host) - before) / 10_000 == shown, "{shown}");
}
