//! A run of many fights: what a hero takes from one to the next.

mod between;
mod keys;
mod model;
mod stored;

use std::sync::LazyLock;

use cardscript::command::{ActsOn, Next, Op, Spec};
use cardscript::{
    Action, CardId, CardSetup, Content, Context, CounterId, EntityId, EntitySetup, Game, Position, Setup, Step, ZoneId,
};

const PACK: &str = r#"
    Resource(gold, {Lasting}); Resource(level, {Lasting}); Resource(energy); Resource(heat)
    Status(block); Zone(belt); Zone(pit, {Shared})
    Status(idol, {Lasting, Triggers: [
        {On: Gained, Counter: gold, Script: "[HEAL: 1 SELF]"},
        {On: EncounterStart, Script: "[GAIN: 5 block]"},
        {On: EncounterEnd, Script: "[GAIN: 7 energy]"},
    ]})
    Status(echo, {Triggers: [{On: CardMoved, To: exile, Script: "[MAY][GENERATECARD: wound][MOVE: discard]"}]})
    Status(undying, {Triggers: [{On: IncomingDeath, Script: "[CANCEL]"}]})
    Card(jab, {Upgrade: cross, Counters: {level: 1, heat: 1}, Script: "[DAMAGE: 1 ALLFOES]"})
    Card(cross, {Upgrade: hook, Counters: {level: 3, heat: 2}}); Card(hook)
    Card(guard); Card(tonic, {Script: "[HEAL: 3][REMOVE]"}); Card(wound); Card(sheep); Card(bone)
    Entity(hero, {Player, Health: 30, Counters: {energy: 2, idol: 1}, Zones: {deck: [jab, guard, jab], hand: [tonic]}})
    Entity(rat, {Health: 50, Zones: {deck: [bone]}}); Entity(dog, {Minion, Health: 3, Zones: {deck: [bone]}})
    Entity(ghost, {Player})
    Encounter(cellar, {Sides: [[hero], [rat]]})
"#;
const AS_DEFINED: &str = "jab guard jab hand:tonic";

static CONTENT: LazyLock<Content> = LazyLock::new(|| load(PACK));

fn load(pack: &str) -> Content {
    let burn = Spec::new("BURN").acts_on(ActsOn::Selection).handler(|cx| Next::Last(Op::destroy(cx.who())));
    Content::builder().command(burn).load_text(pack).unwrap()
}

fn defined(id: &str) -> EntitySetup {
    EntitySetup::named(&CONTENT, id).unwrap()
}

fn new_card(id: &str) -> CardSetup {
    CardSetup::named(&CONTENT, id).unwrap()
}

fn fight_in(content: &Content, hero: EntitySetup) -> Game {
    let mut game = Game::new(content, Setup::encounter("cellar").led_by(1, hero), 3).unwrap();
    game.keep_history(20);
    game.act(Action::Start).unwrap();
    game
}

fn fight() -> Game {
    fight_in(&CONTENT, defined("hero"))
}

fn entity(game: &Game, id: &str) -> EntityId {
    game.state().entities().find(|(_, it)| game.content().about(it.kind()).id() == id).unwrap().0
}

fn card(game: &Game, id: &str) -> CardId {
    game.state().cards().find(|(_, it)| game.content().about(it.kind()).id() == id).unwrap().0
}

fn script(game: &Game, who: &str, text: &str) -> Action {
    game.content().parse(text).unwrap().bind(game, Context::new(entity(game, who))).unwrap().into()
}

fn run(game: &mut Game, text: &str) -> Step {
    game.act(script(game, "hero", text)).unwrap()
}

fn export(game: &Game) -> EntitySetup {
    game.export(entity(game, "hero")).unwrap()
}

/// Each with its zone, unless that is the deck.
fn cards_of(game: &Game, who: &str) -> String {
    let content = game.content();
    let word = |(zone, card): &(ZoneId, CardSetup)| {
        format!("{}:{}", content.about(*zone).id(), content.about(card.kind()).id()).replace("deck:", "")
    };
    game.export(entity(game, who)).unwrap().cards().iter().map(word).collect::<Vec<_>>().join(" ")
}

fn deck(game: &Game) -> String {
    cards_of(game, "hero")
}

fn counter(id: &str) -> CounterId {
    CONTENT.find(id).unwrap()
}

fn of_first(game: &Game, id: &str) -> i32 {
    export(game).cards()[0].1.stored(counter(id))
}

/// What playing all its jabs gains in the next fight.
fn heat_from_jabs(hero: EntitySetup) -> i32 {
    let mut next = fight_in(&CONTENT, hero);
    run(&mut next, "[CARDTARGET: OWNED(IT IS jab)][PLAY]");
    next.counter(entity(&next, "hero"), counter("heat"))
}

#[test]
fn a_fights_leftovers_stay_behind() {
    let mut game = fight();
    let brought = export(&game);
    for mess in [
        "[GENERATECARD: wound 4][MOVE: hand]",
        "[CARDTARGET: OWNED(IT IS jab)][UPGRADE][GAIN: 4 heat CARDS][GRANT][GAIN: 1 heat]",
        "[CARDTARGET: OWNED(IT IS cross) 1][TRANSFORM: sheep][MOVE: pit]",
        "[CARDTARGET: OWNED(IT IS cross)][COPYCARDS][MOVE: discard]",
        "[CARDTARGET: OWNED(IT IS guard)][MOVE: hand ALLFOES]",
        "[CARDTARGET: OWNED(IT IS tonic)][REMOVE]",
        "[CARDTARGET: ALLFOES.deck][MOVE: hand SELF][SUMMON: dog]",
    ] {
        run(&mut game, mess);
        assert_eq!(export(&game).cards(), brought.cards(), "{mess}");
    }
    assert_eq!((deck(&game), cards_of(&game, "rat")), (AS_DEFINED.into(), "bone".into()));
}

#[test]
fn a_minion_keeps_the_cards_that_it_brought_to_its_leaders_deck() {
    let game = Game::new(&CONTENT, Setup::encounter("cellar").with(1, defined("dog")), 0).unwrap();
    assert_eq!((deck(&game), cards_of(&game, "dog")), (AS_DEFINED.into(), "bone".into()));
}

#[test]
fn lasting_counters_last_and_the_others_are_as_they_were_brought() {
    let mut game = fight();
    run(&mut game, "[GAIN: 9 gold][SET: 0 energy][GAIN: 4 MAXHEALTH][LOSEHEALTH: 8 SELF][SET: 3 idol]");
    run(&mut game, "[UNTIL: RoundEnd][GAIN: 5 level][GAIN: 6 MAXHEALTH][GAIN: -3 idol]");
    let values = |hero: &EntitySetup| {
        ["HEALTH", "MAXHEALTH", "gold", "level", "idol", "energy", "block"].map(|id| hero.stored(counter(id)))
    };
    assert_eq!(values(&export(&game)), [22, 34, 9, 0, 3, 2, 0]);
    let picked = export(&game).counter(counter("gold"), 1).keep_counters(|it| it != counter("level"));
    assert_eq!(values(&picked), [22, 34, 1, 0, 0, 0, 5]);
}

#[test]
fn in_a_pack_with_nothing_lasting_an_entitys_counters_carry_and_its_cards_do_not() {
    let content = load(&PACK.replace("Lasting,", "").replace("Lasting", ""));
    let mut game = fight_in(&content, EntitySetup::named(&content, "hero").unwrap());
    run(&mut game, "[GAIN: 9 gold][GAIN: 4 level OWNED]");
    assert_eq!(["gold", "block"].map(|id| export(&game).stored(counter(id))), [9, 5]);
    assert_eq!(of_first(&game, "level"), 1);
}

#[test]
fn a_card_grows_by_what_it_gained_while_it_was_itself() {
    let mut game = fight();
    run(&mut game, "[CARDTARGET: OWNED(IT IS jab)][GAIN: 4 level CARDS][GAIN: 4 heat CARDS][UPGRADE]");
    assert_eq!((of_first(&game, "level"), of_first(&game, "heat")), (5, 1));
    run(&mut game, "[CARDTARGET: OWNED(IT IS cross)][GAIN: 1 level CARDS][TRANSFORM: sheep][GAIN: 50 level CARDS]");
    assert_eq!((deck(&game), of_first(&game, "level")), (AS_DEFINED.into(), 6));

    let mut next = fight_in(&CONTENT, export(&game));
    run(&mut next, "[CARDTARGET: OWNED(IT IS jab)][GAIN: 2 level CARDS][REMOVE]");
    assert_eq!(of_first(&next, "level"), 8);
}

#[test]
fn what_is_done_for_the_run_lasts() {
    for (who, done, expected) in [
        ("hero", "[FORTHERUN][GENERATECARD: wound][MOVE: hand]", "jab guard jab hand:tonic wound"),
        (
            "hero",
            "[FORTHERUN][GENERATECARD: wound 3][CHOOSERANDOMLY][MOVE: belt]",
            "jab guard jab hand:tonic belt:wound",
        ),
        ("hero", "[FORTHERUN][CARDTARGET: hand][COPYCARDS][PLAY]", "jab guard jab hand:tonic tonic"),
        ("rat", "[FORTHERUN][GENERATECARD: wound][MOVE: discard FOE]", "jab guard jab hand:tonic wound"),
        ("rat", "[FORTHERUN][CARDTARGET: ALLFOES.hand][MOVE: exile SELF]", "jab guard jab"),
        ("hero", "[FORTHERUN][CARDTARGET: ALLFOES.deck][MOVE: hand SELF]", "jab guard jab hand:tonic bone"),
        ("hero", "[CARDTARGET: deck(IT IS guard)][FORTHERUN][REMOVE]", "jab jab hand:tonic"),
        ("hero", "[CARDTARGET: deck(IT IS jab)][FORTHERUN][BURN]", "guard hand:tonic"),
        ("hero", "[CARDTARGET: deck][FORTHERUN][UPGRADE]", "cross guard cross hand:tonic"),
        ("hero", "[CARDTARGET: deck][UPGRADE][FORTHERUN][UPGRADE]", "cross guard cross hand:tonic"),
        ("hero", "[CARDTARGET: hand]<[FORTHERUN][TRANSFORM: sheep]>[TRANSFORM: bone]", "jab guard jab hand:sheep"),
        ("hero", "[FORTHERUN][DELAY: OwnerEndsTurn][CARDTARGET: hand][REMOVE]", "jab guard jab"),
        ("hero", "[GENERATECARD: jab][MOVE: hand][FORTHERUN][UPGRADE][MOVE: discard]", AS_DEFINED),
        ("hero", "[GENERATECARD: bone][MOVE: hand][FORTHERUN][MOVE: deck]", "jab guard jab hand:tonic bone"),
        ("hero", "[GENERATECARD: bone][MOVE: pit][FORTHERUN][MOVE: hand]", "jab guard jab hand:tonic bone"),
        ("hero", "[CARDTARGET: ALLFOES.deck][MOVE: hand SELF][FORTHERUN][ADD]", "jab guard jab hand:tonic bone"),
        (
            "hero",
            "[GENERATECARD: bone][MOVE: discard][CARDTARGET: hand][MOVE: discard][FORTHERUN][DRAW: 9]",
            AS_DEFINED,
        ),
        ("hero", "[CARDTARGET: hand][FORTHERUN][MOVE: pit]", "jab guard jab"),
        ("hero", "[CARDTARGET: hand][FORTHERUN][MOVE: pit][MOVE: belt]", "jab guard jab belt:tonic"),
        ("hero", "[FORTHERUN][HEAL: 1][RESET][CARDTARGET: hand][REMOVE]", AS_DEFINED),
        ("hero", "[CARDTARGET: deck]<[FORTHERUN][GRANT][REMOVE]>[PLAY]", AS_DEFINED),
        ("hero", "[FORTHERUN][SUMMON: dog]", AS_DEFINED),
    ] {
        let mut game = fight();
        game.act(script(&game, who, done)).unwrap();
        game.act(Action::EndTurn).unwrap();
        assert_eq!(deck(&game), expected, "{done}");
        game.undo().and(game.undo()).unwrap();
        assert_eq!(export(&game), export(&fight()), "{done}");
    }
}

#[test]
fn of_a_cards_grants_only_those_for_the_run_go_on() {
    let mut game = fight();
    run(&mut game, "[CARDTARGET: deck]<[GRANT][GAIN: 10 heat]><[FORTHERUN][GRANT][GAIN: 1 heat]>[TRANSFORM: sheep]");
    assert_eq!(heat_from_jabs(export(&game)), 2);
}

#[test]
fn an_upgrade_for_the_run_keeps_what_lasts_and_nothing_else() {
    let mut game = fight();
    run(&mut game, "[CARDTARGET: deck][GAIN: 4 level CARDS][GAIN: 4 heat CARDS][FORTHERUN][UPGRADE]");
    assert_eq!((of_first(&game, "level"), of_first(&game, "heat")), (7, 2));
}

#[test]
fn triggers_are_not_for_the_run_and_neither_stepping_nor_a_cancel_leaves_a_trace() {
    let mut start = fight();
    run(&mut start, "[GAIN: 1 echo]");
    let action = script(&start, "hero", "[FORTHERUN][GENERATECARD: bone 2][MOVE: exile]");
    let [stepped, resolved] = [Game::step, Game::resolve].map(|go| {
        let mut game = start.clone();
        game.begin(&action).unwrap();
        while game.is_busy() {
            game = Game::load(&CONTENT, &game.save()).unwrap().0;
            let mut cancelled = game.clone();
            cancelled.cancel().unwrap();
            assert_eq!(export(&cancelled), export(&start));
            if go(&mut game).unwrap() == Step::Asks {
                game.answer(&game.question().unwrap().first_answer()).unwrap();
            }
        }
        game
    });
    assert_eq!(stepped.evaluate(entity(&stepped, "hero"), "COUNT(discard)").unwrap(), 2.into());
    assert_eq!((deck(&stepped), stepped.state()), ("jab guard jab hand:tonic bone bone".into(), resolved.state()));
}

#[test]
fn what_an_edit_does_to_a_card_lasts_but_for_a_move_among_its_owners_zones() {
    let mut game = fight();
    let ([hero, rat], [jab, guard, tonic, bone]) =
        (["hero", "rat"].map(|id| entity(&game, id)), ["jab", "guard", "tonic", "bone"].map(|id| card(&game, id)));
    run(&mut game, "[CARDTARGET: deck][GRANT][GAIN: 10 heat]");
    let hot = CONTENT.parse_for(cardscript::script::Place::Card, "[GAIN: THIS.heat heat]").unwrap();
    game.edit(|edit| {
        edit.set_script(jab, hot)?;
        edit.set_counter(jab, counter("heat"), 6)?;
        edit.move_card(jab, hero, ZoneId::HAND, Position::Top)?;
        edit.remove_card(guard)?;
        edit.move_card(tonic, rat, ZoneId::DECK, Position::Top)?;
        edit.move_card(bone, hero, ZoneId::DISCARD, Position::Top)?;
        edit.add_card(hero, ZoneId::HAND, &new_card("sheep"))
    })
    .unwrap();
    run(&mut game, "[CARDTARGET: OWNED][REMOVE]");
    assert_eq!((deck(&game), cards_of(&game, "rat")), ("jab jab discard:bone hand:sheep".into(), "tonic".into()));
    assert_eq!(heat_from_jabs(export(&game)), 6);

    game.undo().and(game.undo()).unwrap();
    assert!(game.edit(|edit| edit.remove_card(guard).and(edit.remove_card(guard))).is_err());
    assert_eq!(export(&game), export(&fight()));
}

#[test]
fn an_edit_lasts_even_where_the_fight_had_made_the_card_so() {
    let mut game = fight();
    let jab = card(&game, "jab");
    run(&mut game, "[GAIN: 4 heat OWNED]");
    game.edit(|edit| edit.set_counter(jab, counter("heat"), 5)).unwrap();
    assert_eq!(of_first(&game, "heat"), 5);

    game.edit(|edit| edit.set_script(jab, CONTENT.parse("[GAIN: 1 heat]").unwrap())).unwrap();
    run(&mut game, "[CARDTARGET: OWNED][UPGRADE]");
    game.edit(|edit| edit.set_script(jab, None)).unwrap();
    assert_eq!(heat_from_jabs(export(&game)), 0);
}

#[test]
fn an_edit_in_the_inspector_lasts_too() {
    let mut game = fight();
    let mut tree = game.inspect();
    tree.set("Entities.1.Zones.hand.0.Kind".split('.'), "sheep".parse().unwrap()).unwrap();
    tree.set("Entities.1.Zones.exile".split('.'), "[{Kind: bone}]".parse().unwrap()).unwrap();
    game.edit_inspected(&tree).unwrap();
    assert_eq!(deck(&game), "jab guard jab hand:sheep exile:bone");
}

#[test]
fn one_who_joins_by_an_edit_leaves_as_it_came() {
    let mut game = Game::new(&CONTENT, Setup::new().with(2, defined("rat")), 0).unwrap();
    game.edit(|edit| edit.add_entity(1, &defined("hero"))).unwrap();
    run(&mut game, "[GAIN: 3 energy][CARDTARGET: OWNED][REMOVE]");
    assert_eq!((deck(&game), export(&game).stored(counter("energy"))), (AS_DEFINED.into(), 2));
}

#[test]
fn the_dead_stay_dead_until_they_are_given_health() {
    let enters = |hero: EntitySetup| Game::new(&CONTENT, Setup::between_fights(hero), 0).map(drop);
    for id in ["hero", "ghost"] {
        let mut game = fight_in(&CONTENT, defined(id));
        game.act(script(&game, id, "[KILL: SELF]")).unwrap();
        let dead = EntitySetup::load(&CONTENT, &game.export(entity(&game, id)).unwrap().save()).unwrap();
        assert!(!dead.is_alive());
        assert_eq!(
            enters(dead.clone()).unwrap_err().to_string(),
            format!("`{id}` is dead: give it health to bring it back")
        );
        assert!(fight().edit(|edit| edit.add_entity(1, &dead)).is_err());
        enters(dead.health(1)).unwrap();
    }
    assert!(enters(defined("hero").health(0)).is_err());
    assert!(enters(defined("hero").counter(CounterId::MAX_HEALTH, 0)).is_err());

    let mut game = fight();
    run(&mut game, "[GAIN: 1 undying][LOSEHEALTH: 99 SELF]");
    assert_eq!((export(&game).is_alive(), export(&game).stored(CounterId::HEALTH)), (true, 1));
}

#[test]
fn a_pack_is_told_what_will_not_last() {
    let said = |more: &str| match Content::builder()
        .load_text(&format!("Resource(gold); Resource(xp, {{Lasting}}); {more}"))
    {
        Ok(content) => content.warnings().iter().map(|it| it.message().to_owned()).collect::<Vec<_>>().join("; "),
        Err(errors) => errors.to_string(),
    };
    for (script, warning) in [
        ("[FORTHERUN][REMOVE][GAIN: 1 xp][GAIN: 1 MAXHEALTH]", ""),
        ("[FORTHERUN][GRANT][GAIN: 1 gold][FORTHERUN][REMOVE]", ""),
        ("[REMOVE][FORTHERUN]", "this FORTHERUN has nothing to make last"),
        ("<[FORTHERUN][DRAW: 1]>[REMOVE]", "this FORTHERUN has nothing to make last"),
        ("[FORTHERUN][GAIN: 1 gold THIS]", "FORTHERUN is for cards, and does not make `gold` last"),
        ("[FORTHERUN][DESTINATION: exile]", "this FORTHERUN has nothing to make last"),
        ("[FORTHERUN][MOVE: exile]", "a card that FORTHERUN puts in `exile` starts the next fight in the deck"),
        ("[FORTHERUN]<[FORTHERUN][REMOVE]>", "an earlier FORTHERUN covers this already"),
    ] {
        assert_eq!(said(&format!("Card(a, {{Script: '{script}'}})")), warning, "{script}");
    }
    assert!(said("Resource(pot, {Shared, Lasting})").contains("a shared resource cannot be `Lasting`"));
}

#[test]
fn a_packs_own_fortherun_is_its_own() {
    let content = load(&format!("{PACK}\nAlias(FORTHERUN, [], '[GAIN: 1 heat]'); Resource(lasting)"));
    let mut game = fight_in(&content, EntitySetup::named(&content, "hero").unwrap());
    run(&mut game, "[FORTHERUN][CARDTARGET: hand][REMOVE]");
    assert_eq!((deck(&game), game.counter(entity(&game, "hero"), counter("heat"))), (AS_DEFINED.into(), 1));
}

#[test]
fn one_that_lives_only_by_a_modifier_of_its_most_health_goes_on_alive() {
    let content = load(
        r#"Rule(stout, {Modifiers: [{Value: MAXHEALTH, Becomes: "VALUE + 1"}]})
        Entity(hero, {Player, Health: 9}); Entity(rat, {Health: 9}); Encounter(cellar, {Sides: [[hero], [rat]]})"#,
    );
    let mut game = fight_in(&content, EntitySetup::named(&content, "hero").unwrap());
    run(&mut game, "[SET: 0 MAXHEALTH]");
    assert!(game.state()[entity(&game, "hero")].is_alive() && export(&game).is_alive());
}
