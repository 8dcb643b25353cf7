//! What every file that people edit has in common: how it is decoded, parsed and saved, and how
//! its errors are reported.

mod clean;
mod letter_case;
mod parse;
mod problem;
mod source;
mod write;

pub use clean::{
    MAX_NAME_CHARS, clean_line, clean_name, printable, safe_characters, trim_invisible,
};
pub(crate) use parse::key_of;
pub use parse::parse;
pub(crate) use parse::{DocumentError, parse_completed};
pub use problem::{Problem, Problems, suggest};
pub use source::Source;
pub use write::{open_stream, write_atomically};
