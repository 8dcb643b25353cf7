//! The names that 0.1.0 had for things that have since been renamed or moved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hindsight_data::{Files, Library, Problems};
use hindsight_play::Moment;
use hindsight_sim::data::GameData;

pub use crate::{
    DummyMode as Habit, Matchup as Pairing, MatchupResult as Tally, RECORDING_SLOTS as SLOTS,
    TrainingSettings as Drill, play_matchup as tally,
};
use crate::{Training, Watcher};

/// [`hindsight_data::DataSource`], with the `watch` method that it had while it lived here.
#[derive(Clone, Debug)]
pub struct DataSource(hindsight_data::DataSource);

impl DataSource {
    pub fn new(embedded: Files, folder: Option<PathBuf>) -> DataSource {
        DataSource(hindsight_data::DataSource::new(embedded, folder))
    }

    pub fn embedded(&self) -> &Files {
        self.0.embedded()
    }

    pub fn folder(&self) -> Option<&Path> {
        self.0.folder()
    }

    pub fn files(&self) -> Result<Files, Problems> {
        self.0.files()
    }

    pub fn load(&self) -> Result<Library, Problems> {
        self.0.load()
    }

    pub fn watch(&self, current: Arc<Library>) -> Option<Watcher> {
        Watcher::start(&self.0, current)
    }
}

impl AsRef<hindsight_data::DataSource> for DataSource {
    fn as_ref(&self) -> &hindsight_data::DataSource {
        &self.0
    }
}

#[doc(hidden)]
impl Training {
    pub fn new(data: GameData, seed: u64) -> Training {
        Training::with_data(data.into(), seed)
    }

    #[expect(clippy::disallowed_methods, reason = "this is one of them")]
    pub fn data(&self) -> &GameData {
        self.local.game().data()
    }

    pub fn reload(&mut self, data: GameData) {
        self.reload_data(data.into());
    }

    pub fn moment(&mut self) -> Moment {
        self.render_frame().into()
    }
}
