//! Bots that a pack writes as data.

use cardscript::bots::{Recipe, Search};
use cardscript::{Action, Bot, Choice, Content, Decision, Game, Position, Setup, ZoneId};

const PACK: &str = r#"
    Resource(price); Resource(coins); Resource(suit, {Values: [cups, staves, swords]}); Zone(stall, {Shared, Stacked})
    Resource(luck, {Visible: Nobody})
    Card(jab, {Tags: [attack], Counters: {price: 1}, Script: "[DAMAGE: 1 FOE]"})
    Card(jab_plus, {Base: jab, Counters: {price: 2}})
    Card(gem, {Counters: {price: 9}, Cost: {coins: 99}})
    Card(sift, {Script: "[CARDTARGET: hand][CHOOSEBETWEEN: 2 3][MOVE: discard]"})
    Card(spare, {Script: "[CARDTARGET: hand][CHOOSEUPTO: 2][MOVE: discard]"})
    Card(sort, {Script: "[CARDTARGET: deck][ARRANGE][MOVE: deck TOP]"})
    Card(ask, {Script: "[CHOOSENUMBER: 1 500][CHOOSEVALUE: suit]<[MAY][GAIN: 1 coins]>
        [CHOOSEONE]<[GAIN: 1 coins]><[GAIN: 7 coins]>"})
    Card(veto, {Response: {On: IncomingDamage}, Script: "[CANCEL]"})
    Status(tonic, {Tags: [potion], Triggers: [{On: Activated, Script: "[HEAL: 1][REMOVESTACKS: 1]"}]})
    Rule(trade, {For: Game,
        Abilities: [{Id: buy, In: [stall], Cost: {coins: "THIS.price"}, Script: "[MOVE: discard]"}]})
    Entity(hero, {Player, Health: 20, Counters: {coins: 2, tonic: 1},
        Zones: {hand: [gem, jab, jab_plus, sift, spare, sort, ask, veto], deck: [gem, jab, jab_plus]}})
    Entity(rat, {Health: 3, Intents: [{Script: "[DAMAGE: 1]"}]})
    Entity(ogre, {Health: 9, Intents: [{Script: "[DAMAGE: 5]"}]})
    Encounter(game, {Sides: [[hero], [ogre, rat]], Table: {Zones: {stall: {jab: 2, jab_plus: 2, gem: 2}}}})
"#;

fn started(pack: &str) -> Game {
    let content = Content::builder().load_text(pack).unwrap_or_else(|errors| panic!("{errors}"));
    let mut game = Game::new(&content, Setup::encounter("game"), 1).unwrap();
    game.act(Action::Start).unwrap();
    game
}

fn with(tactics: &str) -> Game {
    started(&format!("{PACK} Strategy(plan, {{Numbers: {{few: 2}}, Tactics: [{tactics}]}})"))
}

fn words(game: &Game, decision: &Decision) -> String {
    let (content, state) = (game.content(), game.state());
    let card = |card: cardscript::CardId| content.about(state[card].kind()).id().to_owned();
    let entity = |entity: cardscript::EntityId| content.about(state[entity].kind()).id().to_owned();
    let pick = |pick: &Choice| match *pick {
        Choice::Card(it) => card(it),
        Choice::Entity(it) => entity(it),
        other => format!("{other:?}"),
    };
    match decision {
        Decision::Act(Action::Play { card: it, target }) => {
            [card(*it)].into_iter().chain(target.map(entity)).collect::<Vec<_>>().join(" at ")
        }
        Decision::Act(Action::Use { what, .. }) => format!("buy {}", card(what.card.unwrap())),
        Decision::Act(Action::Activate { status, .. }) => content.about(*status).id().to_owned(),
        Decision::Answer(picks) => format!("[{}]", picks.iter().map(pick).collect::<Vec<_>>().join(" ")),
        _ => "end".to_owned(),
    }
}

/// The strategy's first decisions, in words.
fn decisions(mut game: Game, seed: u64, count: usize) -> String {
    let mut bot = Recipe::named(game.content(), "plan").unwrap().bot(seed);
    let said = (0..count).map(|_| {
        let decision = bot.decide(&game).unwrap();
        let said = words(&game, &decision);
        game.decide(&decision).unwrap();
        said
    });
    said.collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn plays(tactics: &str, expected: &str) {
    for seed in 0..4 {
        assert_eq!(decisions(with(tactics), seed, expected.split(", ").count()), expected);
    }
}

#[test]
fn the_first_tactic_with_a_legal_option_is_followed() {
    plays(
        r#"{Play: gem}, {Use: potion}, {Play: jab, Prefer: "THIS.price - TARGET.HEALTH"}"#,
        "tonic, jab_plus at rat, jab at rat, end",
    );
    plays(r#"{EndTurn, If: "coins = 0"}, {Use: buy, Prefer: "THIS.price"}, {Use: tonic}"#, "buy jab_plus, end");
    plays(r#"{Use: BUY, Card: attack, If: "THIS.price < few AND SOURCE IS PLAYER"}"#, "buy jab, buy jab, end");
    plays(r#"{Play: [gem, jab_plus], If: "TARGET IS ogre"}"#, "jab_plus at ogre, end");
}

#[test]
fn ties_are_broken_at_random() {
    let firsts: std::collections::BTreeSet<_> =
        (0..40).map(|seed| decisions(with("{Play: attack}"), seed, 1)).collect();
    assert_eq!(firsts.len(), 4);
}

#[test]
fn tactics_make_up_an_answer_together() {
    let dear = r#"If: "THIS.price > 0", Prefer: "THIS.price""#;
    plays(
        &format!("{{Play: sift}}, {{Answer: sift, Card: veto}}, {{Answer: ANY, {dear}}}"),
        "sift, [veto gem jab_plus]",
    );
    plays(r#"{Play: spare}, {Answer: sift}, {Answer: spare, If: "THIS.price > 9"}"#, "spare, []");
    plays(r#"{Play: sort}, {Answer: sort, Prefer: "-THIS.price"}"#, "sort, [jab jab_plus gem]");
    let topped_up = decisions(with("{Play: sift}, {Answer: sift, Card: gem}"), 0, 2);
    assert!(topped_up.starts_with("sift, [gem ") && topped_up.split(' ').count() == 3, "{topped_up}");
}

#[test]
fn with_answers_what_offers_no_card() {
    plays(r#"{Play: ask}, {Answer: ask, With: 2}"#, "ask, [Number(2)], [Number(2)], [Yes], [Option(2)]");
    plays(
        r#"{Play: ask}, {Answer: ask, With: "coins * 1000"}, {Answer: ask, With: swords}"#,
        "ask, [Number(500)], [Number(3)]",
    );
    plays(
        r#"{Play: ask}, {Answer: ask, With: no}, {Answer: ask, With: 1}"#,
        "ask, [Number(1)], [Number(1)], [No], [Option(1)]",
    );
}

#[test]
fn a_response_has_the_words_of_its_event() {
    plays(r#"{EndTurn}, {Respond: veto, If: "INTENSITY < 2 AND SOURCE IS rat AND TARGET IS hero"}"#, "end, [], [veto]");
    plays("{EndTurn}, {Respond: ANY}", "end, [veto]");
}

#[test]
fn the_judge_decides_what_the_tactics_leave_open() {
    let judged =
        |strategy: &str, count| decisions(started(&format!("{PACK} Strategy(plan, {{{strategy}}})")), 0, count);
    assert_eq!(judged(r#"Judge: "COUNT(discard(IT IS jab_plus)) - coins""#, 1), "buy jab_plus");
    assert!(judged(r#"Tactics: [{Play: ask}], Judge: "coins""#, 6).ends_with("[Yes], [Option(2)], end"));
    assert!(judged(r#"Tactics: [{Play: ask}], Judge: "-coins""#, 6).ends_with("[No], [Option(1)], end"));
}

#[test]
fn a_strategy_sees_only_what_its_player_may() {
    let peeks = ["FIRST(deck) IS gem", "luck > 0", "FIRST(OWNED).price = 9", "SUM(deck, IT.INDEX * IT.price) < 20"];
    for peek in peeks {
        let game = with(&format!(r#"{{Use: tonic, If: "{peek}"}}"#));
        let (hero, luck) = (game.player().unwrap(), game.content().find("luck").unwrap());
        let is_gem = |card: &cardscript::CardId| game.content().about(game.state()[*card].kind()).id() == "gem";
        let gem = game.state().zone(hero, ZoneId::DECK).iter().copied().find(is_gem).unwrap();
        let worlds = [(Position::Top, 1), (Position::Bottom, 0)].map(|(position, amount)| {
            let mut world = game.clone();
            world
                .edit(|edit| {
                    edit.move_card(gem, hero, ZoneId::DECK, position).and(edit.set_counter(hero, luck, amount))
                })
                .unwrap();
            world
        });
        let plan = game.content().find("plan").unwrap();
        assert_ne!(worlds[0].suggest(plan, &[], 0).decision, worlds[1].suggest(plan, &[], 0).decision, "{peek}");
        for seed in 0..12 {
            assert_eq!(decisions(worlds[0].clone(), seed, 1), decisions(worlds[1].clone(), seed, 1), "{peek}");
        }
    }
    plays(r#"{Use: tonic, If: "COUNT(deck(IT IS jab)) = 2"}"#, "tonic");
}

#[test]
fn a_hidden_cards_modifier_tells_a_strategy_nothing() {
    let pack = r#"Resource(mood); Card(page)
        Card(grudge, {Modifiers: [{Value: mood, Of: Foes, In: [hand], Becomes: 5}]})
        Entity(hero, {Player, Abilities: [{Id: buy, In: [hand], Script: "[MOVE: discard]"}], Zones: {hand: [page]}})
        Entity(rival, {Player, Zones: {hand: [grudge], deck: [page]}}); Encounter(game, {Sides: [[hero], [rival]]})
        Strategy(plan, {Tactics: [{Use: buy, If: "mood > 0"}]})"#;
    let worlds = [pack, &pack.replace("hand: [grudge], deck: [page]", "hand: [page], deck: [grudge]")].map(started);
    for seed in 0..12 {
        assert_eq!(decisions(worlds[0].clone(), seed, 1), decisions(worlds[1].clone(), seed, 1));
    }
}

#[test]
fn search_plays_out_by_the_packs_strategy() {
    // Only five right turns in a row win, which chance does not find.
    let pack = r#"Settings({RoundLimit: 1, Playouts: plan}); Resource(depth)
        Card(path, {Destination: hand, Script: "[CHOOSENUMBER: 1 100]<[REQUIRES: RESULT != 42 + depth][LOSE]>
            [GAIN: 1 depth][REQUIRES: depth = 5][WIN]"})
        Entity(hero, {Player, Zones: {hand: [path]}}); Encounter(game, {Sides: [[hero]]})
        Strategy(plan, {Tactics: [{Play: path}, {Answer: path, With: "42 + depth"}]})"#;
    let game = started(pack);
    assert_eq!(words(&game, &Search::new(0).decide(&game).unwrap()), "path");
    assert_eq!(words(&game, &Search::new(0).playout_strategy(None).decide(&game).unwrap()), "end");
}

#[test]
fn a_strategy_can_be_patched_and_is_no_change_of_content() {
    let plain = "Entity(hero, {Player}); Encounter(game, {Sides: [[hero]]})";
    let more = r#"Settings({Playouts: plan}); Strategy(plan, {Judge: "COUNT(TABLE)", Tactics: [{Play: ANY}]})"#;
    let [without, with] = [plain, &format!("{plain}; {more}")].map(started);
    assert_eq!(without.content().fingerprint(), with.content().fingerprint());
    assert_eq!(without.state(), with.state());

    let patched = format!(
        r#"{PACK} Strategy(plan, {{Numbers: {{few: 2}}, Tactics: [{{Use: buy, If: "THIS.price = few"}}]}})
        Patch(Strategy, plan, {{Numbers: {{few: 1}}, Add: {{Tactics: [{{Use: tonic}}]}}}})"#
    );
    assert_eq!(decisions(started(&patched), 0, 4), "buy jab, buy jab, tonic, end");
}

#[test]
fn mistakes_are_caught_at_load() {
    let mistakes = [
        ("{Play: jib}", "did you mean `jab`"),
        ("{Use: bye}", "did you mean `buy`"),
        ("{Play: buy}", "ability `buy` is no card"),
        ("{Use: jab}", "`Card:` for the card"),
        ("{Respond: jab}", "card `jab` has no `Response`"),
        ("{Answer: coins}", "card, ability, status, rule, entity or tag"),
        ("{Play: jab, Use: buy}", "just one of"),
        (r#"{If: "coins > 1"}"#, "just one of"),
        ("{Play: jab, With: 1}", "only for `Answer`"),
        ("{Play: attack, Card: jab}", "itself names the cards"),
        (r#"{EndTurn, Prefer: "1"}"#, "picks among"),
        (r#"{EndTurn, If: "THIS.price > 1"}"#, "THIS"),
        (r#"{Play: jab, If: "CARD.price > 1"}"#, "the card itself is THIS"),
        (r#"{Play: jab, If: "1d6 > 3"}"#, "cannot be random"),
        (r#"{Play: jab, Prefer: "RANDOMFOE.HEALTH"}"#, "cannot be random"),
        (r#"{Play: jab, If: "FOE.HEALTH > 1"}"#, "FOE"),
        (r#"{Play: jab, If: "coin > 1"}"#, "did you mean `coins`"),
        (r#"{Respond: veto, If: "EVENT IS attack"}"#, "only in a trigger"),
        ("{Play: jab, Perfer: 1}", "Prefer"),
    ];
    let errors = |more: &str| Content::builder().load_text(&format!("{PACK} {more}")).unwrap_err().to_string();
    for (tactic, expected) in mistakes {
        let said = errors(&format!("Strategy(plan, {{Tactics: [{tactic}]}})"));
        assert!(said.contains(expected), "{tactic}: {said}");
    }
    assert!(errors("Strategy(Greedy)").contains("is a bot already"));
    assert!(errors("Strategy(plan); Settings({Playouts: plann})").contains("did you mean `plan`"));
    assert!(errors("Card(any); Strategy(plan, {Tactics: [{Play: any}]})").contains("stands for everything"));
    assert!(errors(r#"Strategy(plan, {Tactics: [{Play: jab, If: "TARGET IS gem"}]})"#).contains("the card is THIS"));
    assert!(
        errors(&format!("Strategy(plan, {{Tactics: [{}]}})", "{Play: jab}, ".repeat(2001))).contains("at most 2000")
    );
}

#[test]
fn a_tactic_that_cannot_do_what_it_says_gets_a_warning() {
    let warnings = |tactics| {
        let game = with(tactics);
        let own = game.content().warnings().iter().filter(|it| it.to_string().contains("Strategy(plan"));
        own.map(|it| it.message().to_owned()).collect::<Vec<_>>().join("; ")
    };
    let futile = [
        ("{EndTurn}, {Play: jab}", "never reached"),
        ("{Play: veto}", "no card that can be played"),
        (r#"{Use: buy, Prefer: "TARGET.price"}"#, "TARGET is always nobody"),
        (r#"{Answer: sift, Prefer: "TARGET.price"}"#, "TARGET is always nobody"),
        ("{Answer: gem}", "nothing that offers cards"),
        ("{Answer: ask}", "nothing that offers cards"),
        ("{Answer: sift, With: 1}", "nothing that asks for a number"),
    ];
    for (tactics, expected) in futile {
        assert!(warnings(tactics).contains(expected), "{tactics}: {}", warnings(tactics));
    }
    let sound = r#"{Play: ANY, Prefer: "TARGET.HEALTH"}, {Answer: sort}, {Answer: ask, With: 1},
        {Answer: attack, Prefer: "TARGET.HEALTH"}, {Respond: veto, If: "TARGET IS hero"}"#;
    assert_eq!(warnings(sound), "");
}
