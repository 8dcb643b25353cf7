//! The streak behind a striking limb.

use glam::{Vec2, vec2};

use super::shapes::needle;
use crate::figure::{Smear, StrikingLimb};
use crate::math::{ease_out, lerp};
use crate::{Canvas, Color, Paint};

/// A limb thrusts, and does not swing, if it turns by less than this many radians, or if its wind-up
/// was shorter than this share of it.
const MIN_SWING: f32 = 0.6;
const MIN_WIND_UP: f32 = 0.45;
/// The longest arc, in radians, and the longest speed line, in world units.
const MAX_SWING: f32 = 2.2;
const MAX_THRUST: f32 = 70.0;
/// An arc is no thicker than this, however long the weapon that draws it.
const MAX_THICKNESS: f32 = 38.0;
const ARC_SEGMENTS: usize = 12;
/// Each speed line's distance from the middle of the limb, and its length as a share of the thrust.
const SPEED_LINES: [(f32, f32); 4] = [(-13.0, 0.7), (-8.0, 1.1), (9.0, 1.2), (14.0, 0.6)];
const SPEED_LINE_WIDTH: f32 = 2.6;

/// Draws in the fighter's space.
pub(crate) fn smear(canvas: &mut Canvas, smear: &Smear, color: Color) {
    let old_limb = smear.from.tip - smear.from.root;
    let limb = smear.to.tip - smear.to.root;
    let swing = old_limb.angle_between(limb);
    let color = color.fade(0.85 * (1.0 - smear.age * smear.age));
    if swing.abs() < MIN_SWING || old_limb.length() < limb.length() * MIN_WIND_UP {
        speed_lines(canvas, smear, color);
    } else {
        arc(canvas, smear, swing, color);
    }
}

/// Straight lines beside a limb that thrusts. The outer ones end further back, and all shorten with age.
fn speed_lines(canvas: &mut Canvas, smear: &Smear, color: Color) {
    let limb = smear.to.tip - smear.to.root;
    let along = limb.normalize_or_zero();
    let thrust = (smear.to.tip - smear.from.tip).clamp_length_max(MAX_THRUST).project_onto(limb);
    for (offset, length) in SPEED_LINES {
        let end = smear.to.tip + along.perp() * offset - along * offset.abs() * 0.5;
        let start = end - thrust * length * (1.0 - smear.age * 0.7);
        needle(canvas, start, end, SPEED_LINE_WIDTH, color);
    }
}

/// A crescent behind a limb that swings: thick at the limb, and pointed at the wind-up.
fn arc(canvas: &mut Canvas, smear: &Smear, swing: f32, color: Color) {
    let StrikingLimb { root, tip } = smear.to;
    let limb = tip - root;
    let swing = swing.clamp(-MAX_SWING, MAX_SWING) * (1.0 - ease_out(smear.age) * 0.55);
    let thickness = (MAX_THICKNESS / limb.length()).min(0.42) * (1.0 - smear.age * 0.7);
    // The arc starts a little past the tip, and curls in toward where the wind-up was.
    let start_radius = limb.length() + 9.0;
    let end_radius = (smear.from.tip - smear.from.root).length().max(limb.length() * 0.8);
    // The part below the root is squashed, so that a low sweep goes round and not through the floor.
    let squash = ((root.y + 8.0) / limb.length()).clamp(0.0, 1.0);

    let point = |step: usize, inset: f32| {
        let back = step as f32 / ARC_SEGMENTS as f32;
        let radius = lerp(start_radius, end_radius, back * back);
        let direction = Vec2::from_angle(-swing * back).rotate(limb.normalize_or_zero());
        let offset = direction * radius * (1.0 - inset * (1.0 - back).powf(1.4));
        root + if offset.y < 0.0 { vec2(offset.x, offset.y * squash) } else { offset }
    };
    let outer = (0..=ARC_SEGMENTS).map(|step| point(step, 0.0));
    let inner = (0..ARC_SEGMENTS).rev().map(|step| point(step, thickness));
    let paint = Paint::Linear([(tip, color), (point(ARC_SEGMENTS, 0.0), color.fade(0.25))]);
    canvas.with_path(outer.chain(inner), |canvas, path| canvas.strip(path, paint));
}
