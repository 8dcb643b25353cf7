//! `data pack`, `data install`, `data list` and `data remove`.

use std::path::PathBuf;

use clap::Subcommand;
use hindsight_data::{Pack, SameId};
use hindsight_startup::{CommonArgs, data_source};
use hindsight_tools::data;

use super::home;

#[derive(Subcommand)]
pub(super) enum Packs {
    /// Make one file of a fighter, to send to a friend
    #[command(
        after_help = "Example:\n  hindsight data pack frost --data my-data --out frost.hsfighter"
    )]
    Pack {
        /// The fighter
        id: String,
        /// The file to write [default: ID.hsfighter]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Add a fighter's pack to the roster, for every later run
    #[command(after_help = "Example:\n  hindsight data install frost.hsfighter")]
    Install {
        /// The pack
        file: PathBuf,
        /// If an installed fighter has its id, add it under another and do not replace that one
        #[arg(long)]
        keep_both: bool,
    },
    /// List the installed fighters
    #[command(after_help = "Example:\n  hindsight data list")]
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Delete an installed fighter
    #[command(after_help = "Example:\n  hindsight data remove frost")]
    Remove {
        /// The fighter
        id: String,
    },
}

impl Packs {
    pub(super) fn run(self, common: &CommonArgs) -> anyhow::Result<()> {
        match self {
            Packs::Pack { id, out } => {
                let library = common.library()?;
                let id = &library.fighter(&id)?.id;
                let out = out.unwrap_or_else(|| format!("{id}.{}", Pack::EXTENSION).into());
                data::pack(&library, &data_source(None).load()?, id, &out)
            }
            Packs::Install { file, keep_both } => {
                let same_id = if keep_both { SameId::KeepBoth } else { SameId::Replace };
                let folder = home(common)?.installed_fighters();
                data::install(&common.source().load()?, &folder, &file, same_id).map(drop)
            }
            Packs::List { json } => data::list_installed(&common.source().load()?, json),
            Packs::Remove { id } => data::remove_installed(&common.source().load()?, &id),
        }
    }
}
