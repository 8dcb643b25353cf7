//! What the player has chosen, as `settings.toml` keeps it.

use std::ops::RangeInclusive;

use hindsight_data::{MAX_NAME_CHARS, safe_characters};
use hindsight_online::{
    DEFAULT_STUN_SERVERS, Delay, MAX_INPUT_DELAY, PARTY_SIZES, PartyRules, PeerSettings, Rotation,
    SET_LENGTHS, ScreenSide,
};
use hindsight_play::{MatchSetup, Skill};
use hindsight_sim::Side;
use hindsight_sim::data::Options;
use serde::{Deserialize, Serialize};

use crate::{Controls, Home};

/// How many addresses the Join screen offers again.
pub const MAX_RECENT: usize = 5;
/// The most frames of input delay.
pub const MAX_DELAY: u8 = MAX_INPUT_DELAY as u8;
/// The range of a stick's dead zone, in percent.
pub const DEAD_ZONES: RangeInclusive<u8> = 10..=90;
/// The frame limits that a file may ask for, in frames a second.
const FRAME_LIMITS: RangeInclusive<u16> = 4..=1000;
const PERCENT: RangeInclusive<u8> = 0..=100;

/// The whole of `settings.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The player's name. While it is empty, they are named for their side.
    pub name: String,
    /// The `[video]` table.
    pub video: Video,
    /// The `[sound]` table.
    pub sound: Volumes,
    /// The `[play]` table.
    pub play: Play,
    /// The `[online]` table.
    pub online: Online,
    /// The `[controls]` table.
    pub controls: Controls,
}

/// How much detail is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// For machines with no graphics card.
    Low,
    /// All the scenery and effects.
    High,
}

/// The window, and what is drawn in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Video {
    /// Whether the window fills the screen.
    pub full_screen: bool,
    /// Whether frames wait for the display's refresh.
    pub vsync: bool,
    /// The most frames a second. Left out, it suits the machine.
    pub frame_limit: Option<u16>,
    /// How much detail is drawn.
    pub quality: Quality,
    /// Whether heavy hits shake the camera.
    pub screen_shake: bool,
    /// Whether the whole screen may flash.
    pub flashes: bool,
    /// Whether hit and hurt boxes use colours that do not rely on red and green.
    pub color_blind_boxes: bool,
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

/// The volumes, in percent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volumes {
    /// Scales the other two.
    pub master: u8,
    /// Hits, voices and menus.
    pub effects: u8,
    /// The music of stages and menus.
    pub music: u8,
}

impl Default for Volumes {
    fn default() -> Self {
        Volumes { master: 80, effects: 100, music: 70 }
    }
}

/// The match options last chosen. One that is left out follows `rules.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Play {
    /// The id of the fighter last played.
    pub fighter: Option<String>,
    /// The colours last worn, from 0.
    pub palette: u8,
    /// Rounds needed to win.
    pub rounds: Option<u8>,
    /// A round's length.
    pub round_seconds: Option<u16>,
    /// Whether a direction and Special gives a special move.
    pub one_button_specials: Option<bool>,
    /// The level last chosen for a CPU. Left out, it is the one for a first match.
    pub cpu_level: Option<Skill>,
}

impl Play {
    /// `defaults`, with these choices over them.
    pub fn options(&self, defaults: Options) -> Options {
        Options {
            rounds: self.rounds.unwrap_or(defaults.rounds),
            round_seconds: self.round_seconds.unwrap_or(defaults.round_seconds),
            shortcuts: self.one_button_specials.unwrap_or(defaults.shortcuts),
            ..defaults
        }
    }
}

/// What the online screens remember.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Online {
    /// The input delay, in frames. Left out, it follows the ping.
    pub input_delay: Option<u8>,
    /// Where the player stands on their own screen. Left out, a host is on the left.
    pub side: Option<ScreenSide>,
    /// Whether a host hides each player's fighter from the other until both are ready.
    pub blind_pick: bool,
    /// The port last hosted on.
    pub port: Option<u16>,
    /// The addresses last joined, the newest first.
    pub recent_addresses: Vec<String>,
    /// The most members of a party that the player hosts.
    pub players: u8,
    /// Who plays next in it.
    pub rotation: Rotation,
    /// The wins that take a set in it.
    pub first_to: u8,
    /// Whether a host lets spectators in.
    pub spectators: bool,
    /// Whether what other players write is shown.
    pub chat: bool,
    /// The room server last used.
    pub server: String,
    /// The STUN servers to ask, with commas between them.
    pub stun_servers: String,
}

impl Default for Online {
    fn default() -> Self {
        let party = PartyRules::default();
        Online {
            input_delay: None,
            side: None,
            blind_pick: false,
            port: None,
            recent_addresses: Vec::new(),
            players: party.players,
            rotation: party.rotation,
            first_to: party.first_to,
            spectators: true,
            chat: true,
            server: String::new(),
            stun_servers: DEFAULT_STUN_SERVERS.into(),
        }
    }
}

impl Online {
    /// The input delay to ask for.
    pub fn delay(&self) -> Delay {
        self.input_delay.map_or(Delay::Auto, |frames| Delay::Frames(frames.into()))
    }

    /// The rules of a party that the player hosts.
    pub fn party_rules(&self) -> PartyRules {
        let mut rules = PartyRules::default();
        rules.players = self.players;
        rules.rotation = self.rotation;
        rules.first_to = self.first_to;
        rules.blind_pick = self.blind_pick;
        rules
    }

    /// Puts `address` first among the recent ones.
    pub fn remember(&mut self, address: &str) {
        self.recent_addresses.retain(|known| !known.eq_ignore_ascii_case(address));
        self.recent_addresses.insert(0, address.into());
        self.recent_addresses.truncate(MAX_RECENT);
    }
}

impl Settings {
    /// How this player hosts, joins and watches. The menus and the command line both start from it.
    pub fn peer_settings(&self, home: &Home) -> PeerSettings {
        let mut peer = PeerSettings::default();
        peer.name = self.name.clone();
        peer.input_style = self.controls.player(Side::P1).input_style();
        peer.delay = self.online.delay();
        peer.palette = self.play.palette;
        peer.screen_side = self.online.side;
        peer.blind_pick = self.online.blind_pick;
        peer.allows_spectators = self.online.spectators;
        peer.prints_chat = self.online.chat;
        peer.replays = Some(home.replays.clone());
        peer.logs = Some(home.logs.clone());
        peer.seats = Some(home.logs.with_file_name("seats"));
        peer
    }

    /// Makes a hand-edited file's values usable, and says which numbers were out of range.
    pub(crate) fn repair(&mut self) -> Vec<String> {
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
        self.name = safe_characters(&self.name).take(MAX_NAME_CHARS).collect();
        self.online.recent_addresses.truncate(MAX_RECENT);
        self.controls.complete();
        let Settings { video, sound, play, online, controls, .. } = self;
        let complaints = [
            limit("frame_limit", video.frame_limit.as_mut(), FRAME_LIMITS),
            limit("master", Some(&mut sound.master), PERCENT),
            limit("effects", Some(&mut sound.effects), PERCENT),
            limit("music", Some(&mut sound.music), PERCENT),
            limit("palette", Some(&mut play.palette), 0..=MatchSetup::PALETTES - 1),
            limit("rounds", play.rounds.as_mut(), Options::ROUNDS),
            limit("round_seconds", play.round_seconds.as_mut(), Options::ROUND_SECONDS),
            limit("input_delay", online.input_delay.as_mut(), 0..=MAX_DELAY),
            limit("players", Some(&mut online.players), PARTY_SIZES),
            limit("first_to", Some(&mut online.first_to), SET_LENGTHS),
            limit("dead_zone", Some(&mut controls.dead_zone), DEAD_ZONES),
        ];
        complaints.into_iter().flatten().collect()
    }
}
