//! The frame meter and both input histories, which training and the replay viewer draw around a
//! match.

use hindsight_art::{Canvas, Rect};
use hindsight_sim::{Frame, Scene, Side};

use super::input_history::{COLUMN_WIDTH, InputHistory};
use super::{FrameMeter, Margins};

/// The overlays that are built up from the scenes of past frames.
#[derive(Clone, Debug, Default)]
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

    /// The margins of a match that has tools from the height `tools_top` down, and perhaps the input
    /// histories beside it.
    pub(crate) fn margins(tools_top: f32, shows_inputs: bool) -> Margins {
        Margins {
            sides: [if shows_inputs { COLUMN_WIDTH } else { 0.0 }; 2],
            ..Margins::below(tools_top)
        }
    }

    /// Draws each side's input history at its edge of the page, beside the match's `picture`.
    pub(crate) fn draw_inputs(&self, canvas: &mut Canvas, picture: Rect) {
        for side in Side::BOTH {
            self.inputs[side].draw(canvas, side, picture);
        }
    }
}
