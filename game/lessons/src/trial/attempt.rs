//! One attempt at a trial, as a screen sees it: the state, each step's tick, and the verdict.

use std::sync::Arc;

use hindsight_sim::data::{InputStyle, MatchData};
use hindsight_sim::{Facing, Frame, Input, State};

use super::diagnosis::Failure;
use super::judge::{Fault, Judge, Symptom};
use super::step::Held;
use super::{BEAT_FRAMES, COUNTDOWN_BEATS, Mistake, PLAYER, Trial};

/// Once a combo has dropped, the press that was too late may be still to come.
const LATE_PRESS_FRAMES: Frame = 30;
/// Before the first step, this many frames of input are kept: more than any charge or motion.
const KEPT_WAIT_FRAMES: usize = 300;

/// How an attempt ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TrialVerdict {
    /// Every step was done.
    Passed,
    /// One was not.
    Failed(Mistake),
}

/// How far one step has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepStatus {
    /// It has not been begun.
    Waiting,
    /// Its move is out, and has yet to hit.
    Begun,
    /// It has hit, or needs no hit.
    Done,
    /// The attempt's mistake was made on it.
    Failed,
}

/// One attempt. It runs the sim itself, and goes on running after its verdict.
#[derive(Clone, Debug)]
pub struct TrialAttempt {
    trial: Arc<Trial>,
    data: MatchData,
    judge: Judge,
    /// An earlier copy of `judge`, and what the player has held since, to find a mistake from.
    origin: Judge,
    inputs: Vec<Input>,
    frames_since_fault: Frame,
    verdict: Option<TrialVerdict>,
}

impl TrialAttempt {
    /// An attempt by a player whose inputs are read in `style`.
    pub fn new(trial: Arc<Trial>, style: InputStyle) -> TrialAttempt {
        let mut attempt = TrialAttempt::of_demonstration(trial);
        // A file that needs negative edge keeps it, or it could not be passed.
        attempt.data.input_styles[PLAYER].negative_edge |= style.negative_edge;
        attempt
    }

    /// An attempt that [`Trial::demonstration`] passes, whatever the player's own style.
    pub fn of_demonstration(trial: Arc<Trial>) -> TrialAttempt {
        let judge = Judge::new(&trial);
        TrialAttempt {
            data: trial.data.clone(),
            origin: judge.clone(),
            judge,
            trial,
            inputs: Vec::new(),
            frames_since_fault: 0,
            verdict: None,
        }
    }

    /// The tables that it runs with.
    pub fn match_data(&self) -> &MatchData {
        &self.data
    }

    /// The state after the last frame.
    pub fn state(&self) -> &State {
        &self.judge.state
    }

    /// How it ended, once that is known.
    pub fn verdict(&self) -> Option<&TrialVerdict> {
        self.verdict.as_ref()
    }

    /// Whether any step has been begun.
    pub fn has_begun(&self) -> bool {
        self.judge.begun().next().is_some()
    }

    /// How far each step has got.
    pub fn statuses(&self) -> Vec<StepStatus> {
        let status = |step| match &self.verdict {
            Some(TrialVerdict::Passed) => StepStatus::Done,
            Some(TrialVerdict::Failed(mistake)) if mistake.step == step => StepStatus::Failed,
            _ if self.judge.is_done(&self.trial, step) => StepStatus::Done,
            _ if self.judge.performed(step).is_some() => StepStatus::Begun,
            _ => StepStatus::Waiting,
        };
        (0..self.trial.steps.len()).map(status).collect()
    }

    /// 3, 2 and 1 while the dummy waits to act, and then 0 for one more beat.
    pub fn countdown(&self) -> Option<u32> {
        let beat = self.state().frame() / BEAT_FRAMES;
        COUNTDOWN_BEATS.checked_sub(beat).filter(|_| self.trial.has_countdown)
    }

    /// Which way is forward for the command of `step`. The player may have jumped over the dummy
    /// before beginning, and a combo may change sides.
    pub fn facing_at(&self, step: usize) -> Facing {
        let facing = self.trial.steps[step].facing();
        if self.judge.turn(&self.trial) == Facing::Left { facing.flipped() } else { facing }
    }

    /// Runs one frame. `held` is in screen directions. Returns what both sides held.
    pub fn step(&mut self, held: Input) -> [Input; 2] {
        let inputs = self.judge.step(&self.trial, &self.data, held);
        if self.verdict.is_some() {
            return inputs;
        }
        self.inputs.push(held);
        if let Some(fault) = self.judge.fault {
            self.frames_since_fault += 1;
            let is_press_awaited = matches!(fault.symptom, Symptom::Dropped | Symptom::Interrupted)
                && self.judge.performed(fault.step).is_none();
            if !is_press_awaited || self.frames_since_fault > LATE_PRESS_FRAMES {
                self.verdict = Some(TrialVerdict::Failed(self.mistake(fault)));
            }
        } else if self.judge.is_passed(&self.trial) {
            self.verdict = Some(TrialVerdict::Passed);
        } else if !self.has_begun() && self.inputs.len() >= 2 * KEPT_WAIT_FRAMES {
            for held in self.inputs.drain(..KEPT_WAIT_FRAMES) {
                self.origin.step(&self.trial, &self.data, held);
            }
        }
        inputs
    }

    fn mistake(&self, fault: Fault) -> Mistake {
        let failure = Failure {
            trial: &self.trial,
            data: &self.data,
            origin: &self.origin,
            held: Held { first: self.origin.state.frame() + 1, inputs: &self.inputs },
            end: &self.judge,
            fault,
            fault_frame: self.state().frame() + 1 - self.frames_since_fault,
        };
        failure.mistake()
    }

    #[cfg(test)]
    pub(super) fn judge(&self) -> &Judge {
        &self.judge
    }

    #[cfg(test)]
    pub(super) fn change_start(&mut self, change: impl Fn(&MatchData, &mut State)) {
        change(&self.data, &mut self.judge.state);
        self.origin = self.judge.clone();
    }
}
