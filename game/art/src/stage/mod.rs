//! A stage, ready to draw: sky, layers of scenery, floor and weather.

mod floor;
mod item;
mod layer;
mod mood;
mod projection;
mod weather;

use floor::Floor;
use glam::vec2;
use hindsight_data::stage::{Stage, Weather};
use item::{Item, Props};
use layer::{DEFAULT_SPAN, Layer};
pub(crate) use mood::Mood;
pub(crate) use projection::{FLOOR_LINE, MAX_ZOOM, Projection};

use crate::convert::color;
use crate::math::lerp;
use crate::random::Rng;
use crate::{Canvas, Color, Paint, Quality, Rect};

/// How far past the canvas's edges things are drawn, so that a screen shake shows no gap.
pub(crate) const OVERSCAN: f32 = 24.0;
/// Layers are seeded from 0 up, so props start well past them.
const FIRST_PROP_SEED: u32 = 1000;

#[derive(Debug)]
pub(crate) struct Scenery {
    /// The colour of the light on the fighters, and of their rim light.
    light: Color,
    rim: Option<Color>,
    sky: Vec<Color>,
    floor: Floor,
    layers: Vec<Layer>,
    weather: Vec<Weather>,
}

impl Scenery {
    pub(crate) fn new(stage: &Stage) -> Self {
        let mut props = Props::new();
        for (seed, (name, items)) in (FIRST_PROP_SEED..).zip(&stage.props) {
            let mut rng = Rng::new(seed);
            let items =
                items.iter().map(|item| Item::new(item, &props, DEFAULT_SPAN, &mut rng)).collect();
            props.insert(name, items);
        }
        let layers = (0..).zip(stage.layers.iter());
        Self {
            light: stage.light.map_or(Color::WHITE, color),
            rim: stage.rim.map(color),
            sky: stage.sky.iter().copied().map(color).collect(),
            floor: Floor::new(&stage.floor),
            layers: layers.map(|(seed, layer)| Layer::new(layer, &props, seed)).collect(),
            weather: stage.weather.to_vec(),
        }
    }

    pub(crate) fn light(&self, _mood: &Mood) -> Color {
        self.light
    }

    pub(crate) fn rim(&self, _mood: &Mood) -> Option<Color> {
        self.rim
    }

    /// Draws what is in front of the fighters.
    pub(crate) fn draw_foreground(
        &self,
        _: &mut Canvas,
        _: &Projection,
        _time: f32,
        _: &Mood,
        _: Quality,
    ) {
    }

    /// Covers the whole canvas.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        projection: &Projection,
        time: f32,
        _mood: &Mood,
        quality: Quality,
    ) {
        let horizon = projection.horizon();
        fill_gradient(canvas, &self.sky, -OVERSCAN, horizon);
        // The sky's last colour carries on down to the floor's far edge.
        let last_color = &self.sky[self.sky.len() - 1..];
        fill_gradient(canvas, last_color, horizon, self.floor.top(projection));

        let layers = self.layers.iter().filter(|layer| layer.shows_at(quality));
        let is_on_floor = |layer: &&Layer| layer.parallax >= self.floor.edge;
        canvas.antialiased(quality == Quality::High, |canvas| {
            for layer in layers.clone().filter(|layer| !is_on_floor(layer)) {
                layer.draw(canvas, projection, time);
            }
            self.floor.draw(canvas, projection, quality);
            for layer in layers.filter(is_on_floor) {
                layer.draw(canvas, projection, time);
            }
        });
        for (seed, weather) in (0..).zip(&self.weather) {
            weather::draw(canvas, projection, weather, seed, time, quality);
        }
    }
}

/// Fills the canvas's width from `top` to `bottom`, with the colours at even steps.
fn fill_gradient(canvas: &mut Canvas, colors: &[Color], top: f32, bottom: f32) {
    let last = colors.len() - 1;
    let bands = last.max(1);
    for band in 0..bands {
        let [from, to] = [band, band + 1].map(|step| lerp(top, bottom, step as f32 / bands as f32));
        let paint = Paint::vertical(from, colors[band], to, colors[(band + 1).min(last)]);
        canvas
            .tile(Rect::between(vec2(-OVERSCAN, from), vec2(canvas.width() + OVERSCAN, to)), paint);
    }
}
