//! Hindsight's commands for testers and designers.

mod columns;
mod compat;
pub mod data;
pub mod net;
pub mod replay;
mod script;

pub use script::script;
