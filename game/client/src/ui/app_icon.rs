//! The game's icon. It is drawn on a canvas, so there is no image file.

use hindsight_art::{Canvas, Paint, Picture, Vec2};

use super::logo;
use super::theme::{DUSK, RED};

/// The logo's dial almost fills the icon.
const DIAL_SCALE: f32 = 4.2;

/// The game's icon, `side` pixels square.
pub fn icon(side: u32) -> Picture {
    let mut canvas = Canvas::new(side, side);
    let all = canvas.bounds();
    canvas.tile(all, Paint::vertical(0.0, DUSK, all.h, RED));
    canvas.placed(all.center(), DIAL_SCALE, |canvas| logo::draw_dial(canvas, Vec2::ZERO, 0.0));
    Picture::of(&canvas)
}
