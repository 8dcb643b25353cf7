//! A look's shapes and colours, made ready to draw.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use hindsight_data::look::{self, Face, Flank, Look, Palette, Part, Row};

use super::skeleton::Build;
use crate::curve::{color, corners, ramp, rounded, smooth};
use crate::{Color, Polygon};

/// How far a curve may stray at each level of detail, in units.
const TOLERANCES: [f32; 3] = [0.5, 0.15, 0.04];
/// What a lit tone is multiplied by, where the palette gives no shaded one. Shadows lean to violet.
const SHADE: Color = Color::hex(0xb4a0c4);

/// A material's colour in the light and out of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tone {
    pub(crate) lit: Color,
    pub(crate) shade: Color,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    /// Outlined, and shaded this deep.
    Solid(f32),
    Flat,
    Line(f32),
}

/// A shape at one level of detail.
#[derive(Clone, Debug)]
pub(crate) struct Cut {
    pub(crate) polygon: Polygon,
    /// For each corner, 1 where the shape has an edge of its own, and 0 where it grows out of another.
    pub(crate) edge: Vec<f32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(crate) tones: [Tone; 2],
    pub(crate) style: Style,
    pub(crate) cuts: [Cut; 3],
    only: Option<Flank>,
    when: Vec<Face>,
}

impl Patch {
    pub(crate) fn shows(&self, side: usize, face: Face) -> bool {
        self.only.is_none_or(|only| only == [Flank::Lead, Flank::Rear][side])
            && (self.when.is_empty() || self.when.contains(&face))
    }
}

/// A fighter's palettes over the generic ones.
pub(crate) struct Dyes<'a>(pub(crate) [&'a Look; 2]);

impl Dyes<'_> {
    /// A material in the first palette and the second.
    pub(crate) fn tones(&self, name: &str) -> [Tone; 2] {
        if let Some(material) =
            name.strip_suffix("_shade").filter(|material| !material.ends_with("_shade"))
        {
            // This follows the material into a palette that gives it no shaded tone of its own.
            return self
                .tones(material)
                .map(|tone| Tone { lit: tone.shade, shade: tone.shade.lit_by(SHADE) });
        }
        let [own, generic] = self.0;
        let find = |palettes: &[&Palette]| {
            let found =
                palettes.iter().find_map(|palette| Some((color(*palette.get(name)?), *palette)));
            found.map_or(Tone { lit: Color::WHITE, shade: SHADE }, |(lit, palette)| Tone {
                lit,
                shade: palette
                    .get(&format!("{name}_shade"))
                    .map_or(lit.lit_by(SHADE), |&shade| color(shade)),
            })
        };
        // A fighter with no second palette must still differ from its mirror image.
        let second = if own.second_palette.is_empty() {
            &generic.second_palette
        } else {
            &own.second_palette
        };
        [
            find(&[&own.palette, &generic.palette]),
            find(&[second, &own.palette, &generic.second_palette, &generic.palette]),
        ]
    }
}

/// The level of detail for drawing at this many pixels to a unit.
pub(crate) fn detail(pixels_per_unit: f32) -> usize {
    TOLERANCES
        .iter()
        .position(|tolerance| tolerance * pixels_per_unit < 0.5)
        .unwrap_or(TOLERANCES.len() - 1)
}

pub(crate) fn patches(
    part: Part,
    shapes: &[look::Shape],
    build: &Build,
    dyes: &Dyes,
) -> Vec<Patch> {
    let mut is_first = [true; 2];
    let patch = |shape: &look::Shape| {
        let corners = outline(part, shape, build);
        let sides =
            [Flank::Lead, Flank::Rear].map(|flank| shape.only.is_none_or(|only| only == flank));
        // A bone's first shape grows out of the bone before it.
        let joined = matches!(part, Part::UpperArm | Part::Forearm | Part::Thigh | Part::Shin)
            && sides.iter().zip(is_first).any(|(&on_side, first)| on_side && first);
        is_first = [0, 1].map(|side| is_first[side] && !sides[side]);
        let cuts = TOLERANCES.map(|tolerance| {
            let points = rounded(&corners, shape.line.is_none(), tolerance);
            let edge = points
                .iter()
                .map(|&point| if joined { own_edge(part, point, build) } else { 1.0 })
                .collect();
            Cut { polygon: Polygon::new(points), edge }
        });
        let style = match shape.line {
            Some(width) => Style::Line(width.get()),
            None if shape.flat => Style::Flat,
            None => Style::Solid(thickness(cuts[0].polygon.points()) * 0.42),
        };
        Patch {
            tones: dyes.tones(&shape.color),
            style,
            cuts,
            only: shape.only,
            when: shape.when.clone(),
        }
    };
    shapes.iter().map(patch).collect()
}

fn own_edge(part: Part, point: Vec2, build: &Build) -> f32 {
    let (from, to) = match part {
        Part::UpperArm => (-0.9, 0.0),
        Part::Thigh => (-0.12, 0.2),
        _ => (-0.1, 0.1),
    };
    smooth(ramp(point.x / build.length(part), from, to))
}

/// Twice the area over the perimeter: a circle's radius, or a long strip's width.
fn thickness(points: &[Vec2]) -> f32 {
    let sides = || points.iter().zip(points.iter().cycle().skip(1));
    sides().map(|(a, b)| a.perp_dot(*b)).sum::<f32>().abs()
        / sides().map(|(a, b)| a.distance(*b)).sum::<f32>().max(1.0)
}

fn outline(part: Part, shape: &look::Shape, build: &Build) -> Vec<(Vec2, f32)> {
    let round = shape.round.map_or(1.0, |round| round.get());
    if let Some(rows) = &shape.profile {
        let upright =
            matches!(part, Part::Torso | Part::Waist | Part::Head | Part::Face | Part::Hair);
        let corner = |along: look::Number, across: f32| {
            let along = along.get() * build.length(part);
            (if upright { vec2(across, along) } else { vec2(along, across) }, round)
        };
        let front = rows.iter().map(|&Row([along, front, _])| corner(along, front.get()));
        front
            .chain(rows.iter().rev().map(|&Row([along, _, back])| corner(along, -back.get())))
            .collect()
    } else if let Some(oval) = shape.oval {
        let [x, y, width, height] = oval.map(look::Number::get);
        // Rounding an octagon brings it in to the middles of its sides.
        let radii = vec2(width, height) / (TAU / 16.0).cos();
        (0..8)
            .map(|corner| (vec2(x, y) + Vec2::from_angle(TAU * corner as f32 / 8.0) * radii, round))
            .collect()
    } else {
        shape.points.as_ref().map_or_else(Vec::new, |points| corners(points, round))
    }
}
