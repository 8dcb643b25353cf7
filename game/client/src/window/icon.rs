//! The icon, in the sizes and bytes that the window library wants.

use macroquad::miniquad::conf::Icon;

pub(super) fn draw() -> Icon {
    Icon { small: pixels(), medium: pixels(), big: pixels() }
}

fn pixels<const BYTES: usize>() -> [u8; BYTES] {
    let picture = crate::icon((BYTES / 4).isqrt() as u32);
    std::array::from_fn(|byte| picture.pixels()[byte / 4].get(byte % 4).copied().unwrap_or(u8::MAX))
}
