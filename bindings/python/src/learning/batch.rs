//! Many games that step in one call.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

use super::episode::{Episode, number, raise_exception};
use super::playing::{Ending, Playing, Setting};
use crate::handlers;

#[pyclass(module = "cardscript._native")]
pub struct Batch {
    setting: Arc<Setting>,
    games: Vec<Playing>,
    /// Its own, since a process that is forked has none of its parent's threads.
    threads: rayon::ThreadPool,
}

/// What one step came to in one game.
#[derive(Default)]
struct Stepped {
    rewards: Vec<f32>,
    terminated: bool,
    truncated: bool,
    forbidden: bool,
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The observations, masks, seats, rewards and three flags of all games, each as one flat array.
type Steps<'py> = (Array<'py, f32>, Array<'py, i8>, Array<'py, i64>, Array<'py, f32>, [Array<'py, bool>; 3]);

#[pymethods]
impl Batch {
    /// With 0 threads, it has one for each core.
    #[new]
    fn new(like: &Episode, games: usize, threads: usize) -> PyResult<Self> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let threads = threads.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        let like = like.playing()?;
        Ok(Self { setting: like.setting.clone(), games: vec![like.clone(); games], threads })
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: u64) -> PyResult<Steps<'py>> {
        let mut seeds = Pcg64Mcg::seed_from_u64(seed);
        let seeds: Vec<_> = self.games.iter().map(|_| seeds.next_u64()).collect();
        self.each(py, |game, at| {
            game.reset(Some(seeds[at]));
            raise_exception(game)?;
            Ok(Stepped { rewards: game.rewards(), ..Stepped::default() })
        })
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray1<'py, i64>) -> PyResult<Steps<'py>> {
        let actions = actions.as_array();
        let actions = actions.iter().map(|&action| number(&self.setting, action)).collect::<PyResult<Vec<_>>>()?;
        if actions.len() != self.games.len() {
            return Err(PyValueError::new_err(format!("{} games need an action each", self.games.len())));
        }
        self.each(py, |game, at| {
            let forbidden = !game.step(actions[at]);
            let terminated = matches!(game.ending(), Some(Ending::Outcome(_)));
            let rewards = game.rewards();
            let stepped = Stepped { rewards, terminated, truncated: game.ending().is_some() && !terminated, forbidden };
            let raised = raise_exception(game);
            if game.ending().is_some() {
                game.reset(None);
            }
            raised.map(|()| stepped)
        })
    }
}

impl Batch {
    fn each<'py>(
        &mut self,
        py: Python<'py>,
        change: impl Fn(&mut Playing, usize) -> PyResult<Stepped> + Sync,
    ) -> PyResult<Steps<'py>> {
        let Self { setting, games, threads } = self;
        let (numbers, actions) = (setting.observation.names.len(), setting.actions.names.len());
        let (mut observations, mut masks) = (vec![0.0; games.len() * numbers], vec![0; games.len() * actions]);
        let rows = observations.par_chunks_mut(numbers).zip(masks.par_chunks_mut(actions));
        let stepped = games.par_iter_mut().zip(rows).enumerate().map(|(at, (game, (row, mask)))| {
            let stepped = handlers::or_interrupt(change(game, at)).flatten();
            game.write_observation(game.seat, row);
            game.write_mask(game.seat, mask);
            stepped
        });
        // Every game steps even if one fails, so that what they come to does not hang on the threads.
        let stepped = py.detach(|| threads.install(|| stepped.collect::<Vec<_>>()));
        let stepped = stepped.into_iter().collect::<PyResult<Vec<_>>>()?;
        let flags: [fn(&Stepped) -> bool; 3] = [|it| it.terminated, |it| it.truncated, |it| it.forbidden];
        Ok((
            observations.into_pyarray(py),
            masks.into_pyarray(py),
            PyArray1::from_iter(py, games.iter().map(|game| game.seat as i64)),
            PyArray1::from_iter(py, stepped.iter().flat_map(|it| it.rewards.iter().copied())),
            flags.map(|flag| PyArray1::from_iter(py, stepped.iter().map(flag))),
        ))
    }
}
