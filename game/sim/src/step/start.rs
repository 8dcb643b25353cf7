//! Starts a move, by a command or by a branch from another, and takes what it costs.

use super::command::Choice;
use super::conditions;
use crate::data::{Branch, BranchOn, Class, MoveId, Stance, Tables};
use crate::fighter::Pushback;
use crate::move_state::{MoveState, Origin};
use crate::{Action, EventDetail, EventKind, Events, Fighter, Freeze, Input, Side, State, Vec2};

pub(super) fn by_command(
    data: &Tables,
    state: &mut State,
    side: Side,
    choice: &Choice,
    was_stunned: bool,
    events: &mut Events,
) {
    let Choice { command, press, situation } = choice;
    let class = data.fighters[side][command.starts].class;
    let fighter = &mut state.fighters[side];
    if fighter.action.is_stunned() {
        fighter.recover(data);
        fighter.velocity = Vec2::ZERO;
        fighter.pushback = Pushback::NONE;
    }
    // If it replaces the move of a chord's first button, this gives back what that one took.
    fighter.meter = situation.meter;
    fighter.gauges = situation.gauges;
    fighter.input_buffer.spend(&data.rules.input, command);

    let holding = match command.buttons {
        Input::NEUTRAL => press.direction.input().facing(fighter.toward),
        buttons => buttons,
    };
    let move_state = MoveState {
        shortcut: command.shortcut,
        holding: Some(holding),
        origin: Some(Origin { position: fighter.position, velocity: fighter.velocity }),
        interrupted: Some(*situation),
        ..MoveState::default()
    };
    begin(data, state, side, command.starts, move_state);
    if class == Class::Special && data.fighters[side][command.starts].cost == 0 {
        let meter = &data.rules.meter;
        state.fighters[side].gain_meter(meter.on_special, meter.max);
    }
    if was_stunned && class.is_special() {
        let fighter = &state.fighters[side];
        events.push(fighter.move_event(
            EventKind::Reversal,
            data.fighters[side],
            side,
            state.frame,
        ));
    }
    announce(data, state, side, command.starts, events);
}

/// Takes the first branch of the current move that applies. Returns whether there was one.
pub(super) fn try_branch(
    data: &Tables,
    state: &mut State,
    side: Side,
    events: &mut Events,
) -> bool {
    let fighter = &mut state.fighters[side];
    let Action::Move(current) = fighter.action else { return false };
    let branches = &data.move_tables[side][current].branches;
    if branches.is_empty() {
        return false;
    }
    let held = fighter.held();
    fighter.move_state.holding.take_if(|holding| !held.holds(*holding));

    let fighter = &state.fighters[side];
    let can_take = |branch: &&Branch| {
        is_due(fighter, branch)
            && conditions::hold(data, state, side, &fighter.situation(), branch.to)
    };
    let Some(branch) = branches.iter().find(can_take) else { return false };
    take_branch(data, state, side, branch.to, events);
    true
}

fn is_due(fighter: &Fighter, branch: &Branch) -> bool {
    let move_state = &fighter.move_state;
    let is_in_window =
        branch.window.map_or(fighter.is_action_over(), |window| window.contains(fighter.frame));
    match branch.on {
        BranchOn::Contact(on) => is_in_window && on.contains(move_state.contact),
        BranchOn::Hold => is_in_window && move_state.holding.is_some(),
        BranchOn::Release => is_in_window && move_state.holding.is_none(),
        BranchOn::Parry => move_state.has_parried,
        BranchOn::Landing => move_state.has_landed,
    }
}

/// To the player a branch is the same move going on, so it keeps how and where that began.
fn take_branch(data: &Tables, state: &mut State, side: Side, to: MoveId, events: &mut Events) {
    let MoveState { shortcut, holding, origin, .. } = state.fighters[side].move_state;
    begin(data, state, side, to, MoveState { shortcut, holding, origin, ..MoveState::default() });
    announce(data, state, side, to, events);
}

fn begin(data: &Tables, state: &mut State, side: Side, id: MoveId, move_state: MoveState) {
    let started = &data.fighters[side][id];
    let rules = &data.move_tables[side][id];
    let fighter = &mut state.fighters[side];
    debug_assert!(started.total() > 0, "a move with no length would never end");
    fighter.begin(Action::Move(id), started.total() + rules.miss_recovery);
    fighter.move_state = MoveState {
        began: state.frame,
        origin: move_state.origin.filter(|_| !rules.committed),
        ..move_state
    };
    if started.stance != Stance::Air {
        fighter.facing = fighter.toward;
    }

    debug_assert!(fighter.meter >= started.cost, "the meter must cover the move's cost");
    fighter.gain_meter(-started.cost, data.rules.meter.max);
    for need in &rules.conditions.gauges {
        fighter.gauges[usize::from(need.gauge)] -= need.spend;
    }
    if started.freeze > 0 {
        start_freeze(state, side, started.freeze);
    }
}

fn announce(data: &Tables, state: &State, side: Side, id: MoveId, events: &mut Events) {
    let event =
        |kind| state.fighters[side].move_event(kind, data.fighters[side], side, state.frame);
    let started = &data.fighters[side][id];
    // A later part of a super has neither.
    if started.class == Class::Super && (started.cost > 0 || started.freeze > 0) {
        events.push(event(EventKind::Super));
    }
    if let Some(mechanic) = data.move_tables[side][id].mechanic {
        events.push(event(EventKind::Swing).with_detail(EventDetail::Start(mechanic)));
    }
}

/// If both sides start a freeze on the same frame, they share the longer one.
fn start_freeze(state: &mut State, side: Side, frames: u16) {
    if !state.is_frozen() {
        state.freeze = Freeze::default();
    }
    state.freeze.left = state.freeze.left.max(frames);
    state.freeze.length = state.freeze.left;
    state.freeze.by[side] = true;
}
