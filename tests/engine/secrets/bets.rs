//! A bot bets on a secret, and wins only as often as it may.

use cardscript::formats::Format;
use cardscript::{Bot, Content, Game, Outcome, Setup, ZoneId, bots};

use super::{me, started};
use crate::save_support::through;

/// The hero's one card has that script, in which `BET(a, b)` lets it pick which of two conditions shall win the game.
fn wager(script: &str, hero: &str, foe: &str) -> String {
    let bet = |(before, bet): (&str, &str)| {
        let (one, other) = bet.strip_suffix(')').unwrap().split_once(", ").unwrap();
        format!("{before}[CHOOSEONE]<[DAMAGE: ({one}) ALLFOES]><[DAMAGE: ({other}) ALLFOES]>")
    };
    let script = script.split_once("BET(").map_or(script.to_owned(), bet);
    format!(
        r#"Settings({{RoundLimit: 1}}); Resource(pick); Resource(notch); Event(knock)
        Card(oak, {{Tags: [tree], Script: "[DAMAGE: (pick = 1) ALLFOES]"}})
        Card(elm, {{Tags: [tree], Script: "[DAMAGE: (pick = 2) ALLFOES]"}})
        Card(stump)
        Card(owl, {{Triggers: [{{On: knock, In: [deck], Queued, Script: "[DAMAGE: (pick = 1) ALLFOES]"}}]}})
        Card(bat, {{Triggers: [{{On: knock, In: [deck], Queued, Script: "[DAMAGE: (pick = 2) ALLFOES]"}}]}})
        Card(knot, {{FaceDown, Triggers: [{{On: EncounterStart, In: [play], Script: "
            <[CHANCE: 50][DELAY: RoundEnd][LOSEHEALTH: (ALLFOES.pick = 1) SELF]>
            <[ELSE][DELAY: RoundEnd][LOSEHEALTH: (ALLFOES.pick = 2) SELF]>"}}]}})
        Card(riddle, {{FaceDown, Triggers: [{{On: knock, Of: Foes, In: [play], Script: "
            [LET: answer 1~2][BY: ALLFOES][CHOOSENUMBER: 1 2][DAMAGE: (RESULT = answer) ALLFOES]"}}]}})
        Card(wager, {{Destination: exile, Script: "{script}"}})
        Entity(hero, {{Player, Health: 1, Zones: {{hand: [wager], {hero}}}}})
        Entity(rival, {{Health: 1, {foe}}})
        Encounter(fight, {{Sides: [[hero], [rival]]}})"#
    )
}

/// Of 200 games, each saved and loaded before every decision.
fn wins(pack: &str) -> usize {
    let content = Content::builder().load_text(pack).unwrap();
    let is_won = |&seed: &u64| {
        let (mut game, mut bot) =
            (Game::new(&content, Setup::encounter("fight"), seed).unwrap(), bots::Greedy::new(!seed));
        while let Some(decision) = bot.decide(&game) {
            // It would not always trouble to bet.
            let bet = game
                .legal_actions()
                .into_iter()
                .next()
                .filter(|_| game.state().zone(me(&game), ZoneId::EXILE).is_empty());
            game.decide(&bet.filter(|_| pack.contains("hand: [wager]")).map_or(decision, cardscript::Decision::Act))
                .unwrap();
            game = Game::load(&content, &game.save()).unwrap().0;
        }
        game.outcome() == Some(Outcome::Won(1))
    };
    (0..200).filter(is_won).count()
}

#[test]
fn a_bot_wins_half_of_its_even_bets() {
    const PICK: &str = "[CHOOSEONE]<[SET: 1 pick]><[SET: 2 pick]>";
    let (trees, in_hand) = ("deck: [oak, elm]", "BET(ALLFOES.hand IS oak, ALLFOES.hand IS elm)");
    let starts =
        |zones, script| format!("Zones: {{{zones}}}, Triggers: [{{On: EncounterStart, Script: \"{script}\"}}]");
    let bets = [
        ("selected", wager("[CARDTARGET: deck 1]BET(CARDS IS oak, CARDS IS elm)", trees, "")),
        ("named", wager("[CARDTARGET: deck 1][LET: is_oak (CARDS IS oak)]BET(is_oak, NOT is_oak)", trees, "")),
        (
            "filtered",
            wager("[CARDTARGET: deck 1][CARDTARGET: CARDS(IT IS oak)]BET(COUNT(CARDS), NOT COUNT(CARDS))", trees, ""),
        ),
        ("rolled after an open roll", wager("[GAIN: 1d100 notch][LET: coin 0~1]BET(coin, NOT coin)", "", "")),
        (
            "named after an open roll",
            wager(
                "[GAIN: 1d100 notch][CARDTARGET: deck 1][LET: is_oak (CARDS IS oak)]BET(is_oak, NOT is_oak)",
                trees,
                "",
            ),
        ),
        (
            "made in a branch",
            wager(
                in_hand,
                "",
                &starts("", "<[CHANCE: 50][GENERATECARD: oak][MOVE: hand]><[ELSE][GENERATECARD: elm][MOVE: hand]>"),
            ),
        ),
        (
            "copied at random",
            wager(
                in_hand,
                "",
                &starts("discard: [oak, elm]", "[CARDTARGET: discard][CHOOSERANDOMLY][COPYCARDS][MOVE: hand]"),
            ),
        ),
        (
            "delayed in a branch",
            wager(
                PICK,
                "",
                &starts(
                    "deck: [oak, elm]",
                    "[CARDTARGET: deck 1]\
                     <[REQUIRES: CARDS IS oak][DELAY: RoundEnd][LOSEHEALTH: (ALLFOES.pick = 1) SELF]>\
                     <[ELSE][DELAY: RoundEnd][LOSEHEALTH: (ALLFOES.pick = 2) SELF]>",
                ),
            ),
        ),
        ("rolled", wager("[LET: coin 0~1]BET(coin, NOT coin)", "", "")),
        ("replayed", wager(&format!("[CARDTARGET: deck 1][REPLAY]{PICK}"), trees, "")),
        (
            "queued",
            wager(&format!("[CARDTARGET: deck 1][MOVE: vault][EMIT: knock 1 SELF]{PICK}"), "deck: [owl, bat]", "")
                + "\nZone(vault, {Visible: Nobody})",
        ),
        (
            "searched",
            wager(
                "[CARDTARGET: deck][CHOOSECARDS: 1][MOVE: exile][CARDTARGET: deck 1][DAMAGE: (CARDS IS oak) ALLFOES]",
                "deck: [oak, elm, stump]",
                "",
            ),
        ),
        ("generated", wager(in_hand, "", &starts("", "[GENERATERANDOM: tree][MOVE: hand]"))),
        ("transformed", wager(in_hand, "", &starts("hand: [oak]", "[CHANCE: 50][CARDTARGET: hand][TRANSFORM: elm]"))),
        ("removed", wager(in_hand, "", &starts("hand: [oak, elm]", "[CARDTARGET: hand][CHOOSERANDOMLY][REMOVE]"))),
        ("taken", wager(in_hand, trees, &starts("", "[CARDTARGET: ALLFOES.deck 1][MOVE: hand SELF]"))),
        ("copied", wager(in_hand, trees, &starts("", "[CARDTARGET: ALLFOES.deck 1][COPYCARDS][MOVE: hand]"))),
        (
            "counted",
            wager(
                "BET(ALLFOES.hand.notch, NOT ALLFOES.hand.notch)",
                "",
                &starts("hand: [oak]", "[CARDTARGET: hand][SET: 0~1 notch CARDS]"),
            ),
        ),
        ("delayed", wager(PICK, "", "Zones: {play: [knot]}")),
        (
            "delayed in the open",
            wager(PICK, "", &starts("", "[LET: n 1~2][DELAY: RoundEnd][LOSEHEALTH: (ALLFOES.pick = n) SELF]")),
        ),
        ("asked by a trap", wager("[EMIT: knock 1 SELF]", "", "Zones: {play: [riddle]}")),
        (
            "blind",
            wager("[DAMAGE: 1 ALLFOES]", "", "").replace(
                "hand: [wager], ",
                "deck: [wager, bane]}, Triggers: [{On: EncounterStart, Script: \"[DRAW: 2]\"}], Counters: {",
            ) + "\nZone(hand, {Visible: Nobody}); Card(bane, {Script: \"[KILL: SELF]\"})",
        ),
    ];
    let uneven: Vec<_> =
        bets.iter().map(|(name, pack)| (name, wins(pack))).filter(|(_, wins)| !(75..=125).contains(wins)).collect();
    assert_eq!(uneven, []);
}

#[test]
fn a_bot_uses_what_it_may_know() {
    let peeks = "[CARDTARGET: deck 1][CHOOSEUPTO: 1][MOVE: exile][CARDTARGET: deck 1][DAMAGE: (CARDS IS oak) ALLFOES]";
    assert_eq!(wins(&wager(peeks, "deck: [oak, elm]", "")), 200);
    assert_eq!(wins(&wager("[DRAW: 1]BET(DRAWN IS oak, DRAWN IS elm)", "deck: [oak, elm]", "")), 200);
    assert_eq!(wins(&wager("[GENERATECARD: elm][MOVE: deck]BET(deck IS oak, deck IS elm)", "", "")), 200);
    assert_eq!(
        wins(&wager("[GENERATERANDOM: tree][MOVE: hand][MOVE: deck]BET(deck IS oak, deck IS elm)", "", "")),
        200
    );
}

#[test]
fn what_was_done_unseen_is_saved_in_every_format_and_comes_back_with_an_undo() {
    let foe = r#"Zones: {hand: [oak, elm], play: [knot]}, Triggers: [{On: EncounterStart, Script: "
        <[CARDTARGET: hand 1][GAIN: 1 notch CARDS][REMOVE]> [GENERATERANDOM: tree][MOVE: hand]"}]"#;
    let mut game = started(&wager("[CARDTARGET: ALLFOES.hand][MOVE: discard]", "", foe), 1);
    let save = game.save();
    for format in [Format::Hex, Format::Json, Format::Xml, Format::Bits] {
        assert_eq!(Game::load(game.content(), &through(format, &save)).unwrap().0.save(), save);
    }
    game.act(game.legal_actions().remove(0)).unwrap();
    game.undo().unwrap();
    assert_eq!(game.save(), save);
}
