//! One side's super meter: a segment for each stock, and their count. Here y = 0 is the bottom of
//! the screen, and the meter fills from its outer end.

use glam::{Vec2, vec2};
use hindsight_sim::data::{Class, MatchData};
use hindsight_sim::{Scene, Side};

use super::layout::Half;
use super::slanted_bar::SlantedBar;
use crate::math::{approach, ease_out, lerp, ramp};
use crate::theme::{BLUE, CYAN, MIST, SLATE, lettering};
use crate::{Align, Canvas, Color};

const TOP: f32 = -38.0;
const BOTTOM: f32 = -22.0;
/// Between the meter and the edge of the HUD.
const MARGIN: f32 = 36.0;
/// The meter is this long, or this share of its half of the HUD if that is less.
const LENGTH: f32 = 270.0;
const MAX_SHARE: f32 = 0.45;
const SEGMENT_GAP: f32 = 16.0;
/// The gaps between many segments take no more than this share of the meter.
const MAX_GAP_SHARE: f32 = 0.3;
/// The count stands at the outer end, and takes this much of the meter's length.
const COUNT_WIDTH: f32 = 30.0;
const COUNT_SIZE: f32 = 46.0;
/// On a new stock, the count jumps to this scale and its segment flashes, for this many frames.
const GAIN_SCALE: f32 = 1.7;
const GAIN_FRAMES: f32 = 20.0;
/// The meter eases to its value with this half-life in frames, and snaps to it when this near.
const HALF_LIFE: f32 = 3.0;
const SNAP: f32 = 0.004;

/// One side's real values, which its [`Meter`] animates toward.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MeterValues {
    /// How full it is, from 0 to 1.
    share: f32,
    /// The share that one stock is, or `None` if the meter is one bar.
    stock: Option<f32>,
    stocks: i32,
    can_super: bool,
}

impl MeterValues {
    pub(super) fn of(data: &MatchData, scene: &Scene, side: Side) -> Self {
        let meter = scene.fighters[side].meter;
        let (max, stock) = (data.rules.meter.max.max(1), data.system.stock);
        let supers = data.fighters[side].moves.iter().filter(|action| action.class == Class::Super);
        let cheapest = supers.map(|action| action.cost).filter(|&cost| cost > 0).min();
        Self {
            share: (meter as f32 / max as f32).clamp(0.0, 1.0),
            stock: (stock > 0).then(|| stock as f32 / max as f32),
            stocks: meter.checked_div(stock).unwrap_or(0),
            can_super: cheapest.is_some_and(|cost| meter >= cost),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Meter {
    values: MeterValues,
    /// How full it is drawn.
    shown: f32,
    since_gain: f32,
}

impl Meter {
    pub(super) fn new(values: MeterValues) -> Self {
        Self { values, shown: values.share, since_gain: f32::MAX }
    }

    pub(super) fn update(&mut self, values: MeterValues, frames: f32) {
        self.shown += (values.share - self.shown) * approach(frames, HALF_LIFE);
        if (values.share - self.shown).abs() < SNAP {
            self.shown = values.share;
        }
        let has_gained = values.stocks > self.values.stocks;
        self.since_gain = if has_gained { 0.0 } else { self.since_gain + frames };
        self.values = values;
    }

    #[cfg(test)]
    pub(super) fn stocks(&self) -> i32 {
        self.values.stocks
    }

    /// Falls from 1 to 0 after a stock is gained.
    pub(super) fn gain(&self) -> f32 {
        ramp(self.since_gain, GAIN_FRAMES, 0.0)
    }

    /// `pulse` swings from 0 to 1 and back.
    pub(super) fn draw(&self, canvas: &mut Canvas, half: Half, pulse: f32) {
        let mut outer = half.width - MARGIN;
        let inner = outer - LENGTH.min(half.width * MAX_SHARE);
        let middle = (TOP + BOTTOM) / 2.0;
        if self.values.can_super {
            let glow = CYAN.fade(0.3 + 0.25 * pulse).additive();
            canvas.glow(half.at((inner + outer) / 2.0, middle), vec2(LENGTH * 0.75, 40.0), glow);
        }
        if self.values.stock.is_some() {
            self.draw_count(canvas, half.at(outer, middle - 6.0));
            outer -= COUNT_WIDTH;
        }
        self.draw_segments(canvas, half, [outer, inner], pulse);

        let label_style = |size| lettering(size).align(half.align()).spacing(0.04);
        if self.values.can_super {
            let style = label_style(19.0).gradient(Color::WHITE, CYAN);
            canvas.text("SUPER", half.at(outer, TOP - 18.0), style);
        } else if self.values.stock.is_none() {
            let label = format!("{}%", (self.shown * 100.0) as u32);
            canvas.text(&label, half.at(outer, TOP - 17.0), label_style(15.0).color(MIST));
        }
    }

    fn draw_count(&self, canvas: &mut Canvas, at: Vec2) {
        let style = lettering(COUNT_SIZE).align(Align::Center).fit(COUNT_WIDTH * 1.4);
        let stocks = self.values.stocks;
        let style = if stocks > 0 { style.gradient(Color::WHITE, CYAN) } else { style.color(MIST) };
        let scale = lerp(GAIN_SCALE, 1.0, ease_out(1.0 - self.gain()));
        canvas.placed(at, scale, |canvas| canvas.text(&stocks.to_string(), Vec2::ZERO, style));
    }

    /// If the stocks do not divide the meter, the last segment is shorter and is never a stock.
    fn draw_segments(&self, canvas: &mut Canvas, half: Half, [outer, inner]: [f32; 2], pulse: f32) {
        let bar = SlantedBar { half, top: TOP, bottom: BOTTOM };
        let stock = self.values.stock.unwrap_or(1.0);
        let segments = (1.0 / stock - SNAP).ceil().max(1.0);
        let gap = SEGMENT_GAP.min((outer - inner) * MAX_GAP_SHARE / segments);
        let length = outer - inner - gap * (segments - 1.0);
        let full_segments = match self.values.stock {
            Some(_) => self.values.stocks,
            None => i32::from(self.values.share >= 1.0),
        };
        for number in 0..segments as i32 {
            let x = |share: f32| outer - length * share - gap * number as f32;
            let start = stock * number as f32;
            let end = (start + stock).min(1.0);
            if number < full_segments {
                let gain = if number + 1 == full_segments { self.gain() } else { 0.0 };
                let top = CYAN.mix(Color::WHITE, gain.max(pulse * 0.7));
                bar.draw_background(canvas, x(end), x(start), CYAN);
                bar.draw_fill(canvas, x(end), x(start), [top, CYAN.mix(Color::WHITE, gain)]);
                if gain > 0.0 {
                    let center = half.at(x((start + end) / 2.0), (TOP + BOTTOM) / 2.0);
                    canvas.glow(center, vec2(length * stock, 44.0), CYAN.fade(gain).additive());
                }
            } else {
                bar.draw_background(canvas, x(end), x(start), MIST.mix(SLATE, 0.4));
                if self.shown > start {
                    let colors = [BLUE.mix(CYAN, 0.3), BLUE];
                    bar.draw_fill(canvas, x(self.shown.min(end)), x(start), colors);
                }
            }
        }
    }
}
