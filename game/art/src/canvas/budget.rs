//! A limit on what each fighter's look may draw in one frame.
//!
//! A look may come from an opponent. The loader limits its corners, but not what they cost: that also
//! depends on its poses, on the size of its projectiles and on how many hits are throwing off debris.
//! So the cost is counted as it is drawn.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Canvas, Rect};

/// The busiest frame of the built-in fighters takes under a third of each.
const MAX_TRIANGLES: usize = 200_000;
const MAX_SCREENS: f32 = 24.0;

/// Tells one look from another, so that a costly one does not use up its opponent's budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LookId(usize);

impl LookId {
    /// One that no other look has.
    pub(crate) fn unique() -> LookId {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        LookId(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Cost {
    triangles: usize,
    /// A pixel that is filled twice counts twice.
    pixels: f32,
}

/// What looks may draw in one picture.
#[derive(Debug, Default)]
pub(super) struct Budget {
    full: Cost,
    left: Vec<(LookId, Cost)>,
}

impl Budget {
    pub(super) fn for_picture(pixels: Rect) -> Budget {
        // A small or narrow picture cuts off much that is still counted.
        let height = pixels.h.max(Canvas::HEIGHT);
        let width = pixels.w.max(height / Canvas::HEIGHT * Canvas::WIDESCREEN_WIDTH);
        let full = Cost { triangles: MAX_TRIANGLES, pixels: width * height * MAX_SCREENS };
        Budget { full, left: Vec::new() }
    }

    fn left_for(&mut self, look: LookId) -> &mut Cost {
        let index = self.left.iter().position(|&(id, _)| id == look).unwrap_or_else(|| {
            self.left.push((look, self.full));
            self.left.len() - 1
        });
        &mut self.left[index].1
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

    /// Draws one shape of a look. The shape that overruns its budget is left out, as is each after it.
    pub(crate) fn budgeted(&mut self, look: LookId, draw: impl FnOnce(&mut Self)) {
        if self.budget.left_for(look).triangles == 0 {
            return;
        }
        let (vertices, indices, batches) =
            (self.vertices.len(), self.indices.len(), self.batches.len());
        draw(self);
        let triangles = (self.indices.len() - indices) / 3;
        let pixels = self.most_pixels_filled_since(indices);
        let left = self.budget.left_for(look);
        if triangles <= left.triangles && pixels <= left.pixels {
            left.triangles -= triangles;
            left.pixels -= pixels;
        } else {
            *left = Cost::default();
            self.vertices.truncate(vertices);
            self.indices.truncate(indices);
            self.batches.truncate(batches);
        }
    }

    /// For each look, the share of its budget that it has used.
    #[cfg(test)]
    pub(crate) fn shares_of_budget_used(&self) -> Vec<f32> {
        let Budget { full, left } = &self.budget;
        let share = |(_, left): &(LookId, Cost)| {
            1.0 - (left.triangles as f32 / full.triangles as f32).min(left.pixels / full.pixels)
        };
        left.iter().map(share).collect()
    }
}
