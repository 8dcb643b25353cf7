//! A stage, ready to draw: sky, layers of scenery, floor, weather and foreground.

mod bounds;
mod cost;
mod floor;
mod item;
mod layer;
mod mood;
mod motion;
mod outline;
mod paint;
mod pass;
mod projection;
mod shape;
mod sheet;
#[cfg(test)]
mod tests;
mod weather;

use floor::Floor;
use glam::vec2;
use hindsight_data::stage::{Stage, Weather};
use item::ItemBuilder;
use layer::Layer;
pub(crate) use mood::Mood;
pub(crate) use projection::{FLOOR_LINE, MAX_ZOOM, Projection};
pub use sheet::stage_sheet;

use crate::convert::color;
use crate::math::lerp;
use crate::{Canvas, Color, Paint, Quality, Rect};

/// How far past the canvas's edges things are drawn, so that a screen shake shows no gap.
pub(crate) const OVERSCAN: f32 = 24.0;
/// Each list of items has a seed of its own. Layers have those from 0 up.
const FIRST_MARKS_SEED: u32 = 100;
const FIRST_FOREGROUND_SEED: u32 = 200;

/// The colours of a stage that the last round may change.
#[derive(Debug)]
struct Lighting {
    sky: Vec<Color>,
    /// The light on the fighters, and their rim light.
    light: Color,
    rim: Option<Color>,
    /// The light on the scenery.
    tint: Color,
}

/// Everything that decides how the stage looks on one drawn frame.
#[derive(Clone, Copy)]
struct Moment<'a> {
    projection: &'a Projection,
    time: f32,
    mood: &'a Mood,
    quality: Quality,
    /// The light on the scenery.
    tint: Color,
}

#[derive(Debug)]
pub(crate) struct Scenery {
    early_rounds: Lighting,
    last_round: Lighting,
    /// The parallax at which the sky ends.
    sky_edge: f32,
    floor: Floor,
    marks: Vec<Layer>,
    layers: Vec<Layer>,
    foreground: Vec<Layer>,
    weather: Vec<Weather>,
}

impl Scenery {
    pub(crate) fn new(stage: &Stage) -> Self {
        let builder = ItemBuilder::new(stage);
        let last = &stage.last_round;
        let floor = Floor::new(&stage.floor);
        let marks = (FIRST_MARKS_SEED..).zip(stage.floor.marks.iter());
        let layers = (0..).zip(stage.layers.iter());
        let foreground = (FIRST_FOREGROUND_SEED..).zip(stage.foreground.iter());
        Self {
            early_rounds: Lighting {
                sky: stage.sky.iter().copied().map(color).collect(),
                light: stage.light.map_or(Color::WHITE, color),
                rim: stage.rim.map(color),
                tint: Color::WHITE,
            },
            last_round: Lighting {
                sky: last.sky.as_ref().unwrap_or(&stage.sky).iter().copied().map(color).collect(),
                light: last.light.or(stage.light).map_or(Color::WHITE, color),
                rim: last.rim.or(stage.rim).map(color),
                tint: last.tint.map_or(Color::WHITE, |tint| Color::hex(tint.rgb())),
            },
            sky_edge: stage.sky_edge.map_or(floor.edge, |edge| edge.get().min(floor.edge)),
            floor,
            marks: marks.map(|(seed, marks)| Layer::marks(marks, &builder, seed)).collect(),
            layers: layers.map(|(seed, layer)| Layer::behind(layer, &builder, seed)).collect(),
            foreground: foreground
                .map(|(seed, layer)| Layer::in_front(layer, &builder, seed))
                .collect(),
            weather: stage.weather.to_vec(),
        }
    }

    /// The colour of the light on the fighters.
    pub(crate) fn light(&self, mood: &Mood) -> Color {
        self.early_rounds.light.mix(self.last_round.light, mood.last_round())
    }

    /// The colour of the light that catches their backs.
    pub(crate) fn rim(&self, mood: &Mood) -> Option<Color> {
        match (self.early_rounds.rim, self.last_round.rim) {
            (Some(early), Some(last)) => Some(early.mix(last, mood.last_round())),
            (early, last) => last.filter(|_| mood.last_round() > 0.0).or(early),
        }
    }

    /// Covers the whole canvas with what goes under the health bars and the fighters.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        projection: &Projection,
        time: f32,
        mood: &Mood,
        quality: Quality,
    ) {
        let moment = &Moment { projection, time, mood, quality, tint: self.tint(mood) };
        let floor_top = projection.ground(self.floor.edge);
        self.draw_sky(canvas, moment);

        let is_on_floor = |layer: &&Layer| layer.parallax >= self.floor.edge;
        canvas.antialiased(quality == Quality::High, |canvas| {
            for layer in self.layers.iter().filter(|layer| !is_on_floor(layer)) {
                layer.draw(canvas, moment);
            }
            self.floor.draw(canvas, projection, moment.tint, quality);
            if quality == Quality::High {
                for layer in &self.layers {
                    layer.draw_reflection(canvas, moment, floor_top);
                }
            }
            for marks in &self.marks {
                marks.draw_on_floor(canvas, moment, self.floor.depth());
            }
            for layer in self.layers.iter().filter(is_on_floor) {
                layer.draw(canvas, moment);
            }
        });
        for (seed, weather) in (0..).zip(&self.weather) {
            weather::draw(canvas, weather, seed, moment);
        }
        canvas.antialiased(quality == Quality::High, |canvas| {
            for layer in &self.foreground {
                layer.draw_tall_foreground(canvas, moment);
            }
        });
    }

    /// Draws what goes over the fighters.
    pub(crate) fn draw_foreground(
        &self,
        canvas: &mut Canvas,
        projection: &Projection,
        time: f32,
        mood: &Mood,
        quality: Quality,
    ) {
        let moment = &Moment { projection, time, mood, quality, tint: self.tint(mood) };
        canvas.antialiased(quality == Quality::High, |canvas| {
            for layer in &self.foreground {
                layer.draw_low_foreground(canvas, moment);
            }
        });
    }

    fn tint(&self, mood: &Mood) -> Color {
        self.early_rounds.tint.mix(self.last_round.tint, mood.last_round())
    }

    fn draw_sky(&self, canvas: &mut Canvas, moment: &Moment) {
        let (early, last) = (&self.early_rounds.sky, &self.last_round.sky);
        let color = |index: usize| early[index].mix(last[index], moment.mood.last_round());
        let horizon = moment.projection.horizon();
        fill_gradient(canvas, early.len(), color, -OVERSCAN, horizon);
        // The sky's last colour carries on down to its edge.
        let bottom = moment.projection.ground(self.sky_edge);
        fill_gradient(canvas, 1, |_| color(early.len() - 1), horizon, bottom);
    }
}

/// Fills the canvas's width from `top` to `bottom`, with `count` colours at even steps.
fn fill_gradient(
    canvas: &mut Canvas,
    count: usize,
    color: impl Fn(usize) -> Color,
    top: f32,
    bottom: f32,
) {
    let last = count - 1;
    let bands = last.max(1);
    for band in 0..bands {
        let [from, to] = [band, band + 1].map(|step| lerp(top, bottom, step as f32 / bands as f32));
        let paint = Paint::vertical(from, color(band), to, color((band + 1).min(last)));
        canvas
            .tile(Rect::between(vec2(-OVERSCAN, from), vec2(canvas.width() + OVERSCAN, to)), paint);
    }
}
