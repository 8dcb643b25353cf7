//! The commands that only open the window, and the window's own options.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use hindsight_client::{Error, Launch, Start};
use hindsight_data::{Library, printable};
use hindsight_play::Skill;
use hindsight_startup::print_result;
use hindsight_workshop::Watcher;

use super::{CommonArgs, home, values};

/// The window's least and greatest width or height, in pixels.
const WINDOW_SIDES: std::ops::RangeInclusive<u16> = 180..=8192;

#[derive(clap::Args, Default, PartialEq)]
pub(super) struct Window {
    /// The window's size in pixels [default: 1280x720, times the display's scale]
    #[arg(long, help_heading = "Window", value_name = "WIDTHxHEIGHT", value_parser = size)]
    window: Option<[u16; 2]>,
    /// Close after this long, and print the frame rate, start-up time and memory as JSON
    #[arg(long, help_heading = "Window", value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    measure: Option<u32>,
}

/// Play on this machine, against a friend or the CPU
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hindsight versus --fighter ember --opponent gale --cpu hard")]
pub(super) struct Versus {
    /// Player 1's fighter; skips character select
    #[arg(long, value_name = "ID")]
    fighter: Option<String>,
    /// Player 2's fighter; skips character select
    #[arg(long, value_name = "ID")]
    opponent: Option<String>,
    /// The CPU plays player 2: beginner, easy, normal, hard or masher
    #[arg(long, value_name = "LEVEL")]
    cpu: Option<Skill>,
    /// Rounds needed to win
    #[arg(long, value_name = "N", value_parser = values::rounds())]
    rounds: Option<u8>,
    /// The clock
    #[arg(long, value_name = "N", value_parser = values::round_seconds())]
    round_seconds: Option<u16>,
    #[command(flatten)]
    window: Window,
}

/// Practise on a dummy, with boxes and frame data
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hindsight training --fighter ember --opponent basalt --data my-data"
)]
pub(super) struct Training {
    /// Your fighter; skips character select
    #[arg(long, value_name = "ID")]
    fighter: Option<String>,
    /// The dummy's fighter, or else the last one; skips character select
    #[arg(long, value_name = "ID")]
    opponent: Option<String>,
    #[command(flatten)]
    window: Window,
}

/// Watch two CPUs fight, match after match
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hindsight demo --measure 60")]
pub(super) struct Demo {
    #[command(flatten)]
    window: Window,
}

fn size(text: &str) -> Result<[u16; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|pixels| WINDOW_SIDES.contains(pixels));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| {
        format!(
            "expected a size such as 1280x720, each side from {} to {}",
            WINDOW_SIDES.start(),
            WINDOW_SIDES.end()
        )
    })
}

impl Window {
    /// Opens the window on `start`, and returns when it closes.
    pub(super) fn open(
        &self,
        common: &CommonArgs,
        library: Arc<Library>,
        start: Start,
    ) -> anyhow::Result<ExitCode> {
        self.launch(common, Launch::new(home(common)?, library, start))
    }

    pub(super) fn play_replay(&self, common: &CommonArgs, file: &Path) -> anyhow::Result<ExitCode> {
        let played = self.open(common, common.library()?, Start::Replay(file.to_owned()));
        played.map_err(|error| match error.downcast_ref() {
            Some(Error::Replay(_)) => error.context(printable(&file.display().to_string())),
            _ => error,
        })
    }

    fn launch(&self, common: &CommonArgs, mut launch: Launch) -> anyhow::Result<ExitCode> {
        launch.watcher = Watcher::start(&common.source(), launch.library.clone());
        // Only `host` promises the line. A game that is hosted from the menus prints nothing.
        if !matches!(launch.start, Start::Title) {
            launch.on_invite = Some(hindsight_tools::net::print_invite);
        }
        if let Some(size) = self.window {
            launch.size = size;
            launch.follows_display_scale = false;
        }
        launch.measure = self.measure.map(|seconds| Duration::from_secs(seconds.into()));
        if let Some(measurement) = hindsight_client::run(launch)? {
            print_result(serde_json::to_string_pretty(&measurement)?);
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Versus {
    pub(super) fn run(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        let Versus { fighter, opponent, cpu, rounds, round_seconds, window } = self;
        let start =
            Start::Versus { fighters: [fighter, opponent], cpu: None, rounds, round_seconds };
        let library = common.library()?;
        let mut launch = Launch::new(home(common)?, library, start);
        launch.cpu_skill = cpu;
        window.launch(common, launch)
    }
}

impl Training {
    pub(super) fn run(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        self.window.open(common, common.library()?, Start::Training([self.fighter, self.opponent]))
    }
}

impl Demo {
    pub(super) fn run(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        self.window.open(common, common.library()?, Start::Demo)
    }
}
