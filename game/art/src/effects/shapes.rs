//! The strokes that effects are made of. Everything here is in world units, with y up.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};

use crate::curve::{Dice, ease_out, lerp, ramp};
use crate::{Canvas, Color, theme};

/// A jagged star around the origin, whose spikes are up to `radii` long.
pub(super) fn star(canvas: &mut Canvas, seed: u32, spikes: usize, radii: Vec2, color: Color) {
    let mut dice = Dice::new(seed);
    let waist = radii.min_element() * 0.24;
    let corners = (0..spikes * 2).map(|corner| {
        let out = Vec2::from_angle((corner as f32 + dice.between(-0.3, 0.3)) * PI / spikes as f32);
        let long = dice.between(0.7, 1.0) * if corner % 4 == 0 { 1.0 } else { 0.62 };
        if corner % 2 == 0 { out * radii * long } else { out * waist }
    });
    canvas.along(corners, |canvas, corners| canvas.fill(corners, color));
}

/// A sliver, pointed at both ends and widest near `to`.
pub(super) fn needle(canvas: &mut Canvas, from: Vec2, to: Vec2, width: f32, color: Color) {
    let (middle, across) =
        (from.lerp(to, 0.7), (to - from).normalize_or_zero().perp() * width / 2.0);
    canvas.convex(&[from, middle + across, to, middle - across], color);
}

/// Slivers that fly from the origin, within `spread` radians of +x, as `life` goes from 0 to 1.
pub(super) fn spray(
    canvas: &mut Canvas,
    seed: u32,
    count: usize,
    spread: f32,
    reach: f32,
    life: f32,
    color: Color,
) {
    let mut dice = Dice::new(seed);
    for _ in 0..count {
        let flight =
            Vec2::from_angle(dice.between(-spread, spread)) * reach * dice.between(0.45, 1.0);
        let place = |life: f32| flight * ease_out(life) - Vec2::Y * reach * 0.14 * life * life;
        let width = dice.between(1.6, 3.6) * (1.0 - life);
        needle(canvas, place((life * 1.2 - 0.2).max(0.02)), place(life * 0.9 + 0.1), width, color);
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

/// Part of an ellipse, pointed at both ends.
pub(super) fn crescent(
    canvas: &mut Canvas,
    center: Vec2,
    radii: Vec2,
    [from, to]: [f32; 2],
    width: f32,
    color: Color,
) {
    let steps = ((radii.max_element().sqrt() * (to - from).abs() * 0.8) as usize).clamp(6, 48);
    let path = (0..=steps)
        .map(|step| center + Vec2::from_angle(lerp(from, to, step as f32 / steps as f32)) * radii);
    canvas.along(path, |canvas, path| {
        canvas.ribbon(path, |t| (width * (t * PI).sin().max(0.0), color))
    });
}

/// Puffs that roll from the origin by up to `drift`, swell, and shrink away.
pub(super) fn dust(
    canvas: &mut Canvas,
    seed: u32,
    count: usize,
    drift: Vec2,
    size: f32,
    life: f32,
) {
    const DUST: Color = Color::hex(0xeadff0);
    let mut dice = Dice::new(seed);
    for _ in 0..count {
        let (far, own_life) = (dice.between(0.15, 1.0), (life * dice.between(1.0, 1.5)).min(1.0));
        let radius = size
            * dice.between(0.55, 1.0)
            * ramp(own_life, -0.15, 0.2)
            * (1.0 - own_life * own_life);
        let at =
            drift * vec2(far, dice.between(0.1, 1.0)) * ease_out(own_life) + Vec2::Y * radius * 0.6;
        let (tone, stretch) =
            (DUST.mix(theme::SLATE, 0.3 * (1.0 - far)), drift.x.signum() * radius);
        let puff = [
            (-1.9, -0.6),
            (-1.2, 0.1),
            (-0.7, 0.15),
            (-0.45, 0.8),
            (0.2, 1.0),
            (0.8, 0.65),
            (1.15, 0.0),
            (0.85, -0.6),
        ];
        canvas.fill(
            &puff.map(|(x, y)| at + vec2(x * stretch, y * radius)),
            tone.fade(0.75 - 0.4 * own_life),
        );
    }
}

/// An inked lump with one lit face.
pub(super) fn rock(
    canvas: &mut Canvas,
    seed: u32,
    center: Vec2,
    radius: f32,
    angle: f32,
    color: Color,
) {
    let mut dice = Dice::new(seed);
    let corners: [Vec2; 7] = std::array::from_fn(|corner| {
        let turn = angle + (corner as f32 + dice.between(-0.25, 0.25)) * TAU / 7.0;
        center + Vec2::from_angle(turn) * radius * dice.between(0.86, 1.0)
    });
    canvas.outline(&corners, (radius * 0.2).min(1.4), theme::INK);
    canvas.convex(&corners, color);
    let face = corners.map(|corner| corner.lerp(center + vec2(0.4, 0.6) * radius, 0.42));
    canvas.convex(&face, color.mix(Color::WHITE, 0.28));
}
