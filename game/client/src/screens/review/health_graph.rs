//! Both fighters' health over the whole match, one round after another, with the turning points
//! marked.

use hindsight_art::{Align, Canvas, Paint, Rect, Vec2, vec2};
use hindsight_review::RoundFigures;
use hindsight_sim::{FRAMES_PER_SECOND, Frame, Outcome, Side};

use super::analysis::{Summary, TurningPoint};
use crate::screens::tag_color;
use crate::ui::shapes::{panel, slanted_rect};
use crate::ui::theme::*;

const AREA: Rect = Rect::new(48.0, 100.0, 1184.0, 172.0);
/// The lines. The legend is to the left of them, the rounds' names above and the markers below.
const PLOT: Rect = Rect::new(216.0, 134.0, 996.0, 100.0);
const LEGEND_X: f32 = 66.0;
const LEGEND_WIDTH: f32 = 122.0;
const ROUND_GAP: f32 = 14.0;
/// A shorter round is given the room of one this long, so that its name fits.
const MIN_ROUND_FRAMES: Frame = 10 * FRAMES_PER_SECOND;
/// A round that has less room than this shows only its number.
const MIN_NAMED_WIDTH: f32 = 150.0;
const MARKER_Y: f32 = 254.0;
const MARKER_RADIUS: f32 = 12.0;

pub(super) struct HealthGraph<'a> {
    pub(super) summary: &'a Summary,
    pub(super) points: &'a [TurningPoint],
}

impl HealthGraph<'_> {
    /// The index of the turning point whose marker is at `point`.
    pub(super) fn marker_at(&self, point: Vec2) -> Option<usize> {
        self.markers().iter().position(|marker| marker.distance(point) <= MARKER_RADIUS)
    }

    /// Draws it on the page. The marker of the turning point at `chosen` is lit.
    pub(super) fn draw(&self, canvas: &mut Canvas, chosen: Option<usize>) {
        panel(canvas, AREA, RED);
        self.draw_legend(canvas);
        for (round, area) in self.rounds() {
            self.draw_round(canvas, round, area);
        }
        for (index, (point, marker)) in self.points.iter().zip(self.markers()).enumerate() {
            let color = if chosen == Some(index) { GOLD } else { MUTED };
            let x = self.x_of(point.finding.frame);
            let line = [vec2(x, PLOT.y), vec2(x, PLOT.bottom()), marker];
            canvas.stroke(&line, if chosen == Some(index) { 3.0 } else { 1.0 }, color);
            canvas.circle(marker, MARKER_RADIUS, color);
            canvas.text(&(index + 1).to_string(), marker, CENTERED.size(16.0).color(INK));
        }
    }

    /// Each round with its part of the plot, which is as wide as the round was long.
    fn rounds(&self) -> Vec<(&RoundFigures, Rect)> {
        let rounds = &self.summary.figures.rounds;
        let room = |round: &RoundFigures| length(round).max(MIN_ROUND_FRAMES) as f32;
        let total: f32 = rounds.iter().map(room).sum();
        // Draws can make a match of any number of rounds.
        let gap = ROUND_GAP.min(PLOT.w / 4.0 / rounds.len() as f32);
        let width = PLOT.w - gap * rounds.len().saturating_sub(1) as f32;
        let mut x = PLOT.x;
        let mut areas = Vec::new();
        for round in rounds {
            let area = Rect { x, w: width * room(round) / total, ..PLOT };
            x = area.right() + gap;
            areas.push((round, area));
        }
        areas
    }

    fn x_of(&self, frame: Frame) -> f32 {
        let round = self.rounds().into_iter().rfind(|(round, _)| round.first_frame <= frame);
        round.map_or(PLOT.x, |(round, area)| x_in(round, area, frame))
    }

    /// The middle of each marker. Those that would overlap move apart.
    fn markers(&self) -> Vec<Vec2> {
        const PITCH: f32 = 2.0 * MARKER_RADIUS + 2.0;
        let mut in_time: Vec<usize> = (0..self.points.len()).collect();
        in_time.sort_by_key(|&index| self.points[index].finding.frame);
        let mut markers = vec![Vec2::ZERO; in_time.len()];
        let mut least = PLOT.x;
        for (order, &index) in in_time.iter().enumerate() {
            let most = PLOT.right() - (in_time.len() - 1 - order) as f32 * PITCH;
            let x = self.x_of(self.points[index].finding.frame).max(least).min(most);
            markers[index] = vec2(x, MARKER_Y);
            least = x + PITCH;
        }
        markers
    }

    fn draw_legend(&self, canvas: &mut Canvas) {
        let source = &self.summary.source;
        canvas.text("HEALTH", vec2(LEGEND_X, AREA.y + 20.0), CAPTION);
        for (side, y) in source.left_to_right().into_iter().zip([154.0, 204.0]) {
            let color = tag_color(source.place(side));
            slanted_rect(canvas, Rect::new(LEGEND_X, y - 9.0, 5.0, 38.0), color);
            let name = LABEL.size(19.0).color(color).fit(LEGEND_WIDTH);
            canvas.text(source.subject(side), vec2(LEGEND_X + 16.0, y), name);
            let fighter = SMALL.fit(LEGEND_WIDTH);
            canvas.text(source.fighter_name(side), vec2(LEGEND_X + 14.0, y + 21.0), fighter);
        }
        if !self.points.is_empty() {
            canvas.text("Turning points", vec2(LEGEND_X, MARKER_Y), SMALL);
        }
    }

    fn draw_round(&self, canvas: &mut Canvas, round: &RoundFigures, area: Rect) {
        canvas.tile(area, INK);
        canvas.tile(Rect { y: area.center().y, h: 1.0, ..area }, SURFACE);
        self.draw_round_name(canvas, round, area);
        for side in Side::BOTH {
            let color = tag_color(self.summary.source.place(side));
            let line = self.health_line(round, area, side);
            for level in line.chunks_exact(2) {
                let under = Rect::between(level[0], vec2(level[1].x, area.bottom()));
                let fade =
                    Paint::vertical(area.y, color.fade(0.2), area.bottom(), color.fade(0.04));
                canvas.tile(under, fade);
            }
            for pair in line.windows(2) {
                canvas.rect(Rect::between(pair[0], pair[1]).inset(-1.25), color);
            }
        }
    }

    fn draw_round_name(&self, canvas: &mut Canvas, round: &RoundFigures, area: Rect) {
        let source = &self.summary.source;
        let y = area.y - 14.0;
        if area.w < MIN_NAMED_WIDTH {
            canvas.text(&round.number.to_string(), vec2(area.x, y), SMALL.fit(area.w));
            return;
        }
        let used = canvas.text(&format!("Round {}", round.number), vec2(area.x, y), SMALL);
        let (result, color) = match round.winner {
            Some(Outcome::Win(side)) => {
                (format!("{} won", source.subject(side)), tag_color(source.place(side)))
            }
            Some(Outcome::Draw) => ("Draw".into(), MUTED),
            None => ("Unfinished".into(), MUTED),
        };
        let style = SMALL.color(color).align(Align::Right).fit(area.w - used - 12.0);
        canvas.text(&result, vec2(area.right(), y), style);
    }

    /// The two ends of each level stretch of a side's health, in order.
    fn health_line(&self, round: &RoundFigures, area: Rect, side: Side) -> Vec<Vec2> {
        let full = self.summary.figures.side(side).full_health.max(1) as f32;
        // Equal healths would hide one line under the other.
        let inset = [2.0, 5.0][side];
        let mut line: Vec<Vec2> = Vec::new();
        for level in round.health.chunk_by(|a, b| a.health[side] == b.health[side]) {
            let share = (level[0].health[side] as f32 / full).clamp(0.0, 1.0);
            let x = x_in(round, area, level[0].frame);
            let y = area.bottom() - share * (area.h - inset);
            if let Some(last_end) = line.last_mut() {
                last_end.x = x;
            }
            line.extend([vec2(x, y), vec2(area.right(), y)]);
        }
        line
    }
}

fn length(round: &RoundFigures) -> Frame {
    round.last_frame - round.first_frame
}

fn x_in(round: &RoundFigures, area: Rect, frame: Frame) -> f32 {
    let share = frame.saturating_sub(round.first_frame) as f32 / length(round).max(1) as f32;
    area.x + area.w * share.min(1.0)
}
