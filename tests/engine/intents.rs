//! Intents as data.

use cardscript::view::{Intent, Viewer};
use cardscript::{Action, Bot, Content, EntityId, Game, Setup, bots};

/// Two heroes, 0 and 1, against an ogre with that intent.
fn fight(script: &str, heroes: &str, ogre: &str) -> (Game, [EntityId; 3]) {
    let pack = format!(
        r#"Resource(gold); Resource(plan, {{Visible: Owner}}); Card(oak)
        Status(might, {{Triggers: [{{On: OutgoingDamage, Script: "[MODIFY: INTENSITY + STACKS]"}}]}})
        Status(block, {{Triggers: [{{On: IncomingDamage, Script: "[DRAINBOTH: INTENSITY block]"}}]}})
        Status(barbs, {{Triggers: [{{On: Hit, Script: "[DAMAGE: STACKS SOURCE]"}}]}})
        Entity(hero, {{Player, Health: 30, Counters: {{{heroes}}}, Zones: {{deck: [oak]}}}})
        Entity(ogre, {{Health: 9, Counters: {{{ogre}}}, Intents: [{{Name: "Maul", Tags: [attack], Script: "{script}"}}]}})
        Encounter(fight, {{Sides: [[hero, hero], [ogre]]}})"#
    );
    let mut game = Game::new(&Content::builder().load_text(&pack).unwrap(), Setup::encounter("fight"), 0).unwrap();
    game.act(Action::Start).unwrap();
    let ids: Vec<_> = game.state().entities().map(|(id, _)| id).collect();
    (game, ids.try_into().unwrap())
}

fn brief(intent: &Intent) -> String {
    let number = |it: Option<i64>| it.map_or("?".to_owned(), |it| it.to_string());
    let amounts = intent.amounts.iter().map(|it| {
        let on = it.on.as_ref().map_or("?".to_owned(), |on| format!("{on:?}"));
        let [amount, times] = [it.amount.map(i64::from), it.times.map(i64::from)].map(number);
        format!("{} {amount} x{times} {on}", it.counter.as_ref().unwrap_or(&it.command))
    });
    format!("{}; hits {}", amounts.collect::<Vec<_>>().join(", "), number(intent.hits.map(i64::from)))
}

#[test]
fn an_intent_has_its_tags_and_the_numbers_of_its_text() {
    let (game, [hero, _, ogre]) = fight("[REPEAT: 3][DAMAGE: 4 ALLFOES]", "block: 5", "might: 2");
    let intent = game.view_intent(hero, ogre).unwrap();
    assert_eq!((&*intent.name, &intent.tags[..]), ("Maul", &["attack".to_owned()][..]));
    assert_eq!(brief(&intent), "DAMAGE 6 x3 [0, 1]; hits 3");
    assert_eq!(intent.text.to_string(), game.intent_text(ogre).unwrap().as_str());
    assert_eq!(game.view_intent(Viewer::Host, ogre), Some(intent));
    assert_eq!(game.view_intent(hero, hero), None);
}

#[test]
fn what_chance_decides_is_left_open_and_a_death_cuts_no_hits_short() {
    for (script, heroes, expected) in [
        (
            "[DAMAGE: 2 ALLFOES][GAIN: 5 block][DAMAGE: 1 SELF]",
            "",
            "DAMAGE 2 x1 [0, 1], block 5 x1 [2], DAMAGE 1 x1 [2]; hits 1",
        ),
        ("[REPEAT: 3][DAMAGE: 2 RANDOMFOE]", "", "DAMAGE 2 x3 ?; hits 3"),
        ("[DAMAGE: 2 FOE]", "", "DAMAGE 2 x1 ?; hits 1"),
        ("[DAMAGE: 1d6 ALLFOES]", "", "DAMAGE ? x1 [0, 1]; hits 1"),
        ("[REPEAT: 1 + (1d100 = 1)][DAMAGE: 2 ALLFOES]", "", "DAMAGE 2 x? [0, 1]; hits ?"),
        ("[CHANCE: 1][DAMAGE: 2 ALLFOES]", "", "DAMAGE 2 x? [0, 1]; hits ?"),
        ("[REQUIRES: gold > 0][DAMAGE: 2 ALLFOES]", "", "DAMAGE 2 x0 ?; hits 0"),
        ("[FOREACH: ALLFOES][DAMAGE: 2]", "", "DAMAGE 2 x1 [0, 1]; hits 1"),
        ("[REPEAT: 4][DAMAGE: 20 ALLFOES]", "", "DAMAGE 20 x4 [0, 1]; hits 4"),
        ("[REPEAT: 4][DAMAGE: 1 ALLFOES]", "barbs: 9", "DAMAGE 1 x4 [0, 1]; hits 4"),
        ("[REPEAT: COUNT(ALLFOES.deck(IT IS oak))][DAMAGE: 1 ALLFOES]", "", "DAMAGE 1 x? [0, 1]; hits ?"),
    ] {
        let (game, [hero, _, ogre]) = fight(script, heroes, "");
        assert_eq!(brief(&game.view_intent(hero, ogre).unwrap()), expected, "{script}");
    }
}

#[test]
fn each_viewer_has_only_the_amounts_that_it_may_know() {
    let (game, [first, second, ogre]) = fight("[SETTARGET: FIRST(ALLFOES)][DAMAGE: TARGET.plan]", "plan: 7", "");
    let amount = |viewer| game.view_intent(viewer, ogre).unwrap().amounts[0].amount;
    assert_eq!((amount(first), amount(second)), (Some(7), None));
}

#[test]
fn the_damage_of_every_foe_of_the_starter_game_is_in_its_text() {
    let (content, mut seen) = (Content::builder().load("content/starter").unwrap(), 0);
    for encounter in content.all::<cardscript::content::EncounterId>() {
        let mut game = Game::new(&content, Setup::encounter(content.about(encounter).id()), 1).unwrap();
        let mut bot = bots::Random::new(1);
        for _ in 0..20 {
            let Some(decision) = bot.decide(&game) else { break };

            for intent in game.state().entities().filter_map(|(id, _)| game.view_intent(Viewer::Host, id)) {
                assert_eq!(intent.hits > Some(0), intent.tags == ["attack"], "{intent:?}");
                for damage in intent.amounts.iter().filter(|it| it.command == "DAMAGE") {
                    assert!(
                        intent.text.to_string().contains(&format!("{} damage", damage.amount.unwrap())),
                        "{intent:?}"
                    );
                    seen += 1;
                }
            }
            game.decide(&decision).unwrap();
        }
    }
    assert!(seen > 100, "{seen}");
}
