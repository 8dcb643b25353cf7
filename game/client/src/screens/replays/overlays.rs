//! The boxes, the inputs and the frame meter, which can be shown with a replay and stay when it is
//! taken over.

use hindsight_art::{Canvas, Rect};

use crate::context::Context;
use crate::input::{Key, UiEvent};
use crate::screens::{FrameOverlays, Margins, MatchPresenter, Shortcut};
use crate::ui::{self, Hint};

const METER_HEIGHT: f32 = 70.0;
const METER_INDENT: f32 = 132.0;
/// Above and below the frame meter.
const GAP: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Overlay {
    Boxes,
    Inputs,
    Meter,
}

impl Overlay {
    pub(super) const ALL: [Overlay; 3] = [Overlay::Boxes, Overlay::Inputs, Overlay::Meter];

    pub(super) fn name(self) -> &'static str {
        ["Boxes", "Inputs", "Frame meter"][self as usize]
    }

    fn shortcut(self) -> Shortcut {
        Shortcut { key: [Key::F1, Key::F2, Key::F3][self as usize], button: None }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Overlays {
    shown: [bool; Overlay::ALL.len()],
    /// It is kept up to date even while it is hidden.
    pub(super) history: FrameOverlays,
}

impl Overlays {
    pub(super) fn shows(&self, overlay: Overlay) -> bool {
        self.shown[overlay as usize]
    }

    pub(super) fn toggle(&mut self, overlay: Overlay) {
        self.shown[overlay as usize] ^= true;
    }

    /// Shows or hides the overlay whose key `event` is, if it is one.
    pub(super) fn handle(&mut self, event: &UiEvent) {
        for overlay in Overlay::ALL {
            if overlay.shortcut().is_pressed(event) {
                self.toggle(overlay);
            }
        }
    }

    pub(super) fn hints(context: &Context) -> impl Iterator<Item = Hint> {
        Overlay::ALL
            .into_iter()
            .filter_map(|overlay| overlay.shortcut().hint(overlay.name(), context))
    }

    /// Draws the match and its overlays between the heights `top` and `bottom`. Returns the area
    /// that the match has.
    pub(super) fn draw_match(
        &self,
        canvas: &mut Canvas,
        presenter: &MatchPresenter,
        [top, bottom]: [f32; 2],
        context: &Context,
    ) -> Rect {
        let width = ui::PAGE.w - 2.0 * METER_INDENT;
        let meter = Rect::new(METER_INDENT, bottom - GAP - METER_HEIGHT, width, METER_HEIGHT);
        let tools_top = if self.shows(Overlay::Meter) { meter.y } else { bottom };
        let margins = FrameOverlays::margins(tools_top - GAP, self.shows(Overlay::Inputs));
        let picture = presenter.draw_within(canvas, Margins { top, ..margins }, context);
        ui::page(canvas, |canvas| {
            if self.shows(Overlay::Inputs) {
                self.history.draw_inputs(canvas, picture);
            }
            if self.shows(Overlay::Meter) {
                self.history.meter.draw(canvas, meter);
            }
        });
        picture
    }
}
