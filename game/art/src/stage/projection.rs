//! The camera's perspective: where things at each distance land on the canvas.
//!
//! A distance is given as a *parallax*: 0 at the horizon, 1 at the fighters, and more in front of them.

use glam::{Affine2, Vec2, vec2};

/// Canvas units to a world unit, at the closest that the camera comes.
pub(crate) const MAX_ZOOM: f32 = 2.0;
/// The canvas y of the fighters' feet, while the camera is not lifted.
pub(crate) const FLOOR_LINE: f32 = 646.0;
/// The camera's height over the floor, in world units, while it is not lifted.
const EYE_HEIGHT: f32 = 104.0;
/// From the camera to the fighters at the closest zoom, in world units.
pub(super) const CAMERA_DISTANCE: f32 = 520.0;
/// What is nearer to the camera than this share of that distance is drawn as if it were this near.
/// It is far below the screen either way.
const MIN_DISTANCE: f32 = 0.25;

/// Where the camera is on one displayed frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Projection {
    /// The world x in the middle of the screen.
    pub(crate) x: f32,
    /// How far the camera has risen to follow a jump.
    pub(crate) lift: f32,
    /// Canvas units to a world unit, at the fighters.
    pub(crate) zoom: f32,
    /// The canvas's width.
    pub(crate) width: f32,
}

impl Projection {
    /// The canvas y of the horizon.
    pub(super) fn horizon(&self) -> f32 {
        FLOOR_LINE - EYE_HEIGHT * self.zoom
    }

    pub(super) fn eye_height(&self) -> f32 {
        EYE_HEIGHT + self.lift
    }

    /// Canvas units to a unit of a layer. Zooming out shrinks near layers more than far ones.
    pub(super) fn layer_scale(&self, parallax: f32) -> f32 {
        MAX_ZOOM / (parallax * MAX_ZOOM / self.zoom + 1.0 - parallax)
    }

    /// The canvas y of the ground at this parallax.
    pub(super) fn ground(&self, parallax: f32) -> f32 {
        self.floor_point(0.0, parallax * self.layer_scale(parallax)).y
    }

    pub(super) fn layer_to_canvas(&self, parallax: f32) -> Affine2 {
        let scale = self.layer_scale(parallax);
        let origin = self.floor_point(0.0, parallax * scale);
        Affine2::from_scale_angle_translation(vec2(scale, -scale), 0.0, origin)
    }

    pub(crate) fn world_to_canvas(&self) -> Affine2 {
        self.layer_to_canvas(1.0)
    }

    /// Canvas units to a world unit, at `depth` world units behind the fighters.
    pub(super) fn scale_at(&self, depth: f32) -> f32 {
        MAX_ZOOM / (MAX_ZOOM / self.zoom + depth / CAMERA_DISTANCE).max(MIN_DISTANCE)
    }

    /// Where the floor at world `x` is, at the distance where a world unit is `scale` canvas units.
    pub(super) fn floor_point(&self, x: f32, scale: f32) -> Vec2 {
        vec2(self.width / 2.0 + (x - self.x) * scale, self.horizon() + self.eye_height() * scale)
    }
}
