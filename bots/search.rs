//! Monte Carlo tree search, over games in which what is hidden is imagined anew each time.

use cardscript::{EntityId, Game, Question};

use super::effort::Effort;
use super::options::{Key, options};
use super::patience::Patience;
use super::score::{WHOLE, score};
use super::{Bot, Decision, Random};

/// Plays out many [imagined](Game::imagine) games, and takes the decision that it found most worth trying.
#[derive(Clone, Debug)]
pub struct Search {
    random: Random,
    iterations: u32,
    patience: Patience,
    effort: Effort,
}

/// The rounds and decisions that a playout goes on for, before health has to stand in for the outcome.
const ROUNDS_AHEAD: u32 = 8;
const DECISIONS_AHEAD: usize = 300;
/// How much doubt weighs against a decision's mean score.
const CURIOSITY: i64 = WHOLE / 2;

/// A decision, and how the playouts through it went for the side that made it. The sums are whole numbers, so that a
/// seed makes the same decisions on every platform.
#[derive(Default)]
struct Node {
    key: Key,
    side: u32,
    visits: i64,
    total: i64,
    children: Vec<usize>,
}

struct Tree(Vec<Node>);

impl Search {
    /// The playouts for each decision of a new bot.
    pub const ITERATIONS: u32 = 200;

    /// The same seed makes the same decisions.
    pub fn new(seed: u64) -> Self {
        let (random, patience) = (Random::new(seed), Patience::default());
        Self { random, iterations: Self::ITERATIONS, patience, effort: Effort::ENDLESS }
    }

    /// Sets the playouts for each decision. Its strength and its time grow with them.
    #[must_use]
    pub fn iterations(self, iterations: u32) -> Self {
        Self { iterations: iterations.max(1), ..self }
    }

    /// Has it stop playing out once that has taken so much [work](Game::work) for one decision.
    #[must_use]
    pub fn effort(self, work: u64) -> Self {
        Self { effort: Effort(work.max(1)), ..self }
    }

    fn iterate(tree: &mut Tree, game: &Game, me: EntityId, first: &[(Key, Decision)], seed: u64, effort: &mut Effort) {
        let (mut node, mut pick) = tree.select(0, game.state()[me].side(), first);
        // The nth try of each first decision meets the same luck, so that luck does not decide between them.
        let mut random = Random::new(seed.wrapping_add(tree.0[node].visits as u64));
        let mut game = effort.imagine(game, me, random.seed());
        let (horizon, mut path) = (game.state().turn().round.saturating_add(ROUNDS_AHEAD), vec![0, node]);
        let mut sound = effort.decide(&mut game, &first[pick].1);
        while let Some(decider) =
            game.decider().filter(|_| sound && effort.is_left() && tree.0[node].visits > 0 && game.outcome().is_none())
        {
            if game.question().is_some_and(Question::is_formality) {
                sound = effort.decide(&mut game, &Decision::Answer(Vec::new()));
                continue;
            }
            let options = options(&game, &mut random);
            // Between fights there is no turn to end.
            if options.is_empty() {
                break;
            }
            (node, pick) = tree.select(node, game.state()[decider].side(), &options);
            path.push(node);
            sound = effort.decide(&mut game, &options[pick].1);
        }
        for _ in 0..DECISIONS_AHEAD {
            let decision = random.decide_eagerly(&game).filter(|_| sound && game.state().turn().round < horizon);
            if decision.is_none_or(|decision| !effort.is_left() || !effort.decide(&mut game, &decision)) {
                break;
            }
        }
        for node in path {
            let node = &mut tree.0[node];
            node.visits += 1;
            node.total += if sound { score(&game, node.side) } else { -3 * WHOLE };
        }
    }
}

impl Tree {
    /// The child to try next, by UCB1, and its place among the options, of which there is at least one.
    fn select(&mut self, parent: usize, side: u32, options: &[(Key, Decision)]) -> (usize, usize) {
        let child = |key| self.0[parent].children.iter().copied().find(|&child| self.0[child].key == key);
        let doubt = CURIOSITY * CURIOSITY * i64::from(1 + (1 + self.0[parent].visits).ilog2());
        let promise = |node: &Node| node.total / node.visits.max(1) + (doubt / node.visits.max(1)).isqrt();
        let children = options.iter().enumerate().map(|(place, (key, _))| (child(*key), place));
        let (best, place) = children
            .max_by_key(|(child, _)| child.map_or(i64::MAX, |child| promise(&self.0[child])))
            .unwrap_or_default();
        let best = best.unwrap_or_else(|| {
            self.0.push(Node { key: options[place].0, side, ..Node::default() });
            let child = self.0.len() - 1;
            self.0[parent].children.push(child);
            child
        });
        (best, place)
    }
}

impl Bot for Search {
    fn decide(&mut self, game: &Game) -> Option<Decision> {
        let Some(me) = game.decider() else { return self.random.decide(game) };
        if let Some(decision) = self.patience.without_thought(game, &mut self.random) {
            return Some(decision);
        }
        let mut first = options(game, &mut self.random);
        if first.len() < 2 {
            return first.pop().map(|(_, only)| only);
        }
        let (mut tree, seed) = (Tree(vec![Node::default()]), self.random.seed());
        let mut effort = self.effort;
        for _ in 0..self.iterations {
            Self::iterate(&mut tree, game, me, &first, seed, &mut effort);
            if !effort.is_left() {
                break;
            }
        }
        let best =
            tree.0[0].children.iter().map(|&child| &tree.0[child]).max_by_key(|node| (node.visits, node.total))?;
        first.into_iter().find(|(key, _)| *key == best.key).map(|(_, decision)| decision)
    }
}
