//! Reads Hindsight's data files, and checks them.
//!
//! [`Files`] holds text, from the binary or a folder. [`Library::load`] turns it into the
//! simulation's tables and the looks for the client, or into every [`Problem`] at once.

mod bounded;
mod compat;
mod data_source;
mod files;
mod id;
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

#[doc(hidden)]
pub use compat::*;
pub use data_source::DataSource;
pub use files::Files;
pub use id::{MAX_ID_BYTES, is_valid_id, is_valid_stage_id};
pub use library::{Library, UnknownFighter};
pub use notation::{charge_for, format_inputs, inputs_for, parse_inputs};
pub use scenario::{Expectation, Scenario, ScenarioSide};
pub use schema::{FILE_KINDS, FileKind};
#[doc(hidden)]
pub use shipped::shipped;
pub use text::{
    MAX_NAME_CHARS, Problem, Problems, Source, clean_line, clean_name, parse, printable,
    safe_characters, suggest, trim_invisible, write_atomically,
};
