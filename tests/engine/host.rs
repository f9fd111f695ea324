//! What a host does besides running scripts.

use cardscript::{Action, CardSetup, Content, Context, EntitySetup, Game, PlayError, Price, Setup, Step, Stop, ZoneId};

use crate::table::Table;

#[test]
fn legal_actions_list_each_target() {
    let table = Table::new();
    let (jab, storm) = (table.in_hand("jab"), table.in_hand("storm"));
    let [first, second] = table.rats.map(|rat| Action::Play { card: jab, target: Some(rat) });
    assert_eq!(
        table.game.legal_actions(),
        [first, second, Action::Play { card: storm, target: None }, Action::EndTurn]
    );
}

#[test]
fn the_host_learns_what_a_card_costs_and_why_it_cannot_be_played() {
    let mut table = Table::new();
    let (smash, energy) = (table.in_hand("smash"), table.counter("energy"));
    assert_eq!(table.game.can_play(smash).unwrap_err().to_string(), "it takes 5 Energy, and there is 3");
    assert!(matches!(table.game.can_play(table.in_hand("bribe")), Err(PlayError::Requirement { statement: 0, .. })));
    table.run("[APPLY: 2 thrift SELF]");
    assert_eq!((table.game.cost(smash), table.game.can_play(smash)), (vec![(energy, Price::Amount(3))], Ok(())));
    assert_eq!(table.game.cost(table.in_hand("storm")), [(energy, Price::X)]);
}

#[test]
fn an_intent_is_previewed_through_every_trigger() {
    let mut table = Table::new();
    table.run("[APPLY: 3 block SELF]");
    let (preview, mut after) = (table.game.preview_intent(table.rats[0]).unwrap(), table.game.state().clone());
    preview.delta().apply(&mut after).unwrap();
    assert_eq!((preview.stop(), after[table.hero].health(), table.health(table.hero)), (Stop::Finished, 49, 50));
}

#[test]
fn an_edit_is_all_or_nothing() {
    let mut table = Table::new();
    let (before, hero, gold) = (table.game.state().clone(), table.hero, table.counter("gold"));
    let rat = EntitySetup::named(&table.content, "rat").unwrap();
    let edited = table.game.edit(|edit| {
        edit.set_counter(hero, gold, 5)?;
        edit.add_entity(2, &rat)?;
        edit.add_entity(0, &rat)
    });
    assert!(edited.is_err());
    assert_eq!(table.game.state(), &before);
}

#[test]
fn one_card_takes_a_changed_script() {
    let mut table = Table::new();
    let jab = table.in_hand("jab");
    let better = table.content.script(table.game.state()[jab].kind()).unwrap().replace_argument(0, 0, "9").unwrap();
    table.game.edit(|edit| edit.set_script(jab, better)).unwrap();
    table.game.act(Action::Play { card: jab, target: Some(table.rats[0]) }).unwrap();
    table.run("[DRAW: 2]");
    table.game.act(Action::Play { card: table.in_hand("jab"), target: Some(table.rats[1]) }).unwrap();
    assert_eq!(table.rats.map(|rat| table.health(rat)), [21, 24]);
}

#[test]
fn an_exported_hero_keeps_its_counters_and_its_grants_for_the_run() {
    let mut table = Table::new();
    let (jab, level) = (table.in_hand("jab"), table.content.find("level").unwrap());
    table.game.edit(|edit| edit.set_counter(jab, level, 2)).unwrap();
    table.run(
        "[LOSEHEALTH: 8 SELF][APPLY: 4 block SELF][CARDTARGET: hand(IT IS jab)]\
               [GAIN: 5 level CARDS][FORTHERUN][GRANT][GAIN: THIS.level gold]",
    );
    let hero = table.game.export(table.hero).unwrap().keep_counters(|counter| !table.content.is_status(counter));
    let hero = hero.card(ZoneId::HAND, CardSetup::named(&table.content, "smash").unwrap());
    table.game = Game::new(&table.content, Setup::encounter("cellar").led_by(1, hero), 2).unwrap();
    table.game.act(Action::Start).unwrap();
    table.game.act(Action::Play { card: table.in_hand("jab"), target: Some(table.rats[0]) }).unwrap();
    let expected = "HEALTH = 42 AND block = 0 AND gold = 2 AND COUNT(hand(IT IS smash)) = 2";
    assert_eq!(table.game.evaluate(table.hero, expected).unwrap(), true.into());
}

#[test]
fn whole_actions_are_undone_and_redone() {
    let mut table = Table::new();
    assert!(table.game.undo().is_err());
    table.game.keep_history(2);
    let mut states = vec![table.game.state().clone()];
    for script in ["[SHUFFLE: hand]", "[DAMAGE: 2d6 RANDOMFOE]", "[DAMAGE: 99 ALLFOES]"] {
        table.run(script);
        states.push(table.game.state().clone());
    }
    for earlier in [2, 1] {
        table.game.undo().unwrap();
        assert_eq!(table.game.state(), &states[earlier]);
    }
    assert!(table.game.undo().is_err());
    table.game.redo().unwrap();
    assert_eq!(table.game.state(), &states[2]);
    table.run("[GAIN: 1 gold]");
    assert!(table.game.redo().is_err());
}

#[test]
fn a_misspelt_encounter_gets_the_nearest_name() {
    let error = Game::new(&Table::new().content, Setup::encounter("celar"), 0).unwrap_err();
    assert_eq!(error.to_string(), "there is no encounter `celar`: did you mean `cellar`?");
}

#[test]
fn a_game_can_cross_threads() {
    fn is_plain_data<T: Clone + Send + Sync + 'static>(game: T) -> T {
        std::thread::spawn(move || game).join().unwrap()
    }
    let game = Table::new().game;
    assert_eq!(is_plain_data(game.clone()).state(), game.state());
}

#[test]
fn an_entity_with_a_faulty_card_is_not_half_added() {
    let (mut table, other) = (Table::new(), Table::new());
    let (before, stray) = (table.game.state().clone(), CardSetup::named(&other.content, "jab").unwrap());
    let hero = EntitySetup::named(&table.content, "hero").unwrap().card(ZoneId::DECK, stray);
    assert!(table.game.edit(|edit| Ok(edit.add_entity(1, &hero))).unwrap().is_err());
    assert_eq!(*table.game.state(), before);
    assert_eq!(hero.health(999).stored(cardscript::CounterId::HEALTH), 50);
}

#[test]
fn a_draw_whose_trigger_fills_the_hand_refills_the_deck_whether_or_not_it_pauses() {
    let pack = r#"
        Zone(hand, {Limit: 1}); Card(jab); Entity(rat, {Health: 9}); Encounter(cellar, {Sides: [[hero], [rat]]})
        Entity(hero, {Player, Health: 9, Zones: {discard: [jab, jab]}, Triggers: [
            {On: IncomingDraw, Script: "[GENERATECARD: jab][MOVE: hand]"},
        ]})
    "#;
    let content = Content::builder().load_text(pack).unwrap();
    for go in [Game::step, Game::resolve] {
        let mut game = Game::new(&content, Setup::encounter("cellar"), 1).unwrap();
        game.act(Action::Start).unwrap();
        let (hero, _) = game.state().entities().next().unwrap();
        game.begin(content.parse("[DRAW: 2]").unwrap().bind(&game, Context::new(hero)).unwrap()).unwrap();
        while go(&mut game).unwrap() != Step::Idle {}
        let piles = [ZoneId::HAND, ZoneId::DECK, ZoneId::DISCARD].map(|zone| game.state().zone(hero, zone).len());
        assert_eq!(piles, [1, 2, 0]);
    }
}
