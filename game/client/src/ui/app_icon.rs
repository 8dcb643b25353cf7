//! The game's icon. It is drawn on a canvas, so there is no image file.

use hindsight_art::{Canvas, Paint, Picture, vec2};

use super::theme::{CENTERED, DUSK, GOLD, INK, RED, SUN};

/// The game's icon, `side` pixels square.
pub fn icon(side: u32) -> Picture {
    let mut canvas = Canvas::new(side, side);
    let all = canvas.bounds();
    canvas.tile(all, Paint::vertical(0.0, DUSK, all.h, RED));
    let style = CENTERED.size(700.0).gradient(SUN, GOLD).outline(50.0, INK);
    canvas.text("H", all.center() - vec2(10.0, 0.0), style);
    Picture::of(&canvas)
}
