//! The library's experiments. Plans, batches, results and reports are JSON, so that they can travel.

use cardscript::protocol::Code;
use cardscript::simulation::{self, Error};
use pyo3::prelude::*;

use crate::server::Server;
use crate::{errors, handlers};

#[pyclass(frozen, module = "cardscript._native")]
pub struct Experiment(simulation::Experiment);

#[pyclass(module = "cardscript._native")]
pub struct Results(simulation::Results);

#[pymethods]
impl Experiment {
    #[new]
    fn new(py: Python<'_>, plan: &str, pack: &Server, other: Option<&Server>) -> PyResult<Self> {
        let (plan, pack) = (serde_json::from_str(plan).map_err(unreadable)?, pack.loaded()?);
        let other = other.map(Server::loaded).transpose()?;
        let make = || {
            let made = simulation::Experiment::new(plan, pack.builder.clone(), |builder| pack.layers.load(builder))?;
            let Some(other) = other else { return Ok(made) };
            made.compare(other.builder.clone(), |builder| other.layers.load(builder))
        };
        handlers::run(py, make)?.map(Self).map_err(refused)
    }

    /// The next batch, with the number of its first game and the one after its last.
    fn next(&self, results: &Results) -> PyResult<Option<(String, u64, u64)>> {
        let Some(batch) = self.0.next(&results.0).map_err(refused)? else { return Ok(None) };
        Ok(Some((serde_json::to_string(&batch).map_err(unreadable)?, batch.games.start, batch.games.end)))
    }

    fn play(&self, py: Python<'_>, batch: &str, start: u64, stop: u64) -> PyResult<String> {
        let batch = serde_json::from_str(batch).map_err(unreadable)?;
        handlers::run(py, || serde_json::to_string(&self.0.play(&batch, start..stop)))?.map_err(unreadable)
    }

    fn report(&self, results: &Results) -> PyResult<String> {
        serde_json::to_string(&self.0.report(&results.0).map_err(refused)?).map_err(unreadable)
    }
}

#[pymethods]
impl Results {
    #[new]
    fn new() -> Self {
        Self(simulation::Results::default())
    }

    fn merge(&mut self, played: &str) -> PyResult<()> {
        self.0.merge(serde_json::from_str(played).map_err(unreadable)?).map_err(refused)
    }
}

fn refused(error: Error) -> PyErr {
    if let Error::Pack(mistakes) = &error { errors::mistakes(mistakes) } else { errors::refusal(Code::Invalid, error) }
}

fn unreadable(error: serde_json::Error) -> PyErr {
    errors::refusal(Code::BadRequest, error)
}
