//! Decisions that a request takes in a copy of the game, to give an account of the last action among them.

use cardscript::view::Viewer;
use cardscript::{Decision, Game, PlayError};

use crate::protocol::call::{Call, Handled};
use crate::protocol::failure::Fault;
use crate::protocol::{Advice, Code, Failure, Reply};
use crate::story::words;

const MOST_DECISIONS: usize = 5_000;

/// Each is numbered as for the player that the game waits for.
pub(super) fn decision(game: &Game, advice: &Advice) -> Result<Decision, PlayError> {
    let viewer = game.decider().map_or(Viewer::Host, Viewer::Player);
    match advice {
        Advice::Act(action) => game.action_as(viewer, action).map(Decision::Act),
        Advice::Answer(picks) => game.picks_as(viewer, picks).map(Decision::Answer),
    }
}

/// A copy of the game in which the earlier actions have been taken, those decisions, and the rest.
pub(super) fn before_the_last<'a>(call: &Call<'_>, all: &'a [Advice]) -> Handled<(Game, Vec<Decision>, &'a [Advice])> {
    if all.len() > MOST_DECISIONS {
        return Err(Failure::new(Code::TooLarge, format!("a request has at most {MOST_DECISIONS} decisions")).into());
    }
    let last = all.iter().rposition(|it| matches!(it, Advice::Act(_)));
    let (earlier, last) = all.split_at(last.ok_or_else(|| Fault::invalid("there is no action among the decisions"))?);
    let mut game = call.game()?.without_history();
    let taken = take(&mut game, earlier)?;
    Ok((game, taken, last))
}

fn take(game: &mut Game, all: &[Advice]) -> Result<Vec<Decision>, PlayError> {
    all.iter().map(|advice| decision(game, advice).and_then(|it| game.decide(&it).map(|_| it))).collect()
}

pub(in crate::protocol) fn write_test(call: &mut Call<'_>, decisions: Vec<Advice>) -> Handled {
    let (before, mut taken, last) = before_the_last(call, &decisions)?;
    taken.extend(take(&mut before.clone(), last)?);
    let (subject, content) = (words::subject(&before, &taken), before.content());
    let names = (1..).map(|number| match number {
        1 => format!("{subject} as played"),
        _ => format!("{subject} as played {number}"),
    });
    let name = { names }.find(|name| content.tests().all(|test| test.name() != name)).unwrap_or_default();
    call.say(Reply::Written(call.game()?.write_test(&name, &taken)? + "\n"))
}
