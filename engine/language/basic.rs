//! Commands that are just one operation, which the executor can do without calling their handler.

use super::{ActsOn, Binding, Meaning, Param, ParamKind, Spec};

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

impl Spec {
    /// Makes a command of this and one basic operation.
    pub fn does(self, operation: Basic) -> Binding {
        Binding { spec: self, meaning: Meaning::Basic(operation) }
    }
}
