//! Finds out why an attempt failed, by running it again with one thing changed.
//!
//! "Too late by 3 frames" means that the player's own attempt, with that step done 3 frames sooner,
//! gets past the place where it failed, and with 2 it does not. "Not charged" means that the very
//! same inputs give the move once there is a charge.

mod presses;
mod timing;

use hindsight_sim::data::{MatchData, MoveId, StickMotion};
use hindsight_sim::{Facing, Frame, Input, State};
use timing::Timing;

use super::judge::{Fault, Judge, Symptom};
use super::step::Held;
use super::{DUMMY, Mistake, MistakeKind, PLAYER, StepAction, Trial};

/// How many steps before the failed one may be to blame, as a late jump is for a missed air attack.
const EARLIER_SUSPECTS: usize = 2;

/// A move that a change lets out gets this long to hit, after the player's inputs have ended.
const RUN_ON_FRAMES: Frame = 60;

/// A failed attempt.
pub(super) struct Failure<'a> {
    pub(super) trial: &'a Trial,
    pub(super) data: &'a MatchData,
    /// The attempt as it was before the first frame of `held`.
    pub(super) origin: &'a Judge,
    pub(super) held: Held<'a>,
    pub(super) end: &'a Judge,
    pub(super) fault: Fault,
    /// The frame on which the fault was seen. `held` may go on after it.
    pub(super) fault_frame: Frame,
}

impl Failure<'_> {
    pub(super) fn mistake(&self) -> Mistake {
        let failed = self.fault.step;
        let (step, kind) = (self.fault.symptom == Symptom::Blocked)
            .then_some(MistakeKind::Blocked)
            .or_else(|| self.lacking())
            .or_else(|| self.plain_wrong_move())
            .map(|kind| (failed, kind))
            .or_else(|| self.search())
            .unwrap_or_else(|| (failed, self.symptom()));
        Mistake { step, name: self.trial.steps[step].name.clone(), kind }
    }

    /// What was seen, for when no cause is found.
    fn symptom(&self) -> MistakeKind {
        let is_begun = self.end.performed(self.fault.step).is_some();
        match self.fault.symptom {
            Symptom::OtherMove(id, _) => MistakeKind::WrongMove(self.name_of(id)),
            Symptom::Blocked => MistakeKind::Blocked,
            Symptom::Interrupted => MistakeKind::Interrupted,
            _ if !is_begun && self.presses(self.fault.step).is_empty() => MistakeKind::LeftOut,
            Symptom::Missed | Symptom::TimedOut if is_begun => MistakeKind::Missed,
            _ => MistakeKind::Dropped,
        }
    }

    fn name_of(&self, id: MoveId) -> String {
        self.data.fighters[PLAYER][id].name.clone()
    }

    /// The charge, meter or gauge without which the step's move did not come out.
    fn lacking(&self) -> Option<MistakeKind> {
        let (step, data) = (self.fault.step, self.data);
        let command = self.trial.steps[step].command?;
        let last_begun = self.end.begun().next_back().map_or(0, |(_, performed)| performed.frame);
        let comes_out_with = |give: &dyn Fn(&mut State)| {
            let change = |state: &mut State| {
                if state.frame() >= last_begun {
                    give(state);
                }
            };
            self.end.performed(step).is_none() && self.rerun(&change).performed(step).is_some()
        };
        if let Some(motion) = command.motion.filter(|motion| motion.is_charge())
            && comes_out_with(&|state| data.give_charge(state, PLAYER))
        {
            let is_down = matches!(motion, StickMotion::ChargeUp | StickMotion::ChargedDown);
            return Some(MistakeKind::NotCharged { is_down, frames: data.rules.input.charge });
        }
        if data.fighters[PLAYER][command.starts].cost > 0
            && comes_out_with(&|state| data.set_meter(state, PLAYER, i32::MAX))
        {
            return Some(MistakeKind::NoMeter);
        }
        let table = &data.move_tables[PLAYER];
        let mut needs =
            table[command.starts].conditions.gauges.iter().map(|need| need.gauge.into());
        let gauge = needs.find(|&gauge| {
            comes_out_with(&|state| data.set_gauge(state, PLAYER, gauge, u16::MAX))
        })?;
        Some(MistakeKind::NoGauge(table.gauges()[gauge].name.clone()))
    }

    /// Another move came out, and the player never gave the input for the right one.
    fn plain_wrong_move(&self) -> Option<MistakeKind> {
        let Symptom::OtherMove(id, _) = self.fault.symptom else { return None };
        let step = self.fault.step;
        if let Some(performed) = self.end.performed(step) {
            let was_let_go = self.trial.steps[step].is_held && !performed.is_held;
            let kind = if was_let_go { MistakeKind::NotHeld } else { MistakeKind::WrongMove };
            return Some(kind(self.name_of(id)));
        }
        self.presses(step).is_empty().then(|| MistakeKind::WrongMove(self.name_of(id)))
    }

    /// Tries the failed step at other times, then from another distance, and then the steps before.
    fn search(&self) -> Option<(usize, MistakeKind)> {
        let failed = self.fault.step;
        // A move misses if the next one cuts it short too soon.
        let last = self.end.begun().next_back().map_or(failed, |(last, _)| last.max(failed));
        let distance = self.wrong_distance().map(|kind| (failed, kind));
        for step in (failed.saturating_sub(EARLIER_SUSPECTS)..=last).rev() {
            if step < failed && distance.is_some() {
                break;
            }
            if step > 0 && self.end.performed(step - 1).is_none() {
                return self.lost_movement(step - 1, distance);
            }
            match self.timing(step) {
                Timing::Off(kind) => return Some((step, kind)),
                Timing::InTime if step > failed => {}
                Timing::InTime => {
                    return distance
                        .or_else(|| self.rushed(step))
                        .or_else(|| self.wrong_input(step));
                }
                Timing::Hopeless => {}
            }
            if self.presses(step).is_empty() {
                let rushed = step.checked_sub(1).and_then(|before| self.rushed(before));
                return rushed.or(distance).or_else(|| self.wrong_version());
            }
        }
        distance.or_else(|| self.wrong_version())
    }

    /// A jump or a dash is lost, with nothing to show for it, if it is badly timed.
    fn lost_movement(
        &self,
        step: usize,
        distance: Option<(usize, MistakeKind)>,
    ) -> Option<(usize, MistakeKind)> {
        let Some(&press) = self.presses(step).last() else {
            return distance.or(Some((step, MistakeKind::LeftOut)));
        };
        match self.timing(step) {
            Timing::Off(kind) => Some((step, kind)),
            // It works from that frame only because the file keeps up held.
            Timing::InTime if self.is_jump_let_go(step, press) => {
                Some((step, MistakeKind::JumpNotHeld))
            }
            _ => self.rushed(step).or(distance),
        }
    }

    /// Whether `step` is a jump that was let go so soon after `press` that it would never have begun.
    fn is_jump_let_go(&self, step: usize, press: Frame) -> bool {
        let is_let_go = |&frame: &Frame| !self.held.on(frame).holds(Input::UP);
        let Some(release) = (press..self.fault_frame).find(is_let_go) else { return false };
        let mut judge = self.run_to(release - 1);
        for _ in 0..RUN_ON_FRAMES {
            judge.step(self.trial, self.data, Input::NEUTRAL);
        }
        matches!(self.trial.steps[step].action(), StepAction::Jump(_))
            && judge.performed(step).is_none()
    }

    /// The step works as the file does it, on the frame on which the player pressed it.
    fn wrong_input(&self, step: usize) -> Option<(usize, MistakeKind)> {
        let is_other_move = matches!(self.fault.symptom, Symptom::OtherMove(..));
        if self.end.performed(step).is_none() && !is_other_move {
            return Some((step, MistakeKind::MotionNotRead));
        }
        self.wrong_version()
    }

    /// The last special that was done in another version than the file's.
    fn wrong_version(&self) -> Option<(usize, MistakeKind)> {
        self.end.begun().rev().find_map(|(step, performed)| match performed.action {
            StepAction::Move(id) if performed.action != self.trial.steps[step].action() => {
                Some((step, MistakeKind::WrongMove(self.name_of(id))))
            }
            _ => None,
        })
    }

    fn wrong_distance(&self) -> Option<MistakeKind> {
        let (step, began) = match (self.end.begun().next(), self.fault.symptom) {
            (Some((step, performed)), _) => (step, performed.frame),
            (None, Symptom::OtherMove(_, frame)) => (self.fault.step, frame),
            _ => return None,
        };
        let wanted = self.trial.steps[step].shown.distance;
        let before = self.run_to(began - 1).state;
        if before.distance() == wanted || before.fighter(PLAYER).is_airborne() {
            return None;
        }
        let dummy = before.fighter(DUMMY);
        let places = [dummy.position.x + dummy.toward.apply(wanted), dummy.position.x];
        let moved = self.rerun(&|state| {
            if state.frame() == before.frame() {
                self.data.place_at(state, places);
            }
        });
        let kind =
            if before.distance() > wanted { MistakeKind::TooFar } else { MistakeKind::TooClose };
        moved.is_done(self.trial, self.fault.step).then_some(kind)
    }

    /// The player's own inputs again, with `change` made to the state before each frame.
    fn rerun(&self, change: &dyn Fn(&mut State)) -> Judge {
        let mut judge = self.origin.clone();
        for frame in self.held.first..self.held.end() + RUN_ON_FRAMES {
            change(&mut judge.state);
            judge.step(self.trial, self.data, self.held.on(frame));
        }
        judge
    }

    /// The attempt as it was after `frame`.
    fn run_to(&self, frame: Frame) -> Judge {
        let mut judge = self.origin.clone();
        for frame in self.held.first..=frame {
            judge.step(self.trial, self.data, self.held.on(frame));
        }
        judge
    }

    /// `Left` if the player began on the other side of the dummy than the file does.
    fn turn(&self) -> Facing {
        self.end.turn(self.trial)
    }
}
