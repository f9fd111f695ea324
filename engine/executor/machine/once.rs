//! Works out only once what is the same for every member of a filter, or for everything that a modifier is asked about.
//!
//! What is remembered still counts its steps each time, so that no limit hangs on this.

use smallvec::SmallVec;

use super::Eval;
use crate::engine::base::Fraction;
use crate::engine::language::Selector;
use crate::engine::state::Listener;

const MOST_OF_A_FILTER: usize = 32;
const MOST_OF_MODIFIERS: usize = 16;

/// A part of an expression, or a modifier as one holder has it. Neither moves while a game is looked at.
type Address = usize;

#[derive(Default)]
pub(super) struct Remembered {
    pub place: Place,
    /// Each with its value and its steps.
    of_filters: SmallVec<[(Address, Fraction, i64); 4]>,
    of_modifiers: SmallVec<[Steady; MOST_OF_MODIFIERS]>,
}

/// What an expression stands in. Another definition's starts nowhere.
#[derive(Clone, Copy, Default)]
pub(super) enum Place {
    #[default]
    Nowhere,
    /// With where its own part of what is remembered starts.
    Filter(usize),
    Modifier(Address),
}

/// What a modifier, or a part of one, has come to without a look at anything that [varies](Eval::vary).
struct Steady {
    /// The modifier, and the part. For the whole, that is the modifier again.
    of: (Address, Address),
    value: Option<Fraction>,
    steps: i64,
    work: i64,
}

fn address<T>(it: &T) -> Address {
    std::ptr::from_ref(it).addr()
}

impl Eval<'_> {
    /// Notes a look at what may be otherwise the next time that a modifier is asked: CARD, TARGET, SOURCE, VALUE,
    /// chance, or a game's own Rust.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn vary(&mut self) {
        self.varied = self.varied.wrapping_add(1);
    }

    /// In `FOE(IT.guard OR NOT ALLFOES.guard)` the sum is the same for every foe, and working it out for each would
    /// take the square of their number. So would `COUNT(hand)` in a modifier that is asked about each card in the hand.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn once(
        &mut self,
        part: &Selector,
        varies: bool,
        work_out: impl FnOnce(&mut Self) -> Fraction,
    ) -> Fraction {
        let place = self.extras.as_ref().filter(|_| !varies).map_or(Place::Nowhere, |it| it.remembered.place);
        if !matches!(place, Place::Nowhere)
            && let Some(value) = self.recall(place, address(part))
        {
            return value;
        }
        let before = self.mark();
        let value = work_out(self);
        if !matches!(place, Place::Nowhere) {
            self.remember(place, address(part), value, before);
        }
        value
    }

    /// What a modifier makes of a value, if it applies. `work_out` is given the place of its expressions.
    /// One that is reached from another is worked out each time, since it hangs on which others are open.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn once_for_a_modifier(
        &mut self,
        modifier: &Listener,
        work_out: impl FnOnce(&mut Self, Place) -> Option<Fraction>,
    ) -> Option<Fraction> {
        let (extras, of) = (self.extras(), (address(modifier), address(modifier)));
        let is_outermost = extras.open.len() == 1 && extras.depth == 0;
        if is_outermost && let Some(value) = self.recall_steady(of) {
            return value;
        }
        let before = self.mark();
        let value = work_out(self, if is_outermost { Place::Modifier(of.0) } else { Place::Nowhere });
        if is_outermost {
            self.remember_steady(of, value, before);
        }
        value
    }

    #[inline(never)]
    pub(super) fn enter_filter(&mut self) -> Place {
        let remembered = &mut self.extras().remembered;
        std::mem::replace(&mut remembered.place, Place::Filter(remembered.of_filters.len()))
    }

    #[inline(never)]
    pub(super) fn leave_filter(&mut self, outer: Place) {
        let remembered = &mut self.extras().remembered;
        if let Place::Filter(start) = std::mem::replace(&mut remembered.place, outer) {
            remembered.of_filters.truncate(start);
        }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn mark(&self) -> Mark {
        Mark { steps: self.steps, work: self.work, varied: self.varied }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn recall(&mut self, place: Place, part: Address) -> Option<Fraction> {
        match place {
            Place::Nowhere => None,
            Place::Modifier(modifier) => self.recall_steady((modifier, part))?,
            Place::Filter(start) => {
                let own = &self.extras.as_ref()?.remembered.of_filters[start..];
                let &(_, value, steps) = own.iter().find(|(other, ..)| *other == part)?;
                self.steps -= steps;
                Some(value)
            }
        }
    }

    #[inline(never)]
    fn remember(&mut self, place: Place, part: Address, value: Fraction, before: Mark) {
        match place {
            Place::Nowhere => {}
            Place::Modifier(modifier) => self.remember_steady((modifier, part), Some(value), before),
            Place::Filter(start) => {
                let (steps, all) = (before.steps - self.steps, &mut self.extras().remembered.of_filters);
                if all.len() - start < MOST_OF_A_FILTER {
                    all.push((part, value, steps));
                }
            }
        }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn recall_steady(&mut self, of: (Address, Address)) -> Option<Option<Fraction>> {
        let it = self.extras.as_ref()?.remembered.of_modifiers.iter().find(|it| it.of == of)?;
        (self.steps, self.work) = (self.steps - it.steps, self.work - it.work);
        Some(it.value)
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn remember_steady(&mut self, of: (Address, Address), value: Option<Fraction>, before: Mark) {
        if self.varied == before.varied && self.is_within_limits() {
            let (steps, work) = (before.steps - self.steps, before.work - self.work);
            let all = &mut self.extras().remembered.of_modifiers;
            if all.len() < MOST_OF_MODIFIERS {
                all.push(Steady { of, value, steps, work });
            }
        }
    }
}

/// How far an [`Eval`] had got.
#[derive(Clone, Copy)]
struct Mark {
    steps: i64,
    work: i64,
    varied: u32,
}
