//! Rules text in a game: live numbers and questions.

use std::cmp::Ordering;

use cardscript::text::PieceKind;
use cardscript::{Action, CardId, Choice, Content, EntityId, Game, PlayError, Setup, ZoneId};

/// The hero has 3 Might and holds the card. The first rat has Block and is Exposed.
fn table(script: &str) -> (Game, CardId, [EntityId; 3]) {
    let pack = r#"Resource(energy); Resource(level); Tag(attack)
        Status(might, {Triggers: [{On: OutgoingDamage, Script: "[MODIFY: INTENSITY+STACKS]"}]})
        Status(block, {Triggers: [{On: IncomingDamage, Script: "[DRAINBOTH: INTENSITY block]"}]})
        Status(exposed, {Triggers: [{On: IncomingDamage, Priority: 1, Script: "[MODIFY: INTENSITY*2]"}]})
        Status(spite, {Triggers: [{On: OwnerEndsTurn, Script: "[DAMAGE: STACKS ALLFOES]"},
            {On: Activated, Script: "[DAMAGE: 1]"}, {On: Healed, Script: "[GAIN: INTENSITY might][DAMAGE: 1 ALLFOES]"},
            {On: IncomingGain, Counter: energy, Script: "[MODIFY: INTENSITY - STACKS*2]"}]})
        Alias(SMITE, [n], "[DAMAGE: $n]", {Text: "Smite {n}"})
        Card(tried, {Cost: {energy: X}, Script: "SCRIPT"})
        Card(other, {Tags: [attack], Script: "[DAMAGE: 2]", Text: "Cut for {1}, or at the turn's end for {2}.",
            Triggers: [{On: OwnerEndsTurn, In: [hand], Script: "[DAMAGE: 1 ALLFOES]"}]})
        Entity(hero, {Player, Health: 50, Counters: {might: 3, energy: 4, exposed: 1, block: 9, spite: 2},
            Zones: {hand: [tried, other, other], deck: [other]}})
        Entity(sore, {Health: 50, Counters: {block: 5, exposed: 1},
            Intents: [{Script: "[APPLY: 2 might SELF][DAMAGE: 5]"}]})
        Entity(rat, {Health: 40})
        Encounter(den, {Sides: [[hero], [sore, rat]]})"#;
    let content = Content::builder().load_text(&pack.replace("SCRIPT", script)).unwrap();
    let mut game = Game::new(&content, Setup::encounter("den"), 1).unwrap();
    game.act(Action::Start).unwrap();
    let entities: [_; 3] = game.state().entities().map(|(id, _)| id).collect::<Vec<_>>().try_into().unwrap();
    let card = game.state().zone(entities[0], ZoneId::HAND)[0];
    (game, card, entities)
}

fn live(script: &str, target: Option<usize>) -> String {
    let (game, card, entities) = table(script);
    game.card_text(card, target.map(|target| entities[target])).to_string()
}

#[test]
fn numbers_take_in_bonuses_and_multipliers_but_not_block() {
    assert_eq!(live("[DAMAGE: 6]", None), "Deal 9 damage.");
    assert_eq!(live("[DAMAGE: 6]", Some(1)), "Deal 18 damage.");
    assert_eq!(live("[DAMAGE: 6]", Some(2)), "Deal 9 damage.");
    assert_eq!(live("[DAMAGE: 6 ALLFOES]", None), "Deal 9 damage to all foes.");
    assert_eq!(live("[GAIN: 1 might][REPEAT: X][DAMAGE: 1]", None), "Gain 1 Might. Deal 5 damage 4 times.");
    assert_eq!(live("[DRAW: COUNT(hand)+energy]", None), "Draw 2 cards.");
    let (game, card, _) = table("[DAMAGE: 6]");
    assert!(game.card_text(card, None).pieces().any(|piece| piece.kind() == PieceKind::Amount(Ordering::Greater)));
}

#[test]
fn a_negative_amount_that_counts_as_0_reads_as_0() {
    assert_eq!(live("[DRAW: 1 - COUNT(hand)]", None), "Draw 0 cards.");
    assert_eq!(live("[GENERATECARD: other 1 - might]", None), "Create 0 Others.");
    assert_eq!(
        live("[CARDTARGET: hand][CHOOSECARDS: 1 - might][REMOVE]", None),
        "Remove 0 cards from your hand from the game."
    );
    assert_eq!(
        asked("[LET: n 1 - might][MAY][DAMAGE: n ALLFOES(IT.HEALTH > 99)]"),
        "Deal 0 damage to all foes whose Health > 99? Yes/No"
    );
    assert_eq!(live("[GAIN: 1 - might level]", None), "Lose 2 Level.");
    assert_eq!(live("[REMOVESTATUSEFFECTSTACKS: 1 - might block SELF]", None), "Lose 0 Block.");
}

#[test]
fn what_is_not_known_yet_stays_a_formula() {
    assert_eq!(live("[DAMAGE: 1d6]", Some(2)), "Deal 1d6 damage.");
    assert_eq!(
        live("[DAMAGE: COUNT(deck(IT IS attack))]", Some(2)),
        "Deal 1 damage for each Attack card in your deck."
    );
    assert_eq!(live("[DAMAGE: IT.HEALTH]", None), "Deal damage equal to the target's Health.");
    assert_eq!(live("[DAMAGE: IT.HEALTH]", Some(2)), "Deal 43 damage.");
    assert_eq!(live("[GAIN: 1~9 level][DRAW: level]", None), "Gain 1–9 Level. Draw cards equal to your Level.");
}

#[test]
fn a_number_that_a_rare_fall_would_change_is_not_live() {
    let ending = |script: &str| live(&format!("{script}[DAMAGE: 6]"), Some(2)).rsplit(". ").next().unwrap().to_owned();
    for script in [
        "[GAIN: FLOOR(1d100/100) might]",
        "[GAIN: FLOOR(1d100000/100000) might]",
        "<[CHANCE: 1][GAIN: 1 level]><[CHANCE: 1][GAIN: 1 level]>[GAIN: FLOOR(level/2) might]",
        "[HEAL: FLOOR(1d100000/100000)]",
        "[CHOOSENUMBER: 1 500][GAIN: FLOOR(RESULT/500) might]",
        "[CARDTARGET: hand][MOVE: deck][SHUFFLE: deck][DRAW: 1][GAIN: COUNT(DRAWN(IT IS attack)) might]",
    ] {
        assert_eq!(ending(script), "Deal 6 damage.", "{script}");
    }
    // The first is tried in every way. The others have too many, and touch nothing that Might hangs on.
    for script in ["[GAIN: FLOOR(1d99/100) might]", "[GAIN: 1d100000 level]", "[CARDTARGET: hand][ARRANGE][DRAW: 1d50]"]
    {
        assert_eq!(ending(script), "Deal 9 damage.", "{script}");
    }
    assert_eq!(live("[REPEAT: 20][DAMAGE: 1 RANDOMFOE]", None), "Deal 4 damage to a random foe 20 times.");
}

#[test]
fn a_tooltip_allows_for_conditions_on_the_event_in_every_combination() {
    let content = Content::builder()
        .load_text(
            r#"Resource(level); Tag(fire)
            Status(might, {Triggers: [{On: OutgoingDamage, Script: "[MODIFY: INTENSITY+STACKS]"}]})
            Status(spite, {Triggers: [{On: Healed, Script: "<[REQUIRES: INTENSITY > 5][GAIN: 1 level]>
                <[REQUIRES: EVENT IS fire][GAIN: 1 level]>[DAMAGE: 1 FOE][GAIN: FLOOR(level/2) might][DAMAGE: 2 FOE]"}]})
            Entity(hero, {Player, Health: 9, Counters: {might: 3, spite: 1}}); Entity(rat, {Health: 40})
            Encounter(den, {Sides: [[hero], [rat]]})"#,
        )
        .unwrap();
    let game = Game::new(&content, Setup::encounter("den"), 1).unwrap();
    let hero = game.state().entities().next().unwrap().0;
    let text = game.status_text(hero, content.find("spite").unwrap(), None).to_string();
    assert!(text.contains("eal 4 damage") && text.contains("eal 2 damage"), "{text}");
}

#[test]
fn an_instance_shows_its_own_script_grants_and_counters() {
    let (mut game, card, _) = table("[GAIN: 2 level THIS][MOVE: hand][GRANT][DAMAGE: 1 ALLFOES]");
    game.act(Action::Play { card, target: None }).unwrap();
    let script = game.content().parse_for(cardscript::script::Place::Card, "[HEAL: THIS.level]").unwrap();
    game.edit(|edit| edit.set_script(card, script)).unwrap();
    assert_eq!(game.card_text(card, None).as_str(), "Heal 2. Deal 4 damage to all foes. Has 2 Level.");
}

#[test]
fn an_intent_shows_what_it_would_deal() {
    let (game, _, [hero, sore, _]) = table("");
    assert_eq!(game.intent_text(sore).unwrap().as_str(), "Gain 2 Might. Deal 14 damage.");
    assert_eq!(game.intent_text(hero), None);
}

#[test]
fn a_tooltip_a_written_text_and_a_keyword_are_live() {
    let (game, _, [hero, sore, rat]) = table("");
    let spite = |holder| game.status_text(holder, game.content().find("spite").unwrap(), Some(sore)).to_string();
    assert_eq!(
        spite(hero),
        "At the end of your turn: Deal 5 damage to all foes. When you heal: Gain Might equal to the healing, then \
         deal 1 damage to all foes. When you would gain Energy: Reduce the amount by 4. Activate: Deal 8 damage."
    );
    assert_eq!(spite(rat), game.content().status_text(game.content().find("spite").unwrap()).as_str());
    let other = game.state().zone(hero, ZoneId::HAND)[1];
    assert_eq!(game.card_text(other, Some(sore)).as_str(), "Cut for 10, or at the turn's end for 4.");
    assert_eq!(live("[SMITE: 6]", Some(1)), "Smite 18.");
}

/// The card's first question, and its candidates.
fn asked(script: &str) -> String {
    let (mut game, card, _) = table(script);
    game.act(Action::Play { card, target: None }).unwrap();
    let choices = game.question().unwrap().candidates().iter().map(|&choice| game.choice_text(choice).to_string());
    format!("{} {}", game.question_text().unwrap(), choices.collect::<Vec<_>>().join("/"))
}

#[test]
fn prompts_and_options_are_live() {
    assert_eq!(asked("[HEAL: 1][MAY][DAMAGE: 6 ALLFOES]"), "Deal 9 damage to all foes? Yes/No");
    assert_eq!(asked("[HEAL: 1][MAY][DAMAGE: 1d6 ALLFOES]"), "Deal 1d6 damage to all foes? Yes/No");
    assert_eq!(
        asked("[GAIN: 9 level][LET: price 4+1][CHOOSEONE]<[SPEND: price level][DRAW: X]><[DAMAGE: price ALLFOES]>"),
        "Choose one. Spend 5 Level to draw 4 cards./Deal 8 damage to all foes."
    );
    assert_eq!(asked("[LET: n 7~7][MAY][HEAL: n]"), "Heal 7? Yes/No");
    assert_eq!(asked("[LET: m COUNT(deck(IT IS attack))][LET: n 4][MAY][HEAL: n]"), "Heal 4? Yes/No");
}

#[test]
fn a_prompt_says_what_follows_a_selection() {
    assert_eq!(
        asked("[GENERATECARD: other][MAY][MOVE: hand][DAMAGE: 1 ALLFOES]"),
        "Add it to your hand, then deal 4 damage to all foes? Yes/No"
    );
    assert_eq!(
        asked("[CARDTARGET: hand][CHOOSECARDS: 1][SETTARGET: RANDOMFOE][MOVE: exile][DAMAGE: 1]"),
        "Exile a card from your hand. Other/Other"
    );
}

#[test]
fn a_question_of_a_delay_that_has_fired_is_live() {
    for window in ["OwnerEndsTurn", "OwnerStartsTurn", "CardPlayed", "DamageTaken"] {
        let (mut game, card, [hero, _, rat]) = table(&format!("[DELAY: {window}][MAY][DAMAGE: X ALLFOES]"));
        game.act(Action::Play { card, target: None }).unwrap();
        game.act(Action::Play { card: game.state().zone(hero, ZoneId::HAND)[0], target: Some(rat) }).unwrap();
        if game.question().is_none() {
            game.act(Action::EndTurn).unwrap();
        }
        let (game, _) = Game::load(game.content(), &game.save()).unwrap();
        assert_eq!(game.question_text().unwrap().as_str(), "Deal 7 damage to all foes?", "{window}");
    }
}

#[test]
fn questions_and_their_candidates_are_worded() {
    assert_eq!(asked("[DAMAGE: 1]"), "Choose a foe. Sore/Rat");
    assert_eq!(asked("[HEAL: 1][MAY][DRAW: 1]"), "Draw a card? Yes/No");
    assert_eq!(asked("[CARDTARGET: hand][CHOOSECARDS: 1][MOVE: discard]"), "Discard a card. Other/Other");
    assert_eq!(asked("[HEAL: 1][CHOOSEONE]<[HEAL: 2]><[DRAW: 1]>"), "Choose one. Heal 2./Draw a card.");
    assert_eq!(table("").0.choice_text(Choice::Option(2)).as_str(), "Option 2");
}

#[test]
fn a_failed_requirement_is_said_in_words() {
    let (game, card, _) = table("[REQUIRES: level >= 10]");
    assert!(matches!(game.can_play(card), Err(PlayError::Requirement { text, .. }) if text.as_str() == "Level ≥ 10"));
}

#[cfg(feature = "proptest")]
#[test]
fn generated_packs_have_text_at_every_step_of_a_game() {
    use cardscript::{CardKind, CounterId, fuzz};
    use proptest::strategy::{Strategy, ValueTree};

    let (packs, mut runner) =
        (fuzz::packs(&Content::builder()).unwrap(), proptest::test_runner::TestRunner::deterministic());
    let mut texts = Vec::new();
    for seed in 0..40 {
        let Ok(content) = Content::builder().load_text(&packs.new_tree(&mut runner).unwrap().current()) else {
            continue;
        };
        texts.extend(content.all::<CardKind>().into_iter().map(|card| content.card_text(card)));
        texts.extend(content.all::<CounterId>().into_iter().map(|status| content.status_text(status)));
        let mut game = Game::new(&content, Setup::encounter("fight"), seed).unwrap();
        for tag in content.languages().iter().cycle().take(6) {
            let language = content.language(tag).unwrap();
            let words = game.in_language(&language);
            for (entity, _) in game.state().entities().take(3) {
                let cards = game.state().zones(entity).flat_map(|(_, cards)| cards.first());
                texts.extend(cards.map(|&card| words.card_text(card, Some(entity))).chain(words.intent_text(entity)));
                texts.extend(content.all().into_iter().map(|status| words.status_text(entity, status, None)));
                texts.push(words.entity_text(entity));
            }
            texts.extend(words.question_text());
            texts.extend(game.question().into_iter().flat_map(|it| it.candidates()).map(|&it| words.choice_text(it)));
            let done = match game.question().cloned() {
                Some(asked) => game.answer(&asked.first_answer()).and_then(|()| game.resolve()),
                None => game.act(game.legal_actions().into_iter().next().unwrap_or(Action::EndTurn)),
            };
            if done.is_err() {
                break;
            }
        }
    }
    assert!(texts.len() > 500);
    for text in texts {
        assert_eq!(text.pieces().map(|piece| piece.text()).collect::<String>(), text.as_str());
        assert!(!text.as_str().contains(['[', '{', '}']) && !text.as_str().contains("  "), "{text}");
    }
}

#[cfg(feature = "proptest")]
#[test]
fn every_question_of_a_generated_game_has_its_words() {
    use cardscript::{Bot, bots, fuzz};
    use proptest::strategy::{Strategy, ValueTree};

    let (packs, mut asked) = (fuzz::packs(&Content::builder()).unwrap(), 0);
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    for seed in 0..crate::sizes::cases(150).into() {
        let content = Content::builder().load_text(&packs.new_tree(&mut runner).unwrap().current()).unwrap();
        let (mut game, mut bot) =
            (Game::new(&content, Setup::encounter("fight"), seed).unwrap(), bots::Random::new(seed));
        for _ in 0..30 {
            if let Some(question) = game.view_question(cardscript::view::Viewer::Host) {
                assert!(!question.prompt.is_empty());
                asked += 1;
            }
            bot.decide(&game).map(|decision| game.decide(&decision));
        }
    }
    assert!(asked > 100, "{asked}");
}
