//! The pose of any frame of a move or a state. It depends on nothing but that frame, so it rolls back for free.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use hindsight_data::look::{Face, State, Strike};
use hindsight_sim::data::{Move, Throw};

use super::animation::CONTACT;
use super::pose::{LEAD, Pose, REAR};
use super::skeleton::{Build, Skeleton};
use super::{Figure, aim};
use crate::curve::{ramp, smooth};
use crate::units::rect;

/// Over how many frames a limb is drawn into a hitbox, and let go of it.
const AIM_IN: f32 = 1.5;
const AIM_OUT: f32 = 5.0;
/// How long a smear lasts after the frame of contact.
const SMEAR_FRAMES: f32 = 3.5;
/// How high a walking foot is lifted.
const STEP_HEIGHT: f32 = 7.0;

/// The streak that a fast limb leaves, in the fighter's space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Smear {
    /// The joint that the limb swings from and its tip: at the wind-up, and now.
    pub(crate) from: [Vec2; 2],
    pub(crate) to: [Vec2; 2],
    /// From 0, when it is whole, to 1, when it is gone.
    pub(crate) age: f32,
}

/// What a figure is doing on one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Acting {
    pub(crate) pose: Pose,
    pub(crate) smear: Option<Smear>,
}

impl From<Pose> for Acting {
    fn from(pose: Pose) -> Self {
        Self { pose, smear: None }
    }
}

/// The time on a move's animation at `frame`, which counts from 1 and may lie between two frames.
fn move_clock(action: &Move, frame: f32) -> f32 {
    let [startup, recovery, end] =
        [action.startup, action.startup + action.active, action.total() + 1].map(f32::from);
    if frame < startup {
        // The frame of the press already shows some of the wind-up.
        return frame / startup;
    }
    if frame >= recovery {
        return 2.0 + ramp(frame, recovery, end);
    }
    let starts = || action.hits.iter().map(|hit| f32::from(hit.window.first));
    let begun = starts().filter(|&start| start <= frame).count();
    let from = starts().filter(|&start| start <= frame).fold(startup, f32::max);
    let to = starts().filter(|&start| start > frame).fold(recovery, f32::min);
    CONTACT
        + (begun.saturating_sub(1) as f32 + ramp(frame, from, to)) / action.hits.len().max(1) as f32
}

impl Figure {
    /// Poses are written for the standard build; this fits one to these limbs.
    fn fitted(&self, mut pose: Pose) -> Pose {
        let ratio =
            |own: [f32; 2], standard: [f32; 2]| (own[0] + own[1]) / (standard[0] + standard[1]);
        let (arms, legs) = (
            ratio(self.build.arm, Build::STANDARD.arm),
            ratio(self.build.leg, Build::STANDARD.leg),
        );
        // A thicker body lies higher off the floor.
        let lying = ramp(pose.hip.y, 40.0, 15.0) * (self.build.chest - Build::STANDARD.chest) * 0.7;
        pose.hip = pose.hip * legs + Vec2::Y * lying;
        for side in [LEAD, REAR] {
            pose.arms[side].end *= arms;
            pose.legs[side].end *= legs;
        }
        pose
    }

    /// A state's pose at `progress`, from 0 to 1.
    pub(crate) fn state_at(&self, state: State, progress: f32) -> Pose {
        self.fitted(self.state(state).keys.at(progress))
    }

    /// A state's pose `frames` after it began, at the animation's own pace.
    pub(crate) fn state_after(&self, state: State, frames: f32) -> Pose {
        let animation = self.state(state);
        let mut pose = self.fitted(animation.after(frames));
        // A held pose still breathes.
        if matches!(state, State::Win | State::Victory | State::Lose) {
            let breath = ((frames - animation.frames()).max(0.0) * 0.06).cos() - 1.0;
            pose.hip.y += breath * 0.5;
            pose.bend -= breath * 0.025;
        }
        pose
    }

    /// Standing with the arms down, so that nothing is in front of the face.
    pub(crate) fn posing(&self, face: Face) -> Pose {
        let mut pose = Pose { face, ..self.state_at(State::Idle, 0.0) };
        for (arm, x) in pose.arms.iter_mut().zip([1.0, -1.0]) {
            arm.end = vec2(x * self.build.chest, -self.build.spine * 1.1);
        }
        pose
    }

    /// A walk, `distance` forward of mid-stage. The steps follow the ground, so a planted foot never slides.
    pub(crate) fn walking(&self, state: State, distance: f32) -> Pose {
        let stride = self.build.stride;
        let cycle = (distance / self.build.size / stride).rem_euclid(1.0);
        let mut pose = self.state_at(state, cycle);
        for (leg, offset) in pose.legs.iter_mut().zip([0.0, 0.5]) {
            let phase = (cycle + offset).fract() * 2.0;
            let (travel, lift) =
                if phase < 1.0 { (smooth(phase), (phase * PI).sin()) } else { (2.0 - phase, 0.0) };
            leg.end += vec2((travel - 0.5) * stride / 2.0, lift * STEP_HEIGHT);
        }
        pose
    }

    /// A move's pose on `frame`, with the limb in the hitbox whenever one is live.
    pub(crate) fn performing(&self, action: &Move, frame: f32) -> Acting {
        let track = &self.animations(action).next().unwrap_or(&self.still).keys;
        let mut pose = self.fitted(track.at(move_clock(action, frame)));
        let hits = action.hits.iter().map(|hit| (hit.window.first, hit.window.last, hit.area));
        let grab = action
            .throw
            .iter()
            .map(|throw| (action.startup, action.startup + action.active - 1, throw.area));
        // The hit that is nearest in time; of two that are live, the later.
        let distance = |first: u16, last: u16| {
            (f32::from(first) - frame).max(frame - f32::from(last) - 0.99).max(0.0)
        };
        let nearest =
            hits.chain(grab).rev().min_by(|a, b| distance(a.0, a.1).total_cmp(&distance(b.0, b.1)));
        let Some((first, last, area)) = nearest else { return pose.into() };
        let (first, last) = (f32::from(first), f32::from(last));

        let contact_time = move_clock(action, first);
        let contact = track.at(contact_time);
        // A limb that spins on past the box, or hands over to another, is let go.
        let turned = (pose.turn - contact.turn).cos().min((pose.spin - contact.spin).cos());
        let held = ramp(turned, 0.5, 0.95) * f32::from(pose.strike == contact.strike);
        let weight = ramp(frame, first - AIM_IN, first).powi(2)
            * smooth(ramp(frame, last + 1.0 + AIM_OUT, last + 1.0))
            * held;
        if weight > 0.0 {
            pose = pose.mix(&aim::at_box(&self.build, &pose, rect(area)), weight);
        }
        let age = (frame - first) / SMEAR_FRAMES;
        let smears = (0.0..1.0).contains(&age) && action.throw.is_none();
        let smear = contact.strike.filter(|_| smears).map(|strike| {
            let wind_up = self.fitted(track.at(track.key_before(contact_time)));
            let [from, to] =
                [wind_up, pose].map(|pose| Skeleton::new(&self.build, &pose).striker(strike));
            Smear { from, to, age }
        });
        Acting { pose, smear }
    }

    /// When, on the clock of a throw's `hold` and `victim` keys, `frame` of the throw is.
    pub(crate) fn throw_clock(throw: &Throw, break_window: u16, frame: f32) -> f32 {
        let lift =
            if throw.breakable { 1 + break_window } else { 1 }.min(throw.release.saturating_sub(1));
        let [lift, release, end] = [lift, throw.release, throw.length + 1].map(f32::from);
        ramp(frame, 1.0, lift) + ramp(frame, lift, release) + ramp(frame, release, end)
    }

    /// The thrower's pose. While its `strike` is `hands`, they hold `grip`, which is in the thrower's space.
    pub(crate) fn throwing(&self, action: &Move, time: f32, grip: Vec2) -> Pose {
        let track = self.animations(action).find_map(|animation| animation.hold.as_ref());
        let pose = self.fitted(track.unwrap_or(&self.still.keys).at(time));
        let holds = f32::from(pose.strike == Some(Strike::Hands)) * ramp(time, 2.0, 1.8);
        pose.mix(&aim::hands_on(&self.build, pose, grip), holds)
    }

    /// This figure's pose in `thrower`'s throw.
    pub(crate) fn thrown(&self, thrower: &Figure, action: &Move, time: f32) -> Pose {
        match thrower.animations(action).find_map(|animation| animation.victim.as_ref()) {
            Some(track) => self.fitted(track.at(time)),
            None => self.state_at(State::Thrown, time / 2.0),
        }
    }
}
