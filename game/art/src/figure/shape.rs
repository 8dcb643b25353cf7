//! The shapes on a fighter's bones, triangulated once at each level of detail.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use hindsight_data::look::{self, BodyPart, Face, LimbSide, Look, Row};

use super::pose::{LEAD, Pose, REAR};
use super::{PALETTES, Palettes, Proportions, Tone};
use crate::Polygon;
use crate::curve::{Corner, read_corners, round_corners};
use crate::math::{ramp, smoothstep};

/// How far a flattened curve may be from the true one at each level of detail, in world units.
const TOLERANCES: [f32; 3] = [0.5, 0.15, 0.04];
/// The coarsest level is used whose error on screen is under this.
const MAX_ERROR_PIXELS: f32 = 0.5;
/// How far the shadow reaches into a shape, as a share of the shape's thickness.
const SHADOW_SHARE: f32 = 0.42;
/// An oval is a rounded polygon with this many corners.
const OVAL_CORNERS: usize = 8;
/// The length that a prop's profile runs along.
const PROP_LENGTH: f32 = 100.0;

/// A set of a look's tags, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tags(u16);

impl Tags {
    pub(super) fn named(look: &Look, names: &[String]) -> Self {
        if names.is_empty() {
            return Self(0);
        }
        let bits = look.tags().into_iter().zip(0..u16::BITS);
        let named = bits.filter(|(tag, _)| names.iter().any(|name| name == tag));
        Self(named.map(|(_, bit)| 1 << bit).sum())
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    /// Outlined and shaded.
    Solid { shadow_depth: f32 },
    /// One colour, for a marking.
    Flat,
    /// A brush stroke.
    Line { width: f32 },
}

/// A shape at one level of detail.
#[derive(Clone, Debug)]
pub(super) struct Mesh {
    pub(super) polygon: Polygon,
    /// For each corner, 1 where the shape is outlined, and 0 where it merges into the bone before.
    pub(super) edge_weights: Vec<f32>,
}

#[derive(Clone, Debug)]
pub(super) struct Shape {
    /// For each palette.
    pub(super) tones: [Tone; PALETTES],
    pub(super) style: Style,
    /// For each level of detail.
    pub(super) meshes: [Mesh; TOLERANCES.len()],
    /// Whether it is on the lead limb, and on the rear one.
    sides: [bool; 2],
    /// The faces with which it shows. Empty means all.
    faces: Vec<Face>,
    tag: Tags,
}

impl Shape {
    pub(super) fn shows(&self, side: usize, pose: &Pose) -> bool {
        let suits_face = self.faces.is_empty() || self.faces.contains(&pose.face);
        self.sides[side] && suits_face && !self.tag.overlaps(pose.hidden)
    }
}

/// The level of detail for drawing at this many pixels to a unit.
pub(super) fn level_of_detail(pixels_per_unit: f32) -> usize {
    let is_fine_enough = |tolerance: &f32| tolerance * pixels_per_unit < MAX_ERROR_PIXELS;
    TOLERANCES.iter().position(is_fine_enough).unwrap_or(TOLERANCES.len() - 1)
}

/// Builds all the shapes of one part of the body, or with no `part`, of a prop.
pub(super) fn build_part(
    part: Option<BodyPart>,
    shapes: &[look::Shape],
    proportions: &Proportions,
    palettes: &Palettes,
) -> Vec<Shape> {
    let limb_bone = part.filter(|part| {
        matches!(part, BodyPart::UpperArm | BodyPart::Forearm | BodyPart::Thigh | BodyPart::Shin)
    });
    let mut side_has_shape = [false; 2];
    let mut built = Vec::new();
    for shape in shapes {
        let sides =
            [LimbSide::Lead, LimbSide::Rear].map(|limb| shape.only.is_none_or(|only| only == limb));
        // A limb bone's first shape, on either side, merges into the bone before it.
        let mut merging_bone = None;
        for side in [LEAD, REAR] {
            if sides[side] && !side_has_shape[side] {
                side_has_shape[side] = true;
                merging_bone = limb_bone;
            }
        }

        let corners = outline(part, shape, proportions);
        let meshes = TOLERANCES.map(|tolerance| {
            let points = round_corners(&corners, shape.line.is_none(), tolerance);
            let weight = |&point: &Vec2| {
                merging_bone.map_or(1.0, |bone| edge_weight(bone, point, proportions))
            };
            Mesh {
                edge_weights: points.iter().map(weight).collect(),
                polygon: Polygon::new(points),
            }
        });
        let style = if let Some(width) = shape.line {
            Style::Line { width: width.get() }
        } else if shape.flat {
            Style::Flat
        } else {
            Style::Solid { shadow_depth: thickness(meshes[0].polygon.points()) * SHADOW_SHARE }
        };
        let tones = palettes.tones(&shape.color);
        let tag = Tags::named(palettes.own, shape.tag.as_slice());
        built.push(Shape { tones, style, meshes, sides, faces: shape.when.clone(), tag });
    }
    built
}

/// The outline of a shape that merges fades in along its bone, where 0 is the joint and 1 the far end.
fn edge_weight(part: BodyPart, point: Vec2, proportions: &Proportions) -> f32 {
    let (from, to) = match part {
        BodyPart::UpperArm => (-0.9, 0.0),
        BodyPart::Thigh => (-0.12, 0.2),
        _ => (-0.1, 0.1),
    };
    smoothstep(ramp(point.x / proportions.length(part), from, to))
}

/// Twice the area over the perimeter: a circle's radius, or a long strip's width.
fn thickness(points: &[Vec2]) -> f32 {
    let sides = || points.iter().zip(points.iter().cycle().skip(1));
    let twice_area: f32 = sides().map(|(a, b)| a.perp_dot(*b)).sum();
    let perimeter: f32 = sides().map(|(a, b)| a.distance(*b)).sum();
    twice_area.abs() / perimeter.max(1.0)
}

fn outline(part: Option<BodyPart>, shape: &look::Shape, proportions: &Proportions) -> Vec<Corner> {
    let round = shape.round.map_or(1.0, |round| round.get());
    if let Some(rows) = &shape.profile {
        // A profile runs up these parts' y axis, and along the x axis of the rest.
        let upright = matches!(
            part,
            Some(
                BodyPart::Torso
                    | BodyPart::Waist
                    | BodyPart::Head
                    | BodyPart::Face
                    | BodyPart::Hair
            )
        );
        let corner = |along: look::Number, across: f32| {
            let along = along.get() * part.map_or(PROP_LENGTH, |part| proportions.length(part));
            Corner { at: if upright { vec2(across, along) } else { vec2(along, across) }, round }
        };
        let front = rows.iter().map(|&Row([along, front, _])| corner(along, front.get()));
        let back = rows.iter().rev().map(|&Row([along, _, back])| corner(along, -back.get()));
        front.chain(back).collect()
    } else if let Some(oval) = shape.oval {
        let [x, y, half_width, half_height] = oval.map(look::Number::get);
        // Rounding shrinks a polygon to the middles of its sides, so it starts that much larger.
        let count = OVAL_CORNERS as f32;
        let radii = vec2(half_width, half_height) / (TAU / (2.0 * count)).cos();
        let at = |corner: usize| vec2(x, y) + Vec2::from_angle(TAU * corner as f32 / count) * radii;
        (0..OVAL_CORNERS).map(|corner| Corner { at: at(corner), round }).collect()
    } else if let Some(points) = &shape.points {
        read_corners(points, round)
    } else {
        Vec::new()
    }
}
