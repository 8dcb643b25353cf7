//! Puts a striking limb inside a hitbox, wherever a designer has moved the box.

use glam::{Vec2, vec2};
use hindsight_data::look::StrikingPart;

use super::pose::{LEAD, Pose, REAR};
use super::{Proportions, Skeleton};
use crate::Rect;

/// How far inside the box the middle of a fist or foot is kept.
const MARGIN: f32 = 5.0;
/// A limb ends within this far of the box's front, so that a move reaches as far as it looks.
const MAX_SHORTFALL: f32 = 16.0;
/// How far short of that a limb may stop, on an opponent who is close.
const MAX_STOP_SHORT: f32 = 26.0;
/// How far the hips may lunge, forward and up, before the limb has to stretch.
const MAX_LUNGE: Vec2 = vec2(26.0, 8.0);
/// How far they may give way, back and down.
const MAX_RETREAT: Vec2 = vec2(12.0, 8.0);
/// The hips give way if the limb would end up less extended than this share of what it was.
const CRAMPED: f32 = 0.97;
/// The solver stops when the tip is this near to its goal, or after this many iterations.
const TOLERANCE: f32 = 0.25;
const MAX_ITERATIONS: usize = 8;
/// The first iterations move the hips, and the rest stretch the limb.
const LUNGE_ITERATIONS: usize = 2;
/// How far a weapon may be turned from its pose, in radians.
const MAX_PROP_TURN: f32 = 0.45;
/// In a grip, the wrists stop short by this share of a hand, and are this far to each side.
const GRIP_DEPTH: f32 = 0.7;
const GRIP_SPREAD: Vec2 = vec2(3.0, 7.0);

/// The pose with its striking part in `hitbox`, which is in the fighter's space. `contact` is the x
/// of an opponent whom it has touched, and through whom it should not go.
pub(super) fn at_box(
    proportions: &Proportions,
    pose: &Pose,
    hitbox: Rect,
    contact: Option<f32>,
) -> Pose {
    let strike = pose.strike.unwrap_or(StrikingPart::RearHand);
    let tip = Skeleton::new(proportions, pose).striking_limb(strike).tip;
    let inside = hitbox.inset(MARGIN);
    let mut goal = tip.clamp(inside.min(), inside.max());
    // A box that is taller than wide, or mostly behind the fighter, does not show a forward reach.
    if hitbox.w > hitbox.h && hitbox.center().x > 0.0 {
        goal.x = goal.x.max(inside.right() - MAX_SHORTFALL);
        if let Some(contact) = contact {
            goal.x = contact.max(goal.x - MAX_STOP_SHORT).max(inside.x).min(goal.x);
        }
    }
    match pose.striking_prop(strike) {
        Some((side, _)) => {
            let pose = point_prop(proportions, *pose, strike, goal);
            // The free hand follows the prop by itself.
            reach(proportions, pose, [StrikingPart::LeadHand, StrikingPart::RearHand][side], goal)
        }
        None => reach(proportions, *pose, strike, goal),
    }
}

/// Turns a weapon toward `goal` and slides it through the hand, which leaves the arm less to do.
fn point_prop(proportions: &Proportions, mut pose: Pose, strike: StrikingPart, goal: Vec2) -> Pose {
    let Some((side, end)) = pose.striking_prop(strike) else { return pose };
    let skeleton = Skeleton::new(proportions, &pose);
    let to_joints = skeleton.body.inverse();
    let to_tip =
        to_joints.transform_point2(skeleton.striking_limb(strike).tip) - skeleton.fist(side);
    let to_goal = to_joints.transform_point2(goal) - skeleton.fist(side);
    let turn = to_tip.perp_dot(to_goal).atan2(to_tip.dot(to_goal));
    let held = &mut pose.held[side];
    held.angle += turn.clamp(-MAX_PROP_TURN, MAX_PROP_TURN);
    held.slide((to_goal.length() - to_tip.length()) * (end - held.grip).signum());
    pose
}

/// Corrects the pose again and again by the distance from the striking tip to `goal`.
fn reach(proportions: &Proportions, mut pose: Pose, strike: StrikingPart, goal: Vec2) -> Pose {
    let is_arm =
        matches!(strike, StrikingPart::LeadHand | StrikingPart::RearHand | StrikingPart::Hands);
    let mut lunged = Vec2::ZERO;
    for iteration in 0..MAX_ITERATIONS {
        let skeleton = Skeleton::new(proportions, &pose);
        let error =
            skeleton.body.inverse().transform_vector2(goal - skeleton.striking_limb(strike).tip);
        if error.length() < TOLERANCE {
            break;
        }
        let (limb, chain, [upper, lower]) = match strike {
            StrikingPart::LeadHand => (&mut pose.arms[LEAD], skeleton.arms[LEAD], proportions.arm),
            StrikingPart::RearHand | StrikingPart::Hands => {
                (&mut pose.arms[REAR], skeleton.arms[REAR], proportions.arm)
            }
            StrikingPart::LeadFoot => (&mut pose.legs[LEAD], skeleton.legs[LEAD], proportions.leg),
            StrikingPart::RearFoot => (&mut pose.legs[REAR], skeleton.legs[REAR], proportions.leg),
            StrikingPart::Knee
            | StrikingPart::Elbow
            | StrikingPart::Shoulder
            | StrikingPart::Head => {
                move_body(&mut pose, error);
                continue;
            }
        };

        let end_before = limb.end;
        if is_arm {
            // The pose may ask for more than the arm can reach, so start from where the wrist really is.
            limb.end = chain.end - skeleton.neck;
        }
        limb.end += error;
        let span = chain.end + error - chain.root;
        let excess = (span.length() - upper - lower).max(0.0);
        if iteration < LUNGE_ITERATIONS {
            let cramp = (chain.end.distance(chain.root) * CRAMPED - span.length()).max(0.0);
            let wanted = span.normalize_or_zero() * vec2(excess - cramp, excess);
            let lunge = (lunged + wanted).clamp(-MAX_RETREAT, MAX_LUNGE) - lunged;
            if is_arm {
                // A wrist is measured from the neck, which moves with the hips.
                limb.end -= lunge;
            }
            pose.hip += lunge;
            lunged += lunge;
        } else {
            limb.stretch = excess / (upper + lower);
        }
        if strike == StrikingPart::Hands {
            pose.arms[LEAD].end += pose.arms[REAR].end - end_before;
            pose.arms[LEAD].stretch = pose.arms[REAR].stretch;
        }
    }
    // A limb cannot fold flat, so a goal that is very near its root is met by the body.
    let skeleton = Skeleton::new(proportions, &pose);
    let error = goal - skeleton.striking_limb(strike).tip;
    if error.length() > MARGIN {
        move_body(&mut pose, skeleton.body.inverse().transform_vector2(error));
    }
    pose
}

/// Moves the whole body, for a strike with a part that cannot reach by itself. Planted feet slide.
fn move_body(pose: &mut Pose, error: Vec2) {
    let step = Vec2::from_angle(-pose.spin).rotate(error);
    pose.hip += step;
    for leg in &mut pose.legs {
        leg.end += if leg.end.y > 0.0 { step } else { vec2(step.x, 0.0) };
    }
}

/// The pose with the hands that `holder` names as near to `grip` as they come without stretching.
pub(super) fn hands_on(
    proportions: &Proportions,
    mut pose: Pose,
    holder: StrikingPart,
    grip: Vec2,
) -> Pose {
    let skeleton = Skeleton::new(proportions, &pose);
    let from_neck = skeleton.body.inverse().transform_point2(grip) - skeleton.neck;
    let wrist = from_neck - from_neck.normalize_or_zero() * proportions.hand * GRIP_DEPTH;
    match holder {
        StrikingPart::Hands => {
            pose.arms[LEAD].end = wrist + GRIP_SPREAD;
            pose.arms[REAR].end = wrist - GRIP_SPREAD;
        }
        StrikingPart::LeadHand => pose.arms[LEAD].end = wrist,
        StrikingPart::RearHand => pose.arms[REAR].end = wrist,
        _ => {}
    }
    pose
}
