//! Operations whose result is an answer, or a roll.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::engine::base::CounterId;
use crate::engine::executor::command::{Op, Operation, Posed, Words, sound_members};
use crate::engine::executor::machine::{Choice, Machine, Pausable, Pause, QuestionKind, Run, Scene, Shape, Subject};
use crate::engine::language::Sort;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{CardId, EntityId, GameState, Thing};

#[derive(Clone, Debug)]
pub(crate) struct Ask {
    who: EntityId,
    what: What,
    posed: Option<Arc<Posed>>,
}

#[derive(Clone, Copy, Debug)]
enum What {
    YesOrNo,
    Cards {
        fewest: u32,
        most: u32,
    },
    Targets {
        fewest: u32,
        most: u32,
    },
    /// The result is the number of the one that is picked.
    Option,
    Options {
        fewest: u32,
        most: u32,
    },
    Order,
    Value(CounterId),
    Number {
        lowest: i32,
        highest: i32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Roll(i32, i32);

impl Op {
    fn question(who: Thing, what: Option<What>) -> Self {
        Self::of(who.entity().zip(what).map(|(who, what)| Ask { who, what, posed: None }))
    }

    /// Asks an entity to pick among the selected cards, and gathers its picks. The result is how many.
    pub fn choose(who: impl Into<Thing>, fewest: u32, most: u32) -> Self {
        Self::question(who.into(), Some(What::Cards { fewest, most }))
    }

    /// The same among the members of the target that are alive and `Targetable`.
    pub fn choose_targets(who: impl Into<Thing>, fewest: u32, most: u32) -> Self {
        Self::question(who.into(), Some(What::Targets { fewest, most }))
    }

    /// Asks an entity for an order of the selected cards, and gathers them in it. The result is how many.
    pub fn arrange(who: impl Into<Thing>) -> Self {
        Self::question(who.into(), Some(What::Order))
    }

    /// Asks an entity for one of a resource's named values. The result is its number.
    pub fn choose_value(who: impl Into<Thing>, counter: impl Into<Option<CounterId>>) -> Self {
        Self::question(who.into(), counter.into().map(What::Value))
    }

    /// Asks an entity yes or no. The result is 1 for yes.
    pub fn ask(who: impl Into<Thing>) -> Self {
        Self::question(who.into(), Some(What::YesOrNo))
    }

    /// Asks an entity for a whole number from one end to the other, in either order. The result is that number.
    pub fn choose_number(who: impl Into<Thing>, one: i32, other: i32) -> Self {
        Self::question(who.into(), Some(What::Number { lowest: one.min(other), highest: one.max(other) }))
    }

    /// Asks an entity for one of these options. The result is its number, from 1, or 0 if there is none.
    pub fn choose_option(who: impl Into<Thing>, options: impl IntoIterator<Item: Into<Words>>) -> Self {
        Self::question(who.into(), Some(What::Option)).with_options(options)
    }

    /// The same for several. The result is how many, and [`Cx::picks`](crate::command::Cx::picks) says which.
    pub fn choose_options(
        who: impl Into<Thing>,
        options: impl IntoIterator<Item: Into<Words>>,
        fewest: u32,
        most: u32,
    ) -> Self {
        Self::question(who.into(), Some(What::Options { fewest, most })).with_options(options)
    }

    fn with_options(self, options: impl IntoIterator<Item: Into<Words>>) -> Self {
        self.posed(|posed| posed.options = options.into_iter().map(Into::into).collect())
    }

    /// Gives a question a prompt of its own, which comes before any PROMPT. Any other operation stays as it is.
    pub fn prompt(self, words: impl Into<Words>) -> Self {
        self.posed(|posed| posed.prompt = Some(words.into()))
    }

    /// Gives [`Op::choose`], [`Op::choose_targets`] or [`Op::arrange`] its candidates, in place of the selection or the
    /// target. Those that it could not offer are left out. Who is asked sees the cards, even hidden ones.
    pub fn among(self, candidates: impl IntoIterator<Item: Into<Thing>>) -> Self {
        self.posed(|posed| posed.among = Some(candidates.into_iter().map(Into::into).collect()))
    }

    fn posed(mut self, add: impl FnOnce(&mut Posed)) -> Self {
        if let Some(ask) = self.as_question() {
            add(Arc::make_mut(ask.posed.get_or_insert_default()));
        }
        self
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
        let answer = self.put(m, content, run);
        if let (Some(posed), Err(Pause::Asks)) = (&self.posed, answer) {
            m.word_question(Some(posed.clone()));
        }
        answer
    }
}

impl Ask {
    /// The handler's own candidates, if it has any.
    fn among(&self, m: &mut Machine, sort: Sort) -> Option<Vec<Thing>> {
        let among = self.posed.as_ref()?.among.as_ref()?;
        m.add_work(among.len());
        Some(sound_members(m.state(), among, sort, false))
    }

    fn among_options(&self, m: &mut Machine, run: &Run, shape: Shape) -> Pausable {
        m.ask(&run.agent.cause, self.who, QuestionKind::Option, |_, offered| {
            offered.extend((1..).map(Choice::Option).take(self.posed.as_ref().map_or(0, |it| it.options.len())));
            Ok(shape)
        })
    }

    fn put(&self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let cause = &run.agent.cause;
        match self.what {
            What::Option => {
                self.among_options(m, run, Shape::ONE)?;
                Ok(if let Some(Choice::Option(number)) = m.picked().next() { number as i32 } else { 0 })
            }
            What::Options { fewest, most } => {
                self.among_options(m, run, Shape::Pick { fewest, most }).map(|()| m.picked().count() as i32)
            }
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
                    let (chooser, own) = (Scene { me: self.who, ..run.scene.clone() }, self.among(m, Sort::Entities));
                    m.evaluate(content, cause, |eval| {
                        let members = own.as_deref().unwrap_or(eval.machine().members(&run.scene.target));
                        let living = members.iter().filter(|it| eval.state().is_present(**it));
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
                    m.set_subject(Subject::Posed(Some(counter), None));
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

    fn among_cards(&self, m: &mut Machine, content: &Content, run: &Run, shape: Shape) -> Pausable<i32> {
        let (pack, kind) =
            (&*content.pack, if shape == Shape::Order { QuestionKind::Order } else { QuestionKind::Cards });
        m.ask(&run.agent.cause, self.who, kind, |m, offered| {
            let own = self.among(m, Sort::Cards);
            let selected = own
                .as_deref()
                .unwrap_or(m.members(&run.scene.selection))
                .iter()
                .filter(|&&card| m.state().is_present(card));
            offered.extend(selected.map(|&card| Choice::from(card)));
            offered.iter().filter_map(|it| it.thing()).for_each(|card| m.ledger.note_seen(pack, card));
            if kind == QuestionKind::Cards {
                let mut is_first = first_of_each_pile(pack, m.state());
                offered.retain(|it| it.thing().and_then(Thing::card).is_none_or(|card| is_first(&card)));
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
pub(super) fn first_of_each_pile(pack: &Pack, state: &GameState) -> impl FnMut(&CardId) -> bool {
    let mut piles = BTreeSet::new();
    move |&card| {
        let card = &state[card];
        let stacked = card.zone().filter(|&zone| pack.zones[zone].stacked);
        stacked.is_none_or(|zone| piles.insert((state.piles.holder(card.owner, zone), zone, card.kind())))
    }
}

impl Operation for Roll {
    fn is_possible(&self, _: &Pack, _: &GameState) -> bool {
        true
    }

    fn advance(&mut self, m: &mut Machine, _: &Content, run: &mut Run) -> Pausable<i32> {
        Ok(m.ledger.roll_value(&run.agent.cause, |generator| generator.between(self.0.into(), self.1.into())) as i32)
    }
}
