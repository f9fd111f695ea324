//! A checked script to instructions: each command's operation and operands, and where each jump leads.

use std::sync::Arc;

use crate::engine::base::{Fraction, ZoneId};
use crate::engine::language::{Basic, Meaning, Position, Registry, Sets};
use crate::engine::model::{Act, Alternative, Amount, Arg, Call, Instruction, Lowered, Node};

pub(super) fn lower(registry: &Registry, nodes: &[Node]) -> Box<[Lowered]> {
    let saves = scopes_that_save(nodes);
    let lowered = nodes.iter().zip(0..).map(|(node, at)| {
        let (instruction, skip_to) = match &node.act {
            Act::Call(call) => (command(registry, call), at + 1),
            Act::SetTarget(selector) => (Instruction::SetTarget(selector.clone()), at + 1),
            Act::Let(slot, value) => (Instruction::Let(*slot, value.clone()), at + 1),
            Act::As(tags) => (Instruction::As(tags.clone()), at + 1),
            Act::Modify(amount) => (Instruction::Modify(amount.clone()), at + 1),
            Act::Cancel => (Instruction::Cancel, at + 1),
            Act::Require(condition) => (Instruction::Require(condition.clone()), node.end),
            Act::Spend(amount, counter) => (Instruction::Spend(*counter, amount.clone()), node.end),
            Act::May => (Instruction::May, node.end),
            Act::Else => (Instruction::Else, node.end),
            Act::ChooseOne => (Instruction::ChooseOne(alternatives(nodes, at).collect()), node.end),
            Act::Repeat(count) => (Instruction::Repeat(count.clone()), node.end + 1),
            Act::ForEach(selector) => (Instruction::ForEach(selector.clone()), node.end + 1),
            Act::By(selector) => (Instruction::By(selector.clone()), node.end + 1),
            &Act::Delay { window, keeps_target, keeps_selection } => {
                (Instruction::Delay { window, keeps_target, keeps_selection }, node.end + 1)
            }
            Act::Grant => (Instruction::Grant, node.end + 1),
            Act::Reset => (Instruction::Jump, at + 1),
            Act::Finish => (Instruction::Jump, nodes.len() as u32 - 1),
            Act::Open { .. } => (Instruction::Open { saves: saves[node.end as usize] }, at + 1),
            Act::Close => (Instruction::Close { saves: saves[at as usize] }, at + 1),
            Act::Again(start) => (Instruction::Again(*start), at + 1),
            Act::Return => (Instruction::Return, at + 1),
        };
        let checks_deaths = matches!(
            node.act,
            Act::Call(_) | Act::SetTarget(_) | Act::Let(..) | Act::As(_) | Act::Modify(_) | Act::Cancel
        );
        Lowered { instruction, statement: node.statement, skip_to, checks_deaths }
    });
    let mut code: Box<[_]> = lowered.collect();
    for (node, at) in nodes.iter().zip(0..).filter(|(node, _)| matches!(node.act, Act::ChooseOne)) {
        alternatives(nodes, at).for_each(|it| code[nodes[it.start as usize].end as usize].skip_to = node.end);
    }
    code
}

/// For each node that ends something, whether a statement directly in that changes what a scope restores.
fn scopes_that_save(nodes: &[Node]) -> Vec<bool> {
    let mut saves = vec![false; nodes.len()];
    for node in nodes {
        let selects = matches!(&node.act, Act::Call(call) if call.sets.is_some_and(Sets::is_selection));
        saves[node.end as usize] |= selects || matches!(node.act, Act::SetTarget(_) | Act::As(_));
    }
    saves
}

/// The scopes after the CHOOSEONE at that place.
fn alternatives(nodes: &[Node], at: u32) -> impl Iterator<Item = Alternative> {
    let alternative = move |start: u32| {
        let Act::Open { requirements, .. } = nodes[start as usize].act else { return None };
        Some(Alternative { start, requirements })
    };
    std::iter::successors(alternative(at + 1), move |before| alternative(nodes[before.start as usize].end + 1))
}

fn command(registry: &Registry, call: &Arc<Call>) -> Instruction {
    let (arguments, call) = (&call.arguments, call.clone());
    let amount = arguments.iter().find_map(|argument| match argument {
        Arg::Constant(amount) => Some(Amount::Constant(*amount)),
        Arg::Amount(_) => Some(Amount::Varying),
        _ => None,
    });
    let given = amount.unwrap_or(Amount::Constant(Fraction::ZERO));
    let counter = |place: usize| arguments.get(place).and_then(Arg::counter);
    // An optional counter that was left out leaves nothing to do.
    let with_counter =
        |instruction: fn(_, _, _) -> _, call| counter(1).map_or(Instruction::Jump, |it| instruction(it, call, given));
    let basic = match &registry.commands[call.command].meaning {
        Meaning::Basic(basic) => basic,
        Meaning::Handler(handler) => return Instruction::Handle(call, handler.clone()),
        // The linker gives a keyword a node of its own.
        Meaning::Keyword(_) => return Instruction::Jump,
    };
    match basic {
        Basic::Damage => Instruction::Damage(call, given),
        Basic::LoseHealth => Instruction::LoseHealth(call, given),
        Basic::Heal => Instruction::Heal(call, given),
        Basic::Draw => Instruction::Draw(call, given),
        Basic::Gain => with_counter(Instruction::Gain, call),
        Basic::Set => with_counter(Instruction::Set, call),
        Basic::Remove => with_counter(Instruction::Remove, call),
        Basic::RemoveStacks => Instruction::RemoveStacks(call, amount),
        Basic::Drain => Instruction::Drain(call, [counter(0), counter(1)]),
        Basic::Move => {
            let position = Position::of_keyword(arguments.get(1).and_then(Arg::keyword));
            Instruction::Move(position, arguments.first().and_then(Arg::zone).unwrap_or(ZoneId::DECK), call)
        }
        Basic::Select => Instruction::Select(call, amount.unwrap_or(Amount::Constant(i32::MAX.into()))),
    }
}
