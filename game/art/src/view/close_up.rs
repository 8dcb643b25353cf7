//! Follows the camera keys of a move, and turns a shot into a transform of the picture.

use glam::{Affine2, Vec2, vec2};
use hindsight_sim::Side;

use crate::Canvas;
use crate::figure::Shot;
use crate::math::{approach, ramp};

/// In frames. It is short, so that the whole picture is back before the opponent can act.
const HALF_LIFE: f32 = 2.6;
/// A shot that enlarges the picture less than this may jump to a new focus unseen.
const UNSEEN_ZOOM: f32 = 1.01;
/// The camera pans by up to this far, in world units, and does all of that from this zoom on.
const MAX_PAN: f32 = 240.0;
const FULL_PAN_ZOOM: f32 = 1.25;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CloseUp {
    /// The shot on screen, with its focus in the world.
    pub(super) shot: Shot,
    /// Whose move last asked for one.
    pub(super) by: Option<Side>,
}

impl CloseUp {
    pub(super) fn follow(&mut self, wanted: Option<(Side, Shot)>, frames: f32) {
        self.by = wanted.map(|(by, _)| by).or(self.by);
        let rest = Shot { focus: self.shot.focus, ..Shot::default() };
        let wanted = wanted.map_or(rest, |(_, shot)| shot);
        if self.shot.zoom < UNSEEN_ZOOM {
            self.shot.focus = wanted.focus;
        }
        self.shot = self.shot.mix(wanted, approach(frames, HALF_LIFE));
    }

    /// How far the camera leaves its place, which is at world `x`, to face the focus. In a corner it
    /// must look past the wall, or the victim would be cut off.
    pub(super) fn pan(&self, x: f32) -> f32 {
        let wanted = (self.shot.focus.x - x).clamp(-MAX_PAN, MAX_PAN);
        wanted * ramp(self.shot.zoom, 1.0, FULL_PAN_ZOOM)
    }
}

/// Enlarges the whole picture around `focus`, which moves toward the middle as far as the picture's
/// edges allow, and then tilts it.
pub(super) fn transform(width: f32, focus: Vec2, scale: f32, tilt: f32) -> Affine2 {
    let size = vec2(width, Canvas::HEIGHT);
    let middle = size / 2.0;
    // A tilted picture must be this much larger to fill the corners.
    let cover = tilt.cos() + tilt.sin().abs() * size.max_element() / size.min_element().max(1.0);
    let scale = (scale / cover).max(1.0);
    // At twice the size, the focus would be right in the middle.
    let centering = ramp(scale, 1.0, 2.0);
    let shift = focus.lerp(middle, centering) - focus * scale;
    let shift = shift.clamp(size * (1.0 - scale), Vec2::ZERO);
    Affine2::from_scale_angle_translation(Vec2::splat(cover), tilt, middle)
        * Affine2::from_translation(-middle)
        * Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, shift)
}
