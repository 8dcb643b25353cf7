//! The words of a match: the announcer's banners, and each side's combo count and call-outs.

use glam::{Affine2, Vec2, vec2};
use hindsight_sim::FighterScene;

use super::bars::Half;
use crate::curve::{ease_out, lerp, ramp};
use crate::theme::{AMBER, CREAM, GOLD, INK, MIST, lettering};
use crate::{Align, Canvas, Color, Paint};

/// How long a finished combo and a call-out stay, in frames.
const LINGER: f32 = 75.0;
const FADE: f32 = 12.0;
const EDGE: f32 = 40.0;

/// Large words across the middle of the screen.
#[derive(Clone, Debug)]
pub(super) struct Banner {
    pub(super) text: String,
    pub(super) small_print: Option<&'static str>,
    pub(super) size: f32,
    pub(super) colors: [Color; 2],
    /// Whether it slides in on a dark band, or slams down by itself.
    pub(super) banded: bool,
    pub(super) frames: f32,
    pub(super) age: f32,
}

impl Banner {
    /// Here x = 0 is the middle of the screen, and y = 0 the middle of the words.
    pub(super) fn draw(&self, canvas: &mut Canvas, half_width: f32) {
        let (arrival, exit) =
            (ease_out(ramp(self.age, 0.0, 11.0)), ramp(self.age, self.frames - 9.0, self.frames));
        let [top, bottom] = self.colors;
        let style =
            lettering(self.size).gradient(top, bottom).align(Align::Center).fit(half_width * 1.7);
        let place = if self.banded {
            let reach = self.size * 0.62 * arrival * (1.0 - exit);
            for way in [-1.0, 1.0] {
                let mut strip = |from: f32, to: f32, color: Color| {
                    let far = way * half_width;
                    let corners = [
                        (0.0, from, color),
                        (far, from, Color::CLEAR),
                        (far, to, Color::CLEAR),
                        (0.0, to, color),
                    ];
                    canvas.shaded_quad(corners.map(|(x, y, color)| (vec2(x, y), color)));
                };
                strip(-reach, reach, INK.fade(0.8));
                strip(-reach - 3.0, -reach, bottom.fade(1.0 - exit));
                strip(reach, reach + 3.0, bottom.fade(1.0 - exit));
            }
            Affine2::from_translation(
                Vec2::X
                    * ((arrival - 1.0 + exit * exit) * 420.0
                        + (self.age / self.frames - 0.5) * 24.0),
            )
        } else {
            let scale = lerp(2.0, 1.0, arrival) + self.age * 0.0012 + exit * 0.5;
            Affine2::from_scale_angle_translation(Vec2::splat(scale), -0.05, Vec2::ZERO)
        };
        canvas.faded(ramp(self.age, -1.0, 4.0) * (1.0 - exit), |canvas| {
            canvas.transformed(place, |canvas| {
                canvas.text(&self.text, Vec2::splat(self.size * 0.045), style.color(INK));
                canvas.text(&self.text, Vec2::ZERO, style);
            });
            if let Some(text) = self.small_print {
                let scale = lerp(2.0, 1.0, ease_out(ramp(self.age, 14.0, 24.0)))
                    * f32::from(self.age > 14.0);
                let style =
                    lettering(54.0).gradient(CREAM, AMBER).align(Align::Center).spacing(0.12);
                canvas.placed(Vec2::Y * (self.size * 0.62 + 42.0), scale, |canvas| {
                    canvas.text(text, Vec2::ZERO, style)
                });
            }
        });
    }
}

/// The combo that one side is doing, or has just done.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Combo {
    pub(super) hits: u16,
    damage: i32,
    since_hit: f32,
    since_end: f32,
}

impl Combo {
    pub(super) fn follow(&mut self, victim: &FighterScene, frames: f32) {
        self.since_hit += frames;
        self.since_end += frames;
        if victim.combo_hits >= 2 {
            if (victim.combo_hits, victim.combo_damage) != (self.hits, self.damage) {
                self.since_hit = 0.0;
            }
            (self.hits, self.damage, self.since_end) =
                (victim.combo_hits, victim.combo_damage, 0.0);
        } else if self.since_end > LINGER || victim.combo_hits == 1 {
            self.hits = 0;
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, half: Half) {
        const ROW: f32 = 196.0;
        if self.hits == 0 {
            return;
        }
        let (count, number, word) =
            (self.hits.to_string(), lettering(84.0).gradient(CREAM, AMBER), lettering(30.0));
        let (number_width, word_width) = (number.measure(&count) + 12.0, word.measure("HITS"));
        let outer = half.at(half.width - EDGE, ROW);
        let left =
            outer - Vec2::X * if half.outward < 0.0 { 0.0 } else { number_width + word_width };
        canvas.faded(ramp(self.since_end, LINGER, LINGER - FADE), |canvas| {
            let pop = lerp(1.5, 1.0, ease_out(ramp(self.since_hit, 0.0, 9.0)));
            let middle = left + Vec2::X * (number_width / 2.0 - 6.0);
            canvas.placed(middle, pop, |canvas| {
                canvas.text(&count, Vec2::ZERO, number.align(Align::Center))
            });
            canvas.text("HITS", left + vec2(number_width, 19.0), word);
            let style = lettering(18.0).color(GOLD.mix(MIST, 0.6)).align(half.align());
            canvas.text(&format!("{} DAMAGE", self.damage), outer + Vec2::Y * 50.0, style);
        });
    }
}

/// A word such as "Counter", on the side of whoever earned it.
#[derive(Clone, Copy, Debug)]
pub(super) struct CallOut {
    pub(super) text: &'static str,
    pub(super) color: Color,
    pub(super) age: f32,
}

impl CallOut {
    pub(super) fn is_over(&self) -> bool {
        self.age > LINGER
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, half: Half, row: usize) {
        let slide = (1.0 - ease_out(ramp(self.age, 0.0, 8.0))) * 160.0;
        let at = half.at(half.width - EDGE + slide, 282.0 + row as f32 * 35.0);
        let style = lettering(26.0)
            .gradient(self.color.mix(Color::WHITE, 0.6), self.color)
            .align(half.align())
            .spacing(0.03);
        let (inner, outer) =
            (at.x - half.outward * (style.measure(self.text) + 22.0), at.x + half.outward * EDGE);
        let plate = [
            vec2(outer, -15.0),
            vec2(inner, -15.0),
            vec2(inner + half.outward * 12.0, 15.0),
            vec2(outer, 15.0),
        ];
        canvas.faded(ramp(self.age, LINGER, LINGER - FADE), |canvas| {
            let paint = Paint::horizontal(outer, INK.fade(0.3), inner, INK.fade(0.95));
            canvas.convex(&plate.map(|corner| corner + Vec2::Y * at.y), paint);
            canvas.text(self.text, at, style);
        });
    }
}
