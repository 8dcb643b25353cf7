//! Finds the frame nearest to the player's press on which a step works.

use hindsight_sim::{Frame, Input};

use super::Failure;
use crate::trial::judge::Judge;
use crate::trial::{MistakeKind, PLAYER};

/// A step is tried up to this much later than the file has it.
const MAX_DELAY: Frame = 45;

/// How a step's press compares with the frames on which the step works.
pub(super) enum Timing {
    InTime,
    Off(MistakeKind),
    /// It works on no frame, so something before it is at fault.
    Hopeless,
}

impl Failure<'_> {
    pub(super) fn timing(&self, step: usize) -> Timing {
        let previous = match step.checked_sub(1) {
            Some(before) => self.press_that_began(before),
            None => self.trial.has_countdown.then_some(0),
        };
        previous.map_or(Timing::Hopeless, |previous| {
            self.timing_after(previous, step, &self.presses(step))
        })
    }

    /// Which of `step` and the next was too early, if the next was pressed before `step` came out.
    /// The sim keeps only one press waiting, so one of the two is lost.
    pub(super) fn rushed(&self, step: usize) -> Option<(usize, MistakeKind)> {
        let [press, next_press] = self.presses_with_next(step)?;
        if self.end.performed(step).is_some_and(|performed| performed.frame < next_press) {
            return None;
        }
        let too_early = |previous, step, press| match self.timing_after(previous, step, &[press]) {
            Timing::Off(kind @ MistakeKind::TooEarly(_)) => Some((step, kind)),
            _ => None,
        };
        too_early(press, step + 1, next_press)
            .or_else(|| too_early(self.press_that_began(step.checked_sub(1)?)?, step, press))
    }

    /// Does `step` on each frame after `previous`, the press of the step before. Those nearest to
    /// the player's own `presses` come first.
    fn timing_after(&self, previous: Frame, step: usize, presses: &[Frame]) -> Timing {
        let steps = &self.trial.steps;
        let previous_in_file = step.checked_sub(1).map_or(0, |before| steps[before].press);
        let gap_in_file = steps[step].press.saturating_sub(previous_in_file);
        let shortest = steps[step].inputs().len() as Frame;
        let mut tries: Vec<(Frame, Frame)> = (shortest..=gap_in_file + MAX_DELAY)
            .filter_map(|gap| {
                // A press is late only if it is the first: after an early one, it may be meant for
                // the next step.
                let frame = previous + gap;
                let press = presses.iter().rfind(|&&press| press <= frame).or(presses.first())?;
                Some((frame, *press))
            })
            .collect();
        // A kick may also hit on the way up a jump, but the rest of the combo needs it on the way
        // down. So the frames toward the file's own come first.
        let as_in_file = previous + gap_in_file;
        tries.sort_by_key(|&(frame, press)| {
            let is_away = frame != press && frame.cmp(&press) == press.cmp(&as_in_file);
            (is_away, frame.abs_diff(press))
        });

        let from = self.run_to(previous);
        let works = |&(frame, _): &(Frame, Frame)| {
            let retimed = Retimed { step, previous_in_file, gap: frame - previous };
            // What follows keeps its place after this step, as a cancel does, or else after the
            // step before, as the landing from a jump does.
            let slack = i64::from(gap_in_file) - i64::from(retimed.gap);
            self.gets_past(&from, retimed, 0)
                || (step < self.fault.step && slack != 0 && self.gets_past(&from, retimed, slack))
        };
        match tries.into_iter().find(works) {
            None => Timing::Hopeless,
            Some((frame, press)) if frame > press => {
                Timing::Off(MistakeKind::TooEarly(frame - press))
            }
            Some((frame, press)) if frame < press => {
                Timing::Off(MistakeKind::TooLate(press - frame))
            }
            Some(_) => Timing::InTime,
        }
    }

    /// Whether the failed step gets done, going on from `from` with the file's inputs. The wait
    /// after the retimed step is longer than the file's by `slack` frames.
    fn gets_past(&self, from: &Judge, retimed: Retimed, slack: i64) -> bool {
        let trial = self.trial;
        let Retimed { step, previous_in_file, gap } = retimed;
        let mut inputs = self.wait_and_do(step, previous_in_file, gap);
        let mut resumes = trial.steps[step].press;
        if let Some(next) = trial.steps.get(step + 1).filter(|_| slack != 0) {
            let gap = i64::from(next.press) - i64::from(resumes) + slack;
            inputs.extend(self.wait_and_do(step + 1, resumes, gap.try_into().unwrap_or(0)));
            resumes = next.press;
        }
        let rest = trial.demonstration().skip(resumes as usize);
        let mut judge = from.clone();
        let turn = self.turn();
        for held in inputs.into_iter().chain(rest) {
            judge.step(trial, self.data, held.facing(turn));
            if judge.fault.is_some() {
                return false;
            }
            if judge.is_done(trial, step) && judge.is_done(trial, self.fault.step) {
                return true;
            }
        }
        false
    }

    /// `gap` frames that end with the command of `step`. Until then they hold what the file does
    /// after the frame `previous_in_file`, such as a charge or a run.
    fn wait_and_do(&self, step: usize, previous_in_file: Frame, gap: Frame) -> Vec<Input> {
        let step = &self.trial.steps[step];
        let command = step.inputs();
        let length = command.len() as Frame;
        let last_wait = step.press.saturating_sub(length).max(previous_in_file);
        let waits = (1..=gap.saturating_sub(length)).map(|frame| {
            let held = self.trial.scripted(PLAYER, (previous_in_file + frame).min(last_wait));
            if previous_in_file + frame > last_wait { held.directions() } else { held }
        });
        waits.chain(command).collect()
    }
}

/// A step that is pressed `gap` frames after the one before, which the file presses on the frame
/// `previous_in_file`.
#[derive(Clone, Copy)]
struct Retimed {
    step: usize,
    previous_in_file: Frame,
    gap: Frame,
}
