//! The names that release 0.1.0 used, so that programs written against it keep compiling.

use hindsight_play::{Cue, Moment};
use hindsight_sim::data::GameData;

use crate::{ArtAssets, Canvas, Color, MatchView, Rect};
pub use crate::{ArtAssets as Gallery, MenuAnimation as Showcase, StageInfo as StageCard};

impl MatchView {
    #[doc(hidden)]
    pub fn update(
        &mut self,
        assets: &ArtAssets,
        data: &GameData,
        moment: &Moment,
        cues: &[Cue],
        seconds: f32,
    ) {
        self.show(assets, &data.clone().into(), &moment.clone().into(), cues, seconds);
    }
}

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
