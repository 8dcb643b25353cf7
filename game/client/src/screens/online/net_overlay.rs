//! What an online match shows of its connection: a status line, graphs on request, and a
//! countdown when the other side goes silent.

use std::time::Duration;

use hindsight_art::{Align, Canvas, Color, Rect, vec2};
use hindsight_online::{HISTORY_SAMPLES, Peer, Route, Sample};

use crate::ui::graph::Graph;
use crate::ui::shapes::{slanted_rect, tag};
use crate::ui::theme::*;

/// The rollback depth shown is the deepest of this many samples. The latest alone would flicker.
const ROLLBACK_WINDOW_SAMPLES: usize = 60;
/// A ping is shown in green below this, in yellow below the next, and otherwise in red.
const GOOD_PING_MS: f64 = 90.0;
const FAIR_PING_MS: f64 = 180.0;
/// A match has room for the first few graphs only. The lab shows them all.
const GRAPHS_IN_MATCH: usize = 3;

pub(super) fn route_name(route: Route) -> &'static str {
    if route == Route::Direct { "Direct" } else { "Relay" }
}

pub(super) fn ping_color(rtt_ms: f64) -> Color {
    match rtt_ms {
        ..GOOD_PING_MS => GREEN,
        ..FAIR_PING_MS => SUN,
        _ => RED,
    }
}

fn recent_rollback(peer: &Peer) -> u32 {
    let recent = peer.history().iter().rev().take(ROLLBACK_WINDOW_SAMPLES);
    recent.map(|sample| sample.rollback_frames).max().unwrap_or(0)
}

/// Ping, rollback depth, stalls, prediction accuracy, bandwidth and tick cost.
pub(crate) fn graphs(peer: &Peer) -> [Graph<'static>; 6] {
    let last = peer.history().back().copied().unwrap_or_default();
    let values = |value: fn(&Sample) -> f32| peer.history().iter().map(value).collect();
    let stalls = peer.history().iter().filter(|sample| sample.stalled).count();
    let span = HISTORY_SAMPLES;
    [
        Graph {
            name: "Ping",
            reading: format!("{:.0} ms", last.rtt_ms),
            values: values(|sample| sample.rtt_ms),
            span,
            ceiling: 120.0,
            color: GREEN,
        },
        Graph {
            name: "Rollback",
            reading: crate::ui::frames(recent_rollback(peer)),
            values: values(|sample| sample.rollback_frames as f32),
            span,
            ceiling: 8.0,
            color: GOLD,
        },
        Graph {
            name: "Stalls",
            reading: format!("{stalls} in 10 s"),
            values: values(|sample| sample.stalled.into()),
            span,
            ceiling: 1.0,
            color: RED,
        },
        Graph {
            name: "Right guesses",
            reading: format!("{:.0}%", last.accuracy * 100.0),
            values: values(|sample| sample.accuracy),
            span,
            ceiling: 1.0,
            color: CYAN,
        },
        Graph {
            name: "Sent",
            reading: format!("{:.1} kB/s", last.bytes_per_second / 1e3),
            values: values(|sample| sample.bytes_per_second),
            span,
            ceiling: 2e3,
            color: BLUE,
        },
        Graph {
            name: "Tick cost",
            reading: format!("{:.0} µs", last.cost_micros),
            values: values(|sample| sample.cost_micros),
            span,
            ceiling: 200.0,
            color: VIOLET,
        },
    ]
}

/// The overlay of one frame, copied so that the peer need not stay locked while it is drawn.
pub(super) struct NetOverlay {
    status_line: String,
    stutter: Option<String>,
    graphs: Vec<Graph<'static>>,
    countdown: Option<Duration>,
}

impl NetOverlay {
    pub(super) fn of(peer: &Peer, with_graphs: bool) -> NetOverlay {
        let mut shown_graphs = Vec::new();
        if with_graphs {
            shown_graphs.extend(graphs(peer).into_iter().take(GRAPHS_IN_MATCH));
        }
        NetOverlay {
            status_line: status_line(peer),
            stutter: peer.stutter().map(|cause| format!("Stutter: {cause}")),
            graphs: shown_graphs,
            countdown: peer.countdown(),
        }
    }

    /// Draws over a whole match picture, of any width.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let middle = canvas.width() / 2.0;
        draw_status_line(canvas, &self.status_line);
        if let Some(stutter) = &self.stutter {
            tag(canvas, stutter, vec2(middle, 664.0), 15.0, SUN);
        }
        for (index, graph) in self.graphs.iter().enumerate() {
            graph
                .draw(canvas, Rect::new(middle - 303.0 + index as f32 * 204.0, 570.0, 198.0, 76.0));
        }
        draw_wait_for_opponent(canvas, self.countdown);
    }
}

fn status_line(peer: &Peer) -> String {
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
    line
}

pub(crate) fn draw_countdown(canvas: &mut Canvas, peer: &Peer) {
    draw_wait_for_opponent(canvas, peer.countdown());
}

pub(super) fn draw_wait_for_opponent(canvas: &mut Canvas, left: Option<Duration>) {
    draw_wait_for(canvas, "YOUR OPPONENT", left);
}

pub(super) fn draw_status_line(canvas: &mut Canvas, line: &str) {
    canvas.text(
        line,
        vec2(canvas.width() / 2.0, 694.0),
        CENTERED.size(16.0).color(MUTED).outline(2.0, INK),
    );
}

/// Counts down the time that is `left` before a silent connection is given up. `None` draws
/// nothing.
pub(super) fn draw_wait_for(canvas: &mut Canvas, whom: &str, left: Option<Duration>) {
    let Some(left) = left else { return };
    let middle = canvas.width() / 2.0;
    slanted_rect(canvas, Rect::new(middle - 300.0, 250.0, 600.0, 190.0), INK.fade(0.92));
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
