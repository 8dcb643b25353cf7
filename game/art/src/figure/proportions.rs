//! The lengths of a fighter's bones.

use hindsight_data::look::{self, BodyPart};

/// The lengths that hand and foot shapes are drawn for. They are scaled to fit any other.
pub(super) const HAND: f32 = 12.0;
pub(super) const FOOT: f32 = 20.0;

/// A look's [`build`](look::Build), with every value filled in. `size` and `head` are factors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proportions {
    pub(crate) size: f32,
    pub(crate) head: f32,
    pub(crate) neck: f32,
    pub(crate) spine: f32,
    pub(crate) chest: f32,
    pub(crate) shoulders: f32,
    pub(crate) hips: f32,
    /// The upper arm and the forearm.
    pub(crate) arm: [f32; 2],
    pub(crate) hand: f32,
    /// The thigh and the shin.
    pub(crate) leg: [f32; 2],
    pub(crate) foot: f32,
    pub(crate) stride: f32,
}

impl Proportions {
    /// The body that generic poses are written for.
    pub(crate) const STANDARD: Self = Self {
        size: 1.0,
        head: 1.0,
        neck: 9.0,
        spine: 52.0,
        chest: 18.0,
        shoulders: 11.0,
        hips: 5.0,
        arm: [30.0, 27.0],
        hand: HAND,
        leg: [43.0, 43.0],
        foot: FOOT,
        stride: 84.0,
    };

    /// These proportions, with each value that the file gives put in its place.
    pub(crate) fn edited(self, edit: &look::Build) -> Self {
        let or = |length: Option<look::Length>, old: f32| length.map_or(old, look::Length::get);
        Self {
            size: edit.size.map_or(self.size, |percent| percent.get() / 100.0),
            head: edit.head.map_or(self.head, |percent| percent.get() / 100.0),
            neck: or(edit.neck, self.neck),
            spine: or(edit.spine, self.spine),
            chest: or(edit.chest, self.chest),
            shoulders: or(edit.shoulders, self.shoulders),
            hips: or(edit.hips, self.hips),
            arm: [or(edit.upper_arm, self.arm[0]), or(edit.forearm, self.arm[1])],
            hand: or(edit.hand, self.hand),
            leg: [or(edit.thigh, self.leg[0]), or(edit.shin, self.leg[1])],
            foot: or(edit.foot, self.foot),
            stride: or(edit.stride, self.stride),
        }
    }

    /// The length of a straight arm.
    pub(super) fn arm_length(&self) -> f32 {
        self.arm[0] + self.arm[1]
    }

    /// The length of a straight leg.
    pub(super) fn leg_length(&self) -> f32 {
        self.leg[0] + self.leg[1]
    }

    /// The length that a profile on this part runs along.
    pub(crate) fn length(&self, part: BodyPart) -> f32 {
        match part {
            BodyPart::Neck => self.neck,
            BodyPart::Torso | BodyPart::Waist => self.spine,
            BodyPart::Head | BodyPart::Face | BodyPart::Hair | BodyPart::Foot => FOOT,
            BodyPart::UpperArm => self.arm[0],
            BodyPart::Forearm => self.arm[1],
            BodyPart::Fist | BodyPart::Palm => HAND,
            BodyPart::Thigh => self.leg[0],
            BodyPart::Shin => self.leg[1],
        }
    }
}
