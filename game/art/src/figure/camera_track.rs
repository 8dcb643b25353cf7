//! The camera keys of a move's animation.

use glam::{Vec2, vec2};
use hindsight_data::look::CameraKey;

use crate::convert::point;
use crate::math::{lerp, ramp, smoothstep};

/// A close-up of part of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shot {
    /// The point that is enlarged. In a track, it is in the fighter's space.
    pub(crate) focus: Vec2,
    pub(crate) zoom: f32,
    /// In radians.
    pub(crate) tilt: f32,
    /// How far the stage is darkened, from 0 to 1.
    pub(crate) dark: f32,
}

impl Default for Shot {
    /// No close-up.
    fn default() -> Self {
        Self { focus: vec2(40.0, 100.0), zoom: 1.0, tilt: 0.0, dark: 0.0 }
    }
}

impl Shot {
    pub(crate) fn mix(self, other: Self, t: f32) -> Self {
        Self {
            focus: self.focus.lerp(other.focus, t),
            zoom: lerp(self.zoom, other.zoom, t),
            tilt: lerp(self.tilt, other.tilt, t),
            dark: lerp(self.dark, other.dark, t),
        }
    }
}

/// Shots and their times, in order.
#[derive(Clone, Debug, Default)]
pub(super) struct CameraTrack(Vec<(f32, Shot)>);

impl CameraTrack {
    pub(super) fn new(keys: &[CameraKey]) -> Self {
        let mut shot = Shot::default();
        let mut track = Vec::new();
        for key in keys {
            shot = Shot {
                focus: key.focus.map_or(shot.focus, point),
                zoom: key.zoom.map_or(shot.zoom, |zoom| zoom.get()),
                tilt: key.tilt.map_or(shot.tilt, |tilt| tilt.get().to_radians()),
                dark: key.dark.map_or(shot.dark, |dark| dark.get()),
            };
            track.push((key.at.get(), shot));
        }
        Self(track)
    }

    /// It holds its first and last shots, so that one move's camera can lead into the next one's.
    pub(super) fn at(&self, time: f32) -> Option<Shot> {
        let last = self.0.len().checked_sub(1)?;
        let next = self.0.iter().position(|&(at, _)| at > time).unwrap_or(last);
        let ((from_time, from), (to_time, to)) = (self.0[next.saturating_sub(1)], self.0[next]);
        Some(from.mix(to, smoothstep(ramp(time, from_time, to_time))))
    }
}
