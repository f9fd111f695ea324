//! What a listener listens for, with its key and its bit in a mask.

use super::Window;
use crate::engine::base::CounterId;

/// What a listener listens for: a window for a trigger, and a value being read for a modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum Topic {
    Window(Window),
    Cost,
    Playable,
    AbilityCost,
    Usable,
    Targetable,
    CanEndTurn,
    /// MAXHEALTH too.
    Resource(CounterId),
}

/// The bits of a mask below this one are the built-in windows'.
pub(super) const EVENTS_BIT: u32 = 56;
/// The key of the first topic of modifiers.
const MODIFIERS: u32 = 1 << 31;

impl Topic {
    /// What a modifier's `Value` can be, besides a counter.
    pub const VALUES: &[(&str, Self)] = &[
        ("Cost", Self::Cost),
        ("Playable", Self::Playable),
        ("AbilityCost", Self::AbilityCost),
        ("Usable", Self::Usable),
        ("Targetable", Self::Targetable),
        ("CanEndTurn", Self::CanEndTurn),
    ];
    /// A number for each topic, to sort listeners by.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub const fn key(self) -> u32 {
        match self {
            Self::Window(window) => match window.number() {
                Ok(number) => number,
                Err(event) => EVENTS_BIT + event.0,
            },
            Self::Cost => MODIFIERS,
            Self::Playable => MODIFIERS + 1,
            Self::AbilityCost => MODIFIERS + 2,
            Self::Usable => MODIFIERS + 3,
            Self::Targetable => MODIFIERS + 4,
            Self::CanEndTurn => MODIFIERS + 5,
            Self::Resource(counter) => MODIFIERS + 6 + counter.0,
        }
    }

    /// The topic's bit in a mask. Declared events share one, and so do resources.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub const fn bit(self) -> u64 {
        1 << match self {
            Self::Window(Window::Event(_)) => EVENTS_BIT,
            Self::Window(_) => self.key(),
            Self::Cost | Self::Playable | Self::AbilityCost | Self::Usable | Self::Targetable | Self::CanEndTurn => {
                EVENTS_BIT + 1 + (self.key() - MODIFIERS)
            }
            Self::Resource(_) => 63,
        }
    }

    pub const MODIFIER_BITS: u64 = u64::MAX << (EVENTS_BIT + 1);

    /// The bits that several topics share.
    pub const SHARED_BITS: u64 = 1 << EVENTS_BIT | Self::Resource(CounterId::HEALTH).bit();
}
