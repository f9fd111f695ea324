//! Whether a card, an ability or a script can start: its cost, its opening requirements and its target.
//!
//! Listing the legal actions, beginning one and starting a queued play all ask here.

use smallvec::SmallVec;

use super::moves::has_room_to_play;
use super::{Concerns, Payment};
use crate::engine::base::{AbilityId, CounterId, Fraction, HookId, ScriptId};
use crate::engine::executor::machine::{Agent, Eval, Event, Limit, Machine, Scene, Tags, apart};
use crate::engine::language::{Selector, Topic, Window};
use crate::engine::model::{BorrowedScript, Cost, Origin, Pack, ParsedTokenSet, Script, Usage};
use crate::engine::state::{CardId, EntityId, GameState, Thing};

/// What is to be played, by whom, and with what answer to its opening question.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    pub what: Playing,
    pub me: EntityId,
    pub target: Option<EntityId>,
}

/// The scripts that stand by themselves, and so have an opening.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Playing {
    Card(CardId, Way),
    /// The `Activated` trigger of that status.
    Ability(CounterId, HookId),
    /// One of some `Abilities`. If an event is being responded to, this is a response.
    Use(AbilityId, Concerns),
    Intent,
    /// With that card as THIS. The host's action owns the script, so it is passed alongside as `host`.
    Host(Option<CardId>),
}

/// How a card comes to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    FromHand,
    /// From the hand too, inside a window.
    Response,
    /// Not at all: it is only asked whether it could be, from the hand and in its owner's turn.
    Supposed,
    /// By PLAY, which has moved it already, and pays nothing.
    Free,
    /// By PLAY, when it turns out that it cannot be. It only goes to its destination.
    Unplayable,
    /// By REPLAY, which runs only its script and grants.
    Replay,
}

/// What an opening goes by, looked up once.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    pub script: &'a Script,
    /// Those of a card or an ability, as written.
    pub costs: &'a [(CounterId, Cost)],
    pub usage: &'a Usage,
}

impl<'a> From<&'a Script> for Terms<'a> {
    #[inline(always)]
    fn from(script: &'a Script) -> Self {
        static USUAL: Usage = Usage { pay: None, response: Vec::new(), windows: Vec::new(), only_responds: false };
        Self { script, costs: &[], usage: &USUAL }
    }
}

/// Why a card, an ability or a script cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// With the modifier that says why, if one does.
    Forbidden(Option<HookId>),
    OnlyResponds,
    UsedUp,
    NoRoom,
    CannotAfford {
        counter: CounterId,
        needed: i64,
        has: i32,
    },
    /// That statement.
    Requirement(u32),
    /// That statement of that `Pay`.
    RequirementOfPay(ScriptId, u32),
    NoCandidate,
    NotACandidate,
    TakesNoTarget,
    OverLimit(Limit),
}

impl Opening {
    /// Its script. `own` is the host's for one of those, and for a card its own, if it has one.
    #[inline(always)]
    pub fn script<'a>(self, pack: &'a Pack, state: &GameState, own: Option<&'a ParsedTokenSet>) -> BorrowedScript<'a> {
        let id = match (own, self.what) {
            (Some(own), _) => return BorrowedScript::of_host(own),
            (None, Playing::Card(card, _)) => pack.cards[state[card].kind()].script,
            (None, Playing::Ability(_, hook)) if let Some(trigger) = pack.hooks[hook].trigger() => trigger.script,
            (None, Playing::Use(ability, _)) => pack.abilities[ability].script,
            (None, Playing::Intent)
                if let Some(place) = state[self.me].intent()
                    && let Some(intent) = pack.entities[state[self.me].kind()].intents.get(place) =>
            {
                intent.script
            }
            (None, Playing::Ability(..) | Playing::Intent | Playing::Host(_)) => ScriptId::EMPTY,
        };
        BorrowedScript::of_content(pack, id)
    }

    /// Those of what is not the host's, as long as the state is not written.
    #[inline(always)]
    pub fn terms<'a>(self, pack: &'a Pack, state: &'a GameState) -> Terms<'a> {
        let Playing::Card(card, _) = self.what else {
            let script = self.script(pack, state, None).script;
            let Playing::Use(ability, _) = self.what else { return script.into() };
            return Terms { script, costs: &pack.abilities[ability].cost, usage: &pack.abilities[ability].usage };
        };
        let card = &state[card];
        let defined = &pack.cards[card.kind()];
        let script = if let Some(own) = card.own_script() { own.script() } else { &pack.scripts[defined.script] };
        Terms { script, costs: &defined.cost, usage: &defined.usage }
    }

    #[inline(always)]
    pub(super) fn own_script(self, state: &GameState) -> Option<&ParsedTokenSet> {
        if let Playing::Card(card, _) = self.what { state[card].own_script() } else { None }
    }

    #[inline(always)]
    pub(super) fn origin(self, state: &GameState) -> Origin {
        match self.what {
            Playing::Card(card, _) => Origin::Card(state[card].kind()),
            Playing::Ability(status, _) => Origin::Status(status),
            Playing::Use(ability, _) => Origin::Ability(ability),
            Playing::Intent => Origin::Intent(state[self.me].kind(), state[self.me].intent.unwrap_or(0)),
            Playing::Host(_) => Origin::Host,
        }
    }

    #[inline(always)]
    pub fn this(self) -> Option<CardId> {
        match self.what {
            Playing::Card(card, _) | Playing::Use(_, Concerns::Card(card) | Concerns::Holder(card)) => Some(card),
            Playing::Ability(..) | Playing::Use(_, Concerns::Nothing) | Playing::Intent => None,
            Playing::Host(this) => this,
        }
    }

    /// What it counts as while it runs, if it is an ability or a response. Those nest, as triggers do.
    #[inline(always)]
    pub(super) fn while_running(self, pack: &Pack, state: &GameState) -> Option<(ScriptId, Thing)> {
        match self.what {
            Playing::Card(card, Way::Response) => Some((pack.cards[state[card].kind()].script, card.into())),
            Playing::Ability(..) | Playing::Use(..) => apart(self).uses(pack, state).map(|it| (it.script, it.holder)),
            Playing::Card(..) | Playing::Intent | Playing::Host(_) => None,
        }
    }

    /// What its script starts with, given what its X costs take.
    #[inline(always)]
    pub fn scene(self, pack: &Pack, m: &Machine, x: i32) -> Scene {
        let scene = Scene::of(self.me, self.this());
        match self.what {
            Playing::Card(_, Way::FromHand | Way::Free | Way::Supposed) => Scene { x, is_a_play: true, ..scene },
            Playing::Card(card, Way::Replay | Way::Unplayable) => {
                Scene { x: m.state()[card].x, is_a_play: true, ..scene }
            }
            Playing::Card(_, Way::Response) | Playing::Use(..) => apart(self).scene_in_any_window(pack, m, x),
            Playing::Ability(status, _) => activated(self.me, status),
            Playing::Intent | Playing::Host(_) => scene,
        }
    }

    #[inline(never)]
    fn scene_in_any_window(self, pack: &Pack, m: &Machine, x: i32) -> Scene {
        let used = self.used(pack, m.state());
        let status = used.and_then(|it| match pack.abilities[it.ability].origin {
            Origin::Status(status) => Some((it.holder, status)),
            _ => None,
        });
        let scene = Scene { x, status, is_a_play: used.is_none(), ..Scene::of(self.me, self.this()) };
        let Some(mut event) = m.responded_to().copied() else { return scene };
        event.turn_to(pack, m.state(), self.me.into());
        scene.hearing(&event)
    }

    /// Whether its opening requirements decide if it can start at all, and it needs a candidate to.
    #[inline(always)]
    pub(super) fn needs_check(self) -> bool {
        match self.what {
            Playing::Card(_, Way::Unplayable | Way::Replay) | Playing::Intent | Playing::Host(_) => false,
            Playing::Card(..) | Playing::Ability(..) | Playing::Use(..) => true,
        }
    }

    /// Whether it has its `Cost` and its `Pay` to pay.
    #[inline(always)]
    pub(super) fn pays(self) -> bool {
        matches!(self.what, Playing::Card(_, Way::FromHand | Way::Response | Way::Supposed) | Playing::Use(..))
    }

    /// Checks all of it, and works out what it will pay into a payment that is empty.
    #[inline(always)]
    pub fn check(self, eval: &mut Eval<'_>, terms: Terms<'_>, payment: &mut Payment) -> Result<(), Obstacle> {
        let mut checked = self.check_payment(eval, terms, payment);
        if checked.is_ok() {
            checked = self.check_target(eval, terms.script, payment.x);
        }
        if let Some(limit) = eval.exceeded_limit() { Err(Obstacle::OverLimit(limit)) } else { checked }
    }

    #[cold]
    pub fn can_start(self, eval: &mut Eval<'_>) -> bool {
        self.check(eval, self.terms(eval.pack(), eval.state()), &mut Payment::default()).is_ok()
    }

    /// Visits each target that it could start with, which for a script with no opening question is `None`.
    /// It says whether the limits let it see them all.
    #[inline(always)]
    pub fn each_target(self, eval: &mut Eval<'_>, mut visit: impl FnMut(Option<EntityId>)) -> bool {
        let terms @ Terms { script, .. } = self.terms(eval.pack(), eval.state());
        // Only requirements need to know what the price leaves.
        let x = if script.opening_requirements > 0 || terms.usage.pay.is_some() {
            apart(self).x_if_met(eval, apart(terms))
        } else {
            self.check_price(eval, terms, |_, _| {}).ok()
        };
        match (x, &script.opening_question) {
            (None, _) => {}
            (Some(_), None) => visit(None),
            (Some(x), Some(question)) => self.each_candidate(
                eval,
                question,
                x,
                #[inline(always)]
                move |target| visit(Some(target)),
            ),
        }
        eval.exceeded_limit().is_none()
    }

    #[cold]
    #[inline(never)]
    fn x_if_met(self, eval: &mut Eval<'_>, terms: Terms<'_>) -> Option<i32> {
        let mut payment = Payment::default();
        self.check_payment(eval, terms, &mut payment).ok().map(|()| payment.x)
    }

    /// Shows `pay` each cost, and gives what the X costs among them take.
    #[inline(always)]
    fn check_price(
        self,
        eval: &mut Eval<'_>,
        terms: Terms<'_>,
        mut pay: impl FnMut(CounterId, i32),
    ) -> Result<i32, Obstacle> {
        self.check_allowed(eval, terms.usage)?;
        if !self.pays() {
            return Ok(0);
        }
        self.each_cost(
            eval,
            terms.costs,
            #[inline(always)]
            |counter, needed, has| {
                if needed > has.max(0).into() {
                    return Err(Obstacle::CannotAfford { counter, needed, has });
                }
                pay(counter, needed as i32);
                Ok(())
            },
        )
    }

    /// All that does not hang on its price or its script.
    #[inline(always)]
    fn check_allowed(self, eval: &mut Eval<'_>, usage: &Usage) -> Result<(), Obstacle> {
        let (pack, state) = (eval.pack(), eval.state());
        let responds = match self.what {
            Playing::Card(_, Way::Unplayable | Way::Replay) | Playing::Intent | Playing::Host(_) => return Ok(()),
            Playing::Ability(_, hook) => return apart(self).check_activation(eval, hook),
            Playing::Card(_, way) => way == Way::Response,
            Playing::Use(..) => eval.machine().responded_to().is_some(),
        };
        if usage.only_responds && !responds {
            return Err(Obstacle::OnlyResponds);
        }
        eval.allows(self.value(state, [Topic::Playable, Topic::Usable])).map_err(Obstacle::Forbidden)?;
        match self.what {
            Playing::Card(card, Way::FromHand | Way::Response) if !has_room_to_play(state, pack, card) => {
                Err(Obstacle::NoRoom)
            }
            Playing::Use(..) => apart(self).check_uses(pack, state),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn check_activation(self, eval: &mut Eval<'_>, hook: HookId) -> Result<(), Obstacle> {
        let pack = eval.pack();
        let Some(trigger) = pack.hooks[hook].trigger().filter(|trigger| !trigger.is_plain) else { return Ok(()) };
        self.check_uses(pack, eval.state())?;
        let holds = eval.holds(&self.scene(pack, eval.machine(), 0), trigger.condition.as_ref());
        if holds { Ok(()) } else { Err(Obstacle::Forbidden(None)) }
    }

    fn check_uses(self, pack: &Pack, state: &GameState) -> Result<(), Obstacle> {
        if self.uses(pack, state).is_none_or(|uses| uses.has_one_left(state)) { Ok(()) } else { Err(Obstacle::UsedUp) }
    }

    /// Its price, and then its opening requirements on top of that.
    #[inline(always)]
    pub fn check_payment(self, eval: &mut Eval<'_>, terms: Terms<'_>, payment: &mut Payment) -> Result<(), Obstacle> {
        payment.x = self.check_price(eval, terms, |counter, amount| payment.costs.push((counter, amount)))?;
        if self.needs_check() && (terms.script.opening_requirements > 0 || terms.usage.pay.is_some()) {
            apart(self).check_requirements(eval, terms.script, terms.usage.pay.filter(|_| self.pays()), payment)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn check_requirements(
        self,
        eval: &mut Eval<'_>,
        script: &Script,
        pay: Option<ScriptId>,
        payment: &mut Payment,
    ) -> Result<(), Obstacle> {
        let (pack, state) = (eval.pack(), eval.state());
        let [own, of_pay] = [script, &pack.scripts[pay.unwrap_or(ScriptId::EMPTY)]]
            .map(|it| &it.code[..it.opening_requirements as usize]);
        // What a leader pays leaves its minion as much to SPEND.
        let is_mine =
            |(counter, _): &(_, i32)| self.payer(pack, state, *counter) == state.holder_of(pack, self.me, *counter);
        let owed: SmallVec<[_; 2]> = payment.costs.iter().copied().filter(is_mine).collect();
        let met = eval.meets(
            &self.scene(pack, eval.machine(), payment.x),
            own.iter().chain(of_pay),
            &owed,
            &mut payment.spends,
        );
        met.map_err(|obstacle| match (obstacle, pay.filter(|_| payment.spends.len() >= own.len())) {
            (Obstacle::Requirement(statement), Some(pay)) => Obstacle::RequirementOfPay(pay, statement),
            _ => obstacle,
        })
    }

    #[inline(always)]
    fn check_target(self, eval: &mut Eval<'_>, script: &Script, x: i32) -> Result<(), Obstacle> {
        match (&script.opening_question, self.target) {
            (None, Some(_)) => Err(Obstacle::TakesNoTarget),
            (Some(question), Some(target)) if !self.is_candidate(eval, question, x, target) => {
                Err(Obstacle::NotACandidate)
            }
            (Some(question), None) if self.needs_check() && !apart(self).has_candidate(eval, question, x) => {
                Err(Obstacle::NoCandidate)
            }
            (None, None) | (Some(_), _) => Ok(()),
        }
    }

    #[inline(always)]
    fn each_candidate(self, eval: &mut Eval<'_>, question: &Selector, x: i32, visit: impl FnMut(EntityId)) {
        let (pack, m) = (eval.pack(), eval.machine());
        eval.each_candidate(
            self.me,
            question,
            #[inline(always)]
            move || apart(self).scene(pack, m, x),
            visit,
        );
    }

    #[inline(always)]
    pub fn is_candidate(self, eval: &mut Eval<'_>, question: &Selector, x: i32, entity: EntityId) -> bool {
        let (pack, m) = (eval.pack(), eval.machine());
        eval.is_candidate(
            self.me,
            question,
            #[inline(always)]
            move || apart(self).scene(pack, m, x),
            entity,
        )
    }

    #[inline(never)]
    fn has_candidate(self, eval: &mut Eval<'_>, question: &Selector, x: i32) -> bool {
        if question.filter.is_none() {
            return eval.state().entities().any(|(entity, _)| self.is_candidate(eval, question, x, entity));
        }
        let mut found = false;
        self.each_candidate(eval, question, x, |_| found = true);
        found
    }
}

/// An ability runs as its status's trigger, in a window about its holder.
#[inline(never)]
fn activated(holder: EntityId, status: CounterId) -> Scene {
    let agent = Agent { tags: Tags::Of(Origin::Status(status)), ..Agent::GAME };
    let event = Event { target: None, ..Event::new(&agent, Window::Activated, holder, Fraction::ONE) };
    Scene { status: Some((holder.into(), status)), ..Scene::of(holder, None) }.hearing(&event)
}
