//! The operations that the executor has an instruction for, so that a command made of one needs no handler.

use super::{ActsOn, BoundCommand, Meaning, Param, ParamKind, Spec};

/// What a command [does](Spec::does) to each recipient. Each says which parameters its `Spec` must have, besides `who`.
///
/// Such a command is checked and turned into an instruction at load, so it is quicker than a handler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basic {
    /// [`Op::damage`](crate::command::Op::damage), with an amount.
    Damage,
    /// [`Op::lose_health`](crate::command::Op::lose_health), with an amount.
    LoseHealth,
    /// [`Op::heal`](crate::command::Op::heal), with an amount.
    Heal,
    /// [`Op::draw`](crate::command::Op::draw), with an amount.
    Draw,
    /// [`Op::gain`](crate::command::Op::gain), with an amount and a counter.
    Gain,
    /// [`Op::set`](crate::command::Op::set), with an amount and a counter.
    Set,
    /// [`Op::remove`](crate::command::Op::remove), with an amount and a counter.
    Remove,
    /// The same for the status whose script it is, with an amount, or with none for all its stacks.
    RemoveStacks,
    /// [`Op::drain`](crate::command::Op::drain), with two counters, either of which may be INTENSITY.
    Drain,
    /// [`Op::move_card`](crate::command::Op::move_card) to the deck, or with a zone, the keywords of a
    /// [`Position`] and a selector of entities, of which the first that is alive is the new owner.
    Move,
    /// [`Op::gather_things`](crate::command::Op::gather_things), with a selector of cards and an amount.
    Select,
    /// [`Op::replay`](crate::command::Op::replay), with no parameter.
    Replay,
}

/// Where in a zone a card arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Position {
    /// At a random place in a deck, and at the bottom of any other zone.
    Usual,
    /// On top.
    Top,
    /// At the bottom.
    Bottom,
    /// At a random place.
    Random,
}

impl Position {
    /// What scripts write, for a [`ParamKind::Keyword`].
    pub const KEYWORDS: &[&str] = &["TOP", "BOTTOM", "RANDOM"];

    /// The position for a place among [`Position::KEYWORDS`].
    pub fn of_keyword(place: Option<usize>) -> Self {
        place.and_then(|place| [Self::Top, Self::Bottom, Self::Random].get(place).copied()).unwrap_or(Self::Usual)
    }
}

impl Basic {
    pub(super) fn mistake(self, spec: &Spec) -> Option<&'static str> {
        use ParamKind::{Amount, Cards, Counter, CounterOrHealth, CounterOrIntensity, Entities, Keyword, Status, Zone};
        let kinds: Vec<_> =
            spec.params()[..spec.params().len() - usize::from(spec.takes_who())].iter().map(Param::kind).collect();
        let has_recipients = spec.recipients() != ActsOn::Nothing;
        let (fits, needs) = match self {
            Self::Damage | Self::LoseHealth | Self::Heal | Self::Draw => {
                (has_recipients && kinds == [Amount], "this operation needs `acts_on`, and an amount as its parameter")
            }
            Self::Gain | Self::Set | Self::Remove => (
                has_recipients && matches!(kinds[..], [Amount, Counter | CounterOrHealth | Status]),
                "this operation needs `acts_on`, and an amount and a counter as its parameters",
            ),
            Self::RemoveStacks => (matches!(kinds[..], [] | [Amount]), "this operation takes an amount at most"),
            Self::Drain => (kinds == [CounterOrIntensity; 2], "this operation takes two `CounterOrIntensity`"),
            Self::Move => (
                has_recipients && [Zone, Keyword(Position::KEYWORDS), Entities].starts_with(&kinds),
                "this operation needs `acts_on`, and takes a zone, `Position::KEYWORDS` and entities at most",
            ),
            Self::Replay => (has_recipients && kinds.is_empty(), "this operation needs `acts_on`, and no parameter"),
            Self::Select => {
                (matches!(kinds[..], [Cards] | [Cards, Amount]), "this operation takes cards and an amount")
            }
        };
        if has_recipients && matches!(self, Self::RemoveStacks | Self::Drain | Self::Select) {
            return Some("this operation has no recipients, so it takes no `acts_on`");
        } else if spec.narrows || spec.dead_too {
            return Some("only a command with a handler can narrow the selection, or act on the dead");
        } else if spec.sets.is_some() && !matches!(self, Self::Draw | Self::Select) {
            return Some("this operation gathers nothing, so it cannot set a selector");
        }
        (!fits).then_some(needs)
    }
}

impl Spec {
    /// Makes a command of this and one basic operation.
    pub fn does(self, operation: Basic) -> BoundCommand {
        BoundCommand { spec: self, meaning: Meaning::Basic(operation) }
    }
}
