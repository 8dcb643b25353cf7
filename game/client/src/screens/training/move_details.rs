//! The move viewer's timeline of a move's frames, and its table of the move's numbers.

use hindsight_art::{Align, Canvas, Color, Rect, vec2};
use hindsight_sim::data::{Move, Phase};
use hindsight_workshop::Measured;

use crate::ui::shapes::panel;
use crate::ui::theme::*;

pub(super) const TIMELINE: Rect = Rect::new(40.0, 624.0, 840.0, 36.0);
const NUMBERS: Rect = Rect::new(904.0, 112.0, 336.0, 548.0);

/// A phase's name and colour, which are the frame meter's.
fn phase_style(phase: Phase) -> (&'static str, Color) {
    match phase {
        Phase::Startup => ("startup", GREEN),
        Phase::Active => ("active", RED),
        Phase::Recovery => ("recovery", BLUE),
    }
}

/// Draws a cell for each frame, with marks where the move is invulnerable or can be cancelled.
pub(super) fn draw_timeline(canvas: &mut Canvas, shown: &Move, current: u16) {
    let pitch = TIMELINE.w / f32::from(shown.total());
    for frame in 1..=shown.total() {
        let cell = Rect {
            x: TIMELINE.x + f32::from(frame - 1) * pitch,
            w: pitch - (pitch * 0.2).min(2.0),
            ..TIMELINE
        };
        let (_, color) = phase_style(shown.phase(frame));
        canvas.tile(cell, if frame == current { color.mix(PAPER, 0.6) } else { color.fade(0.75) });
        if shown.immunity.iter().any(|timed| timed.window.contains(frame)) {
            canvas.tile(Rect { h: 7.0, ..cell }, PAPER);
        }
        if shown.cancels.iter().any(|cancel| cancel.window.contains(frame)) {
            canvas.tile(Rect { y: cell.bottom() - 7.0, h: 7.0, ..cell }, SUN);
        }
    }
}

/// The table's rows, each a name and a value if the move has one. The hitbox is that of `frame`, or
/// else the move's first.
fn numbers(shown: &Move, frame: u16, measured: Measured) -> [(&'static str, Option<String>); 11] {
    let signed = |frames: i32| format!("{frames:+}");
    // A throw cannot be blocked, so it has no stun or guard to show.
    let attack = if shown.throw.is_none() { shown.attacks().next() } else { None };
    let stun = attack.map(|attack| format!("{}, {}", attack.hitstun, attack.blockstun));
    let guard = attack.map(|attack| format!("{:?}", attack.guard).to_lowercase());
    let knockdown = measured.on_knockdown.map(|frames| format!("down, {frames:+}"));
    let hit = shown.hits.iter().find(|hit| hit.window.contains(frame)).or(shown.hits.first());
    let hitbox = hit.map(|hit| {
        let area = hit.area;
        format!("[{}, {}, {}, {}]", area.left, area.right, area.bottom, area.top)
    });
    [
        ("id", Some(shown.id.clone())),
        ("input", Some(shown.input.clone())),
        ("startup", Some(shown.startup.to_string())),
        ("active", Some(shown.active.to_string())),
        ("recovery", Some(shown.recovery.to_string())),
        ("damage", measured.damage.map(|damage| damage.to_string())),
        ("hitstun, blockstun", stun),
        ("guard", guard),
        ("on hit", measured.on_hit.map(signed).or(knockdown)),
        ("on block", measured.on_block.map(signed)),
        ("hitbox", hitbox),
    ]
}

pub(super) fn draw_numbers(canvas: &mut Canvas, shown: &Move, frame: u16, measured: Measured) {
    panel(canvas, NUMBERS, GOLD);
    let (left, right) = (NUMBERS.x + 24.0, NUMBERS.right() - 24.0);
    let (phase, color) = phase_style(shown.phase(frame));
    canvas.text(&shown.name, vec2(left, NUMBERS.y + 40.0), HEADING.size(30.0).fit(right - left));
    canvas.text(
        &format!("Frame {frame} of {}: {phase}", shown.total()),
        vec2(left, NUMBERS.y + 78.0),
        STRONG.color(color),
    );
    for (place, (key, value)) in numbers(shown, frame, measured).iter().enumerate() {
        let value = value.as_deref().unwrap_or("–");
        let y = NUMBERS.y + 124.0 + place as f32 * 33.0;
        let taken = canvas.text(key, vec2(left, y), BODY);
        canvas.text(
            value,
            vec2(right, y),
            STRONG.align(Align::Right).fit(right - left - taken - 12.0),
        );
    }
    canvas.text(
        "On the bar, white is invulnerable",
        vec2(left, NUMBERS.bottom() - 48.0),
        SMALL.size(14.0),
    );
    canvas.text(
        "and yellow can be cancelled.",
        vec2(left, NUMBERS.bottom() - 28.0),
        SMALL.size(14.0),
    );
}
