//! For Hindsight's own crates only; it offers other programs nothing stable.
//!
//! Where a player's files are, and what they hold. The window changes the settings, and the command
//! line reads them too, so they depend on neither.

mod bindings;
mod control;
pub mod crash_log;
mod home;
mod key;
mod player;
mod player_file;
mod progress;
mod records;
mod settings;
mod store;
#[cfg(test)]
mod tests;

pub use bindings::{Action, Bindings, Controls, Half};
pub use control::{Control, PadAxis, PadButton};
pub use home::{Home, HomeError, find_home};
pub use key::Key;
pub use player::{OppositeDirections, PlayerOptions};
pub use player_file::{PlayerFile, PlayerFileError};
pub use progress::Progress;
pub use records::{Category, Record, Records};
pub use settings::{
    DEAD_ZONES, MAX_DELAY, MAX_RECENT, Online, Play, Quality, Settings, Video, Volumes,
};
pub use store::Store;
