//! A checked script to instructions: each command's operation and operands, and where each jump leads.

use std::sync::Arc;

use crate::engine::base::{CounterId, ZoneId};
use crate::engine::language::{
    Base, Basic, BoundCommand, Expr, Known, Meaning, Position, Registry, Selector, Sets, Sort,
};
use crate::engine::model::{
    Act, Alternative, Amounts, Arg, AtHand, Call, Instruction, Invocation, Lasting, Lowered, Node, Recipients, Script,
};
use crate::engine::syntax::Operator;

pub(super) fn lower(registry: &Registry, script: &Script) -> Box<[Lowered]> {
    let (nodes, saves) = (&script.nodes[..], scopes_that_save(&script.nodes));
    let governors = for_the_run(nodes);
    let lowered = nodes.iter().zip(0..).map(|(node, at)| {
        let (instruction, skip_to) = match &node.act {
            Act::Call(call) => (command(registry, call, script.unpicked), at + 1),
            Act::SetTarget(selector) => (Instruction::SetTarget(selector.clone()), at + 1),
            Act::Let(slot, value) => (Instruction::Let(*slot, value.clone()), at + 1),
            Act::Name(slot, members) => (Instruction::Name(*slot, members.clone()), at + 1),
            Act::Until(until) => (Instruction::Until(until.slot), at + 1),
            Act::As(tags) => (Instruction::As(tags.clone()), at + 1),
            Act::Modify(amount) => (Instruction::Modify(amount.clone()), at + 1),
            Act::Cancel => (Instruction::Cancel, at + 1),
            Act::Require(condition) => (Instruction::Require(condition.clone()), node.end),
            Act::Spend(amount, counter) => (Instruction::Spend(*counter, amount.clone()), node.end),
            Act::May { requirements } => (Instruction::May(*requirements), node.end),
            Act::Else => (Instruction::Else, node.end),
            Act::ChooseOne => (Instruction::ChooseOne(alternatives(nodes, at).collect()), node.end),
            Act::ChooseSome(count, slot) => {
                (Instruction::ChooseSome(Box::new((count.clone(), *slot, alternatives(nodes, at).collect()))), at + 1)
            }
            Act::While(condition) => (Instruction::While(condition.clone()), node.end + 1),
            Act::Repeat(count) => (Instruction::Repeat(count.clone()), node.end + 1),
            Act::ForEach(selector) => (Instruction::ForEach(selector.clone()), node.end + 1),
            Act::By(selector) => (Instruction::By(selector.clone()), node.end + 1),
            &Act::Delay { window, keeps_target, keeps_selection } => {
                (Instruction::Delay { window, keeps_target, keeps_selection }, node.end + 1)
            }
            Act::Grant => (Instruction::Grant, node.end + 1),
            Act::Reset | Act::Prompt(_) | Act::ForTheRun => (Instruction::Jump, at + 1),
            Act::Finish => (Instruction::Jump, nodes.len() as u32 - 1),
            Act::Open { .. } => (Instruction::Open { saves: saves[node.end as usize] }, at + 1),
            Act::Close => (Instruction::Close { saves: saves[at as usize] }, at + 1),
            Act::Again(start) if matches!(nodes[*start as usize].act, Act::While(_)) => {
                (Instruction::AgainWhile(*start), at + 1)
            }
            Act::Again(start) => (Instruction::Again(*start), at + 1),
            Act::Return => (Instruction::Return, at + 1),
        };
        let lasts = governors.get(at as usize).is_some_and(Option::is_some);
        let instruction = if lasts { lasting(instruction) } else { instruction };
        let checks_deaths = matches!(
            node.act,
            Act::Call(_) | Act::SetTarget(_) | Act::Let(..) | Act::Name(..) | Act::As(_) | Act::Modify(_) | Act::Cancel
        );
        let returns = nodes.get(skip_to as usize).is_some_and(|next| matches!(next.act, Act::Return));
        let skip_to = if returns && checks_deaths { Lowered::END } else { skip_to };
        // It takes health with it, and may be the last statement.
        let checks_deaths = checks_deaths || matches!(node.act, Act::Spend(_, CounterId::MAX_HEALTH));
        Lowered { instruction, statement: node.statement, skip_to, checks_deaths }
    });
    let mut code: Box<[_]> = lowered.collect();
    for (node, at) in nodes.iter().zip(0..) {
        if let Act::ChooseOne = node.act {
            alternatives(nodes, at).for_each(|it| code[nodes[it.start as usize].end as usize].skip_to = node.end);
        } else if let Act::ChooseSome(_, first) = node.act {
            for (slot, option) in (first..).zip(alternatives(nodes, at)) {
                let (open, end) = (&mut code[option.start as usize], nodes[option.start as usize].end);
                (open.instruction, open.skip_to) =
                    (Instruction::OpenIfPicked { slot, saves: saves[end as usize] }, end + 1);
            }
        }
    }
    code
}

/// For each node, the outermost FORTHERUN that governs it, which for that one is itself. It is empty if there is none.
pub(super) fn for_the_run(nodes: &[Node]) -> Vec<Option<u32>> {
    if !nodes.iter().any(|node| matches!(node.act, Act::ForTheRun)) {
        return Vec::new();
    }
    // Each with its end. The body of a GRANT is a script of its own, which nothing around it governs.
    let mut around: Vec<(Option<u32>, u32)> = Vec::new();
    let governor = |(node, at): (&Node, u32)| {
        while around.pop_if(|(_, end)| *end <= at).is_some() {}
        let governor = around.last().and_then(|(governor, _)| *governor);
        if matches!(node.act, Act::ForTheRun) && governor.is_none() {
            around.push((Some(at), node.end));
            return Some(at);
        } else if matches!(node.act, Act::Grant) {
            around.push((None, node.end));
        }
        governor
    };
    nodes.iter().zip(0..).map(governor).collect()
}

/// A summoned entity's cards are those of this fight.
fn lasting(instruction: Instruction) -> Instruction {
    Instruction::ForTheRun(Box::new(match instruction {
        Instruction::Handle(it, handler) if it.call.sets != Some(Sets::Summoned) => Lasting::Handle(it, handler),
        Instruction::Move(position, zone, it) => Lasting::Move(position, zone, it),
        Instruction::Grant => Lasting::Grant,
        other => return other,
    }))
}

/// For each node that ends something, whether a statement directly in that changes what a scope restores.
fn scopes_that_save(nodes: &[Node]) -> Vec<bool> {
    let mut saves = vec![false; nodes.len()];
    for node in nodes {
        let selects =
            matches!(&node.act, Act::Call(call) if call.sets.is_some_and(|it| it.is_selection() || it == Sets::Target));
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

fn command(registry: &Registry, call: &Arc<Call>, unpicked: Option<u32>) -> Instruction {
    let argument = |place: usize| call.arguments.get(place);
    let counter = |place| argument(place).and_then(Arg::counter);
    let BoundCommand { spec, meaning } = &registry.commands[call.command];
    let it = invocation(call, matches!(meaning, Meaning::Handler(_)), unpicked.filter(|_| spec.narrows));
    let has_amount = call.arguments.iter().any(|argument| matches!(argument, Arg::Constant(_) | Arg::Amount(_)));
    match (meaning, counter(1)) {
        (Meaning::Handler(handler), _) => Instruction::Handle(it, handler.clone()),
        (Meaning::Basic(Basic::Damage), _) => Instruction::Damage(it),
        (Meaning::Basic(Basic::LoseHealth), _) => Instruction::LoseHealth(it),
        (Meaning::Basic(Basic::Heal), _) => Instruction::Heal(it),
        (Meaning::Basic(Basic::Draw), _) => Instruction::Draw(it),
        (Meaning::Basic(Basic::Gain), Some(counter)) if let Some(until) = call.until => {
            Instruction::Lend(counter, until, it)
        }
        (Meaning::Basic(Basic::Gain), Some(counter)) => Instruction::Gain(counter, it),
        (Meaning::Basic(Basic::Set), Some(counter)) => Instruction::Set(counter, it),
        (Meaning::Basic(Basic::Remove), Some(counter)) => Instruction::Remove(counter, it),
        (Meaning::Basic(Basic::RemoveStacks), _) if has_amount => Instruction::RemoveStacks(it),
        (Meaning::Basic(Basic::RemoveStacks), _) => Instruction::ClearStacks(it),
        (Meaning::Basic(Basic::Drain), second) => Instruction::Drain([counter(0), second], it),
        (Meaning::Basic(Basic::Move), _) => {
            let position = Position::of_keyword(argument(1).and_then(Arg::keyword));
            Instruction::Move(position, argument(0).and_then(Arg::zone).unwrap_or(ZoneId::DECK), it)
        }
        (Meaning::Basic(Basic::Select), _) if has_amount => Instruction::Select(it),
        (Meaning::Basic(Basic::Select), _) => Instruction::Select(Invocation { constant: i32::MAX.into(), ..it }),
        (Meaning::Basic(Basic::Replay), _) => Instruction::Replay(it),
        // An optional counter that was left out leaves nothing to do, and only a command is linked as a call.
        (Meaning::Basic(Basic::Gain | Basic::Set | Basic::Remove), None)
        | (Meaning::Keyword(_) | Meaning::Requirement(_), _) => Instruction::Jump,
    }
}

fn invocation(call: &Arc<Call>, is_handler: bool, unpicked: Option<u32>) -> Invocation {
    let at_hand = match call.recipients {
        _ if call.things.is_some() => AtHand::Search,
        Recipients::None | Recipients::Each(Selector { base: Base::Known(Known::Me), filter: None, .. }) => AtHand::Me,
        Recipients::Each(Selector { base: Base::TARGET, filter: None, .. }) => AtHand::Target,
        Recipients::Each(_) | Recipients::Chooser(_) => AtHand::Search,
    };
    let amounts = if call.amounts.is_empty() {
        Amounts::Constant
    } else if call.recipients.selector().is_none_or(|it| it.sort == Sort::Entities)
        && call.amounts.iter().all(is_the_same_for_all)
    {
        Amounts::Shared
    } else if call.recipients.selector().is_some_and(|selector| matches!(selector.base, Base::TARGET)) {
        Amounts::ForEachTarget
    } else {
        Amounts::ForEach
    };
    Invocation {
        call: call.clone(),
        at_hand,
        amounts,
        constant: call.arguments.iter().find_map(|argument| argument.amount(&[])).unwrap_or_default(),
        has_result: call.has_result,
        may_gather_strays: call.sets.is_some_and(|sets| is_handler || sets == Sets::Summoned),
        unpicked,
    }
}

/// Whether an amount is sure to come to the same for every recipient: it draws nothing, and reads neither IT nor
/// TARGET.
fn is_the_same_for_all(amount: &Expr) -> bool {
    match amount {
        Expr::Negate(inner) | Expr::Not(inner) => is_the_same_for_all(inner),
        Expr::Chain(first, rest) => {
            is_the_same_for_all(first) && rest.iter().all(|(by, it)| *by != Operator::Range && is_the_same_for_all(it))
        }
        Expr::Function(_, arguments) => arguments.iter().all(is_the_same_for_all),
        Expr::Counter(members, _) | Expr::Count(members) => {
            members.filter.is_none() && matches!(members.base, Base::Known(Known::Me | Known::This) | Base::All(_))
        }
        Expr::Dice { .. } | Expr::Chance(_) | Expr::Cost(_) | Expr::Test(..) | Expr::Game(..) => false,
        Expr::Index(_) | Expr::Score(_) | Expr::Aggregate(..) | Expr::Holds(..) => false,
        Expr::Number(_)
        | Expr::Own(_)
        | Expr::EmptyPiles(_)
        | Expr::EventIs(_)
        | Expr::CounterIs(_)
        | Expr::Let(_)
        | Expr::Intensity
        | Expr::Stacks
        | Expr::Result
        | Expr::X
        | Expr::Round
        | Expr::SoFar => true,
    }
}
