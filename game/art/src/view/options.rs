//! What the player chooses about how a match is drawn.

use crate::BoxColors;

/// How much detail is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// Fewer layers and triangles, for software rendering.
    Low,
    /// Everything.
    #[default]
    High,
}

/// What the player has chosen to see.
#[derive(Clone, Copy, Debug)]
pub struct ViewOptions<'a> {
    /// How much detail is drawn.
    pub quality: Quality,
    /// Whether heavy blows shake the screen.
    pub shake: bool,
    /// Whether the screen and the fighters flash, and the bars pulse.
    pub flashes: bool,
    /// Whether bars, clock and words are drawn.
    pub hud: bool,
    /// Draws the hit, hurt, push and throw boxes of the newest frame, in these colours.
    pub boxes: Option<BoxColors>,
    /// Draws the fighters of the confirmed frame as silhouettes, to show how far prediction has
    /// moved them.
    pub ghost: bool,
    /// The players' names, shown beside their fighters'.
    pub names: [&'a str; 2],
}

impl Default for ViewOptions<'_> {
    fn default() -> Self {
        Self {
            quality: Quality::High,
            shake: true,
            flashes: true,
            hud: true,
            boxes: None,
            ghost: false,
            names: [""; 2],
        }
    }
}
