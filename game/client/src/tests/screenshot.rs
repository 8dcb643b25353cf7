//! A screen drawn in software, and the questions that tests ask of it.

use hindsight_art::{Canvas, Color, Picture, Rect, Vec2, vec2};

use crate::app::App;
use crate::ui::PAGE;

/// The pixels that a window of the page's size would show, so one page unit is one pixel.
#[derive(PartialEq)]
pub(super) struct Screenshot(Vec<[u8; 3]>);

impl Screenshot {
    pub(super) fn of(app: &mut App) -> Screenshot {
        let mut canvas = Canvas::new(PAGE.w as u32, PAGE.h as u32);
        app.draw(&mut canvas);
        Screenshot(Picture::of(&canvas).pixels().into())
    }

    /// The pixels inside `area`, row by row.
    pub(super) fn region(&self, area: Rect) -> Vec<[u8; 3]> {
        let rows = self.0.chunks(PAGE.w as usize).skip(area.y as usize).take(area.h as usize);
        rows.flat_map(|row| &row[area.x as usize..area.right() as usize]).copied().collect()
    }

    /// Whether any pixel inside `area` is `color`, give or take rounding.
    pub(super) fn has_color(&self, area: Rect, color: Color) -> bool {
        let is_close =
            |pixel: &[u8; 3]| pixel.iter().zip(color.bytes()).all(|(a, b)| a.abs_diff(b) <= 2);
        self.region(area).iter().any(is_close)
    }

    /// The smallest rectangle that holds every pixel of `color` in `area`, and how many there are.
    pub(super) fn extent_of(&self, color: Color, area: Rect) -> (Rect, usize) {
        let (mut min, mut max, mut count) = (Vec2::MAX, Vec2::ZERO, 0);
        let width = area.w as usize;
        for (index, pixel) in self.region(area).into_iter().enumerate() {
            if pixel == color.bytes()[..3] {
                let at = area.min() + vec2((index % width) as f32, (index / width) as f32);
                (min, max) = (min.min(at), max.max(at + 1.0));
                count += 1;
            }
        }
        (Rect::between(min, max), count)
    }

    /// The mean of every channel inside `area`, from 0 to 255.
    pub(super) fn brightness(&self, area: Rect) -> f32 {
        let pixels = self.region(area);
        let channels = pixels.as_flattened();
        channels.iter().map(|&channel| u32::from(channel)).sum::<u32>() as f32
            / channels.len() as f32
    }
}
