//! Hindsight's commands for testers and designers.

pub mod net;
pub mod replay;
