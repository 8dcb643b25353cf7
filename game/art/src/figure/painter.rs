//! Draws a posed figure with outlines and cel shading.
//!
//! One heavy outline goes round the whole figure first. Then each shape, from back to front, is drawn as
//! layers of the same polygon, each a little smaller: its own outline, the rim light, its shaded tone
//! and its lit tone. Where a limb merges into another, the lit layer covers the rest, so no seam shows.

use std::ops::Range;

use glam::{Vec2, vec2};
use hindsight_data::look::BodyPart;

use super::pose::{LEAD, REAR};
use super::shape::{Shape, Style, level_of_detail};
use super::strand::Mount;
use super::{Figure, Shading, Skeleton, StrandContext, Tone};
use crate::canvas::{LookId, outward_steps};
use crate::math::{lerp, ramp};
use crate::{Canvas, Color};

/// The directions toward the key light and the rim light, in the fighter's space.
const KEY_LIGHT: Vec2 = vec2(0.66, 0.75);
const RIM_LIGHT: Vec2 = vec2(-0.85, 0.53);
/// The light that reaches the limbs on the far side.
const FAR_SIDE_LIGHT: Color = Color::hex(0xe2d8e4);
/// The widths of the outline round the figure, of the outlines inside it and of the rim light.
const OUTER_LINE_WIDTH: f32 = 1.35;
const INNER_LINE_WIDTH: f32 = 0.8;
const RIM_WIDTH: f32 = 1.25;
/// At low quality, one outline of this width does for both.
const SINGLE_LINE_WIDTH: f32 = OUTER_LINE_WIDTH * 0.85;
/// How much thinner each outline is toward the key light, and thicker away from it.
const OUTER_LINE_VARIATION: f32 = 0.25;
const INNER_LINE_VARIATION: f32 = 0.3;
/// The share of a shape's shaded tone in its inner outline, and of the rim light's colour on its rim.
const INNER_LINE_TINT: f32 = 0.16;
const RIM_STRENGTH: f32 = 0.55;
/// How far the darker layers are pulled in under the lit one, where a shape merges into another.
const MERGE_INSET: f32 = 0.7;
/// A shape whose shadow is shallower than these has no rim light, and no shadow at all.
const SMALL_SHADOW: f32 = 2.6;
const TINY_SHADOW: f32 = 1.2;
/// A brush stroke narrows to this share of its width at each end.
const STROKE_TAPER: f32 = 0.35;
/// A strand's shadow is this share of its greatest width, and never more than this share of its
/// width there.
const STRAND_SHADOW: f32 = 0.3;
const STRAND_MAX_INSET: f32 = 0.35;
/// Low quality picks its level of detail as if the figure were this much smaller.
const LOW_QUALITY_SCALE: f32 = 0.5;
/// Enough for a typical figure, so that its lists seldom grow.
const TYPICAL_SHAPES: usize = 160;
const TYPICAL_POINTS: usize = 2048;

/// A shape in the fighter's space.
struct PosedShape<'a> {
    /// Its place in the painter's `points` and `outward`.
    corners: Range<usize>,
    /// `None` for a strand, which is drawn as a strip.
    triangles: Option<&'a [u16]>,
    /// Empty if it is outlined all round.
    edge_weights: &'a [f32],
    style: Style,
    tone: Tone,
    is_far_side: bool,
}

/// A figure's shapes in one pose, from back to front.
pub(crate) struct Painter<'a> {
    figure: &'a Figure,
    shading: Shading,
    detail: usize,
    shapes: Vec<PosedShape<'a>>,
    /// The first of the shapes of the arm that is nearest to the viewer. They are the last ones.
    near_arm: usize,
    points: Vec<Vec2>,
    /// For each point, the step that grows its shape by one unit.
    outward: Vec<Vec2>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(
        figure: &'a Figure,
        skeleton: &Skeleton,
        strands: StrandContext,
        shading: Shading,
        pixels_per_unit: f32,
    ) -> Self {
        use BodyPart::{Face, Foot, Hair, Head, Neck, Shin, Thigh, Torso, Waist};
        let on_body = |in_front: bool| move |mount: Mount| matches!(mount, Mount::Body { front, .. } if front == in_front);
        let mut painter = Self::empty(figure, shading, pixels_per_unit);
        painter.add_strands(skeleton, strands, on_body(false));
        painter.add_arm(skeleton, strands, LEAD);
        painter.add_parts(skeleton, LEAD, &[Foot, Thigh, Shin]);
        painter.add_parts(skeleton, REAR, &[Neck, Torso, Foot, Thigh, Shin]);
        painter.add_strands(skeleton, strands, on_body(true));
        painter.add_parts(skeleton, REAR, &[Waist, Head, Face, Hair]);
        painter.near_arm = painter.shapes.len();
        painter.add_arm(skeleton, strands, REAR);
        painter
    }

    /// The whole figure, with its hair and cloth at rest.
    pub(crate) fn at_rest(
        figure: &'a Figure,
        skeleton: &Skeleton,
        shading: Shading,
        pixels_per_unit: f32,
    ) -> Self {
        Self::new(figure, skeleton, StrandContext::AT_REST, shading, pixels_per_unit)
    }

    /// The head alone.
    pub(crate) fn head(
        figure: &'a Figure,
        skeleton: &Skeleton,
        shading: Shading,
        pixels_per_unit: f32,
    ) -> Self {
        let mut painter = Self::empty(figure, shading, pixels_per_unit);
        painter.add_parts(skeleton, REAR, &[BodyPart::Head, BodyPart::Face, BodyPart::Hair]);
        painter
    }

    fn empty(figure: &'a Figure, shading: Shading, pixels_per_unit: f32) -> Self {
        let scale = if shading.is_low_quality() { LOW_QUALITY_SCALE } else { 1.0 };
        Self {
            figure,
            shading,
            detail: level_of_detail(pixels_per_unit * scale),
            shapes: Vec::with_capacity(TYPICAL_SHAPES),
            near_arm: 0,
            points: Vec::with_capacity(TYPICAL_POINTS),
            outward: Vec::with_capacity(TYPICAL_POINTS),
        }
    }

    /// An arm, its sleeve and what it holds. The hand closes over the prop.
    fn add_arm(&mut self, skeleton: &Skeleton, strands: StrandContext, side: usize) {
        let pose = &skeleton.pose;
        self.add_strands(skeleton, strands, |mount| mount == Mount::Forearm { side });
        self.add_parts(skeleton, side, &[BodyPart::UpperArm, BodyPart::Forearm]);
        if let Some(held) = pose.held[side].prop
            && let Some(shapes) = self.figure.props.get(held.index)
        {
            let index = held.index;
            self.add_strands(skeleton, strands, |mount| mount == Mount::Prop { index, side });
            let transform = skeleton.prop_transform(side);
            for shape in shapes.iter().filter(|shape| shape.shows(side, pose)) {
                self.add_shape(shape, side, |&point| transform.transform_point2(point));
            }
        }
        let hand = if pose.is_hand_open(side) { BodyPart::Palm } else { BodyPart::Fist };
        self.add_parts(skeleton, side, &[hand]);
    }

    fn add_shape(&mut self, shape: &'a Shape, side: usize, place: impl Fn(&Vec2) -> Vec2) {
        let mesh = &shape.meshes[self.detail];
        let corners = self.add_points(mesh.polygon.points().iter().map(place));
        self.shapes.push(PosedShape {
            corners,
            triangles: Some(mesh.polygon.triangles()),
            edge_weights: &mesh.edge_weights,
            style: shape.style,
            tone: shape.tones[self.shading.palette],
            is_far_side: side == LEAD,
        });
    }

    fn add_parts(&mut self, skeleton: &Skeleton, side: usize, parts: &[BodyPart]) {
        for &part in parts {
            let transform = skeleton.part_transform(part, side);
            let place = |&point: &Vec2| match part {
                BodyPart::Torso | BodyPart::Waist => {
                    skeleton.body.transform_point2(skeleton.on_torso(point))
                }
                _ => transform.transform_point2(point),
            };
            // Low quality leaves out the creases on the limbs.
            let skips_lines = self.shading.is_low_quality()
                && matches!(
                    part,
                    BodyPart::Forearm
                        | BodyPart::Fist
                        | BodyPart::Palm
                        | BodyPart::Thigh
                        | BodyPart::Shin
                );
            for shape in self.figure.shapes(part) {
                let is_skipped = skips_lines && matches!(shape.style, Style::Line { .. });
                if !is_skipped && shape.shows(side, &skeleton.pose) {
                    self.add_shape(shape, side, place);
                }
            }
        }
    }

    fn add_strands(
        &mut self,
        skeleton: &Skeleton,
        context: StrandContext,
        is_wanted: impl Fn(Mount) -> bool,
    ) {
        for (index, strand) in self.figure.strands.iter().enumerate() {
            if !is_wanted(strand.mount) || strand.is_hidden_in(&skeleton.pose) {
                continue;
            }
            let motion = context.motions.get(index).copied().unwrap_or_default();
            let corners = self.add_points(strand.outline(skeleton, &motion, context));
            self.shapes.push(PosedShape {
                corners,
                triangles: None,
                edge_weights: &[],
                style: Style::Solid { shadow_depth: strand.max_width() * STRAND_SHADOW },
                tone: strand.tones[self.shading.palette],
                is_far_side: false,
            });
        }
    }

    fn add_points(&mut self, points: impl IntoIterator<Item = Vec2>) -> Range<usize> {
        let start = self.points.len();
        self.points.extend(points);
        self.outward.extend(outward_steps(&self.points[start..]));
        start..self.points.len()
    }

    fn look_id(&self) -> LookId {
        self.figure.energy[self.shading.palette].look
    }

    fn ink(&self) -> Color {
        self.figure.ink[self.shading.palette].lit
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas) {
        self.paint_body(canvas);
        self.paint_near_arm(canvas);
    }

    /// Draws all but the near arm. In a match, the opponent may come between the two.
    pub(super) fn paint_body(&self, canvas: &mut Canvas) {
        if !self.shading.is_low_quality() {
            for shape in
                self.shapes.iter().filter(|shape| matches!(shape.style, Style::Solid { .. }))
            {
                self.fill_layer(canvas, shape, self.ink(), |out, _| {
                    OUTER_LINE_WIDTH * (1.0 - OUTER_LINE_VARIATION * out.dot(KEY_LIGHT))
                });
            }
        }
        self.paint_shapes(canvas, &self.shapes[..self.near_arm]);
    }

    pub(super) fn paint_near_arm(&self, canvas: &mut Canvas) {
        self.paint_shapes(canvas, &self.shapes[self.near_arm..]);
    }

    fn paint_shapes(&self, canvas: &mut Canvas, shapes: &[PosedShape]) {
        let Shading { light, tint, .. } = self.shading;
        for shape in shapes {
            let light = if shape.is_far_side { light.lit_by(FAR_SIDE_LIGHT) } else { light };
            let shown = |color: Color| color.lit_by(light).mix(tint.color, tint.amount);
            let tone = Tone { lit: shown(shape.tone.lit), shade: shown(shape.tone.shade) };
            match shape.style {
                Style::Solid { shadow_depth } => {
                    self.outline_solid(canvas, shape, tone);
                    self.shade_solid(canvas, shape, tone, shadow_depth);
                }
                Style::Flat => self.fill_flat(canvas, shape, tone.lit),
                Style::Line { width } => canvas.budgeted(self.look_id(), |canvas| {
                    canvas.ribbon(&self.points[shape.corners.clone()], |t| {
                        (width * lerp(1.0, STROKE_TAPER, (2.0 * t - 1.0).powi(2)), tone.lit)
                    })
                }),
            }
        }
    }

    /// Draws the figure in one colour, for ghosts and after-images.
    pub(crate) fn paint_silhouette(&self, canvas: &mut Canvas, color: Color) {
        let mut previous_depth: f32 = 0.0;
        for shape in &self.shapes {
            let Style::Solid { shadow_depth } = shape.style else { continue };
            // A small shape that follows a larger one lies on it, and would only darken it.
            if shadow_depth > previous_depth.min(SMALL_SHADOW) {
                canvas.antialiased(false, |canvas| self.fill_flat(canvas, shape, color));
            }
            previous_depth = shadow_depth;
        }
    }

    fn outline_solid(&self, canvas: &mut Canvas, shape: &PosedShape, tone: Tone) {
        let low_quality = self.shading.is_low_quality();
        let (color, width) = if low_quality {
            (self.ink(), SINGLE_LINE_WIDTH)
        } else {
            (self.ink().mix(tone.shade, INNER_LINE_TINT), INNER_LINE_WIDTH)
        };
        self.fill_layer(canvas, shape, color, |out, edge| {
            // With no outline round the whole figure, a shape's own must reach further into the joint.
            let edge = if low_quality { ramp(edge, 0.0, 0.5) } else { edge };
            // The outline is the darkest layer, so it is pulled in the furthest.
            width * (1.0 - INNER_LINE_VARIATION * out.dot(KEY_LIGHT)) * edge
                + merge_inset(edge) * 1.5
        });
    }

    /// Draws the rim light, the shaded tone and the lit tone. Each `ramp` below is of the cosine
    /// between an edge's normal and a light.
    fn shade_solid(&self, canvas: &mut Canvas, shape: &PosedShape, tone: Tone, shadow_depth: f32) {
        let low_quality = self.shading.is_low_quality();
        let min_depth = if low_quality { SMALL_SHADOW } else { TINY_SHADOW };
        if shadow_depth < min_depth {
            self.fill_flat(canvas, shape, tone.lit);
            return;
        }

        let mut rim_width = 0.0;
        if !low_quality
            && shadow_depth > SMALL_SHADOW
            && let Some(rim) = self.shading.rim
        {
            rim_width = RIM_WIDTH;
            // It is pulled in on the side away from the light, or its fringe would show there.
            self.fill_layer(canvas, shape, tone.lit.mix(rim, RIM_STRENGTH), |out, edge| {
                merge_inset(edge) - 0.5 * ramp(out.dot(RIM_LIGHT), 0.4, 0.0)
            });
        }
        let rim_inset =
            |out: Vec2, edge: f32| rim_width * ramp(out.dot(RIM_LIGHT), 0.25, 0.85) * edge;
        // This edge is dark against dark, where low quality can best do without anti-aliasing.
        canvas.antialiased(!low_quality, |canvas| {
            self.fill_layer(canvas, shape, tone.shade, |out, edge| {
                merge_inset(edge) - rim_inset(out, edge)
            });
        });
        self.fill_layer(canvas, shape, tone.lit, |out, edge| {
            let shadow_inset = shadow_depth * ramp(out.dot(KEY_LIGHT), 0.25, -0.65) * edge;
            -shadow_inset.max(rim_inset(out, edge))
        });
    }

    fn fill_flat(&self, canvas: &mut Canvas, shape: &PosedShape, color: Color) {
        self.fill_layer(canvas, shape, color, |_, _| 0.0);
    }

    /// Fills the shape with each corner moved out by `grow`, or in if that is negative. `grow` is
    /// given the corner's outward step and its edge weight.
    fn fill_layer(
        &self,
        canvas: &mut Canvas,
        shape: &PosedShape,
        color: Color,
        grow: impl Fn(Vec2, f32) -> f32,
    ) {
        let corners = shape.corners.clone().enumerate().map(|(index, corner)| {
            let point = self.points[corner];
            let out = self.outward[corner];
            let mut distance = grow(out, shape.edge_weights.get(index).copied().unwrap_or(1.0));
            if shape.triangles.is_none() {
                // A strand's shadow narrows with it.
                let opposite = self.points[shape.corners.end - 1 - index];
                distance = distance.max(-STRAND_MAX_INSET * point.distance(opposite));
            }
            if distance < 0.0 {
                // A sharp corner's step is long. Inward, that would cross the shape.
                distance /= out.length_squared().max(1.0);
            }
            point + out * distance
        });
        canvas.budgeted(self.look_id(), |canvas| {
            canvas.with_path(corners, |canvas, corners| match shape.triangles {
                Some(triangles) => canvas.fill_triangulated(corners, triangles, color),
                None => canvas.strip(corners, color),
            })
        });
    }
}

/// How far a dark layer grows at a corner: not at all on an outlined edge, and inward where it merges.
fn merge_inset(edge_weight: f32) -> f32 {
    (edge_weight - 1.0) * MERGE_INSET
}
