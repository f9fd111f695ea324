//! What all the runs of a preview have in common.
//!
//! Each counter, card and the like is told up to its first change that some run lacks, or has in another order.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::mem::{Discriminant, discriminant};

use super::veil::pile_at;
use super::ways::{Foreseen, Way};
use super::{Stop, Told, Untold};
use crate::engine::base::CounterId;
use crate::engine::state::{
    Age, CardId, Change, ChangeKind, EntityId, Fact, FieldChange, GameState, GameStateDelta, Spot, Thing,
};

/// What a change is to. One of a series can be told only if those before it are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Series {
    Card(CardId),
    Counter(EntityId, CounterId),
    Field(Discriminant<FieldChange>, Option<Thing>),
    Fact(Fact),
    Other(Discriminant<ChangeKind>),
}

/// There is at least one way, and all began in that state.
pub(super) fn of(start: &GameState, ways: &[Way]) -> Told {
    let mut sure: Vec<_> = ways[0].changes.iter().collect();
    ways.iter().for_each(|way| keep_those_of(&mut sure, way));
    let (mut state, mut delta, mut told, mut ended) = (start.clone(), Vec::new(), HashMap::new(), HashSet::new());
    for foreseen in sure {
        let (series, change) = (series(&foreseen.change), among_the_told(&state, foreseen));
        // What is untold may have made the thing that it changes, or have taken that thing's number.
        if goes_on(&mut ended, series, || state.apply(&change).is_some()) {
            *told.entry(series).or_insert(0) += 1;
            delta.push(change);
        }
    }

    let mut untold = BTreeSet::new();
    for way in ways {
        let mut told = told.clone();
        let mut is_told =
            |it: &Change| told.get_mut(&series(it)).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
        way.changes.iter().filter(|it| !is_told(&it.change)).for_each(|it| note(&mut untold, &state, &it.change.kind));
        untold.extend(&way.open);
    }
    let stops_short = ways.iter().any(|way| way.halt.is_some());
    let untold: BTreeSet<_> = untold.into_iter().map(|it| in_full(it, start, &state, ways)).collect();
    let why = |way: &Way| way.halt.map(|it| it.why);
    let stop = match why(&ways[0]) {
        first if ways.iter().any(|way| why(way) != first) => Stop::RandomDraw,
        Some(why) => why,
        None if untold.is_empty() => Stop::Finished,
        None => ways[0].passed.unwrap_or(Stop::RandomDraw),
    };
    Told { delta: GameStateDelta(delta), untold: untold.into_iter().collect(), stop, stops_short }
}

/// Whether a series has not ended, and does not end here.
fn goes_on(ended: &mut HashSet<Series>, series: Series, is_sure: impl FnOnce() -> bool) -> bool {
    let goes_on = !ended.contains(&series) && is_sure();
    ended.extend((!goes_on).then_some(series));
    goes_on
}

fn keep_those_of(sure: &mut Vec<&Foreseen>, way: &Way) {
    let (mut own, mut ended, mut passed) = (HashMap::<_, VecDeque<_>>::new(), HashSet::new(), 0);
    way.changes.iter().enumerate().for_each(|(at, it)| own.entry(series(&it.change)).or_default().push_back((at, it)));
    sure.retain(|it| {
        goes_on(&mut ended, series(&it.change), || {
            let next = own.get_mut(&series(&it.change)).and_then(VecDeque::pop_front);
            let same =
                next.filter(|(at, own)| *at >= passed && !own.is_veiled && gist(&own.change) == gist(&it.change));
            same.map(|(at, _)| passed = at + 1).is_some()
        })
    });
}

fn series(change: &Change) -> Series {
    match (&change.kind, change.kind.subject()) {
        (_, Some(Thing::Card(card))) => Series::Card(card),
        (&ChangeKind::Counter { counter, .. }, Some(Thing::Entity(entity))) => Series::Counter(entity, counter),
        (ChangeKind::Field(field), holder) => Series::Field(discriminant(field), holder),
        (&ChangeKind::Fact { fact, .. }, _) => Series::Fact(fact),
        (other, None | Some(Thing::Entity(_))) => Series::Other(discriminant(other)),
    }
}

/// Without the ages and the places in piles, which anything untold may shift.
pub(super) fn gist(change: &Change) -> Change {
    let mut change = change.clone();
    match &mut change.kind {
        ChangeKind::Counter { age, .. } => *age = Age::NONE,
        ChangeKind::Moved { old, new, .. } => (old.depth, new.depth) = (0, 0),
        ChangeKind::Entity { old, new, .. } => old.iter_mut().chain(new).for_each(|it| it.age = Age::NONE),
        ChangeKind::Card { old, new, .. } => old.iter_mut().chain(new).for_each(|it| it.age = Age::NONE),
        ChangeKind::Field(_)
        | ChangeKind::Shuffled { .. }
        | ChangeKind::Script { .. }
        | ChangeKind::Grant { .. }
        | ChangeKind::Delay { .. }
        | ChangeKind::Generator { .. }
        | ChangeKind::Signal(_)
        | ChangeKind::Kept { .. }
        | ChangeKind::Data(_)
        | ChangeKind::Fact { .. }
        | ChangeKind::Revealed { .. } => {}
    }
    change
}

/// Makes a move fit piles that lack what is untold.
fn among_the_told(state: &GameState, foreseen: &Foreseen) -> Change {
    let mut change = foreseen.change.clone();
    if let ChangeKind::Moved { card, old, new } = &mut change.kind
        && state.has((*card).into())
        && state.has(new.owner.into())
    {
        *old = Spot { depth: state.spot(*card).depth, ..*old };
        let others =
            |zone| state.piles.len(new.owner, zone) - u32::from(state.lies_in(state.spot(*card), new.owner, zone));
        let others = new.whereabouts.zone().map_or(0, others);
        new.depth = if foreseen.is_to_bottom { others } else { new.depth.min(others) };
    }
    change
}

/// Notes what a change that is not told leaves open, of the state that is.
fn note(untold: &mut BTreeSet<Untold>, state: &GameState, change: &ChangeKind) {
    let zone = |spot| pile_at(state, spot).map(Untold::zone);
    let open = match (change, change.subject()) {
        (&ChangeKind::Moved { old, new, .. }, _) => {
            untold.extend(zone(old));
            zone(new).or(zone(old)).unwrap_or(Untold::Other)
        }
        // A card that is made shows where it comes to lie.
        (_, Some(Thing::Card(card))) if !state.has(card.into()) => return,
        (_, Some(Thing::Card(card))) => zone(state.spot(card)).unwrap_or(Untold::Other),
        (&ChangeKind::Shuffled { owner, zone, .. }, _) => Untold::zone((owner, zone)),
        (&ChangeKind::Counter { counter, .. }, Some(Thing::Entity(entity))) => Untold::counter(entity, counter),
        (&ChangeKind::Field(FieldChange::Life { entity, .. }), _) => Untold::Life(entity),
        (&ChangeKind::Field(FieldChange::Intent { entity, .. }), _)
        | (&ChangeKind::Fact { fact: Fact::InARow { entity }, .. }, _) => Untold::Intent(entity),
        (ChangeKind::Field(FieldChange::Outcome { .. }), _) => Untold::Outcome,
        (_, None | Some(Thing::Entity(_))) => Untold::Other,
    };
    untold.insert(open);
}

/// With its range. What is of an entity that is itself untold cannot be named.
fn in_full(untold: Untold, start: &GameState, told: &GameState, ways: &[Way]) -> Untold {
    let range = |entity: EntityId, before: &dyn Fn() -> i32| {
        let before = if start.has(entity.into()) { before() } else { 0 };
        let ends = ways.iter().map(|way| way.ends.get(&untold).copied().unwrap_or(before));
        ends.fold((i32::MAX, i32::MIN), |(least, most), end| (least.min(end), most.max(end)))
    };
    match untold {
        Untold::Counter { entity, .. }
        | Untold::Zone { owner: entity, .. }
        | Untold::Life(entity)
        | Untold::Intent(entity)
            if !told.has(entity.into()) =>
        {
            Untold::Other
        }
        Untold::Counter { entity, counter, .. } => {
            let (least, most) = range(entity, &|| start.stored(entity, counter));
            Untold::Counter { entity, counter, least, most }
        }
        Untold::Zone { owner, zone, .. } => {
            let (least, most) = range(owner, &|| start.piles.len(owner, zone) as i32);
            Untold::Zone { owner, zone, least, most }
        }
        Untold::Life(_) | Untold::Intent(_) | Untold::Outcome | Untold::Other => untold,
    }
}
