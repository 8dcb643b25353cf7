//! The viewer's bar: where the replay is, with marks for rounds and big combos, and the
//! stretch that would be saved as a clip.

use std::ops::RangeInclusive;

use hindsight_art::{Align, Canvas, Rect, Vec2, vec2};
use hindsight_play::replay::{MarkKind, Playback, clock_time};
use hindsight_sim::Frame;

use crate::ui::shapes::{diamond, pointer, slanted_rect};
use crate::ui::theme::*;

pub(super) const BACKGROUND: Rect = Rect::new(48.0, 622.0, 1184.0, 50.0);
const TRACK: Rect = Rect::new(190.0, 650.0, 820.0, 8.0);

/// Whether a click at `point` grabs the bar.
pub(super) fn contains(point: Vec2) -> bool {
    (BACKGROUND.y..BACKGROUND.bottom()).contains(&point.y)
        && (TRACK.x - 10.0..TRACK.right() + 10.0).contains(&point.x)
}

pub(super) fn frame_at(point: Vec2, playback: &Playback) -> Frame {
    (((point.x - TRACK.x) / TRACK.w).clamp(0.0, 1.0) * playback.replay().frames() as f32) as Frame
}

pub(super) fn draw(canvas: &mut Canvas, playback: &Playback, clip: Option<RangeInclusive<Frame>>) {
    let frames = playback.replay().frames();
    let y = BACKGROUND.center().y;
    let x = |frame: Frame| TRACK.x + TRACK.w * frame as f32 / frames.max(1) as f32;
    slanted_rect(canvas, BACKGROUND, INK.fade(0.9));
    if playback.is_paused() {
        for x in [74.0, 86.0] {
            slanted_rect(canvas, Rect::new(x, y - 10.0, 7.0, 20.0), PAPER);
        }
    } else {
        pointer(canvas, vec2(84.0, y), vec2(11.0, 0.0), GOLD);
    }
    canvas.text(&format!("×{}", playback.speed()), vec2(106.0, y), LABEL.size(20.0).fit(70.0));
    slanted_rect(canvas, TRACK, EDGE);
    slanted_rect(canvas, Rect { w: x(playback.frame()) - TRACK.x, ..TRACK }, GOLD);
    if let Some(clip) = clip {
        let [from, to] = [*clip.start(), *clip.end()].map(x);
        canvas.tile(Rect::new(from, TRACK.y, to - from, TRACK.h), GREEN);
        for end in [from, to] {
            canvas.tile(Rect::new(end - 1.5, TRACK.y - 5.0, 3.0, TRACK.h + 14.0), GREEN);
        }
    }
    // Of marks that are close together, only the first has a label.
    let mut free_from = 0.0;
    for mark in playback.replay().marks() {
        let (label, color) = match mark.kind {
            MarkKind::Round(number) => (format!("R{number}"), PAPER),
            MarkKind::Combo { by, hits, .. } => {
                (hits.to_string(), SIDES[by.index()].mix(PAPER, 0.25))
            }
        };
        canvas.tile(Rect::new(x(mark.frame) - 1.0, TRACK.y - 6.0, 2.0, TRACK.h + 10.0), color);
        let style = SMALL.size(13.0).color(color).align(Align::Center);
        let reach = style.measure(&label) / 2.0 + 1.0;
        if x(mark.frame) - reach >= free_from {
            canvas.text(&label, vec2(x(mark.frame), TRACK.y - 15.0), style);
            free_from = x(mark.frame) + reach;
        }
    }
    diamond(canvas, vec2(x(playback.frame()), TRACK.center().y), 10.0, PAPER);
    let time = format!("{} / {}", clock_time(playback.frame()), clock_time(frames));
    canvas.text(
        &time,
        vec2(BACKGROUND.right() - 24.0, y - 9.0),
        LABEL.size(19.0).align(Align::Right),
    );
    canvas.text(
        &format!("frame {}", playback.frame()),
        vec2(BACKGROUND.right() - 28.0, y + 12.0),
        SMALL.size(13.0).align(Align::Right),
    );
}
