//! The floor in perspective: its colours, and its tiles if it has any.

use glam::vec2;
use hindsight_data::stage;

use super::projection::CAMERA_DISTANCE;
use super::{MAX_ZOOM, OVERSCAN, Projection, fill_gradient};
use crate::convert::color;
use crate::random::Rng;
use crate::{Canvas, Color, Quality};

/// Rows beyond this many are too thin to see.
const MAX_ROWS: usize = 40;
/// The far edge's parallax is kept between these, short of the horizon and behind the fighters.
const MIN_EDGE: f32 = 0.1;
const MAX_EDGE: f32 = 0.95;
/// The widths of the joints between columns and between rows, in world units.
const COLUMN_JOINT_WIDTH: f32 = 0.8;
const ROW_JOINT_WIDTH: f32 = 0.6;
/// A tile's wear is a random number from this to 1, and one below 0 is clean.
const MIN_WEAR: f32 = -0.6;
/// More than [`MAX_ROWS`], so that every tile has a seed of its own.
const SEEDS_PER_COLUMN: i32 = 64;

#[derive(Debug)]
pub(super) struct Floor {
    /// The parallax of its far edge.
    pub(super) edge: f32,
    colors: Vec<Color>,
    tile_width: f32,
    tile_depth: f32,
    joints: Color,
    wear: Option<Color>,
    staggered: bool,
}

impl Floor {
    pub(super) fn new(floor: &stage::Floor) -> Self {
        let [tile_width, tile_depth] = floor.tile.map(|side| side.get());
        Self {
            edge: floor.edge.get().clamp(MIN_EDGE, MAX_EDGE),
            colors: floor.colors.iter().copied().map(color).collect(),
            tile_width,
            tile_depth,
            joints: color(floor.joints),
            wear: floor.wear.map(color),
            staggered: floor.staggered,
        }
    }

    /// How far behind the fighters its far edge is, in world units.
    pub(super) fn depth(&self) -> f32 {
        (1.0 / self.edge - 1.0) * CAMERA_DISTANCE
    }

    /// `tint` is the colour of the light on it.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        projection: &Projection,
        tint: Color,
        quality: Quality,
    ) {
        let bottom = Canvas::HEIGHT + OVERSCAN;
        let color = |index: usize| self.colors[index].lit_by(tint);
        fill_gradient(canvas, self.colors.len(), color, projection.ground(self.edge), bottom);
        if self.joints == Color::CLEAR && self.wear.is_none() {
            return;
        }

        // A scale is canvas units to a world unit. A distance is counted in `CAMERA_DISTANCE`s.
        let bottom_scale = (bottom - projection.horizon()) / projection.eye_height();
        let edge_distance = MAX_ZOOM / projection.zoom + 1.0 / self.edge - 1.0;
        let scale_at = |row: usize| {
            let distance = edge_distance - row as f32 * self.tile_depth / CAMERA_DISTANCE;
            (MAX_ZOOM / distance.max(0.01)).min(bottom_scale)
        };
        for row in (0..MAX_ROWS).take_while(|&row| scale_at(row) < bottom_scale) {
            self.draw_row(
                canvas,
                projection,
                row,
                [scale_at(row), scale_at(row + 1)],
                tint,
                quality,
            );
        }
    }

    /// `far` and `near` are the scales at the row's two edges.
    fn draw_row(
        &self,
        canvas: &mut Canvas,
        projection: &Projection,
        row: usize,
        [far, near]: [f32; 2],
        tint: Color,
        quality: Quality,
    ) {
        let joints = self.joints.lit_by(tint);
        let width = self.tile_width;
        let shift = if self.staggered && row % 2 == 1 { 0.5 } else { 0.0 };
        let half_screen = (projection.width / 2.0 + OVERSCAN) / far;
        let first_column = ((projection.x - half_screen) / width - 1.0).floor() as i32;
        let last_column = ((projection.x + half_screen) / width) as i32;
        for column in first_column..=last_column {
            let x = (column as f32 + shift) * width;
            if quality == Quality::High
                && let Some(wear) = self.wear
            {
                let seed = (column * SEEDS_PER_COLUMN + row as i32) as u32;
                let amount = Rng::new(seed).between(MIN_WEAR, 1.0);
                if amount > 0.0 {
                    let corners = [(x, far), (x + width, far), (x + width, near), (x, near)];
                    canvas.shaded_quad(corners.map(|(x, scale)| {
                        (projection.floor_point(x, scale), wear.lit_by(tint).fade(amount))
                    }));
                }
            }
            let (from, to) = (projection.floor_point(x, far), projection.floor_point(x, near));
            canvas.line(from, to, far * COLUMN_JOINT_WIDTH, joints);
        }
        let y = projection.floor_point(0.0, far).y;
        let (left, right) = (vec2(-OVERSCAN, y), vec2(projection.width + OVERSCAN, y));
        canvas.line(left, right, far * ROW_JOINT_WIDTH, joints);
    }
}
