//! Runs the `Pay` of a card or an ability.

use super::Payment;
use crate::engine::base::ScriptId;
use crate::engine::executor::machine::{Machine, Pausable, Run};
use crate::engine::model::{BorrowedScript, Content, Place, Script};

#[derive(Clone, Debug)]
pub(crate) struct ParkedPay(Run);

/// It is a run of its own, which starts as `play` will. That then gets its names, and what it made of any event.
#[cold]
#[inline(never)]
pub(super) fn run_pay(
    m: &mut Machine,
    content: &Content,
    pay: ScriptId,
    play: &mut Run,
    script: &Script,
    payment: &Payment,
) -> Pausable {
    let (pack, pay) = (&*content.pack, BorrowedScript::of_content(&content.pack, pay));
    let (origin, seen_by) = (play.agent.cause.origin, play.agent.cause.seen_by);
    let fresh = |m: &mut Machine| {
        m.start_running(pay.id, play.scene.me.into())?;
        let mut run = m.new_run(pay, origin, seen_by, play.scene.clone());
        run.mortal = play.mortal;
        m.enter(pay, &mut run);
        m.set_opening_spends(&mut run, payment.spends.get(script.opening_requirements as usize..).unwrap_or_default());
        Ok(ParkedPay(run))
    };
    let run = m.perform(fresh, |m, ParkedPay(run)| {
        m.run_script(content, &pay, run).inspect_err(|pause| m.note_pause(pack, *pause, pay, run))?;
        Ok(run.clone())
    })?;
    // A script that the host has put in the place of the card's own knows no such names.
    for (slot, &theirs) in (0..).zip(&pay.script.hands_on).filter(|_| script.place == Place::Script(origin)) {
        m.set_slot(&play.scene, slot, m.slot(&run.scene, theirs));
    }
    let known_to = m.ledger.secrets.course.values;
    play.scene.event = run.scene.event;
    m.leave(&run);
    m.ledger.note_value(known_to);
    m.stop_running();
    Ok(())
}
