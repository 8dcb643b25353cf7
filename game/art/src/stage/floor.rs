//! The sky, and a tiled floor in perspective.

use glam::vec2;
use hindsight_data::stage;

use super::lens::{CLOSEST, Lens};
use crate::curve::{Dice, color, lerp};
use crate::{Canvas, Color, Paint, Rect};

/// From the closest camera to the fighters, in world units.
const CAMERA_DISTANCE: f32 = 520.0;
/// How far past the canvas's edges things are drawn, so that a shake shows no gap.
pub(super) const BLEED: f32 = 24.0;
/// Rows beyond this many are too thin to see.
const MOST_ROWS: usize = 40;

/// Fills the canvas's width from `top` to `bottom` with colours at even steps.
pub(super) fn wash(canvas: &mut Canvas, colors: &[Color], top: f32, bottom: f32) {
    let bands = (colors.len() - 1).max(1);
    for band in 0..bands {
        let [from, to] = [band, band + 1].map(|step| lerp(top, bottom, step as f32 / bands as f32));
        let paint =
            Paint::vertical(from, colors[band], to, colors[(band + 1).min(colors.len() - 1)]);
        canvas.tile(Rect::between(vec2(-BLEED, from), vec2(canvas.width() + BLEED, to)), paint);
    }
}

#[derive(Debug)]
pub(super) struct Floor {
    pub(super) edge: f32,
    colors: Vec<Color>,
    tile: [f32; 2],
    joints: Color,
    wear: Option<Color>,
    staggered: bool,
}

impl Floor {
    pub(super) fn new(floor: &stage::Floor) -> Self {
        Self {
            edge: floor.edge.get().clamp(0.1, 0.95),
            colors: floor.colors.iter().copied().map(color).collect(),
            tile: floor.tile.map(|side| side.get()),
            joints: color(floor.joints),
            wear: floor.wear.map(color),
            staggered: floor.staggered,
        }
    }

    /// The height of its far edge on the canvas.
    pub(super) fn top(&self, lens: &Lens) -> f32 {
        lens.ground(0.0, self.edge * lens.scale(self.edge)).y
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, lens: &Lens, detail: bool) {
        wash(canvas, &self.colors, self.top(lens), Canvas::HEIGHT + BLEED);
        let nearest = (Canvas::HEIGHT + BLEED - lens.horizon()) / lens.eye();
        let size_at = |row: usize| {
            let distance = CLOSEST / lens.zoom + 1.0 / self.edge
                - 1.0
                - row as f32 * self.tile[1] / CAMERA_DISTANCE;
            (CLOSEST / distance.max(0.01)).min(nearest)
        };
        for row in (0..MOST_ROWS).take_while(|&row| size_at(row) < nearest) {
            self.row(canvas, lens, row, [size_at(row), size_at(row + 1)], detail);
        }
    }

    /// `far` and `near` are the sizes of a world unit at the row's two edges.
    fn row(
        &self,
        canvas: &mut Canvas,
        lens: &Lens,
        row: usize,
        [far, near]: [f32; 2],
        detail: bool,
    ) {
        let width = self.tile[0];
        let shift = if self.staggered && row % 2 == 1 { 0.5 } else { 0.0 };
        let reach = (lens.width / 2.0 + BLEED) / far;
        for column in
            ((lens.x - reach) / width - 1.0).floor() as i32..=((lens.x + reach) / width) as i32
        {
            let x = (column as f32 + shift) * width;
            if let Some(wear) = self.wear.filter(|_| detail) {
                let amount = Dice::new((column * 64 + row as i32) as u32).between(-0.6, 1.0);
                let corners = [(x, far), (x + width, far), (x + width, near), (x, near)];
                if amount > 0.0 {
                    canvas.shaded_quad(
                        corners.map(|(x, size)| (lens.ground(x, size), wear.fade(amount))),
                    );
                }
            }
            canvas.line(lens.ground(x, far), lens.ground(x, near), far * 0.8, self.joints);
        }
        let y = lens.ground(0.0, far).y;
        canvas.line(vec2(-BLEED, y), vec2(lens.width + BLEED, y), far * 0.6, self.joints);
    }
}
