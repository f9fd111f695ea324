//! Counts what happens in games. Everything is a whole number, so the order in which games are merged changes nothing.

use std::collections::BTreeMap;

use cardscript::state::{Cause, ChangeKind, FieldChange, Origin, Whereabouts};
use cardscript::{Action, CardId, CardKind, CounterId, Decision, EntityId, Game, GameState, Outcome, Thing, ZoneId};

use super::matchup::Ending;

const FAILURES_KEPT: usize = 10;

#[derive(Debug, Default)]
pub(super) struct Tally {
    /// Those that failed too.
    pub games: u64,
    pub actions: u64,
    /// By side.
    pub wins: BTreeMap<u32, u64>,
    pub draws: u64,
    pub failed: u64,
    /// The first few, by number.
    pub failures: Vec<Failed>,
    /// How many games came to each number.
    pub rounds: BTreeMap<u64, u64>,
    pub health: BTreeMap<u64, u64>,
    /// By side and card, for the games that ended. The table's cards are under side 0.
    pub cards: BTreeMap<(u32, CardKind), CardTally>,
    /// The same for the game under way. It is short, so it is quicker than a map.
    current: Vec<((u32, CardKind), CardTally)>,
    /// For each card of that game, what it is counted as.
    counted: Vec<Counted>,
}

/// A card's kind as of the change at hand, and the place in `current` that it had when that entity last owned it.
#[derive(Clone, Copy, Debug)]
struct Counted {
    kind: CardKind,
    owner: Option<EntityId>,
    place: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CardTally {
    pub drawn: u64,
    pub played: u64,
    pub damage: u64,
    /// The games in which it was drawn, and those of them that its side won.
    pub games: u64,
    pub wins: u64,
}

#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct Failed {
    pub game: u64,
    pub seed: u64,
    pub error: String,
}

impl CardTally {
    fn add(&mut self, other: Self) {
        self.drawn += other.drawn;
        self.played += other.played;
        self.damage = self.damage.saturating_add(other.damage);
        self.games += other.games;
        self.wins += other.wins;
    }
}

impl Tally {
    pub fn begin(&mut self, start: &Game) {
        self.games += 1;
        self.current.clear();
        self.counted.clear();
        let state = start.state();
        self.counted.extend(state.cards().map(|(_, card)| Counted { kind: card.kind(), owner: None, place: 0 }));
        for (id, card) in state.cards() {
            self.card(state, id, card.owner()).drawn += u64::from(card.zone() == Some(ZoneId::HAND));
        }
    }

    #[inline(always)]
    fn card(&mut self, state: &GameState, card: CardId, owner: EntityId) -> &mut CardTally {
        let Counted { kind, owner: earlier, mut place } = self.counted[card.number()];
        if earlier != Some(owner) {
            place = self.place(state[owner].side(), kind);
            self.counted[card.number()] = Counted { kind, owner: Some(owner), place };
        }
        &mut self.current[place].1
    }

    #[inline(always)]
    fn place(&mut self, side: u32, kind: CardKind) -> usize {
        self.current.iter().position(|(key, _)| *key == (side, kind)).unwrap_or_else(|| {
            self.current.push(((side, kind), CardTally::default()));
            self.current.len() - 1
        })
    }

    #[inline(never)]
    pub fn note(&mut self, game: &Game, decision: &Decision) {
        self.actions += u64::from(matches!(decision, Decision::Act(action) if !matches!(action, Action::Start)));
        let state = game.state();
        for change in game.changes() {
            if let ChangeKind::Moved { card, old, new, .. } = change.kind() {
                if let Whereabouts::In(zone @ (ZoneId::HAND | ZoneId::PLAY)) = new.whereabouts
                    && (old.whereabouts != new.whereabouts || old.owner != new.owner)
                {
                    let card = self.card(state, *card, new.owner);
                    *if zone == ZoneId::HAND { &mut card.drawn } else { &mut card.played } += 1;
                }
            } else if let ChangeKind::Counter { holder, counter, old, new, .. } = *change.kind() {
                if counter == CounterId::HEALTH && new < old {
                    self.note_damage(state, change.cause(), holder, old.abs_diff(new));
                }
            } else if let ChangeKind::Card { card, new: Some(face), .. } = change.kind() {
                let counted = Counted { kind: face.kind, owner: None, place: 0 };
                self.counted.resize(self.counted.len().max(card.number() + 1), counted);
                self.counted[card.number()] = counted;
            } else if let ChangeKind::Field(FieldChange::Side { .. }) = change.kind() {
                self.counted.iter_mut().for_each(|counted| counted.owner = None);
            }
        }
    }

    /// A card is credited with what it takes from the other sides.
    #[inline(always)]
    fn note_damage(&mut self, state: &GameState, cause: &Cause, victim: Thing, amount: u32) {
        if let (Some(card), Thing::Entity(victim)) = (cause.card(), victim) {
            let kind = match cause.origin() {
                Origin::Card(kind) => kind,
                Origin::Ability(_) => self.counted[card.number()].kind,
                _ => return,
            };
            let side = state[state[card].owner()].side();
            if side != state[victim].side() {
                let place = self.place(side, kind);
                self.current[place].1.damage += u64::from(amount);
            }
        }
    }

    pub fn end(&mut self, outcome: Option<Outcome>, ending: Ending) {
        match outcome {
            Some(Outcome::Won(side)) => *self.wins.entry(side).or_default() += 1,
            Some(Outcome::Defeat) => {}
            _ => self.draws += 1,
        }
        *self.rounds.entry(ending.rounds.into()).or_default() += 1;
        if let Some(health) = ending.health {
            *self.health.entry(health).or_default() += 1;
        }
        for &((side, kind), card) in &self.current {
            let (drawn, won) = (card.drawn > 0, outcome == Some(Outcome::Won(side)));
            self.cards.entry((side, kind)).or_default().add(CardTally {
                games: drawn.into(),
                wins: (drawn && won).into(),
                ..card
            });
        }
    }

    pub fn fail(&mut self, failure: Failed) {
        self.failed += 1;
        self.keep_failures([failure]);
    }

    fn keep_failures(&mut self, more: impl IntoIterator<Item = Failed>) {
        self.failures.extend(more);
        self.failures.sort_by_key(|failure| failure.game);
        self.failures.truncate(FAILURES_KEPT);
    }

    pub fn merge(mut self, other: Self) -> Self {
        fn add<K: Ord>(mine: &mut BTreeMap<K, u64>, theirs: BTreeMap<K, u64>) {
            theirs.into_iter().for_each(|(key, count)| *mine.entry(key).or_default() += count);
        }
        self.games += other.games;
        self.actions += other.actions;
        self.draws += other.draws;
        self.failed += other.failed;
        self.keep_failures(other.failures);
        add(&mut self.wins, other.wins);
        add(&mut self.rounds, other.rounds);
        add(&mut self.health, other.health);
        other.cards.into_iter().for_each(|(key, card)| self.cards.entry(key).or_default().add(card));
        self
    }
}
