//! How a figure is lit and coloured.

use hindsight_sim::data::Mechanic;

use super::{PALETTES, ShownMove};
use crate::{Color, Quality, theme};

/// The rim light on a figure that is not on a stage.
const NEUTRAL_RIM: Color = Color::hex(0xcfe0ff);
/// How far an enhanced special, and the frames on which a move parries, tint a figure.
const ENHANCED_TINT: f32 = 0.18;
const PARRY_TINT: f32 = 0.42;

/// A colour that is mixed into every tone of a figure, such as the flash of a hit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tint {
    pub(crate) color: Color,
    /// From 0 to 1.
    pub(crate) amount: f32,
}

impl Tint {
    /// What tells the opponent that a move is enhanced, or parries on `frame`.
    pub(crate) fn of_move(shown: ShownMove, frame: u16) -> Option<Tint> {
        if shown.parries_on(frame) && shown.mechanic() == Some(Mechanic::Parry) {
            Some(Tint { color: theme::LIME, amount: PARRY_TINT })
        } else if shown.is_enhanced_on(frame) {
            Some(Tint { color: theme::CYAN, amount: ENHANCED_TINT })
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shading {
    /// Below [`PALETTES`].
    pub(crate) palette: usize,
    /// Multiplies every tone.
    pub(crate) light: Color,
    /// The colour of the light along the figure's back.
    pub(crate) rim: Option<Color>,
    pub(crate) tint: Tint,
    /// Low quality has no rim light, one weight of line, and coarser curves.
    pub(crate) quality: Quality,
}

impl Shading {
    /// White light, for menus and portraits.
    pub(crate) fn neutral(palette: usize) -> Self {
        Self {
            palette: palette % PALETTES,
            light: Color::WHITE,
            rim: Some(NEUTRAL_RIM),
            tint: Tint { color: Color::WHITE, amount: 0.0 },
            quality: Quality::High,
        }
    }

    pub(crate) fn is_low_quality(&self) -> bool {
        self.quality == Quality::Low
    }
}
