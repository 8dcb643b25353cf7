//! Inks and colours a posed fighter.
//!
//! One heavy line goes round the whole figure first. Then each shape, from back to front, is drawn as
//! a stack of the same polygon, each a little smaller: its own line, the stage's rim light, its shaded
//! tone and its lit tone. Where a limb grows out of another they are all the same size, so no seam shows.

use std::ops::Range;

use glam::{Vec2, vec2};
use hindsight_data::look::Part;

use super::Figure;
use super::costume::{Style, Tone, detail};
use super::pose::{LEAD, REAR};
use super::skeleton::Skeleton;
use super::strand::{Air, Sway};
use crate::canvas::outward_steps;
use crate::curve::{lerp, ramp};
use crate::{Canvas, Color};

/// Toward the key light and the rim light, for a fighter who faces right.
const KEY: Vec2 = vec2(0.66, 0.75);
const BACK: Vec2 = vec2(-0.85, 0.53);
/// The widths of the line round the figure, of the lines inside it and of the rim light.
const SILHOUETTE: f32 = 1.35;
const INNER_LINE: f32 = 0.8;
const RIM: f32 = 1.25;
/// A shape whose shading is shallower than these goes without a rim light, and without any shading.
const SMALL: f32 = 2.6;
const TINY: f32 = 1.2;
/// The light that reaches the limbs on the far side.
const FAR_SIDE: Color = Color::hex(0xe2d8e4);

/// How a figure is lit and coloured.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finish {
    pub(crate) palette: usize,
    pub(crate) light: Color,
    pub(crate) rim: Option<Color>,
    /// A colour mixed into every tone, and how much of it.
    pub(crate) wash: (Color, f32),
    /// Saves triangles: no rim light, one weight of line, and coarser curves.
    pub(crate) plain: bool,
}

impl Finish {
    pub(crate) fn studio(palette: usize) -> Self {
        let rim = Some(Color::hex(0xcfe0ff));
        Self {
            palette: palette % 2,
            light: Color::WHITE,
            rim,
            wash: (Color::WHITE, 0.0),
            plain: false,
        }
    }
}

struct Placed<'a> {
    corners: Range<usize>,
    /// None for a strand, which is a band.
    triangles: Option<&'a [u16]>,
    edge: &'a [f32],
    style: Style,
    tone: Tone,
    far: bool,
}

/// A figure's shapes in one pose, from back to front.
pub(crate) struct Painter<'a> {
    shapes: Vec<Placed<'a>>,
    points: Vec<Vec2>,
    outward: Vec<Vec2>,
    ink: Color,
    finish: Finish,
    detail: usize,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(
        figure: &'a Figure,
        skeleton: &Skeleton,
        cloth: (&[Sway], Air),
        finish: Finish,
        scale: f32,
    ) -> Self {
        let mut painter = Self::empty(figure, finish, scale);
        let hand = |side| if skeleton.pose.is_open(side) { Part::Palm } else { Part::Fist };
        let dress = |painter: &mut Self, side: usize, far: bool, parts: &[Part]| {
            parts.iter().for_each(|&part| painter.dress(figure, skeleton, part, side, far));
        };
        painter.hang(figure, skeleton, cloth, false);
        dress(&mut painter, LEAD, true, &[Part::UpperArm, Part::Forearm, hand(LEAD)]);
        dress(&mut painter, LEAD, true, &[Part::Foot, Part::Thigh, Part::Shin]);
        dress(
            &mut painter,
            REAR,
            false,
            &[Part::Neck, Part::Torso, Part::Foot, Part::Thigh, Part::Shin],
        );
        painter.hang(figure, skeleton, cloth, true);
        dress(&mut painter, REAR, false, &[Part::Waist, Part::Head, Part::Face, Part::Hair]);
        dress(&mut painter, REAR, false, &[Part::UpperArm, Part::Forearm, hand(REAR)]);
        painter
    }

    /// With its cloth at rest.
    pub(crate) fn posed(
        figure: &'a Figure,
        skeleton: &Skeleton,
        finish: Finish,
        scale: f32,
    ) -> Self {
        Self::new(figure, skeleton, (&[], Air::STILL), finish, scale)
    }

    /// The head alone.
    pub(crate) fn head(
        figure: &'a Figure,
        skeleton: &Skeleton,
        finish: Finish,
        scale: f32,
    ) -> Self {
        let mut painter = Self::empty(figure, finish, scale);
        for part in [Part::Head, Part::Face, Part::Hair] {
            painter.dress(figure, skeleton, part, REAR, false);
        }
        painter
    }

    /// `scale` is how many pixels a unit covers.
    fn empty(figure: &Figure, finish: Finish, scale: f32) -> Self {
        Self {
            shapes: Vec::with_capacity(160),
            points: Vec::with_capacity(2048),
            outward: Vec::with_capacity(2048),
            ink: figure.ink[finish.palette].lit,
            detail: detail(scale * if finish.plain { 0.5 } else { 1.0 }),
            finish,
        }
    }

    fn dress(
        &mut self,
        figure: &'a Figure,
        skeleton: &Skeleton,
        part: Part,
        side: usize,
        far: bool,
    ) {
        let frame = skeleton.frame(part, side);
        let place = |&point: &Vec2| match part {
            Part::Torso | Part::Waist => skeleton.body.transform_point2(skeleton.on_torso(point)),
            _ => frame.transform_point2(point),
        };
        // Creases in cloth and rock are the first thing to go.
        let skips_lines = self.finish.plain
            && matches!(part, Part::Forearm | Part::Fist | Part::Palm | Part::Thigh | Part::Shin);
        for patch in
            figure.patches(part).iter().filter(|patch| patch.shows(side, skeleton.pose.face))
        {
            if skips_lines && matches!(patch.style, Style::Line(_)) {
                continue;
            }
            let cut = &patch.cuts[self.detail];
            let corners = self.add(cut.polygon.points().iter().map(place));
            let (triangles, tone) =
                (Some(cut.polygon.triangles()), patch.tones[self.finish.palette]);
            self.shapes.push(Placed {
                corners,
                triangles,
                edge: &cut.edge,
                style: patch.style,
                tone,
                far,
            });
        }
    }

    fn hang(
        &mut self,
        figure: &'a Figure,
        skeleton: &Skeleton,
        (sways, air): (&[Sway], Air),
        front: bool,
    ) {
        for (index, strand) in
            figure.strands.iter().enumerate().filter(|(_, strand)| strand.front == front)
        {
            let corners = self.add(strand.band(
                skeleton,
                &sways.get(index).copied().unwrap_or_default(),
                air,
            ));
            let (style, tone) =
                (Style::Solid(strand.widest() * 0.3), strand.tones[self.finish.palette]);
            self.shapes.push(Placed {
                corners,
                triangles: None,
                edge: &[],
                style,
                tone,
                far: false,
            });
        }
    }

    fn add(&mut self, points: impl IntoIterator<Item = Vec2>) -> Range<usize> {
        let start = self.points.len();
        self.points.extend(points);
        self.outward.extend(outward_steps(&self.points[start..]));
        start..self.points.len()
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas) {
        let Finish { light, wash: (wash, washed), .. } = self.finish;
        let outlined =
            |shape: &&Placed| matches!(shape.style, Style::Solid(_)) && !self.finish.plain;
        for shape in self.shapes.iter().filter(outlined) {
            self.layer(canvas, shape, self.ink, |out, _| SILHOUETTE * (1.0 - 0.25 * out.dot(KEY)));
        }
        for shape in &self.shapes {
            let light = if shape.far { light.lit_by(FAR_SIDE) } else { light };
            let [lit, shade] =
                [shape.tone.lit, shape.tone.shade].map(|tone| tone.lit_by(light).mix(wash, washed));
            match shape.style {
                Style::Solid(depth) => self.solid(canvas, shape, Tone { lit, shade }, depth),
                Style::Flat => self.layer(canvas, shape, lit, |_, _| 0.0),
                Style::Line(width) => canvas.ribbon(&self.points[shape.corners.clone()], |t| {
                    (width * lerp(1.0, 0.35, (2.0 * t - 1.0).powi(2)), lit)
                }),
            }
        }
    }

    /// The figure's bare shape in one colour, for ghosts and after-images.
    pub(crate) fn shadow(&self, canvas: &mut Canvas, color: Color) {
        let mut under = 0.0;
        for shape in &self.shapes {
            let Style::Solid(depth) = shape.style else { continue };
            // A small shape that follows a larger one lies on it, and would only darken it.
            if depth > std::mem::replace(&mut under, depth).min(SMALL) {
                canvas.roughly(true, |canvas| self.layer(canvas, shape, color, |_, _| 0.0));
            }
        }
    }

    fn solid(&self, canvas: &mut Canvas, shape: &Placed, tone: Tone, depth: f32) {
        let plain = self.finish.plain;
        // Where the shape has no edge of its own, the darker layers hide under the lit one.
        let tuck = |edge: f32| (edge - 1.0) * 0.7;
        let (line, width) = if plain {
            (self.ink, SILHOUETTE * 0.85)
        } else {
            (self.ink.mix(tone.shade, 0.16), INNER_LINE)
        };
        self.layer(canvas, shape, line, |out, edge| {
            // With no line round the whole figure, even a joint needs some of its own.
            let edge = if plain { ramp(edge, 0.0, 0.5) } else { edge };
            width * (1.0 - 0.3 * out.dot(KEY)) * edge + tuck(edge) * 1.5
        });
        if depth < if plain { SMALL } else { TINY } {
            return self.layer(canvas, shape, tone.lit, |_, _| 0.0);
        }
        let rim = self.finish.rim.filter(|_| !plain && depth > SMALL);
        if let Some(rim) = rim {
            self.layer(canvas, shape, tone.lit.mix(rim, 0.55), |out, edge| {
                tuck(edge) - 0.5 * ramp(out.dot(BACK), 0.4, 0.0)
            });
        }
        let rim_width = if rim.is_some() { RIM } else { 0.0 };
        let rim_inset = |out: Vec2, edge: f32| rim_width * ramp(out.dot(BACK), 0.25, 0.85) * edge;
        // This edge is dark against dark, where roughness shows least.
        canvas.roughly(plain, |canvas| {
            self.layer(canvas, shape, tone.shade, |out, edge| tuck(edge) - rim_inset(out, edge))
        });
        self.layer(canvas, shape, tone.lit, |out, edge| {
            -(depth * ramp(out.dot(KEY), 0.25, -0.65) * edge).max(rim_inset(out, edge))
        });
    }

    /// Fills the shape with each corner moved out by `grow`, which is given the way out and how much of an edge is there.
    fn layer(
        &self,
        canvas: &mut Canvas,
        shape: &Placed,
        color: Color,
        grow: impl Fn(Vec2, f32) -> f32,
    ) {
        let corners = shape.corners.clone().enumerate().map(|(index, corner)| {
            let out = self.outward[corner];
            let mut by = grow(out, shape.edge.get(index).copied().unwrap_or(1.0));
            if shape.triangles.is_none() {
                // A strand's shading narrows with it.
                by = by.max(
                    -0.35
                        * self.points[corner].distance(self.points[shape.corners.end - 1 - index]),
                );
            }
            // A sharp corner's step is long. Inward, that would cross the shape.
            self.points[corner]
                + out * if by < 0.0 { by / out.length_squared().max(1.0) } else { by }
        });
        canvas.along(corners, |canvas, corners| match shape.triangles {
            Some(triangles) => canvas.fill_cut(corners, triangles, color),
            None => canvas.band(corners, color),
        });
    }
}
