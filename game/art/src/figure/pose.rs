//! A pose with every value filled in, and blending between two of them.

use glam::Vec2;
use hindsight_data::look::{self, Face, OpenHands, StrikingPart};

use crate::convert::point;
use crate::math::lerp;

/// The index of the limb that is nearer to the opponent, and further from the viewer.
pub(crate) const LEAD: usize = 0;
/// The index of the other one.
pub(crate) const REAR: usize = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Limb {
    /// An arm's wrist, measured from the neck, or a leg's heel, measured from the origin.
    pub(crate) end: Vec2,
    /// Which way the elbow or knee points: 1 as usual, 0 at the viewer, and -1 the other way.
    pub(crate) fold: f32,
    /// The hand's or foot's own angle, in radians.
    pub(crate) flex: f32,
    /// How much longer than its bones it may become, as a share of them.
    pub(crate) stretch: f32,
}

impl Limb {
    fn mix(self, other: Self, t: f32) -> Self {
        Self {
            end: self.end.lerp(other.end, t),
            fold: lerp(self.fold, other.fold, t),
            flex: lerp(self.flex, other.flex, t),
            stretch: lerp(self.stretch, other.stretch, t),
        }
    }
}

/// See [`look::Pose`]. Angles are in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    pub(crate) hip: Vec2,
    pub(crate) lean: f32,
    pub(crate) bend: f32,
    pub(crate) twist: f32,
    pub(crate) head: f32,
    pub(crate) arms: [Limb; 2],
    pub(crate) legs: [Limb; 2],
    pub(crate) spin: f32,
    pub(crate) turn: f32,
    pub(crate) glow: f32,
    pub(crate) blur: f32,
    pub(crate) open: OpenHands,
    pub(crate) face: Face,
    pub(crate) strike: Option<StrikingPart>,
}

impl Pose {
    /// This pose, with each value that the file's pose gives put in its place.
    pub(crate) fn edited(mut self, edit: &look::Pose) -> Self {
        fn set<T>(value: &mut T, new: Option<T>) {
            if let Some(new) = new {
                *value = new;
            }
        }
        let radians = |degrees: look::Number| degrees.get().to_radians();
        set(&mut self.hip, edit.hip.map(point));
        set(&mut self.lean, edit.lean.map(radians));
        set(&mut self.bend, edit.bend.map(|degrees| degrees.get().to_radians()));
        set(&mut self.twist, edit.twist.map(|twist| twist.get()));
        set(&mut self.head, edit.head.map(radians));
        for side in [LEAD, REAR] {
            let (arm, leg) = (&mut self.arms[side], &mut self.legs[side]);
            set(&mut arm.end, [edit.lead_hand, edit.rear_hand][side].map(point));
            set(&mut leg.end, [edit.lead_foot, edit.rear_foot][side].map(point));
            set(&mut arm.fold, edit.elbows.map(|folds| folds[side].get()));
            set(&mut leg.fold, edit.knees.map(|folds| folds[side].get()));
            set(&mut arm.flex, edit.wrists.map(|angles| radians(angles[side])));
            set(&mut leg.flex, edit.toes.map(|angles| radians(angles[side])));
        }
        set(&mut self.spin, edit.spin.map(radians));
        set(&mut self.turn, edit.turn.map(radians));
        set(&mut self.glow, edit.glow.map(|glow| glow.get()));
        set(&mut self.blur, edit.blur.map(|blur| blur.get()));
        set(&mut self.open, edit.open);
        set(&mut self.face, edit.face);
        self.strike = edit.strike.or(self.strike);
        self
    }

    /// This pose at 0 and `other` at 1. What cannot be blended is taken from the nearer one.
    pub(crate) fn mix(&self, other: &Self, t: f32) -> Self {
        let nearer = if t < 0.5 { self } else { other };
        Self {
            hip: self.hip.lerp(other.hip, t),
            lean: lerp(self.lean, other.lean, t),
            bend: lerp(self.bend, other.bend, t),
            twist: lerp(self.twist, other.twist, t),
            head: lerp(self.head, other.head, t),
            arms: [LEAD, REAR].map(|side| self.arms[side].mix(other.arms[side], t)),
            legs: [LEAD, REAR].map(|side| self.legs[side].mix(other.legs[side], t)),
            spin: lerp(self.spin, other.spin, t),
            turn: lerp(self.turn, other.turn, t),
            glow: lerp(self.glow, other.glow, t),
            blur: lerp(self.blur, other.blur, t),
            open: nearer.open,
            face: nearer.face,
            strike: nearer.strike.or(self.strike).or(other.strike),
        }
    }

    /// The same pose, with whole turns added or removed so that a blend to `other` takes the short way.
    pub(crate) fn unwound_toward(mut self, other: &Self) -> Self {
        let turns = |angle: f32| (angle / std::f32::consts::TAU).round() * std::f32::consts::TAU;
        self.spin += turns(other.spin - self.spin);
        self.turn += turns(other.turn - self.turn);
        self
    }

    /// How much longer than its bones the most stretched limb is: 0.1 is a tenth.
    pub(crate) fn stretch(&self) -> f32 {
        self.arms.iter().chain(&self.legs).map(|limb| limb.stretch).fold(0.0, f32::max)
    }

    pub(crate) fn is_hand_open(&self, side: usize) -> bool {
        self.open == OpenHands::Both || self.open == [OpenHands::Lead, OpenHands::Rear][side]
    }
}
