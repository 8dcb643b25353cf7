//! What a look says of a super: its pose in the freeze, its cut-in, its camera and its finishing frame.

use hindsight_data::look::Face;
use hindsight_sim::data::{Class, Move};

use super::animation::{Animation, CONTACT, STATE_END};
use super::sample::move_time;
use super::{Figure, Pose, Shot, ShownMove};
use crate::Color;
use crate::math::{ramp, smoothstep};

/// From this share of the freeze on, its pose gives way to the move's.
const FREEZE_BLENDS_FROM: f32 = 0.86;

impl Figure {
    /// The pose at `progress` through a move's freeze, from 0 to 1, which leads into `first_frame`.
    pub(crate) fn freeze_pose(&self, shown: ShownMove, progress: f32, first_frame: &Pose) -> Pose {
        let animation = self.best_animation(shown);
        if animation.freeze.is_none() && shown.action.class != Class::Super {
            return *first_frame;
        }
        let blend = smoothstep(ramp(progress, FREEZE_BLENDS_FROM, 1.0));
        let pose = self.frozen(animation, progress);
        pose.mix(&first_frame.unwound_toward(&pose), blend)
    }

    fn frozen(&self, animation: &Animation, progress: f32) -> Pose {
        self.retarget(match &animation.freeze {
            Some(track) => track.at(progress),
            None => animation.keys.at(animation.keys.key_before(CONTACT)),
        })
    }

    pub(crate) fn cut_in_pose(&self, shown: ShownMove) -> Pose {
        let animation = self.best_animation(shown);
        match animation.cut_in {
            Some(pose) => self.retarget(pose),
            None => Pose { face: Face::Shout, ..self.frozen(animation, STATE_END) },
        }
    }

    /// The camera on `frame` of a move that has hit.
    pub(crate) fn move_shot(&self, shown: ShownMove, frame: f32) -> Option<Shot> {
        self.best_animation(shown).camera.at(move_time(shown.action, frame))
    }

    /// The camera at `time` in a throw that has caught.
    pub(crate) fn throw_shot(&self, action: &Move, time: f32) -> Option<Shot> {
        self.best_animation(action.into()).camera.at(time)
    }

    /// The colour behind the finishing frame, if the move's last hit gets one. Of a super that is
    /// made of several moves, only the look knows which is the last.
    pub(crate) fn finish_color(&self, shown: ShownMove, palette: usize) -> Option<Color> {
        let animation = self.best_animation(shown);
        let action = shown.action;
        let is_whole_super = action.class == Class::Super && action.cost > 0 && !shown.goes_on();
        let color =
            animation.finish_color.map_or(self.energy[palette].outer, |colors| colors[palette]);
        animation.finish.unwrap_or(is_whole_super).then_some(color)
    }
}
