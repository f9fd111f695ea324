//! Plays recorded hands of Hearts through `content/hearts`, and checks that the pack allows the same cards at every
//! play and gives the same points.
//!
//! `cargo run --example hearts_referee -- FILE`
//!
//! Each line of the file is a [`Record`] in JSON. Seats count from 0, and `TD` is the ten of diamonds.

use std::error::Error;
use std::process::ExitCode;

use cardscript::{Action, CardId, CardKind, Choice, Content, EntityId, Game, Position, Setup, ZoneId};
use serde::Deserialize;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RANKS: &str = "2:two 3:three 4:four 5:five 6:six 7:seven 8:eight 9:nine T:ten J:jack Q:queen K:king A:ace";
const SUITS: &str = "C:club D:diamond S:spade H:heart";

#[derive(Deserialize)]
struct Record {
    pass: Pass,
    hands: [Vec<String>; 4],
    /// For each seat, unless nothing is passed.
    #[serde(default)]
    passed: Vec<Vec<String>>,
    /// The seat, its card, and all that it could have played, with spaces between them.
    plays: Vec<(usize, String, String)>,
    points: [i32; 4],
}

/// Numbered as the values of the pack's `passing` are.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Pass {
    Left = 1,
    Right,
    Across,
    None,
}

fn main() -> ExitCode {
    let Some(file) = std::env::args_os().nth(1) else {
        eprintln!("usage: hearts_referee FILE");
        return ExitCode::from(2);
    };
    let games = std::fs::read_to_string(&file).map_err(|error| format!("{}: {error}", file.display()).into());
    match games.and_then(|games| all_agree(&games)) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

/// A file with no game proves nothing, so that is a failure too.
fn all_agree(games: &str) -> Result<bool> {
    let content = Content::builder().load(concat!(env!("CARGO_MANIFEST_DIR"), "/content/hearts"))?;
    let (mut agreed, mut all) = (0, 0);
    for (number, line) in (1..).zip(games.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        all += 1;
        match serde_json::from_str(line).map_err(Into::into).and_then(|record| referee(&content, &record)) {
            Ok(()) => agreed += 1,
            Err(difference) => println!("line {number}: {}", cardscript::text::printable(&difference.to_string())),
        }
    }
    println!("{agreed} of {all} games agree");
    Ok(agreed == all && all > 0)
}

/// Fails with the first difference.
fn referee(content: &Content, record: &Record) -> Result<()> {
    let mut game = Game::new(content, Setup::encounter("one_hand"), 0)?;
    let seats: Vec<_> = game.state().entities().filter(|(_, it)| it.is_player()).map(|(id, _)| id).collect();
    let seat_of = |entity: EntityId| seats.iter().position(|&seat| seat == entity);
    let counter = |id| content.find(id).ok_or(format!("the pack has no `{id}`"));
    let pack = pack_of_cards(&game)?;
    let card = |code: &str| {
        let found = pack.iter().find(|(other, _)| other == code);
        found.map(|&(_, card)| card).ok_or(format!("`{code}` is no card"))
    };

    // With the recorded hands already dealt, the game's own deal finds the stock empty.
    let (table, passing) = (game.state().table().ok_or("the pack has no table")?, counter("passing")?);
    game.edit(|edit| edit.set_counter(table, passing, record.pass as i32))?;
    for (&seat, hand) in seats.iter().zip(&record.hands) {
        for code in hand {
            let card = card(code)?;
            game.edit(|edit| edit.move_card(card, seat, ZoneId::HAND, Position::Bottom))?;
        }
    }
    if seats.iter().any(|&seat| game.state().zone(seat, ZoneId::HAND).len() != 13) {
        return Err("the hands are not four of 13 different cards".into());
    }

    game.act(Action::Start)?;
    for (seat, passed) in record.passed.iter().enumerate().filter(|(_, passed)| !passed.is_empty()) {
        if game.question().and_then(|question| seat_of(question.asked())) != Some(seat) {
            return Err(format!("seat {seat} passes cards in the record, but is not asked to").into());
        }
        let picks: Vec<_> = passed.iter().map(|code| Ok(Choice::Card(card(code)?))).collect::<Result<_>>()?;
        game.answer(&picks).map_err(|error| format!("the pass of seat {seat}: {error}"))?;
        game.resolve()?;
    }
    if game.question().is_some() {
        return Err("the pack asks for a pass that the record lacks".into());
    }

    for (play, (seat, code, legal)) in (1..).zip(&record.plays) {
        let player = game.player().and_then(seat_of).ok_or(format!("play {play}: the game is over"))?;
        if player != *seat {
            return Err(format!("play {play}: it is the turn of seat {player}, but in the record of {seat}").into());
        }
        let name = |action: &Action| {
            let played = pack.iter().find(|&&(_, card)| *action == Action::Play { card, target: None });
            played.map_or_else(|| format!("{action:?}"), |(code, _)| code.clone())
        };
        let allowed = sorted(game.legal_actions().iter().map(name));
        let recorded = sorted(legal.split_whitespace().map(str::to_owned));
        if allowed != recorded {
            return Err(format!("play {play}: seat {seat} may play {allowed}, but in the record {recorded}").into());
        }
        let action = Action::Play { card: card(code)?, target: None };
        game.act(action).map_err(|error| format!("play {play}: {code} is refused: {error}"))?;
    }

    if game.outcome().is_none() {
        return Err(format!("the game goes on after the record's {} plays", record.plays.len()).into());
    }
    let points = counter("points")?;
    let points: Vec<_> = seats.iter().map(|&seat| game.state().stored(seat, points)).collect();
    if points != record.points {
        return Err(format!("the points are {points:?}, but in the record {:?}", record.points).into());
    }
    Ok(())
}

/// The 52 cards of a game, each with its two letters.
fn pack_of_cards(game: &Game) -> Result<Vec<(String, CardId)>> {
    let pairs = |list: &'static str| list.split(' ').filter_map(|pair| pair.split_once(':'));
    let mut pack = Vec::new();
    for (suit_letter, suit) in pairs(SUITS) {
        for (rank_letter, rank) in pairs(RANKS) {
            let kind: Option<CardKind> = game.content().find(&format!("{suit}_{rank}"));
            let card = game.state().cards().find(|(_, card)| Some(card.kind()) == kind);
            let (card, _) = card.ok_or(format!("the game has no `{suit}_{rank}`"))?;
            pack.push((format!("{rank_letter}{suit_letter}"), card));
        }
    }
    Ok(pack)
}

fn sorted(codes: impl Iterator<Item = String>) -> String {
    let mut codes: Vec<_> = codes.collect();
    codes.sort();
    codes.join(" ")
}
