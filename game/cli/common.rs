//! The options that every command takes: where the player's files are, and which data to play with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use hindsight_client::Home;
use hindsight_data::DataSource;
use hindsight_data::{Files, Library};

/// `assets/`, as the build checked it.
const EMBEDDED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

#[derive(clap::Args)]
#[command(next_help_heading = "Folders")]
pub(super) struct Common {
    /// Keep settings, replays and logs here, not in the platform's usual folders
    #[arg(long, global = true, value_name = "DIR")]
    home: Option<PathBuf>,
    /// Files here replace or add to the built-in data; `data export` writes some to start from
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Common {
    pub(super) fn home(&self) -> anyhow::Result<Home> {
        let (config, data) = match &self.home {
            Some(home) => {
                let home = std::path::absolute(home).context("cannot use the folder of --home")?;
                (home.clone(), home)
            }
            None => directories::ProjectDirs::from("", "", "Hindsight")
                .map(|usual| (usual.config_dir().to_owned(), usual.data_dir().to_owned()))
                .context("this account has no home folder; name one with --home DIR")?,
        };
        let settings = config.join("settings.toml");
        Ok(Home { settings, replays: data.join("replays"), logs: data.join("logs") })
    }

    pub(super) fn source(&self) -> DataSource {
        source_with(self.data.as_deref())
    }

    pub(super) fn library(&self) -> anyhow::Result<Arc<Library>> {
        Ok(Arc::new(self.source().load()?))
    }
}

/// The built-in data, overlaid with `folder`.
pub(super) fn source_with(folder: Option<&Path>) -> DataSource {
    DataSource::new(Files::from_texts(EMBEDDED.iter().copied()), folder.map(Path::to_owned))
}
