//! `data strip`: a picture of moves, or of a scenario, frame by frame.

use std::path::{Path, PathBuf};

use anyhow::Context;
use hindsight_art::{ArtAssets, Clip, StripOptions, filmstrip};
use hindsight_data::{Library, Scenario, Source, suggest};
use hindsight_sim::data::{FighterData, MoveId};
use hindsight_startup::CommonArgs;
use hindsight_workshop::{Demonstration, Spacing};

use super::files::write;
use super::sheets::require_stage;

#[derive(clap::Args)]
pub(super) struct Strip {
    /// The fighter, or a scenario's .toml file
    id: String,
    /// The moves, by id; a special's id alone means its M version [default: all]
    moves: Vec<String>,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The opponent [default: the same fighter]
    #[arg(long, value_name = "ID")]
    against: Option<String>,
    /// Start touching [default: near the furthest distance at which it all hits]
    #[arg(long)]
    close: bool,
    /// Start too far away to hit
    #[arg(long, conflicts_with = "close")]
    miss: bool,
    /// How many pictures each move gets, spread over its length
    #[arg(long, default_value_t = 8, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=400))]
    pictures: u16,
    /// Draw every Nth frame instead, hitstop included; 1 draws them all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    every: Option<u16>,
    /// Leave out the frames before this one
    #[arg(long, default_value_t = 1, value_name = "FRAME")]
    from: usize,
    /// Leave out the frames after this one
    #[arg(long, value_name = "FRAME")]
    to: Option<usize>,
    /// The height of each picture
    #[arg(long, default_value_t = 240, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(90..=1080))]
    size: u32,
    /// Draw the whole screen, with the HUD
    #[arg(long)]
    screen: bool,
    /// Draw hit and hurt boxes
    #[arg(long)]
    boxes: bool,
    /// The fighter's palette
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=ArtAssets::PALETTES as i64))]
    palette: u8,
    /// The stage
    #[arg(long, default_value = "training", value_name = "ID")]
    stage: String,
}

impl Strip {
    pub(super) fn run(self, common: &CommonArgs) -> anyhow::Result<()> {
        let library = common.library()?;
        let art = ArtAssets::load(library.files())?;
        require_stage(&art, &self.stage)?;
        let clips = if self.id.to_lowercase().ends_with(".toml") {
            let has_set_up =
                !self.moves.is_empty() || self.against.is_some() || self.close || self.miss;
            anyhow::ensure!(
                !has_set_up,
                "a scenario has its own moves and fighters; leave out moves, --against, --close and --miss"
            );
            vec![scenario_clip(&library, Path::new(&self.id))?]
        } else {
            self.move_clips(&library)?
        };

        let mut options = StripOptions::default();
        options.pictures = self.pictures.into();
        options.every = self.every.map(usize::from);
        options.frames = self.from..=self.to.unwrap_or(usize::MAX);
        options.height = self.size;
        options.whole_screen = self.screen;
        options.boxes = self.boxes;
        options.palette = usize::from(self.palette) - 1;
        options.stage = self.stage;
        let picture = filmstrip(&art, &clips, &options)?;
        write(&self.out, &picture.png())
    }

    fn move_clips(&self, library: &Library) -> anyhow::Result<Vec<Clip>> {
        let fighter = library.fighter(&self.id)?;
        let opponent = library.fighter(self.against.as_ref().unwrap_or(&self.id))?;
        let ids: Vec<MoveId> = if self.moves.is_empty() {
            let table = library.move_table(&self.id)?;
            fighter.each_move().map(|(id, _)| id).filter(|&id| !table.is_only_fired(id)).collect()
        } else {
            self.moves.iter().map(|name| find_move(fighter, name)).collect::<Result<_, _>>()?
        };
        let spacing = match (self.close, self.miss) {
            (true, _) => Spacing::Touching,
            (_, true) => Spacing::OutOfRange,
            _ => Spacing::InRange,
        };
        let clip = |id: MoveId| {
            let shown = Demonstration::of(library, [fighter, opponent], id, spacing);
            Clip::new(&fighter[id].id, shown.data, shown.start, shown.inputs)
        };
        Ok(ids.into_iter().map(clip).collect())
    }
}

fn find_move(fighter: &FighterData, name: &str) -> anyhow::Result<MoveId> {
    let found = fighter.find_move(name).or_else(|| fighter.find_move(&format!("{name}_m")));
    found.with_context(|| {
        let hint = suggest(name, fighter.moves.iter().map(|known| known.id.as_str()));
        format!("{} has no move {name:?}; {hint}", fighter.id)
    })
}

fn scenario_clip(library: &Library, path: &Path) -> anyhow::Result<Clip> {
    let scenario = Scenario::read(&Source::read(path)?, library)?;
    let (data, start) = scenario.set_up(library)?;
    Ok(Clip::new(&scenario.name, data, start, scenario.inputs().collect()))
}
