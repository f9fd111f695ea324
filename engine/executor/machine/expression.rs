//! Works out expressions. That changes nothing: what it draws and spends is committed afterwards, if at all.

use smallvec::SmallVec;

use super::once::Remembered;
use super::{Limit, Machine, Pausable, Pause, Run, Scene, Tags};
use crate::engine::base::{CounterId, Fraction, limits};
use crate::engine::executor::CommandError;
use crate::engine::language::{Expr, Function, Label, Selector, Test};
use crate::engine::model::{Content, Pack};
use crate::engine::state::{Audience, Cause, EntityId, GameState, Generator, Thing};
use crate::engine::syntax::Operator;

/// One look at a game.
pub(crate) struct Eval<'a> {
    pub content: &'a Content,
    pub(super) machine: &'a Machine,
    /// What IT and OUTER stand for.
    pub(super) it: Thing,
    pub(super) outer: Thing,
    /// What is left of the limits.
    pub(super) steps: i64,
    pub(super) work: i64,
    /// How often it has looked at what [varies](Eval::vary).
    pub(super) varied: u32,
    /// What few expressions need, which is set up at its first use.
    pub(super) extras: Option<Extras>,
}

#[derive(Default)]
pub(super) struct Extras {
    /// A copy of the game's, once something has been drawn.
    generator: Option<Generator>,
    /// Who can see all the cards that have been read, and those that were before anything was drawn.
    pub read: Audience,
    read_first: Option<Audience>,
    /// It has read a link of cards. Whether that has hidden members must make no difference.
    pub follows_link: bool,
    /// A modifier's VALUE.
    pub so_far: Fraction,
    /// What is being worked out: the keys of modifiers' topics, and the numbers of cards for IS PLAYABLE, which are
    /// all lower. Then how deep their expressions nest together.
    pub open: SmallVec<[u32; 4]>,
    pub depth: u32,
    pub too_deep: bool,
    /// What a game's own Rust has failed with.
    pub failure: Option<CommandError>,
    pub remembered: Remembered,
}

impl Machine {
    /// For looking at the game from outside any action, with limits of its own.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn query<'a>(&'a self, content: &'a Content) -> Eval<'a> {
        Eval::new(content, self, content.pack.settings.step_limit.into(), limits::WORK)
    }

    /// Works something out within the action's limits, and commits what that drew and spent.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn evaluate<T>(
        &mut self,
        content: &Content,
        cause: &Cause,
        work_out: impl FnOnce(&mut Eval<'_>) -> T,
    ) -> Pausable<T> {
        let (steps, work) = self.meter.left();
        let mut eval = Eval::new(content, self, steps, work);
        let value = work_out(&mut eval);
        let (steps, work) = (steps - eval.steps, work - eval.work);
        if let Some(extras) = &mut eval.extras {
            self.commit(cause, extras)?;
        }
        self.steps(steps)?;
        self.work(work as usize)?;
        Ok(value)
    }

    fn commit(&mut self, cause: &Cause, extras: &mut Extras) -> Pausable {
        let Extras { read, read_first, too_deep, follows_link, .. } = *extras;
        if follows_link {
            self.ledger.secrets.has_followed_link = true;
            self.ledger.note_value(Audience::Nobody);
        }
        if let Some(generator) = extras.generator.take() {
            self.ledger.note_read(read_first.unwrap_or(read));
            self.ledger.roll_value(cause, |own| *own = generator);
        }
        self.ledger.note_read(read);
        match extras.failure.take() {
            Some(error) => Err(self.fail(error)),
            None if too_deep => Err(Pause::OverLimit(Limit::Modifiers)),
            None => Ok(()),
        }
    }

    #[inline(never)]
    pub(super) fn value(&mut self, content: &Content, run: &Run, expr: &Expr) -> Pausable<Fraction> {
        self.evaluate(content, &run.agent.cause, |eval| eval.compound_value(&run.scene, expr))
    }

    /// With IT standing for that recipient.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn value_for(&mut self, content: &Content, run: &Run, expr: &Expr, it: Thing) -> Pausable<Fraction> {
        self.evaluate(content, &run.agent.cause, |eval| {
            eval.it = it;
            eval.compound_value(&run.scene, expr)
        })
    }
}

impl<'a> Eval<'a> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn new(content: &'a Content, machine: &'a Machine, steps: i64, work: i64) -> Self {
        let nobody = Thing::Entity(EntityId(0));
        Self { content, machine, it: nobody, outer: nobody, steps, work, varied: 0, extras: None }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn pack(&self) -> &'a Pack {
        &self.content.pack
    }

    /// Readies a query for something else, which has steps of its own but only the work that is left.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn start_afresh(&mut self) {
        self.steps = self.pack().settings.step_limit.into();
        if self.extras.is_some() {
            std::hint::cold_path();
            self.extras = None;
        }
    }

    /// The same for the next of a list, which keeps what has been read and remembered.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn start_on_next(&mut self) {
        self.steps = self.pack().settings.step_limit.into();
        if let Some(extras) = &mut self.extras {
            std::hint::cold_path();
            (extras.generator, extras.too_deep, extras.failure) = Default::default();
        }
    }

    pub fn work_left(&self) -> i64 {
        self.work
    }

    /// Counts work that is no step.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn add_work(&mut self, amount: usize) {
        self.work -= amount as i64;
    }

    pub fn machine(&self) -> &'a Machine {
        self.machine
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn state(&self) -> &'a GameState {
        self.machine.state()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Most operands are plain numbers, which need no call.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn value(&mut self, scene: &Scene, expr: &Expr) -> Fraction {
        if let Expr::Number(number) = expr { *number } else { self.compound_value(scene, expr) }
    }

    /// Whatever takes more than a look is a call of its own, which keeps this one's frame empty.
    fn compound_value(&mut self, scene: &Scene, expr: &Expr) -> Fraction {
        self.work -= 1;
        match expr {
            Expr::Negate(inner) => self.then(scene, inner, |value| -value),
            Expr::Not(inner) => self.then(scene, inner, |value| (!value.is_true()).into()),
            Expr::Chain(first, rest) => self.chain(scene, first, rest),
            Expr::Function(function, arguments) => self.function(scene, *function, arguments),
            _ => self.operand(scene, expr),
        }
    }

    /// It is apart from the operators, which nest seven times as deep, so that their frames are small in a debug build.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn operand(&mut self, scene: &Scene, expr: &Expr) -> Fraction {
        match expr {
            Expr::Negate(_) | Expr::Not(_) | Expr::Chain(..) | Expr::Function(..) => self.compound_value(scene, expr),
            Expr::Number(number) => *number,
            Expr::Dice { count, sides } => self.dice(*count, *sides),
            Expr::Chance(percent) => self.chance(scene, percent),
            Expr::Own(counter) => self.own_counter(scene.me, *counter),
            Expr::Index(members) => self.sum(scene, members, |eval, member| eval.place_of(member).0),
            Expr::Score(members) => self.score_of_all(scene, members),
            Expr::Aggregate(aggregate, each) => self.aggregate(scene, *aggregate, each),
            Expr::EmptyPiles(zone) => self.empty_piles(scene, *zone),
            Expr::Counter(members, counter) => self.counter_of_all(scene, members, *counter),
            Expr::Count(members) => self.sum(scene, members, |_, _| 1),
            Expr::Cost(cards) => self.sum(scene, cards, |eval, card| card.card().map_or(0, |it| eval.total_cost(it))),
            Expr::Test(members, test) => self.test(scene, members, test),
            Expr::EventIs(label) => self.event_is(scene, *label),
            Expr::CounterIs(label) => self.counter_is(scene, *label),
            Expr::Let(slot) => self.machine.slot(scene, *slot),
            Expr::Intensity => scene.event.as_ref().map_or(Fraction::ZERO, |event| event.intensity),
            Expr::Stacks => self.stacks(scene),
            Expr::Result => Fraction::saturating(scene.result),
            Expr::X => scene.x.into(),
            Expr::Round => (self.state().turn.round.max(1) as i32).into(),
            Expr::SoFar => {
                self.vary();
                self.extras.as_ref().map_or(Fraction::ZERO, |extras| extras.so_far)
            }
            Expr::Game(value, arguments) => self.game_value(scene, *value, arguments),
            Expr::Holds(command, arguments) => self.game_requirement(scene, *command, arguments),
        }
    }

    #[inline(never)]
    fn then(&mut self, scene: &Scene, inner: &Expr, apply: impl FnOnce(Fraction) -> Fraction) -> Fraction {
        apply(self.value(scene, inner))
    }

    #[inline(never)]
    fn stacks(&self, scene: &Scene) -> Fraction {
        let Some((holder, status)) = scene.status else { return Fraction::ZERO };
        self.state().counters(holder).get(status).into()
    }

    /// It is not shared, so the table has none to go by.
    #[inline(never)]
    fn own_counter(&mut self, me: EntityId, counter: CounterId) -> Fraction {
        if self.state()[me].is_table() { Fraction::ZERO } else { self.counter(me.into(), counter).into() }
    }

    #[inline(never)]
    fn counter_of(&mut self, holder: impl Into<Thing>, counter: CounterId) -> Fraction {
        self.counter(holder.into(), counter).into()
    }

    #[inline(never)]
    fn counter_of_all(&mut self, scene: &Scene, members: &Selector, counter: CounterId) -> Fraction {
        match self.only_at_hand(scene, members) {
            // Each is compiled apart, so that an entity's has no code for cards.
            Some(Thing::Entity(holder)) => self.counter_of(holder, counter),
            Some(Thing::Card(holder)) => self.counter_of(holder, counter),
            None => self.sum(scene, members, move |eval, holder| eval.counter(holder, counter).into()),
        }
    }

    #[inline(never)]
    fn chain(&mut self, scene: &Scene, first: &Expr, rest: &[(Operator, Expr)]) -> Fraction {
        let mut left = self.value(scene, first);
        self.work -= rest.len() as i64;
        for (operator, right) in rest {
            if let (Operator::And, false) | (Operator::Or, true) = (operator, left.is_true()) {
                return left.is_true().into();
            }
            let right = self.value(scene, right);
            left = self.combine(left, *operator, right);
        }
        left
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn combine(&mut self, left: Fraction, operator: Operator, right: Fraction) -> Fraction {
        if let Some(value) = operator.apply(left, right) { value } else { self.range(left, right) }
    }

    #[inline(never)]
    fn function(&mut self, scene: &Scene, function: Function, arguments: &[Expr]) -> Fraction {
        self.work -= arguments.len() as i64;
        function.apply(arguments.len(), |index| self.value(scene, &arguments[index]))
    }

    #[inline(never)]
    fn range(&mut self, one: Fraction, other: Fraction) -> Fraction {
        let (one, other) = (self.pack().wide(one), self.pack().wide(other));
        Fraction::saturating(self.roll(|generator| generator.between(one, other)))
    }

    /// A roll from 1 to 100 decides, unless it is the one that the percentage covers only in part.
    #[inline(never)]
    fn chance(&mut self, scene: &Scene, percent: &Expr) -> Fraction {
        let roll = Fraction::saturating(self.roll(|generator| generator.against_a_mark(100)));
        let (covered, of) = (self.value(scene, percent) - roll + Fraction::ONE).parts();
        (covered >= of || covered > 0 && self.roll(|generator| generator.against_a_mark(of)) <= covered).into()
    }

    #[inline(never)]
    fn dice(&mut self, count: u32, sides: u32) -> Fraction {
        if !self.spend(count.into()) {
            return Fraction::ZERO;
        }
        Fraction::saturating(self.roll(|generator| generator.dice(count, sides)))
    }

    pub(super) fn roll<T>(&mut self, draw: impl FnOnce(&mut Generator) -> T) -> T {
        self.vary();
        let (own, extras) = (&self.state().generator, self.extras());
        let generator = extras.generator.get_or_insert_with(|| own.clone());
        let drawn = draw(generator);
        if generator.drawn() != own.drawn() {
            extras.read_first.get_or_insert(extras.read);
        }
        drawn
    }

    /// Who can see all the cards that it has read.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn read(&self) -> Audience {
        self.extras.as_ref().map_or(Audience::Everyone, |extras| extras.read)
    }

    /// Counts steps, and says whether to go on. Past a limit any value will do, since the action fails.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn spend(&mut self, steps: i64) -> bool {
        self.steps -= steps;
        self.work -= steps;
        self.is_within_limits()
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn is_within_limits(&self) -> bool {
        self.steps | self.work >= 0
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn exceeded_limit(&self) -> Option<Limit> {
        (!self.is_within_limits()).then(|| self.limit())
    }

    #[cold]
    fn limit(&self) -> Limit {
        match &self.extras {
            Some(Extras { too_deep: true, .. }) => Limit::Modifiers,
            _ if self.steps < 0 => Limit::Steps,
            _ => Limit::Work,
        }
    }

    #[inline(never)]
    fn sum(&mut self, scene: &Scene, members: &Selector, of: impl Fn(&mut Self, Thing) -> i64) -> Fraction {
        self.once(members, members.varies, |eval| {
            let mut sum = 0i64;
            eval.each(scene, members, |eval, member| sum = sum.saturating_add(of(eval, member)));
            Fraction::saturating(sum)
        })
    }

    #[inline(never)]
    fn test(&mut self, scene: &Scene, members: &Selector, test: &Test) -> Fraction {
        if let (Some(member), false) = (self.only_at_hand(scene, members), matches!(test, Test::Among(_))) {
            self.work -= 1;
            return (self.is_within_limits() && self.is(scene, member, test, &[])).into();
        }
        let varies = members.varies || matches!(test, Test::Among(others) if others.varies);
        self.once(members, varies, |eval| eval.any(scene, members, test).into())
    }

    #[inline(never)]
    fn event_is(&self, scene: &Scene, label: Label) -> Fraction {
        let (pack, Some(event)) = (self.pack(), &scene.event) else { return Fraction::ZERO };
        if label.tag.is_some_and(|tag| self.machine.tags(pack, event.tags).contains(&tag)) {
            return Fraction::ONE;
        }
        let Tags::Coming { kind, .. } = event.tags else { return Fraction::ZERO };
        std::hint::cold_path();
        pack.entities[kind].about.is(kind.0, label).into()
    }

    #[inline(never)]
    fn counter_is(&self, scene: &Scene, label: Label) -> Fraction {
        let counter = scene.event.as_ref().and_then(|event| event.counter);
        counter.is_some_and(|counter| self.pack().counters[counter].about.is(counter.0, label)).into()
    }
}
