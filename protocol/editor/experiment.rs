//! The requests that run an experiment. Several servers can share one, each playing a part of every batch.

use cardscript::content::{Number, StrategyId};
use cardscript::formats::{from_value, json, to_value};
use cardscript::simulation::{Batch, Error, Experiment, Plan, Report, Results};
use serde::Serialize;

use crate::protocol::call::{Call, Handled};
use crate::protocol::failure::Fault;
use crate::protocol::{Code, Failure, Reply};

/// A host sees progress, and can stop, only between two requests.
const MOST_GAMES: u64 = 10_000;

pub(super) struct Running {
    experiment: Experiment,
    results: Results,
}

/// What a plan can name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlanNames {
    /// The ids of the pack's strategies.
    pub strategies: Vec<String>,
    /// Each of its `Numbers`, as a sweep names it, with its value.
    pub numbers: Vec<(String, f64)>,
}

/// How far an experiment has got.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Progress {
    /// What the results so far come to.
    pub report: Report,
    /// What to play next. There is none while the latest batch lacks a game, nor at the end.
    pub next: Option<Batch>,
}

impl Running {
    fn progress(&self) -> Handled<Reply> {
        let next = self.experiment.next(&self.results).unwrap_or_default();
        Ok(Reply::Progress(Box::new(Progress { report: self.experiment.report(&self.results)?, next })))
    }
}

fn running<'a>(call: &'a mut Call<'_>) -> Handled<&'a mut Running> {
    call.server
        .draft
        .experiment
        .as_mut()
        .ok_or_else(|| Fault::invalid("the draft has no experiment: send `Experiment`"))
}

pub(in crate::protocol) fn plan_names(call: &mut Call<'_>) -> Handled {
    let content = call.pack()?;
    let strategies = content.all::<StrategyId>().into_iter().map(|it| content.about(it).id().to_owned()).collect();
    let numbers = content.numbers().into_iter().map(|Number { kind, id, name, value, .. }| match kind {
        "Card" => (format!("{id}.{name}"), value),
        // A status often has the id of the card that gives it.
        _ => (format!("{}.{id}.{name}", kind.to_lowercase()), value),
    });
    call.say(Reply::PlanNames(PlanNames { strategies, numbers: numbers.collect() }))
}

pub(in crate::protocol) fn set_up(call: &mut Call<'_>, plan: Box<Plan>) -> Handled {
    if plan.time.is_some() {
        return Err(Fault::invalid("a server has no clock: give `iterations` in place of `time`"));
    }
    let (builder, files) = (call.server.builder().clone(), &call.server.draft.files);
    let experiment = Experiment::new(*plan, builder, |builder| builder.load_from(files))?;
    let progress = call.server.draft.experiment.insert(Running { experiment, results: Results::default() }).progress();
    call.say(progress?)
}

pub(in crate::protocol) fn simulate(call: &mut Call<'_>, batch: Batch) -> Handled {
    if batch.games.end.saturating_sub(batch.games.start) > MOST_GAMES {
        return Err(Failure::new(Code::TooLarge, format!("one request plays at most {MOST_GAMES} games")).into());
    }
    let results = running(call)?.experiment.play(&batch, batch.games.clone());
    // As text, since a host's numbers may not hold its sums.
    call.say(Reply::Simulated(json::to_line(&to_value(&results).map_err(Fault::invalid)?)))
}

pub(in crate::protocol) fn merge(call: &mut Call<'_>, parts: Vec<String>) -> Handled {
    let running = running(call)?;
    let mut results = running.results.clone();
    for part in parts {
        let unread = |_| Fault::invalid("those are not the results that `Simulate` gave");
        results.merge(json::parse(&part).and_then(|it| from_value(&it)).map_err(unread)?)?;
    }
    // The first results could be of any experiment.
    running.experiment.report(&results)?;
    running.results = results;
    let progress = running.progress()?;
    call.say(progress)
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Pack(mistakes) => mistakes.into(),
            error => Self::invalid(error),
        }
    }
}
