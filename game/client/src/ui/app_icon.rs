//! The game's icon. It is drawn on a canvas.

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

#[cfg(test)]
mod tests {
    use super::*;

    /// The sizes that Windows shows an icon in. It scales these to any other.
    const SIDES: [u32; 5] = [16, 32, 48, 64, 256];
    const KEPT_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../windows/hindsight.ico");

    /// The icon as a bitmap of an .ico file: a header, the rows from the bottom up, and a mask.
    fn bitmap(side: u32) -> Vec<u8> {
        const ONE_PLANE_OF_32_BITS: u32 = 1 | 32 << 16;
        // The height counts the mask too.
        let header = [40, side, side * 2, ONE_PLANE_OF_32_BITS, 0, 0, 0, 0, 0, 0];
        let mut bytes: Vec<u8> = header.into_iter().flat_map(u32::to_le_bytes).collect();
        for &[red, green, blue] in icon(side).pixels().chunks(side as usize).rev().flatten() {
            bytes.extend([blue, green, red, u8::MAX]);
        }
        bytes.extend(vec![0; (side.div_ceil(32) * 4 * side) as usize]);
        bytes
    }

    fn ico_file() -> Vec<u8> {
        const ENTRY_BYTES: usize = 16;
        let bitmaps = SIDES.map(bitmap);
        let mut file = vec![0, 0, 1, 0, SIDES.len() as u8, 0];
        let mut offset = file.len() + SIDES.len() * ENTRY_BYTES;
        for (side, bitmap) in SIDES.into_iter().zip(&bitmaps) {
            // A side of 256 is written as 0.
            file.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
            file.extend((bitmap.len() as u32).to_le_bytes());
            file.extend((offset as u32).to_le_bytes());
            offset += bitmap.len();
        }
        file.extend(bitmaps.concat());
        file
    }

    /// The .exe's icon is needed before the game that draws it has been built, so it is kept as a file.
    #[test]
    fn the_icon_of_the_exe_is_the_one_that_the_game_draws() {
        let drawn = ico_file();
        if std::env::var_os("HINDSIGHT_WRITE_ICON").is_some() {
            std::fs::write(KEPT_FILE, &drawn).unwrap();
        }
        let kept = std::fs::read(KEPT_FILE).unwrap();
        // Systems round sines differently, which may move an edge across a pixel.
        let changed = kept.iter().zip(&drawn).filter(|(a, b)| a.abs_diff(**b) > 1).count();
        assert!(
            kept.len() == drawn.len() && changed < drawn.len() / 1000,
            "the icon has changed; run this test with HINDSIGHT_WRITE_ICON=1"
        );
    }
}
