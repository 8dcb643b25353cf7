//! What a designer learns by running the simulation: measured frame data, patch notes, and edits
//! that are picked up as they are saved.

mod measure;
mod notes;
mod rig;
mod watch;

pub use measure::{Measured, measure};
pub use notes::patch_notes;
pub use watch::{DataSource, Edit, Watcher};
