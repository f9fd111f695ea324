//! Changing any amount or condition of a script changes its text, in every language. It is tested here because only
//! the checked script tells whether an edit has changed anything: `MIN(1, 2)` and `MIN(1, 37)` are the same.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::token_text;
use crate::engine::language::Window;
use crate::engine::model::{Content, ParsedTokenSet, Place};

const PACK: &str = "Resource(gold); Resource(mood, {Min: -9}); Status(poison); Status(block); Zone(lane); Event(toll)
    Card(shiv, {Tags: [attack]}); Card(tonic, {Tags: [skill]}); Entity(wolf, {Health: 1, Tags: [beast]})
    Alias(VENOM, [n], '[APPLY: $n poison FOE]', {Text: 'Venom {n}'}); Alias(RAGE, [n], '[DRAW: $n*2]', {Text: 'Rage'})";

const SWAPS: [(&str, &str); 16] = [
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
];

/// Each copy of a script with one number, operator or name changed.
fn edits(script: &str) -> Vec<String> {
    let with = |at: usize, old: &str, new: &str| format!("{}{new}{}", &script[..at], &script[at + old.len()..]);
    let digits = script.match_indices(|c: char| c.is_ascii_digit()).map(|(at, old)| with(at, old, &format!("{old}7")));
    digits
        .chain(SWAPS.iter().flat_map(|(old, new)| script.match_indices(old).map(|(at, _)| with(at, old, new))))
        .collect()
}

/// Without the keys of its questions, which are hashes of its text.
fn meaning(script: &ParsedTokenSet) -> String {
    let nodes = format!("{:?}", script.script().nodes);
    nodes.split("QuestionKey(").map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit())).collect()
}

#[test]
fn changing_any_amount_or_condition_changes_the_text_in_every_language() {
    let content = Content::builder().load_text(PACK).unwrap();
    let languages: Vec<_> = content.languages().iter().map(|tag| content.language(tag).unwrap()).collect();
    let scale = std::env::var("FUZZ_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let (mut runner, mut compared, mut misses) = (TestRunner::deterministic(), 0, Vec::new());
    for place in [Place::Card, Place::Status(Window::IncomingDamage), Place::Trigger(Window::CardPlayed)] {
        let scripts = token_text(&content, place);
        for _ in 0..200 * scale {
            let Ok(script) = content.parse_for(place, &scripts.new_tree(&mut runner).unwrap().current()) else {
                continue;
            };
            let texts: Vec<_> = languages.iter().map(|language| script.in_language(language).text()).collect();
            for text in texts.iter().map(ToString::to_string) {
                let flaws = ["  ", " .", " ,", ",,", ",.", "( ", " )", "()", "{", "$", "\0"];
                misses.extend(flaws.iter().find(|flaw| text.contains(*flaw)).map(|it| format!("{it:?} in {text}")));
            }
            let edited = edits(&script.to_string()).into_iter().filter_map(|it| content.parse_for(place, &it).ok());
            for other in edited.filter(|other| meaning(other) != meaning(&script)) {
                let is_same = |at: &usize| other.in_language(&languages[*at]).text() == texts[*at];
                misses.extend((0..texts.len()).find(is_same).map(|at| format!("{script}\n{other}\n{}", texts[at])));
                compared += 1;
            }
        }
    }
    misses.sort_by_key(String::len);
    assert!(misses.is_empty(), "{} misses:\n{}", misses.len(), misses[..misses.len().min(10)].join("\n\n"));
    assert!(compared > 1000, "{compared}");
}
