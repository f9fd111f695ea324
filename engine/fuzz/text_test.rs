//! Changing any amount or condition of a script changes its text, in every language. It is tested here because only
//! the checked script tells whether an edit has changed anything: `MIN(1, 2)` and `MIN(1, 37)` are the same.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::{packs, token_text};
use crate::engine::base::{AbilityId, Id};
use crate::engine::compile::link::{self, Notes};
use crate::engine::game::{Action, Game, Setup};
use crate::engine::language::Window;
use crate::engine::model::{Act, Content, ParsedTokenSet, Place};
use crate::engine::text::Language;

const PACK: &str = "Resource(gold); Resource(mood, {Min: -9}); Status(poison); Status(block); Zone(lane); Event(toll)
    Settings({Score: 'gold'}); Resource(pot, {Shared}); Resource(suit, {Values: [clubs, hearts]})
    Zone(market, {Shared, Stacked}); Link(rivals); Link(ward); Link(gear, {Cards})
    Card(shiv, {Tags: [attack]}); Card(tonic, {Tags: [skill]}); Entity(wolf, {Health: 1, Tags: [beast]})
    Alias(VENOM, [n], '[APPLY: $n poison FOE]', {Text: 'Venom {n}'}); Alias(RAGE, [n], '[DRAW: $n*2]', {Text: 'Rage'})";

const SWAPS: [(&str, &str); 27] = [
    (" < ", " <= "),
    (" <= ", " > "),
    (" > ", " >= "),
    (" >= ", " = "),
    (" = ", " != "),
    (" != ", " < "),
    (" AND ", " OR "),
    (" OR ", " AND "),
    (" IS ", " IS NOT "),
    ("NOT ", ""),
    ("REQUIRES: ", "REQUIRES: NOT "),
    ("+", "-"),
    ("*", "/"),
    ("gold", "mood"),
    ("poison", "block"),
    ("attack", "skill"),
    ("pot", "gold"),
    ("clubs", "hearts"),
    ("rivals", "ward"),
    ("market", "lane"),
    ("FIRST", "LAST"),
    ("HIGHEST", "LOWEST"),
    ("MOST", "LEAST"),
    ("SUM(", "MOST("),
    ("NEXTPLAYER", "PREVIOUSPLAYER"),
    ("INDEX", "SCORE"),
    ("PLAYABLE", "UPGRADABLE"),
];

/// Each copy of a script with one number, operator or name changed.
fn edits(script: &str) -> Vec<String> {
    let with = |at: usize, old: &str, new: &str| format!("{}{new}{}", &script[..at], &script[at + old.len()..]);
    let digits = script.match_indices(|c: char| c.is_ascii_digit()).map(|(at, old)| with(at, old, &format!("{old}7")));
    digits
        .chain(SWAPS.iter().flat_map(|(old, new)| script.match_indices(old).map(|(at, _)| with(at, old, new))))
        .collect()
}

/// Without the keys of its questions, which are hashes of its text, and without the words of its prompts.
fn meaning(script: &ParsedTokenSet) -> String {
    let nodes: Vec<_> = script.script().nodes.iter().filter(|node| !matches!(node.act, Act::Prompt(_))).collect();
    let nodes = format!("{nodes:?}");
    nodes.split("QuestionKey(").map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit())).collect()
}

/// Whether an edit has changed a script, but not what it does.
fn is_moot(script: &ParsedTokenSet, other: &ParsedTokenSet) -> bool {
    let (text, edited, mut notes) = (script.to_string(), other.to_string(), Notes::default());
    let swaps = |old, new| text.replace(old, new) == edited.replace(old, new);
    let without_divisors = |text: &str| -> String {
        text.split("RESULT%").map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-')).collect()
    };
    link::script(&script.content().pack, &text, script.place(), &mut notes);
    let has_idle_target = notes.problems.iter().any(|(it, _)| it.message == "nothing uses this target");
    has_idle_target && swaps("NEXTPLAYER", "PREVIOUSPLAYER")
        // The cards of a pile are all alike, and a grant's RESULT starts at 0.
        || text.contains("FIRST(TABLE.market(IT IS shiv)") && swaps("FIRST", "LAST")
        || text.contains("[GRANT]") && without_divisors(&text) == without_divisors(&edited)
}

fn scale() -> u32 {
    std::env::var("FUZZ_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

fn flaw(text: &str) -> Option<String> {
    let flaws = ["  ", " .", " ,", ",,", ",.", "( ", " )", "()", "{", "$", "\0", " it's", " you's"];
    // There, the apostrophe belongs to the card.
    let checked = text.replace("the card that caused it's", "its").replace("The card that caused it's", "Its");
    flaws.iter().find(|flaw| checked.contains(*flaw)).map(|it| format!("{it:?} in {text}"))
}

#[test]
fn changing_any_amount_or_condition_changes_the_text_in_every_language() {
    let content = Content::builder().load_text(PACK).unwrap();
    let languages: Vec<_> = content.languages().iter().map(|tag| content.language(tag).unwrap()).collect();

    let (mut runner, mut compared, mut misses) = (TestRunner::deterministic(), 0, Vec::new());
    for place in [Place::Card, Place::Status(Window::IncomingDamage), Place::Trigger(Window::CardPlayed)] {
        let scripts = token_text(&content, place);
        for _ in 0..200 * scale() {
            let Ok(script) = content.parse_for(place, &scripts.new_tree(&mut runner).unwrap().current()) else {
                continue;
            };
            let texts: Vec<_> = languages.iter().map(|language| script.in_language(language).text()).collect();
            misses.extend(texts.iter().filter_map(|text| flaw(text.as_str())));
            let edited = edits(&script.to_string()).into_iter().filter_map(|it| content.parse_for(place, &it).ok());
            for other in edited.filter(|other| meaning(other) != meaning(&script)) {
                let is_same = |at: &usize| other.in_language(&languages[*at]).text() == texts[*at];
                let same = (0..texts.len()).find(is_same).filter(|_| !is_moot(&script, &other));
                misses.extend(same.map(|at| format!("{script}\n{other}\n{}", texts[at])));
                compared += 1;
            }
        }
    }
    misses.sort_by_key(String::len);
    assert!(misses.is_empty(), "{} misses:\n{}", misses.len(), misses[..misses.len().min(10)].join("\n\n"));
    assert!(compared > 1000, "{compared}");
}

/// Those of every definition.
fn printed(content: &Content, language: &Language) -> Vec<String> {
    let words = content.in_language(language);
    let mut texts = vec![words.score_text()];
    texts.extend(content.all().into_iter().map(|card| words.card_text(card)));
    texts.extend(content.all().into_iter().map(|status| words.status_text(status)));
    texts.extend(content.all().into_iter().map(|rule| words.rule_text(rule)));
    texts.extend((0..content.pack.abilities.len()).map(|at| words.ability_text(AbilityId::at(at))));
    for entity in content.all() {
        texts
            .extend([words.entity_text(entity)].into_iter().chain(words.intents(entity).into_iter().map(|it| it.line)));
    }
    texts.into_iter().map(|text| text.into_string()).collect()
}

/// Those of all that a player could ask about now, and the log.
fn live(game: &Game, language: &Language) -> Vec<String> {
    let words = game.in_language(language);
    let mut texts = Vec::from_iter(words.question_text());
    texts.extend(game.question().into_iter().flat_map(|it| it.candidates()).copied().map(words.choice_texts()));
    texts.extend(game.abilities().into_iter().take(3).map(|it| words.ability_text(it, None)));
    texts.extend(game.state().cards().take(3).map(|(card, _)| words.card_text(card, None)));
    texts.into_iter().map(|text| text.into_string()).chain(words.narrator().lines(game.changes())).collect()
}

#[test]
fn the_texts_of_any_pack_and_of_its_games_are_well_formed_in_every_language() {
    let (packs, mut runner) = (packs(&Content::builder()).unwrap(), TestRunner::deterministic());
    let (mut misses, mut questions) = (Vec::new(), 0);
    for seed in 0..20 * scale() {
        let content = Content::builder().load_text(&packs.new_tree(&mut runner).unwrap().current()).unwrap();
        let languages: Vec<_> = content.languages().iter().map(|tag| content.language(tag).unwrap()).collect();
        let mut texts: Vec<_> = languages.iter().flat_map(|language| printed(&content, language)).collect();
        let Ok(mut game) = Game::new(&content, Setup::encounter("fight"), seed.into()) else { continue };
        _ = game.act(Action::Start);
        for step in 0..9 {
            texts.extend(live(&game, &languages[step % languages.len()]));
            let actions = game.legal_actions();
            if let Some(answer) = game.question().map(|question| question.first_answer()) {
                _ = game.answer(&answer).and_then(|()| game.resolve());
                questions += 1;
            } else if !actions.is_empty() {
                _ = game.act(actions[(seed as usize + step * 7) % actions.len()].clone());
            }
        }
        misses.extend(texts.iter().filter_map(|text| flaw(text)));
    }
    misses.sort_by_key(String::len);
    assert!(misses.is_empty(), "{} misses:\n{}", misses.len(), misses[..misses.len().min(10)].join("\n\n"));
    assert!(questions > 5, "{questions}");
}
