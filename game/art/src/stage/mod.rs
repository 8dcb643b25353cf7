//! A stage, ready to draw: sky, layers of scenery, floor and weather.

mod floor;
mod item;
mod lens;

use glam::{Affine2, Vec2, vec2};
use hindsight_data::stage::{self, Stage};

use crate::curve::{Dice, color, point};
use crate::{Canvas, Color};
use floor::{BLEED, Floor, wash};
use item::{Item, Props, Setting};
pub(crate) use lens::{CLOSEST, FLOOR_LINE, Lens};

/// The width of a ridge on a layer that does not repeat.
const WIDEST: f32 = 3000.0;
/// The most copies of a repeating layer to each side of the camera.
const MOST_REPEATS: f32 = 16.0;

#[derive(Debug)]
struct Layer {
    parallax: f32,
    repeat: Option<f32>,
    drift: f32,
    detail: bool,
    items: Vec<Item>,
}

#[derive(Debug)]
pub(crate) struct Scenery {
    pub(crate) light: Color,
    pub(crate) rim: Option<Color>,
    sky: Vec<Color>,
    floor: Floor,
    layers: Vec<Layer>,
    weather: Vec<stage::Weather>,
}

impl Scenery {
    pub(crate) fn new(stage: &Stage) -> Self {
        let mut props = Props::new();
        for (index, (name, items)) in (1000..).zip(&stage.props) {
            let mut dice = Dice::new(index);
            let items =
                items.iter().map(|item| Item::new(item, &props, WIDEST, &mut dice)).collect();
            props.insert(name, items);
        }
        let layer = |(index, layer): (u32, &stage::Layer)| {
            let (repeat, mut dice) = (layer.repeat.map(|repeat| repeat.get()), Dice::new(index));
            let items = layer
                .items
                .iter()
                .map(|item| Item::new(item, &props, repeat.unwrap_or(WIDEST), &mut dice));
            let (parallax, drift) = (layer.parallax.get(), layer.drift.get() / 60.0);
            Layer { parallax, repeat, drift, detail: layer.detail, items: items.collect() }
        };
        Self {
            light: stage.light.map_or(Color::WHITE, color),
            rim: stage.rim.map(color),
            sky: stage.sky.iter().copied().map(color).collect(),
            floor: Floor::new(&stage.floor),
            layers: (0..).zip(stage.layers.iter()).map(layer).collect(),
            weather: stage.weather.to_vec(),
        }
    }

    /// Covers the whole canvas. `time` is in frames.
    pub(crate) fn draw(&self, canvas: &mut Canvas, lens: &Lens, time: f32, detail: bool) {
        wash(canvas, &self.sky, -BLEED, lens.horizon());
        wash(canvas, &self.sky[self.sky.len() - 1..], lens.horizon(), self.floor.top(lens));
        let layers = |on_floor: bool| {
            let wanted = move |layer: &&Layer| {
                (layer.parallax >= self.floor.edge) == on_floor && (detail || !layer.detail)
            };
            self.layers.iter().filter(wanted)
        };
        canvas.roughly(!detail, |canvas| {
            layers(false).for_each(|layer| layer.draw(canvas, lens, time));
            self.floor.draw(canvas, lens, detail);
            layers(true).for_each(|layer| layer.draw(canvas, lens, time));
        });
        for (seed, weather) in (0..).zip(&self.weather) {
            draw_weather(
                canvas,
                lens,
                weather,
                Dice::new(seed),
                time,
                if detail { 1.0 } else { 0.4 },
            );
        }
    }
}

impl Layer {
    fn draw(&self, canvas: &mut Canvas, lens: &Lens, time: f32) {
        let (step, slid) = self.repeat.map_or((0.0, 0.0), |repeat| (repeat, self.drift * time));
        let copies = self.repeat.map_or(0..=0, |repeat| {
            // Items may hang over the end of their copy by a quarter of it.
            let reach = ((lens.width / 2.0 + BLEED) / lens.scale(self.parallax) / repeat + 0.75)
                .min(MOST_REPEATS);
            let middle = (lens.x * self.parallax - slid) / repeat;
            (middle - reach).ceil() as i32..=(middle + reach).floor() as i32
        });
        for copy in copies {
            let place = lens.layer(self.parallax)
                * Affine2::from_translation(vec2(copy as f32 * step + slid, 0.0));
            let setting =
                Setting { time, phase: (copy as f32 * 0.37).fract(), color: Color::WHITE };
            canvas.transformed(place, |canvas| {
                self.items.iter().for_each(|item| item.draw(canvas, setting))
            });
        }
    }
}

/// Each flake's place follows from the time alone, and wraps round the screen.
fn draw_weather(
    canvas: &mut Canvas,
    lens: &Lens,
    weather: &stage::Weather,
    mut dice: Dice,
    time: f32,
    share: f32,
) {
    let size = vec2(weather.size[0].get(), weather.size[1].get()) * CLOSEST / 2.0;
    let speed = point(weather.speed) * vec2(CLOSEST, -CLOSEST) / 60.0;
    let (flutter, margin) = (weather.flutter.get() * CLOSEST, size.x + BLEED);
    let field = vec2(lens.width, Canvas::HEIGHT) + margin * 2.0;
    for _ in 0..(weather.count.get() * share * lens.width.min(5120.0) / 1280.0) as usize {
        let (start, near) =
            (vec2(dice.between(0.0, field.x), dice.between(0.0, field.y)), dice.between(0.35, 1.0));
        let beat = time * dice.between(0.02, 0.05) + dice.between(0.0, 9.0);
        let travel = speed * time + vec2(beat.sin(), (beat * 0.7).cos() * 0.5) * flutter
            - Vec2::X * lens.x * lens.zoom;
        let at = (start + travel * near).rem_euclid(field) - margin;
        let (along, face) = if flutter > 0.0 {
            (Vec2::from_angle(beat * 1.3), 0.6 + 0.4 * (beat * 2.9).sin())
        } else {
            (speed.try_normalize().unwrap_or(Vec2::X), 1.0)
        };
        let (long, wide) = (along * size.x * near, along.perp() * size.y * near * face);
        canvas
            .convex(&[at - long, at - wide, at + long, at + wide], color(weather.color).fade(near));
    }
}
