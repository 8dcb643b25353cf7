//! This side's input delay: what the player chose, what suits the link, and what their rollback limit
//! forces on them.

use std::time::Duration;

use hindsight_netcode::{LinkStats, MAX_INPUT_DELAY, MAX_ROLLBACK, min_delay, suggested_delay};
use hindsight_sim::FRAMES_PER_SECOND;

use super::Peer;
use crate::Delay;

/// A figure changes only once the link has asked for that for this long, which outlasts a spike.
const SETTLING_TIME: Duration = Duration::from_secs(4);
/// Until the lobby has timed this many round trips, the figures follow each new one.
const SETTLED_SAMPLES: u32 = 16;

/// A number of frames that does not flicker.
#[derive(Default)]
struct Debounced {
    frames: u32,
    /// Since when the link has asked for more, if `true`, or else for fewer.
    differs_since: Option<(Duration, bool)>,
}

impl Debounced {
    fn follow(&mut self, now: Duration, wanted: u32, at_once: bool) {
        if wanted == self.frames || at_once {
            *self = Self { frames: wanted, differs_since: None };
            return;
        }
        let is_more = wanted > self.frames;
        match self.differs_since {
            Some((since, was_more)) if was_more == is_more => {
                if now >= since + SETTLING_TIME {
                    *self = Self { frames: wanted, differs_since: None };
                }
            }
            _ => self.differs_since = Some((now, is_more)),
        }
    }
}

#[derive(Default)]
pub(super) struct InputDelay {
    /// What suits the link, if the rollback limit is no object.
    comfortable: Debounced,
    /// The least that the limit allows.
    least: Debounced,
    /// What the match under way is played at, unless that is less than `least`.
    chosen: u32,
    /// The player has changed the setting during a round.
    is_change_waiting: bool,
    /// The highest forced delay that the player has been told of.
    told: u32,
}

impl InputDelay {
    fn follow_link(&mut self, now: Duration, link: &LinkStats, limit: u32, at_once: bool) {
        self.comfortable.follow(
            now,
            suggested_delay(link, FRAMES_PER_SECOND, MAX_ROLLBACK),
            at_once,
        );
        self.least.follow(now, min_delay(link, FRAMES_PER_SECOND, limit), at_once);
    }

    fn choose(&mut self, delay: Delay) {
        self.chosen = self.frames_for(delay);
        self.is_change_waiting = false;
    }

    fn frames_for(&self, delay: Delay) -> u32 {
        match delay {
            Delay::Auto => self.comfortable.frames,
            Delay::Frames(frames) => frames.min(MAX_INPUT_DELAY),
        }
    }

    /// What a match that started now would be played at.
    fn at_start(&self, delay: Delay) -> u32 {
        self.frames_for(delay).max(self.least.frames)
    }

    fn in_force(&self) -> u32 {
        self.chosen.max(self.least.frames)
    }
}

impl Peer {
    /// Sets the input delay. During a round, it changes when that round has ended.
    pub fn set_delay(&mut self, delay: Delay) {
        self.settings.delay = delay;
        self.input_delay.is_change_waiting = true;
    }

    /// The delay that was asked for.
    pub fn delay(&self) -> Delay {
        self.settings.delay
    }

    /// The input delay that suits the link, and that [`Delay::Auto`] would start a match with.
    pub fn suggested_delay(&self) -> u32 {
        self.input_delay.at_start(Delay::Auto)
    }

    /// The input delay of the match under way, or else of one that would start now.
    pub fn input_delay(&self) -> u32 {
        match self.set.playing() {
            Some(playing) => playing.session.input_delay(),
            None => self.input_delay.at_start(self.settings.delay),
        }
    }

    /// How much of the latest match's input delay is there because the rollback limit is too low for
    /// the link.
    pub fn forced_delay(&self) -> u32 {
        let Some(latest) = self.set.latest() else { return 0 };
        latest.session.input_delay().saturating_sub(self.input_delay.chosen)
    }

    pub(super) fn update_input_delay(&mut self, now: Duration) {
        let link = self.link();
        let at_once = link.rtt_samples < SETTLED_SAMPLES && !self.set.is_playing();
        self.input_delay.follow_link(now, &link, self.settings.max_rollback, at_once);
        let Some(playing) = self.set.playing() else { return };
        if self.input_delay.is_change_waiting && playing.is_between_rounds() {
            self.input_delay.choose(self.settings.delay);
        }
        self.apply_input_delay();
    }

    /// Gives the match under way this side's settings, whether or not a round is being fought.
    pub(super) fn choose_input_delay(&mut self) {
        if self.set.is_playing() {
            self.input_delay.choose(self.settings.delay);
            self.apply_input_delay();
        }
    }

    /// Works the figures out again, for a new rollback limit.
    pub(super) fn reconsider_input_delay(&mut self) {
        let (now, link) = (self.clock.now(), self.link());
        self.input_delay.follow_link(now, &link, self.settings.max_rollback, true);
        self.input_delay.told = 0;
        self.choose_input_delay();
    }

    fn apply_input_delay(&mut self) {
        let (frames, wanted) = (self.input_delay.in_force(), self.input_delay.chosen);
        let limit = self.settings.max_rollback;
        if let Some(playing) = self.set.playing_mut() {
            playing.set_limits(frames, limit);
        }
        if frames > wanted.max(self.input_delay.told) {
            self.input_delay.told = frames;
            self.notify(format!(
                "A rollback limit of {limit} is too low for this connection, so your input delay is \
                 {frames}, not {wanted}."
            ));
        }
    }
}
