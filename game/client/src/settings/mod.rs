//! What the player has chosen, as `settings.toml` keeps it.

mod store;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use hindsight_online::{DEFAULT_STUN_SERVERS, Delay};
use hindsight_sim::data::Options;
use serde::{Deserialize, Serialize};

use crate::input::Controls;
pub(crate) use store::Store;

pub(crate) const MAX_NAME: usize = 16;
pub(crate) const MAX_RECENT: usize = 5;
pub(crate) const MAX_DELAY: u8 = 10;
pub(crate) const DEAD_ZONES: RangeInclusive<u8> = 10..=90;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    /// While it is empty, the player goes by their side.
    pub(crate) name: String,
    pub(crate) video: Video,
    pub(crate) sound: Volumes,
    pub(crate) play: Play,
    pub(crate) online: Online,
    pub(crate) controls: Controls,
}

/// How much detail is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Quality {
    Low,
    High,
}

impl From<Quality> for hindsight_art::Quality {
    fn from(quality: Quality) -> Self {
        if quality == Quality::Low { Self::Low } else { Self::High }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Video {
    pub(crate) full_screen: bool,
    pub(crate) vsync: bool,
    /// Frames a second. Left out, it suits the machine.
    pub(crate) frame_limit: Option<u16>,
    pub(crate) quality: Quality,
    pub(crate) screen_shake: bool,
    pub(crate) flashes: bool,
    pub(crate) color_blind_boxes: bool,
}

impl Default for Video {
    fn default() -> Self {
        Video {
            full_screen: false,
            vsync: true,
            frame_limit: None,
            quality: Quality::High,
            screen_shake: true,
            flashes: true,
            color_blind_boxes: false,
        }
    }
}

/// In percent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Volumes {
    pub(crate) master: u8,
    pub(crate) effects: u8,
    pub(crate) music: u8,
}

impl Default for Volumes {
    fn default() -> Self {
        Volumes { master: 80, effects: 100, music: 70 }
    }
}

/// The match options last chosen. One that is left out follows `rules.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Play {
    pub(crate) fighter: Option<String>,
    pub(crate) rounds: Option<u8>,
    pub(crate) round_seconds: Option<u16>,
    pub(crate) one_button_specials: Option<bool>,
}

impl Play {
    pub(crate) fn options(&self, defaults: Options) -> Options {
        Options {
            rounds: self.rounds.unwrap_or(defaults.rounds),
            round_seconds: self.round_seconds.unwrap_or(defaults.round_seconds),
            shortcuts: self.one_button_specials.unwrap_or(defaults.shortcuts),
            ..defaults
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Online {
    /// In frames. Left out, it follows the ping.
    pub(crate) input_delay: Option<u8>,
    /// The port last hosted on.
    pub(crate) port: Option<u16>,
    /// The newest first.
    pub(crate) recent_addresses: Vec<String>,
    /// Whether a host lets them in.
    pub(crate) spectators: bool,
    /// The room server last used.
    pub(crate) server: String,
    /// With commas between them.
    pub(crate) stun_servers: String,
}

impl Default for Online {
    fn default() -> Self {
        Online {
            input_delay: None,
            port: None,
            recent_addresses: Vec::new(),
            spectators: true,
            server: String::new(),
            stun_servers: DEFAULT_STUN_SERVERS.into(),
        }
    }
}

impl Online {
    pub(crate) fn delay(&self) -> Delay {
        self.input_delay.map_or(Delay::Auto, |frames| Delay::Frames(frames.into()))
    }

    pub(crate) fn remember(&mut self, address: &str) {
        self.recent_addresses.retain(|known| !known.eq_ignore_ascii_case(address));
        self.recent_addresses.insert(0, address.into());
        self.recent_addresses.truncate(MAX_RECENT);
    }
}

impl Settings {
    /// Makes a hand-edited file's values usable, and says which numbers were out of range.
    fn repair(&mut self) -> Vec<String> {
        fn limit<T>(key: &str, value: Option<&mut T>, range: RangeInclusive<T>) -> Option<String>
        where
            T: Ord + Copy + std::fmt::Display,
        {
            let value = value.filter(|value| !range.contains(value))?;
            *value = (*value).clamp(*range.start(), *range.end());
            Some(format!(
                "{key} must be from {} to {}, so {value} is used",
                range.start(),
                range.end()
            ))
        }
        self.name = self.name.chars().filter(|c| !c.is_control()).take(MAX_NAME).collect();
        self.online.recent_addresses.truncate(MAX_RECENT);
        self.controls.complete();
        let Settings { video, sound, play, online, controls, .. } = self;
        let complaints = [
            limit("frame_limit", video.frame_limit.as_mut(), 15..=1000),
            limit("master", Some(&mut sound.master), 0..=100),
            limit("effects", Some(&mut sound.effects), 0..=100),
            limit("music", Some(&mut sound.music), 0..=100),
            limit("rounds", play.rounds.as_mut(), 1..=Options::MAX_ROUNDS),
            limit("round_seconds", play.round_seconds.as_mut(), 1..=Options::MAX_ROUND_SECONDS),
            limit("input_delay", online.input_delay.as_mut(), 0..=MAX_DELAY),
            limit("dead_zone", Some(&mut controls.dead_zone), DEAD_ZONES),
        ];
        complaints.into_iter().flatten().collect()
    }
}
