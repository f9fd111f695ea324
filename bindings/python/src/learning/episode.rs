//! One game at a time, for Python.

use std::sync::Arc;

use cardscript::bots::Recipe;
use cardscript::formats::json;
use cardscript::protocol::Code;
use cardscript::{Game, PlayError, Setup};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::actions::Actions;
use super::observation::Observation;
use super::playing::{Ending, Playing, Setting};
use super::slots::Slots;
use crate::server::Server;
use crate::{errors, handlers, random_seed};

/// A side has no more entities than this.
const MOST_ROOM: usize = 1000;

/// Python's `__init__` sets it up, so that a subclass has its own arguments.
#[pyclass(subclass, module = "cardscript._native")]
pub struct Episode(Option<Playing>);

/// The keywords of `cardscript.Episode`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Options {
    encounter: Option<String>,
    /// By seat. The last is for the rest.
    bots: Vec<Option<String>>,
    reward: String,
    room: usize,
    max_steps: usize,
}

#[pymethods]
impl Episode {
    #[new]
    #[pyo3(signature = (*_arguments, **_keywords))]
    fn new(_arguments: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> Self {
        Self(None)
    }

    fn _set_up(&mut self, py: Python<'_>, pack: &Server, options: Options, seed: Option<u64>) -> PyResult<()> {
        let setting = Arc::new(options.setting(pack)?);
        raise_exception(self.0.insert(handlers::run(py, || Playing::new(setting, seed.unwrap_or_else(random_seed)))?))
    }

    fn _copy(&mut self, original: &Self) {
        self.0.clone_from(&original.0);
    }

    #[pyo3(signature = (seed=None))]
    fn reset(&mut self, py: Python<'_>, seed: Option<u64>) -> PyResult<()> {
        let playing = self.0.as_mut().ok_or_else(not_set_up)?;
        handlers::run(py, || playing.reset(seed))?;
        raise_exception(playing)
    }

    fn legal_actions(&self) -> PyResult<&[u32]> {
        Ok(self.playing()?.legal())
    }

    fn step(&mut self, py: Python<'_>, action: i64) -> PyResult<bool> {
        let playing = self.0.as_mut().ok_or_else(not_set_up)?;
        if playing.ending().is_some() {
            return Err(errors::refusal(Code::Over, "the episode is over: reset it"));
        }
        let action = number(&playing.setting, action)?;
        let is_legal = handlers::run(py, || playing.step(action))?;
        raise_exception(playing).map(|()| is_legal)
    }

    #[pyo3(signature = (seat=None))]
    fn observation<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let (playing, seat) = self.seated(seat)?;
        let mut row = vec![0.0; playing.setting.observation.names.len()];
        playing.write_observation(seat, &mut row);
        Ok(row.into_pyarray(py))
    }

    #[pyo3(signature = (seat=None))]
    fn mask<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let (playing, seat) = self.seated(seat)?;
        let mut mask = vec![0; playing.setting.actions.names.len()];
        playing.write_mask(seat, &mut mask);
        Ok(mask.into_pyarray(py))
    }

    fn save(&self) -> PyResult<String> {
        let save = cardscript::formats::to_value(&self.playing()?.game.save());
        save.map(|save| json::to_line(&save)).map_err(|error| errors::refusal(Code::TooLarge, error))
    }

    #[getter]
    fn seat(&self) -> PyResult<usize> {
        Ok(self.playing()?.seat)
    }

    #[getter]
    fn own_seats(&self) -> PyResult<Vec<usize>> {
        let seats = self.playing()?.setting.seats.iter().enumerate();
        Ok(seats.filter(|(_, (_, bot))| bot.is_none()).map(|(seat, _)| seat).collect())
    }

    #[getter]
    fn players(&self) -> PyResult<Vec<usize>> {
        Ok(self.playing()?.setting.seats.iter().map(|(player, _)| player.number()).collect())
    }

    #[getter]
    fn is_over(&self) -> PyResult<bool> {
        Ok(self.playing()?.ending().is_some())
    }

    #[getter]
    fn is_truncated(&self) -> PyResult<bool> {
        Ok(matches!(self.playing()?.ending(), Some(Ending::OutOfSteps | Ending::Failed(_))))
    }

    #[getter]
    fn error(&self) -> PyResult<Option<String>> {
        Ok(self.playing()?.error().map(ToString::to_string))
    }

    #[getter]
    fn rewards(&self) -> PyResult<Vec<f32>> {
        Ok(self.playing()?.rewards())
    }

    #[getter]
    fn seed(&self) -> PyResult<u64> {
        Ok(self.playing()?.seed)
    }

    #[getter]
    fn history(&self) -> PyResult<&[u32]> {
        Ok(&self.playing()?.history)
    }

    #[getter]
    fn action_names(&self) -> PyResult<&[String]> {
        Ok(&self.playing()?.setting.actions.names)
    }

    #[getter]
    fn observation_names(&self) -> PyResult<&[String]> {
        Ok(&self.playing()?.setting.observation.names)
    }
}

impl Episode {
    pub(super) fn playing(&self) -> PyResult<&Playing> {
        self.0.as_ref().ok_or_else(not_set_up)
    }

    fn seated(&self, seat: Option<usize>) -> PyResult<(&Playing, usize)> {
        let playing = self.playing()?;
        let (seat, seats) = (seat.unwrap_or(playing.seat), playing.setting.seats.len());
        let none = || PyIndexError::new_err(format!("there is no seat {seat} among {seats}"));
        (seat < seats).then_some((playing, seat)).ok_or_else(none)
    }
}

fn not_set_up() -> PyErr {
    PyValueError::new_err("the episode's `__init__` has not run")
}

pub(super) fn number(setting: &Setting, action: i64) -> PyResult<u32> {
    let count = setting.actions.names.len();
    let none = || PyValueError::new_err(format!("there is no action {action}: they go from 0 to {}", count - 1));
    u32::try_from(action).ok().filter(|&action| (action as usize) < count).ok_or_else(none)
}

/// A game that passes a limit is only cut short, but a fault in a handler is the programmer's to hear of.
pub(super) fn raise_exception(playing: &Playing) -> PyResult<()> {
    playing.error().filter(|error| matches!(error, PlayError::Failed(_))).map_or(Ok(()), |it| Err(errors::of_play(it)))
}

impl Options {
    fn setting(self, pack: &Server) -> PyResult<Setting> {
        let (content, invalid) = (&pack.loaded()?.content, |why: &str| errors::refusal(Code::Invalid, why));
        let first = || content.first_encounter().map(str::to_owned);
        let encounter = self.encounter.or_else(first).ok_or_else(|| invalid("the pack has no encounter"))?;
        let start = Game::new(content, Setup::encounter(&encounter), 0).map_err(|error| errors::of_play(&error))?;
        let recipe = |name: &str| Recipe::named(content, name).map_err(|unknown| invalid(&unknown.to_string()));
        let players: Vec<_> = start.state().entities().filter(|it| it.1.is_player()).map(|it| it.0).collect();
        let bot = |seat| self.bots.get(seat).or(self.bots.last()).and_then(Option::as_deref).map(recipe).transpose();
        let seats: Vec<_> = players.iter().zip(0..).map(|(&it, seat)| Ok((it, bot(seat)?))).collect::<PyResult<_>>()?;
        let rewards_score = self.reward == "score";
        if seats.iter().all(|(_, bot)| bot.is_some()) {
            return Err(invalid(&format!("no seat is left to learn in: `{encounter}` has {}", seats.len())));
        } else if !rewards_score && self.reward != "outcome" {
            return Err(invalid("a reward is `outcome` or `score`"));
        } else if rewards_score && start.score(players[0]).is_none() {
            return Err(invalid("the pack has no `Score` to reward"));
        } else if self.room > MOST_ROOM {
            return Err(invalid(&format!("a side has room for at most {MOST_ROOM}")));
        }
        let slots = Slots::new(start.state(), self.room);
        let actions = Actions::new(content, &slots);
        let (observation, stand_in) = (Observation::new(content, &slots, &actions), recipe("random")?);
        Ok(Setting { start, seats, stand_in, slots, actions, observation, rewards_score, max_steps: self.max_steps })
    }
}
