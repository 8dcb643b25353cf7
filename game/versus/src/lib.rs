//! A Hindsight match from lobby to result, with no window: the stable paths for other programs.
//!
//! This crate only re-exports. The code is in `hindsight-play` and `hindsight-online`, which are for
//! Hindsight's own crates, and whose other items may change between releases.

mod compat;

#[doc(hidden)]
pub use compat::in_root::*;
pub use hindsight_online::lab;
pub use hindsight_play::{
    Cpu, Cue, CueId, FightKind, Ladder, LadderFight, Level, LocalMatch, Match, MatchSetup,
    MatchStats, RenderFrame, SideStats, Skill, Urgency, WonRound, replay,
};

/// Online play with no window: a [`Peer`](online::Peer), a spectator and the room server.
pub mod online {
    pub use hindsight_online::{
        Activity, Address, AddressScope, Conditions, DEFAULT_PORT, DEFAULT_SERVER_PORT,
        DEFAULT_STUN_SERVERS, Delay, Destination, DisconnectReason, EndKind, Fault, FaultPlan,
        GameDetails, HISTORY_SAMPLES, JoinAddress, Limits, LinkStats, ListedGame, LobbyPlayer,
        LogLine, LookupStatus, MAX_DRIFT_PERCENT, MAX_INPUT_DELAY, MAX_ROLLBACK, MAX_SPECTATORS,
        MatchResult, NetReport, OnlineError, PRESETS, Peer, PeerSettings, PlannedFault, Preset,
        Report, RoomCode, RoomServer, RoomView, Route, Routes, Sample, Search, SessionStats,
        Socket, SpectatorClient, StutterCause, room_code, server_address,
    };

    #[doc(hidden)]
    pub use crate::compat::in_online::*;
}
