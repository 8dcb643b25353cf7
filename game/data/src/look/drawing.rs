//! Moving drawings: what elements, projectiles and the effects of a pose are made of.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Bounded, Corners, Fraction, List, Number, Point, Row};

/// Pieces, from back to front.
pub type Drawing = List<Piece, 0, 64>;
/// A count of frames.
pub type Frames = Bounded<0, 3600>;

/// One shape of a drawing. It has one of `points`, `oval`, `glow`, `arc`, `flame` and `rock`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Piece {
    /// A name in the palette. The default is `energy`.
    pub color: Option<String>,
    /// From 0, which is invisible, to 1.
    pub opacity: Option<Fraction>,
    /// The corners of a polygon, or of a line.
    pub points: Option<Corners>,
    /// `[x, y, half width, half height]`.
    pub oval: Option<Row<Number, 4>>,
    /// A light that fades toward its edge: `[x, y, half width, half height]`.
    pub glow: Option<Row<Number, 4>>,
    /// Part of an oval's edge, pointed at both ends: `[x, y, half width, half height, from, to]`, in degrees.
    pub arc: Option<Row<Number, 6>>,
    /// A flame in the `energy` colours, with its tongues behind it: `[x, y, radius, length]`.
    pub flame: Option<Row<Number, 4>>,
    /// A lit, outlined rock: `[x, y, radius]`.
    pub rock: Option<Row<Number, 3>>,
    /// How much corners are rounded, from 0 to 1. The default is 1.
    pub round: Option<Fraction>,
    /// Draws `points` as a brush stroke this wide. It is also the width of an `arc`.
    pub line: Option<Bounded<0, 200>>,
    /// Gives a polygon or an oval an outline.
    #[serde(default)]
    pub outline: bool,
    /// The point that it turns, flaps and pulses about. The default is the origin.
    pub pivot: Option<Point>,
    /// Turns it by this many degrees a frame.
    pub spin: Option<Number>,
    /// Swings it to and fro by this angle.
    pub sway: Option<Number>,
    /// Scales its height to this factor and back, as a wing beats. Below 0, it turns over.
    pub flap: Option<Bounded<-4, 4>>,
    /// Grows and shrinks it by this share.
    pub pulse: Option<Fraction>,
    /// Moves it to and fro by this much.
    pub bob: Option<Point>,
    /// The frames that one sway, flap, pulse or bob takes. The default is 20.
    pub period: Option<Bounded<1, 3600>>,
    /// How far through that period it starts.
    #[serde(default)]
    pub phase: Fraction,
    /// Makes the corners of a line jump about by this much, as lightning does.
    pub jitter: Option<Bounded<0, 200>>,
    /// Shows it only from the first of these frames of the drawing's life until the second.
    pub during: Option<Row<Frames, 2>>,
    /// Starts that count again after this many frames, for a flip book.
    pub every: Option<Bounded<1, 3600>>,
    /// A line is painted from its start to its end over this many frames.
    pub paint: Option<Frames>,
    /// It fades out between these frames of the drawing's life.
    pub fade: Option<Row<Frames, 2>>,
    /// Draws it many times, as particles.
    pub stream: Option<Stream>,
}

/// Copies of a piece that drift away, shrink, and start again.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Stream {
    /// How many there are at once.
    pub count: Bounded<1, 24>,
    /// How far each travels.
    pub to: Point,
    /// How far to each side of the origin one may start.
    pub spread: Option<Point>,
    /// About how long each lasts. The default is 18.
    pub frames: Option<Bounded<1, 600>>,
}

/// What a fighter's special moves are made of. Each drawing moves toward +x.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ElementLook {
    /// Round a glowing limb, for a radius of 20.
    pub aura: Drawing,
    /// A projectile that has no shapes of its own, for a radius of 20.
    pub projectile: Drawing,
    /// One of the bits that a hit throws off, for a radius of 10.
    pub debris: Drawing,
    /// One of the columns that a shock wave raises: 40 wide and 100 tall, standing on the origin.
    pub column: Drawing,
    /// How much it rises, as fire does. Below 0, debris falls.
    pub rise: Bounded<-2, 2>,
    /// Whether a tall projectile is a wall of columns, and not a stack of projectiles.
    pub walls: bool,
}

/// A projectile's own shapes, in world units from the middle of its box, flying toward +x.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ProjectileLook {
    /// As it flies.
    pub flying: Drawing,
    /// While it waits out its delay, or lies as a trap.
    pub waiting: Drawing,
    /// Whether it points the way that it is going.
    pub turns: bool,
    /// Whether it grows to its size as it is fired.
    pub grows: bool,
    /// Whether it is drawn behind the fighters.
    pub behind: bool,
}

impl Default for ProjectileLook {
    fn default() -> Self {
        Self {
            flying: Drawing::default(),
            waiting: Drawing::default(),
            turns: true,
            grows: true,
            behind: false,
        }
    }
}

/// What a pose's `effect` shows.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PoseEffect {
    /// Drawn behind the fighter.
    pub behind: Drawing,
    /// Drawn in front of the fighter.
    pub front: Drawing,
}
