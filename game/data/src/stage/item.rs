//! The keys of one item of a stage's scenery. The doc comments here are the help that editors show.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::look::{Bounded, Corners, Fraction, Length, List, Number, Point, Rgba, Row};

/// One thing in the scenery. It has one of `points`, `rect`, `oval`, `glow`, `ridge`, `prop` and
/// `one_of`.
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
    /// Names in `props`, which the copies take in turn.
    pub one_of: Option<List<String, 1, 16>>,
    /// A name in `palette`, in place of `color`. The copies take its colours in turn.
    pub paint: Option<String>,
    /// Its colour. An item of a prop may leave it out, to take that of the item that places the prop.
    pub color: Option<Rgba>,
    /// The colour at its bottom, for a gradient.
    pub below: Option<Rgba>,
    /// How much darker than its colour it is, from 0 to 1: `[at the top, at the bottom]`.
    pub shade: Option<Row<Fraction, 2>>,
    /// Keeps its own colour through haze and the last round's tint, as a lamp does.
    #[serde(default)]
    pub lit: bool,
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
    /// The frames that one sway, bob, flicker, travel or growth takes. The default is 180.
    pub period: Option<Length>,
    /// Turns each copy about its origin by this many degrees, anticlockwise.
    #[serde(default)]
    pub turn: Number,
    /// Each copy fades in, moves this far, fades out and starts again, as steam does.
    pub travel: Option<Point>,
    /// Each copy fades in, grows to this many times its size, fades out and starts again.
    pub grow: Option<Bounded<0, 100>>,
    /// Slides each copy sideways toward the fighters by up to this much, as a face that follows them.
    #[serde(default)]
    pub watch: Number,
    /// How it differs after a heavy hit, a super or a K.O.
    pub cheer: Option<Change>,
    /// How it differs in the last round.
    pub last_round: Option<Change>,
    /// When it shows. The default is always.
    #[serde(default)]
    pub when: When,
    /// How strongly the floor mirrors it on high quality. It is for the items of `layers`.
    #[serde(default)]
    pub reflect: Fraction,
    /// Leaves it out on low quality, and out of reflections.
    #[serde(default)]
    pub detail: bool,
}

impl Item {
    /// The props that its copies take in turn: that of `prop`, or those of `one_of`.
    pub fn prop_names(&self) -> impl Iterator<Item = &str> {
        let several = self.one_of.iter().flat_map(|names| names.iter());
        self.prop.iter().chain(several).map(String::as_str)
    }
}

/// How an item differs while the crowd cheers, or in the last round.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Change {
    /// Moves each copy by this much.
    #[serde(default, rename = "move")]
    pub shift: Point,
    /// Turns each copy about its origin by this many degrees, anticlockwise.
    #[serde(default)]
    pub turn: Number,
    /// Multiplies each copy's width and height by these.
    pub scale: Option<Row<Bounded<0, 100>, 2>>,
    /// Swings each copy by this many degrees, on top of its own `sway`.
    #[serde(default)]
    pub sway: Number,
    /// Moves each copy to and fro by this much, on top of its own `bob`.
    #[serde(default)]
    pub bob: Point,
    /// The frames that this sway or bob takes. The default is 30.
    pub period: Option<Length>,
    /// Its colour.
    pub color: Option<Rgba>,
}

/// The times at which something shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum When {
    /// All the time.
    #[default]
    Always,
    /// While it is not cheering.
    Calm,
    /// While it cheers a heavy hit, a super or a K.O.
    Cheer,
    /// After a super or a K.O.
    Super,
    /// After a K.O.
    Ko,
    /// Before the last round.
    EarlyRounds,
    /// In the last round.
    LastRound,
}
