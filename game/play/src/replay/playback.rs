//! Watching a replay, with no window: a play head over the recorded scenes.
//!
//! Nothing is simulated to show a frame, so it works the same whichever rules recorded it.

use std::ops::RangeInclusive;
use std::time::Duration;

use hindsight_data::Files;
use hindsight_sim::data::GameData;
use hindsight_sim::{Frame, Scene, Side, State, step};

use super::scenes::MoveMap;
use super::{Replay, ReplayError, TakeOver, bundle, second};
use crate::{Cue, CueId, RenderFrame, Ticker};

const SPEEDS: [f32; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;
/// Any faster, and sounds and sparks would only be noise.
const FASTEST_WITH_CUES: f32 = 2.0;
/// Jumping to a combo lands this long before its first hit, to show how it began.
const LEAD_IN: Frame = 45;
/// Going back so soon after a mark goes to the one before it.
const JUST_PASSED: Frame = 30;
/// The decoded seconds that are kept: the one on show, the next, and those that a frame meter looks back over.
const CACHED_SECONDS: usize = 6;

/// A replay and a place in it.
pub struct Playback {
    replay: Replay,
    files: Files,
    data: GameData,
    /// Why the match cannot be simulated, if it cannot.
    obstacle: Option<String>,
    moves: MoveMap,
    frame: Frame,
    is_paused: bool,
    speed: usize,
    ticker: Ticker,
    cues: Vec<Cue>,
    cues_started: u32,
    /// Oldest first.
    cache: Vec<Vec<Scene>>,
    /// The state at each whole second, as far as one has been asked for.
    keyframes: Vec<State>,
}

impl Playback {
    /// Starts playing from the first frame. `installed` supplies whatever the replay's own files cannot.
    pub fn new(replay: Replay, installed: &Files) -> Result<Playback, ReplayError> {
        let (data, files, unusable) = match bundle::game_data(replay.files(), replay.header()) {
            Ok(data) => (data, installed.overlaid(replay.files()), None),
            Err(error) => match bundle::game_data(installed, replay.header()) {
                Ok(data) => (data, installed.clone(), Some(error)),
                Err(_) => return Err(error),
            },
        };
        let mut playback = Playback {
            obstacle: replay.check_rules().err().or(unusable).map(|error| error.to_string()),
            moves: replay.move_map(&data),
            keyframes: vec![State::new(&data, replay.header().seed)],
            replay,
            files,
            data,
            frame: 0,
            is_paused: false,
            speed: NORMAL_SPEED,
            ticker: Ticker::default(),
            cues: Vec::new(),
            cues_started: 0,
            cache: Vec::new(),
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
    pub fn data(&self) -> &GameData {
        &self.data
    }

    /// What the viewer should be told about this replay, if anything.
    pub fn notice(&self) -> Option<String> {
        let flaw = self.replay.flaw().map(|flaw| format!("Note that {flaw}."));
        let obstacle =
            self.obstacle.as_ref().map(|why| format!("This replay cannot be taken over: {why}."));
        flaw.into_iter().chain(obstacle).reduce(|first, second| format!("{first} {second}"))
    }

    /// The frame on show, from 1.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Whether the last frame is on show.
    pub fn is_at_end(&self) -> bool {
        self.frame == self.replay.frames()
    }

    /// Lets time pass.
    pub fn update(&mut self, elapsed: Duration) {
        if self.is_paused {
            return;
        }
        // The ticker lets go of long hitches, and must not mistake a high speed for one.
        for _ in 0..self.speed().max(1.0) as u32 {
            for _ in 0..self.ticker.advance(elapsed.mul_f64(self.speed().min(1.0).into())) {
                self.play_frame();
            }
        }
    }

    /// Whether time is held.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Holds time on a whole frame, or lets it go.
    pub fn set_paused(&mut self, paused: bool) {
        if paused {
            self.ticker = Ticker::default();
        }
        self.is_paused = paused;
    }

    /// How many times real speed it plays at.
    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    /// Doubles the speed, up to 8.
    pub fn faster(&mut self) {
        self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
    }

    /// Halves the speed, down to an eighth.
    pub fn slower(&mut self) {
        self.speed = self.speed.saturating_sub(1);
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
        self.frame = self.nearest(frame);
        self.ticker = Ticker::default();
        self.cues.clear();
    }

    /// Goes to the next round or big combo, or else the end.
    pub fn next_mark(&mut self) {
        self.seek(self.stops().filter(|&stop| stop > self.frame).min().unwrap_or(Frame::MAX));
    }

    /// Goes back to the last round or big combo.
    pub fn previous_mark(&mut self) {
        let grace = if self.is_paused { 0 } else { JUST_PASSED };
        self.seek(self.stops().filter(|&stop| stop + grace < self.frame).max().unwrap_or(1));
    }

    /// What to draw now.
    pub fn render_frame(&mut self) -> RenderFrame {
        let scene = self.scene_at(self.frame);
        let (since_move, period) = scene.pace;
        let next = self.scene_at(self.frame + Frame::from(period - since_move));
        RenderFrame::between(
            scene,
            next,
            (f32::from(since_move) + self.ticker.blend()) / f32::from(period),
        )
    }

    /// The cues of the frames that have played since this was last asked.
    pub fn cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    /// The scene of a frame, or of the nearest that there is.
    pub fn scene_at(&mut self, frame: Frame) -> Scene {
        let frame = self.nearest(frame);
        let within = (frame as usize - 1) % second::FRAMES;
        let cached =
            self.cache.iter().position(|scenes| scenes[0].frame == frame - within as Frame);
        let index = cached.unwrap_or_else(|| {
            if self.cache.len() == CACHED_SECONDS {
                self.cache.remove(0);
            }
            self.cache.push(self.replay.second_of(frame, &self.moves).scenes);
            self.cache.len() - 1
        });
        self.cache[index][within].clone()
    }

    /// Whether [`state`](Playback::state) and [`take_over`](Playback::take_over) can work.
    pub(crate) fn can_take_over(&self) -> bool {
        self.obstacle.is_none()
    }

    /// The whole state of the frame on show, simulated from the inputs.
    pub fn state(&mut self) -> Result<State, ReplayError> {
        if !self.can_take_over() {
            self.replay.exact_data()?;
        }
        let whole_seconds = self.frame as usize / second::FRAMES;
        while self.keyframes.len() <= whole_seconds {
            let known = self.keyframes.len() - 1;
            self.keyframes.push(self.simulate(known, ((known + 1) * second::FRAMES) as Frame));
        }
        let state = self.simulate(whole_seconds, self.frame);
        let recorded = self.scene_at(self.frame);
        let agrees = Scene::of(&self.data, &state, recorded.events.clone()) == recorded;
        if agrees { Ok(state) } else { Err(ReplayError::Diverged) }
    }

    /// Hands `side` to the player from the frame on show, against the recorded opponent.
    pub fn take_over(&mut self, side: Side) -> Result<TakeOver, ReplayError> {
        let start = self.state()?;
        Ok(TakeOver::new(
            self.data.clone(),
            start,
            side,
            &self.replay.inputs()[self.frame as usize..],
        ))
    }

    fn simulate(&self, keyframe: usize, until: Frame) -> State {
        let mut state = self.keyframes[keyframe].clone();
        for &inputs in &self.replay.inputs()[keyframe * second::FRAMES..until as usize] {
            step(&self.data, &mut state, inputs);
        }
        state
    }

    fn play_frame(&mut self) {
        if self.is_at_end() {
            return;
        }
        self.frame += 1;
        // Cues that nobody asks for go stale.
        let fresh = self.frame.saturating_sub(second::FRAMES as Frame)..=self.frame;
        self.cues.retain(|cue| happened_in(cue, &fresh));
        if self.is_paused || self.speed() <= FASTEST_WITH_CUES {
            for event in self.scene_at(self.frame).events {
                self.cues.push(Cue::Start { id: CueId(self.cues_started), event, late: 0 });
                self.cues_started = self.cues_started.wrapping_add(1);
            }
        }
    }

    fn nearest(&self, frame: Frame) -> Frame {
        frame.clamp(1, self.replay.frames())
    }

    fn stops(&self) -> impl Iterator<Item = Frame> {
        self.replay.marks().iter().map(|mark| match mark.kind {
            super::MarkKind::Round(_) => mark.frame,
            super::MarkKind::Combo { .. } => mark.frame.saturating_sub(LEAD_IN),
        })
    }
}

fn happened_in(cue: &Cue, frames: &RangeInclusive<Frame>) -> bool {
    matches!(cue, Cue::Start { event, .. } if frames.contains(&event.frame))
}
