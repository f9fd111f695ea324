//! Plays cards, and runs the scripts that stand by themselves: abilities, intents and the host's.

use super::group::Group;
use super::opening::Price;
use super::question::Answer;
use super::run::Run;
use super::script::Owed;
use super::turns::{Queued, Turns};
use super::{Flow, Frame, Machine, Position, Stages};
use crate::engine::base::{CounterId, Fraction, HookId, ZoneId};
use crate::engine::language::{Base, Selector, Window};
use crate::engine::model::{Content, Origin, Pack, ParsedTokenSet, Script, ScriptRef};
use crate::engine::state::{Age, CardId, Cause, EntityId};

/// A play whose run has been entered.
#[derive(Clone, Copy, Debug)]
pub(super) struct Play {
    card: CardId,
    player: EntityId,
    manner: Manner,
    stages: Stages,
    /// The next cost to pay, and later the next grant to run.
    next: u32,
    /// Those that the card had when the play began.
    grants: u32,
    too_young: Age,
    from: Option<ZoneId>,
    target: Option<EntityId>,
    paid: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Manner {
    FromHand,
    Queued,
    Replay,
}

/// An ability, an intent or a host's script whose run has been entered.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Solo(Stages);

// The stages of a play that others skip to.
const SCRIPT: u8 = 3;
const DESTINATION: u8 = 7;
const END: u8 = 8;

impl Machine {
    /// The play has been checked, and comes to that price.
    pub fn begin_play(
        &mut self,
        pack: &Pack,
        card: CardId,
        player: EntityId,
        target: Option<EntityId>,
        price: &Price,
    ) -> Flow {
        let play = self.enter_card(pack, card, player, Manner::FromHand)?;
        self.keep_opening(pack, price, target);
        self.frames.extend([Frame::Turns(Turns::after_action()), Frame::Play(play)]);
        Ok(())
    }

    /// The ability has been checked, and comes to that price.
    pub fn begin_ability(
        &mut self,
        pack: &Pack,
        holder: EntityId,
        status: CounterId,
        ability: HookId,
        target: Option<EntityId>,
        price: &Price,
    ) -> Flow {
        self.events.push(self.activation(holder, status));
        self.enter_trigger(pack, &pack.hooks[ability], holder.into())?;
        self.keep_opening(pack, price, target);
        self.frames.extend([Frame::Turns(Turns::after_action()), Frame::Solo(Solo::default())]);
        Ok(())
    }

    /// The target has been checked.
    #[inline]
    pub fn begin_script(
        &mut self,
        pack: &Pack,
        script: ParsedTokenSet,
        me: EntityId,
        this: Option<CardId>,
        target: Option<EntityId>,
    ) -> Flow {
        let key = question_key(script.script());
        self.enter(pack, ScriptRef::Host(script), Origin::Host, me, this)?;
        self.answers.extend(key.filter(|_| target.is_some()).map(|key| Answer { key, asker: me, pick: target }));
        self.frames.push(Frame::Turns(Turns::after_action()));
        self.frames.push(Frame::Solo(Solo::default()));
        Ok(())
    }

    /// Begins and resolves a host's script whose opening question, if it has one, `target` answers.
    #[inline(always)]
    pub fn run_at_once(
        &mut self,
        content: &Content,
        held: &ScriptRef,
        me: EntityId,
        this: Option<CardId>,
        target: Option<EntityId>,
    ) -> Flow {
        let (script, mut owed) = (held.get(&content.pack), Owed::Nothing);
        self.enter_lent(script, Origin::Host, me, this)?;
        if let Some(key) = question_key(script) {
            self.answers.push(Answer { key, asker: me, pick: target });
        }
        let mut flow = self.run_nodes(content, held, &mut owed);
        if flow.is_ok() {
            self.leave();
            flow = self.take_turns(content, Turns::after_action());
        } else {
            self.park_host_script(held, owed);
        }
        if flow.is_err() {
            self.frames.reverse();
        }
        flow
    }

    #[cold]
    fn park_host_script(&mut self, script: &ScriptRef, owed: Owed) {
        self.outer_runs.first_mut().unwrap_or(&mut self.run).script = script.clone();
        self.frames.extend([Frame::Script(owed), Frame::Solo(Solo(Stages(1))), Frame::Turns(Turns::after_action())]);
    }

    /// Runs an entity's intent out of turn, as a preview does.
    pub fn begin_intent(&mut self, pack: &Pack, entity: EntityId) -> Flow {
        self.enter_intent(pack, entity)?;
        self.frames.extend([Frame::Turns(Turns::after_action()), Frame::Solo(Solo::default())]);
        Ok(())
    }

    pub(super) fn enter_intent(&mut self, pack: &Pack, entity: EntityId) -> Flow {
        let (kind, intent) = (self.state[entity].kind(), self.state[entity].intent.unwrap_or(0));
        let script = pack.entities[kind]
            .intents
            .get(intent as usize)
            .map_or(ScriptRef::EMPTY, |it| ScriptRef::Content(it.script));
        self.enter(pack, script, Origin::Intent(kind, intent), entity, None)?;
        self.run.mortal = Some(entity);
        Ok(())
    }

    fn enter_card(&mut self, pack: &Pack, card: CardId, player: EntityId, manner: Manner) -> Flow<Play> {
        let it = &self.state[card];
        let (grants, too_young, from) = (it.grants().len() as u32, self.state.clock, it.zone());
        self.enter(pack, self.script_of(pack, card), Origin::Card(it.kind()), player, Some(card))?;
        (self.run.mortal, self.run.x) = (Some(player), self.state[card].x);
        Ok(Play {
            card,
            player,
            manner,
            stages: Stages::default(),
            next: 0,
            grants,
            too_young,
            from,
            target: None,
            paid: 0,
        })
    }

    /// Keeps what the check worked out, so that it is worked out only once.
    fn keep_opening(&mut self, pack: &Pack, price: &Price, target: Option<EntityId>) {
        price.spends.iter().for_each(|&amount| self.numbers.push(Fraction::from(amount)));
        price.costs.iter().for_each(|&(_, amount)| self.numbers.push(Fraction::from(amount)));
        (self.run.floors.amounts, self.run.checked, self.run.x) =
            (self.numbers.len() as u32, price.spends.len() as u32, price.x);
        self.keep_answer(pack, target);
    }

    fn keep_answer(&mut self, pack: &Pack, target: Option<EntityId>) {
        if let (Some(key), Some(_)) = (question_key(self.run.script.get(pack)), target) {
            self.answers.push(Answer { key, asker: self.run.env.me, pick: target });
        }
    }

    /// Asks the opening question, unless it has its answer or the script will stop before it matters.
    #[inline]
    fn ask_opening(&mut self, content: &Content) -> Flow<Option<EntityId>> {
        let Some(key) = question_key(self.run.script.get(&content.pack)) else { return Ok(None) };
        if let Some(answer) = self.remembered(key) {
            return Ok(answer);
        }
        self.with_script(|machine, script| {
            let script = script.get(&content.pack);
            let unchecked = &script.nodes[machine.run.checked as usize..script.opening_requirements as usize];
            let goes_on = unchecked.is_empty()
                || machine.evaluate(content, |eval| eval.meets(unchecked, &[], &mut |_| {}).is_ok())?;
            machine.ask_for(content, script.opening_question.as_ref().filter(|_| goes_on))
        })?;
        Ok(self.remembered(key).flatten())
    }

    #[inline]
    pub(super) fn solo(&mut self, content: &Content, mut solo: Solo) -> Flow {
        let flow = self.solo_stages(content, &mut solo.0);
        self.park(flow, || Frame::Solo(solo))
    }

    #[inline(always)]
    fn solo_stages(&mut self, content: &Content, stages: &mut Stages) -> Flow {
        if stages.0 == 0 {
            self.ask_opening(content)?;
        }
        if stages.reach(0) {
            self.run_script(content, Owed::Nothing)?;
        }
        if self.run.event.is_some() {
            self.events.pop();
        }
        self.leave();
        Ok(())
    }

    pub(super) fn queue_play(&mut self, pack: &Pack, card: CardId, replay: bool) -> Flow {
        if !replay {
            self.move_to_play(pack, card);
        }
        self.queue.push_back(Queued::Play { card, player: self.run.env.me, target: self.run.env.target, replay });
        self.achieved(0)
    }

    fn move_to_play(&mut self, pack: &Pack, card: CardId) {
        self.place(pack, card, self.state[card].owner, ZoneId::PLAY, Position::Usual);
        self.unmoved.push(card);
    }

    pub(super) fn play_queued(
        &mut self,
        content: &Content,
        card: CardId,
        player: EntityId,
        targets: Group,
        replay: bool,
    ) -> Flow {
        let pack = &*content.pack;
        // A card that removes itself can still be replayed.
        if !self.state.is_present(if replay { player.into() } else { card.into() }) {
            return Ok(());
        }
        let mut play = self.enter_card(pack, card, player, if replay { Manner::Replay } else { Manner::Queued })?;
        self.step()?;
        let (price, target) = self.evaluate(content, |eval| {
            let machine = eval.machine;
            let script = machine.run.script.get(&content.pack);
            let price = (!replay && machine.state[player].is_alive())
                .then(|| eval.price(card, script, true).ok().filter(|_| eval.check_target(script, None, true).is_ok()));
            let mut targets = machine.members(&targets).iter().filter_map(|target| target.entity());
            let target = script
                .opening_question
                .as_ref()
                .and_then(|question| targets.find(|&it| eval.is_candidate(question, it)));
            (price.flatten(), target)
        })?;
        match price {
            Some(price) => self.keep_opening(pack, &price, target),
            None if replay => self.keep_answer(pack, target),
            None => play.stages = Stages(DESTINATION),
        }
        self.play(content, play)
    }

    pub(super) fn play(&mut self, content: &Content, mut play: Play) -> Flow {
        let flow = self.play_stages(content, &mut play);
        self.park(flow, || Frame::Play(play))
    }

    #[inline(always)]
    fn play_stages(&mut self, content: &Content, play: &mut Play) -> Flow {
        let (pack, card) = (&*content.pack, play.card);
        if play.stages.0 == 0 {
            play.target = self.ask_opening(content)?;
            play.stages = Stages(if play.manner == Manner::Replay { SCRIPT } else { 1 });
        }
        if play.stages.0 == 1 {
            self.pay_costs(content, play)?;
        }
        if play.stages.reach(2) {
            self.write_x(pack, card, self.run.x);
            if play.manner == Manner::FromHand && self.state.is_present(card.into()) {
                self.move_to_play(pack, card);
            }
            self.announce_play(content, Window::IncomingPlay, *play)?;
        }
        if play.stages.reach(SCRIPT) {
            play.next = 0;
            if self.verdict.is_none() && play.manner != Manner::Replay {
                play.stages = Stages(DESTINATION);
            } else {
                self.run_script(content, Owed::Nothing)?;
            }
        }
        while play.stages.0 == SCRIPT + 1 && play.next < play.grants {
            play.next += 1;
            self.run_grant(content, play)?;
        }
        if play.stages.reach(5) {
            self.return_to_card(play);
            play.stages = Stages(if play.manner == Manner::Replay { END } else { 6 });
        }
        if play.stages.reach(6) {
            self.announce_play(content, Window::CardPlayed, *play)?;
        }
        if play.stages.reach(DESTINATION) {
            let zone = self.state[card].destination.unwrap_or(pack.cards[self.state[card].kind()].destination);
            self.destine(pack, card, None);
            if let Some(place) = self.unmoved.iter().position(|&other| other == card) {
                self.unmoved.remove(place);
                self.move_card(content, card, self.state[card].owner, zone, Position::Usual)?;
            }
        }
        self.leave();
        Ok(())
    }

    fn pay_costs(&mut self, content: &Content, play: &mut Play) -> Flow {
        let Origin::Card(kind) = self.run.cause.origin else { return Ok(()) };
        let first = self.run.floors.opening + self.run.checked;
        while first + play.next < self.run.floors.amounts {
            let amount = self.numbers[(first + play.next) as usize].floor();
            let (counter, _) = content.pack.cards[kind].cost[play.next as usize];
            (play.next, play.paid) = (play.next + 1, play.paid.saturating_add(amount));
            self.pay(content, counter, amount)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn announce_play(&mut self, content: &Content, window: Window, play: Play) -> Flow {
        self.open_before(content, window, play.player, play.paid.into(), |event| {
            (event.target, event.from, event.to) = (play.target, play.from, Some(ZoneId::PLAY));
            if window == Window::CardPlayed {
                event.too_young = play.too_young;
            }
        })
    }

    /// A grant is a run of its own, but shares the play's answers.
    fn run_grant(&mut self, content: &Content, play: &Play) -> Flow {
        let Some(grant) = self.state[play.card].grants().get(play.next as usize - 1).cloned() else { return Ok(()) };
        let Run { cause: Cause { origin, .. }, x, floors, .. } = self.run;
        // `leave` keeps the answers that lie below a run's floor.
        self.run.floors.answers = self.answers.len() as u32;
        self.leave();
        self.enter(&content.pack, grant.script, origin, play.player, Some(play.card))?;
        (self.run.at, self.run.mortal, self.run.x) = (grant.node + 1, Some(play.player), x);
        self.run.floors.answers = floors.answers;
        self.step()?;
        self.run_script(content, Owed::Nothing)
    }

    /// What follows the script is the card's own doing, whatever BY or AS the script ended in.
    fn return_to_card(&mut self, play: &Play) {
        let run = &mut self.run;
        (run.env.me, run.env.tags) = (play.player, super::window::Tags::Of(run.cause.origin));
        (run.cause.actor, run.cause.statement, run.token.unreported) = (Some(play.player), Cause::NO_STATEMENT, false);
    }
}

#[inline]
fn question_key(script: &Script) -> Option<crate::engine::language::QuestionKey> {
    match script.opening_question {
        Some(Selector { base: Base::Chosen(_, key), .. }) => Some(key),
        _ => None,
    }
}
