//! `hindsight replay`: watching, describing and checking a replay.

use std::path::PathBuf;
use std::process::ExitCode;

use hindsight_sim::Side;
use hindsight_tools::replay::ReviewOptions;

use super::CommonArgs;
use super::clip::Clip;
use super::window::Window;

#[derive(clap::Subcommand)]
pub(super) enum Replay {
    /// Watch a replay, step through it, or take over a side
    #[command(after_help = "Example:\n  hindsight replay play match.hsreplay")]
    Play {
        /// The replay
        file: PathBuf,
        #[command(flatten)]
        window: Window,
    },
    /// Print who played, the result, and the rounds and big combos
    #[command(after_help = "Example:\n  hindsight replay info match.hsreplay --json")]
    Info {
        /// The replay
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a match in numbers, and the five things that its players could most have done better
    #[command(after_help = "Example:\n  hindsight replay review match.hsreplay --side p1")]
    Review {
        /// The replay
        file: PathBuf,
        /// Only what this side could have done better
        #[arg(long, ignore_case = true)]
        side: Option<ReviewedSide>,
        /// Print every finding, and not only five
        #[arg(long)]
        all: bool,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Simulate a replay's inputs, and fail on any difference or damage
    #[command(after_help = "Example:\n  hindsight replay verify match.hsreplay --sync-test")]
    Verify {
        /// The replay
        file: PathBuf,
        /// Also roll back on every frame
        #[arg(long)]
        sync_test: bool,
    },
    /// Save a stretch of a replay as a GIF, or as a video with sound
    #[command(
        after_help = "Example:\n  hindsight replay clip match.hsreplay --from 600 --to 900 --out combo.gif"
    )]
    Clip(Clip),
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum ReviewedSide {
    P1,
    P2,
}

impl Replay {
    pub(super) fn run(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        let out = &mut std::io::stdout();
        match self {
            Replay::Play { file, window } => {
                return window.play_replay(common, &file);
            }
            Replay::Clip(clip) => clip.run(common)?,
            Replay::Info { file, json } => hindsight_tools::replay::info(&file, json, out)?,
            Replay::Review { file, side, all, json } => {
                let mut options = ReviewOptions::default();
                options.side = side.map(|side| match side {
                    ReviewedSide::P1 => Side::P1,
                    ReviewedSide::P2 => Side::P2,
                });
                options.all = all;
                options.json = json;
                hindsight_tools::replay::review(&file, options, out)?
            }
            Replay::Verify { file, sync_test } => {
                hindsight_tools::replay::verify(&file, sync_test, out)?
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
