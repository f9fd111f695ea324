//! The instructions of commands: which operation each gives a recipient.
//!
//! Each is a function of its own with its operation inlined, so it is compiled for just that one.

use super::{Machine, Pausable, Run};
use crate::engine::base::{CounterId, ZoneId};
use crate::engine::executor::command::handle;
use crate::engine::executor::rules::{Adjust, Damage, Drain, Draw, Gain, Gather, Heal, Move, QueuePlay};
use crate::engine::language::{Handler, Position};
use crate::engine::model::{Content, Invocation, Until};
use crate::engine::state::Thing;

/// A row has the function's name and further arguments, and how it fires. Then come patterns for the machine, the pack,
/// the run, the recipient and its amount, and the operation that is made of those.
macro_rules! commands {
    ($(
        $name:ident($($argument:ident: $type:ty),*) $fire:ident
        |$m:pat_param, $pack:pat_param, $run:pat_param, $who:pat_param, $amount:pat_param| $operation:expr;
    )*) => {$(
        #[inline(never)]
        pub(super) fn $name(
            m: &mut Machine, content: &Content, run: &mut Run, it: &Invocation, $($argument: $type),*
        ) -> Pausable {
            m.$fire(content, run, it, go_on(content), #[inline(always)] move |m, run, who, index| {
                #[allow(irrefutable_let_patterns)]
                let $who = who else { return Ok(0) };
                let ($m, $pack, $run, $amount) = (&*m, &*content.pack, &*run, m.amount_for(run, it, index));
                let operation = $operation;
                m.start(content, run, operation)
            })
        }
    )*};
}

/// What paused in one of these was its operation.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn go_on(content: &Content) -> impl Fn(&mut Machine, &mut Run, Thing, u32) -> Pausable<i32> {
    |m, run, _, _| m.resume_operation(content, run)
}

commands! {
    damage() fire |_, _, _, Thing::Entity(who), amount| Damage::dealt(who, amount);
    lose_health() fire |_, _, _, Thing::Entity(who), amount| Damage::lost(who, amount);
    heal() fire |_, _, _, Thing::Entity(who), amount| Heal::new(who, amount);
    draw() fire_gathering |_, pack, _, Thing::Entity(who), amount| Draw::new(who, pack.count(amount));
    gain(counter: CounterId) fire |_, _, _, who, amount| Gain::new(who, counter, amount);
    lend(counter: CounterId, until: Until) fire |m, _, run, who, amount| {
        Gain::new(who, counter, amount).until(m.loan_of(run, until))
    };
    set(counter: CounterId) fire |_, pack, _, who, amount| Adjust::set(who, counter, pack.wide(amount));
    remove(counter: CounterId) fire |_, pack, _, who, amount| Adjust::remove(who, counter, pack.wide(amount));
    remove_stacks() fire |_, pack, run, _, amount| {
        let Some((holder, status)) = run.scene.status else { return Ok(0) };
        Adjust::remove(holder, status, pack.wide(amount))
    };
    clear_stacks() fire |_, _, run, _, _| {
        let Some((holder, status)) = run.scene.status else { return Ok(0) };
        Adjust::clear(holder, status)
    };
    drain(pools: &[Option<CounterId>; 2]) fire |_, _, _, _, _| Drain::new(*pools);
    select() fire_gathering |_, pack, _, _, amount| Gather::Argument(pack.count(amount));
    replay() fire |_, _, _, Thing::Card(card), _| QueuePlay::replay(card);
    move_cards(zone: ZoneId, position: Position, gives: bool) fire |m, _, run, Thing::Card(card), _| {
        let owner = if gives { m.first_living(run.argument) } else { None };
        if gives && owner.is_none() {
            return Ok(0);
        }
        Move::new(card, zone, position, owner)
    };
}

#[inline(never)]
pub(super) fn call_handler(
    m: &mut Machine,
    content: &Content,
    run: &mut Run,
    it: &Invocation,
    handler: &Handler,
) -> Pausable {
    let go_on = |m: &mut Machine, run: &mut Run, who, index| handle(m, content, run, it, handler, who, index);
    let selection = run.scene.selection;
    m.fire_gathering(content, run, it, go_on, |m, run, who, index| {
        if m.reaches(&it.call, who) { go_on(m, run, who, index) } else { Ok(0) }
    })?;
    if let Some(slot) = it.unpicked {
        m.name_unpicked(run, slot, selection);
    }
    Ok(())
}
