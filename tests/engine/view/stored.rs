//! What is left of a view or a delta without all that is only for drawing it.

use cardscript::view::{Candidate, Card, Change, Delta, Entity, Pile, Question, View};

pub trait Stored: Sized {
    fn strip(&mut self);

    fn stored(mut self) -> Self {
        self.strip();
        self
    }
}

impl Stored for Card {
    fn strip(&mut self) {
        (self.handle, self.name, self.cost, self.text, self.modified, self.statuses, self.why) = Default::default();
    }
}

impl Stored for Pile {
    fn strip(&mut self) {
        if let Self::Open(cards) = self {
            cards.iter_mut().for_each(Stored::strip);
        }
    }
}

impl Stored for Entity {
    fn strip(&mut self) {
        (self.name, self.text, self.modified, self.statuses, self.intends) = Default::default();
        self.zones.values_mut().for_each(Stored::strip);
    }
}

impl Stored for View {
    fn strip(&mut self) {
        (self.fallen, self.glossary) = Default::default();
        self.entities.iter_mut().for_each(Stored::strip);
    }
}

impl Stored for Delta {
    fn strip(&mut self) {
        self.effects.retain(|effect| !effect.changes.is_empty());
        for effect in &mut self.effects {
            effect.redraws.clear();
            effect.changes.iter_mut().for_each(|change| match change {
                Change::Moved(_, _, card) | Change::Card(_, card) => card.strip(),
                Change::Revealed(_, card, _) => card.strip(),
                Change::Shuffled(_, _, pile) => pile.strip(),
                Change::Entered(entity) => entity.strip(),
                _ => {}
            });
        }
    }
}

impl Stored for Question {
    fn strip(&mut self) {
        for candidate in &mut self.candidates {
            if let Candidate::Card(_, card) = candidate {
                card.strip();
            }
        }
        let occasions = self.occasion.iter_mut().chain(&mut self.interrupts);
        occasions.filter_map(|it| it.card.as_mut()).for_each(|(_, card)| card.strip());
    }
}

impl<T: Stored> Stored for Option<T> {
    fn strip(&mut self) {
        self.iter_mut().for_each(Stored::strip);
    }
}
