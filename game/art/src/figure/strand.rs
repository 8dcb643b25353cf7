//! Hair and cloth that trail behind a moving fighter.
//!
//! A strand is a chain of links, and each is blown by the root's motion a little later than the
//! link before it. That whips like cloth, and unlike springs it stays stable when a rollback moves
//! the fighter.

use glam::{Vec2, vec2};
use hindsight_data::look::{self, Anchor, BodyPart};

use super::ik::raised_to;
use super::pose::{LEAD, Pose};
use super::shape::Tags;
use super::{PALETTES, Palettes, Skeleton, Tone};
use crate::convert::point;
use crate::math::{approach, lerp, ramp};

const LINKS: usize = 10;
/// An outline has a point on each side of each joint.
const OUTLINE_POINTS: usize = 2 * (LINKS + 1);
/// A root that moves this many units in a frame has teleported, and makes no wind.
const TELEPORT_SPEED: f32 = 40.0;
/// The half-life, in frames, with which each link takes up the velocity of the one before.
const LINK_HALF_LIFE: f32 = 0.85;
/// How hard the wind of moving one unit a frame pulls, where the breeze or gravity pulls by about 1.
const WIND_STRENGTH: f32 = 0.3;
/// How far a weightless strand droops, for each unit that the breeze blows it back.
const WEIGHTLESS_DROOP: f32 = 0.25;
/// How far a weightless strand and a heavy one flutter, in radians.
const WEIGHTLESS_FLUTTER: f32 = 0.42;
const HEAVY_FLUTTER: f32 = 0.08;
/// How much the wind adds to that, and the most wind that counts.
const WIND_FLUTTER: f32 = 0.14;
const MAX_FLUTTER_WIND: f32 = 1.5;
/// How far each link turns from the one before it toward where it is pulled.
const FLEXIBILITY: f32 = 0.7;

/// What a strand hangs from, which also decides when it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mount {
    Body {
        on: Anchor,
        front: bool,
    },
    Forearm {
        side: usize,
    },
    /// The prop at this place in the look's `props`, while the hand on `side` holds it.
    Prop {
        index: usize,
        side: usize,
    },
}

/// See [`look::Strand`] and [`look::Streamer`].
#[derive(Clone, Debug)]
pub(crate) struct Strand {
    pub(super) tones: [Tone; PALETTES],
    pub(super) mount: Mount,
    tag: Tags,
    at: Vec2,
    reach: Vec2,
    widths: Vec<f32>,
    weight: f32,
}

/// The recent motion of one strand's root.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StrandMotion {
    root: Option<Vec2>,
    /// The root's velocity, as late as each link feels it.
    velocities: [Vec2; LINKS],
}

impl StrandMotion {
    /// `root` is in the world, so that turning round does not reverse the wind.
    pub(crate) fn update(&mut self, root: Vec2, frames: f32) {
        if frames <= 0.0 {
            return;
        }
        let root_velocity = (root - self.root.unwrap_or(root)) / frames;
        self.root = Some(root);
        let mut leader =
            if root_velocity.length() < TELEPORT_SPEED { root_velocity } else { Vec2::ZERO };
        let share = approach(frames, LINK_HALF_LIFE);
        for velocity in &mut self.velocities {
            *velocity = velocity.lerp(leader, share);
            leader = *velocity;
        }
    }
}

/// What shapes a figure's strands, apart from its pose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StrandContext<'a> {
    /// One for each strand. A strand without one is not moving.
    pub(crate) motions: &'a [StrandMotion],
    pub(crate) time: f32,
    /// 1 if the fighter faces right, and -1 if left.
    pub(crate) forward: f32,
    /// The height of the floor in the fighter's space.
    pub(crate) floor: f32,
}

impl StrandContext<'_> {
    /// For a fighter who stands still on the floor, facing right.
    pub(crate) const AT_REST: Self = Self { motions: &[], time: 0.0, forward: 1.0, floor: 0.0 };
}

impl Strand {
    pub(super) fn new(strand: &look::Strand, palettes: &Palettes) -> Self {
        Self {
            tones: palettes.tones(&strand.color),
            mount: Mount::Body { on: strand.on, front: strand.front },
            tag: Tags::named(palettes.own, strand.tag.as_slice()),
            at: point(strand.at),
            reach: point(strand.reach),
            widths: strand.widths.iter().map(|width| width.get()).collect(),
            weight: strand.weight.get(),
        }
    }

    pub(super) fn streamer(streamer: &look::Streamer, mount: Mount, palettes: &Palettes) -> Self {
        Self {
            tones: palettes.tones(&streamer.color),
            mount,
            tag: Tags::default(),
            at: point(streamer.at),
            reach: point(streamer.reach),
            widths: streamer.widths.iter().map(|width| width.get()).collect(),
            weight: streamer.weight.get(),
        }
    }

    pub(super) fn is_hidden_in(&self, pose: &Pose) -> bool {
        self.tag.overlaps(pose.hidden)
    }

    /// Takes a point of the part that it hangs from to the fighter's space.
    fn place(&self, skeleton: &Skeleton, point: Vec2) -> Vec2 {
        let on_part = |part, side| skeleton.part_transform(part, side).transform_point2(point);
        match self.mount {
            Mount::Body { on: Anchor::Head, .. } => on_part(BodyPart::Head, LEAD),
            Mount::Body { on: Anchor::Torso, .. } => {
                skeleton.body.transform_point2(skeleton.on_torso(point))
            }
            Mount::Forearm { side } => on_part(BodyPart::Forearm, side),
            Mount::Prop { side, .. } => skeleton.prop_transform(side).transform_point2(point),
        }
    }

    /// Where it is attached, in the fighter's space.
    pub(crate) fn root(&self, skeleton: &Skeleton) -> Vec2 {
        self.place(skeleton, self.at)
    }

    pub(super) fn max_width(&self) -> f32 {
        self.widths.iter().copied().fold(0.0, f32::max)
    }

    /// Its edge in the fighter's space: up one side, and back down the other.
    pub(super) fn outline(
        &self,
        skeleton: &Skeleton,
        motion: &StrandMotion,
        context: StrandContext,
    ) -> [Vec2; OUTLINE_POINTS] {
        let size = skeleton.proportions.size;
        let link_length = self.reach.length() * size / LINKS as f32;
        let root = self.root(skeleton);
        // The direction in which it leaves the root, and the one in which it hangs in the breeze.
        let stiff = (self.place(skeleton, self.at + self.reach.normalize_or_zero()) - root)
            .normalize_or_zero();
        let hanging = vec2(-(1.0 - self.weight), -lerp(WEIGHTLESS_DROOP, 1.0, self.weight));

        let mut outline = [Vec2::ZERO; OUTLINE_POINTS];
        let mut joint = root;
        let mut heading = stiff;
        for index in 0..=LINKS {
            let t = index as f32 / LINKS as f32;
            let velocity = motion.velocities[index.min(LINKS - 1)];
            let wind = velocity * vec2(-context.forward, -1.0) * WIND_STRENGTH;
            // It is stiff at the root, and loose from a little past its middle.
            let looseness = ramp(t, -0.1, 0.55);
            let pull = stiff.lerp(hanging + wind, looseness).try_normalize().unwrap_or(heading);
            let fluttered = Vec2::from_angle(self.flutter(t, wind, context.time)).rotate(pull);
            let next = heading.lerp(fluttered, FLEXIBILITY).try_normalize().unwrap_or(pull);

            // It lies along the floor rather than going through.
            let half_width = self.width(t) * size / 2.0;
            let steepest =
                ((context.floor + half_width - joint.y) / link_length.max(0.01)).min(0.0);
            let next = raised_to(next, steepest);

            // Even a pointed tip has some width, so that its two sides have a direction.
            let across = (heading + next).normalize_or_zero().perp() * half_width.max(0.05);
            outline[index] = joint + across;
            outline[OUTLINE_POINTS - 1 - index] = joint - across;
            joint += next * link_length;
            heading = next;
        }
        outline
    }

    /// The angle of the ripples at `t`, from 0 at the root to 1 at the tip: two waves that travel
    /// outward.
    fn flutter(&self, t: f32, wind: Vec2, time: f32) -> f32 {
        // Any number that differs between strands keeps them from rippling in step.
        let phase = self.at.x * 1.7 + self.at.y * 0.9 + self.reach.y * 0.31;
        let ripple =
            (time * 0.11 - t * 5.5 + phase).sin() + 0.4 * (time * 0.23 - t * 9.0 + phase).sin();
        let amplitude = lerp(WEIGHTLESS_FLUTTER, HEAVY_FLUTTER, self.weight)
            + wind.length().min(MAX_FLUTTER_WIND) * WIND_FLUTTER;
        ripple * t.sqrt() * amplitude
    }

    fn width(&self, t: f32) -> f32 {
        let place = t * (self.widths.len() - 1) as f32;
        let index = (place as usize).min(self.widths.len() - 2);
        lerp(self.widths[index], self.widths[index + 1], place - index as f32)
    }
}
