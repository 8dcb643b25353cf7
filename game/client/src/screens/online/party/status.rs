//! Where each member stands in the rotation, in words.

use hindsight_art::Color;
use hindsight_online::{Member, MemberId, PartySet, PartyState, SetPhase};
use hindsight_sim::Side;

use crate::screens::tag_color;
use crate::ui::theme::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Playing(usize),
    /// With this many ahead of them.
    Queued(usize),
    /// They have just played, or there is nobody to play.
    Waiting,
    Silent,
    SittingOut,
}

impl Status {
    pub(super) fn of(member: &Member, state: &PartyState) -> Status {
        let place = state.queue.iter().position(|&id| id == member.id);
        match (state.side_of(member.id), place) {
            _ if member.is_silent => Status::Silent,
            (Some(side), _) => Status::Playing(side.index()),
            _ if member.is_sitting_out => Status::SittingOut,
            (None, Some(ahead)) if state.set.is_some() => Status::Queued(ahead),
            _ => Status::Waiting,
        }
    }

    pub(super) fn words(self) -> String {
        match self {
            Status::Playing(_) => "PLAYING".into(),
            Status::Queued(0) => "NEXT".into(),
            Status::Queued(1) => "2ND IN LINE".into(),
            Status::Queued(2) => "3RD IN LINE".into(),
            Status::Queued(ahead) => format!("{}TH IN LINE", ahead + 1),
            Status::Waiting => "WAITING".into(),
            Status::Silent => "NO ANSWER".into(),
            Status::SittingOut => "SITTING OUT".into(),
        }
    }

    pub(super) fn color(self) -> Color {
        match self {
            Status::Playing(side) => tag_color(Side::BOTH[side]),
            Status::Queued(0) => SUN,
            Status::Queued(_) | Status::Waiting => MUTED,
            Status::Silent => RED,
            Status::SittingOut => FAINT,
        }
    }
}

/// A player's name is still wanted for a moment after they have gone.
pub(super) fn name_of(id: MemberId, state: &PartyState) -> &str {
    state.member(id).map_or("Someone who left", |member| &member.name)
}

/// The side that has won the set, once it is over.
pub(super) fn set_winner(set: &PartySet) -> Option<Side> {
    let leader = Side::BOTH.into_iter().find(|&side| set.wins[side] > set.wins[side.other()]);
    leader.filter(|_| set.phase == SetPhase::Over)
}

/// Such as "direct, 32 ms", once the pair have connected.
pub(super) fn route_words(set: &PartySet) -> Option<String> {
    Some(format!("{}, {} ms", set.route?, set.ping_ms))
}

/// Who has waited longest, if anyone waits.
pub(super) fn next_up(state: &PartyState, me: MemberId) -> Option<String> {
    Some(match *state.queue.first()? {
        id if id == me => "You are next".into(),
        id => format!("Next: {}", name_of(id, state)),
    })
}

/// Why nobody plays.
pub(super) fn idle_words(state: &PartyState) -> &'static str {
    match (state.members.len(), state.queue.len()) {
        (0 | 1, _) => "Waiting for friends to join",
        (_, 0 | 1) => "Waiting for two who want to play",
        _ => "The next match is being set up",
    }
}
