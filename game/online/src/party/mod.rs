//! A party: up to eight members, of whom two play while the rest watch.

mod state;

pub use self::state::{
    Member, MemberId, PARTY_SIZES, PartyRoute, PartyRules, PartySet, PartyState, Rotation,
    SET_LENGTHS, SetPhase, Standing,
};
