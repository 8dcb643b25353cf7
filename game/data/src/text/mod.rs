//! What every file that people edit has in common: how it is decoded, parsed, blamed and saved.

mod clean;
mod parse;
mod problem;
mod source;
mod write;

pub use clean::{
    MAX_NAME_CHARS, clean_line, clean_name, printable, safe_characters, trim_invisible,
};
pub use parse::parse;
pub use problem::{Problem, Problems, suggest};
pub use source::Source;
pub use write::write_atomically;
