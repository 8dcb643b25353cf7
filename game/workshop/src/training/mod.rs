//! Training mode, with no window: a match that never ends, a dummy, and control of time.

mod defence;
mod dummy;
mod link;
mod random;
mod recording;
mod refill;
mod reversal_timing;
mod reversals;
mod settings;
mod setup;

use std::collections::VecDeque;
use std::time::Duration;

use dummy::{Dummy, Progress};
use hindsight_play::{Cue, LocalMatch, Match, RenderFrame};
use hindsight_sim::data::{MatchData, MoveId};
use hindsight_sim::{Action, EventKind, FRAMES_PER_SECOND, Input, Scene, Side, State};
use link::{Link, Step};
use random::Random;
use recording::{MAX_RECORDING_FRAMES, Recording, Recordings};
use reversal_timing::{Script, command_from_neutral, is_available};
pub use reversals::{Recovery, Reversal, ReversalAction, Reversals};
pub use settings::{
    Blocking, DummyMode, FirstHit, Place, RECORDING_SLOTS, RefillLevels, TrainingSettings, WakeUp,
};
pub use setup::TrainingSetup;

const PLAYER: Side = Side::P1;
const DUMMY: Side = Side::P2;
/// How far back it can rewind.
const HISTORY_FRAMES: usize = 10 * FRAMES_PER_SECOND as usize;
/// Both fighters must be at rest for this long before a refill, so that the damage can be seen.
const REFILL_DELAY_FRAMES: u32 = 40;

/// What the player has done to the dummy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Readout {
    /// The damage of the last hit.
    pub damage: i32,
    /// Hits in the last combo.
    pub combo_hits: u16,
    /// The damage of the last combo.
    pub combo_damage: i32,
    /// The most that any combo has done.
    pub best_damage: i32,
}

/// A frame that can be rewound.
#[derive(Debug)]
struct PastFrame {
    before: State,
    dummy_before: Progress,
    after: Scene,
}

/// A training session. The player is P1.
#[derive(Debug)]
pub struct Training {
    /// The settings, which may be changed at any time.
    pub drill: TrainingSettings,
    /// Whether time stands still. [`Training::step`] runs a frame even so.
    pub is_paused: bool,
    pub(crate) local: LocalMatch,
    link: Link,
    dummy: Dummy,
    random: Random,
    /// Oldest first.
    history: VecDeque<PastFrame>,
    saved: Option<State>,
    /// The player's inputs that the input delay is still holding back.
    delayed_inputs: VecDeque<Input>,
    recording: Option<Recording>,
    /// For how long the player has been free, and the dummy out of stun.
    idle_frames: u32,
    readout: Readout,
}

impl Training {
    /// A session at mid-stage, with full meters.
    pub fn with_data(data: MatchData, seed: u64) -> Training {
        let data = for_practice(data);
        let start = data.start_without_intro(seed);
        let mut random = Random::new(seed);
        let mut training = Training {
            drill: TrainingSettings::default(),
            is_paused: false,
            local: LocalMatch::new(Match::with_data(data, start), [None, None]),
            link: Link::new(random.seed()),
            dummy: Dummy::new(random.seed()),
            random,
            history: VecDeque::new(),
            saved: None,
            delayed_inputs: VecDeque::new(),
            recording: None,
            idle_frames: 0,
            readout: Readout::default(),
        };
        training.refill();
        training
    }

    /// The rules, fighters and options that it is played with.
    pub fn match_data(&self) -> &MatchData {
        self.local.game().match_data()
    }

    /// The moves that the dummy can reverse with: those that it can start from neutral, on the floor.
    pub fn reversals(&self) -> Vec<MoveId> {
        let data = self.match_data();
        let ids = data.fighters[DUMMY].each_move().map(|(id, _)| id);
        ids.filter(|&id| command_from_neutral(data, id).is_some()).collect()
    }

    /// Whether the dummy can do `action` now. It skips an empty recording, a move that it lacks, and
    /// one for which it lacks the meter, a gauge or the like.
    pub fn can_reverse_with(&self, action: &ReversalAction) -> bool {
        Script::of(action, self.match_data(), &self.dummy.recordings).is_some()
            && is_available(action, self.match_data(), self.state())
    }

    /// The moves with which the dummy can get up, such as a roll.
    pub fn wake_ups(&self) -> Vec<MoveId> {
        dummy::wake_ups(self.match_data())
    }

    /// The current state. With a simulated ping it is the true one, and what is drawn is a prediction.
    pub fn state(&self) -> &State {
        self.link.true_state(self.local.game())
    }

    /// How many times a simulated ping has made the match roll back.
    pub fn rollbacks(&self) -> u32 {
        self.link.rollbacks
    }

    /// The frames that can be rewound, oldest first.
    pub fn scenes(&self) -> impl DoubleEndedIterator<Item = &Scene> + ExactSizeIterator {
        self.history.iter().map(|frame| &frame.after)
    }

    /// The damage and combos that the player has landed.
    pub fn readout(&self) -> Readout {
        self.readout
    }

    /// What to draw now. While paused it is exactly a frame, so that boxes and bodies agree.
    pub fn render_frame(&mut self) -> RenderFrame {
        if self.is_paused {
            RenderFrame::still(self.local.game().full_scene())
        } else {
            self.local.render_frame()
        }
    }

    /// What to start playing now.
    pub fn cues(&mut self) -> Vec<Cue> {
        self.local.cues()
    }

    /// Runs the frames that are due, asking `read` for the player's input on each.
    pub fn update(&mut self, elapsed: Duration, mut read: impl FnMut() -> Input) {
        self.update_timed(elapsed, |_| read());
    }

    /// As [`update`](Self::update), but `read` is told how long before the end of `elapsed` the
    /// frame fell, so that it can give what was held then.
    pub fn update_timed(&mut self, elapsed: Duration, mut read: impl FnMut(Duration) -> Input) {
        let Some(percent) = self.running_speed() else { return };
        for ago in self.local.due_timed(elapsed * percent / 100) {
            self.step(read(ago * 100 / percent));
        }
    }

    /// How much more time must pass before a frame is due, unless time stands still.
    pub fn until_next_tick(&self) -> Option<Duration> {
        Some(self.local.until_next_tick() * 100 / self.running_speed()?)
    }

    /// The speed in percent, unless time stands still.
    fn running_speed(&self) -> Option<u32> {
        (!self.is_paused && self.drill.speed > 0).then_some(self.drill.speed.into())
    }

    /// Runs one frame.
    pub fn step(&mut self, held: Input) {
        let held = self.delay_input(held);
        let before = self.state().clone();
        let dummy_before = self.dummy.progress.clone();
        let step = self.next_step(held);
        // A player who is recording must see the dummy answer at once.
        let lag = if self.recording.is_some() { 0..=0 } else { self.drill.predicted_frames() };
        let scene = self.link.run(self.local.game_mut(), step, lag);

        self.update_readout(&scene);
        let [player, dummy] = [PLAYER, DUMMY].map(|side| scene.fighters[side].action);
        // A dummy that jumps or plays a recording may never be free.
        let is_idle = player.is_free() && !dummy.is_stunned();
        self.idle_frames = if is_idle { self.idle_frames.saturating_add(1) } else { 0 };
        if self.history.len() == HISTORY_FRAMES {
            self.history.pop_front();
        }
        self.history.push_back(PastFrame { before, dummy_before, after: scene.base });
        if self.recorded_frames() == Some(MAX_RECORDING_FRAMES) {
            self.toggle_recording();
        }
    }

    /// What the next frame starts from, and what both sides hold on it.
    fn next_step(&mut self, held: Input) -> Step {
        let data = self.local.game().match_data();
        let mut before = self.state().clone();
        let is_in_move =
            matches!(before.fighter(DUMMY).action, Action::Move(_) | Action::Throwing(_));
        if self.drill.refills && self.idle_frames >= REFILL_DELAY_FRAMES && !is_in_move {
            refill::refill(data, &mut before, &self.drill.levels);
        }
        let inputs = if let Some(recording) = &mut self.recording {
            recording.push(held, before.fighter(DUMMY).toward);
            DUMMY.pair(held, Input::NEUTRAL)
        } else {
            PLAYER.pair(held, self.dummy.input(&self.drill, data, &mut before, held))
        };
        Step { before, inputs, counter_state: self.dummy.counter_state(&self.drill) }
    }

    /// Goes back one frame, as does a recording that is being made or played. Says whether there was one.
    pub fn rewind(&mut self) -> bool {
        let Some(frame) = self.history.pop_back() else { return false };
        self.go_to(frame.before);
        self.dummy.progress = frame.dummy_before;
        if let Some(recording) = &mut self.recording {
            recording.inputs.pop();
        }
        true
    }

    /// Starts again at mid-stage, or with `corner`'s back to the wall.
    pub fn reset(&mut self, corner: Option<Side>) {
        self.start_at(corner, false);
    }

    /// Starts again at the settings' [place](TrainingSettings::place), and on their sides.
    pub fn restart(&mut self) {
        self.start_at(self.drill.place.cornered(), self.drill.swaps_sides);
    }

    /// With `swaps_sides`, each fighter stands where the other would have.
    fn start_at(&mut self, corner: Option<Side>, swaps_sides: bool) {
        let seed = self.random.seed();
        let data = self.match_data();
        let mut state = data.start_without_intro(seed);
        data.place(&mut state, data.rules.stage.start_distance, corner);
        if swaps_sides {
            let swapped = Side::BOTH.map(|side| state.fighter(side.other()).position.x);
            data.place_at(&mut state, swapped);
        }
        self.history.clear();
        self.go_to(state);
        self.refill();
    }

    /// Sets both fighters' health, meter and gauges to the settings' [levels](TrainingSettings::levels).
    /// A gauge with no level is filled if moves spend it, and goes back to its start if it lasts the
    /// whole match, such as the burst.
    pub fn refill(&mut self) {
        let mut state = self.state().clone();
        refill::refill(self.match_data(), &mut state, &self.drill.levels);
        if state != *self.state() {
            self.link.clear();
            self.local.jump(state);
        }
    }

    /// Saves the current state, even in the middle of a move.
    pub fn save(&mut self) {
        self.saved = Some(self.state().clone());
    }

    /// Whether there is a position to load.
    pub fn has_saved(&self) -> bool {
        self.saved.is_some()
    }

    /// Returns to the saved position, if there is one.
    pub fn load(&mut self) {
        if let Some(state) = self.saved.clone() {
            self.history.clear();
            self.go_to(state);
        }
    }

    /// Starts a recording, in which the player controls the dummy, or stops it and keeps it.
    pub fn toggle_recording(&mut self) {
        if let Some(recording) = self.recording.take() {
            self.keep_recording(recording.inputs);
        } else {
            self.recording = Some(Recording::new());
        }
        self.dummy.forget();
    }

    /// The length of the recording that is being made.
    pub fn recorded_frames(&self) -> Option<usize> {
        self.recording.as_ref().map(|recording| recording.inputs.len())
    }

    /// The length of the recording in each slot.
    pub fn recordings(&self) -> [usize; RECORDING_SLOTS] {
        self.dummy.recordings.each_ref().map(Vec::len)
    }

    /// Empties the chosen slot.
    pub fn erase_recording(&mut self) {
        self.dummy.recordings[self.drill.slot % RECORDING_SLOTS].clear();
        self.dummy.forget();
    }

    /// Goes on with edited data. The saved position is adapted to it, and the history is dropped.
    pub fn reload_data(&mut self, data: MatchData) {
        let data = for_practice(data);
        if let Some(saved) = &mut self.saved {
            data.adapt(saved, self.local.game().match_data());
        }
        self.history.clear();
        self.go_to(self.state().clone());
        self.local.reload_data(data);
    }

    /// Queues `held`, and returns the input that the delay lets through on this frame.
    fn delay_input(&mut self, held: Input) -> Input {
        self.delayed_inputs.push_back(held);
        // More than one is due when the delay has just been lowered. The newest of them counts.
        let due = self.delayed_inputs.len().saturating_sub(self.drill.delay.into());
        self.delayed_inputs.drain(..due).next_back().unwrap_or_default()
    }

    /// Puts a finished recording in the chosen slot, and has the dummy play it.
    fn keep_recording(&mut self, inputs: Vec<Input>) {
        if inputs.is_empty() {
            return;
        }
        self.dummy.recordings[self.drill.slot % RECORDING_SLOTS] = inputs;
        if self.drill.habit != DummyMode::AnyRecording {
            self.drill.habit = DummyMode::Recording;
        }
    }

    fn go_to(&mut self, state: State) {
        self.dummy.forget();
        self.delayed_inputs.clear();
        self.idle_frames = 0;
        self.link.clear();
        self.local.jump(state);
    }

    fn update_readout(&mut self, scene: &Scene) {
        let landed = scene.events.iter().filter(|event| event.by == Some(PLAYER));
        for event in landed {
            if let EventKind::Hit { damage, .. } | EventKind::Slam { damage } = event.kind {
                let victim = &scene.fighters[DUMMY];
                self.readout = Readout {
                    damage,
                    combo_hits: victim.combo_hits,
                    combo_damage: victim.combo_damage,
                    best_damage: self.readout.best_damage.max(victim.combo_damage),
                };
            }
        }
    }
}

fn for_practice(mut data: MatchData) -> MatchData {
    data.options.practice = true;
    data
}
