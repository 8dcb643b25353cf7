//! The names that 0.1.0 had for things that have since been renamed.

pub(crate) mod in_root {
    pub use hindsight_play::{LadderFight as Rung, Moment};
}

pub(crate) mod in_online {
    pub use hindsight_online::{
        AddressScope as Reach, DisconnectReason as Ending, FaultPlan as Trouble,
        JoinAddress as Invitation, ListedGame as Listed, LobbyPlayer as Seat,
        LookupStatus as Errand, Socket as Line, SpectatorClient as Onlooker,
        StutterCause as Stutter,
    };
    #[cfg(feature = "fuzzing")]
    pub use hindsight_online::{
        fuzz_announcement as fuzz_advert, fuzz_feed_header as fuzz_billing, fuzz_lobby,
    };
}
