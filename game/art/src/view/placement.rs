//! A pose at a place on the stage, and what needs only that: its extent, its silhouette and its shadow.

use glam::{Affine2, Vec2, vec2};

use crate::figure::{Figure, Painter, Pose, Shading, Skeleton, StrandContext};
use crate::math::ramp;
use crate::{Canvas, Color, Quality, theme};

/// From the origin to the top of the head, on a standard figure in its stance.
const HEIGHT: f32 = 175.0;
/// A figure starts to count as lying down at this lean, in radians, and wholly does at this.
const LYING_FROM: f32 = -1.2;
const LYING_TO: f32 = -1.5;
/// The middle of a figure that is lying down is this far behind its origin.
const LYING_OFFSET: f32 = 50.0;
/// The shadow reaches this far past the head and the ankles, and is moved forward for the toes.
const SHADOW_MARGIN: f32 = 26.0;
const SHADOW_OFFSET: f32 = 5.0;
const SHADOW_HALF_DEPTH: f32 = 8.5;
const SHADOW_OPACITY: f32 = 0.24;
/// The shadow loses this share of its size and strength as the figure rises to this height.
const SHADOW_SHRINK: f32 = 0.55;
const SHADOW_SHRINK_HEIGHT: f32 = 180.0;
/// How far a halo's line stands out, and the size and strength of its light on a standard figure.
const HALO_WIDTH: f32 = 4.0;
const HALO_RADII: Vec2 = vec2(100.0, 140.0);
const HALO_STRENGTH: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placement {
    pub(super) position: Vec2,
    /// 1 if it faces right, and -1 if left.
    pub(super) forward: f32,
    pub(super) pose: Pose,
}

impl Placement {
    /// The transform from the fighter's space to the world.
    pub(super) fn transform(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(vec2(self.forward, 1.0), 0.0, self.position)
    }

    /// How far to the right of the origin the middle of the body is.
    pub(super) fn body_offset(&self) -> f32 {
        let lying = ramp(self.pose.lean, LYING_FROM, LYING_TO);
        self.forward * (self.pose.shift.x - LYING_OFFSET * lying)
    }

    /// The middle of the torso, in the world.
    pub(super) fn middle(&self, figure: &Figure) -> Vec2 {
        let skeleton = Skeleton::new(&figure.proportions, &self.pose);
        (self.transform() * skeleton.body).transform_point2(self.pose.hip.midpoint(skeleton.neck))
    }

    /// The world y of the top of the head. It ignores the pose, so that the camera does not bob.
    pub(super) fn top(&self, figure: &Figure) -> f32 {
        self.position.y + self.pose.shift.y + HEIGHT * figure.proportions.size
    }

    /// Draws the figure in one colour, in the world.
    pub(super) fn draw_silhouette(&self, canvas: &mut Canvas, figure: &Figure, color: Color) {
        self.draw_silhouettes(canvas, figure, color, &[Vec2::ZERO]);
    }

    /// Draws a light and a line round the figure, in the world. The figure itself goes on top.
    pub(super) fn draw_halo(
        &self,
        canvas: &mut Canvas,
        figure: &Figure,
        color: Color,
        quality: Quality,
    ) {
        let size = figure.proportions.size;
        let middle = self.transform().transform_point2(self.pose.hip * size);
        canvas.glow(middle, HALO_RADII * size, color.fade(HALO_STRENGTH).additive());
        let offsets = [vec2(1.0, 1.0), vec2(-1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0)];
        let count = if quality == Quality::Low { 2 } else { offsets.len() };
        self.draw_silhouettes(canvas, figure, color, &offsets.map(|out| out * HALO_WIDTH)[..count]);
    }

    fn draw_silhouettes(
        &self,
        canvas: &mut Canvas,
        figure: &Figure,
        color: Color,
        offsets: &[Vec2],
    ) {
        if self.pose.sink > 0.0 {
            return;
        }
        let skeleton = Skeleton::new(&figure.proportions, &self.pose);
        let strands = StrandContext {
            forward: self.forward,
            floor: -self.position.y,
            ..StrandContext::AT_REST
        };
        // The coarsest shapes are enough, whatever the size on screen.
        let shading = Shading { quality: Quality::Low, ..Shading::neutral(0) };
        let painter = Painter::new(figure, &skeleton, strands, shading, 1.0);
        for &offset in offsets {
            let transform = Affine2::from_translation(offset) * self.transform();
            canvas.transformed(transform, |canvas| painter.paint_silhouette(canvas, color));
        }
    }

    /// Draws the figure's shadow on the floor, in the world.
    pub(super) fn draw_shadow(&self, canvas: &mut Canvas, figure: &Figure) {
        let skeleton = Skeleton::new(&figure.proportions, &self.pose);
        let to_world = self.transform() * skeleton.body;
        let [head, lead_ankle, rear_ankle] =
            [skeleton.skull, skeleton.legs[0].end, skeleton.legs[1].end]
                .map(|joint| to_world.transform_point2(joint).x);
        let left = head.min(lead_ankle).min(rear_ankle);
        let right = head.max(lead_ankle).max(rear_ankle);
        let center = vec2((left + right) / 2.0 + self.forward * SHADOW_OFFSET, 0.0);
        let strength = (1.0 - SHADOW_SHRINK * ramp(self.position.y, 0.0, SHADOW_SHRINK_HEIGHT))
            * ramp(self.pose.sink, HEIGHT, 0.0);
        let radii = vec2((right - left) / 2.0 + SHADOW_MARGIN, SHADOW_HALF_DEPTH) * strength;
        // A second, smaller ellipse makes the middle darker.
        for scale in [1.0, 0.78] {
            canvas.ellipse(center, radii * scale, theme::INK.fade(SHADOW_OPACITY * strength));
        }
    }
}
