//! What lessons and trials draw round their match: a band above it that says what to do, a strip
//! below it that says how it went, and a menu beside it.

use hindsight_art::{Canvas, Color, Rect, vec2};

use crate::context::Context;
use crate::screens::{Margins, MatchPresenter};
use crate::ui::shapes::{diamond, slanted_rect, tick_box};
use crate::ui::theme::*;
use crate::ui::{self, Menu, PAGE, Row, backdrop, footer};

const INDENT: f32 = 48.0;
const BAND_HEIGHT: f32 = 150.0;
const STRIP_HEIGHT: f32 = 52.0;
/// The part of the band under its heading, which each screen fills in its own way.
pub(super) const BAND_BODY: Rect = Rect::new(INDENT, 54.0, PAGE.w - 2.0 * INDENT, 90.0);
/// The strip between the match and the footer.
pub(super) const STRIP: Rect =
    Rect::new(INDENT, footer::TOP - STRIP_HEIGHT, PAGE.w - 2.0 * INDENT, STRIP_HEIGHT);
/// Where the match is while the menu is open.
const BESIDE_MENU: Rect = Rect::new(560.0, 150.0, 672.0, 440.0);

/// The kind of thing that the strip says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mood {
    Plain,
    Good,
    Bad,
}

impl Mood {
    pub(super) fn color(self) -> Color {
        match self {
            Mood::Plain => PAPER,
            Mood::Good => GREEN,
            Mood::Bad => SUN,
        }
    }
}

/// The room for the band, the strip and the footer.
pub(super) fn margins() -> Margins {
    Margins { top: BAND_HEIGHT, ..Margins::below(STRIP.y) }
}

/// The band's first line, on the page: a `title`, and after it a `caption` such as "Lesson 2 of 20".
/// It keeps within `width`.
pub(super) fn draw_heading(
    canvas: &mut Canvas,
    title: &str,
    caption: &str,
    is_passed: bool,
    width: f32,
) {
    const Y: f32 = 29.0;
    tick_box(canvas, vec2(INDENT + 12.0, Y), is_passed);
    let title = title.to_uppercase();
    let style = HEADING.size(32.0).outline(2.5, INK).fit(width * 0.55);
    let left = INDENT + 36.0;
    canvas.text(&title, vec2(left, Y), style);
    let end = left + style.measure(&title) + 16.0;
    slanted_rect(canvas, Rect::new(end, Y - 12.0, 5.0, 24.0), RED);
    let style = CAPTION.fit(INDENT + width - end - 20.0);
    canvas.text(&caption.to_uppercase(), vec2(end + 20.0, Y), style);
}

/// One line in the strip, on the page.
pub(super) fn draw_remark(canvas: &mut Canvas, remark: &str, mood: Mood) {
    let y = STRIP.center().y;
    diamond(canvas, vec2(STRIP.x + 7.0, y), 7.0, mood.color());
    let style = STRONG.size(21.0).color(mood.color()).fit(STRIP.w - 26.0);
    canvas.text(remark, vec2(STRIP.x + 26.0, y), style);
}

/// The cursor of the menu that [`draw_menu`] draws.
pub(super) fn menu() -> Menu {
    Menu::new(Rect::new(130.0, 150.0, 390.0, 440.0), 54.0).leaning()
}

/// The whole screen while a menu is open, with the match beside it.
pub(super) fn draw_menu<Id>(
    canvas: &mut Canvas,
    presenter: &MatchPresenter,
    [title, subtitle]: [&str; 2],
    menu: &Menu,
    rows: &[Row<Id>],
    context: &Context,
) {
    presenter.draw_within(canvas, Margins::around(BESIDE_MENU), context);
    backdrop::heading(canvas, &context.ui, title, subtitle);
    ui::page(canvas, |canvas| {
        menu.draw(canvas, rows, &context.ui);
        menu.draw_help(canvas, rows, vec2(INDENT, 634.0), PAGE.w - 2.0 * INDENT);
    });
}
