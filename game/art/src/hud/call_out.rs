//! Call-outs: words such as "COUNTER", on the side of whoever earned them.

use glam::{Vec2, vec2};
use hindsight_play::CueId;
use hindsight_sim::{CounterState, Event, EventKind, Frame, Side};

use super::layout::{Half, TEXT_MARGIN};
use super::{FADE_FRAMES, LINGER_FRAMES};
use crate::math::{ease_out, ramp};
use crate::theme::{AMBER, CYAN, INK, MINT, PINK, lettering};
use crate::{Canvas, Color, Paint};

/// The most call-outs on show on one side, and the most that wait to be confirmed.
const MAX_SHOWN: usize = 2;
const MAX_PENDING: usize = 32;
/// A call-out waits until this many frames after its own are confirmed. A cue is cancelled up to that
/// late, because an event that a rollback removed may turn up again a few frames on.
const CANCEL_WAIT: u32 = hindsight_play::MAX_EVENT_DRIFT;
const FIRST_ROW_Y: f32 = 282.0;
const ROW_SPACING: f32 = 35.0;
const TEXT_SIZE: f32 = 26.0;
/// It slides in from this far outside, over this many frames.
const SLIDE_DISTANCE: f32 = 160.0;
const SLIDE_FRAMES: f32 = 8.0;
/// The dark plate behind the text: how far it reaches past it, and how far its inner end leans.
const PLATE_HALF_HEIGHT: f32 = 15.0;
const PLATE_PADDING: f32 = 22.0;
const PLATE_SLANT: f32 = 12.0;

#[derive(Clone, Debug, Default)]
pub(super) struct CallOuts {
    /// For each side, newest first.
    shown: [Vec<CallOut>; 2],
    /// Events that earn a call-out, until no rollback can cancel them.
    pending: Vec<(CueId, Event)>,
}

impl CallOuts {
    pub(super) fn start(&mut self, id: CueId, event: &Event) {
        if CallOut::for_event(event).is_some() && self.pending.len() < MAX_PENDING {
            self.pending.push((id, *event));
        }
    }

    pub(super) fn cancel(&mut self, id: CueId) {
        self.pending.retain(|&(pending, _)| pending != id);
    }

    pub(super) fn update(&mut self, confirmed_frame: Frame, frames: f32) {
        for shown in &mut self.shown {
            for call_out in shown.iter_mut() {
                call_out.age += frames;
            }
            shown.retain(|call_out| call_out.age <= LINGER_FRAMES);
        }
        let confirmed =
            self.pending.extract_if(.., |(_, event)| event.frame + CANCEL_WAIT <= confirmed_frame);
        for (_, event) in confirmed {
            let Some(call_out) = CallOut::for_event(&event) else { continue };
            for side in Side::BOTH {
                // An event that belongs to neither side is shown on both.
                if event.by.is_none_or(|by| by == side) {
                    let shown = &mut self.shown[side];
                    shown.retain(|older| older.text != call_out.text);
                    shown.insert(0, call_out);
                    shown.truncate(MAX_SHOWN);
                }
            }
        }
    }

    #[cfg(test)]
    pub(super) fn texts(&self, side: Side) -> Vec<&'static str> {
        self.shown[side].iter().map(|call_out| call_out.text).collect()
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, side: Side, half: Half) {
        for (row, call_out) in self.shown[side].iter().enumerate() {
            call_out.draw(canvas, half, FIRST_ROW_Y + row as f32 * ROW_SPACING);
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct CallOut {
    text: &'static str,
    color: Color,
    age: f32,
}

impl CallOut {
    fn for_event(event: &Event) -> Option<Self> {
        let (text, color) = match event.kind {
            EventKind::Hit { timing: CounterState::Counter, .. } => ("COUNTER", PINK),
            EventKind::Hit { timing: CounterState::Punish, .. } => ("PUNISH", AMBER),
            EventKind::Reversal => ("REVERSAL", CYAN),
            EventKind::ThrowBreak => ("THROW BREAK", MINT),
            _ => return None,
        };
        Some(Self { text, color, age: 0.0 })
    }

    fn draw(&self, canvas: &mut Canvas, half: Half, y: f32) {
        let slide = (1.0 - ease_out(ramp(self.age, 0.0, SLIDE_FRAMES))) * SLIDE_DISTANCE;
        let at = half.at(half.width - TEXT_MARGIN + slide, y);
        let style = lettering(TEXT_SIZE)
            .gradient(self.color.mix(Color::WHITE, 0.6), self.color)
            .align(half.align())
            .spacing(0.03);
        let inner = at.x - half.outward * (style.measure(self.text) + PLATE_PADDING);
        let outer = at.x + half.outward * TEXT_MARGIN;
        let plate = [
            vec2(outer, -PLATE_HALF_HEIGHT),
            vec2(inner, -PLATE_HALF_HEIGHT),
            vec2(inner + half.outward * PLATE_SLANT, PLATE_HALF_HEIGHT),
            vec2(outer, PLATE_HALF_HEIGHT),
        ];
        canvas.faded(ramp(self.age, LINGER_FRAMES, LINGER_FRAMES - FADE_FRAMES), |canvas| {
            let paint = Paint::horizontal(outer, INK.fade(0.3), inner, INK.fade(0.95));
            canvas.convex(&plate.map(|corner| corner + Vec2::Y * y), paint);
            canvas.text(self.text, at, style);
        });
    }
}
