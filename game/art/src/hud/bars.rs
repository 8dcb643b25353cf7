//! One side's health bar.

use hindsight_data::look::Face;
use hindsight_sim::data::MatchData;
use hindsight_sim::{RoundPhase, Scene, Side};

use super::layout::{CLOCK_MARGIN, Half, PORTRAIT_MARGIN};
use super::slanted_bar::SlantedBar;
use crate::math::ramp;
use crate::theme::{AMBER, CREAM, GOLD, INK, PAPER, RED};
use crate::{Canvas, Color};

const HEALTH_INNER_X: f32 = CLOCK_MARGIN + 12.0;
const HEALTH_TOP: f32 = 34.0;
const HEALTH_BOTTOM: f32 = 64.0;
/// The last point of health is still this wide.
const MIN_HEALTH_WIDTH: f32 = 2.0;

/// Under this share, health turns red.
const LOW_HEALTH: f32 = 0.25;
/// The share of the bar that health refills by in a frame, as at the start of a round.
const REFILL_RATE: f32 = 0.04;
/// The trail of lost health flashes white for this many frames after a hit. It waits this long, and
/// then drains by this share of the bar in a frame.
const TRAIL_FLASH_FRAMES: f32 = 6.0;
const TRAIL_WAIT_FRAMES: f32 = 22.0;
const TRAIL_DRAIN_RATE: f32 = 0.009;

/// One side's real values, which its [`Bars`] animate toward. Shares run from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct BarValues {
    health: f32,
    wins: u8,
    /// The length of the combo that this side is being hit by.
    hits_taken: u16,
}

impl BarValues {
    pub(super) fn of(data: &MatchData, scene: &Scene, side: Side) -> Self {
        let fighter = &scene.fighters[side];
        let share = |value: i32, max: i32| (value as f32 / max.max(1) as f32).clamp(0.0, 1.0);
        Self {
            health: share(fighter.health, data.fighters[side].health),
            wins: scene.round.wins[side],
            hits_taken: if scene.round.phase == RoundPhase::Fight { fighter.combo_hits } else { 0 },
        }
    }

    /// The face that the portrait makes.
    fn face(self) -> Face {
        if self.health == 0.0 {
            Face::Out
        } else if self.hits_taken > 0 {
            Face::Pain
        } else if self.health < LOW_HEALTH {
            Face::Effort
        } else {
            Face::Calm
        }
    }
}

/// What one side's bars, portrait and round marks show.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bars {
    pub(super) health: f32,
    /// Where the red trail of recently lost health ends.
    trail: f32,
    hits_taken: u16,
    since_hit: f32,
    pub(super) wins: u8,
    pub(super) since_win: f32,
    pub(super) face: Face,
}

impl Bars {
    pub(super) fn new(values: BarValues) -> Self {
        let BarValues { health, wins, hits_taken } = values;
        Self {
            health,
            trail: health,
            hits_taken,
            since_hit: f32::MAX,
            wins,
            since_win: f32::MAX,
            face: Face::Calm,
        }
    }

    pub(super) fn update(&mut self, values: BarValues, frames: f32) {
        self.update_health(values, frames);
        self.since_win = if values.wins > self.wins { 0.0 } else { self.since_win + frames };
        self.wins = values.wins;
        self.face = values.face();
    }

    fn update_health(&mut self, values: BarValues, frames: f32) {
        let in_combo = values.hits_taken > 0;
        // The trail shows one combo's damage, so a new combo starts it again.
        if in_combo && (self.hits_taken == 0 || values.hits_taken < self.hits_taken) {
            self.trail = self.health;
        }
        self.hits_taken = values.hits_taken;
        self.since_hit = if values.health < self.health { 0.0 } else { self.since_hit + frames };
        if in_combo {
            // The trail never drains during a combo, however long the gap between its hits.
            self.since_hit = self.since_hit.min(TRAIL_WAIT_FRAMES / 2.0);
        }
        self.health = values.health.min(self.health + frames * REFILL_RATE);
        if self.since_hit > TRAIL_WAIT_FRAMES {
            self.trail -= frames * TRAIL_DRAIN_RATE;
        }
        self.trail = self.trail.max(self.health);
    }

    /// `pulse` swings from 0 to 1 and back.
    pub(super) fn draw_health(&self, canvas: &mut Canvas, half: Half, pulse: f32) {
        let bar = SlantedBar { half, top: HEALTH_TOP, bottom: HEALTH_BOTTOM };
        let (inner, outer) = (HEALTH_INNER_X, half.width - PORTRAIT_MARGIN);
        let x = |share: f32| inner + (outer - inner) * share;
        bar.draw_background(canvas, inner, outer, PAPER);
        if self.trail > self.health {
            let flash = ramp(self.since_hit, TRAIL_FLASH_FRAMES, 0.0);
            let color = RED.mix(Color::WHITE, flash * 0.8);
            bar.draw_fill(canvas, x(self.health), x(self.trail), [color, color.mix(INK, 0.35)]);
        }
        let colors = if self.health < LOW_HEALTH {
            [AMBER.mix(CREAM, pulse * 0.6), RED.mix(AMBER, 0.4)]
        } else if self.health < 1.0 {
            [GOLD, GOLD.mix(AMBER, 0.45)]
        } else {
            [CREAM, GOLD]
        };
        if self.health > 0.0 {
            bar.draw_fill(canvas, inner, x(self.health).max(inner + MIN_HEALTH_WIDTH), colors);
        }
    }
}
