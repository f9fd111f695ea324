//! The work that is measured, through the public API, with the journal and the limits on.

use std::fmt::Write;
use std::hint::black_box;
use std::time::Instant;

use cardscript::script::RequiredContext;
use cardscript::{Content, Context, CounterId, EntityId, Game, ParsedTokenSet, Setup};

pub const EFFECTS: [&str; 4] = [
    "[SETTARGET: FOE][DAMAGE: 10][APPLY: 1 poison]",
    "[SETTARGET: FOE]<[REQUIRES: gold >= 10][DAMAGE: 10]><[ELSE][DAMAGE: 1]>",
    "[SETTARGET: ALLFOES][DAMAGE: force][APPLY: SELF.bio poison]",
    "[SETTARGET: FOE][DAMAGE: 1][DAMAGE: 1][DAMAGE: 1][DAMAGE: 1][DAMAGE: 1][DAMAGE: 1][DAMAGE: 1]\
     [DAMAGE: 1][DAMAGE: 1][DAMAGE: 1][DAMAGE: 1][DAMAGE: 1][DAMAGE: 1][DAMAGE: 1]",
];

/// One player and three foes. There are two games, so that gold alternates between 0 and 20.
pub struct Effect {
    games: [Game; 2],
    script: ParsedTokenSet,
    contexts: [Context; 3],
}

impl Effect {
    /// With nobody listening. `unused` is more content, which the game does not touch.
    pub fn new(script: &str, unused: &str) -> Self {
        Self::among(["poor", "rich"], script, unused)
    }

    /// With strength on the player, and on each foe more block than the benchmark can use up.
    pub fn heard(script: &str) -> Self {
        Self::among(["poor_heard", "rich_heard"], script, "")
    }

    fn among(encounters: [&str; 2], script: &str, unused: &str) -> Self {
        let pack = format!("{}\n{unused}", include_str!("effects.hex"));
        let content = Content::builder().load_text(&pack).unwrap();
        let games = encounters.map(|id| Game::new(&content, Setup::encounter(id), 0).unwrap());
        let script = content.parse(script).unwrap();
        let entities: Vec<EntityId> = games[0].state().entities().map(|(id, _)| id).collect();
        let aimed = script.required_context() == RequiredContext::Foe;
        let contexts = [1, 2, 3].map(|foe| Context::new(entities[0]).target(aimed.then_some(entities[foe])));
        Self { games, script, contexts }
    }

    /// Binds and runs the script that many times, and gives the number of changes.
    pub fn run(&mut self, times: usize) -> usize {
        let run = |time: usize| {
            let game = &mut self.games[time % 2];
            game.act(self.script.bind(game, self.contexts[time % 3]).unwrap()).unwrap();
            black_box(game.changes()).len()
        };
        (0..times).map(run).sum()
    }

    /// The health, poison and block of every entity of both games.
    pub fn state(&self) -> Vec<[i32; 3]> {
        let counters = ["HEALTH", "poison", "block"].map(|id| self.script.content().find::<CounterId>(id).unwrap());
        let each = |game: &Game| {
            game.state().entities().map(|(id, _)| counters.map(|counter| game.counter(id, counter))).collect::<Vec<_>>()
        };
        self.games.iter().flat_map(each).collect()
    }
}

/// A pack of that many cards, whose scripts are the four effects in turn.
pub fn cards(count: usize) -> String {
    (0..count).fold(String::new(), |mut pack, card| {
        writeln!(pack, "Card(card_{card}, {{Cost: {{gold: {}}}, Script: \"{}\"}})", card % 4, EFFECTS[card % 4])
            .unwrap();
        pack
    })
}

pub fn load(cards: &str) -> Content {
    Content::builder().load_from(&[("effects.hex", include_str!("effects.hex")), ("cards.hex", cards)][..]).unwrap()
}

/// The seconds that each piece of work takes at best. They take turns, so that a noisy spell hits them all alike.
pub fn race<const N: usize>(rounds: usize, mut works: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..rounds {
        for (work, best) in works.iter_mut().zip(&mut best) {
            let start = Instant::now();
            work();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}
