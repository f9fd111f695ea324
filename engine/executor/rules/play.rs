//! One play of a card, an ability, an intent or a host's script: its opening question, its payment and its script.

use super::grants::run_grants;
use super::moves::move_to_play;
use super::paying::run_pay;
use super::{Adjust, Move, Opening, Payment, Playing, Way};
use crate::engine::base::{Fraction, ScriptId, ZoneId};
use crate::engine::executor::live::Fork;
use crate::engine::executor::machine::{Eval, Event, Machine, Pausable, Pause, Run};
use crate::engine::language::{Position, Selector, Window};
use crate::engine::model::{BorrowedScript, Content, Cost, Origin, Pack, ParsedTokenSet, Script, ScriptRef};
use crate::engine::state::{Age, Audience, CardId, EntityId, FieldChange};

/// How far a play has got, apart from its run.
#[derive(Clone, Copy, Debug)]
struct Play {
    /// Its target is the answer to the opening question, once there is one.
    opening: Opening,
    stage: Stage,
    /// How many costs have been paid, and what they came to.
    paid: u32,
    total: i64,
    /// How many grants the card had when the play began.
    grants: u32,
    /// The `Pay` that it has to run.
    pay: Option<ScriptId>,
    /// Where the card was, and the age from which listeners came too late to hear CardPlayed.
    from: Option<ZoneId>,
    too_young: Age,
}

/// What is no card or ability only asks, and then runs its script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Ask,
    Cost,
    Pay,
    IncomingPlay,
    Script,
    Grants,
    /// For an ability, AbilityUsed.
    CardPlayed,
    Destination,
    CardMoved,
}

#[derive(Clone, Debug)]
pub(crate) struct ParkedPlay {
    play: Play,
    script: ScriptRef,
    run: Run,
}

/// Plays what has been [checked](Opening::check), and comes to that payment.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn play(
    m: &mut Machine,
    content: &Content,
    opening: &Opening,
    payment: &Payment,
    host: Option<&ParsedTokenSet>,
) -> Pausable {
    match opening.what {
        _ if m.is_resuming() => resume(m, content, payment),
        Playing::Card(card, Way::FromHand) => play_from_hand(m, content, card, opening, payment),
        Playing::Host(this) => play_hosts(m, content, this, opening, host),
        Playing::Intent => play_intent(m, content, opening),
        Playing::Card(..) | Playing::Ability(..) | Playing::Use(..) => play_any(m, content, opening, payment),
    }
}

// Each common sort of play has a function of its own, in which the compiler leaves out the stages of the others.

#[inline(never)]
fn play_from_hand(m: &mut Machine, content: &Content, card: CardId, opening: &Opening, payment: &Payment) -> Pausable {
    if m.state()[card].own_effects.is_some() {
        return play_any(m, content, opening, payment);
    }
    start(m, content, Opening { what: Playing::Card(card, Way::FromHand), ..*opening }, payment, None)
}

#[inline(never)]
fn play_hosts(
    m: &mut Machine,
    content: &Content,
    this: Option<CardId>,
    opening: &Opening,
    host: Option<&ParsedTokenSet>,
) -> Pausable {
    start(m, content, Opening { what: Playing::Host(this), ..*opening }, Payment::NOTHING, host)
}

#[inline(never)]
fn play_intent(m: &mut Machine, content: &Content, opening: &Opening) -> Pausable {
    start(m, content, Opening { what: Playing::Intent, ..*opening }, Payment::NOTHING, None)
}

#[inline(never)]
fn play_any(m: &mut Machine, content: &Content, opening: &Opening, payment: &Payment) -> Pausable {
    let own = opening.own_script(m.state()).cloned();
    start(m, content, *opening, payment, own.as_ref())
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn start(
    m: &mut Machine,
    content: &Content,
    opening: Opening,
    payment: &Payment,
    own: Option<&ParsedTokenSet>,
) -> Pausable {
    let (state, me) = (m.state(), opening.me);
    let script = opening.script(&content.pack, state, own);
    let (origin, too_young) = (opening.origin(state), state.clock);
    let pay = content.pack.usage_of(origin).filter(|_| opening.pays()).and_then(|usage| usage.pay);
    let mut play = Play { opening, stage: Stage::Ask, paid: 0, total: 0, grants: 0, pay, from: None, too_young };
    // A card from the hand shows when it comes to `play`.
    let is_in_hand = matches!(opening.what, Playing::Card(_, Way::FromHand | Way::Response));
    let seen_by = if is_in_hand { Audience::Nobody } else { m.seen_by(&content.pack, opening.this()) };
    let mut run = m.new_run(script, origin, seen_by, opening.scene(&content.pack, m, payment.x));
    m.enter(script, &mut run);
    match opening.what {
        Playing::Card(card, way) => {
            let it = &m.state()[card];
            (run.mortal, play.grants, play.from) = (Some(me), it.grants().len() as u32, it.zone());
            if way == Way::Unplayable {
                play.stage = Stage::Destination;
            }
        }
        Playing::Intent => run.mortal = Some(me),
        Playing::Ability(..) | Playing::Use(..) => m.hide_status(&content.pack, &mut run),
        Playing::Host(_) => {}
    }
    if let Some((script, holder)) = opening.while_running(&content.pack, m.state()) {
        m.start_running(script, holder)?;
    }
    if opening.needs_check() && !payment.spends.is_empty() {
        let own = payment.spends.len().min(script.script.opening_requirements as usize);
        m.set_opening_spends(&mut run, &payment.spends[..own]);
    }
    if opening.target.is_some()
        && let Some(question) = &script.script.opening_question
        && let Some((_, key)) = question.question()
    {
        m.remember(me, key, opening.target);
    }
    play.finish(m, content, script, &mut run, payment)
}

#[cold]
#[inline(never)]
fn resume(m: &mut Machine, content: &Content, payment: &Payment) -> Pausable {
    let ParkedPlay { play, script, mut run } = m.unpark();
    play.finish(m, content, script.borrowed(&content.pack), &mut run, payment)
}

/// X is what an X cost took, which is less than was reckoned if a trigger has taken some since.
#[cold]
fn fall_short(pack: &Pack, run: &mut Run, cost: u32, by: i32) {
    let costs = match run.agent.cause.origin {
        Origin::Card(kind) => &pack.cards[kind].cost,
        Origin::Ability(ability) => &pack.abilities[ability].cost,
        _ => return,
    };
    if let Some((_, Cost::X)) = costs.get(cost as usize) {
        run.scene.x -= by;
    }
}

impl Play {
    /// Goes on to the end, or else parks.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn finish(
        mut self,
        m: &mut Machine,
        content: &Content,
        script: BorrowedScript<'_>,
        run: &mut Run,
        payment: &Payment,
    ) -> Pausable {
        if let Err(pause) = self.advance(m, content, script, run, payment) {
            return park(m, &content.pack, pause, self, script, run);
        }
        // What turns out to be unplayable was never announced.
        if m.is_recording() && !matches!(self.opening.what, Playing::Card(_, Way::Unplayable)) {
            m.record_end(run);
        }
        m.leave(run);
        if let Playing::Ability(..) | Playing::Use(..) | Playing::Card(_, Way::Response) = self.opening.what {
            m.stop_running();
        }
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn advance(
        &mut self,
        m: &mut Machine,
        content: &Content,
        script: BorrowedScript<'_>,
        run: &mut Run,
        payment: &Payment,
    ) -> Pausable {
        if self.stage == Stage::Ask {
            if let (Some(question), None) = (&script.script.opening_question, self.opening.target) {
                self.opening.target = ask_opening(m, content, run, script.script, question, payment)?;
            }
            if m.is_recording() {
                m.record_play(&content.pack, self.opening, run);
            }
            if let Playing::Ability(..) | Playing::Use(..) = self.opening.what
                && let Some(uses) = self.opening.uses(&content.pack, m.state())
            {
                uses.count_one(m, &content.pack, &run.agent.cause)?;
            }
            self.stage = Stage::Cost;
        }
        let (pack, me) = (&*content.pack, self.opening.me);
        let (card, way) = match self.opening.what {
            Playing::Card(card, way) => (card, way),
            Playing::Use(..) => return self.use_ability(m, content, script, run, payment),
            Playing::Ability(..) | Playing::Intent | Playing::Host(_) => return m.run_script(content, &script, run),
        };
        if self.stage == Stage::Cost {
            self.pay_cost(m, content, run, payment)?;
            self.stage = Stage::Script;
            if let Way::FromHand | Way::Response | Way::Free = way {
                m.ledger.set_field(pack, &run.agent.cause, FieldChange::x(m.state(), card, run.scene.x));
                self.stage = Stage::Pay;
                // A trigger of the payment may have removed the card, or filled `play`.
                if way != Way::Free
                    && m.state().is_present(card.into())
                    && !move_to_play(m, pack, &run.agent.cause, card)
                    && !m.suppose(Fork::Cancelled, false)
                {
                    self.stage = Stage::Destination;
                }
                run.agent.cause.seen_by = m.seen_by(pack, Some(card));
            }
        }
        if self.stage == Stage::Pay {
            self.pay_further(m, content, script, run, payment)?;
            self.stage = Stage::IncomingPlay;
        }
        if self.stage == Stage::IncomingPlay {
            let aimed_at = self.opening.target;
            let goes_on =
                self.open(m, content, run, Window::IncomingPlay, Age::NEVER)? || m.suppose(Fork::Cancelled, false);
            if self.opening.target != aimed_at
                && let Some((_, key)) = script.script.opening_question.as_ref().and_then(Selector::question)
            {
                m.change_answer(run, key, self.opening.target);
            }
            if m.is_recording() {
                m.record_aim(self.opening, goes_on);
            }
            self.stage = if goes_on { Stage::Script } else { Stage::Destination };
        }
        if self.stage == Stage::Script {
            m.run_script(content, &script, run)?;
            if way == Way::Response {
                m.take_response(run);
            }
            self.stage = Stage::Grants;
        }
        if self.stage == Stage::Grants {
            if self.grants > 0 {
                run_grants(m, content, run, me, card, self.grants, self.too_young)?;
            }
            if way == Way::Replay {
                return Ok(());
            }
            run.return_to(me);
            self.stage = Stage::CardPlayed;
        }
        if self.stage == Stage::CardPlayed {
            self.open(m, content, run, Window::CardPlayed, self.too_young)?;
            self.stage = Stage::Destination;
        }
        if self.stage == Stage::CardMoved {
            return m.resume_operation(content, run).map(drop);
        }
        let it = &m.state()[card];
        let zone = it.destination.unwrap_or(pack.cards[it.kind()].destination);
        if it.destination.is_some() {
            m.ledger.set_field(pack, &run.agent.cause, FieldChange::destination(m.state(), card, None));
            m.ledger.note_destination(card, Audience::Everyone);
        }
        let Some(place) = m.unmoved.iter().position(|&other| other == card) else { return Ok(()) };
        m.unmoved.swap_remove(place);
        self.stage = Stage::CardMoved;
        m.operate(content, run, Move::new(card, zone, Position::Usual, None)).map(drop)
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn use_ability(
        &mut self,
        m: &mut Machine,
        content: &Content,
        script: BorrowedScript<'_>,
        run: &mut Run,
        payment: &Payment,
    ) -> Pausable {
        if self.stage == Stage::Cost {
            self.pay_cost(m, content, run, payment)?;
            self.stage = Stage::Pay;
        }
        if self.stage == Stage::Pay {
            self.pay_further(m, content, script, run, payment)?;
            self.stage = Stage::Script;
        }
        if self.stage == Stage::Script {
            m.run_script(content, &script, run)?;
            m.take_response(run);
            run.return_to(self.opening.me);
            self.stage = Stage::CardPlayed;
        }
        self.open(m, content, run, Window::AbilityUsed, self.too_young).map(drop)
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn pay_cost(&mut self, m: &mut Machine, content: &Content, run: &mut Run, payment: &Payment) -> Pausable {
        for &(counter, amount) in &payment.costs[self.paid as usize..] {
            let payer = self.opening.payer(&content.pack, m.state(), counter);
            let paid = m.operate(content, run, Adjust::pay(payer, counter, amount))?;
            if paid != amount {
                fall_short(&content.pack, run, self.paid, amount - paid);
            }
            (self.paid, self.total) = (self.paid + 1, self.total + i64::from(paid));
        }
        Ok(())
    }

    /// Its `Pay`, if it has one.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn pay_further(
        self,
        m: &mut Machine,
        content: &Content,
        script: BorrowedScript<'_>,
        run: &mut Run,
        payment: &Payment,
    ) -> Pausable {
        let Some(pay) = self.pay else { return Ok(()) };
        run_pay(m, content, pay, run, script.script, payment).map(|()| m.take_response(run))
    }

    /// Says whether the play goes on. REDIRECT may have changed its target.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn open(
        &mut self,
        m: &mut Machine,
        content: &Content,
        run: &mut Run,
        window: Window,
        too_young: Age,
    ) -> Pausable<bool> {
        let Self { total, from, opening: Opening { target, .. }, .. } = *self;
        let detail = move |event: &mut Event| {
            (event.intensity, event.target, event.too_young) = (Fraction::saturating(total), target, too_young);
            (event.from, event.to) = (from, Some(ZoneId::PLAY));
        };
        let (about, aim) = ((window, run.scene.me, Fraction::ONE), |event: &Event| self.opening.target = event.target);
        m.open_and_read(content, &mut run.agent, about, detail, aim).map(|amount| amount.is_some())
    }
}

#[cold]
#[inline(never)]
fn park(m: &mut Machine, pack: &Pack, pause: Pause, play: Play, script: BorrowedScript<'_>, run: &Run) -> Pausable {
    m.note_pause(pack, pause, script, run);
    m.park_for(pause, ParkedPlay { play, script: script.hold(), run: run.clone() })
}

/// Asks the opening question, unless a requirement that has yet to be checked will stop the script before it matters.
#[inline(never)]
fn ask_opening(
    m: &mut Machine,
    content: &Content,
    run: &Run,
    script: &Script,
    question: &Selector,
    payment: &Payment,
) -> Pausable<Option<EntityId>> {
    let unchecked = script.code.get(payment.spends.len()..script.opening_requirements as usize).unwrap_or_default();
    let meets = |eval: &mut Eval<'_>| eval.would_meet(&run.scene, unchecked);
    let goes_on = unchecked.is_empty() || m.evaluate(content, &run.agent.cause, meets)?;
    if goes_on { m.choose(content, run, question) } else { Ok(None) }
}
