//! A game's own requirements and selectors.

use cardscript::command::{ActsOn, GameSelector, GameValue, Param, ParamKind, Spec};
use cardscript::{Action, Choice, Content, ContentBuilder, PlayError, Step, ZoneId};

use crate::table::{PACK, Table};

/// Entities stand in a line, in the order of their numbers.
pub fn builder() -> ContentBuilder {
    let rich = Spec::new("HOLDS")
        .param(Param::amount("n"))
        .param(Param::new("what", ParamKind::Counter))
        .acts_on(ActsOn::Me)
        .text_if("mine", |it| it.is_on_me(), "you hold {n} {what}")
        .text("{n} {what} is held by {who}")
        .requires(|it| it.things(2).iter().any(|&who| it.state().stored(who, it.counter(1).unwrap()) >= it.whole(0)));
    let within = GameSelector::entities("WITHIN", |it| {
        let from = it.first_living(1).unwrap_or(it.me());
        let is_near =
            |id: &cardscript::EntityId| (1..=it.whole(0)).contains(&(id.number().abs_diff(from.number()) as i32));
        it.state().entities().map(|(id, _)| id).filter(is_near).collect()
    });
    let within = within.param(Param::amount("steps")).param(Param::new("of", ParamKind::Entities).optional());
    let rear = GameSelector::entities("REAR", |it| it.state().entities().rev().map(|(id, _)| id).collect());
    let ends = GameSelector::cards("ENDS", |it| {
        let pile = it.state().zone(it.me(), it.zone(0).unwrap());
        pile.first().into_iter().chain(pile.last()).copied().collect()
    });
    let place = GameValue::new("PLACE", |it| it.first_living(0).map_or(0, |who| who.number() as i32).into());
    Content::builder()
        .command(rich)
        .selector(within.text("characters within {0} steps"))
        .selector(rear.single().text("rearmost character"))
        .selector(ends.param(Param::new("zone", ParamKind::Zone)).text("outer cards of your {0}"))
        .value(place.param(Param::new("who", ParamKind::Entities)).text("the place of {0}"))
}

fn healths(table: &Table) -> [i32; 3] {
    [table.hero, table.rats[0], table.rats[1]].map(|it| table.health(it))
}

#[test]
fn a_requirement_governs_its_scope_and_reaches_else_may_and_options() {
    for (gold, expected) in [(0, [50, 29, 29]), (3, [50, 20, 20])] {
        let mut table = Table::with(builder());
        table.run(&format!("[GAIN: {gold} gold]<[HOLDS: 3 gold][DAMAGE: 10 ALLFOES]><[ELSE][DAMAGE: 1 ALLFOES]>"));
        assert_eq!(healths(&table), expected);
        for script in ["[MAY][HOLDS: gold 3][HEAL: 1]", "[CHOOSEONE]<[HOLDS: 3 gold]><[HEAL: 1]>"] {
            assert_eq!(table.game.clone().act(table.script(script)) == Ok(Step::Asks), gold == 3, "{script}");
        }
    }
    let mut table = Table::with(builder());
    table.game.begin(table.script("[HOLDS: 1 gold ALLFOES]")).unwrap();
    table.game.step().unwrap();
    assert_eq!(table.game.narrator().token(table.game.token()), "[HOLDS: 1 gold ALLFOES] → fails");
}

#[test]
fn an_opening_requirement_decides_what_is_legal_and_says_why() {
    let more = r#"Card(toll, {Script: "[HOLDS: 3 gold][DAMAGE: 6]"}); Card(fee, {Pay: "[HOLDS: 3 gold]", Script: "[HEAL: 1]"})
        Status(sly, {Abilities: [{Id: bid, Script: "[HOLDS: 3 gold][HEAL: 1]"}]})"#;
    let mut table = Table::of(builder(), &format!("{PACK} {more}"));
    table.run("[GENERATECARD: toll][MOVE: hand][GENERATECARD: fee][MOVE: hand][APPLY: 1 sly SELF]");
    let (toll, fee, bid) = (table.in_hand("toll"), table.in_hand("fee"), table.game.abilities()[0]);
    let aimed = Action::Play { card: toll, target: Some(table.rats[1]) };
    for refusal in [table.game.can_play(toll), table.game.can_play(fee), table.game.can_use(bid)] {
        assert!(
            matches!(&refusal, Err(PlayError::Requirement { text, .. }) if text.as_str() == "you hold 3 Gold"),
            "{refusal:?}"
        );
    }
    assert!(!table.game.legal_actions().contains(&aimed) && table.game.clone().begin(&aimed).is_err());
    table.run("[GAIN: 3 gold]");
    assert!(table.game.legal_actions().contains(&aimed));
    assert_eq!((table.game.can_play(fee), table.game.can_use(bid)), (Ok(()), Ok(())));
    // One that follows a statement keeps a later choice from being asked beforehand, as REQUIRES does.
    let late = table.content.parse("[HEAL: 1][HOLDS: 3 gold][DAMAGE: 6 FOE]").unwrap();
    assert!(late.bind(&table.game, cardscript::Context::new(table.hero).target(table.rats[0])).is_err());
}

#[test]
fn a_selector_works_wherever_one_does() {
    for (script, expected) in [
        ("[LOSEHEALTH: 1 WITHIN(1)]", [50, 29, 30]),
        ("[LOSEHEALTH: 1 WITHIN(1, FIRST(ALLFOES))]", [49, 30, 29]),
        ("[LOSEHEALTH: 1 WITHIN(2)(PLACE(IT) > 1)]", [50, 30, 29]),
        ("[LOSEHEALTH: COUNT(WITHIN(5)) + REAR.HEALTH/10 REAR]", [50, 30, 25]),
        ("[LOSEHEALTH: 1 EVERYONE(COUNT(WITHIN(1, IT)) = 2)]", [50, 29, 30]),
        ("[LOSEHEALTH: 1 ALLFOES(IT IS NOT REAR)]", [50, 29, 30]),
        ("[LOSEHEALTH: 1 REAR(IT.HEALTH > 40)]", [50, 30, 30]),
        ("[LET: near WITHIN(2)][FOREACH: near][LOSEHEALTH: PLACE(TARGET)]", [50, 29, 28]),
        ("[LOSEHEALTH: ENDS(hand).COST + COUNT(ENDS(discard)) SELF]", [49, 30, 30]),
    ] {
        let mut table = Table::with(builder());
        table.run(script);
        assert_eq!(healths(&table), expected, "{script}");
    }
}

#[test]
fn members_that_are_foreign_dead_gone_or_repeated_do_no_harm() {
    let mut other = Table::new();
    other.run("[SUMMON: rat][GENERATECARD: jab][MOVE: hand]");
    let (entity, card) =
        (other.game.state().entities().last().unwrap().0, other.game.state().cards().last().unwrap().0);
    let all = move |name| {
        GameSelector::entities(name, move |it| it.state().entities().flat_map(|(id, _)| [id, entity, id]).collect())
    };
    let cards = GameSelector::cards("HEAP", move |it| it.state().cards().flat_map(|(id, _)| [id, card, id]).collect());
    let mut table =
        Table::with(Content::builder().selector(all("MOB")).selector(all("ROLL").dead_too()).selector(cards));
    table.run("[KILL: FIRST(ALLFOES)][CARDTARGET: hand 1][REMOVE][LOSEHEALTH: 1 MOB]");
    assert_eq!(healths(&table), [49, 0, 29]);
    let count = |selector| table.game.evaluate(table.hero, &format!("COUNT({selector})")).unwrap();
    assert_eq!(["MOB", "ROLL", "HEAP"].map(count), [2.into(), 3.into(), 5.into()]);
}

#[test]
fn a_hidden_member_ends_a_preview_and_cannot_be_taken_back() {
    let mut table = Table::with(builder());
    let stop = |script| table.game.preview(table.script(script)).unwrap().stop();
    assert_eq!(stop("[HEAL: COUNT(ENDS(hand))]"), cardscript::Stop::Finished);
    assert_eq!(stop("[HEAL: COUNT(ENDS(deck))]"), cardscript::Stop::HiddenCard);
    table.run("[HEAL: COUNT(ENDS(deck))][MAY]");
    assert!(table.game.has_revealed());
    table.game.answer(&[Choice::No]).unwrap();
    assert_eq!(table.game.state().zone(table.hero, ZoneId::DECK).len(), 2);
}

#[test]
fn they_have_rules_text_in_any_language() {
    let german = "command-holds-mine = du { $n } { $what } hältst\nselector-within = Figuren im Umkreis von { $n0 }";
    let content = builder().load_from(&[("pack.hex", PACK), ("de.ftl", german)][..]).unwrap();
    for (script, text) in [
        ("<[HOLDS: 3 gold][DRAW: 1]><[ELSE][HEAL: 1]>", "If you hold 3 Gold: Draw a card. Otherwise: Heal 1."),
        ("[HOLDS: 2 gold REAR][DRAW: 1]", "If 2 Gold is held by the rearmost character: Draw a card."),
        ("[DAMAGE: 2 WITHIN(3)]", "Deal 2 damage to the characters within 3 steps."),
        (
            "[DAMAGE: 2 WITHIN(3)(IT IS FOE)]",
            "Deal 2 damage to the characters that are a foe among the characters within 3 steps.",
        ),
        ("[DRAW: COUNT(WITHIN(3))]", "Draw cards equal to the number of characters within 3 steps."),
        ("[HEAL: PLACE(REAR)]", "Regain Health equal to the place of the rearmost character."),
        ("[CARDTARGET: ENDS(hand)][MOVE: discard]", "Discard the outer cards of your hand."),
    ] {
        assert_eq!(content.parse(script).unwrap().text().to_string(), text);
    }
    let (language, script) =
        (content.language("de").unwrap(), content.parse("[HOLDS: 3 gold][DAMAGE: 2 WITHIN(3)]").unwrap());
    let text = script.in_language(&language).text().to_string();
    assert!(text.contains("du 3 Gold hältst") && text.contains("den Figuren im Umkreis von 3"), "{text}");
    let missing = content.untranslated("de").unwrap();
    for id in ["command-holds", "selector-rear", "value-place"] {
        assert!(missing.ids().iter().any(|it| it == id), "{missing}");
    }
}

#[test]
fn mistakes_in_their_use_are_found_at_load() {
    let content = builder().load_text(PACK).unwrap();
    for (script, expected) in [
        ("[HEAL: 1 WITHIN]", "WITHIN takes 1 to 2 arguments"),
        ("[HEAL: 1 WITHIN(1, hand)]", "`hand` selects cards, not entities"),
        ("[HEAL: 1 WITHN(1)]", "did you mean `WITHIN`?"),
        ("[HEAL: 1 ENDS(hand)]", "selects cards, not entities"),
        ("[CARDTARGET: ENDS(hnd)]", "did you mean `hand`?"),
        ("[HEAL: 1+REAR]", "`REAR` is a selector, not an amount"),
        ("[HEAL: PLACE(3)]", "`3` is not a selector"),
        ("[HOLDS: 3]", "HOLDS needs a resource or a status"),
        ("[HOLDS: 3 gold FOE]", "put `[SETTARGET: FOE]` first"),
    ] {
        let found = content.parse(script).unwrap_err().to_string();
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn what_could_not_work_is_refused_and_a_packs_own_name_comes_first() {
    let (spec, nobody) =
        (|| Spec::new("ODD").param(Param::amount("n")), |name| GameSelector::entities(name, |_| vec![]));
    for (builder, expected) in [
        (Content::builder().command(spec().requires(|_| true)), "needs a `text`"),
        (Content::builder().command(spec().text("{n cards}").requires(|_| true)), "only a parameter's name"),
        (Content::builder().command(spec().text("a").acts_on(ActsOn::TargetOrFoe).requires(|_| true)), "cannot ask"),
        (Content::builder().selector(nobody("SELF")), "a word of the language"),
        (Content::builder().selector(nobody("A").param(Param::new("a", ParamKind::Signal))), "takes only amounts"),
        (builder().selector(nobody("PLACE")), "a value has that name"),
    ] {
        let found = builder.load_text("").unwrap_err().to_string();
        assert!(found.contains(expected), "{found}");
    }
    let table = Table::of(builder(), &format!("{PACK} Zone(rear); Resource(within)"));
    assert_eq!(table.game.evaluate(table.hero, "COUNT(rear) + within + COUNT(WITHIN(1))").unwrap(), 1.into());
}

#[cfg(feature = "proptest")]
#[test]
fn the_fuzzer_writes_them_and_finds_nothing_wrong() {
    use cardscript::fuzz::proptest::strategy::{Strategy, ValueTree};
    let (content, runner) =
        (builder().load_text(PACK).unwrap(), &mut proptest::test_runner::TestRunner::deterministic());
    let scripts = cardscript::fuzz::scripts(&content, cardscript::script::Place::Card);
    let all: Vec<_> = (0..300).map(|_| scripts.new_tree(runner).unwrap().current()).collect();
    for word in ["[HOLDS", "WITHIN(", "REAR", "ENDS(", "PLACE("] {
        let script = all.iter().find(|it| it.to_string().contains(word)).unwrap_or_else(|| panic!("no {word}"));
        assert!(!script.text().to_string().contains('{'), "{script}");
    }
    cardscript::fuzz::check_packs(&builder(), 25, 1).unwrap();
}
