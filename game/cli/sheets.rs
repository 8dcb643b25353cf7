//! `data sheet` and `data stage`: one picture of all of a fighter's moves, or of a stage.

use std::path::PathBuf;
use std::sync::Arc;

use hindsight_art::{ArtAssets, check_look, contact_sheet_with_table, stage_sheet};
use hindsight_data::{printable, suggest};
use hindsight_sim::data::FighterData;
use hindsight_startup::{CommonArgs, print_message};

use super::files::write;

#[derive(clap::Args)]
pub(super) struct MoveSheet {
    /// The fighter
    id: String,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

#[derive(clap::Args)]
pub(super) struct StageSheet {
    /// The stage
    id: String,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The width of each view, in pixels
    #[arg(long, default_value_t = 960, value_name = "N", value_parser = clap::value_parser!(u32).range(160..=3840))]
    width: u32,
    /// The height of each view, in pixels
    #[arg(long, default_value_t = 540, value_name = "N", value_parser = clap::value_parser!(u32).range(90..=2160))]
    height: u32,
}

impl MoveSheet {
    pub(super) fn run(self, common: &CommonArgs) -> anyhow::Result<()> {
        let library = common.library()?;
        let art = ArtAssets::load(library.files())?;
        let fighter = library.fighter(&self.id)?;
        let table = library.move_table(&self.id)?;
        let roster: Vec<&FighterData> = library.fighters().iter().map(Arc::as_ref).collect();
        for warning in check_look(&art, fighter, table, &roster) {
            print_message(format_args!("warning: {}", printable(&warning)));
        }
        write(&self.out, &contact_sheet_with_table(&art, fighter, table).png())
    }
}

impl StageSheet {
    pub(super) fn run(self, common: &CommonArgs) -> anyhow::Result<()> {
        let library = common.library()?;
        let art = ArtAssets::load(library.files())?;
        require_stage(&art, &self.id)?;
        let fighters = library.fighters();
        let pair = [0, 1].map(|index| fighters[index % fighters.len()].id.as_str());
        let data = library.match_data(pair, library.rules().options)?;
        write(&self.out, &stage_sheet(&art, &data, &self.id, [self.width, self.height]).png())
    }
}

/// The art would draw its first stage in place of one that it does not have.
pub(super) fn require_stage(art: &ArtAssets, id: &str) -> anyhow::Result<()> {
    if art.stage(id).id != id {
        let hint = suggest(id, art.stages().map(|stage| stage.id.as_str()));
        anyhow::bail!("there is no stage `{}`; {hint}", printable(id));
    }
    Ok(())
}
