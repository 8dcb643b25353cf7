//! Draws each fighter's projectiles where they are on the stage.

use glam::{Affine2, Vec2, vec2};
use hindsight_sim::data::Mechanic;
use hindsight_sim::{ProjectileScene, Side};

use super::Shown;
use crate::convert::{rect, sign, vector};
use crate::math::ramp;
use crate::{Canvas, effects};

/// Draws in the world.
pub(super) fn draw(canvas: &mut Canvas, shown: &Shown, time: f32) {
    for side in Side::BOTH {
        for (projectile, at) in shown.frame.projectiles(side) {
            draw_one(canvas, shown, side, projectile, at.into(), time);
        }
    }
}

/// Whether it can touch nothing, for now or for good.
pub(super) fn is_dormant(shown: &Shown, side: Side, projectile: &ProjectileScene) -> bool {
    let rules = &shown.data.move_tables[side][projectile.source].projectile;
    rules.harmless || projectile.age < rules.delay
}

fn draw_one(
    canvas: &mut Canvas,
    shown: &Shown,
    side: Side,
    projectile: &ProjectileScene,
    at: Vec2,
    time: f32,
) {
    let rules = &shown.data.move_tables[side][projectile.source];
    let area = rect(projectile.area);
    let half_size = vec2(area.w, area.h) / 2.0;
    let energy = shown.energy(side);
    let age = f32::from(projectile.age) + shown.frame.blend;
    let delay = f32::from(rules.projectile.delay);
    if is_dormant(shown, side, projectile) {
        let readiness = if rules.projectile.harmless { 0.0 } else { ramp(age, 0.0, delay) };
        canvas.placed(at, 1.0, |canvas| {
            effects::dormant_projectile(canvas, energy, half_size, readiness, time);
        });
        return;
    }

    // The light that it throws on the floor.
    canvas.glow(vec2(at.x, 0.0), vec2(area.w * 1.6, 12.0), energy.outer.fade(0.45).additive());
    let flip = vec2(sign(projectile.facing), 1.0);
    let mut heading = (vector(projectile.velocity) * flip).try_normalize().unwrap_or(Vec2::X);
    if effects::is_row(half_size) {
        // Its hitbox does not turn, so a long or tall one may face only forward or back.
        heading = Vec2::X * heading.x.signum();
    }
    // One that is coming back is mirrored, or it would be upside down.
    let back = vec2(heading.x.signum(), 1.0);
    let transform = Affine2::from_scale_angle_translation(flip * back, 0.0, at)
        * Affine2::from_angle((heading * back).to_angle());
    canvas.transformed(transform, |canvas| {
        if rules.mechanic == Some(Mechanic::Enhanced) {
            effects::enhanced_halo(canvas, half_size, time);
        }
        effects::projectile(canvas, energy, half_size, age - delay, time);
    });
}
