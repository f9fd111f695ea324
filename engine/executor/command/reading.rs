//! How a game's own values, selectors and requirements are worked out.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::cx::named_arguments;
use crate::engine::base::{CardKind, CounterId, Data, EntityKind, EventId, Fraction, LinkId, TagId, ZoneId};
use crate::engine::language::{
    Arg, BoundCommand, GameSelector, GameValue, Handler, Meaning, OwnWord, Sort, Spec, Window,
};
use crate::engine::model::Content;
use crate::engine::state::{CardId, EntityId, GameState, Thing};

type Read<T> = Box<dyn Fn(&Reading<'_>) -> T + Send + Sync>;

fn erased<T: 'static>(read: impl Fn(&Reading<'_>) -> T + Send + Sync + 'static) -> Handler {
    Arc::new(Box::new(read) as Read<T>)
}

impl GameValue {
    /// A value without arguments.
    pub fn new(name: &str, read: impl Fn(&Reading<'_>) -> Fraction + Send + Sync + 'static) -> Self {
        Self { word: OwnWord::new(name, erased(read)) }
    }
}

impl GameSelector {
    /// A selector of entities, without arguments.
    pub fn entities(name: &str, find: impl Fn(&Reading<'_>) -> Vec<EntityId> + Send + Sync + 'static) -> Self {
        Self::of(name, Sort::Entities, find)
    }

    /// A selector of cards, without arguments.
    pub fn cards(name: &str, find: impl Fn(&Reading<'_>) -> Vec<CardId> + Send + Sync + 'static) -> Self {
        Self::of(name, Sort::Cards, find)
    }

    fn of<T: Into<Thing>>(
        name: &str,
        sort: Sort,
        find: impl Fn(&Reading<'_>) -> Vec<T> + Send + Sync + 'static,
    ) -> Self {
        let read = erased(move |reading| find(reading).into_iter().map(Into::into).collect::<Vec<Thing>>());
        Self { word: OwnWord::new(name, read), sort, dead_too: false, is_single: false }
    }
}

impl Spec {
    /// Makes a requirement of this and a test. Like REQUIRES, it governs the rest of its scope, reaches ELSE, and at
    /// the start of a script decides whether that can be played.
    ///
    /// Its [text](Spec::text) is what follows "if", with `{name}` for each argument. `who` is its last argument.
    ///
    /// ```
    /// use cardscript::command::{Param, Spec};
    /// use cardscript::Content;
    ///
    /// let crowded = Spec::new("CROWDED").param(Param::amount("n")).text("{n} or more have come");
    /// let crowded = crowded.requires(|reading| reading.state().entities().len() as i32 >= reading.whole(0));
    /// let content = Content::builder().command(crowded).load_text("")?;
    /// assert_eq!(content.parse("[CROWDED: 3][DRAW: 1]")?.text().to_string(), "If 3 or more have come: Draw a card.");
    /// # Ok::<(), cardscript::Diagnostics>(())
    /// ```
    pub fn requires(self, holds: impl Fn(&Reading<'_>) -> bool + Send + Sync + 'static) -> BoundCommand {
        BoundCommand {
            spec: self,
            meaning: Meaning::Requirement(erased(move |reading| Fraction::from(holds(reading)))),
        }
    }
}

/// What a [`GameValue`], a [`GameSelector`] or a [requirement](Spec::requires) may look at.
///
/// Arguments are read by their place, from 0. One that was left out, or is read as another type, gives `None`, 0 or an
/// empty list.
#[derive(Debug)]
pub struct Reading<'a> {
    pub(crate) content: &'a Content,
    pub(crate) state: &'a GameState,
    pub(crate) me: EntityId,
    pub(crate) arguments: &'a [Worked<'a>],
    /// Whether it has read data that no player may know.
    pub(crate) is_secret: Cell<bool>,
}

/// An argument that has been worked out.
#[derive(Debug)]
pub(crate) enum Worked<'a> {
    Amount(Fraction),
    Members(Vec<Thing>),
    Name(&'a Arg),
}

impl<'a> Reading<'a> {
    pub(crate) fn call<T: Default + 'static>(&self, read: &Handler) -> T {
        read.downcast_ref::<Read<T>>().map_or_else(T::default, |read| read(self))
    }

    /// The definitions.
    pub fn content(&self) -> &'a Content {
        self.content
    }

    /// The game as it is now.
    pub fn state(&self) -> &'a GameState {
        self.state
    }

    /// What is at a path in the game's own data. See [`Cx::data`](crate::command::Cx::data).
    pub fn data(&self, path: impl Into<Data>) -> &'a Data {
        read_data(self.content, self.state, path.into(), || self.is_secret.set(true))
    }

    /// SELF.
    pub fn me(&self) -> EntityId {
        self.me
    }

    /// An amount, unrounded.
    pub fn argument(&self, param: usize) -> Fraction {
        if let Some(Worked::Amount(amount)) = self.arguments.get(param) { *amount } else { Fraction::ZERO }
    }

    /// An amount, rounded as the pack says.
    pub fn whole(&self, param: usize) -> i32 {
        self.content.pack.whole(self.argument(param))
    }

    /// The members of a selector, dead ones too.
    pub fn things(&self, param: usize) -> &'a [Thing] {
        if let Some(Worked::Members(members)) = self.arguments.get(param) { members } else { &[] }
    }

    /// The first member of a selector of entities that is alive.
    pub fn first_living(&self, param: usize) -> Option<EntityId> {
        self.things(param).iter().filter_map(|it| it.entity()).find(|&entity| self.state[entity].is_alive())
    }

    /// Whether an optional argument was written, or has a default.
    pub fn has(&self, param: usize) -> bool {
        !matches!(self.arguments.get(param), None | Some(Worked::Name(Arg::Missing)))
    }

    fn name(&self, param: usize) -> Option<&'a Arg> {
        if let Some(Worked::Name(name)) = self.arguments.get(param) { Some(name) } else { None }
    }

    named_arguments!('a);
}

pub(super) fn read_data<'a>(content: &Content, state: &'a GameState, path: Data, is_secret: impl FnOnce()) -> &'a Data {
    let path = path.into_path();
    if !content.pack.registry.is_open(&path) {
        is_secret();
    }
    state.data().at(&path).unwrap_or(Data::NOTHING)
}

/// Those of a game's own list that a script can have as members, each once.
pub(crate) fn sound_members(state: &GameState, all: &[Thing], sort: Sort, dead_too: bool) -> Vec<Thing> {
    let mut seen = BTreeSet::new();
    let is_there = |it: Thing| state.is_present(it) || dead_too && it.entity().is_some() && state.has(it);
    let is_sound = |it: &Thing| it.card().is_some() == (sort == Sort::Cards) && is_there(*it) && seen.insert(*it);
    all.iter().copied().filter(is_sound).collect()
}
