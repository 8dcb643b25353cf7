//! Two complete peers joined by a simulated link, for a screen to draw and steer, or to run as fast as they can.
//!
//! The lab moves in fixed steps on a clock of its own, so a run depends only on its settings, its
//! changes and its inputs, and never on the display.

mod cause;
mod changes;
mod cue_check;
mod display;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
pub mod inspect;
pub(crate) mod json;
mod saved;
mod self_check;
mod settings;
mod soak;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hindsight_data::Library;
use hindsight_netcode::SimulatedNetwork;
use hindsight_play::{Cue, MAX_CATCH_UP, RenderFrame};
use hindsight_sim::{FRAMES_PER_SECOND, Input, Side};

use self::display::Display;
pub use self::saved::SavedRun;
use self::saved::Script;
use self::self_check::SelfCheck;
pub use self::settings::{Change, FRAME_RATES, LabSettings, StopAt};
use crate::desync_log::unused_path;
use crate::{
    Activity, Address, Destination, DisconnectReason, EndKind, LinkRecorder, OnlineError, Peer,
    PeerSettings, Report, Socket, Trace,
};

/// Steps are finer than frames, so that the peers' ticks can fall between each other's.
const STEPS_PER_FRAME: u64 = 4;
const STEP: Duration =
    Duration::from_nanos(1_000_000_000 / (STEPS_PER_FRAME * FRAMES_PER_SECOND as u64));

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
    /// A recorded link could not be read.
    #[error("{} cannot be played over: {why}.", path.display())]
    Link {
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
    displays: [Display; 2],
    self_check: SelfCheck,
    /// The run so far.
    recording: SavedRun,
    script: Option<Script>,
    repeated_exactly: Option<bool>,
    repeats_older_version: bool,
    /// The sentence for the first self-check that failed.
    failure: Option<String>,
    paused: bool,
    /// Real time that has not been stepped yet.
    unstepped: Duration,
}

impl Lab {
    /// A run at its first step. The peers still have to connect.
    pub fn new(library: Arc<Library>, settings: LabSettings) -> Result<Self, LabError> {
        let network = SimulatedNetwork::new(settings.seed, settings.trouble.link);
        if let Some(recording) = &settings.recorded_link {
            network.control().play(recording);
        }
        let sockets = [network.socket(), network.socket()];
        let host = sockets[0].address();
        let open = |side: Side, destination| {
            let socket = Socket::simulated(&network, sockets[side].clone(), settings.seed);
            Peer::open(library.clone(), settings.peer_settings(side), socket, destination)
        };
        let peers = [
            open(Side::P1, None)?,
            open(Side::P2, Some(Destination::Host(Address::Numeric(host))))?,
        ];
        Ok(Self {
            recording: SavedRun::new(settings.clone()),
            library,
            settings,
            network,
            peers,
            displays: Default::default(),
            self_check: SelfCheck::default(),
            script: None,
            repeated_exactly: None,
            repeats_older_version: false,
            failure: None,
            paused: false,
            unstepped: Duration::ZERO,
        })
    }

    /// Plays a saved run again. At its end the lab pauses, and can then be steered like any other.
    pub fn repeat(library: Arc<Library>, run: SavedRun) -> Result<Self, LabError> {
        let mut lab = Self::new(library, run.settings.clone())?;
        lab.repeats_older_version = run.is_from_older_version();
        lab.script = Some(run.into());
        lab.play_script();
        Ok(lab)
    }

    /// Begins a new run on `library`, with the settings now in force and the next seed. Faults that
    /// were planned for the first run are not repeated.
    pub fn restart_with(&mut self, library: Arc<Library>) -> Result<(), LabError> {
        let mut settings = self.settings.clone();
        settings.seed = settings.seed.wrapping_add(1);
        settings.trouble.faults.clear();
        let PeerSettings { trace, link_recorder, .. } = self.peers[0].settings.clone();
        *self = Self::new(library, settings)?;
        self.measure(trace, link_recorder);
        Ok(())
    }

    /// From now on, `trace` takes both sides' ticks, and `link_recorder` the link as player 1 sees it.
    pub fn measure(&mut self, trace: Option<Trace>, link_recorder: Option<LinkRecorder>) {
        self.peers[0].settings.link_recorder = link_recorder;
        for peer in &mut self.peers {
            peer.set_trace(trace.clone());
        }
    }

    /// Runs for `elapsed` of real time, unless paused. `read_input` is asked once a tick for each side with no bot.
    pub fn update(&mut self, elapsed: Duration, mut read_input: impl FnMut(Side) -> Input) {
        self.update_timed(elapsed, |side, _| read_input(side));
    }

    /// [`Self::update`], where `read_input` is also told how long before the end of `elapsed` the
    /// tick fell.
    pub fn update_timed(
        &mut self,
        elapsed: Duration,
        mut read_input: impl FnMut(Side, Duration) -> Input,
    ) {
        if self.paused {
            self.unstepped = Duration::ZERO;
            return;
        }
        self.unstepped = (self.unstepped + elapsed).min(MAX_CATCH_UP);
        while self.unstepped >= STEP && !self.paused {
            self.unstepped -= STEP;
            let ago = self.unstepped;
            self.advance(&mut |side| read_input(side, ago));
        }
    }

    /// Pauses, and runs one sixtieth of a second.
    pub fn step(&mut self, mut read_input: impl FnMut(Side) -> Input) {
        self.paused = true;
        for _ in 0..STEPS_PER_FRAME {
            self.advance(&mut read_input);
        }
    }

    fn advance(&mut self, read_input: &mut impl FnMut(Side) -> Input) {
        if self.is_over() {
            return;
        }
        self.recording.steps += 1;
        let now = self.time();
        self.network.set_time(now);
        for side in Side::BOTH {
            let read_or_repeat = |_| {
                let input = match &mut self.script {
                    Some(script) => script.inputs[side].next().unwrap_or_default(),
                    None => read_input(side),
                };
                self.recording.inputs[side].push(input);
                input
            };
            let peer = &mut self.peers[side];
            let match_number = peer.match_number();
            let on_input = |input| self.self_check.record_input(side, match_number, input);
            peer.update_in_lab(now, read_or_repeat, on_input);
        }
        if self.recording.steps.is_multiple_of(STEPS_PER_FRAME) {
            self.check_frame(now);
        }
        self.play_script();
        let reached = StopAt {
            match_number: self.peers[0].match_number(),
            frame: self.peers[0].session_stats().simulated,
        };
        // A frame that its match never reached is not reached by starting the next one.
        if let Some(stop_at) = self.settings.stop_at
            && reached.match_number == stop_at.match_number
            && reached.frame >= stop_at.frame
        {
            self.settings.stop_at = None;
            self.paused = true;
        }
    }

    /// Takes each side's cues as its display would, and checks both sides.
    fn check_frame(&mut self, now: Duration) {
        // A host would wait for ever for a guest that has given up.
        if self.peers.each_ref().map(Peer::activity) == [Activity::Listening, Activity::Ended] {
            self.peers[0].leave();
        }
        let cues = Side::BOTH.map(|side| {
            let is_drawn = self.displays[side].start_frame(now, self.settings.frame_rates[side]);
            is_drawn.then(|| self.peers[side].cues())
        });
        if let Err(sentence) =
            self.self_check.check(now, &self.peers, &cues, self.settings.deferral)
        {
            for peer in &mut self.peers {
                peer.disconnect(DisconnectReason::new(EndKind::Failed, sentence.clone()));
            }
            self.failure.get_or_insert(sentence);
        }
        for (display, cues) in self.displays.iter_mut().zip(cues) {
            display.queue_cues(cues.unwrap_or_default());
        }
    }

    fn play_script(&mut self) {
        let steps = self.recording.steps;
        while let Some((_, change)) =
            self.script.as_mut().and_then(|script| script.changes.next_if(|&(at, _)| at <= steps))
        {
            self.make_change(change);
        }
        let is_over = self.is_over();
        if let Some(script) = self.script.take_if(|script| steps >= script.steps || is_over) {
            self.repeated_exactly = Some(script.fingerprint == self.fingerprint());
            self.paused = true;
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
        self.recording.fingerprint = self.fingerprint();
        let json = serde_json::to_vec(&self.recording).map_err(std::io::Error::from)?;
        Ok(hindsight_data::write_atomically(path, &json)?)
    }

    /// Sums up both peers' states and traffic, so that a repeat can tell whether it came out the same.
    fn fingerprint(&self) -> String {
        let [p1, p2] = self.peers.each_ref().map(|peer| {
            let state = peer.set.latest().map_or(0, |latest| latest.session.state().checksum());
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
        self.displays[side].picture(&mut self.peers[side], self.settings.frame_rates[side])
    }

    /// One side's newest confirmed frame, to draw as a ghost.
    pub fn confirmed_frame(&self, side: Side) -> Option<RenderFrame> {
        self.peers[side].current_match().map(|game| RenderFrame::still(game.confirmed_scene()))
    }

    /// One side's cues since the last call.
    pub fn cues(&mut self, side: Side) -> Vec<Cue> {
        self.displays[side].take_cues()
    }

    /// Writes both sides' logs. Notices say where.
    pub fn save_logs(&mut self) -> [Option<PathBuf>; 2] {
        self.peers.each_mut().map(Peer::save_log)
    }

    /// The oldest message of either side that the tester has not been shown.
    pub fn take_notice(&mut self) -> Option<String> {
        let mut peers = (1..).zip(&mut self.peers);
        peers.find_map(|(player, peer)| Some(format!("Player {player}: {}", peer.take_notice()?)))
    }

    pub(crate) fn library(&self) -> &Arc<Library> {
        &self.library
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
        Duration::from_nanos(self.recording.steps.saturating_mul(STEP.as_nanos() as u64))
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
        self.script.as_ref().map(|script| self.recording.steps as f64 / script.steps as f64)
    }

    /// At the end of a repeat, whether both peers came out exactly as when it was saved.
    pub fn repeated_exactly(&self) -> Option<bool> {
        self.repeated_exactly
    }

    /// Whether this is a repeat of a run that an older version of the lab saved, which may
    /// therefore come out differently.
    pub fn repeats_older_version(&self) -> bool {
        self.repeats_older_version
    }

    /// Whether both peers have ended, or one has hung.
    pub fn is_over(&self) -> bool {
        self.self_check.has_hung || self.peers.iter().all(|peer| peer.activity() == Activity::Ended)
    }

    /// The report of the run. Before its end, it reads as if the tester had just left.
    pub fn report(&self) -> Report {
        let [p1, p2] = &self.peers;
        let mut report =
            Report::new(self.disconnect_reason().as_ref(), p1.results(), p1.net_report());
        report.net_p2 = Some(p2.net_report());
        report
    }
}
