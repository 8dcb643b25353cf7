//! One side's last second, a cell a frame: which frames are final, which are guesses, and which
//! have been run again.

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_online::Peer;
use hindsight_sim::Frame;

use crate::ui::theme::*;

const FRAMES: Frame = 60;

/// A frame that has been re-simulated this many times is drawn in the strongest red.
const RERUNS_FOR_FULL_RED: f32 = 3.0;

/// How many rollbacks have simulated `frame` again.
fn reruns(peer: &Peer, frame: Frame) -> usize {
    let mut count = 0;
    let mut later_frame = Frame::MAX;
    for sample in peer.history().iter().rev() {
        // The history spans matches, and frames count from 0 in each. So a frame number that rises
        // as we go back in time belongs to the match before.
        let is_earlier_match = sample.frame > later_frame;
        if is_earlier_match || sample.frame < frame {
            break;
        }
        later_frame = sample.frame;
        if frame + sample.rollback_frames > sample.frame {
            count += 1;
        }
    }
    count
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
        let heat = (reruns(peer, frame) as f32 / RERUNS_FOR_FULL_RED).min(1.0);
        let color = if heat > 0.0 { RED.fade(0.45 + 0.55 * heat) } else { SURFACE };
        canvas.tile(
            Rect { y: cell.bottom() + 2.0, h: area.bottom() - cell.bottom() - 5.0, ..cell },
            color,
        );
    }
    let style = SMALL.size(13.0);
    let mut at = area.min() + vec2(6.0, 10.0);
    for (name, color) in [("confirmed", GREEN), ("predicted", SUN), ("re-simulated", RED)] {
        canvas.tile(Rect::new(at.x, at.y - 4.0, 8.0, 8.0), color);
        at.x += canvas.text(name, at + vec2(12.0, 0.0), style) + 28.0;
    }
    let reading = format!("frame {}, confirmed {}", now.frame, now.confirmed);
    canvas.text(&reading, vec2(area.right() - 6.0, at.y), style.color(PAPER).align(Align::Right));
}
