//! The options that every command takes: where the player's files are, which data to play with, and
//! how much to log.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hindsight_data::{DataSource, InstalledStatus, Library};
use hindsight_settings::{crash_log, find_home};
use log::LevelFilter;

use crate::{data_source, logger, print_message};

#[allow(missing_docs, reason = "clap would show a doc comment here as each command's summary")]
#[derive(clap::Args)]
pub struct CommonArgs {
    /// Keep settings, replays, logs and installed fighters here, not in the platform's usual folders
    #[arg(long, global = true, help_heading = "Folders", value_name = "DIR")]
    home: Option<PathBuf>,
    /// Files here replace or add to the built-in data; `data export` writes some to start from
    #[arg(long, global = true, help_heading = "Folders", value_name = "DIR")]
    data: Option<PathBuf>,
    /// Print what the network code does, on standard error
    #[arg(long, global = true, help_heading = "Logging", value_name = "LEVEL")]
    #[arg(value_enum, default_value_t = LogLevel::Off, ignore_case = true)]
    log_level: LogLevel,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogLevel {
    // Comments and not doc comments, which would turn every command's help into the long form.
    Off,
    // Each change of a connection's state.
    Info,
    // Also each dropped packet, with the reason.
    Debug,
}

impl CommonArgs {
    /// The folder that `--home` names.
    pub fn home_folder(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    /// The built-in data, overlaid with the folder that `--data` names, and the installed fighters.
    pub fn source(&self) -> DataSource {
        self.source_with(self.data.as_deref())
    }

    /// The same, with `folder` in place of that of `--data`.
    pub fn source_with(&self, folder: Option<&Path>) -> DataSource {
        // An account with no home has installed nothing.
        match find_home(self.home_folder()) {
            Ok(home) => data_source(folder).with_installed(home.installed_fighters()),
            Err(_) => data_source(folder),
        }
    }

    /// That data, loaded and checked.
    pub fn library(&self) -> anyhow::Result<Arc<Library>> {
        let library = self.source().load()?;
        warn_of_broken_fighters(&library);
        Ok(Arc::new(library))
    }

    /// From now on, a panic is also written to a file among the player's logs. Call it once.
    pub fn record_panics(&self) {
        let logs = find_home(self.home_folder()).map(|home| home.logs);
        crash_log::record_panics(logs.unwrap_or_else(|_| std::env::temp_dir()));
    }

    /// Sends our own crates' logs to standard error, if `--log-level` asks for any. Call it once.
    pub fn start_logging(&self) {
        match self.log_level {
            LogLevel::Off => {}
            LogLevel::Info => logger::install(LevelFilter::Info),
            LogLevel::Debug => logger::install(LevelFilter::Debug),
        }
    }
}

/// Says which installed fighters `library` had to leave out.
pub fn warn_of_broken_fighters(library: &Library) {
    for fighter in library.installed() {
        if let InstalledStatus::Broken(cause) = &fighter.status {
            let id = &fighter.id;
            print_message(format_args!(
                "warning: the installed fighter `{id}` is left out: {cause}; \
                 `hindsight data remove {id}` deletes it"
            ));
        }
    }
}

/// Reads the value of a `--bind` option.
pub fn parse_ip(text: &str) -> Result<IpAddr, &'static str> {
    let address = text.trim().trim_matches(['[', ']']);
    address.parse().map_err(|_| "expected an IP address of this computer, with no port")
}
