//! Fire, stone and wind: projectiles, burning limbs and shock waves.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::Element;

use super::shapes::{crescent, dust, needle, rock, shock_ring, spray};
use crate::curve::{Dice, ease_out, lerp, ramp};
use crate::figure::Energy;
use crate::{Canvas, Color, Paint, theme};

/// Draws a projectile that flies toward +x from the origin. `age` and `time` are in frames.
pub(crate) fn projectile(
    canvas: &mut Canvas,
    energy: Energy,
    half_size: Vec2,
    age: f32,
    time: f32,
) {
    let half_size = half_size * lerp(0.55, 1.0, ease_out(ramp(age, 0.0, 6.0)));
    let radius = half_size.y.max(6.0);
    canvas.glow(Vec2::ZERO, Vec2::splat(radius * 3.0), energy.outer.fade(0.5).additive());
    motes(canvas, energy, radius, radius * lerp(2.0, 7.0, ramp(age, 0.0, 14.0)), time);
    match energy.element {
        Element::Fire => {
            flame(canvas, energy, radius * 1.2, lerp(1.0, 3.8, ramp(age, 2.0, 16.0)), time)
        }
        Element::Stone => {
            flame(
                canvas,
                Energy { dark: energy.outer.fade(0.4), ..energy },
                radius * 0.9,
                3.0,
                time,
            );
            rock(canvas, 7, Vec2::ZERO, radius * 1.25, -time * 0.2, energy.dark);
            let turn = Vec2::from_angle(-time * 0.2);
            let crack = [vec2(-0.9, 0.3), vec2(-0.3, -0.1), vec2(0.1, 0.35), vec2(0.8, -0.3)]
                .map(|at| turn.rotate(at) * radius);
            canvas.stroke(&crack, radius * 0.13, energy.outer);
        }
        Element::Wind => {
            let tall = radius.max(half_size.x) * 1.45;
            for (echo, color) in
                [(2.0, energy.dark.fade(0.55)), (1.0, energy.outer.fade(0.8)), (0.0, energy.outer)]
            {
                let radii = vec2(
                    tall * 0.85,
                    tall * (1.0 - echo * 0.2 + 0.06 * (time * 0.9 + echo * 2.0).sin()),
                );
                let center = vec2(half_size.x - radii.x - echo * tall * 0.5, 0.0);
                crescent(canvas, center, radii, [-1.9, 1.9], tall * (0.46 - echo * 0.12), color);
            }
            let center = vec2(half_size.x - tall * 0.8, 0.0);
            crescent(
                canvas,
                center,
                vec2(tall * 0.85, tall * 0.95),
                [-1.5, 1.5],
                tall * 0.22,
                energy.core,
            );
            swirl(canvas, energy, radius * 0.8, time);
        }
    }
}

/// Draws the element around a limb at the origin, streaming toward -x.
pub(crate) fn aura(canvas: &mut Canvas, energy: Energy, strength: f32, time: f32) {
    let radius = 19.0 * strength;
    canvas.glow(Vec2::ZERO, Vec2::splat(radius * 3.2), energy.outer.fade(0.55).additive());
    motes(canvas, energy, radius, radius * 4.0, time);
    match energy.element {
        Element::Fire => flame(canvas, energy, radius, 3.2, time),
        Element::Stone => {
            crescent(
                canvas,
                vec2(-radius * 0.6, 0.0),
                vec2(2.1, 1.9) * radius,
                [-1.7, 1.7],
                radius * 0.5,
                energy.outer,
            );
            crescent(
                canvas,
                vec2(-radius * 0.5, 0.0),
                vec2(2.1, 1.8) * radius,
                [-1.2, 1.2],
                radius * 0.22,
                energy.core,
            );
        }
        Element::Wind => swirl(canvas, energy, radius * 1.5, time),
    }
}

/// A round head at the origin, and tongues that lick back `length` radii.
fn flame(canvas: &mut Canvas, energy: Energy, radius: f32, length: f32, time: f32) {
    const STEPS: usize = 8;
    let layers = [
        (1.0, energy.dark),
        (0.84, energy.outer),
        (0.62, energy.outer.mix(energy.core, 0.55)),
        (0.42, energy.core),
    ];
    let lanes: &[f32] = if radius > 12.0 { &[-0.62, 0.62, -0.25, 0.25] } else { &[0.0] };
    for (size, color) in layers {
        let (center, size) = (Vec2::X * radius * (1.0 - size) * 0.55, radius * size);
        canvas.circle(center, size, color);
        for &lane in lanes {
            let beat = time * 0.55 + lane * 9.0;
            let long =
                size * length * (1.05 - 0.5 * lane.abs()) * (1.0 + 0.16 * (beat * 1.3).sin());
            let spine = (0..=STEPS).map(|step| {
                let t = step as f32 / STEPS as f32;
                center
                    + vec2(
                        -long * t,
                        size * (lane * (1.0 + 0.5 * t * (1.0 - t))
                            + 0.24 * t * (t * 6.5 - beat).sin()),
                    )
            });
            let width = size * 2.0 * (1.0 - lane.abs()) * 0.98;
            canvas.along(spine, |canvas, spine| {
                canvas.ribbon(spine, |t| (width * (1.0 - t.powf(1.3)), color))
            });
        }
    }
}

fn swirl(canvas: &mut Canvas, energy: Energy, radius: f32, time: f32) {
    for (ring, color) in [(0.0, energy.core), (1.0, energy.outer), (2.0, energy.outer.fade(0.6))] {
        let start = -time * 0.55 + ring * 2.2;
        let radii = vec2(0.5, 0.85 + ring * 0.2) * radius;
        crescent(
            canvas,
            vec2(-ring * radius * 0.55, 0.0),
            radii,
            [start, start + 4.2],
            radius * 0.17,
            color,
        );
    }
}

/// Specks that stream toward -x.
fn motes(canvas: &mut Canvas, energy: Energy, radius: f32, reach: f32, time: f32) {
    let mut dice = Dice::new(11);
    for _ in 0..9 {
        let life = (time * dice.between(0.04, 0.08) + dice.between(0.0, 1.0)).fract();
        let at = vec2(-reach * life, radius * dice.between(-1.2, 1.2) * (0.7 + life * 0.6));
        needle(
            canvas,
            at - Vec2::X * radius * 0.9,
            at,
            radius * 0.2 * (1.0 - life),
            energy.outer.mix(energy.core, 0.5),
        );
    }
}

/// A shock wave that reaches `range` from the origin on the floor, as `life` goes from 0 to 1.
pub(super) fn blast(canvas: &mut Canvas, energy: Energy, seed: u32, range: f32, life: f32) {
    let reach = range * lerp(0.25, 1.0, ease_out(ramp(life, 0.0, 0.5)));
    let strength = ramp(life, 0.55, 0.0);
    canvas.glow(Vec2::ZERO, vec2(reach * 1.1, reach * 0.4), energy.outer.fade(strength).additive());
    crescent(
        canvas,
        Vec2::ZERO,
        vec2(reach, reach * 0.8),
        [0.0, PI],
        9.0 * strength,
        energy.core.fade(0.7),
    );
    shock_ring(canvas, vec2(range, range * 0.1), 9.0, life, energy.outer);
    let mut dice = Dice::new(seed);
    // From the outside in, so that the taller ones stand in front.
    for spike in [-5, 5, -4, 4, -3, 3, -2, 2, -1, 1_i8] {
        let out = f32::from(spike) / 5.0;
        let rise =
            ease_out(ramp(life, out.abs() * 0.16, out.abs() * 0.16 + 0.12)) * ramp(life, 1.0, 0.6);
        let foot = vec2(out * range * 0.85, dice.between(0.0, 9.0));
        let up = vec2(out * 0.5, 1.0) * dice.between(46.0, 84.0) * (1.0 - 0.35 * out.abs()) * rise;
        let half = Vec2::X * dice.between(15.0, 22.0) * rise.sqrt();
        if rise <= 0.0 {
            continue;
        }
        let corners = [
            foot - half,
            foot + up * 0.55 - half * 0.75,
            foot + up,
            foot + up * 0.72 + half * 0.6,
            foot + half,
        ];
        if energy.element == Element::Stone {
            canvas.outline(&corners, 1.3, theme::INK);
            canvas.convex(&corners, energy.dark);
            canvas.convex(
                &[foot + half * 0.15, corners[2], corners[3], corners[4]],
                energy.dark.mix(Color::WHITE, 0.25),
            );
            canvas.stroke(
                &[foot - half * 0.3, foot + up * 0.25, foot + up * 0.45 - half * 0.3],
                1.8,
                energy.outer,
            );
        } else {
            canvas.convex(&corners, Paint::vertical(0.0, energy.core, up.y, energy.outer));
        }
    }
    for way in [-1.0, 1.0] {
        dust(canvas, seed, 6, vec2(way * range, 26.0), 17.0, life);
    }
    canvas.transformed(Affine2::from_angle(FRAC_PI_2), |canvas| {
        spray(canvas, seed, 14, 1.2, range, life, energy.core)
    });
}

/// What is left of a projectile, or thrown off by a special's hit.
pub(super) fn burst(canvas: &mut Canvas, energy: Energy, seed: u32, radius: f32, life: f32) {
    let mut dice = Dice::new(seed);
    for piece in 0..7 {
        let out = Vec2::from_angle(dice.between(0.0, TAU));
        let at = out * radius * dice.between(0.5, 1.2) * ease_out(life);
        let size = radius * dice.between(0.1, 0.2) * (1.0 - life * life);
        match energy.element {
            Element::Fire => {
                let at = at + Vec2::Y * radius * 0.5 * life * life;
                let rising = Affine2::from_angle_translation(-FRAC_PI_2, at);
                canvas.transformed(rising, |canvas| {
                    flame(canvas, energy, size * 0.8, 2.6, life * 18.0 + piece as f32)
                });
            }
            Element::Stone => rock(
                canvas,
                seed ^ piece,
                at - Vec2::Y * radius * life * life,
                size * 0.7,
                life * 5.0,
                energy.dark,
            ),
            Element::Wind => {
                let start = out.to_angle() + life * 3.0;
                crescent(
                    canvas,
                    at * 0.5,
                    Vec2::splat(radius * lerp(0.3, 0.8, life)),
                    [start, start + 1.5],
                    size * 0.5,
                    energy.outer,
                );
            }
        }
    }
}
