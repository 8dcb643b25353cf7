//! Puts a striking limb inside a hitbox, wherever a designer has moved the box.

use glam::{Vec2, vec2};
use hindsight_data::look::Strike;

use super::pose::{LEAD, Pose, REAR};
use super::skeleton::{Build, Skeleton};
use crate::Rect;

/// How far inside the box the middle of a fist or foot is kept.
const MARGIN: f32 = 5.0;
/// A limb ends within this far of the box's front, so that a move reaches as far as it looks.
const DEEPEST: f32 = 16.0;
/// How far the hips may lunge, forward and up, before the limb has to stretch.
const LUNGE: Vec2 = vec2(26.0, 8.0);
/// How far they may give way, back and down.
const RETREAT: Vec2 = vec2(12.0, 8.0);

/// The pose with its striking part in `hitbox`, which is in the fighter's space.
pub(crate) fn at_box(build: &Build, pose: &Pose, hitbox: Rect) -> Pose {
    let strike = pose.strike.unwrap_or(Strike::RearHand);
    let [_, tip] = Skeleton::new(build, pose).striker(strike);
    let inside = hitbox.inset(MARGIN);
    let mut goal = tip.clamp(inside.min(), inside.max());
    // A box that is taller than wide, or mostly behind the fighter, has no front to speak of.
    if hitbox.w > hitbox.h && hitbox.center().x > 0.0 {
        goal.x = goal.x.max(inside.right() - DEEPEST);
    }
    reach(build, *pose, strike, goal)
}

fn reach(build: &Build, mut pose: Pose, strike: Strike, goal: Vec2) -> Pose {
    const ROUNDS: usize = 8;
    let mut lunged = Vec2::ZERO;
    for round in 0..ROUNDS {
        let skeleton = Skeleton::new(build, &pose);
        let error = skeleton.body.inverse().transform_vector2(goal - skeleton.striker(strike)[1]);
        if error.length() < 0.25 {
            break;
        }
        let (limb, chain, [upper, lower]) = match strike {
            Strike::LeadHand => (&mut pose.arms[LEAD], skeleton.arms[LEAD], build.arm),
            Strike::RearHand | Strike::Hands => {
                (&mut pose.arms[REAR], skeleton.arms[REAR], build.arm)
            }
            Strike::LeadFoot => (&mut pose.legs[LEAD], skeleton.legs[LEAD], build.leg),
            Strike::RearFoot => (&mut pose.legs[REAR], skeleton.legs[REAR], build.leg),
            Strike::Knee | Strike::Elbow | Strike::Shoulder | Strike::Head => {
                let step = Vec2::from_angle(-pose.spin).rotate(error);
                pose.hip += step;
                for leg in &mut pose.legs {
                    leg.end += if leg.end.y > 0.0 { step } else { vec2(step.x, 0.0) };
                }
                continue;
            }
        };
        let is_arm = matches!(strike, Strike::LeadHand | Strike::RearHand | Strike::Hands);
        // An arm's pose may ask for more than the arm gave, so the correction starts from where it is.
        let before = limb.end;
        limb.end = if is_arm { chain.end - skeleton.neck } else { limb.end } + error;
        let span = chain.end + error - chain.root;
        let excess = (span.length() - upper - lower).max(0.0);
        if round < 2 {
            // The hips also give way to a box that is near, so that the limb is not cramped.
            let cramp = (chain.end.distance(chain.root) * 0.97 - span.length()).max(0.0);
            let step = span.normalize_or_zero() * vec2(excess - cramp, excess);
            let lunge = (lunged + step).clamp(-RETREAT, LUNGE) - lunged;
            limb.end -= if is_arm { lunge } else { Vec2::ZERO };
            (pose.hip, lunged) = (pose.hip + lunge, lunged + lunge);
        } else {
            limb.stretch = excess / (upper + lower);
        }
        if strike == Strike::Hands {
            pose.arms[LEAD].end += pose.arms[REAR].end - before;
            pose.arms[LEAD].stretch = pose.arms[REAR].stretch;
        }
    }
    pose
}

/// The pose with both hands as near to `grip` as they come without stretching.
pub(crate) fn hands_on(build: &Build, mut pose: Pose, grip: Vec2) -> Pose {
    let skeleton = Skeleton::new(build, &pose);
    let wrist = skeleton.body.inverse().transform_point2(grip) - skeleton.neck;
    let wrist = wrist - wrist.normalize_or_zero() * build.hand * 0.7;
    pose.arms[LEAD].end = wrist + vec2(3.0, 7.0);
    pose.arms[REAR].end = wrist - vec2(3.0, 7.0);
    pose
}
