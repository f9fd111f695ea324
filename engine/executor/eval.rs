//! Works out expressions. It changes nothing: what it draws and spends is committed afterwards, if at all.

use smallvec::SmallVec;

use super::group::Group;
use super::window::{Event, Tags};
use super::{Flow, Limit, Machine, Pause, Secret};
use crate::engine::base::{CounterId, Fraction, TagId, ValueId};
use crate::engine::executor::Reading;
use crate::engine::language::{Expr, Label, Selector, Topic};
use crate::engine::model::{Content, Pack};
use crate::engine::state::{CardId, EntityId, Generator, Thing};
use crate::engine::syntax::Operator;

pub(crate) struct Eval<'a> {
    pub(super) content: &'a Content,
    pub(super) pack: &'a Pack,
    pub(super) machine: &'a Machine,
    pub(super) scene: Scene,
    pub(super) event: Option<&'a Event>,
    /// The kinds of value whose modifiers are being worked out, and how deep their expressions nest together.
    pub(super) modifying: SmallVec<[Topic; 4]>,
    pub(super) depth: u32,
    pub(super) spent: Spent,
}

/// Whose expression it is, and about what.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scene {
    pub(super) me: EntityId,
    pub(super) target: Group,
    pub(super) selection: Group,
    pub(super) this: Option<CardId>,
    pub(super) card: Group,
    pub(super) it: Thing,
    pub(super) status: Option<(Thing, CounterId)>,
    pub(super) x: i32,
    pub(super) so_far: Fraction,
}

/// What is left of the limits, and what else must be committed.
pub(super) struct Spent {
    pub steps: i64,
    pub work: i64,
    pub too_deep: bool,
    pub generator: Option<Generator>,
    pub secret: Option<Secret>,
}

impl Scene {
    #[inline]
    pub fn of(me: EntityId, this: Option<CardId>) -> Self {
        let (target, card) = (Group::NOBODY, Group::NOBODY);
        Self {
            me,
            target,
            selection: Group::of(this),
            this,
            card,
            it: me.into(),
            status: None,
            x: 0,
            so_far: Fraction::ZERO,
        }
    }
}

impl Machine {
    /// For looking at the game from outside any action, with limits of its own.
    #[inline]
    pub(crate) fn query<'a>(&'a self, content: &'a Content, scene: Scene) -> Eval<'a> {
        let steps = content.pack.settings.step_limit.into();
        let spent =
            Spent { steps, work: crate::engine::base::limits::WORK, too_deep: false, generator: None, secret: None };
        Eval {
            content,
            pack: &content.pack,
            machine: self,
            scene,
            event: None,
            modifying: SmallVec::new(),
            depth: 0,
            spent,
        }
    }

    /// Works something out for the current run, and commits what that drew and spent.
    #[inline]
    pub(super) fn evaluate<T>(&mut self, content: &Content, work_out: impl FnOnce(&mut Eval<'_>) -> T) -> Flow<T> {
        let (run, (steps, work)) = (&self.run, self.meter.left());
        let event = run.event.map(|event| &self.events[event as usize]);
        let card = event.map_or(Group::NOBODY, |event| event.card);
        let (target, selection) = (run.env.target, run.env.selection);
        let mut eval = self.query(
            content,
            Scene { target, selection, card, status: run.status, x: run.x, ..Scene::of(run.env.me, run.cause.card) },
        );
        (eval.event, eval.spent.steps, eval.spent.work) = (event, steps, work);
        let value = work_out(&mut eval);
        let Eval { spent, .. } = eval;
        if let Some(secret) = spent.secret {
            self.reveal(secret);
        }
        if let Some(generator) = spent.generator {
            self.roll(|own| *own = generator);
        }
        if spent.too_deep {
            return Err(Pause::Passed(Limit::Modifiers));
        }
        self.steps(steps - spent.steps)?;
        self.work((work - spent.work) as usize).map(|()| value)
    }

    #[inline(always)]
    pub(super) fn amount(&mut self, content: &Content, expr: &Expr) -> Flow<Fraction> {
        match self.plain(expr) {
            Some(number) => Ok(number),
            None => self.evaluate(content, |eval| eval.value(expr)),
        }
    }

    /// Most amounts are a plain value, or two joined by an operator. Those draw, spend and reveal nothing.
    #[inline(always)]
    pub(super) fn plain(&self, expr: &Expr) -> Option<Fraction> {
        match expr {
            Expr::Chain(left, rest) => self.plain_chain(left, rest),
            _ => self.plain_value(expr),
        }
    }

    fn plain_chain(&self, left: &Expr, rest: &[(Operator, Expr)]) -> Option<Fraction> {
        let [(operator, right)] = rest else { return None };
        operator.apply(self.plain_value(left)?, self.plain_value(right)?)
    }

    #[inline(always)]
    fn plain_value(&self, expr: &Expr) -> Option<Fraction> {
        match *expr {
            Expr::Number(number) => Some(number),
            Expr::Own(counter) if !self.listeners.may_hear(Topic::Resource(counter).bit()) => {
                Some(self.state[self.run.env.me].stored(counter).into())
            }
            Expr::Intensity => Some(self.events[self.run.event? as usize].intensity),
            Expr::Stacks => self.run.status.map(|(holder, status)| self.state.stored(holder, status).into()),
            _ => None,
        }
    }

    pub(super) fn has_tag(&self, pack: &Pack, tags: Tags, tag: TagId) -> bool {
        self.tag_list(pack, tags).contains(&tag)
    }
}

impl Eval<'_> {
    pub fn value(&mut self, expr: &Expr) -> Fraction {
        self.spent.work -= 1;
        let run = &self.machine.run;
        match expr {
            Expr::Number(number) => *number,
            Expr::Dice { count, sides } => self.dice(*count, *sides),
            Expr::Negate(inner) => -self.value(inner),
            Expr::Not(inner) => (!self.value(inner).is_true()).into(),
            Expr::Chain(first, rest) => self.chain(first, rest),
            Expr::Function(function, arguments) => {
                function.apply(arguments.len(), |index| self.value(&arguments[index]))
            }
            Expr::Own(counter) => self.counter(self.scene.me.into(), *counter).into(),
            Expr::Counter(selector, counter) => self.sum(selector, &|eval, holder| eval.counter(holder, *counter)),
            Expr::Count(selector) => self.sum(selector, &|_, _| 1),
            Expr::Cost(selector) => {
                self.sum(selector, &|eval, card| card.card().map_or(0, |card| eval.total_cost(card)))
            }
            Expr::Test(selector, test) => self.any(selector, test).into(),
            Expr::EventIs(tag) => {
                self.event.is_some_and(|event| self.machine.has_tag(self.pack, event.tags, *tag)).into()
            }
            Expr::CounterIs(label) => self.counter_is(*label).into(),
            Expr::Let(slot) => self.machine.numbers[(run.floors.lets + slot) as usize],
            Expr::Intensity => self.event.map_or(Fraction::ONE, |event| event.intensity),
            Expr::Stacks => self.stacks().into(),
            Expr::Result => run.result.into(),
            Expr::X => self.scene.x.into(),
            Expr::Round => (self.machine.state.turn.round.max(1) as i32).into(),
            Expr::SoFar => self.scene.so_far,
            Expr::Game(value, arguments) => self.game_value(*value, arguments),
        }
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Fraction {
        let mut left = self.value(first);
        for (operator, right) in rest {
            match (operator, left.is_true()) {
                (Operator::And, false) | (Operator::Or, true) => return left.is_true().into(),
                _ => {}
            }
            let right = self.value(right);
            left = operator.apply(left, right).unwrap_or_else(|| self.range(left, right));
        }
        left
    }

    fn range(&mut self, one: Fraction, other: Fraction) -> Fraction {
        let (one, other) = (self.pack.whole(one), self.pack.whole(other));
        self.roll(|generator| generator.between(one, other)).into()
    }

    fn dice(&mut self, count: u32, sides: u32) -> Fraction {
        if !self.spend(count.into()) {
            return Fraction::ZERO;
        }
        Fraction::saturating(self.roll(|generator| (0..count).map(|_| 1 + i64::from(generator.below(sides))).sum()))
    }

    pub(super) fn roll<T>(&mut self, draw: impl FnOnce(&mut Generator) -> T) -> T {
        let own = &self.machine.state.generator;
        let generator = self.spent.generator.get_or_insert_with(|| own.clone());
        let drawn = draw(generator);
        if generator.drawn() != own.drawn() {
            self.spent.secret.get_or_insert(Secret::RandomDraw);
        }
        drawn
    }

    /// Counts steps, and says whether to go on. Past a limit any value will do, since the action fails.
    #[inline]
    pub(super) fn spend(&mut self, steps: i64) -> bool {
        self.spent.steps -= steps;
        self.spent.work -= steps;
        self.passed().is_none()
    }

    #[inline]
    pub fn passed(&self) -> Option<Limit> {
        match self.spent {
            Spent { too_deep: true, .. } => Some(Limit::Modifiers),
            Spent { steps: ..0, .. } => Some(Limit::Steps),
            Spent { work: ..0, .. } => Some(Limit::Work),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn peek(&mut self, thing: Thing) {
        if self.machine.is_secret(self.pack, thing) {
            self.spent.secret.get_or_insert(Secret::HiddenCard);
        }
    }

    fn sum(&mut self, selector: &Selector, of: &dyn Fn(&mut Self, Thing) -> i32) -> Fraction {
        let mut sum = 0;
        self.each(selector, &mut |eval, member| sum += i64::from(of(eval, member)));
        Fraction::saturating(sum)
    }

    fn stacks(&self) -> i32 {
        self.scene.status.map_or(0, |(holder, status)| self.machine.state.stored(holder, status))
    }

    fn counter_is(&self, label: Label) -> bool {
        let counter = self.event.and_then(|event| event.counter);
        counter.is_some_and(|counter| label.names(counter.0, &self.pack.counters[counter].about.tags))
    }

    fn game_value(&mut self, value: ValueId, arguments: &[Expr]) -> Fraction {
        let arguments: SmallVec<[_; 4]> = arguments.iter().map(|argument| self.value(argument)).collect();
        let reading =
            Reading { content: self.content, state: &self.machine.state, me: self.scene.me, arguments: &arguments };
        self.pack.registry.values[value].read(&reading)
    }
}

impl Label {
    pub(super) fn names(self, id: u32, tags: &[TagId]) -> bool {
        self.id == Some(id) || self.tag.is_some_and(|tag| tags.contains(&tag))
    }
}
