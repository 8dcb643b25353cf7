//! `script` and `data …`: the commands for designers.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Subcommand, ValueEnum};
use hindsight_data::{DataSource, Library};
use hindsight_sim::data::FighterData;
use hindsight_startup::{CommonArgs, data_source, warn_of_broken_fighters};
use hindsight_tools::data::{self, TableFormat};

use super::home;
use super::packs::Packs;
use super::sheets::{MoveSheet, StageSheet};
use super::strip::Strip;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Run a scenario file, and print what happened on each frame
    #[command(
        after_help = "Example:\n  hindsight script my-data/fighters/ember/combos/01-easy.toml"
    )]
    Script {
        /// The scenario
        file: PathBuf,
        /// Print JSON, not a table
        #[arg(long)]
        json: bool,
    },
    /// Export, check, measure and audit frame data, and share fighters
    #[command(subcommand, after_help = "Example:\n  hindsight data export my-data")]
    Data(Data),
}

#[derive(Subcommand)]
pub(super) enum Data {
    /// Write the built-in data to a folder, to edit, with schemas for your editor
    #[command(after_help = "Example:\n  hindsight data export my-data")]
    Export {
        /// Where to write it
        dir: PathBuf,
        /// Replace files that you have changed
        #[arg(long)]
        force: bool,
    },
    /// Start a fighter as a copy of another, in the folder of --data or else this one
    #[command(after_help = "Example:\n  hindsight data new frost --from ember --data my-data")]
    New {
        /// The new fighter's id
        id: String,
        /// The fighter to copy
        #[arg(long, value_name = "ID")]
        from: String,
    },
    /// Report every error in a data folder, and each listed combo that no longer works
    #[command(after_help = "Example:\n  hindsight data check my-data")]
    Check(Folder),
    /// Print frame data, measured in the simulation
    #[command(
        after_help = "Example:\n  hindsight data table my-data --fighter ember --format markdown"
    )]
    Table {
        #[command(flatten)]
        roster: Roster,
        /// How to print it
        #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
        format: Format,
        /// The same as --format json
        #[arg(long, conflicts_with = "format")]
        json: bool,
    },
    /// Print patch notes between two data folders; an empty folder is the built-in data
    #[command(after_help = "Example:\n  hindsight data diff old-data my-data")]
    Diff {
        /// The data before
        a: PathBuf,
        /// The data after
        b: PathBuf,
    },
    /// Search for infinites, throw loops and unblockables, which fail it, and for dead moves and combos
    #[command(
        after_help = "Example:\n  hindsight data audit my-data --fighter ember --out findings"
    )]
    Audit {
        #[command(flatten)]
        roster: Roster,
        /// Where to save a scenario for each finding [default: audit/ in the logs folder]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Search this many times as long, to reach higher levels
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100))]
        effort: u32,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Play CPU against CPU, and print who wins each matchup
    #[command(after_help = "Example:\n  hindsight data balance my-data --matches 50")]
    Balance {
        #[command(flatten)]
        roster: Roster,
        /// Matches for each pairing
        #[arg(long, default_value_t = 200, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
        matches: u32,
        /// The same seed gives the same table
        #[arg(long, default_value_t = 1, value_name = "N")]
        seed: u64,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    #[command(flatten)]
    Packs(Packs),
    /// Draw moves or a scenario frame by frame, as a match shows them
    #[command(
        after_help = "Example:\n  hindsight data strip ember throw_back --against basalt --out throw.png"
    )]
    Strip(Strip),
    /// Draw every move of a fighter at wind-up, contact and recovery, with its boxes
    #[command(after_help = "Example:\n  hindsight data sheet ember --out ember.png")]
    Sheet(MoveSheet),
    /// Draw a stage calm, cheering and in the last round, at both walls and zoomed out
    #[command(after_help = "Example:\n  hindsight data stage harbour --out harbour.png")]
    Stage(StageSheet),
}

#[derive(clap::Args)]
pub(super) struct Folder {
    /// The data folder, in place of --data [default: the built-in data]
    dir: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct Roster {
    #[command(flatten)]
    folder: Folder,
    /// Only this fighter
    #[arg(long, value_name = "ID")]
    fighter: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    Csv,
    Json,
}

impl Command {
    pub(super) fn run(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        match self {
            Command::Script { file, json } => {
                hindsight_tools::script(&*common.library()?, &file, json)
            }
            Command::Data(command) => command.run(common),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}

impl Data {
    fn run(self, common: &CommonArgs) -> anyhow::Result<()> {
        match self {
            Data::Export { dir, force } => data::export(common.source().embedded(), &dir, force),
            Data::New { id, from } => {
                let source = common.source();
                let folder = source.folder().unwrap_or(Path::new("."));
                let library =
                    common.source_with(source.folder().filter(|folder| folder.exists())).load()?;
                data::new_fighter(&library, &id, &from, folder)
            }
            Data::Check(folder) => data::check_source(&folder.source(common)),
            Data::Table { roster, format, json } => {
                let format = match if json { Format::Json } else { format } {
                    Format::Text => TableFormat::Text,
                    Format::Markdown => TableFormat::Markdown,
                    Format::Csv => TableFormat::Csv,
                    Format::Json => TableFormat::Json,
                };
                let (library, fighters) = roster.load(common)?;
                data::table(&library, &fighters, format)
            }
            Data::Diff { a, b } => {
                data::diff(&data_source(Some(&a)).load()?, &data_source(Some(&b)).load()?)
            }
            Data::Audit { roster, out, effort, json } => {
                let (library, fighters) = roster.load(common)?;
                let out = match out {
                    Some(out) => out,
                    None => home(common)?.logs.join("audit"),
                };
                data::audit_with_effort(&library, &fighters, &out, json, effort)
            }
            Data::Balance { roster, matches, seed, json } => {
                let library = roster.folder.source(common).load()?;
                match &roster.fighter {
                    Some(id) => data::balance_of(&library, id, matches, seed, json),
                    None => data::balance(&library, matches, seed, json),
                }
            }
            Data::Packs(command) => command.run(common),
            Data::Strip(strip) => strip.run(common),
            Data::Sheet(sheet) => sheet.run(common),
            Data::Stage(sheet) => sheet.run(common),
        }
    }
}

impl Folder {
    fn source(&self, common: &CommonArgs) -> DataSource {
        self.dir.as_deref().map_or_else(|| common.source(), |dir| common.source_with(Some(dir)))
    }
}

impl Roster {
    fn load(&self, common: &CommonArgs) -> anyhow::Result<(Library, Vec<Arc<FighterData>>)> {
        let library = self.folder.source(common).load()?;
        warn_of_broken_fighters(&library);
        let fighters = match &self.fighter {
            Some(id) => vec![library.fighter(id)?.clone()],
            None => library.fighters().to_vec(),
        };
        Ok((library, fighters))
    }
}
