//! Experiments: bots play an encounter many times, to tell which card to change.
//!
//! An [`Experiment`] says which games to play next. Any thread, process or machine can play any of them, and their
//! [`Results`] merge exactly, in any order.
//!
//! ```
//! use cardscript::Content;
//! use cardscript::simulation::{Experiment, Plan};
//!
//! let pack = r#"
//!     Card(jab, {Numbers: {damage: 4}, Script: "[DAMAGE: damage]"})
//!     Entity(hero, {Player, Health: 9, Zones: {hand: [jab]}})
//!     Entity(rat, {Health: 5, Intents: [{Script: "[DAMAGE: 9]"}]})
//!     Encounter(cellar, {Sides: [[hero], [rat]]})
//! "#;
//! let plan = Plan { games: 10, sweep: Some("jab.damage=4..5".into()), ..Plan::default() };
//! let experiment = Experiment::new(plan, Content::builder(), |builder| builder.load_text(pack))?;
//! let wins: Vec<_> = experiment.run()?.sweep.iter().map(|it| it.wins).collect();
//! assert_eq!(wins, [0, 10]);
//! # Ok::<(), cardscript::simulation::Error>(())
//! ```

mod candidates;
mod cards;
mod credit;
mod experiment;
mod matchup;
mod numbers;
mod plan;
mod ranking;
mod report;
mod results;
mod series;
mod statistics;

pub use experiment::{Batch, Experiment};
pub use plan::{Error, Plan};
pub use ranking::{Ranked, Unranked};
pub use report::{CardRow, Comparison, Gap, Report, SideRow, Swept};
pub use results::{Failed, Results};
pub use statistics::{Estimate, Spread};
