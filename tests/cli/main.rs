//! The program, on its real output.
#![cfg(feature = "cli")]
