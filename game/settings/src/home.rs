//! Where a player's settings, replays and logs go.

use std::io;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// Where the player's own files go.
#[derive(Clone, Debug)]
pub struct Home {
    /// The settings file.
    pub settings: PathBuf,
    /// The folder of replays.
    pub replays: PathBuf,
    /// The folder of logs and saved lab runs.
    pub logs: PathBuf,
}

impl Home {
    /// The folder of installed fighters, beside that of replays.
    pub fn installed_fighters(&self) -> PathBuf {
        self.replays.with_file_name("installed")
    }
}

/// There is nowhere to keep the player's files.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HomeError {
    /// The folder that was named has no absolute path.
    #[error("cannot use the folder of --home")]
    BadFolder(#[source] io::Error),
    /// No folder was named, and the platform has no usual one for this account.
    #[error("this account has no home folder; name one with --home DIR")]
    NoUsualFolder,
}

/// Everything in `folder`, or with none in the platform's usual folders. Nothing is made yet.
pub fn find_home(folder: Option<&Path>) -> Result<Home, HomeError> {
    let (config, data) = match folder {
        Some(folder) => {
            let folder = std::path::absolute(folder).map_err(HomeError::BadFolder)?;
            (folder.clone(), folder)
        }
        None => {
            let usual = ProjectDirs::from("", "", "Hindsight").ok_or(HomeError::NoUsualFolder)?;
            (usual.config_dir().to_owned(), usual.data_dir().to_owned())
        }
    };
    Ok(Home {
        settings: config.join("settings.toml"),
        replays: data.join("replays"),
        logs: data.join("logs"),
    })
}
