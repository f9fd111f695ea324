//! The requests with which a game is seen and played.

use cardscript::view::{Action, Viewer};
use cardscript::{Game, PlayError};

use super::Reply;
use super::call::{Call, Handled};
use super::hosted::HostedGame;

pub(super) fn view(call: &mut Call<'_>) -> Handled {
    let viewer = call.viewer;
    call.hosted().map(|hosted| hosted.want_view(viewer))
}

pub(super) fn events(call: &mut Call<'_>, on: bool) -> Handled {
    drive(call, |hosted, viewer| hosted.want_events(viewer, on))
}

pub(super) fn poll(call: &mut Call<'_>) -> Handled {
    call.game().map(drop)
}

pub(super) fn legal(call: &mut Call<'_>) -> Handled {
    let game = call.game()?;
    call.say(Reply::Legal(game.in_language(&call.language(game.content())).offers(call.viewer)))
}

pub(super) fn refused(call: &mut Call<'_>) -> Handled {
    let game = call.game()?;
    call.say(Reply::Refused(game.in_language(&call.language(game.content())).refused(call.viewer)))
}

pub(super) fn scores(call: &mut Call<'_>) -> Handled {
    let scores = call.game()?.scores(call.viewer).into_iter();
    call.say(Reply::Scores(scores.map(|(of, score)| (of.number() as u32, score.to_string())).collect()))
}

pub(super) fn preview(call: &mut Call<'_>, action: Action) -> Handled {
    let game = call.game()?;
    call.say(Reply::Preview(game.in_language(&call.language(game.content())).preview_as(call.viewer, &action)?))
}

pub(super) fn act(call: &mut Call<'_>, action: Action) -> Handled {
    take(call, &action, false)
}

pub(super) fn begin(call: &mut Call<'_>, action: Action) -> Handled {
    take(call, &action, true)
}

fn take(call: &mut Call<'_>, action: &Action, stepping: bool) -> Handled {
    let (viewer, hosted) = (call.viewer, call.hosted()?);
    match (hosted.begin(viewer, action, stepping), action) {
        // The game's refusal has a script's mistakes only in words.
        (Err(error @ PlayError::Invalid(_)), Action::Run(_, script, _)) => {
            Err(hosted.game.content().parse(script).map_or_else(Into::into, |_| error.into()))
        }
        (taken, _) => Ok(taken?),
    }
}

pub(super) fn step(call: &mut Call<'_>) -> Handled {
    drive(call, HostedGame::step)
}

pub(super) fn resolve(call: &mut Call<'_>) -> Handled {
    drive(call, HostedGame::resolve)
}

pub(super) fn answer(call: &mut Call<'_>, picks: Vec<u32>) -> Handled {
    drive(call, |hosted, viewer| hosted.answer(viewer, &picks))
}

pub(super) fn cancel(call: &mut Call<'_>) -> Handled {
    take_back(call, Game::cancel_as)
}

pub(super) fn undo(call: &mut Call<'_>) -> Handled {
    take_back(call, Game::undo_as)
}

pub(super) fn redo(call: &mut Call<'_>) -> Handled {
    take_back(call, Game::redo_as)
}

fn take_back(call: &mut Call<'_>, change: fn(&mut Game, Viewer) -> Result<(), PlayError>) -> Handled {
    drive(call, |hosted, viewer| hosted.change(|game| change(game, viewer)))
}

fn drive(call: &mut Call<'_>, drive: impl FnOnce(&mut HostedGame, Viewer) -> Result<(), PlayError>) -> Handled {
    let viewer = call.viewer;
    Ok(drive(call.hosted()?, viewer)?)
}
