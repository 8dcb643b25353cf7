//! One try at a step: runs the sim, ticks off the goals, and says how the try ended.

use std::ops::RangeInclusive;

use hindsight_data::lesson::{Goal, GoalKind, MistakeKind};
use hindsight_sim::data::{Guard, MatchData, MoveId};
use hindsight_sim::{Action, ContactResult, Event, EventKind, Frame, Input, Side, State};

use super::exercise::Exercise;
use super::mistake::Mistake;
use super::{OPPONENT, PLAYER, goals};

/// Both fighters must have been at rest for this long before a try is called unfinished. It leaves
/// time for a late attack to be tried, and to fail for its own reason.
const REST_FRAMES: u32 = 20;

pub(super) type Verdict = Result<(), Mistake>;

#[derive(Clone, Debug)]
pub(super) struct Try {
    state: State,
    /// How many goals have been reached.
    reached: usize,
    /// The first mistake. The fighters go on moving after it, but nothing more is judged.
    mistake: Option<Mistake>,
    /// Whose move last reached a goal, and when it began. Its further hits reach no others.
    credited: Option<(Option<Side>, Frame)>,
    /// Whether the move that the player is in has been judged.
    is_move_judged: bool,
    /// Whether the player's latest move has touched nothing so far.
    has_missed: bool,
    has_pressed_special: bool,
    /// The player's last press before the try ended, or with none, their first after it.
    press: Option<Frame>,
    frames_at_rest: u32,
    /// The last frame of the opponent's first blockstun.
    unblocked_at: Option<Frame>,
}

impl Try {
    pub(super) fn new(exercise: &Exercise) -> Try {
        Try {
            state: exercise.start.clone(),
            reached: 0,
            mistake: None,
            credited: None,
            is_move_judged: false,
            has_missed: false,
            has_pressed_special: false,
            press: None,
            frames_at_rest: 0,
            unblocked_at: None,
        }
    }

    pub(super) fn state(&self) -> &State {
        &self.state
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.frames_at_rest >= REST_FRAMES
    }

    /// How it has ended, if it has. `window` is [`Exercise::press_window`]: a press outside it
    /// explains a failure better than what followed from it.
    pub(super) fn verdict(
        &self,
        exercise: &Exercise,
        window: Option<&RangeInclusive<Frame>>,
    ) -> Option<Verdict> {
        let Some(goal) = exercise.step.goals.get(self.reached) else { return Some(Ok(())) };
        let mistake = self.mistake?;
        let needs_press = !matches!(goal.kind, GoalKind::Block | GoalKind::GetHit);
        Some(Err(match self.press.zip(window) {
            Some((press, window)) if press < *window.start() => MistakeKind::TooEarly.into(),
            Some((press, window)) if press > *window.end() && needs_press => {
                MistakeKind::TooLate.into()
            }
            _ => mistake,
        }))
    }

    /// Runs a frame on which the player holds `held`. Returns both sides' inputs.
    pub(super) fn step(&mut self, exercise: &Exercise, held: Input) -> [Input; 2] {
        let before = self.state.clone();
        let inputs = [held, exercise.opponent_input(&before, self.unblocked_at)];
        let events = exercise.data.step(&mut self.state, inputs);

        let pressed = held.buttons().without(before.fighter(PLAYER).held());
        if pressed != Input::NEUTRAL && (self.mistake.is_none() || self.press.is_none()) {
            self.press = Some(self.state.frame());
        }
        self.has_pressed_special |= pressed.holds(Input::SPECIAL);
        self.frames_at_rest = if is_busy(&self.state) { 0 } else { self.frames_at_rest + 1 };
        let opponent = self.state.fighter(OPPONENT);
        if matches!(opponent.action, Action::Blockstun { .. }) && opponent.frame >= opponent.length
        {
            self.unblocked_at.get_or_insert(self.state.frame());
        }

        if let Some(id) = self.newly_settled_move(&before, &exercise.data) {
            self.judge_move(id, exercise);
        }
        for event in &events {
            self.judge_event(event, &before, exercise);
        }
        self.judge_state(exercise);
        inputs
    }

    /// The goal to reach next, unless the try has ended.
    fn pending<'a>(&self, exercise: &'a Exercise) -> Option<&'a Goal> {
        exercise.step.goals.get(self.reached).filter(|_| self.mistake.is_none())
    }

    /// The move that the player has begun, once it is too late for a second button to turn it into
    /// another: the first two frames of a throw may be a jab.
    fn newly_settled_move(&mut self, before: &State, data: &MatchData) -> Option<MoveId> {
        let (was, player) = (before.fighter(PLAYER), self.state.fighter(PLAYER));
        if player.action != was.action || player.frame < was.frame {
            self.is_move_judged = false;
        }
        let (Action::Move(id) | Action::Throwing(id)) = player.action else { return None };
        let last_chord_frame = 1 + u16::from(data.rules.input.throw_gap);
        let is_settled = player.frame > last_chord_frame || player.frame >= player.length;
        if self.is_move_judged || !is_settled {
            return None;
        }
        self.is_move_judged = true;
        Some(id)
    }

    fn judge_move(&mut self, id: MoveId, exercise: &Exercise) {
        let Some(goal) = self.pending(exercise) else { return };
        let allows = |goal| goals::allows(goal, id, &exercise.data);
        let all = &exercise.step.goals;
        // A run, a roll, or a move that another leads to, is not chosen with a button. It is never
        // a mistake, and counts only where it is asked for by name.
        let command = exercise.data.move_tables[PLAYER].command_of(id);
        if command.is_none_or(|command| command.buttons == Input::NEUTRAL) {
            let is_asked_for =
                goal.kind == GoalKind::Start && !goal.with.is_empty() && allows(goal);
            self.reached += usize::from(is_asked_for);
            return;
        }
        let has_begun = self.reached > 0 || self.has_missed;
        // Someone who is learning to walk may try the buttons too.
        if !all.iter().any(allows) && !all.iter().all(|goal| goals::is_movement(goal.kind)) {
            self.mistake = Some(Mistake::wrong_move(id));
        } else if !has_begun && goals::needs_move(goal.kind) && !allows(goal) {
            // It may spend the meter or push the opponent out of reach, so the try cannot go on.
            self.mistake = Some(Mistake::too_soon(id));
        } else if goal.by_motion && self.has_pressed_special && allows(goal) {
            self.mistake = Some(MistakeKind::UsedShortcut.into());
        } else if goal.kind == GoalKind::Start && allows(goal) {
            self.reached += 1;
            self.has_missed = false;
        } else {
            self.has_missed = self.state.fighter(PLAYER).contact_result() == ContactResult::None;
        }
    }

    fn judge_event(&mut self, event: &Event, before: &State, exercise: &Exercise) {
        let Some(goal) = self.pending(exercise) else { return };
        let is_players = event.by == Some(PLAYER);
        if is_players && (event.kind.damage().is_some() || event.kind == EventKind::Throw) {
            self.has_missed = false;
        }
        let source = Some((event.by, event.began));
        let is_new = source != self.credited;
        if is_new && goals::is_reached_by_event(goal, event, [before, &self.state], &exercise.data)
        {
            self.reached += 1;
            self.credited = source;
            return;
        }
        let is_for_goal = is_new
            && goals::needs_hit(goal.kind)
            && event.action.is_some_and(|id| is_players && goals::allows(goal, id, &exercise.data));
        let expects_hits = exercise.step.goals.iter().any(|goal| goal.kind == GoalKind::GetHit);
        let kind = match event.kind {
            EventKind::Block { .. } if is_for_goal => MistakeKind::Blocked,
            EventKind::Hit { .. } if is_for_goal => MistakeKind::WrongHit,
            EventKind::Hit { .. } if !is_players && !expects_hits => got_hit(event, &exercise.data),
            EventKind::Slam { .. } if !is_players => MistakeKind::GotThrown,
            _ => return,
        };
        self.mistake = Some(kind.into());
    }

    fn judge_state(&mut self, exercise: &Exercise) {
        let Some(goal) = self.pending(exercise) else { return };
        if goals::is_reached_by_movement(goal.kind, &exercise.start, &self.state) {
            self.reached += 1;
            return;
        }
        let opponent = &exercise.step.opponent;
        let answer_end = self.unblocked_at.map(|frame| frame as usize + opponent.after_block.len());
        let script_end = opponent.inputs.len().max(answer_end.unwrap_or(0));
        if !self.is_at_rest() || (self.state.frame() as usize) < script_end {
            return;
        }
        let had_to_follow =
            self.reached > 0 && matches!(goal.kind, GoalKind::Combo | GoalKind::Start);
        if self.has_missed && (goals::needs_hit(goal.kind) || goal.kind == GoalKind::GetBlocked) {
            self.mistake = Some(MistakeKind::Missed.into());
        } else if had_to_follow || script_end > 0 {
            self.mistake = Some(MistakeKind::Unfinished.into());
        }
    }
}

/// Whether anything is under way that could still reach a goal, or be a mistake.
fn is_busy(state: &State) -> bool {
    Side::BOTH
        .into_iter()
        .any(|side| !state.fighter(side).action.is_free() || state.projectile(side).is_some())
}

/// The mistake of being hit by the opponent's attack in `event`.
fn got_hit(event: &Event, data: &MatchData) -> MistakeKind {
    // A projectile that a parry has sent back is not one of the opponent's moves.
    let attack = event.action.and_then(|id| data.fighters[OPPONENT].moves.get(usize::from(id.0)));
    let guard = attack.and_then(|attack| match attack.hits.get(usize::from(event.hit)) {
        Some(hit) => Some(hit.attack.guard),
        None => attack.projectile.map(|projectile| projectile.attack.guard),
    });
    match guard {
        Some(Guard::Low) => MistakeKind::GotHitLow,
        Some(Guard::High) => MistakeKind::GotHitHigh,
        Some(Guard::Mid) | None => MistakeKind::GotHit,
    }
}
