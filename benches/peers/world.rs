//! The host that the peers' scripts call into: the same state as ours, a log of every change, and two windows.

use std::cell::RefCell;

pub const PLAYER: i32 = 0;
pub const FOES: [i32; 3] = [1, 2, 3];

pub const HEALTH: i32 = 0;
pub const POISON: i32 = 1;
pub const GOLD: i32 = 2;
pub const FORCE: i32 = 3;
pub const BIO: i32 = 4;
pub const STRENGTH: i32 = 5;
pub const BLOCK: i32 = 6;

#[derive(Clone, Copy, PartialEq)]
enum Window {
    OutgoingDamage,
    IncomingDamage,
}

/// The statuses that listen. A peer has a script for each, in this order.
const LISTENERS: [(i32, Window); 2] = [(STRENGTH, Window::OutgoingDamage), (BLOCK, Window::IncomingDamage)];

/// What a listener's script is given: its holder, its stacks and the intensity. It returns the new intensity.
pub type Heard = (i32, i32, i32);

pub struct Host {
    pub world: RefCell<World>,
    /// For each entity and window, the places in `LISTENERS` of the statuses that it holds.
    attached: [[Vec<usize>; 2]; 4],
}

impl Host {
    pub fn new(heard: bool) -> Self {
        let world = World::new(heard);
        let attached = [0, 1, 2, 3].map(|entity| {
            [Window::OutgoingDamage, Window::IncomingDamage].map(|window| {
                let listens = |&at: &usize| LISTENERS[at].1 == window && world.get(entity, LISTENERS[at].0) > 0;
                (0..LISTENERS.len()).filter(listens).collect()
            })
        });
        Self { world: RefCell::new(world), attached }
    }

    /// The player deals damage, through both windows. `run` runs the script at that place in `LISTENERS`.
    pub fn damage<E>(&self, target: i32, amount: i32, run: impl Fn(usize, Heard) -> Result<i32, E>) -> Result<(), E> {
        let mut intensity = amount;
        for (holder, window) in [(PLAYER, Window::OutgoingDamage), (target, Window::IncomingDamage)] {
            for &listener in &self.attached[holder as usize][window as usize] {
                let stacks = self.world.borrow().get(holder, LISTENERS[listener].0);
                intensity = run(listener, (holder, stacks, intensity))?;
            }
        }
        self.world.borrow_mut().take(target, HEALTH, intensity);
        Ok(())
    }
}

pub struct World {
    /// For each of two games, as in our own benchmark: for each entity, its counters.
    games: [[[i32; 7]; 4]; 2],
    current: usize,
    /// Entity, counter, old and new.
    pub log: Vec<[i32; 4]>,
}

impl World {
    /// If the effects are `heard`, the player has strength and each foe has block.
    fn new(heard: bool) -> Self {
        const PLENTY: i32 = 2_000_000_000;
        let (strength, block) = if heard { (2, PLENTY) } else { (0, 0) };
        let foe = [PLENTY, 0, 0, 0, 0, 0, block];
        let game = |gold| [[PLENTY, 0, gold, 2, 1, strength, 0], foe, foe, foe];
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

    fn take(&mut self, entity: i32, counter: i32, amount: i32) {
        if amount > 0 {
            self.add(entity, counter, -amount);
        }
    }

    /// The health, poison and block of every entity of both games.
    pub fn state(&self) -> Vec<[i32; 3]> {
        self.games.iter().flatten().map(|counters| [HEALTH, POISON, BLOCK].map(|it| counters[it as usize])).collect()
    }

    /// Damage with strength and block written in, as a game without scripts has it.
    fn damage_by_hand(&mut self, target: i32, amount: i32) {
        let intensity = amount + self.get(PLAYER, STRENGTH);
        let blocked = intensity.min(self.get(target, BLOCK));
        self.take(target, BLOCK, blocked);
        self.take(target, HEALTH, intensity - blocked);
    }

    /// The four effects, by hand.
    pub fn effect(&mut self, number: usize, target: i32) {
        match number {
            0 => {
                self.damage_by_hand(target, 10);
                self.add(target, POISON, 1);
            }
            1 => self.damage_by_hand(target, if self.get(PLAYER, GOLD) >= 10 { 10 } else { 1 }),
            2 => {
                let (force, bio) = (self.get(PLAYER, FORCE), self.get(PLAYER, BIO));
                FOES.into_iter().for_each(|foe| self.damage_by_hand(foe, force));
                FOES.into_iter().for_each(|foe| self.add(foe, POISON, bio));
            }
            _ => (0..14).for_each(|_| self.damage_by_hand(target, 1)),
        }
    }
}
