//! One side's named gauges, in rows under the fighter's name: a gem for each of a few stocks, a bar
//! for many, and a bar with its seconds for one that runs down.

use glam::{Vec2, vec2};
use hindsight_sim::FRAMES_PER_SECOND;
use hindsight_sim::data::Gauge;

use super::layout::{CLOCK_MARGIN, Half, PORTRAIT_MARGIN};
use super::nameplate::diamond;
use super::slanted_bar::SlantedBar;
use crate::math::{ease_out, lerp, ramp};
use crate::theme::{INK, MIST, PAPER, SLATE, label};
use crate::{Canvas, Color, Paint};

const FIRST_ROW_Y: f32 = 117.0;
const ROW_SPACING: f32 = 22.0;
/// Two rows hold the most gauges that a fighter can have, and end above the call-outs.
const PER_ROW: usize = Gauge::MAX_COUNT.div_ceil(2);
const PORTRAIT_GAP: f32 = 8.0;
/// Between a name and its gems or bar, and between two gauges.
const NAME_GAP: f32 = 7.0;
const GAUGE_GAP: f32 = 14.0;
const NAME_SIZE: f32 = 15.0;
/// A gauge that holds more than this is a bar.
const MAX_GEMS: u16 = 6;
const GEM_SPACING: f32 = 23.0;
/// A gem's radius, as a share of the spacing.
const GEM_SHARE: f32 = 0.38;
/// A gem that has just been gained starts at this scale, and settles over this many frames.
const GAIN_SCALE: f32 = 2.2;
const GAIN_FRAMES: f32 = 18.0;
const BAR_LENGTH: f32 = 180.0;
const BAR_HALF_HEIGHT: f32 = 5.0;
/// A name takes no more than this share of its gauge's room.
const MAX_NAME_SHARE: f32 = 0.5;
/// The room for a timer's seconds.
const SECONDS_WIDTH: f32 = 27.0;

/// What one side's gauges hold.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gauges {
    /// `None` until the first update.
    values: Option<[u16; Gauge::MAX_COUNT]>,
    /// The frames left of each gauge's flash for a gain.
    flashes: [f32; Gauge::MAX_COUNT],
}

/// One gauge as it is drawn.
struct Reading<'a> {
    gauge: &'a Gauge,
    value: u16,
    /// Falls from 1 to 0 after a gain.
    gain: f32,
}

impl Gauges {
    pub(super) fn values(&self) -> [u16; Gauge::MAX_COUNT] {
        self.values.unwrap_or_default()
    }

    pub(super) fn update(&mut self, values: [u16; Gauge::MAX_COUNT], frames: f32) {
        let before = self.values.replace(values).unwrap_or(values);
        for (index, flash) in self.flashes.iter_mut().enumerate() {
            *flash = if values[index] > before[index] {
                GAIN_FRAMES
            } else {
                (*flash - frames).max(0.0)
            };
        }
    }

    /// A gauge with no name is left out, and so is a timer that is not running. `pulse` swings from 0 to
    /// 1 and back.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        half: Half,
        gauges: &[Gauge],
        color: Color,
        pulse: f32,
    ) {
        let named: Vec<Reading> = (gauges.iter().zip(self.values()).zip(self.flashes))
            .filter(|((gauge, _), _)| !gauge.name.is_empty())
            .map(|((gauge, value), flash)| Reading {
                gauge,
                value,
                gain: ramp(flash, 0.0, GAIN_FRAMES),
            })
            .collect();
        // Timers come and go, so they have the second row if both kinds fit, where they move nothing.
        let (mut first, mut second): (Vec<_>, Vec<_>) =
            named.into_iter().partition(|reading| !reading.is_timer());
        if first.len().max(second.len()) > PER_ROW {
            first.append(&mut second);
            second = first.split_off(PER_ROW);
        }
        let outer = half.width - PORTRAIT_MARGIN - PORTRAIT_GAP;
        for (row, readings) in [first, second].iter().enumerate() {
            let mut at = vec2(outer, FIRST_ROW_Y + row as f32 * ROW_SPACING);
            for (index, reading) in readings.iter().enumerate() {
                if reading.is_timer() && reading.value == 0 {
                    continue;
                }
                // Each has an equal share of the room that those before it have left.
                let room = (at.x - CLOCK_MARGIN) / (readings.len() - index) as f32 - GAUGE_GAP;
                at.x -= reading.draw(canvas, half, at, room, color, pulse) + GAUGE_GAP;
            }
        }
    }
}

impl Reading<'_> {
    fn is_timer(&self) -> bool {
        self.gauge.per_frame < 0 && self.gauge.max > MAX_GEMS
    }

    /// Draws inward from `at`, and returns the length that it took, which is at most `room`.
    fn draw(
        &self,
        canvas: &mut Canvas,
        half: Half,
        at: Vec2,
        room: f32,
        color: Color,
        pulse: f32,
    ) -> f32 {
        let text_color = if self.value > 0 { PAPER } else { MIST.mix(SLATE, 0.25) };
        let style =
            label(NAME_SIZE).color(text_color).align(half.align()).fit(room * MAX_NAME_SHARE);
        let name = self.gauge.name.to_uppercase();
        let mut used = canvas.text(&name, half.at(at.x, at.y), style) + NAME_GAP;
        let mut brightness = self.gain;
        if self.is_timer() {
            let per_second = u32::from(self.gauge.per_frame.unsigned_abs()) * FRAMES_PER_SECOND;
            let seconds = u32::from(self.value).div_ceil(per_second).to_string();
            let style = style.color(color.mix(Color::WHITE, 0.6)).fit(SECONDS_WIDTH - NAME_GAP);
            canvas.text(&seconds, half.at(at.x - used, at.y), style);
            used += SECONDS_WIDTH;
            brightness = brightness.max(pulse * 0.5);
        }
        let start = at - Vec2::X * used;
        used + if self.gauge.max > MAX_GEMS {
            self.draw_bar(
                canvas,
                half,
                start,
                room - used,
                color.mix(Color::WHITE, brightness * 0.6),
            )
        } else {
            self.draw_gems(canvas, half, start, room - used, color)
        }
    }

    fn draw_bar(&self, canvas: &mut Canvas, half: Half, at: Vec2, room: f32, color: Color) -> f32 {
        let bar = SlantedBar { half, top: at.y - BAR_HALF_HEIGHT, bottom: at.y + BAR_HALF_HEIGHT };
        let length = room.clamp(0.0, BAR_LENGTH);
        bar.draw_thin_background(canvas, at.x - length, at.x);
        if self.value > 0 {
            let max = self.gauge.max;
            let filled = length * f32::from(self.value.min(max)) / f32::from(max);
            bar.draw_fill(canvas, at.x - filled, at.x, [color.mix(Color::WHITE, 0.5), color]);
        }
        length
    }

    fn draw_gems(&self, canvas: &mut Canvas, half: Half, at: Vec2, room: f32, color: Color) -> f32 {
        let max = self.gauge.max;
        let length = room.clamp(0.0, GEM_SPACING * f32::from(max));
        let spacing = length / f32::from(max.max(1));
        for gem in 0..max {
            let center = half.at(at.x - spacing * (f32::from(gem) + 0.5), at.y);
            let gain = if gem + 1 == self.value { self.gain } else { 0.0 };
            let radius = spacing * GEM_SHARE * lerp(GAIN_SCALE, 1.0, ease_out(1.0 - gain));
            let corners = diamond(center, radius);
            let is_held = gem < self.value;
            canvas.outline(&corners, 2.8, INK);
            canvas.outline(&corners, 1.2, if is_held { PAPER } else { MIST.mix(SLATE, 0.5) });
            let [top, bottom] = if is_held {
                [color.mix(Color::WHITE, 0.5), color.mix(Color::WHITE, gain)]
            } else {
                [INK, SLATE]
            };
            canvas.convex(&corners, Paint::vertical(center.y - radius, top, center.y, bottom));
        }
        length
    }
}
