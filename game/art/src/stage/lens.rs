//! Perspective: where the camera puts things at each distance.

use glam::{Affine2, Vec2, vec2};

/// Canvas units to a world unit, at the closest that the camera comes.
pub(crate) const CLOSEST: f32 = 2.0;
/// The height on the canvas of the fighters' feet.
pub(crate) const FLOOR_LINE: f32 = 646.0;
/// The camera's height over the floor.
const EYE: f32 = 104.0;

/// A camera's place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lens {
    /// The world x in the middle of the screen.
    pub(crate) x: f32,
    /// How far it has risen to follow a jump.
    pub(crate) lift: f32,
    /// Canvas units to a world unit, at the fighters.
    pub(crate) zoom: f32,
    /// The canvas's width.
    pub(crate) width: f32,
}

impl Lens {
    pub(crate) fn horizon(&self) -> f32 {
        FLOOR_LINE - EYE * self.zoom
    }

    pub(crate) fn eye(&self) -> f32 {
        EYE + self.lift
    }

    /// How large a layer is drawn. Pulling back shrinks near things more than far ones.
    pub(crate) fn scale(&self, parallax: f32) -> f32 {
        CLOSEST / (parallax * CLOSEST / self.zoom + 1.0 - parallax)
    }

    /// From a layer to the canvas. The world is the layer whose parallax is 1.
    pub(crate) fn layer(&self, parallax: f32) -> Affine2 {
        let scale = self.scale(parallax);
        let origin = self.ground(0.0, parallax * scale);
        Affine2::from_scale_angle_translation(vec2(scale, -scale), 0.0, origin)
    }

    /// Where the floor at world `x` is, at the distance where a world unit is `size` canvas units.
    pub(crate) fn ground(&self, x: f32, size: f32) -> Vec2 {
        vec2(self.width / 2.0 + (x - self.x) * size, self.horizon() + self.eye() * size)
    }
}
