//! The rules of Hindsight: [`step`] turns a [`State`] and two [`Input`]s into the next state.
//!
//! The crate has no floats, clock, hash map or I/O, so every machine computes the same frames.
//! It knows no fighter by name: all that differs between them is in the tables of [`data`].
//! Presentation sees only a [`Scene`] and the [`Event`]s of each step.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

extern crate alloc;

mod boxes;
mod compat;
mod control;
pub mod data;
mod event;
mod fighter;
mod geometry;
mod input;
mod scene;
mod state;
mod step;

pub use boxes::Boxes;
#[doc(hidden)]
pub use compat::*;
pub use event::{CounterState, Event, EventKind, Events};
pub use fighter::{Action, Combo, ContactResult, Fighter, Reaction};
pub use geometry::{Facing, Fx, Rect, Side, Vec2};
pub use input::{Input, Numpad};
pub use scene::{FighterScene, ProjectileScene, Scene};
pub use state::{Freeze, Outcome, Round, RoundPhase, RoundResult, State};
pub use step::step;

/// Counts steps since the match began. The first step computes frame 1.
pub type Frame = u32;

/// Steps in a second of play.
pub const FRAMES_PER_SECOND: u32 = 60;

/// Changes whenever [`step`] would compute something else from the same data and inputs.
pub const RULES_VERSION: u16 = 1;
