//! Turns a Hindsight match into triangles.
//!
//! Nothing here opens a window or names a graphics library. [`ArtAssets`] holds the looks and the
//! stages, a [`MatchView`] follows a match, and both draw on a [`Canvas`], whose triangles a client
//! uploads as they are, or [`Picture`] fills in software.

mod assets;
mod canvas;
mod compat;
mod curve;
mod effects;
mod figure;
mod hud;
mod model;
mod overlay;
mod sheet;
mod stage;
pub mod theme;
mod units;
mod view;

pub use assets::{ArtAssets, StageInfo};
use canvas::Polygon;
pub use canvas::{Align, Batch, Canvas, Color, Font, Paint, Picture, Rect, TextStyle, Vertex};
#[doc(hidden)]
pub use compat::*;
pub use glam::{Affine2, Vec2, vec2};
pub use model::{MenuAnimation, Model, Overlay};
pub use overlay::BoxColors;
pub use sheet::contact_sheet;
pub use view::{MatchView, Quality, ViewOptions};
