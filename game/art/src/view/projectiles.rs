//! Draws each fighter's projectiles where they are on the stage.

use glam::{Affine2, Vec2, vec2};
use hindsight_sim::data::Mechanic;
use hindsight_sim::{ProjectileScene, Side};

use super::{Shown, find_move};
use crate::convert::{rect, sign, vector};
use crate::effects::{Depth, DrawingClock, ProjectileShapes};
use crate::math::ramp;
use crate::{Canvas, effects};

/// A projectile that has gone is seen for this many frames more, as it fades.
const FADE_FRAMES: f32 = 8.0;
/// A projectile is taken for the same one if it has moved less than this since the last update.
const MAX_STEP: f32 = 80.0;

#[derive(Clone, Copy, Debug)]
struct ShownProjectile {
    side: Side,
    scene: ProjectileScene,
    at: Vec2,
    /// For how many frames it has been drawn in flight. Its own age stands still while it hits, which
    /// would stop it growing.
    flown_for: f32,
    /// For how many frames it has been gone.
    gone_for: Option<f32>,
}

/// The projectiles on screen.
#[derive(Clone, Debug, Default)]
pub(super) struct Projectiles(Vec<ShownProjectile>);

impl Projectiles {
    pub(super) fn update(&mut self, shown: &Shown, frames: f32) {
        let before = std::mem::take(&mut self.0);
        for side in Side::BOTH {
            for (&scene, at) in shown.frame.projectiles(side) {
                self.0.push(ShownProjectile {
                    side,
                    scene,
                    at: at.into(),
                    flown_for: 0.0,
                    gone_for: None,
                });
            }
        }
        for old in before {
            let is_same = |new: &&mut ShownProjectile| {
                let is_near = new.at.distance(old.at) < MAX_STEP;
                // A second one of the same move is younger.
                let is_as_old = new.scene.age >= old.scene.age;
                let is_alike = new.side == old.side && new.scene.source == old.scene.source;
                new.gone_for.is_none() && is_alike && is_near && is_as_old
            };
            if let Some(same) = self.0.iter_mut().find(is_same) {
                if !is_dormant(shown, same.side, &same.scene) {
                    same.flown_for = old.flown_for + frames;
                }
                continue;
            }
            let gone_for = old.gone_for.map_or(0.0, |gone_for| gone_for + frames);
            // The data may have been edited since, and no longer have its move.
            let has_move = find_move(&shown.data, old.side, old.scene.source).is_some();
            if gone_for < FADE_FRAMES && has_move {
                self.0.push(ShownProjectile { gone_for: Some(gone_for), ..old });
            }
        }
    }

    /// Draws those at one depth, in the world.
    pub(super) fn draw(&self, canvas: &mut Canvas, shown: &Shown, depth: Depth, time: f32) {
        for projectile in &self.0 {
            let ShownProjectile { side, ref scene, gone_for, .. } = *projectile;
            // One that has hit would hide its victim.
            let is_behind = gone_for.is_some()
                || own_shapes(shown, side, scene).is_some_and(|own| own.is_behind);
            if is_behind == (depth == Depth::BehindFighters) {
                let opacity = ramp(gone_for.unwrap_or(0.0), FADE_FRAMES, 0.0);
                canvas.faded(opacity, |canvas| draw_one(canvas, shown, projectile, time));
            }
        }
    }
}

fn own_shapes<'a>(
    shown: &'a Shown,
    side: Side,
    projectile: &ProjectileScene,
) -> Option<&'a ProjectileShapes> {
    shown.figures[side].projectile_shapes(find_move(&shown.data, side, projectile.source)?)
}

/// Whether it can touch nothing, for now or for good.
pub(super) fn is_dormant(shown: &Shown, side: Side, projectile: &ProjectileScene) -> bool {
    let rules = &shown.data.move_tables[side][projectile.source].projectile;
    rules.harmless || projectile.age < rules.delay
}

fn draw_one(canvas: &mut Canvas, shown: &Shown, drawn: &ShownProjectile, time: f32) {
    let ShownProjectile { side, scene: ref projectile, at, flown_for, .. } = *drawn;
    let rules = &shown.data.move_tables[side][projectile.source];
    let area = rect(projectile.area);
    let half_size = vec2(area.w, area.h) / 2.0;
    let energy = shown.energy(side);
    let age = f32::from(projectile.age) + shown.frame.blend;
    let delay = f32::from(rules.projectile.delay);
    let own = own_shapes(shown, side, projectile);
    let flip = vec2(sign(projectile.facing), 1.0);
    let is_waiting = is_dormant(shown, side, projectile);
    // One that never hurts has only one look, under either name.
    let flies_harmlessly =
        rules.projectile.harmless && own.is_some_and(|own| own.waiting.is_empty());
    if is_waiting && !flies_harmlessly {
        let readiness = if rules.projectile.harmless { 0.0 } else { ramp(age, 0.0, delay) };
        let transform = Affine2::from_scale_angle_translation(flip, 0.0, at);
        canvas.transformed(transform, |canvas| match own {
            Some(own) if !own.waiting.is_empty() => {
                own.waiting.draw(canvas, energy, DrawingClock { age, time, tail: 1.0 })
            }
            _ => effects::dormant_projectile(canvas, energy, half_size, readiness, time),
        });
        return;
    }

    if !is_waiting {
        // The light that it throws on the floor.
        canvas.glow(vec2(at.x, 0.0), vec2(area.w * 1.6, 12.0), energy.outer.fade(0.45).additive());
    }
    let mut heading = (vector(projectile.velocity) * flip).try_normalize().unwrap_or(Vec2::X);
    // A hitbox does not turn, so a long or tall one may face only forward or back.
    if !own.map_or(!effects::is_row(half_size), |own| own.turns) {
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
        effects::projectile(canvas, energy, own, half_size, (age - delay).max(flown_for), time);
    });
}
