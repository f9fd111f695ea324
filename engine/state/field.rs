//! The table of the state's plain fields, each of which changes by taking one value in place of another.

use super::{Card, CardId, Entity, EntityId, GameState, Life, Outcome, Thing, Turn};
use crate::engine::base::{EntityKind, Id, ZoneId};
use crate::engine::language::Visible;

/// Hands the table to a macro. Applying and reverting a change, the bits of a delta, the lines of a replay and the
/// inspector's edits are all made from it.
///
/// A row has the field's number in bits and its name in replays, neither of which may ever change. Then come what
/// holds it, unless that is the game; its name and type in Rust; and whether players' views show it.
macro_rules! with_fields {
    ($then:ident) => {
        $then! {
            /// The turn or the round moved on.
            2 Turn.turn: Turn, Everyone;
            /// The encounter ended.
            15 Outcome.outcome: Option<Outcome>, Everyone;
            /// An entity lost the last of its health, or died.
            7 Life(entity: EntityId).life: Life, Everyone;
            /// An entity picked its next intent, by its place in the definition.
            4 Intent(entity: EntityId).intent: Option<u32>, Everyone;
            /// An entity became one of another definition.
            16 Kind(entity: EntityId).kind: EntityKind, Everyone;
            /// An entity went over to another side.
            17 Side(entity: EntityId).side: u32, Everyone;
            /// Another entity leads an entity's side.
            18 Leader(entity: EntityId).leader: EntityId, Nobody;
            /// One of the dead took another place among them, since one is about to come back.
            19 Fell(entity: EntityId).fell: u32, Nobody;
            /// What a card's X cost took.
            10 X(card: CardId).x: i32, Nobody;
            /// Where a card goes when its play ends, if not where its definition says.
            11 Destination(card: CardId).destination: Option<ZoneId>, Nobody;
        }
    };
}
pub(crate) use with_fields;

macro_rules! field_changes {
    ($(
        $(#[$doc:meta])*
        $number:literal $name:ident $(($holder:ident: $id:ty))?.$field:ident: $type:ty, $visible:ident;
    )*) => {
        /// A plain field of an entity, of a card or of the game took a new value.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each variant's line says what its fields are")]
        #[cfg_attr(not(doc), repr(u8))]
        pub enum FieldChange {
            $($(#[$doc])* #[non_exhaustive] $name { $($holder: $id,)? old: $type, new: $type },)*
        }

        impl FieldChange {
            $(
                /// The change from the present value to that one.
                #[cfg_attr(not(target_family = "wasm"), inline(always))]
                pub(crate) fn $field(state: &GameState, $($holder: $id,)? new: $type) -> Self {
                    Self::$name { $($holder,)? old: state$([$holder])?.$field, new }
                }
            )*

            /// The entity or the card whose field it is, unless it is the game's.
            pub(crate) fn holder(self) -> Option<Thing> {
                match self {
                    $(Self::$name { $($holder,)? .. } => None$(.or(Some($holder.into())))?,)*
                }
            }

            /// Whether views show it, to those who can see its holder.
            pub(crate) fn visible(self) -> Visible {
                match self {
                    $(Self::$name { .. } => Visible::$visible,)*
                }
            }

            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            pub(super) fn changes_anything(self) -> bool {
                match self {
                    $(Self::$name { old, new, .. } => old != new,)*
                }
            }

            pub(super) fn inverse(self) -> Self {
                match self {
                    $(Self::$name { $($holder,)? old, new } => Self::$name { $($holder,)? old: new, new: old },)*
                }
            }

            pub(super) fn fits(self, state: &GameState) -> bool {
                self.holder().is_none_or(|holder| state.has(holder)) && match self {
                    $(Self::$name { $($holder,)? old, .. } => state$([$holder])?.$field == old,)*
                }
            }

            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            pub(super) fn make(self, state: &mut GameState) {
                match self {
                    $(Self::$name { $($holder,)? new, .. } => {
                        $(let state = $holder.in_mut(state);)?
                        state.$field = new;
                    })*
                }
            }

            /// The changes that give a holder, or with none the game, the fields that it has in another state.
            pub(crate) fn towards(now: &GameState, wanted: &GameState, holder: Option<Thing>) -> Vec<Self> {
                let rows = [$(|now: &GameState, wanted: &GameState, _holder: Option<Thing>| {
                    $(let $holder = <$id>::of(_holder?)?;)?
                    Some(Self::$field(now, $($holder,)? wanted$([$holder])?.$field))
                },)*];
                rows.iter().filter_map(|row| row(now, wanted, holder)).filter(|it| it.holder() == holder).collect()
            }
        }
    };
}

with_fields!(field_changes);

impl EntityId {
    fn of(thing: Thing) -> Option<Self> {
        thing.entity()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn in_mut(self, state: &mut GameState) -> &mut Entity {
        &mut state.entities[self.index()]
    }
}

impl CardId {
    fn of(thing: Thing) -> Option<Self> {
        thing.card()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn in_mut(self, state: &mut GameState) -> &mut Card {
        &mut state.cards[self.index()]
    }
}
