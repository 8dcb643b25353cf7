//! The moves that the search may suggest to a player, and when each can start.

use hindsight_sim::data::{EffectKind, MatchData, MoveCommand, MoveId, StartStates};
use hindsight_sim::{Action, ContactResult, Frame, Input, Side, State};

use crate::MatchRecord;
use crate::route::Gesture;
use crate::timeline::Timeline;

/// A special that starts this soon after a press of the Special button was done with it.
const SHORTCUT_FRAMES: Frame = 20;
/// Mashing gives a motion now and then. A player who has done this many means them.
const DELIBERATE_MOTIONS: usize = 3;

/// One side's attacks, each with one way to enter it.
pub(crate) struct Repertoire {
    pub(crate) gestures: Vec<Gesture>,
}

impl Repertoire {
    /// A player who did not use motions in the match is shown the one-button specials instead.
    pub(crate) fn of(record: &MatchRecord, timeline: &Timeline, side: Side) -> Repertoire {
        let data = &record.data;
        let commands = data.move_tables[side].commands();
        let has_shortcuts =
            data.options.shortcuts && commands.iter().any(|command| command.shortcut);
        let shows_motions = !has_shortcuts || uses_motions(record, timeline, side);
        let mut gestures: Vec<Gesture> = Vec::new();
        for command in commands {
            let is_shown = if command.shortcut {
                has_shortcuts
            } else {
                shows_motions || command.motion.is_none()
            };
            let is_listed = gestures.iter().any(|Gesture { command: listed, .. }| {
                listed.starts == command.starts
                    && listed.shortcut == command.shortcut
                    && listed.airborne == command.airborne
            });
            if is_shown && !is_listed && is_sure_attack(data, side, command.starts) {
                gestures.push(Gesture::of(command));
            }
        }
        Repertoire { gestures }
    }

    pub(crate) fn has_charge_moves(&self) -> bool {
        let mut motions = self.gestures.iter().filter_map(|gesture| gesture.command.motion);
        motions.any(|motion| motion.is_charge())
    }
}

fn uses_motions(record: &MatchRecord, timeline: &Timeline, side: Side) -> bool {
    let data = &record.data;
    let starts_motion = |&frame: &Frame| {
        let [before, now] = [frame - 1, frame].map(|at| timeline.at(at).fighters[side]);
        let Some(id) = now.started(before, data, side) else { return false };
        let mut lately = frame.saturating_sub(SHORTCUT_FRAMES)..=frame;
        data.move_tables[side].command_of(id).is_some_and(|command| command.motion.is_some())
            && !lately.any(|at| record.inputs_on(at)[side].holds(Input::SPECIAL))
    };
    let frames = timeline.first_frame() + 1..=timeline.last_frame();
    frames.filter(starts_motion).count() >= DELIBERATE_MOTIONS
}

/// Whether a move can do damage that the opponent has no way to undo, as they can a plain throw.
fn is_sure_attack(data: &MatchData, side: Side, id: MoveId) -> bool {
    let listed = &data.fighters[side][id];
    let is_breakable = listed.throw.is_some_and(|throw| throw.breakable);
    (listed.attacks().next().is_some() || hits_later(data, side, id)) && !is_breakable
}

/// Whether a move may still hit after its own active frames, by a projectile or another move.
pub(crate) fn hits_later(data: &MatchData, side: Side, id: MoveId) -> bool {
    let rules = &data.move_tables[side][id];
    let mut effects = rules.effects.iter();
    data.fighters[side][id].projectile.is_some()
        || (!rules.branches.is_empty() && rules.parry.is_none())
        || effects
            .any(|effect| matches!(effect.kind, EffectKind::Fire(_) | EffectKind::Detonate(_)))
}

pub(crate) fn is_normal(data: &MatchData, side: Side, id: MoveId) -> bool {
    data.fighters[side][id].class.is_normal()
}

/// Whether `command` looks able to start its move on the frame after `state`. It only spares the
/// search hopeless tries: the sim has the last word.
pub(crate) fn can_start(
    data: &MatchData,
    state: &State,
    side: Side,
    command: &MoveCommand,
) -> bool {
    let fighter = state.fighter(side);
    let is_misplaced = command.airborne.is_some_and(|airborne| airborne != fighter.is_airborne());
    if fighter.hitstop > 0 || state.is_frozen() || is_misplaced {
        return false;
    }
    let id = command.starts;
    let table = &data.move_tables[side];
    let is_ending = fighter.length > 0
        && fighter.frame >= fighter.length
        && !matches!(fighter.action, Action::Knockdown | Action::JumpSquat);
    let is_free = fighter.action.is_free() || fighter.action == Action::Jump || is_ending;
    let is_allowed = match fighter.action {
        _ if is_free && table[id].conditions.states.contains(StartStates::NEUTRAL) => true,
        Action::Move(current) => {
            let frame = fighter.frame.saturating_add(1);
            let contact = fighter.contact_result();
            let mut cancels = data.fighters[side][current].cancels.iter();
            let mut rules = table[current].cancels.iter();
            (contact != ContactResult::None
                && cancels.any(|cancel| cancel.window.contains(frame) && cancel.into.contains(id)))
                || rules.any(|rule| rule.is_open(frame, contact) && rule.into.contains(id))
        }
        _ => false,
    };
    is_allowed && data.conditions_hold(state, side, id)
}
