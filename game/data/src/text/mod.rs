//! What every file that people edit has in common: how it is decoded, parsed, blamed and saved.

mod parse;
mod problem;
mod source;
mod write;

pub use parse::parse;
pub use problem::{Problem, Problems, printable, suggest};
pub use source::Source;
pub use write::write_atomically;
