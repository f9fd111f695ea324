//! Brings cards into the game, and turns them into others.

use smallvec::SmallVec;

use super::entities::wipe;

use crate::engine::base::{CardKind, CounterId, Id, TagId, limits};
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Limit, Machine, Pausable, Pause, Run};
use crate::engine::model::{Content, Pack, ParsedTokenSet};
use crate::engine::state::{Audience, CardId, Cause, ChangeKind, EntityId, Face, FieldChange, GameState, Grant, Thing};

/// Makes that many cards of SELF's, in no zone.
#[derive(Clone, Debug)]
pub(crate) struct Create(Model, u32);

/// What new cards are made after.
#[derive(Clone, Debug)]
enum Model {
    Kind(CardKind),
    /// Different ones at random, of those that have all these tags.
    Tagged(SmallVec<[TagId; 4]>),
    Card(CardId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform(CardId, CardKind);

impl Op {
    /// Makes cards of SELF's, in no zone, and gathers them. The result is how many.
    pub fn create(kind: impl Into<Option<CardKind>>, count: u32) -> Self {
        Self::of(kind.into().map(|kind| Create(Model::Kind(kind), count)))
    }

    /// Like `create`, with different cards that have all those tags.
    pub fn create_at_random(tags: &[TagId], most: u32) -> Self {
        Create(Model::Tagged(tags.into()), most).into()
    }

    /// Like `create`, with copies of a card and of its counters and grants.
    pub fn copy(card: impl Into<Thing>, count: u32) -> Self {
        Self::of(card.into().card().map(|card| Create(Model::Card(card), count)))
    }

    /// Makes a card a fresh one of another kind, in place. The result is 1.
    pub fn transform(card: impl Into<Thing>, kind: impl Into<Option<CardKind>>) -> Self {
        Self::of(card.into().card().zip(kind.into()).map(|(card, kind)| Transform(card, kind)))
    }

    /// Makes a card its `Upgrade`, if it has one, with its grants and what its counters have gained. The result is 1.
    pub fn upgrade(card: impl Into<Thing>) -> Self {
        Self::on_card(card.into(), 0, |m, content, run, card, _| {
            let upgrade = content.pack.cards[m.state()[card].kind()].upgrade;
            upgrade.map_or(Ok(0), |kind| self::upgrade(m, &content.pack, &run.agent.cause, card, kind).map(|()| 1))
        })
    }
}

fn upgrade(m: &mut Machine, pack: &Pack, cause: &Cause, card: CardId, kind: CardKind) -> Pausable {
    let (owner, old) = (m.state()[card].owner, m.state()[card].face);
    let differences = pack.upgrade_of_counters(old.kind, kind);
    m.drop_own_triggers(pack, card.into());
    m.ledger.set_script(pack, cause, card, None);
    // It keeps its age, since it is the same card to a play that is under way.
    m.ledger.write(pack, cause, ChangeKind::Card { card, owner, old: Some(old), new: Some(Face { kind, ..old }) });
    for (&counter, &difference) in &differences {
        m.ledger.set_counter(pack, cause, card.into(), counter, |old| old + difference);
    }
    m.check_listeners().and(m.work(differences.len()))
}

impl Operation for Create {
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        match &self.0 {
            Model::Kind(kind) => pack.can_make(*kind),
            Model::Tagged(tags) => tags.iter().all(|&tag| pack.tags.get(tag).is_some()),
            Model::Card(card) => state.is_present((*card).into()),
        }
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let (pack, count) = (&*content.pack, self.1);
        let (first, script_seen_by) = (m.state().cards.len(), m.ledger.follows(pack, &run.agent.cause));
        let (made, seen_by, tags) = match &self.0 {
            Model::Kind(kind) => (create(m, pack, run, *kind, count)?, Audience::Everyone, &[][..]),
            Model::Tagged(tags) => (create_at_random(m, pack, run, tags, count)?, Audience::Nobody, &tags[..]),
            Model::Card(card) => {
                let seen_by = m.ledger.audience(pack, *card).and(m.ledger.secrets.course.values);
                (copy(m, pack, run, *card, count)?, seen_by, &[][..])
            }
        };
        // Even the tags would tell which script this is, or which way it went.
        let tags = if script_seen_by == Audience::Everyone { tags } else { &[] };
        for card in (first..m.state().cards.len()).map(CardId::at) {
            m.ledger.note_made(card, seen_by.and(script_seen_by), tags);
        }
        Ok(made)
    }
}

fn create(m: &mut Machine, pack: &Pack, run: &Run, kind: CardKind, count: u32) -> Pausable<i32> {
    m.steps(count.into())?;
    for _ in 0..count {
        let card = make_card(m, pack, &run.agent.cause, kind, run.scene.me, &pack.cards[kind].counters)?;
        m.gather(card);
    }
    Ok(count as i32)
}

fn create_at_random(m: &mut Machine, pack: &Pack, run: &Run, tags: &[TagId], most: u32) -> Pausable<i32> {
    let (kinds, looked_at) = pack.cards_tagged(tags);
    m.work(looked_at * tags.len())?;
    let mut kinds: SmallVec<[_; 128]> = kinds.collect();
    let count = kinds.len().min(most as usize);
    m.work(count * kinds.len() / 64)?;
    m.ledger.roll(&run.agent.cause, |generator| generator.pick(&mut kinds, count));
    kinds[..count].iter().map(|&kind| create(m, pack, run, kind, 1)).sum()
}

fn copy(m: &mut Machine, pack: &Pack, run: &Run, original: CardId, count: u32) -> Pausable<i32> {
    m.ledger.note_counters(pack, original.into());
    let (card, cause) = (&m.state()[original], &run.agent.cause);
    let (kind, counters) = (card.kind(), card.counters.by_age());
    let (script, grants) = (card.own_script().cloned(), card.grants().to_vec());
    m.steps(i64::from(count) * (1 + grants.len() as i64))?;
    for _ in 0..count {
        let copy = make_card(m, pack, cause, kind, run.scene.me, &counters)?;
        set_effects(m, pack, cause, copy, script.clone(), &grants)?;
        m.gather(copy);
    }
    Ok(count as i32)
}

impl Operation for Transform {
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        state.is_present(self.0.into()) && pack.can_make(self.1)
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let (pack, cause, Self(card, kind)) = (&*content.pack, &run.agent.cause, *self);
        m.ledger.set_aside(pack, cause, card);
        wipe(m, pack, cause, card.into());
        set_effects(m, pack, cause, card, None, &[])?;
        m.ledger.set_field(pack, cause, FieldChange::destination(m.state(), card, None));
        m.ledger.set_field(pack, cause, FieldChange::x(m.state(), card, 0));
        let (it, new) = (&m.state()[card], Some(Face { kind, age: m.state().clock }));
        m.ledger.write(pack, cause, ChangeKind::Card { card, owner: it.owner, old: Some(it.face), new });
        give_first_counters(m, pack, cause, card.into(), &pack.cards[kind].counters).map(|()| 1)
    }
}

/// A card in no zone, with these counters.
pub(crate) fn make_card(
    m: &mut Machine,
    pack: &Pack,
    cause: &Cause,
    kind: CardKind,
    owner: EntityId,
    counters: &[(CounterId, i32)],
) -> Pausable<CardId> {
    let state = m.state();
    if state.cards.len() >= limits::CARDS {
        return Err(Pause::OverLimit(Limit::Cards));
    }
    let (card, owner, new) =
        (CardId::at(state.cards.len()), state.keeper(owner), Some(Face { kind, age: state.clock }));
    m.ledger.write(pack, cause, ChangeKind::Card { card, owner, old: None, new });
    give_first_counters(m, pack, cause, card.into(), counters)?;
    m.ledger.take_as_known(card);
    Ok(card)
}

/// These, and the resources that can never be 0.
pub(crate) fn give_first_counters(
    m: &mut Machine,
    pack: &Pack,
    cause: &Cause,
    holder: Thing,
    counters: &[(CounterId, i32)],
) -> Pausable {
    for &(counter, value) in pack.never_zero.iter().chain(counters) {
        m.ledger.put_counter(pack, cause, holder, counter, value);
    }
    m.check_listeners()?;
    m.work(pack.never_zero.len() + counters.len())
}

/// Gives a card a script and grants in place of any it has.
pub(crate) fn set_effects(
    m: &mut Machine,
    pack: &Pack,
    cause: &Cause,
    card: CardId,
    script: Option<ParsedTokenSet>,
    grants: &[Grant],
) -> Pausable {
    m.check_room_to_keep(grants.len())?;
    m.ledger.set_script(pack, cause, card, script);
    m.ledger.set_grants(pack, cause, card, grants);
    Ok(())
}
