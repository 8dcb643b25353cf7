//! Plays the move under the cursor in a loop, against a copy of its fighter.
//!
//! It has no sound, and no part in the mixer: online, the match goes on behind the list.

use hindsight_art::{ArtAssets, BoxColors, Canvas, MatchView, Rect, ViewOptions};
use hindsight_play::{LocalMatch, Match};
use hindsight_sim::Side;
use hindsight_sim::data::{MatchData, MoveId};
use hindsight_sim::{Facing, Input};
use hindsight_workshop::{Demonstration, Spacing};

use crate::context::Context;

/// The picture holds still for this many frames before the move, and runs on for this many after.
const LEAD_FRAMES: usize = 14;
const TAIL_FRAMES: usize = 36;

pub(crate) struct Preview {
    demonstration: Demonstration,
    game: LocalMatch,
    view: MatchView,
    ticks: usize,
}

impl Preview {
    pub(super) fn new(
        data: &MatchData,
        side: Side,
        id: MoveId,
        facing: Facing,
        context: &Context,
    ) -> Preview {
        Preview::of(Demonstration::in_match(data, side, id, Spacing::InRange), facing, context)
    }

    pub(crate) fn of(demonstration: Demonstration, facing: Facing, context: &Context) -> Preview {
        let game = Match::with_data(demonstration.data.clone(), demonstration.start.clone());
        let mut view = MatchView::new(&context.assets.training_stage());
        view.set_mirrored(facing == Facing::Left);
        Preview { demonstration, game: LocalMatch::new(game, [None, None]), view, ticks: 0 }
    }

    /// Whether the move has been shown to its end.
    pub(crate) fn is_over(&self) -> bool {
        self.ticks >= LEAD_FRAMES + self.demonstration.inputs.len() + TAIL_FRAMES
    }

    pub(super) fn update(&mut self, context: &Context) {
        self.update_with(context.assets.art(), context);
    }

    pub(crate) fn update_with(&mut self, art: &ArtAssets, context: &Context) {
        for _ in 0..self.game.due(context.elapsed) {
            if let Some(frame) = self.ticks.checked_sub(LEAD_FRAMES) {
                let inputs = self.demonstration.inputs.get(frame);
                self.game.tick(|side| inputs.map_or(Input::NEUTRAL, |inputs| inputs[side]));
            }
            self.ticks += 1;
        }
        // While it holds still there is no next frame to blend toward.
        let frame = if self.ticks > LEAD_FRAMES {
            self.game.render_frame()
        } else {
            self.game.game_mut().render_frame(0.0)
        };
        let cues = self.game.cues();
        self.view.show(art, &self.demonstration.data, &frame, &cues, context.seconds());
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        self.draw_with(canvas, area, None, context);
    }

    pub(crate) fn draw_with(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        boxes: Option<BoxColors>,
        context: &Context,
    ) {
        let options = ViewOptions {
            quality: context.quality(),
            shake: context.settings.video.screen_shake,
            flashes: context.settings.video.flashes,
            hud: false,
            boxes,
            ..ViewOptions::default()
        };
        canvas.viewport(area, |canvas| self.view.draw(canvas, &options));
    }
}
