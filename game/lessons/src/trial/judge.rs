//! Compares what the player does with a trial's steps, frame by frame. It says where an attempt
//! went wrong, and `diagnosis` says why.

use hindsight_sim::data::{MatchData, MoveId};
use hindsight_sim::{Action, Facing, Frame, Input, State};

use super::log::{Log, Performed, move_of};
use super::{DUMMY, PLAYER, StepAction, Trial, TrialStep};

/// How much longer than the file the player may take between two steps, outside a combo.
const GRACE_FRAMES: Frame = 90;

/// The step at which an attempt went wrong, and what was seen there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    pub(super) step: usize,
    pub(super) symptom: Symptom,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Symptom {
    /// Another move began on this frame.
    OtherMove(MoveId, Frame),
    /// The step's move ended without a hit.
    Missed,
    Blocked,
    /// The combo ended first.
    Dropped,
    /// The dummy hit the player.
    Interrupted,
    TimedOut,
}

/// One attempt so far. It is small, so that it can be copied to try something else from here.
#[derive(Clone, Debug)]
pub(super) struct Judge {
    pub(super) state: State,
    pub(super) fault: Option<Fault>,
    log: Log,
    /// How many of the log's entries have been compared with the steps.
    compared: usize,
    /// For each step, the entry of the log that did it.
    matched: Vec<Option<usize>>,
}

impl Judge {
    pub(super) fn new(trial: &Trial) -> Judge {
        Judge {
            state: trial.start.clone(),
            fault: None,
            log: Log::default(),
            compared: 0,
            matched: vec![None; trial.steps.len()],
        }
    }

    /// What the player did for a step, once they have begun it.
    pub(super) fn performed(&self, step: usize) -> Option<&Performed> {
        self.matched[step].map(|entry| &self.log.performed[entry])
    }

    /// The steps that have been begun, in order, each with its index.
    pub(super) fn begun(&self) -> impl DoubleEndedIterator<Item = (usize, &Performed)> {
        (0..self.matched.len()).filter_map(|step| Some((step, self.performed(step)?)))
    }

    /// `Left` if the player begins on the other side of the dummy than the file does, so that the
    /// file's inputs must be turned round.
    pub(super) fn turn(&self, trial: &Trial) -> Facing {
        let (step, facing) = match self.begun().next() {
            Some((step, performed)) => (step, performed.facing),
            None => (0, self.state.fighter(PLAYER).toward),
        };
        if facing == trial.steps[step].facing() { Facing::Right } else { Facing::Left }
    }

    /// Whether a step has been begun, and has hit as it does in the file.
    pub(super) fn is_done(&self, trial: &Trial, step: usize) -> bool {
        let shown = &trial.steps[step].shown;
        self.performed(step).is_some_and(|performed| match (shown.hit, performed.hit) {
            (None, _) => true,
            (Some(_), None) => false,
            (Some(wanted), Some(hit)) => {
                (hit.continues_combo || !wanted.continues_combo)
                    && performed.variant.is_some() == shown.variant.is_some()
            }
        })
    }

    pub(super) fn is_passed(&self, trial: &Trial) -> bool {
        let mut steps = trial.steps.iter().enumerate();
        self.fault.is_none()
            && steps.all(|(index, step)| !step.is_required() || self.is_done(trial, index))
    }

    /// Runs one frame on which the player holds `held`, and returns what both sides held.
    pub(super) fn step(&mut self, trial: &Trial, data: &MatchData, held: Input) -> [Input; 2] {
        let inputs = [held, self.dummy_input(trial)];
        if self.fault.is_some() || self.is_passed(trial) {
            data.step(&mut self.state, inputs);
            return inputs;
        }
        self.log.step(data, &mut self.state, inputs);
        self.fault = self
            .compare_new_entries(trial)
            .or_else(|| self.check_hits(trial))
            .or_else(|| self.check_progress(trial));
        inputs
    }

    fn dummy_input(&self, trial: &Trial) -> Input {
        if self.fault.is_some_and(|fault| fault.symptom == Symptom::Dropped) {
            // Blocking shows that the rest is no longer a combo.
            let away = Input::LEFT.facing(self.state.fighter(DUMMY).toward);
            return if self.state.fighter(PLAYER).is_airborne() {
                away
            } else {
                away | Input::DOWN
            };
        }
        let frame = self.state.frame() + 1;
        // With no countdown, the dummy keeps its first stance until the player begins.
        let frame_in_file = match self.begun().next() {
            _ if trial.has_countdown => frame,
            Some((step, performed)) => trial.steps[step].shown.frame + (frame - performed.frame),
            None => 1,
        };
        trial.scripted(DUMMY, frame_in_file)
    }

    /// The first move that has not been begun.
    fn next_move(&self, trial: &Trial) -> Option<usize> {
        let mut steps = trial.steps.iter().zip(&self.matched);
        steps.position(|(step, entry)| step.is_required() && entry.is_none())
    }

    fn compare_new_entries(&mut self, trial: &Trial) -> Option<Fault> {
        while let Some(&performed) = self.log.settled().get(self.compared) {
            let entry = self.compared;
            self.compared += 1;
            // Once every move is out, the player may do as they like while the last one flies.
            let next = self.next_move(trial)?;
            if let StepAction::Move(id) = performed.action {
                if !is_same_move(trial, &trial.steps[next], id) {
                    let symptom = Symptom::OtherMove(id, performed.frame);
                    return Some(Fault { step: next, symptom });
                }
                self.matched[next] = Some(entry);
                continue;
            }
            // Movement that is done again counts from the last time.
            let movement = (0..next).rev().take_while(|&step| !trial.steps[step].is_required());
            let alike = movement.filter(|&step| trial.steps[step].action() == performed.action);
            let unmatched = alike.clone().filter(|&step| self.matched[step].is_none()).min();
            if let Some(step) = unmatched.or(alike.max()) {
                self.matched[step] = Some(entry);
            }
        }
        None
    }

    /// Looks at the moves that have been begun, and have yet to hit as they should.
    fn check_hits(&self, trial: &Trial) -> Option<Fault> {
        let is_in_move = move_of(self.state.fighter(PLAYER).action).is_some();
        let mut waiting = self.begun().filter(|&(step, _)| !self.is_done(trial, step));
        waiting.find_map(|(step, performed)| {
            let is_last = self.matched[step] == Some(self.log.settled().len() - 1);
            let may_still_hit = (is_last && is_in_move) || self.state.projectile(PLAYER).is_some();
            let is_other_variant =
                performed.variant.is_some() != trial.steps[step].shown.variant.is_some();
            let symptom = match (performed.hit, performed.action) {
                (Some(_), StepAction::Move(id)) if is_other_variant => {
                    Symptom::OtherMove(performed.variant.unwrap_or(id), performed.frame)
                }
                (Some(_), _) => Symptom::Dropped,
                (None, _) if performed.was_blocked => Symptom::Blocked,
                (None, _) if may_still_hit => return None,
                (None, _) => Symptom::Missed,
            };
            Some(Fault { step, symptom })
        })
    }

    /// Checks that the combo is still going, and that the player has not stopped.
    fn check_progress(&mut self, trial: &Trial) -> Option<Fault> {
        let undone = (0..trial.steps.len()).filter(|&step| !self.is_done(trial, step));
        let hits = undone.filter_map(|step| Some((step, trial.steps[step].shown.hit?)));
        let (hitting, next_hit) = hits.min_by_key(|(_, hit)| hit.frame)?;
        let next_move = self.next_move(trial);
        let due = next_move.filter(|&step| trial.steps[step].shown.frame <= next_hit.frame);
        let step = due.unwrap_or(hitting);

        let dummy = self.state.fighter(DUMMY);
        let has_hit = self.begun().any(|(_, performed)| performed.hit.is_some());
        let is_combo_over = dummy.combo.hits == 0 || dummy.action == Action::Knockdown;
        if next_hit.continues_combo && has_hit && is_combo_over {
            return Some(Fault { step, symptom: Symptom::Dropped });
        }
        if self.state.fighter(PLAYER).action.is_stunned() && !trial.is_player_hit {
            return Some(Fault { step, symptom: Symptom::Interrupted });
        }

        let (began, began_in_file) = match self.begun().next_back() {
            Some((last, performed)) => (performed.frame, trial.steps[last].shown.frame),
            None => (0, 0),
        };
        let allowed = next_hit.frame.saturating_sub(began_in_file) + GRACE_FRAMES;
        let is_overdue = self.state.frame() - began > allowed;
        let has_attacked = self.begun().any(|(step, _)| trial.steps[step].is_required());
        if has_attacked || trial.has_countdown {
            return is_overdue.then_some(Fault { step, symptom: Symptom::TimedOut });
        }
        // Moving about before the first move is no mistake, and is forgotten.
        if is_overdue && self.compared == self.log.performed.len() {
            *self = Judge { state: self.state.clone(), ..Judge::new(trial) };
        }
        None
    }
}

/// Any version of a special will do, if the combo works with it. An easy input gives only one.
pub(super) fn is_same_move(trial: &Trial, step: &TrialStep, id: MoveId) -> bool {
    let StepAction::Move(wanted) = step.action() else { return false };
    let fighter = &trial.data.fighters[PLAYER];
    let (wanted, done) = (&fighter[wanted], &fighter[id]);
    wanted.family == done.family && wanted.unversioned_id() == done.unversioned_id()
}
