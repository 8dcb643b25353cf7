//! A look's moving drawings: pieces that spin, flap, flicker and stream.

use std::f32::consts::{PI, TAU};

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::{self, Row};

use super::element::Energy;
use super::shapes::{crescent, flame, rock};
use crate::convert::point;
use crate::curve::{read_corners, round_corners};
use crate::figure::PALETTES;
use crate::math::{lerp, ramp};
use crate::random::Rng;
use crate::theme::INK;
use crate::{Canvas, Color, Polygon};

/// How far a flattened curve may be from the true one.
const TOLERANCE: f32 = 0.25;
const OUTLINE_WIDTH: f32 = 1.3;
const DEFAULT_ARC_WIDTH: f32 = 4.0;
const DEFAULT_PERIOD: f32 = 20.0;
const DEFAULT_STREAM_FRAMES: f32 = 18.0;
/// A jittering line takes a new shape this often, like hand-drawn frames.
const JITTER_FRAMES: f32 = 2.0;
/// A line narrows to this share of its width at each end.
const LINE_TAPER: f32 = 0.25;

/// Gives a colour's name in each palette.
pub(crate) type ColorLookup<'a> = &'a dyn Fn(&str) -> [Color; PALETTES];

/// When a drawing is shown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawingClock {
    /// Frames since it appeared.
    pub(crate) age: f32,
    /// The view's time, for what loops.
    pub(crate) time: f32,
    /// The length of its flames and streams, from 0 to 1.
    pub(crate) tail: f32,
}

impl DrawingClock {
    /// For a drawing that has always been there.
    pub(crate) fn looping(time: f32) -> Self {
        Self { age: time, time, tail: 1.0 }
    }
}

#[derive(Clone, Debug)]
enum Form {
    Polygon(Polygon),
    Line { points: Vec<Vec2>, width: f32 },
    Oval { center: Vec2, radii: Vec2 },
    Glow { center: Vec2, radii: Vec2 },
    Arc { center: Vec2, radii: Vec2, angles: [f32; 2], width: f32 },
    Flame { center: Vec2, radius: f32, length: f32 },
    Rock { center: Vec2, radius: f32 },
}

#[derive(Clone, Debug)]
struct Piece {
    form: Form,
    colors: [Color; PALETTES],
    /// The file's piece, for how it moves.
    motion: look::Piece,
    /// Fixes what is random in it.
    seed: u32,
}

/// See [`look::Drawing`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing(Vec<Piece>);

impl Drawing {
    pub(crate) fn new(pieces: &[look::Piece], colors: ColorLookup) -> Self {
        let build = |(piece, seed): (&look::Piece, u32)| {
            let opacity = piece.opacity.map_or(1.0, |opacity| opacity.get());
            let colors = colors(piece.color.as_deref().unwrap_or("energy"));
            Some(Piece {
                form: Form::of(piece)?,
                colors: colors.map(|color| color.fade(opacity)),
                motion: look::Piece::clone(piece),
                seed,
            })
        };
        Self(pieces.iter().zip(1..).filter_map(build).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, energy: &Energy, clock: DrawingClock) {
        for piece in &self.0 {
            let Some(age) = piece.age_if_shown(clock.age) else { continue };
            let opacity = match piece.motion.fade {
                Some(Row([from, to])) => 1.0 - ramp(clock.age, from.get(), to.get()),
                None => 1.0,
            };
            if opacity <= 0.0 {
                continue;
            }
            let clock = DrawingClock { age, ..clock };
            canvas.faded(opacity, |canvas| match &piece.motion.stream {
                Some(stream) => piece.draw_stream(canvas, stream, energy, clock),
                None => piece.draw(canvas, energy, clock),
            });
        }
    }
}

impl Form {
    fn of(piece: &look::Piece) -> Option<Form> {
        let line = piece.line.map(|width| width.get());
        let oval = |Row(numbers): Row<look::Number, 4>| {
            let [x, y, half_width, half_height] = numbers.map(look::Number::get);
            (vec2(x, y), vec2(half_width, half_height))
        };
        if let Some(points) = &piece.points {
            // Lightning has sharp corners.
            let default_round = if piece.jitter.is_some() { 0.0 } else { 1.0 };
            let corners = read_corners(points, piece.round.map_or(default_round, |round| *round));
            let points = round_corners(&corners, line.is_none(), TOLERANCE);
            Some(match line {
                Some(width) => Form::Line { points, width },
                None => Form::Polygon(Polygon::new(points)),
            })
        } else if let Some((center, radii)) = piece.oval.map(oval) {
            Some(Form::Oval { center, radii })
        } else if let Some((center, radii)) = piece.glow.map(oval) {
            Some(Form::Glow { center, radii })
        } else if let Some((center, size)) = piece.flame.map(oval) {
            Some(Form::Flame { center, radius: size.x, length: size.y })
        } else if let Some(Row(numbers)) = piece.arc {
            let [x, y, half_width, half_height, from, to] = numbers.map(look::Number::get);
            Some(Form::Arc {
                center: vec2(x, y),
                radii: vec2(half_width, half_height),
                angles: [from, to].map(f32::to_radians),
                width: line.unwrap_or(DEFAULT_ARC_WIDTH),
            })
        } else {
            let [x, y, radius] = piece.rock?.0.map(look::Number::get);
            Some(Form::Rock { center: vec2(x, y), radius })
        }
    }
}

impl Piece {
    /// The frames since it last appeared, or `None` while it is hidden.
    fn age_if_shown(&self, age: f32) -> Option<f32> {
        let age = self.motion.every.map_or(age, |every| age.rem_euclid(every.get()));
        match self.motion.during {
            Some(Row([from, to])) => {
                (from.get()..to.get()).contains(&age).then(|| age - from.get())
            }
            None => Some(age),
        }
    }

    fn draw_stream(
        &self,
        canvas: &mut Canvas,
        stream: &look::Stream,
        energy: &Energy,
        clock: DrawingClock,
    ) {
        let frames = stream.frames.map_or(DEFAULT_STREAM_FRAMES, |frames| frames.get());
        let spread = stream.spread.map_or(Vec2::ZERO, point);
        let mut rng = Rng::new(self.seed);
        for _ in 0..stream.count.get() as usize {
            let offset = rng.between(0.0, 1.0);
            let life = (clock.time / frames * rng.between(0.7, 1.3) + offset).fract();
            let start = spread * vec2(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0));
            // They spread a little as they go.
            let at = start * lerp(0.7, 1.3, life) + point(stream.to) * life * clock.tail;
            // Each copy is at its own point in its turning.
            let time = clock.time + offset * 100.0;
            canvas.placed(at, 1.0 - life * life, |canvas| {
                self.draw(canvas, energy, DrawingClock { time, ..clock })
            });
        }
    }

    fn draw(&self, canvas: &mut Canvas, energy: &Energy, clock: DrawingClock) {
        canvas.budgeted(energy.look, |canvas| self.draw_form(canvas, energy, clock));
    }

    fn draw_form(&self, canvas: &mut Canvas, energy: &Energy, clock: DrawingClock) {
        let color = self.colors[energy.palette];
        let spin = self.motion.spin.map_or(0.0, |spin| spin.get().to_radians()) * clock.time;
        // An arc runs round its own oval, and a rock keeps its lit side as it turns.
        let turns_itself = matches!(self.form, Form::Arc { .. } | Form::Rock { .. });
        let transform = self.transform(clock.time, if turns_itself { 0.0 } else { spin });
        canvas.transformed(transform, |canvas| match self.form {
            Form::Polygon(ref polygon) => {
                if self.motion.outline {
                    canvas.outline(polygon.points(), OUTLINE_WIDTH, INK);
                }
                canvas.polygon(polygon, color);
            }
            Form::Line { ref points, width } => self.draw_line(canvas, points, width, color, clock),
            Form::Oval { center, radii } => {
                if self.motion.outline {
                    canvas.ellipse(center, radii + OUTLINE_WIDTH, INK);
                }
                canvas.ellipse(center, radii, color);
            }
            Form::Glow { center, radii } => canvas.glow(center, radii, color.additive()),
            Form::Arc { center, radii, angles, width } => {
                crescent(canvas, center, radii, angles.map(|angle| angle + spin), width, color)
            }
            Form::Flame { center, radius, length } => canvas.placed(center, 1.0, |canvas| {
                let radii_long = (length / radius.max(1.0) * clock.tail).max(1.0);
                flame(canvas, energy, radius, radii_long, clock.time)
            }),
            Form::Rock { center, radius } => rock(canvas, self.seed, center, radius, spin, color),
        });
    }

    fn transform(&self, time: f32, spin: f32) -> Affine2 {
        let motion = &self.motion;
        let period = motion.period.map_or(DEFAULT_PERIOD, |period| period.get());
        let wave = ((time / period + motion.phase.get()) * TAU).sin();
        let pivot = motion.pivot.map_or(Vec2::ZERO, point);
        let sway = motion.sway.map_or(0.0, |sway| sway.get().to_radians()) * wave;
        let height = motion.flap.map_or(1.0, |flap| lerp(1.0, flap.get(), (wave + 1.0) / 2.0));
        let scale = vec2(1.0, height) * (1.0 + motion.pulse.map_or(0.0, |pulse| *pulse) * wave);
        let bob = motion.bob.map_or(Vec2::ZERO, point) * wave;
        Affine2::from_scale_angle_translation(scale, spin + sway, pivot + bob)
            * Affine2::from_translation(-pivot)
    }

    fn draw_line(
        &self,
        canvas: &mut Canvas,
        points: &[Vec2],
        width: f32,
        color: Color,
        clock: DrawingClock,
    ) {
        let painted = self.motion.paint.map_or(1.0, |frames| ramp(clock.age, 0.0, frames.get()));
        if painted <= 0.0 || points.len() < 2 {
            return;
        }
        // A line of two points needs a third, to be wide in the middle.
        let steps = (points.len() - 1).max(2);
        let jitter = self.motion.jitter.map_or(0.0, |jitter| jitter.get());
        let mut rng = Rng::new(self.seed.wrapping_add((clock.time / JITTER_FRAMES) as u32 * 64));
        let path = (0..=steps).map(|step| {
            let place = step as f32 / steps as f32 * painted * (points.len() - 1) as f32;
            let index = (place as usize).min(points.len() - 2);
            let jump = vec2(rng.between(-jitter, jitter), rng.between(-jitter, jitter));
            points[index].lerp(points[index + 1], place - index as f32) + jump
        });
        canvas.with_path(path, |canvas, path| {
            let swell = |t: f32| lerp(LINE_TAPER, 1.0, (t * PI).sin().max(0.0).sqrt());
            canvas.ribbon(path, |t| (width * swell(t), color));
        });
    }
}
