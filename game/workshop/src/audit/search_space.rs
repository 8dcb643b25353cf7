//! The graph that an audit searches: the strings of one move, and every way to add a move to a
//! string. Each edge is found by trying it in the simulation.

use std::iter::repeat_n;

use hindsight_data::{charge_before, command_inputs};
use hindsight_sim::data::{FighterData, MatchData, MoveCommand, MoveId, Stance};
use hindsight_sim::{Action, EventKind, Fx, Input, Side, State};

use super::move_string::{MoveString, is_defender_stunned};
use crate::harness::{self, ATTACKER, DEFENDER};

/// No string is simulated for longer than this between two contacts.
const MAX_FRAMES_BETWEEN_CONTACTS: usize = 400;
/// How many frames after it could first be pressed a link is tried. Links are tight and juggles
/// are loose, so the steps grow.
const LINK_DELAYS: [usize; 16] = [0, 1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 24, 28, 34, 42, 54];
const DASH: [Input; 3] = [Input::RIGHT, Input::NEUTRAL, Input::RIGHT];

/// The conditions that strings are searched under.
#[derive(Clone, Copy)]
pub(super) struct SearchSpace<'a> {
    pub(super) data: &'a MatchData,
    /// Who starts with their back to the wall, if anyone.
    pub(super) corner: Option<Side>,
    /// Whether the defender blocks everything, or nothing.
    pub(super) is_blocked: bool,
    /// Whether the attacker starts with a full meter, or none.
    pub(super) has_meter: bool,
}

/// A frame after a string's last contact, on which the defender was still stunned.
pub(super) struct StunFrame {
    /// In screen directions.
    pub(super) inputs: [Input; 2],
    /// The state after the step.
    pub(super) state: State,
}

/// What the attacker holds between one contact and the next press, for a fighter who faces right.
struct LeadIn {
    inputs: Vec<Input>,
    /// Whether it lets the last move end, rather than stopping where that can be cancelled.
    is_link: bool,
}

impl<'a> SearchSpace<'a> {
    /// At mid-screen, with no meter, against a defender who does not block.
    pub(super) fn new(data: &'a MatchData) -> Self {
        SearchSpace { data, corner: None, is_blocked: false, has_meter: false }
    }

    /// A string for each grounded move that makes contact from touching distance.
    pub(super) fn openers(&self) -> Vec<MoveString> {
        let mut state = harness::start_state(self.data, Fx::ZERO, self.corner);
        self.data.set_meter(&mut state, ATTACKER, if self.has_meter { i32::MAX } else { 0 });
        let empty =
            MoveString { state, inputs: Vec::new(), moves: Vec::new(), ends_in_link: false };

        let idle = self.idle_input();
        let charge_frames = if idle == Input::NEUTRAL { 0 } else { self.data.rules.input.charge };
        let charge = vec![idle; charge_frames.into()];
        self.commands().filter_map(|command| self.try_move(&empty, &charge, command)).collect()
    }

    /// Every string that is one move longer: by a cancel, or by a link after waiting, walking or
    /// dashing.
    pub(super) fn extensions(&self, string: &MoveString) -> Vec<MoveString> {
        let stun = self.remaining_stun(string);

        let mut found = Vec::new();
        for lead_in in self.lead_ins(string, &stun) {
            for command in self.commands() {
                let startup = usize::from(self.attacker()[command.starts].startup);
                let is_in_time = lead_in.inputs.len() + startup <= stun.len();
                let can_start = lead_in.is_link || self.cancels_into(string, command.starts);
                if !is_in_time || !can_start {
                    continue;
                }
                // A motion's directions take the place of the last frames of the lead-in.
                let motion_frames = command_inputs(command).len() - 1;
                let kept = lead_in.inputs.len().saturating_sub(motion_frames);
                if let Some(longer) = self.try_move(string, &lead_in.inputs[..kept], command) {
                    found.push(MoveString { ends_in_link: lead_in.is_link, ..longer });
                }
            }
        }
        found
    }

    /// Whether the move that `string` is in has `next` as a cancel or a follow-up.
    fn cancels_into(&self, string: &MoveString, next: MoveId) -> bool {
        let Action::Move(current) = string.state.fighter(ATTACKER).action else { return false };
        let cancels = self.attacker()[current].cancels.iter().map(|cancel| cancel.into);
        let rules = self.data.move_tables[ATTACKER][current].cancels.iter().map(|rule| rule.into);
        cancels.chain(rules).any(|into| into.contains(next))
    }

    /// The frames that follow if the attacker does no more, for as long as the defender is stunned.
    pub(super) fn remaining_stun(&self, string: &MoveString) -> Vec<StunFrame> {
        let mut state = string.state.clone();
        let mut frames = Vec::new();
        while frames.len() < MAX_FRAMES_BETWEEN_CONTACTS && is_defender_stunned(&state) {
            let inputs = self.both_inputs(&state, self.idle_input(), string.moves.last().copied());
            self.data.step(&mut state, inputs);
            frames.push(StunFrame { inputs, state: state.clone() });
        }
        frames
    }

    /// The ways to spend the time until the next press. A press on the frame after one counts.
    fn lead_ins(&self, string: &MoveString, stun: &[StunFrame]) -> Vec<LeadIn> {
        let idle = self.idle_input();
        let attacker = || stun.iter().map(|frame| frame.state.fighter(ATTACKER));
        let mut lead_ins = Vec::new();
        if let Some(hitstop) = attacker().position(|fighter| fighter.hitstop == 0) {
            lead_ins.push(LeadIn { inputs: vec![idle; hitstop + 1], is_link: false });
        }
        let Some(recovery) = attacker().position(|fighter| fighter.action.is_free()) else {
            return lead_ins;
        };
        for delay in LINK_DELAYS {
            if recovery + delay >= stun.len() {
                break;
            }
            let recover_then_hold = |held: Input| {
                let inputs = repeat_n(idle, recovery).chain(repeat_n(held, delay)).collect();
                LeadIn { inputs, is_link: true }
            };
            lead_ins.push(recover_then_hold(Input::RIGHT));
            // Only a falling defender can be easier to hit later from the same place.
            if string.is_juggle() && delay > 0 {
                lead_ins.push(recover_then_hold(idle));
            }
            // A dash is entered early, so that its last tap comes on the first free frame.
            if delay >= usize::from(self.attacker().dash_forward.frames)
                && let Some(first_tap) = recovery.checked_sub(DASH.len() - 1)
            {
                let mut dash = recover_then_hold(Input::NEUTRAL);
                dash.inputs[first_tap..=recovery].copy_from_slice(&DASH);
                lead_ins.push(dash);
            }
        }
        lead_ins
    }

    /// Holds `lead_in`, then does the move. Succeeds if it makes contact before any gap.
    fn try_move(
        &self,
        string: &MoveString,
        lead_in: &[Input],
        command: &MoveCommand,
    ) -> Option<MoveString> {
        let presses = self.inputs_of(command);
        let press_frame = string.state.frame() + (lead_in.len() + presses.len()) as u32;
        let afterwards = repeat_n(self.idle_input(), MAX_FRAMES_BETWEEN_CONTACTS);
        let previous_move = string.moves.last().copied();

        let mut state = string.state.clone();
        let mut added_inputs = Vec::new();
        for held in lead_in.iter().chain(&presses).copied().chain(afterwards) {
            let has_missed = state.frame() >= press_frame && !is_attacking(&state);
            let has_gap = previous_move.is_some() && !is_defender_stunned(&state);
            if has_missed || has_gap {
                return None;
            }
            let has_pressed = state.frame() + 1 >= press_frame;
            let move_to_block = if has_pressed { Some(command.starts) } else { previous_move };
            let inputs = self.both_inputs(&state, held, move_to_block);
            added_inputs.push(inputs);

            // Later hits of the previous move began before the press, and do not count.
            let events = self.data.step(&mut state, inputs);
            let contact =
                events.iter().find(|event| event.began >= press_frame && is_contact(event.kind));
            let Some(contact) = contact else { continue };
            let was_blocked = matches!(contact.kind, EventKind::Block { .. });
            if was_blocked != self.is_blocked || contact.action != Some(command.starts) {
                return None;
            }
            return Some(MoveString {
                state,
                inputs: [&string.inputs[..], &added_inputs].concat(),
                moves: [&string.moves[..], &[command.starts]].concat(),
                ends_in_link: false,
            });
        }
        None
    }

    /// The inputs of a move. A crouching normal is pressed without letting go of a charge.
    fn inputs_of(&self, command: &MoveCommand) -> Vec<Input> {
        let mut inputs = command_inputs(command);
        if let [press] = &mut inputs[..]
            && press.holds(Input::DOWN)
        {
            *press |= self.idle_input();
        }
        inputs
    }

    /// Both sides' inputs in screen directions, when the attacker holds `held`.
    fn both_inputs(&self, state: &State, held: Input, move_to_block: Option<MoveId>) -> [Input; 2] {
        let defence = if self.is_blocked {
            // Before the opener is pressed there is nothing to block, so any move will do.
            harness::perfect_block(self.data, state, move_to_block.unwrap_or(MoveId(0)))
        } else {
            Input::NEUTRAL
        };
        [held.facing(state.fighter(ATTACKER).toward), defence]
    }

    /// What is held between moves: a charge, for a fighter who has a use for one.
    fn idle_input(&self) -> Input {
        let commands = self.data.move_tables[ATTACKER].commands();
        commands.iter().find_map(charge_before).unwrap_or_default()
    }

    /// The moves that a string may use.
    fn commands(&self) -> impl Iterator<Item = &MoveCommand> {
        let usable = self.attacker().each_move().filter(|(_, listed)| {
            listed.stance != Stance::Air
                && listed.attacks().next().is_some()
                && listed.throw.is_none_or(|throw| throw.combos)
                && (self.has_meter || listed.cost == 0)
        });
        usable.filter_map(|(id, _)| self.data.move_tables[ATTACKER].command_of(id))
    }

    fn attacker(&self) -> &'a FighterData {
        &self.data.fighters[ATTACKER]
    }

    pub(super) fn defender(&self) -> &'a FighterData {
        &self.data.fighters[DEFENDER]
    }
}

/// Whether the attacker has a move or a projectile under way.
fn is_attacking(state: &State) -> bool {
    matches!(state.fighter(ATTACKER).action, Action::Move(_) | Action::Throwing(_))
        || state.projectile(ATTACKER).is_some()
}

fn is_contact(kind: EventKind) -> bool {
    matches!(kind, EventKind::Hit { .. } | EventKind::Block { .. } | EventKind::Throw)
}
