//! Watching a replay, with no window: a play head over the recorded scenes.
//!
//! Nothing is simulated to show a frame, so it works the same whichever rules recorded it.

use std::collections::VecDeque;
use std::time::Duration;

use hindsight_data::Files;
use hindsight_sim::data::{GameData, MatchData};
use hindsight_sim::{FRAMES_PER_SECOND, Frame, FullScene, Side, State};

use super::scenes::MoveMap;
use super::{MarkKind, Replay, ReplayError, TakeOver, block, bundle};
use crate::render_frame::Pace;
use crate::{Cue, CueId, RenderFrame, Ticker};

const SPEEDS: [f32; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// The index of real time in [`SPEEDS`].
const NORMAL_SPEED_INDEX: usize = 3;
/// Any faster, and sounds and sparks would only be noise.
const FASTEST_WITH_CUES: f32 = 2.0;
/// Jumping to a combo lands this long before its first hit, to show how it began.
const COMBO_LEAD_IN: Frame = 45;
/// While playing, going back within this many frames of a mark goes to the one before it.
const PREVIOUS_MARK_GRACE: Frame = 30;
/// How many decoded blocks are kept: the current one, the next, and those that the frame meter
/// looks back over.
const CACHED_BLOCKS: usize = 6;
/// Cues that nobody has asked for are dropped at this age.
const MAX_CUE_AGE: Frame = FRAMES_PER_SECOND;

/// A replay, and a position in it that moves with time.
pub struct Playback {
    replay: Replay,
    files: Files,
    data: MatchData,
    /// The closed part of `data`, for `compat` to lend.
    pub(crate) game_data: GameData,
    /// The last frame that can be simulated, and why no later one can.
    simulated_frames: Frame,
    simulation_error: Option<String>,
    moves: MoveMap,
    frame: Frame,
    is_paused: bool,
    speed_index: usize,
    ticker: Ticker,
    cues: Vec<Cue>,
    next_cue_id: u32,
    /// The scenes of recently decoded blocks, oldest first.
    cache: VecDeque<Vec<FullScene>>,
    /// The states of frames 0, 60, 120 and so on, as far as [`Playback::state`] has needed them.
    keyframes: Vec<State>,
}

impl Playback {
    /// Starts playing from the first frame. `installed` supplies whatever the replay's own files cannot.
    pub fn new(replay: Replay, installed: &Files) -> Result<Playback, ReplayError> {
        let (data, files, data_error) = match bundle::match_data(replay.files(), replay.header()) {
            Ok(data) => (data, installed.overlaid(replay.files()), None),
            // The scenes can still be drawn with the installed fighters, but not simulated.
            Err(error) => match bundle::match_data(installed, replay.header()) {
                Ok(data) => (data, installed.clone(), Some(error)),
                Err(_) => return Err(error),
            },
        };
        let simulated_frames =
            if data_error.is_some() { 0 } else { replay.reproduced_frames(&data) };
        let rules_error = (simulated_frames < replay.frames())
            .then(|| replay.other_rules_error(simulated_frames));
        let simulation_error = data_error.or(rules_error);
        let mut playback = Playback {
            simulation_error: simulation_error.map(|error| error.to_string()),
            simulated_frames,
            game_data: data.game_data(),
            moves: replay.move_map(&data),
            keyframes: vec![data.start(replay.header().seed)],
            replay,
            files,
            data,
            frame: 0,
            is_paused: false,
            speed_index: NORMAL_SPEED_INDEX,
            ticker: Ticker::default(),
            cues: Vec::new(),
            next_cue_id: 0,
            cache: VecDeque::new(),
        };
        playback.play_frame();
        Ok(playback)
    }

    /// What is being watched.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The files to draw it with: the replay's own, over the installed ones.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The tables that its scenes refer to.
    pub fn match_data(&self) -> &MatchData {
        &self.data
    }

    /// What the viewer should be told about this replay, if anything.
    pub fn notice(&self) -> Option<String> {
        let mut sentences = Vec::new();
        if let Some(defect) = self.replay.defect() {
            sentences.push(format!("Note that {defect}."));
        }
        if let Some(error) = &self.simulation_error {
            let extent = if self.simulated_frames > 0 { " to its end" } else { "" };
            sentences.push(format!("This replay cannot be taken over{extent}: {error}."));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// The current frame, from 1.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Whether it has reached the last frame.
    pub fn is_at_end(&self) -> bool {
        self.frame == self.replay.frames()
    }

    /// Plays the frames that are due after `elapsed`.
    pub fn update(&mut self, elapsed: Duration) {
        if self.is_paused {
            return;
        }
        // The ticker skips most of a long hitch, and would take a multiplied time for one. So a high
        // speed feeds it the real time several times over, and only a low speed scales the time.
        let repeats = self.speed().max(1.0) as u32;
        let scaled = elapsed.mul_f64(self.speed().min(1.0).into());
        for _ in 0..repeats {
            for _ in 0..self.ticker.advance(scaled) {
                self.play_frame();
            }
        }
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Pauses exactly on a frame, or resumes.
    pub fn set_paused(&mut self, paused: bool) {
        if paused {
            self.ticker = Ticker::default();
        }
        self.is_paused = paused;
    }

    /// How many times real speed it plays at.
    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed_index]
    }

    /// Doubles the speed, up to 8.
    pub fn faster(&mut self) {
        self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1);
    }

    /// Halves the speed, down to an eighth.
    pub fn slower(&mut self) {
        self.speed_index = self.speed_index.saturating_sub(1);
    }

    /// Pauses, and moves by some frames. A single step forward plays its cues.
    pub fn step(&mut self, frames: i32) {
        self.set_paused(true);
        if frames == 1 {
            self.play_frame()
        } else {
            self.seek(self.frame.saturating_add_signed(frames))
        }
    }

    /// Goes to a frame, or the nearest that there is, without the cues of those between.
    pub fn seek(&mut self, frame: Frame) {
        self.frame = self.clamp_frame(frame);
        self.ticker = Ticker::default();
        self.cues.clear();
    }

    /// Goes to the next round or big combo, or else the end.
    pub fn next_mark(&mut self) {
        let next = self.jump_targets().filter(|&target| target > self.frame).min();
        self.seek(next.unwrap_or(self.replay.frames()));
    }

    /// Goes back to the last round or big combo.
    pub fn previous_mark(&mut self) {
        let grace = if self.is_paused { 0 } else { PREVIOUS_MARK_GRACE };
        let previous = self.jump_targets().filter(|&target| target + grace < self.frame).max();
        self.seek(previous.unwrap_or(1));
    }

    /// What to draw now.
    pub fn render_frame(&mut self) -> RenderFrame {
        let scene = self.full_scene_at(self.frame);
        let pace = Pace::of(&scene);
        let next = self.full_scene_at(self.frame + Frame::from(pace.ticks_to_next_move()));
        RenderFrame::between(scene, next, pace.blend(self.ticker.blend()))
    }

    /// The cues of the frames that have played since this was last asked.
    pub fn cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    /// The scene of a frame, or of the nearest that there is.
    pub fn full_scene_at(&mut self, frame: Frame) -> FullScene {
        let frame = self.clamp_frame(frame);
        let index = block::index_of(frame);
        let offset = (frame - block::first_frame(index)) as usize;
        self.block_scenes(index)[offset].clone()
    }

    /// The scenes of the block at `index`, which is decoded unless it is in the cache.
    fn block_scenes(&mut self, index: usize) -> &[FullScene] {
        let first_frame = block::first_frame(index);
        if let Some(cached) = self.cache.iter().position(|scenes| scenes[0].frame == first_frame) {
            return &self.cache[cached];
        }
        if self.cache.len() == CACHED_BLOCKS {
            self.cache.pop_front();
        }
        self.cache.push_back(self.replay.block(index, &self.moves).scenes);
        &self.cache[self.cache.len() - 1]
    }

    /// Whether [`state`](Playback::state) and [`take_over`](Playback::take_over) can work
    /// on the current frame.
    pub(crate) fn can_take_over(&self) -> bool {
        self.frame <= self.simulated_frames
    }

    /// The whole state of the current frame, simulated from the inputs.
    pub fn state(&mut self) -> Result<State, ReplayError> {
        if !self.can_take_over() {
            // Only the error's text was kept, so ask again for the error itself.
            self.replay.exact_match_data()?;
        }
        let keyframe = self.frame as usize / block::FRAMES;
        for missing in self.keyframes.len()..=keyframe {
            let state = self.simulate(missing - 1, (missing * block::FRAMES) as Frame);
            self.keyframes.push(state);
        }
        let state = self.simulate(keyframe, self.frame);
        let recorded = self.full_scene_at(self.frame);
        let agrees = self.data.scene(&state, recorded.events.clone()) == recorded;
        if agrees { Ok(state) } else { Err(ReplayError::Diverged) }
    }

    /// Hands `side` to the player from the current frame, against the recorded opponent.
    pub fn take_over(&mut self, side: Side) -> Result<TakeOver, ReplayError> {
        let start = self.state()?;
        let later_inputs = &self.replay.inputs()[self.frame as usize..];
        Ok(TakeOver::new(self.data.clone(), start, side, later_inputs))
    }

    /// The state of frame `until`, simulated from one of the keyframes.
    fn simulate(&self, keyframe: usize, until: Frame) -> State {
        let mut state = self.keyframes[keyframe].clone();
        for &inputs in &self.replay.inputs()[keyframe * block::FRAMES..until as usize] {
            self.data.step(&mut state, inputs);
        }
        state
    }

    fn play_frame(&mut self) {
        if self.is_at_end() {
            return;
        }
        self.frame += 1;
        let oldest = self.frame.saturating_sub(MAX_CUE_AGE);
        self.cues.retain(|cue| matches!(cue, Cue::Start { event, .. } if event.frame >= oldest));
        if self.is_paused || self.speed() <= FASTEST_WITH_CUES {
            for event in self.full_scene_at(self.frame).base.events {
                self.cues.push(Cue::Start { id: CueId(self.next_cue_id), event, late: 0 });
                self.next_cue_id = self.next_cue_id.wrapping_add(1);
            }
        }
    }

    fn clamp_frame(&self, frame: Frame) -> Frame {
        frame.clamp(1, self.replay.frames())
    }

    /// The frame that a jump to each mark lands on.
    fn jump_targets(&self) -> impl Iterator<Item = Frame> {
        self.replay.marks().iter().map(|mark| match mark.kind {
            MarkKind::Round(_) => mark.frame,
            MarkKind::Combo { .. } => mark.frame.saturating_sub(COMBO_LEAD_IN),
        })
    }
}
