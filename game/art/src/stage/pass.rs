//! One drawing of a layer's items: where they land on the canvas, and what they are seen through.

use glam::{Affine2, Vec2, vec2};

use super::paint::Tone;
use super::{Moment, OVERSCAN, bounds};
use crate::math::{lerp, ramp};
use crate::{Canvas, Quality, Rect};

/// The foreground may cover the fighters up to this height, in world units. Over the next this
/// many, it starts to fade.
const ANKLE_HEIGHT: f32 = 6.0;
const ANKLE_FADE_HEIGHT: f32 = 6.0;
/// It starts to fade this far to the side of the action, and ends at this opacity.
const ACTION_FADE_DISTANCE: f32 = 30.0;
const OPACITY_OVER_ACTION: f32 = 0.12;
/// A face is turned fully when the action is this far to its side, in canvas units.
const WATCH_DISTANCE: f32 = 360.0;

/// What the items are drawn on.
#[derive(Clone, Copy)]
pub(super) enum Surface {
    /// A layer that faces the camera. Items are transformed to the canvas.
    Upright,
    /// Such a layer, upside down. It fades out between these two values of the canvas's y.
    Reflection { from: f32, to: f32 },
    /// The floor, which ends at this depth. Items are transformed to the world's x and a depth.
    Floor { depth: f32 },
}

pub(super) struct Pass<'a> {
    pub(super) moment: &'a Moment<'a>,
    pub(super) surface: Surface,
    pub(super) haze: Option<Tone>,
    /// Whether copies fade where they would hide the action.
    pub(super) gives_way: bool,
}

impl Pass<'_> {
    /// Reflections are faint, so they are drawn as on low quality.
    pub(super) fn quality(&self) -> Quality {
        match self.surface {
            Surface::Reflection { .. } => Quality::Low,
            _ => self.moment.quality,
        }
    }

    /// Where a point that has been through an item's transform is on the canvas.
    pub(super) fn to_canvas(&self, point: Vec2) -> Vec2 {
        let Surface::Floor { depth } = self.surface else { return point };
        let projection = self.moment.projection;
        projection.floor_point(point.x, projection.scale_at(point.y.min(depth)))
    }

    /// The part of the canvas that `area` covers, if any of it can be seen.
    pub(super) fn on_screen(&self, area: Rect, transform: Affine2) -> Option<Rect> {
        let mut covered = bounds::transformed(area, transform);
        if let Surface::Floor { .. } = self.surface {
            covered = bounds::around(covered.corners().map(|corner| self.to_canvas(corner)));
        }
        let size = vec2(self.moment.projection.width, Canvas::HEIGHT) + OVERSCAN * 2.0;
        let screen = Rect::new(-OVERSCAN, -OVERSCAN, size.x, size.y);
        let has_faded = matches!(self.surface, Surface::Reflection { to, .. } if covered.y > to);
        (bounds::overlap(covered, screen) && !has_faded).then_some(covered)
    }

    /// The opacity of a copy in the foreground that covers `area` of the canvas.
    pub(super) fn opacity_over_action(&self, area: Rect) -> f32 {
        let Some([left, right]) = self.moment.mood.action() else { return 1.0 };
        let to_world = self.moment.projection.world_to_canvas().inverse();
        let area = bounds::transformed(area, to_world);
        // In the world y is up, so `bottom` is the greatest height.
        let rises = ramp(area.bottom(), ANKLE_HEIGHT, ANKLE_HEIGHT + ANKLE_FADE_HEIGHT);
        let gap = (area.x - right).max(left - area.right());
        lerp(1.0, OPACITY_OVER_ACTION, rises * ramp(gap, ACTION_FADE_DISTANCE, 0.0))
    }

    /// Which way the action is from `at`, in the space that `transform` leads from: -1 to 1.
    pub(super) fn toward_action(&self, at: Vec2, transform: Affine2) -> f32 {
        let projection = self.moment.projection;
        let x =
            self.moment.mood.action().map_or(projection.x, |[left, right]| left.midpoint(right));
        let action = projection.world_to_canvas().transform_point2(vec2(x, 0.0));
        let distance = action.x - self.to_canvas(transform.transform_point2(at)).x;
        (distance / WATCH_DISTANCE).clamp(-1.0, 1.0) * transform.matrix2.x_axis.x.signum()
    }
}
