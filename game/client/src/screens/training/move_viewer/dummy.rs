//! Plays the move against a dummy, which is hit and blocks in turn, in place of the stage.

use hindsight_art::{Canvas, vec2};
use hindsight_data::Library;
use hindsight_sim::{Facing, Side};
use hindsight_workshop::{Demonstration, Outcome};

use super::Shown;
use super::stage::STAGE;
use crate::context::Context;
use crate::screens::common::Preview;
use crate::ui::theme::*;

#[derive(Default)]
pub(super) struct Dummy {
    blocks: bool,
    /// There is none until the first update.
    playing: Option<(Preview, Outcome)>,
}

impl Dummy {
    pub(super) fn update(&mut self, library: &Library, shown: &Shown, context: &Context) {
        if self.playing.take_if(|(preview, _)| preview.is_over()).is_some() {
            self.blocks ^= true;
        }
        let fighter = shown.sheet.fighter().id.as_str();
        if self.playing.is_none()
            && let Ok(data) = library.match_data([fighter; 2], library.rules().options)
        {
            let (played, outcome) =
                Demonstration::on_dummy(&data, Side::P1, shown.sheet.id(), self.blocks);
            self.playing = Some((Preview::of(played, Facing::Right, context), outcome));
        }
        if let Some((preview, _)) = &mut self.playing {
            preview.update_with(&shown.art, context);
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, shows_boxes: bool, context: &Context) {
        canvas.tile(STAGE, SURFACE);
        let Some((preview, outcome)) = &self.playing else { return };
        preview.draw_with(canvas, STAGE, shows_boxes.then_some(context.box_colors()), context);
        let dummy = if self.blocks { "The dummy blocks" } else { "The dummy stands" };
        let result = match outcome {
            Outcome::Hit(damage) => format!("it hits for {damage}"),
            Outcome::Blocked => "it is blocked".into(),
            Outcome::NotStarted => "it cannot start".into(),
            _ => "it does not hit".into(),
        };
        let style = STRONG.color(if self.blocks { CYAN } else { SUN }).outline(3.0, INK);
        canvas.text(&format!("{dummy}: {result}"), STAGE.min() + vec2(14.0, 20.0), style);
    }
}
