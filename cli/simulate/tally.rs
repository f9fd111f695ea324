//! Counts what happens in games. Everything is a whole number, so the order in which games are merged changes nothing.

use std::collections::BTreeMap;

use cardscript::state::{ChangeKind, Origin, Spot, Whereabouts};
use cardscript::{Action, CardKind, CounterId, Decision, Game, Outcome, Thing, ZoneId};

use super::table::Ending;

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
    /// By side and card, for the games that ended.
    pub cards: BTreeMap<(u32, CardKind), CardTally>,
    /// The same for the game under way. It is short, so it is quicker than a map.
    current: Vec<((u32, CardKind), CardTally)>,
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
        for (_, card) in start.state().cards() {
            self.card(start.state()[card.owner()].side(), card.kind()).drawn +=
                u64::from(card.zone() == Some(ZoneId::HAND));
        }
    }

    #[inline(always)]
    fn card(&mut self, side: u32, kind: CardKind) -> &mut CardTally {
        let place = self.current.iter().position(|(key, _)| *key == (side, kind)).unwrap_or_else(|| {
            self.current.push(((side, kind), CardTally::default()));
            self.current.len() - 1
        });
        &mut self.current[place].1
    }

    pub fn note(&mut self, game: &Game, decision: &Decision) {
        self.actions += u64::from(matches!(decision, Decision::Act(action) if !matches!(action, Action::Start)));
        let state = game.state();
        // Going backwards tells what each card was before a later change transformed it.
        let mut earlier_kinds: Option<BTreeMap<_, _>> = None;
        for change in game.changes().iter().rev() {
            match *change.kind() {
                ChangeKind::Card { card, old: Some(face), .. } => {
                    earlier_kinds.get_or_insert_default().insert(card, face.kind);
                }
                ChangeKind::Moved {
                    card,
                    ref old,
                    new: ref new @ Spot { whereabouts: Whereabouts::In(zone @ (ZoneId::HAND | ZoneId::PLAY)), .. },
                    ..
                } if old.whereabouts != new.whereabouts || old.owner != new.owner => {
                    let kind = earlier_kinds
                        .as_ref()
                        .and_then(|kinds| kinds.get(&card).copied())
                        .unwrap_or(state[card].kind());
                    let card = self.card(state[new.owner].side(), kind);
                    *if zone == ZoneId::HAND { &mut card.drawn } else { &mut card.played } += 1;
                }
                ChangeKind::Counter { holder: Thing::Entity(victim), counter: CounterId::HEALTH, old, new, .. }
                    if new < old =>
                {
                    let side = change.cause().card().map(|card| state[state[card].owner()].side());
                    if let (Origin::Card(kind), Some(side)) =
                        (change.cause().origin(), side.filter(|&it| it != state[victim].side()))
                    {
                        self.card(side, kind).damage += u64::from(old.abs_diff(new));
                    }
                }
                _ => {}
            }
        }
    }

    pub fn end(&mut self, outcome: Option<Outcome>, ending: Ending) {
        match outcome {
            Some(Outcome::Won(side)) => *self.wins.entry(side).or_default() += 1,
            _ => self.draws += 1,
        }
        *self.rounds.entry(ending.rounds.into()).or_default() += 1;
        *self.health.entry(ending.health).or_default() += 1;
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
