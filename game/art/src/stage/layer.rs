//! A parallax layer: the items at one distance, which may repeat sideways.

use glam::{Affine2, vec2};
use hindsight_data::stage;

use super::item::{Inherited, Item, Props};
use super::{OVERSCAN, Projection};
use crate::convert::FPS;
use crate::random::Rng;
use crate::{Canvas, Color, Quality};

/// The width of a ridge that is not on a repeating layer.
pub(super) const DEFAULT_SPAN: f32 = 3000.0;
/// The most copies of a repeating layer to each side of the camera.
const MAX_REPEATS: f32 = 16.0;
/// How far a copy's items may reach from its middle, as a share of its width: half, and a quarter more.
const COPY_REACH: f32 = 0.75;
/// Each copy's animations are this share of a cycle ahead of its neighbour's.
const COPY_PHASE_STEP: f32 = 0.37;

#[derive(Debug)]
pub(super) struct Layer {
    pub(super) parallax: f32,
    /// The distance between copies.
    repeat: Option<f32>,
    /// In units a frame.
    drift: f32,
    is_detail: bool,
    items: Vec<Item>,
}

impl Layer {
    pub(super) fn new(layer: &stage::Layer, props: &Props, seed: u32) -> Self {
        let repeat = layer.repeat.map(|repeat| repeat.get());
        let span = repeat.unwrap_or(DEFAULT_SPAN);
        let mut rng = Rng::new(seed);
        Self {
            parallax: layer.parallax.get(),
            repeat,
            drift: layer.drift.get() / FPS,
            is_detail: layer.detail,
            items: layer.items.iter().map(|item| Item::new(item, props, span, &mut rng)).collect(),
        }
    }

    pub(super) fn shows_at(&self, quality: Quality) -> bool {
        quality == Quality::High || !self.is_detail
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, projection: &Projection, time: f32) {
        let to_canvas = projection.layer_to_canvas(self.parallax);
        let mut draw_copy = |x: f32, phase: f32| {
            canvas.transformed(to_canvas * Affine2::from_translation(vec2(x, 0.0)), |canvas| {
                for item in &self.items {
                    item.draw(canvas, Inherited { time, phase, color: Color::WHITE });
                }
            });
        };
        let Some(repeat) = self.repeat else { return draw_copy(0.0, 0.0) };

        // Find the copies that can be on screen. `middle` and `reach` are counted in copies.
        let drifted = self.drift * time;
        let half_screen =
            (projection.width / 2.0 + OVERSCAN) / projection.layer_scale(self.parallax);
        let reach = (half_screen / repeat + COPY_REACH).min(MAX_REPEATS);
        let middle = (projection.x * self.parallax - drifted) / repeat;
        for copy in (middle - reach).ceil() as i32..=(middle + reach).floor() as i32 {
            draw_copy(copy as f32 * repeat + drifted, (copy as f32 * COPY_PHASE_STEP).fract());
        }
    }
}
