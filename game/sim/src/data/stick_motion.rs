//! The motions that a command can ask of the stick, and the shape of each.

use serde::{Deserialize, Serialize};

use super::Motion;

/// What the stick does before a press. It has every [`Motion`], and more.
///
/// Of two motions that are made equally well, the earlier here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StickMotion {
    /// Two full circles: 720.
    DoubleCircle,
    /// Two half circles back: 6321463214.
    DoubleHalfBack,
    /// A quarter circle forward, then a half circle back: 2363214.
    QuarterForwardHalfBack,
    /// A quarter circle back, then a half circle forward: 2141236.
    QuarterBackHalfForward,
    /// A half circle back, then forward: 632146.
    HalfBackForward,
    /// Two quarter circles forward: 236236.
    DoubleQuarterForward,
    /// Two quarter circles back: 214214.
    DoubleQuarterBack,
    /// A full circle, either way: 360.
    Circle,
    /// The dragon punch motion: 623. The inputs 323 and 636 also count.
    Uppercut,
    /// The same backward: 421. The inputs 121 and 414 also count.
    ReverseUppercut,
    /// A half circle forward: 41236.
    HalfForward,
    /// A half circle back: 63214.
    HalfBack,
    /// A quarter circle forward: 236.
    QuarterForward,
    /// A quarter circle back: 214.
    QuarterBack,
    /// Two taps down: 22.
    DownDown,
    /// Two taps forward: 66.
    ForwardForward,
    /// Two taps back: 44.
    BackBack,
    /// Hold back, then forward.
    ChargeForward,
    /// Hold down, then up.
    ChargeUp,
    /// Hold back: what the shortcut of a [`StickMotion::ChargeForward`] move may still need.
    ChargedBack,
    /// Hold down: what the shortcut of a [`StickMotion::ChargeUp`] move may still need.
    ChargedDown,
}

/// How a motion is recognised.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// Any one of these lists of directions, in order.
    Path(&'static [&'static [u8]]),
    /// The stick turns one way through this many eighths of a circle.
    Rotation(u8),
    /// Two quick taps of a direction.
    DoubleTap(u8),
    /// A direction has been held.
    Charge,
}

impl StickMotion {
    /// The motions that a file can name, with their notation. A motion's first is its usual one.
    pub const NOTATION: &[(StickMotion, &str)] = &[
        (StickMotion::QuarterForward, "236"),
        (StickMotion::QuarterBack, "214"),
        (StickMotion::Uppercut, "623"),
        (StickMotion::ReverseUppercut, "421"),
        (StickMotion::HalfForward, "41236"),
        (StickMotion::HalfForward, "426"),
        (StickMotion::HalfBack, "63214"),
        (StickMotion::HalfBack, "624"),
        (StickMotion::DownDown, "22"),
        (StickMotion::ForwardForward, "66"),
        (StickMotion::BackBack, "44"),
        (StickMotion::Circle, "360"),
        (StickMotion::DoubleCircle, "720"),
        (StickMotion::HalfBackForward, "632146"),
        (StickMotion::DoubleQuarterForward, "236236"),
        (StickMotion::DoubleQuarterBack, "214214"),
        (StickMotion::QuarterForwardHalfBack, "2363214"),
        (StickMotion::QuarterBackHalfForward, "2141236"),
        (StickMotion::DoubleHalfBack, "6321463214"),
        (StickMotion::ChargeForward, "[4]6"),
        (StickMotion::ChargeUp, "[2]8"),
    ];

    pub(crate) const ALL: [StickMotion; 21] = [
        StickMotion::DoubleCircle,
        StickMotion::DoubleHalfBack,
        StickMotion::QuarterForwardHalfBack,
        StickMotion::QuarterBackHalfForward,
        StickMotion::HalfBackForward,
        StickMotion::DoubleQuarterForward,
        StickMotion::DoubleQuarterBack,
        StickMotion::Circle,
        StickMotion::Uppercut,
        StickMotion::ReverseUppercut,
        StickMotion::HalfForward,
        StickMotion::HalfBack,
        StickMotion::QuarterForward,
        StickMotion::QuarterBack,
        StickMotion::DownDown,
        StickMotion::ForwardForward,
        StickMotion::BackBack,
        StickMotion::ChargeForward,
        StickMotion::ChargeUp,
        StickMotion::ChargedBack,
        StickMotion::ChargedDown,
    ];

    /// Whether it needs a direction to have been held.
    pub fn is_charge(self) -> bool {
        matches!(self.shape(), Shape::Charge)
    }

    /// Numpad directions that make it, one for each frame. A charge is taken as already held.
    pub fn directions(self) -> &'static [u8] {
        match (self, self.shape()) {
            (_, Shape::Path(paths)) => paths[0],
            // The circles pass up as late as they can, since that begins a jump.
            (StickMotion::Circle, _) => &[6, 2, 4, 8],
            (StickMotion::DoubleCircle, _) => &[6, 2, 4, 8, 6, 2, 4],
            (StickMotion::ForwardForward, _) => &[6, 5, 6],
            (StickMotion::BackBack, _) => &[4, 5, 4],
            (StickMotion::ChargeForward, _) => &[6],
            (StickMotion::ChargeUp, _) => &[8],
            _ => &[],
        }
    }

    pub(crate) fn shape(self) -> Shape {
        match self {
            // Nobody closes a circle, because the jump would begin. Past a half circle is enough.
            StickMotion::Circle => Shape::Rotation(5),
            StickMotion::DoubleCircle => Shape::Rotation(12),
            StickMotion::DoubleHalfBack => Shape::Path(&[&[6, 3, 2, 1, 4, 6, 3, 2, 1, 4]]),
            StickMotion::QuarterForwardHalfBack => Shape::Path(&[&[2, 3, 6, 3, 2, 1, 4]]),
            StickMotion::QuarterBackHalfForward => Shape::Path(&[&[2, 1, 4, 1, 2, 3, 6]]),
            StickMotion::HalfBackForward => Shape::Path(&[&[6, 3, 2, 1, 4, 6], &[6, 2, 4, 6]]),
            StickMotion::DoubleQuarterForward => Shape::Path(&[&[2, 3, 6, 2, 3, 6]]),
            StickMotion::DoubleQuarterBack => Shape::Path(&[&[2, 1, 4, 2, 1, 4]]),
            StickMotion::Uppercut => Shape::Path(&[&[6, 2, 3], &[3, 2, 3], &[6, 3, 6]]),
            StickMotion::ReverseUppercut => Shape::Path(&[&[4, 2, 1], &[1, 2, 1], &[4, 1, 4]]),
            StickMotion::HalfForward => Shape::Path(&[&[4, 1, 2, 3, 6], &[4, 2, 6], &[4, 1, 3, 6]]),
            StickMotion::HalfBack => Shape::Path(&[&[6, 3, 2, 1, 4], &[6, 2, 4], &[6, 3, 1, 4]]),
            StickMotion::QuarterForward => Shape::Path(&[&[2, 3, 6]]),
            StickMotion::QuarterBack => Shape::Path(&[&[2, 1, 4]]),
            StickMotion::DownDown => Shape::Path(&[&[2, 5, 2]]),
            StickMotion::ForwardForward => Shape::DoubleTap(6),
            StickMotion::BackBack => Shape::DoubleTap(4),
            StickMotion::ChargeForward
            | StickMotion::ChargeUp
            | StickMotion::ChargedBack
            | StickMotion::ChargedDown => Shape::Charge,
        }
    }

    /// The same motion in the closed list, if it is there.
    pub fn to_motion(self) -> Option<Motion> {
        let charged = [Motion::ChargedBack, Motion::ChargedDown];
        let mut all = Motion::NOTATION.into_iter().map(|(motion, _)| motion).chain(charged);
        all.find(|&motion| StickMotion::from(motion) == self)
    }
}

impl From<Motion> for StickMotion {
    fn from(motion: Motion) -> StickMotion {
        match motion {
            Motion::DoubleQuarterForward => StickMotion::DoubleQuarterForward,
            Motion::DoubleQuarterBack => StickMotion::DoubleQuarterBack,
            Motion::Uppercut => StickMotion::Uppercut,
            Motion::HalfForward => StickMotion::HalfForward,
            Motion::HalfBack => StickMotion::HalfBack,
            Motion::QuarterForward => StickMotion::QuarterForward,
            Motion::QuarterBack => StickMotion::QuarterBack,
            Motion::ChargeForward => StickMotion::ChargeForward,
            Motion::ChargeUp => StickMotion::ChargeUp,
            Motion::ChargedBack => StickMotion::ChargedBack,
            Motion::ChargedDown => StickMotion::ChargedDown,
        }
    }
}

/// A set of motions, with a bit for each. It is in bytes, since a state holds many and must stay small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MotionSet([u8; StickMotion::ALL.len().div_ceil(8)]);

impl MotionSet {
    pub(crate) const EMPTY: MotionSet = MotionSet([0; _]);

    pub(crate) fn insert(&mut self, motion: StickMotion) {
        self.0[motion as usize / 8] |= 1 << (motion as usize % 8);
    }

    pub(crate) fn contains(self, motion: StickMotion) -> bool {
        self.0[motion as usize / 8] & (1 << (motion as usize % 8)) != 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = StickMotion> {
        StickMotion::ALL.into_iter().filter(move |&motion| self.contains(motion))
    }
}

impl FromIterator<StickMotion> for MotionSet {
    fn from_iter<I: IntoIterator<Item = StickMotion>>(motions: I) -> MotionSet {
        let mut set = MotionSet::EMPTY;
        for motion in motions {
            set.insert(motion);
        }
        set
    }
}
