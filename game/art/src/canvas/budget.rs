//! A limit on what fighters' looks may draw in one frame.
//!
//! A look may come from an opponent. The loader limits its corners, but not what they cost: that also
//! depends on its poses, on the size of its projectiles and on how many hits are throwing off debris.
//! So the cost is counted as it is drawn.

use glam::Vec2;

use super::{Canvas, Rect};

/// The busiest frame of the built-in fighters takes under a third of each.
const MAX_TRIANGLES: usize = 200_000;
const MAX_SCREENS: f32 = 24.0;

/// What looks may still draw.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    triangles: usize,
    /// A pixel that is filled twice counts twice.
    pixels: f32,
}

impl Budget {
    pub(super) fn for_picture(pixels: Rect) -> Budget {
        // A small or narrow picture cuts off much that is still counted.
        let height = pixels.h.max(Canvas::HEIGHT);
        let width = pixels.w.max(height / Canvas::HEIGHT * Canvas::WIDESCREEN_WIDTH);
        Budget { triangles: MAX_TRIANGLES, pixels: width * height * MAX_SCREENS }
    }
}

impl Canvas {
    /// Draws one of several pictures that share the canvas, with a budget of its own.
    pub(crate) fn with_own_budget<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.budget, Budget::for_picture(self.state.clip));
        let result = draw(self);
        self.budget = outer;
        result
    }

    /// Draws one shape of a look. The shape that overruns the budget is left out, as is each after it.
    pub(crate) fn budgeted(&mut self, draw: impl FnOnce(&mut Self)) {
        if self.budget.triangles == 0 {
            return;
        }
        let (vertices, indices, batches) =
            (self.vertices.len(), self.indices.len(), self.batches.len());
        draw(self);
        let triangles = (self.indices.len() - indices) / 3;
        let pixels = self.pixels_filled_since(indices);
        if triangles <= self.budget.triangles && pixels <= self.budget.pixels {
            self.budget.triangles -= triangles;
            self.budget.pixels -= pixels;
        } else {
            self.budget = Budget::default();
            self.vertices.truncate(vertices);
            self.indices.truncate(indices);
            self.batches.truncate(batches);
        }
    }

    fn pixels_filled_since(&self, first_index: usize) -> f32 {
        let mut pixels = 0.0;
        let mut end = self.indices.len();
        for batch in self.batches.iter().rev() {
            let start = batch.index.max(first_index);
            let vertices = &self.vertices[batch.vertex..];
            let most = batch.clip.w * batch.clip.h;
            for corners in self.indices[start..end].as_chunks::<3>().0 {
                let [a, b, c] = corners.map(|it| Vec2::from(vertices[usize::from(it)].position));
                pixels += ((b - a).perp_dot(c - a).abs() / 2.0).min(most);
            }
            if start == first_index {
                break;
            }
            end = start;
        }
        pixels
    }

    /// The shares of the triangles and of the pixels that looks have used.
    #[cfg(test)]
    pub(crate) fn share_of_budget_used(&self) -> [f32; 2] {
        let full = Budget::for_picture(self.state.clip);
        let triangles = self.budget.triangles as f32 / full.triangles as f32;
        [1.0 - triangles, 1.0 - self.budget.pixels / full.pixels]
    }
}
