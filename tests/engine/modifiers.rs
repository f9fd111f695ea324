//! A modifier that is asked about many things in one look at a game gives each what it would give it alone.

use cardscript::command::GameValue;
use cardscript::{Action, Content, EntityId, Game, Setup, ZoneId};

/// The hero holds the cards of ranks 1 to 4, and has 2 of `ruled`. The rats have 1, 2 and 3 health.
fn started(modifiers: &str, more: &str) -> Game {
    let pack = format!(
        "Resource(rank); Resource(power); Status(ruled, {{Modifiers: [{modifiers}]}}); {more}
        Card(a, {{Counters: {{rank: 1}}}}); Card(b, {{Counters: {{rank: 2}}}}); Card(c, {{Counters: {{rank: 3}}}})
        Card(d, {{Counters: {{rank: 4}}, Script: '[DAMAGE: 1]'}})
        Entity(hero, {{Player, Health: 9, Counters: {{ruled: 2}}, Zones: {{hand: [a, b, c, d]}}}})
        Entity(one, {{Health: 1}}); Entity(two, {{Health: 2}}); Entity(three, {{Health: 3, Counters: {{ruled: 5}}}})
        Encounter(e, {{Sides: [[hero], [one, two, three]]}})"
    );
    let builder = Content::builder().value(GameValue::new("TWO", |_| 2.into()));
    let content = builder.load_text(&pack).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    let mut game = Game::new(&content, Setup::encounter("e"), 0).unwrap();
    game.act(Action::Start).unwrap();
    game
}

fn plays(game: &Game) -> Vec<(String, Option<usize>)> {
    let play = |action| match action {
        Action::Play { card, target } => Some((game.narrator().card(card), target.map(EntityId::number))),
        _ => None,
    };
    game.legal_actions().into_iter().filter_map(play).collect()
}

/// The names of the cards that are listed, which must be those that can be played.
fn playable(game: &Game) -> String {
    let mut listed: Vec<_> = plays(game).into_iter().map(|(card, _)| card).collect();
    listed.dedup();
    let hand = game.state().zone(game.player().unwrap(), ZoneId::HAND).iter();
    let allowed = hand.filter(|&&card| game.can_play(card).is_ok()).map(|&card| game.narrator().card(card));
    assert_eq!(listed, Vec::from_iter(allowed));
    listed.concat()
}

#[test]
fn each_card_of_a_hand_is_judged_by_itself() {
    for (forbidden, left) in [
        ("COUNT(hand) = 4", ""),
        ("COUNT(hand) = 3 AND CARD IS a", "abcd"),
        ("COUNT(hand) = 4 AND CARD IS b", "acd"),
        ("CARD.rank > LEAST(hand, IT.rank) + TWO", "abc"),
        ("COUNT(hand(IT.rank > CARD.rank)) = 2", "acd"),
        ("SUM(hand, IT.rank * CARD.rank) = 30", "abd"),
        ("FIRST(hand, CARD.rank).rank = 3", "acd"),
        ("LAST(hand) IS CARD", "abc"),
        ("COUNT(hand(COUNT(hand(IT.rank > OUTER.rank + CARD.rank)) > 0)) = 1", "acd"),
    ] {
        let game = started(&format!("{{Value: Playable, If: '{forbidden}', Becomes: '0'}}"), "");
        assert_eq!(playable(&game), left, "{forbidden}");
    }
}

#[test]
fn a_value_the_holder_and_the_target_are_read_afresh() {
    for (modifiers, expression, value) in [
        ("{Value: power, Becomes: 'CARD.rank'}, {Value: power, Becomes: 'VALUE * COUNT(hand)'}", "hand.power", "40"),
        (
            "{Value: power, Becomes: 'CARD.rank'}, {Value: power, Becomes: 'FIRST(hand, VALUE).rank'}",
            "hand.power",
            "20",
        ),
        ("{Value: power, Of: Anyone, Becomes: 'VALUE + COUNT(hand) * STACKS + SELF.HEALTH'}", "hand.power", "80"),
        ("{Value: power, Of: Foes, Becomes: 'COUNT(ALLFOES(IT.HEALTH >= TARGET.HEALTH))'}", "ALLFOES.power", "6"),
        // Within `power` the rank's modifier reads the power as stored, and outside it as modified.
        (
            "{Value: power, Becomes: 'CARD.rank + 1'}, {Value: rank, Becomes: 'FIRST(hand).power'}",
            "hand.power * 100 + hand.rank * 10 + hand.power",
            "484",
        ),
    ] {
        let game = started(modifiers, "");
        assert_eq!(game.evaluate(game.player().unwrap(), expression).unwrap().to_string(), value, "{modifiers}");
    }
    let game = started("{Value: Targetable, Of: Foes, If: 'TARGET.HEALTH < COUNT(ALLFOES)', Becomes: '0'}", "");
    assert_eq!(plays(&game)[3..], [("d".to_owned(), Some(3))]);
}

#[test]
fn what_is_remembered_counts_against_the_step_limit_of_each_card() {
    let modifier = "{Value: Playable, If: 'SUM(hand, COUNT(hand(IT.rank > OUTER.rank))) = 0', Becomes: '0'}";
    let with = |limit: u32| playable(&started(modifier, &format!("Settings({{StepLimit: {limit}}})")));
    assert_eq!([with(20), with(21)], ["", "abcd"]);
}
