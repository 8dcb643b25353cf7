//! The wait for an answer from the other side.

use hindsight_art::{Align, Canvas, vec2};
use hindsight_online::{Address, Destination};

use crate::context::Context;
use crate::ui::shapes::spinner;
use crate::ui::theme::*;
use crate::ui::{self, PAGE, backdrop};

/// The game that is being joined, or else the server that is being asked for a room.
pub(super) fn remote_name(destination: Option<&Destination>, server: Option<&Address>) -> String {
    match destination {
        Some(destination) => destination.to_string(),
        None => server.map(Address::to_string).unwrap_or_default(),
    }
}

/// Draws what is being waited for, with `detail` and a spinner under it.
pub(super) fn draw_wait(canvas: &mut Canvas, doing: &str, detail: &str, context: &Context) {
    backdrop::sky(canvas, &context.ui);
    backdrop::heading(canvas, &context.ui, "Online", "");
    ui::page(canvas, |canvas| {
        let middle = PAGE.w / 2.0;
        canvas.text(&doing.to_uppercase(), vec2(middle, 280.0), DISPLAY.align(Align::Center));
        canvas.text(detail, vec2(middle, 346.0), CENTERED.size(28.0).fit(1000.0));
        spinner(canvas, vec2(middle, 410.0), context.ui.time);
    });
}
