//! The table of windows: the moments at which triggers run.

use super::topic::EVENTS_BIT;
use crate::engine::base::{EventId, Fraction, ZoneId};

/// What the table says of a window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WindowRow {
    pub timing: Timing,
    pub about: Whom,
    pub detail: Detail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    /// The event has yet to happen, so a trigger can cancel it.
    Before(Intensity),
    After,
}

/// What MODIFY can make of a before-window's amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intensity {
    /// Nothing reads it afterwards.
    Fixed,
    /// It stops at 0.
    Unsigned,
    Signed,
}

/// Whom a window is about, and so who hears it with `Of: Self`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Whom {
    Source,
    Target,
    /// Whose turn it is, and the minions that share that turn.
    TurnTaker,
    /// Each listener's own holder.
    Everyone,
}

/// What else the event has, by which a trigger can be narrowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Nothing,
    Counter,
    /// With the zone that the card goes to, if that is always the same.
    Card(Option<ZoneId>),
}

macro_rules! windows {
    ($($(#[$doc:meta])* $number:literal $name:ident: $timing:expr, $about:ident, $detail:expr;)*) => {
        /// A moment at which triggers run.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #[repr(u32)]
        pub enum Window {
            $($(#[$doc])* $name,)*
            /// An event that the content declares, opened by `EMIT`.
            Event(EventId),
        }

        const _: () = {
            let mut next = 0;
            $(
                assert!($number == next, "a new window goes last, with the next number");
                next += 1;
            )*
            assert!(next <= EVENTS_BIT);
        };

        impl Window {
            /// Every window but the declared events, with its name.
            pub(crate) const BUILT_IN: &[(Self, &str)] = &[$((Self::$name, stringify!($name)),)*];

            /// A built-in window's number.
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            pub(crate) const fn number(self) -> Result<u32, EventId> {
                match self {
                    $(Self::$name => Ok($number),)*
                    Self::Event(event) => Err(event),
                }
            }

            /// A declared event has this timing only if its pack says `Before`: see `Pack::timing`.
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            pub(crate) const fn row(self) -> WindowRow {
                use Detail::{Card, Counter, Nothing};
                use Intensity::{Fixed, Signed, Unsigned};
                use Timing::{After, Before};
                match self {
                    $(Self::$name => WindowRow { timing: $timing, about: Whom::$about, detail: $detail },)*
                    Self::Event(_) => WindowRow { timing: Before(Unsigned), about: Whom::Target, detail: Nothing },
                }
            }
        }
    };
}

// Deltas store the number, so a window keeps its own for ever, and a new one takes the next.
windows! {
    /// Before damage, about its dealer.
    0 OutgoingDamage: Before(Unsigned), Source, Nothing;
    /// Before damage, about its receiver.
    1 IncomingDamage: Before(Unsigned), Target, Nothing;
    /// Before health is lost, to damage that got through or to `LOSEHEALTH`.
    2 IncomingHealthLoss: Before(Unsigned), Target, Nothing;
    /// Before healing.
    3 IncomingHeal: Before(Unsigned), Target, Nothing;
    /// Before a counter is given, about its giver.
    4 OutgoingGain: Before(Signed), Source, Counter;
    /// Before a counter is given, about its receiver.
    5 IncomingGain: Before(Signed), Target, Counter;
    /// Before each card is drawn.
    6 IncomingDraw: Before(Fixed), Target, Nothing;
    /// Before an entity at 0 health dies.
    7 IncomingDeath: Before(Fixed), Target, Nothing;
    /// Before a paid card's script runs.
    8 IncomingPlay: Before(Fixed), Source, Card(Some(ZoneId::PLAY));
    /// After a card's script has run.
    9 CardPlayed: After, Source, Card(Some(ZoneId::PLAY));
    /// After any damage that was not cancelled, even 0.
    10 Hit: After, Target, Nothing;
    /// After damage took health, about its dealer.
    11 DamageDealt: After, Source, Nothing;
    /// After damage took health, about its receiver.
    12 DamageTaken: After, Target, Nothing;
    /// After health was lost.
    13 HealthLost: After, Target, Nothing;
    /// After health was gained.
    14 Healed: After, Target, Nothing;
    /// After an entity's counter rose.
    15 Gained: After, Target, Counter;
    /// After an entity's counter fell.
    16 Lost: After, Target, Counter;
    /// After a card was drawn.
    17 CardDrawn: After, Target, Card(Some(ZoneId::HAND));
    /// After a card was moved by `MOVE` or to its destination.
    18 CardMoved: After, Target, Card(None);
    /// After a zone was shuffled.
    19 Shuffled: After, Target, Nothing;
    /// After an entity was summoned.
    20 Summoned: After, Target, Nothing;
    /// After an entity died.
    21 Died: After, Target, Nothing;
    /// At the start of an entity's turn.
    22 OwnerStartsTurn: After, TurnTaker, Nothing;
    /// At the end of an entity's turn.
    23 OwnerEndsTurn: After, TurnTaker, Nothing;
    /// Before the first round.
    24 EncounterStart: After, Everyone, Nothing;
    /// Before a round's first turn.
    25 RoundStart: After, Everyone, Nothing;
    /// After a round's last turn.
    26 RoundEnd: After, Everyone, Nothing;
    /// Once the outcome is known.
    27 EncounterEnd: After, Everyone, Nothing;
    /// When a player activates the status that holds the trigger.
    28 Activated: After, Source, Nothing;
    /// Before a card is moved by `MOVE` or to its destination, about its present owner.
    29 IncomingMove: Before(Fixed), Target, Card(None);
    /// Before each entity is summoned, about its summoner.
    30 IncomingSummon: Before(Fixed), Source, Nothing;
    /// After an ability's script has run.
    31 AbilityUsed: After, Source, Nothing;
}

impl Window {
    /// The built-in window of that name, whatever its letter case and underscores.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = name.replace('_', "");
        Self::BUILT_IN.iter().find(|(_, known)| known.eq_ignore_ascii_case(&name)).map(|(window, _)| *window)
    }

    /// Whether no event can be called after it. A later window gives way to a pack's event of its name.
    pub(crate) fn is_reserved(self) -> bool {
        self <= Self::Activated
    }

    pub(crate) fn numbered(number: u32) -> Option<Self> {
        Self::BUILT_IN.iter().map(|(window, _)| *window).find(|window| window.number() == Ok(number))
    }

    /// A built-in window's name.
    pub(crate) fn name(self) -> Option<&'static str> {
        Self::BUILT_IN.iter().find(|(window, _)| *window == self).map(|(_, name)| *name)
    }

    pub(crate) fn is_about_a_card(self) -> bool {
        matches!(self.row().detail, Detail::Card(_))
    }

    pub(crate) fn is_about_a_counter(self) -> bool {
        self.row().detail == Detail::Counter
    }

    /// What its amount becomes when a script asks for that one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn admit(self, amount: Fraction) -> Fraction {
        if self.is_signed() { amount } else { amount.at_least_zero() }
    }

    /// Whether its amount may be negative.
    #[inline]
    pub(crate) fn is_signed(self) -> bool {
        self.row().timing == Timing::Before(Intensity::Signed)
    }
}
