//! The engine, through its public API.

mod cases;
#[cfg(feature = "proptest")]
mod properties;
