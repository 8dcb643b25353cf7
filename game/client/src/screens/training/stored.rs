//! `training.toml`, which keeps each pair of fighters' setup from one visit to the next.

use std::collections::BTreeMap;

use hindsight_settings::PlayerFile;
use hindsight_workshop::TrainingSetup;
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::input::Key;

/// What is drawn around the match. It is the same for all fighters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct OverlaySwitches {
    pub(super) boxes: bool,
    pub(super) inputs: bool,
    pub(super) meter: bool,
    pub(super) readout: bool,
}

impl Default for OverlaySwitches {
    fn default() -> OverlaySwitches {
        OverlaySwitches { boxes: false, inputs: true, meter: true, readout: true }
    }
}

impl OverlaySwitches {
    /// Toggles the overlay that `key` stands for, if any. The keys are the same as in the replay
    /// viewer.
    pub(super) fn toggle(&mut self, key: Key) {
        self.boxes ^= key == Key::F1;
        self.inputs ^= key == Key::F2;
        self.meter ^= key == Key::F3;
    }
}

/// A fighter whom the game does not know is kept: their data folder may come back.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TrainingFile {
    /// The id of the last dummy.
    opponent: Option<String>,
    shows: OverlaySwitches,
    /// By the id of the player's fighter, and then the dummy's.
    pairs: BTreeMap<String, BTreeMap<String, TrainingSetup>>,
}

impl PlayerFile for TrainingFile {
    const NAME: &str = "training.toml";
    const FORMAT: u32 = 1;
    const CONTENTS: &str = "training settings";
}

/// The id of the last dummy, if the game still has that fighter.
pub(crate) fn last_opponent(context: &Context) -> Option<String> {
    // The training room says so if the file cannot be read.
    let id = TrainingFile::read(&TrainingFile::path(&context.home)).ok()?.opponent?;
    context.assets.roster_index(&id).map(|_| id)
}

/// One pair's part of the file, as it was last read or written.
pub(super) struct StoredPair {
    fighters: [String; 2],
    pub(super) setup: TrainingSetup,
    pub(super) shows: OverlaySwitches,
    is_last_opponent: bool,
    /// What the player was last told was wrong, so that they are told only once.
    warning: Option<String>,
}

impl StoredPair {
    /// If the file cannot be read, the player is told, and starts with the defaults.
    pub(super) fn read(fighters: [String; 2], context: &mut Context) -> StoredPair {
        let read = TrainingFile::read(&TrainingFile::path(&context.home));
        let warning = read.as_ref().err().map(ToString::to_string);
        if let Some(warning) = &warning {
            context.ui.notices.warn(warning);
        }
        let mut file = read.unwrap_or_default();
        let [own, dummy] = &fighters;
        let setup = file.pairs.get_mut(own).and_then(|dummies| dummies.remove(dummy));
        StoredPair {
            setup: setup.unwrap_or_default(),
            shows: file.shows,
            is_last_opponent: file.opponent.as_ref() == Some(dummy),
            fighters,
            warning,
        }
    }

    /// Writes what has changed, and only that, since another window may have changed the rest.
    pub(super) fn save(
        &mut self,
        setup: TrainingSetup,
        shows: OverlaySwitches,
        context: &mut Context,
    ) {
        if setup == self.setup && shows == self.shows && self.is_last_opponent {
            return;
        }
        let [own, dummy] = self.fighters.clone();
        let saved = TrainingFile::update(&TrainingFile::path(&context.home), |file| {
            file.opponent = Some(dummy.clone());
            if shows != self.shows {
                file.shows = shows;
            }
            if setup != self.setup {
                file.pairs.entry(own).or_default().insert(dummy, setup.clone());
            }
        });
        match saved.map_err(|error| error.to_string()) {
            Ok(()) => {
                self.setup = setup;
                self.shows = shows;
                self.is_last_opponent = true;
                self.warning = None;
            }
            Err(warning) if self.warning.as_ref() == Some(&warning) => {}
            Err(warning) => {
                context.ui.notices.warn(&warning);
                self.warning = Some(warning);
            }
        }
    }
}
