//! Projectiles, in flight and lying in wait.
//!
//! Each is drawn at the origin and moves toward +x, so its tail streams toward -x.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use hindsight_data::look::ProjectileLook;

use super::drawing::{ColorLookup, Drawing, DrawingClock};
use super::element::{ELEMENT_RADIUS, Energy, column};
use super::shapes::crescent;
use crate::Canvas;
use crate::math::{ease_out, lerp, ramp};
use crate::theme::{CYAN, INK, SLATE};

/// A new projectile grows to its full size over this many frames, from this share of it.
pub(crate) const PROJECTILE_GROW_FRAMES: f32 = 6.0;
const PROJECTILE_START_SCALE: f32 = 0.55;
/// A projectile with a flat hitbox is still drawn this thick.
const MIN_PROJECTILE_RADIUS: f32 = 6.0;
/// In radians a frame.
const DORMANT_SPIN: f32 = 0.03;
const HALO_SPIN: f32 = 0.35;
/// A new projectile's tail grows over this many frames, so that it does not reach back through
/// whoever fired it.
const TAIL_FRAMES: f32 = 15.0;
/// A hitbox that is this many times as long as it is thick is drawn as a row of pieces.
const ROW_RATIO: f32 = 1.8;
const MAX_PIECES: f32 = 6.0;
/// Each column of a wall, from back to front: its x and height, as shares of the wall's half
/// width and height.
const WALL_COLUMNS: [(f32, f32); 5] =
    [(-1.7, 0.28), (-1.1, 0.52), (-0.45, 0.8), (0.25, 1.0), (0.65, 0.5)];
const DORMANT_DASHES: usize = 8;

/// Whether a hitbox is too long or too tall to be drawn as one round piece.
pub(crate) fn is_row(half_size: Vec2) -> bool {
    half_size.max_element() > half_size.min_element() * ROW_RATIO
}

/// See [`ProjectileLook`].
#[derive(Debug)]
pub(crate) struct ProjectileShapes {
    pub(crate) flying: Drawing,
    pub(crate) waiting: Drawing,
    pub(crate) turns: bool,
    pub(crate) is_behind: bool,
    grows: bool,
}

impl ProjectileShapes {
    pub(crate) fn new(look: &ProjectileLook, colors: ColorLookup) -> Self {
        Self {
            flying: Drawing::new(&look.flying, colors),
            waiting: Drawing::new(&look.waiting, colors),
            turns: look.turns,
            is_behind: look.behind,
            grows: look.grows,
        }
    }
}

/// `own` is its own shapes, if it has any, `half_size` its hitbox's, and `age` the frames since it
/// was fired.
pub(crate) fn projectile(
    canvas: &mut Canvas,
    energy: &Energy,
    own: Option<&ProjectileShapes>,
    half_size: Vec2,
    age: f32,
    time: f32,
) {
    let grown = lerp(PROJECTILE_START_SCALE, 1.0, ease_out(ramp(age, 0.0, PROJECTILE_GROW_FRAMES)));
    let clock = DrawingClock { age, time, tail: lerp(0.25, 1.0, ramp(age, 0.0, TAIL_FRAMES)) };
    let floor = Vec2::NEG_Y * half_size.y * (1.0 - grown);
    let half_size = half_size * grown;
    if let Some(own) = own.filter(|own| !own.flying.is_empty()) {
        let scale = if own.grows { grown } else { 1.0 };
        canvas.placed(Vec2::ZERO, scale, |canvas| own.flying.draw(canvas, energy, clock));
    } else if is_row(half_size) && half_size.y > half_size.x && energy.element.has_walls {
        canvas.placed(floor, 1.0, |canvas| wall(canvas, energy, half_size, time));
    } else if is_row(half_size) {
        let radius = half_size.min_element();
        let end = half_size - Vec2::splat(radius);
        let gaps = (half_size.max_element() / radius).clamp(2.0, MAX_PIECES - 1.0) as usize;
        for number in 0..=gaps {
            let at = (-end).lerp(end, number as f32 / gaps as f32);
            piece(canvas, energy, at, radius, DrawingClock { time: time + number as f32, ..clock });
        }
    } else {
        piece(canvas, energy, Vec2::ZERO, half_size.y, clock);
    }
}

/// The element's own projectile.
fn piece(canvas: &mut Canvas, energy: &Energy, at: Vec2, radius: f32, clock: DrawingClock) {
    let scale = radius.max(MIN_PROJECTILE_RADIUS) / ELEMENT_RADIUS;
    canvas.placed(at, scale, |canvas| energy.element.projectile.draw(canvas, energy, clock));
}

/// Columns that heave up from the bottom of the hitbox, and sink away behind it.
fn wall(canvas: &mut Canvas, energy: &Energy, half_size: Vec2, time: f32) {
    canvas.glow(Vec2::ZERO, half_size * vec2(3.0, 1.5), energy.outer.fade(0.5).additive());
    for (number, (x, height)) in WALL_COLUMNS.into_iter().enumerate() {
        let heave = 1.0 + 0.05 * (time * 0.6 + number as f32 * 2.0).sin();
        let foot = vec2(x, -1.0) * half_size;
        let up = vec2(0.3, 2.0 * height * heave) * half_size;
        column(canvas, energy, foot, up, half_size.x * lerp(0.7, 1.4, height), time);
    }
}

/// Arcs in the meter's colour, which spin round the projectile of an enhanced special.
pub(crate) fn enhanced_halo(canvas: &mut Canvas, half_size: Vec2, time: f32) {
    let radii = half_size.max(Vec2::splat(MIN_PROJECTILE_RADIUS)) * 1.65;
    canvas.glow(Vec2::ZERO, radii * 1.6, CYAN.fade(0.45).additive());
    for start in [0.0, TAU / 2.0] {
        let start = start - time * HALO_SPIN;
        crescent(canvas, Vec2::ZERO, radii, [start, start + 2.3], 5.0, CYAN);
    }
}

/// A projectile that cannot hurt yet: a dull seed with no tail, in a dashed outline of its hitbox.
/// `readiness` runs from 0 to 1 over its delay, and stays 0 for one that must be set off.
pub(crate) fn dormant_projectile(
    canvas: &mut Canvas,
    energy: &Energy,
    half_size: Vec2,
    readiness: f32,
    time: f32,
) {
    let radii = half_size.max(Vec2::splat(MIN_PROJECTILE_RADIUS));
    let step = TAU / DORMANT_DASHES as f32;
    for dash in 0..DORMANT_DASHES {
        let start = dash as f32 * step + time * DORMANT_SPIN;
        crescent(canvas, Vec2::ZERO, radii, [start, start + step * 0.7], 5.0, INK.fade(0.6));
        crescent(canvas, Vec2::ZERO, radii, [start, start + step * 0.7], 3.0, energy.outer);
    }
    let radius = (radii.min_element() * 0.45).max(MIN_PROJECTILE_RADIUS);
    canvas.circle(Vec2::ZERO, radius + 1.4, INK);
    canvas.circle(Vec2::ZERO, radius, energy.outer.mix(SLATE, 0.65));
    // Its light grows to fill it as the moment nears.
    canvas.circle(
        Vec2::ZERO,
        radius * lerp(0.3, 1.0, readiness),
        energy.outer.mix(energy.core, readiness),
    );
}
