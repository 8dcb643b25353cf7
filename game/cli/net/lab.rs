//! `lab`: its options, and the command that repeats a run.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Args, value_parser};
use hindsight_client::Start;
use hindsight_data::Library;
use hindsight_online::lab::{FRAME_RATES, Lab, LabSettings, SavedRun, StopAt};
use hindsight_online::{Conditions, Delay, Requirement, read_link};
use hindsight_play::Skill;
use hindsight_settings::Store;
use hindsight_sim::Side;
use hindsight_tools::net as tools;

use super::faults::FaultArgs;
use super::measure::MeasureArgs;
use super::shared::{MatchArgs, PlayArgs, RunArgs};
use crate::cli::files::check_writable;
use crate::cli::values::{rollback_limit, whole_number};
use crate::cli::{CommonArgs, home};

pub(super) const EXAMPLES: &str = "\
With no --preset, --link, --rtt, --jitter or --loss, the link is 100 ms, 10 ms and 2%.

Example:
  hindsight lab --preset bad-wifi
  hindsight lab --headless --rtt 150 --loss 10 --matches 20 --report lab.json
  hindsight lab --headless --max-rollback-p2 0 --require \"speed_percent>=99\"";

/// A seed that is chosen for the tester is below this, so that it is short enough to read out.
const SEEDS: u64 = 1_000_000;
/// The groups of options that a saved run, or a soak's seed, decides by itself.
const DECIDED: [&str; 5] = ["PlayArgs", "MatchArgs", "FaultArgs", "SideArgs", "link"];

/// What can differ between the two sides.
#[derive(Args)]
struct SideArgs {
    /// Player 2's fighter
    #[arg(long, value_name = "ID")]
    opponent: Option<String>,
    /// Player 2's input delay [default: as --delay]
    #[arg(long, value_name = "N|auto")]
    delay_p2: Option<Delay>,
    /// Player 2's rollback limit [default: as --max-rollback]
    #[arg(long, value_name = "N", value_parser = rollback_limit())]
    max_rollback_p2: Option<u32>,
    /// How many frames a second each side draws [default: as many as the lab]
    #[arg(long, value_name = "N", value_parser = whole_number(FRAME_RATES))]
    fps: Option<u32>,
    /// Player 2's frame rate [default: as --fps]
    #[arg(long, value_name = "N", value_parser = whole_number(FRAME_RATES))]
    fps_p2: Option<u32>,
}

#[derive(Args)]
pub(in crate::cli) struct LabArgs {
    /// Play over a link that --save-link recorded
    #[arg(long, value_name = "FILE")]
    link: Option<PathBuf>,
    /// Fail unless this figure of the report holds for both sides; also KEY>=N, and more than once
    #[arg(long, value_name = "KEY<=N", requires = "headless")]
    require: Vec<Requirement>,
    /// Record both sides' replays
    #[arg(long)]
    record: bool,
    /// Save the run here when it ends, for --repeat
    #[arg(long, value_name = "FILE", requires = "headless")]
    save: Option<PathBuf>,
    /// Play a saved run again, exactly
    #[arg(long, value_name = "FILE", conflicts_with_all = DECIDED, conflicts_with = "seed")]
    repeat: Option<PathBuf>,
    /// Pause on this frame; with --headless, stop there and write both logs
    #[arg(long, value_name = "[MATCH:]FRAME")]
    stop_at: Option<StopAt>,
    /// Play N matches, each with random fighters, link and faults, from --seed upward
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000), requires = "headless")]
    #[arg(conflicts_with_all = DECIDED, conflicts_with_all = ["repeat", "record", "save", "stop_at", "random", "MeasureArgs"])]
    soak: Option<u32>,
    /// Play the one match that a soak plays for --seed
    #[arg(long, conflicts_with_all = DECIDED, conflicts_with = "repeat")]
    random: bool,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    sides: SideArgs,
    #[command(flatten)]
    match_args: MatchArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    faults: FaultArgs,
    #[command(flatten)]
    measure: MeasureArgs,
}

impl LabArgs {
    pub(super) fn run(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        let seed = self.run.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEEDS);
        let report = self.run.report.as_deref();
        let (library, folders) = self.run.prepare(|| Ok((common.library()?, home(common)?)))?;
        if let Some(matches) = self.soak {
            let command_for =
                |seed| format!("{} --random --seed {seed}", command_without(&["--soak", "--seed"]));
            return tools::soak_requiring(
                &library,
                seed,
                matches,
                &folders.logs,
                &self.require,
                command_for,
                report,
            )
            .map(|()| ExitCode::SUCCESS);
        }
        let (lab, measurements) = self.run.prepare(|| {
            let mut lab = self.open(common, library.clone(), seed)?;
            let measurements =
                self.measure.open(&[&self.link, &self.repeat, &self.save, &self.run.report])?;
            lab.measure(measurements.trace(), measurements.link_recorder());
            Ok((lab, measurements))
        })?;
        if !self.run.headless {
            let start = Start::Lab { lab: Box::new(lab), report: self.run.report, save: self.save };
            return measurements.finish(self.run.window.open(common, library, start));
        }
        let command = match self.repeat {
            Some(_) => command_without(&[]),
            None => format!("{} --seed {seed}", command_without(&["--seed"])),
        };
        let result = tools::run_lab(lab, &command, self.save.as_deref(), report);
        measurements.finish(result.map(|()| ExitCode::SUCCESS))
    }

    fn open(&self, common: &CommonArgs, library: Arc<Library>, seed: u64) -> anyhow::Result<Lab> {
        if let Some(path) = &self.save {
            check_writable(path)?;
        }
        let folders = home(common)?;
        let add_unsaved = |settings: &mut LabSettings| {
            settings.replays = self.record.then_some(folders.replays);
            settings.logs = Some(folders.logs);
            settings.stop_at = self.stop_at;
            settings.requirements = self.require.clone();
        };
        if let Some(path) = &self.repeat {
            let mut saved = SavedRun::read(path)?;
            add_unsaved(&mut saved.settings);
            return Ok(Lab::repeat(library, saved)?);
        }
        let mut settings = if self.random {
            LabSettings::random(&library, seed)
        } else {
            self.settings(&library, seed)?
        };
        if !self.run.headless {
            let controls = Store::peek(&folders.settings).controls;
            settings.input_styles = Side::BOTH.map(|side| controls.player(side).input_style());
        }
        add_unsaved(&mut settings);
        Ok(Lab::new(library, settings)?)
    }

    fn settings(&self, library: &Library, seed: u64) -> anyhow::Result<LabSettings> {
        let headless = self.run.headless;
        let mut settings = LabSettings::default();
        settings.seed = seed;
        settings.requires_faults = true;
        settings.fighters = [self.play.fighter.clone(), self.sides.opponent.clone()];
        settings.stage = self.match_args.stage.clone();
        settings.options = self.match_args.options(library.rules().options);
        // In a window the tester plays player 1, unless --bot is given.
        let skill = self.play.bot.unwrap_or(Skill::Normal);
        let is_p1_a_bot = headless || self.play.bot.is_some();
        // Scripts read a saved run's `bots`, so every skill that it can hold goes there.
        match skill.level() {
            Some(level) => settings.bots = [is_p1_a_bot.then_some(level), Some(level)],
            None => settings.bot_skills = [is_p1_a_bot.then_some(skill), Some(skill)],
        }
        let delay = self.play.delay.unwrap_or_default();
        settings.delays = [delay, self.sides.delay_p2.unwrap_or(delay)];
        settings.max_rollback = self.play.max_rollback;
        settings.max_rollback_p2 = self.sides.max_rollback_p2;
        settings.frame_rates = [self.sides.fps, self.sides.fps_p2.or(self.sides.fps)];
        if let Some(path) = &self.link {
            settings.recorded_link = Some(read_link(path)?);
            settings.trouble.link = Conditions::default();
        }
        settings.trouble = self.faults.plan(settings.trouble.link);
        settings.smoothing = !self.faults.no_smoothing;
        settings.deferral = !self.faults.no_deferral;
        let needed = self.stop_at.map_or(1, |stop_at| stop_at.match_number);
        settings.matches = self.play.matches.or(headless.then_some(needed));
        Ok(settings)
    }
}

/// This process's command line, quoted for a shell, less these options and their values.
fn command_without(options: &[&str]) -> String {
    let mut words = vec!["hindsight".to_owned()];
    let mut arguments =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    while let Some(argument) = arguments.next() {
        if options.contains(&argument.as_str()) {
            arguments.next();
        } else if !argument.split_once('=').is_some_and(|(option, _)| options.contains(&option)) {
            let is_plain = !argument.is_empty()
                && argument.chars().all(|c| c.is_alphanumeric() || "-_./:=".contains(c));
            words.push(if is_plain {
                argument
            } else {
                format!("'{}'", argument.replace('\'', r"'\''"))
            });
        }
    }
    words.join(" ")
}
