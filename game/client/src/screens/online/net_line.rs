//! What an online match shows of its connection: one quiet line, graphs on request, and a
//! countdown when the other side goes silent.

use std::time::Duration;

use hindsight_art::{Align, Canvas, Color, Rect, vec2};
use hindsight_online::{HISTORY_SAMPLES, Peer, Route, Sample};

use crate::ui::graph::Graph;
use crate::ui::shapes::{slab, tag};
use crate::ui::theme::*;

/// The rollback figure is the deepest of this many samples, so that it can be read.
const STEADY_SAMPLES: usize = 60;

pub(super) fn route_name(route: Route) -> &'static str {
    if route == Route::Direct { "Direct" } else { "Relay" }
}

pub(super) fn ping_color(rtt_ms: f64) -> Color {
    match rtt_ms {
        ..90.0 => GREEN,
        ..180.0 => SUN,
        _ => RED,
    }
}

fn recent_rollback(peer: &Peer) -> u32 {
    peer.history()
        .iter()
        .rev()
        .take(STEADY_SAMPLES)
        .map(|sample| sample.rollback_frames)
        .max()
        .unwrap_or(0)
}

/// Ping, rollback depth, stalls, prediction accuracy, bandwidth and tick cost.
pub(crate) fn graphs(peer: &Peer) -> [Graph<'static>; 6] {
    let last = peer.history().back().copied().unwrap_or_default();
    let graph = |name, reading, ceiling, color, value: fn(&Sample) -> f32| Graph {
        name,
        reading,
        values: peer.history().iter().map(value).collect(),
        span: HISTORY_SAMPLES,
        ceiling,
        color,
    };
    let stalls = peer.history().iter().filter(|sample| sample.stalled).count();
    [
        graph("Ping", format!("{:.0} ms", last.rtt_ms), 120.0, GREEN, |s| s.rtt_ms),
        graph("Rollback", crate::ui::frames(recent_rollback(peer)), 8.0, GOLD, |s| {
            s.rollback_frames as f32
        }),
        graph("Stalls", format!("{stalls} in 10 s"), 1.0, RED, |s| s.stalled.into()),
        graph("Right guesses", format!("{:.0}%", last.accuracy * 100.0), 1.0, CYAN, |s| s.accuracy),
        graph("Sent", format!("{:.1} kB/s", last.bytes_per_second / 1e3), 2e3, BLUE, |s| {
            s.bytes_per_second
        }),
        graph("Tick cost", format!("{:.0} µs", last.cost_micros), 200.0, VIOLET, |s| {
            s.cost_micros
        }),
    ]
}

/// Draws over a whole match picture, of any width.
pub(crate) fn draw(canvas: &mut Canvas, peer: &Peer, with_graphs: bool) {
    let middle = canvas.width() / 2.0;
    let mut line = format!(
        "{:.0} ms    delay {}    rollback {}",
        peer.link().rtt_ms,
        peer.input_delay(),
        recent_rollback(peer)
    );
    if let Some(routes) = peer.routes() {
        line = format!("{} {line}", route_name(routes.chosen).to_lowercase());
    }
    if peer.spectators() > 0 {
        line += &format!("    {} watching", peer.spectators());
    }
    draw_quiet_line(canvas, &line);
    if let Some(stutter) = peer.stutter() {
        tag(canvas, &format!("Stutter: {stutter}"), vec2(middle, 664.0), 15.0, SUN);
    }
    if with_graphs {
        for (index, graph) in graphs(peer).iter().take(3).enumerate() {
            graph
                .draw(canvas, Rect::new(middle - 303.0 + index as f32 * 204.0, 570.0, 198.0, 76.0));
        }
    }
    draw_countdown(canvas, peer);
}

pub(crate) fn draw_countdown(canvas: &mut Canvas, peer: &Peer) {
    draw_wait_for(canvas, "YOUR OPPONENT", peer.countdown());
}

pub(super) fn draw_quiet_line(canvas: &mut Canvas, line: &str) {
    canvas.text(
        line,
        vec2(canvas.width() / 2.0, 694.0),
        CENTERED.size(16.0).color(MUTED).outline(2.0, INK),
    );
}

pub(super) fn draw_wait_for(canvas: &mut Canvas, whom: &str, left: Option<Duration>) {
    let Some(left) = left else { return };
    let middle = canvas.width() / 2.0;
    slab(canvas, Rect::new(middle - 300.0, 250.0, 600.0, 190.0), INK.fade(0.92));
    canvas.text(&format!("WAITING FOR {whom}"), vec2(middle + 12.0, 292.0), CENTERED.size(30.0));
    canvas.text(
        &left.as_secs_f32().ceil().to_string(),
        vec2(middle, 354.0),
        DISPLAY.size(72.0).align(Align::Center),
    );
    canvas.text(
        "The game goes on if the connection comes back.",
        vec2(middle - 12.0, 412.0),
        BODY.align(Align::Center),
    );
}
