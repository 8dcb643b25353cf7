//! The HUD. It follows only confirmed frames, so nothing that it shows is ever taken back.

mod banner;
mod bars;
mod call_out;
mod clock;
mod combo;
mod gauges;
mod layout;
mod meter;
mod nameplate;
mod slanted_bar;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use banner::Banner;
use bars::{BarValues, Bars};
use call_out::CallOuts;
use combo::ComboCounter;
use gauges::Gauges;
use hindsight_play::CueId;
use hindsight_sim::data::{MatchData, Mechanic};
use hindsight_sim::{Event, FullScene, RoundPhase, Scene, Side};
use layout::in_hud_space;
use meter::{Meter, MeterValues};

use crate::figure::{Figure, Shading};
use crate::{Canvas, ViewOptions};

/// The canvas y of a banner's middle.
const BANNER_Y: f32 = 196.0;
/// How fast low health and a full meter pulse, in radians a frame.
const PULSE_RATE: f32 = 0.14;
/// How long a finished combo and a call-out stay, and for how much of that they are fading.
const LINGER_FRAMES: f32 = 75.0;
const FADE_FRAMES: f32 = 12.0;

/// What the HUD says.
#[cfg(test)]
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Readout {
    /// How full each health bar is, from 0 to 1.
    pub(crate) health: [f32; 2],
    /// Each side's stocks of meter.
    pub(crate) stocks: [i32; 2],
    /// Whether each meter is flashing for a new stock.
    pub(crate) has_new_stock: [bool; 2],
    /// What each side's gauges hold.
    pub(crate) gauges: [[u16; hindsight_sim::data::Gauge::MAX_COUNT]; 2],
    /// The combo count on each side, or 0.
    pub(crate) combo: [u16; 2],
    /// Words such as "COUNTER" on each side.
    pub(crate) call_outs: [Vec<&'static str>; 2],
    /// The words across the middle.
    pub(crate) banner: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hud {
    /// Whether player 1's half is the right one.
    pub(crate) is_mirrored: bool,
    /// `None` until the first update.
    bars: Option<[Bars; 2]>,
    meters: Option<[Meter; 2]>,
    gauges: [Gauges; 2],
    combos: [ComboCounter; 2],
    call_outs: CallOuts,
    banner: Option<Banner>,
    seconds_left: u32,
}

impl Hud {
    pub(crate) fn start(&mut self, id: CueId, event: &Event, data: &MatchData, confirmed: &Scene) {
        // A burst is meant to catch the opponent attacking, so its hit is not called a counter.
        let mechanic =
            event.by.zip(event.action).and_then(|(by, id)| data.move_tables[by][id].mechanic);
        if mechanic != Some(Mechanic::Burst) || event.detail().is_some() {
            self.call_outs.start(id, event);
        }
        if let Some(banner) = Banner::for_event(event, data, confirmed) {
            self.banner = Some(banner);
        }
    }

    pub(crate) fn cancel(&mut self, id: CueId) {
        self.call_outs.cancel(id);
    }

    pub(crate) fn update(&mut self, data: &MatchData, confirmed: &FullScene, frames: f32) {
        let values = Side::BOTH.map(|side| BarValues::of(data, confirmed, side));
        let bars = self.bars.get_or_insert(values.map(Bars::new));
        let meter_values = Side::BOTH.map(|side| MeterValues::of(data, confirmed, side));
        let meters = self.meters.get_or_insert(meter_values.map(Meter::new));
        let round_is_over =
            matches!(confirmed.round.phase, RoundPhase::Result(_) | RoundPhase::Over(_));
        for side in Side::BOTH {
            bars[side].update(values[side], frames);
            meters[side].update(meter_values[side], frames);
            self.gauges[side].update(confirmed.gauges[side], frames);
            if round_is_over {
                self.combos[side] = ComboCounter::default();
            } else {
                self.combos[side].update(&confirmed.fighters[side.other()], frames);
            }
        }
        self.call_outs.update(data, confirmed, frames);
        if let Some(banner) = &mut self.banner {
            banner.advance(frames);
            if banner.is_over() {
                self.banner = None;
            }
        }
        self.seconds_left = confirmed.round.seconds_left();
    }

    #[cfg(test)]
    pub(crate) fn readout(&self) -> Readout {
        Readout {
            health: self.bars.unwrap_or_default().map(|bars| bars.health),
            stocks: self.meters.unwrap_or_default().map(|meter| meter.stocks()),
            has_new_stock: self.meters.unwrap_or_default().map(|meter| meter.gain() > 0.0),
            gauges: self.gauges.map(|gauges| gauges.values()),
            combo: self.combos.map(|combo| combo.hits),
            call_outs: Side::BOTH.map(|side| self.call_outs.texts(side)),
            banner: self.banner.as_ref().map(|banner| banner.text.clone()),
        }
    }

    /// Draws all but the meters. A jumping fighter passes in front of it, and so is never hidden.
    /// `shadings` are for the portraits.
    pub(crate) fn draw_behind_fighters(
        &self,
        canvas: &mut Canvas,
        data: &MatchData,
        figures: &[Arc<Figure>; 2],
        shadings: [Shading; 2],
        options: &ViewOptions,
        time: f32,
    ) {
        let Some(bars) = &self.bars else { return };
        let rounds = if data.options.practice { 0 } else { data.options.rounds };
        in_hud_space(canvas, self.is_mirrored, 0.0, |canvas, halves| {
            for side in Side::BOTH {
                let (bars, half) = (&bars[side], halves[side]);
                nameplate::draw_portrait(canvas, half, &figures[side], shadings[side], bars.face);
                // The bar comes second, so that no hat can hide its end.
                bars.draw_health(canvas, half, pulse(options, time));
                nameplate::draw_round_marks(canvas, half, rounds, bars.wins, bars.since_win);
                nameplate::draw_names(
                    canvas,
                    half,
                    &data.fighters[side].name,
                    options.names[side],
                    rounds,
                );
                let color = figures[side].energy[shadings[side].palette].outer;
                let gauges = data.move_tables[side].gauges();
                self.gauges[side].draw(canvas, half, gauges, color, pulse(options, time));
            }
            if data.options.practice {
                clock::draw_infinity(canvas);
            } else {
                clock::draw_seconds(canvas, self.seconds_left);
            }
        });
        self.draw_words(canvas);
    }

    /// Draws the meters, which are below the floor line.
    pub(crate) fn draw_in_front(&self, canvas: &mut Canvas, options: &ViewOptions, time: f32) {
        let Some(meters) = &self.meters else { return };
        in_hud_space(canvas, self.is_mirrored, Canvas::HEIGHT, |canvas, halves| {
            for side in Side::BOTH {
                meters[side].draw(canvas, halves[side], pulse(options, time));
            }
        });
    }

    /// Draws the combo counts, the call-outs and the banner.
    fn draw_words(&self, canvas: &mut Canvas) {
        in_hud_space(canvas, self.is_mirrored, 0.0, |canvas, halves| {
            for side in Side::BOTH {
                self.combos[side].draw(canvas, halves[side]);
                self.call_outs.draw(canvas, side, halves[side]);
            }
        });
        if let Some(banner) = &self.banner {
            in_hud_space(canvas, self.is_mirrored, BANNER_Y, |canvas, [half, _]| {
                banner.draw(canvas, half.width)
            });
        }
    }
}

/// Swings from 0 to 1 and back, or stays in the middle if flashes are off.
fn pulse(options: &ViewOptions, time: f32) -> f32 {
    if options.flashes { 0.5 + 0.5 * (time * PULSE_RATE).sin() } else { 0.5 }
}
