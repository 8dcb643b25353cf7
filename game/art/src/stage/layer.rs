//! A list of items that may repeat sideways: a parallax layer behind or in front of the fighters, or
//! marks on the floor.

use glam::{Affine2, Vec2, vec2};
use hindsight_data::stage;

use super::item::{DEFAULT_SPAN, Inherited, Item, ItemBuilder};
use super::paint::Tone;
use super::pass::{Pass, Surface};
use super::{Moment, OVERSCAN};
use crate::convert::FPS;
use crate::{Canvas, Quality, Rect};

/// The most copies of a repeating layer to each side of the camera.
const MAX_REPEATS: f32 = 16.0;
/// How far a copy's items may reach from its middle, as a share of its width: half, and a quarter more.
const COPY_REACH: f32 = 0.75;
/// Each copy's animations are this share of a cycle ahead of its neighbour's.
const COPY_PHASE_STEP: f32 = 0.37;
/// Each copy's people are numbered this much higher than its neighbour's, wrapping round at this
/// many. Both are primes, so that no length of list makes two neighbours alike.
const COPY_NUMBER_STEP: i32 = 17;
const COPY_NUMBERS: i32 = 1009;
/// An item of the foreground that reaches this height might reach the health bars, so it is drawn
/// under them. One that is all above it hangs over the action, and need not fade.
const TALL: f32 = 120.0;
/// A reflection is this much shorter than what it reflects, so that more of it fits on the floor.
const REFLECTION_SQUASH: f32 = 0.6;
/// It has faded out at this height of the original, in a layer's units.
const REFLECTION_HEIGHT: f32 = 240.0;

#[derive(Debug)]
pub(super) struct Layer {
    pub(super) parallax: f32,
    /// The distance between copies.
    repeat: Option<f32>,
    /// In units a frame.
    drift: f32,
    is_detail: bool,
    haze: Option<Tone>,
    items: Vec<Item>,
}

impl Layer {
    pub(super) fn behind(layer: &stage::Layer, builder: &ItemBuilder, seed: u32) -> Self {
        let repeat = layer.repeat.map(|repeat| repeat.get());
        Self {
            parallax: layer.parallax.get(),
            repeat,
            drift: layer.drift.get() / FPS,
            is_detail: layer.detail,
            haze: layer.haze.map(Tone::new),
            items: builder.layer(&layer.items, repeat.unwrap_or(DEFAULT_SPAN), seed),
        }
    }

    pub(super) fn in_front(
        layer: &stage::ForegroundLayer,
        builder: &ItemBuilder,
        seed: u32,
    ) -> Self {
        let repeat = layer.repeat.map(|repeat| repeat.get());
        Self {
            parallax: layer.parallax.get(),
            repeat,
            drift: layer.drift.get() / FPS,
            is_detail: layer.detail,
            haze: layer.haze.map(Tone::new),
            items: builder.layer(&layer.items, repeat.unwrap_or(DEFAULT_SPAN), seed),
        }
    }

    /// Their x is the world's, as it is in a layer at the fighters.
    pub(super) fn marks(marks: &stage::Marks, builder: &ItemBuilder, seed: u32) -> Self {
        let repeat = marks.repeat.map(|repeat| repeat.get());
        Self {
            parallax: 1.0,
            repeat,
            drift: marks.drift.get() / FPS,
            is_detail: marks.detail,
            haze: None,
            items: builder.layer(&marks.items, repeat.unwrap_or(DEFAULT_SPAN), seed),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, moment: &Moment) {
        self.draw_upright(canvas, moment, false, |_| true);
    }

    /// Draws the part of a foreground layer that goes under the health bars.
    pub(super) fn draw_tall_foreground(&self, canvas: &mut Canvas, moment: &Moment) {
        self.draw_upright(canvas, moment, false, |item| item.extent.y >= TALL);
        self.draw_upright(canvas, moment, true, |item| {
            item.extent.y < TALL && item.extent.max().y >= TALL
        });
    }

    /// Draws the rest, which goes over the fighters.
    pub(super) fn draw_low_foreground(&self, canvas: &mut Canvas, moment: &Moment) {
        self.draw_upright(canvas, moment, true, |item| item.extent.max().y < TALL);
    }

    /// Draws the items that reflect, upside down, on the floor below the canvas's y of `floor_top`.
    pub(super) fn draw_reflection(&self, canvas: &mut Canvas, moment: &Moment, floor_top: f32) {
        if self.items.iter().all(|item| item.reflect <= 0.0) {
            return;
        }
        let projection = moment.projection;
        let mirror = projection.layer_to_canvas(self.parallax)
            * Affine2::from_scale(vec2(1.0, -REFLECTION_SQUASH));
        let [from, to] = [0.0, REFLECTION_HEIGHT].map(|y| mirror.transform_point2(Vec2::Y * y).y);
        let surface = Surface::Reflection { from, to };
        let pass = Pass { moment, surface, haze: self.haze, gives_way: false };
        let floor = Rect::between(
            vec2(-OVERSCAN, floor_top),
            vec2(projection.width, Canvas::HEIGHT) + OVERSCAN,
        );
        let scale = projection.layer_scale(self.parallax);
        canvas.clipped(floor, |canvas| {
            canvas.antialiased(false, |canvas| {
                self.each_copy(moment, mirror, scale, |inherited| {
                    for item in self.items.iter().filter(|item| item.reflect > 0.0) {
                        canvas.faded(item.reflect, |canvas| item.draw(canvas, &pass, inherited));
                    }
                });
            });
        });
    }

    /// Draws it as marks on a floor that ends `depth` behind the fighters.
    pub(super) fn draw_on_floor(&self, canvas: &mut Canvas, moment: &Moment, depth: f32) {
        let pass = Pass { moment, surface: Surface::Floor { depth }, haze: None, gives_way: false };
        // The most of the floor's width is seen at its far edge.
        let scale = moment.projection.scale_at(depth);
        self.each_copy(moment, Affine2::IDENTITY, scale, |inherited| {
            for item in &self.items {
                item.draw(canvas, &pass, inherited);
            }
        });
    }

    fn draw_upright(
        &self,
        canvas: &mut Canvas,
        moment: &Moment,
        gives_way: bool,
        is_wanted: fn(&Item) -> bool,
    ) {
        let pass = Pass { moment, surface: Surface::Upright, haze: self.haze, gives_way };
        let to_canvas = moment.projection.layer_to_canvas(self.parallax);
        let scale = moment.projection.layer_scale(self.parallax);
        self.each_copy(moment, to_canvas, scale, |inherited| {
            for item in self.items.iter().filter(|item| is_wanted(item)) {
                item.draw(canvas, &pass, inherited);
            }
        });
    }

    /// Calls `draw` for each copy of the layer that can be on screen, where one of its units is
    /// `scale` canvas units.
    fn each_copy(
        &self,
        moment: &Moment,
        transform: Affine2,
        scale: f32,
        mut draw: impl FnMut(&Inherited),
    ) {
        if self.is_detail && moment.quality == Quality::Low {
            return;
        }
        let mut draw_copy = |copy: i32, x: f32| {
            draw(&Inherited {
                transform: transform * Affine2::from_translation(vec2(x, 0.0)),
                phase: (copy as f32 * COPY_PHASE_STEP).fract(),
                tone: Tone::WHITE,
                number: (copy.rem_euclid(COPY_NUMBERS) * COPY_NUMBER_STEP) as usize,
                reluctance: 0.0,
                is_in_prop: false,
            });
        };
        let Some(repeat) = self.repeat else { return draw_copy(0, 0.0) };

        // `middle` and `reach` are counted in copies.
        let projection = moment.projection;
        let drifted = self.drift * moment.time;
        let half_screen = (projection.width / 2.0 + OVERSCAN) / scale;
        let reach = (half_screen / repeat + COPY_REACH).min(MAX_REPEATS);
        let middle = (projection.x * self.parallax - drifted) / repeat;
        for copy in (middle - reach).ceil() as i32..=(middle + reach).floor() as i32 {
            draw_copy(copy, copy as f32 * repeat + drifted);
        }
    }
}
