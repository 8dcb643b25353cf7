//! Takes a player through a lesson. Each step is demonstrated over and over, until the player
//! presses something. They then try it, from the same position, until enough tries have succeeded.

use std::ops::RangeInclusive;

use hindsight_data::lesson::{MistakeKind, Step, TextPiece};
use hindsight_sim::data::{InputStyle, MatchData};
use hindsight_sim::{Frame, Input, State};

use super::PLAYER;
use super::course::PlayableLesson;
use super::exercise::Exercise;
use super::judge::{Try, Verdict};
use super::mashing::MashDetector;

/// A demonstration cannot be ended sooner, so that a last press from the step before does not skip it.
const MIN_WATCHED_FRAMES: u32 = 30;
/// A try that has ended plays on until the fighters are at rest, within these bounds. The least is
/// also long enough to tell a deliberate press from the first of many.
const FRAMES_AFTER_VERDICT: RangeInclusive<u32> = 60..=200;
const FULL_SPEED: u8 = 100;
/// The speed that the player can ask for, in percent. A step that is slower already stays so.
const SLOW_MOTION: u8 = 40;
const MISTAKES_WHEN_STRUGGLING: u8 = 3;

/// What a tick of a [`LessonRun`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LessonTick {
    /// It ran one frame with these inputs.
    Ran([Input; 2]),
    /// It put the fighters back: see [`LessonRun::state`].
    Restarted,
}

/// How the player's last try at this step went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LessonRemark {
    /// It reached every goal.
    Success,
    /// It failed, and this says why.
    Mistake(MistakeKind, Vec<TextPiece>),
}

/// When to press, in a timed step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// The frames of a try on which a press works.
    pub window: RangeInclusive<Frame>,
    /// The frame on which a press would come now.
    pub now: Frame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Watching {
        frames: u32,
        has_let_go: bool,
    },
    /// The buttons that ended the demonstration are either `ignored` until they are let go, or
    /// `carried` into the try's first frame.
    Trying {
        ignored: Input,
        carried: Input,
    },
    Passed,
}

/// A lesson that is being played.
#[derive(Clone, Debug)]
pub struct LessonRun {
    exercises: Vec<Exercise>,
    index: usize,
    phase: Phase,
    current: Try,
    window: Option<RangeInclusive<Frame>>,
    mash_detector: MashDetector,
    /// Whether the player has mashed during this try, or as it played on. That overrules its verdict.
    has_mashed: bool,
    frames_after_verdict: u32,
    /// Of the tries at this step before the current one.
    successes: u8,
    last_verdict: Option<Verdict>,
    mistakes_in_a_row: u8,
    is_slowed: bool,
}

impl LessonRun {
    /// At the demonstration of its first step.
    pub fn new(lesson: &PlayableLesson) -> LessonRun {
        LessonRun::at_step(lesson.exercises.clone(), 0)
    }

    fn at_step(exercises: Vec<Exercise>, index: usize) -> LessonRun {
        let exercise = &exercises[index];
        LessonRun {
            index,
            phase: Phase::Watching { frames: 0, has_let_go: false },
            current: Try::new(exercise),
            window: exercise.press_window(),
            mash_detector: MashDetector::new(&exercise.step.demonstration),
            has_mashed: false,
            frames_after_verdict: 0,
            successes: 0,
            last_verdict: None,
            mistakes_in_a_row: 0,
            is_slowed: false,
            exercises,
        }
    }

    /// Reads the player's inputs in their own `style`.
    pub fn with_input_style(mut self, style: InputStyle) -> LessonRun {
        for exercise in &mut self.exercises {
            exercise.data.input_styles[PLAYER] = style;
        }
        self
    }

    /// At the demonstration of step `index`, or of the last. It is for going on after an edit.
    pub fn starting_at(self, index: usize) -> LessonRun {
        let last = self.exercises.len() - 1;
        LessonRun {
            is_slowed: self.is_slowed,
            ..LessonRun::at_step(self.exercises, index.min(last))
        }
    }

    fn exercise(&self) -> &Exercise {
        &self.exercises[self.index]
    }

    /// The tables that it is played with. The player is P1.
    pub fn match_data(&self) -> &MatchData {
        &self.exercise().data
    }

    /// The fighters now.
    pub fn state(&self) -> &State {
        self.current.state()
    }

    /// The step under way, or the last once the lesson is passed.
    pub fn step(&self) -> &Step {
        &self.exercise().step
    }

    /// Which step that is, from 0.
    pub fn step_index(&self) -> usize {
        self.index
    }

    /// Whether the demonstration is playing.
    pub fn is_watching(&self) -> bool {
        matches!(self.phase, Phase::Watching { .. })
    }

    /// Whether the player has passed every step.
    pub fn is_passed(&self) -> bool {
        self.phase == Phase::Passed
    }

    /// How many of the player's tries at this step have succeeded.
    pub fn successes(&self) -> u8 {
        self.successes + u8::from(self.players_verdict() == Some(Ok(())))
    }

    /// How the player's last try at this step went, if they have had one.
    pub fn remark(&self) -> Option<LessonRemark> {
        Some(match self.players_verdict().or(self.last_verdict)? {
            Ok(()) => LessonRemark::Success,
            Err(mistake) => LessonRemark::Mistake(
                mistake.kind,
                mistake.for_player(self.step(), self.match_data()),
            ),
        })
    }

    /// Whether the player's last few tries have all failed, so that they may want help.
    pub fn is_struggling(&self) -> bool {
        self.mistakes_in_a_row >= MISTAKES_WHEN_STRUGGLING
    }

    /// When to press, if the step is timed.
    pub fn timing(&self) -> Option<Timing> {
        Some(Timing { window: self.window.clone()?, now: self.state().frame() + 1 })
    }

    /// How fast ticks should come now, in percent. A step's own speed ends with its verdict.
    pub fn speed(&self) -> u8 {
        let own = if self.verdict().is_some() { FULL_SPEED } else { self.step().speed() };
        if self.is_slowed { own.min(SLOW_MOTION) } else { own }
    }

    /// Whether the player has asked for slow motion.
    pub fn is_slowed(&self) -> bool {
        self.is_slowed
    }

    /// Switches slow motion on or off, for this step and the rest.
    pub fn set_slowed(&mut self, is_slowed: bool) {
        self.is_slowed = is_slowed;
    }

    /// Shows the demonstration again. The tries that have succeeded still count.
    pub fn watch(&mut self) {
        if !self.is_passed() {
            // The last success is counted only as its try ends, since that also ends the step.
            self.successes = self.successes().min(self.step().times() - 1);
            self.restart(Phase::Watching { frames: 0, has_let_go: false });
        }
    }

    /// Ends the demonstration, and gives the player control.
    pub fn take_over(&mut self) {
        if self.is_watching() {
            self.restart(Phase::Trying { ignored: Input::NEUTRAL, carried: Input::NEUTRAL });
        }
    }

    /// Moves on by one tick, on which the player holds `held`, in screen directions.
    pub fn tick(&mut self, held: Input) -> LessonTick {
        let input = match self.phase {
            Phase::Watching { frames, has_let_go } => {
                let is_holding = held != Input::NEUTRAL;
                if is_holding && has_let_go && frames >= MIN_WATCHED_FRAMES {
                    let carried =
                        if self.exercise().opens_with(held) { held } else { Input::NEUTRAL };
                    self.restart(Phase::Trying {
                        ignored: held.buttons().without(carried),
                        carried,
                    });
                    return LessonTick::Restarted;
                }
                let (frames, has_let_go) = (frames.saturating_add(1), has_let_go || !is_holding);
                self.phase = Phase::Watching { frames, has_let_go };
                let exercise = self.exercise();
                let shown = exercise.scripted(PLAYER, &exercise.step.demonstration, self.state());
                shown.unwrap_or_default()
            }
            Phase::Trying { ignored, carried } => {
                let held = held | carried;
                let let_go = ignored.without(held);
                self.phase =
                    Phase::Trying { ignored: ignored.without(let_go), carried: Input::NEUTRAL };
                self.has_mashed |= self.mash_detector.record(held, self.speed());
                held.without(ignored)
            }
            Phase::Passed => Input::NEUTRAL,
        };
        if !self.is_passed() && self.has_played_out() {
            self.end_try();
            if !self.is_passed() {
                return LessonTick::Restarted;
            }
        }
        if self.verdict().is_some() {
            self.frames_after_verdict = self.frames_after_verdict.saturating_add(1);
        }
        LessonTick::Ran(self.current.step(&self.exercises[self.index], input))
    }

    fn verdict(&self) -> Option<Verdict> {
        if self.has_mashed {
            return Some(Err(MistakeKind::Mashed.into()));
        }
        self.current.verdict(self.exercise(), self.window.as_ref())
    }

    fn players_verdict(&self) -> Option<Verdict> {
        self.verdict().filter(|_| matches!(self.phase, Phase::Trying { .. }))
    }

    fn has_played_out(&self) -> bool {
        let frames = self.frames_after_verdict;
        frames >= *FRAMES_AFTER_VERDICT.end()
            || (frames >= *FRAMES_AFTER_VERDICT.start() && self.current.is_at_rest())
    }

    fn end_try(&mut self) {
        self.successes = self.successes();
        if let Some(verdict) = self.players_verdict() {
            self.last_verdict = Some(verdict);
            self.mistakes_in_a_row =
                if verdict.is_ok() { 0 } else { self.mistakes_in_a_row.saturating_add(1) };
        }
        if self.successes < self.step().times() {
            self.restart(self.phase);
        } else if self.index + 1 < self.exercises.len() {
            *self = self.clone().starting_at(self.index + 1);
        } else {
            self.phase = Phase::Passed;
        }
    }

    fn restart(&mut self, phase: Phase) {
        self.phase = phase;
        self.current = Try::new(self.exercise());
        self.has_mashed = false;
        self.frames_after_verdict = 0;
    }
}
