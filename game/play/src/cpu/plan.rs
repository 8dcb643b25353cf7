//! The things that a fighter might do next, as inputs, worked out from the frame data.

use std::iter::repeat_n;

use hindsight_data::spell;
use hindsight_sim::data::{Binding, FighterData, GameData, Guard, Move, MoveId, Phase, Trigger};
use hindsight_sim::{Action, Connection, Fighter, Fx, Input, Side, State};

/// How far the opponent may come while a move starts, which is added to its reach.
const APPROACH: Fx = Fx::lit("45");

/// The most frames for which it walks up to throw.
const LONGEST_WALK: usize = 22;

pub(super) const FORWARD: Input = Input::RIGHT;
pub(super) const BACK: Input = Input::LEFT;

/// Inputs for a fighter who faces right, one for each frame.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub(super) inputs: Vec<Input>,
    /// What it is worth apart from what looking ahead shows, in points of health.
    pub(super) appeal: i32,
    /// What it is worth besides if it hits, for the combo that can follow.
    pub(super) follow_up: i32,
    /// The move that it is for, if it is an attack.
    pub(super) starts: Option<MoveId>,
}

impl Plan {
    pub(super) fn hold(input: Input, frames: usize) -> Plan {
        Plan { inputs: vec![input; frames], ..Plan::default() }
    }

    pub(super) fn dash(way: Input) -> Plan {
        Plan { inputs: vec![Input::NEUTRAL, way, Input::NEUTRAL, way], ..Plan::default() }
    }

    /// A jump with a press `frames` after it begins.
    pub(super) fn jump(way: Input, frames: usize, button: Trigger) -> Plan {
        let mut inputs = vec![Input::UP | way; 6];
        inputs.resize(frames.max(6), Input::NEUTRAL);
        inputs.push(button.input());
        Plan { inputs, ..Plan::default() }
    }

    /// A move whose press comes no sooner than `wait` frames from now, with `idle` held until then.
    pub(super) fn attack(
        own: &FighterData,
        binding: &Binding,
        (wait, idle): (usize, Input),
        step_frames: usize,
    ) -> Plan {
        let steps = spell(&binding.command);
        let (press, motion) = steps.split_last().expect("a command ends with a press");
        let mut inputs = vec![idle; wait.saturating_sub(motion.len() * step_frames)];
        inputs.extend(motion.iter().flat_map(|&step| repeat_n(step, step_frames)));
        inputs.extend([*press, press.directions()]);
        let started = &own[binding.starts];
        let follow_up =
            if started.cancels.is_empty() || started.class.is_special() { 0 } else { 450 };
        // Meter is only worth what it will do later.
        Plan { inputs, appeal: -started.cost * 3 / 2, follow_up, starts: Some(binding.starts) }
    }

    /// A walk into range and then a throw, if the fighter has one and the walk is short.
    pub(super) fn walk_up_and_throw(own: &FighterData, gap: Fx, binding: &Binding) -> Option<Plan> {
        let short_by = gap - own[binding.starts].throw?.area.right;
        let frames = short_by.checked_div(own.walk_forward)?.checked_to_num::<usize>()? + 3;
        (frames <= LONGEST_WALK).then(|| Plan::attack(own, binding, (frames, FORWARD), 1))
    }

    pub(super) fn liked(self, appeal: i32) -> Plan {
        Plan { appeal: self.appeal + appeal, ..self }
    }
}

/// The moves that `side` could start, and that might reach.
pub(super) fn attacks<'a>(data: &'a GameData, state: &State, side: Side) -> Vec<&'a Binding> {
    let (fighter, own) = (state.fighter(side), &*data.fighters[side]);
    let gap = distance(state) - data.fighters[side.other()].body.half_width();
    let jumping = fighter.action == Action::Jump;
    let cancels = fighter.current_move(own).filter(|_| can_cancel(fighter, own));
    let possible = |binding: &&Binding| {
        let wanted = &own[binding.starts];
        !binding.shortcut
            && binding.command.airborne == jumping
            && wanted.cost <= fighter.meter
            && (jumping || gap <= reach(wanted) + APPROACH)
            && cancels.is_none_or(|m| m.cancels.iter().any(|c| c.into.contains(binding.starts)))
    };
    let mut found: Vec<&Binding> = own.bindings.iter().filter(possible).collect();
    found.dedup_by_key(|binding| binding.starts);
    found
}

/// Whether the fighter is in the hitstop of a move that another can cut short.
pub(super) fn can_cancel(fighter: &Fighter, own: &FighterData) -> bool {
    fighter.connection() != Connection::None
        && fighter.hitstop > 0
        && fighter.current_move(own).is_some_and(|current| !current.cancels.is_empty())
}

/// How far from the origin a move can touch, with its own travel.
fn reach(wanted: &Move) -> Fx {
    if wanted.projectile.is_some() {
        return Fx::lit("1000");
    }
    let boxes = wanted.hits.iter().map(|hit| hit.area).chain(wanted.throw.map(|throw| throw.area));
    let travel = wanted.motion.iter().map(|timed| {
        let frames = (timed.window.last + 1).saturating_sub(timed.window.first);
        (timed.value.x.max(Fx::ZERO) * i32::from(frames)).min(Fx::lit("200"))
    });
    boxes.map(|area| area.right).max().unwrap_or(Fx::ZERO) + travel.sum::<Fx>()
}

pub(super) fn distance(state: &State) -> Fx {
    (state.fighter(Side::P1).position.x - state.fighter(Side::P2).position.x).abs()
}

/// The block that `side` needs against what the opponent is doing, for a fighter who faces right.
pub(super) fn guard(data: &GameData, state: &State, side: Side) -> Input {
    let opponent = state.fighter(side.other());
    let overhead = opponent.current_move(&data.fighters[side.other()]).is_some_and(|current| {
        current.phase(opponent.frame) != Phase::Recovery
            && current.hits.iter().any(|hit| hit.attack.guard == Guard::High)
    });
    if overhead || opponent.is_airborne() { BACK } else { BACK | Input::DOWN }
}

/// Frames until the fighter can act, as far as a timer tells; `None` when it has to land first.
pub(super) fn frames_until_free(data: &GameData, fighter: &Fighter) -> Option<usize> {
    let left =
        usize::from(fighter.length.saturating_sub(fighter.frame)) + usize::from(fighter.hitstop);
    match fighter.action {
        action if action.is_free() || action == Action::Jump => Some(0),
        Action::Knockdown => Some(left + usize::from(data.rules.stun.wake_up)),
        Action::JumpSquat | Action::Thrown => None,
        _ if fighter.is_airborne() || fighter.length == 0 => None,
        _ => Some(left),
    }
}
