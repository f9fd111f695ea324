//! Counts what each side's cards do, from the changes of each decision.

use std::collections::BTreeMap;

use cardscript::state::{Boost, Cause, ChangeKind, Fact, FieldChange, Origin, Whereabouts};
use cardscript::{
    CardId, CardKind, Content, CounterId, Decision, EntityId, Game, GameState, Outcome, PlayError, Thing, ZoneId,
};
use fnv::FnvBuildHasher;
use indexmap::IndexMap;
use smallvec::SmallVec;

use super::credit::{Credit, Row};
use super::results::{Add, CardTally};

/// How many boosts are looked through for those of a blow.
const RECENT: usize = 32;

pub(super) struct Cards {
    /// A row for each side and kind, over the games that ended. The table is side 0.
    totals: IndexMap<(u32, CardKind), CardTally, FnvBuildHasher>,
    /// The same rows, for the game under way.
    current: Vec<CardTally>,
    /// For each card of that game, what it is counted as.
    counted: Vec<Counted>,
    /// Those two as each game starts.
    at_start: (Vec<CardTally>, Vec<Counted>),
    credit: Credit,
    /// Those of the action under way. One that a loss of health has taken up is left raising nothing.
    boosts: Vec<Boost>,
}

/// A card's kind as of the change at hand, and its row when that entity last owned it.
#[derive(Clone, Copy, Debug)]
struct Counted {
    kind: CardKind,
    owner: Option<EntityId>,
    row: Row,
}

impl Cards {
    pub fn new(start: &Game) -> Self {
        let state = start.state();
        let counted = state.cards().map(|(_, card)| Counted { kind: card.kind(), owner: None, row: 0 }).collect();
        let (totals, current, at_start, credit, boosts) = Default::default();
        let mut cards = Self { totals, current, counted, at_start, credit, boosts };
        for (id, card) in state.cards() {
            let row = cards.row_of(state, id, card.owner());
            cards.current[row].drawn += u64::from(card.zone() == Some(ZoneId::HAND));
        }
        cards.at_start = (cards.current.clone(), cards.counted.clone());
        cards
    }

    pub fn begin(&mut self) {
        self.current.clone_from(&self.at_start.0);
        self.current.resize(self.totals.len(), CardTally::default());
        self.counted.clone_from(&self.at_start.1);
        self.credit.clear();
        self.boosts.clear();
    }

    pub fn end(&mut self, outcome: Option<Outcome>) {
        for ((&(side, _), total), &card) in self.totals.iter_mut().zip(&self.current) {
            let (drawn, won) = (card.drawn > 0, outcome == Some(Outcome::Won(side)));
            total.add(CardTally { games: drawn.into(), wins: (drawn && won).into(), ..card });
        }
    }

    pub fn finish(self, content: &Content) -> BTreeMap<u32, BTreeMap<String, CardTally>> {
        let mut sides = BTreeMap::<_, BTreeMap<_, _>>::new();
        for ((side, kind), card) in self.totals {
            sides.entry(side).or_default().insert(content.about(kind).id().to_owned(), card);
        }
        sides
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn row_of(&mut self, state: &GameState, card: CardId, owner: EntityId) -> Row {
        let Counted { kind, owner: earlier, mut row } = self.counted[card.number()];
        if earlier != Some(owner) {
            row = self.row(state[owner].side(), kind);
            self.counted[card.number()] = Counted { kind, owner: Some(owner), row };
        }
        row
    }

    #[inline(never)]
    fn row(&mut self, side: u32, kind: CardKind) -> Row {
        let entry = self.totals.entry((side, kind));
        let row = entry.index();
        entry.or_default();
        self.current.resize(self.totals.len(), CardTally::default());
        row
    }

    /// Carries out a decision, and counts what comes of it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn decide(&mut self, game: &mut Game, decision: &Decision) -> Result<(), PlayError> {
        game.decide_with_boosts(decision, &mut self.boosts)?;
        self.note(game);
        Ok(())
    }

    #[inline(never)]
    fn note(&mut self, game: &Game) {
        let state = game.state();
        for (at, change) in game.changes().iter().enumerate() {
            if let ChangeKind::Moved { card, old, new, .. } = change.kind() {
                let is_new_owner = old.owner != new.owner;
                if is_new_owner {
                    let row = self.row_of(state, *card, new.owner);
                    self.current[row].gained += u64::from(state[old.owner].side() != state[new.owner].side());
                }
                if let Whereabouts::In(zone @ (ZoneId::HAND | ZoneId::PLAY)) = new.whereabouts
                    && (is_new_owner || old.whereabouts != new.whereabouts)
                {
                    let row = self.row_of(state, *card, new.owner);
                    let card = &mut self.current[row];
                    *if zone == ZoneId::HAND { &mut card.drawn } else { &mut card.played } += 1;
                }
            } else if let ChangeKind::Counter { holder, counter, old, new, .. } = *change.kind() {
                if let (CounterId::HEALTH, Thing::Entity(victim), true) = (counter, holder, new < old) {
                    self.note_loss(game, change.cause(), victim, old.abs_diff(new), at);
                    continue;
                }
                // Stacks that go leave the shares as they are.
                let kept = if (old < 0) == (new < 0) { old.unsigned_abs() } else { 0 };
                if new.unsigned_abs() > kept && game.content().is_status(counter) {
                    let kept = f64::from(kept) / f64::from(new.unsigned_abs());
                    self.note_made(game, change.cause(), holder, Some(counter), kept);
                }
            } else if let ChangeKind::Card { .. }
            | ChangeKind::Entity { .. }
            | ChangeKind::Field(
                FieldChange::Side { .. } | FieldChange::Kind { .. } | FieldChange::Life { .. },
            ) = change.kind()
            {
                self.note_making(game, change.cause(), change.kind());
            } else if let ChangeKind::Fact { fact: Fact::Lent { .. }, .. } = change.kind() {
                self.note_loan(game, at);
            }
        }
        if game.is_busy() {
            self.boosts.iter_mut().for_each(|boost| boost.at = 0);
        } else {
            self.boosts.clear();
        }
    }

    /// The stacks that an UNTIL takes back are those of the cards that lent them.
    #[cold]
    fn note_loan(&mut self, game: &Game, at: usize) {
        let (change, next) = (&game.changes()[at], game.changes().get(at + 1).map(|it| it.kind()));
        let ChangeKind::Fact { fact: loan @ Fact::Lent { holder, counter, .. }, old, new, .. } = *change.kind() else {
            return;
        };
        if new > old && change.cause().origin() != Origin::Game && game.content().is_status(counter) {
            self.find_authors(game, change.cause());
            self.credit.lend(loan, new.saturating_sub(old) as f64);
        } else if new < old && change.cause().origin() == Origin::Game {
            let stacks = next.and_then(|next| {
                let ChangeKind::Counter { holder: of, counter: which, old, new, .. } = *next else { return None };
                ((of, which) == (holder, counter) && 0 < new && new < old).then_some([old, new].map(f64::from))
            });
            self.credit.take_back(loan, holder, counter, stacks);
        }
    }

    /// Something was made, or made anew. A minion is the work of what last won it, changed it or brought it back.
    #[inline(never)]
    fn note_making(&mut self, game: &Game, cause: &Cause, change: &ChangeKind) {
        let minion = |entity: EntityId| game.state()[entity].is_minion().then_some(entity);
        let mut made = None;
        if let ChangeKind::Card { card, new: Some(face), .. } = *change {
            let counted = Counted { kind: face.kind, owner: None, row: 0 };
            self.counted.resize(self.counted.len().max(card.number() + 1), counted);
            self.counted[card.number()] = counted;
        } else if let ChangeKind::Entity { entity, .. } = *change {
            made = Some(entity);
        } else if let ChangeKind::Field(FieldChange::Side { entity, .. }) = *change {
            self.counted.iter_mut().for_each(|counted| counted.owner = None);
            made = minion(entity);
        } else if let ChangeKind::Field(FieldChange::Kind { entity, .. }) = *change {
            made = minion(entity);
        } else if let ChangeKind::Field(FieldChange::Life { entity, old, new, .. }) = *change {
            made = minion(entity).filter(|_| old.dead && !new.dead);
        }
        if let Some(entity) = made {
            self.note_made(game, cause, entity.into(), None, 0.0);
        }
    }

    #[inline(never)]
    fn note_made(&mut self, game: &Game, cause: &Cause, holder: Thing, status: Option<CounterId>, kept: f64) {
        // What the game itself gives is what an UNTIL took for a while.
        if cause.origin() != Origin::Game {
            self.find_authors(game, cause);
            self.credit.give(holder, status, kept);
        }
    }

    /// Makes the credit's authors the cards behind a cause.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn find_authors(&mut self, game: &Game, cause: &Cause) {
        match (cause.origin(), cause.card()) {
            (Origin::Card(kind), Some(card)) => self.of_card(game.state(), cause, card, kind),
            (Origin::Status(_) | Origin::Ability(_), _) => self.of_status_or_ability(game, cause),
            _ => self.credit.of_entity(cause.actor()),
        }
    }

    #[inline(never)]
    fn of_status_or_ability(&mut self, game: &Game, cause: &Cause) {
        let origin = match cause.origin() {
            Origin::Ability(ability) => game.content().ability_origin(ability),
            origin => origin,
        };
        match (origin, cause.card()) {
            (Origin::Status(status), _) if self.credit.of_status(game.state(), cause, status) => {}
            (_, Some(card)) => self.of_card(game.state(), cause, card, self.counted[card.number()].kind),
            (_, None) => self.credit.of_entity(cause.actor()),
        }
    }

    /// The card may have become another kind since its script began. One of the table's works for whoever uses it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn of_card(&mut self, state: &GameState, cause: &Cause, card: CardId, kind: CardKind) {
        let owner = state[card].owner();
        let owner = if state[owner].is_table() { cause.actor().unwrap_or(owner) } else { owner };
        let is_as_counted = kind == self.counted[card.number()].kind;
        let row = if is_as_counted { self.row_of(state, card, owner) } else { self.row(state[owner].side(), kind) };
        self.credit.of_card(row);
    }

    /// Those that made the blow harder get their part of the loss, and those that dealt it the rest.
    #[inline(never)]
    fn note_loss(&mut self, game: &Game, cause: &Cause, victim: EntityId, lost: u32, at: usize) {
        let (side, mut left) = (game.state()[victim].side(), f64::from(lost));
        if !self.boosts.is_empty() {
            left -= self.note_boosts(game, cause, victim, left, at);
        }
        self.find_authors(game, cause);
        self.share_out(side, left);
    }

    /// Gives how much of the loss has gone to cards.
    #[inline(never)]
    fn note_boosts(&mut self, game: &Game, cause: &Cause, victim: EntityId, lost: f64, at: usize) -> f64 {
        let real = |(above, below): (i64, i64)| above as f64 / below as f64;
        let blow = (cause.actor().unwrap_or(victim), cause.card(), victim);
        let end = self.boosts.partition_point(|boost| boost.at <= at);
        let (mut raises, mut is_earlier, mut plain) = (SmallVec::<[(Cause, f64); 4]>::new(), false, 0.0);
        for boost in self.boosts[end.saturating_sub(RECENT)..end].iter_mut().rev() {
            if (boost.source, boost.card, boost.target) == blow && boost.new != boost.old {
                // A trigger that comes a second time was for an earlier blow, which was blocked.
                is_earlier |= raises.iter().any(|(later, _)| *later == boost.cause);
                if !is_earlier {
                    plain = real(boost.old.parts());
                    raises.push((boost.cause, real(boost.new.parts()) - plain));
                }
                boost.new = boost.old;
            }
        }
        let whole = plain + raises.iter().map(|(_, raise)| raise).sum::<f64>();
        let (side, mut given) = (game.state()[victim].side(), 0.0);
        for (cause, raise) in &raises {
            self.find_authors(game, cause);
            given += self.share_out(side, lost * raise / whole);
        }
        given
    }

    /// The authors are credited with what they take from other sides. It gives how much that is.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn share_out(&mut self, victims: u32, lost: f64) -> f64 {
        let mut given = 0.0;
        for &(row, share) in self.credit.authors() {
            if self.totals.get_index(row).is_some_and(|(&(side, _), _)| side != victims) {
                self.current[row].damage.add((lost * share * 1000.0 + 0.5) as u64);
                given += lost * share;
            }
        }
        given
    }
}
