//! Live numbers, prompts and the log in a game with a table, abilities and responses.

use cardscript::{Action, CardId, Choice, Content, EntityId, Game, Setup, ZoneId};

const PACK: &str = r#"Resource(gold); Resource(rank); Resource(bid, {Visible: Owner}); Resource(mark, {Visible: Nobody})
    Resource(suit, {Values: [clubs, hearts]}); Zone(market, {Shared}); Link(rivals)
    Status(might, {Triggers: [{On: OutgoingDamage, Script: "[MODIFY: INTENSITY+STACKS]"}]})
    Status(archer, {Abilities: [{Id: shoot, Cost: {gold: 1}, PerTurn: 1, Script: "[DAMAGE: gold]"}]})
    Status(fencer, {Abilities: [{Id: deflect, Response: {On: IncomingDamage}, Script: "[REDUCE: 2]"}]})
    Rule(trade, {For: Game, Abilities: [{Id: appraise, In: [market], Script: "[GAIN: THIS.rank*2 gold]"}]})
    Card(tried, {CARD})
    Card(low, {Counters: {rank: 2}}); Card(high, {Counters: {rank: SECRET}})
    Card(ware, {Counters: {rank: 4}, Script: "[DRAW: COUNT(hand)]"})
    Card(parry, {Response: {On: IncomingDamage}, Script: "[REDUCE: 3]"})
    Entity(ann, {Player, Health: 30, Counters: {might: 2, gold: 5, archer: 1, bid: 1},
        Zones: {hand: [tried, low, low], deck: [high]}})
    Entity(bob, {Player, Health: 30, Counters: {fencer: 1, bid: SECRET}, Zones: {hand: [parry, high]}})
    Entity(cy, {Player, Health: 30})
    Encounter(fair, {Sides: [[ann], [bob], [cy]], Table: {Zones: {market: [ware]}}})"#;

struct Fair {
    game: Game,
    card: CardId,
    bob: EntityId,
}

impl Fair {
    /// Ann is to play, and her first card has those properties.
    fn with_secret(card: &str, secret: i32) -> Self {
        let pack = PACK.replace("CARD", card).replace("SECRET", &secret.to_string());
        let content = Content::builder().load_text(&pack).unwrap();
        let mut game = Game::new(&content, Setup::encounter("fair"), 1).unwrap();
        game.act(Action::Start).unwrap();
        let card = game.state().zone(game.player().unwrap(), ZoneId::HAND)[0];
        let bob = game.state().entities().find(|(_, it)| it.side() == 2).unwrap().0;
        Self { game, card, bob }
    }

    fn new(card: &str) -> Self {
        Self::with_secret(card, 7)
    }

    fn text(&self) -> String {
        self.game.card_text(self.card, None).to_string()
    }

    fn play(mut self) -> Game {
        self.game.act(Action::Play { card: self.card, target: None }).unwrap();
        self.game
    }
}

/// The prompt, and then each candidate.
fn question(game: &Game, tag: &str) -> String {
    let language = game.content().language(tag).unwrap();
    let words = game.in_language(&language);
    let choices = game.question().unwrap().candidates().iter().map(|&choice| words.choice_text(choice));
    words.question_text().into_iter().chain(choices).map(|it| it.to_string()).collect::<Vec<_>>().join(" | ")
}

#[test]
fn numbers_are_live_through_the_new_questions_and_flow() {
    for (card, text) in [
        // Bob could respond, and is taken not to.
        ("Script: '[DAMAGE: 1][DRAW: gold]'", "Deal 3 damage. Draw 5 cards."),
        ("Pay: '[SPEND: 2 gold]', Script: '[DAMAGE: gold]'", "As an additional cost: Spend 2 Gold. Deal 5 damage."),
        (
            "Script: '[WHILE: gold > 3][GAIN: -1 gold][DAMAGE: 1 ALLFOES]'",
            "Repeat while Gold > 3: Lose 1 Gold, then deal 3 damage to all foes.",
        ),
        ("Script: '[WHILE: 1][DAMAGE: 0 ALLFOES]'", "Repeat: Deal 2 damage to all foes."),
        (
            "Script: '[CHOOSEONE: 2]<[DAMAGE: 1 ALLFOES]><[HEAL: 1]><[DAMAGE: 4 ALLFOES]>'",
            "Choose 2 different options: Deal 3 damage to all foes; or heal 1; or deal 6 damage to all foes.",
        ),
        ("Script: '[SETTARGET: ALLFOES][CHOOSETARGETS: 1][DAMAGE: 1]'", "Choose a foe. Deal 3 damage to that foe."),
        (
            "Script: '[CHOOSEVALUE: suit][DAMAGE: RESULT ALLFOES]'",
            "Choose a Suit. Deal damage to all foes equal to the value chosen.",
        ),
        (
            "Script: '[UNTIL: OwnerEndsTurn][GAIN: 3 might][DAMAGE: 1]'",
            "Gain 3 Might until the end of this turn. Deal 6 damage.",
        ),
    ] {
        assert_eq!(Fair::new(card).text(), text, "{card}");
    }
}

#[test]
fn what_hangs_on_the_event_of_a_response_reads_as_written() {
    let text = |script: &str| Fair::new(&format!("Response: {{On: DamageTaken}}, Script: '{script}'")).text();
    for (script, rest) in [
        (
            "[DAMAGE: 1 ALLFOES][GAIN: INTENSITY gold]",
            "Deal 3 damage to all foes. Gain Gold equal to the damage dealt.",
        ),
        ("[DRAW: SOURCE.gold]", "Draw cards equal to the attacker's Gold."),
        (
            "<[REQUIRES: INTENSITY > 2][GAIN: 1 gold]>[DRAW: gold]",
            "If the damage dealt > 2: Gain 1 Gold. Draw cards equal to your Gold.",
        ),
    ] {
        assert_eq!(text(script), format!("Play only as a response when you take unblocked damage. {rest}"));
    }
}

#[test]
fn an_ability_is_live_for_its_user_and_a_card_of_the_tables_is_not() {
    let Fair { game, bob, .. } = Fair::new("");
    let texts: Vec<_> = game.abilities().into_iter().map(|it| game.ability_text(it, Some(bob)).to_string()).collect();
    assert_eq!(texts, ["Deal 6 damage. Use at most once per turn.", "Use on a card in the market. Gain 8 Gold."]);
    let (content, shoot) = (game.content(), game.abilities()[0].ability);
    assert_eq!(content.ability_text(shoot).as_str(), "Deal damage equal to your Gold. Use at most once per turn.");
    assert_eq!(content.ability_cost_text(shoot).as_str(), "1 Gold");
    let ware = game.state().zone(game.state().table().unwrap(), content.find("market").unwrap())[0];
    assert_eq!(game.card_text(ware, None).as_str(), "Draw a card for each card in your hand. Has 4 Rank.");
}

#[test]
fn no_text_tells_of_a_hidden_counter_or_card() {
    for (card, text) in [
        ("Script: '[DRAW: ALLFOES.bid]'", "Draw cards equal to the total Bid of all foes."),
        ("Script: '[DRAW: bid+1]', Counters: {bid: 2, mark: SECRET}", "Draw 2 cards. Has 2 Bid."),
        ("Script: '[DRAW: SUM(deck, IT.rank)]'", "Draw cards equal to the total Rank of all cards in your deck."),
        (
            "Script: '[DRAW: MOST(ALLFOES.OWNED, IT.rank)]'",
            "Draw cards equal to the highest Rank among all cards owned by all foes.",
        ),
        (
            "Pay: '[LET: n deck.rank]', Script: '[DRAW: n]'",
            "As an additional cost: Let N be the total Rank of all cards in your deck. Draw N cards.",
        ),
    ] {
        assert_eq!([3, 9].map(|secret| Fair::with_secret(card, secret).text()), [text; 2], "{card}");
    }
    for (card, prompt) in [
        (
            "Script: '[LET: big deck(IT.rank > 5)][MAY][DRAW: COUNT(big)]'",
            "Draw cards equal to the number of cards among Big?",
        ),
        ("Pay: '[LET: n ALLFOES.bid]', Script: '[MAY][DRAW: n]'", "Draw N cards?"),
        ("Pay: '[LET: n gold]', Script: '[MAY][DRAW: n]'", "Draw 5 cards?"),
    ] {
        let asked = |secret| Fair::with_secret(card, secret).play().question_text().unwrap().to_string();
        assert_eq!([3, 9].map(asked), [prompt; 2], "{card}");
    }
}

#[test]
fn each_kind_of_question_has_its_prompt_and_its_choices() {
    for (script, asked) in [
        ("[CHOOSEVALUE: suit]", "Choose a Suit. | Clubs | Hearts"),
        ("[CARDTARGET: ALL(hand, market)][ARRANGE]", "Put the cards in order, from first to last. | Low | Low | Ware"),
        ("[CARDTARGET: hand][CHOOSEBETWEEN: 1 gold][MOVE: exile]", "Exile 1 to 2 cards from your hand. | Low | Low"),
        ("[SETTARGET: EVERYONE][CHOOSETARGETS: gold-3][HEAL: 1]", "Choose 2 players. | Ann | Bob | Cy"),
        (
            "[CHOOSEONE: 2]<[PROMPT: \"Rest\"][HEAL: 1]><[DAMAGE: 1 ALLFOES]><[DRAW: 1]>",
            "Choose 2. | Rest | Deal 3 damage to all foes. | Draw a card.",
        ),
        ("[PROMPT: \"Who is it?\"][SETTARGET: FOE][DAMAGE: 1]", "Who is it? | Bob | Cy"),
        ("[PROMPT: \"Feeling lucky?\"][GAIN: 1 gold]<[MAY][DRAW: 1]>", "Feeling lucky? | Yes | No"),
        // It is only for the next question, and only in its scope.
        ("[PROMPT: \"Which?\"][CHOOSENUMBER: 1 1][MAY][DRAW: 1]", "Draw a card? | Yes | No"),
        ("<[PROMPT: \"Which?\"][HEAL: 1]>[MAY][DRAW: 1]", "Draw a card? | Yes | No"),
        ("[CHOOSEONE]<[PROMPT: \"Study\"][MAY][DRAW: 1]><[REQUIRES: rank][HEAL: 1]>", "Draw a card? | Yes | No"),
    ] {
        assert_eq!(question(&Fair::new(&format!("Script: '{script}'")).play(), "en"), asked, "{script}");
    }
}

#[test]
fn a_response_is_asked_for_with_its_event() {
    let mut game = Fair::new("Script: '[DAMAGE: 5 NEXTPLAYER]'").play();
    let all = [
        "You would take 7 damage (source: Ann). Respond? | Parry | Deflect",
        "Du würdest 7 Schaden erleiden (Quelle: Ann). Reagieren? | Parry | Deflect",
        "你将要受到7点伤害（来源：Ann）。是否响应？ | Parry | Deflect",
    ];
    assert_eq!(["en", "de", "zh-Hans"].map(|tag| question(&game, tag)), all);
    assert_eq!(game.narrator().choice(Choice::Ability(1)), "deflect");
    game.answer(&[Choice::Ability(1)]).unwrap();
    game.resolve().unwrap();
    assert!(question(&game, "en").starts_with("You would take 5 damage"));
}

#[test]
fn the_log_tells_of_what_is_no_counter_or_move() {
    let script = "[CARDTARGET: hand 1][REVEAL][REVEAL: NEXTPLAYER][SET: hearts suit][LINK: rivals NEXTPLAYER]\
        [UNLINK: rivals][SILENCE: PREVIOUSPLAYER][SKIPTURN: NEXTPLAYER][REVERSE][EXTRATURN][LOSE: NEXTPLAYER][WIN]";
    let game = Fair::new(&format!("Script: '{script}'")).play();
    let lines = |tag| {
        let language = game.content().language(tag).unwrap();
        game.in_language(&language).narrator().lines(game.changes()).collect::<Vec<_>>()
    };
    let wanted = [
        "low is revealed",
        "low is revealed to bob",
        "ann: suit 0 → hearts",
        "ann: bob is added to rivals",
        "ann: bob is taken from rivals",
        "cy is silenced",
        "bob will skip a turn",
        "the turn order is reversed",
        "ann gets an extra turn",
        "side 3 is out",
        "side 1 has met a condition for winning",
        "side 1 wins",
    ];
    let told: Vec<_> = lines("en").into_iter().filter(|line| wanted.contains(&line.as_str())).collect();
    assert_eq!(told, wanted, "{:#?}", lines("en"));
    assert!(lines("de").contains(&"Bob wird einen Zug aussetzen".to_owned()));
    assert!(lines("zh-Hans").contains(&"向Bob展示Low".to_owned()));
}
