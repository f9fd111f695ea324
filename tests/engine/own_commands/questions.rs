//! A handler's questions, in its own words.

use cardscript::bots::{Greedy, Random, Search};
use cardscript::command::{Cx, Next, Op, Spec, Words};
use cardscript::save::Opened;
use cardscript::view::Candidate;
use cardscript::{Action, Bot, Choice, Content, ContentBuilder, Game, QuestionKind, Setup, Step, ZoneId};

use crate::table::{PACK, Table};

/// ASK puts the question, and then gains ten times its result in gold, and its first pick's number in levels.
fn asking(question: impl Fn(&Cx<'_>) -> Op + Send + Sync + 'static) -> ContentBuilder {
    let spec = Spec::new("ASK").says("Which way, {0}?").says("North").says("Pay {0} gold");
    Content::builder().command(spec.handler(move |cx| {
        let counter = |name| cx.content().find::<cardscript::CounterId>(name);
        match cx.stage() {
            0 => Next::Call(question(cx)),
            1 => {
                let (gold, first) = (counter("gold"), cx.picks().first().copied());
                cx.memory()[0] = match first {
                    Some(Choice::Option(number)) => number as i32,
                    Some(Choice::Entity(entity)) => entity.number() as i32,
                    _ => 0,
                };
                Next::Call(Op::gain(cx.me(), gold, 10 * cx.last()))
            }
            _ => {
                assert_eq!(cx.picks(), [], "a gain is no question");
                let level = counter("level");
                Next::Last(Op::gain(cx.me(), level, cx.memory()[0]))
            }
        }
    }))
}

fn ways(cx: &Cx<'_>) -> Op {
    let options = ["North".into(), Words::new("Pay {0} gold").number(7)];
    Op::choose_option(cx.me(), options).prompt(Words::new("Which way, {0}?").name_of(cx.me()))
}

fn earned(table: &Table) -> [i32; 2] {
    ["gold", "level"].map(|it| table.game.counter(table.hero, table.counter(it)))
}

#[test]
fn every_kind_of_question_has_its_prompt_in_texts_views_and_saves() {
    type Question = fn(&Cx<'_>) -> Op;
    let kinds: [(QuestionKind, Question, i32); 8] = [
        (QuestionKind::YesOrNo, |cx| Op::ask(cx.me()), 1),
        (QuestionKind::Number, |cx| Op::choose_number(cx.me(), 4, 9), 4),
        (QuestionKind::Value, |cx| Op::choose_value(cx.me(), cx.content().find("suit")), 1),
        (QuestionKind::Option, |cx| Op::choose_option(cx.me(), ["a", "b"]), 1),
        (QuestionKind::Option, |cx| Op::choose_options(cx.me(), ["a", "b", "c"], 1, 2), 2),
        (QuestionKind::Entity, |cx| Op::choose_targets(cx.me(), 1, 1).among(cx.state().entities().map(|it| it.0)), 1),
        (QuestionKind::Cards, |cx| Op::choose(cx.me(), 3, 3).among(hand(cx)), 3),
        (QuestionKind::Order, |cx| Op::arrange(cx.me()).among(hand(cx)), 4),
    ];
    fn hand(cx: &Cx<'_>) -> Vec<cardscript::CardId> {
        cx.state().zone(cx.me(), ZoneId::HAND).to_vec()
    }
    for (kind, question, result) in kinds {
        let builder = asking(move |cx| question(cx).prompt(Words::new("Pay {0} gold").number(3)));
        let mut table = Table::of(builder, &format!("{PACK} Resource(suit, {{Values: [clubs, hearts]}})"));
        assert_eq!(table.run("[PROMPT: \"Not this\"][ASK]"), Step::Asks, "{kind:?}");
        let opened;
        (table.game, opened) = Game::load(&table.content, &table.game.save()).unwrap();
        assert_eq!((opened, table.game.question().unwrap().kind()), (Opened::Exactly, kind));
        assert_eq!(table.game.question_text().unwrap().to_string(), "Pay 3 gold");
        let seen = table.game.view_question(table.hero).unwrap();
        assert_eq!(seen.prompt, "Pay 3 gold");
        assert!(
            kind != QuestionKind::Value || matches!(&seen.candidates[0], Candidate::Value(1, id, _) if id == "clubs")
        );
        table.game.answer(&table.game.question().unwrap().first_answer()).unwrap();
        assert_eq!((table.game.resolve(), earned(&table)[0]), (Ok(Step::Idle), 10 * result), "{kind:?}");
    }
}

#[test]
fn options_are_the_handlers_own_and_it_learns_which_were_picked() {
    let mut table = Table::with(asking(ways));
    table.run("[ASK]");
    assert_eq!(table.game.question_text().unwrap().to_string(), "Which way, Hero?");
    let options = [Candidate::Option(1, "North".into()), Candidate::Option(2, "Pay 7 gold".into())];
    assert_eq!(table.game.view_question(table.hero).unwrap().candidates, options);
    table.game.answer_as(table.hero, &[1]).unwrap();
    table.game.resolve().unwrap();
    assert_eq!(earned(&table), [20, 2]);

    let mut table = Table::with(asking(|cx| Op::choose_options(cx.me(), ["a", "b", "c"], 0, 2)));
    table.run("[ASK]");
    assert_eq!(table.game.question_text().unwrap().to_string(), "Choose among the options.");
    table.game.answer(&[Choice::Option(3), Choice::Option(2)]).unwrap();
    table.game.resolve().unwrap();
    assert_eq!(earned(&table), [20, 2]);
}

#[test]
fn a_question_with_one_answer_or_none_is_not_put() {
    for (options, expected) in [(&[][..], [0, 0]), (&["only"], [10, 1])] {
        let mut table = Table::with(asking(move |cx| Op::choose_option(cx.me(), options.iter().copied())));
        assert_eq!((table.run("[ASK]"), earned(&table)), (Step::Idle, expected));
    }
}

#[test]
fn candidates_that_could_not_be_offered_are_left_out() {
    let mut other = Table::new();
    other.run("[SUMMON: rat][SUMMON: rat]");
    let foreign = other.game.state().entities().last().unwrap().0;
    let mut table = Table::with(asking(move |cx| {
        let all = cx.state().entities().map(|(id, _)| cardscript::Thing::from(id));
        let strays = [foreign.into(), cx.state().cards().next().unwrap().0.into()];
        Op::choose_targets(cx.me(), 1, 1).among(all.clone().rev().chain(all).chain(strays))
    }));
    table.run("[KILL: FIRST(ALLFOES)][ASK]");
    assert_eq!(table.game.question().unwrap().candidates(), [table.rats[1], table.hero].map(Choice::Entity));
}

#[test]
fn a_prompt_names_a_hidden_card_only_if_it_is_offered() {
    for is_offered in [false, true] {
        let mut table = Table::with(asking(move |cx| {
            let deck = cx.state().zone(cx.me(), ZoneId::DECK);
            let smash = deck.iter().find(|&&it| Some(cx.state()[it].kind()) == cx.content().find("smash"));
            let question = if is_offered { Op::choose(cx.me(), 1, 1).among(deck.to_vec()) } else { Op::ask(cx.me()) };
            question.prompt(Words::new("Take {0}?").name_of(*smash.unwrap()))
        }));
        table.run("[ASK]");
        assert_eq!(
            table.game.question_text().unwrap().to_string(),
            if is_offered { "Take Smash?" } else { "Take a card?" }
        );
    }
}

#[test]
fn prompts_and_options_are_listed_for_translators_and_translated() {
    let missing = asking(ways).load_text(PACK).unwrap().untranslated("de").unwrap().to_string();
    let line = |english: &str| missing.lines().find(|it| it.ends_with(english)).unwrap_or_else(|| panic!("{missing}"));
    let german = [
        line("= Which way, { $n0 }?").replace("Which way,", "Wohin,"),
        line("= North").replace("= North", "= Norden"),
        line("= Pay { $n0 } gold").replace("Pay { $n0 } gold", "{ $n0 } Gold zahlen"),
    ];
    let pack = format!("{PACK} Rule(fork, {{Triggers: [{{On: OwnerStartsTurn, Script: \"[ASK]\"}}]}})");
    let content = asking(ways).load_from(&[("pack.hex", &*pack), ("de.ftl", &german.join("\n"))][..]).unwrap();
    assert_eq!(content.translation_mistakes(), []);
    let mut game = Game::new(&content, Setup::encounter("cellar"), 1).unwrap();
    game.act(Action::Start).unwrap();
    let language = content.language("de").unwrap();
    let seen = game.in_language(&language).view_question(game.decider().unwrap()).unwrap();
    assert_eq!(seen.prompt, "Wohin, Hero?");
    assert_eq!(seen.candidates, [Candidate::Option(1, "Norden".into()), Candidate::Option(2, "7 Gold zahlen".into())]);
}

#[test]
fn bots_answer_and_those_that_look_ahead_pick_the_better_option() {
    let fork = Spec::new("FORK").handler(|cx| match cx.stage() {
        0 => Next::Call(Op::choose_option(cx.me(), ["the pit", "the door", "the well"])),
        _ => Next::Last(Op::lose_health(cx.me(), if cx.last() == 2 { 0 } else { 99 })),
    });
    let mut table = Table::with(Content::builder().command(fork));
    table.run("[FORK]");
    let door = Some(cardscript::Decision::Answer(vec![Choice::Option(2)]));
    assert_eq!(Greedy::new(1).decide(&table.game), door);
    assert_eq!(Search::new(1).iterations(30).decide(&table.game), door);
    assert!(table.game.decide(&Random::new(1).decide(&table.game).unwrap()).is_ok());
    let mut table = Table::with(asking(ways));
    table.run("[ASK]");
    let prompt = |viewer| table.game.imagine(viewer, 1).question_text().unwrap().to_string();
    assert_eq!([prompt(table.hero), prompt(table.rats[0])], ["Which way, Hero?", "Choose one."]);
}
