//! What the machine tells its recording, if it has one.

use super::{Event, Impact, Open, Operation, Part, Play, Trigger, Way};
use crate::engine::base::{Fraction, ZoneId};
use crate::engine::executor::command::{Op, Operation as _};
use crate::engine::executor::machine::{ExecutableToken, Machine, Pausable, Run};
use crate::engine::executor::rules::{self, Opening, Playing};
use crate::engine::language::Window;
use crate::engine::model::{BorrowedScript, Content, Pack};
use crate::engine::state::{Thing, Whereabouts};

impl Machine {
    fn innermost(&mut self) -> Option<&mut Open> {
        self.recording.as_mut()?.open.last_mut()
    }

    fn record_beginning(&mut self, part: Part, event: Option<Event>) {
        let at = self.ledger.written();
        if let Some(recording) = &mut self.recording {
            recording.begin(at, part, event);
        }
    }

    /// A card from the hand counts as seen where it is about to lie.
    #[cold]
    pub(crate) fn record_play(&mut self, pack: &Pack, opening: Opening, run: &Run) {
        let (mut cause, Opening { what, me: player, target }) = (run.agent.cause, opening);
        let (way, is_public) = match what {
            Playing::Card(_, rules::Way::Free) => (Way::Free, false),
            Playing::Card(_, rules::Way::Replay) => (Way::Replay, false),
            Playing::Card(card, way) => {
                cause.seen_by = self.state().audience_at(pack, card, player, Whereabouts::In(ZoneId::PLAY));
                (if way == rules::Way::Response { Way::Response } else { Way::Usual }, true)
            }
            Playing::Use(..) if self.responded_to().is_some() => (Way::Response, false),
            Playing::Use(..) | Playing::Ability(..) | Playing::Intent | Playing::Host(_) => (Way::Usual, false),
        };
        let (ability, way_seen_by) = (opening.used(pack, self.state()), self.ledger.secrets.course.way);
        let play = Play { player, cause, ability, target, way, is_public, way_seen_by };
        self.record_beginning(Part::Run(None), Some(Event::Play(play)));
        self.begin_impact(Impact::meant(Operation::Play, target.unwrap_or(player), 1));
    }

    /// IncomingPlay is over. A play that goes on as it was meant has no impact.
    #[cold]
    pub(crate) fn record_aim(&mut self, opening: Opening, goes_on: bool) {
        let receiver = opening.target.unwrap_or(opening.me).into();
        self.innermost().and_then(|it| it.impact.take_if(|it| goes_on && it.recipient == receiver));
        self.end_impact(Some((receiver, goes_on.into())), goes_on.into());
    }

    #[cold]
    pub(crate) fn record_trigger(&mut self, pack: &Pack, run: &Run) {
        let Some(event) = &run.scene.event else { return };
        let (way_seen_by, heard_by) = (self.ledger.secrets.course.way, self.event_seen_by(pack, event));
        let trigger = Trigger { cause: run.agent.cause, window: event.window, way_seen_by, heard_by };
        self.record_beginning(Part::Run(None), Some(Event::Trigger(trigger)));
    }

    /// A play or a trigger is over, and is about to be left.
    #[cold]
    pub(crate) fn record_end(&mut self, run: &Run) {
        let at = self.ledger.written();
        self.recording.iter_mut().for_each(|it| it.end_run(at));
        if let (Some(event), Some(Open { impact: Some(impact), .. })) = (&run.scene.event, self.innermost()) {
            let aim =
                event.target.filter(|_| event.window == Window::IncomingPlay).map_or(impact.receiver, Thing::from);
            if event.cancelled || aim != impact.receiver {
                (impact.stopped_by, impact.receiver) = (Some(run.agent.cause), aim);
            }
        }
    }

    /// A window has been cancelled for good.
    #[cold]
    pub(crate) fn record_cancel(&mut self) {
        if let Some(Open { impact: Some(impact), .. }) = self.innermost() {
            let is_draw = impact.operation == Operation::Draw;
            let left = if is_draw { impact.amount.parts().0 - 1 } else { 0 };
            (impact.amount, impact.cancelled) = (Fraction::saturating(left), left == 0);
        }
    }

    /// The innermost play or trigger goes on with that script.
    #[cold]
    pub(crate) fn record_script(&mut self, script: &BorrowedScript<'_>) {
        if let Some(Open { part: Part::Run(running), .. }) = self.innermost() {
            *running = Some(script.hold());
        }
    }

    /// The run's statement has its recipients and amounts.
    #[cold]
    pub(crate) fn record_statement(&mut self, pack: &Pack, run: &Run) {
        let Some(recording) = &self.recording else { return };
        let token = match recording.open.last() {
            Some(Open { part: Part::Run(Some(script)), .. }) if recording.has_room() => {
                Some(self.describe(pack, script.get(pack), run, ExecutableToken::blank()))
            }
            _ => None,
        };
        self.record_beginning(Part::Statement, token.map(Event::Statement));
    }

    #[cold]
    pub(crate) fn record_end_of_statement(&mut self) {
        let at = self.ledger.written();
        self.recording.iter_mut().for_each(|it| it.end_statement(at));
    }

    /// A command turns to the recipient at that place, which has an impact even if no operation gives it one.
    #[cold]
    pub(crate) fn record_recipient(&mut self, who: Thing, place: u32) {
        if let Some(Open { event: Some(Event::Statement(token)), impact, .. }) = self.innermost() {
            let meant = token.amounts(place as usize).first().copied().unwrap_or_default();
            *impact = Some(Impact::meant(Operation::Other, who, meant));
        }
    }

    /// It is done with that one. SELF only stands in where a command has no recipients.
    #[cold]
    pub(crate) fn record_result(&mut self, result: i32) {
        if let Some(Open { event: Some(Event::Statement(token)), impact, .. }) = self.innermost() {
            impact.take_if(|it| token.recipients().is_empty() && !it.cancelled);
            self.end_impact(None, result);
        }
    }

    /// Starts an operation of the innermost statement, and keeps what it is meant to do.
    #[cold]
    #[inline(never)]
    pub(crate) fn start_recorded(&mut self, content: &Content, run: &mut Run, operation: Op) -> Pausable<i32> {
        if let (Some(Open { part: Part::Statement, .. }), Some(meant)) = (self.innermost(), operation.meant()) {
            self.begin_impact(meant);
        }
        self.go_on_with(content, run, operation)
    }

    /// One operation may be carried out by another, as a gain is.
    fn begin_impact(&mut self, meant: Impact) {
        if let Some(Open { impact, .. }) = self.innermost() {
            *impact = impact.filter(|it| it.operation != Operation::Other).or(Some(meant));
        }
    }

    /// An operation has made its change, and its after-windows are about to open.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn note_impact(&mut self, receiver: impl Into<Thing>, amount: i64, result: i32) {
        if self.is_recording() {
            self.record_impact(Some((receiver.into(), amount)), result);
        }
    }

    /// Paying for a play is no impact of it, and a handler may have more operations to come.
    #[cold]
    pub(crate) fn record_impact(&mut self, reached: Option<(Thing, i64)>, result: i32) {
        if let Some(Open { impact: Some(impact), .. }) = self.innermost()
            && !matches!(impact.operation, Operation::Play | Operation::Other)
        {
            self.end_impact(reached, result);
        }
    }

    fn end_impact(&mut self, reached: Option<(Thing, i64)>, result: i32) {
        let (at, values_seen_by) = (self.ledger.written(), self.ledger.secrets.course.values);
        let Some(recording) = &mut self.recording else { return };
        let has_room = recording.has_room();
        let Some(Open { event, impact, .. }) = recording.open.last_mut() else { return };
        let Some(mut impact) = impact.take().filter(|_| has_room && event.is_some()) else { return };
        if let Some((receiver, amount)) = reached {
            (impact.receiver, impact.amount) = (receiver, Fraction::saturating(amount));
        } else if let Operation::Emit(_) = impact.operation {
            impact.amount = result.into();
        }

        recording.mark(at, Event::Impact(Impact { result, values_seen_by, ..impact }));
    }
}
