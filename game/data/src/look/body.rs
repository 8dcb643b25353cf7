//! A fighter's proportions, and the shapes that are drawn on its bones.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bounded, Corners, Face, Fraction, Length, List, Number, Point, Row};

/// The lengths of the bones. Each one left out is the generic fighter's, who stands 180 tall.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Build {
    /// The whole figure's size, in percent. Everything else in the file is written for 100.
    pub size: Option<Bounded<25, 400>>,
    /// The head's size, in percent.
    pub head: Option<Bounded<25, 400>>,
    /// From the top of the spine to the head.
    pub neck: Option<Length>,
    /// From the hip to the neck.
    pub spine: Option<Length>,
    /// From the spine to the side of the chest. Shapes inside this slide round as the torso twists.
    pub chest: Option<Length>,
    /// From the spine to each shoulder.
    pub shoulders: Option<Length>,
    /// From the spine to each hip joint.
    pub hips: Option<Length>,
    /// From the shoulder to the elbow.
    pub upper_arm: Option<Length>,
    /// From the elbow to the wrist.
    pub forearm: Option<Length>,
    /// From the wrist to the knuckles. Hand shapes are drawn for 12, and grow with it.
    pub hand: Option<Length>,
    /// From the hip to the knee.
    pub thigh: Option<Length>,
    /// From the knee to the ankle.
    pub shin: Option<Length>,
    /// From the ankle to the toes. Foot shapes are drawn for 20, with the sole 8 below the ankle, and grow with it.
    pub foot: Option<Length>,
    /// The ground covered by a step of each foot, when walking.
    pub stride: Option<Length>,
}

/// A part of the body that carries a list of shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename = "Part", rename_all = "snake_case")]
pub enum BodyPart {
    /// Behind the torso. x runs up the neck.
    Neck,
    /// From the hip: x is forward, y is up the spine.
    Torso,
    /// As the torso, but in front of both legs: belts and skirts.
    Waist,
    /// From the top of the neck: x is forward, y is up.
    Head,
    /// As the head, and over it.
    Face,
    /// As the head, and over the face.
    Hair,
    /// From the shoulder: x runs down the bone, y is toward the biceps.
    UpperArm,
    /// From the elbow.
    Forearm,
    /// From the wrist, when the hand is closed: x is toward the knuckles, y toward the thumb.
    Fist,
    /// As the fist, when the hand is open.
    Palm,
    /// From the hip: x runs down the bone, y is toward the kneecap.
    Thigh,
    /// From the knee.
    Shin,
    /// From the ankle: x is toward the toes, y is up.
    Foot,
}

/// One of two arms or legs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename = "Flank", rename_all = "snake_case")]
pub enum LimbSide {
    /// Nearer to the opponent, and drawn behind the torso.
    Lead,
    /// Further from the opponent, and drawn in front of the torso.
    Rear,
}

/// A patch of colour on a bone. It has one of `profile`, `points` and `oval`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Shape {
    /// A name in the palette.
    pub color: String,
    /// Rows of `[along, front, back]`: a place on the bone, from 0 to 1, and the width to each side there.
    pub profile: Option<List<Row<Number, 3>, 2, 32>>,
    /// The corners.
    pub points: Option<Corners>,
    /// `[x, y, half width, half height]`.
    pub oval: Option<Row<Number, 4>>,
    /// How much corners are rounded, from 0 to 1. The default is 1.
    pub round: Option<Fraction>,
    /// Draws `points` as a brush stroke this wide, not as a polygon.
    pub line: Option<Bounded<0, 50>>,
    /// A marking: it has no outline and no shading.
    #[serde(default)]
    pub flat: bool,
    /// Puts a limb's shape on this limb alone.
    pub only: Option<LimbSide>,
    /// Shows the shape with these faces alone.
    #[serde(default)]
    pub when: Vec<Face>,
    /// A name by which a pose can `hide` it.
    pub tag: Option<String>,
}

/// What a strand hangs from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Anchor {
    /// The head.
    Head,
    /// The torso.
    Torso,
}

/// Hair or cloth that trails behind the fighter.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Strand {
    /// A name in the palette.
    pub color: String,
    /// What it hangs from.
    pub on: Anchor,
    /// Where it is fixed, in the coordinates of that part.
    pub at: Point,
    /// From there to its tip, if it were stiff.
    pub reach: Point,
    /// Its width at even steps from root to tip.
    pub widths: List<Bounded<0, 100>, 2, 16>,
    /// 0 streams in the breeze and 1 hangs straight down.
    #[serde(default)]
    pub weight: Fraction,
    /// Draws it over the legs and torso, not behind everything.
    #[serde(default)]
    pub front: bool,
    /// A name by which a pose can `hide` it.
    pub tag: Option<String>,
}

/// A strand that hangs from a sleeve or a prop.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Streamer {
    /// A name in the palette.
    pub color: String,
    /// Where it is fixed, in the coordinates of the forearm or the prop.
    pub at: Point,
    /// From there to its tip, if it were stiff.
    pub reach: Point,
    /// Its width at even steps from root to tip.
    pub widths: List<Bounded<0, 100>, 2, 16>,
    /// 0 streams in the breeze and 1 hangs straight down.
    #[serde(default)]
    pub weight: Fraction,
}

/// A weapon, or anything else that a hand can hold. The hand is at its origin, and it points along +x.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Prop {
    /// Its shapes, from back to front. A `profile` runs from the origin to x = 100.
    pub shapes: List<Shape, 1, 64>,
    /// The x of the end that hits. With one, a blow of the hand that holds it puts this end in the hitbox.
    pub tip: Option<Bounded<0, 1000>>,
    /// The x of its other end.
    pub butt: Option<Bounded<-1000, 0>>,
    /// Whether it may slide through the hand to meet a hitbox, as a staff does.
    #[serde(default)]
    pub slides: bool,
    /// Whether the hand may be open round it. Otherwise it makes a fist.
    #[serde(default)]
    pub open_hand: bool,
    /// What trails from it.
    #[serde(default)]
    pub streamers: List<Streamer, 0, 4>,
}
