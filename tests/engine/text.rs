//! Rules text, without a game.

use std::collections::HashMap;

use cardscript::command::{ActsOn, GameValue, Next, Param, ParamKind, Spec};
use cardscript::script::Place;
use cardscript::text::PieceKind;
use cardscript::{Content, ContentBuilder};

const PACK: &str = "Resource(gold); Status(poison); Tag(attack); Event(toll); Card(shiv); Entity(wolf, {Health: 1})";

fn text_in(content: &Content, script: &str) -> String {
    content.parse_for(Place::Card, script).unwrap_or_else(|it| panic!("{it}")).text().to_string()
}

fn assert_reads(builder: ContentBuilder, cases: &str) {
    let content = builder.load_text(PACK).unwrap();
    let cases = cases.trim().lines().map(|case| case.trim().split_once(" => ").unwrap());
    let misses = cases.map(|(script, wanted)| (script, wanted, text_in(&content, script))).filter(|it| it.1 != it.2);
    let misses: Vec<_> = misses.map(|(script, _, text)| format!("{script} => {text}")).collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn commands_and_selectors_read_as_a_card_would() {
    assert_reads(
        Content::builder(),
        "[DAMAGE: 2 SELF][LOSEHEALTH: 1 ALLFOES][GAIN: -3 gold] => Take 2 damage. All foes lose 1 Health. Lose 3 Gold.
        [DAMAGE: 2*COUNT(hand(IT IS attack)) ALLFOES] => Deal 2 damage to all foes for each Attack card in your hand.
        [DAMAGE: 1~3][DAMAGE: 2d6] => Deal 1–3 damage. Deal 2d6 damage.
        [DAMAGE: IT.poison ALLFOES] => Deal damage to all foes equal to each one's Poison.
        [HEAL: 2 ALLALLIES(IT IS NOT SELF AND IT.HEALTH < 5)] => All other allies whose Health < 5 heal 2.
        [SETTARGET: RANDOMFOE][DAMAGE: 1][APPLY: 1 poison] => Deal 1 damage to a random foe. Apply 1 Poison to that foe.
        [SETTARGET: RANDOMFOE][REPEAT: 3][DAMAGE: 1] => Target a random foe. Deal 1 damage to that foe 3 times.
        [REPEAT: 3][DAMAGE: 1 RANDOMFOE] => Deal 1 damage to a random foe 3 times.
        [GENERATECARD: shiv 2][MOVE: hand] => Add 2 Shivs to your hand.
        [SUMMON: wolf][SUMMON: wolf 2] => Summon a Wolf. Summon 2 Wolves.
        [CARDTARGET: hand][CHOOSERANDOMLY: 2][MOVE: discard] => Discard 2 random cards.
        [CARDTARGET: hand][CHOOSEUPTO: 1][MOVE: exile] => Exile up to 1 card from your hand.
        [CARDTARGET: deck 1][MOVE: deck BOTTOM] => Put the top card of your deck at the bottom of your deck.
        [COPYCARDS: 2][ADD] => Shuffle 2 copies of this card into your deck.
        [CARDTARGET: hand][CHOOSECARDS: 1][GRANT][DRAW: 1] => \
            Choose a card from your hand. It gains this effect: Draw a card.
        [SETTARGET: FOE][BY: TARGET][DRAW: 1] => The target draws a card.
        [LET: n COUNT(hand)][DRAW: n] => Let N be the number of cards in your hand. Draw N cards.
        [DAMAGE: 4][HEAL: RESULT] => Deal 4 damage. Regain Health equal to the Health lost.",
    );
}

#[test]
fn flow_reads_as_a_card_would() {
    assert_reads(
        Content::builder(),
        "[REQUIRES: gold >= 2][DRAW: 1] => Play only if Gold ≥ 2. Draw a card.
        <[REQUIRES: poison][HEAL: 1][DRAW: 1]>[HEAL: 2] => If you have Poison: Heal 1, then draw a card. Heal 2.
        <[REQUIRES: COUNT(hand) > 8][HEAL: 1]> => If there are more than 8 cards in your hand: Heal 1.
        <[REQUIRES: ROUNDNUMBER <= 2][HEAL: 1]> => If it is round 2 or earlier: Heal 1.
        [CHANCE: 30][DRAW: 1] => 30% of the time: Draw a card.
        [MAY][SPEND: 2 gold][DRAW: 1] => You may spend 2 Gold to draw a card.
        [CHOOSEONE]<[HEAL: 1][DRAW: 1]><[HEAL: 5]> => Choose one: Heal 1, then draw a card; or heal 5.
        [FOREACH: ALLFOES][DAMAGE: 1][HEAL: 1 SELF] => For each foe: Deal 1 damage to that foe, then heal 1.
        [DELAY: OwnerStartsTurn][DRAW: 2] => At the start of your next turn: Draw 2 cards.
        [REPEAT: 2]<[REQUIRES: gold][HEAL: 1]>[DRAW: 1] => Do this twice: (if you have Gold: Heal 1), then draw a card.
        [REPEAT: 2]<[REQUIRES: gold][HEAL: 1]><[ELSE][DRAW: 1]> => \
            Do this twice, if you have Gold: Heal 1; otherwise: Draw a card.",
    );
}

#[test]
fn what_could_be_taken_another_way_is_spelled_out() {
    assert_reads(
        Content::builder(),
        "[GENERATECARD: shiv][PLAY] => Create a Shiv. Play it for free.
        [CARDTARGET: discard 2][MOVE: hand] => Put the oldest 2 cards of your discard pile into your hand.
        [CARDTARGET: hand][COPYCARDS: 2][ADD] => Shuffle 2 copies of each card in your hand into your deck.
        [CARDTARGET: hand][CHOOSECARDS: 1][DRAW: 1][MOVE: exile] => \
            Choose a card from your hand. Draw a card. Exile the selected card.
        [SETTARGET: ALLY][CARDTARGET: deck 1][PLAY] => \
            Choose an ally. Play the top card of your deck for free, aimed at that ally.
        [DRAW: 1 ALLFOES][DRAW: 2 FOE] => All foes draw a card. The target draws 2 cards.
        [BY: RANDOMFOE][MAY][HEAL: 1 ALLALLIES] => \
            Have a random foe act: It may have this happen: All allies of its own heal 1.
        [GAIN: -2 gold][DRAW: -RESULT] => Lose 2 Gold. Draw cards equal to the amount lost.
        [LOSEHEALTH: 1 ALLFOES][HEAL: RESULT SELF] => \
            All foes lose 1 Health. Regain Health equal to the Health lost in all.
        [REPEAT: 2][CHANCE: 50][DRAW: 1] => Do this twice: 50% of the time: Draw a card.
        <[SPEND: 2 gold][HEAL: 3]><[ELSE][DRAW: 1]> => Spend 2 Gold to heal 3. If that cannot be paid: Draw a card.
        <[MAY][SPEND: 2 gold][HEAL: 3]><[ELSE][DRAW: 1]> => You may spend 2 Gold to heal 3. Otherwise: Draw a card.",
    );
}

#[test]
fn a_games_own_commands_and_values_get_text() {
    let command = |name| Spec::new(name).param(Param::amount("n")).acts_on(ActsOn::Target);
    let status = Param::new("status", ParamKind::Status);
    let builder = Content::builder()
        .command(command("SOUL_DRAIN").param(status).handler(|_| Next::Done(0)))
        .command(command("PELT").text("Throw {n a berry} {at who}").handler(|_| Next::Done(0)))
        .command(command("CURSE").text("Utter a curse.").handler(|_| Next::Done(0)))
        .value(GameValue::new("TWICE", |it| it.argument(0)).arguments(1).text("twice {0}"));
    assert_reads(
        builder,
        "[SOUL_DRAIN: 2 poison ALLFOES] => Soul Drain 2 Poison on all foes.
        [PELT: 1 FOE][PELT: 3 ALLY] => Throw a berry. Throw 3 berries at an ally.
        [CURSE: 4 ALLFOES] => Utter a curse (4) (all foes).
        [DRAW: TWICE(gold)] => Draw cards equal to twice your Gold.",
    );
    let misspelt = command("PELT").text("Throw {m}").handler(|_| Next::Done(0));
    assert!(Content::builder().command(misspelt).load_text("").unwrap_err().to_string().contains("names none"));
}

#[test]
fn triggers_and_modifiers_read_as_a_card_would() {
    let content = Content::builder()
        .load_text(
            r#"Tag(attack); Resource(power)
        Status(weak, {Triggers: [{On: OutgoingDamage, Script: "[REQUIRES: EVENT IS attack][MODIFY: INTENSITY*.75]"}]})
        Status(rage, {Triggers: [{On: CardPlayed, Of: Foes, Script: "[REQUIRES: CARD IS attack][GAIN: STACKS power]"}]})
        Status(aura, {Modifiers: [{Value: power, Of: Allies,
            If: "TARGET IS MINION AND TARGET IS NOT SELF", Becomes: "VALUE+1"}]})
        Status(meek, {Modifiers: [{Value: Playable, If: "CARD IS attack AND power < 2", Becomes: "0"}]})
        Status(thin, {Modifiers: [{Value: Playable, If: "CARD.COST > 2 AND CARD.power", Becomes: "0"}]})
        Status(told, {Text: "Hush.", Triggers: [{On: Hit, Script: "[DRAW: 1]"}]})"#,
        )
        .unwrap();
    let text = |id| content.status_text(content.find(id).unwrap()).to_string();
    assert_eq!(text("weak"), "When you would deal Attack damage: Reduce the damage by 25%.");
    assert_eq!(text("rage"), "When a foe plays an Attack card: Gain Power equal to your Rage.");
    assert_eq!(text("aura"), "Each other allied minion has +1 Power.");
    assert_eq!(text("meek"), "Your Attack cards cannot be played if Power < 2.");
    assert_eq!(text("thin"), "Your cards whose cost > 2 and with Power cannot be played.");
    assert_eq!(text("told"), "Hush.");
}

#[test]
fn changing_any_number_changes_the_text() {
    let content = Content::builder().load_text(PACK).unwrap();
    let scripts =
        "[SETTARGET: FOE(IT.HEALTH < 7)][DAMAGE: 7+gold*7][LOSEHEALTH: MIN(7, gold)][HEAL: IF(gold > 7, 7, X)]
        [APPLY: 7 poison ALLY][REMOVESTATUSEFFECTSTACKS: 7 poison FOE]
        [SETSTATUSEFFECTSTACKS: 7 poison SELF][SET: 7 gold]
        [CARDTARGET: deck(IT.COST = 7) 7][CHOOSECARDS: 7][CHOOSEUPTO: 7 FOE][CHOOSERANDOMLY: 7][COPYCARDS: 7][PLAY]
        [CARDTARGET: hand(IT.gold > 7)][GENERATERANDOM: attack 7][GENERATECARD: shiv 7][SUMMON: wolf 7][DRAW: 7d7]
        [EMIT: toll 7][SIGNAL: ping 7 7~9][LOGINT: 7][LET: n 7][GAIN: -7 gold][SETTARGET: ALLFOES(IT.gold = 7)]
        [REQUIRES: gold % 7][SPEND: 7 gold][CHANCE: 7][REPEAT: 7][BY: ALLFOES(IT.gold > 7)][FOREACH: hand(IT.COST < 7)]
        [CHOOSEONE]<[REQUIRES: NOT (gold > 7 OR poison < 7)]><[DELAY: IncomingDamage][REDUCE: 7]><[GRANT][HEAL: 7]>";
    for script in scripts.lines() {
        let text = text_in(&content, script);
        assert!(!text.contains(['[', ']', '{', '}', '_']), "{text}");
        for (at, _) in script.match_indices('7') {
            let changed = format!("{}8{}", &script[..at], &script[at + 1..]);
            assert_ne!(text_in(&content, &changed), text, "{changed}");
        }
    }
}

#[test]
fn where_a_condition_or_a_loop_ends_is_clear() {
    let content = Content::builder().load_text(PACK).unwrap();
    let heads = ["[REQUIRES: gold]", "[REPEAT: 3]", "[MAY]", "[SPEND: 1 gold]", "[FOREACH: hand]", "[DELAY: Hit]"];
    // `A` and `B` are heads, and each digit is a statement. No two shapes mean the same.
    let shapes =
        ["A1B23", "A1<B2>3", "<A1B2>3", "<A1>B23", "<A1><B2>3", "A<B1>23", "A<B12>3", "AB123", "<AB1>23", "<A12>B3"];
    let branches = ["<A1B2><E3>", "<A1<B2>><E3>", "A1<B2><E3>", "<A1><EB23>", "<A1><EB2><E3>", "<A1><EB2>3"];
    for (a, b) in heads.iter().flat_map(|a| heads.map(|b| (a, b))) {
        let can_fail = |head: &str| [heads[0], heads[2], heads[3]].contains(&head);
        let mut seen = HashMap::new();
        for shape in shapes.iter().chain(branches.iter().filter(|_| can_fail(a) && can_fail(b))) {
            let part = |part| match part {
                'A' => a.to_string(),
                'B' => b.replace("gold", "poison"),
                'E' => "[ELSE]".to_owned(),
                '<' | '>' => part.to_string(),
                number => format!("[HEAL: {number} SELF]"),
            };
            let text = content.parse(&shape.chars().map(part).collect::<String>()).unwrap().text().to_string();
            assert_eq!(seen.insert(text.clone(), shape), None, "{shape}: {text}");
        }
    }
}

#[test]
fn pieces_are_typed_and_make_up_the_text() {
    let content = Content::builder().load_text(PACK).unwrap();
    let text = content.parse("[APPLY: 2 poison SELF][GAIN: 1 gold][GENERATECARD: shiv 3][MOVE: hand][SUMMON: wolf 4]");
    let text = text.unwrap().text();
    assert_eq!(text.pieces().map(|piece| piece.text()).collect::<String>(), text.as_str());
    let kind = |words| text.pieces().find(|piece| piece.text() == words).map(|piece| piece.kind());
    assert_eq!(kind("2"), Some(PieceKind::Amount(std::cmp::Ordering::Equal)));
    assert_eq!(kind("Poison"), content.find("poison").map(PieceKind::Status));
    assert_eq!(kind("Gold"), content.find("gold").map(PieceKind::Resource));
    assert_eq!(kind("Shivs"), content.find("shiv").map(PieceKind::Card));
    assert_eq!(kind("hand"), content.find("hand").map(PieceKind::Zone));
    assert_eq!(kind("Wolves"), content.find("wolf").map(PieceKind::Entity));
}

#[test]
fn the_text_of_a_huge_script_grows_no_faster_than_it() {
    let content = Content::builder().load_text(PACK).unwrap();
    let nested = |open: &str, middle: &str, close: &str, depth| open.repeat(depth) + middle + &close.repeat(depth);
    let scripts = [
        "[REQUIRES: gold][DRAW: 1]".repeat(24_000),
        format!("[SETTARGET: ALLFOES({}gold)]{}", "gold+".repeat(10_000), "<[DAMAGE: 1]>[HEAL: 1]".repeat(5_000)),
        format!("[CARDTARGET: hand]{}", "[CHOOSECARDS: 9]".repeat(2_000)),
        nested("<[MAY][REPEAT: 2][HEAL: 1]", "", ">[DRAW: 1]", 64),
        format!("[DRAW: {}]", nested("(gold OR gold AND gold < gold ~ gold + gold * ", "1", ")", 62)),
        format!("[DRAW: {}]", nested("COUNT(hand(1 < ", "1", "))", 31)),
    ];
    for script in scripts {
        let length = text_in(&content, &script).len();
        assert!((script.len() / 4..script.len() * 8).contains(&length), "{length} for {}", &script[..40]);
    }
}

#[test]
fn a_hook_says_whose_value_it_changes_and_where_a_card_comes_from() {
    let card = "Card(c, {Triggers: [{On: CardPlayed, From: deck, Script: '[DRAW: 1]'}], \
                Modifiers: [{Value: gold, Becomes: 'VALUE+1'}]})";
    let content = Content::builder().load_text(&format!("{PACK}; {card}")).unwrap();
    let text = content.card_text(content.find("c").unwrap()).to_string();
    assert_eq!(text, "When you play this card from the deck: Draw a card. This card has +1 Gold.");
}

#[test]
fn selectors_nested_to_the_limit_fit_a_small_stack() {
    let content = Content::builder().load_text(&format!("{PACK}; Link(ward)")).unwrap();
    let forms = [
        ("FIRST(", ", 2)"),
        ("LAST(SORTED(", ", 1))"),
        ("RANDOM(", ")"),
        ("DISTINCT(", ")"),
        ("ALL(SELF, ", ")"),
        ("ADJACENT(", ")"),
        ("HIGHEST(", ", IT.gold)"),
        ("SORTED(ALLFOES, SUM(", ", IT.gold))"),
        ("ALLPLAYERS(MOST(", ", OUTER.gold))"),
        ("", ".ward"),
        ("", ".OWNED.OWNER"),
        ("", ".NEXTPLAYER"),
    ];
    let word = move || {
        for (open, close) in forms {
            let script = |depth| format!("[HEAL: 1 {}ALLFOES{}]", open.repeat(depth), close.repeat(depth));
            let deepest = (1..=64).rev().map(script).find(|it| content.parse(it).is_ok()).unwrap();
            let length = text_in(&content, &deepest).len();
            assert!(
                deepest.len() > 150 && (deepest.len() / 4..deepest.len() * 8).contains(&length),
                "{length} for {deepest}"
            );
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(word).unwrap().join().unwrap();
}
