//! Hindsight's commands for testers and designers.

// These macros panic when the reader has gone, as after `| head`.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod columns;
mod compat;
pub mod data;
pub mod net;
pub mod replay;
mod script;

pub use script::script;
