//! The one way to run a match. Whoever drives it, a clock or the netcode, calls
//! [`Match::simulate`] and [`Match::confirm`]; whoever shows it calls [`Match::render_frame`] and
//! [`Match::cues`].

use std::path::Path;

use hindsight_data::Files;
use hindsight_sim::data::{GameData, MatchData};
use hindsight_sim::{Events, FRAMES_PER_SECOND, FullScene, Input, Outcome, Side, State};

use crate::cue_tracker::CueTracker;
use crate::render_frame::Pace;
use crate::replay::{Header, Recorder};
use crate::smoothing::Smoother;
use crate::{Cue, MatchStats, RenderFrame};

/// A minute. Only broken data would keep a decided match from ending for that long.
const MAX_ENDING_FRAMES: u32 = 3600;
/// Five hours, as in a replay. Training never ends, so the inputs that are kept need a bound.
const MAX_KEPT_INPUTS: usize = 5 * 60 * 60 * FRAMES_PER_SECOND as usize;

/// A running match: its data, its newest and confirmed states, and the parts that watch its frames
/// but never roll back, which are the cue tracker, the smoother and the recorder.
#[derive(Debug)]
pub struct Match {
    data: MatchData,
    /// The closed part of `data`, for `compat` to lend.
    pub(crate) game_data: GameData,
    newest: State,
    newest_events: Events,
    confirmed: State,
    confirmed_events: Events,
    cue_tracker: CueTracker,
    smoother: Smoother,
    is_smoothed: bool,
    recorder: Option<Recorder>,
    stats: MatchStats,
    /// The state that it began in, or last jumped to, and the confirmed inputs since.
    start: State,
    inputs: Vec<[Input; 2]>,
}

impl Match {
    /// A match that goes on from `start`, as in training or a test. A match from its first frame
    /// comes from [`MatchSetup::start`](crate::MatchSetup::start).
    pub fn with_data(data: MatchData, start: State) -> Match {
        Match {
            game_data: data.game_data(),
            data,
            newest: start.clone(),
            newest_events: Events::new(),
            confirmed: start.clone(),
            confirmed_events: Events::new(),
            cue_tracker: CueTracker::default(),
            smoother: Smoother::default(),
            is_smoothed: true,
            recorder: None,
            stats: MatchStats::default(),
            start,
            inputs: Vec::new(),
        }
    }

    /// A match from its first frame, whose confirmed frames go into a new replay in `folder`.
    /// `data` must be what `files` hold, and the seed is the header's.
    pub fn recording(data: MatchData, header: &Header, files: &Files, folder: &Path) -> Match {
        let start = data.start(header.seed);
        Match {
            recorder: Some(Recorder::start(folder, header, files)),
            ..Match::with_data(data, start)
        }
    }

    /// The absolute path of its replay, once that holds a frame.
    pub fn replay_path(&self) -> Option<&Path> {
        self.recorder.as_ref()?.path()
    }

    /// A sentence for the player, once, if the recording has failed. The match goes on.
    pub fn take_notice(&mut self) -> Option<String> {
        self.recorder.as_mut()?.take_notice()
    }

    /// Ends the replay here, as no contest if the match is not over. Dropping the match does too.
    pub fn stop_recording(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.finish();
        }
    }

    /// The rules, fighters and options that it is played with.
    pub fn match_data(&self) -> &MatchData {
        &self.data
    }

    /// The state after the last step, which may be a prediction.
    pub fn state(&self) -> &State {
        &self.newest
    }

    /// The newest state that no rollback can change.
    pub fn confirmed_state(&self) -> &State {
        &self.confirmed
    }

    /// The result, once it is certain.
    pub fn outcome(&self) -> Option<Outcome> {
        self.confirmed.outcome()
    }

    /// The figures of its confirmed frames.
    pub fn stats(&self) -> &MatchStats {
        &self.stats
    }

    /// The state that it began in, and what both sides held on each confirmed frame since: all that
    /// is needed to run it again, with or without a replay. A rewind or an edit begins them afresh.
    pub fn confirmed_inputs(&self) -> (&State, &[[Input; 2]]) {
        (&self.start, &self.inputs)
    }

    /// Advances `state` by one frame, for the first time or again after a rollback.
    pub fn simulate(&mut self, state: &mut State, inputs: [Input; 2]) {
        if state.outcome().is_some() {
            return;
        }
        self.newest_events = self.data.step(state, inputs);
        self.cue_tracker.record(state.frame(), &self.newest_events);
        self.smoother.on_step(&self.newest, state);
        self.newest.clone_from(state);
    }

    /// Takes a frame as final: `state` is what its inputs led to. Called in order, once for each.
    pub fn confirm(&mut self, inputs: [Input; 2], state: &State) {
        crate::planned_crash::panic_if_due(state.frame());
        self.confirmed.clone_from(state);
        self.confirmed_events = self.cue_tracker.events_of(state.frame()).collect();
        self.record_confirmed(inputs);
    }

    /// Adds the newest confirmed frame, which `inputs` led to, to the kept inputs, the figures and the
    /// replay.
    fn record_confirmed(&mut self, inputs: [Input; 2]) {
        if self.inputs.len() < MAX_KEPT_INPUTS {
            self.inputs.push(inputs);
        }
        self.stats.record(&self.data, &self.confirmed, &self.confirmed_events);
        if let Some(recorder) = &mut self.recorder {
            let scene = self.data.scene(&self.confirmed, self.confirmed_events.clone());
            recorder.record(inputs, &self.confirmed, &scene);
        }
    }

    /// Whether the result is certain, though the match may not be over: see
    /// [`Round::is_decided`](hindsight_sim::Round::is_decided).
    pub fn is_decided(&self) -> bool {
        self.confirmed.round().is_decided(self.data.options.rounds)
    }

    /// Takes a decided match to its end at once, with nothing pressed, so that its replay has the
    /// result. The frames have no cues, and `on_frame` is shown the state after each.
    pub fn play_out(&mut self, mut on_frame: impl FnMut(&State)) {
        const INPUTS: [Input; 2] = [Input::NEUTRAL; 2];
        if !self.is_decided() || self.outcome().is_some() {
            return;
        }
        // The predicted frames are taken back.
        self.cue_tracker.record(self.confirmed.frame() + 1, &[]);
        for _ in 0..MAX_ENDING_FRAMES {
            self.confirmed_events = self.data.step(&mut self.confirmed, INPUTS);
            self.record_confirmed(INPUTS);
            on_frame(&self.confirmed);
            if self.outcome().is_some() {
                break;
            }
        }
        self.newest.clone_from(&self.confirmed);
        self.newest_events.clear();
        self.confirmed_events.clear();
        self.smoother = Smoother::default();
    }

    /// The newest frame.
    pub fn full_scene(&self) -> FullScene {
        self.data.scene(&self.newest, self.newest_events.clone())
    }

    /// The newest frame that no rollback can change.
    pub fn confirmed_scene(&self) -> FullScene {
        self.data.scene(&self.confirmed, self.confirmed_events.clone())
    }

    /// What to draw, `blend` of the way from the last tick to the next.
    pub fn render_frame(&mut self, blend: f32) -> RenderFrame {
        let scene = self.full_scene();
        let pace = Pace::of(&scene);
        let next = self.predict_scene(pace.ticks_to_next_move());
        let offsets = self.smoother.offsets(scene.frame, blend);

        let mut frame = RenderFrame::between(scene, next, pace.blend(blend));
        frame.confirmed = self.confirmed_scene();
        if self.is_smoothed {
            frame.offsets = offsets;
        }
        frame
    }

    /// The scene `ticks` from now, if both players go on holding what they hold.
    fn predict_scene(&self, ticks: u16) -> FullScene {
        let held = Side::BOTH.map(|side| self.newest.fighter(side).held());
        let mut ahead = self.newest.clone();
        for _ in 0..ticks {
            self.data.step(&mut ahead, held);
        }
        self.data.scene(&ahead, Events::new())
    }

    /// What to start and stop playing. Ask once for each drawn frame, after any rollback is over.
    pub fn cues(&mut self) -> Vec<Cue> {
        self.cue_tracker.poll(self.newest.frame(), self.confirmed.frame())
    }

    /// Sets [`MatchData::forced_counters`] for the frames that run from now on.
    pub fn force_counters(&mut self, forced: [hindsight_sim::CounterState; 2]) {
        self.data.forced_counters = forced;
    }

    /// Turns the smoothing of corrections off or on, to show what it hides.
    pub fn set_smoothing(&mut self, on: bool) {
        self.is_smoothed = on;
    }

    /// Turns the deferral of cues off or on, to show what it hides.
    pub fn set_deferral(&mut self, on: bool) {
        self.cue_tracker.play_immediately = !on;
    }

    /// Goes on from another state, perhaps with other data, as after a rewind or an edit.
    pub(crate) fn jump(&mut self, data: MatchData, state: State) {
        // A replay cannot hold a jump, because no inputs produce it.
        self.stop_recording();
        self.game_data = data.game_data();
        self.data = data;
        self.cue_tracker.clear_events();
        self.smoother = Smoother::default();
        self.newest = state.clone();
        self.newest_events.clear();
        self.start = state.clone();
        self.inputs.clear();
        self.confirmed = state;
        self.confirmed_events.clear();
    }
}
