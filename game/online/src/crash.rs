//! Tells an opponent that this game has panicked.
//!
//! It is a message and no goodbye, so the opponent keeps the player's seat until the timeout.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use hindsight_sim::Input;

use crate::Participant;

/// Long enough for a lost message to be sent again a few times.
const LINGER: Duration = Duration::from_secs(1);

/// Sends the news, if there is an opponent. `now` is the time on the participant's clock.
pub fn announce(participant: &mut impl Participant, now: Duration) {
    // The first panic may have left it in any state. A second must not abort the process, which has
    // yet to finish the replay.
    _ = panic::catch_unwind(AssertUnwindSafe(|| {
        if !participant.begin_crash_notice() {
            return;
        }
        let waiter = participant.waiter();
        let began = Instant::now();
        while began.elapsed() < LINGER {
            participant.update(now + began.elapsed(), |_| Input::NEUTRAL);
            waiter.wait(participant.poll_timeout().saturating_sub(now + began.elapsed()));
        }
    }));
}
