//! Expressions with every name resolved.

use super::{Base, Given, Selector};
use crate::engine::base::{CommandId, CounterId, Fraction, TagId, ValueId, ZoneId};
use crate::engine::syntax::Operator;

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Expr {
    Number(Fraction),
    Dice {
        count: u32,
        sides: u32,
    },
    /// Whether a roll comes off, with that percentage.
    Chance(Box<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence, applied left to right. `IS` and `IN` are never among them.
    Chain(Box<Expr>, Box<[(Operator, Expr)]>),
    Function(Function, Box<[Expr]>),
    /// A counter of SELF.
    Own(CounterId),
    Counter(Box<Selector>, CounterId),
    Count(Box<Selector>),
    Cost(Box<Selector>),
    /// Places in zones or rows, added up.
    Index(Box<Selector>),
    Score(Box<Selector>),
    /// What a value comes to over the members, with IT standing for each.
    Aggregate(Aggregate, Box<PerMember>),
    EmptyPiles(ZoneId),
    /// Whether some member passes.
    Test(Box<Selector>, Box<Test>),
    /// Its id is that of the kind that is being summoned.
    EventIs(Label),
    CounterIs(Label),
    /// A LET name, by its slot in the run.
    Let(u32),
    Intensity,
    Stacks,
    Result,
    X,
    Round,
    /// A modifier's `VALUE`.
    SoFar,
    /// A value that the game registered.
    Game(ValueId, Box<[Given]>),
    /// Whether a requirement of the game's own is met.
    Holds(CommandId, Box<[Given]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Min,
    Max,
    Abs,
    Floor,
    Ceil,
    Round,
    If,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aggregate {
    Sum,
    Most,
    Least,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PerMember {
    pub members: Selector,
    pub value: Expr,
}

/// A part of an expression or a selector.
#[derive(Clone, Copy)]
pub(crate) enum Mention<'a> {
    Expr(&'a Expr),
    Base(&'a Base),
}

impl Mention<'_> {
    /// Whether a game's own Rust works it out, which may read anything.
    pub fn is_games_own(self) -> bool {
        matches!(self, Self::Expr(Expr::Game(..) | Expr::Holds(..)) | Self::Base(Base::Game(..)))
    }
}

/// What follows `IS` or `IN`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Test {
    Named(Label),
    Among(Selector),
    Foe,
    Ally,
    Player,
    Minion,
    Dead,
    Playable,
    Upgradable,
    In(ZoneId),
    Intends(TagId),
}

/// A name after `IS`, which may be an id, a tag or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    /// The number of a card kind, an entity kind or a counter, whichever is being tested.
    pub id: Option<u32>,
    pub tag: Option<TagId>,
}

impl Label {
    #[inline]
    pub fn names(self, id: u32, bases: &[u32], tags: &[TagId]) -> bool {
        self.id.is_some_and(|named| named == id || bases.contains(&named))
            || self.tag.is_some_and(|tag| tags.contains(&tag))
    }
}

impl Expr {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn constant(&self) -> Option<Fraction> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// Whether its value may hang on one of those counters.
    pub fn may_read(&self, is_one: &dyn Fn(CounterId) -> bool) -> bool {
        self.mentions(&|mention| match mention {
            Mention::Expr(Self::Own(counter) | Self::Counter(_, counter)) => is_one(*counter),
            Mention::Expr(Self::Test(_, test)) => **test == Test::Playable,
            Mention::Expr(Self::Cost(_) | Self::Score(_) | Self::Stacks) => true,
            Mention::Expr(_) | Mention::Base(_) => mention.is_games_own(),
        })
    }

    /// Whether it is such a thing, or has one at any depth.
    pub fn mentions(&self, is_one: &dyn Fn(Mention<'_>) -> bool) -> bool {
        is_one(Mention::Expr(self))
            || match self {
                Self::Counter(members, _)
                | Self::Count(members)
                | Self::Cost(members)
                | Self::Index(members)
                | Self::Score(members) => members.mentions(is_one),
                Self::Aggregate(_, each) => each.members.mentions(is_one) || each.value.mentions(is_one),
                Self::Test(members, test) => {
                    members.mentions(is_one) || matches!(&**test, Test::Among(others) if others.mentions(is_one))
                }
                Self::Chance(inner) | Self::Negate(inner) | Self::Not(inner) => inner.mentions(is_one),
                Self::Chain(first, rest) => first.mentions(is_one) || rest.iter().any(|(_, it)| it.mentions(is_one)),
                Self::Function(_, arguments) => arguments.iter().any(|it| it.mentions(is_one)),
                Self::Game(_, given) | Self::Holds(_, given) => given.iter().any(|it| it.mentions(is_one)),
                Self::Number(_)
                | Self::Dice { .. }
                | Self::Own(_)
                | Self::EmptyPiles(_)
                | Self::EventIs(_)
                | Self::CounterIs(_)
                | Self::Let(_)
                | Self::Intensity
                | Self::Stacks
                | Self::Result
                | Self::X
                | Self::Round
                | Self::SoFar => false,
            }
    }

    pub fn binary(left: Self, operator: Operator, right: Self) -> Self {
        Self::Chain(Box::new(left), Box::new([(operator, right)]))
    }
}

impl Operator {
    /// The result, for all operators but `~`, which needs the generator.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn apply(self, left: Fraction, right: Fraction) -> Option<Fraction> {
        Some(match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Remainder => left % right,
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::And => (left.is_true() && right.is_true()).into(),
            Self::Or => (left.is_true() || right.is_true()).into(),
            Self::Range | Self::Is | Self::IsNot | Self::In => return None,
        })
    }
}

impl Function {
    /// The result, given the number of arguments and a way to work out each. `IF` works out only what it needs.
    #[inline]
    pub fn apply(self, arguments: usize, mut argument: impl FnMut(usize) -> Fraction) -> Fraction {
        let first = argument(0);
        match self {
            Self::Min => (1..arguments).map(argument).fold(first, Ord::min),
            Self::Max => (1..arguments).map(argument).fold(first, Ord::max),
            Self::Abs => first.abs(),
            Self::Floor => first.rounded_down(),
            Self::Ceil => first.rounded_up(),
            Self::Round => first.rounded_to_nearest(),
            Self::If => argument(if first.is_true() { 1 } else { 2 }),
        }
    }
}
