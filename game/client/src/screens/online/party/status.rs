//! Where each member stands in the rotation, in words.

use hindsight_art::Color;
use hindsight_online::{Member, MemberId, PartySet, PartyState, Rotation, SetPhase};
use hindsight_sim::Side;

use crate::screens::tag_color;
use crate::ui::theme::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Playing(usize),
    /// They are sure to play in the next set.
    Next,
    /// At this place in the queue, from 1.
    Queued(usize),
    /// There is nobody to play.
    Waiting,
    Silent,
    SittingOut,
}

impl Status {
    pub(super) fn of(member: &Member, state: &PartyState) -> Status {
        let is_over = state.set.as_ref().is_some_and(|set| set.phase == SetPhase::Over);
        let side = state.side_of(member.id).filter(|_| !is_over);
        let ahead = waiting(state).position(|other| other.id == member.id);
        match (side, ahead.filter(|_| state.set.is_some()), state.rules.rotation) {
            _ if member.is_silent => Status::Silent,
            (Some(side), ..) => Status::Playing(side.index()),
            _ if member.is_sitting_out => Status::SittingOut,
            (_, None, _) => Status::Waiting,
            // Two who have met are passed over, so nobody is sure to be next.
            (_, Some(ahead), Rotation::RoundRobin) => Status::Queued(ahead + 1),
            // Once a set is over, its winner is back at the head of the queue.
            (_, Some(ahead), _) => match ahead.saturating_sub(is_over.into()) {
                0 => Status::Next,
                ahead => Status::Queued(ahead + 1),
            },
        }
    }

    pub(super) fn words(self) -> String {
        match self {
            Status::Playing(_) => "PLAYING".into(),
            Status::Next => "NEXT".into(),
            Status::Queued(1) => "1ST IN LINE".into(),
            Status::Queued(2) => "2ND IN LINE".into(),
            Status::Queued(3) => "3RD IN LINE".into(),
            Status::Queued(place) => format!("{place}TH IN LINE"),
            Status::Waiting => "WAITING".into(),
            Status::Silent => "NO ANSWER".into(),
            Status::SittingOut => "SITTING OUT".into(),
        }
    }

    pub(super) fn color(self) -> Color {
        match self {
            Status::Playing(side) => tag_color(Side::BOTH[side]),
            Status::Next => SUN,
            Status::Queued(_) | Status::Waiting => MUTED,
            Status::Silent => RED,
            Status::SittingOut => FAINT,
        }
    }
}

/// Those in the queue who can be called, the longest-waiting first.
fn waiting(state: &PartyState) -> impl Iterator<Item = &Member> {
    state.queue.iter().filter_map(|&id| state.member(id)).filter(|member| !member.is_silent)
}

/// A player's name is still wanted for a moment after they have gone.
pub(super) fn name_of(id: MemberId, state: &PartyState) -> &str {
    state.member(id).map_or("Someone who left", |member| &member.name)
}

/// Such as "direct, 32 ms", once the pair have connected.
pub(super) fn route_words(set: &PartySet) -> Option<String> {
    Some(format!("{}, {} ms", set.route?, set.ping_ms))
}

/// Who is next to be called, if anyone but the present pair waits.
pub(super) fn next_up(state: &PartyState, me: MemberId) -> Option<String> {
    let first = waiting(state).find(|member| state.side_of(member.id).is_none())?;
    Some(match (Status::of(first, state) == Status::Next, first.id == me) {
        (true, true) => "You are next".into(),
        (true, false) => format!("Next: {}", first.name),
        (false, true) => "You are first in line".into(),
        (false, false) => format!("First in line: {}", first.name),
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
