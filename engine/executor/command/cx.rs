//! What a command's handler may look at.

use std::cell::{Cell, OnceCell};

use super::reading::read_data;
use super::{CommandError, Handling};
use crate::engine::base::{CardKind, CounterId, Data, EntityKind, EventId, Fraction, LinkId, TagId, ZoneId};
use crate::engine::executor::machine::{Choice, Machine, Run};
use crate::engine::language::Window;
use crate::engine::model::{Arg, Content, Invocation, Signal};
use crate::engine::state::{Audience, EntityId, GameState, Thing};

/// A handler's view of its statement and of the game.
///
/// Arguments are read by their parameter's place in the [`Spec`](crate::command::Spec), from 0. One that was left out,
/// or is read as another type, gives `None`, 0 or an empty list.
pub struct Cx<'a> {
    pub(super) content: &'a Content,
    pub(super) machine: &'a Machine,
    pub(super) invocation: &'a Invocation,
    pub(super) run: &'a Run,
    pub(super) handling: &'a mut Handling,
    pub(super) who: Thing,
    /// Its place among the recipients.
    pub(super) index: u32,
    /// Who may know all that it has read.
    pub(super) known_to: Cell<Audience>,
    /// That of a value in a modifier that it has read.
    pub(super) failure: OnceCell<CommandError>,
}

/// The methods that read names, for a type whose `name` gives a parameter's argument.
macro_rules! named_arguments {
    ($a:lifetime) => {
        named_arguments! {
            /// A counter or a status. It is `None` for INTENSITY.
            counter: Counter => CounterId;
            /// A zone.
            zone: Zone => ZoneId;
            /// A card's id.
            card_kind: Card => CardKind;
            /// An entity's id.
            entity_kind: Entity => EntityKind;
            /// A link.
            link: Link => LinkId;
            /// A declared event.
            event: Event => EventId;
            /// A window.
            window: Window => Window;
            /// The place of a keyword among those of its parameter.
            keyword: Keyword => usize;
        }

        /// Tags.
        pub fn tags(&self, param: usize) -> &$a [TagId] {
            if let Some(Arg::Tags(tags)) = self.name(param) { tags } else { &[] }
        }

        /// A name or a text, as it was written.
        pub fn word(&self, param: usize) -> Option<&$a str> {
            if let Some(Arg::Word(word)) = self.name(param) { Some(word) } else { None }
        }
    };
    ($($(#[$doc:meta])* $method:ident: $variant:ident => $type:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $method(&self, param: usize) -> Option<$type> {
            if let Some(Arg::$variant(value)) = self.name(param) { Some(*value) } else { None }
        }
    )*};
}
pub(super) use named_arguments;

impl<'a> Cx<'a> {
    /// The recipient. For a command that acts on nothing, it is SELF.
    #[inline]
    pub fn who(&self) -> Thing {
        self.who
    }

    /// SELF.
    #[inline]
    pub fn me(&self) -> EntityId {
        self.run.scene.me
    }

    /// How many [calls](crate::command::Next::Call) have returned for this recipient.
    #[inline]
    pub fn stage(&self) -> u32 {
        self.handling.stage
    }

    /// What the latest call achieved.
    #[inline]
    pub fn last(&self) -> i32 {
        self.handling.last
    }

    /// The answer, if the latest call was a question. Several picks are in the candidates' order, unless it asked for
    /// an order.
    pub fn picks(&self) -> Vec<Choice> {
        self.machine.picked().filter(|_| self.handling.has_asked).collect()
    }

    /// At least four numbers, for what the handler must remember between stages. They start as 0 for each recipient.
    #[inline]
    pub fn memory(&mut self) -> &mut [i32] {
        &mut self.handling.memory
    }

    /// An amount, unrounded, as it was worked out for this recipient.
    #[inline]
    pub fn amount(&self, param: usize) -> Fraction {
        self.invocation
            .call
            .arguments
            .get(param)
            .and_then(|argument| argument.amount(self.varying()))
            .unwrap_or_default()
    }

    #[inline]
    fn varying(&self) -> &[Fraction] {
        self.machine.varying_amounts(self.run, self.invocation, self.index)
    }

    /// An amount, rounded as the pack says.
    #[inline]
    pub fn whole(&self, param: usize) -> i32 {
        self.round(self.amount(param))
    }

    /// An amount of things: rounded, and 0 if it is negative.
    #[inline]
    pub fn count(&self, param: usize) -> u32 {
        self.content.pack.count(self.amount(param))
    }

    /// Rounds as the pack says.
    #[inline]
    pub fn round(&self, amount: Fraction) -> i32 {
        self.content.pack.whole(amount)
    }

    /// Whether an optional argument was written, or has a default.
    #[inline]
    pub fn has(&self, param: usize) -> bool {
        !matches!(self.invocation.call.arguments.get(param), None | Some(Arg::Missing))
    }

    #[inline]
    fn name(&self, param: usize) -> Option<&'a Arg> {
        self.invocation.call.arguments.get(param)
    }

    named_arguments!('a);

    /// The members of a selector, dead ones too.
    #[inline]
    pub fn things(&self, param: usize) -> &'a [Thing] {
        if let Some(Arg::Things) = self.invocation.call.arguments.get(param) {
            self.machine.members(&self.run.argument)
        } else {
            &[]
        }
    }

    /// The first member of a selector of entities that is alive.
    pub fn first_living(&self, param: usize) -> Option<EntityId> {
        self.things(param).iter().filter_map(|it| it.entity()).find(|&entity| self.machine.state()[entity].is_alive())
    }

    /// A signal, with its amounts rounded.
    pub fn signal(&self, param: usize) -> Option<Signal> {
        let Some(Arg::Signal(signal, first)) = self.invocation.call.arguments.get(param) else { return None };
        Some(signal.with_amounts(|index| self.round(self.varying()[*first as usize + index])))
    }

    /// The selected cards.
    pub fn selection(&self) -> &'a [Thing] {
        self.machine.members(&self.run.scene.selection)
    }

    /// What this statement's operations have made, drawn or picked so far.
    pub fn gathered(&self) -> &'a [Thing] {
        self.machine.note_state();
        self.machine.gathered(self.run.gathered)
    }

    /// In a status's trigger: its holder, and the status.
    #[inline]
    pub fn status(&self) -> Option<(Thing, CounterId)> {
        self.run.scene.status
    }

    /// In a trigger: the event's amount.
    #[inline]
    pub fn intensity(&self) -> Option<Fraction> {
        self.run.scene.event.as_ref().map(|event| event.intensity)
    }

    /// A counter as scripts read it, with its modifiers.
    pub fn read(&self, holder: impl Into<Thing>, counter: CounterId) -> i32 {
        let mut eval = self.machine.query(self.content);
        let value = eval.read_any(holder.into(), counter);
        self.known_to.set(self.known_to.get().and(eval.read()));
        if let Some(error) = eval.failure() {
            _ = self.failure.set(error);
        }
        value
    }

    /// What is at a [path](Data) in the game's own data, or nothing if there is no such place.
    ///
    /// A part that is not [open](crate::command::GameData::open) is a secret. Reading it ends a preview, and it is
    /// missing from the copies of the game in which previews, live numbers and bots run handlers.
    pub fn data(&self, path: impl Into<Data>) -> &'a Data {
        read_data(self.content, self.machine.state(), path.into(), || self.known_to.set(Audience::Nobody))
    }

    /// The game as it is now.
    #[inline]
    pub fn state(&self) -> &'a GameState {
        self.machine.note_state();
        self.machine.state()
    }

    /// The definitions.
    pub fn content(&self) -> &'a Content {
        self.content
    }
}

impl std::fmt::Debug for Cx<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cx").field("who", &self.who).field("stage", &self.stage()).finish_non_exhaustive()
    }
}
