//! The effects of the game's mechanics. Each is drawn around the origin, which is between the
//! fighter's feet unless it says otherwise, with +x the way that the fighter faces.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine2, Vec2, vec2};

use super::Energy;
use super::shapes::{Dust, Spray, crescent, needle, shock_ring, star};
use crate::math::{ease_out, lerp, ramp};
use crate::random::Rng;
use crate::theme::{AMBER, CREAM, CYAN, GOLD, INK, LIME, MINT};
use crate::{Canvas, Color};

/// The middle of a standing fighter's body.
const CHEST: Vec2 = vec2(0.0, 105.0);
/// Where a parry holds its hands.
const GUARD: Vec2 = vec2(52.0, 118.0);
/// Where the back of a fighter who was flying backwards meets a wall.
const WALL: Vec2 = vec2(-34.0, 85.0);
const PARRY_RADIUS: f32 = 62.0;
const BURST_RAYS: usize = 14;
const POWER_STREAKS: usize = 14;
const DIZZY_STARS: usize = 3;
/// In radians a frame.
const DIZZY_SPIN: f32 = 0.17;

const ROLL_DUST: Dust = Dust { puffs: 7, drift: vec2(-110.0, 16.0), size: 12.0 };
const SKID_DUST: Dust = Dust { puffs: 5, drift: vec2(130.0, 14.0), size: 12.0 };
const BOUNCE_DUST: Dust = Dust { puffs: 7, drift: vec2(125.0, 34.0), size: 17.0 };
const SETTLING_DUST: Dust = Dust { puffs: 4, drift: vec2(70.0, 10.0), size: 7.0 };

/// A ring and a glint in the meter's colour, as a stock is spent.
pub(super) fn enhanced(canvas: &mut Canvas, seed: u32, life: f32) {
    canvas.placed(CHEST, 1.0, |canvas| {
        canvas.glow(Vec2::ZERO, Vec2::splat(130.0), CYAN.fade(0.7 * (1.0 - life)).additive());
        shock_ring(canvas, Vec2::splat(115.0), 9.0, life, CYAN);
        Spray { count: 12, spread: PI, reach: 140.0 }.draw(canvas, seed, life, Color::WHITE);
        star(
            canvas,
            seed,
            4,
            vec2(150.0, 130.0) * ramp(life, 0.5, 0.0),
            CYAN.mix(Color::WHITE, 0.6),
        );
    });
}

/// A thin shield in front of the hands, which is gone by the time that the parry can be punished.
pub(super) fn parry_attempt(canvas: &mut Canvas, life: f32) {
    let strength = ramp(life, 1.0, 0.5);
    let radii = vec2(30.0, lerp(40.0, 66.0, ease_out(life)));
    let center = GUARD - Vec2::X * 16.0;
    crescent(canvas, center, radii, [-1.4, 1.4], 8.0 * strength, LIME.fade(0.85));
    crescent(canvas, center, radii, [-1.0, 1.0], 3.0 * strength, Color::WHITE);
}

/// Hexagons that spread from the point of contact, which is the origin. No hit or block has corners.
pub(super) fn parried(canvas: &mut Canvas, seed: u32, life: f32) {
    let strength = ramp(life, 1.0, 0.1);
    canvas.glow(Vec2::ZERO, Vec2::splat(PARRY_RADIUS * 1.8), LIME.fade(0.7 * strength).additive());
    for (scale, width, color) in [(1.0, 9.0, LIME), (1.0, 3.0, Color::WHITE), (0.6, 5.0, LIME)] {
        let radius = PARRY_RADIUS * scale * lerp(0.6, 1.15, ease_out(life));
        let corners: [Vec2; 6] = std::array::from_fn(|corner| {
            Vec2::from_angle(FRAC_PI_2 + corner as f32 * TAU / 6.0) * vec2(0.75, 1.0) * radius
        });
        canvas.stroke_closed(&corners, width * strength * strength, color);
    }
    Spray { count: 12, spread: 1.2, reach: 120.0 }.draw(canvas, seed, life, LIME);
    star(canvas, seed, 4, vec2(38.0, 105.0) * ramp(life, 0.55, 0.0), Color::WHITE);
}

/// Walls of air that travel forward, one behind another, as far as `range`.
pub(super) fn push_block(canvas: &mut Canvas, seed: u32, range: f32, life: f32) {
    for (delay, color) in [(0.0, Color::WHITE), (0.08, MINT), (0.18, MINT.fade(0.6))] {
        let life = ramp(life, delay, 1.0);
        let center = CHEST + Vec2::X * lerp(10.0, range * 0.7, ease_out(life));
        let radii = vec2(40.0, lerp(62.0, 104.0, ease_out(life)));
        crescent(canvas, center, radii, [-1.45, 1.45], 14.0 * (1.0 - life).powi(2), color);
    }
    canvas.glow(GUARD, vec2(80.0, 110.0), MINT.fade(0.6 * ramp(life, 0.6, 0.0)).additive());
    SKID_DUST.draw(canvas, seed, life);
}

/// Rings and sparks that close in on the body: the warning that a burst is coming.
pub(super) fn burst_start(canvas: &mut Canvas, seed: u32, life: f32) {
    canvas.placed(CHEST, 1.0, |canvas| {
        canvas.glow(Vec2::ZERO, Vec2::splat(120.0), GOLD.fade(lerp(0.4, 0.9, life)).additive());
        for scale in [1.0, 0.7] {
            let radius = lerp(170.0, 30.0, life * life) * scale;
            canvas.ring(Vec2::ZERO, Vec2::splat(radius), lerp(2.0, 7.0, life), GOLD);
        }
        Spray { count: 16, spread: PI, reach: 200.0 }.draw(canvas, seed, 1.0 - life, CREAM);
    });
}

/// A ball of light that reaches `range` at once, with rays beyond it.
pub(super) fn burst(canvas: &mut Canvas, seed: u32, range: f32, life: f32) {
    let strength = ramp(life, 0.8, 0.05);
    let radius = range * lerp(0.85, 1.15, ease_out(life));
    canvas.placed(CHEST, 1.0, |canvas| {
        canvas.glow(Vec2::ZERO, Vec2::splat(radius * 1.5), AMBER.fade(strength).additive());
        let mut rng = Rng::new(seed);
        for ray in 0..BURST_RAYS {
            let out =
                Vec2::from_angle((ray as f32 + rng.between(-0.3, 0.3)) * TAU / BURST_RAYS as f32);
            let tip = out * radius * rng.between(1.15, 1.5);
            needle(canvas, tip, tip * lerp(0.25, 0.9, ease_out(life)), 16.0 * strength, CREAM);
        }
        canvas.ring(Vec2::ZERO, Vec2::splat(radius), 20.0 * strength * strength, GOLD);
        canvas.ring(Vec2::ZERO, Vec2::splat(radius), 6.0 * strength * strength, Color::WHITE);
    });
}

pub(super) fn roll(canvas: &mut Canvas, seed: u32, life: f32) {
    ROLL_DUST.draw(canvas, seed, life);
}

/// A little more dust, which settles round a fighter who stays down.
pub(super) fn late_rise(canvas: &mut Canvas, seed: u32, life: f32) {
    SETTLING_DUST.draw_both_ways(canvas, seed, life);
}

/// A ring on the floor, and streaks of the fighter's colour that rise from it.
pub(super) fn power_up(canvas: &mut Canvas, energy: &Energy, seed: u32, life: f32) {
    let strength = ramp(life, 1.0, 0.4);
    canvas.glow(CHEST, vec2(95.0, 150.0), energy.outer.fade(0.7 * strength).additive());
    shock_ring(canvas, vec2(105.0, 13.0), 8.0, life, energy.outer);
    let mut rng = Rng::new(seed);
    for streak in 0..POWER_STREAKS {
        let start = rng.between(0.0, 0.45);
        let risen = ramp(life, start, start + 0.55);
        let tip = vec2(rng.between(-70.0, 70.0), risen * rng.between(170.0, 250.0));
        let color = if streak % 2 == 0 { energy.outer } else { energy.core };
        needle(canvas, tip * vec2(1.0, 0.6), tip, 8.0 * (risen * PI).sin().max(0.0), color);
    }
}

/// Two rings on the floor, dust, and sparks thrown up.
pub(super) fn ground_bounce(canvas: &mut Canvas, seed: u32, life: f32) {
    impact(canvas, seed, life);
    BOUNCE_DUST.draw_both_ways(canvas, seed, life);
}

/// The same on its side, behind the fighter.
pub(super) fn wall_bounce(canvas: &mut Canvas, seed: u32, life: f32) {
    canvas.transformed(Affine2::from_angle_translation(-FRAC_PI_2, WALL), |canvas| {
        impact(canvas, seed, life);
    });
}

/// A body strikes the line y = 0 from above.
fn impact(canvas: &mut Canvas, seed: u32, life: f32) {
    let strength = ramp(life, 0.6, 0.0);
    canvas.glow(Vec2::ZERO, vec2(150.0, 60.0), AMBER.fade(0.8 * strength).additive());
    shock_ring(canvas, vec2(150.0, 20.0), 10.0, life, CREAM);
    shock_ring(canvas, vec2(95.0, 12.0), 7.0, life * 1.3, Color::WHITE);
    star(canvas, seed, 8, vec2(135.0, 50.0) * ramp(life, 0.4, 0.0), CREAM);
    canvas.transformed(Affine2::from_angle(FRAC_PI_2), |canvas| {
        Spray { count: 14, spread: 1.2, reach: 150.0 }.draw(canvas, seed, life, GOLD);
    });
}

/// Stars that circle the head of a fighter who is crumpling. The origin is the middle of the circle.
pub(crate) fn dizzy_stars(canvas: &mut Canvas, time: f32) {
    for number in 0..DIZZY_STARS {
        let angle = time * DIZZY_SPIN + number as f32 * TAU / DIZZY_STARS as f32;
        let center = Vec2::from_angle(angle) * vec2(28.0, 8.0);
        // The ones at the front are larger.
        let radius = 7.5 - 1.5 * angle.sin();
        let corners: [Vec2; 10] = std::array::from_fn(|corner| {
            let reach = if corner % 2 == 0 { radius } else { radius * 0.45 };
            center + Vec2::from_angle(FRAC_PI_2 + corner as f32 * TAU / 10.0) * reach
        });
        canvas.outline(&corners, 1.2, INK);
        canvas.fill(&corners, GOLD);
    }
}
