//! Saves, replays and saved entities that name definitions which have been renamed since.

mod every;

use cardscript::content::EncounterId;
use cardscript::save::{Opened, Replay};
use cardscript::{Action, CardKind, Content, EntitySetup, Game, Setup};

use crate::save_support::*;

const CAST: &str =
    "Entity(hero, {Player, Health: 9}); Entity(rat, {Health: 9}); Encounter(pit, {Sides: [[hero], [rat]]})";

fn pack(text: &str) -> Content {
    Content::builder().load_text(&format!("{text}\n{CAST}")).unwrap_or_else(|mistakes| panic!("{mistakes}"))
}

fn played(before: &str, script: &str) -> Game {
    let mut game = Game::new(&pack(before), Setup::encounter("pit"), 0).unwrap();
    game.act(Action::Start).unwrap();
    run(&mut game, script);
    game
}

/// The game after that script, in the pack as it is `after`.
fn opened(before: &str, script: &str, after: &str) -> Game {
    let (game, opened) = Game::load(&pack(after), &played(before, script).save()).unwrap();
    assert_eq!(opened, Opened::WithChangedContent);
    assert_eq!(Game::load(game.content(), &game.save()).unwrap().0.state(), game.state());
    game
}

fn at(game: &Game, path: &str) -> String {
    let tree = game.inspect();
    let found = tree.get(path.split('.')).unwrap_or_else(|_| panic!("{path} is not in {tree}"));
    found.as_text().map_or(found.to_string(), str::to_owned)
}

fn mistakes(text: &str) -> Vec<(String, String)> {
    let found = Content::builder().load_text(text).map_or_else(|it| it.to_vec(), |content| content.diagnostics());
    found.iter().map(|it| (it.message().to_owned(), it.hint().unwrap_or_default().to_owned())).collect()
}

#[test]
fn a_named_value_keeps_its_name_when_its_number_changes() {
    let before = "Resource(suit, {Lasting, Values: [sun, moon, star]}); Resource(gold); Card(pip)";
    let script = "[SET: moon suit][GAIN: 2 gold][FORTHERUN][GENERATECARD: pip][MOVE: hand][SET: star suit CARDS]";
    let after = before.replace("sun, moon, star", "comet, sun, nova, moon");
    let game = opened(before, script, &after);
    let numbers = ["Counters.suit", "Counters.gold", "Zones.hand.0.Counters.suit"];
    // `star` is gone, or has become `nova`, so its number stays.
    assert_eq!(numbers.map(|path| at(&game, &format!("Entities.0.{path}"))), ["4", "2", "3"]);

    let old = played(before, script);
    let hero = EntitySetup::load(game.content(), &old.export(old.player().unwrap()).unwrap().save()).unwrap();
    assert_eq!(hero.stored(game.content().find("suit").unwrap()), 4);
}

#[test]
fn a_stored_script_gets_new_ids_only_where_it_has_ids() {
    let before = "Resource(gold); Resource(score); Zone(bag); Link(pal); Event(omen); Card(gem, {Tags: [shiny]})
        Entity(gold, {Health: 1}); Alias(LOOT, [n], '[GAIN: $n gold]')";
    let after = "Resource(coin, {FormerIds: [gold]}); Resource(points, {FormerIds: [older, score]})
        Zone(sack, {FormerIds: bag}); Link(mate, {FormerIds: [pal]}); Event(sign, {FormerIds: [omen]})
        Card(jewel, {Tags: [bright], FormerIds: [gem]}); Tag(bright, {FormerIds: [shiny]}); Entity(gold, {Health: 1})";
    for (then, now) in [
        (
            "[GAIN: GOLD 1][SUMMON: gold][SIGNAL: gold gold \"gold\"]",
            "[GAIN: coin 1][SUMMON: gold][SIGNAL: gold coin \"gold\"]",
        ),
        ("[HEAL: COUNTCURRENCY_gold+SELF.score SELF]", "[HEAL: COUNTCURRENCY_coin+SELF.points SELF]"),
        ("[CARDTARGET: pal.bag(IT IS gem OR IT IS shiny)]", "[CARDTARGET: mate.sack(IT IS jewel OR IT IS bright)]"),
        ("[GENERATECARD: gem][MOVE: bag][LINK: pal SELF]", "[GENERATECARD: jewel][MOVE: sack][LINK: mate SELF]"),
        ("[DELAY: omen][AS: shiny][LOOT: 2]", "[DELAY: sign][AS: bright][GAIN: 2 coin]"),
        ("[LET: older 1][HEAL: older+gold SELF]", "[LET: older 1][HEAL: older+coin SELF]"),
    ] {
        let game = opened(before, &format!("[DELAY: RoundEnd]{then}"), after);
        assert_eq!(at(&game, "Delays.0.Body.Text"), format!("[DELAY: RoundEnd]{now}"));
    }
}

#[test]
fn a_script_written_into_a_save_may_use_a_renamed_alias() {
    let save = played("Resource(gold)", "[DELAY: RoundEnd][GAIN: 1 gold]").save();
    let text =
        cardscript::formats::hex::line(&save).unwrap().replace("GAIN: 1 gold", "LOOT: gold COUNTSTACKSSELF_gold");
    let after =
        "Resource(coin, {FormerIds: [gold]}); Alias(PLUNDER, [what, n], '[GAIN: $n+1 $what]', {FormerIds: [LOOT]})";
    let (game, _) = Game::load(&pack(after), &cardscript::formats::hex::parse(&text).unwrap()[0]).unwrap();
    assert_eq!(at(&game, "Delays.0.Body.Text"), "[DELAY: RoundEnd][GAIN: COUNTSTACKSSELF_coin+1 coin]");
}

#[test]
fn what_has_left_the_game_is_renamed_and_not_pruned() {
    let before = "Resource(wear); Card(gem, {Counters: {wear: 2}}); Entity(imp, {Health: 1, Zones: {hand: [gem]}})";
    let after = "Resource(age, {FormerIds: [wear]}); Card(jewel, {FormerIds: [gem]})
        Entity(sprite, {Health: 1, FormerIds: [imp]})";
    let game = opened(before, "[GENERATECARD: gem][REMOVE][SUMMON: imp][KILL: SUMMONED]", after);
    let found = ["0.Gone.0.Kind", "0.Gone.0.Counters.age", "2.Kind", "2.Zones.hand.0.Kind"];
    assert_eq!(found.map(|path| at(&game, &format!("Entities.{path}"))), ["jewel", "2", "sprite", "jewel"]);
}

#[test]
fn definitions_that_are_merged_add_up() {
    let before = "Status(rot, {Lasting}); Status(mould, {Lasting}); Zone(bag); Card(a); Card(b)";
    let after =
        "Status(rot, {Lasting, FormerIds: [mould]}); Zone(hand, {FormerIds: [bag]}); Card(c, {FormerIds: [a, b]})";
    let script = "[GAIN: 2 rot][GAIN: 3 mould][GENERATECARD: a][MOVE: bag][GENERATECARD: b][MOVE: hand]";
    let game = opened(before, script, after);
    let hero = entity(&game, 0);
    assert_eq!(game.evaluate(hero, "10*rot + COUNT(hand(IT IS c))").unwrap().whole(), Some(52));

    let saved = played(before, script).export(hero).unwrap().save();
    let setup = Setup::encounter("pit").led_by(1, EntitySetup::load(game.content(), &saved).unwrap());
    assert_eq!(at(&Game::new(game.content(), setup, 0).unwrap(), "Entities.0.Counters.rot"), "5");
}

#[test]
fn the_cards_of_an_each_follow_it_and_heirs_do_not() {
    let before = "Resource(suit, {Values: [red, blue]}); Card(pip, {Each: {suit: [red, blue]}}); Card(jab)";
    let after = "Resource(suit, {Values: [red, cyan]}); Card(spot, {Each: {suit: [red, cyan]}, FormerIds: [pip]})
        Card(spot_cyan, {FormerIds: [pip_blue]}); Card(heir, {Base: poke}); Card(poke, {FormerIds: [jab]})";
    let script = ["pip_red", "pip_blue", "jab"].map(|id| format!("[GENERATECARD: {id}][MOVE: hand]")).concat();
    let game = opened(before, &format!("{script}[DELAY: RoundEnd][CARDTARGET: hand(IT IS pip)]"), after);
    let kinds = [0, 1, 2].map(|place| at(&game, &format!("Entities.0.Zones.hand.{place}.Kind")));
    assert_eq!(kinds, ["spot_red", "spot_cyan", "poke"]);
    assert!(at(&game, "Delays.0.Body.Text").ends_with("hand(IT IS spot)]"));
}

#[test]
fn an_ability_keeps_its_uses_and_its_unfinished_action() {
    let rule = |rule, ability| {
        format!("Rule({rule} For: Players, Abilities: [{{{ability}, PerGame: 2, Script: '[MAY][HEAL: 1]'}}]}})")
    };
    let mut game = played(&rule("camp, {", "Id: rest"), "");
    let (mut replay, rest) = (Replay::new(&game), game.legal_actions().remove(0));
    game.act(rest.clone()).unwrap();
    game.answer(&game.question().unwrap().first_answer()).unwrap();
    game.resolve().unwrap();
    replay.record(&game);
    game.act(rest).unwrap();

    let after = pack(&rule("inn, {FormerIds: [camp],", "Id: sleep, FormerIds: [rest]"));
    replay.verify(&after).unwrap();
    let (mut game, opened) = Game::load(&after, &game.save()).unwrap();
    assert_eq!(opened, Opened::AtActionStart);
    game.act(game.dropped_action().unwrap()).unwrap();
    game.answer(&game.question().unwrap().first_answer()).unwrap();
    game.resolve().unwrap();
    assert_eq!(game.legal_actions(), [Action::EndTurn]);
}

#[test]
fn a_game_that_got_stuck_in_a_renamed_rule_is_verified() {
    let rule = |start| {
        format!(
            "Settings({{StepLimit: 50}})
            Rule({start} Triggers: [{{On: OwnerEndsTurn, Script: '[REPEAT: 99][HEAL: 1 SELF]'}}]}})"
        )
    };
    let mut game = played(&rule("whirl, {"), "");
    let mut replay = Replay::new(&game);
    game.act(Action::EndTurn).unwrap();
    replay.record(&game);
    assert!(replay.verify(&pack(&rule("spin, {FormerIds: [whirl],"))).unwrap().stuck().unwrap().contains("`spin`"));
}

#[test]
fn former_ids_are_no_part_of_the_fingerprint_and_find_nothing_for_the_host() {
    let card = |former| format!("Card(jab, {{{former} Abilities: [{{{former} Id: a, In: [hand], Script: ''}}]}})");
    let content = pack(&(card("FormerIds: [poke],") + "; Encounter(den, {Sides: hero, FormerIds: [lair]})"));
    assert_eq!(content.fingerprint(), pack(&(card("") + "; Encounter(den, {Sides: hero})")).fingerprint());
    assert_eq!((content.find::<CardKind>("poke"), content.find::<EncounterId>("lair")), (None, None));
    let refused = Game::new(&content, Setup::encounter("lair"), 0).unwrap_err();
    assert_eq!(refused.to_string(), "there is no encounter `lair`: it is called `den` now");
}

#[test]
fn a_pack_that_uses_a_former_id_is_told_the_present_one() {
    let renamed =
        "Resource(fresh, {FormerIds: [gold]}); Card(fresh, {FormerIds: [gem]}); Tag(fresh, {FormerIds: [shiny]})
        Entity(fresh, {FormerIds: [imp]}); Event(fresh, {FormerIds: [omen]}); Alias(fresh, [], '', {FormerIds: [LOOT]})
        Rule(r, {Abilities: [{Id: fresh, FormerIds: [rest], Script: '[FRESH]'}]})
        Zone(fresh_zone, {FormerIds: [bag]}); Link(fresh_link, {FormerIds: [pal]})";
    let scripts = "[GAIN: 1 gold]|[HEAL: gold]|[HEAL: SELF.gold]|[HEAL: COUNTCURRENCY_gold]|[GENERATECARD: gem]|[LOOT]\
        |[SUMMON: imp]|[REQUIRES: THIS IS gem]|[REQUIRES: THIS IS shiny]|[DELAY: omen][HEAL: 1 SELF]|[CARDTARGET: bag]\
        |[SETTARGET: pal]|[CARDTARGET: SELF.pal.hand]|[HEAL: COUNT(SELF.pal)]|[HEAL: COUNT(SELF.bag)]|[MOVE: bag]";
    let definitions = [
        "Card(c, {Base: gem})",
        "Card(c, {Cost: {gold: 1}})",
        "Card(c, {Tags: [shiny]})",
        "Entity(e, {Zones: {hand: [gem]}})",
        "Rule(s, {Triggers: [{On: omen, Script: ''}]})",
        "Rule(s, {Modifiers: [{Value: gold, Becomes: 1}]})",
        "Rule(s, {Modifiers: [{Value: Usable, Ability: rest, Becomes: 0}]})",
        "Test(t, [Player(me), Play(gem)])",
        "Test(t, [Player(me), Use(rest)])",
    ];
    let cards = scripts.split('|').map(|script| format!("Card(c, {{Script: '{script}'}})"));
    for user in cards.chain(definitions.map(str::to_owned)) {
        let found = mistakes(&format!("{renamed}\n{user}"));
        assert!(found.iter().any(|(_, hint)| hint.starts_with("it is called `fresh")), "{user}: {found:?}");
    }
}

#[test]
fn a_former_id_that_could_mean_two_things_is_a_mistake() {
    let abilities =
        |second| format!("Rule(r, {{Abilities: [{{Id: a, FormerIds: [z], Script: ''}}, {{{second}, Script: ''}}]}})");
    for (text, message) in [
        ("Card(a, {FormerIds: [B]}); Card(b)", "`B` is still an id, so it cannot be a former one"),
        ("Card(a, {FormerIds: [z]}); Card(b, {FormerIds: [z]})", "`z` is a former id of `a` already"),
        ("Resource(a, {FormerIds: [z]}); Zone(b, {FormerIds: [z]})", "`z` is a former id of `a` already"),
        ("Zone(a, {FormerIds: [hand]})", "`hand` is still an id, so it cannot be a former one"),
        ("Resource(a, {FormerIds: [target]})", "`target` is a word of the language, so it cannot have been an id"),
        ("Card(a, {FormerIds: ['b c']})", "a script could not write `b c` as a name"),
        ("Card(a, {FormerIds: [a]})", "`a` is its id now"),
        (
            "Resource(n); Card(a, {Each: {n: [1]}, FormerIds: [b]}); Card(b_1)",
            "`b_1` is still an id, so it cannot be a former one",
        ),
        (&abilities("Id: b, FormerIds: [a]"), "`a` is still an id, so it cannot be a former one"),
        (&abilities("Id: b, FormerIds: [z]"), "`z` is a former id of `a` already"),
    ] {
        assert_eq!(Vec::from_iter(mistakes(text).into_iter().map(|it| it.0)), [message], "{text}");
    }
    assert_eq!(mistakes("Card(a, {FormerIds: [z, Z]}); Entity(z); Rule(b, {FormerIds: [z]})"), []);
}
