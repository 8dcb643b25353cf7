//! The sounds that have no event: a stock gained, and a crumple. They are found by comparing
//! confirmed frames, so each plays once and is never taken back.

use hindsight_data::sound::EffectId;
use hindsight_sim::data::{MatchData, Weight};
use hindsight_sim::{Frame, FullScene, Side};

use crate::command::{PlayEffect, Playback};
use crate::cues::{MAX_PAN, pan_at};

/// Confirmed frames that are further apart than this are a seek or another match, and make no sound.
const MAX_GAP: Frame = 30;
/// A stock is heard from the side of the screen that its meter is on.
const METER_PANS: [f32; 2] = [-MAX_PAN, MAX_PAN];

/// Whether a match went on from the confirmed frame `before` to `now`, and did not jump.
pub(crate) fn follows_on(before: Frame, now: Frame) -> bool {
    (before..=before.saturating_add(MAX_GAP)).contains(&now)
}

/// What is compared from one confirmed frame to the next.
#[derive(Clone, Copy)]
pub(crate) struct Snapshot {
    frame: Frame,
    stocks: [i32; 2],
    is_crumpling: [bool; 2],
}

impl Snapshot {
    pub(crate) fn of(data: &MatchData, confirmed: &FullScene) -> Snapshot {
        // Training refills the meter, which would chime after every move that spends any.
        let stock = if data.options.practice { 0 } else { data.system.stock };
        let stocks = |side: Side| confirmed.fighters[side].meter.checked_div(stock).unwrap_or(0);
        Snapshot {
            frame: confirmed.frame,
            stocks: Side::BOTH.map(stocks),
            is_crumpling: confirmed.is_crumpling,
        }
    }

    /// What to play on going from `before` to this, which was taken of `confirmed`.
    pub(crate) fn effects_since(
        self,
        before: Snapshot,
        confirmed: &FullScene,
        camera_x: f32,
    ) -> Vec<PlayEffect> {
        let mut effects = Vec::new();
        if !follows_on(before.frame, self.frame) {
            return effects;
        }
        let mut play = |effect, side, pan| {
            let playback = Playback { pan, ..Playback::default() };
            let shared = PlayEffect::shared(effect, Weight::Medium);
            effects.push(PlayEffect { owner: Some(side), playback, ..shared });
        };
        for side in Side::BOTH {
            if self.stocks[side] > before.stocks[side] {
                play(EffectId::Stock, side, METER_PANS[side]);
            }
            if self.is_crumpling[side] && !before.is_crumpling[side] {
                play(
                    EffectId::Crumple,
                    side,
                    pan_at(confirmed.fighters[side].position.x, camera_x),
                );
            }
        }
        effects
    }
}
