//! The room that is kept around a match. Hints and tools are drawn there and never over the
//! match, whose picture shrinks to fit, so none of them can hide a fighter or a health bar.

use hindsight_art::{Canvas, Rect, vec2};

use crate::ui::theme::NIGHT;
use crate::ui::{self, PAGE};

/// How much of the window each edge keeps, in page units.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Margins {
    pub(crate) top: f32,
    pub(crate) bottom: f32,
    /// At the left and at the right, from the edges of the page. With 0, the match fills a wider window.
    pub(crate) sides: [f32; 2],
}

impl Margins {
    /// Keeps everything below the height `y`.
    pub(crate) fn below(y: f32) -> Margins {
        Margins { bottom: PAGE.h - y, ..Margins::default() }
    }

    /// Keeps all of the page but `area`.
    pub(crate) fn around(area: Rect) -> Margins {
        Margins {
            top: area.y,
            bottom: PAGE.h - area.bottom(),
            sides: [area.x, PAGE.w - area.right()],
        }
    }

    /// Fills the margins, and returns the area that is left for the match.
    pub(crate) fn draw(self, canvas: &mut Canvas) -> Rect {
        let all = canvas.bounds();
        let [left, right] =
            self.sides.map(|side| if side > 0.0 { side + ui::margin(canvas) } else { 0.0 });
        let picture = Rect::between(vec2(left, self.top), vec2(all.w - right, all.h - self.bottom));
        // Filling the whole canvas would cost a software renderer as much as the stage's sky.
        let around = [
            Rect { h: picture.y, ..all },
            Rect { y: picture.bottom(), h: self.bottom, ..all },
            Rect { w: left, ..all },
            Rect { x: picture.right(), w: right, ..all },
        ];
        for area in around {
            canvas.tile(area, NIGHT);
        }
        picture
    }
}
