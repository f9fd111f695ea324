//! Operations whose result is an answer, or a roll.

use std::collections::BTreeSet;

use crate::engine::base::CounterId;
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Choice, Machine, Pausable, QuestionKind, Run, Scene, Shape, Subject};
use crate::engine::model::{Content, Pack};
use crate::engine::state::{CardId, EntityId, GameState, Thing};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ask {
    who: EntityId,
    what: What,
}

#[derive(Clone, Copy, Debug)]
enum What {
    YesOrNo,
    Cards { fewest: u32, most: u32 },
    Targets { fewest: u32, most: u32 },
    Order,
    Value(CounterId),
    Number { lowest: i32, highest: i32 },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Roll(i32, i32);

impl Op {
    /// Asks an entity to pick among the selected cards, and gathers its picks. The result is how many.
    pub fn choose(who: impl Into<Thing>, fewest: u32, most: u32) -> Self {
        Self::of(who.into().entity().map(|who| Ask { who, what: What::Cards { fewest, most } }))
    }

    /// The same among the members of the target that are alive and `Targetable`.
    pub fn choose_targets(who: impl Into<Thing>, fewest: u32, most: u32) -> Self {
        Self::of(who.into().entity().map(|who| Ask { who, what: What::Targets { fewest, most } }))
    }

    /// Asks an entity for an order of the selected cards, and gathers them in it. The result is how many.
    pub fn arrange(who: impl Into<Thing>) -> Self {
        Self::of(who.into().entity().map(|who| Ask { who, what: What::Order }))
    }

    /// Asks an entity for one of a resource's named values. The result is its number.
    pub fn choose_value(who: impl Into<Thing>, counter: impl Into<Option<CounterId>>) -> Self {
        Self::of(who.into().entity().zip(counter.into()).map(|(who, counter)| Ask { who, what: What::Value(counter) }))
    }

    /// Asks an entity yes or no. The result is 1 for yes.
    pub fn ask(who: impl Into<Thing>) -> Self {
        Self::of(who.into().entity().map(|who| Ask { who, what: What::YesOrNo }))
    }

    /// Asks an entity for a whole number from one end to the other, in either order. The result is that number.
    pub fn choose_number(who: impl Into<Thing>, one: i32, other: i32) -> Self {
        let what = What::Number { lowest: one.min(other), highest: one.max(other) };
        Self::of(who.into().entity().map(|who| Ask { who, what }))
    }

    /// The result is a random number from one end to the other.
    pub fn roll(one: i32, other: i32) -> Self {
        Roll(one, other).into()
    }
}

impl Operation for Ask {
    fn is_possible(&self, _: &Pack, state: &GameState) -> bool {
        state.is_present(self.who.into())
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let cause = &run.agent.cause;
        match self.what {
            What::YesOrNo => {
                m.ask(cause, self.who, QuestionKind::YesOrNo, |_, offered| {
                    offered.extend([Choice::Yes, Choice::No]);
                    Ok(Shape::ONE)
                })?;
                Ok((m.picked().next() == Some(Choice::Yes)).into())
            }
            What::Cards { fewest, most } => self.among_cards(m, content, run, Shape::Pick { fewest, most }),
            What::Order => self.among_cards(m, content, run, Shape::Order),
            What::Targets { fewest, most } => {
                m.ask(cause, self.who, QuestionKind::Entity, |m, offered| {
                    let chooser = Scene { me: self.who, ..run.scene.clone() };
                    m.evaluate(content, cause, |eval| {
                        let living =
                            eval.machine().members(&run.scene.target).iter().filter(|it| eval.state().is_present(**it));
                        let living: Vec<_> = living.filter_map(|it| it.entity()).collect();
                        offered.extend(
                            living.into_iter().filter(|&it| eval.is_targetable(&chooser, it)).map(Choice::Entity),
                        );
                    })?;
                    Ok(Shape::Pick { fewest, most })
                })?;
                Ok(gather_picks(m))
            }
            What::Value(counter) => {
                m.ask(cause, self.who, QuestionKind::Value, |m, offered| {
                    offered.extend((1..).map(Choice::Number).take(content.values(counter).len()));
                    m.set_subject(Subject::Values(counter));
                    Ok(Shape::ONE)
                })?;
                Ok(if let Some(Choice::Number(number)) = m.picked().next() { number } else { 0 })
            }
            What::Number { lowest, highest } => {
                m.ask(cause, self.who, QuestionKind::Number, |_, _| Ok(Shape::Number { lowest, highest }))?;
                Ok(if let Some(Choice::Number(number)) = m.picked().next() { number } else { lowest })
            }
        }
    }
}

impl Ask {
    fn among_cards(self, m: &mut Machine, content: &Content, run: &Run, shape: Shape) -> Pausable<i32> {
        let (pack, kind) =
            (&*content.pack, if shape == Shape::Order { QuestionKind::Order } else { QuestionKind::Cards });
        m.ask(&run.agent.cause, self.who, kind, |m, offered| {
            let selected = m.members(&run.scene.selection).iter().filter(|&&card| m.state().is_present(card));
            offered.extend(selected.map(|&card| Choice::from(card)));
            offered.iter().filter_map(|it| it.thing()).for_each(|card| m.ledger.note_seen(pack, card));
            if kind == QuestionKind::Cards {
                first_of_each_pile(pack, m.state(), offered, |it| it.thing()?.card());
            }
            Ok(shape)
        })?;
        m.show_picked(pack);
        Ok(gather_picks(m))
    }
}

fn gather_picks(m: &mut Machine) -> i32 {
    m.with_gathered(|m, gathered| gathered.extend(m.picked().filter_map(Choice::thing)));
    m.picked().count() as i32
}

/// Of the cards of one definition in a `Stacked` zone, only the first is offered.
pub(super) fn first_of_each_pile<T>(
    pack: &Pack,
    state: &GameState,
    offered: &mut Vec<T>,
    card: impl Fn(&T) -> Option<CardId>,
) {
    let mut piles = BTreeSet::new();
    offered.retain(|it| {
        let Some(card) = card(it).map(|card| &state[card]) else { return true };
        let stacked = card.zone().filter(|&zone| pack.zones[zone].stacked);
        stacked.is_none_or(|zone| piles.insert((state.piles.holder(card.owner, zone), zone, card.kind())))
    });
}

impl Operation for Roll {
    fn is_possible(&self, _: &Pack, _: &GameState) -> bool {
        true
    }

    fn advance(&mut self, m: &mut Machine, _: &Content, run: &mut Run) -> Pausable<i32> {
        Ok(m.ledger.roll_value(&run.agent.cause, |generator| generator.between(self.0.into(), self.1.into())) as i32)
    }
}
