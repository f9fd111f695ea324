//! What no card test can check of the table, abilities and responses.

use cardscript::save::Opened;
use cardscript::{
    Action, CardSetup, Content, Context, CounterId, EntityId, EntitySetup, Game, Outcome, PlayError, Price, Setup,
    Step, ZoneId,
};

const NAMES: &str = "Resource(gold); Card(a); Card(b); Card(c); Entity(rat, {Health: 9})\n";

fn load(pack: &str) -> Content {
    Content::builder().load_text(&format!("{NAMES}{pack}")).unwrap_or_else(|mistakes| panic!("{mistakes}"))
}

fn started(content: &Content, seed: u64) -> Game {
    let mut game = Game::new(content, Setup::encounter("e"), seed).unwrap();
    game.act(Action::Start).unwrap();
    game
}

fn run(game: &mut Game, script: &str) -> Step {
    let ready = game.content().parse(script).unwrap().bind(game, Context::new(game.player().unwrap())).unwrap();
    game.act(ready).unwrap()
}

fn value(game: &Game, expression: &str) -> i32 {
    game.evaluate(game.player().unwrap(), expression).unwrap().whole().unwrap()
}

fn ids(game: &Game, owner: EntityId, zone: &str) -> String {
    let cards = game.state().zone(owner, game.content().find(zone).unwrap());
    cards.iter().map(|&card| game.narrator().card(card)).collect()
}

#[test]
fn the_start_shuffles_the_zones_that_say_so_and_the_tables_last() {
    let hero =
        "Entity(hero, {Player, Zones: {deck: {a: 3, b: 3, c: 3}}}); Zone(row, {Shared}); Zone(bag, {Shared, Shuffled})";
    let with = |table| load(&format!("{hero}; Encounter(e, {{Sides: hero, Table: {{Zones: {{{table}}}}}}})"));
    let (laid, bare) = (started(&with("row: {a: 3, b: 3, c: 3}, bag: {a: 3, b: 3, c: 3}"), 1), started(&with(""), 1));
    let hero = laid.player().unwrap();
    assert_eq!((hero.number(), laid.state().table().map(EntityId::number)), (1, Some(0)));
    assert_eq!(ids(&laid, hero, "row"), "aaabbbccc");
    assert_ne!(ids(&laid, hero, "bag"), "aaabbbccc");
    assert_eq!(ids(&laid, hero, "deck"), ids(&bare, hero, "deck"));
}

#[test]
fn a_player_with_a_hand_is_asked_even_with_no_response_unless_the_pack_says_not_to() {
    let pack = "Card(parry, {Response: {On: IncomingDamage}}); Entity(hero, {Player, Health: 9, Zones: {hand: [a]}})
        Encounter(e, {Sides: [[hero], [hero]]})\n";
    let mut game = started(&load(pack), 0);
    assert_eq!(run(&mut game, "[DAMAGE: 2]"), Step::Asks);
    let question = game.question().unwrap();
    assert!(question.is_formality() && question.asked().number() == 1 && question.accepts(&[]));
    assert_eq!(question.occasion().unwrap().amount, 2.into());
    assert_eq!(run(&mut started(&load(&format!("{pack}Settings({{AskOnlyHolders}})")), 0), "[DAMAGE: 2]"), Step::Idle);
    assert_eq!(run(&mut started(&load(&pack.replace("[hero]]", "[rat]]")), 0), "[DAMAGE: 2 SELF]"), Step::Idle);
}

#[test]
fn abilities_are_listed_priced_and_refused_with_a_reason() {
    let content = load(
        "Rule(r, {For: Players, Abilities: [{Id: dig, PerTurn: 1, Cost: {gold: 2}, Script: '[DAMAGE: 1]'}],
            Modifiers: [{Value: CanEndTurn, Becomes: '0', Why: 'Dig first.'},
                {Value: AbilityCost, Becomes: 'VALUE - 1'}]})
        Entity(hero, {Player, Counters: {gold: 5}}); Encounter(e, {Sides: [[hero], [rat, rat]]})",
    );
    let (mut game, gold) = (started(&content, 0), content.find::<CounterId>("gold").unwrap());
    let [what] = game.abilities()[..] else { panic!("{:?}", game.abilities()) };
    assert_eq!(game.ability_cost(what), [(gold, Price::Amount(1))]);
    assert!(matches!(game.legal_actions()[..], [Action::Use { .. }, Action::Use { .. }]));
    assert_eq!(game.act(Action::EndTurn).unwrap_err().to_string(), "Dig first.");
    assert_eq!(game.can_end_turn().unwrap_err().to_string(), "Dig first.");

    game.act(game.legal_actions().remove(0)).unwrap();
    assert_eq!((game.can_use(what), game.legal_actions()), (Err(PlayError::UsedUp), vec![Action::EndTurn]));
    let stranger = cardscript::Use { holder: game.state().entities().last().unwrap().0.into(), ..what };
    assert_eq!(game.act(Action::Use { what: stranger, target: None }), Err(PlayError::NoAbility));
}

#[test]
fn a_turn_that_cannot_be_ended_and_whose_actions_all_loop_is_stuck() {
    let content = load(
        "Rule(r, {Modifiers: [{Value: CanEndTurn, Becomes: '0'}]}); Card(spin, {Script: '[WHILE: 1][GAIN: 1 gold]'})
        Settings({StepLimit: 50}); Entity(hero, {Player, Zones: {hand: [spin]}})
        Encounter(e, {Sides: [[hero], [rat]]})",
    );
    let mut game = started(&content, 0);
    game.act(game.legal_actions().remove(0)).unwrap();
    assert_eq!((game.outcome(), game.stuck().is_some()), (Some(Outcome::Draw), true));
}

#[test]
fn a_host_lays_the_table_by_edits_and_cannot_give_it_what_is_not_shared() {
    let content = load("Zone(row, {Shared}); Resource(pot, {Shared}); Entity(hero, {Player})");
    let (hero, row, pot) = (EntitySetup::named(&content, "hero").unwrap(), content.find("row"), content.find("pot"));
    assert!(Game::new(&content, Setup::new().with(1, hero.clone().counter(pot.unwrap(), 1)), 0).is_err());

    let (mut game, card) =
        (Game::new(&content, Setup::new().with(1, hero), 0).unwrap(), CardSetup::named(&content, "a"));
    let (table, card) = (game.state().table().unwrap(), card.unwrap());
    assert!(game.edit(|edit| edit.add_card(table, ZoneId::HAND, &card)).is_err() && game.export(table).is_err());
    game.edit(|edit| edit.add_card(table, row.unwrap(), &card).and(edit.set_counter(table, pot.unwrap(), 4))).unwrap();
    game.act(Action::Start).unwrap();
    run(&mut game, "[CARDTARGET: row][MOVE: hand]");
    assert_eq!((value(&game, "EMPTYPILES(row)"), value(&game, "pot")), (1, 4));
}

#[test]
fn an_aura_of_health_does_not_add_up_from_fight_to_fight() {
    let content = load(
        "Rule(r, {Modifiers: [{Value: MAXHEALTH, Becomes: 'VALUE + 5'}]}); Entity(hero, {Player, Health: 10})
        Encounter(e, {Sides: [[hero], [rat]]})",
    );
    let mut game = started(&content, 0);
    run(&mut game, "[DAMAGE: 3 SELF]");
    let hero = game.export(game.player().unwrap()).unwrap();
    let mut next = Game::new(&content, Setup::encounter("e").led_by(1, hero), 0).unwrap();
    next.act(Action::Start).unwrap();
    assert_eq!((value(&next, "HEALTH"), value(&next, "MAXHEALTH")), (12, 15));
}

#[test]
fn a_save_opens_when_its_pack_comes_to_share_a_zone_or_stops_and_forgets_what_is_deleted() {
    let rest = "Entity(hero, {Player, Health: 9, Zones: {hand: [a, b]}}); Encounter(e, {Sides: [[hero], [hero]]})";
    let (own, shared) =
        (load(&format!("Zone(row); Link(foe_of); {rest}")), load(&format!("Zone(row, {{Shared}}); {rest}")));
    let mut game = started(&own, 0);
    run(&mut game, "[LINK: foe_of ALLFOES][BY: EVERYONE][CARDTARGET: hand 1][MOVE: row]");

    let (mut game, opened) = Game::load(&shared, &game.save()).unwrap();
    assert_eq!((opened, game.state().table().map(EntityId::number)), (Opened::WithChangedContent, Some(2)));
    assert_eq!((value(&game, "COUNT(row)"), value(&game, "COUNT(row.OWNER)")), (2, 2));
    assert_eq!(Game::load(&shared, &game.save()).unwrap().0.state(), game.state());

    run(&mut game, "[CARDTARGET: hand][MOVE: row]");
    let (game, _) = Game::load(&own, &game.save()).unwrap();
    assert_eq!((value(&game, "COUNT(row)"), value(&game, "COUNT(ALLFOES.row)")), (2, 1));
    assert_eq!(Game::load(&own, &game.save()).unwrap().0.state(), game.state());
}

#[test]
fn a_save_keeps_the_order_of_deaths_and_who_summoned_and_leads_whom() {
    let content = load(
        "Entity(pup, {Minion, Health: 1}); Card(call, {Script: '[SUMMON: pup]'})
        Entity(hero, {Player, Health: 9, Zones: {hand: [call]}})
        Encounter(e, {Sides: [[rat, pup, pup, pup], [hero]]})",
    );
    let mut game = started(&content, 0);
    game.act(game.legal_actions().remove(0)).unwrap();
    run(&mut game, "[KILL: LAST(ALLFOES)][KILL: LAST(ALLFOES)][TAKECONTROL: LAST(ALLFOES)]");
    let (loaded, _) = Game::load(&content, &game.save()).unwrap();
    assert_eq!((loaded.state(), loaded.state().fallen()), (game.state(), game.state().fallen()));
    assert_eq!(loaded.state().fallen().iter().map(|it| it.number()).collect::<Vec<_>>(), [3, 2]);
    assert_eq!((value(&loaded, "ALLALLIES.CARD IS call"), value(&loaded, "COUNT(ALLALLIES.LEADER)")), (1, 1));
}
