//! Recorded playthroughs: every change, token, pause, question and random draw of each card test, and of each encounter
//! on fixed seeds. A few are kept whole in `tests/playthroughs`, and the rest as digests.
//!
//! After a change that is meant to alter them, `RECORD=1 cargo test --test engine playthroughs` records them again.
//! With `RECORD=folder` all are written there whole, to compare with those of another commit.

use std::fmt::Write;
use std::fs;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

use cardscript::content::EncounterId;
use cardscript::{Action, Content, Game, GameStateDelta, Setup, Step};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const FOLDER: &str = "tests/playthroughs";
const GAMES: &[&str] =
    &["content/starter", "content/duel", "benches/battle.hex", "benches/skirmish.hex", "tests/fixtures/pack.hex"];
const SEEDS: u64 = 3;
const WHOLE: &[&str] = &["battle.battle.0", "starter.cave.0", "pack.shore.0"];

/// Writes one step. A change's bits hold all of it, in a form that no release alters.
fn note(log: &mut String, game: &Game, step: Step) {
    let narrator = game.narrator();
    match (step, game.question()) {
        (Step::Fired, _) => {
            writeln!(log, "{} by {}", narrator.token(game.token()), narrator.cause(game.token().cause()))
        }
        (Step::Asks, Some(it)) => {
            let candidates: Vec<_> = it.candidates().iter().map(|&choice| narrator.choice(choice)).collect();
            let (asked, by) = (narrator.entity(it.asked()), narrator.cause(it.cause()));
            writeln!(log, "asks {asked} for {:?} of {:?} {candidates:?} by {by}", it.picks(), it.kind())
        }
        _ => writeln!(log, "{step:?}, and revealed is {}", game.has_revealed()),
    }
    .unwrap();
    for change in game.changes() {
        let bits = GameStateDelta::from_iter([change.clone()]).to_bits(game.content());
        let bits: Vec<_> = bits.iter().map(|byte| format!("{byte:02x}")).collect();
        writeln!(log, "  {} #{}", narrator.change(change).unwrap_or_default(), bits.concat()).unwrap();
    }
}

/// Plays at random, with no bot, so that a change to the bots changes no playthrough.
fn play(content: &Content, encounter: &str, seed: u64) -> String {
    const MOST_ACTIONS: usize = 150;
    let (mut game, mut log) = (Game::new(content, Setup::encounter(encounter), seed).unwrap(), String::new());
    let mut dice = Pcg32::seed_from_u64(seed);
    let mut below = |count: usize| dice.next_u32() as usize % count;
    for _ in 0..MOST_ACTIONS {
        let actions = game.legal_actions();
        // Ending the turn is listed last, and is picked less often.
        let Some(action) = actions.get(below(actions.len().max(1)).min(below(actions.len().max(1)))) else { break };
        let aim = |target: Option<_>| target.map(|target| game.narrator().entity(target));
        let taken = match *action {
            Action::Play { card, target } => format!("play {} at {:?}", game.narrator().card(card), aim(target)),
            Action::Activate { status, target, .. } => {
                format!("use {} at {:?}", content.about(status).id(), aim(target))
            }
            Action::Use { what, target } => format!("use {} at {:?}", content.about(what.ability).id(), aim(target)),
            _ => format!("{action:?}"),
        };
        writeln!(log, "== {taken}, of {} actions", actions.len()).unwrap();
        game.begin(action).unwrap();
        loop {
            let step = game.step().unwrap();
            note(&mut log, &game, step);
            if let (Step::Asks, Some(question)) = (step, game.question()) {
                let (mut picks, (fewest, most)) = (question.candidates().to_vec(), question.picks().into_inner());
                let first = below(picks.len());
                picks.rotate_left(first);
                game.answer(&picks[..fewest + below(most - fewest + 1)]).unwrap();
            } else if step == Step::Idle {
                break;
            }
        }
    }
    log
}

/// Each with its name.
fn playthroughs() -> Vec<(String, String)> {
    let mut packs: Vec<_> = fs::read_dir("tests/cases").unwrap().map(|file| file.unwrap().path()).collect();
    packs.sort();
    packs.extend(GAMES.iter().map(PathBuf::from));
    let mut all = Vec::new();
    for path in packs {
        let (content, pack) = (Content::builder().load(&path).unwrap(), path.file_stem().unwrap().display());
        for test in content.tests() {
            let mut log = String::new();
            test.watch(|game, step| note(&mut log, game, step)).unwrap_or_else(|failure| panic!("{failure}"));
            all.push((format!("{pack}: {}", test.name()), log));
        }
        let is_game = GAMES.iter().any(|game| path == Path::new(game));
        for encounter in content.all::<EncounterId>().into_iter().filter(|_| is_game) {
            let id = content.about(encounter).id();
            all.extend((0..SEEDS).map(|seed| (format!("{pack}.{id}.{seed}"), play(&content, id, seed))));
        }
    }
    all
}

fn digest(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}

#[test]
fn playthroughs_are_as_recorded() {
    let (all, record) = (playthroughs(), std::env::var("RECORD").ok());
    if let Some(folder) = record.as_deref().filter(|record| *record != "1") {
        fs::create_dir_all(folder).unwrap();
        for (name, log) in &all {
            fs::write(Path::new(folder).join(name.replace(|c: char| !c.is_alphanumeric(), "-")), log).unwrap();
        }
    }
    let digests: Vec<_> = all.iter().map(|(name, log)| format!("{:016x} {name}\n", digest(log))).collect();
    let whole = all.into_iter().filter(|(name, _)| WHOLE.contains(&name.as_str()));
    let files: Vec<_> = whole.chain([("digests".to_owned(), digests.concat())]).collect();
    assert_eq!(files.len(), WHOLE.len() + 1);

    for (name, now) in files {
        let path = format!("{FOLDER}/{name}.txt");
        if record.as_deref() == Some("1") {
            fs::write(&path, &now).unwrap();
        }
        let recorded = fs::read_to_string(&path).unwrap();
        for (number, (now, recorded)) in (1..).zip(now.lines().zip(recorded.lines())) {
            assert_eq!(now, recorded, "line {number} of {path}");
        }
        assert_eq!(now.lines().count(), recorded.lines().count(), "the length of {path}");
    }
}
