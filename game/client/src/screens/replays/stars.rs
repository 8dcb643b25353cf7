//! The replays that the player has starred, in `stars.toml`.

use std::collections::BTreeSet;
use std::path::Path;

use hindsight_settings::PlayerFile;
use serde::{Deserialize, Serialize};

/// A name that no file has is kept: the replay may be put back.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Stars {
    /// The names of files in the folder of replays.
    replays: BTreeSet<String>,
}

impl PlayerFile for Stars {
    const NAME: &str = "stars.toml";
    const FORMAT: u32 = 1;
    const CONTENTS: &str = "stars";
}

fn name(replay: &Path) -> String {
    replay.file_name().unwrap_or_default().to_string_lossy().into()
}

impl Stars {
    pub(super) fn has(&self, replay: &Path) -> bool {
        self.replays.contains(&name(replay))
    }

    pub(crate) fn set(&mut self, replay: &Path, is_starred: bool) {
        if is_starred {
            self.replays.insert(name(replay));
        } else {
            self.replays.remove(&name(replay));
        }
    }
}
