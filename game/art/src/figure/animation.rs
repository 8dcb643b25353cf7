//! Keyframe animation: a look's keys with their poses filled in, and the pose between two keys.

use hindsight_data::look::{self, Ease, Look};

use super::camera_track::CameraTrack;
use super::pose::Pose;
use super::{PALETTES, Palettes};
use crate::Color;
use crate::math::{ramp, smoothstep};

// An animation's time counts phases, not frames, so it still fits a move whose frame data changes.
// A move's startup begins at 0, its active frames at `CONTACT`, and its recovery at `RECOVERY`.
pub(super) const CONTACT: f32 = 1.0;
pub(super) const RECOVERY: f32 = 2.0;
pub(super) const MOVE_END: f32 = 3.0;
/// A throw that has caught lets go at this time.
pub(crate) const THROW_RELEASE: f32 = 2.0;
/// A state has only one phase.
pub(super) const STATE_END: f32 = 1.0;

/// A key counts as reached this early, so that one written as 1.333 or 1.667 is reached at that third.
const KEY_REACHED: f32 = 0.005;
/// A key counts as earlier than a time only by more than this, for the same reason.
const KEY_EARLIER: f32 = 0.01;
/// The length of a state's animation, unless the file says.
const DEFAULT_FRAMES: f32 = 60.0;
/// No chain of `from` is followed further than this.
const MAX_CHAIN: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    pub(super) at: f32,
    ease: Ease,
    pub(super) pose: Pose,
    /// Its place in the file's list. One that was added at an end has none.
    pub(super) index: Option<usize>,
}

/// Poses over time. It always has a key at each end.
#[derive(Clone, Debug)]
pub(super) struct Track(Vec<Key>);

/// The pose in which a track ends, if it has no key there.
#[derive(Clone, Copy)]
enum Ending {
    Base,
    FirstKey,
    LastKey,
}

/// The poses that keys can start from by name.
pub(super) struct NamedPoses<'a> {
    /// In the order in which they are searched: the fighter's own, and then the generic one.
    looks: [&'a Look; 2],
}

impl<'a> NamedPoses<'a> {
    pub(super) fn new(own: &'a Look, generic: &'a Look) -> Self {
        Self { looks: [own, generic] }
    }

    fn named(&self, name: &str) -> Pose {
        self.find(name, 0, MAX_CHAIN)
    }

    /// Searches from `looks[first_look]` on, and follows at most `links_left` poses' `from`.
    fn find(&self, name: &str, first_look: usize, links_left: usize) -> Pose {
        if links_left == 0 {
            return Pose::default();
        }
        for (index, look) in self.looks.iter().enumerate().skip(first_look) {
            let Some(pose) = look.poses.get(name) else { continue };
            let start = match pose.from.as_deref() {
                // A pose that starts from its own name adjusts the generic pose of that name.
                Some(from) if from == name => self.find(from, index + 1, links_left - 1),
                Some(from) => self.find(from, 0, links_left - 1),
                None => Pose::default(),
            };
            return start.edited(pose, look);
        }
        Pose::default()
    }

    /// Fills in a file's keys, and adds one at each end that has none.
    fn track(&self, base: Option<&str>, keys: &[look::Pose], end: f32, ending: Ending) -> Track {
        let base = self.named(base.unwrap_or("stance"));
        let mut track: Vec<Key> = Vec::new();
        for (index, key) in keys.iter().enumerate() {
            let before = track.last().map_or(base, |key| key.pose);
            let mut start = key.from.as_deref().map_or(before, |from| self.named(from));
            start.strike = start.strike.or(before.strike);
            let at = key.at.map_or(0.0, |at| at.get());
            // By default a move lingers in its wind-up, and then snaps into its first active frame.
            let snaps = end == MOVE_END && at == CONTACT;
            let ease = key.ease.unwrap_or(if snaps { Ease::In } else { Ease::Smooth });
            let pose = start.edited(key, self.looks[0]);
            track.push(Key { at, ease, pose, index: Some(index) });
        }
        if track.first().is_none_or(|first| first.at > 0.0) {
            track.insert(0, Key { at: 0.0, ease: Ease::Smooth, pose: base, index: None });
        }
        let last = track[track.len() - 1];
        if last.at < end {
            let pose = match ending {
                Ending::Base => base,
                Ending::FirstKey => track[0].pose,
                Ending::LastKey => last.pose,
            };
            let pose = pose.unwound_toward(&last.pose);
            track.push(Key { at: end, ease: Ease::Smooth, pose, index: None });
        }
        Track(track)
    }
}

impl Track {
    pub(super) fn keys(&self) -> &[Key] {
        &self.0
    }

    pub(super) fn at(&self, time: f32) -> Pose {
        let next =
            self.0.iter().position(|key| key.at > time + KEY_REACHED).unwrap_or(self.0.len() - 1);
        let (from, to) = (&self.0[next.saturating_sub(1)], &self.0[next]);
        let t = ramp(time, from.at, to.at);
        let eased = match to.ease {
            Ease::Smooth => smoothstep(t),
            Ease::Linear => t,
            Ease::In => t * t * t,
            Ease::Out => 1.0 - (1.0 - t) * (1.0 - t),
        };
        from.pose.mix(&to.pose, eased)
    }

    /// The time of the last key before `time`: for a strike, its wind-up.
    pub(super) fn key_before(&self, time: f32) -> f32 {
        self.0.iter().map(|key| key.at).rfind(|&at| at < time - KEY_EARLIER).unwrap_or(0.0)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Animation {
    pub(super) keys: Track,
    /// For a throw that has caught: the thrower's poses, and the victim's.
    pub(super) hold: Option<Track>,
    pub(super) victim: Option<Track>,
    /// For a super: the poses during its freeze, and that of its cut-in.
    pub(super) freeze: Option<Track>,
    pub(super) cut_in: Option<Pose>,
    pub(super) camera: CameraTrack,
    pub(super) finish: Option<bool>,
    pub(super) finish_color: Option<[Color; PALETTES]>,
    /// The length of a state that the rules do not time.
    frames: f32,
    repeat: bool,
}

impl Animation {
    /// `end` is [`MOVE_END`] or [`STATE_END`].
    pub(super) fn new(animation: &look::Animation, poses: &NamedPoses, end: f32) -> Self {
        let base = animation.base.as_deref();
        let ending = if animation.repeat { Ending::FirstKey } else { Ending::Base };
        let optional = |keys: &[look::Pose], end: f32, ending: Ending| {
            (!keys.is_empty()).then(|| poses.track(base, keys, end, ending))
        };
        let freeze = optional(&animation.freeze, STATE_END, Ending::LastKey);
        let cut_in = animation.cut_in.as_ref().map(|pose| {
            let start = match (pose.from.as_deref(), &freeze) {
                (None, Some(freeze)) => freeze.at(STATE_END),
                (from, _) => poses.named(from.or(base).unwrap_or("stance")),
            };
            start.edited(pose, poses.looks[0])
        });
        Self {
            keys: poses.track(base, &animation.keys, end, ending),
            hold: optional(&animation.hold, end, ending),
            victim: optional(&animation.victim, end, ending),
            freeze,
            cut_in,
            camera: CameraTrack::new(&animation.camera),
            finish: animation.finish,
            finish_color: animation.finish_color.as_ref().map(|name| {
                let [own, generic] = poses.looks;
                Palettes { own, generic }.colors(name)
            }),
            frames: animation.frames.map_or(DEFAULT_FRAMES, |frames| frames.get()),
            repeat: animation.repeat,
        }
    }

    /// Holds one pose.
    pub(super) fn still(poses: &NamedPoses) -> Self {
        Self {
            keys: poses.track(None, &[], STATE_END, Ending::Base),
            hold: None,
            victim: None,
            freeze: None,
            cut_in: None,
            camera: CameraTrack::default(),
            finish: None,
            finish_color: None,
            frames: 1.0,
            repeat: false,
        }
    }

    /// A state's pose, this many frames after it began.
    pub(super) fn after(&self, frames: f32) -> Pose {
        let time = frames / self.frames;
        self.keys.at(if self.repeat { time.rem_euclid(1.0) } else { time })
    }

    pub(super) fn frames(&self) -> f32 {
        self.frames
    }
}
