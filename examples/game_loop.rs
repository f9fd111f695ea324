//! The engine inside a game's loop: it previews each play, steps one token a frame, and answers questions.
//!
//! `cargo run --example game_loop`

use std::error::Error;

use cardscript::state::Change;
use cardscript::{Action, Choice, Content, Game, Question, Setup, Step};

const PACK: &str = r#"
    Resource(energy)
    Status(bleed, {Triggers: [{On: OwnerEndsTurn, Script: "[LOSEHEALTH: STACKS SELF][REMOVESTACKS: 1]"}]})
    Rule(turn, {For: Players, Triggers: [
        {On: OwnerStartsTurn, Script: "[SET: 2 energy][DRAW: 3]"},
        {On: OwnerEndsTurn, Script: "[CARDTARGET: hand][MOVE: discard]"},
    ]})
    Card(gash, {Cost: {energy: 1}, Script: "[SETTARGET: FOE][DAMAGE: 4][APPLY: 2 bleed]"})
    Card(wild_swing, {Cost: {energy: 1}, Script: "[DAMAGE: 2d4]"})
    Card(rummage, {Script: "[DRAW: 1][CARDTARGET: hand][CHOOSECARDS: 1][MOVE: discard]", Destination: exile})
    Entity(hero, {Player, Health: 30, Zones: {deck: [gash, gash, wild_swing, wild_swing], hand: [rummage]}})
    Entity(wolf, {Health: 8, Intents: [{Script: "[DAMAGE: 3]"}]})
    Encounter(clearing, {Sides: [[hero], [wolf, wolf]]})
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let content = Content::builder().load_text(PACK)?;
    let mut game = Game::new(&content, Setup::encounter("clearing"), 7)?;
    game.begin(Action::Start)?;

    // Once a frame. A real game would not step again until the last animation has ended.
    loop {
        match game.step()? {
            Step::Fired => {
                println!("  {}", game.narrator().token(game.token()));
                animate(&game, game.changes());
            }
            // The game waits for as long as the player thinks, and can be saved meanwhile.
            Step::Asks => game.answer(&game.question().map(ask_the_player).unwrap_or_default())?,
            Step::Idle if game.outcome().is_some() => return Ok(()),
            Step::Idle => game.begin(pick_an_action(&game)?)?,
            // A cost, a death or a new turn.
            _ => animate(&game, game.changes()),
        }
    }
}

fn animate(game: &Game, changes: &[Change]) {
    game.narrator().lines(changes).for_each(|line| println!("    {line}"));
}

/// This player always takes the first candidates.
fn ask_the_player(question: &Question) -> Vec<Choice> {
    println!("  (asked for {})", question.wanted());
    question.first_answer()
}

/// The first legal action, with the preview that a player would see on pointing at it.
fn pick_an_action(game: &Game) -> Result<Action, Box<dyn Error>> {
    let action = game.legal_actions().into_iter().next().ok_or("nothing can be done")?;
    let Action::Play { card, .. } = action else {
        println!("ending the turn");
        return Ok(action);
    };
    // It leaves out what a die or a hidden card decides, so it gives nothing away.
    let preview = game.preview(&action)?;
    let lines: Vec<_> = preview.narrator().lines(preview.delta().changes()).collect();
    println!("playing {}\n  preview: {} ({:?})", game.narrator().card(card), lines.join("; "), preview.stop());
    Ok(action)
}
