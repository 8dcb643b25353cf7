//! The names that release 0.1.0 used, so that programs written against it keep compiling.

pub use crate::{ArtAssets as Gallery, MenuAnimation as Showcase, StageInfo as StageCard};
use crate::{Canvas, Color, Rect};

impl Canvas {
    #[doc(hidden)]
    pub fn frame(&mut self, area: Rect, radius: f32, width: f32, color: Color) {
        self.border(area, radius, width, color);
    }
}

impl Color {
    #[doc(hidden)]
    #[must_use]
    pub fn under(self, light: Self) -> Self {
        self.lit_by(light)
    }
}
