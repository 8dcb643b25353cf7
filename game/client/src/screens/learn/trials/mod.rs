//! The combo trials: choosing a fighter, choosing a trial, and playing it.

mod fighters;
mod list;
mod play;
mod session;
mod steps;

pub(super) use fighters::TrialFightersScreen;
