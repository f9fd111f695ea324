//! Live numbers where chance can fall in too many ways to try.

use cardscript::view::Viewer;
use cardscript::{Action, Content, Context, Game, Setup, ZoneId};

const PACK: &str = r#"Resource(level); Resource(gold); Card(junk)
    Status(might, {Triggers: [{On: OutgoingDamage, Script: "[MODIFY: INTENSITY + STACKS]"}]})
    Status(rage, {Triggers: [{On: OutgoingDamage, Script: "[MODIFY: INTENSITY + HEALTH]"}]})
    Status(hardy, {Modifiers: [{Value: MAXHEALTH, Becomes: "VALUE + STACKS"}]})
    Status(exposed, {Triggers: [{On: IncomingDamage, Priority: 1, Script: "[MODIFY: INTENSITY * 2]"}]})
    Status(block, {Triggers: [{On: IncomingDamage, Script: "[DRAINBOTH: INTENSITY block]"}]})
    Status(gift, {Triggers: [{On: Hit, Script: "[GAIN: 1d40 - 1 might SOURCE]"}]})
    Status(spawn, {Triggers: [{On: Died, Script: "[SUMMON: rat]"}]})
    Entity(banner, {Minion, Health: 4, Triggers: [{On: OutgoingDamage, Of: Allies, Script: "[MODIFY: INTENSITY + 1]"}]})
    Entity(hero, {Player, Health: 20, Zones: {hand: [tried, junk, junk], discard: [junk, junk]}})
    Entity(rat, {Health: 30}); Entity(ogre, {Health: 500, Intents: [{Script: "INTENT"}]})
    Card(tried, {Script: "SCRIPT"}); Encounter(den, {Sides: [[hero], [ogre, rat]]})"#;

/// The game after the hero has run `before`.
fn game(before: &str, script: &str, intent: &str) -> Game {
    let content = Content::builder().load_text(&PACK.replace("SCRIPT", script).replace("INTENT", intent)).unwrap();
    let mut game = Game::new(&content, Setup::encounter("den"), 1).unwrap();
    game.act(Action::Start).unwrap();
    game.act(content.parse(before).unwrap().bind(&game, Context::new(game.player().unwrap())).unwrap()).unwrap();
    game
}

/// The number that the card's text, aimed at the ogre, has for a DAMAGE of 6.
#[track_caller]
fn reads(before: &str, script: &str, number: &str) {
    let game = game(before, script, "[DAMAGE: 1]");
    let (card, ogre) = (game.state().zone(game.player().unwrap(), ZoneId::HAND)[0], game.state().entities().nth(1));
    let text = game.card_text(card, ogre.map(|(id, _)| id)).to_string();
    assert!(text.contains(&format!("eal {number}")), "{before} and {script}: {text}");
}

#[test]
fn what_an_untried_way_could_change_reads_as_written() {
    let might = "[GAIN: 3 might]";
    let later_pass = "[REPEAT: 2]<[REQUIRES: level < 1 OR level > 3][DAMAGE: 6]>[GAIN: 1d6 level][GAIN: 1 might]";
    reads(might, later_pass, "6 damage");
    reads("[UNTIL: HealthLost][GAIN: 3 might]", "[LOSEHEALTH: FLOOR(1d40/40) SELF][DAMAGE: 6]", "6 damage");
    reads("[GAIN: 6 level][APPLY: 1 gift FIRST(ALLFOES)]", "[DAMAGE: level ALLFOES]", "damage");
    let given_away = "[GAIN: 1d40 gold]<[CARDTARGET: hand][CHOOSECARDS: 1][MOVE: hand TOP ALLFOES]>[DAMAGE: 6]";
    reads("[GAIN: 3 might LAST(hand)]", given_away, "6 damage");
    reads("[GAIN: 1 rage]", "[SET: 1d4000 MAXHEALTH SELF][DAMAGE: 6]", "6 damage");
    reads("[GAIN: 1 rage]", "[GAIN: 1d4000 hardy][DAMAGE: 6]", "6 damage");
    reads("[APPLY: 1 exposed FIRST(ALLFOES)]", "[DAMAGE: 41 - 1d40 ALLFOES][DAMAGE: 6 ALLFOES]", "6 damage");
    reads("[SUMMON: banner]", "[DAMAGE: 1d4000 - 1 ALLALLIES][DAMAGE: 6]", "6 damage");
}

#[test]
fn what_no_way_could_change_is_live() {
    let all = "[GAIN: 2 might][SETTARGET: ALLFOES][APPLY: 1 exposed][APPLY: 3 block][APPLY: 1 spawn]";
    reads(all, "[DRAW: 1][DAMAGE: 6]", "16 damage");
    reads(all, "[CARDTARGET: discard][MOVE: deck][SHUFFLE: deck][DAMAGE: 6]", "16 damage");
    reads(all, "[GENERATECARD: junk][MOVE: discard RANDOM][SIGNAL: done][DAMAGE: 6]", "16 damage");
    reads("[GAIN: 2 might][APPLY: 3 block ALLFOES]", "[REPEAT: 2][DAMAGE: 6][GAIN: 1d6 gold]", "8 damage");
    reads("[SUMMON: banner]", "[REPEAT: 12][DAMAGE: 6 RANDOMFOE]", "7 damage");
}

#[test]
fn an_intent_claims_no_count_and_no_recipient_that_chance_decides() {
    let amount = |before, intent| {
        let view = game(before, "", intent).view(Viewer::Host);
        view.entities[1].intends.as_ref().unwrap().amounts.last().unwrap().clone()
    };
    let twice = "[REPEAT: 2]<[REQUIRES: level < 1 OR level > 3][DAMAGE: 6]><[SET: 1d6 level]>[HEAL: 1]";
    let view = game("", "", twice).view(Viewer::Host);
    let hits = view.entities[1].intends.as_ref().unwrap().amounts.iter().find(|it| it.command == "DAMAGE");
    assert_eq!(hits.unwrap().times, None);
    assert_eq!(
        amount("[BY: FIRST(ALLFOES)][SUMMON: rat 3]", "[SETTARGET: ALLALLIES][CHOOSETARGETS: 3][HEAL: 6]").on,
        None
    );
}
