//! The icon, in the sizes and bytes that the window library wants.

use macroquad::miniquad::conf::Icon;

pub(super) fn draw() -> Icon {
    Icon { small: pixels(), medium: pixels(), big: pixels() }
}

/// The square icon that fills `BYTES`, as opaque RGBA.
fn pixels<const BYTES: usize>() -> [u8; BYTES] {
    const RGBA_BYTES: usize = 4;
    let picture = crate::icon((BYTES / RGBA_BYTES).isqrt() as u32);
    let mut bytes = [0; BYTES];
    for (rgba, &[red, green, blue]) in bytes.chunks_mut(RGBA_BYTES).zip(picture.pixels()) {
        rgba.copy_from_slice(&[red, green, blue, u8::MAX]);
    }
    bytes
}
