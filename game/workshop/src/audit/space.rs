//! The rules of one search: what the attacker may do, how the defender behaves, and what breaks a
//! string.

use std::rc::Rc;

use hindsight_data::charge_before;
use hindsight_sim::data::{MatchData, MoveId, MoveSet};
use hindsight_sim::{Action, Event, EventKind, Events, Fighter, Frame, Fx, Input, State};

use super::move_facts::{MoveFacts, MoveGraph};
use super::observations::Observations;
use super::play::{Play, PlayedFrame};
use super::start::{Behaviour, Start};
use super::unblockables;
use crate::harness::{ATTACKER, DEFENDER};

/// The longest motion has this many directions. Play starts with room for it.
const LONGEST_MOTION: u8 = 10;
/// A defender who jumps or attacks waits this long first, so that a slow move can meet theirs.
const DEFENDER_DELAY: Frame = 24;
/// The meter is told apart in at most this many steps.
const METER_STEPS: i32 = 15;

pub(super) const DOWN_BACK: Input = Input::from_bits(Input::DOWN.bits() | Input::LEFT.bits());

/// What the attacker is trying to keep up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// Hits, with the defender never out of hitstun.
    Combo,
    /// Blocked attacks, with the defender never out of blockstun.
    BlockString,
    /// Throws, each on the first frame on which the defender can be thrown again.
    ThrowLoop,
    /// Nothing: the defender may recover.
    FreePlay,
}

/// How the attacker may use its meter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spending {
    Nothing,
    /// From a full meter, one move. Then another only once that is earned back.
    WhatItEarnsBack,
    Anything,
}

/// How finely a search tells situations apart. Of those that round to the same, it follows one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Precision {
    pub(super) length: Fx,
    /// In frames, for a charge and for a projectile's age.
    pub(super) timer: u8,
    /// The frames between the moments at which the attacker chooses, while the defender is not
    /// stunned on the floor. While they are, it chooses on every frame.
    pub(super) stride: u8,
}

impl Precision {
    pub(super) const COARSE: Precision = Precision { length: Fx::lit("12"), timer: 8, stride: 3 };
    pub(super) const FINE: Precision = Precision { length: Fx::lit("2"), timer: 1, stride: 1 };
    pub(super) const EXACT: Precision = Precision { length: Fx::DELTA, timer: 1, stride: 1 };
}

#[derive(Clone)]
pub(super) struct Space<'a> {
    pub(super) data: &'a MatchData,
    pub(super) observed: &'a Observations,
    pub(super) goal: Goal,
    pub(super) precision: Precision,
    /// The moves that the attacker may press.
    pub(super) moves: MoveSet,
    pub(super) may_jump: bool,
    pub(super) spending: Spending,
    /// The size of the steps in which meter is told apart.
    pub(super) meter_step: i32,
    /// How many things the attacker may do before the first contact, such as a jump or a stance.
    pub(super) max_setups: u8,
    /// And between two contacts.
    pub(super) max_detours: u8,
    /// By move.
    pub(super) facts: Rc<[MoveFacts]>,
    /// The most juggle points at which any of its moves still hits.
    pub(super) max_juggle: u8,
    /// Whether any of its attacks draws the defender nearer.
    pub(super) can_pull: bool,
    /// What is held between moves: a charge, for a fighter who has a use for one.
    pub(super) idle: Input,
}

impl<'a> Space<'a> {
    pub(super) fn new(data: &'a MatchData, observed: &'a Observations, goal: Goal) -> Space<'a> {
        let graph = MoveGraph::of(data);
        let facts: Rc<[MoveFacts]> =
            graph.ids().map(|id| MoveFacts::of(&graph.fighter[id], &graph.table[id])).collect();
        Space {
            data,
            observed,
            goal,
            precision: Precision::COARSE,
            moves: graph.ids().collect(),
            may_jump: true,
            spending: Spending::Anything,
            meter_step: meter_step(data),
            max_setups: 1,
            max_detours: u8::MAX,
            max_juggle: facts.iter().map(|facts| facts.juggle).max().unwrap_or(0),
            can_pull: facts.iter().any(|facts| facts.pulls),
            facts,
            idle: graph.table.commands().iter().find_map(charge_before).unwrap_or_default(),
        }
    }

    pub(super) fn graph(&self) -> MoveGraph<'a> {
        MoveGraph::of(self.data)
    }

    pub(super) fn facts_of(&self, id: MoveId) -> MoveFacts {
        self.facts[usize::from(id.0)]
    }

    /// The same, with only those of its moves that `keep` accepts.
    pub(super) fn keeping(&self, keep: impl Fn(MoveId) -> bool) -> Space<'a> {
        let moves = self.graph().ids().filter(|&id| self.moves.contains(id) && keep(id)).collect();
        Space { moves, ..self.clone() }
    }

    /// The same, with only the moves that answer an attack, such as a parry, and what they lead to.
    pub(super) fn only_answers(&self) -> Space<'a> {
        let graph = self.graph();
        let answers: Vec<MoveId> = graph.ids().filter(|&id| graph.answers_an_attack(id)).collect();
        // One that only frees the fighter leaves it a plain punish, which needs no answer to find.
        let leads_on = |id: MoveId| answers.iter().any(|&answer| graph.leads_to(answer, id));
        let goes_on = |id: MoveId| {
            graph.fighter[id].attacks().next().is_some()
                || graph.ids().any(|next| graph.leads_to(id, next))
        };
        let space = self.keeping(|id| (answers.contains(&id) && goes_on(id)) || leads_on(id));
        Space { may_jump: false, ..space }
    }

    pub(super) fn frames_run(&self) -> u64 {
        self.observed.budget.frames_run()
    }

    /// The frames before anything happens, in which the attacker charges or enters a motion.
    pub(super) fn lead_in(&self) -> Frame {
        let charge = if self.idle == Input::NEUTRAL { 0 } else { self.data.rules.input.charge };
        Frame::from(charge) + Frame::from(LONGEST_MOTION)
    }

    /// The play from `start`, up to the frame on which the attacker may first press.
    pub(super) fn begin(&self, start: Start) -> Play {
        let mut play = Play::new(PlayedFrame {
            state: start.state(self.data),
            start: Rc::new(start),
            previous: None,
            inputs: [Input::NEUTRAL; 2],
            contact: None,
            contacts: 0,
            last_guard: None,
        });
        while play.frame() < self.lead_in() {
            play = self.step(&play, self.idle).expect("nothing has begun that could be broken");
        }
        play
    }

    /// One more frame, on which the attacker holds `held`, with right as forward. It is `None` if
    /// the string breaks.
    pub(super) fn step(&self, play: &Play, held: Input) -> Option<Play> {
        let attacker = play.attacker();
        // A fighter does not turn around in a jump, and motions there follow the way that it faces.
        let forward =
            if attacker.action == Action::Jump { attacker.facing } else { attacker.toward };
        self.step_on_screen(play, held.facing(forward))
    }

    /// As [`step`](Space::step), with `held` in screen directions.
    pub(super) fn step_on_screen(&self, play: &Play, held: Input) -> Option<Play> {
        if play.contacts > 0 && !self.is_unbroken(play) {
            return None;
        }
        let (inputs, state, events) = self.run_frame(play, held);
        let mut frame = PlayedFrame {
            start: play.start.clone(),
            previous: Some(play.clone()),
            inputs,
            state,
            contact: None,
            contacts: play.contacts,
            last_guard: play.last_guard,
        };
        if let Action::Move(id) | Action::Throwing(id) = frame.state.fighter(ATTACKER).action {
            self.observed.note_start(id);
        }
        let mut breaks_string = false;
        let mut unblockable = None;
        for event in events.iter().filter(|event| event.by == Some(ATTACKER)) {
            let Some(id) = event.action else { continue };
            self.observed.note_start(id);
            let Some(serves_goal) = self.serves_goal(event.kind) else { continue };
            self.observed.note_contact(id);
            breaks_string |= !serves_goal;
            if play.start.behaviour == Behaviour::Blocks {
                unblockable =
                    unblockable.or(unblockables::note_guard(self.data, &mut frame, event));
            }
            frame.contact = Some(id);
            frame.contacts += 1;
        }
        // A fighter who lands on their feet could have blocked, even if hit on that same frame.
        let has_recovered = frame.state.fighter(DEFENDER).combo.hits
            < play.defender().combo.hits + u16::from(events.iter().any(is_hit_by_attacker));
        breaks_string |= self.goal == Goal::Combo && has_recovered;

        let next = Play::new(frame);
        if let Some((moves, first_frame)) = unblockable {
            self.observed.note_unblockable(self.data, &next, moves, first_frame);
        }
        (!breaks_string).then_some(next)
    }

    /// Runs the sim for a frame. A defender who blocks tries each way, and keeps the first that works.
    fn run_frame(&self, play: &Play, held: Input) -> ([Input; 2], State, Events) {
        let run = |defence: Input| {
            let inputs = [held, defence.facing(play.defender().toward)];
            let mut state = play.state.clone();
            let events = self.data.step(&mut state, inputs);
            self.observed.budget.note_frame();
            (inputs, state, events)
        };
        if play.start.behaviour != Behaviour::Blocks {
            return run(self.behaviour_input(play));
        }
        // Crouching comes first, so as not to walk away. Forward blocks as the sides switch.
        let crouching = run(DOWN_BACK);
        if !crouching.2.iter().any(is_hit_by_attacker) {
            return crouching;
        }
        let others = [Input::LEFT, Input::DOWN | Input::RIGHT, Input::RIGHT].into_iter().map(run);
        let mut blocked = others.filter(|(_, _, events)| !events.iter().any(is_hit_by_attacker));
        blocked.next().unwrap_or(crouching)
    }

    fn behaviour_input(&self, play: &Play) -> Input {
        let start = &play.start;
        match play.frame().checked_sub(self.lead_in() + DEFENDER_DELAY) {
            _ if start.behaviour == Behaviour::Crouches => Input::DOWN,
            Some(elapsed) if play.contacts == 0 && elapsed < Frame::from(LONGEST_MOTION) => {
                start.behaviour.inputs(self.data).get(elapsed as usize).copied().unwrap_or_default()
            }
            _ => Input::NEUTRAL,
        }
    }

    /// Whether the defender is free, and has nothing more to do.
    pub(super) fn is_defender_idle(&self, play: &Play) -> bool {
        let will_act = matches!(play.start.behaviour, Behaviour::Jumps | Behaviour::Attacks(_))
            && play.contacts == 0
            && play.frame() <= self.lead_in() + DEFENDER_DELAY + Frame::from(LONGEST_MOTION);
        !will_act && play.defender().action.is_free() && play.state.projectile(DEFENDER).is_none()
    }

    /// Whether a contact of this kind keeps the string going. It is `None` for any other event.
    fn serves_goal(&self, kind: EventKind) -> Option<bool> {
        let goals: &[Goal] = match kind {
            EventKind::Hit { .. } => &[Goal::Combo],
            EventKind::Block { .. } => &[Goal::BlockString],
            EventKind::Throw | EventKind::Slam { .. } => &[Goal::Combo, Goal::ThrowLoop],
            _ => return None,
        };
        Some(self.goal == Goal::FreePlay || goals.contains(&self.goal))
    }

    /// Whether the defender will still be unable to escape on the next frame.
    fn is_unbroken(&self, play: &Play) -> bool {
        let defender = play.defender();
        match self.goal {
            Goal::Combo | Goal::BlockString => stun_left(play).is_none_or(|frames| frames > 0),
            Goal::ThrowLoop => {
                !defender.action.is_free()
                    || defender.frame <= u16::from(self.data.rules.throw.immunity)
            }
            Goal::FreePlay => true,
        }
    }

    pub(super) fn room_behind(&self, fighter: &Fighter) -> Fx {
        self.data.rules.stage.limit() + fighter.toward.apply(fighter.position.x)
    }

    /// Whether the string must go on before the defender's stun ends.
    pub(super) fn is_timed(&self, play: &Play) -> bool {
        play.contacts > 0 && matches!(self.goal, Goal::Combo | Goal::BlockString)
    }

    /// Whether the search lets the attacker pay for the move. The sim has its own say.
    pub(super) fn may_spend(&self, play: &Play, id: MoveId) -> bool {
        match self.spending {
            _ if self.graph().fighter[id].cost == 0 => true,
            Spending::Nothing => false,
            Spending::WhatItEarnsBack => {
                play.attacker().meter > self.data.rules.meter.max - self.meter_step
            }
            Spending::Anything => true,
        }
    }
}

/// The least that any move costs. So a string that spends meter is on a lower step until it has
/// earned that back.
fn meter_step(data: &MatchData) -> i32 {
    let costs =
        data.fighters[ATTACKER].moves.iter().map(|listed| listed.cost).filter(|&cost| cost > 0);
    costs.min().map_or(i32::MAX, |cheapest| cheapest.max(data.rules.meter.max / METER_STEPS))
}

/// For how many more frames the defender is stunned. It is `None` in the air or in a throw, where
/// no timer says.
pub(super) fn stun_left(play: &Play) -> Option<u16> {
    let defender = play.defender();
    match defender.action {
        Action::Hitstun(_) | Action::Blockstun { .. } => {
            let paused = u16::from(defender.hitstop) + u16::from(play.state.is_frozen());
            Some(paused + defender.length.saturating_sub(defender.frame))
        }
        Action::AirHit { .. } | Action::Thrown => None,
        _ => Some(0),
    }
}

fn is_hit_by_attacker(event: &Event) -> bool {
    event.by == Some(ATTACKER) && matches!(event.kind, EventKind::Hit { .. })
}
