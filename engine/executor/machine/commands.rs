//! The instructions of commands: which operation each gives a recipient.
//!
//! Each is a function of its own with its operation inlined, so it is compiled for just that one.

use super::{Flow, Machine, Run};
use crate::engine::base::{CounterId, ZoneId};
use crate::engine::executor::command::handle;
use crate::engine::executor::rules::{Adjust, Damage, Drain, Draw, Gain, Gather, Heal, Move, first_living};
use crate::engine::language::{Handler, Position};
use crate::engine::model::{Content, Invocation};
use crate::engine::state::Thing;

/// A row has the function's name and further arguments, how it fires, and what a recipient must be. Its body makes
/// the operation from the recipient and its amount, or returns the result if there is nothing to do.
macro_rules! commands {
    ($($name:ident($($argument:ident: $type:ty),*) $fire:ident |$m:pat_param, $pack:pat_param, $run:pat_param, $who:pat_param, $amount:pat_param| $operation:expr;)*) => {$(
        #[inline(never)]
        pub(super) fn $name(m: &mut Machine, content: &Content, run: &mut Run, it: &Invocation, $($argument: $type),*) -> Flow {
            m.$fire(content, run, it, #[inline(always)] |m, run, who, index| {
                #[allow(irrefutable_let_patterns)]
                let $who = who else { return Ok(0) };
                let ($m, $pack, $run, $amount) = (&*m, &*content.pack, &*run, m.amount_for(run, it, index));
                let operation = $operation;
                m.operate(content, run, operation)
            })
        }
    )*};
}

commands! {
    damage() fire |_, _, _, Thing::Entity(who), amount| Damage::dealt(who, amount);
    lose_health() fire |_, _, _, Thing::Entity(who), amount| Damage::lost(who, amount);
    heal() fire |_, _, _, Thing::Entity(who), amount| Heal::new(who, amount);
    draw() fire_gathering |_, pack, _, Thing::Entity(who), amount| Draw::new(who, pack.count(amount));
    gain(counter: CounterId) fire |_, _, _, who, amount| Gain::new(who, counter, amount);
    set(counter: CounterId) fire |_, pack, _, who, amount| Adjust::set(who, counter, pack.whole(amount));
    remove(counter: CounterId) fire |_, pack, _, who, amount| Adjust::remove(who, counter, pack.whole(amount));
    remove_stacks() fire |_, pack, run, _, amount| {
        let Some((holder, status)) = run.scene.status else { return Ok(0) };
        Adjust::remove(holder, status, pack.whole(amount))
    };
    clear_stacks() fire |m, _, run, _, _| {
        let Some((holder, status)) = run.scene.status else { return Ok(0) };
        Adjust::remove(holder, status, run.scene.stacks(m.state()))
    };
    drain(pools: &[Option<CounterId>; 2]) fire |_, _, _, _, _| Drain::new(*pools);
    select() fire_gathering |_, pack, _, _, amount| Gather::Things(pack.count(amount));
}

#[inline(never)]
pub(super) fn move_cards(
    m: &mut Machine,
    content: &Content,
    run: &mut Run,
    it: &Invocation,
    zone: ZoneId,
    position: Position,
) -> Flow {
    m.fire(
        content,
        run,
        it,
        #[inline(always)]
        |m, run, who, _| {
            let Thing::Card(card) = who else { return Ok(0) };
            let owner = it.call.things.as_ref().map(|_| first_living(m, run.things));
            // With new owners named and none of them alive, nothing moves.
            if owner == Some(None) && !m.is_resuming() {
                return Ok(0);
            }
            m.operate(content, run, Move::new(card, zone, position, owner.flatten()))
        },
    )
}

#[inline(never)]
pub(super) fn call_handler(
    m: &mut Machine,
    content: &Content,
    run: &mut Run,
    it: &Invocation,
    handler: &Handler,
) -> Flow {
    m.fire_gathering(content, run, it, |m, run, who, index| handle(m, content, run, &it.call, handler, who, index))
}
