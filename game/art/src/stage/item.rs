//! One thing in the scenery, with its copies and its motion.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::{Number, Row};
use hindsight_data::stage;

use crate::curve::{Dice, color, corners, lerp, point, rounded};
use crate::{Canvas, Color, Paint, Polygon, Rect};

/// How far a curve may stray, in a layer's units.
const TOLERANCE: f32 = 0.15;

pub(super) type Props<'a> = HashMap<&'a str, Arc<[Item]>>;

#[derive(Debug)]
enum Form {
    Filled(Polygon),
    Line { points: Vec<Vec2>, width: f32, closed: bool },
    Glow,
    Prop(Arc<[Item]>),
}

#[derive(Debug)]
struct Copy {
    at: Vec2,
    scale: f32,
    /// So that copies do not move in step.
    phase: f32,
}

#[derive(Debug)]
pub(super) struct Item {
    form: Form,
    bounds: Rect,
    color: Option<Color>,
    below: Option<Color>,
    shine: bool,
    copies: Vec<Copy>,
    sway: f32,
    bob: Vec2,
    spin: f32,
    flicker: f32,
    period: f32,
}

/// What an item takes from whatever placed it.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// In frames.
    pub(super) time: f32,
    pub(super) phase: f32,
    pub(super) color: Color,
}

impl Item {
    /// `span` is the width of the layer, for a ridge.
    pub(super) fn new(item: &stage::Item, props: &Props, span: f32, dice: &mut Dice) -> Self {
        let points = rounded(
            &outline(item, span, dice),
            item.points.is_none() || item.line.is_none(),
            TOLERANCE,
        );
        let [min, max] = [Vec2::min, Vec2::max]
            .map(|pick| points.iter().copied().reduce(pick).unwrap_or_default());
        let form = match (&item.prop, item.glow, item.line) {
            (Some(name), ..) => Form::Prop(props.get(name.as_str()).cloned().unwrap_or_default()),
            (_, Some(_), _) => Form::Glow,
            (.., Some(width)) => {
                Form::Line { points, width: width.get(), closed: item.points.is_none() }
            }
            _ => Form::Filled(Polygon::new(points)),
        };
        Self {
            form,
            bounds: Rect::between(min, max),
            color: item.color.map(color),
            below: item.below.map(color),
            shine: item.shine,
            copies: copies(item, dice),
            sway: item.sway.get().to_radians(),
            bob: point(item.bob),
            spin: item.spin.get().to_radians() / 60.0,
            flicker: item.flicker.get(),
            period: item.period.map_or(180.0, |period| period.get()),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, setting: Setting) {
        let color = self.color.unwrap_or(setting.color);
        let moves = self.sway != 0.0 || self.bob != Vec2::ZERO || self.flicker > 0.0;
        for copy in &self.copies {
            let phase = setting.phase + copy.phase;
            let wave = if moves { ((setting.time / self.period + phase) * TAU).sin() } else { 0.0 };
            let place = Affine2::from_scale_angle_translation(
                vec2(copy.scale, copy.scale.abs()),
                self.sway * wave + self.spin * setting.time,
                copy.at + self.bob * wave,
            );
            canvas.transformed(place, |canvas| {
                canvas.faded(1.0 - self.flicker * (wave + 1.0) / 2.0, |canvas| {
                    self.draw_one(canvas, Setting { phase, color, ..setting });
                });
            });
        }
    }

    fn draw_one(&self, canvas: &mut Canvas, setting: Setting) {
        let lit = |color: Color| if self.shine { color.additive() } else { color };
        let color = lit(setting.color);
        match &self.form {
            Form::Filled(polygon) => {
                let gradient =
                    |below| Paint::vertical(self.bounds.max().y, color, self.bounds.y, lit(below));
                canvas.polygon(polygon, self.below.map_or(color.into(), gradient));
            }
            Form::Line { points, width, closed: true } => {
                canvas.stroke_closed(points, *width, color)
            }
            Form::Line { points, width, .. } => canvas.stroke(points, *width, color),
            Form::Glow => {
                canvas.glow(self.bounds.center(), vec2(self.bounds.w, self.bounds.h) / 2.0, color)
            }
            Form::Prop(items) => items.iter().for_each(|item| item.draw(canvas, setting)),
        }
    }
}

fn outline(item: &stage::Item, span: f32, dice: &mut Dice) -> Vec<(Vec2, f32)> {
    let round = item.round.get();
    let numbers = |numbers: Option<Row<Number, 4>>| numbers.map(|numbers| numbers.map(Number::get));
    if let Some(points) = &item.points {
        let mut half = corners(points, round);
        if item.mirror {
            let mirrored = half
                .iter()
                .rev()
                .filter(|(at, _)| at.x != 0.0)
                .map(|&(at, round)| (vec2(-at.x, at.y), round));
            half.extend(mirrored.collect::<Vec<_>>());
        }
        half
    } else if let Some([x, y, width, height]) = numbers(item.rect) {
        Rect::new(x, y, width, height).corners().map(|corner| (corner, round)).into()
    } else if let Some([x, y, width, height]) = numbers(item.oval.or(item.glow)) {
        let sides = ((width.max(height).sqrt() * 2.0) as usize).clamp(2, 24) * 4;
        let corner = |side| {
            vec2(x, y) + Vec2::from_angle(TAU * side as f32 / sides as f32) * vec2(width, height)
        };
        (0..sides).map(|side| (corner(side), 0.0)).collect()
    } else {
        numbers(item.ridge).map_or_else(Vec::new, |ridge| hills(ridge, span, round, dice))
    }
}

/// Peaks and valleys with a shoulder on each slope. Both ends are alike, so that the layer repeats.
fn hills(
    [bottom, low, high, peaks]: [f32; 4],
    span: f32,
    round: f32,
    dice: &mut Dice,
) -> Vec<(Vec2, f32)> {
    let steps = peaks.clamp(1.0, 64.0) as usize * 4;
    // The ends overlap the next copy's, or a seam would show.
    let half = span / 2.0 + 1.0;
    let mut points = vec![
        (vec2(half, low), 0.0),
        (vec2(half, bottom), 0.0),
        (vec2(-half, bottom), 0.0),
        (vec2(-half, low), 0.0),
    ];
    points.extend((1..steps).map(|step| {
        let (least, most) = [(0.0, 0.25), (0.25, 0.55), (0.55, 1.0), (0.25, 0.55)][step % 4];
        let x = lerp(-half, half, (step as f32 + dice.between(-0.35, 0.35)) / steps as f32);
        (vec2(x, lerp(low, high, dice.between(least, most))), round)
    }));
    points
}

fn copies(item: &stage::Item, dice: &mut Dice) -> Vec<Copy> {
    let places: Vec<(Vec2, f32)> = match &item.at {
        Some(at) => at
            .iter()
            .map(|at| (point(Row([at[0], at[1]])), at.get(2).map_or(1.0, |scale| scale.get())))
            .collect(),
        None => vec![(Vec2::ZERO, 1.0)],
    };
    let [columns, rows, dx, dy] = item.grid.map_or([1.0; 4], |grid| grid.map(Number::get));
    let mut copies = Vec::new();
    for (at, scale) in places {
        for cell in 0..columns as usize * rows as usize {
            let step =
                vec2((cell % columns as usize) as f32 * dx, (cell / columns as usize) as f32 * dy);
            if item.chance.is_none_or(|chance| dice.between(0.0, 1.0) < chance.get()) {
                let phase = if item.at.is_some() || item.grid.is_some() {
                    dice.between(0.0, 1.0)
                } else {
                    0.0
                };
                copies.push(Copy { at: at + step, scale, phase });
            }
        }
    }
    copies
}
