//! Markets, tricks, scores and responses.

use cardscript::{Bot, bots};

use super::Table;

pub(super) const MARKET: &str = r#"
Settings({Score: "OWNED.acres"})
Resource(coins, {Resets: Turn, ResetsTo: 3}); Resource(price); Resource(acres)
Resource(weather, {Shared, Values: [sun, rain]})
Zone(stall, {Shared, Stacked})
Card(field, {Counters: {price: 2, acres: 1}}); Card(manor, {Counters: {price: 9, acres: 5}})
Card(well, {Counters: {price: 1}}); Card(bell, {Script: "[ENDGAME]"})
Rule(trade, {For: Game, Abilities: [{Id: buy, In: [stall], Cost: {coins: "THIS.price"}, Script: "[MOVE: discard]"}]})
Entity(ann, {Player, Zones: {hand: [bell]}}); Entity(bob, {Player})
Encounter(fair, {Sides: [[ann], [bob]],
    Table: {Counters: {weather: rain}, Zones: {stall: {manor: 2, field: 8, well: 1}}}})
"#;

pub(super) const TRICKS: &str = r#"
Resource(suit, {Values: [cups, coins]}); Resource(rank); Zone(trick, {Shared}); Zone(won)
Card(pip, {Each: {suit: [cups, coins], rank: [1, 2, 3, 4, 5, 6, 7]}, Name: "{rank} of {suit}", Destination: trick,
    Script: "[ENDTURN]"})
Rule(must, {For: Players, Modifiers: [{Value: CanEndTurn, Becomes: "0", Why: "You must play a card."}]})
Rule(take, {For: Game, Triggers: [{On: OwnerEndsTurn, If: "COUNT(trick) = 2",
    Script: "[BY: ACTIVE][CARDTARGET: trick][MOVE: won]"}]})
Entity(ann, {Player, Zones: {hand: [pip_coins_7, pip]}}); Entity(bob, {Player, Zones: {hand: [pip_cups_2]}})
Encounter(deal, {Sides: [[ann], [bob]]})
"#;

pub(super) const COUNTERS: &str = r#"
Resource(mana)
Card(bolt, {Script: "[DAMAGE: 3]"}); Card(rock)
Card(veto, {Cost: {mana: 1}, Response: {On: IncomingPlay, Of: Foes}, Script: "[CANCEL]"})
Entity(ann, {Player, Health: 9, Zones: {hand: [bolt, rock]}})
Entity(bob, {Player, Health: 9, Counters: {mana: 1}, Zones: {hand: [veto, rock]},
    Abilities: [{Id: duck, PerGame: 1, Response: {On: IncomingDamage}, Script: "[REDUCE: 1]"}]})
Encounter(duel, {Sides: [[ann], [bob]]})
"#;

pub(super) const SECRETS: &str = r#"
Resource(bid, {Visible: Owner}); Resource(trump, {Values: [cups, coins]}); Link(rival)
Zone(stock, {Shared, Visible: Nobody}); Zone(row)
Card(plot, {Script: "[CHOOSENUMBER: 70 79][SET: RESULT bid][CARDTARGET: stock 1][MOVE: stock BOTTOM]"})
Card(flaunt, {Script: "[CARDTARGET: hand(IT IS gem)][REVEAL]<[CARDTARGET: hand(IT IS dirk)][REVEAL: SELF]>"})
Card(call, {Script: "[CHOOSEVALUE: trump][SET: RESULT trump][LINK: rival ALLFOES]"})
Card(tidy, {Script: "[CARDTARGET: row][ARRANGE][MOVE: row]"}); Card(quit, {Script: "[LOSE]"})
Card(gem); Card(dirk); Card(relic); Card(ant); Card(bee); Card(cat)
Entity(ann, {Player, Zones: {hand: [plot, flaunt, call, tidy, quit, gem, dirk], row: [ant, bee, cat]}})
Entity(bob, {Player})
Encounter(den, {Sides: [[ann], [bob]], Table: {Zones: {stock: [relic, relic, relic, relic]}}})
"#;

#[test]
fn a_market_is_bought_from_in_two_keys() {
    let mut table = Table::new(MARKET);
    table.shows("Weather: Rain").shows("1 Well  ×1  2 Field ×8  9 Manor ×2").hides("█").hides("0/0").shows("2 of 3");
    insta::assert_snapshot!(table.press("2↓↓").screen());
    table.press("⎋22").holds(1, "discard IS well AND coins = 2").shows("1 Well  ×0").shows("Ann uses Buy (Well)");
    table.press("z").shows("Field ×8").shows("Well ×0").hides("side 0");
    table.press("⎋21").shows("Score 1").press("1").shows("Ann wins in round 1.").shows("★ Ann  Score 1");
}

#[test]
fn an_ability_is_written_as_a_test_and_a_saved_market_is_recognised() {
    let mut table = Table::new(MARKET);
    assert!(table.press("21t").read("pack/test-buy.hex").contains("Use(buy"));
    table.press("w⏎").app.home.encounter.clear();
    table.press("o⏎").shows(" Fair ");
}

#[test]
fn a_long_hand_is_sorted_into_columns_and_a_trick_names_its_players() {
    let mut table = Table::against(TRICKS, None);
    table.press("e").shows("You must play a card");
    insta::assert_snapshot!(table.press("→").screen());
    table.press("←↓↓⏎⏎").shows("Trick: Ann  3 of Cups");
    table.press("⏎⏎l").shows("Bob takes the Trick").press("⎋L").shows("pip_cups_3, pip_cups_2: trick → won of bob");
}

#[test]
fn a_response_says_what_it_answers_and_is_passed_with_escape() {
    let mut table = Table::against(COUNTERS, None);
    insta::assert_snapshot!(table.press("1⏎").screen());
    table.press("⎋").shows("Duck").press("2").holds(1, "HEALTH = 7");
    table.press("⏎").shows("Bob responds with Duck").hides("picks");
    table.press("u1⏎2").shows("Pass the keyboard to Ann").press("⏎⏎").holds(1, "HEALTH = 9 AND mana = 0");
}

#[test]
fn a_formality_is_put_only_to_somebody_who_has_just_sat_down() {
    let mut table = Table::against(&COUNTERS.replace("[veto, rock]", "[rock]"), None);
    table.press("2").shows("Pass the keyboard to Bob").press("⏎").shows("1   Pass").hides("veto");

    let mut table = Table::new(&COUNTERS.replace("[veto, rock]", "[bolt]"));
    table.press("e");
    table.wait();
    table.holds(0, "HEALTH = 6").shows("Hand of Ann").shows("Ann's turn");
}

#[test]
fn hidden_counters_and_shared_cards_stay_hidden_and_what_is_revealed_does_not() {
    let mut table = Table::against(SECRETS, None);
    table.press("1⏎77⏎").shows("Bid 77").press("1e⏎").shows("revealed: Gem").shows("Ann reveals Gem");
    for page in ["", "l", "⎋L"] {
        table.press(page).hides("77").hides("bid").hides("dirk").hides("relic");
    }
    table.press("⎋z").shows("Stock 4, 4 hidden").hides("77").hides("relic");
}

#[test]
fn a_value_is_chosen_by_name_and_cards_are_put_in_order() {
    let mut table = Table::new(SECRETS);
    table.press("3").shows("2   Coins").press("2").shows("Trump: Coins").shows("Rival: Bob").shows("Ann picks Coins");
    table.press("331").shows("[1] Cat").shows("[2] Ant").shows("In this order: Cat, Ant, Bee");
    table.press("⏎").holds(1, "FIRST(row) IS cat AND LAST(row) IS bee");
}

#[test]
fn a_defeat_is_no_draw() {
    Table::new(&SECRETS.replace("[[ann], [bob]]", "[[ann]]")).press("5").shows("The game is lost in round 1.");
}

#[test]
fn minions_stand_in_their_row_and_their_abilities_take_targets() {
    let pack = r#"Entity(ann, {Player, Health: 9}); Entity(rat, {Health: 5}); Entity(owl, {Minion, Health: 1})
        Entity(elk, {Minion, Health: 2, Abilities: [{Id: gore, Script: "[DAMAGE: 2 FOE][PLACE: 1 SELF]"}]})
        Encounter(wood, {Sides: [[ann, owl, elk], [rat, rat]]})"#;
    let mut table = Table::new(pack);
    table.shows("Elk: Gore").press("1").shows("Elk: Gore: Choose a target.").press("2").holds(4, "HEALTH = 3");
    let screen = table.screen();
    assert!(screen.find("Elk ").unwrap() < screen.find("Owl ").unwrap(), "{screen}");
}

#[test]
fn each_sample_game_is_drawn_at_any_size_on_the_way_to_its_end() {
    for name in ["hearts", "wager", "market", "duel"] {
        let files = std::fs::read_dir(format!("content/{name}")).unwrap().map(|it| it.unwrap().path());
        let mut files: Vec<_> = files.filter(|it| it.extension().is_some_and(|it| it == "hex")).collect();
        files.sort();
        let pack: String = files.iter().map(|it| std::fs::read_to_string(it).unwrap()).collect();
        let (mut table, mut bot, mut count) = (Table::against(&pack, None), bots::Random::new(1), 0u32);
        while let Some(decision) = bot.decide(table.app.game()) {
            count += 1;
            if count.is_power_of_two() {
                (table.app.seated, table.app.cursor) = (table.app.session.viewer(), 0);
                let (width, height) = [(40, 14), (80, 24), (130, 40)][count.ilog2() as usize % 3];
                assert!(table.draw(width, height, true).to_string().contains('▸'), "{name}\n{}", table.screen());
            }
            table.app.session.decide(decision).unwrap();
        }
        table.app.seated = table.app.session.viewer();
        table.shows("The end");
    }
}
