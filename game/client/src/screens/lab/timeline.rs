//! One side's last second, a cell a frame: which frames are final, which are guesses, and which
//! have been run again.

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_online::Peer;
use hindsight_sim::Frame;

use crate::ui::theme::*;

const FRAMES: Frame = 60;

/// How many corrections have run `frame` again.
fn reruns(peer: &Peer, frame: Frame) -> usize {
    // Frames count from 0 again in each match, and the history runs on.
    let mut later = Frame::MAX;
    let since = peer.history().iter().rev().take_while(|sample| {
        (frame..=std::mem::replace(&mut later, sample.frame)).contains(&sample.frame)
    });
    since.filter(|sample| frame + sample.rollback_frames > sample.frame).count()
}

pub(super) fn draw(canvas: &mut Canvas, peer: &Peer, area: Rect) {
    canvas.tile(area, INK.fade(0.82));
    let now = peer.history().back().copied().unwrap_or_default();
    let pitch = (area.w - 8.0) / FRAMES as f32;
    for age in 0..FRAMES.min(now.frame) {
        let frame = now.frame - age;
        let cell = Rect::new(
            area.right() - 3.0 - (age + 1) as f32 * pitch,
            area.y + 20.0,
            pitch - 1.5,
            12.0,
        );
        canvas.tile(cell, if frame <= now.confirmed { GREEN.fade(0.7) } else { SUN });
        let heat = (reruns(peer, frame) as f32 / 3.0).min(1.0);
        let color = if heat > 0.0 { RED.fade(0.45 + 0.55 * heat) } else { SLAB };
        canvas.tile(
            Rect { y: cell.bottom() + 2.0, h: area.bottom() - cell.bottom() - 5.0, ..cell },
            color,
        );
    }
    let (mut at, style) = (area.min() + vec2(6.0, 10.0), SMALL.size(13.0));
    for (name, color) in [("confirmed", GREEN), ("predicted", SUN), ("re-simulated", RED)] {
        canvas.tile(Rect::new(at.x, at.y - 4.0, 8.0, 8.0), color);
        at.x += canvas.text(name, at + vec2(12.0, 0.0), style) + 28.0;
    }
    let reading = format!("frame {}, confirmed {}", now.frame, now.confirmed);
    canvas.text(&reading, vec2(area.right() - 6.0, at.y), style.color(PAPER).align(Align::Right));
}
