//! How a lab run begins, and what a tester can change while it goes.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use hindsight_play::replay::Mode;
use hindsight_play::{Level, Skill};
use hindsight_sim::data::{InputStyle, Options};
use hindsight_sim::{Frame, Side};
use serde::{Deserialize, Serialize};

use crate::{
    Conditions, DEFAULT_MAX_ROLLBACK, Delay, Fault, FaultPlan, LinkRecording, MAX_DRIFT_PERCENT,
    MAX_ROLLBACK, PeerSettings, Requirement,
};

/// The frame rates that a side can be given.
pub const FRAME_RATES: RangeInclusive<u32> = 5..=1000;

/// All that decides a run, with the players' inputs and the changes. Start from the default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LabSettings {
    /// Seeds the link, the bots and the matches.
    pub seed: u64,
    /// Each side's fighter; with none, the first of the roster.
    pub fighters: [Option<String>; 2],
    /// The stage; with none, the first that is not for training.
    pub stage: Option<String>,
    /// The match's options; with none, those of `rules.toml`.
    pub options: Option<Options>,
    /// A side with no bot is played by the caller.
    pub bots: [Option<Level>; 2],
    /// As `bots`, for any [`Skill`]. For a side that has both, this one counts.
    pub bot_skills: [Option<Skill>; 2],
    /// How the inputs of each side are read, while it has no bot.
    pub input_styles: [InputStyle; 2],
    /// Each side's input delay.
    pub delays: [Delay; 2],
    /// Both sides' rollback limit, unless player 2 has its own.
    pub max_rollback: u32,
    /// Player 2's own rollback limit.
    pub max_rollback_p2: Option<u32>,
    /// How many frames a second each side draws, within [`FRAME_RATES`]; with none, as many as the lab.
    pub frame_rates: [Option<u32>; 2],
    /// A real link to play over. The conditions of `trouble` are added to it.
    pub recorded_link: Option<LinkRecording>,
    /// The link, and player 1's clock and faults.
    pub trouble: FaultPlan,
    /// Whether corrections fade instead of jumping.
    pub smoothing: bool,
    /// Whether hits wait a moment to be confirmed before they sound.
    pub deferral: bool,
    /// Stop after this many matches.
    pub matches: Option<u32>,
    /// Where player 1's and player 2's replays go; with none, nothing is recorded.
    #[serde(skip)]
    pub replays: Option<PathBuf>,
    /// Where logs and saved runs go.
    #[serde(skip)]
    pub logs: Option<PathBuf>,
    /// Pause on reaching this frame.
    #[serde(skip)]
    pub stop_at: Option<StopAt>,
    /// Whether a run with no window fails if it ends before one of its planned faults.
    #[serde(skip)]
    pub requires_faults: bool,
    /// What the report of a run with no window must meet.
    #[serde(skip)]
    pub requirements: Vec<Requirement>,
}

impl Default for LabSettings {
    fn default() -> Self {
        Self {
            seed: 1,
            fighters: [None, None],
            stage: None,
            options: None,
            bots: [None; 2],
            bot_skills: [None; 2],
            input_styles: Default::default(),
            delays: [Delay::Auto; 2],
            max_rollback: DEFAULT_MAX_ROLLBACK,
            max_rollback_p2: None,
            frame_rates: [None; 2],
            recorded_link: None,
            trouble: FaultPlan { link: Conditions::new(100.0, 10.0, 2.0), ..FaultPlan::default() },
            smoothing: true,
            deferral: true,
            matches: None,
            replays: None,
            logs: None,
            stop_at: None,
            requires_faults: false,
            requirements: Vec::new(),
        }
    }
}

/// A frame of a match, as player 1 reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StopAt {
    /// Which match of the run, from 1.
    pub match_number: u32,
    /// Which frame of that match, from 1.
    pub frame: Frame,
}

impl std::str::FromStr for StopAt {
    type Err = &'static str;

    /// `FRAME`, of the first match, or `MATCH:FRAME`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (match_number, frame) = text.split_once(':').unwrap_or(("1", text));
        match (match_number.parse(), frame.parse()) {
            (Ok(match_number @ 1..), Ok(frame)) => Ok(Self { match_number, frame }),
            _ => Err("expected a frame, such as 600, or a match and a frame, such as 2:600"),
        }
    }
}

/// Something that a tester does to a run. A saved run repeats each at its exact moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Change {
    /// New conditions for the link.
    Link(Conditions),
    /// How many percent faster player 1's clock runs.
    Drift(f64),
    /// One side's input delay. In the lab it changes at once.
    Delay(Side, Delay),
    /// Both sides' rollback limit.
    MaxRollback(u32),
    /// Who plays a side: a bot, or with `None` the caller.
    Bot(Side, Option<Level>),
    /// See [`LabSettings::smoothing`].
    Smoothing(bool),
    /// See [`LabSettings::deferral`].
    Deferral(bool),
    /// A fault of player 1's; [`Fault::Mispredict`] is both players'.
    Fault(Fault),
    /// One side's rollback limit.
    MaxRollbackOf(Side, u32),
    /// See [`LabSettings::frame_rates`].
    FrameRate(Side, Option<u32>),
    /// As [`Change::Bot`], for any [`Skill`].
    BotSkill(Side, Option<Skill>),
}

/// Other faults happen to player 1 alone.
pub(super) fn is_for_both_players(fault: Fault) -> bool {
    matches!(fault, Fault::Mispredict(_))
}

impl LabSettings {
    /// The skill of the bot that plays `side`, if one does.
    pub fn bot_of(&self, side: Side) -> Option<Skill> {
        self.bot_skills[side].or(self.bots[side].map(Skill::from))
    }

    /// One side's rollback limit.
    pub fn max_rollback_of(&self, side: Side) -> u32 {
        let own = if side == Side::P2 { self.max_rollback_p2 } else { None };
        own.unwrap_or(self.max_rollback).min(MAX_ROLLBACK)
    }

    /// One side's share of the run. It takes nothing from the player's own settings file, so that a
    /// saved run repeats on any machine.
    pub(super) fn peer_settings(&self, side: Side) -> PeerSettings {
        let mut fault_plan = self.trouble.clone();
        if side == Side::P2 {
            fault_plan.faults.retain(|planned| is_for_both_players(planned.fault));
            fault_plan = FaultPlan { faults: fault_plan.faults, ..FaultPlan::default() };
        }
        PeerSettings {
            fighter: self.fighters[side].clone(),
            stage: self.stage.clone(),
            options: self.options,
            delay: self.delays[side],
            max_rollback: self.max_rollback_of(side),
            bot_skill: self.bot_of(side),
            input_style: self.input_styles[side],
            seed: Some(self.seed),
            matches: self.matches,
            replays: self.replays.clone(),
            logs: self.logs.clone(),
            trouble: fault_plan,
            smoothing: self.smoothing,
            deferral: self.deferral,
            readies_itself: true,
            replay_mode: Mode::Lab,
            ..PeerSettings::default()
        }
    }

    /// Makes the settings say what is in force after `change`.
    pub(super) fn apply(&mut self, change: Change) {
        match change {
            Change::Link(link) => self.trouble.link = link,
            Change::Drift(percent) => {
                self.trouble.drift_percent = percent.clamp(-MAX_DRIFT_PERCENT, MAX_DRIFT_PERCENT)
            }
            Change::Delay(side, delay) => self.delays[side] = delay,
            Change::MaxRollback(frames) => {
                self.max_rollback = frames.min(MAX_ROLLBACK);
                self.max_rollback_p2 = None;
            }
            Change::MaxRollbackOf(side, frames) => {
                let mut limits = Side::BOTH.map(|side| self.max_rollback_of(side));
                limits[side] = frames.min(MAX_ROLLBACK);
                self.max_rollback = limits[Side::P1];
                self.max_rollback_p2 = Some(limits[Side::P2]);
            }
            Change::FrameRate(side, rate) => self.frame_rates[side] = rate,
            Change::Bot(side, bot) => {
                self.bots[side] = bot;
                self.bot_skills[side] = None;
            }
            Change::BotSkill(side, skill) => {
                self.bots[side] = None;
                self.bot_skills[side] = skill;
            }
            Change::Smoothing(on) => self.smoothing = on,
            Change::Deferral(on) => self.deferral = on,
            Change::Fault(_) => {}
        }
    }
}
