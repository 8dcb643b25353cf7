//! Turns a Hindsight match into triangles.
//!
//! Nothing here opens a window or names a graphics library. [`ArtAssets`] holds the looks and the
//! stages, a [`MatchView`] follows a match, and both draw on a [`Canvas`]. A client uploads the
//! canvas's triangles as they are, or [`Picture`] rasterises them in software.
//!
//! There are three coordinate spaces:
//!
//! - The *canvas* is 720 units tall, with y down.
//! - The *world* is the simulation's, with y up from the floor.
//! - A *fighter's space* is the world with its origin between the fighter's feet and +x forward.
//!
//! A time is in the simulation's frames, and may be a fraction, unless its name says seconds.

mod assets;
mod canvas;
mod compat;
mod convert;
mod curve;
mod effects;
mod figure;
mod filmstrip;
mod hud;
mod look_check;
mod math;
mod model;
mod overlay;
mod random;
mod sheet;
mod stage;
pub mod theme;
mod view;

pub use assets::{ArtAssets, StageInfo};
use canvas::Polygon;
pub use canvas::{
    Align, Batch, Canvas, Color, Font, Paint, Picture, Rect, TextStyle, Vertex, has_missed_letter,
    search_fonts_in_background,
};
#[doc(hidden)]
pub use compat::*;
pub use figure::{Joint, KeyPose, MoveKeys};
pub use filmstrip::{Clip, StripError, StripOptions, filmstrip};
pub use glam::{Affine2, Vec2, vec2};
pub use look_check::check_look;
pub use model::{MenuAnimation, Model, Overlay};
pub use overlay::BoxColors;
pub use sheet::{contact_sheet, contact_sheet_with_table};
pub use stage::stage_sheet;
pub use view::{MatchView, Quality, ViewOptions};
