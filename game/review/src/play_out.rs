//! Plays on from an opportunity with other inputs, and judges whether they take it.
//!
//! The search and the player's own attempts are judged by this one piece of code.

use hindsight_sim::data::{MatchData, MoveId};
use hindsight_sim::{Action, CounterState, Event, EventKind, Frame, Input, RoundPhase, State};

use crate::opportunity::{Opportunity, Situation};
use crate::timeline::Activity;

/// Ten seconds. Only a mod's endless combo or endless move lasts longer.
const MAX_FRAMES: Frame = 600;
/// A player who backs away meets a projectile up to this much later than the record has it.
const RETREAT_FRAMES: Frame = 40;

/// How far a play-out has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The opportunity is still there.
    Open,
    /// The player has hit or blocked, and the combo or the blockstun goes on.
    Connected,
    /// That is over, and the player came through it unhurt.
    Succeeded,
    /// The opportunity has passed.
    Failed,
    /// The player was hit or thrown.
    WasHit,
}

/// A move that the player started during a play-out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StartedMove {
    pub(crate) id: MoveId,
    pub(crate) began: Frame,
    pub(crate) has_hit: bool,
}

/// A match that has left its record at an opportunity.
#[derive(Clone, Debug)]
pub(crate) struct PlayOut {
    pub(crate) opportunity: Opportunity,
    pub(crate) state: State,
    pub(crate) progress: Progress,
    /// The damage of the whole combo, with any part from before the opportunity.
    pub(crate) damage: i32,
    /// How many of the moves that the player started have hit in it.
    pub(crate) moves_hit: usize,
    pub(crate) latest: Option<StartedMove>,
    /// When the attack that the player has blocked began.
    blocked: Option<Frame>,
}

impl PlayOut {
    /// `state` is the one after the frame on which the opportunity arose.
    pub(crate) fn new(opportunity: Opportunity, state: State) -> PlayOut {
        let is_in_combo = matches!(opportunity.situation, Situation::Hit(_));
        let combo = state.fighter(opportunity.by.other()).combo;
        PlayOut {
            opportunity,
            state,
            progress: if is_in_combo { Progress::Connected } else { Progress::Open },
            damage: if is_in_combo { combo.damage } else { 0 },
            moves_hit: 0,
            latest: None,
            blocked: None,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        !matches!(self.progress, Progress::Open | Progress::Connected)
    }

    pub(crate) fn is_ko(&self) -> bool {
        let opponent = self.state.fighter(self.opportunity.by.other());
        self.progress == Progress::Succeeded && opponent.health == 0
    }

    /// The frame that the next step runs.
    pub(crate) fn next_frame(&self) -> Frame {
        self.state.frame() + 1
    }

    /// Runs a frame. Once the play-out is over the match goes on, but the judgement stands.
    pub(crate) fn step(&mut self, data: &MatchData, inputs: [Input; 2]) {
        let by = self.opportunity.by;
        let own = Activity::of(self.state.fighter(by));
        let opponent = Activity::of(self.state.fighter(by.other()));
        let events = data.step(&mut self.state, inputs);
        if let Some(id) = Activity::of(self.state.fighter(by)).started(own, data, by) {
            self.latest = Some(StartedMove { id, began: self.state.frame(), has_hit: false });
        }
        if self.is_over() {
            return;
        }
        match self.opportunity.situation {
            Situation::Incoming(..) => self.judge_block(&events),
            Situation::Thrown(..) => self.judge_throw_break(&events),
            _ => self.judge_attack(data, opponent, &events),
        }
        let has_stopped = self.state.round().phase != RoundPhase::Fight
            || self.state.frame() >= self.opportunity.arose + MAX_FRAMES;
        if has_stopped && !self.is_over() {
            self.end();
        }
    }

    fn end(&mut self) {
        let has_connected = self.progress == Progress::Connected;
        self.progress = if has_connected { Progress::Succeeded } else { Progress::Failed };
    }

    /// `before` is the opponent on the frame before.
    fn judge_attack(&mut self, data: &MatchData, before: Activity, events: &[Event]) {
        let by = self.opportunity.by;
        let now = Activity::of(self.state.fighter(by.other()));
        for event in events.iter().filter(|event| event.by == Some(by.other())) {
            match event.kind {
                EventKind::Hit { .. } | EventKind::Armor { .. } | EventKind::Throw => {
                    self.progress = Progress::WasHit;
                }
                EventKind::Block { .. } | EventKind::ThrowBreak => self.progress = Progress::Failed,
                _ => continue,
            }
            return;
        }
        let mut health_left = before.health;
        for event in events.iter().filter(|event| event.by == Some(by)) {
            let counts = match (event.kind, self.progress) {
                (EventKind::Hit { .. } | EventKind::Throw, Progress::Open) => {
                    self.is_fit_opening(event, before)
                }
                // The count starts again if the opponent has recovered, even on this very frame.
                (EventKind::Hit { .. } | EventKind::Slam { .. }, _) => {
                    now.hits_taken > before.hits_taken
                }
                (EventKind::Throw, _) => now.hits_taken > 0,
                _ => continue,
            };
            if !counts {
                return self.end();
            }
            self.progress = Progress::Connected;
            let damage = event.kind.damage().unwrap_or(0).min(health_left);
            self.damage += damage;
            health_left -= damage;
            if let Some(latest) = &mut self.latest
                && !latest.has_hit
                && event.began >= latest.began
            {
                latest.has_hit = true;
                self.moves_hit += 1;
            }
        }
        let goes_on = match (self.progress, self.opportunity.situation) {
            (Progress::Connected, _) => now.is_in_combo(),
            (_, situation) if situation.is_punish() => {
                now.is_still_in_move(before, data, by.other())
            }
            (_, Situation::Jump) => now.is_airborne,
            _ => self.state.frame() < self.opportunity.ended,
        };
        if !goes_on {
            self.end();
        }
    }

    /// Whether a first hit or throw is of the sort that the situation calls for.
    fn is_fit_opening(&self, event: &Event, opponent_before: Activity) -> bool {
        // A move or a projectile that was already on its way takes no decision.
        if self.latest.is_none_or(|latest| event.began < latest.began) {
            return false;
        }
        let timing = match event.kind {
            EventKind::Hit { timing, .. } => timing,
            // A throw does not say. It is a punish unless the opponent's move has just ended.
            _ if opponent_before.frame < opponent_before.length => CounterState::Punish,
            _ => CounterState::Plain,
        };
        match self.opportunity.situation {
            Situation::Blocked(_) | Situation::Parried(_) | Situation::Whiffed(_) => {
                timing == CounterState::Punish
            }
            Situation::Gap { before, .. } => {
                timing == CounterState::Counter && opponent_before.action == Action::Move(before)
            }
            Situation::Jump => opponent_before.is_airborne,
            Situation::Hit(_) | Situation::Incoming(..) | Situation::Thrown(..) => false,
        }
    }

    /// A player who presses so early that they throw first has got out of it too.
    fn judge_throw_break(&mut self, events: &[Event]) {
        let Opportunity { by, ended, .. } = self.opportunity;
        for event in events {
            let is_own_throw = event.by == Some(by) && event.kind == EventKind::Throw;
            if event.kind == EventKind::ThrowBreak || is_own_throw {
                self.progress = Progress::Succeeded;
                self.moves_hit = 1;
                return;
            }
            let is_hit = matches!(event.kind, EventKind::Hit { .. } | EventKind::Slam { .. });
            if is_hit && event.by != Some(by) {
                self.progress = Progress::WasHit;
                return;
            }
        }
        if self.state.frame() >= ended {
            self.end();
        }
    }

    fn judge_block(&mut self, events: &[Event]) {
        let Opportunity { by, situation, ended, .. } = self.opportunity;
        for event in events.iter().filter(|event| event.by == Some(by.other())) {
            let is_block = matches!(event.kind, EventKind::Block { .. });
            if !is_block && event.kind.damage().is_none() && event.kind != EventKind::Throw {
                continue;
            }
            if self.blocked.is_some_and(|began| began != event.began) {
                // What the opponent does next is another matter.
                return self.end();
            }
            if !is_block {
                self.progress = Progress::WasHit;
                return;
            }
            if matches!(situation, Situation::Incoming(id, _) if event.action == Some(id)) {
                self.blocked = Some(event.began);
                self.progress = Progress::Connected;
            }
        }
        let own = self.state.fighter(by);
        let goes_on = match self.progress {
            _ if own.health == 0 => {
                self.progress = Progress::WasHit;
                return;
            }
            Progress::Connected => own.action.is_stunned(),
            _ => self.state.frame() < ended + RETREAT_FRAMES,
        };
        if !goes_on {
            self.end();
        }
    }
}
