//! The keys of a stage file. The doc comments here are the help that editors show.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::value::{self, F32Deserializer};

use super::{Item, When};
use crate::look::{Bounded, Fraction, List, Number, Point, Rgba, Row};

const DEFAULT_TILE_SIDE: f32 = 100.0;

/// The scenery around a match. Nothing here affects play.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Stage {
    /// The name on screen.
    pub name: String,
    /// Its place in stage select. Those with none come last.
    pub order: Option<u16>,
    /// The id of the track that plays here.
    pub music: Option<String>,
    /// A room for practice, which is not picked at random.
    #[serde(default)]
    pub training: bool,
    /// The colour of the light on the fighters. The default is white.
    pub light: Option<Rgba>,
    /// The colour of the light that catches their backs. The default is none.
    pub rim: Option<Rgba>,
    /// The sky's colours, at even steps from the top of the screen down to the horizon.
    pub sky: List<Rgba, 1, 16>,
    /// The parallax at which the sky ends, if layers hide all of it below there. That saves filling
    /// pixels twice. The default is the floor's `edge`.
    pub sky_edge: Option<Fraction>,
    /// What the fighters stand on.
    pub floor: Floor,
    /// How far a curve's straight segments may be from the curve: `[on high quality, on low]`. More
    /// takes fewer triangles.
    pub tolerance: Option<Row<Bounded<5, 500, 100>, 2>>,
    /// Lists of colours by name, for an item's `paint`.
    #[serde(default)]
    pub palette: IndexMap<String, List<Rgba, 1, 16>>,
    /// Groups of items by name, to place more than once. Each may use those above it.
    #[serde(default)]
    pub props: IndexMap<String, List<Item, 1, 256>>,
    /// Flat scenery, from far to near.
    #[serde(default)]
    pub layers: List<Layer, 0, 32>,
    /// Things in the air.
    #[serde(default)]
    pub weather: List<Weather, 0, 8>,
    /// Flat scenery in front of the fighters, from far to near.
    #[serde(default)]
    pub foreground: List<ForegroundLayer, 0, 8>,
    /// How the light changes in the last round.
    #[serde(default)]
    pub last_round: LastRound,
}

/// The light of the last round. What is left out stays as it was.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LastRound {
    /// The sky's colours, as many as in `sky`.
    pub sky: Option<List<Rgba, 1, 16>>,
    /// The colour of the light on the fighters.
    pub light: Option<Rgba>,
    /// The colour of the light that catches their backs.
    pub rim: Option<Rgba>,
    /// The colour of the light on the floor, and on every item that is not `lit` and does not `shine`.
    pub tint: Option<Rgba>,
}

/// A level floor, drawn in perspective.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Floor {
    /// The parallax of its far edge. Layers with at least this much stand on it.
    pub edge: Fraction,
    /// Its colours, at even steps from the far edge to the bottom of the screen.
    pub colors: List<Rgba, 1, 8>,
    /// The width and depth of a tile. The default is 100 by 100.
    #[serde(default = "default_tile")]
    pub tile: Row<Bounded<20, 10_000>, 2>,
    /// The colour of the joints between tiles. The default is none, for a floor with no tiles.
    #[serde(default = "invisible")]
    pub joints: Rgba,
    /// A colour that some tiles are tinted with, each by a different amount.
    pub wear: Option<Rgba>,
    /// Shifts every other row by half a tile, like bricks.
    #[serde(default)]
    pub staggered: bool,
    /// Shapes that lie flat on it, from the lowest to the highest.
    #[serde(default)]
    pub marks: List<Marks, 0, 16>,
}

fn default_tile() -> Row<Bounded<20, 10_000>, 2> {
    let side = F32Deserializer::<value::Error>::new(DEFAULT_TILE_SIDE);
    Row([Bounded::deserialize(side).expect("the default is within the bounds"); 2])
}

fn invisible() -> Rgba {
    Rgba::try_from("#00000000".to_owned()).expect("this is a colour")
}

/// Items that lie on the floor. x is the world's, and y is the distance behind the fighters.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Marks {
    /// Repeats them to both sides at this distance.
    pub repeat: Option<Bounded<100, 10_000>>,
    /// Slides repeating marks by this much a second.
    #[serde(default)]
    pub drift: Number,
    /// Leaves them out on low quality.
    #[serde(default)]
    pub detail: bool,
    /// The items, from the lowest to the highest.
    pub items: List<Item, 1, 256>,
}

/// Scenery in front of the fighters. What would hide them fades.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ForegroundLayer {
    /// How much it moves with the camera. At 1.36, its ground is the bottom of the screen.
    pub parallax: Bounded<1, 2>,
    /// Repeats the layer to both sides at this distance.
    pub repeat: Option<Bounded<100, 10_000>>,
    /// Slides a repeating layer by this much a second.
    #[serde(default)]
    pub drift: Number,
    /// Leaves the layer out on low quality.
    #[serde(default)]
    pub detail: bool,
    /// A colour that its items are mixed with, by as much as the colour's opacity.
    pub haze: Option<Rgba>,
    /// What is on it, from back to front.
    pub items: List<Item, 1, 256>,
}

/// Scenery at one distance. y = 0 is the ground at that distance, and the screen is 640 wide at 16:9.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Layer {
    /// How much it moves with the camera: 0 is as far as the sky, and 1 as near as the fighters.
    pub parallax: Fraction,
    /// Repeats the layer to both sides at this distance, so that no screen is too wide for it.
    pub repeat: Option<Bounded<100, 10_000>>,
    /// Slides a repeating layer by this much a second.
    #[serde(default)]
    pub drift: Number,
    /// Leaves the layer out on low quality.
    #[serde(default)]
    pub detail: bool,
    /// A colour that its items are mixed with, by as much as the colour's opacity.
    pub haze: Option<Rgba>,
    /// What is on it, from back to front.
    pub items: List<Item, 1, 256>,
}

/// Petals, rain, snow or sparks.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Weather {
    /// How many are on a 16:9 screen.
    pub count: Bounded<0, 300>,
    /// Their colour.
    pub color: Rgba,
    /// The length and width of the nearest.
    pub size: Row<Bounded<0, 200>, 2>,
    /// How far the nearest go in a second.
    pub speed: Point,
    /// How far they wander from a straight line. Those that do also tumble.
    #[serde(default)]
    pub flutter: Bounded<0, 200>,
    /// When they show. The default is always.
    #[serde(default)]
    pub when: When,
}
