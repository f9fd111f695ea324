//! What is legal but surely a mistake, and what only looks so.

use cardscript::Content;

const NAMES: &str = "Resource(gold); Resource(heat, {Max: 3}); Card(jab); Entity(imp, {Health: 1}); Event(shown)\n";

/// Each as `the text at its place: message`.
fn warnings(pack: &str) -> Vec<String> {
    let content = Content::builder().load_text(&format!("{NAMES}{pack}")).unwrap();
    content.warnings().iter().map(|it| format!("{}: {}", it.location().unwrap().text(), it.message())).collect()
}

fn of_card(script: &str) -> Vec<String> {
    warnings(&format!("Card(a, {{Script: '{script}'}})"))
}

#[track_caller]
fn assert_one(found: &[String], place: &str, words: &str) {
    assert!(matches!(found, [only] if only.starts_with(place) && only.contains(words)), "{place}: {found:?}");
}

#[test]
fn a_script_with_a_slip_gets_one_warning_at_the_slip() {
    for (script, place, words) in [
        ("[FINISH][HEAL: 1][HEAL: 2]", "[HEAL: 1]", "never run"),
        ("<[MAY][FINISH]<[HEAL: 1]>>", "[HEAL: 1]", "never run"),
        ("[REQUIRES: 1 > 2]", "[REQUIRES", "always false"),
        ("[REQUIRES: gold < 0]", "[REQUIRES", "always false"),
        ("[REQUIRES: gold AND heat > 3]", "[REQUIRES", "always false"),
        ("[CHANCE: 0]", "[CHANCE", "always false"),
        ("<[HEAL: 1]><[ELSE][HEAL: 2]>", "[ELSE]", "never run"),
        ("<[REQUIRES: gold >= 0]><[ELSE]>", "[ELSE]", "never run"),
        ("<[REPEAT: 2][REQUIRES: gold]><[ELSE]>", "[ELSE]", "never run"),
        ("<[MAY]><[ELSE]><[else]>", "[else]", "never run"),
        ("[GENERATECARD: jab]", "[GENERATECARD", "never put in a zone"),
        ("<[COPYCARDS]>[MOVE: hand]", "[COPYCARDS", "never put in a zone"),
        ("[GENERATECARD: jab][CARDTARGET: hand][MOVE: exile]", "[GENERATECARD", "never put in a zone"),
        ("[REQUIRES: 1 < gold < 5]", "1 < gold", "compared again"),
        ("[DAMAGE: 1 ALLFOES(HEALTH < 10)]", "HEALTH < 10", "no IT"),
        ("[DAMAGE: 1 ALLFOES(COUNT(hand(IT IS jab)))]", "COUNT(hand", "no IT"),
    ] {
        assert_one(&of_card(script), place, words);
    }
}

#[test]
fn a_sound_script_gets_none() {
    for script in [
        "<[REQUIRES: gold][FINISH]>[HEAL: 1]",
        "[REQUIRES: gold][FINISH][RESET][HEAL: 1]",
        "[REPEAT: gold][FINISH]",
        "[REQUIRES: heat = 3 OR gold < 0][CHANCE: 1]",
        "<[SPEND: 1 gold]><[ELSE][MAY]><[ELSE][CHANCE: 50]><[ELSE]>",
        "<[REQUIRES: gold][REPEAT: 2][HEAL: 1]><[ELSE]>",
        "<[HEAL: 1]<[HEAL: 1]>[REQUIRES: gold]<>><[ELSE]>",
        "[GENERATECARD: jab 3][CHOOSECARDS: 1]<[MAY][MOVE: hand]>",
        "[GENERATECARD: jab][PLAY]",
        "[DAMAGE: 1 ALLFOES(1~2 = 1)][DAMAGE: 1 ALLFOES(COUNT(IT.hand(IT IS jab)))]",
        "[GENERATECARD: jab][DELAY: RoundEnd][ADD]",
        "[GENERATECARD: jab]<[CARDTARGET: hand]>[MOVE: hand]",
        "[GENERATECARD: jab 2][FOREACH: CARDS][MOVE: hand]",
        "[GENERATECARD: jab][GAIN: 1 heat CARDS][COPYCARDS: 2][MOVE: hand]",
    ] {
        assert_eq!(of_card(script), [""; 0], "{script}");
    }
}

#[test]
fn an_unused_status_or_alias() {
    assert_one(&warnings("Status(burn)"), "burn", "nothing uses");
    assert_one(&warnings("Alias(ZAP, [], '[LEAVE]')"), "ZAP", "nothing uses");
    assert_one(&warnings("Status(burn, {Triggers: [{On: Hit, Script: '[GAIN: 1 burn]'}]})"), "burn", "nothing uses");
    for user in [
        "Card(a, {Script: '[ZAP]'})",
        "Test(t, [Player(hero), Run(hero, '[zap]')])",
        "Entity(e, {Health: 1, Intents: [{Script: '[ZAP]'}]})",
    ] {
        assert_eq!(warnings(&format!("Status(burn); Alias(ZAP, [], '[GAIN: 1 burn]'); {user}")), [""; 0]);
    }
    assert_eq!(warnings("Status(burn); Test(t, [Player(hero, {Counters: {burn: 1}})])"), [""; 0]);
}

#[test]
fn a_death_trigger_that_acts_on_its_dead_holder() {
    let pack = |trigger: &str| format!("Entity(e, {{Health: 1, Triggers: [{{On: Died, {trigger}}}]}})");
    for (script, place) in [
        ("[DRAW: 1]", "[DRAW"),
        ("[HEAL: 1 SELF]", "[HEAL"),
        ("[HEAL: 1 TARGET]", "[HEAL"),
        ("[SETTARGET: SELF][HEAL: 1]", "[HEAL"),
        ("<[BY: LEADER][DRAW: 1]>[GAIN: 1 gold]", "[GAIN"),
    ] {
        assert_one(&warnings(&pack(&format!("Script: '{script}'"))), place, "dead");
    }
    for sound in [
        "Script: '[BY: LEADER][DRAW: 1]'",
        "Script: '[SUMMON: imp][DAMAGE: 1 ALLFOES][DRAW: 1 LEADER]'",
        "Script: '[SETTARGET: LEADER]<[MAY]>[HEAL: 1]'",
        "Of: Allies, Script: '[DRAW: 1]'",
    ] {
        assert_eq!(warnings(&pack(sound)), [""; 0], "{sound}");
    }
    let content = Content::builder().load_text(&pack("Script: '[DRAW: 1]'")).unwrap();
    assert!(content.warnings()[0].hint().unwrap().contains("[BY: LEADER]"));
}

#[test]
fn a_trigger_that_cannot_do_what_it_says() {
    let rule = |trigger: &str| warnings(&format!("Rule(r, {{Triggers: [{{{trigger}}}]}})"));
    assert_one(&rule("On: IncomingPlay, Script: '[REDUCE: 1]'"), "[REDUCE", "cannot change");
    assert_one(&rule("On: CardDrawn, To: discard, Script: ''"), "discard", "never runs");
    assert_eq!(rule("On: IncomingDraw, Script: '[DELAY: IncomingDamage][MODIFY: 0]'"), [""; 0]);
}
