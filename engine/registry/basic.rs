//! Commands that are just one operation, which the executor can do without calling their handler.

use super::{ActsOn, Command, Param, ParamKind, Spec};
use crate::engine::executor::{Cx, Next, Op};

/// An operation on each recipient, with the first parameter as its amount and the second as its counter.
///
/// A command [made of one](Spec::does) is several times as fast as a handler while no trigger listens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basic {
    /// [`Op::damage`].
    Damage,
    /// [`Op::gain`].
    Gain,
    /// [`Op::set`].
    Set,
}

impl Basic {
    pub(super) fn mistake(self, spec: &Spec) -> Option<&'static str> {
        use ParamKind::{Amount, Counter, CounterOrHealth, Status};
        let kind = |place: usize| spec.params().get(place).map(Param::kind);
        let has_counter = self == Self::Damage || matches!(kind(1), Some(Counter | CounterOrHealth | Status));
        let fits = kind(0) == Some(Amount) && has_counter && spec.recipients() != ActsOn::Nothing;
        (!fits).then_some(
            "`does` needs `acts_on`, an amount as the first parameter, and to gain or set, a counter as the second",
        )
    }
}

struct Does(Spec, Basic);

impl Spec {
    /// Makes a command of this and one basic operation.
    pub fn does(self, operation: Basic) -> impl Command {
        Does(self, operation)
    }
}

impl Command for Does {
    fn spec(&self) -> Spec {
        self.0.clone()
    }

    fn run(&self, cx: &mut Cx<'_>) -> Next {
        Next::Last(match self.1 {
            Basic::Damage => Op::damage(cx.who(), cx.amount(0)),
            Basic::Gain => Op::gain(cx.who(), cx.counter(1), cx.amount(0)),
            Basic::Set => Op::set(cx.who(), cx.counter(1), cx.whole(0)),
        })
    }

    fn basic(&self) -> Option<Basic> {
        Some(self.1)
    }
}
