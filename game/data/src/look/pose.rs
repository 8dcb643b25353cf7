//! Poses, and the animations that pass through them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Bounded, Fraction, List, Number, Point, Row};

/// An expression.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Face {
    /// Watchful.
    #[default]
    Calm,
    /// Teeth set.
    Effort,
    /// Mouth wide open.
    Shout,
    /// Hit.
    Pain,
    /// Eyes shut, beaten.
    Out,
    /// Pleased.
    Happy,
}

/// Which hands are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename = "Open", rename_all = "snake_case")]
pub enum OpenHands {
    /// Two fists.
    #[default]
    None,
    /// The lead hand.
    Lead,
    /// The rear hand.
    Rear,
    /// Both hands.
    Both,
}

/// The part of the body that is put inside a move's hitbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename = "Strike", rename_all = "snake_case")]
pub enum StrikingPart {
    /// The lead hand.
    LeadHand,
    /// The rear hand.
    RearHand,
    /// Both hands together.
    Hands,
    /// The lead foot.
    LeadFoot,
    /// The rear foot.
    RearFoot,
    /// The rear knee; the whole body moves to put it there.
    Knee,
    /// The lead elbow; the whole body moves to put it there.
    Elbow,
    /// The rear shoulder; the whole body moves to put it there.
    Shoulder,
    /// The forehead; the whole body moves to put it there.
    Head,
}

/// What hits, when the striking hand holds a weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PropEnd {
    /// Its tip.
    #[default]
    Tip,
    /// Its other end.
    Butt,
    /// The hand itself.
    Hand,
}

/// Where a thrower holds the victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grip {
    /// Nowhere: the victim follows the throw's `lift`.
    None,
    /// The head.
    Head,
    /// The collar.
    Neck,
    /// The ribs.
    Chest,
    /// The belt.
    Waist,
    /// The lead wrist.
    Wrist,
    /// The lead ankle.
    Ankle,
}

/// How an animation arrives at a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ease {
    /// Slow at both ends.
    Smooth,
    /// At an even speed.
    Linear,
    /// Lingers, then snaps into the key.
    In,
    /// Leaves at once, then settles into the key.
    Out,
}

/// Where the body is, facing right. Angles are in degrees. What is left out stays as it is in `from`,
/// or else in the key before. Write it for a body of the generic build: it is fitted to each fighter's limbs.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pose {
    /// In an animation, when the pose is reached. A move's startup runs from 0 to 1, its active frames
    /// from 1 to 2 and its recovery from 2 to 3. Its hits are spread evenly over the active part,
    /// so the second of two lands at 1.5. A state runs from 0 to 1.
    pub at: Option<Bounded<0, 3>>,
    /// In an animation, how the pose is reached. The default is `in` for a move's key at 1, else `smooth`.
    pub ease: Option<Ease>,
    /// The named pose to start from.
    pub from: Option<String>,
    /// The hip, from the fighter's origin on the floor. Standing straight, it is at `[0, 93]`.
    pub hip: Option<Point>,
    /// The spine's tilt forward.
    pub lean: Option<Number>,
    /// The spine's curl: above 0 it hunches, below 0 it arches.
    pub bend: Option<Bounded<-120, 120>>,
    /// 1 brings the rear shoulder to the front; -1 opens the chest.
    pub twist: Option<Bounded<-1, 1>>,
    /// The head's tilt: 0 looks level, and above 0 looks down.
    pub head: Option<Number>,
    /// The lead wrist, from the base of the neck.
    pub lead_hand: Option<Point>,
    /// The rear wrist, from the base of the neck.
    pub rear_hand: Option<Point>,
    /// The lead heel, from the fighter's origin. At y = 0 it is planted.
    pub lead_foot: Option<Point>,
    /// The rear heel, from the fighter's origin. At y = 0 it is planted.
    pub rear_foot: Option<Point>,
    /// Which way the lead and rear elbows point: 1 as usual, 0 at the viewer, -1 the other way.
    pub elbows: Option<Row<Bounded<-1, 1>, 2>>,
    /// Which way the lead and rear knees point: 1 forward, 0 at the viewer, -1 backward.
    pub knees: Option<Row<Bounded<-1, 1>, 2>>,
    /// How far the lead and rear hands are bent up.
    pub wrists: Option<Row<Number, 2>>,
    /// How far the lead and rear toes are pulled up.
    pub toes: Option<Row<Number, 2>>,
    /// The whole body's roll forward around the hip, as in a somersault.
    pub spin: Option<Number>,
    /// The whole body's turn on the spot: at 180 it faces backward.
    pub turn: Option<Number>,
    /// How strongly the fighter's element burns on the striking limb.
    pub glow: Option<Fraction>,
    /// How strongly the body leaves after-images.
    pub blur: Option<Fraction>,
    /// Which hands are open.
    pub open: Option<OpenHands>,
    /// The expression.
    pub face: Option<Face>,
    /// What strikes, from this key on.
    pub strike: Option<StrikingPart>,
    /// What the lead and rear hands hold: a name in `props`, or `none`.
    pub props: Option<List<String, 2, 2>>,
    /// Which way each hand's prop points: 0 is forward and 90 is up. It then turns as the spine leans.
    pub prop_angles: Option<Row<Number, 2>>,
    /// The x at which each hand holds its prop.
    pub prop_grips: Option<Row<Number, 2>>,
    /// The free hand holds the prop too, this far along it from the other hand. 0 lets go, and so does
    /// a pose that places the free hand.
    pub both_hands: Option<Number>,
    /// What hits, when the striking hand holds a weapon.
    pub prop_end: Option<PropEnd>,
    /// The tags of the shapes and strands that are not drawn.
    pub hide: Option<List<String, 0, 16>>,
    /// How far the figure has sunk into the floor, which cuts it off.
    pub sink: Option<Bounded<0, 1000>>,
    /// How thickly the element's debris swirls round the body.
    pub swirl: Option<Fraction>,
    /// A name in `effects`, or `none`.
    pub effect: Option<String>,
    /// Where the effect is, from the fighter's origin.
    pub effect_at: Option<Point>,
    /// The effect's scale. It is 0 until a key gives it.
    pub effect_size: Option<Bounded<0, 6>>,
    /// In `hold`, the point of the victim that is kept in whatever `strike` names.
    pub grip: Option<Grip>,
}

/// Where the camera is during a move that has hit. What is left out stays as in the key before.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CameraKey {
    /// When it is reached, on the clock of the move's `keys`, or of its `hold` once it has caught.
    pub at: Bounded<0, 3>,
    /// How much larger the picture is. The default is 1.
    pub zoom: Option<Bounded<1, 3>>,
    /// The point that is enlarged, from the fighter's origin. The default is `[40, 100]`.
    pub focus: Option<Point>,
    /// How far the picture is tilted.
    pub tilt: Option<Bounded<-12, 12>>,
    /// How far the stage is darkened.
    pub dark: Option<Fraction>,
}

/// A list of keys in order of `at`. It starts and ends in `base`, unless it has keys there.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Animation {
    /// The pose that it leaves and returns to. The default is `stance`.
    pub base: Option<String>,
    /// How long a state plays when the rules give it no length. The default is 60.
    pub frames: Option<Bounded<1, 3600>>,
    /// Plays a state over and over, where it would stop on its last key.
    #[serde(default)]
    pub repeat: bool,
    /// The poses.
    pub keys: List<Pose, 1, 64>,
    /// For a throw that has caught: the grip runs from 0 to 1, the carry from 1 to 2, and the rest from 2 to 3.
    #[serde(default)]
    pub hold: List<Pose, 0, 64>,
    /// The opponent's poses in that throw, on the same clock, until they are let go at 2.
    #[serde(default)]
    pub victim: List<Pose, 0, 64>,
    /// The poses during a super's freeze, which runs from 0 to 1. The default is the move's wind-up.
    #[serde(default)]
    pub freeze: List<Pose, 0, 64>,
    /// The pose of the portrait behind a super's freeze. The default is the last pose of the freeze.
    pub cut_in: Option<Pose>,
    /// The camera, once the move has hit.
    #[serde(default)]
    pub camera: List<CameraKey, 0, 32>,
    /// Whether its last hit gets a finishing frame. By default, that of a super that is a single move does.
    pub finish: Option<bool>,
    /// The colour behind the finishing frame: a name in the palette. The default is `energy`.
    pub finish_color: Option<String>,
}
