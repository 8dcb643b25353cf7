//! Hides the jump that a rollback makes, by fading out the difference between what was shown and
//! what is true.

use hindsight_sim::{Action, Frame, Side, State};

use crate::render_frame::floats;

/// The share of a correction that is left after each frame: a twentieth after seven.
const KEPT_PER_FRAME: f32 = 0.65;

#[derive(Debug, Default)]
pub(crate) struct Smoother {
    offsets: [[f32; 2]; 2],
    /// The newest frame as it was before the rollback that is under way.
    replaced: Option<State>,
    /// The time of the last drawn frame, as a frame and a fraction.
    shown: (Frame, f32),
}

impl Smoother {
    /// Notes a step: `old` was the newest state until `new` was computed.
    pub(crate) fn stepped(&mut self, old: &State, new: &State) {
        if new.frame() <= old.frame() && self.replaced.is_none() {
            self.replaced = Some(old.clone());
        }
        if let Some(replaced) = self.replaced.take_if(|replaced| replaced.frame() <= new.frame()) {
            for side in Side::BOTH {
                let [was, is] = [&replaced, new].map(|state| floats(state.fighter(side).position));
                let [x, y] = self.offsets[side];
                self.offsets[side] = [x + was[0] - is[0], y + was[1] - is[1]];
            }
            self.cut_if_staged(&replaced, new);
        }
        self.cut_if_staged(old, new);
    }

    /// The offsets to draw with at this time.
    pub(crate) fn offsets(&mut self, frame: Frame, blend: f32) -> [[f32; 2]; 2] {
        let (last_frame, last_blend) = std::mem::replace(&mut self.shown, (frame, blend));
        let passed = frame.saturating_sub(last_frame) as f32 + blend - last_blend;
        let kept = KEPT_PER_FRAME.powf(passed.max(0.0));
        self.offsets = self.offsets.map(|offset| offset.map(|length| length * kept));
        self.offsets
    }

    /// A round's reset and a throw's side switch are meant to be seen as they are.
    fn cut_if_staged(&mut self, old: &State, new: &State) {
        let in_throw =
            |state| Side::BOTH.iter().any(|&s| State::fighter(state, s).action == Action::Thrown);
        let switched = old.fighter(Side::P1).toward != new.fighter(Side::P1).toward;
        if old.round().number != new.round().number || switched && (in_throw(old) || in_throw(new))
        {
            self.offsets = Default::default();
        }
    }
}
