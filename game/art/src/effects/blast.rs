//! A shock wave along the floor, with columns of the fighter's element.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine2, Vec2, vec2};

use super::element::{Energy, column};
use super::shapes::{Dust, Spray, crescent, shock_ring};
use crate::Canvas;
use crate::math::{ease_out, lerp, ramp};
use crate::random::Rng;

const SPIKES_PER_SIDE: i8 = 5;
/// In shares of the effect's life: how much later than the middle the outermost spike rises, how
/// long a spike takes to rise, and when they all start to sink.
const SPIKE_DELAY: f32 = 0.16;
const SPIKE_RISE: f32 = 0.12;
const SPIKE_SINK: f32 = 0.6;
/// How long a blast lasts, by its columns' clock.
const COLUMN_FRAMES: f32 = 32.0;

/// Draws a shock wave that reaches `range` to each side of the origin, which is on the floor.
pub(super) fn blast(canvas: &mut Canvas, energy: &Energy, seed: u32, range: f32, life: f32) {
    // A glow and a dome, which grow and fade in the first half of its life, and a ring on the floor.
    let reach = range * lerp(0.25, 1.0, ease_out(ramp(life, 0.0, 0.5)));
    let strength = ramp(life, 0.55, 0.0);
    canvas.glow(Vec2::ZERO, vec2(reach * 1.1, reach * 0.4), energy.outer.fade(strength).additive());
    let dome = vec2(reach, reach * 0.8);
    crescent(canvas, Vec2::ZERO, dome, [0.0, PI], 9.0 * strength, energy.core.fade(0.7));
    shock_ring(canvas, vec2(range, range * 0.1), 9.0, life, energy.outer);

    // From the outside in, so that the taller spikes stand in front.
    let mut rng = Rng::new(seed);
    for number in (1..=SPIKES_PER_SIDE).rev() {
        for number in [-number, number] {
            let place = f32::from(number) / f32::from(SPIKES_PER_SIDE);
            spike(canvas, energy, &mut rng, place, range, life);
        }
    }

    for way in [-1.0, 1.0] {
        Dust { puffs: 6, drift: vec2(way * range, 26.0), size: 17.0 }.draw(canvas, seed, life);
    }
    canvas.transformed(Affine2::from_angle(FRAC_PI_2), |canvas| {
        Spray { count: 14, spread: 1.2, reach: range }.draw(canvas, seed, life, energy.core);
    });
}

/// A spike that leans outward. `place` is from -1 at the left end to 1 at the right.
fn spike(canvas: &mut Canvas, energy: &Energy, rng: &mut Rng, place: f32, range: f32, life: f32) {
    let start = place.abs() * SPIKE_DELAY;
    let rise = ease_out(ramp(life, start, start + SPIKE_RISE)) * ramp(life, 1.0, SPIKE_SINK);
    // A hidden spike takes its random numbers too, or the others would change shape when it appears.
    let foot = vec2(place * range * 0.85, rng.between(0.0, 9.0));
    let up = vec2(place * 0.5, 1.0) * rng.between(46.0, 84.0) * (1.0 - 0.35 * place.abs()) * rise;
    let half = Vec2::X * rng.between(15.0, 22.0) * rise.sqrt();
    if rise <= 0.0 {
        return;
    }
    column(canvas, energy, foot, up, half.x * 2.0, life * COLUMN_FRAMES + place * 40.0);
}
