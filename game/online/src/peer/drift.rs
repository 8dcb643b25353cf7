//! Tells the player when the two games' clocks are too far apart for the match to keep its speed.

use std::time::Duration;

use hindsight_netcode::StutterCause;

use super::Peer;

/// The estimate of the drift takes about this long to settle, once it has become notable.
const DRIFT_WARNING_AFTER: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct DriftWarning {
    since: Option<Duration>,
    is_given: bool,
}

impl Peer {
    /// Tells the player, once, if the clocks stay too far apart for the game to keep its speed.
    pub(super) fn check_clock_drift(&mut self, now: Duration) {
        if self.stutter() != Some(StutterCause::ClockDrift) {
            self.drift_warning.since = None;
            return;
        }
        let since = *self.drift_warning.since.get_or_insert(now);
        if now >= since + DRIFT_WARNING_AFTER && !self.drift_warning.is_given {
            self.drift_warning.is_given = true;
            let drift = self.session_stats().clock_drift;
            self.notify(describe_drift(drift, self.rejoin.is_opponent_older));
        }
    }
}

/// `drift` is how much faster this side's clock seems to run.
fn describe_drift(drift: f64, is_opponent_older: bool) -> String {
    // That version stops its clock at its rollback limit, which looks the same from here.
    if is_opponent_older && drift > 0.0 {
        return "Your opponent's game keeps falling behind, which slows the match. It is an older \
                version, which does that if its rollback limit is too low; ask them to update."
            .into();
    }
    let percent = 100.0 * drift.abs();
    let way = if drift > 0.0 { "faster" } else { "slower" };
    format!(
        "Clock drift: this computer's clock runs about {percent:.0}% {way} than your opponent's, \
         so the game cannot keep its proper speed."
    )
}
