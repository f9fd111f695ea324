//! What happened in a game, in words that each player may read. `play` and the protocol both tell it from here.

#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `play` has a trace, and tells a story in brief"))]

pub mod log;
pub mod passage;
pub mod readers;
pub mod words;
