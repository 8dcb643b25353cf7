//! Two complete peers joined by a simulated link, for a screen to draw and steer, or to run flat out.
//!
//! The lab moves in fixed steps on a clock of its own, so a run depends only on its settings, its
//! changes and its inputs, and never on the display.

mod audit;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
pub mod inspect;
mod json;
mod saved;
mod settings;
mod soak;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hindsight_data::Library;
use hindsight_netcode::SimulatedNetwork;
use hindsight_sim::{FRAMES_PER_SECOND, Input, Side};

pub use self::saved::SavedRun;
pub use self::settings::{Change, LabSettings, StopAt};
use self::{audit::Audit, saved::Script};
use crate::log::unused_path;
use crate::{
    Activity, Address, Destination, EndKind, Ending, Fault, Line, OnlineError, Peer, PeerSettings,
    Report, Trouble,
};
use hindsight_play::{Cue, RenderFrame};

/// Steps are finer than frames, so that the peers' ticks can fall between each other's.
const STEPS_PER_FRAME: u64 = 4;
const STEP: Duration =
    Duration::from_nanos(1_000_000_000 / (STEPS_PER_FRAME * FRAMES_PER_SECOND as u64));
/// After the window has been held up, the lab makes up no more than this.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// Cues that no screen takes are dropped beyond this many.
const MAX_QUEUED_CUES: usize = 256;

/// Why a run could not begin or be saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// The settings cannot be played.
    #[error(transparent)]
    Online(#[from] OnlineError),
    /// A saved run could not be read.
    #[error("{} cannot be repeated: {why}.", path.display())]
    SavedRun {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        why: String,
    },
    /// The run could not be written.
    #[error("The run could not be saved: {0}.")]
    Save(#[from] std::io::Error),
}

/// One run of the lab.
pub struct Lab {
    library: Arc<Library>,
    settings: LabSettings,
    network: SimulatedNetwork,
    peers: [Peer; 2],
    cues: [VecDeque<Cue>; 2],
    audit: Audit,
    /// The run so far.
    record: SavedRun,
    script: Option<Script>,
    repeated_exactly: Option<bool>,
    /// The sentence for the first self-check that failed.
    failure: Option<String>,
    paused: bool,
    /// Real time that has not been stepped yet.
    owed: Duration,
}

impl Lab {
    /// A run at its first step. The peers still have to connect.
    pub fn new(library: Arc<Library>, settings: LabSettings) -> Result<Self, LabError> {
        let network = SimulatedNetwork::new(settings.seed, settings.trouble.link);
        let sockets = [network.socket(), network.socket()];
        let host = sockets[0].address();
        let open = |side: Side, role| {
            let line = Line::simulated(&network, sockets[side].clone(), settings.seed);
            let mut peer = Peer::open(library.clone(), settings.of_peer(side), line, role)?;
            peer.set_concealment(settings.smoothing, settings.deferral);
            peer.enter_lab();
            Ok::<_, OnlineError>(peer)
        };
        let peers = [
            open(Side::P1, None)?,
            open(Side::P2, Some(Destination::Host(Address::Numeric(host))))?,
        ];
        Ok(Self {
            record: SavedRun::new(settings.clone()),
            library,
            settings,
            network,
            peers,
            cues: Default::default(),
            audit: Audit::default(),
            script: None,
            repeated_exactly: None,
            failure: None,
            paused: false,
            owed: Duration::ZERO,
        })
    }

    /// Plays a saved run again. At its end the lab pauses, and can then be steered like any other.
    pub fn repeat(library: Arc<Library>, run: SavedRun) -> Result<Self, LabError> {
        let mut lab = Self::new(library, run.settings.clone())?;
        lab.script = Some(run.into());
        lab.follow_script();
        Ok(lab)
    }

    /// Begins a new run with the settings now in force, as after a desync.
    pub fn restart(&mut self) -> Result<(), LabError> {
        let mut settings = self.settings.clone();
        settings.seed = settings.seed.wrapping_add(1);
        settings.trouble.faults.clear();
        *self = Self::new(self.library.clone(), settings)?;
        Ok(())
    }

    /// Runs for `elapsed` of real time, unless paused. `read_input` is asked once a tick for each side with no bot.
    pub fn update(&mut self, elapsed: Duration, mut read_input: impl FnMut(Side) -> Input) {
        self.owed =
            if self.paused { Duration::ZERO } else { (self.owed + elapsed).min(MAX_CATCH_UP) };
        while self.owed >= STEP && !self.paused {
            self.owed -= STEP;
            self.advance(&mut read_input);
        }
    }

    /// Pauses, and runs one sixtieth of a second.
    pub fn step(&mut self, mut read_input: impl FnMut(Side) -> Input) {
        self.paused = true;
        (0..STEPS_PER_FRAME).for_each(|_| self.advance(&mut read_input));
    }

    fn advance(&mut self, read_input: &mut impl FnMut(Side) -> Input) {
        if self.is_over() {
            return;
        }
        self.record.steps += 1;
        let now = self.time();
        self.network.set_time(now);
        for side in Side::BOTH {
            self.peers[side].update(now, || {
                let scripted = self
                    .script
                    .as_mut()
                    .map(|script| script.inputs[side].next().unwrap_or_default());
                let input = scripted.unwrap_or_else(|| read_input(side));
                self.record.inputs[side].push(input);
                input
            });
        }
        if self.record.steps.is_multiple_of(STEPS_PER_FRAME) {
            self.show_frame(now);
        }
        self.follow_script();
        let reached = StopAt {
            match_number: self.peers[0].match_number(),
            frame: self.peers[0].session_stats().simulated,
        };
        self.paused |= self.settings.stop_at.take_if(|stop_at| reached >= *stop_at).is_some();
    }

    /// Takes each side's cues as a 60 Hz display would, and checks both sides.
    fn show_frame(&mut self, now: Duration) {
        // A host would wait for ever for a guest that has given up.
        if self.peers.each_ref().map(Peer::activity) == [Activity::Listening, Activity::Ended] {
            self.peers[0].leave();
        }
        let cues = self.peers.each_mut().map(Peer::cues);
        if let Err(sentence) = self.audit.check(now, &mut self.peers, &cues, self.settings.deferral)
        {
            for peer in &mut self.peers {
                peer.end(Ending::new(EndKind::Failed, sentence.clone()));
            }
            self.failure.get_or_insert(sentence);
        }
        for (queue, cues) in self.cues.iter_mut().zip(cues) {
            queue.extend(cues);
            queue.drain(..queue.len().saturating_sub(MAX_QUEUED_CUES));
        }
    }

    fn follow_script(&mut self) {
        let steps = self.record.steps;
        while let Some((_, change)) =
            self.script.as_mut().and_then(|script| script.changes.next_if(|&(at, _)| at <= steps))
        {
            self.carry_out(change);
        }
        let is_over = self.is_over();
        if let Some(script) = self.script.take_if(|script| steps >= script.steps || is_over) {
            self.repeated_exactly = Some(script.fingerprint == self.fingerprint());
            self.paused = true;
        }
    }

    /// Changes the run from now on. In a repeat, the tester takes over from here.
    pub fn apply(&mut self, change: Change) {
        if !matches!(change, Change::Smoothing(_) | Change::Deferral(_)) {
            self.script = None;
        }
        self.carry_out(change);
    }

    fn carry_out(&mut self, change: Change) {
        self.record.changes.push((self.record.steps, change));
        self.settings.follow(change);
        match change {
            Change::Link(link) => self.network.control().set_conditions(link),
            Change::Drift(percent) => self.peers[0].set_drift(percent),
            Change::Delay(side, delay) => {
                self.peers[side].set_delay(delay);
                self.peers[side].apply_limits();
            }
            Change::MaxRollback(frames) => self.peers.iter_mut().for_each(|peer| {
                peer.set_max_rollback(frames);
                peer.apply_limits();
            }),
            Change::Bot(side, bot) => self.peers[side].set_bot(bot),
            Change::Smoothing(_) | Change::Deferral(_) => {
                let LabSettings { smoothing, deferral, .. } = self.settings;
                self.peers.iter_mut().for_each(|peer| peer.set_concealment(smoothing, deferral));
            }
            Change::Fault(fault @ Fault::Mispredict(_)) => {
                self.peers.iter_mut().for_each(|peer| peer.cause(fault))
            }
            Change::Fault(fault) => self.peers[0].cause(fault),
        }
    }

    /// Writes the run so far to a new file among the logs, and gives its path.
    pub fn save(&mut self) -> Result<PathBuf, LabError> {
        let stem = jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S-lab").to_string();
        let path =
            unused_path(self.settings.logs.as_deref().unwrap_or(Path::new(".")), &stem, "json")?;
        self.save_as(&path)?;
        Ok(path)
    }

    /// Writes the run so far to `path`.
    pub fn save_as(&mut self, path: &Path) -> Result<(), LabError> {
        self.record.fingerprint = self.fingerprint();
        let json = serde_json::to_vec(&self.record).map_err(std::io::Error::from)?;
        Ok(hindsight_data::write_atomically(path, &json)?)
    }

    fn fingerprint(&self) -> String {
        let [p1, p2] = self.peers.each_ref().map(|peer| {
            let state = peer.duel().map_or(0, |duel| duel.session.state().checksum());
            format!("{state:016x}-{}-{}", peer.link().sent_bytes, peer.net_report().rollback_frames)
        });
        format!("{p1} {p2}")
    }

    /// One side's peer, with its history, its stutter and its countdown.
    pub fn peer(&self, side: Side) -> &Peer {
        &self.peers[side]
    }

    /// What one side would draw. Ask once for each displayed frame.
    pub fn render_frame(&mut self, side: Side) -> Option<RenderFrame> {
        self.peers[side].render_frame()
    }

    /// One side's newest confirmed frame, to draw as a ghost.
    pub fn ghost(&self, side: Side) -> Option<RenderFrame> {
        self.peers[side].current_match().map(|game| RenderFrame::still(game.confirmed_scene()))
    }

    /// One side's cues since the last call.
    pub fn cues(&mut self, side: Side) -> Vec<Cue> {
        self.cues[side].drain(..).collect()
    }

    /// Writes both sides' logs. Notices say where.
    pub fn save_logs(&mut self) -> [Option<PathBuf>; 2] {
        self.peers.each_mut().map(Peer::save_log)
    }

    /// The oldest message of either side that the tester has not been shown.
    pub fn take_notice(&mut self) -> Option<String> {
        self.peers.iter_mut().find_map(Peer::take_notice)
    }

    /// The settings now in force.
    pub fn settings(&self) -> &LabSettings {
        &self.settings
    }

    /// Whether every prediction is being made wrong.
    pub fn is_mispredicting(&self) -> bool {
        self.peers[0].is_mispredicting()
    }

    /// The time on the lab's own clock.
    pub fn time(&self) -> Duration {
        Duration::from_nanos(self.record.steps.saturating_mul(STEP.as_nanos() as u64))
    }

    /// Whether [`Self::update`] stands still: by choice, at `stop_at`, or at the end of a repeat.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Pauses or resumes.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// How much of a saved run has been repeated, from 0 to 1, while one is.
    pub fn repeat_progress(&self) -> Option<f64> {
        self.script.as_ref().map(|script| self.record.steps as f64 / script.steps as f64)
    }

    /// At the end of a repeat, whether both peers came out exactly as when it was saved.
    pub fn repeated_exactly(&self) -> Option<bool> {
        self.repeated_exactly
    }

    /// Whether both peers have ended, or one has hung.
    pub fn is_over(&self) -> bool {
        self.audit.has_hung || self.peers.iter().all(|peer| peer.activity() == Activity::Ended)
    }

    /// Why the run ended: a failed self-check if there was one, or else what ended a peer.
    pub fn ending(&self) -> Option<Ending> {
        let endings = self.peers.iter().filter_map(Peer::ending);
        // "Your opponent left" is only the echo of the other side's reason.
        let first = endings
            .min_by_key(|ending| {
                matches!(ending.kind, EndKind::PeerLeft | EndKind::Left | EndKind::Finished)
            })
            .cloned();
        match &self.failure {
            Some(sentence) => Some(Ending {
                log: first.and_then(|first| first.log),
                ..Ending::new(EndKind::Failed, sentence)
            }),
            None => first,
        }
    }

    /// The report of the run. Before its end, it reads as if the tester had just left.
    pub fn report(&self) -> Report {
        let [p1, p2] = &self.peers;
        let mut report = Report::new(
            &self.ending().unwrap_or_else(Ending::left),
            p1.results().to_vec(),
            p1.net_report(),
        );
        report.net_p2 = Some(p2.net_report());
        report
    }
}

impl LabSettings {
    fn of_peer(&self, side: Side) -> PeerSettings {
        let mut trouble = self.trouble.clone();
        if side == Side::P2 {
            trouble.faults.retain(|planned| matches!(planned.fault, Fault::Mispredict(_)));
            trouble = Trouble { faults: trouble.faults, ..Trouble::default() };
        }
        PeerSettings {
            fighter: self.fighters[side].clone(),
            stage: self.stage.clone(),
            options: self.options,
            delay: self.delays[side],
            max_rollback: self.max_rollback,
            bot: self.bots[side],
            seed: Some(self.seed),
            matches: self.matches,
            replays: self.replays.clone(),
            logs: self.logs.clone(),
            trouble,
            ..PeerSettings::default()
        }
    }
}
