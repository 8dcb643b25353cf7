//! Training mode, with no window: a match that never ends, a dummy, and control of time.

mod drill;
mod dummy;

use std::collections::VecDeque;
use std::time::Duration;

use hindsight_play::{Cue, LocalMatch, Match, RenderFrame};
use hindsight_sim::data::{GameData, Options};
use hindsight_sim::{EventKind, Facing, Input, Scene, Side, State};

pub use drill::{Blocking, DummyMode, RECORDING_SLOTS, TrainingSettings};
use dummy::{DUMMY, Dummy};

const PLAYER: Side = Side::P1;
/// How far back it can rewind, and the longest recording: ten seconds.
const MEMORY: usize = 600;
/// Both are free for this long before a refill, so that the damage can be seen.
const REFILL_AFTER: u32 = 40;

/// What the player has done to the dummy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Readout {
    /// The damage of the last hit.
    pub damage: i32,
    /// Hits in the last combo.
    pub combo_hits: u16,
    /// Its damage.
    pub combo_damage: i32,
    /// The most that any combo has done.
    pub best_damage: i32,
}

/// A training session. The player is P1.
#[derive(Debug)]
pub struct Training {
    /// The settings, which may be changed at any time.
    pub drill: TrainingSettings,
    /// Whether time stands still, but for steps.
    pub is_paused: bool,
    game: LocalMatch,
    dummy: Dummy,
    /// Each recent state before its step, and the scene after it.
    past: VecDeque<(State, Scene)>,
    saved: Option<State>,
    delayed: VecDeque<Input>,
    /// While the player works the dummy: the way it faced at the start, and the inputs so far.
    take: Option<(Facing, Vec<Input>)>,
    frames_at_rest: u32,
    readout: Readout,
}

impl Training {
    /// A session at mid-stage, with full meters.
    pub fn new(data: GameData, seed: u64) -> Training {
        let data = for_practice(data);
        let start = State::live(&data, seed);
        let mut training = Training {
            drill: TrainingSettings::default(),
            is_paused: false,
            game: LocalMatch::new(Match::new(data, start), [None, None]),
            dummy: Dummy::new(seed),
            past: VecDeque::new(),
            saved: None,
            delayed: VecDeque::new(),
            take: None,
            frames_at_rest: 0,
            readout: Readout::default(),
        };
        training.refill();
        training
    }

    /// What it is played with.
    pub fn data(&self) -> &GameData {
        self.game.game().data()
    }

    /// The present.
    pub fn state(&self) -> &State {
        self.game.game().state()
    }

    /// The frames that can be rewound, oldest first.
    pub fn scenes(&self) -> impl DoubleEndedIterator<Item = &Scene> + ExactSizeIterator {
        self.past.iter().map(|(_, scene)| scene)
    }

    /// Damage and combos.
    pub fn readout(&self) -> Readout {
        self.readout
    }

    /// What to draw now. While paused it is exactly a frame, so that boxes and bodies agree.
    pub fn render_frame(&mut self) -> RenderFrame {
        if self.is_paused {
            RenderFrame::still(self.game.game().scene())
        } else {
            self.game.render_frame()
        }
    }

    /// What to start playing now.
    pub fn cues(&mut self) -> Vec<Cue> {
        self.game.cues()
    }

    /// Runs the frames that are due, asking `read` for the player's input on each.
    pub fn update(&mut self, elapsed: Duration, mut read: impl FnMut() -> Input) {
        let speed = if self.is_paused { 0 } else { self.drill.speed };
        for _ in 0..self.game.due(elapsed * speed.into() / 100) {
            self.step(read());
        }
    }

    /// Runs one frame.
    pub fn step(&mut self, held: Input) {
        self.delayed.push_back(held);
        let due = self.delayed.len().saturating_sub(self.drill.delay.into());
        let held = self.delayed.drain(..due).next_back().unwrap_or_default();
        let before = self.state().clone();
        let inputs = match &mut self.take {
            Some((facing, inputs)) => {
                // The wait before the first press is not part of it.
                inputs.extend(
                    (held != Input::NEUTRAL || !inputs.is_empty()).then(|| held.facing(*facing)),
                );
                DUMMY.pair(held, Input::NEUTRAL)
            }
            None => PLAYER
                .pair(held, self.dummy.input(&self.drill, self.game.game().data(), &before, held)),
        };
        self.game.tick(|side| inputs[side]);

        let scene = self.game.game().scene();
        self.read_out(&scene);
        let is_at_rest = scene.fighters.iter().all(|fighter| fighter.action.is_free());
        self.frames_at_rest = if is_at_rest { self.frames_at_rest.saturating_add(1) } else { 0 };
        if self.past.len() == MEMORY {
            self.past.pop_front();
        }
        self.past.push_back((before, scene));
        if self.drill.refills && self.frames_at_rest == REFILL_AFTER {
            self.refill();
        }
        if self.recorded_frames() == Some(MEMORY) {
            self.toggle_recording();
        }
    }

    /// Goes back one frame. Says whether there was one.
    pub fn rewind(&mut self) -> bool {
        self.past.pop_back().map(|(state, _)| self.go_to(state)).is_some()
    }

    /// Starts again at mid-stage, or with `corner`'s back to the wall.
    pub fn reset(&mut self, corner: Option<Side>) {
        let data = self.data();
        let mut state = State::live(data, self.state().frame().into());
        state.place(data, data.rules.stage.start_distance, corner);
        self.past.clear();
        self.go_to(state);
        self.refill();
    }

    /// Fills both fighters' health and meter.
    pub fn refill(&mut self) {
        let mut state = self.state().clone();
        for side in Side::BOTH {
            state.set_health(self.data(), side, i32::MAX);
            state.set_meter(self.data(), side, i32::MAX);
        }
        if state != *self.state() {
            self.game.jump(state);
        }
    }

    /// Remembers the present, whatever is under way.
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
            self.past.clear();
            self.go_to(state);
        }
    }

    /// Hands the dummy to the player and records them; or stops, and keeps what was recorded.
    pub fn toggle_recording(&mut self) {
        match self.take.take() {
            None => self.take = Some((self.state().fighter(DUMMY).toward, Vec::new())),
            Some((_, inputs)) if inputs.is_empty() => {}
            Some((_, inputs)) => {
                self.dummy.recordings[self.drill.slot % RECORDING_SLOTS] = inputs;
                if self.drill.habit != DummyMode::AnyRecording {
                    self.drill.habit = DummyMode::Recording;
                }
            }
        }
        self.dummy.forget();
    }

    /// The length of the recording that is being made.
    pub fn recorded_frames(&self) -> Option<usize> {
        self.take.as_ref().map(|(_, inputs)| inputs.len())
    }

    /// The length of the recording in each slot.
    pub fn recordings(&self) -> [usize; RECORDING_SLOTS] {
        self.dummy.recordings.each_ref().map(Vec::len)
    }

    /// Goes on with edited data. The saved position is kept; the past cannot be.
    pub fn reload(&mut self, data: GameData) {
        let data = for_practice(data);
        if let Some(saved) = &mut self.saved {
            saved.adapt(self.game.game().data(), &data);
        }
        self.past.clear();
        self.dummy.forget();
        self.game.reload(data);
    }

    fn go_to(&mut self, state: State) {
        self.dummy.forget();
        self.delayed.clear();
        self.game.jump(state);
    }

    fn read_out(&mut self, scene: &Scene) {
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

fn for_practice(data: GameData) -> GameData {
    GameData { options: Options { practice: true, ..data.options }, ..data }
}
