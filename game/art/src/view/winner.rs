//! A winner hops clear of a fallen loser before celebrating. Only the picture moves.

use glam::Vec2;
use hindsight_data::look::AnimationState;
use hindsight_sim::{Action, Side};

use super::PoseSelector;
use crate::convert::{float, sign};
use crate::figure::Pose;
use crate::math::{ramp, smoothstep};

/// A standard figure that is lying down reaches this far from its origin, either way.
const LYING_REACH: f32 = 92.0;
/// A standard figure that is celebrating needs this much room beside its origin.
const STANDING_ROOM: f32 = 42.0;
/// A winner who is nearly clear already does not bother.
const MIN_HOP: f32 = 10.0;
const HOP_FRAMES: f32 = 20.0;

/// The pose `frames` after `side` won the round.
pub(super) fn pose(
    selector: &PoseSelector,
    side: Side,
    state: AnimationState,
    frames: f32,
) -> Pose {
    let figure = &selector.figures[side];
    let hop = hop_distance(selector, side) * sign(selector.scene.fighters[side].facing);
    if hop.abs() < MIN_HOP {
        return figure.state_after(state, frames);
    }
    let progress = ramp(frames, 0.0, HOP_FRAMES);
    let mut pose = if progress < 1.0 {
        let dash = if hop > 0.0 { AnimationState::DashForward } else { AnimationState::DashBack };
        figure.state_at(dash, progress)
    } else {
        figure.state_after(state, frames - HOP_FRAMES)
    };
    pose.shift = Vec2::X * hop * smoothstep(progress);
    pose
}

/// How far to the right the winner must go: away from the loser, or past them if a wall is in the way.
fn hop_distance(selector: &PoseSelector, side: Side) -> f32 {
    let loser = side.other();
    if selector.scene.fighters[loser].action != Action::Defeated {
        return 0.0;
    }
    let size = |side: Side| selector.figures[side].proportions.size;
    let clearance = LYING_REACH * size(loser) + STANDING_ROOM * size(side);
    let [x, loser_x] = [side, loser].map(|side| selector.positions[side].x);
    if (x - loser_x).abs() >= clearance {
        return 0.0;
    }
    let away = clearance.copysign(x - loser_x);
    let has_room = (loser_x + away).abs() <= float(selector.data.rules.stage.wall);
    let goal = if has_room { loser_x + away } else { loser_x - away };
    goal - x
}
