//! The engine, through its public API.

mod cases;
mod docs;
mod games;
#[cfg(feature = "proptest")]
mod properties;
