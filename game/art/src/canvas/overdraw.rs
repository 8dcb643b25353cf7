//! Counts the pixels that a canvas's triangles fill. A pixel that is filled twice counts twice.

use glam::Vec2;

use super::{Canvas, Rect};

impl Canvas {
    /// Leaves out what is clipped. It takes too long for every frame.
    pub(crate) fn pixels_filled(&self) -> f32 {
        self.sum_triangles_since(0, area_within)
    }

    /// A quick upper bound, for the triangles from `first_index` on.
    pub(super) fn most_pixels_filled_since(&self, first_index: usize) -> f32 {
        self.sum_triangles_since(first_index, |[a, b, c], clip| {
            ((b - a).perp_dot(c - a).abs() / 2.0).min(clip.w * clip.h)
        })
    }

    /// `area` is given each triangle's corners, and the rectangle that it is clipped to.
    fn sum_triangles_since(
        &self,
        first_index: usize,
        area: impl Fn([Vec2; 3], Rect) -> f32,
    ) -> f32 {
        let mut pixels = 0.0;
        let mut end = self.indices.len();
        for batch in self.batches.iter().rev() {
            let start = batch.index.max(first_index);
            let vertices = &self.vertices[batch.vertex..];
            for corners in self.indices[start..end].as_chunks::<3>().0 {
                pixels +=
                    area(corners.map(|it| vertices[usize::from(it)].position.into()), batch.clip);
            }
            if start == first_index {
                break;
            }
            end = start;
        }
        pixels
    }
}

/// The area of the part of a triangle that is inside `clip`, summed row by row.
fn area_within(mut corners: [Vec2; 3], clip: Rect) -> f32 {
    corners.sort_by(|a, b| a.y.total_cmp(&b.y));
    let [a, b, c] = corners;
    let first_row = (a.y - 0.5).ceil().max(clip.y) as usize;
    let end_row = (c.y - 0.5).ceil().min(clip.bottom()) as usize;
    let width_of = |row: usize| {
        let y = row as f32 + 0.5;
        let x_on_side = |from: Vec2, to: Vec2| {
            let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            x.clamp(clip.x, clip.right())
        };
        let short = if y < b.y { x_on_side(a, b) } else { x_on_side(b, c) };
        (x_on_side(a, c) - short).abs()
    };
    (first_row..end_row).map(width_of).sum()
}
