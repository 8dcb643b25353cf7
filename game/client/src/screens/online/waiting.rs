//! The wait for an answer from the other side.

use hindsight_art::{Align, Canvas, vec2};

use crate::shell::Shell;
use crate::ui::shapes::spinner;
use crate::ui::theme::*;
use crate::ui::{self, PAGE, backdrop};

/// There is nothing to do but cancel it.
pub(super) fn draw_wait(canvas: &mut Canvas, doing: &str, detail: &str, shell: &Shell) {
    backdrop::sky(canvas, &shell.ui);
    backdrop::heading(canvas, &shell.ui, "Online", "");
    ui::page(canvas, |canvas| {
        let middle = PAGE.w / 2.0;
        canvas.text(&doing.to_uppercase(), vec2(middle, 280.0), DISPLAY.align(Align::Center));
        canvas.text(detail, vec2(middle, 346.0), CENTERED.size(28.0).fit(1000.0));
        spinner(canvas, vec2(middle, 410.0), shell.ui.time);
    });
}
