//! Agrees on the instant of the first tick. Times are seconds on this side's clock.
//!
//! Player one waits to hear that the peer is in the match, then counts down in every packet.

use super::packet::MAX_COUNTDOWN_MS;
use crate::Player;

/// Long enough for a dozen packets to carry the countdown.
const LEAD_IN_SECONDS: f64 = 0.2;

#[derive(Default)]
pub(super) struct Start {
    pub(super) at: Option<f64>,
    estimates: u32,
}

impl Start {
    /// Learns from a packet that arrived before the start. `running_for` is how long the peer has played.
    pub(super) fn hear(
        &mut self,
        player: Player,
        now: f64,
        round_trip: f64,
        countdown_ms: Option<u32>,
        running_for: Option<f64>,
    ) {
        match (player, countdown_ms, running_for) {
            (Player::One, ..) => {
                let longest = f64::from(MAX_COUNTDOWN_MS) / 1000.0;
                self.at.get_or_insert(now + (LEAD_IN_SECONDS + round_trip / 2.0).min(longest));
            }
            // Player one has begun, so the countdown was lost or misjudged.
            (Player::Two, _, Some(seconds)) => self.at = Some(now - seconds - round_trip / 2.0),
            (Player::Two, Some(countdown_ms), None) => {
                let estimate = now + f64::from(countdown_ms) / 1000.0 - round_trip / 2.0;
                self.estimates = self.estimates.saturating_add(1);
                let mean = self.at.get_or_insert(estimate);
                *mean += (estimate - *mean) / f64::from(self.estimates);
            }
            (Player::Two, None, None) => {}
        }
    }

    pub(super) fn countdown_ms(&self, player: Player, now: f64) -> Option<u32> {
        self.at
            .filter(|&at| player == Player::One && at > now)
            .map(|at| ((at - now) * 1000.0) as u32)
    }
}
