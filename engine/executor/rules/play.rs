//! One play of a card, an ability, an intent or a host's script: its opening question, its payment and its script.

use super::moves::place;
use super::{Adjust, Move, Opening, Payment, Playing, Way};
use crate::engine::base::{ScriptId, ZoneId};
use crate::engine::executor::live::Fork;
use crate::engine::executor::machine::{Eval, Flow, Machine, Pause, Run, Scene};
use crate::engine::language::{Position, Selector, Window};
use crate::engine::model::{BorrowedScript, Content, Pack, ParsedTokenSet, Script, ScriptRef};
use crate::engine::state::{Age, CardId, Cause, EntityId, FieldChange};

#[derive(Clone, Debug)]
pub(crate) struct Play {
    run: Run,
    /// That of the run, which later is a grant's. It is `None` for the host's.
    script: Option<ScriptRef>,
    stage: Stage,
    /// The answer to the opening question.
    target: Option<EntityId>,
    /// How many costs have been paid, and what they came to.
    paid: u32,
    total: i32,
    /// How many grants have begun, of those that the card had when the play began.
    begun: u32,
    grants: u32,
    /// Where the card was, and the age from which listeners came too late to hear CardPlayed.
    from: Option<ZoneId>,
    too_young: Age,
}

/// What is no card has only the first two, and `Script`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Ask,
    Pay,
    IncomingPlay,
    /// The script, and then each grant.
    Script,
    CardPlayed,
    Destination,
    CardMoved(ZoneId),
}

/// Plays what has been [checked](Opening::check), and comes to that payment.
#[inline(always)]
pub(crate) fn play(
    m: &mut Machine,
    content: &Content,
    opening: &Opening,
    payment: &Payment,
    host: Option<&ParsedTokenSet>,
) -> Flow {
    if m.is_resuming() {
        return resume(m, content, opening, payment, host);
    }
    let mut play = Play::new(m, &content.pack, opening, host);
    play.enter(m, &content.pack, opening, payment, host)?;
    play.finish(m, content, opening, payment, host)
}

#[cold]
#[inline(never)]
fn resume(
    m: &mut Machine,
    content: &Content,
    opening: &Opening,
    payment: &Payment,
    host: Option<&ParsedTokenSet>,
) -> Flow {
    m.unpark::<Play>().finish(m, content, opening, payment, host)
}

#[inline(always)]
fn script_of<'a>(held: &'a Option<ScriptRef>, host: Option<&'a ParsedTokenSet>) -> BorrowedScript<'a> {
    let script = held.as_ref().map(ScriptRef::borrowed).or(host.map(BorrowedScript::Host));
    script.unwrap_or(BorrowedScript::Content(ScriptId::EMPTY))
}

/// Puts a card in `play`, from where it goes to its destination unless something moves it first.
#[inline(always)]
pub(super) fn move_to_play(m: &mut Machine, pack: &Pack, cause: &Cause, card: CardId) {
    place(m, pack, cause, card, m.state()[card].owner, ZoneId::PLAY, Position::Usual);
    m.unmoved.push(card);
}

impl Play {
    #[inline(always)]
    fn new(m: &Machine, pack: &Pack, opening: &Opening, host: Option<&ParsedTokenSet>) -> Self {
        let state = m.state();
        let script = opening.script(pack, state, host);
        Self {
            script: if let Playing::Host(_) = opening.what { None } else { Some(script.to_owned()) },
            run: m.new_run(script, opening.origin(state), Scene::of(opening.me, opening.this())),
            stage: Stage::Ask,
            target: opening.target,
            paid: 0,
            total: 0,
            begun: 0,
            grants: 0,
            from: None,
            too_young: state.clock,
        }
    }

    #[inline(always)]
    fn enter(
        &mut self,
        m: &mut Machine,
        pack: &Pack,
        opening: &Opening,
        payment: &Payment,
        host: Option<&ParsedTokenSet>,
    ) -> Flow {
        let (me, script) = (opening.me, script_of(&self.script, host));
        opening.complete_scene(m.state(), payment, &mut self.run.scene);
        m.enter(pack, script, &mut self.run);
        match opening.what {
            Playing::Card(card, way) => {
                let it = &m.state()[card];
                (self.run.mortal, self.grants, self.from) = (Some(me), it.grants().len() as u32, it.zone());
                if way == Way::Unplayable {
                    self.stage = Stage::Destination;
                }
            }
            Playing::Ability(_, hook) => m.start_running(hook, me.into())?,
            Playing::Intent => self.run.mortal = Some(me),
            Playing::Host(_) => {}
        }
        m.keep_spends(&mut self.run, &payment.spends);
        let key = script.get(pack).opening_question.as_ref().and_then(Selector::question);
        if let (Some((_, key)), Some(_)) = (key, opening.target) {
            m.remember(me, key, opening.target);
        }
        Ok(())
    }

    /// Goes on to the end, or else parks.
    #[inline(always)]
    fn finish(
        &mut self,
        m: &mut Machine,
        content: &Content,
        opening: &Opening,
        payment: &Payment,
        host: Option<&ParsedTokenSet>,
    ) -> Flow {
        if let Err(pause) = self.advance(m, content, opening, payment, host) {
            return self.park(m, &content.pack, pause, host);
        }
        m.leave(&self.run);
        if let Playing::Ability(..) = opening.what {
            m.stop_running();
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn park(&self, m: &mut Machine, pack: &Pack, pause: Pause, host: Option<&ParsedTokenSet>) -> Flow {
        m.note_pause(pack, pause, script_of(&self.script, host), &self.run);
        m.park_for(pause, self.clone())
    }

    #[inline(always)]
    fn advance(
        &mut self,
        m: &mut Machine,
        content: &Content,
        opening: &Opening,
        payment: &Payment,
        host: Option<&ParsedTokenSet>,
    ) -> Flow {
        let (pack, me) = (&*content.pack, opening.me);
        if self.stage == Stage::Ask {
            let script = script_of(&self.script, host).get(pack);
            if let (Some(question), None) = (&script.opening_question, self.target) {
                self.target = ask_opening(m, content, &self.run, script, question, payment)?;
            }
            self.stage = Stage::Pay;
        }
        let card = if let Playing::Card(card, way) = opening.what { Some((card, way)) } else { None };
        if self.stage == Stage::Pay {
            while let Some(&(counter, amount)) = payment.costs.get(self.paid as usize) {
                m.operate(content, &mut self.run, Adjust::pay(me, counter, amount))?;
                (self.paid, self.total) = (self.paid + 1, self.total.saturating_add(amount));
            }
            self.stage = Stage::Script;
            if let Some((card, way @ (Way::FromHand | Way::Free))) = card {
                let cause = &self.run.agent.cause;
                m.ledger.set_field(pack, cause, FieldChange::x(m.state(), card, self.run.scene.x));
                if way == Way::FromHand && m.state().is_present(card.into()) {
                    move_to_play(m, pack, cause, card);
                }
                self.stage = Stage::IncomingPlay;
            }
        }
        if self.stage == Stage::IncomingPlay {
            let goes_on =
                self.open(m, content, Window::IncomingPlay, Age(u32::MAX))? || m.suppose(Fork::Cancelled, false);
            self.stage = if goes_on { Stage::Script } else { Stage::Destination };
        }
        while self.stage == Stage::Script {
            m.run_script(content, script_of(&self.script, host), &mut self.run)?;
            let Some((card, way)) = card else { return Ok(()) };
            if self.begun == self.grants || !self.begin_grant(m, pack, me, card)? {
                if way == Way::Replay {
                    return Ok(());
                }
                self.run.return_to(me);
                self.stage = Stage::CardPlayed;
            }
        }
        if self.stage == Stage::CardPlayed {
            self.open(m, content, Window::CardPlayed, self.too_young)?;
            self.stage = Stage::Destination;
        }
        card.map_or(Ok(()), |(card, _)| self.go_to_destination(m, content, card))
    }

    /// Says whether the play goes on.
    #[inline(always)]
    fn open(&mut self, m: &mut Machine, content: &Content, window: Window, too_young: Age) -> Flow<bool> {
        let heard = m.open(content, &mut self.run.agent, window, self.run.scene.me, self.total.into(), |event| {
            (event.target, event.from, event.to, event.too_young) =
                (self.target, self.from, Some(ZoneId::PLAY), too_young);
        });
        heard.map(|amount| amount.is_some())
    }

    /// A grant is a run of its own, but shares the play's answers. This says whether the card still has another.
    #[inline(never)]
    fn begin_grant(&mut self, m: &mut Machine, pack: &Pack, player: EntityId, card: CardId) -> Flow<bool> {
        let Some(grant) = m.state()[card].grants().get(self.begun as usize).cloned() else { return Ok(false) };
        let scene = Scene { x: self.run.scene.x, ..Scene::of(player, Some(card)) };
        m.enter_instead(pack, &mut self.run, grant.script.borrowed(), scene);
        self.run.start_after(grant.node);
        (self.script, self.begun) = (Some(grant.script), self.begun + 1);
        m.observe(|observer, _| observer.begin_grant());
        m.step().map(|()| true)
    }

    #[inline(always)]
    fn go_to_destination(&mut self, m: &mut Machine, content: &Content, card: CardId) -> Flow {
        let pack = &*content.pack;
        if self.stage == Stage::Destination {
            let zone = m.state()[card].destination.unwrap_or(pack.cards[m.state()[card].kind()].destination);
            m.ledger.set_field(pack, &self.run.agent.cause, FieldChange::destination(m.state(), card, None));
            let Some(place) = m.unmoved.iter().position(|&other| other == card) else { return Ok(()) };
            m.unmoved.swap_remove(place);
            self.stage = Stage::CardMoved(zone);
        }
        let Stage::CardMoved(zone) = self.stage else { return Ok(()) };
        m.operate(content, &mut self.run, Move::new(card, zone, Position::Usual, None)).map(drop)
    }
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
) -> Flow<Option<EntityId>> {
    let unchecked = &script.code[payment.spends.len()..script.opening_requirements as usize];
    let meets = |eval: &mut Eval<'_>| eval.meets(&run.scene, unchecked, &mut Payment::default()).is_ok();
    let goes_on = unchecked.is_empty() || m.evaluate(content, &run.agent.cause, meets)?;
    if goes_on { m.choose(content, run, question) } else { Ok(None) }
}
