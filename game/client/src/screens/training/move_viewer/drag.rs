//! Turns a drag into a change. Each change counts from where the drag began, so a slow window, which
//! sees only where it ends, gives the same result as a fast one.

use hindsight_art::{Joint, KeyPose, MoveKeys, Vec2, vec2};
use hindsight_editor::{Change, KeyChange, MoveChange, Number, PartView, PoseChange, Timing};
use hindsight_sim::data::Window;

use super::MoveViewerScreen;
use super::pointer::{Gesture, Target};
use super::posing::{key_time, pose_value};
use super::stage::{Edges, moved_area};
use crate::context::Context;

/// A press that strays no further than this is a click.
const CLICK_SLACK: f32 = 3.0;
/// How far a number is dragged for each small change.
const UNITS_PER_STEP: f32 = 7.0;
/// The least that the loader takes for each phase, and the most for any.
const MIN_PHASE_FRAMES: [f64; 3] = [1.0, 1.0, 0.0];
const MAX_PHASE_FRAMES: f64 = 240.0;

/// What is being dragged, as it was when the drag began.
enum Held {
    Box(PartView, Edges),
    /// With the move's length.
    Bar(PartView, [bool; 2], u16),
    PhaseEnd(Number, usize),
    Number(Number),
    Joint(MoveKeys, KeyPose, Joint),
    Key(MoveKeys, KeyPose),
}

pub(super) struct Drag {
    pub(super) target: Target,
    pub(super) from: Vec2,
    /// Whether the part that is held had the handles already.
    pub(super) was_chosen: bool,
    /// What a designer should know of this change. They are of the file as it was before it.
    pub(super) notes: String,
    held: Held,
    /// Where the pointer is, once it has left `from`.
    to: Option<Vec2>,
    /// The last change that was tried, so that it is not loaded again.
    tried: Option<Change>,
}

impl Drag {
    pub(super) fn has_moved(&self) -> bool {
        self.to.is_some()
    }

    pub(super) fn move_to(&mut self, at: Vec2) {
        if self.has_moved() || at.distance(self.from) > CLICK_SLACK {
            self.to = Some(at);
        }
    }

    /// The stage has `scale` page units to a world unit, and the timeline `pitch` to a frame.
    fn change(&self, scale: f32, pitch: f32) -> Option<Change> {
        let moved = self.to? - self.from;
        let in_world = moved / vec2(scale, -scale);
        let frames = (moved.x / pitch).round() as i32;
        let of_move = |change| Some(Change::Move(change));
        let of_key = |keys: &MoveKeys, key: &KeyPose, name, value| {
            let change = KeyChange::Set(key.index()?, name, value);
            let (animation, is_generic) = (keys.name().into(), keys.is_generic());
            Some(Change::Pose(PoseChange { animation, is_generic, change }))
        };
        match &self.held {
            Held::Box(view, edges) => {
                let by = in_world.round().to_array().map(f64::from);
                of_move(MoveChange::Area(view.part, moved_area(view, *edges, by)?))
            }
            Held::Bar(view, ..) if view.timing == Timing::Fixed => None,
            Held::Bar(view, ends, total) => of_move(MoveChange::Window(
                view.part,
                moved_window(view.window, *ends, frames, *total),
            )),
            Held::PhaseEnd(number, phase) => {
                let value =
                    number.stepped(frames).clamp(MIN_PHASE_FRAMES[*phase], MAX_PHASE_FRAMES);
                of_move(MoveChange::Number(number.clone(), value))
            }
            Held::Number(number) => {
                let value = number.stepped((moved.x / UNITS_PER_STEP) as i32);
                of_move(MoveChange::Number(number.clone(), value))
            }
            Held::Joint(keys, key, joint) => {
                let value = key.value_at(*joint, key.position(*joint) + in_world);
                of_key(keys, key, joint.key(), pose_value(*joint, value))
            }
            Held::Key(keys, key) => {
                let frame = (key.frame() + moved.x / pitch).round().max(0.0);
                let time = if frames == 0 { key.at() } else { keys.time_of(frame) };
                // A key cannot pass its neighbours, which would put the file's list out of order.
                let place = keys.keys().iter().position(|other| other.index() == key.index())?;
                let earliest = keys.keys()[..place].last().map_or(0.0, KeyPose::at);
                let latest = keys.keys().get(place + 1).map_or(f32::MAX, KeyPose::at);
                of_key(keys, key, "at", key_time(time.max(earliest).min(latest)))
            }
        }
    }
}

/// `window`, with one end or both moved by `frames`, and kept within a move of `total` frames.
fn moved_window(window: Window, ends: [bool; 2], frames: i32, total: u16) -> Window {
    if frames == 0 {
        return window;
    }
    let total = i32::from(total);
    // One that was outside the move comes in at its nearest frame.
    let first = i32::from(window.first).clamp(1, total);
    let last = i32::from(window.last).clamp(first, total);
    let (first, last) = match ends {
        [true, false] => ((first + frames).clamp(1, last), last),
        [false, true] => (first, (last + frames).clamp(first, total)),
        _ => {
            let by = frames.clamp(1 - first, total - last);
            (first + by, last + by)
        }
    };
    Window { first: first as u16, last: last as u16 }
}

impl MoveViewerScreen {
    pub(super) fn begin_drag(&self, target: Target, from: Vec2) -> Option<Drag> {
        let shown = self.shown.as_ref()?;
        let held = match target {
            Target::Box(part, edges) => Held::Box(shown.view(part)?.clone(), edges),
            Target::Bar(part, ends) => Held::Bar(shown.view(part)?.clone(), ends, shown.total()),
            Target::PhaseEnd(phase) => {
                Held::PhaseEnd(shown.sheet.phase_numbers()[phase].clone(), phase)
            }
            Target::Number(cell) => Held::Number(self.cells(shown).swap_remove(cell).number),
            Target::Joint(joint) => {
                Held::Joint(shown.keys.clone()?, *self.chosen_key(shown)?, joint)
            }
            Target::Key(index) => Held::Key(shown.keys.clone()?, *shown.key(index)?),
            _ => return None,
        };
        let was_chosen = matches!(target, Target::Box(part, _) if self.part == Some(part));
        let notes = self.help(target);
        Some(Drag { target, from, was_chosen, notes, held, to: None, tried: None })
    }

    /// Shows where the drag has got to. However many moves a frame brings, the file is loaded once.
    pub(super) fn preview_drag(&mut self, context: &Context) {
        let Some(Gesture::Drag(drag)) = &mut self.gesture else { return };
        let change = drag.change(self.camera.scale, self.timeline.pitch());
        let Some(change) = change.filter(|change| drag.tried.as_ref() != Some(change)) else {
            return;
        };
        drag.tried = Some(change.clone());
        let target = drag.target;
        if self.preview(&change, context) {
            match target {
                Target::Key(index) => self.choose_key(Some(index)),
                // The body's box is its own again if it is dragged back to where it was.
                Target::Box(part, _) => self.part = self.part.or(Some(part)),
                _ => {}
            }
        }
    }
}
