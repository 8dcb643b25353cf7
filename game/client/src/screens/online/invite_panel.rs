//! A host's invite on a card, with how far it reaches.

use std::net::SocketAddr;

use hindsight_art::{Align, Canvas, Color, Rect, TextStyle, vec2};
use hindsight_online::{Host, InviteReach, RoomCode};

use crate::context::Context;
use crate::ui::Ui;
use crate::ui::shapes::{diamond, panel};
use crate::ui::theme::*;

/// A cable or a VPN may be connected while the game waits.
const REFRESH_SECONDS: f32 = 3.0;
const PADDING: f32 = 20.0;
/// What the caption takes above the text, and the reach below it.
const HEAD_HEIGHT: f32 = 36.0;
const FOOT_HEIGHT: f32 = 38.0;
/// In the display face, some letters and digits are too alike to copy.
const TEXT: TextStyle = STRONG.spacing(0.03);
/// The first at which the invite fits is used.
const TEXT_SIZES: [f32; 6] = [40.0, 32.0, 26.0, 21.0, 17.0, 13.0];
const LINE_SPACING: f32 = 1.2;

/// What the router, STUN and the server have given a host so far.
type FoundWays = (Option<SocketAddr>, Option<SocketAddr>, Option<RoomCode>);

#[derive(Clone)]
pub(super) struct InvitePanel {
    text: String,
    reach: InviteReach,
    needs_password: bool,
    found_ways: FoundWays,
    /// The [`Ui::time`] from which the computer's addresses are out of date.
    stale_at: f32,
}

impl InvitePanel {
    pub(super) fn new(host: &impl Host) -> InvitePanel {
        let invite = host.invite();
        InvitePanel {
            text: invite.to_string(),
            reach: host.invite_reach(&invite),
            needs_password: invite.needs_password(),
            found_ways: found_ways(host),
            stale_at: 0.0,
        }
    }

    /// Takes in the ways that have become known. Call it on each frame on which the panel is shown.
    pub(super) fn refresh(&mut self, host: &impl Host, context: &mut Context) {
        let now = context.ui.time;
        if now >= self.stale_at || self.found_ways != found_ways(host) {
            *self = InvitePanel { stale_at: now + REFRESH_SECONDS, ..InvitePanel::new(host) };
        }
        if host.is_invite_ready()
            && let Some(tell) = context.on_invite.take()
        {
            tell(&host.invite());
        }
    }

    pub(super) fn copy(&self, ui: &mut Ui) {
        ui.copy(self.text.clone());
    }

    pub(super) fn reach(&self) -> InviteReach {
        self.reach
    }

    pub(super) fn color(&self) -> Color {
        if self.reach == InviteReach::Anywhere { GREEN } else { GOLD }
    }

    /// `area` is on the page, and at least 300 by 120.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let color = self.color();
        let (left, width) = (area.x + PADDING, area.w - 2.0 * PADDING);
        panel(canvas, area, color);
        let head = area.y + HEAD_HEIGHT - 14.0;
        canvas.text("INVITE", vec2(left, head), CAPTION.color(color));
        if self.needs_password {
            let style = SMALL.align(Align::Right);
            canvas.text("Send the password too", vec2(left + width, head), style);
        }
        let text_height = area.h - HEAD_HEIGHT - FOOT_HEIGHT;
        self.draw_text(canvas, Rect::new(left, area.y + HEAD_HEIGHT, width, text_height));
        let foot = area.bottom() - FOOT_HEIGHT / 2.0 - 2.0;
        diamond(canvas, vec2(left + 5.0, foot), 5.0, color);
        let style = STRONG.size(17.0).color(color).fit(width - 18.0);
        canvas.text(&format!("Works {}", self.reach), vec2(left + 18.0, foot), style);
    }

    fn draw_text(&self, canvas: &mut Canvas, area: Rect) {
        let capacity = |size: f32| ((area.h / (size * LINE_SPACING)) as usize).max(1);
        let lines_at = |size: f32| break_after_dashes(&self.text, TEXT.size(size), area.w);
        let fitting = TEXT_SIZES.into_iter().find(|&size| lines_at(size).len() <= capacity(size));
        let size = fitting.unwrap_or(TEXT_SIZES[TEXT_SIZES.len() - 1]);
        let mut lines = lines_at(size);
        if lines.len() > capacity(size) {
            lines.truncate(capacity(size) - 1);
            lines.push("… and more: copy it.".into());
        }
        let leading = size * LINE_SPACING;
        let top = area.center().y - leading * (lines.len() - 1) as f32 / 2.0;
        for (index, line) in lines.iter().enumerate() {
            canvas.text(line, vec2(area.x, top + index as f32 * leading), TEXT.size(size));
        }
    }
}

fn found_ways(host: &impl Host) -> FoundWays {
    let code = host.room().map(|room| room.code);
    (host.opened_port().address(), host.internet_address().address(), code)
}

fn break_after_dashes(text: &str, style: TextStyle, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for group in text.split_inclusive('-') {
        match lines.last_mut() {
            Some(line) if style.measure(&format!("{line}{group}")) <= width => *line += group,
            _ => lines.push(group.to_owned()),
        }
    }
    lines
}
