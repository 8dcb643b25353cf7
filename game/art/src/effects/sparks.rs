//! The sparks of a hit, a block and a clash. Each is drawn around the origin, with the blow going
//! toward +x.

use std::f32::consts::PI;

use glam::{Affine2, Vec2, vec2};

use super::shapes::{Spray, crescent, needle, shock_ring, star};
use crate::math::{ease_out, lerp, ramp};
use crate::{Canvas, Color};

/// A hit's star takes a new shape this many times in the effect's life, like hand-drawn frames.
const STAR_SHAPES: f32 = 6.0;
/// Half the angle of a block's arcs, in radians.
const ARC_HALF_ANGLE: f32 = 1.45;

/// The part of a hit that is behind the fighters, where it shows their outlines: a light, and a large
/// star. `with_cross` adds two long slashes, which mark a counter hit or a punish.
pub(super) fn hit_flare(
    canvas: &mut Canvas,
    seed: u32,
    size: f32,
    life: f32,
    [outer, inner]: [Color; 2],
    with_cross: bool,
) {
    let strength = ramp(life, 0.7, 0.0);
    canvas.glow(Vec2::ZERO, Vec2::splat(size * 1.8), outer.fade(0.6 * strength).additive());
    if with_cross {
        for slant in [vec2(1.0, 0.62), vec2(-0.62, 1.0)] {
            let reach = slant * size * lerp(1.4, 2.0, ease_out(life));
            needle(canvas, -reach, reach, size * 0.2 * strength, outer);
        }
    }
    // It is at its largest on the first frame, and shrinks away by the middle of the effect's life.
    let radii = vec2(1.25, 1.35) * size * ramp(life, 0.55, 0.08).sqrt();
    for (scale, color) in [(1.0, outer), (0.66, inner)] {
        star(canvas, star_seed(seed, life), 8, radii * scale, color);
    }
}

/// The part of a hit that is in front of the fighters. It is small and thin, so that both poses show:
/// a star on the point of contact, a ring, and sparks thrown onward.
pub(super) fn hit_spark(
    canvas: &mut Canvas,
    seed: u32,
    size: f32,
    life: f32,
    [outer, inner]: [Color; 2],
) {
    shock_ring(canvas, vec2(size * 0.6, size * 0.95), size * 0.07, life * 2.2, inner);
    let onward = Spray { count: (size / 6.0) as usize, spread: 1.1, reach: size * 2.3 };
    let all_round = Spray { count: (size / 10.0) as usize, spread: PI, reach: size * 1.5 };
    onward.draw(canvas, seed, life, inner);
    all_round.draw(canvas, !seed, life, outer);

    let radii = Vec2::splat(size * 0.55) * ramp(life, 0.4, 0.05).sqrt();
    for (scale, color) in [(1.0, outer), (0.66, Color::WHITE)] {
        star(canvas, star_seed(seed, life), 6, radii * scale, color);
    }
}

fn star_seed(seed: u32, life: f32) -> u32 {
    seed.wrapping_add((life * STAR_SHAPES) as u32)
}

/// Arcs that bulge toward the attacker, and sparks that glance back.
pub(super) fn block_spark(
    canvas: &mut Canvas,
    seed: u32,
    size: f32,
    life: f32,
    [outer, inner]: [Color; 2],
) {
    let strength = ramp(life, 0.85, 0.1);
    canvas.glow(Vec2::ZERO, vec2(0.8, 1.4) * size, outer.fade(0.4 * strength).additive());

    // Three arcs lie on each other, and a fourth moves off toward the attacker.
    let radii = vec2(0.6, 1.0) * (size * 0.6 + 18.0) * lerp(0.8, 1.15, ease_out(life));
    let angles = [PI - ARC_HALF_ANGLE, PI + ARC_HALF_ANGLE];
    let arcs = [
        (0.0, 0.26, outer),
        (1.0, 0.15, inner),
        (2.0, 0.06, Color::WHITE),
        (12.0 * life + 7.0, 0.06, inner),
    ];
    for (offset, width, color) in arcs {
        crescent(
            canvas,
            vec2(radii.x - offset, 0.0),
            radii,
            angles,
            size * width * strength,
            color,
        );
    }

    let glancing = Spray { count: (size / 6.0) as usize, spread: 1.4, reach: size * 1.4 };
    canvas.transformed(Affine2::from_angle(PI), |canvas| glancing.draw(canvas, seed, life, inner));
    star(canvas, seed, 4, vec2(0.45, 0.7) * size * ramp(life, 0.4, 0.0), Color::WHITE);
}

/// Two rings, sparks all round and an upright star. It has no direction, because neither side won.
pub(super) fn clash_spark(canvas: &mut Canvas, seed: u32, size: f32, life: f32, color: Color) {
    canvas.glow(Vec2::ZERO, Vec2::splat(size * 1.3), color.fade(0.6 * (1.0 - life)).additive());
    shock_ring(canvas, Vec2::splat(size), 9.0, life, color);
    shock_ring(canvas, Vec2::splat(size * 0.65), 6.0, life * 1.3, Color::WHITE);
    Spray { count: 14, spread: PI, reach: size * 1.4 }.draw(canvas, seed, life, color);
    star(canvas, seed, 4, vec2(0.6, 1.5) * size * ramp(life, 0.6, 0.0), Color::WHITE);
}
