//! Projectiles of each element, in flight and lying in wait.
//!
//! Each is drawn at the origin and moves toward +x, so its tail streams toward -x.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::Element;

use super::element::{flame, swirl, trail};
use super::shapes::{crescent, rock};
use crate::figure::Energy;
use crate::math::{ease_out, lerp, ramp};
use crate::theme::{CYAN, INK, SLATE};
use crate::{Canvas, Color};

/// A new projectile grows to its full size over this many frames, from this share of it.
pub(crate) const PROJECTILE_GROW_FRAMES: f32 = 6.0;
const PROJECTILE_START_SCALE: f32 = 0.55;
/// A projectile with a flat hitbox is still drawn this thick.
const MIN_PROJECTILE_RADIUS: f32 = 6.0;
/// In radians a frame.
const BOULDER_SPIN: f32 = 0.2;
const DORMANT_SPIN: f32 = 0.03;
const HALO_SPIN: f32 = 0.35;
/// A boulder is the same every time, so any seed does.
const BOULDER_SEED: u32 = 7;
/// A hitbox that is this many times as long as it is thick is drawn as a row of pieces.
const ROW_RATIO: f32 = 1.8;
const MAX_PIECES: f32 = 6.0;
/// Each crag of a wall of stone, from back to front: its x and height, as shares of the wall's half
/// width and height.
const CRAGS: [(f32, f32); 5] = [(-1.7, 0.28), (-1.1, 0.52), (-0.45, 0.8), (0.25, 1.0), (0.65, 0.5)];
const DORMANT_DASHES: usize = 8;

/// Whether a hitbox is too long or too tall to be drawn as one round piece.
pub(crate) fn is_row(half_size: Vec2) -> bool {
    half_size.max_element() > half_size.min_element() * ROW_RATIO
}

/// `half_size` is its hitbox's, and `age` the frames since it was fired.
pub(crate) fn projectile(
    canvas: &mut Canvas,
    energy: Energy,
    half_size: Vec2,
    age: f32,
    time: f32,
) {
    let grown = ease_out(ramp(age, 0.0, PROJECTILE_GROW_FRAMES));
    let half_size = half_size * lerp(PROJECTILE_START_SCALE, 1.0, grown);
    if is_row(half_size) && half_size.y > half_size.x && energy.element == Element::Stone {
        canvas.glow(Vec2::ZERO, half_size * vec2(3.0, 1.5), energy.outer.fade(0.5).additive());
        stone_wall(canvas, energy, half_size, time);
    } else if is_row(half_size) {
        let radius = half_size.min_element();
        let end = half_size - Vec2::splat(radius);
        let gaps = (half_size.max_element() / radius).clamp(2.0, MAX_PIECES - 1.0) as usize;
        for number in 0..=gaps {
            let at = (-end).lerp(end, number as f32 / gaps as f32);
            canvas.transformed(Affine2::from_translation(at), |canvas| {
                piece(canvas, energy, Vec2::splat(radius), age, time + number as f32);
            });
        }
    } else {
        piece(canvas, energy, half_size, age, time);
    }
}

/// A fireball, a boulder or a blade of wind.
fn piece(canvas: &mut Canvas, energy: Energy, half_size: Vec2, age: f32, time: f32) {
    let radius = half_size.y.max(MIN_PROJECTILE_RADIUS);
    canvas.glow(Vec2::ZERO, Vec2::splat(radius * 3.0), energy.outer.fade(0.5).additive());
    // Tails start short, so that they do not reach back through whoever fired it.
    let trail_length = radius * lerp(2.0, 7.0, ramp(age, 0.0, 14.0));
    trail(canvas, energy, radius, trail_length, time);
    match energy.element {
        Element::Fire => {
            let length = lerp(1.0, 3.8, ramp(age, 2.0, 16.0));
            flame(canvas, energy, radius * 1.2, length, time);
        }
        Element::Stone => boulder(canvas, energy, radius, time),
        Element::Wind => wind_blade(canvas, energy, half_size.x, radius, time),
    }
}

/// A tumbling rock with a glowing crack, in front of a pale flame.
fn boulder(canvas: &mut Canvas, energy: Energy, radius: f32, time: f32) {
    let smokeless = Energy { dark: energy.outer.fade(0.4), ..energy };
    flame(canvas, smokeless, radius * 0.9, 3.0, time);
    let angle = -time * BOULDER_SPIN;
    rock(canvas, BOULDER_SEED, Vec2::ZERO, radius * 1.25, angle, energy.dark);
    let turn = Vec2::from_angle(angle);
    let crack = [vec2(-0.9, 0.3), vec2(-0.3, -0.1), vec2(0.1, 0.35), vec2(0.8, -0.3)];
    canvas.stroke(&crack.map(|at| turn.rotate(at) * radius), radius * 0.13, energy.outer);
}

/// A crescent whose edge is at x = `front`, with two smaller ones behind it and a bright one on top.
fn wind_blade(canvas: &mut Canvas, energy: Energy, front: f32, radius: f32, time: f32) {
    let size = radius.max(front) * 1.45;
    let layers =
        [(2.0, energy.dark.fade(0.55)), (1.0, energy.outer.fade(0.8)), (0.0, energy.outer)];
    for (behind, color) in layers {
        let pulse = 0.06 * (time * 0.9 + behind * 2.0).sin();
        let radii = vec2(size * 0.85, size * (1.0 - behind * 0.2 + pulse));
        let center = vec2(front - radii.x - behind * size * 0.5, 0.0);
        crescent(canvas, center, radii, [-1.9, 1.9], size * (0.46 - behind * 0.12), color);
    }
    let center = vec2(front - size * 0.8, 0.0);
    let radii = vec2(size * 0.85, size * 0.95);
    crescent(canvas, center, radii, [-1.5, 1.5], size * 0.22, energy.core);
    swirl(canvas, energy, radius * 0.8, time);
}

/// Crags that heave up from the bottom of the hitbox, and sink away behind it.
fn stone_wall(canvas: &mut Canvas, energy: Energy, half_size: Vec2, time: f32) {
    for (number, (x, height)) in CRAGS.into_iter().enumerate() {
        let heave = 1.0 + 0.05 * (time * 0.6 + number as f32 * 2.0).sin();
        let foot = vec2(x, -1.0) * half_size;
        let up = vec2(0.3, 2.0 * height * heave) * half_size;
        let half = Vec2::X * half_size.x * lerp(0.35, 0.7, height);
        let corners = [
            foot - half,
            foot + up * 0.6 - half * 0.8,
            foot + up,
            foot + up * 0.75 + half * 0.65,
            foot + half,
        ];
        canvas.outline(&corners, 1.4, INK);
        canvas.convex(&corners, energy.dark);
        let lit_face = [foot + half * 0.2, corners[2], corners[3], corners[4]];
        canvas.convex(&lit_face, energy.dark.mix(Color::WHITE, 0.25));
        let crack =
            [foot - half * 0.4, foot + up * 0.2, foot + up * 0.4 - half * 0.4, foot + up * 0.6];
        canvas.stroke(&crack, 2.6, energy.outer);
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
    energy: Energy,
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
