//! The host that the peers' scripts call into: the same state as ours, and a log of every change.

pub const FOES: [i32; 3] = [1, 2, 3];
pub const HEALTH: i32 = 0;
pub const POISON: i32 = 1;
pub const GOLD: i32 = 2;
pub const FORCE: i32 = 3;
pub const BIO: i32 = 4;

pub struct World {
    /// For each of two games, as in our own benchmark: for each entity, its counters.
    games: [[[i32; 5]; 4]; 2],
    current: usize,
    /// Entity, counter, old and new.
    pub log: Vec<[i32; 4]>,
}

impl World {
    pub fn new() -> Self {
        let game = |gold| {
            std::array::from_fn(
                |entity| if entity == 0 { [2_000_000_000, 0, gold, 2, 1] } else { [2_000_000_000, 0, 0, 0, 0] },
            )
        };
        Self { games: [game(0), game(20)], current: 0, log: Vec::new() }
    }

    /// Starts an effect, and gives its target.
    pub fn begin(&mut self, time: usize) -> i32 {
        self.current = time % 2;
        self.log.clear();
        FOES[time % 3]
    }

    pub fn get(&self, entity: i32, counter: i32) -> i32 {
        self.games[self.current][entity as usize][counter as usize]
    }

    pub fn add(&mut self, entity: i32, counter: i32, amount: i32) {
        let old = self.get(entity, counter);
        let new = old.saturating_add(amount).max(0);
        self.games[self.current][entity as usize][counter as usize] = new;
        self.log.push([entity, counter, old, new]);
    }

    pub fn damage(&mut self, entity: i32, amount: i32) {
        self.add(entity, HEALTH, -amount.max(0));
    }

    pub fn state(&self) -> Vec<(i32, i32)> {
        self.games.iter().flatten().map(|counters| (counters[HEALTH as usize], counters[POISON as usize])).collect()
    }

    /// The four effects, by hand.
    pub fn effect(&mut self, number: usize, target: i32) {
        match number {
            0 => {
                self.damage(target, 10);
                self.add(target, POISON, 1);
            }
            1 => self.damage(target, if self.get(0, GOLD) >= 10 { 10 } else { 1 }),
            2 => {
                let (force, bio) = (self.get(0, FORCE), self.get(0, BIO));
                FOES.into_iter().for_each(|foe| self.damage(foe, force));
                FOES.into_iter().for_each(|foe| self.add(foe, POISON, bio));
            }
            _ => (0..14).for_each(|_| self.damage(target, 1)),
        }
    }
}
