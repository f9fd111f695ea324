//! What views show of the table, of piles, links and hidden counters, and of abilities and their questions.

use cardscript::formats::hex;
use cardscript::view::{Action, Signals, Viewer};
use cardscript::{Content, EntityId, Game, PlayError, Setup, Step};
use serde::Serialize;

use super::stored::Stored;

/// Its abilities change all that a view has.
pub fn pack() -> Content {
    let scripts = [
        "[SUMMON: imp][PLACE: 1 SUMMONED][GAIN: 2 plan SUMMONED][LINK: pet SUMMONED]",
        "[TAKECONTROL: ALLFOES]",
        "[SILENCE: ALLALLIES][SILENCE: market][SILENCE: hand]",
        "[KILL: ALLFOES(IT IS MINION)][REVIVE: 1 FALLEN]",
        "[BECOME: idol ALLALLIES(IT IS MINION)]",
        "[LINK: gear ALL(hand, market, play)][LINK: gear discard hand][LINK: pet SELF market]",
        "[CARDTARGET: market][CHOOSEUPTO: 2][GAIN: 1 price CARDS][UPGRADE]",
        "[CARDTARGET: hand][CHOOSEUPTO: 2][REVEAL][MOVE: market TOP]",
        "[CARDTARGET: hand 1][MOVE: pit][CARDTARGET: RANDOM(pit)][MOVE: hand]",
        "[CARDTARGET: market][CHOOSERANDOMLY][MOVE: market TOP][SHUFFLE: market][SHUFFLE: pit]",
        "[CARDTARGET: play][CHOOSERANDOMLY][TRANSFORM: hut]",
        "[CHOOSEVALUE: suit][SET: RESULT suit][SET: 0~3 suit hand][SET: 0~1 plan hand][APPLY: 1 spell SELF]",
        "[REVERSE][SKIPTURN: ALLFOES][EXTRATURN: EVERYONE][ENDTURN: NEXTPLAYER]",
    ];
    let abilities = scripts.iter().enumerate().map(|(id, it)| format!(r#"{{Id: do_{id}, Script: "{it}"}}"#));
    let text = format!(
        r#"Settings({{Score: "coins + COUNT(hand(IT IS hut))"}}); Link(pet); Link(gear, {{Cards}})
        Resource(coins); Resource(price); Resource(plan, {{Visible: Owner}}); Resource(suit, {{Values: [cups, wands]}})
        Resource(doom, {{Shared, Visible: Nobody}})
        Status(spell, {{Visible: Owner, Triggers: [{{On: OwnerEndsTurn, Script: "[GAIN: 1 coins][SIGNAL: cast]"}}]}})
        Zone(market, {{Shared, Stacked}}); Zone(pit, {{Shared, Visible: Owner}}); Zone(play, {{Stacked}})
        Card(penny, {{Counters: {{price: 1}}, Upgrade: hut}}); Card(hut, {{Counters: {{price: 3}}}})
        Card(trap, {{FaceDown, Destination: play}})
        Card(parry, {{Response: {{On: IncomingDamage}}, Script: "[CANCEL]"}})
        Rule(trade, {{For: Game, Abilities: [
            {{Id: buy, In: [market], Cost: {{coins: "THIS.price"}}, Script: "[MOVE: discard]"}}, {}]}})
        Entity(imp, {{Minion, Health: 2, Modifiers: [{{Value: MAXHEALTH, Of: Allies, Becomes: "VALUE + 1"}}]}})
        Entity(idol, {{Minion}})
        Entity(hero, {{Player, Health: 9, Counters: {{coins: 2}},
            Zones: {{hand: [penny, trap, parry], play: [trap, hut]}},
            Abilities: [{{Id: brace, Response: {{On: IncomingDamage}}, PerGame: 1, Script: "[REDUCE: 1]"}}]}})
        Encounter(fair, {{Sides: [[hero], [hero]], Table: {{Zones: {{market: [hut, penny, penny, hut, penny]}}}}}})"#,
        abilities.collect::<Vec<_>>().join(", ")
    );
    Content::builder().load_text(&text).unwrap()
}

/// After Ann has run that script.
fn fair(script: &str) -> (Game, EntityId, EntityId) {
    let mut game = Game::new(&pack(), Setup::encounter("fair"), 1).unwrap();
    game.act(cardscript::Action::Start).unwrap();
    game.begin_as(Viewer::Host, &Action::Run(1, script.into(), None)).unwrap();
    game.resolve().unwrap();
    let ids: Vec<_> = game.state().entities().map(|(id, _)| id).collect();
    (game, ids[1], ids[2])
}

#[track_caller]
pub fn reads(it: &impl Serialize, expected: &str) {
    assert_eq!(hex::line(it).unwrap().trim_end(), expected);
}

#[test]
fn a_pile_is_one_card_with_a_count_and_a_card_in_a_shared_zone_keeps_its_owner() {
    let (game, ann, bob) = fair("<[CARDTARGET: hand 1][MOVE: market TOP]>[CARDTARGET: hand 1][MOVE: pit]");
    let piles = "{kind: penny, counters: {price: 1}, owner: 1, count: 4}, {kind: hut, counters: {price: 3}, count: 2}";
    let table = |pit| format!("{{kind: TABLE, side: 0, zones: {{market: Open([{piles}]), pit: Open([{pit}])}}}}");
    reads(&game.view(ann).stored().entities[0], &table("{kind: trap, owner: 1}"));
    reads(&game.view(bob).stored().entities[0], &table("()"));
    reads(&game.view(bob).stocked, "{market: [hut, penny]}");
}

#[test]
fn a_hidden_counter_is_left_out_and_so_is_the_script_of_a_hidden_status() {
    let (mut game, ann, bob) = fair("[SET: 2 plan][SET: 5 doom][SET: 1 plan play(IT IS hut)][APPLY: 1 spell SELF]");
    assert_eq!(game.view_delta(bob).effects, []);
    for (viewer, shown) in [(Viewer::Host, [1, 2, 1]), (ann.into(), [0, 2, 1]), (bob.into(), [0, 0, 0])] {
        let view = hex::line(&game.view(viewer).stored()).unwrap();
        assert_eq!(["doom", "plan", "spell"].map(|counter| view.matches(counter).count()), shown);
    }
    game.act(cardscript::Action::EndTurn).unwrap();
    reads(
        &game.view_delta(ann).stored().effects[0],
        "{by: (Status(spell), 1), changes: [Counter(1, coins, 3), Signal(cast, [])]}",
    );
    reads(&game.view_delta(bob).stored().effects[0], "{by: (Hidden, 1), changes: [Counter(1, coins, 3)]}");
}

#[test]
fn rows_links_named_values_and_turns_are_shown() {
    let (game, ann, bob) = fair(
        "[SUMMON: imp][SUMMON: idol][PLACE: 1 SUMMONED][SILENCE: SUMMONED][LINK: pet SUMMONED][SET: wands suit]
        [LINK: gear ALL(FIRST(hand), play(IT IS hut))][REVERSE][SKIPTURN][EXTRATURN: NEXTPLAYER]",
    );
    let view = game.view(bob);
    assert_eq!(
        (view.row(1), view.reversed, &view.extra_turns, view.entities[1].skips),
        (vec![4, 3], true, &vec![2], 1)
    );
    reads(&view.entities[4].clone().stored(), "{kind: idol, side: 1, minion, silenced, order: 3}");
    reads(&view.entities[1].counters, "{HEALTH: 10, MAXHEALTH: 10, coins: 2, suit: 2}");
    reads(&view.entities[1].values, "{suit: wands}");
    reads(&view.links, "[(Entity(1), gear, [Card((1, play, 1))]), (Entity(1), pet, [Entity(4)])]");
    reads(&game.view(ann).links[0], "(Entity(1), gear, [Card((1, hand, 0)), Card((1, play, 0))])");
}

#[test]
fn a_reveal_reaches_only_those_who_are_shown_and_outlasts_a_fresh_view() {
    let (game, ann, bob) = fair("[CARDTARGET: ALLFOES.hand(IT IS trap)][REVEAL: SELF]");
    let (delta, mut kept) = (game.view_delta(ann), Signals::within(1000));
    reads(&delta.clone().stored(), "[{by: (Host, 1), changes: [Revealed((2, hand), {kind: trap}, 1)]}]");
    kept.add(&delta);
    assert_eq!((kept.into_delta(), game.view_delta(bob).effects), (delta, Vec::new()));
}

#[test]
fn abilities_are_offered_with_their_cost_or_else_refused_with_a_reason() {
    let (mut game, ann, bob) = fair("[SET: 2 coins]");
    let buy = |offers: Vec<cardscript::view::Offer>| offers.into_iter().find(|it| it.name == "Buy").unwrap();
    let (penny, hut) = (buy(game.offers(ann)), buy(game.refused(ann)));
    reads(&(&penny.cost, &penny.ability), "({coins: 1}, {id: buy, holder: 0, card: (0, market, 0)})");
    assert!(penny.text.contains("iscard") && penny.why.is_empty() && hut.why.contains('3'), "{penny:?} {hut:?}");
    assert_eq!(game.refused(ann).iter().map(|it| &it.name).collect::<Vec<_>>(), ["Parry", "Brace", "Buy"]);
    assert_eq!((game.refused(bob), game.begin_as(bob, &penny.action)), (Vec::new(), Err(PlayError::NotYours)));
    assert!(matches!(game.begin_as(ann, &hut.action), Err(PlayError::CannotAfford { needed: 3, .. })));
    assert_eq!(game.begin_as(ann, &Action::Use(99, None)), Err(PlayError::NoAbility));
    game.begin_as(ann, &penny.action).unwrap();
    game.resolve().unwrap();
    let moved = "Moved((0, market, 0), (1, discard, 0), {kind: penny, counters: {price: 1}})";
    // The pile shows its next card, which has another handle.
    let next = "Card((0, market, 0), {kind: penny, counters: {price: 1}, count: 2})";
    let changes = format!("[Counter(1, coins, 1), {moved}, {next}]");
    reads(&game.view_delta(bob).stored(), &format!("[{{by: (Ability(buy), 1), changes: {changes}}}]"));
}

#[test]
fn a_score_is_told_unless_it_reads_a_secret_and_the_game_goes_on() {
    let (game, ann, bob) = fair("[GAIN: 3 coins]");
    assert_eq!((game.scores(ann), game.scores(Viewer::Host).len()), (vec![(ann, 5.into())], 2));
    assert_eq!(fair("[ENDGAME]").0.scores(ann), [(ann, 2.into()), (bob, 2.into())]);
}

#[test]
fn an_order_a_value_and_a_response_are_asked_for_and_answered_by_index() {
    let (mut game, ann, _) = fair("[CARDTARGET: hand][ARRANGE][MOVE: discard][CHOOSEVALUE: suit][SET: RESULT suit]");
    assert!(game.view_question(ann).unwrap().ordered);
    game.answer_as(ann, &[2, 0, 1]).unwrap();
    game.resolve().unwrap();
    reads(&game.view_question(ann).unwrap().candidates, "[Value(1, cups, Cups), Value(2, wands, Wands)]");
    game.answer_as(ann, &[1]).unwrap();
    game.resolve().unwrap();
    let hero = &game.view(ann).entities[1];
    reads(
        &hero.zones["discard"].clone().stored(),
        "Open([{kind: parry}, {kind: penny, counters: {price: 1}}, {kind: trap}])",
    );
    assert_eq!(hero.values["suit"], "wands");

    let (mut game, ann, bob) = fair("[DAMAGE: 3 ALLFOES]");
    let question = game.view_question(bob).unwrap();
    reads(
        &question.occasion,
        r#"{window: IncomingDamage, source: 1, target: 2, amount: "3", text: "You would take 3 damage (source: Hero)."}"#,
    );
    reads(
        &question.clone().stored().candidates,
        "[Card((2, hand, 2), {kind: parry}), Ability({id: brace, holder: 2}, Brace)]",
    );
    assert_eq!((game.view_question(ann), question.fewest, question.most), (None, 0, 1));
    for picks in [&[1][..], &[]] {
        assert_eq!(game.resolve(), Ok(Step::Asks));
        game.answer_as(bob, picks).unwrap();
    }
    assert_eq!((game.resolve(), game.state()[bob].health()), (Ok(Step::Idle), 7));
}

#[test]
fn an_occasion_tells_of_no_hidden_card_or_counter() {
    let text = r#"Resource(plan, {Visible: Owner}); Card(trap, {FaceDown, Script: "[GAIN: 4 plan]"})
        Card(eye, {Response: {On: [IncomingPlay, IncomingGain], Of: Foes}, Script: "[CANCEL]"})
        Entity(hero, {Player, Zones: {hand: [trap]}}); Encounter(duel, {Sides: [[hero], [hero]]})"#;
    let mut game = Game::new(&Content::builder().load_text(text).unwrap(), Setup::encounter("duel"), 1).unwrap();
    game.act(cardscript::Action::Start).unwrap();
    game.act(game.legal_actions().remove(0)).unwrap();
    for occasion in [r#"{window: IncomingPlay, source: 0, amount: "0""#, "{window: IncomingGain, source: 0, target: 0"]
    {
        let question = game.view_question(game.question().unwrap().asked()).unwrap();
        assert!(hex::line(&question.occasion).unwrap().starts_with(&format!("{occasion}, text: ")), "{question:?}");
        let words = hex::line(&question).unwrap().to_lowercase();
        assert!(!["trap", "plan", "4"].iter().any(|secret| words.contains(secret)), "{words}");
        game.answer(&[]).unwrap();
        game.resolve().unwrap();
    }
}
