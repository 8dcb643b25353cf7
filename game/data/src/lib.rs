//! Reads Hindsight's data files, and checks them.
//!
//! [`Files`] holds text, from the binary or a folder. [`Library::load`] turns it into the
//! simulation's tables and the looks for the client, or into every [`Problem`] at once.

mod files;
mod library;
pub mod look;
mod moves;
mod notation;
mod number;
mod rules;
mod scenario;
mod schema;
mod shipped;
pub mod sound;
pub mod stage;
mod text;
mod within;

pub use files::Files;
pub use library::{Library, UnknownFighter};
pub use moves::is_valid_id;
pub use notation::{charge_for, format_inputs, parse_inputs, spell};
pub use scenario::{Expectation, Part, Scenario};
pub use schema::{KINDS, Kind};
#[doc(hidden)]
pub use shipped::shipped;
pub use text::{Problem, Problems, Source, parse, printable, suggest, write_atomically};
