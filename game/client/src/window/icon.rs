//! The window's icon, drawn like everything else.

use hindsight_art::{Canvas, Paint, Picture, vec2};
use macroquad::miniquad::conf::Icon;

use crate::ui::theme::{CENTERED, DUSK, GOLD, INK, RED, SUN};

pub(super) fn draw() -> Icon {
    Icon { small: pixels(), medium: pixels(), big: pixels() }
}

fn pixels<const BYTES: usize>() -> [u8; BYTES] {
    let side = (BYTES / 4).isqrt() as u32;
    let mut canvas = Canvas::new(side, side);
    let all = canvas.bounds();
    canvas.tile(all, Paint::vertical(0.0, DUSK, all.h, RED));
    let style = CENTERED.size(700.0).gradient(SUN, GOLD).outline(50.0, INK);
    canvas.text("H", all.center() - vec2(10.0, 0.0), style);
    let picture = Picture::of(&canvas);
    std::array::from_fn(|byte| picture.pixels()[byte / 4].get(byte % 4).copied().unwrap_or(u8::MAX))
}
