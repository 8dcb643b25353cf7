//! What the lobby says above its menu: the quality of the link, the stage, and the rules.

use hindsight_art::{Canvas, Color, Rect, vec2};
use hindsight_online::{PartyRoute, Peer};

use crate::context::Context;
use crate::screens::online::net_overlay::{ping_color, route_name};
use crate::ui::shapes::slanted_rect;
use crate::ui::theme::*;

const LINK: Rect = Rect::new(404.0, 102.0, 472.0, 34.0);
/// The gaps between a caption and its value, and from there to the next caption.
const CAPTION_GAP: f32 = 6.0;
const FIGURE_GAP: f32 = 16.0;
const TERMS: Rect = Rect::new(424.0, 256.0, 440.0, 3.0 * TERMS_PITCH);
const TERMS_PITCH: f32 = 23.0;
const TERMS_CAPTION_WIDTH: f32 = 64.0;

/// A caption, and the words beside it.
type Line = (&'static str, String);

pub(super) struct Summary {
    /// The caption, the value and the colour of each.
    link: Vec<(&'static str, String, Color)>,
    terms: Vec<Line>,
}

impl Summary {
    pub(super) fn of(peer: &Peer, context: &Context) -> Summary {
        let link = peer.link();
        let route = match peer.party_route() {
            Some(PartyRoute::Direct) => Some("Direct"),
            Some(PartyRoute::Host) => Some("Via host"),
            Some(_) => Some("Via server"),
            None => peer.routes().map(|routes| route_name(routes.chosen)),
        };
        let figures = [
            ("PING", format!("{:.0} ms", link.rtt_ms), ping_color(link.rtt_ms)),
            ("JITTER", format!("{:.0} ms", link.jitter_ms), PAPER),
            // The delay that suits the link is the one that Automatic plays at.
            ("AUTO DELAY", peer.suggested_delay().to_string(), PAPER),
        ];
        Summary {
            link: route.map(|route| ("", route.into(), PAPER)).into_iter().chain(figures).collect(),
            terms: [vec![("RULES", describe_rules(peer))], describe_stage(peer, context)].concat(),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        self.draw_link(canvas);
        for (row, (caption, text)) in self.terms.iter().enumerate() {
            let at = TERMS.min() + vec2(8.0, TERMS_PITCH * (row as f32 + 0.5));
            canvas.text(caption, at, CAPTION.size(13.0));
            let style = STRONG.size(16.0).fit(TERMS.w - TERMS_CAPTION_WIDTH - 8.0);
            canvas.text(text, at + vec2(TERMS_CAPTION_WIDTH, 0.0), style);
        }
    }

    fn draw_link(&self, canvas: &mut Canvas) {
        let (small, large) = (CAPTION.size(12.0).color(MUTED), LABEL.size(18.0));
        let widths = self.link.iter().map(|(caption, value, _)| {
            small.measure(caption) + CAPTION_GAP + large.measure(value) + FIGURE_GAP
        });
        let width: f32 = widths.sum();
        slanted_rect(canvas, LINK, INK.fade(0.8));
        canvas.placed(LINK.center(), (LINK.w / width).min(1.0), |canvas| {
            let mut x = (FIGURE_GAP - width) / 2.0;
            for (caption, value, color) in &self.link {
                x += canvas.text(caption, vec2(x, 1.0), small) + CAPTION_GAP;
                x += canvas.text(value, vec2(x, 0.0), large.color(*color)) + FIGURE_GAP;
            }
        });
    }
}

/// The next match's stage, and what has become of each player's choice.
fn describe_stage(peer: &Peer, context: &Context) -> Vec<Line> {
    let name = |id: &str| context.assets.stage_name(id);
    let next = |remark: &str| ("STAGE", name(peer.stage()) + remark);
    let then = |id: &str, remark: &str| ("THEN", name(id) + remark);
    let (Some(own), Some(other)) = (peer.player(peer.side()), peer.player(peer.side().other()))
    else {
        return vec![next("")];
    };
    const YOURS: &str = " (your choice)";
    const THEIRS: &str = " (their choice)";
    match (own.stage, other.stage) {
        (None, None) => vec![next("")],
        (ours, theirs) if ours == theirs => vec![next(" (you both chose it)")],
        (_, Some(theirs)) if other.is_stage_missing => {
            vec![next(""), ("", format!("You do not have their choice, {theirs}"))]
        }
        _ if own.is_stage_missing => vec![next(""), ("", "They do not have your choice".into())],
        (Some(_), None) => vec![next(YOURS)],
        (None, Some(_)) => vec![next(THEIRS)],
        (Some(ours), Some(theirs)) if ours == peer.stage() => {
            vec![next(YOURS), then(theirs, THEIRS)]
        }
        (Some(ours), Some(_)) => vec![next(THEIRS), then(ours, YOURS)],
    }
}

fn describe_rules(peer: &Peer) -> String {
    let options = peer.options();
    let plural = if options.rounds == 1 { "" } else { "s" };
    let mut text = format!("{} round{plural} to win, {} s", options.rounds, options.round_seconds);
    if options.shortcuts {
        text += ", easy specials";
    }
    if peer.is_blind_pick() {
        text += ", blind pick";
    }
    text
}
