//! Turns a Hindsight match into triangles.
//!
//! Nothing here opens a window or names a graphics library. Everything is drawn on a [`Canvas`],
//! whose triangles a client uploads as they are, or [`Picture`] fills in software.

mod canvas;

pub use canvas::{
    Align, Batch, Canvas, Color, Font, Paint, Picture, Polygon, Rect, TextStyle, Vertex,
};
pub use glam::{Affine2, Vec2, vec2};
