//! Reads Hindsight's data files, and checks them.
//!
//! [`Files`] holds text, from the binary or a folder. [`Library::load`] turns it into the
//! simulation's tables, or else reports every [`Problem`] at once. The modules [`look`], [`stage`],
//! [`sound`], [`story`] and [`lesson`] read the files that do not affect play.
//!
//! # Example
//!
//! Add a fighter to the built-in data, and get the tables for a match:
//!
//! ```
//! use hindsight_data::{Files, Library};
//!
//! # let built_in = hindsight_data::shipped().files().clone();
//! // `built_in` is the `assets/` folder, as `Files::read` gives it.
//! let moves = r#"moves.jab = { input = "5L", startup = 4, active = 3, recovery = 7 }"#;
//! let added = Files::from_texts([("fighters/boxer/moves.toml", moves)]);
//! let library = Library::load(built_in.overlaid(&added))?;
//!
//! let data = library.match_data(["boxer", "ember"], library.rules().options)?;
//! assert_eq!(data.fighters[0].moves[0].total(), 13);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A mistake is reported with its file, its line and a hint:
//!
//! ```
//! use hindsight_data::{Files, Library};
//!
//! # let built_in = hindsight_data::shipped().files().clone();
//! let added = Files::from_texts([("fighters/boxer/moves.toml", "helth = 9000")]);
//! let problems = Library::load(built_in.overlaid(&added)).unwrap_err();
//! assert_eq!(
//!     problems.summary(),
//!     "fighters/boxer/moves.toml:1: unknown key `helth` (did you mean `health`?)"
//! );
//! ```

mod bounded;
mod compat;
mod data_source;
mod files;
mod id;
mod installed;
pub mod lesson;
mod library;
pub mod look;
mod moves;
mod notation;
mod number;
mod pack;
mod rules;
mod scenario;
mod schema;
mod shipped;
pub mod sound;
pub mod stage;
pub mod story;
mod text;

#[doc(hidden)]
pub use compat::*;
pub use data_source::DataSource;
pub use files::Files;
pub use id::{MAX_ID_BYTES, is_valid_id, is_valid_stage_id};
pub use installed::{
    InstallError, Installation, InstalledFighter, InstalledStatus, SameId, install,
};
pub use library::{Library, UnknownFighter};
pub use notation::{
    charge_before, charge_for, command_inputs, format_inputs, inputs_for, parse_inputs,
};
pub use pack::{Pack, PackError, is_reserved_on_windows};
pub use rules::standalone_rules;
pub use scenario::{Expectation, Scenario, ScenarioSide};
pub use schema::{FILE_KINDS, FileKind};
#[doc(hidden)]
pub use shipped::shipped;
pub use text::{
    MAX_NAME_CHARS, Problem, Problems, Source, clean_line, clean_name, open_stream, parse,
    printable, safe_characters, suggest, trim_invisible, write_atomically,
};
