//! How an item moves: all the time, while it cheers, and in the last round. Angles are in radians,
//! and times in frames.

use std::f32::consts::TAU;

use glam::{Affine2, Mat2, Vec2, vec2};
use hindsight_data::stage;

use super::bounds;
use crate::Rect;
use crate::convert::{FPS, point};
use crate::math::{ease_out, lerp, ramp};

/// The frames that one sway or bob takes, unless the file says: at rest, and in a change.
const DEFAULT_PERIOD: f32 = 180.0;
const DEFAULT_CHANGE_PERIOD: f32 = 30.0;
/// What travels or grows fades in for this share of its period, and fades out from this share on.
const FADED_IN_AT: f32 = 0.1;
const FADES_OUT_FROM: f32 = 0.5;
/// The room that a turning item needs is found by trying it at steps of this angle.
const TRIAL_ANGLE: f32 = TAU / 72.0;

/// How far one copy has gone into each of its changes, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Reaction {
    pub(super) cheer: f32,
    pub(super) last_round: f32,
}

/// Where one copy is on one frame, compared with its place in the file.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) offset: Vec2,
    pub(super) angle: f32,
    pub(super) scale: Vec2,
    pub(super) opacity: f32,
}

impl Pose {
    pub(super) const AT_REST: Self =
        Self { offset: Vec2::ZERO, angle: 0.0, scale: Vec2::ONE, opacity: 1.0 };

    /// The transform of a copy whose place is `at`. A `scale` below 0 flips it.
    pub(super) fn transform(&self, at: Vec2, scale: f32) -> Affine2 {
        let scale = vec2(scale, scale.abs()) * self.scale;
        // Most copies are upright, and a sine is the dearest part of drawing a small one.
        if self.angle == 0.0 {
            Affine2::from_mat2_translation(Mat2::from_diagonal(scale), at + self.offset)
        } else {
            Affine2::from_scale_angle_translation(scale, self.angle, at + self.offset)
        }
    }
}

/// See [`stage::Change`].
#[derive(Debug)]
struct Change {
    shift: Vec2,
    turn: f32,
    scale: Vec2,
    sway: f32,
    bob: Vec2,
    period: f32,
}

impl Change {
    fn new(change: &stage::Change) -> Self {
        Self {
            shift: point(change.shift),
            turn: change.turn.get().to_radians(),
            scale: change.scale.map_or(Vec2::ONE, |scale| vec2(scale[0].get(), scale[1].get())),
            sway: change.sway.get().to_radians(),
            bob: point(change.bob),
            period: change.period.map_or(DEFAULT_CHANGE_PERIOD, |period| period.get()),
        }
    }

    fn apply(&self, pose: &mut Pose, amount: f32, time: f32, phase: f32, side: f32) {
        let oscillates = self.sway != 0.0 || self.bob != Vec2::ZERO;
        let wave = if oscillates { ((time / self.period + phase) * TAU).sin() } else { 0.0 };
        pose.offset += (self.shift * vec2(side, 1.0) + self.bob * wave) * amount;
        pose.angle += (self.turn * side + self.sway * wave) * amount;
        pose.scale *= Vec2::ONE.lerp(self.scale, amount);
    }
}

/// See [`stage::Item`].
#[derive(Debug)]
pub(super) struct Motion {
    turn: f32,
    sway: f32,
    bob: Vec2,
    spin: f32,
    flicker: f32,
    travel: Option<Vec2>,
    grow: Option<f32>,
    period: f32,
    pub(super) watch: f32,
    cheer: Option<Change>,
    last_round: Option<Change>,
}

impl Motion {
    pub(super) fn new(item: &stage::Item) -> Self {
        Self {
            turn: item.turn.get().to_radians(),
            sway: item.sway.get().to_radians(),
            bob: point(item.bob),
            spin: item.spin.get().to_radians() / FPS,
            flicker: item.flicker.get(),
            travel: item.travel.map(point),
            grow: item.grow.map(|grow| grow.get()),
            period: item.period.map_or(DEFAULT_PERIOD, |period| period.get()),
            watch: item.watch.get(),
            cheer: item.cheer.as_ref().map(Change::new),
            last_round: item.last_round.as_ref().map(Change::new),
        }
    }

    /// Whether every copy is always at rest, with no change of any kind.
    pub(super) fn is_still(&self) -> bool {
        [self.turn, self.sway, self.spin, self.flicker, self.watch] == [0.0; 5]
            && self.bob == Vec2::ZERO
            && self.travel.is_none()
            && self.grow.is_none()
            && self.cheer.is_none()
            && self.last_round.is_none()
    }

    /// `phase` is in cycles. `side` is -1 for a flipped copy, and otherwise 1. Such a copy turns and
    /// moves the other way, so that one arm serves for both. It sways, bobs and spins the same way.
    pub(super) fn pose(&self, time: f32, phase: f32, side: f32, reaction: Reaction) -> Pose {
        let cycles = time / self.period + phase;
        let oscillates = self.sway != 0.0 || self.bob != Vec2::ZERO || self.flicker > 0.0;
        let wave = if oscillates { (cycles * TAU).sin() } else { 0.0 };
        let mut pose = Pose {
            offset: self.bob * wave,
            angle: self.turn * side + self.sway * wave + self.spin * time,
            scale: Vec2::ONE,
            opacity: 1.0 - self.flicker * (wave + 1.0) / 2.0,
        };
        if self.travel.is_some() || self.grow.is_some() {
            let progress = cycles.rem_euclid(1.0);
            pose.offset += self.travel.unwrap_or_default() * vec2(side, 1.0) * progress;
            pose.scale *= lerp(1.0, self.grow.unwrap_or(1.0), ease_out(progress));
            pose.opacity *= ramp(progress, 0.0, FADED_IN_AT) * ramp(progress, 1.0, FADES_OUT_FROM);
        }
        let changes = [(&self.cheer, reaction.cheer), (&self.last_round, reaction.last_round)];
        for (change, amount) in changes {
            if let Some(change) = change
                && amount > 0.0
            {
                change.apply(&mut pose, amount, time, phase, side);
            }
        }
        pose
    }

    /// Everywhere that a shape within `area` may ever be, for a copy at the origin with this `scale`.
    pub(super) fn sweep(&self, area: Rect, scale: f32) -> Rect {
        let side = scale.signum();
        let mut growth = Vec2::splat(self.grow.unwrap_or(1.0).max(1.0));
        let mut shrinks = self.grow.is_some_and(|grow| grow < 1.0);
        let mut angles = [self.turn - self.sway.abs(), self.turn + self.sway.abs()];
        let wander = self.bob.abs() + Vec2::X * self.watch.abs();
        let travel = self.travel.unwrap_or_default();
        let mut offsets = [travel.min(Vec2::ZERO) - wander, travel.max(Vec2::ZERO) + wander];
        for change in self.cheer.iter().chain(&self.last_round) {
            growth *= change.scale.max(Vec2::ONE);
            shrinks |= change.scale.min_element() < 1.0;
            angles[0] += change.turn.min(0.0) - change.sway.abs();
            angles[1] += change.turn.max(0.0) + change.sway.abs();
            offsets[0] += change.shift.min(Vec2::ZERO) - change.bob.abs();
            offsets[1] += change.shift.max(Vec2::ZERO) + change.bob.abs();
        }

        let least = if shrinks { Rect::default() } else { area };
        let greatest = Rect::between(area.min() * growth, area.max() * growth);
        let scaled = bounds::union([least, area, greatest]);
        let range = if self.spin == 0.0 { (angles[1] - angles[0]).min(TAU) } else { TAU };
        let steps = (range / TRIAL_ANGLE).ceil().max(1.0);
        let turned = bounds::union((0..=steps as usize).map(|step| {
            let angle = angles[0] + range * step as f32 / steps;
            let scale = vec2(scale, scale.abs());
            bounds::transformed(
                scaled,
                Affine2::from_scale_angle_translation(scale, angle * side, Vec2::ZERO),
            )
        }));
        let moves = Rect::between(offsets[0] * vec2(side, 1.0), offsets[1] * vec2(side, 1.0));
        Rect::between(turned.min() + moves.min(), turned.max() + moves.max())
    }
}
