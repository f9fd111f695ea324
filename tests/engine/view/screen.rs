//! A view is enough to draw from, and its deltas keep it so.

use cardscript::content::EncounterId;
use cardscript::formats::hex;
use cardscript::view::{Action, Candidate, Card, Delta, Event, Events, Redraw, View, Viewer, Watcher};
use cardscript::{Bot, Content, EntityId, Game, Price, Setup, Step, Thing, ZoneId, bots};

use super::table::reads;

const PACK: &str = r#"
    Resource(energy); Resource(power); Resource(plan, {Visible: Owner}); Resource(suit, {Values: [cups, wands]})
    Status(might, {Triggers: [{On: OutgoingDamage, Script: "[MODIFY: INTENSITY + STACKS]"}]})
    Status(poison, {Triggers: [{On: OwnerStartsTurn, Script: "[DAMAGE: STACKS SELF]"}]})
    Status(haste, {Modifiers: [{Value: Cost, Becomes: "VALUE - STACKS"}]})
    Status(daze, {Modifiers: [{Value: Playable, If: "CARD IS jab", Becomes: "0"}]})
    Status(rage, {Modifiers: [{Value: power, Becomes: "VALUE + 2"}]})
    Status(envy, {Modifiers: [{Value: power, Becomes: "VALUE + ALLFOES.plan"}]})
    Alias(VENOM, [n], "[APPLY: $n poison FOE]", {Text: "Venom {n}"})
    Card(jab, {Cost: {energy: 2}, Counters: {power: 1}, Script: "[DAMAGE: 6]"})
    Card(sting, {Cost: {energy: X}, Script: "[VENOM: 3]"})
    Card(guess, {Cost: {energy: "COUNT(ALLFOES.hand(IT IS jab))"}})
    Card(hex, {Modifiers: [{Value: power, Of: Foes, In: [hand], Becomes: "VALUE - 1"},
        {Value: Cost, Of: Foes, In: [hand], Becomes: "VALUE + 1"}]})
    Card(ear, {Triggers: [{On: Gained, Counter: might, Of: Anyone, In: [hand], Script: "[GAIN: 1 plan]"}]})
    Entity(ann, {Player, Health: 30, Counters: {energy: 1}, Zones: {hand: [jab, sting, guess]}})
    Entity(bob, {Player, Health: 30, Zones: {hand: [HAND]}})
    Entity(rat, {Health: 9, Intents: [{Name: Bite, Tags: [attack], Script: "[REPEAT: 2][DAMAGE: 3 ALLFOES]"}]})
    Entity(imp, {Minion, Health: 1})
    Encounter(duel, {Sides: [[ann], [bob, rat, rat]]})
"#;

fn duel(bobs_hand: &str) -> (Game, EntityId) {
    let content = Content::builder().load_text(&PACK.replace("HAND", bobs_hand)).unwrap();
    let mut game = Game::new(&content, Setup::encounter("duel"), 1).unwrap();
    game.act(cardscript::Action::Start).unwrap();
    let ann = game.player().unwrap();
    (game, ann)
}

fn begin(game: &mut Game, script: &str) {
    game.begin_as(Viewer::Host, &Action::Run(0, script.into(), None)).unwrap();
}

/// Gives the redraws that Ann is sent of a script of hers.
fn run(game: &mut Game, script: &str) -> Vec<Redraw> {
    let ann = game.state().entities().next().unwrap().0;
    let mut view = game.view(ann);
    begin(game, script);
    game.resolve().unwrap();
    let delta = game.view_delta(ann);
    view.apply(&delta).unwrap();
    assert_eq!(view, game.view(ann));
    delta.effects.into_iter().flat_map(|effect| effect.redraws).collect()
}

fn hand(view: &View) -> Vec<&Card> {
    view.entities[0].zones["hand"].cards().collect()
}

#[test]
fn a_card_has_its_name_live_cost_text_in_pieces_and_why_it_cannot_be_played() {
    let (mut game, ann) = duel("jab");
    let view = game.view(ann);
    let [jab, sting, _] = hand(&view)[..] else { panic!("{view:?}") };
    reads(&(&jab.name, &jab.cost, &jab.why), r#"(Jab, {energy: 2}, {text: "it takes 2 Energy, and there is 1"})"#);
    reads(&(&sting.cost, &sting.why, &sting.text.pieces[0]), r#"({energy: ()}, (), ("Venom ", Keyword(0)))"#);
    reads(
        &sting.text.reminders,
        r#"[("Venom 3", [("Apply "), ("3", Amount), (" "), (Poison, Status(poison)), (".")])]"#,
    );

    run(&mut game, "[APPLY: 2 might SELF][APPLY: 1 haste SELF]");
    let view = game.view(ann);
    let jab = hand(&view)[0];
    reads(&(&jab.cost, &jab.why, &jab.text.pieces[1]), r#"({energy: 1}, (), ("8", Raised))"#);
    assert_eq!(jab.text.to_string(), "Deal 8 damage. Has 1 Power.");

    run(&mut game, "[APPLY: 1 daze SELF]");
    reads(&hand(&game.view(ann))[0].why.as_ref().unwrap().culprit, "{origin: Status(daze), name: Daze, holder: 0}");
    game.act(cardscript::Action::EndTurn).unwrap();
    reads(&hand(&game.view(ann))[1].why, r#"{text: "it is not this player's turn"}"#);
}

#[test]
fn entities_statuses_intents_and_the_fallen_are_shown_and_only_what_has_changed_is_redrawn() {
    let (mut game, ann) = duel("jab");
    assert_eq!(run(&mut game, "[DAMAGE: 1 ALLFOES]"), []);
    let redraws = run(&mut game, "[GAIN: 1 energy]");
    reads(&redraws, &format!("[Card({}, Why(()))]", hand(&game.view(ann))[0].handle.unwrap()));

    run(&mut game, "[APPLY: 4 poison SELF][APPLY: 1 might LAST(ALLFOES)]");
    let view = game.view(ann);
    assert_eq!(view.entities[0].statuses["poison"].to_string(), "At the start of your turn: Take 4 damage.");
    let bites =
        [2, 3].map(|rat| view.entities[rat].intends.as_ref().map(|it| (&*it.name, it.amounts[0].amount, it.hits)));
    assert_eq!(bites, [3, 4].map(|amount| Some(("Bite", Some(amount), Some(2)))));
    let terms = &view.glossary.counters;
    assert_eq!(
        terms["poison"].text.to_string(),
        game.content().status_text(game.content().find("poison").unwrap()).as_str()
    );
    reads(
        &(&view.entities[2].name, &terms["HEALTH"], &terms["suit"]),
        "(Rat, {name: Health}, {name: Suit, values: [Cups, Wands]})",
    );
    assert_eq!(view.glossary.zones["discard"], game.content().about(ZoneId::DISCARD).name());

    let redraws = run(&mut game, "[KILL: LAST(ALLFOES)][KILL: LAST(ALLFOES)]");
    assert!(hex::line(&redraws).unwrap().starts_with("[Fallen([3, 2]), Entity(2, Intends(()))"), "{redraws:?}");
}

#[test]
fn a_modified_value_or_a_cost_leaves_hidden_modifiers_out_and_is_not_told_if_it_reads_a_secret() {
    let [one, two] = ["jab", "hex"].map(|bobs_hand| {
        let (mut game, ann) = duel(bobs_hand);
        let redraws = run(&mut game, "[APPLY: 1 rage SELF]");
        (game.view(ann), redraws, game.view(Viewer::Host))
    });
    assert_eq!((&one.0, &one.1), (&two.0, &two.1));
    let shown =
        |view: &View| (view.entities[0].counter("power"), hand(view)[0].counter("power"), hand(view)[2].cost["energy"]);
    assert_eq!([&two.0, &one.2, &two.2].map(shown), [(2, 3, None), (2, 3, Some(1)), (1, 2, Some(1))]);
    assert!(!two.0.entities[0].counters.contains_key("power"));

    let (mut game, ann) = duel("jab");
    run(&mut game, "[APPLY: 1 envy SELF][GAIN: 5 plan FIRST(ALLFOES)]");
    assert_eq!([ann.into(), Viewer::Host].map(|it| game.view(it).entities[0].counter("power")), [0, 5]);
}

#[test]
fn joined_deltas_are_the_delta_of_the_whole_and_so_tell_of_no_hidden_trigger() {
    let script = "[GAIN: 1 might][CARDTARGET: hand 1][MOVE: discard][GAIN: 3 energy][SET: 0 might][SPEND: 3 energy]
        [GAIN: 1 haste][CARDTARGET: hand 1][MOVE: deck]";
    let [one, two] = ["jab", "ear"].map(|bobs_hand| {
        let (mut game, ann) = duel(bobs_hand);
        let (mut view, mut joined, mut steps) = (game.view(ann), Delta::default(), 0);
        begin(&mut game, script);
        let mut whole = game.clone();
        while game.step().unwrap() != Step::Idle {
            joined.append(game.view_delta(ann));
            steps += 1;
        }
        whole.resolve().unwrap();
        assert_eq!(joined, whole.view_delta(ann));
        view.apply(&joined).unwrap();
        assert_eq!(view, game.view(ann));
        (joined, steps)
    });
    assert!(one.0 == two.0 && one.1 < two.1, "{one:#?} {two:#?}");
}

#[test]
fn a_view_and_its_deltas_are_in_the_language_asked_for_and_a_redraw_can_change_that() {
    let (mut game, ann) = duel("jab");
    let (german, mut english) = (game.content().language("de").unwrap(), game.view(ann));
    let mut view = game.in_language(&german).view(ann);
    begin(&mut game, "[APPLY: 2 might SELF][CARDTARGET: hand 1][MOVE: discard]");
    game.resolve().unwrap();
    view.apply(&game.in_language(&german).view_delta(ann)).unwrap();
    assert_eq!(view, game.in_language(&german).view(ann));
    assert!(view.entities[0].zones["discard"].cards().all(|it| it.text.to_string().contains("8 Schaden")));

    english.apply(&game.view_changes(ann)).unwrap();
    english.apply(&game.in_language(&german).redraw(ann, &english)).unwrap();
    assert_eq!((&english, game.in_language(&german).redraw(ann, &english)), (&view, Delta::default()));
}

#[test]
fn a_joined_delta_fits_though_an_entity_that_it_redraws_leaves() {
    let (mut game, ann) = duel("jab");
    let mut view = game.view(ann);
    begin(&mut game, "[SUMMON: imp][APPLY: 1 rage SUMMONED][MAY][GAIN: 1 energy]");
    game.resolve().unwrap();
    let mut joined = game.view_delta(ann);
    assert_eq!(view.clone().applied(&joined).unwrap().entities[4].counter("power"), 2);
    game.cancel().unwrap();
    joined.append(game.view_delta(ann));
    view.apply(&joined).unwrap();
    assert_eq!(view, game.view(ann));
}

#[test]
fn events_name_cards_as_the_view_does_and_keep_it_equal_at_each_stop_in_any_language() {
    let [stepped, resolved] = [Game::step, Game::resolve].map(|go_on| {
        let (mut game, ann) = duel("jab");
        run(&mut game, "[GAIN: 1 energy][CARDTARGET: hand 1][GRANT][APPLY: 2 might SELF][MAY][APPLY: 1 haste SELF]");
        let german = game.content().language("de").unwrap();
        let (mut watcher, mut all) = (Watcher::new(&mut game, ann), Events::default());
        let mut view = game.in_language(&german).view(ann);
        let jab = hand(&view)[0].clone();
        game.begin_as(ann, &Action::Play(0, Some(1))).unwrap();
        while game.is_busy() {
            let (step, events) = (go_on(&mut game).unwrap(), watcher.events_in(&game, &german));
            for event in &events.events {
                match event {
                    Event::Changes(delta) => view.apply(delta).unwrap(),
                    Event::Play(play) => {
                        let card = &play.card.as_ref().unwrap().1;
                        assert_eq!((card.handle, &card.name, &card.text), (jab.handle, &jab.name, &jab.text));
                    }
                    _ => {}
                }
            }
            all.append(events);
            if step == Step::Asks || !game.is_busy() {
                assert_eq!(view, game.in_language(&german).view(ann));
                _ = game.answer_as(ann, &[0]);
            }
        }
        assert!(view.entities[0].zones["discard"].cards().any(|it| it.text.to_string().contains("8 Schaden")));
        all
    });
    assert!(stepped == resolved && matches!(stepped.events[0], Event::Play(_)));
}

#[test]
fn candidates_have_live_texts_in_an_order_that_does_not_tell_of_the_deck() {
    let [one, two] = ["TOP", "BOTTOM"].map(|end| {
        let (mut game, ann) = duel("jab");
        run(&mut game, "<[GENERATECARD: jab][MOVE: deck][GRANT][HEAL: 1 SELF]>[APPLY: 1 might SELF]");
        run(&mut game, &format!("[GENERATECARD: jab][MOVE: deck {end}][GRANT][HEAL: 2 SELF]"));
        run(&mut game, "[CARDTARGET: ALL(deck, hand)][CHOOSECARDS: 1][MOVE: discard]");
        let card = |it| if let Candidate::Card(_, card) = it { card } else { panic!("{it:?}") };
        let cards: Vec<_> = game.view_question(ann).unwrap().candidates.into_iter().map(card).collect();
        assert!(cards[2..].iter().eq(hand(&game.view(ann))) && cards[0].text != cards[1].text);
        game.answer_as(ann, &[0]).and_then(|()| game.resolve()).unwrap();
        let discarded = game.view(ann).entities[0].zones["discard"].cards().next().unwrap().text.to_string();
        assert_eq!(discarded, cards[0].text.to_string().replace('6', "7"));
        cards
    });
    assert_eq!(one, two);
}

#[test]
fn past_its_bytes_a_view_has_the_words_of_the_hand_and_its_deltas_still_fit() {
    let (long, tomes) = ("Read it. ".repeat(1000), ["tome"; 2500].join(", "));
    let text = format!(
        r#"Card(tome, {{Text: "{long}"}}); Entity(ann, {{Player, Zones: {{discard: [{tomes}], hand: [tome, tome]}}}})
        Encounter(duel, {{Sides: [[ann], [ann]]}})"#
    );
    let mut game = Game::new(&Content::builder().load_text(&text).unwrap(), Setup::encounter("duel"), 1).unwrap();
    game.act(cardscript::Action::Start).unwrap();
    run(&mut game, "[CARDTARGET: hand 1][MOVE: discard]");
    let view = game.view(game.player().unwrap());
    let worded = view.cards().filter(|(_, card)| card.name == "Tome").count();
    assert!(hand(&view)[0].name == "Tome" && view.cards().count() == 5002, "{worded}");
    assert!((Delta::MOST_BYTES / 10_000..=Delta::MOST_BYTES / 9_000).contains(&worded), "{worded}");
}

/// Holds all that a client shows against what the host reads. Gives how many minions read otherwise than stored.
fn check_numbers(game: &Game, player: EntityId, view: &View) -> usize {
    let (content, state) = (game.content(), game.state());
    let power = content.find("power").unwrap();
    let count = |holder: Thing, shown: i32| {
        assert_eq!(shown, game.counter(holder, power));
        usize::from(shown != state.stored(holder, power))
    };
    for (&card, shown) in state.zone(player, ZoneId::HAND).iter().zip(hand_of(view, player)) {
        let price = |(_, price)| if let Price::Amount(amount) = price { Some(amount) } else { None };
        assert!(shown.cost.values().copied().eq(game.cost(card).into_iter().map(price)), "{shown:?}");
        assert_eq!(shown.text.to_string(), game.card_text(card, None).as_str());
        if game.player() == Some(player) && !game.is_busy() {
            let why = game.can_play(card).err().map(|error| error.to_string());
            assert_eq!(shown.why.as_ref().map(|it| &it.text), why.as_ref());
        }
    }
    let minions = state.entities().zip(&view.entities).filter(|((_, it), _)| it.is_minion() && it.is_alive());
    minions.map(|((id, _), shown)| count(id.into(), shown.counter("power"))).sum()
}

fn hand_of(view: &View, player: EntityId) -> impl Iterator<Item = &Card> {
    view.entities[player.number()].zones.get("hand").into_iter().flat_map(|pile| pile.cards())
}

#[test]
fn in_duel_a_client_shows_the_power_of_every_minion_and_its_hand_as_the_host_reads_them() {
    let content = Content::builder().load(concat!(env!("CARGO_MANIFEST_DIR"), "/content/duel")).unwrap();
    let mut modified = 0;
    for (seed, encounter) in (0..).zip(content.all::<EncounterId>()) {
        let mut game = Game::new(&content, Setup::encounter(content.about(encounter).id()), seed).unwrap();
        let player = game.state().entities().nth(seed as usize % 2).unwrap().0;
        let (mut view, mut bot) = (game.view(player), bots::Random::new(seed));
        while let Some(decision) = bot.decide(&game).filter(|_| game.state().turn().round <= 8) {
            game.decide(&decision).unwrap();
            view.apply(&game.view_delta(player)).unwrap();
            modified += check_numbers(&game, player, &view);
        }
    }
    assert!(modified > 20, "only {modified} minions had a modified Power");
}
