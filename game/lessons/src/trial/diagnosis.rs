//! Finds out why an attempt failed, by running it again with one thing changed.
//!
//! "Too late by 3 frames" means that the player's own attempt, with that step done 3 frames sooner,
//! gets past the place where it failed, and with 2 it does not. "Not charged" means that the very
//! same inputs give the move once there is a charge.

use hindsight_data::command_inputs;
use hindsight_sim::data::{MatchData, MoveCommand, MoveId, StickMotion};
use hindsight_sim::{Facing, Frame, Input, State};

use super::judge::{Fault, Judge, Symptom, is_same_move};
use super::step::{ANY_DIRECTION, Held, command_used};
use super::{DUMMY, Mistake, MistakeKind, PLAYER, StepAction, Trial, TrialStep};

/// A step is tried up to this much later than the file has it.
const MAX_DELAY: Frame = 45;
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

/// How a step's press compares with the frames on which the step works.
enum Timing {
    InTime,
    Off(MistakeKind),
    /// It works on no frame, so something before it is at fault.
    Hopeless,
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
                // A jump or a dash is lost, with nothing to show for it, if it is badly timed.
                return match self.timing(step - 1) {
                    Timing::Off(kind) => Some((step - 1, kind)),
                    _ => distance.or(Some((step - 1, MistakeKind::LeftOut))),
                };
            }
            match self.timing(step) {
                Timing::Off(kind) => return Some((step, kind)),
                Timing::InTime if step > failed => {}
                Timing::InTime => return distance.or_else(|| self.wrong_input(step)),
                Timing::Hopeless => {}
            }
            if self.presses(step).is_empty() {
                break;
            }
        }
        distance.or_else(|| self.wrong_version())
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

    /// The frames on which the player tried to do `step`. If it came out, there is only one.
    fn presses(&self, step: usize) -> Vec<Frame> {
        if let Some(press) = self.press_that_began(step) {
            return vec![press];
        }
        let wanted = &self.trial.steps[step];
        let chord_gap = Frame::from(self.data.rules.input.throw_gap);
        let last_begun = self.end.begun().rfind(|&(earlier, _)| earlier < step);
        let since = last_begun.and_then(|(last, _)| self.press_that_began(last));
        let mut end = self.held.end();
        let mut gave_other_move = None;
        if let Symptom::OtherMove(id, frame) = self.fault.symptom
            && step == self.fault.step
        {
            // A follow-up that is pressed too late gives whatever its button gives by itself.
            let used = command_used(self.data, id, frame, self.held);
            let used = used.as_ref().map(command_inputs);
            let press = self.held.last_press(self.triggers_of(id), frame).unwrap_or(frame);
            let is_same_input =
                self.commands_for(wanted).any(|command| Some(command_inputs(command)) == used);
            gave_other_move = is_same_input.then_some(press);
            end = press.saturating_sub(chord_gap);
        }
        let first = since.or(self.trial.has_countdown.then_some(0)).map_or(end, |since| since + 1);
        let lost = (first..end).filter(|&frame| self.is_pressed_on(wanted, frame));
        let mut presses: Vec<Frame> = lost.chain(gave_other_move).collect();
        // What comes after the first try is meant for later steps, once the combo is over.
        let in_combo = presses.partition_point(|&frame| frame < self.fault_frame);
        presses.truncate(in_combo.max(1));
        presses
    }

    /// Every command that would do for `step`: of each version, and the easy input.
    fn commands_for(&self, step: &TrialStep) -> impl Iterator<Item = &MoveCommand> {
        let commands = self.data.move_tables[PLAYER].commands().iter();
        commands.filter(move |command| is_same_move(self.trial, step, command.starts))
    }

    /// Whether the last button or direction of `step` goes down on `frame`.
    fn is_pressed_on(&self, step: &TrialStep, frame: Frame) -> bool {
        let goes_down = |input: Input, frame| {
            self.held.presses(input, frame) && self.held.on(frame).holds(input)
        };
        if step.buttons() != Input::NEUTRAL {
            let direction = self.held.on(frame).facing(self.turn()).numpad(step.facing());
            return self.commands_for(step).any(|command| {
                goes_down(command.buttons, frame)
                    && (command.motion.is_some() || command.directions.contains(direction))
            });
        }
        match step.inputs()[..] {
            // A single tap may be part of any motion, so a dash must have both of its own.
            [tap, Input::NEUTRAL, _] => {
                let tap = tap.facing(self.turn());
                let reach = 2 * Frame::from(self.data.rules.input.dash_step);
                let is_tap =
                    |frame| goes_down(tap, frame) && self.held.on(frame - 1) == Input::NEUTRAL;
                is_tap(frame) && (frame.saturating_sub(reach).max(1)..frame).any(is_tap)
            }
            [.., last] => goes_down(last.facing(self.turn()), frame),
            [] => false,
        }
    }

    /// Whatever completes any of a move's commands: an easy input has a button of its own.
    fn triggers_of(&self, id: MoveId) -> Input {
        let commands = self.data.move_tables[PLAYER].commands().iter();
        let own = commands.filter(|command| command.starts == id);
        match own.fold(Input::NEUTRAL, |all, command| all | command.buttons) {
            Input::NEUTRAL => ANY_DIRECTION,
            buttons => buttons,
        }
    }

    fn press_that_began(&self, step: usize) -> Option<Frame> {
        let performed = self.end.performed(step)?;
        let began = performed.frame;
        let press = match performed.action {
            // Holding up jumps on the first frame that it can, however long it has been held.
            StepAction::Jump(_) if self.held.on(began).holds(Input::UP) => Some(began),
            StepAction::Jump(_) => self.held.last_press(Input::UP, began),
            StepAction::Move(id) => self.held.last_press(self.triggers_of(id), began),
            _ => self.held.last_press(ANY_DIRECTION, began),
        };
        Some(press.unwrap_or(began))
    }

    /// `Left` if the player began on the other side of the dummy than the file does.
    fn turn(&self) -> Facing {
        self.end.turn(self.trial)
    }

    /// Does `step` on each frame in turn, those nearest to the player's press first.
    fn timing(&self, step: usize) -> Timing {
        let steps = &self.trial.steps;
        let (previous, previous_in_file) = match step.checked_sub(1) {
            Some(before) => match self.press_that_began(before) {
                Some(press) => (press, steps[before].press),
                None => return Timing::Hopeless,
            },
            None if self.trial.has_countdown => (0, 0),
            None => return Timing::Hopeless,
        };
        let presses = self.presses(step);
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
