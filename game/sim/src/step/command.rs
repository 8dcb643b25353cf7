//! Records the players' inputs, and chooses the move whose command they match.

use super::{conditions, start};
use crate::data::{Class, MoveCommand, StartStates, Tables};
use crate::input_buffer::Press;
use crate::move_state::Situation;
use crate::{Action, ContactResult, Events, Fighter, Input, Side, State};

pub(super) fn record_inputs(data: &Tables, state: &mut State, inputs: [Input; 2]) {
    // Presses do not expire during hitstop or the end of a freeze, so a cancel or an answer to a
    // super can be entered then.
    let is_freeze_ending = state.is_frozen() && state.freeze.left <= data.system.freeze_buffer;
    for side in Side::BOTH {
        let fighter = &mut state.fighters[side];
        let is_aging = if state.freeze.left > 0 { !is_freeze_ending } else { fighter.hitstop == 0 };
        fighter.input_buffer.tick(&data.rules.input, is_aging);
        // A fighter does not turn around in a jump, so motions there follow the way that it faces.
        let forward = if fighter.action == Action::Jump { fighter.facing } else { fighter.toward };
        fighter.input_buffer.record(data, side, inputs[side], forward);
    }
}

/// Starts the buffered move of the highest priority that `side` can do now. Returns whether there
/// was one. `was_stunned` is whether the fighter was in stun on the frame before.
pub(super) fn try_start_move(
    data: &Tables,
    state: &mut State,
    side: Side,
    was_stunned: bool,
    events: &mut Events,
) -> bool {
    let fighter = &state.fighters[side];
    let buffer = &fighter.input_buffer;
    let has_tap = data.move_tables[side].has_taps() && buffer.press_of(Input::NEUTRAL).is_some();
    let has_command = buffer.has_button_presses() || has_tap || fighter.can_choose_wake_up(data);
    if !has_command || cannot_be_interrupted(fighter) {
        return false;
    }
    let choice = late_chord(data, state, side).or_else(|| buffered_move(data, state, side));
    let Some(choice) = choice else { return false };
    start::by_command(data, state, side, &choice, was_stunned, events);
    true
}

/// Whether [`can_interrupt`] would refuse every move, so that no command need be looked at.
fn cannot_be_interrupted(fighter: &Fighter) -> bool {
    use Action::{DashBack, Land, ThrowBreak, Throwing, Thrown, WakeUp};
    matches!(
        fighter.action,
        DashBack | Land { can_block: true } | WakeUp | Throwing(_) | Thrown | ThrowBreak
    )
}

/// A command that can start its move, the press that gave it, and the situation that it starts in.
pub(super) struct Choice {
    pub(super) command: MoveCommand,
    pub(super) press: Press,
    pub(super) situation: Situation,
}

fn buffered_move(data: &Tables, state: &State, side: Side) -> Option<Choice> {
    let fighter = &state.fighters[side];
    let buffer = &fighter.input_buffer;
    let situation = fighter.situation();
    if fighter.action != Action::Knockdown {
        return choose(data, state, side, situation, |buttons| buffer.press_of(buttons));
    }
    if !fighter.can_choose_wake_up(data) {
        return None;
    }
    // A way to get up is chosen by holding its direction, from however long before.
    let held = buffer.held_as_tap(fighter.toward);
    choose(data, state, side, situation, |buttons| match buttons {
        Input::NEUTRAL => Some(&held),
        _ => buffer.press_of(buttons),
    })
}

/// Fingers rarely land on the same frame. If the current move was started by the first buttons of a
/// chord that is only now complete, this is what the whole chord would have given in its place.
fn late_chord(data: &Tables, state: &State, side: Side) -> Option<Choice> {
    let fighter = &state.fighters[side];
    let Action::Move(current) = fighter.action else { return None };
    let chord = fighter.input_buffer.new_chord()?;
    let move_state = &fighter.move_state;
    let moves = data.fighters[side];
    let can_be_replaced = !data.system.is_format_1
        && state.frame - move_state.began <= u32::from(chord.elapsed)
        && fighter.frame <= moves[current].startup
        && moves[current].freeze == 0
        && move_state.used_effects == 0
        && !data.move_tables[side][current].committed;
    if !can_be_replaced {
        return None;
    }
    let has_buttons = |buttons: Input| (buttons != Input::NEUTRAL).then_some(chord);
    let choice = choose(data, state, side, move_state.interrupted?, has_buttons)?;
    let wanted = choice.command.starts;
    let is_better = choice.command.is_chord() || moves[wanted].class < moves[current].class;
    (is_better && wanted != current).then_some(choice)
}

/// The best command that can start in `situation`. `press_of` gives the press for some buttons.
fn choose<'a>(
    data: &Tables,
    state: &State,
    side: Side,
    situation: Situation,
    press_of: impl Fn(Input) -> Option<&'a Press>,
) -> Option<Choice> {
    let class = |command: &MoveCommand| data.fighters[side][command.starts].class;
    let mut candidates = data.commands(side).filter_map(|command| {
        let press = press_of(command.buttons).filter(|press| press.gives(&command))?;
        can_start(data, state, side, &situation, &command, press).then_some((command, press))
    });
    let (mut command, mut press) = candidates.next()?;
    if command.motion.is_some() {
        for (other, other_press) in candidates {
            // Within a class, the motion that was made best wins.
            let is_better_made =
                class(&other) == class(&command) && other_press.rank(&other) < press.rank(&command);
            // A throw or a parry is not lost to a motion that was made by accident.
            let is_plain_chord = other.is_chord() && other.motion.is_none();
            if is_plain_chord && !press.is_deliberate() {
                return Some(Choice { command: other, press: *other_press, situation });
            } else if is_better_made {
                command = other;
                press = other_press;
            }
        }
    }
    Some(Choice { command, press: *press, situation })
}

fn can_start(
    data: &Tables,
    state: &State,
    side: Side,
    situation: &Situation,
    command: &MoveCommand,
    press: &Press,
) -> bool {
    // No meter is spent by letting go of a button.
    let costs_meter = || data.fighters[side][command.starts].cost > 0;
    command.airborne.is_none_or(|airborne| airborne == situation.is_airborne)
        && (data.options.shortcuts || !command.shortcut)
        && !(press.is_release && costs_meter())
        && can_interrupt(data, state, side, situation, command, press)
        && conditions::hold(data, state, side, situation, command.starts)
}

/// Whether the move of `command` may replace what the fighter is doing in `situation`.
fn can_interrupt(
    data: &Tables,
    state: &State,
    side: Side,
    situation: &Situation,
    command: &MoveCommand,
    press: &Press,
) -> bool {
    let moves = data.fighters[side];
    let wanted = command.starts;
    let starts_in = |states| data.move_tables[side][wanted].conditions.states.contains(states);
    // Buttons that went down before the move or the stun began, or in the move's own freeze, were
    // meant for something else.
    let freeze =
        if let Action::Move(current) = situation.action { moves[current].freeze } else { 0 };
    let is_new_press = state.frame - situation.since > u32::from(press.elapsed) + u32::from(freeze);
    let takes_back_move =
        starts_in(StartStates::MOVE) && is_new_press && situation.origin.is_some();
    match situation.action {
        Action::Jump => starts_in(StartStates::NEUTRAL),
        // A motion that overshoots into up still gives its special.
        Action::JumpSquat => starts_in(StartStates::NEUTRAL) && moves[wanted].class.is_special(),
        Action::DashForward => starts_in(StartStates::DASH),
        Action::Blockstun { .. } => {
            // A motion and a chord are a reversal that waits for the stun to end.
            let is_reversal = command.motion.is_none() && press.is_deliberate();
            starts_in(StartStates::BLOCKSTUN) && is_new_press && !is_reversal
        }
        Action::Hitstun(_) | Action::AirHit { .. } => {
            // After a throw nothing more can hit, so there is no combo to escape.
            let is_combo_over = state.fighters[side].combo.juggle == u8::MAX;
            starts_in(StartStates::HITSTUN) && is_new_press && !is_combo_over
        }
        Action::Knockdown => starts_in(StartStates::KNOCKDOWN),
        Action::Fall | Action::Land { can_block: false } => takes_back_move,
        Action::Move(current) => {
            let Situation { frame, contact, .. } = *situation;
            let has_connected = contact != ContactResult::None;
            let mut cancels = moves[current].cancels.iter();
            let mut cancel_rules = data.move_tables[side][current].cancels.iter();
            // Format 1's only late chord: a throw replaces any normal that has just begun.
            let is_late_throw = data.system.is_format_1
                && !has_connected
                && moves[wanted].class == Class::Throw
                && moves[current].class.is_normal()
                && frame <= 1 + u16::from(data.rules.input.throw_gap);
            takes_back_move
                || is_late_throw
                || (has_connected
                    && cancels
                        .any(|rule| rule.window.contains(frame) && rule.into.contains(wanted)))
                || cancel_rules
                    .any(|rule| rule.is_open(frame, contact) && rule.into.contains(wanted))
        }
        action => action.is_free() && starts_in(StartStates::NEUTRAL),
    }
}
