//! A deterministic scripting engine for card-game effects.

#![forbid(unsafe_code)]

pub mod formats;
