//! The HUD. It follows only confirmed frames, so nothing that it shows is ever taken back.

mod bars;
mod calls;

use std::sync::Arc;

use glam::{Vec2, vec2};
use hindsight_play::CueId;
use hindsight_sim::data::GameData;
use hindsight_sim::{Event, EventKind, Outcome, RoundPhase, Scene, Side, Timing};

use crate::figure::{Figure, Finish};
use crate::theme::{AMBER, CREAM, CYAN, GOLD, INK, MINT, MIST, PAPER, PINK, RED, lettering};
use crate::{Align, Canvas, Color, ViewOptions};
use bars::{Bars, Half, Standing};
use calls::{Banner, CallOut, Combo};

/// On a narrower canvas the HUD shrinks, and on a wider one it keeps to the middle.
const WIDTHS: [f32; 2] = [900.0, 1480.0];
/// The clock turns red at this many seconds.
const HURRY: u32 = 10;
/// The most call-outs on show on one side, and the most that wait to be confirmed.
const MOST_CALLS: usize = 2;
const MOST_WAITING: usize = 32;
/// The ledger waits a few frames for a lost event to turn up again before it cancels the cue, so a call-out does too.
const CANCEL_WAIT: u32 = 4;

/// What the HUD says.
#[cfg(test)]
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Readout {
    /// How full each health bar is, from 0 to 1.
    pub(crate) health: [f32; 2],
    /// The combo count on each side, or 0.
    pub(crate) combo: [u16; 2],
    /// Words such as "COUNTER" on each side.
    pub(crate) call_outs: [Vec<&'static str>; 2],
    /// The words across the middle.
    pub(crate) banner: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hud {
    bars: Option<[Bars; 2]>,
    combos: [Combo; 2],
    calls: [Vec<CallOut>; 2],
    /// Events that earn a call-out, until their frame is confirmed.
    waiting: Vec<(CueId, Event)>,
    banner: Option<Banner>,
    seconds: u32,
}

impl Hud {
    pub(crate) fn start(&mut self, id: CueId, event: &Event, data: &GameData, confirmed: &Scene) {
        if call_out(event).is_some() && self.waiting.len() < MOST_WAITING {
            self.waiting.push((id, *event));
        }
        if let Some(banner) = banner(event, data, confirmed) {
            self.banner = Some(banner);
        }
    }

    pub(crate) fn cancel(&mut self, id: CueId) {
        self.waiting.retain(|&(waiting, _)| waiting != id);
    }

    pub(crate) fn update(&mut self, data: &GameData, confirmed: &Scene, frames: f32) {
        let standings = Side::BOTH.map(|side| {
            let fighter = &confirmed.fighters[side];
            Standing {
                health: (fighter.health as f32 / data.fighters[side].health.max(1) as f32)
                    .clamp(0.0, 1.0),
                meter: (fighter.meter as f32 / data.rules.meter.max.max(1) as f32).clamp(0.0, 1.0),
                wins: confirmed.round.wins[side],
                hits: if confirmed.round.phase == RoundPhase::Fight {
                    fighter.combo_hits
                } else {
                    0
                },
            }
        });
        let bars = self.bars.get_or_insert(standings.map(Bars::new));
        for side in Side::BOTH {
            bars[side].follow(standings[side], frames);
            if matches!(confirmed.round.phase, RoundPhase::Result(_) | RoundPhase::Over(_)) {
                self.combos[side] = Combo::default();
            } else {
                self.combos[side].follow(&confirmed.fighters[side.other()], frames);
            }
            self.calls[side].iter_mut().for_each(|call| call.age += frames);
            self.calls[side].retain(|call| !call.is_over());
        }
        for (_, event) in
            self.waiting.extract_if(.., |(_, event)| event.frame + CANCEL_WAIT <= confirmed.frame)
        {
            let Some(call) = call_out(&event) else { continue };
            for side in Side::BOTH.into_iter().filter(|&side| event.by.is_none_or(|by| by == side))
            {
                self.calls[side].retain(|shown| shown.text != call.text);
                self.calls[side].insert(0, call);
                self.calls[side].truncate(MOST_CALLS);
            }
        }
        self.banner.take_if(|banner| {
            banner.age += frames;
            banner.age > banner.frames
        });
        self.seconds = confirmed.round.seconds_left();
    }

    #[cfg(test)]
    pub(crate) fn readout(&self) -> Readout {
        Readout {
            health: self.bars.unwrap_or_default().map(|bars| bars.health),
            combo: self.combos.map(|combo| combo.hits),
            call_outs: self
                .calls
                .each_ref()
                .map(|calls| calls.iter().map(|call| call.text).collect()),
            banner: self.banner.as_ref().map(|banner| banner.text.clone()),
        }
    }

    /// Draws what fighters may jump in front of. `time` is in frames.
    pub(crate) fn draw_bars(
        &self,
        canvas: &mut Canvas,
        cast: &Cast,
        options: &ViewOptions,
        time: f32,
    ) {
        let Some(bars) = &self.bars else { return };
        let pulse = if options.flashes { 0.5 + 0.5 * (time * 0.14).sin() } else { 0.5 };
        let rules = cast.data.options;
        in_frame(canvas, 0.0, |canvas, halves| {
            for side in Side::BOTH {
                let (bars, half) = (&bars[side], halves[side]);
                bars.draw_health(canvas, half, pulse);
                bars.draw_portrait(canvas, half, &cast.figures[side], cast.finishes[side]);
                let rounds = if rules.practice { 0 } else { rules.rounds };
                bars.draw_marks(canvas, half, rounds);
                Bars::draw_names(
                    canvas,
                    half,
                    &cast.data.fighters[side].name,
                    options.names[side],
                    rounds,
                );
            }
            self.draw_clock(canvas, rules.practice);
        });
    }

    /// Draws what is in front of everything.
    pub(crate) fn draw_front(&self, canvas: &mut Canvas, options: &ViewOptions, time: f32) {
        let Some(bars) = &self.bars else { return };
        let pulse = if options.flashes { 0.5 + 0.5 * (time * 0.14).sin() } else { 0.5 };
        in_frame(canvas, Canvas::HEIGHT, |canvas, halves| {
            Side::BOTH
                .into_iter()
                .for_each(|side| bars[side].draw_meter(canvas, halves[side], pulse));
        });
        in_frame(canvas, 0.0, |canvas, halves| {
            for side in Side::BOTH {
                self.combos[side].draw(canvas, halves[side]);
                self.calls[side]
                    .iter()
                    .enumerate()
                    .for_each(|(row, call)| call.draw(canvas, halves[side], row));
            }
        });
        if let Some(banner) = &self.banner {
            in_frame(canvas, 212.0, |canvas, [half, _]| banner.draw(canvas, half.width));
        }
    }

    fn draw_clock(&self, canvas: &mut Canvas, endless: bool) {
        const MIDDLE: Vec2 = vec2(0.0, 56.0);
        if endless {
            let figure_of_eight: [Vec2; 40] = std::array::from_fn(|step| {
                let angle = step as f32 * std::f32::consts::TAU / 40.0;
                MIDDLE + vec2(angle.cos() * 30.0, (angle * 2.0).sin() * 12.0 - 6.0)
            });
            canvas.stroke_closed(&figure_of_eight, 13.0, INK);
            return canvas.stroke_closed(&figure_of_eight, 6.5, PAPER);
        }
        let (top, bottom) = if self.seconds <= HURRY { (GOLD, RED) } else { (Color::WHITE, MIST) };
        let style = lettering(if self.seconds > 99 { 46.0 } else { 66.0 })
            .gradient(top, bottom)
            .align(Align::Center)
            .fit(100.0);
        canvas.text(&format!("{:02}", self.seconds), MIDDLE - Vec2::X * 2.0, style);
    }
}

/// Who is in the match, and how they are coloured.
pub(crate) struct Cast<'a> {
    pub(crate) data: &'a GameData,
    pub(crate) figures: &'a [Arc<Figure>; 2],
    pub(crate) finishes: [Finish; 2],
}

/// Draws with the origin in the middle of the screen at the height `y`, at the HUD's own scale.
fn in_frame(canvas: &mut Canvas, y: f32, draw: impl FnOnce(&mut Canvas, [Half; 2])) {
    let width = canvas.width().clamp(WIDTHS[0], WIDTHS[1]);
    let halves = [-1.0, 1.0].map(|outward| Half { outward, width: width / 2.0 });
    canvas.placed(vec2(canvas.width() / 2.0, y), (canvas.width() / width).min(1.0), |canvas| {
        draw(canvas, halves)
    });
}

fn call_out(event: &Event) -> Option<CallOut> {
    let (text, color) = match event.kind {
        EventKind::Hit { timing: Timing::Counter, .. } => ("COUNTER", PINK),
        EventKind::Hit { timing: Timing::Punish, .. } => ("PUNISH", AMBER),
        EventKind::Reversal => ("REVERSAL", CYAN),
        EventKind::ThrowBreak => ("THROW BREAK", MINT),
        _ => return None,
    };
    Some(CallOut { text, color, age: 0.0 })
}

fn banner(event: &Event, data: &GameData, confirmed: &Scene) -> Option<Banner> {
    let rules = &data.rules.round;
    let band = |text: String, frames: u16| {
        let frames = f32::from(frames.max(30));
        Banner {
            text,
            small_print: None,
            size: 88.0,
            colors: [Color::WHITE, GOLD],
            banded: true,
            frames,
            age: 0.0,
        }
    };
    let slam = |text: &str, size, colors, frames| Banner {
        size,
        colors,
        banded: false,
        ..band(text.into(), frames)
    };
    let rounds = data.options.rounds;
    Some(match event.kind {
        EventKind::RoundStart { .. } | EventKind::Fight if data.options.practice => return None,
        EventKind::RoundStart { .. } if rounds > 1 && confirmed.round.wins == [rounds - 1; 2] => {
            band("FINAL ROUND".into(), rules.intro)
        }
        EventKind::RoundStart { number } => band(format!("ROUND {number}"), rules.intro),
        EventKind::Fight => slam("FIGHT!", 150.0, [CREAM, AMBER], 34),
        EventKind::Ko if confirmed.fighters.iter().all(|fighter| fighter.health == 0) => {
            slam("DOUBLE K.O.", 140.0, [GOLD, RED], 90)
        }
        EventKind::Ko => slam("K.O.", 180.0, [GOLD, RED], 90),
        EventKind::TimeUp => slam("TIME", 160.0, [Color::WHITE, CYAN], 70),
        EventKind::RoundEnd { outcome: Outcome::Draw, .. } => band("DRAW".into(), rules.result),
        EventKind::RoundEnd { outcome: Outcome::Win(side), perfect } => Banner {
            small_print: perfect.then_some("PERFECT"),
            size: 72.0,
            ..band(format!("{} WINS", data.fighters[side].name.to_uppercase()), rules.result)
        },
        _ => return None,
    })
}
