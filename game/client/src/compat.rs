//! What 0.1.0 offered that has since been renamed or moved.

use hindsight_online::Delay;
use hindsight_settings::{Home, Settings, Store};

/// What a command takes from the player's settings, unless it is told otherwise.
#[non_exhaustive]
pub struct Remembered {
    /// What the opponent sees.
    pub name: String,
    /// The input delay.
    pub delay: Delay,
    /// Whether a host lets spectators in.
    pub allows_spectators: bool,
    /// Whom to ask for the internet address, with commas between them.
    pub stun_servers: String,
}

/// Reads the player's settings, and changes nothing.
pub fn remembered(home: &Home) -> Remembered {
    let Settings { name, online, .. } = Store::peek(&home.settings);
    Remembered {
        name,
        delay: online.delay(),
        allows_spectators: online.spectators,
        stun_servers: online.stun_servers,
    }
}
