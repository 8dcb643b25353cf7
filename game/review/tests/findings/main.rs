//! The review's findings, tried from outside the crate.

mod attempts;
mod check;
mod cpu_matches;
mod planted;
