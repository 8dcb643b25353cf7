//! The shapes that effects are made of. Everything here is in world units, with y up.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};

use super::Energy;
use crate::math::{ease_out, lerp, ramp};
use crate::random::Rng;
use crate::{Canvas, Color, theme};

const DUST_COLOR: Color = Color::hex(0xeadff0);
/// A cloud with a flat bottom and a tail toward -x, in radii.
const PUFF_OUTLINE: [Vec2; 8] = [
    vec2(-1.9, -0.6),
    vec2(-1.2, 0.1),
    vec2(-0.7, 0.15),
    vec2(-0.45, 0.8),
    vec2(0.2, 1.0),
    vec2(0.8, 0.65),
    vec2(1.15, 0.0),
    vec2(0.85, -0.6),
];
/// How far a spark falls in its life, as a share of its reach.
const SPARK_DROP: f32 = 0.14;
const ROCK_CORNERS: usize = 7;
/// In radians a frame.
const FLAME_FLICKER: f32 = 0.55;
/// A flame with a larger radius than this has four tongues, and any other has one.
const LARGE_FLAME: f32 = 12.0;
const TONGUE_SEGMENTS: usize = 8;

/// A jagged star around the origin, whose spikes are up to `radii` long.
pub(super) fn star(canvas: &mut Canvas, seed: u32, spikes: usize, radii: Vec2, color: Color) {
    let mut rng = Rng::new(seed);
    let notch = radii.min_element() * 0.24;
    // The corners go: long spike, notch, short spike, notch.
    let corners = (0..spikes * 2).map(|corner| {
        let out = Vec2::from_angle((corner as f32 + rng.between(-0.3, 0.3)) * PI / spikes as f32);
        let length = rng.between(0.7, 1.0) * if corner % 4 == 0 { 1.0 } else { 0.62 };
        if corner % 2 == 0 { out * radii * length } else { out * notch }
    });
    canvas.with_path(corners, |canvas, corners| canvas.fill(corners, color));
}

/// A sliver, pointed at both ends and widest near `to`.
pub(super) fn needle(canvas: &mut Canvas, from: Vec2, to: Vec2, width: f32, color: Color) {
    let middle = from.lerp(to, 0.7);
    let across = (to - from).normalize_or_zero().perp() * width / 2.0;
    canvas.convex(&[from, middle + across, to, middle - across], color);
}

/// Sparks that fly from the origin.
pub(super) struct Spray {
    pub(super) count: usize,
    /// They fly within this many radians of +x.
    pub(super) spread: f32,
    /// How far the furthest goes.
    pub(super) reach: f32,
}

impl Spray {
    pub(super) fn draw(&self, canvas: &mut Canvas, seed: u32, life: f32, color: Color) {
        // A spark's tail is where it was a little earlier, and catches up by the end.
        let tail_life = (life * 1.2 - 0.2).max(0.02);
        let head_life = life * 0.9 + 0.1;
        let mut rng = Rng::new(seed);
        for _ in 0..self.count {
            let direction = Vec2::from_angle(rng.between(-self.spread, self.spread));
            let flight = direction * self.reach * rng.between(0.45, 1.0);
            let place = |life: f32| {
                flight * ease_out(life) - Vec2::Y * self.reach * SPARK_DROP * life * life
            };
            let width = rng.between(1.6, 3.6) * (1.0 - life);
            needle(canvas, place(tail_life), place(head_life), width, color);
        }
    }
}

/// A ring that grows to `radii` and thins to nothing.
pub(super) fn shock_ring(canvas: &mut Canvas, radii: Vec2, width: f32, life: f32, color: Color) {
    if life < 1.0 {
        canvas.ring(
            Vec2::ZERO,
            radii * lerp(0.3, 1.0, ease_out(life)),
            width * (1.0 - life).powi(2),
            color,
        );
    }
}

/// The part of an ellipse between two angles, pointed at both ends.
pub(super) fn crescent(
    canvas: &mut Canvas,
    center: Vec2,
    radii: Vec2,
    [from, to]: [f32; 2],
    width: f32,
    color: Color,
) {
    // A larger or longer arc needs more segments to look round.
    let steps = ((radii.max_element().sqrt() * (to - from).abs() * 0.8) as usize).clamp(6, 48);
    let path = (0..=steps)
        .map(|step| center + Vec2::from_angle(lerp(from, to, step as f32 / steps as f32)) * radii);
    canvas.with_path(path, |canvas, path| {
        canvas.ribbon(path, |t| (width * (t * PI).sin().max(0.0), color))
    });
}

/// Puffs that roll away from the origin, swell, and shrink to nothing.
pub(super) struct Dust {
    pub(super) puffs: usize,
    /// How far the furthest goes.
    pub(super) drift: Vec2,
    /// The radius of the largest.
    pub(super) size: f32,
}

impl Dust {
    pub(super) fn draw(&self, canvas: &mut Canvas, seed: u32, life: f32) {
        let mut rng = Rng::new(seed);
        for _ in 0..self.puffs {
            let distance = rng.between(0.15, 1.0);
            // Some puffs are gone sooner than others.
            let life = (life * rng.between(1.0, 1.5)).min(1.0);
            let swell = ramp(life, -0.15, 0.2);
            let radius = self.size * rng.between(0.55, 1.0) * swell * (1.0 - life * life);
            let travel = self.drift * vec2(distance, rng.between(0.1, 1.0)) * ease_out(life);
            // Its flat bottom starts on the floor, and its tail points back to the origin.
            let center = travel + Vec2::Y * radius * 0.6;
            let scale = vec2(self.drift.x.signum() * radius, radius);
            let color = DUST_COLOR.mix(theme::SLATE, 0.3 * (1.0 - distance));
            canvas.fill(
                &PUFF_OUTLINE.map(|corner| center + corner * scale),
                color.fade(0.75 - 0.4 * life),
            );
        }
    }

    /// Draws it, and other puffs that roll the opposite way.
    pub(super) fn draw_both_ways(&self, canvas: &mut Canvas, seed: u32, life: f32) {
        self.draw(canvas, seed, life);
        Self { drift: self.drift * vec2(-1.0, 1.0), ..*self }.draw(canvas, !seed, life);
    }
}

/// An outlined rock with a lit face toward the upper right.
pub(super) fn rock(
    canvas: &mut Canvas,
    seed: u32,
    center: Vec2,
    radius: f32,
    angle: f32,
    color: Color,
) {
    let mut rng = Rng::new(seed);
    let corners: [Vec2; ROCK_CORNERS] = std::array::from_fn(|corner| {
        let turn = angle + (corner as f32 + rng.between(-0.25, 0.25)) * TAU / ROCK_CORNERS as f32;
        center + Vec2::from_angle(turn) * radius * rng.between(0.86, 1.0)
    });
    canvas.outline(&corners, (radius * 0.2).min(1.4), theme::INK);
    canvas.convex(&corners, color);
    let face = corners.map(|corner| corner.lerp(center + vec2(0.4, 0.6) * radius, 0.42));
    canvas.convex(&face, color.mix(Color::WHITE, 0.28));
}

/// A round head at the origin, and wavy tongues that reach back `length` radii. It is drawn four
/// times, each smaller, brighter and further forward.
pub(super) fn flame(canvas: &mut Canvas, energy: &Energy, radius: f32, length: f32, time: f32) {
    let layers = [
        (1.0, energy.dark),
        (0.84, energy.outer),
        (0.62, energy.outer.mix(energy.core, 0.55)),
        (0.42, energy.core),
    ];
    // How far from the middle each tongue starts, in radii. The outer ones are shorter and thinner.
    let offsets: &[f32] = if radius > LARGE_FLAME { &[-0.62, 0.62, -0.25, 0.25] } else { &[0.0] };
    for (scale, color) in layers {
        let center = Vec2::X * radius * (1.0 - scale) * 0.55;
        let size = radius * scale;
        canvas.circle(center, size, color);
        for &offset in offsets {
            let phase = time * FLAME_FLICKER + offset * 9.0;
            let flicker = 1.0 + 0.16 * (phase * 1.3).sin();
            let reach = size * length * (1.05 - 0.5 * offset.abs()) * flicker;
            let width = size * 2.0 * (1.0 - offset.abs()) * 0.98;
            let spine = (0..=TONGUE_SEGMENTS).map(|step| {
                let t = step as f32 / TONGUE_SEGMENTS as f32;
                let bulge = offset * (1.0 + 0.5 * t * (1.0 - t));
                let wave = 0.24 * t * (t * 6.5 - phase).sin();
                center + vec2(-reach * t, size * (bulge + wave))
            });
            canvas.with_path(spine, |canvas, spine| {
                canvas.ribbon(spine, |t| (width * (1.0 - t.powf(1.3)), color));
            });
        }
    }
}
