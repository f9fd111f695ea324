//! What earlier releases wrote still opens. The files in `tests/fixtures` never change.

use std::collections::BTreeSet;

use cardscript::save::{Opened, Replay, Save, SavedEntity, VerifyError};
use cardscript::state::ChangeKind;
use cardscript::{Choice, Content, EntitySetup, Game, GameStateDelta, QuestionKind, Setup, formats};

use crate::save_support::{FAIR, FORMATS, SHORE, edited, entity, run, through};

fn stored(game: &Game, number: usize, counter: &str) -> i32 {
    game.state().stored(entity(game, number), game.content().find(counter).unwrap())
}

fn open_fixtures(save: &Save, replay: &Replay, hero: &SavedEntity) {
    let (mut game, opened) = Game::load(&SHORE, save).unwrap();
    assert_eq!(opened, Opened::Exactly);
    assert_eq!(game.question().unwrap().candidates(), [Choice::Yes, Choice::No]);
    assert_eq!((stored(&game, 0, "gold"), stored(&game, 2, "HEALTH")), (4, 16));
    game.cancel().unwrap();
    assert_eq!(replay.verify(&SHORE).unwrap().state(), game.state());

    // That release gave cards no keys.
    let exported = game.export(entity(&game, 0)).unwrap();
    let mut keyless = formats::to_value(&exported.save()).unwrap();
    let keys = (0..exported.cards().len()).map(|card| format!("1.Cards.{card}.Key")).chain(["1.Keys".to_owned()]);
    keys.for_each(|path| drop(keyless.remove(path.split('.')).unwrap()));
    assert_eq!(formats::to_value(&EntitySetup::load(&SHORE, hero).unwrap().save()).unwrap(), keyless);
}

#[test]
fn the_fixtures_open() {
    for format in FORMATS {
        let [save, replay, hero] =
            ["save", "replay", "entity"].map(|name| format!("tests/fixtures/{name}.{}", format.extension()));
        open_fixtures(&formats::load(save).unwrap(), &formats::load(replay).unwrap(), &formats::load(hero).unwrap());
    }
}

#[test]
#[cfg(feature = "json")]
fn the_fixtures_open_through_another_serde_format_that_sorts_keys() {
    fn sorted<T: serde::de::DeserializeOwned>(name: &str) -> T {
        let bytes = std::fs::read(format!("tests/fixtures/{name}.json")).unwrap();
        let mut json: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
        json.sort_all_objects();
        serde_json::from_value(json).unwrap()
    }
    open_fixtures(&sorted("save"), &sorted("replay"), &sorted("entity"));
}

#[test]
fn saves_made_in_mid_action_open_exactly() {
    let saves: Vec<Save> = formats::load("tests/fixtures/mid-action.bits").unwrap();
    assert!(saves.len() > 100);
    for save in saves {
        let (game, opened) = Game::load(&SHORE, &save).unwrap();
        assert_eq!((opened, game.is_busy()), (Opened::Exactly, true));
        assert_eq!(game.save(), save);
    }
}

#[test]
fn a_delta_with_every_kind_of_change_reads_and_writes_as_the_same_bits() {
    let bytes = std::fs::read("tests/fixtures/delta.bits").unwrap();
    let delta = GameStateDelta::from_bits(&SHORE, &bytes).unwrap();
    assert_eq!(delta.to_bits(&SHORE), bytes);

    let mut state = Game::new(&SHORE, Setup::encounter("shore"), 7).unwrap().state().clone();
    delta.apply(&mut state).unwrap();
    let end: Save = formats::load("tests/fixtures/delta-end.bits").unwrap();
    assert_eq!(&state, Game::load(&SHORE, &end).unwrap().0.state());

    // The innermost name before a change's values.
    let kind = |debugged: &str| debugged.split([' ', '(']).find(|name| *name != "Field").unwrap().to_owned();
    let kinds: BTreeSet<_> = delta.changes().iter().map(|change| kind(&format!("{:?}", change.kind()))).collect();
    assert_eq!(kinds.len(), 16, "{kinds:?}");
}

fn whole_delta(replay: &Replay) -> GameStateDelta {
    replay.watch(&FAIR).unwrap().flat_map(|action| action.unwrap().delta().changes().to_vec()).collect()
}

fn fact_kinds(delta: &GameStateDelta) -> BTreeSet<String> {
    let facts = delta.changes().iter().filter_map(|change| match change.kind() {
        ChangeKind::Fact { fact, .. } => Some(format!("{fact:?}").split(' ').next()?.to_owned()),
        _ => None,
    });
    facts.collect()
}

#[test]
fn a_game_at_a_table_opens_with_every_kind_of_fact() {
    for format in FORMATS {
        let save: Save = formats::load(format!("tests/fixtures/table-save.{}", format.extension())).unwrap();
        let (game, opened) = Game::load(&FAIR, &save).unwrap();
        assert_eq!((opened, game.question().unwrap().kind()), (Opened::Exactly, QuestionKind::Response));
    }
    let bytes = std::fs::read("tests/fixtures/table-delta.bits").unwrap();
    let delta = GameStateDelta::from_bits(&FAIR, &bytes).unwrap();
    assert_eq!((delta.to_bits(&FAIR), fact_kinds(&delta).len()), (bytes, 23));
    for extension in ["hex", "bits"] {
        let replay: Replay = formats::load(format!("tests/fixtures/table-replay.{extension}")).unwrap();
        assert!(replay.verify(&FAIR).unwrap().outcome().is_some());
        assert_eq!(whole_delta(&replay), delta);
    }
}

fn corrected_pack() -> Content {
    Content::builder().load("tests/fixtures/corrected-pack.hex").unwrap()
}

/// Whether the replay's first difference is put down to corrected rules.
fn blames_the_rules(replay: &Replay, content: &Content) -> bool {
    let error = replay.verify(content).unwrap_err();
    let VerifyError::Differs { corrected, .. } = error else { panic!("{error}") };
    assert_eq!(error.to_string().ends_with("; the rules were corrected since it was recorded"), corrected);
    corrected
}

#[test]
fn a_replay_that_meets_a_corrected_rule_plays_back_and_says_why_it_differs() {
    let content = corrected_pack();
    let old: Replay = formats::load("tests/fixtures/rules-0-replay.hex").unwrap();
    assert_eq!(old.watch(&content).unwrap().map(Result::unwrap).count(), 2);
    for &format in FORMATS {
        assert!(blames_the_rules(&through(format, &old), &content));
    }
    let marked: Replay = formats::load("tests/fixtures/rules-1-replay.hex").unwrap();
    assert_eq!(stored(&marked.verify(&content).unwrap(), 0, "morale"), 0);
}

#[test]
fn what_the_present_rules_recorded_is_not_put_down_to_a_correction() {
    let old: Replay = formats::load("tests/fixtures/replay.hex").unwrap();
    let mut game = old.verify(&SHORE).unwrap();
    let mut replays = [Replay::new(&game), old];
    run(&mut game, "[GAIN: 1 gold]");
    for replay in &mut replays {
        replay.record(&game);
        let last = format!("1.Actions.{}.Changes", replay.len() - 1);
        let damaged = formats::from_value(&edited(formats::to_value(replay).unwrap(), &[(&last, "[]")])).unwrap();
        assert!(!blames_the_rules(&damaged, &SHORE));
    }
}

#[test]
fn a_save_that_meets_a_corrected_rule_opens_before_its_action_and_says_why() {
    let content = corrected_pack();
    let (game, opened) = Game::load(&content, &formats::load("tests/fixtures/rules-0-save.hex").unwrap()).unwrap();
    assert_eq!((opened, game.is_busy(), stored(&game, 0, "HEALTH")), (Opened::WithCorrectedRules, false, 9));
    assert!(opened.to_string().starts_with("the rules were corrected"));

    let (game, opened) = Game::load(&content, &formats::load("tests/fixtures/rules-1-save.hex").unwrap()).unwrap();
    assert_eq!((opened, game.question().is_some(), game.is_stepping()), (Opened::Exactly, true, false));
}

#[test]
fn words_for_players_do_not_decide_whether_a_save_opens_exactly() {
    let pack = include_str!("../fixtures/named-pack.hex");
    let load = |pack: &str, save: &Save| {
        let content = Content::builder().load_from(&[("pack.hex", pack), ("de.ftl", "card-wick = Docht")][..]);
        Game::load(&content.unwrap(), save).unwrap()
    };
    let (game, opened) = load(pack, &formats::load("tests/fixtures/named-save.hex").unwrap());
    assert_eq!((opened, game.question().is_some()), (Opened::Exactly, true));

    let reworded =
        pack.replace("Name: \"", "Name: \"Old ").replace("Text: \"", "Plural: 'Many', Article: an, Text: \"Lo! ");
    let reworded =
        reworded.replace("oil]\"", "oil]\", {Text: 'Fill {n}'}").replace("Tag(light", "Tag(light, {Article: an}");
    let (again, opened) = load(&reworded, &game.save());
    assert_eq!((opened, again.question().is_some()), (Opened::Exactly, true));
    assert_eq!(load(&pack.replace("DAMAGE: 1", "DAMAGE: 2"), &game.save()).1, Opened::AtActionStart);
}

#[test]
fn a_save_that_lists_its_named_values_opens_when_they_have_moved() {
    let save: Save = formats::load("tests/fixtures/values-save.hex").unwrap();
    let (game, opened) = Game::load(&FAIR, &save).unwrap();
    assert_eq!((opened, stored(&game, 1, "suit")), (Opened::Exactly, 2));

    let moved = include_str!("../fixtures/table-pack.hex").replace("[sun, moon]", "[moon, sun]");
    let (game, _) = Game::load(&Content::builder().load_text(&moved).unwrap(), &save).unwrap();
    assert_eq!(stored(&game, 1, "suit"), 1);
}
