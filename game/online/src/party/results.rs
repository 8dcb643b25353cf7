//! A member's list of the party's matches: the host's rulings, checked against what it saw itself.

use std::collections::VecDeque;

use super::messages::MatchRecord;
use crate::MatchResult;

/// More than a week of matches. After that the oldest are forgotten.
pub(super) const MAX_RESULTS: usize = 10_000;
/// How many of the newest matches a ruling and an own result can still be matched up for.
const RECENT: usize = 8;

const UNCONFIRMED: &str =
    "The host did not hear the end of that match from both players, so it does not count.";
const DISAGREEMENT: &str =
    "The host's result of that match is not the one that your game computed.";

/// How a match came out on this side.
pub(super) struct OwnResult {
    pub(super) seed: u64,
    pub(super) result: MatchResult,
    pub(super) was_played: bool,
}

#[derive(Default)]
pub(super) struct Results {
    pub(super) list: Vec<MatchResult>,
    /// The seeds of the newest in `list`, oldest first.
    recent_seeds: VecDeque<u64>,
    /// Own results that came before their ruling.
    unruled: VecDeque<OwnResult>,
    last_number: u32,
    pub(super) decided: u32,
    /// How many rulings have come.
    pub(super) ruled: usize,
    /// The matches whose end this side has computed itself, and found the same as the host's.
    pub(super) agreements: u32,
    /// The matches that came out otherwise here.
    pub(super) disagreements: u32,
    pub(super) notice: Option<&'static str>,
}

impl Results {
    pub(super) fn add_ruling(&mut self, record: MatchRecord) {
        // A member who connects again is sent them all again.
        if record.number <= self.last_number {
            return;
        }
        self.last_number = record.number;
        self.ruled += 1;
        let MatchRecord { seed, players, frames, winner, checksum, .. } = record;
        self.push(
            seed,
            MatchResult { players, frames, winner, checksum, replay: None, referee: None },
        );
        if let Some(index) = self.unruled.iter().position(|own| own.seed == seed)
            && let Some(own) = self.unruled.remove(index)
        {
            self.add_own(own);
        }
        // Any other that this side has played ended before the host saw it begin.
        if self.unruled.iter().any(|own| own.was_played && own.result.winner.is_some()) {
            self.notice = Some(UNCONFIRMED);
        }
        self.unruled.retain(|own| !own.was_played);
    }

    fn push(&mut self, seed: u64, result: MatchResult) {
        if self.list.len() == MAX_RESULTS {
            self.list.remove(0);
        }
        if self.recent_seeds.len() == RECENT {
            self.recent_seeds.pop_front();
        }
        self.decided = self.decided.saturating_add(result.winner.is_some().into());
        self.recent_seeds.push_back(seed);
        self.list.push(result);
    }

    pub(super) fn add_own(&mut self, own: OwnResult) {
        let Some(age) = self.recent_seeds.iter().rev().position(|&seed| seed == own.seed) else {
            if self.unruled.len() == RECENT {
                self.unruled.pop_front();
            }
            return self.unruled.push_back(own);
        };
        let index = self.list.len() - 1 - age;
        let (ruled, seen) = (&mut self.list[index], own.result);
        ruled.replay = seen.replay;
        // This side did not see the end, so it has nothing to compare.
        if seen.winner.is_none() {
            return;
        }
        // If a player dies during the win pose, each side runs the rest from its own last frame, and
        // the last presses that only one of them has had are still in its state.
        let is_same_state = ruled.checksum == seen.checksum || own.was_played;
        let is_same = ruled.players == seen.players
            && ruled.winner == seen.winner
            && ruled.frames == seen.frames
            && is_same_state;
        if is_same {
            self.agreements += 1;
        } else if ruled.winner.is_none() {
            self.notice = Some(UNCONFIRMED);
        } else {
            log::info!("party: the host ruled {ruled:?}, and this side had {:?}", seen.winner);
            self.disagreements += 1;
            self.notice = Some(DISAGREEMENT);
        }
    }

    /// Whether this side has played a match that the host has not ruled on.
    pub(super) fn awaits_ruling(&self) -> bool {
        self.unruled.back().is_some_and(|own| own.was_played && own.result.frames > 0)
    }

    /// The host has started again, and numbers its matches from 1.
    pub(super) fn change_host(&mut self) {
        self.keep_unruled();
        self.last_number = 0;
    }

    pub(super) fn has_ruling_on(&self, seed: u64) -> bool {
        self.recent_seeds.contains(&seed)
    }

    /// No ruling will come, so this side's last match stands as it saw it.
    pub(super) fn keep_unruled(&mut self) {
        let Self { ruled, agreements, disagreements, .. } = self;
        log::info!(
            "party: of {ruled} rulings, {agreements} were confirmed, {disagreements} differed"
        );
        if self.awaits_ruling()
            && let Some(own) = self.unruled.pop_back()
        {
            self.push(own.seed, own.result);
        }
    }
}
