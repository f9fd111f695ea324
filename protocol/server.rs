//! The packs and games of one host, and the way of a request to them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use cardscript::{Content, ContentBuilder};

use super::call::{Address, Call, Without};
use super::hosted::HostedGame;
use super::reply::Replies;
use super::{Code, Failure, Reply, Request};

/// The name of the pack and of the game that a request means if it names none.
pub(super) const MAIN: &str = "main";

const NAME_BYTES: usize = 200;

/// Keeps packs and games, and carries out requests.
pub struct Server {
    pub(super) builder: Arc<ContentBuilder>,
    pub(super) seeds: Box<dyn FnMut() -> u64 + Send + Sync>,
    pub(super) packs: Shelf<Content>,
    pub(super) games: Shelf<HostedGame>,
    /// The tag of the language of a request that names none.
    pub(super) language: Option<String>,
    /// Whether text has `Failed` in place of `Error`.
    pub(super) codes: bool,
    #[cfg(feature = "editor")]
    pub(super) draft: super::editor::Draft,
}

impl Server {
    /// One with no pack. It loads them with `builder`, and takes from `seeds` each seed that a request leaves out.
    /// A player who can guess those can work out every shuffle.
    pub fn new(builder: ContentBuilder, seeds: impl FnMut() -> u64 + Send + Sync + 'static) -> Self {
        let (packs, games) = (Shelf::new("pack", 64), Shelf::new("game", 10_000));
        Self {
            builder: Arc::new(builder),
            seeds: Box::new(seeds),
            packs,
            games,
            language: None,
            codes: false,
            #[cfg(feature = "editor")]
            draft: Default::default(),
        }
    }

    /// Another server, with the same commands, packs and settings, and each game as the request `Copy` gives it.
    #[must_use]
    pub fn copy(&self, seeds: impl FnMut() -> u64 + Send + Sync + 'static) -> Self {
        let games = self.games.map(|hosted| hosted.copy().host(&hosted.game.content().english(), None));
        let (builder, language) = (self.builder.clone(), self.language.clone());
        Self {
            builder,
            seeds: Box::new(seeds),
            packs: self.packs.map(Content::clone),
            games,
            language,
            codes: self.codes,
            #[cfg(feature = "editor")]
            draft: Default::default(),
        }
    }

    /// What it loads packs with, which has any commands that have been [added](Self::add_command).
    pub fn builder(&self) -> &ContentBuilder {
        &self.builder
    }

    /// The pack of that name.
    pub fn pack(&self, name: &str) -> Option<&Content> {
        self.packs.named.get(name)
    }

    /// Keeps content as the request `Pack` does. A request that names no pack means `main`.
    ///
    /// # Errors
    /// If there would be too many packs, or the name is too long.
    pub fn add_pack(&mut self, name: &str, content: Content) -> Result<(), Failure> {
        self.packs.put(name, |_| content)
    }

    /// Sets the language of the requests that name none. It is English in a pack that lacks it.
    pub fn set_language(&mut self, tag: &str) {
        self.language = Some(tag.to_owned());
    }

    /// The replies: what the sender has yet to hear, what it asked for, any question, and last `Done` or `Failed`.
    pub fn handle(&mut self, request: Request) -> Vec<Reply> {
        let Replies { id, updates, asked_for, ending } = match request {
            Request::Id(id, request) => Replies { id: Some(id), ..self.replies(*request) },
            request => self.replies(request),
        };
        [updates, asked_for, ending].into_iter().flatten().map(|reply| reply.with_id(id.as_ref())).collect()
    }

    /// To a request without its id.
    pub(super) fn replies(&mut self, mut request: Request) -> Replies {
        let mut to = Address::default();
        loop {
            (_, request) = match request {
                Request::In(tag, inner) if to.language.is_none() => (to.language.replace(tag), *inner),
                Request::On(name, inner) if to.game.is_none() => (to.game.replace(name), *inner),
                Request::With(name, inner) if to.pack.is_none() => (to.pack.replace(name), *inner),
                Request::Without(mods, inner) if to.without.is_none() => {
                    to.without = Some(Without::new(&mods));
                    (None, *inner)
                }
                // No wrapper counts inside this one, so a player cannot reach another game.
                Request::As(player, inner) => return Call::make(self, to, Some(player), |call| inner.carry_out(call)),
                request => return Call::make(self, to, None, |call| request.carry_out(call)),
            };
        }
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (packs, games) = (self.packs.named.keys(), self.games.named.keys());
        f.debug_struct("Server").field("packs", &packs).field("games", &games).finish_non_exhaustive()
    }
}

/// A bounded number of things, by name.
pub(super) struct Shelf<T> {
    pub named: BTreeMap<String, T>,
    noun: &'static str,
    most: usize,
}

impl<T> Shelf<T> {
    fn new(noun: &'static str, most: usize) -> Self {
        Self { named: BTreeMap::new(), noun, most }
    }

    fn map(&self, copy: impl Fn(&T) -> T) -> Self {
        Self { named: self.named.iter().map(|(name, it)| (name.clone(), copy(it))).collect(), ..*self }
    }

    /// `make` gets what had that name before.
    pub fn put(&mut self, name: &str, make: impl FnOnce(Option<T>) -> T) -> Result<(), Failure> {
        let Self { named, noun, most } = self;
        if name.len() > NAME_BYTES {
            return Err(Failure::new(Code::TooLarge, format!("a {noun}'s name has at most {NAME_BYTES} bytes")));
        } else if named.len() >= *most && !named.contains_key(name) {
            return Err(Failure::new(Code::TooLarge, format!("a server keeps at most {most} {noun}s")));
        }
        let made = make(named.remove(name));
        named.insert(name.to_owned(), made);
        Ok(())
    }
}
