//! What an online match shows of its connection, in the margins of its picture: a status line, graphs
//! on request, and a countdown when the other side goes silent.

use std::time::Duration;

use hindsight_art::{Align, Canvas, Color, Rect, Vec2, vec2};
use hindsight_online::{HISTORY_SAMPLES, Peer, Route, Sample};

use crate::screens::Margins;
use crate::ui::graph::Graph;
use crate::ui::shapes::slanted_rect;
use crate::ui::theme::*;

/// The rollback depth shown is the deepest of this many samples. The latest alone would flicker.
const ROLLBACK_WINDOW_SAMPLES: usize = 60;
/// A ping is shown in green below this, in yellow below the next, and otherwise in red.
const GOOD_PING_MS: f64 = 90.0;
const FAIR_PING_MS: f64 = 180.0;
/// A match has room for the first few graphs only. The lab shows them all.
const GRAPHS_IN_MATCH: usize = 3;
const GRAPH_SIZE: Vec2 = vec2(280.0, 60.0);
const GRAPH_GAP: f32 = 4.0;
const STATUS_HEIGHT: f32 = 22.0;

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
    /// What is going wrong. It follows the status line, and colours its band.
    warning: Option<String>,
    graphs: Vec<Graph<'static>>,
}

impl NetOverlay {
    pub(super) fn of(peer: &Peer, with_graphs: bool) -> NetOverlay {
        let mut shown_graphs = Vec::new();
        if with_graphs {
            shown_graphs.extend(graphs(peer).into_iter().take(GRAPHS_IN_MATCH));
        }
        NetOverlay { status_line: status_line(peer), warning: warning(peer), graphs: shown_graphs }
    }

    /// A spectator's, who waits for a silent host for the time that is `left`. A match that
    /// `has_stalled` while the host is heard is one in which the players wait for each other.
    pub(super) fn of_spectator(
        status_line: String,
        left: Option<Duration>,
        has_stalled: bool,
    ) -> NetOverlay {
        let warning = match left {
            Some(left) => Some(waiting_line("the host", left)),
            None => has_stalled.then(|| "Waiting for the players to hear from each other".into()),
        };
        NetOverlay { status_line, warning, graphs: Vec::new() }
    }

    /// The room that it needs. Only the player's own key changes that, and never the connection.
    pub(super) fn margins(&self) -> Margins {
        let bottom = if self.graphs.is_empty() { 0.0 } else { GRAPH_SIZE.y + 2.0 * GRAPH_GAP };
        Margins { top: STATUS_HEIGHT, bottom, sides: [0.0; 2] }
    }

    /// Draws above and below the match's `picture`.
    pub(super) fn draw(&self, canvas: &mut Canvas, picture: Rect) {
        let band = Rect { y: picture.y - STATUS_HEIGHT, h: STATUS_HEIGHT, ..picture };
        let style = CENTERED.size(15.0).fit(band.w - 20.0);
        let (line, ink, background) = match &self.warning {
            Some(warning) => (&format!("{}    {warning}", self.status_line), INK, SUN),
            None => (&self.status_line, MUTED, INK),
        };
        canvas.tile(band, background);
        canvas.text(line, band.center(), style.color(ink));
        let pitch = GRAPH_SIZE.x + GRAPH_GAP;
        let left = picture.center().x - pitch * self.graphs.len() as f32 / 2.0;
        for (index, graph) in self.graphs.iter().enumerate() {
            let corner = vec2(left + index as f32 * pitch, picture.bottom() + GRAPH_GAP);
            graph.draw(canvas, Rect::between(corner, corner + GRAPH_SIZE));
        }
    }
}

/// Why the match has stopped or is not smooth, if so.
pub(crate) fn warning(peer: &Peer) -> Option<String> {
    match peer.countdown() {
        Some(left) => Some(waiting_line("your opponent", left)),
        None => peer.stutter().map(|cause| format!("Stutter: {cause}")),
    }
}

fn waiting_line(whom: &str, left: Duration) -> String {
    format!("Waiting for {whom}: {} s left", left.as_secs_f32().ceil())
}

fn status_line(peer: &Peer) -> String {
    let mut line = format!(
        "{:.0} ms    delay {}    rollback {}",
        peer.link().rtt_ms,
        peer.input_delay(),
        recent_rollback(peer)
    );
    if let Some(route) = peer.party_route() {
        line = format!("{route} {line}");
    } else if let Some(routes) = peer.routes() {
        line = format!("{} {line}", route_name(routes.chosen).to_lowercase());
    }
    if peer.spectators() > 0 {
        line += &format!("    {} watching", peer.spectators());
    }
    line
}

pub(super) fn draw_wait_for_opponent(canvas: &mut Canvas, left: Option<Duration>) {
    draw_wait_for(canvas, "YOUR OPPONENT", left);
}

/// Counts down the time that is `left` before a silent connection is given up, over a screen
/// that is not a match. `None` draws nothing.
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
