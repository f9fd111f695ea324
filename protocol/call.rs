//! One request under way: who sent it, and what it is about.

use std::collections::HashSet;

use cardscript::content::Defined;
use cardscript::text::{Language, nearest, printable};
use cardscript::view::Viewer;
use cardscript::{Content, EntityId, Game, GameState, PlayError};

use super::failure::Fault;
use super::hosted::HostedGame;
use super::reply::Replies;
use super::request::Sender;
use super::server::MAIN;
use super::{Code, Failure, Reply, Server, Waiting};

pub(super) type Handled<T = ()> = Result<T, Fault>;

/// What a request's wrappers name.
#[derive(Default)]
pub(super) struct Address {
    pub language: Option<String>,
    pub game: Option<String>,
    pub pack: Option<String>,
    pub without: Option<Without>,
}

/// The mods that a file is to open without, in lower case.
#[derive(Clone, Default)]
pub(super) struct Without(HashSet<String>);

impl Without {
    pub fn new(names: &[String]) -> Self {
        Self(names.iter().map(|name| name.to_lowercase()).collect())
    }

    /// Those among one file's, so that many files and many names do not multiply.
    pub fn among(&self, mods: &[String]) -> Vec<String> {
        mods.iter().filter(|name| self.0.contains(&name.to_lowercase())).cloned().collect()
    }
}

pub(super) struct Call<'a> {
    pub server: &'a mut Server,
    pub viewer: Viewer,
    pub to: Address,
    asked_for: Vec<Reply>,
}

impl<'a> Call<'a> {
    pub fn make(
        server: &'a mut Server,
        to: Address,
        player: Option<u32>,
        carry_out: impl FnOnce(&mut Call<'_>) -> Handled,
    ) -> Replies {
        let mut call = Self { server, viewer: Viewer::Host, to, asked_for: Vec::new() };
        if let Err(fault) = call.check_language().and_then(|()| call.seat(player)) {
            return Replies::refusal(None, call.word(fault));
        }
        let (viewer, handled) = (call.viewer, carry_out(&mut call));
        let updates = call.in_language().map(|(hosted, language)| hosted.news(viewer, &language)).unwrap_or_default();
        match handled {
            Ok(()) => Replies { id: None, updates, ending: call.ending(), asked_for: call.asked_for },
            Err(fault) => Replies { updates, ..Replies::refusal(None, call.word(fault)) },
        }
    }

    /// Sends a reply that was asked for, unless the request then fails.
    pub fn say(&mut self, reply: Reply) -> Handled {
        self.asked_for.push(reply);
        Ok(())
    }

    pub fn check_sender(&self, sender: Sender) -> Handled {
        if sender == Sender::Anyone || self.viewer == Viewer::Host { Ok(()) } else { Err(PlayError::NotYours.into()) }
    }

    pub fn game_name(&self) -> &str {
        self.to.game.as_deref().unwrap_or(MAIN)
    }

    pub fn game(&self) -> Handled<&Game> {
        self.server.games.named.get(self.game_name()).map(|hosted| &hosted.game).ok_or_else(|| no_game(&self.to))
    }

    /// Whatever changes the game goes through this, so that its viewers hear of it.
    pub fn hosted(&mut self) -> Handled<&mut HostedGame> {
        self.server.games.named.get_mut(self.to.game.as_deref().unwrap_or(MAIN)).ok_or_else(|| no_game(&self.to))
    }

    /// Puts a game of the request's [pack](Self::pack) in the place of the request's game.
    pub fn host(&mut self, game: Game) -> Handled {
        let (name, pack) = (self.game_name().to_owned(), self.pack_name().to_owned());
        let language = self.language(game.content());
        Ok(self.server.games.put(&name, |before| HostedGame::new(game, pack, &language, before))?)
    }

    /// The game, with the request's language as that has it.
    pub fn in_language(&mut self) -> Handled<(&mut HostedGame, Language)> {
        let language = self.language(self.game()?.content());
        Ok((self.hosted()?, language))
    }

    pub fn pack_name(&self) -> &str {
        let of_game = || self.server.games.named.get(self.game_name()).map(|hosted| &*hosted.pack);
        self.to.pack.as_deref().or_else(of_game).unwrap_or(MAIN)
    }

    /// What a new game is made of. The game that there is may have an earlier pack of that name.
    pub fn pack(&self) -> Handled<Content> {
        self.server.packs.named.get(self.pack_name()).cloned().ok_or_else(|| no_pack(self.pack_name()))
    }

    /// The request's language, as that content has it.
    pub fn language(&self, content: &Content) -> Language {
        let tag = self.to.language.as_ref().or(self.server.language.as_ref());
        tag.and_then(|tag| content.language(tag).ok()).unwrap_or_else(|| content.english())
    }

    pub fn without(&self) -> Without {
        self.to.without.clone().unwrap_or_default()
    }

    pub fn seed(&mut self, given: Option<u64>) -> u64 {
        given.unwrap_or_else(&mut self.server.seeds)
    }

    /// The game's content and then the pack, as far as there are those.
    fn contents(&self) -> impl Iterator<Item = &Content> {
        let of_game = self.server.games.named.get(self.game_name()).map(|hosted| hosted.game.content());
        of_game.into_iter().chain(self.server.packs.named.get(self.pack_name()))
    }

    fn check_language(&self) -> Handled {
        let Some(tag) = &self.to.language else { return Ok(()) };
        let found = self.contents().map(|content| content.language(tag)).reduce(Result::or);
        found.transpose().map(drop).map_err(|unknown| Failure::new(Code::NoLanguage, unknown).into())
    }

    fn seat(&mut self, player: Option<u32>) -> Handled {
        if let Some(number) = player {
            let state = self.game()?.state();
            let player = entity(state, number).ok().filter(|&player| state[player].is_player());
            let none = || Failure::new(Code::NoPlayer, format!("there is no player {number}"));
            self.viewer = player.ok_or_else(none)?.into();
        }
        let viewer = self.viewer;
        self.in_language().into_iter().for_each(|(hosted, language)| hosted.seat(viewer, &language));
        Ok(())
    }

    fn ending(&self) -> Vec<Reply> {
        let Some(hosted) = self.server.games.named.get(self.game_name()) else {
            return vec![Reply::Done(Waiting::NoGame)];
        };
        let question = hosted.question(self.viewer, &self.language(hosted.game.content()));
        question.into_iter().chain([Reply::Done(Waiting::of(&hosted.game))]).collect()
    }

    fn word(&self, fault: Fault) -> Failure {
        let fault = if let Fault::Play(error) = fault { self.viewer.redact(error).into() } else { fault };
        let words = self.contents().next().map(|content| (content, self.language(content)));
        fault.worded(words.as_ref().map(|(content, language)| content.in_language(language)))
    }
}

fn no_game(to: &Address) -> Fault {
    let which = to.game.as_deref().map_or("yet".to_owned(), quoted);
    Failure::new(Code::NoGame, format!("there is no game {which}: send `New` or `Load`")).into()
}

pub(super) fn no_pack(name: &str) -> Fault {
    Failure::new(Code::NoPack, format!("there is no pack {}: send `Pack`, or name another", quoted(name))).into()
}

/// The entity of that number.
pub(super) fn entity(state: &GameState, number: u32) -> Handled<EntityId> {
    let found = state.entities().nth(number as usize);
    found.map(|(entity, _)| entity).ok_or_else(|| Fault::invalid(format!("there is no entity {number}")))
}

/// The definition with that id. The noun says of what kind.
pub(super) fn defined<I: Defined>(content: &Content, noun: &str, id: &str) -> Handled<I> {
    content.find(id).ok_or_else(|| {
        let near = nearest(id, content.all::<I>().into_iter().map(|known| content.about(known).id()));
        let hint = near.map(|near| format!(": did you mean {}?", quoted(near))).unwrap_or_default();
        Fault::invalid(format!("there is no {noun} {}{hint}", quoted(id)))
    })
}

/// A name from a request, cut to a readable length.
pub(super) fn quoted(name: &str) -> String {
    const LETTERS: usize = 60;
    format!("`{}`", printable(&name.chars().take(LETTERS).collect::<String>()))
}
