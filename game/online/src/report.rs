//! The JSON report of a run, for scripts.

use std::io;
use std::path::{Path, PathBuf};

use hindsight_netcode::{LinkStats, Route, SessionStats};
use hindsight_play::{Match, MatchSetup};
use hindsight_sim::{Frame, Outcome, Side};
use serde::{Serialize, Serializer};

use crate::{DisconnectReason, EndKind};

const FORMAT: u32 = 1;

/// How one match came out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MatchResult {
    /// The names of P1 and P2.
    pub players: [String; 2],
    /// The frame on which it ended; for no contest, the last that was confirmed here.
    pub frames: Frame,
    /// `None` for no contest.
    #[serde(serialize_with = "winner")]
    pub winner: Option<Outcome>,
    /// The checksum of the state on that frame.
    #[serde(serialize_with = "hex")]
    pub checksum: u64,
    /// Where it was recorded.
    #[serde(serialize_with = "existing")]
    pub replay: Option<PathBuf>,
    /// A server's ruling on it, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub referee: Option<String>,
}

impl MatchResult {
    /// Ends the recording of `game`, and gives its result. Unless it `counts`, it is no contest even
    /// if it is over.
    pub(crate) fn close(game: &mut Match, setup: &MatchSetup, counts: bool) -> Self {
        game.stop_recording();
        let state = game.confirmed_state();
        Self {
            players: setup.names.clone(),
            frames: state.frame(),
            winner: state.outcome().filter(|_| counts),
            checksum: state.checksum(),
            replay: game.replay_path().map(Path::to_owned),
            referee: None,
        }
    }

    /// `p1`, `p2` or `draw`.
    pub fn winner_name(&self) -> Option<&'static str> {
        self.winner.map(outcome_name)
    }
}

/// One peer's figures, over all its matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NetReport {
    /// The input delay of the latest match, in frames.
    pub input_delay: u32,
    /// The mean round trip since the link last changed.
    #[serde(serialize_with = "rounded")]
    pub rtt_ms: f64,
    /// The round trip's mean deviation.
    #[serde(serialize_with = "rounded")]
    pub jitter_ms: f64,
    /// The share of the opponent's packets that were lost.
    #[serde(serialize_with = "rounded")]
    pub loss_percent: f64,
    /// How many times a wrong prediction was corrected.
    pub rollbacks: u64,
    /// How many frames a rollback ran again, on average.
    #[serde(serialize_with = "rounded")]
    pub mean_rollback_frames: f64,
    /// The most frames that one rollback ran again.
    pub max_rollback_frames: u32,
    /// Ticks on which no frame ran, because of the rollback limit.
    pub stalled_frames: u64,
    /// Matches stopped by a desync.
    pub desyncs: u32,
    /// The datagrams sent.
    pub sent_packets: u64,
    /// The UDP payload sent, without IP and UDP headers.
    pub sent_bytes: u64,
    /// Frames that ran again, over all corrections.
    pub rollback_frames: u64,
    /// Frames that ran before the opponent's input came.
    pub predicted_frames: u64,
    /// Predicted frames whose prediction was wrong.
    pub mispredicted_frames: u64,
    /// This side's rollback limit.
    pub rollback_limit: u32,
    /// How much of `input_delay` is there because that limit is too low for the link.
    pub forced_delay: u32,
    /// Half of all rollbacks were this deep or less.
    pub rollback_frames_p50: u32,
    /// 95% were.
    pub rollback_frames_p95: u32,
    /// 99% were.
    pub rollback_frames_p99: u32,
    /// Half of all round trips took this long or less.
    pub rtt_ms_p50: u32,
    /// 95% did.
    pub rtt_ms_p95: u32,
    /// 99% did.
    pub rtt_ms_p99: u32,
    /// The frames that ran, as a share of sixty a second.
    #[serde(serialize_with = "rounded")]
    pub speed_percent: f64,
    /// How much faster this side's clock seemed to run than the other's, at the end.
    #[serde(serialize_with = "rounded")]
    pub clock_drift_percent: f64,
    /// The route at the end, if the players met in a room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<Route>,
}

impl NetReport {
    pub(crate) fn add_match(&mut self, stats: &SessionStats) {
        self.rollbacks += stats.rollbacks;
        self.rollback_frames += stats.rollback_frames;
        self.mean_rollback_frames = self.rollback_frames as f64 / self.rollbacks.max(1) as f64;
        self.max_rollback_frames = self.max_rollback_frames.max(stats.max_rollback_frames);
        self.stalled_frames += stats.stalled_frames;
        self.predicted_frames += stats.predicted_frames;
        self.mispredicted_frames += stats.mispredicted_frames;
    }

    pub(crate) fn set_link(&mut self, link: &LinkStats) {
        self.rtt_ms = link.rtt_ms;
        self.jitter_ms = link.jitter_ms;
        self.loss_percent = link.loss_percent;
        self.sent_packets = link.sent_packets;
        self.sent_bytes = link.sent_bytes;
    }
}

/// What `--report` writes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    format: u32,
    /// How the run ended.
    pub ended: EndKind,
    /// The sentence that the player saw, unless they finished or left by choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The log that an abnormal end wrote.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "absolute")]
    pub log: Option<PathBuf>,
    /// The results, in the order played.
    pub matches: Vec<MatchResult>,
    /// This peer's figures; in the lab, player 1's.
    pub net: NetReport,
    /// In the lab, player 2's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub net_p2: Option<NetReport>,
}

impl Report {
    /// The report of a run that failed before it began.
    pub fn failed(sentence: impl Into<String>) -> Self {
        Self::ended_early(&DisconnectReason::new(EndKind::Failed, sentence))
    }

    /// The report of a run that ended for `reason` before it had a connection.
    pub fn ended_early(reason: &DisconnectReason) -> Self {
        Self::new(Some(reason), &[], NetReport::default())
    }

    /// With no `reason` the run has not ended, and it reads as if its owner had just left.
    pub(crate) fn new(
        reason: Option<&DisconnectReason>,
        matches: &[MatchResult],
        net: NetReport,
    ) -> Self {
        let reason = reason.cloned().unwrap_or_else(DisconnectReason::left);
        let error = match reason.kind {
            EndKind::Finished | EndKind::Left => None,
            _ => Some(reason.sentence),
        };
        Self {
            format: FORMAT,
            ended: reason.kind,
            error,
            log: reason.log,
            matches: matches.to_vec(),
            net,
            net_p2: None,
        }
    }

    /// Writes it as JSON, whole or not at all.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        hindsight_data::write_atomically(
            path,
            (serde_json::to_string_pretty(self)? + "\n").as_bytes(),
        )
    }
}

fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(Side::P1) => "p1",
        Outcome::Win(Side::P2) => "p2",
        Outcome::Draw => "draw",
    }
}

fn winner<S: Serializer>(winner: &Option<Outcome>, out: S) -> Result<S::Ok, S::Error> {
    winner.map(outcome_name).serialize(out)
}

fn hex<S: Serializer>(checksum: &u64, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(&format_args!("{checksum:016x}"))
}

fn rounded<S: Serializer>(value: &f64, out: S) -> Result<S::Ok, S::Error> {
    // Adding zero turns -0 into 0.
    out.serialize_f64((value * 100.0).round() / 100.0 + 0.0)
}

/// A replay is written by another thread, which removes it if the disk has no room for any of it.
/// That can happen after the match has its result.
fn existing<S: Serializer>(path: &Option<PathBuf>, out: S) -> Result<S::Ok, S::Error> {
    absolute(&path.clone().filter(|path| path.exists()), out)
}

fn absolute<S: Serializer>(path: &Option<PathBuf>, out: S) -> Result<S::Ok, S::Error> {
    let absolute = |path: &PathBuf| std::path::absolute(path).unwrap_or_else(|_| path.clone());
    path.as_ref().map(|path| absolute(path).display().to_string()).serialize(out)
}
