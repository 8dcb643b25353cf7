//! The rules of Hindsight: [`MatchData::step`](data::MatchData::step) turns a [`State`] and two [`Input`]s into the next state.
//!
//! The crate has no floats, clock, hash map or I/O, so every machine computes the same frames.
//! It knows no fighter by name: all that differs between them is in the tables of [`data`].
//! Drawing and sound see only a [`FullScene`] and the [`Event`]s of each step.
//!
//! # Example
//!
//! One fighter jabs the other. The `hindsight-data` crate reads the tables from TOML files.
//!
//! ```
//! use hindsight_data::{Files, Library};
//! use hindsight_sim::{Action, Fx, Input, Side};
//!
//! # let shipped = hindsight_data::shipped();
//! # let rules = shipped.files().get("rules.toml").unwrap().text();
//! // `rules` is the text of `assets/rules.toml`.
//! let moves = r#"
//!     health = 1000
//!     moves.jab = { input = "5L", startup = 4, active = 3, recovery = 7, damage = 300 }
//! "#;
//! let files = Files::from_texts([("rules.toml", rules), ("fighters/boxer/moves.toml", moves)]);
//! let library = Library::load(files)?;
//! let data = library.match_data(["boxer", "boxer"], library.rules().options)?;
//!
//! // Start with the fighters touching.
//! let mut state = data.start_without_intro(0);
//! data.place(&mut state, Fx::ZERO, None);
//!
//! // P1 presses Light on frame 1, and the jab is active on frame 4.
//! let mut events = data.step(&mut state, [Input::LIGHT, Input::NEUTRAL]);
//! while state.frame() < 4 {
//!     events = data.step(&mut state, [Input::NEUTRAL; 2]);
//! }
//! let names: Vec<&str> = events.iter().map(|event| event.kind.name()).collect();
//! assert_eq!(names, ["swing", "hit"]);
//!
//! // The scene is all that a renderer needs.
//! let scene = data.scene(&state, events);
//! let victim = &scene.fighters[Side::P2];
//! assert_eq!(victim.health, 700);
//! assert!(matches!(victim.action, Action::Hitstun(_)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`State`] shows how to save, roll back and compare checksums.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

extern crate alloc;

mod action;
mod boxes;
mod closed;
mod compat;
pub mod data;
mod event;
mod fighter;
mod geometry;
mod input;
mod input_buffer;
mod move_state;
mod round;
mod running;
mod scene;
mod situation_hash;
mod state;
mod step;

pub use action::{Action, Reaction};
pub use boxes::Boxes;
pub use closed::step;
#[doc(hidden)]
pub use compat::*;
pub use event::{CounterState, Event, EventDetail, EventKind, Events};
pub use fighter::{Combo, ContactResult, Fighter};
pub use geometry::{Facing, Fx, Rect, Side, Vec2};
pub use input::{Input, Numpad};
pub use round::{Outcome, Round, RoundPhase, RoundResult};
pub use scene::{FighterScene, FullScene, ProjectileScene, Scene};
pub use state::{Freeze, State};

/// A frame's number, which is the count of steps *after* that frame has run.
///
/// A new [`State`] is at frame 0, the first step computes frame 1, and that step's events have
/// frame 1. The netcode crate numbers a frame by the count *before* it has run, so the inputs of
/// its frame 0 give the sim's frame 1.
pub type Frame = u32;

/// Steps in a second of play.
pub const FRAMES_PER_SECOND: u32 = 60;

/// Changes whenever the same data and inputs would give another state, and so another checksum.
pub const RULES_VERSION: u16 = 2;
