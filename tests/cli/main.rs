//! The program, on its real output.
#![cfg(feature = "cli")]

mod new;
mod support;
