//! Hindsight's commands for testers and designers.

pub mod replay;
