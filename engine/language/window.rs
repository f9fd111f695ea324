//! The moments at which triggers run.

use crate::engine::base::EventId;

macro_rules! windows {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A moment at which triggers run.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #[repr(u32)]
        pub enum Window {
            $($(#[$doc])* $name,)*
            /// An event that the content declares, opened by `EMIT`.
            Event(EventId),
        }

        enum Number { $($name,)* Event }

        impl Window {
            /// Every window but the declared events, with its name.
            pub(crate) const BUILT_IN: &[(Self, &str)] = &[$((Self::$name, stringify!($name)),)*];

            /// A number for each window; declared events come last.
            #[inline]
            pub(crate) const fn number(self) -> u32 {
                match self {
                    $(Self::$name => Number::$name as u32,)*
                    Self::Event(event) => Number::Event as u32 + event.0,
                }
            }
        }
    };
}

windows! {
    /// Before damage, about its dealer.
    OutgoingDamage,
    /// Before damage, about its receiver.
    IncomingDamage,
    /// Before health is lost, to damage that got through or to `LOSEHEALTH`.
    IncomingHealthLoss,
    /// Before healing.
    IncomingHeal,
    /// Before a counter is given, about its giver.
    OutgoingGain,
    /// Before a counter is given, about its receiver.
    IncomingGain,
    /// Before each card is drawn.
    IncomingDraw,
    /// Before an entity at 0 health dies.
    IncomingDeath,
    /// Before a paid card's script runs.
    IncomingPlay,
    /// After a card's script has run.
    CardPlayed,
    /// After any damage that was not cancelled, even 0.
    Hit,
    /// After damage took health, about its dealer.
    DamageDealt,
    /// After damage took health, about its receiver.
    DamageTaken,
    /// After health was lost.
    HealthLost,
    /// After health was gained.
    Healed,
    /// After an entity's counter rose.
    Gained,
    /// After an entity's counter fell.
    Lost,
    /// After a card was drawn.
    CardDrawn,
    /// After a card was moved by `MOVE` or to its destination.
    CardMoved,
    /// After a zone was shuffled.
    Shuffled,
    /// After an entity was summoned.
    Summoned,
    /// After an entity died.
    Died,
    /// At the start of an entity's turn.
    OwnerStartsTurn,
    /// At the end of an entity's turn.
    OwnerEndsTurn,
    /// Before the first round.
    EncounterStart,
    /// Before a round's first turn.
    RoundStart,
    /// After a round's last turn.
    RoundEnd,
    /// Once the outcome is known.
    EncounterEnd,
    /// When a player activates the status that holds the trigger.
    Activated,
}

impl Window {
    /// The built-in window of that name, whatever its letter case and underscores.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = name.replace('_', "");
        Self::BUILT_IN.iter().find(|(_, known)| known.eq_ignore_ascii_case(&name)).map(|(window, _)| *window)
    }

    pub(crate) fn is_about_a_card(self) -> bool {
        matches!(self, Self::IncomingPlay | Self::CardPlayed | Self::CardDrawn | Self::CardMoved)
    }

    pub(crate) fn is_about_a_counter(self) -> bool {
        matches!(self, Self::OutgoingGain | Self::IncomingGain | Self::Gained | Self::Lost)
    }

    pub(crate) fn is_about_a_turn(self) -> bool {
        matches!(self, Self::OwnerStartsTurn | Self::OwnerEndsTurn)
    }

    /// Whether it is about each listener's own holder.
    pub(crate) fn is_about_everyone(self) -> bool {
        matches!(self, Self::EncounterStart | Self::RoundStart | Self::RoundEnd | Self::EncounterEnd)
    }
}

/// What a listener listens for: a window for a trigger, and a value being read for a modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum Topic {
    Window(Window),
    Cost,
    Playable,
    Resource(crate::engine::base::CounterId),
}

impl Topic {
    /// A number for each topic, to sort listeners by.
    #[inline]
    pub const fn key(self) -> u32 {
        const MODIFIERS: u32 = 1 << 31;
        match self {
            Self::Window(window) => window.number(),
            Self::Cost => MODIFIERS,
            Self::Playable => MODIFIERS + 1,
            Self::Resource(counter) => MODIFIERS + 2 + counter.0,
        }
    }

    /// The bits of several windows.
    pub const fn bits(windows: &[Window]) -> u64 {
        match windows {
            [] => 0,
            [first, rest @ ..] => Self::Window(*first).bit() | Self::bits(rest),
        }
    }

    pub const fn has_own_bit(self) -> bool {
        !matches!(self, Self::Window(Window::Event(_)) | Self::Resource(_))
    }

    /// The topic's bit in a mask. Declared events share one, and so do resources.
    #[inline]
    pub const fn bit(self) -> u64 {
        1 << match self {
            Self::Window(Window::Event(_)) => 60,
            Self::Window(window) => window.number(),
            Self::Cost => 61,
            Self::Playable => 62,
            Self::Resource(_) => 63,
        }
    }
}
