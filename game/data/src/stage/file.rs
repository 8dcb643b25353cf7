//! The keys of a stage file. The doc comments here are the help that editors show.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::look::{Bounded, Corners, Fraction, Length, List, Number, Point, Rgba, Row};

/// The scenery behind a match. Nothing here affects play.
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
    /// What the fighters stand on.
    pub floor: Floor,
    /// Groups of items by name, to place more than once. Each may use those above it.
    #[serde(default)]
    pub props: IndexMap<String, List<Item, 1, 256>>,
    /// Flat scenery, from far to near.
    #[serde(default)]
    pub layers: List<Layer, 0, 32>,
    /// Things in the air.
    #[serde(default)]
    pub weather: List<Weather, 0, 8>,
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
    /// The width and depth of a tile.
    pub tile: Row<Bounded<20, 10_000>, 2>,
    /// The colour of the joints between tiles.
    pub joints: Rgba,
    /// A colour that some tiles are tinted with, each by a different amount.
    pub wear: Option<Rgba>,
    /// Shifts every other row by half a tile, like bricks.
    #[serde(default)]
    pub staggered: bool,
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
    /// What is on it, from back to front.
    pub items: List<Item, 1, 256>,
}

/// One thing in the scenery. It has one of `points`, `rect`, `oval`, `glow`, `ridge` and `prop`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Item {
    /// The corners of a polygon.
    pub points: Option<Corners>,
    /// `[left, bottom, width, height]`.
    pub rect: Option<Row<Number, 4>>,
    /// `[x, y, half width, half height]`.
    pub oval: Option<Row<Number, 4>>,
    /// An oval that fades toward its edge.
    pub glow: Option<Row<Number, 4>>,
    /// Hills across the layer's `repeat`: `[bottom, lowest valley, highest peak, peaks]`.
    pub ridge: Option<Row<Number, 4>>,
    /// A name in `props`.
    pub prop: Option<String>,
    /// Its colour. An item of a prop may leave it out, to take that of the item that places the prop.
    pub color: Option<Rgba>,
    /// The colour at its bottom, for a gradient.
    pub below: Option<Rgba>,
    /// Adds its colour to what is behind it, as light does.
    #[serde(default)]
    pub shine: bool,
    /// How much corners are rounded, from 0 to 1.
    #[serde(default)]
    pub round: Fraction,
    /// Draws the shape's edge as a line this wide. A line of `points` stays open.
    pub line: Option<Bounded<0, 100>>,
    /// Adds the mirror image of `points` about x = 0, so that half a symmetric shape is enough.
    #[serde(default)]
    pub mirror: bool,
    /// Where copies go. Each is `[x, y]` or `[x, y, scale]`, and a scale below 0 flips it.
    pub at: Option<List<List<Number, 2, 3>, 1, 256>>,
    /// Makes each copy a grid: `[columns, rows, step in x, step in y]`.
    pub grid: Option<Row<Number, 4>>,
    /// The share of the copies that are kept, picked at random. The default is 1.
    pub chance: Option<Fraction>,
    /// Swings each copy about its origin by this many degrees.
    #[serde(default)]
    pub sway: Number,
    /// Moves each copy to and fro by this much.
    #[serde(default)]
    pub bob: Point,
    /// Turns each copy by this many degrees a second.
    #[serde(default)]
    pub spin: Number,
    /// Dims each copy by up to this share, and back.
    #[serde(default)]
    pub flicker: Fraction,
    /// The frames that one sway, bob or flicker takes. The default is 180.
    pub period: Option<Length>,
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
}
