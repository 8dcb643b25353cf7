//! The streak behind a striking limb.

use glam::{Vec2, vec2};

use super::shapes::needle;
use crate::curve::{ease_out, lerp};
use crate::figure::Smear;
use crate::{Canvas, Color, Paint};

/// A limb that swings through less than this, in radians, thrusts, and leaves straight lines.
const SWING: f32 = 0.6;
const STEPS: usize = 12;

/// Draws in the fighter's space.
pub(crate) fn smear(canvas: &mut Canvas, smear: &Smear, color: Color) {
    let ([old_root, old_tip], [root, tip]) = (smear.from, smear.to);
    let (old_limb, limb) = (old_tip - old_root, tip - root);
    let swing = old_limb.angle_between(limb);
    let color = color.fade(0.85 * (1.0 - smear.age * smear.age));
    if swing.abs() < SWING || old_limb.length() < limb.length() * 0.45 {
        let travel = (tip - old_tip).clamp_length_max(70.0).project_onto(limb);
        let across = limb.normalize_or_zero().perp();
        for (lane, length) in [(-13.0, 0.7), (-8.0, 1.1), (9.0, 1.2), (14.0, 0.6)] {
            let end = tip + across * lane - limb.normalize_or_zero() * lane.abs() * 0.5;
            needle(canvas, end - travel * length * (1.0 - smear.age * 0.7), end, 2.6, color);
        }
        return;
    }
    let swing = swing.clamp(-2.2, 2.2) * (1.0 - ease_out(smear.age) * 0.55);
    // A sweep goes round, not through the floor.
    let flatten = ((root.y + 8.0) / limb.length()).clamp(0.0, 1.0);
    let edge = |step: usize, depth: f32| {
        let back = step as f32 / STEPS as f32;
        let length =
            lerp(limb.length() + 9.0, old_limb.length().max(limb.length() * 0.8), back * back);
        let out = Vec2::from_angle(-swing * back).rotate(limb.normalize_or_zero());
        let reach = out * length * (1.0 - depth * (1.0 - back).powf(1.4));
        root + vec2(reach.x, reach.y * if reach.y < 0.0 { flatten } else { 1.0 })
    };
    let depth = 0.42 * (1.0 - smear.age * 0.7);
    let band = (0..=STEPS)
        .map(|step| edge(step, 0.0))
        .chain((0..STEPS).rev().map(|step| edge(step, depth)));
    let paint = Paint::Linear([(tip, color), (edge(STEPS, 0.0), color.fade(0.25))]);
    canvas.along(band, |canvas, band| canvas.band(band, paint));
}
