//! Sparks, dust and shock waves. Each is drawn from its event and its age alone, so a rollback that
//! re-simulates the event cannot change it.

mod element;
mod shapes;
mod smear;

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine2, Vec2, vec2};
use hindsight_play::CueId;
use hindsight_sim::data::Weight;
use hindsight_sim::{Event, EventKind, Timing};

use crate::curve::{ease_out, lerp, ramp};
use crate::figure::Energy;
use crate::theme::{AMBER, BLUE, CREAM, CYAN, GOLD, MINT, PINK, RED};
use crate::units::{sign, vector};
use crate::{Canvas, Color};
pub(crate) use element::{aura, projectile};
use shapes::{crescent, dust, needle, shock_ring, spray, star};
pub(crate) use smear::smear;

/// How long an effect takes to fade once a rollback has cancelled it.
const CANCEL_FRAMES: f32 = 3.0;
/// The most effects at once. The oldest makes way.
const MOST: usize = 48;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effect {
    id: CueId,
    event: Event,
    /// The actor's element, if the event comes from a special move.
    energy: Option<Energy>,
    /// How far a blast reaches.
    range: f32,
    age: f32,
    since_cancel: Option<f32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Effects(Vec<Effect>);

impl Effects {
    pub(crate) fn start(&mut self, id: CueId, event: Event, energy: Option<Energy>, range: f32) {
        let effect = Effect { id, event, energy, range, age: 0.0, since_cancel: None };
        if effect.frames() > 0.0 {
            self.0.drain(..(self.0.len() + 1).saturating_sub(MOST));
            self.0.push(effect);
        }
    }

    pub(crate) fn cancel(&mut self, id: CueId) {
        for effect in self.0.iter_mut().filter(|effect| effect.id == id) {
            effect.since_cancel.get_or_insert(0.0);
        }
    }

    /// `speed` is below 1 in slow motion, which does not slow a cancelled effect's fade.
    pub(crate) fn advance(&mut self, frames: f32, speed: f32) {
        self.0.retain_mut(|effect| {
            effect.age += frames * speed;
            effect.since_cancel = effect.since_cancel.map(|since| since + frames);
            effect.age < effect.frames() && effect.opacity() > 0.0
        });
    }

    #[cfg(test)]
    pub(crate) fn shown(&self) -> impl Iterator<Item = (CueId, &Event)> {
        self.0.iter().map(|effect| (effect.id, &effect.event))
    }

    /// Draws in the world: either what rises from the floor behind the fighters, or the sparks in front.
    pub(crate) fn draw(&self, canvas: &mut Canvas, behind: bool) {
        for effect in self.0.iter().filter(|effect| effect.is_behind() == behind) {
            let place = Affine2::from_scale_angle_translation(
                vec2(sign(effect.event.facing), 1.0),
                0.0,
                vector(effect.event.at),
            );
            canvas.faded(effect.opacity(), |canvas| {
                canvas.transformed(place, |canvas| effect.draw(canvas))
            });
        }
    }
}

impl Effect {
    fn by_weight<T>(&self, [light, medium, heavy]: [T; 3]) -> T {
        match self.event.weight {
            Weight::Light => light,
            Weight::Medium => medium,
            Weight::Heavy => heavy,
        }
    }

    fn frames(&self) -> f32 {
        match self.event.kind {
            EventKind::Hit { .. } | EventKind::Block { .. } | EventKind::Armor { .. } => {
                self.by_weight([15.0, 19.0, 24.0])
            }
            EventKind::Step | EventKind::Throw | EventKind::Projectile => 14.0,
            EventKind::Dash
            | EventKind::Jump
            | EventKind::Land
            | EventKind::Clash
            | EventKind::ThrowBreak => 22.0,
            EventKind::Knockdown | EventKind::Slam { .. } | EventKind::Blast => 32.0,
            _ => 0.0,
        }
    }

    fn is_behind(&self) -> bool {
        use EventKind::{Blast, Dash, Jump, Knockdown, Land, Slam, Step};
        matches!(self.event.kind, Step | Dash | Jump | Land | Knockdown | Slam { .. } | Blast)
    }

    fn opacity(&self) -> f32 {
        self.since_cancel.map_or(1.0, |since| ramp(since, CANCEL_FRAMES, 0.0))
    }

    /// Draws around the origin, with +x the way that the event was going.
    fn draw(&self, canvas: &mut Canvas) {
        let life = self.age / self.frames();
        let seed =
            self.event.began.wrapping_mul(64).wrapping_add(
                u32::from(self.event.hit) * 2 + self.event.by.map_or(0, |by| by as u32),
            );
        let size = self.by_weight([30.0, 41.0, 54.0]);
        let both_ways = |canvas: &mut Canvas, count, drift: Vec2, size| {
            dust(canvas, seed, count, drift, size, life);
            dust(canvas, !seed, count, drift * vec2(-1.0, 1.0), size, life);
        };
        match self.event.kind {
            EventKind::Hit { timing, .. } => {
                if let Some(energy) = self.energy {
                    element::burst(canvas, energy, seed, size, life);
                }
                let (size, colors) = match (timing, self.energy) {
                    (Timing::Counter, _) => (size * 1.3, [PINK, CREAM]),
                    (Timing::Punish, _) => (size * 1.15, [RED, GOLD]),
                    (Timing::Plain, Some(energy)) => (size, [energy.outer, energy.core]),
                    (Timing::Plain, None) => (size, [AMBER, CREAM]),
                };
                hit(canvas, seed, size, life, colors, timing != Timing::Plain);
            }
            EventKind::Block { .. } => shield(canvas, seed, size, life, [BLUE, CYAN]),
            EventKind::Armor { .. } => shield(canvas, seed, size * 1.2, life, [AMBER, CREAM]),
            EventKind::ThrowBreak => parting(canvas, seed, 78.0, life, MINT),
            EventKind::Clash => parting(canvas, seed, 56.0, life, GOLD),
            EventKind::Throw => shock_ring(canvas, Vec2::splat(40.0), 6.0, life, Color::WHITE),
            EventKind::Projectile => shock_ring(
                canvas,
                vec2(16.0, 46.0),
                6.0,
                life,
                self.energy.map_or(CREAM, |energy| energy.core),
            ),
            EventKind::Blast => self
                .energy
                .into_iter()
                .for_each(|energy| element::blast(canvas, energy, seed, self.range, life)),
            EventKind::Slam { .. } => {
                match self.energy {
                    Some(energy) => element::blast(canvas, energy, seed, 190.0, life),
                    None => shock_ring(canvas, vec2(130.0, 15.0), 8.0, life, CREAM),
                }
                both_ways(canvas, 6, vec2(110.0, 26.0), 17.0);
                let upward = Affine2::from_angle_translation(FRAC_PI_2, vec2(34.0, 14.0));
                canvas.transformed(upward, |canvas| {
                    hit(canvas, seed, 80.0, (life * 1.4).min(1.0), [AMBER, CREAM], false)
                });
            }
            EventKind::Knockdown => {
                shock_ring(canvas, vec2(110.0, 11.0), 4.0, life, Color::WHITE.fade(0.6));
                both_ways(canvas, 6, vec2(100.0, 18.0), 14.0);
            }
            EventKind::Land | EventKind::Jump => both_ways(canvas, 3, vec2(52.0, 8.0), 8.5),
            EventKind::Dash => dust(canvas, seed, 6, vec2(-70.0, 18.0), 11.0, life),
            EventKind::Step => dust(canvas, seed, 2, vec2(-16.0, 4.0), 3.5, life),
            _ => {}
        }
    }
}

/// A star that is at its largest on the first frame, a ring, and sparks thrown onward.
fn hit(
    canvas: &mut Canvas,
    seed: u32,
    size: f32,
    life: f32,
    [outer, inner]: [Color; 2],
    crossed: bool,
) {
    canvas.glow(
        Vec2::ZERO,
        Vec2::splat(size * 1.5),
        outer.fade(0.7 * ramp(life, 0.7, 0.0)).additive(),
    );
    shock_ring(canvas, vec2(size * 0.75, size * 1.1), size * 0.11, life * 1.9, inner);
    spray(canvas, seed, (size / 5.0) as usize, 1.1, size * 2.3, life, inner);
    spray(canvas, !seed, (size / 8.0) as usize, PI, size * 1.5, life, outer);
    let flash = ramp(life, 0.5, 0.08).sqrt();
    if crossed {
        for slant in [vec2(1.0, 0.62), vec2(-0.62, 1.0)] {
            let reach = slant * size * lerp(1.2, 1.8, ease_out(life));
            needle(canvas, -reach, reach, size * 0.16 * ramp(life, 0.7, 0.0), outer);
        }
    }
    // The star changes shape twice as it dies, like drawn frames.
    let seed = seed.wrapping_add((life * 6.0) as u32);
    for (scale, color) in [(1.0, outer), (0.68, inner), (0.42, Color::WHITE)] {
        star(canvas, seed, 8, vec2(1.25, 1.0) * size * scale * flash, color);
    }
}

/// Arcs that bulge toward the attacker, and sparks that glance back.
fn shield(canvas: &mut Canvas, seed: u32, size: f32, life: f32, [outer, inner]: [Color; 2]) {
    let strength = ramp(life, 0.85, 0.1);
    canvas.glow(Vec2::ZERO, vec2(0.8, 1.4) * size, outer.fade(0.8 * strength).additive());
    let radii = vec2(0.6, 1.0) * (size * 0.6 + 18.0) * lerp(0.8, 1.15, ease_out(life));
    for (back, width, color) in [
        (0.0, 0.26, outer),
        (1.0, 0.15, inner),
        (2.0, 0.06, Color::WHITE),
        (12.0 * life + 7.0, 0.06, inner),
    ] {
        crescent(
            canvas,
            vec2(radii.x - back, 0.0),
            radii,
            [PI - 1.45, PI + 1.45],
            size * width * strength,
            color,
        );
    }
    canvas.transformed(Affine2::from_angle(PI), |canvas| {
        spray(canvas, seed, (size / 6.0) as usize, 1.4, size * 1.4, life, inner)
    });
    star(canvas, seed, 4, vec2(0.45, 0.7) * size * ramp(life, 0.4, 0.0), Color::WHITE);
}

/// Two equal forces that throw each other back.
fn parting(canvas: &mut Canvas, seed: u32, size: f32, life: f32, color: Color) {
    canvas.glow(Vec2::ZERO, Vec2::splat(size * 1.3), color.fade(0.6 * (1.0 - life)).additive());
    shock_ring(canvas, Vec2::splat(size), 9.0, life, color);
    shock_ring(canvas, Vec2::splat(size * 0.65), 6.0, life * 1.3, Color::WHITE);
    spray(canvas, seed, 14, PI, size * 1.4, life, color);
    star(canvas, seed, 4, vec2(0.6, 1.5) * size * ramp(life, 0.6, 0.0), Color::WHITE);
}
