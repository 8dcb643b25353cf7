//! Moves the fighters: their own velocity, gravity, landing and pushback.

use super::spacing;
use crate::data::{Bounce, BranchOn, Dash, FighterData, Stance, Tables};
use crate::fighter::Pushback;
use crate::{
    Action, Event, EventDetail, EventKind, Events, Facing, Fighter, Frame, Fx, Side, State, Vec2,
};

/// No fighter rises higher, whatever its data says, which keeps heights far from overflow.
pub(super) const CEILING: Fx = Fx::lit("1500");

/// Each frame covers a fraction of the remaining pushback, which would never end without a minimum.
const MIN_PUSHBACK_SPEED: Fx = Fx::lit("0.5");

pub(super) fn advance(data: &Tables, state: &mut State, moving: [bool; 2], events: &mut Events) {
    let previous_x = state.fighters.each_ref().map(|fighter| fighter.position.x);
    let mut rebounds = [Fx::ZERO; 2];
    for side in Side::BOTH {
        let fighter = &mut state.fighters[side];
        // The throw phase moves a fighter who is being thrown.
        if !moving[side] || fighter.action == Action::Thrown {
            continue;
        }
        if apply_velocity(data, data.fighters[side], fighter) {
            events.push(land(data, side, fighter, state.frame));
        }
        rebounds[side.other()] = apply_pushback(data, fighter);
    }
    for (fighter, rebound) in state.fighters.iter_mut().zip(rebounds) {
        if !fighter.is_airborne() {
            fighter.position.x += rebound;
        }
    }
    spacing::enforce(data, state, previous_x);
    for side in Side::BOTH {
        if moving[side] && state.fighters[side].combo.bounce == Some(Bounce::Wall) {
            events.extend(try_wall_bounce(data, state, side));
        }
    }
}

/// Turns a launched fighter back, if it has flown into a wall or the edge of the screen.
fn try_wall_bounce(data: &Tables, state: &mut State, side: Side) -> Option<Event> {
    let stage = &data.rules.stage;
    // Spacing may leave the two a hair inside the limit.
    let is_at_screen_edge = state.distance() > stage.max_distance - Fx::ONE;
    let fighter = &mut state.fighters[side];
    let heading = if fighter.velocity.x > 0 { Facing::Right } else { Facing::Left };
    let is_stopped = heading.apply(fighter.position.x) >= stage.limit()
        || (is_at_screen_edge && heading != fighter.toward);
    if !is_stopped || fighter.velocity.x == 0 {
        return None;
    }
    fighter.combo.has_wall_bounced = true;
    let speed = data.system.wall_bounce.facing(heading.flipped());
    Some(bounce(fighter, side, Bounce::Wall, speed, state.frame))
}

fn bounce(fighter: &mut Fighter, side: Side, off: Bounce, speed: Vec2, frame: Frame) -> Event {
    fighter.combo.bounce = None;
    fighter.velocity = speed;
    fighter.begin_untimed(Action::AirHit { knockdown: true });
    fighter.event(EventKind::Knockdown, side, frame).with_detail(EventDetail::Bounce(off))
}

/// Moves a fighter by its own velocity. Returns whether it came down.
fn apply_velocity(data: &Tables, fighter_data: &FighterData, fighter: &mut Fighter) -> bool {
    let was_airborne = fighter.is_airborne();
    let root_motion = fighter.current_move(fighter_data).and_then(|current| {
        current.motion.iter().find(|timed| timed.window.contains(fighter.frame))
    });
    if let Some(motion) = root_motion {
        fighter.velocity = motion.value.facing(fighter.facing);
    } else if fighter.action == Action::JumpSquat {
        // Its velocity is already that of the jump, which must not apply until take-off.
        return false;
    } else if !was_airborne {
        fighter.velocity.x = fighter.facing.apply(ground_speed(fighter_data, fighter));
    }

    fighter.position = fighter.position + fighter.velocity;
    if fighter.position.y > CEILING {
        fighter.position.y = CEILING;
        fighter.velocity.y = Fx::ZERO;
    }
    if fighter.position.y > 0 {
        fighter.velocity.y -= match fighter.action {
            Action::AirHit { .. } => data.rules.stun.gravity,
            _ => fighter_data.jump.gravity,
        };
        return false;
    }
    fighter.position.y = Fx::ZERO;
    fighter.velocity.y = Fx::ZERO;
    was_airborne
}

/// The forward speed of a walk or a dash.
fn ground_speed(fighter_data: &FighterData, fighter: &Fighter) -> Fx {
    match fighter.action {
        Action::WalkForward => fighter_data.walk_forward,
        Action::WalkBack => -fighter_data.walk_back,
        Action::DashForward => dash_speed(fighter_data.dash_forward, fighter.frame),
        Action::DashBack => -dash_speed(fighter_data.dash_back, fighter.frame),
        _ => Fx::ZERO,
    }
}

/// A dash slows evenly. One of 4 frames covers 4, 3, 2 and then 1 tenths of its distance.
fn dash_speed(dash: Dash, frame: u16) -> Fx {
    let frames = i32::from(dash.frames);
    let total_parts = frames * (frames + 1) / 2;
    let parts_on_this_frame = (frames + 1 - i32::from(frame)).max(0);
    dash.distance / total_parts * parts_on_this_frame
}

/// Starts whatever follows reaching the floor. Returns the event to emit.
fn land(data: &Tables, side: Side, fighter: &mut Fighter, frame: Frame) -> Event {
    let fighter_data = data.fighters[side];
    fighter.velocity.x = Fx::ZERO;
    if fighter.combo.bounce.take() == Some(Bounce::Ground) {
        fighter.combo.has_ground_bounced = true;
        let speed = data.system.ground_bounce.facing(fighter.facing.flipped());
        return bounce(fighter, side, Bounce::Ground, speed, frame);
    }
    let landing = fighter.event(EventKind::Land, side, frame);
    let (can_block, frames) = match fighter.action {
        Action::AirHit { knockdown: true } => {
            if fighter.health == 0 {
                fighter.begin_untimed(Action::Defeated);
            } else {
                fighter.begin(Action::Knockdown, data.rules.stun.knockdown);
            }
            return Event { kind: EventKind::Knockdown, ..landing };
        }
        Action::AirHit { knockdown: false } => {
            fighter.recover(data);
            (true, fighter_data.jump.landing)
        }
        Action::Move(id) => {
            fighter.move_state.has_landed = true;
            let mut branches = data.move_tables[side][id].branches.iter();
            // A move that leapt from the floor plays out its own recovery.
            if fighter_data[id].stance != Stance::Air
                || branches.any(|branch| branch.on == BranchOn::Landing)
            {
                return landing;
            }
            (false, fighter_data[id].landing)
        }
        Action::Throwing(_) => return landing,
        Action::Fall => (false, fighter.move_state.landing),
        _ => (true, fighter_data.jump.landing),
    };
    // With a length of 0 the landing would never end.
    fighter.begin(Action::Land { can_block }, frames.max(1));
    landing
}

/// Slides a fighter by this frame's part of its pushback. Returns the rebound: how far the opponent
/// moves instead, because the wall is in the way.
fn apply_pushback(data: &Tables, fighter: &mut Fighter) -> Fx {
    let Pushback { distance, direction, rebounds } = fighter.pushback;
    debug_assert!(distance >= 0, "pushback has its direction apart from its distance");
    if distance == 0 {
        return Fx::ZERO;
    }
    let wanted = (distance * data.rules.stun.slide).max(MIN_PUSHBACK_SPEED).min(distance);
    let to_wall = data.rules.stage.limit() - direction.apply(fighter.position.x);
    let covered = wanted.min(to_wall.max(Fx::ZERO));
    fighter.position.x += direction.apply(covered);
    fighter.pushback.distance -= wanted;
    if fighter.pushback.distance == 0 {
        fighter.pushback = Pushback::NONE;
    }
    if rebounds { direction.flipped().apply(wanted - covered) } else { Fx::ZERO }
}
