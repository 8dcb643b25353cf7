//! What a result does: to the set's score, to the standings, and to its players' places in the queue.

use std::time::Duration;

use hindsight_sim::{Outcome, Side};

use super::PartyHost;
use super::pairing::{Pairing, Phase};
use crate::party::news::Event;
use crate::party::{INTERMISSION, MemberId, Rotation, Standing};

/// One failure may be either player's doing. A member who is in this many in a row is the likely cause.
const MAX_FAILURES: u32 = 2;

impl PartyHost {
    /// Counts a match that was played to its end, and ends the set if that decides it.
    pub(super) fn count_match(&mut self, pairing: &mut Pairing, outcome: Outcome) {
        pairing.matches += 1;
        pairing.matches_in_set += 1;
        for member in pairing.players {
            if let Some(entry) = self.roster.get_mut(member) {
                entry.failures = 0;
            }
        }
        if let Outcome::Win(side) = outcome {
            pairing.wins[side] += 1;
            self.change_standing(pairing.players[side], |it| it.wins = it.wins.saturating_add(1));
            let loser = pairing.players[side.other()];
            self.change_standing(loser, |it| it.losses = it.losses.saturating_add(1));
        }
        // Draws use up matches too, or two who stood still would never give up their turn.
        let most_matches = 2 * self.rules.first_to - 1;
        let is_won = pairing.wins.iter().any(|&wins| wins >= self.rules.first_to);
        if is_won || pairing.matches_in_set >= most_matches {
            self.finish_set(pairing);
        }
    }

    fn finish_set(&mut self, pairing: &mut Pairing) {
        let leader =
            Side::BOTH.into_iter().find(|&side| pairing.wins[side] > pairing.wins[side.other()]);
        pairing.winner = leader;
        if let Some(side) = leader {
            let winner = pairing.players[side];
            self.change_standing(pairing.players[side.other()], |it| it.streak = 0);
            self.change_standing(winner, |it| {
                it.sets_won = it.sets_won.saturating_add(1);
                it.streak = it.streak.saturating_add(1);
            });
            let streak = self.roster.get(winner).map_or(0, |entry| entry.member.standing.streak);
            self.roster.announce(winner, Event::WonSet { streak });
        } else {
            self.roster.announce(MemberId::HOST, Event::LevelSet);
        }
        let stays = leader.filter(|_| self.rules.rotation == Rotation::WinnerStays);
        self.requeue(pairing, stays, INTERMISSION);
    }

    /// Ends a set that nobody has won. A player whose opponent is known to be the cause stays on.
    pub(super) fn abandon_set(&mut self, pairing: &mut Pairing) {
        pairing.interrupt(self.now);
        let is_at_fault = Side::BOTH
            .map(|side| pairing.is_at_fault[side] || !self.roster.can_play(pairing.players[side]));
        let stays = Side::BOTH.into_iter().find(|&it| !is_at_fault[it] && is_at_fault[it.other()]);
        let is_anyone_waiting = self.is_anyone_waiting();
        self.requeue(pairing, stays, Duration::ZERO);
        for side in Side::BOTH.into_iter().filter(|&side| Some(side) != stays) {
            let member = pairing.players[side];
            let Some(entry) = self.roster.get_mut(member) else { continue };
            if !is_anyone_waiting || entry.member.is_sitting_out {
                continue;
            }
            entry.failures += 1;
            if entry.failures >= MAX_FAILURES {
                self.sit_out(member, Event::CannotPlay);
            }
        }
    }

    /// Puts the one who `stays` at the front of the queue, and any other at the back.
    fn requeue(&mut self, pairing: &mut Pairing, stays: Option<Side>, intermission: Duration) {
        for side in Side::BOTH {
            let member = pairing.players[side];
            if self.roster.get(member).is_none_or(|entry| entry.member.is_sitting_out) {
                continue;
            }
            if Some(side) == stays && !pairing.is_at_fault[side] {
                self.queue.push_front(member);
            } else {
                self.queue.push_back(member);
            }
        }
        pairing.phase = Phase::Over { until: self.now + intermission };
    }

    fn change_standing(&mut self, member: MemberId, change: impl FnOnce(&mut Standing)) {
        if let Some(standing) = self.roster.standing_mut(member) {
            change(standing);
        }
    }
}
