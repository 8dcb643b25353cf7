//! One side's health, name, portrait, round marks and meter.
//!
//! Each is laid out for the left side, with x = 0 at the middle of the screen and x growing outward.

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::Face;

use crate::curve::{approach, ease_out, ramp};
use crate::figure::{Figure, Finish, Painter, Pose, Skeleton};
use crate::theme::{AMBER, BLUE, CREAM, CYAN, GOLD, INK, MIST, PAPER, RED, SLATE, lettering};
use crate::{Align, Canvas, Color, Paint};

/// Between the middle of the screen and a health bar.
const CLOCK_ROOM: f32 = 66.0;
/// Between a health bar and the edge of the HUD.
const PORTRAIT_ROOM: f32 = 112.0;
const HEALTH_ROWS: [f32; 2] = [34.0, 64.0];
const NAME_ROW: f32 = 88.0;
const METER_ROWS: [f32; 2] = [-38.0, -22.0];
const METER_LENGTH: f32 = 270.0;
/// How far the end of a bar leans, for each unit of its height.
const SLANT: f32 = 0.42;
/// Under this share, health turns red.
const DANGER: f32 = 0.25;
/// How long lost health stays on show after a combo, in frames.
const TRAIL_WAIT: f32 = 22.0;

/// One half of the HUD.
#[derive(Clone, Copy)]
pub(super) struct Half {
    /// -1 for the left, 1 for the right.
    pub(super) outward: f32,
    pub(super) width: f32,
}

impl Half {
    pub(super) fn at(self, x: f32, y: f32) -> Vec2 {
        vec2(x * self.outward, y)
    }

    /// For text that starts at the outer edge.
    pub(super) fn align(self) -> Align {
        if self.outward < 0.0 { Align::Left } else { Align::Right }
    }

    /// The part of a slanted bar between two values of x at its top, and two heights.
    fn slab(self, [from, to]: [f32; 2], [top, bottom]: [f32; 2], bar_top: f32) -> [Vec2; 4] {
        [(from, top), (to, top), (to, bottom), (from, bottom)]
            .map(|(x, y)| self.at(x - (y - bar_top) * SLANT, y))
    }

    fn trough(self, canvas: &mut Canvas, span: [f32; 2], rows: [f32; 2], rim: Color) {
        let corners = self.slab(span, rows, rows[0]);
        canvas.outline(&corners, 6.5, INK);
        canvas.outline(&corners, 4.5, rim);
        canvas.outline(&corners, 2.5, INK);
        canvas.convex(&corners, Paint::vertical(rows[0], INK, rows[1], SLATE));
    }

    fn fill(self, canvas: &mut Canvas, span: [f32; 2], rows: [f32; 2], [top, bottom]: [Color; 2]) {
        canvas.convex(
            &self.slab(span, rows, rows[0]),
            Paint::vertical(rows[0], top, rows[1], bottom),
        );
        let gloss = [rows[0], rows[0] + (rows[1] - rows[0]) * 0.36];
        canvas.convex(&self.slab(span, gloss, rows[0]), Color::WHITE.fade(0.34));
    }
}

/// What one side's bars show. Shares run from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bars {
    pub(super) health: f32,
    trail: f32,
    hits: u16,
    since_hit: f32,
    meter: f32,
    wins: u8,
    since_win: f32,
    face: Face,
}

/// The truth that [`Bars`] follow.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub(super) health: f32,
    pub(super) meter: f32,
    pub(super) wins: u8,
    /// In the combo that this side is suffering.
    pub(super) hits: u16,
}

impl Bars {
    pub(super) fn new(now: Standing) -> Self {
        let Standing { health, meter, wins, hits } = now;
        Self {
            health,
            trail: health,
            hits,
            since_hit: f32::MAX,
            meter,
            wins,
            since_win: f32::MAX,
            face: Face::Calm,
        }
    }

    pub(super) fn follow(&mut self, now: Standing, frames: f32) {
        // The trail shows one combo's damage.
        if now.hits > 0 && (self.hits == 0 || now.hits < self.hits) {
            self.trail = self.health;
        }
        self.hits = now.hits;
        self.since_hit = if now.health < self.health { 0.0 } else { self.since_hit + frames };
        if now.hits > 0 {
            self.since_hit = self.since_hit.min(TRAIL_WAIT / 2.0);
        }
        self.health = now.health.min(self.health + frames * 0.04);
        let drained = if self.since_hit > TRAIL_WAIT { frames * 0.009 } else { 0.0 };
        self.trail = (self.trail - drained).max(self.health);
        self.meter += (now.meter - self.meter) * approach(frames, 3.0);
        if (now.meter - self.meter).abs() < 0.004 {
            self.meter = now.meter;
        }
        self.since_win = if now.wins > self.wins { 0.0 } else { self.since_win + frames };
        self.wins = now.wins;
        self.face = match now {
            Standing { health: 0.0, .. } => Face::Out,
            Standing { hits: 1.., .. } => Face::Pain,
            Standing { health: ..DANGER, .. } => Face::Effort,
            _ => Face::Calm,
        };
    }

    /// `pulse` swings from 0 to 1 and back.
    pub(super) fn draw_health(&self, canvas: &mut Canvas, half: Half, pulse: f32) {
        let (start, end) = (CLOCK_ROOM + 12.0, half.width - PORTRAIT_ROOM);
        let x = |share: f32| start + (end - start) * share;
        half.trough(canvas, [start, end], HEALTH_ROWS, PAPER);
        if self.trail > self.health {
            let fresh = RED.mix(Color::WHITE, ramp(self.since_hit, 6.0, 0.0) * 0.8);
            half.fill(
                canvas,
                [x(self.health), x(self.trail)],
                HEALTH_ROWS,
                [fresh, fresh.mix(INK, 0.35)],
            );
        }
        let colors = match self.health {
            ..DANGER => [AMBER.mix(CREAM, pulse * 0.6), RED.mix(AMBER, 0.4)],
            ..1.0 => [GOLD, GOLD.mix(AMBER, 0.45)],
            _ => [CREAM, GOLD],
        };
        if self.health > 0.0 {
            // The last point of health is still a visible sliver.
            half.fill(canvas, [start, x(self.health).max(start + 2.0)], HEALTH_ROWS, colors);
        }
    }

    pub(super) fn draw_names(
        canvas: &mut Canvas,
        half: Half,
        fighter: &str,
        player: &str,
        rounds: u8,
    ) {
        let edge = half.width - PORTRAIT_ROOM - 8.0;
        let room = edge - CLOCK_ROOM - mark_step(rounds) * f32::from(rounds) - 24.0;
        let style = lettering(26.0)
            .align(half.align())
            .spacing(0.02)
            .fit(room * if player.is_empty() { 1.0 } else { 0.55 });
        let used = canvas.text(&fighter.to_uppercase(), half.at(edge, NAME_ROW), style) + 16.0;
        let style = lettering(17.0).color(MIST).align(half.align()).fit(room - used);
        canvas.text(player, half.at(edge - used, NAME_ROW + 3.0), style);
    }

    pub(super) fn draw_marks(&self, canvas: &mut Canvas, half: Half, rounds: u8) {
        for mark in 0..rounds {
            let center = half.at(CLOCK_ROOM + 14.0 + f32::from(mark) * mark_step(rounds), NAME_ROW);
            let arrival =
                if mark + 1 == self.wins { ease_out(ramp(self.since_win, 0.0, 18.0)) } else { 1.0 };
            let corners = diamond(center, mark_step(rounds) * 0.34 * (2.2 - 1.2 * arrival));
            canvas.outline(&corners, 2.5, INK);
            if mark < self.wins {
                canvas.convex(
                    &corners,
                    Paint::vertical(center.y - 9.0, CREAM, center.y + 9.0, AMBER),
                );
            } else {
                canvas.convex(&corners, MIST.mix(SLATE, 0.5));
                canvas.convex(&diamond(center, mark_step(rounds) * 0.26), SLATE);
            }
        }
    }

    pub(super) fn draw_portrait(
        &self,
        canvas: &mut Canvas,
        half: Half,
        figure: &Figure,
        finish: Finish,
    ) {
        let center = half.at(half.width - 62.0, 62.0);
        let (badge, color) = (diamond(center, 46.0), figure.energy[finish.palette].outer);
        canvas.outline(&badge, 6.0, INK);
        canvas.outline(&badge, 4.0, PAPER);
        canvas.outline(&badge, 2.0, INK);
        canvas.convex(
            &badge,
            Paint::vertical(20.0, color.mix(INK, 0.75), 108.0, color.mix(INK, 0.15)),
        );
        let tilt = if self.face == Face::Pain { -0.2 } else { 0.04 };
        let skeleton =
            Skeleton::new(&figure.build, &Pose { head: tilt, ..figure.posing(self.face) });
        let scale = vec2(-half.outward, -1.0) * 1.85 / (figure.build.size * figure.build.head);
        let place = Affine2::from_scale_angle_translation(
            scale,
            0.0,
            center + vec2(-half.outward * 3.0, 5.0),
        );
        canvas.transformed(place * Affine2::from_translation(-skeleton.face()), |canvas| {
            Painter::head(figure, &skeleton, finish, canvas.pixels_per_unit()).paint(canvas);
        });
    }

    /// Here y = 0 is the bottom of the screen.
    pub(super) fn draw_meter(&self, canvas: &mut Canvas, half: Half, pulse: f32) {
        let (end, full) = (half.width - 36.0, self.meter >= 1.0);
        let start = end - METER_LENGTH.min(half.width * 0.45);
        if full {
            let color = CYAN.fade(0.3 + 0.25 * pulse).additive();
            canvas.glow(
                half.at((start + end) / 2.0, METER_ROWS[0] + 8.0),
                vec2(METER_LENGTH * 0.75, 40.0),
                color,
            );
        }
        half.trough(
            canvas,
            [start, end],
            METER_ROWS,
            if full { CYAN } else { MIST.mix(SLATE, 0.4) },
        );
        let colors = if full {
            [CYAN.mix(Color::WHITE, pulse * 0.7), CYAN]
        } else {
            [BLUE.mix(CYAN, 0.3), BLUE]
        };
        if self.meter > 0.0 {
            half.fill(canvas, [end - (end - start) * self.meter, end], METER_ROWS, colors);
        }
        let style = if full {
            lettering(23.0).gradient(Color::WHITE, CYAN)
        } else {
            lettering(15.0).color(MIST)
        };
        let label = if full { "SUPER".into() } else { format!("{}%", (self.meter * 100.0) as u32) };
        canvas.text(
            &label,
            half.at(end, METER_ROWS[0] - if full { 20.0 } else { 17.0 }),
            style.align(half.align()).spacing(0.04),
        );
    }
}

fn mark_step(rounds: u8) -> f32 {
    if rounds > 4 { 17.0 } else { 28.0 }
}

fn diamond(center: Vec2, radius: f32) -> [Vec2; 4] {
    [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(|out| center + out * radius)
}
