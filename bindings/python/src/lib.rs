//! `cardscript._native`. The package's Python is its only caller, and `_native.pyi` has its types.

mod errors;
mod files;
mod handlers;
mod learning;
mod server;
mod simulation;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        files::mod_name,
        handlers::read,
        learning::{Batch, Episode},
        server::Server,
        simulation::{Experiment, Results},
    };
}

fn random_seed() -> u64 {
    getrandom::u64().expect("the system gives random numbers")
}
