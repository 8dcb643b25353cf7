//! Keys with their poses filled in, and the pose between them.

use hindsight_data::look::{self, Ease, Look};

use super::pose::Pose;
use crate::curve::{ramp, smooth};

/// When a move's first active frame is, and when the move ends, on its animation's clock.
pub(crate) const CONTACT: f32 = 1.0;
pub(crate) const MOVE_END: f32 = 3.0;
/// No chain of `from` is followed further than this.
const LONGEST_CHAIN: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Key {
    at: f32,
    ease: Ease,
    pose: Pose,
}

/// Poses over time. It always has a key at each end.
#[derive(Clone, Debug)]
pub(crate) struct Track(Vec<Key>);

/// A fighter's named poses over the generic ones.
pub(crate) struct Poses<'a>(pub(crate) [&'a Look; 2]);

impl Poses<'_> {
    pub(crate) fn named(&self, name: &str) -> Pose {
        self.find(name, 0, LONGEST_CHAIN)
    }

    fn find(&self, name: &str, first_file: usize, links_left: usize) -> Pose {
        let found = (first_file..2).find_map(|file| Some((file, self.0[file].poses.get(name)?)));
        let Some((file, pose)) = found.filter(|_| links_left > 0) else { return Pose::default() };
        // A pose that starts from its own name adjusts the generic pose of that name.
        let start = pose
            .from
            .as_deref()
            .map(|from| self.find(from, if from == name { file + 1 } else { 0 }, links_left - 1));
        start.unwrap_or_default().edited(pose)
    }

    pub(crate) fn track(
        &self,
        base: Option<&str>,
        keys: &[look::Pose],
        end: f32,
        repeat: bool,
    ) -> Track {
        let base = self.named(base.unwrap_or("stance"));
        let mut track: Vec<Key> = Vec::new();
        for key in keys {
            let before = track.last().map_or(base, |key| key.pose);
            let mut start = key.from.as_deref().map_or(before, |from| self.named(from));
            start.strike = start.strike.or(before.strike);
            let at = key.at.map_or(0.0, |at| at.get());
            let snaps = end == MOVE_END && at == CONTACT;
            let ease = key.ease.unwrap_or(if snaps { Ease::In } else { Ease::Smooth });
            track.push(Key { at, ease, pose: start.edited(key) });
        }
        if track.first().is_none_or(|first| first.at > 0.0) {
            track.insert(0, Key { at: 0.0, ease: Ease::Smooth, pose: base });
        }
        let last = track[track.len() - 1];
        if last.at < end {
            let pose = if repeat { track[0].pose } else { base };
            track.push(Key { at: end, ease: Ease::Smooth, pose: pose.wound_like(&last.pose) });
        }
        Track(track)
    }
}

impl Track {
    pub(crate) fn at(&self, time: f32) -> Pose {
        // Keys such as 1.333 are meant to be reached at 4/3.
        let next = self.0.iter().position(|key| key.at > time + 0.005).unwrap_or(self.0.len() - 1);
        let (from, to) = (&self.0[next.saturating_sub(1)], &self.0[next]);
        let t = ramp(time, from.at, to.at);
        let eased = match to.ease {
            Ease::Smooth => smooth(t),
            Ease::Linear => t,
            Ease::In => t * t * t,
            Ease::Out => 1.0 - (1.0 - t) * (1.0 - t),
        };
        from.pose.mix(&to.pose, eased)
    }

    /// The time of the last key before `time`: for a strike, its wind-up.
    pub(crate) fn key_before(&self, time: f32) -> f32 {
        self.0.iter().map(|key| key.at).rfind(|&at| at < time - 0.01).unwrap_or(0.0)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Animation {
    pub(crate) keys: Track,
    pub(crate) hold: Option<Track>,
    pub(crate) victim: Option<Track>,
    frames: f32,
    repeat: bool,
}

impl Animation {
    pub(crate) fn new(animation: &look::Animation, poses: &Poses, end: f32) -> Self {
        let track = |keys: &[look::Pose]| {
            poses.track(animation.base.as_deref(), keys, end, animation.repeat)
        };
        let optional = |keys: &[look::Pose]| (!keys.is_empty()).then(|| track(keys));
        Self {
            keys: track(&animation.keys),
            hold: optional(&animation.hold),
            victim: optional(&animation.victim),
            frames: animation.frames.map_or(60.0, |frames| frames.get()),
            repeat: animation.repeat,
        }
    }

    /// Holds one pose.
    pub(crate) fn still(poses: &Poses) -> Self {
        Self {
            keys: poses.track(None, &[], 1.0, false),
            hold: None,
            victim: None,
            frames: 1.0,
            repeat: false,
        }
    }

    /// A state's pose, this many frames after it began.
    pub(crate) fn after(&self, frames: f32) -> Pose {
        let time = frames / self.frames;
        self.keys.at(if self.repeat { time.rem_euclid(1.0) } else { time })
    }

    pub(crate) fn frames(&self) -> f32 {
        self.frames
    }
}
