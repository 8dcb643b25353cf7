//! Which moves a fighter can start in the next few frames, whatever it is doing now.

use hindsight_sim::data::{
    CancelRule, MatchData, MoveCommand, MoveId, MoveSet, Phase, StartStates, Window,
};
use hindsight_sim::{Action, ContactResult, Side, State};

use super::memory::Charge;
use super::moveset::{Moveset, Role};
use super::queries;

/// The CPU decides this many frames before it can act, which is time for most motions.
pub(super) const DECIDE_AHEAD_FRAMES: usize = 6;
/// How far the opponent may come while a move starts, which is added to its reach.
const APPROACH_MARGIN: i32 = 45;
/// The same in a jump or in a move, where the fighter may be travelling as well.
const TRAVELLING_MARGIN: i32 = 90;
/// A move that will be over sooner than this is not worth taking back.
const MIN_FRAMES_TO_TAKE_BACK: usize = 12;

/// How a move gets to start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// The fighter is free, or is dashing.
    Free,
    /// As a cancel, a chain or a follow-up.
    Cancel,
    /// By interrupting any move of the fighter's own, as a rewind does.
    TakeBack,
    /// Out of blockstun, as a push block does.
    GuardCancel,
    /// Out of hitstun, as a burst does.
    Escape,
}

/// A move that can start soon.
#[derive(Clone, Copy)]
pub(super) struct Available<'a> {
    pub(super) command: &'a MoveCommand,
    pub(super) role: Role,
    pub(super) way: Way,
    /// In how many frames to press its button.
    pub(super) frames: usize,
}

/// One fighter in one state.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a, 's> {
    pub(super) data: &'a MatchData,
    pub(super) state: &'s State,
    pub(super) side: Side,
}

impl<'a> Situation<'a, '_> {
    /// In how many frames the fighter will be free, if that is soon enough to plan for.
    pub(super) fn free_in(self) -> Option<usize> {
        queries::frames_until_free(self.data, self.state, self.side)
            .filter(|&frames| frames <= DECIDE_AHEAD_FRAMES)
    }

    /// Every move that can start soon, but for attacks that cannot reach.
    pub(super) fn moves(self, charge: Charge) -> Vec<Available<'a>> {
        let free_in = self.free_in();
        let interruption = self.interruption();
        let own = Moveset::of(self.data, self.side);
        self.list(charge, |id| {
            let cancel = self.cancel_in(id).map(|frames| (Way::Cancel, frames));
            let free = free_in.filter(|_| own.starts_in_neutral(id));
            let interrupt = interruption
                .filter(|&(states, _)| own.table[id].conditions.states.contains(states))
                .map(|(_, way)| (way, self.hitstop()));
            let (way, frames) = cancel.or(free.map(|frames| (Way::Free, frames))).or(interrupt)?;
            (frames <= DECIDE_AHEAD_FRAMES).then_some((way, frames))
        })
    }

    /// The attacks that the fighter could start here if it were free.
    pub(super) fn attacks_when_free(self) -> Vec<Available<'a>> {
        let own = Moveset::of(self.data, self.side);
        let start = |id| own.starts_in_neutral(id).then_some((Way::Free, 0));
        let mut moves = self.list(Charge::default(), start);
        moves.retain(|available| available.role == Role::Attack);
        moves
    }

    /// In how many frames a rule of the current move that `allows` something applies, if soon.
    pub(super) fn cancel_rule_in(self, allows: impl Fn(&CancelRule) -> bool) -> Option<usize> {
        let fighter = self.state.fighter(self.side);
        let Action::Move(current) = fighter.action else { return None };
        let rules = self.data.move_tables[self.side][current].cancels.iter();
        rules
            .filter(|rule| allows(rule) && rule.on.contains(fighter.contact_result()))
            .filter_map(|rule| self.opens_in(rule.window))
            .min()
    }

    fn list(
        self,
        charge: Charge,
        start: impl Fn(MoveId) -> Option<(Way, usize)>,
    ) -> Vec<Available<'a>> {
        let own = Moveset::of(self.data, self.side);
        let is_airborne = self.state.fighter(self.side).is_airborne();
        let is_charged =
            |command: &MoveCommand| charge.allows(command.motion, &self.data.rules.input);
        let mut is_listed = [false; MoveSet::CAPACITY];
        let mut moves = Vec::new();
        for command in own.table.commands() {
            let id = command.starts;
            if is_listed[usize::from(id.0)]
                || command.airborne.is_some_and(|airborne| airborne != is_airborne)
                || !is_charged(command)
            {
                continue;
            }
            let Some((way, frames)) = start(id) else { continue };
            // A shortcut does less damage, so it stands in only for a charge that is not ready.
            if command.shortcut
                && (!self.data.options.shortcuts
                    || own.table.command_of(id).is_some_and(is_charged))
            {
                continue;
            }
            is_listed[usize::from(id.0)] = true;
            let role = own.role(id);
            let is_futile = role == Role::Attack && way != Way::Escape && !self.might_hit(id, way);
            if !is_futile && self.data.conditions_hold(self.state, self.side, id) {
                moves.push(Available { command, role, way, frames });
            }
        }
        moves
    }

    fn hitstop(self) -> usize {
        self.state.fighter(self.side).hitstop.into()
    }

    fn might_hit(self, id: MoveId, way: Way) -> bool {
        let own = Moveset::of(self.data, self.side);
        let me = self.state.fighter(self.side);
        let is_travelling = me.is_airborne() || (way == Way::Cancel && me.velocity.x != 0);
        let margin = if is_travelling { TRAVELLING_MARGIN } else { APPROACH_MARGIN };
        queries::gap_to_opponent(self.data, self.state, self.side) <= own.reach(id) + margin
    }

    /// In how many frames the current move can be cancelled into `id`.
    fn cancel_in(self, id: MoveId) -> Option<usize> {
        let fighter = self.state.fighter(self.side);
        let current = fighter.current_move(&self.data.fighters[self.side])?;
        let has_connected = fighter.contact_result() != ContactResult::None;
        let cancel =
            current.cancels.iter().find(|cancel| has_connected && cancel.into.contains(id));
        cancel
            .and_then(|cancel| self.opens_in(cancel.window))
            .or_else(|| self.cancel_rule_in(|rule| rule.into.contains(id)))
    }

    /// Frames until a press falls in `window` of the current move, if soon. Putting off a cancel to
    /// the end of hitstop lets the CPU see more before it commits.
    fn opens_in(self, window: Window) -> Option<usize> {
        let next_frame = self.state.fighter(self.side).frame.saturating_add(1);
        let frames = self.hitstop() + usize::from(window.first.saturating_sub(next_frame));
        (next_frame <= window.last && frames <= DECIDE_AHEAD_FRAMES).then_some(frames)
    }

    /// The state that a move must be allowed to start in, to interrupt what the fighter is doing.
    fn interruption(self) -> Option<(StartStates, Way)> {
        match self.state.fighter(self.side).action {
            Action::DashForward => Some((StartStates::DASH, Way::Free)),
            Action::Blockstun { .. } => Some((StartStates::BLOCKSTUN, Way::GuardCancel)),
            Action::Hitstun(_) | Action::AirHit { .. } => Some((StartStates::HITSTUN, Way::Escape)),
            Action::Move(id) if self.is_worth_taking_back(id) => {
                Some((StartStates::MOVE, Way::TakeBack))
            }
            _ => None,
        }
    }

    /// Whether the move has shown how it went, and still has long to run.
    fn is_worth_taking_back(self, id: MoveId) -> bool {
        let own = Moveset::of(self.data, self.side);
        let fighter = self.state.fighter(self.side);
        let has_played_out = fighter.contact_result() != ContactResult::None
            || own.fighter[id].phase(fighter.frame) == Phase::Recovery;
        let frames_left = queries::frames_until_free(self.data, self.state, self.side);
        !own.table[id].committed
            && has_played_out
            && frames_left.is_none_or(|frames| frames >= MIN_FRAMES_TO_TAKE_BACK)
    }
}
