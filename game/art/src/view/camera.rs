//! Follows the fighters, and shakes.

use glam::{Affine2, Vec2, vec2};

use crate::Canvas;
use crate::curve::{approach, ramp};
use crate::stage::{CLOSEST, FLOOR_LINE, Lens};

/// Room kept behind each fighter's origin, in world units.
const MARGIN: f32 = 105.0;
/// How far past a wall the camera may look, so that a cornered fighter is seen whole.
const PAST_WALL: f32 = 45.0;
/// The least room over the highest head, in canvas units. A jump may pass behind the health bars.
const HEADROOM: f32 = 56.0;
/// The most that the camera rises, which keeps feet on the floor in view.
const MOST_LIFT: f32 = 26.0;
/// The camera starts to slow this far before the end of its travel, in world units.
const BRAKING: f32 = 45.0;

/// What the camera must show, in world units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Subject {
    pub(super) x: f32,
    pub(super) apart: f32,
    pub(super) top: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Camera {
    subject: Option<Subject>,
    wall: f32,
    /// How hard it is shaking, in canvas units.
    shake: f32,
}

impl Camera {
    pub(super) fn follow(&mut self, wanted: Subject, wall: f32, frames: f32) {
        let subject = self.subject.get_or_insert(wanted);
        // It pulls back quickly, so that nobody leaves the screen, and closes in slowly.
        let chase = |shown: &mut f32, wanted: f32, closing: f32| {
            *shown +=
                (wanted - *shown) * approach(frames, if wanted > *shown { 4.0 } else { closing });
        };
        chase(&mut subject.x, wanted.x, 4.0);
        chase(&mut subject.apart, wanted.apart, 14.0);
        chase(&mut subject.top, wanted.top, 9.0);
        self.wall = wall;
        self.shake *= 1.0 - approach(frames, 3.5);
    }

    pub(super) fn jolt(&mut self, strength: f32) {
        self.shake = self.shake.max(strength);
    }

    pub(super) fn x(&self) -> f32 {
        self.subject.map_or(0.0, |subject| subject.x)
    }

    pub(super) fn lens(&self, width: f32) -> Lens {
        let Subject { x, apart, top } = self.subject.unwrap_or_default();
        let lift = MOST_LIFT * ramp(top, 250.0, 360.0);
        let fits_wide = width / (apart + MARGIN * 2.0);
        let fits_tall = ((FLOOR_LINE - HEADROOM) / (top - lift).max(1.0)).max(CLOSEST * 0.75);
        let zoom = CLOSEST.min(fits_wide).min(fits_tall).max(0.05);
        let limit = (self.wall + PAST_WALL - width / zoom / 2.0).max(0.0);
        Lens { x: ease_into(x, limit), lift, zoom, width }
    }

    /// Moves the whole picture. `time` is in frames.
    pub(super) fn shaken(&self, time: f32) -> Affine2 {
        Affine2::from_translation(vec2((time * 2.3).sin(), (time * 1.7).cos()) * self.shake)
    }
}

/// Keeps `x` within `limit` either way, with no jolt on arriving there.
fn ease_into(x: f32, limit: f32) -> f32 {
    let braking = BRAKING.min(limit).max(f32::EPSILON);
    let reach = x.abs().min(limit + braking);
    let braked = (reach - (limit - braking)).max(0.0);
    (reach - braked * braked / (4.0 * braking)).copysign(x)
}

/// Enlarges the whole picture around `focus`, which is drawn toward the middle as far as the picture's edges allow.
pub(super) fn close_up(width: f32, focus: Vec2, scale: f32) -> Affine2 {
    let size = vec2(width, Canvas::HEIGHT);
    let pull = ramp(scale, 1.0, 2.0);
    let shift = focus.lerp(size / 2.0, pull) - focus * scale;
    Affine2::from_scale_angle_translation(
        Vec2::splat(scale),
        0.0,
        shift.clamp(size * (1.0 - scale).min(0.0), Vec2::ZERO),
    )
}
