//! The members as a table of standings, and as a narrow list in the order of play.

use hindsight_art::{Align, Canvas, Color, Paint, Rect, Vec2, vec2};
use hindsight_online::{Member, MemberId, PartyState};

use super::super::net_overlay::ping_color;
use super::status::Status;
use crate::ui::shapes::{panel, slanted_rect, tag};
use crate::ui::theme::*;
use crate::ui::{self, Ui};

const HEADER_HEIGHT: f32 = 38.0;
const ROW_PITCH: f32 = 46.0;
const ROW_GAP: f32 = 4.0;
const PADDING: f32 = 14.0;
/// The middles of the table's columns of figures, from its right edge.
const SETS_X: f32 = 194.0;
const MATCHES_X: f32 = 118.0;
const PING_X: f32 = 42.0;
const OWN_TAG_WIDTH: f32 = 44.0;
/// A shorter run of sets is not worth a mention.
const MIN_STREAK: u16 = 2;
pub(super) const LIST_PITCH: f32 = 34.0;

/// The standings: a row for each member, the best first, and one for each free place.
pub(super) struct Table<'a> {
    pub(super) state: &'a PartyState,
    pub(super) me: MemberId,
    /// Once the party is over there are no pings, no queue and no free places.
    pub(super) is_final: bool,
}

impl Table<'_> {
    pub(super) fn height(rows: usize) -> f32 {
        HEADER_HEIGHT + rows as f32 * ROW_PITCH + PADDING - ROW_GAP
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, ui: &Ui) {
        panel(canvas, area, GOLD);
        // With no column of pings, the others move up to the edge.
        let right =
            area.right() - PADDING + if self.is_final { MATCHES_X - PING_X - 10.0 } else { 0.0 };
        self.draw_header(canvas, area, right);
        let ranked = self.state.standings();
        let places = if self.is_final { 0 } else { self.state.rules.players.into() };
        for index in 0..ranked.len().max(places) {
            let top = area.y + HEADER_HEIGHT + index as f32 * ROW_PITCH;
            let row = Rect::new(area.x + PADDING, top, area.w - 2.0 * PADDING, ROW_PITCH - ROW_GAP);
            ui::slide(canvas, ui.entrance(2 + index), 40.0, |canvas| match ranked.get(index) {
                Some(member) => self.draw_row(canvas, member, rank(member, &ranked), row, right),
                None => draw_free_place(canvas, row),
            });
        }
    }

    fn draw_header(&self, canvas: &mut Canvas, area: Rect, right: f32) {
        let y = area.y + HEADER_HEIGHT / 2.0 + 2.0;
        let title = if self.is_final { "FINAL STANDINGS" } else { "STANDINGS" };
        canvas.text(title, vec2(area.x + PADDING + 6.0, y), CAPTION);
        let style = CAPTION.size(12.0).color(MUTED).align(Align::Center);
        canvas.text("SETS", vec2(right - SETS_X, y), style);
        canvas.text("WON-LOST", vec2(right - MATCHES_X, y), style);
        if !self.is_final {
            canvas.text("PING", vec2(right - PING_X, y), style);
        }
    }

    fn draw_row(
        &self,
        canvas: &mut Canvas,
        member: &Member,
        rank: Option<usize>,
        row: Rect,
        right: f32,
    ) {
        let status = Status::of(member, self.state);
        let is_me = member.id == self.me;
        draw_plate(canvas, row, Some(status).filter(|_| !self.is_final), is_me);
        let y = row.center().y;
        let rank_color = if rank == Some(1) { GOLD } else { MUTED };
        let rank = rank.map_or("–".into(), |rank| rank.to_string());
        canvas.text(&rank, vec2(row.x + 26.0, y), CENTERED.size(24.0).color(rank_color));

        let left = row.x + 50.0;
        let room = right - SETS_X - 26.0 - left;
        let mut notes = Vec::new();
        if !self.is_final {
            notes.push((status.words(), status.color()));
        }
        if member.standing.streak >= MIN_STREAK {
            notes.push((format!("{} IN A ROW", member.standing.streak), GREEN));
        }
        let name_y = if notes.is_empty() { y } else { y - 8.0 };
        let (color, room) = if is_me { (SUN, room - OWN_TAG_WIDTH) } else { (PAPER, room) };
        let width = canvas.text(&member.name, vec2(left, name_y), STRONG.color(color).fit(room));
        if is_me {
            tag(canvas, "YOU", vec2(left + width + OWN_TAG_WIDTH / 2.0 + 4.0, name_y), 11.0, GOLD);
        }
        let mut x = left;
        for (note, color) in notes {
            x += 12.0 + canvas.text(&note, vec2(x, y + 12.0), CAPTION.size(12.0).color(color));
        }

        let standing = member.standing;
        let sets = CENTERED.size(24.0).color(GOLD).fit(44.0);
        canvas.text(&standing.sets_won.to_string(), vec2(right - SETS_X, y), sets);
        let matches = format!("{} - {}", standing.wins, standing.losses);
        canvas.text(&matches, vec2(right - MATCHES_X, y), CENTERED.size(19.0).fit(76.0));
        if !self.is_final {
            draw_ping(canvas, member, vec2(right - PING_X, y), Align::Center);
        }
    }
}

/// A member's place, from 1. Those with the same results share one. Nobody has one before the first result.
fn rank(member: &Member, ranked: &[&Member]) -> Option<usize> {
    let results =
        |member: &Member| (member.standing.sets_won, member.standing.wins, member.standing.losses);
    let first_alike = ranked.iter().position(|other| results(other) == results(member))?;
    ranked.iter().any(|other| results(other) != (0, 0, 0)).then_some(first_alike + 1)
}

/// A row's background, in the colour of the side that its member plays.
fn draw_plate(canvas: &mut Canvas, row: Rect, status: Option<Status>, is_me: bool) {
    let tint = match status {
        Some(Status::Playing(side)) => SURFACE.mix(SIDES[side], 0.3),
        _ => SURFACE,
    };
    slanted_rect(canvas, row, Paint::horizontal(row.x, tint, row.right(), SURFACE.mix(INK, 0.35)));
    slanted_rect(canvas, Rect { w: 4.0, ..row }, if is_me { GOLD } else { EDGE });
}

fn draw_free_place(canvas: &mut Canvas, row: Rect) {
    slanted_rect(canvas, row, INK.fade(0.45));
    canvas.text("Free place", vec2(row.x + 50.0, row.center().y), BODY.size(16.0).color(FAINT));
}

/// Pings are to the host, who has none.
fn draw_ping(canvas: &mut Canvas, member: &Member, at: Vec2, align: Align) {
    let (text, color): (String, Color) = if member.id == MemberId::HOST {
        ("host".into(), CYAN)
    } else if member.is_silent {
        ("?".into(), RED)
    } else {
        (format!("{} ms", member.ping_ms), ping_color(member.ping_ms.into()))
    };
    canvas.text(&text, at, SMALL.color(color).align(align).fit(60.0));
}

/// The members in the order of play, downward from the top of `area`.
pub(super) fn draw_list(canvas: &mut Canvas, state: &PartyState, me: MemberId, area: Rect) {
    let mut members: Vec<&Member> = state.members.iter().collect();
    members.sort_by_key(|member| Status::of(member, state));
    for (index, member) in members.into_iter().enumerate() {
        let row = Rect { y: area.y + index as f32 * LIST_PITCH, h: LIST_PITCH - 3.0, ..area };
        let status = Status::of(member, state);
        draw_plate(canvas, row, Some(status), member.id == me);
        let y = row.center().y;
        let mark = match status {
            Status::Playing(side) => format!("P{}", side + 1),
            Status::Next => "NEXT".into(),
            Status::Queued(place) => place.to_string(),
            Status::Waiting | Status::Silent => "–".into(),
            Status::SittingOut => "OUT".into(),
        };
        canvas.text(&mark, vec2(row.x + 27.0, y), CENTERED.size(13.0).color(status.color()));
        let color = if member.id == me { SUN } else { PAPER };
        let name = STRONG.size(16.0).color(color).fit(row.w - 120.0);
        canvas.text(&member.name, vec2(row.x + 50.0, y), name);
        draw_ping(canvas, member, vec2(row.right() - 8.0, y), Align::Right);
    }
}
