//! The keys of a move's animation, for an editor: where each joint is, and what the file must say to
//! put it somewhere else.

use glam::{Vec2, vec2};
use hindsight_sim::data::Move;

use super::animation::Track;
use super::pose::{LEAD, Pose, REAR};
use super::sample::move_time;
use super::{Figure, Proportions, ShownMove, Skeleton};

/// The frame of a key is looked for in steps of this many to a frame.
const STEPS_PER_FRAME: u16 = 20;
/// A time that is written with three places, such as 1.333, is this near to the one that it means.
const TIME_TOLERANCE: f32 = 0.001;

/// A point of the body that a pose places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named for its key")]
pub enum Joint {
    Hip,
    /// The base of the neck, which the spine's `lean` places.
    Neck,
    LeadHand,
    RearHand,
    LeadFoot,
    RearFoot,
}

impl Joint {
    /// In the order of a pose's keys.
    pub const ALL: [Joint; 6] = [
        Joint::Hip,
        Joint::Neck,
        Joint::LeadHand,
        Joint::RearHand,
        Joint::LeadFoot,
        Joint::RearFoot,
    ];

    /// The key of a pose that places it.
    pub fn key(self) -> &'static str {
        ["hip", "lean", "lead_hand", "rear_hand", "lead_foot", "rear_foot"][self as usize]
    }
}

/// One key of an animation, on one figure.
#[derive(Clone, Copy, Debug)]
pub struct KeyPose {
    index: Option<usize>,
    at: f32,
    frame: f32,
    written: Pose,
    /// `written`, fitted to the figure's limbs.
    pub(crate) fitted: Pose,
    proportions: Proportions,
}

impl KeyPose {
    /// Its place in the file's `keys`. The `base` pose at either end has none.
    pub fn index(&self) -> Option<usize> {
        self.index
    }

    /// Its time, in phases.
    pub fn at(&self) -> f32 {
        self.at
    }

    /// The same in the move's frames, from 0 to one past the last.
    pub fn frame(&self) -> f32 {
        self.frame
    }

    /// Where the pose puts `joint`, in the fighter's space. A limb may be too short to reach there.
    pub fn position(&self, joint: Joint) -> Vec2 {
        let Skeleton { body, neck, pose, .. } = Skeleton::new(&self.proportions, &self.fitted);
        body.transform_point2(match joint {
            Joint::Hip => pose.hip,
            Joint::Neck => neck,
            Joint::LeadHand => neck + pose.arms[LEAD].end,
            Joint::RearHand => neck + pose.arms[REAR].end,
            Joint::LeadFoot => pose.legs[LEAD].end,
            Joint::RearFoot => pose.legs[REAR].end,
        })
    }

    /// The value of the joint's key. That of the neck is an angle in degrees, and is in `x`.
    pub fn value(&self, joint: Joint) -> Vec2 {
        let pose = &self.written;
        match joint {
            Joint::Hip => pose.hip,
            Joint::Neck => vec2(pose.lean.to_degrees(), 0.0),
            Joint::LeadHand => pose.arms[LEAD].end,
            Joint::RearHand => pose.arms[REAR].end,
            Joint::LeadFoot => pose.legs[LEAD].end,
            Joint::RearFoot => pose.legs[REAR].end,
        }
    }

    /// The value that would put `joint` at `position`. The neck is put in line with it.
    pub fn value_at(&self, joint: Joint, position: Vec2) -> Vec2 {
        let (own, standard) = (&self.proportions, &Proportions::STANDARD);
        let arm_scale = own.arm_length() / standard.arm_length();
        let leg_scale = own.leg_length() / standard.leg_length();
        let skeleton = Skeleton::new(own, &self.fitted);
        let among_joints = skeleton.body.inverse().transform_point2(position);
        match joint {
            Joint::Hip => {
                // The body spins about the hip, so the spin does not move it.
                let unspun = Skeleton::new(own, &Pose { spin: 0.0, ..self.fitted }).body;
                let moved = unspun.inverse().transform_vector2(position - self.position(joint));
                self.written.hip + moved / leg_scale
            }
            Joint::Neck => {
                let spine = skeleton.neck - self.fitted.hip;
                let turned = (among_joints - self.fitted.hip).try_normalize();
                let turned = turned.map_or(0.0, |toward| toward.angle_between(spine));
                vec2((self.written.lean + turned).to_degrees(), 0.0)
            }
            Joint::LeadHand | Joint::RearHand => (among_joints - skeleton.neck) / arm_scale,
            Joint::LeadFoot | Joint::RearFoot => among_joints / leg_scale,
        }
    }
}

/// The animation that one move is shown with.
#[derive(Clone, Debug)]
pub struct MoveKeys {
    name: String,
    is_generic: bool,
    keys: Vec<KeyPose>,
    track: Track,
    action: Move,
}

impl MoveKeys {
    /// Its name in a look's `moves`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is the generic look's.
    pub fn is_generic(&self) -> bool {
        self.is_generic
    }

    /// In order of time. There is always one at each end.
    pub fn keys(&self) -> &[KeyPose] {
        &self.keys
    }

    /// The `at` of a key that falls on `frame`.
    pub fn time_of(&self, frame: f32) -> f32 {
        move_time(&self.action, frame)
    }

    /// The value of a joint's key on `frame`, which may be between two keys.
    pub fn value_on(&self, joint: Joint, frame: f32) -> Vec2 {
        KeyPose { written: self.track.at(self.time_of(frame)), ..self.keys[0] }.value(joint)
    }
}

impl Figure {
    /// `None` if the move has no animation at all.
    pub(crate) fn move_keys(&self, shown: ShownMove) -> Option<MoveKeys> {
        let (name, is_generic, animation) =
            self.animation_names(shown).into_iter().find_map(|(name, is_generic)| {
                let moves = if is_generic { &self.generic_moves } else { &self.own_moves };
                Some((name?, is_generic, moves.get(name?)?))
            })?;
        let keys = animation.keys.keys().iter().map(|key| KeyPose {
            index: key.index,
            at: key.at,
            frame: frame_of(shown.action, key.at),
            written: key.pose,
            fitted: self.retarget(key.pose),
            proportions: self.proportions,
        });
        Some(MoveKeys {
            name: name.into(),
            is_generic,
            keys: keys.collect(),
            track: animation.keys.clone(),
            action: shown.action.clone(),
        })
    }
}

/// The first moment of a move at which its animation has reached `time`.
fn frame_of(action: &Move, time: f32) -> f32 {
    let end = action.total() + 1;
    let mut frames =
        (0..end * STEPS_PER_FRAME).map(|step| f32::from(step) / f32::from(STEPS_PER_FRAME));
    frames.find(|&frame| move_time(action, frame) >= time - TIME_TOLERANCE).unwrap_or(end.into())
}

#[cfg(test)]
mod tests {
    use hindsight_data::shipped;

    use super::*;
    use crate::ArtAssets;

    #[test]
    fn the_value_for_a_position_puts_the_joint_there() {
        let library = shipped();
        let art = ArtAssets::load(library.files()).unwrap();
        for fighter in library.fighters() {
            let model = art.model(&fighter.id, 0);
            let all =
                fighter.each_move().flat_map(|(id, _)| model.move_keys(fighter, id).unwrap().keys);
            // A lying figure is raised by its hip's height, and a hand on a prop goes where that does.
            for key in all.filter(|key| key.written.hip.y > 50.0 && key.written.both_hands == 0.0) {
                for joint in Joint::ALL {
                    let goal = key.position(joint) + vec2(4.0, 3.0);
                    let value = key.value_at(joint, goal);
                    let mut pose = key.written;
                    match joint {
                        Joint::Hip => pose.hip = value,
                        Joint::Neck => pose.lean = value.x.to_radians(),
                        Joint::LeadHand => pose.arms[LEAD].end = value,
                        Joint::RearHand => pose.arms[REAR].end = value,
                        Joint::LeadFoot => pose.legs[LEAD].end = value,
                        Joint::RearFoot => pose.legs[REAR].end = value,
                    }
                    let moved = KeyPose { fitted: model.figure.retarget(pose), ..key };
                    let (hip, reached) = (key.position(Joint::Hip), moved.position(joint));
                    let error = match joint {
                        Joint::Neck => (reached - hip).angle_between(goal - hip).abs(),
                        _ => reached.distance(goal),
                    };
                    assert!(error < 0.01, "{} {joint:?}: {error}", fighter.id);
                }
            }
        }
    }
}
