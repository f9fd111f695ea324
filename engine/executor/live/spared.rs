//! Which numbers of a run must be the same in the ways that have not been tried.

use super::observer::Sighting;
use super::sway::Sway;
use crate::engine::language::{
    Arg, Base, Basic, Expr, Known, Meaning, Mention, Of, Selector, Test, Topic, Visible, Whom, Window,
};
use crate::engine::model::{Act, Hook, Node, Origin, Pack, Reach, Script};
use crate::engine::state::{Change, ChangeKind, Ledger};

#[derive(Clone, Copy)]
pub(super) struct Spared {
    pub sent: bool,
    pub received: bool,
}

/// One statement's way through its windows.
struct Course<'a> {
    sway: Sway<'a>,
    /// Chance may decide whom it reaches.
    aim_varies: bool,
}

impl Spared {
    pub const ALL: Self = Self { sent: true, received: true };
    pub const NOTHING: Self = Self { sent: false, received: false };

    /// `scripts` begins with that of the sighting's first part. It also gives the work that this has taken.
    pub fn of(pack: &Pack, ledger: &Ledger, scripts: &[&Script], sighting: &Sighting) -> (Self, usize) {
        let nodes = || scripts.iter().flat_map(|it| &it.nodes);
        if sighting.follows_a_guess || scripts.iter().any(|it| hides_passes(it)) {
            return (Self::NOTHING, nodes().count());
        } else if !sighting.follows_chance || sighting.all_windows.is_empty() {
            return (Self::ALL, nodes().count());
        }
        let mut watched: Vec<_> = scripts.iter().map(|it| &it.nodes[..]).collect();
        let aim_varies = scripts.iter().any(|it| aims_by_chance(it));
        if let ((0, at, _), Some(own)) = (sighting.place, watched.first_mut()) {
            *own = before(own, at as usize, aim_varies || sighting.follows_others);
        }
        let sway = Sway::of(pack, ledger, &watched);
        let names_all = nodes().any(|node| node.act.mentions(&|it| matches!(it, Mention::Base(Base::All(_)))));
        let course = Course { aim_varies: aim_varies || names_all && sway.changes_health(), sway };
        // With BY another entity may deal, whose triggers are others.
        let is_swayed = course.sway.changes.everything || nodes().any(|node| matches!(node.act, Act::By(_)));
        let swayed = || sighting.all_windows.iter().filter(|&&window| is_swayed || !course.spares(window));
        let sent = swayed().all(|window| window.row().about != Whom::Source);
        (Self { sent, received: swayed().next().is_none() }, course.sway.work)
    }
}

/// What may run before a statement's windows open. With `itself`, that is so for an earlier recipient.
fn before(nodes: &[Node], at: usize, itself: bool) -> &[Node] {
    let loops = nodes.iter().take(at).filter(|node| is_a_loop(&node.act)).map(|node| node.end as usize);
    &nodes[..loops.fold(at + usize::from(itself), usize::max).min(nodes.len())]
}

fn is_a_loop(act: &Act) -> bool {
    matches!(act, Act::While(_) | Act::Repeat(_) | Act::ForEach(_) | Act::By(_))
}

/// Whether a loop may come to a statement in a pass in which no run has seen it do so.
pub(super) fn hides_passes(script: &Script) -> bool {
    let mut looping_until = 0;
    (0..).zip(&script.nodes).any(|(at, Node { act, end, .. })| {
        let is_inside = at < looping_until;
        looping_until = if is_a_loop(act) { looping_until.max(*end) } else { looping_until };
        let forks = is_a_loop(act)
            || matches!(act, Act::Require(_) | Act::Spend(..) | Act::May { .. } | Act::ChooseOne | Act::ChooseSome(..))
            || act.selectors().any(|it| it.filter.is_some());
        matches!(act, Act::While(_)) || is_inside && forks
    })
}

fn aims_by_chance(script: &Script) -> bool {
    let is_asked_later = |it: &Selector| it.question().is_some() && Some(it) != script.opening_question.as_ref();
    script.nodes.iter().any(|node| node.act.may_aim_by_chance() || node.act.selectors().any(is_asked_later))
}

/// Whether a run has shuffled cards, or put one at a random place, and that could then have made a difference. Their
/// orders are too many to try. It makes none while they stay where nobody sees them, since a look there ends the run.
pub(super) fn hangs_on_an_order(pack: &Pack, journal: &[Change]) -> bool {
    let is_unseen = |zone: Option<_>| zone.is_some_and(|zone| pack.zones[zone].visible == Visible::Nobody);
    let (mut has_shuffled, mut is_placing) = (false, false);
    journal.iter().any(|change| match *change.kind() {
        ChangeKind::Shuffled { zone, .. } => {
            has_shuffled = true;
            !is_unseen(Some(zone))
        }
        ChangeKind::Generator { .. } => {
            is_placing = true;
            false
        }
        ChangeKind::Moved { old, new, .. } => {
            let is_placed = std::mem::take(&mut is_placing);
            let matters = has_shuffled && is_unseen(old.whereabouts.zone());
            has_shuffled |= is_placed;
            matters || is_placed && !is_unseen(new.whereabouts.zone())
        }
        _ => false,
    }) || is_placing
}

impl Course<'_> {
    /// Whether the triggers of a window make the same of an amount, however things fall.
    fn spares(&self, window: Window) -> bool {
        let reaches_others = self.aim_varies && window.row().about == Whom::Target;
        self.sway.hooks_of(Topic::Window(window)).all(|hook| !reaches_others && self.spares_hook(hook, window))
    }

    fn spares_hook(&self, hook: &Hook, window: Window) -> bool {
        let (Some(trigger), changes) = (hook.trigger(), &self.sway.changes) else { return false };
        let is_the_dealers_ally = hook.of == Some(Of::Allies) && window.row().about == Whom::Source;
        let holder_may_die = if is_the_dealers_ally { changes.own_health } else { self.sway.changes_health() };
        let may_come_or_go = matches!(hook.origin, Origin::Status(status) if changes.counters.contains(&status))
            || changes.cards && (matches!(hook.origin, Origin::Card(_)) || !hook.within.is_empty())
            || hook.filing.on_entity != Reach::Holder && holder_may_die
            || trigger.quota.per_turn.or(trigger.quota.per_game).is_some();
        let is_swayed = |it: Mention<'_>| !self.spares_mention(it);
        let mut acts = self.sway.pack.scripts[trigger.script].nodes.iter().map(|node| &node.act);
        !may_come_or_go
            && !trigger.condition.as_ref().is_some_and(|it| it.expr.mentions(&is_swayed))
            && acts.all(|act| self.spares_act(act) && !act.mentions(&is_swayed))
    }

    /// What it names apart from its expressions and selectors.
    fn spares_act(&self, act: &Act) -> bool {
        let Act::Call(call) = act else { return !matches!(act, Act::Spend(..)) && !act.asks() };
        let is_of_a_counter = matches!(
            self.sway.pack.registry.commands[call.command].meaning,
            Meaning::Basic(Basic::Gain | Basic::Set | Basic::Remove | Basic::RemoveStacks | Basic::Drain)
        );
        is_of_a_counter
            && call.arguments.iter().filter_map(Arg::counter).all(|it| !self.sway.changes.counters.contains(&it))
    }

    fn spares_mention(&self, mention: Mention<'_>) -> bool {
        match mention {
            Mention::Base(Base::Known(Known::Target | Known::Original)) => !self.aim_varies,
            Mention::Base(base) => matches!(base, Base::Known(Known::Me | Known::Source | Known::This | Known::Card)),
            Mention::Expr(Expr::Own(counter) | Expr::Counter(_, counter)) => {
                let is_modified = self.sway.hooks_of(Topic::Resource(*counter)).next().is_some();
                !is_modified && !self.sway.changes.counters.contains(counter)
            }
            Mention::Expr(Expr::Test(_, test)) => matches!(**test, Test::Named(_) | Test::Foe | Test::Ally),
            Mention::Expr(expr) => {
                matches!(expr, Expr::Negate(_) | Expr::Not(_) | Expr::Chain(..) | Expr::Function(..))
                    || matches!(expr, Expr::Number(_) | Expr::Let(_) | Expr::Stacks | Expr::X | Expr::Round)
                    || matches!(expr, Expr::Intensity | Expr::EventIs(_) | Expr::CounterIs(_))
            }
        }
    }
}
