//! Two games that differ only in what a player cannot know give that player the same screens.

use super::Table;

/// `ONE` and `OTHER` change places between the games, so that the deck lists are the same.
fn assert_hides(pack: &str, keys: &str) {
    let screens = [("gem", "dirk"), ("dirk", "gem")].map(|(one, other)| {
        let mut table = Table::new(&pack.replace("ONE", one).replace("OTHER", other));
        let screens = keys.chars().flat_map(|key| {
            table.press(&key.to_string()).wait();
            [table.screen(), table.draw(130, 50, true).to_string()]
        });
        screens.collect::<Vec<_>>()
    });
    screens[0].iter().zip(&screens[1]).for_each(|(one, other)| assert!(one == other, "{one}\n{other}"));
}

const PAGES: &str = "l⎋L⎋z⎋h";

#[test]
fn the_order_of_ones_own_deck_is_hidden() {
    let pack = r#"Resource(luck); Zone(stock, {Visible: Nobody}); Card(gem); Card(dirk)
        Card(stow, {Script: "[CARDTARGET: stock 1][GAIN: 1 luck CARDS][MOVE: stock BOTTOM]"})
        Entity(ann, {Player, Health: 9, Zones: {hand: [stow], stock: [ONE, OTHER]}}); Entity(rat, {Health: 9})
        Encounter(den, {Sides: [[ann], [rat]]})"#;
    assert_hides(pack, &format!("{PAGES}⎋1{PAGES}"));
}

#[test]
fn what_one_is_dealt_face_down_is_hidden() {
    let pack = r#"Zone(stock, {Shared, Visible: Nobody}); Zone(prize, {Visible: Nobody}); Card(gem); Card(dirk)
        Settings({Score: "COUNT(prize(IT IS gem))"}); Card(deal, {Script: "[CARDTARGET: stock 1][MOVE: prize]"})
        Entity(ann, {Player, Zones: {hand: [deal]}}); Entity(bob, {Player})
        Encounter(den, {Sides: [[ann], [bob]], Table: {Zones: {stock: [ONE, OTHER]}}})"#;
    assert_hides(pack, &format!("1{PAGES}"));
}

#[test]
fn a_hand_that_its_owner_cannot_see_is_hidden() {
    let pack = r#"Zone(hand, {Visible: Nobody}); Card(gem, {Script: "[WIN]"}); Card(dirk, {Script: "[LOSE]"})
        Entity(ann, {Player, Health: 9, Zones: {hand: [ONE, OTHER]}}); Entity(rat, {Health: 9})
        Encounter(den, {Sides: [[ann], [rat]]})"#;
    assert_hides(pack, &format!("↓{PAGES}"));
}

#[test]
fn a_hidden_card_is_not_named_as_an_obstacle_and_its_modifier_does_not_show() {
    let pack = r#"Resource(wit); Card(bolt, {Script: "[DAMAGE: 1]"})
        Card(gag, {FaceDown, Modifiers: [{Value: Playable, Of: Foes, Becomes: "0"},
            {Value: wit, Of: Allies, Becomes: "77"}]})
        Entity(ann, {Player, Health: 9, Zones: {hand: [bolt]}})
        Entity(bob, {Player, Health: 9, Counters: {wit: 7}, Zones: {play: [gag]}})
        Encounter(den, {Sides: [[ann], [bob]]})"#;
    let mut table = Table::new(pack);
    table
        .holds(1, "wit = 77")
        .shows("A hidden card stands in the way")
        .press("1")
        .hides("gag")
        .shows("Wit 7")
        .hides("77");
}

#[test]
fn an_answer_is_not_tried_on_the_real_hidden_cards() {
    let pack = r#"Resource(gold); Zone(stock, {Visible: Nobody}); Card(gem); Card(dirk)
        Card(bet, {Script: "[MAY][GAIN: IF(FIRST(stock) IS gem, 5, 1) gold]"})
        Entity(ann, {Player, Health: 9, Zones: {hand: [bet], stock: [ONE, OTHER]}}); Entity(rat, {Health: 9})
        Encounter(den, {Sides: [[ann], [rat]]})"#;

    assert_hides(pack, &format!("1{PAGES}"));
    Table::new(&pack.replace("ONE", "gem").replace("OTHER", "dirk")).press("1").shows("Likely: Ann: Gold 0 → 1–5");
}
