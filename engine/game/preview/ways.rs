//! Runs an action of a blanked game once for each way in which its rolls can fall.

use std::collections::{BTreeMap, BTreeSet};

use super::lurking::Lurking;
use super::veil::{Halt, Veil};
use super::{Stop, Untold};
use crate::engine::base::limits;
use crate::engine::executor::record::Glances;
use crate::engine::game::{Game, PlayError, Step};
use crate::engine::model::Origin;
use crate::engine::state::{Change, EntityId, Generator, Ways};

/// Once the runs have taken this much together, no more are begun.
const WORK: i64 = limits::WORK / 10;
const WORK_OF_A_CHANGE: usize = 8;

/// What all the runs begin with.
pub(super) struct Outset<'a> {
    pub blanked: &'a Game,
    /// What the viewer's own blanks may be, and have on them, if it knows.
    pub deck_list: Option<&'a [Origin]>,
    /// Begins the action, and says whether it could.
    pub begin: &'a dyn Fn(&mut Game) -> bool,
}

/// One run, as far as it can be followed.
#[derive(Default)]
pub(super) struct Way {
    pub changes: Vec<Foreseen>,
    /// What it has left open with no veiled change to show for that.
    pub open: BTreeSet<Untold>,
    /// What the counters and the zones that it has changed come to.
    pub ends: BTreeMap<Untold, i32>,
    /// Of what sort the first secret was that it has gone past.
    pub passed: Option<Stop>,
    pub halt: Option<Halt>,
}

pub(super) struct Foreseen {
    pub change: Change,
    /// It only stands for a change of that sort, such as the draw of some card.
    pub is_veiled: bool,
    /// It moves a card to the bottom of a zone.
    pub is_to_bottom: bool,
}

impl Outset<'_> {
    /// There is at least one. If they take too long, or one fails, it is the one that halts at the first roll.
    pub fn all_ways(&self) -> Result<Vec<Way>, PlayError> {
        let (mut followed, mut work_left) = (BTreeSet::new(), WORK);
        'again: loop {
            let (mut ways, mut numbers) = (Vec::new(), Ways::default());
            while let Some(number) = numbers.untried() {
                if work_left < 0 {
                    break 'again;
                }
                let Ok((way, among)) = self.follow(Generator::falling(number), &followed, &mut work_left) else {
                    break 'again;
                };
                if let Some(entity) = way.halt.and_then(|it| it.for_intent_of) {
                    followed.insert(entity);
                    continue 'again;
                }
                numbers.cover(number, among);
                ways.push(way);
            }
            return Ok(ways);
        }
        Ok(vec![self.follow(Generator::stuck(), &BTreeSet::new(), &mut work_left)?.0])
    }

    /// Also gives in how many ways the rolls that it has gone past could have fallen.
    fn follow(
        &self,
        generator: Generator,
        followed: &BTreeSet<EntityId>,
        work_left: &mut i64,
    ) -> Result<(Way, u32), PlayError> {
        let (mut game, pack) = (self.blanked.clone(), &*self.blanked.content.pack);
        game.machine.ledger.reseed(generator);
        let start = game.state().clone();
        if !(self.begin)(&mut game) {
            // Only a hidden card makes it legal.
            return Ok((Way { halt: Some(Halt::new(0, Stop::HiddenCard)), ..Way::default() }, 1));
        }
        game.machine.glances = Some(Box::new(Glances::following(followed.clone())));
        let viewer = game.machine.ledger.secrets.viewer;
        let lurking = Lurking::new(pack, viewer.map(|it| start.keeper(it)).zip(self.deck_list));
        let (mut veil, mut among) = (Veil::new(pack, start, viewer, lurking), 1);
        let halt = loop {
            let step = game.run(true);
            let Some(ways) = game.state().generator.ways() else { break Some(veil.halt_here(Stop::RandomDraw)) };
            among = ways;
            match (veil.pass_step(&mut game.machine), step) {
                (Some(halt), _) => break Some(halt),
                (None, Ok(Step::Idle)) => break None,
                (None, Ok(Step::Asks)) => break Some(veil.halt_here(Stop::Question)),
                (None, Ok(Step::Fired | Step::Changed)) => {}
                (None, Err(limit)) => return Err(game.fail(limit)),
            }
        };
        // How many cards have left the game may be a secret.
        let state = game.state();
        let in_zones: usize = state.entities().flat_map(|(id, _)| state.zones(id)).map(|(_, it)| it.len()).sum();
        let size = state.entities.len() + in_zones + WORK_OF_A_CHANGE * game.journal().len();
        *work_left -= game.machine.work_done() + veil.work() + size as i64;
        Ok((veil.into_way(halt), among))
    }
}
