//! One item of the scenery: its shape, where its instances are, and how they move.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::Number;
use hindsight_data::stage;

use crate::convert::{FPS, color, point};
use crate::curve::{Corner, read_corners, round_corners};
use crate::math::lerp;
use crate::random::Rng;
use crate::{Canvas, Color, Paint, Polygon, Rect};

/// How far a flattened curve may be from the true one, in a layer's units.
const TOLERANCE: f32 = 0.15;
/// The frames that one sway, bob or flicker takes, unless the file says.
const DEFAULT_PERIOD: f32 = 180.0;
const MAX_PEAKS: f32 = 64.0;
/// The corners of one hill: a valley, a shoulder, the peak and another shoulder. Each has a random
/// height in its range, where 0 is the ridge's lowest valley and 1 its highest peak.
const HILL_HEIGHTS: [(f32, f32); 4] = [(0.0, 0.25), (0.25, 0.55), (0.55, 1.0), (0.25, 0.55)];
/// How far such a corner may move sideways, as a share of the distance between two.
const HILL_JITTER: f32 = 0.35;

/// Lists of items that other items place by name.
pub(super) type Props<'a> = HashMap<&'a str, Arc<[Item]>>;

#[derive(Debug)]
enum Geometry {
    Filled(Polygon),
    Line {
        points: Vec<Vec2>,
        width: f32,
        closed: bool,
    },
    /// It fills the item's bounds.
    Glow,
    Prop(Arc<[Item]>),
}

#[derive(Debug)]
struct Instance {
    at: Vec2,
    /// Below 0, it is flipped sideways.
    scale: f32,
    /// In cycles. It keeps instances from moving in step.
    phase: f32,
}

/// See [`stage::Item`]. Angles are in radians, and times in frames.
#[derive(Debug)]
pub(super) struct Item {
    geometry: Geometry,
    bounds: Rect,
    color: Option<Color>,
    bottom_color: Option<Color>,
    additive: bool,
    instances: Vec<Instance>,
    sway: f32,
    bob: Vec2,
    spin: f32,
    flicker: f32,
    period: f32,
}

/// What an item takes from the layer or the item that placed it.
#[derive(Clone, Copy)]
pub(super) struct Inherited {
    pub(super) time: f32,
    pub(super) phase: f32,
    pub(super) color: Color,
}

impl Item {
    /// `span` is the width of the layer, for a ridge.
    pub(super) fn new(item: &stage::Item, props: &Props, span: f32, rng: &mut Rng) -> Self {
        let is_open_line = item.points.is_some() && item.line.is_some();
        let points = round_corners(&outline(item, span, rng), !is_open_line, TOLERANCE);
        let min = points.iter().copied().reduce(Vec2::min).unwrap_or_default();
        let max = points.iter().copied().reduce(Vec2::max).unwrap_or_default();
        let geometry = if let Some(name) = &item.prop {
            Geometry::Prop(props.get(name.as_str()).cloned().unwrap_or_default())
        } else if item.glow.is_some() {
            Geometry::Glow
        } else if let Some(width) = item.line {
            Geometry::Line { points, width: width.get(), closed: !is_open_line }
        } else {
            Geometry::Filled(Polygon::new(points))
        };
        Self {
            geometry,
            bounds: Rect::between(min, max),
            color: item.color.map(color),
            bottom_color: item.below.map(color),
            additive: item.shine,
            instances: instances(item, rng),
            sway: item.sway.get().to_radians(),
            bob: point(item.bob),
            spin: item.spin.get().to_radians() / FPS,
            flicker: item.flicker.get(),
            period: item.period.map_or(DEFAULT_PERIOD, |period| period.get()),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, inherited: Inherited) {
        let time = inherited.time;
        let color = self.color.unwrap_or(inherited.color);
        let oscillates = self.sway != 0.0 || self.bob != Vec2::ZERO || self.flicker > 0.0;
        for instance in &self.instances {
            let phase = inherited.phase + instance.phase;
            let wave = if oscillates { ((time / self.period + phase) * TAU).sin() } else { 0.0 };
            let transform = Affine2::from_scale_angle_translation(
                vec2(instance.scale, instance.scale.abs()),
                self.sway * wave + self.spin * time,
                instance.at + self.bob * wave,
            );
            let opacity = 1.0 - self.flicker * (wave + 1.0) / 2.0;
            canvas.transformed(transform, |canvas| {
                canvas.faded(opacity, |canvas| {
                    self.draw_geometry(canvas, Inherited { time, phase, color });
                });
            });
        }
    }

    fn draw_geometry(&self, canvas: &mut Canvas, inherited: Inherited) {
        let blended = |color: Color| if self.additive { color.additive() } else { color };
        let color = blended(inherited.color);
        let bounds = self.bounds;
        match &self.geometry {
            Geometry::Filled(polygon) => {
                let paint = match self.bottom_color {
                    Some(bottom) => {
                        Paint::vertical(bounds.max().y, color, bounds.y, blended(bottom))
                    }
                    None => color.into(),
                };
                canvas.polygon(polygon, paint);
            }
            Geometry::Line { points, width, closed: true } => {
                canvas.stroke_closed(points, *width, color)
            }
            Geometry::Line { points, width, closed: false } => canvas.stroke(points, *width, color),
            Geometry::Glow => canvas.glow(bounds.center(), vec2(bounds.w, bounds.h) / 2.0, color),
            Geometry::Prop(items) => {
                for item in items.iter() {
                    item.draw(canvas, inherited);
                }
            }
        }
    }
}

/// The corners of the item's own shape. One that places a prop has none.
fn outline(item: &stage::Item, span: f32, rng: &mut Rng) -> Vec<Corner> {
    let round = item.round.get();
    if let Some(points) = &item.points {
        let corners = read_corners(points, round);
        if item.mirror { with_mirror_image(&corners) } else { corners }
    } else if let Some(rect) = item.rect {
        let [x, y, width, height] = rect.map(Number::get);
        Rect::new(x, y, width, height).corners().map(|at| Corner { at, round }).into()
    } else if let Some(oval) = item.oval.or(item.glow) {
        let [x, y, half_width, half_height] = oval.map(Number::get);
        ellipse(vec2(x, y), vec2(half_width, half_height))
    } else if let Some(ridge) = item.ridge {
        hills(ridge.map(Number::get), span, round, rng)
    } else {
        Vec::new()
    }
}

/// The corners, and then their reflections about x = 0 in the opposite order.
fn with_mirror_image(half: &[Corner]) -> Vec<Corner> {
    let mut corners = half.to_vec();
    for corner in half.iter().rev().filter(|corner| corner.at.x != 0.0) {
        corners.push(Corner { at: vec2(-corner.at.x, corner.at.y), ..*corner });
    }
    corners
}

fn ellipse(center: Vec2, radii: Vec2) -> Vec<Corner> {
    // A multiple of 4 puts a corner at each extreme, so the bounds are exact.
    let sides_per_quarter = ((radii.max_element().sqrt() * 2.0) as usize).clamp(2, 24);
    let sides = sides_per_quarter * 4;
    let corner = |side: usize| center + Vec2::from_angle(TAU * side as f32 / sides as f32) * radii;
    (0..sides).map(|side| Corner { at: corner(side), round: 0.0 }).collect()
}

/// A ridge of hills. Both ends are alike, so that the layer can repeat.
fn hills(
    [bottom, low, high, peaks]: [f32; 4],
    span: f32,
    round: f32,
    rng: &mut Rng,
) -> Vec<Corner> {
    let steps = peaks.clamp(1.0, MAX_PEAKS) as usize * HILL_HEIGHTS.len();
    // The ends overlap the next copy's, or a seam would show.
    let half = span / 2.0 + 1.0;
    let base = [vec2(half, low), vec2(half, bottom), vec2(-half, bottom), vec2(-half, low)];
    let mut corners = base.map(|at| Corner { at, round: 0.0 }).to_vec();
    for step in 1..steps {
        let (least, most) = HILL_HEIGHTS[step % HILL_HEIGHTS.len()];
        let x = lerp(
            -half,
            half,
            (step as f32 + rng.between(-HILL_JITTER, HILL_JITTER)) / steps as f32,
        );
        let y = lerp(low, high, rng.between(least, most));
        corners.push(Corner { at: vec2(x, y), round });
    }
    corners
}

/// One instance for each cell of `grid` at each place in `at`, less those that `chance` drops.
fn instances(item: &stage::Item, rng: &mut Rng) -> Vec<Instance> {
    let origins: Vec<(Vec2, f32)> = match &item.at {
        Some(places) => places
            .iter()
            .map(|numbers| {
                let scale = numbers.get(2).map_or(1.0, |scale| scale.get());
                (vec2(numbers[0].get(), numbers[1].get()), scale)
            })
            .collect(),
        None => vec![(Vec2::ZERO, 1.0)],
    };
    let [columns, rows, step_x, step_y] = item.grid.map_or([1.0; 4], |grid| grid.map(Number::get));
    // An item that is not placed moves in step with the rest of its prop.
    let has_own_phase = item.at.is_some() || item.grid.is_some();

    let mut instances = Vec::new();
    for (origin, scale) in origins {
        for row in 0..rows as usize {
            for column in 0..columns as usize {
                if item.chance.is_none_or(|chance| rng.between(0.0, 1.0) < chance.get()) {
                    let at = origin + vec2(column as f32 * step_x, row as f32 * step_y);
                    let phase = if has_own_phase { rng.between(0.0, 1.0) } else { 0.0 };
                    instances.push(Instance { at, scale, phase });
                }
            }
        }
    }
    instances
}
