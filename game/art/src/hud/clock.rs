//! The round's clock, at the top in the middle.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use crate::theme::{GOLD, INK, MIST, PAPER, RED, lettering};
use crate::{Align, Canvas, Color};

const CENTER: Vec2 = vec2(0.0, 56.0);
/// The clock turns red at this many seconds.
const LOW_SECONDS: u32 = 10;
const TWO_DIGIT_SIZE: f32 = 66.0;
const THREE_DIGIT_SIZE: f32 = 46.0;
const MAX_WIDTH: f32 = 100.0;
/// Italic digits look off centre unless they are moved this far left.
const ITALIC_OFFSET: f32 = 2.0;

pub(super) fn draw_seconds(canvas: &mut Canvas, seconds: u32) {
    let (top, bottom) = if seconds <= LOW_SECONDS { (GOLD, RED) } else { (Color::WHITE, MIST) };
    let size = if seconds > 99 { THREE_DIGIT_SIZE } else { TWO_DIGIT_SIZE };
    let style = lettering(size).gradient(top, bottom).align(Align::Center).fit(MAX_WIDTH);
    canvas.text(&format!("{seconds:02}"), CENTER - Vec2::X * ITALIC_OFFSET, style);
}

/// An outlined figure of eight, for a round that has no time limit.
pub(super) fn draw_infinity(canvas: &mut Canvas) {
    const POINTS: usize = 40;
    let path: [Vec2; POINTS] = std::array::from_fn(|step| {
        let angle = step as f32 * TAU / POINTS as f32;
        CENTER + vec2(angle.cos() * 30.0, (angle * 2.0).sin() * 12.0 - 6.0)
    });
    canvas.stroke_closed(&path, 13.0, INK);
    canvas.stroke_closed(&path, 6.5, PAPER);
}
