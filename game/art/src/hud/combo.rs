//! The combo counter: the hits and damage of the combo that one side is doing, or has just done.

use glam::{Vec2, vec2};
use hindsight_sim::FighterScene;

use super::layout::{Half, TEXT_MARGIN};
use super::{FADE_FRAMES, LINGER_FRAMES};
use crate::math::{ease_out, lerp, ramp};
use crate::theme::{AMBER, CREAM, GOLD, MIST, lettering};
use crate::{Align, Canvas};

/// One hit is not a combo.
const MIN_HITS: u16 = 2;
/// The middle of the number.
const ROW_Y: f32 = 222.0;
const NUMBER_SIZE: f32 = 80.0;
/// The word "HITS" follows the number after this gap, with the damage under it.
const WORD_SIZE: f32 = 34.0;
const WORD_GAP: f32 = 16.0;
const WORD_RISE: f32 = 11.0;
const DAMAGE_SIZE: f32 = 20.0;
const DAMAGE_DROP: f32 = 20.0;
/// On each hit the number jumps to this scale, and shrinks back over this many frames.
const POP_SCALE: f32 = 1.3;
const POP_FRAMES: f32 = 9.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ComboCounter {
    /// 0 while it is hidden.
    pub(super) hits: u16,
    damage: i32,
    since_hit: f32,
    since_end: f32,
}

impl ComboCounter {
    pub(super) fn update(&mut self, victim: &FighterScene, frames: f32) {
        self.since_hit += frames;
        self.since_end += frames;
        if victim.combo_hits >= MIN_HITS {
            if victim.combo_hits != self.hits || victim.combo_damage != self.damage {
                self.since_hit = 0.0;
            }
            self.hits = victim.combo_hits;
            self.damage = victim.combo_damage;
            self.since_end = 0.0;
        } else if self.since_end > LINGER_FRAMES || victim.combo_hits > 0 {
            // The old count is hidden as soon as a new hit lands, or it would seem to include that hit.
            self.hits = 0;
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, half: Half) {
        if self.hits == 0 {
            return;
        }
        let number = self.hits.to_string();
        let number_style = lettering(NUMBER_SIZE).gradient(CREAM, AMBER).align(Align::Center);
        let word_style = lettering(WORD_SIZE);
        let damage_style = lettering(DAMAGE_SIZE).color(GOLD.mix(MIST, 0.6));
        let damage = format!("{} DAMAGE", self.damage);

        // It reads from left to right on both sides, so it is not mirrored.
        let word_x = number_style.measure(&number) + WORD_GAP;
        let width = word_x + word_style.measure("HITS").max(damage_style.measure(&damage));
        let outer = half.at(half.width - TEXT_MARGIN, ROW_Y);
        let left = if half.is_left() { outer } else { outer - Vec2::X * width };
        let number_center = left + Vec2::X * (word_x / 2.0 - WORD_GAP / 2.0);

        let pop = lerp(POP_SCALE, 1.0, ease_out(ramp(self.since_hit, 0.0, POP_FRAMES)));
        canvas.faded(ramp(self.since_end, LINGER_FRAMES, LINGER_FRAMES - FADE_FRAMES), |canvas| {
            canvas.placed(number_center, pop, |canvas| {
                canvas.text(&number, Vec2::ZERO, number_style)
            });
            canvas.text("HITS", left + vec2(word_x, -WORD_RISE), word_style);
            canvas.text(&damage, left + vec2(word_x, DAMAGE_DROP), damage_style);
        });
    }
}
