//! Hides the jump that a rollback makes, by fading out the difference between what was shown and
//! what is true.

use std::collections::VecDeque;

use hindsight_sim::{Action, Frame, Side, State};

use crate::render_frame::{Body, to_floats};

/// The share of a correction that is left after each frame: a twentieth after seven.
const KEPT_PER_FRAME: f32 = 0.65;
/// How many frames are remembered, which is more than any rollback takes back.
const MAX_HISTORY: usize = 64;

/// The fighters on one frame of the current timeline.
#[derive(Debug)]
struct PastFrame {
    frame: Frame,
    bodies: [Body; 2],
    has_teleported: [bool; 2],
}

/// Keeps an offset for each fighter, which a rollback adds to and time shrinks.
#[derive(Debug, Default)]
pub(crate) struct Smoother {
    offsets: [[f32; 2]; 2],
    /// While a rollback is under way, the newest state as it was before.
    before_rollback: Option<State>,
    /// Oldest first. A rollback's first step does not come with the state that it started from.
    history: VecDeque<PastFrame>,
    /// Who teleports on a frame that this step or rollback has run, or has taken back.
    teleports: [bool; 2],
    /// When the offsets were last asked for: a frame, and a fraction of the next.
    drawn_frame: Frame,
    drawn_blend: f32,
}

impl Smoother {
    /// Notes a step: `old` was the newest state until `new` was computed.
    pub(crate) fn on_step(&mut self, old: &State, new: &State) {
        let went_back = new.frame() <= old.frame();
        if went_back && self.before_rollback.is_none() {
            self.before_rollback = Some(old.clone());
        }
        self.note_teleports(old, new);
        let has_caught_up = |predicted: &mut State| predicted.frame() <= new.frame();
        if let Some(predicted) = self.before_rollback.take_if(has_caught_up) {
            self.add_correction(&predicted, new);
            self.reset_if_cut(&predicted, new);
        }
        self.reset_if_cut(old, new);
        if self.before_rollback.is_none() {
            self.reset_for_teleports();
        }
    }

    fn note_teleports(&mut self, old: &State, new: &State) {
        let bodies_of = |state| Side::BOTH.map(|side| Body::in_state(state, side));
        if self.history.is_empty() {
            let (frame, bodies) = (old.frame(), bodies_of(old));
            self.history.push_back(PastFrame { frame, bodies, has_teleported: [false; 2] });
        }
        while let Some(undone) = self.history.pop_back_if(|past| past.frame >= new.frame()) {
            self.teleports =
                Side::BOTH.map(|side| self.teleports[side] || undone.has_teleported[side]);
        }

        let bodies = bodies_of(new);
        let has_teleported = Side::BOTH.map(|side| {
            self.history.back().is_some_and(|past| past.bodies[side].teleports_to(bodies[side]))
        });
        self.teleports = Side::BOTH.map(|side| self.teleports[side] || has_teleported[side]);
        if self.history.len() == MAX_HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(PastFrame { frame: new.frame(), bodies, has_teleported });
    }

    /// A teleport that a rollback reveals, or takes back, is still a cut and never a slide.
    fn reset_for_teleports(&mut self) {
        for side in Side::BOTH {
            if std::mem::take(&mut self.teleports[side]) {
                self.offsets[side] = [0.0; 2];
            }
        }
    }

    /// Fades the offsets by the time since the last call, and returns them.
    pub(crate) fn offsets(&mut self, frame: Frame, blend: f32) -> [[f32; 2]; 2] {
        let frames_passed =
            frame.saturating_sub(self.drawn_frame) as f32 + blend - self.drawn_blend;
        self.drawn_frame = frame;
        self.drawn_blend = blend;

        let kept = KEPT_PER_FRAME.powf(frames_passed.max(0.0));
        for length in self.offsets.as_flattened_mut() {
            *length *= kept;
        }
        self.offsets
    }

    /// Offsets each fighter so that it is still drawn where it was predicted to be.
    fn add_correction(&mut self, predicted: &State, corrected: &State) {
        for side in Side::BOTH {
            let [old_x, old_y] = to_floats(predicted.fighter(side).position);
            let [new_x, new_y] = to_floats(corrected.fighter(side).position);
            let [x, y] = self.offsets[side];
            self.offsets[side] = [x + old_x - new_x, y + old_y - new_y];
        }
    }

    /// A new round and a throw's side switch move the fighters on purpose, so they are not smoothed.
    fn reset_if_cut(&mut self, old: &State, new: &State) {
        let is_new_round = old.round().number != new.round().number;
        let switched_sides = old.fighter(Side::P1).toward != new.fighter(Side::P1).toward;
        if is_new_round || (switched_sides && (is_in_throw(old) || is_in_throw(new))) {
            self.offsets = Default::default();
        }
    }
}

fn is_in_throw(state: &State) -> bool {
    Side::BOTH.into_iter().any(|side| state.fighter(side).action == Action::Thrown)
}
