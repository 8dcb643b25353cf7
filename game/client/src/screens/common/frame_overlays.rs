//! The frame meter and both input histories, which training and the replay viewer draw over a
//! match.

use hindsight_art::Canvas;
use hindsight_sim::{Frame, Scene, Side};

use super::FrameMeter;
use super::input_history::InputHistory;

/// The overlays that are built up from the scenes of past frames.
#[derive(Debug, Default)]
pub(crate) struct FrameOverlays {
    pub(crate) meter: FrameMeter,
    inputs: [InputHistory; 2],
}

impl FrameOverlays {
    /// After a jump in time, the overlays are rebuilt from this many frames before it.
    pub(crate) const REBUILD_FRAMES: Frame = 180;

    /// Takes in the next frame.
    pub(crate) fn push(&mut self, scene: &Scene) {
        self.meter.push(scene);
        for side in Side::BOTH {
            self.inputs[side].push(scene.fighters[side].input);
        }
    }

    /// Draws each side's input history at its edge of the page, downward from `top`.
    pub(crate) fn draw_inputs(&self, canvas: &mut Canvas, top: f32) {
        for side in Side::BOTH {
            self.inputs[side].draw(canvas, side, top);
        }
    }
}
