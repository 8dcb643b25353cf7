//! The edges of the graph that every search walks: all that the attacker can choose to do next.
//!
//! Each choice is made with real inputs, in the sim. So whatever a search finds, a player can do.

use std::collections::HashMap;

use hindsight_sim::data::{MoveId, StartStates};
use hindsight_sim::{Action, ContactResult, Input};

use super::commands::{self, Entry};
use super::play::Play;
use super::pruning;
use super::space::{DOWN_BACK, Goal, Space};
use super::start::{Behaviour, Start};
use crate::harness::ATTACKER;

/// Play is given up after this long without a contact: a trap may wait for ever.
const MAX_FRAMES_WITHOUT_CONTACT: u32 = 600;
const FORWARD: Input = Input::RIGHT;
const BACK: Input = Input::LEFT;

/// A frame on which the attacker has a choice, has just made one, or has just made contact.
#[derive(Clone)]
pub(super) struct Node {
    pub(super) play: Play,
    /// What the attacker goes on holding unless it chooses otherwise, with right as forward.
    pub(super) holding: Input,
    /// How many choices it has made since its last contact.
    pub(super) detours: u8,
    /// How many of those it made later than it could have.
    pub(super) delays: u8,
    /// For how many frames it has put off choosing.
    pub(super) waited: u16,
}

/// What may start on the next frame, as far as can be told without trying.
struct Openings {
    states: StartStates,
    /// The move under way, if a cancel of it is open.
    cancels: Option<MoveId>,
    /// A special can start in a jump's first frames, and so out of a move that only cancels into a jump.
    is_jump_cancelling: bool,
    can_walk: bool,
    can_jump: bool,
    can_dash: bool,
}

pub(super) struct Choices<'a> {
    pub(super) space: &'a Space<'a>,
    entries: Vec<Entry>,
    /// The states besides neutral in which some move can start.
    interrupts: Vec<(StartStates, MoveId)>,
}

impl<'a> Choices<'a> {
    pub(super) fn new(space: &'a Space<'a>) -> Choices<'a> {
        let entries = commands::entries(space);
        let interrupts = (entries.iter())
            .filter(|entry| ![StartStates::NONE, StartStates::NEUTRAL].contains(&entry.states))
            .map(|entry| (entry.states, entry.command.starts))
            .collect();
        Choices { space, entries, interrupts }
    }

    /// The first nodes from `start`. An attacker who is attacked both blocks and takes the hit.
    pub(super) fn roots(&self, start: Start) -> Vec<Node> {
        let holdings = match start.behaviour {
            Behaviour::Attacks(_) if start.allows_setups => vec![DOWN_BACK, Input::NEUTRAL],
            Behaviour::Attacks(_) => vec![Input::NEUTRAL],
            _ => vec![self.space.idle],
        };
        let play = self.space.begin(start);
        let root = |holding| Node { play: play.clone(), holding, detours: 0, delays: 0, waited: 0 };
        holdings.into_iter().map(root).collect()
    }

    /// Where each choice at `node` leads, unless it breaks the string. To wait comes last.
    pub(super) fn successors(&self, node: &Node) -> Vec<Node> {
        let (mut chosen, waiting) = self.choices_and_wait(node);
        chosen.extend(waiting);
        chosen
    }

    /// As [`successors`](Choices::successors), with where waiting leads apart from the rest.
    pub(super) fn choices_and_wait(&self, node: &Node) -> (Vec<Node>, Option<Node>) {
        let mut chosen = Vec::new();
        let Some(next) = self.space.step(&node.play, node.holding) else { return (chosen, None) };
        let mut waited = 0;
        if let Some(openings) = self.openings(node, &next) {
            self.try_moves(node, &next, &openings, &mut chosen);
            self.try_movement(node, &openings, &mut chosen);
            waited = node.waited + 1;
        }
        (chosen, self.run_on(Node { play: next, waited, ..node.clone() }))
    }

    /// Where `node` leads if the attacker makes no choice there.
    pub(super) fn wait(&self, node: &Node) -> Option<Node> {
        let play = self.space.step(&node.play, node.holding)?;
        self.run_on(Node { play, waited: node.waited + 1, ..node.clone() })
    }

    /// `play`, with the attacker doing no more, for as long as the string lasts.
    pub(super) fn run_out(&self, play: &Play) -> Play {
        let mut play = play.clone();
        for _ in 0..MAX_FRAMES_WITHOUT_CONTACT {
            let Some(next) = self.space.step(&play, self.space.idle) else { break };
            play = next;
        }
        play
    }

    fn try_moves(&self, node: &Node, next: &Play, openings: &Openings, found: &mut Vec<Node>) {
        // A motion costs a free fighter frames of walking, so its shortcut may do what it cannot.
        let is_busy = !node.play.attacker().action.is_free();
        let time_left = pruning::time_left(self.space, &node.play);
        // Many commands share a motion, which is entered once for all of them.
        let mut motions: HashMap<&[Input], Option<Play>> = HashMap::new();
        let mut last_started = None;
        for entry in &self.entries {
            let id = entry.command.starts;
            if (is_busy && last_started == Some(id))
                || !self.is_worth_trying(node, next, openings, entry, time_left)
            {
                continue;
            }
            let starts = |play: &Play| play.action_begun() == Some(Action::Move(id));
            let mut entered = entry.spellings.iter().filter_map(|inputs| {
                let (press, motion) = inputs.split_last()?;
                let entered = if openings.is_jump_cancelling {
                    self.enter_motion_before_jump(&node.play, inputs)
                } else {
                    let enter = || self.enter_motion(&node.play, motion);
                    motions.entry(motion).or_insert_with(enter).clone()
                };
                let play = self.space.step(&entered?, *press)?;
                starts(&play).then_some((play, inputs))
            });
            let Some((play, inputs)) = entered.next() else { continue };
            last_started = Some(id);
            if entry.can_be_held {
                let press = *inputs.last().expect("a command ends with its press");
                found.extend(self.choose(node, play.clone(), press));
            }
            found.extend(self.choose(node, play, self.space.idle));
        }
    }

    fn try_movement(&self, node: &Node, openings: &Openings, found: &mut Vec<Node>) {
        let idle = self.space.idle;
        // Starts are at many distances, so walking to the first contact adds nothing.
        let is_under_way = node.play.contacts > 0 || node.detours > 0;
        let may_detour = node.detours < self.space.max_detours;
        let mut holdings = vec![idle];
        if openings.can_walk && is_under_way && may_detour {
            holdings.extend([FORWARD, BACK]);
        }
        for holding in holdings {
            if holding != node.holding
                && is_under_way
                && let Some(play) = self.space.step(&node.play, holding)
            {
                // To stop, or to let go of a button, is only the end of the last choice.
                let detours = node.detours.saturating_add(u8::from(holding != idle));
                found.extend(self.run_on(Node {
                    play,
                    holding,
                    detours,
                    delays: node.delays,
                    waited: 1,
                }));
            }
        }
        let mut try_inputs = |motion: &[Input], last: Input, action: Action| {
            let entered =
                self.enter_motion(&node.play, motion).and_then(|play| self.space.step(&play, last));
            if let Some(play) = entered.filter(|play| play.action_begun() == Some(action)) {
                found.extend(self.choose(node, play, idle));
            }
        };
        if openings.can_dash && may_detour {
            try_inputs(&[FORWARD, Input::NEUTRAL], FORWARD, Action::DashForward);
            try_inputs(&[BACK, Input::NEUTRAL], BACK, Action::DashBack);
        }
        if openings.can_jump && may_detour && self.space.may_jump {
            for sideways in [FORWARD, Input::NEUTRAL, BACK] {
                try_inputs(&[], Input::UP | sideways, Action::JumpSquat);
            }
        }
    }

    /// `play`, with the directions of `motion` in its last frames, which are run again. So a player
    /// enters a motion during one move, to press at its end.
    fn enter_motion(&self, play: &Play, motion: &[Input]) -> Option<Play> {
        let mut entered = play.history().nth(motion.len())?.clone();
        for (direction, old) in motion.iter().zip(play.since(entered.frame())) {
            entered = self.space.step(&entered, *direction | old.inputs[ATTACKER].buttons())?;
        }
        Some(entered)
    }

    /// `play`, which is in a jump's first frames, with the directions of `command` just before the jump.
    fn enter_motion_before_jump(&self, play: &Play, command: &[Input]) -> Option<Play> {
        if command.len() == 1 {
            return Some(play.clone());
        }
        let before_jump = play.history().find(|frame| !is_in_jump_squat(frame))?;
        let motion: Vec<Input> = command.iter().map(|held| held.directions()).collect();
        let mut entered = self.enter_motion(before_jump, &motion)?;
        for old in play.since(before_jump.frame()) {
            entered = self.space.step_on_screen(&entered, old.inputs[ATTACKER])?;
        }
        Some(entered)
    }

    /// The node that follows a choice which has just been made.
    fn choose(&self, from: &Node, play: Play, holding: Input) -> Option<Node> {
        // A choice is most often best made at once. An air move and a parry are there to be timed.
        let is_parry = match play.attacker().action {
            Action::Move(id) => self.space.graph().table[id].parry.is_some(),
            _ => false,
        };
        let is_late = from.waited > 0 && from.play.attacker().action.is_free() && !is_parry;
        let detours = from.detours.saturating_add(1);
        let delays = from.delays.saturating_add(is_late.into());
        let node = Node { play, holding, detours, delays, waited: 0 };
        // Many choices lead to the same first frame, so a search gets to skip it before it is run.
        if node.play.contact.is_some() { self.run_on(node) } else { Some(node) }
    }

    /// Runs on to the next contact or choice.
    fn run_on(&self, mut node: Node) -> Option<Node> {
        let began = node.play.frame();
        loop {
            if node.play.contact.is_some() {
                return Some(Node { detours: 0, delays: 0, waited: 0, ..node });
            }
            if pruning::is_fruitless(self.space, &node)
                || node.play.frame() - began > MAX_FRAMES_WITHOUT_CONTACT
            {
                return None;
            }
            let next = self.space.step(&node.play, node.holding)?;
            if next.action_begun().is_some() && !node.play.attacker().action.is_free() {
                node.waited = 0;
            }
            if self.openings(&node, &next).is_none() {
                node.waited = 0;
            } else if pruning::is_time_to_choose(self.space, &node) {
                return Some(node);
            } else {
                node.waited += 1;
            }
            node.play = next;
        }
    }

    /// What may start on the frame that, with no choice made, gives `next`. `None` is nothing.
    fn openings(&self, node: &Node, next: &Play) -> Option<Openings> {
        let (now, after) = (node.play.attacker(), next.attacker());
        let is_free = now.action.is_free() || after.action.is_free();
        let is_paused = now.hitstop > 0 || node.play.state.is_frozen();
        if is_paused || !pruning::may_choose(self.space, node, is_free) {
            return None;
        }
        let mut openings = Openings {
            states: start_states(now.action) | start_states(after.action),
            cancels: None,
            is_jump_cancelling: after.action == Action::JumpSquat && is_jump_cancelling(&node.play),
            can_walk: is_free,
            can_jump: is_free,
            can_dash: is_free,
        };
        let mut can_let_go = false;
        if let Action::Move(id) = now.action {
            let (frame, contact) = (now.frame + 1, now.contact_result());
            let is_wasted =
                contact == ContactResult::None && !self.space.facts_of(id).is_useful_on_miss;
            if is_wasted && self.space.goal != Goal::FreePlay {
                return is_free.then_some(openings);
            }
            let graph = self.space.graph();
            let mut plain = graph.fighter[id].cancels.iter();
            if contact != ContactResult::None && plain.any(|cancel| cancel.window.contains(frame)) {
                openings.cancels = Some(id);
            }
            for rule in graph.table[id].cancels.iter().filter(|rule| rule.is_open(frame, contact)) {
                openings.cancels = Some(id);
                openings.can_jump |= rule.jump;
                openings.can_dash |= rule.dash;
            }
            can_let_go = node.holding != self.space.idle && !graph.table[id].branches.is_empty();
        }
        let can_interrupt = |&(states, id): &(StartStates, MoveId)| {
            openings.states.contains(states) && self.is_available(node, next, id)
        };
        let has_choice = openings.states.contains(StartStates::NEUTRAL)
            || openings.cancels.is_some()
            || openings.is_jump_cancelling
            || can_let_go
            || self.interrupts.iter().any(can_interrupt);
        has_choice.then_some(openings)
    }

    fn is_available(&self, node: &Node, next: &Play, id: MoveId) -> bool {
        // A gauge may change in the frame of the press, before the press is read.
        let holds = |play: &Play| self.space.data.conditions_hold(&play.state, ATTACKER, id);
        self.space.may_spend(&node.play, id)
            && (!self.space.facts_of(id).rewinds
                || pruning::is_time_to_rewind(self.space, &node.play))
            && (holds(&node.play) || holds(next))
    }

    fn is_worth_trying(
        &self,
        node: &Node,
        next: &Play,
        openings: &Openings,
        entry: &Entry,
        time_left: Option<u16>,
    ) -> bool {
        let id = entry.command.starts;
        let play = &node.play;
        let graph = self.space.graph();
        let is_airborne = play.attacker().is_airborne() || next.attacker().action == Action::Jump;
        let is_at_wrong_height = entry.command.airborne.is_some_and(|wanted| wanted != is_airborne);
        let is_ground_special =
            graph.fighter[id].class.is_special() && entry.states.contains(StartStates::NEUTRAL);
        let can_start = openings.states.contains(entry.states)
            || (openings.is_jump_cancelling && is_ground_special)
            || openings.cancels.is_some_and(|current| graph.leads_to(current, id));
        can_start
            && !is_at_wrong_height
            && pruning::could_help(self.space, play, id, time_left)
            && self.is_available(node, next, id)
    }
}

fn is_in_jump_squat(play: &Play) -> bool {
    play.attacker().action == Action::JumpSquat
}

/// Whether the attacker is about to leave the floor, by a jump that cut a move short.
fn is_jump_cancelling(play: &Play) -> bool {
    let before_jump = play.history().find(|frame| !is_in_jump_squat(frame));
    is_in_jump_squat(play)
        && before_jump.is_some_and(|frame| matches!(frame.attacker().action, Action::Move(_)))
}

/// The states of a move's conditions that `action` counts as.
fn start_states(action: Action) -> StartStates {
    match action {
        Action::Jump => StartStates::NEUTRAL,
        Action::DashForward => StartStates::DASH,
        Action::Blockstun { .. } => StartStates::BLOCKSTUN,
        Action::Hitstun(_) | Action::AirHit { .. } => StartStates::HITSTUN,
        Action::Knockdown => StartStates::KNOCKDOWN,
        Action::Move(_) | Action::Fall | Action::Land { can_block: false } => StartStates::MOVE,
        action if action.is_free() => StartStates::NEUTRAL,
        _ => StartStates::NONE,
    }
}
