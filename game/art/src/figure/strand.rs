//! Hair and cloth that trail behind a moving fighter.
//!
//! Each link feels the wind of its root's motion a little later than the link before it. That whips
//! like cloth, and unlike a chain of springs it cannot blow up when a rollback moves the fighter.

use glam::{Vec2, vec2};
use hindsight_data::look::{self, Anchor, Part};

use super::costume::{Dyes, Tone};
use super::skeleton::Skeleton;
use crate::curve::{approach, lerp, point, ramp};

pub(crate) const LINKS: usize = 10;
/// Faster than this, in units a frame, is a jump cut and not a motion.
const FASTEST: f32 = 40.0;

#[derive(Clone, Debug)]
pub(crate) struct Strand {
    pub(crate) tones: [Tone; 2],
    pub(crate) front: bool,
    on: Anchor,
    at: Vec2,
    reach: Vec2,
    widths: Vec<f32>,
    weight: f32,
}

/// The recent motion of one strand's root.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sway {
    root: Option<Vec2>,
    speeds: [Vec2; LINKS],
}

impl Sway {
    /// `root` is on the stage, where x does not depend on the way that the fighter faces.
    pub(crate) fn follow(&mut self, root: Vec2, frames: f32) {
        if frames <= 0.0 {
            return;
        }
        let speed = (root - self.root.replace(root).unwrap_or(root)) / frames;
        let mut leader = if speed.length() < FASTEST { speed } else { Vec2::ZERO };
        let share = approach(frames, 0.85);
        for speed in &mut self.speeds {
            *speed = speed.lerp(leader, share);
            leader = *speed;
        }
    }
}

/// The air around a fighter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Air {
    /// In frames.
    pub(crate) time: f32,
    /// 1 or -1.
    pub(crate) facing: f32,
    /// The height of the floor, from the fighter's origin.
    pub(crate) floor: f32,
}

impl Air {
    /// Around a fighter who stands on the floor, facing right.
    pub(crate) const STILL: Self = Self { time: 0.0, facing: 1.0, floor: 0.0 };
}

impl Strand {
    pub(crate) fn new(strand: &look::Strand, dyes: &Dyes) -> Self {
        Self {
            tones: dyes.tones(&strand.color),
            front: strand.front,
            on: strand.on,
            at: point(strand.at),
            reach: point(strand.reach),
            widths: strand.widths.iter().map(|width| width.get()).collect(),
            weight: strand.weight.get(),
        }
    }

    /// A point of the part that it hangs from, in the fighter's space.
    fn place(&self, skeleton: &Skeleton, point: Vec2) -> Vec2 {
        match self.on {
            Anchor::Head => skeleton.frame(Part::Head, 0).transform_point2(point),
            Anchor::Torso => skeleton.body.transform_point2(skeleton.on_torso(point)),
        }
    }

    pub(crate) fn root(&self, skeleton: &Skeleton) -> Vec2 {
        self.place(skeleton, self.at)
    }

    pub(crate) fn widest(&self) -> f32 {
        self.widths.iter().copied().fold(0.0, f32::max)
    }

    /// Its edge in the fighter's space: up one side, and back down the other.
    pub(crate) fn band(
        &self,
        skeleton: &Skeleton,
        sway: &Sway,
        air: Air,
    ) -> [Vec2; 2 * (LINKS + 1)] {
        let size = skeleton.build.size;
        let mut middle = self.root(skeleton);
        let stiff = (self.place(skeleton, self.at + self.reach.normalize_or_zero()) - middle)
            .normalize_or_zero();
        let link = self.reach.length() * size / LINKS as f32;
        let phase = self.at.x * 1.7 + self.at.y * 0.9 + self.reach.y * 0.31;
        let mut band = [Vec2::ZERO; 2 * (LINKS + 1)];
        let mut heading = stiff;
        for index in 0..=LINKS {
            let t = index as f32 / LINKS as f32;
            let wind = sway.speeds[index.min(LINKS - 1)] * vec2(-air.facing, -1.0) * 0.3;
            let rest = vec2(-(1.0 - self.weight), -lerp(0.25, 1.0, self.weight));
            let wanted =
                stiff.lerp(rest + wind, ramp(t, -0.1, 0.55)).try_normalize().unwrap_or(heading);
            let ripple = (air.time * 0.11 - t * 5.5 + phase).sin()
                + 0.4 * (air.time * 0.23 - t * 9.0 + phase).sin();
            let flutter =
                ripple * t.sqrt() * (lerp(0.42, 0.08, self.weight) + wind.length().min(1.5) * 0.14);
            let mut next = heading
                .lerp(Vec2::from_angle(flutter).rotate(wanted), 0.7)
                .try_normalize()
                .unwrap_or(wanted);
            let half_width = self.width(t) * size / 2.0;
            let lowest = ((air.floor + half_width - middle.y) / link.max(0.01)).min(0.0);
            if next.y < lowest {
                next = vec2((1.0 - lowest * lowest).sqrt().copysign(next.x), lowest);
            }
            let across = (heading + next).normalize_or_zero().perp() * half_width.max(0.05);
            (band[index], band[2 * LINKS + 1 - index]) = (middle + across, middle - across);
            (middle, heading) = (middle + next * link, next);
        }
        band
    }

    fn width(&self, t: f32) -> f32 {
        let place = t * (self.widths.len() - 1) as f32;
        let index = (place as usize).min(self.widths.len() - 2);
        lerp(self.widths[index], self.widths[index + 1], place - index as f32)
    }
}
