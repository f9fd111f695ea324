//! A prompt has live numbers, but none that tells of a hidden card.

use cardscript::{Action, Content, Game, Setup, ZoneId};

/// The first prompt of Ann's card, with each of two cards in Bob's hand.
fn prompts(script: &str, hidden: &str) -> [String; 2] {
    [3, 40].map(|secret| {
        let pack = format!(
            "Resource(gold); Event(toll); Event(bid, {{Before}})
            Status(might, {{Triggers: [{{On: OutgoingDamage, Script: '[MODIFY: INTENSITY+STACKS]'}}]}})
            Status(ear, {{Triggers: [{{On: toll, Script: '[MAY][GAIN: INTENSITY gold]'}},
                {{On: bid, Script: '[MAY][GAIN: INTENSITY might][DAMAGE: 1 ALLFOES]'}}]}})
            Card(tried, {{Script: '{script}'}}); Card(hidden, {{Cost: {{gold: SECRET}}, {hidden}}})
            Entity(ann, {{Player, Health: 9, Counters: {{ear: 1, might: 2}}, Zones: {{hand: [tried]}}}})
            Entity(bob, {{Player, Health: 9, Counters: {{ear: 1}}, Zones: {{hand: [hidden]}}}})
            Encounter(duel, {{Sides: [[ann], [bob]]}})"
        );
        let content = Content::builder().load_text(&pack.replace("SECRET", &secret.to_string())).unwrap();
        let mut game = Game::new(&content, Setup::encounter("duel"), 1).unwrap();
        game.act(Action::Start).unwrap();
        let card = game.state().zone(game.player().unwrap(), ZoneId::HAND)[0];
        game.act(Action::Play { card, target: None }).unwrap();
        game.question_text().unwrap().to_string()
    })
}

#[test]
fn a_value_that_came_from_a_hidden_card_reads_as_written() {
    let trigger = "Triggers: [{On: bid, Of: Foes, In: [hand], Priority: 1, Script: '[MODIFY: SECRET]'}]";
    let modifier = "Modifiers: [{Value: gold, Of: Foes, In: [hand], Becomes: 'VALUE+SECRET'}]";
    for (script, hidden, prompt) in [
        ("[LET: n ALLFOES.hand.COST][MAY][GAIN: n gold]", "", "Gain N Gold?"),
        ("[LET: n gold][MAY][GAIN: n gold]", modifier, "Gain N Gold?"),
        (
            "[LET: n ALLFOES.hand.COST][MAY][GAIN: n might][DAMAGE: 1 ALLFOES]",
            "",
            "Gain N Might, then deal 1 damage to all foes?",
        ),
        ("[EMIT: toll ALLFOES.hand.COST SELF]", "", "Gain Gold equal to the amount?"),
        ("[EMIT: bid 1 SELF]", trigger, "Gain Might equal to the amount, then deal 1 damage to all foes?"),
        // Bob is asked, and the roll is Ann's.
        ("[EMIT: toll 1d6 ALLFOES]", "", "Gain Gold equal to the amount?"),
    ] {
        assert_eq!(prompts(script, hidden), [prompt; 2], "{script}");
    }
}

#[test]
fn what_owes_nothing_to_one_stays_live() {
    let trap = "Triggers: [{On: CardPlayed, Of: Foes, In: [hand], Script: '[GAIN: SECRET gold]'}]";
    for (script, hidden, prompt) in [
        ("[LET: n ALLFOES.hand.COST][MAY][DAMAGE: 1 ALLFOES]", "", "Deal 3 damage to all foes?"),
        ("[LET: n might][MAY][DAMAGE: n ALLFOES]", trap, "Deal 4 damage to all foes?"),
        ("[EMIT: toll 5 SELF]", "", "Gain 5 Gold?"),
        ("[EMIT: toll might ALLFOES]", "", "Gain 2 Gold?"),
    ] {
        assert_eq!(prompts(script, hidden), [prompt; 2], "{script}");
    }
}
