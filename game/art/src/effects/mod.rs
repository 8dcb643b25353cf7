//! Visual effects: sparks, dust and shock waves.
//!
//! There are no particles to simulate. Each effect is drawn from its event and its age alone, so a
//! rollback that runs the event again cannot change it. Throughout, `life` runs from 0 when an effect
//! starts to 1 when it ends, and `seed` fixes its random shape.

mod blast;
mod element;
mod shapes;
mod smear;
mod sparks;

use std::f32::consts::FRAC_PI_2;

use blast::blast;
pub(crate) use element::{PROJECTILE_GROW_FRAMES, aura, projectile};
use glam::{Affine2, Vec2, vec2};
use hindsight_play::CueId;
use hindsight_sim::data::Weight;
use hindsight_sim::{CounterState, Event, EventKind};
use shapes::{Dust, shock_ring};
pub(crate) use smear::smear;
use sparks::{block_spark, clash_spark, hit_spark};

use crate::convert::{sign, vector};
use crate::figure::Energy;
use crate::math::ramp;
use crate::theme::{AMBER, BLUE, CREAM, CYAN, GOLD, MINT, PINK, RED};
use crate::{Canvas, Color};

/// How long an effect takes to fade once a rollback has cancelled it.
const CANCEL_FRAMES: f32 = 3.0;
/// Beyond this many effects at once, the oldest is dropped.
const MAX_EFFECTS: usize = 48;

/// How long the spark of a light, a medium and a heavy blow lasts, and its size in world units.
const SPARK_FRAMES: [f32; 3] = [15.0, 19.0, 24.0];
const SPARK_SIZES: [f32; 3] = [30.0, 41.0, 54.0];
/// How long the other effects last.
const SHORT_FRAMES: f32 = 14.0;
const MEDIUM_FRAMES: f32 = 22.0;
const LONG_FRAMES: f32 = 32.0;
/// How much larger these sparks are than a plain one.
const COUNTER_SCALE: f32 = 1.3;
const PUNISH_SCALE: f32 = 1.15;
const ARMOR_SCALE: f32 = 1.2;
const THROW_BREAK_SIZE: f32 = 78.0;
const CLASH_SIZE: f32 = 56.0;
const SLAM_SPARK_SIZE: f32 = 80.0;
/// How far the shock wave of a special throw reaches.
const SLAM_BLAST_RANGE: f32 = 190.0;

const STEP_DUST: Dust = Dust { puffs: 2, drift: vec2(-16.0, 4.0), size: 3.5 };
const DASH_DUST: Dust = Dust { puffs: 6, drift: vec2(-70.0, 18.0), size: 11.0 };
const JUMP_DUST: Dust = Dust { puffs: 3, drift: vec2(52.0, 8.0), size: 8.5 };
const KNOCKDOWN_DUST: Dust = Dust { puffs: 6, drift: vec2(100.0, 18.0), size: 14.0 };
const SLAM_DUST: Dust = Dust { puffs: 6, drift: vec2(110.0, 26.0), size: 17.0 };

/// Where an effect is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// For what rises from the floor.
    BehindFighters,
    /// For sparks.
    InFront,
}

#[derive(Clone, Copy, Debug)]
struct Effect {
    id: CueId,
    event: Event,
    /// The fighter's element, if the event comes from a special move.
    energy: Option<Energy>,
    blast_range: f32,
    age: f32,
    since_cancel: Option<f32>,
}

/// The effects that are playing, oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects(Vec<Effect>);

impl Effects {
    pub(crate) fn start(
        &mut self,
        id: CueId,
        event: Event,
        energy: Option<Energy>,
        blast_range: f32,
    ) {
        let effect = Effect { id, event, energy, blast_range, age: 0.0, since_cancel: None };
        if effect.duration() > 0.0 {
            if self.0.len() == MAX_EFFECTS {
                self.0.remove(0);
            }
            self.0.push(effect);
        }
    }

    pub(crate) fn cancel(&mut self, id: CueId) {
        for effect in &mut self.0 {
            if effect.id == id && effect.since_cancel.is_none() {
                effect.since_cancel = Some(0.0);
            }
        }
    }

    /// `speed` is below 1 in slow motion, which does not slow a cancelled effect's fade.
    pub(crate) fn advance(&mut self, frames: f32, speed: f32) {
        for effect in &mut self.0 {
            effect.age += frames * speed;
            if let Some(since_cancel) = &mut effect.since_cancel {
                *since_cancel += frames;
            }
        }
        self.0.retain(|effect| effect.age < effect.duration() && effect.opacity() > 0.0);
    }

    #[cfg(test)]
    pub(crate) fn shown(&self) -> impl Iterator<Item = (CueId, &Event)> {
        self.0.iter().map(|effect| (effect.id, &effect.event))
    }

    /// Draws the effects at one depth, in the world.
    pub(crate) fn draw(&self, canvas: &mut Canvas, depth: Depth) {
        for effect in self.0.iter().filter(|effect| effect.depth() == depth) {
            let flip = vec2(sign(effect.event.facing), 1.0);
            let transform =
                Affine2::from_scale_angle_translation(flip, 0.0, vector(effect.event.at));
            canvas.faded(effect.opacity(), |canvas| {
                canvas.transformed(transform, |canvas| effect.draw(canvas));
            });
        }
    }
}

impl Effect {
    fn by_weight(&self, [light, medium, heavy]: [f32; 3]) -> f32 {
        match self.event.weight {
            Weight::Light => light,
            Weight::Medium => medium,
            Weight::Heavy => heavy,
        }
    }

    /// In frames. It is 0 for an event that has nothing to show.
    fn duration(&self) -> f32 {
        use EventKind::*;
        match self.event.kind {
            Hit { .. } | Block { .. } | Armor { .. } => self.by_weight(SPARK_FRAMES),
            Step | Throw | Projectile => SHORT_FRAMES,
            Dash | Jump | Land | Clash | ThrowBreak => MEDIUM_FRAMES,
            Knockdown | Slam { .. } | Blast => LONG_FRAMES,
            _ => 0.0,
        }
    }

    fn depth(&self) -> Depth {
        use EventKind::*;
        match self.event.kind {
            Step | Dash | Jump | Land | Knockdown | Slam { .. } | Blast => Depth::BehindFighters,
            _ => Depth::InFront,
        }
    }

    fn opacity(&self) -> f32 {
        self.since_cancel.map_or(1.0, |since| ramp(since, CANCEL_FRAMES, 0.0))
    }

    /// It is made of the event's identity, which a rollback keeps.
    fn seed(&self) -> u32 {
        /// Enough for 32 hits by each of the two sides.
        const SEEDS_PER_FRAME: u32 = 64;
        let side = self.event.by.map_or(0, |by| by as u32);
        self.event
            .began
            .wrapping_mul(SEEDS_PER_FRAME)
            .wrapping_add(u32::from(self.event.hit) * 2 + side)
    }

    /// Draws around the origin, with +x the way that the event was going.
    fn draw(&self, canvas: &mut Canvas) {
        let life = self.age / self.duration();
        let seed = self.seed();
        let size = self.by_weight(SPARK_SIZES);
        match self.event.kind {
            EventKind::Hit { timing, .. } => self.draw_hit(canvas, timing, size, life),
            EventKind::Block { .. } => block_spark(canvas, seed, size, life, [BLUE, CYAN]),
            EventKind::Armor { .. } => {
                block_spark(canvas, seed, size * ARMOR_SCALE, life, [AMBER, CREAM])
            }
            EventKind::ThrowBreak => clash_spark(canvas, seed, THROW_BREAK_SIZE, life, MINT),
            EventKind::Clash => clash_spark(canvas, seed, CLASH_SIZE, life, GOLD),
            EventKind::Throw => shock_ring(canvas, Vec2::splat(40.0), 6.0, life, Color::WHITE),
            EventKind::Projectile => {
                // An upright ring, which the projectile seems to fly out of.
                let color = self.energy.map_or(CREAM, |energy| energy.core);
                shock_ring(canvas, vec2(16.0, 46.0), 6.0, life, color);
            }
            EventKind::Blast => {
                if let Some(energy) = self.energy {
                    blast(canvas, energy, seed, self.blast_range, life);
                }
            }
            EventKind::Slam { .. } => self.draw_slam(canvas, life),
            EventKind::Knockdown => {
                // A ring that lies flat on the floor.
                shock_ring(canvas, vec2(110.0, 11.0), 4.0, life, Color::WHITE.fade(0.6));
                KNOCKDOWN_DUST.draw_both_ways(canvas, seed, life);
            }
            EventKind::Land | EventKind::Jump => JUMP_DUST.draw_both_ways(canvas, seed, life),
            EventKind::Dash => DASH_DUST.draw(canvas, seed, life),
            EventKind::Step => STEP_DUST.draw(canvas, seed, life),
            _ => {}
        }
    }

    fn draw_hit(&self, canvas: &mut Canvas, timing: CounterState, size: f32, life: f32) {
        if let Some(energy) = self.energy {
            element::debris(canvas, energy, self.seed(), size, life);
        }
        let (size, colors) = match (timing, self.energy) {
            (CounterState::Counter, _) => (size * COUNTER_SCALE, [PINK, CREAM]),
            (CounterState::Punish, _) => (size * PUNISH_SCALE, [RED, GOLD]),
            (CounterState::Plain, Some(energy)) => (size, [energy.outer, energy.core]),
            (CounterState::Plain, None) => (size, [AMBER, CREAM]),
        };
        hit_spark(canvas, self.seed(), size, life, colors, timing != CounterState::Plain);
    }

    /// A shock wave along the floor, dust, and a quicker spark that points up from the victim.
    fn draw_slam(&self, canvas: &mut Canvas, life: f32) {
        let seed = self.seed();
        match self.energy {
            Some(energy) => blast(canvas, energy, seed, SLAM_BLAST_RANGE, life),
            None => shock_ring(canvas, vec2(130.0, 15.0), 8.0, life, CREAM),
        }
        SLAM_DUST.draw_both_ways(canvas, seed, life);
        let upward = Affine2::from_angle_translation(FRAC_PI_2, vec2(34.0, 14.0));
        canvas.transformed(upward, |canvas| {
            hit_spark(canvas, seed, SLAM_SPARK_SIZE, (life * 1.4).min(1.0), [AMBER, CREAM], false);
        });
    }
}
