//! Fire, stone and wind: flames and gusts, the auras of glowing limbs, and debris.
//!
//! Each is drawn at the origin and moves toward +x, so its tail streams toward -x.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::Element;

use super::shapes::{crescent, needle, rock};
use crate::Canvas;
use crate::figure::Energy;
use crate::math::{ease_out, lerp};
use crate::random::Rng;

/// The radius of an aura at full strength.
const AURA_RADIUS: f32 = 19.0;
/// In radians a frame.
const SWIRL_SPIN: f32 = 0.55;
const FLAME_FLICKER: f32 = 0.55;
/// A flame with a larger radius than this has four tongues, and any other has one.
const LARGE_FLAME: f32 = 12.0;
const TONGUE_SEGMENTS: usize = 8;
const TRAIL_SPECKS: usize = 9;
const DEBRIS_PIECES: u32 = 7;
/// A trail is the same every time, so any seed does.
const TRAIL_SEED: u32 = 11;

/// The element around the tip of a limb. `strength` is from 0 to 1.
pub(crate) fn aura(canvas: &mut Canvas, energy: Energy, strength: f32, time: f32) {
    let radius = AURA_RADIUS * strength;
    canvas.glow(Vec2::ZERO, Vec2::splat(radius * 3.2), energy.outer.fade(0.55).additive());
    trail(canvas, energy, radius, radius * 4.0, time);
    match energy.element {
        Element::Fire => flame(canvas, energy, radius, 3.2, time),
        Element::Stone => bow_wave(canvas, energy, radius),
        Element::Wind => swirl(canvas, energy, radius * 1.5, time),
    }
}

/// A wide arc in front of the origin, with a thin bright one on it.
fn bow_wave(canvas: &mut Canvas, energy: Energy, radius: f32) {
    let center = vec2(-radius * 0.6, 0.0);
    crescent(canvas, center, vec2(2.1, 1.9) * radius, [-1.7, 1.7], radius * 0.5, energy.outer);
    let center = vec2(-radius * 0.5, 0.0);
    crescent(canvas, center, vec2(2.1, 1.8) * radius, [-1.2, 1.2], radius * 0.22, energy.core);
}

/// A round head at the origin, and wavy tongues that reach back `length` radii. It is drawn four
/// times, each smaller, brighter and further forward.
pub(super) fn flame(canvas: &mut Canvas, energy: Energy, radius: f32, length: f32, time: f32) {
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

/// Three spinning arcs, each two thirds of a ring, one behind another.
pub(super) fn swirl(canvas: &mut Canvas, energy: Energy, radius: f32, time: f32) {
    for (ring, color) in [(0.0, energy.core), (1.0, energy.outer), (2.0, energy.outer.fade(0.6))] {
        let start = -time * SWIRL_SPIN + ring * 2.2;
        let center = vec2(-ring * radius * 0.55, 0.0);
        let radii = vec2(0.5, 0.85 + ring * 0.2) * radius;
        crescent(canvas, center, radii, [start, start + 4.2], radius * 0.17, color);
    }
}

/// Specks that stream back as far as `length`, spreading and thinning, and then start again.
pub(super) fn trail(canvas: &mut Canvas, energy: Energy, radius: f32, length: f32, time: f32) {
    let color = energy.outer.mix(energy.core, 0.5);
    let mut rng = Rng::new(TRAIL_SEED);
    for _ in 0..TRAIL_SPECKS {
        let life = (time * rng.between(0.04, 0.08) + rng.between(0.0, 1.0)).fract();
        let at = vec2(-length * life, radius * rng.between(-1.2, 1.2) * (0.7 + life * 0.6));
        needle(canvas, at - Vec2::X * radius * 0.9, at, radius * 0.2 * (1.0 - life), color);
    }
}

/// What a special move's hit throws off: flames that rise, rocks that fall, or gusts that widen.
pub(super) fn debris(canvas: &mut Canvas, energy: Energy, seed: u32, radius: f32, life: f32) {
    let mut rng = Rng::new(seed);
    for piece in 0..DEBRIS_PIECES {
        let out = Vec2::from_angle(rng.between(0.0, TAU));
        let at = out * radius * rng.between(0.5, 1.2) * ease_out(life);
        let size = radius * rng.between(0.1, 0.2) * (1.0 - life * life);
        match energy.element {
            Element::Fire => {
                let risen = at + Vec2::Y * radius * 0.5 * life * life;
                canvas.transformed(Affine2::from_angle_translation(-FRAC_PI_2, risen), |canvas| {
                    flame(canvas, energy, size * 0.8, 2.6, life * 18.0 + piece as f32);
                });
            }
            Element::Stone => {
                let fallen = at - Vec2::Y * radius * life * life;
                rock(canvas, seed ^ piece, fallen, size * 0.7, life * 5.0, energy.dark);
            }
            Element::Wind => {
                let start = out.to_angle() + life * 3.0;
                let radii = Vec2::splat(radius * lerp(0.3, 0.8, life));
                crescent(canvas, at * 0.5, radii, [start, start + 1.5], size * 0.5, energy.outer);
            }
        }
    }
}
