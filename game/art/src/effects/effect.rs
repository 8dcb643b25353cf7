//! One effect: what each event looks like, for how long, and at what depth.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, Vec2, vec2};
use hindsight_play::CueId;
use hindsight_sim::data::{Bounce, Mechanic, Weight};
use hindsight_sim::{CounterState, Event, EventDetail, EventKind};

use super::blast::blast;
use super::shapes::{Dust, shock_ring};
use super::sparks::{block_spark, clash_spark, hit_flare, hit_spark};
use super::{CANCEL_FRAMES, Cause, Depth, element, mechanics};
use crate::math::ramp;
use crate::theme::{AMBER, BLUE, CREAM, CYAN, GOLD, MINT, PINK, RED};
use crate::{Canvas, Color};

/// How long the spark of a light, a medium and a heavy blow lasts, and its size in world units.
const SPARK_FRAMES: [f32; 3] = [11.0, 16.0, 21.0];
const SPARK_SIZES: [f32; 3] = [22.0, 36.0, 52.0];
/// How long the other effects last.
const PARRY_ATTEMPT_FRAMES: f32 = 9.0;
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

#[derive(Clone, Debug)]
pub(super) struct Effect {
    pub(super) id: CueId,
    pub(super) event: Event,
    pub(super) cause: Cause,
    pub(super) age: f32,
    pub(super) since_cancel: Option<f32>,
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
    pub(super) fn duration(&self) -> f32 {
        use EventKind::*;
        use Mechanic::*;
        match self.event.detail() {
            Some(EventDetail::Start(Parry)) => return PARRY_ATTEMPT_FRAMES,
            Some(EventDetail::Start(Enhanced | Burst)) => return SHORT_FRAMES,
            Some(EventDetail::Start(PushBlock) | EventDetail::Parried) => return MEDIUM_FRAMES,
            Some(EventDetail::Start(Roll | LateRise | PowerUp)) => return LONG_FRAMES,
            // A rewind needs the fighter's past poses, so the view draws it.
            Some(EventDetail::Start(_)) => return 0.0,
            _ => {}
        }
        match self.event.kind {
            Swing if self.is_burst() => LONG_FRAMES,
            // The effect of its start is the effect of its shove.
            Blast if self.cause.mechanic == Some(PushBlock) => 0.0,
            Hit { .. } | Block { .. } | Armor { .. } => self.by_weight(SPARK_FRAMES),
            Step | Throw | Projectile => SHORT_FRAMES,
            Dash | Jump | Land | Clash | ThrowBreak => MEDIUM_FRAMES,
            Knockdown | Slam { .. } | Blast => LONG_FRAMES,
            _ => 0.0,
        }
    }

    /// Whether it is a burst going off.
    fn is_burst(&self) -> bool {
        self.cause.mechanic == Some(Mechanic::Burst)
            && matches!(self.event.kind, EventKind::Swing | EventKind::Blast)
    }

    /// A hit has a part at each depth, and so is not asked.
    fn depth(&self) -> Depth {
        use EventKind::*;
        use Mechanic::{Burst, Enhanced, PowerUp};
        match self.event.kind {
            Step | Dash | Jump | Land | Knockdown | Slam { .. } | Blast => Depth::BehindFighters,
            // These are large, and would hide the fighter whom they surround.
            Swing if matches!(self.cause.mechanic, Some(Enhanced | Burst | PowerUp)) => {
                Depth::BehindFighters
            }
            _ => Depth::InFront,
        }
    }

    pub(super) fn opacity(&self) -> f32 {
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
    pub(super) fn draw(&self, canvas: &mut Canvas, depth: Depth) {
        let life = self.age / self.duration();
        match self.event.kind {
            EventKind::Hit { timing, .. } => return self.draw_hit(canvas, timing, depth, life),
            // A throw that ends off the floor ends with a blow.
            EventKind::Slam { .. } if self.event.at.y > 0 => {
                return self.draw_hit(canvas, CounterState::Plain, depth, life);
            }
            _ => {}
        }
        match self.event.detail() {
            _ if depth != self.depth() => {}
            Some(detail) => self.draw_detail(canvas, detail, life),
            None if self.is_burst() => {
                mechanics::burst(canvas, self.seed(), self.cause.range, life)
            }
            None => self.draw_kind(canvas, life),
        }
    }

    fn draw_detail(&self, canvas: &mut Canvas, detail: EventDetail, life: f32) {
        use EventDetail::Start;
        let seed = self.seed();
        match detail {
            EventDetail::Parried => mechanics::parried(canvas, seed, life),
            EventDetail::Bounce(Bounce::Ground) => mechanics::ground_bounce(canvas, seed, life),
            EventDetail::Bounce(Bounce::Wall) => mechanics::wall_bounce(canvas, seed, life),
            Start(Mechanic::Enhanced) => mechanics::enhanced(canvas, seed, life),
            Start(Mechanic::Parry) => mechanics::parry_attempt(canvas, life),
            Start(Mechanic::PushBlock) => {
                mechanics::push_block(canvas, seed, self.cause.range, life)
            }
            Start(Mechanic::Burst) => mechanics::burst_start(canvas, seed, life),
            Start(Mechanic::Roll) => mechanics::roll(canvas, seed, life),
            Start(Mechanic::LateRise) => mechanics::late_rise(canvas, seed, life),
            Start(Mechanic::PowerUp) => {
                if let Some(energy) = &self.cause.energy {
                    mechanics::power_up(canvas, energy, seed, life);
                }
            }
            _ => self.draw_kind(canvas, life),
        }
    }

    fn draw_kind(&self, canvas: &mut Canvas, life: f32) {
        let seed = self.seed();
        let size = self.by_weight(SPARK_SIZES);
        match self.event.kind {
            EventKind::Block { .. } => block_spark(canvas, seed, size, life, [BLUE, CYAN]),
            EventKind::Armor { .. } => {
                block_spark(canvas, seed, size * ARMOR_SCALE, life, [AMBER, CREAM])
            }
            EventKind::ThrowBreak => clash_spark(canvas, seed, THROW_BREAK_SIZE, life, MINT),
            EventKind::Clash => clash_spark(canvas, seed, CLASH_SIZE, life, GOLD),
            EventKind::Throw => shock_ring(canvas, Vec2::splat(40.0), 6.0, life, Color::WHITE),
            EventKind::Projectile => {
                // An upright ring, which the projectile seems to fly out of.
                let color = self.cause.energy.as_ref().map_or(CREAM, |energy| energy.core);
                shock_ring(canvas, vec2(16.0, 46.0), 6.0, life, color);
            }
            EventKind::Blast => {
                if let Some(energy) = &self.cause.energy {
                    blast(canvas, energy, seed, self.cause.range, life);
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

    fn draw_hit(&self, canvas: &mut Canvas, timing: CounterState, depth: Depth, life: f32) {
        let size = self.by_weight(SPARK_SIZES);
        if let (Some(energy), Depth::InFront) = (&self.cause.energy, depth) {
            element::debris(canvas, energy, self.seed(), size, life);
        }
        let (size, colors) = match (timing, &self.cause.energy) {
            (CounterState::Counter, _) => (size * COUNTER_SCALE, [PINK, CREAM]),
            (CounterState::Punish, _) => (size * PUNISH_SCALE, [RED, GOLD]),
            (CounterState::Plain, Some(energy)) => (size, [energy.outer, energy.core]),
            (CounterState::Plain, None) => (size, [AMBER, CREAM]),
        };
        match depth {
            Depth::BehindFighters => {
                hit_flare(canvas, self.seed(), size, life, colors, timing != CounterState::Plain)
            }
            Depth::InFront => hit_spark(canvas, self.seed(), size, life, colors),
        }
    }

    /// A shock wave along the floor, dust, and a quicker spark that points up from the victim.
    fn draw_slam(&self, canvas: &mut Canvas, life: f32) {
        let seed = self.seed();
        match &self.cause.energy {
            Some(energy) => blast(canvas, energy, seed, SLAM_BLAST_RANGE, life),
            None => shock_ring(canvas, vec2(130.0, 15.0), 8.0, life, CREAM),
        }
        SLAM_DUST.draw_both_ways(canvas, seed, life);
        let upward = Affine2::from_angle_translation(FRAC_PI_2, vec2(0.0, 14.0));
        canvas.transformed(upward, |canvas| {
            hit_flare(canvas, seed, SLAM_SPARK_SIZE, (life * 1.4).min(1.0), [AMBER, CREAM], false);
        });
    }
}
