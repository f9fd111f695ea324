//! The requests that open and close games.

use cardscript::Game;
use cardscript::save::{Opened, Save};
use cardscript::view::Viewer;
use serde::Serialize;

use super::call::{Call, Handled};
use super::failure::Fault;
use super::{Reply, Setup, Waiting};

/// A game that a server keeps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OpenGame {
    /// What `On` calls it.
    pub name: String,
    /// The name that its pack had.
    pub pack: String,
    /// What it waits for.
    pub waiting: Waiting,
}

pub(super) fn new(call: &mut Call<'_>, encounter: Option<String>, seed: Option<u64>) -> Handled {
    let content = call.pack()?;
    let first = || content.first_encounter().map(str::to_owned);
    let encounter = encounter.or_else(first).ok_or_else(|| Fault::invalid("the pack has no encounter"))?;
    set_up(call, Box::new(Setup { encounter: Some(encounter), seed, ..Setup::default() }))
}

pub(super) fn set_up(call: &mut Call<'_>, setup: Box<Setup>) -> Handled {
    let content = call.pack()?;
    let game = Game::new(&content, setup.read(&content, call.without())?, call.seed(setup.seed))?;
    call.host(game)
}

pub(super) fn load(call: &mut Call<'_>, mut save: Box<Save>) -> Handled {
    save.give_up_mods(&call.without().among(save.mods()));
    let (game, opened) = Game::load(&call.pack()?, &save)?;
    if opened != Opened::Exactly {
        call.say(Reply::Warning(opened.to_string()))?;
    }
    if let Some(dropped) = game.dropped_action().and_then(|action| game.view_action(Viewer::Host, &action)) {
        call.say(Reply::Dropped(dropped))?;
    }
    call.host(game)
}

pub(super) fn save(call: &mut Call<'_>) -> Handled {
    call.say(Reply::Saved(Box::new(call.game()?.save())))
}

pub(super) fn copy(call: &mut Call<'_>, name: String) -> Handled {
    let (hosted, language) = call.in_language()?;
    let copy = hosted.copy();
    Ok(call.server.games.put(&name, |before| copy.host(&language, before))?)
}

pub(super) fn close(call: &mut Call<'_>) -> Handled {
    call.game()?;
    let name = call.game_name().to_owned();
    call.server.games.named.remove(&name);
    Ok(())
}

pub(super) fn list(call: &mut Call<'_>) -> Handled {
    let games = call.server.games.named.iter().map(|(name, hosted)| OpenGame {
        name: name.clone(),
        pack: hosted.pack.clone(),
        waiting: Waiting::of(&hosted.game),
    });
    call.say(Reply::Games(games.collect()))
}
