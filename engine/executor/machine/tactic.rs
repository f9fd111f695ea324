//! Works out what a strategy's tactic makes of one option.

use super::{Agent, Eval, Event, Group, Occasion, Scene};
use crate::engine::base::Fraction;
use crate::engine::language::Window;
use crate::engine::model::{Origin, Tactic};
use crate::engine::state::{CardId, EntityId};

/// An option of a player's, as a tactic's words see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Consideration {
    pub player: EntityId,
    pub this: Option<CardId>,
    pub target: Option<EntityId>,
    /// Who would do it.
    pub source: EntityId,
    /// The event that it would respond to, which then gives TARGET and SOURCE.
    pub occasion: Option<Occasion>,
}

impl Consideration {
    pub fn of(player: EntityId) -> Self {
        Self { player, this: None, target: None, source: player, occasion: None }
    }

    pub fn scene(self) -> Scene {
        let anywhere = Event::new(&Agent::GAME, Window::Activated, self.source, Fraction::ONE);
        let event = match self.occasion {
            Some(Occasion { source, target, card, amount: intensity, .. }) => {
                Event { source, target, card: Group::of(card), intensity, ..anywhere }
            }
            None => Event { target: self.target, ..anywhere },
        };
        Scene::of(self.player, self.this).hearing(&event)
    }
}

impl Eval<'_> {
    /// Whether a tactic's `Card` lets an option have that card.
    #[inline]
    pub(crate) fn fits_card(&mut self, tactic: &Tactic, this: Option<CardId>) -> bool {
        let Some(named) = &tactic.card else { return true };
        self.add_work(named.len());
        this.filter(|_| self.work_left() >= 0)
            .is_some_and(|card| named.includes(self.pack(), Origin::Card(self.state()[card].kind())))
    }

    /// Its `Prefer`, if its `If` holds.
    pub(crate) fn preference(&mut self, tactic: &Tactic, option: Consideration) -> Option<Fraction> {
        if tactic.condition.is_none() && tactic.prefer.is_none() {
            return Some(Fraction::ZERO);
        }
        let scene = option.scene();
        let holds = self.holds(&scene, tactic.condition.as_ref());
        let preference = holds.then(|| tactic.prefer.as_ref().map_or(Fraction::ZERO, |it| self.standalone(&scene, it)));
        preference.filter(|_| self.is_within_limits())
    }

    /// Whether what it has worked out may hang on something that is hidden from the player.
    pub(crate) fn has_peeked(&self, player: EntityId) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.follows_link || !extras.read.includes(self.state(), player))
    }
}
