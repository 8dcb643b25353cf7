//! Poses one key of the move's animation, between the ghosts of its neighbours.

use hindsight_art::{Canvas, Color, Joint, KeyPose, Vec2};
use hindsight_editor::{Change, KeyChange, PoseChange, PoseValue};

use super::pointer::Target;
use super::stage::{Camera, color_of};
use super::{MoveViewerScreen, Shown};
use crate::context::Context;
use crate::ui::theme::*;

/// The colours of the key before, and of the key after.
pub(super) const GHOSTS: [Color; 2] = [BLUE, GREEN];
/// How much of that colour a ghost has, over the stage's.
const GHOST_STRENGTH: f32 = 0.32;
const HANDLE_RADIUS: f32 = 6.0;
const GRAB_RADIUS: f32 = 13.0;
/// A heel that is dragged this near to the floor is planted on it.
const PLANTED_WITHIN: f32 = 2.5;

/// The value of a joint's key, in whole units.
pub(super) fn pose_value(joint: Joint, value: Vec2) -> PoseValue {
    let is_planted =
        matches!(joint, Joint::LeadFoot | Joint::RearFoot) && value.y.abs() < PLANTED_WITHIN;
    let y = if is_planted { 0.0 } else { value.y };
    match joint {
        Joint::Neck => PoseValue::Number(value.x.round().into()),
        _ => PoseValue::Point([value.x, y].map(|number| number.round().into())),
    }
}

/// An `at`, to the three places that tell a third from its neighbours.
pub(super) fn key_time(time: f32) -> PoseValue {
    PoseValue::Number((f64::from(time) * 1000.0).round() / 1000.0)
}

pub(super) fn value_text(key: &KeyPose, joint: Joint) -> String {
    // Adding zero turns -0 into 0.
    let value = (key.value(joint) * 10.0).round() / 10.0 + Vec2::ZERO;
    if joint == Joint::Neck { value.x.to_string() } else { format!("[{}, {}]", value.x, value.y) }
}

pub(super) fn joint_color(joint: Joint) -> Color {
    match joint {
        Joint::LeadHand | Joint::LeadFoot => CYAN,
        Joint::RearHand | Joint::RearFoot => VIOLET,
        _ => PAPER,
    }
}

impl MoveViewerScreen {
    pub(super) fn chosen_key<'a>(&self, shown: &'a Shown) -> Option<&'a KeyPose> {
        shown.key(self.key?).filter(|_| !self.is_playing)
    }

    pub(super) fn choose_key(&mut self, index: Option<usize>) {
        self.key = index;
        self.is_playing = false;
        if let Some(shown) = &self.shown
            && let Some(key) = self.chosen_key(shown)
        {
            self.frame = shown.frame_of(key).into();
        }
    }

    /// A change to the animation that is on show.
    pub(super) fn pose_change(&self, change: KeyChange) -> Option<Change> {
        let keys = self.shown.as_ref()?.keys.as_ref()?;
        let (animation, is_generic) = (keys.name().into(), keys.is_generic());
        Some(Change::Pose(PoseChange { animation, is_generic, change }))
    }

    /// Adds a key on this frame, with the joints where they are on it.
    pub(super) fn add_key(&mut self, context: &Context) {
        let Some(keys) = self.shown.as_ref().and_then(|shown| shown.keys.as_ref()) else { return };
        let frame = self.frame.floor();
        let earlier = || keys.keys().iter().filter(|key| key.at() <= keys.time_of(frame));
        let index = earlier().filter_map(KeyPose::index).count();
        let mut values = vec![("at", key_time(keys.time_of(frame)))];
        for joint in Joint::ALL {
            // What is left out comes from the key before.
            let before = earlier().next_back().map(|key| pose_value(joint, key.value(joint)));
            let value = pose_value(joint, keys.value_on(joint, frame));
            if before != Some(value) {
                values.push((joint.key(), value));
            }
        }
        let change = self.pose_change(KeyChange::Insert(index, values));
        if change.is_some_and(|change| self.edit(&change, context)) {
            self.choose_key(Some(index));
        }
    }

    pub(super) fn joint_at(&self, shown: &Shown, point: Vec2) -> Option<Target> {
        let key = self.chosen_key(shown)?;
        let distances = Joint::ALL
            .map(|joint| (joint, self.camera.to_page(key.position(joint)).distance(point)));
        let (joint, distance) = distances.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance <= GRAB_RADIUS).then_some(Target::Joint(joint))
    }

    pub(super) fn joint_text(&self, shown: &Shown, joint: Joint) -> Option<String> {
        Some(format!("{} = {}", joint.key(), value_text(self.chosen_key(shown)?, joint)))
    }

    /// Returns false, and draws nothing, if no key is chosen.
    pub(super) fn draw_key(
        &self,
        canvas: &mut Canvas,
        shown: &Shown,
        target: Option<Target>,
        context: &Context,
    ) -> bool {
        let Some(key) = self.chosen_key(shown) else { return false };
        let (Camera { feet, scale }, all) = (self.camera, shown.key_poses());
        let place = all.iter().position(|other| other.index() == key.index()).unwrap_or(0);
        let neighbours = [place.checked_sub(1).map(|place| &all[place]), all.get(place + 1)];
        let ghosts =
            || neighbours.into_iter().zip(GHOSTS).filter_map(|(key, color)| Some((key?, color)));
        for (ghost, color) in ghosts() {
            shown.model.draw_key(
                canvas,
                feet,
                scale,
                ghost,
                Some(SURFACE.mix(color, GHOST_STRENGTH)),
            );
        }
        shown.model.draw_key(canvas, feet, scale, key, None);

        let live = shown
            .parts
            .iter()
            .filter(|view| self.shows_boxes && view.window.contains(self.current_frame()));
        for view in live {
            if let Some(area) = view.area {
                canvas.border(
                    self.camera.rect(area),
                    0.0,
                    1.0,
                    color_of(view.part, context).fade(0.6),
                );
            }
        }
        for joint in Joint::ALL {
            let at = self.camera.to_page(key.position(joint));
            let is_held = target == Some(Target::Joint(joint));
            // These show even where a ghost is behind the body.
            for (ghost, color) in ghosts() {
                let there = self.camera.to_page(ghost.position(joint));
                canvas.line(at, there, 1.5, color.fade(if is_held { 1.0 } else { 0.45 }));
                canvas.circle(there, 4.5, INK);
                canvas.circle(there, 3.0, color);
            }
            let radius = if is_held { HANDLE_RADIUS + 2.5 } else { HANDLE_RADIUS };
            canvas.circle(at, radius + 2.0, INK);
            canvas.circle(at, radius, if is_held { SUN } else { joint_color(joint) });
        }
        true
    }
}
