//! Call-outs: words such as "COUNTER", on the side of whoever earned them.

use glam::{Vec2, vec2};
use hindsight_play::CueId;
use hindsight_sim::data::{Bounce, MatchData, Mechanic};
use hindsight_sim::{CounterState, Event, EventDetail, EventKind, FullScene, Side};

use super::layout::{Half, TEXT_MARGIN};
use super::{FADE_FRAMES, LINGER_FRAMES};
use crate::math::{ease_out, ramp};
use crate::theme::{AMBER, CREAM, CYAN, GOLD, INK, LIME, MINT, MIST, PINK, VIOLET, lettering};
use crate::{Canvas, Color};

/// The most call-outs on show on one side, and the most that wait to be confirmed.
const MAX_SHOWN: usize = 2;
const MAX_PENDING: usize = 32;
/// A call-out waits until this many frames after its own are confirmed. A cue is cancelled up to that
/// late, because an event that a rollback removed may turn up again a few frames on.
const CANCEL_WAIT: u32 = hindsight_play::MAX_EVENT_DRIFT;
/// They share one row, between the gauges and the combo count, above the head of a standing fighter.
const ROW_Y: f32 = 166.0;
/// A call-out's words take no more than this share of their half of the HUD.
const MAX_WIDTH_SHARE: f32 = 0.3;
const TEXT_SIZE: f32 = 26.0;
/// It slides in by its own width, over this many frames.
const SLIDE_FRAMES: f32 = 8.0;
/// The dark plate behind the text: how far it reaches past it, and how far its ends lean.
const PLATE_HALF_HEIGHT: f32 = 15.0;
const PLATE_PADDING: f32 = 16.0;
const PLATE_SLANT: f32 = 12.0;
const PLATE_GAP: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct CallOuts {
    /// For each side, newest first.
    shown: [Vec<CallOut>; 2],
    /// Events that earn a call-out, until no rollback can cancel them.
    pending: Vec<(CueId, Event)>,
    /// Who was crumpling at the last update. A crumple has no event of its own.
    was_crumpling: [bool; 2],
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

    pub(super) fn update(&mut self, data: &MatchData, confirmed: &FullScene, frames: f32) {
        for shown in &mut self.shown {
            for call_out in shown.iter_mut() {
                call_out.age += frames;
            }
            shown.retain(|call_out| call_out.age <= LINGER_FRAMES);
        }
        let is_certain =
            |(_, event): &mut (CueId, Event)| event.frame + CANCEL_WAIT <= confirmed.frame;
        for (_, event) in self.pending.extract_if(.., is_certain) {
            let Some(mut call_out) = CallOut::for_event(&event) else { continue };
            call_out.move_name = power_up_name(data, &event);
            for side in Side::BOTH {
                // An event that belongs to neither side is shown on both.
                if earned_by(&event).is_none_or(|by| by == side) {
                    call_out.clone().show_in(&mut self.shown[side]);
                }
            }
        }
        for victim in Side::BOTH {
            if confirmed.is_crumpling[victim] && !self.was_crumpling[victim] {
                CallOut::new("CRUMPLE", CREAM).show_in(&mut self.shown[victim.other()]);
            }
        }
        self.was_crumpling = confirmed.is_crumpling;
    }

    #[cfg(test)]
    pub(super) fn texts(&self, side: Side) -> Vec<&'static str> {
        self.shown[side].iter().map(|call_out| call_out.text).collect()
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, side: Side, half: Half) {
        // The newest slides in at the edge, and pushes the older one inward.
        let mut x = half.width - TEXT_MARGIN;
        for call_out in &self.shown[side] {
            x = call_out.draw(canvas, half, x);
        }
    }
}

#[derive(Clone, Debug)]
struct CallOut {
    text: &'static str,
    /// Shown in place of `text`, if there is one.
    move_name: Option<String>,
    color: Color,
    age: f32,
}

/// A bounce is the event of whoever bounced, but the opponent earned it.
fn earned_by(event: &Event) -> Option<Side> {
    match event.detail() {
        Some(EventDetail::Bounce(_)) => event.by.map(Side::other),
        _ => event.by,
    }
}

/// A power-up is called by the name of its move.
fn power_up_name(data: &MatchData, event: &Event) -> Option<String> {
    if event.detail() != Some(EventDetail::Start(Mechanic::PowerUp)) {
        return None;
    }
    let action = data.fighters[event.by?].moves.get(usize::from(event.action?.0))?;
    (!action.name.is_empty()).then(|| action.name.to_uppercase())
}

impl CallOut {
    fn new(text: &'static str, color: Color) -> Self {
        Self { text, move_name: None, color, age: 0.0 }
    }

    fn for_event(event: &Event) -> Option<Self> {
        if let Some(detail) = event.detail() {
            return Self::for_detail(detail);
        }
        Some(match event.kind {
            EventKind::Hit { timing: CounterState::Counter, .. } => Self::new("COUNTER", PINK),
            EventKind::Hit { timing: CounterState::Punish, .. } => Self::new("PUNISH", AMBER),
            EventKind::Reversal => Self::new("REVERSAL", CYAN),
            EventKind::ThrowBreak => Self::new("THROW BREAK", MINT),
            _ => return None,
        })
    }

    /// An enhanced special and a parry that misses are too common to announce.
    fn for_detail(detail: EventDetail) -> Option<Self> {
        Some(match detail {
            EventDetail::Parried => Self::new("PARRY", LIME),
            EventDetail::Bounce(Bounce::Ground) => Self::new("GROUND BOUNCE", CREAM),
            EventDetail::Bounce(Bounce::Wall) => Self::new("WALL BOUNCE", CREAM),
            EventDetail::Start(Mechanic::PushBlock) => Self::new("PUSH BLOCK", MINT),
            EventDetail::Start(Mechanic::Rewind) => Self::new("REWIND", VIOLET),
            EventDetail::Start(Mechanic::Burst) => Self::new("BURST", GOLD),
            EventDetail::Start(Mechanic::Roll) => Self::new("ROLL", MIST),
            EventDetail::Start(Mechanic::LateRise) => Self::new("LATE RISE", MIST),
            EventDetail::Start(Mechanic::PowerUp) => Self::new("POWER UP", GOLD),
            _ => return None,
        })
    }

    /// Puts it first among a side's call-outs, in place of any with the same words.
    fn show_in(self, shown: &mut Vec<CallOut>) {
        shown.retain(|older| older.text != self.text);
        shown.insert(0, self);
        shown.truncate(MAX_SHOWN);
    }

    /// Draws inward from `outer`, and returns where the next one may begin.
    fn draw(&self, canvas: &mut Canvas, half: Half, outer: f32) -> f32 {
        let text = self.move_name.as_deref().unwrap_or(self.text);
        let style = lettering(TEXT_SIZE)
            .gradient(self.color.mix(Color::WHITE, 0.6), self.color)
            .align(half.align())
            .spacing(0.02)
            .fit(half.width * MAX_WIDTH_SHARE);
        let width = style.measure(text);
        let pitch = width + 2.0 * PLATE_PADDING + PLATE_GAP;
        let x = outer + (1.0 - ease_out(ramp(self.age, 0.0, SLIDE_FRAMES))) * pitch;
        let lean = PLATE_SLANT / 2.0;
        let plate = [
            vec2(x + PLATE_PADDING + lean, -PLATE_HALF_HEIGHT),
            vec2(x - width - PLATE_PADDING + lean, -PLATE_HALF_HEIGHT),
            vec2(x - width - PLATE_PADDING - lean, PLATE_HALF_HEIGHT),
            vec2(x + PLATE_PADDING - lean, PLATE_HALF_HEIGHT),
        ];
        let plate: [Vec2; 4] = plate.map(|corner| half.at(corner.x, ROW_Y + corner.y));
        canvas.faded(ramp(self.age, LINGER_FRAMES, LINGER_FRAMES - FADE_FRAMES), |canvas| {
            canvas.convex(&plate, INK.fade(0.85));
            canvas.line(plate[2], plate[3], 2.0, self.color);
            canvas.text(text, half.at(x, ROW_Y), style);
        });
        x - pitch
    }
}
