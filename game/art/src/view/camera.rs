//! The camera, which keeps both fighters on screen and shakes for heavy blows.

use glam::{Affine2, Vec2, vec2};
use hindsight_sim::data::{Mechanic, Weight};
use hindsight_sim::{Event, EventDetail, EventKind};

use crate::math::{approach, ramp};
use crate::stage::{FLOOR_LINE, MAX_ZOOM, Projection};

/// Room kept behind each fighter's origin, in world units.
const MARGIN: f32 = 105.0;
/// How far past a wall the camera may look, so that a cornered fighter is seen whole.
const PAST_WALL: f32 = 45.0;
/// The camera starts to slow this far before the end of its travel, in world units.
const BRAKING_DISTANCE: f32 = 45.0;
/// The least room over the highest head, in canvas units. A jump may overlap the health bars.
const HEADROOM: f32 = 56.0;
/// The camera rises while the highest head is between these heights. It rises only this far, which
/// keeps feet on the floor in view.
const LIFT_FROM: f32 = 250.0;
const LIFT_TO: f32 = 360.0;
const MAX_LIFT: f32 = 26.0;
/// A jump makes the camera zoom out no further than this.
const MIN_JUMP_ZOOM: f32 = MAX_ZOOM * 0.75;
/// Nothing makes it zoom out further than this, not even a window of no width.
const MIN_ZOOM: f32 = 0.05;

// Half-lives in frames. It zooms out quickly, so that nobody leaves the screen, and back in slowly.
const PAN_HALF_LIFE: f32 = 4.0;
const ZOOM_OUT_HALF_LIFE: f32 = 4.0;
const APPROACH_HALF_LIFE: f32 = 14.0;
const DESCENT_HALF_LIFE: f32 = 9.0;
const SHAKE_HALF_LIFE: f32 = 3.5;

// How far each event shakes the screen, in canvas units.
const KO_SHAKE: f32 = 14.0;
const SLAM_SHAKE: f32 = 11.0;
const HEAVY_HIT_SHAKE: f32 = 7.0;
const MEDIUM_HIT_SHAKE: f32 = 3.0;
const HEAVY_BLOCK_SHAKE: f32 = 2.0;
/// In radians a frame. They differ, so that the shake does not go round in a circle.
const SHAKE_RATES: Vec2 = vec2(2.3, 1.7);

/// What the camera must show, in world units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Target {
    /// Halfway between the fighters.
    pub(super) x: f32,
    /// The distance between them.
    pub(super) apart: f32,
    /// The height of the highest head.
    pub(super) top: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Camera {
    /// The target, smoothed. It is `None` until the first one, to which the camera cuts.
    smoothed: Option<Target>,
    /// The distance from mid-stage to each wall.
    wall: f32,
    /// How far it is shaking, in canvas units.
    shake: f32,
}

impl Camera {
    pub(super) fn follow(&mut self, target: Target, wall: f32, frames: f32) {
        let smoothed = self.smoothed.get_or_insert(target);
        let ease = |value: &mut f32, target: f32, rising: f32, falling: f32| {
            let half_life = if target > *value { rising } else { falling };
            *value += (target - *value) * approach(frames, half_life);
        };
        ease(&mut smoothed.x, target.x, PAN_HALF_LIFE, PAN_HALF_LIFE);
        ease(&mut smoothed.apart, target.apart, ZOOM_OUT_HALF_LIFE, APPROACH_HALF_LIFE);
        ease(&mut smoothed.top, target.top, ZOOM_OUT_HALF_LIFE, DESCENT_HALF_LIFE);
        self.wall = wall;
        self.shake *= 1.0 - approach(frames, SHAKE_HALF_LIFE);
    }

    /// `mechanic` is that of the move that caused the event.
    pub(super) fn shake_for(&mut self, event: &Event, mechanic: Option<Mechanic>) {
        let is_bounce = matches!(event.detail(), Some(EventDetail::Bounce(_)));
        let is_burst = mechanic == Some(Mechanic::Burst) && event.detail().is_none();
        let strength = match (event.kind, event.weight) {
            (EventKind::Knockdown, _) if is_bounce => HEAVY_HIT_SHAKE,
            (EventKind::Swing, _) if is_burst => SLAM_SHAKE,
            (EventKind::Blast, _) if mechanic == Some(Mechanic::PushBlock) => MEDIUM_HIT_SHAKE,
            (EventKind::Ko, _) => KO_SHAKE,
            (EventKind::Slam { .. } | EventKind::Blast, _) => SLAM_SHAKE,
            (EventKind::Hit { .. }, Weight::Heavy) => HEAVY_HIT_SHAKE,
            (EventKind::Hit { .. }, Weight::Medium)
            | (EventKind::Knockdown | EventKind::Armor { .. }, _) => MEDIUM_HIT_SHAKE,
            (EventKind::Block { .. }, Weight::Heavy) => HEAVY_BLOCK_SHAKE,
            _ => 0.0,
        };
        self.shake = self.shake.max(strength);
    }

    pub(super) fn x(&self) -> f32 {
        self.smoothed.map_or(0.0, |smoothed| smoothed.x)
    }

    /// Where the camera is for a canvas of this width.
    pub(super) fn projection(&self, width: f32) -> Projection {
        let Target { x, apart, top } = self.smoothed.unwrap_or_default();
        let lift = MAX_LIFT * ramp(top, LIFT_FROM, LIFT_TO);
        let fits_wide = width / (apart + MARGIN * 2.0);
        let fits_tall = ((FLOOR_LINE - HEADROOM) / (top - lift).max(1.0)).max(MIN_JUMP_ZOOM);
        let zoom = MAX_ZOOM.min(fits_wide).min(fits_tall).max(MIN_ZOOM);
        let max_x = (self.wall + PAST_WALL - width / zoom / 2.0).max(0.0);
        Projection { x: soft_clamp(x, max_x), lift, zoom, width }
    }

    /// The transform that shakes the whole picture.
    pub(super) fn shake(&self, time: f32) -> Affine2 {
        let offset = vec2((time * SHAKE_RATES.x).sin(), (time * SHAKE_RATES.y).cos());
        Affine2::from_translation(offset * self.shake)
    }
}

/// Keeps `x` within `limit` either way. A parabola rounds off the corner, so the camera slows to a stop.
fn soft_clamp(x: f32, limit: f32) -> f32 {
    let braking = BRAKING_DISTANCE.min(limit).max(f32::EPSILON);
    let distance = x.abs().min(limit + braking);
    let braked = (distance - (limit - braking)).max(0.0);
    (distance - braked * braked / (4.0 * braking)).copysign(x)
}
