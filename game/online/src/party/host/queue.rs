//! Who waits for a turn, and who plays next.

use std::collections::BTreeSet;

use crate::party::{MemberId, Rotation};

#[derive(Default)]
pub(super) struct Queue {
    /// The longest-waiting first.
    waiting: Vec<MemberId>,
    /// The pairs who have met in this round of a round robin, each with the lower id first.
    met: BTreeSet<[MemberId; 2]>,
}

impl Queue {
    pub(super) fn waiting(&self) -> &[MemberId] {
        &self.waiting
    }

    /// Whoever is waiting already keeps their place.
    pub(super) fn push_back(&mut self, member: MemberId) {
        if !self.waiting.contains(&member) {
            self.waiting.push(member);
        }
    }

    pub(super) fn push_front(&mut self, member: MemberId) {
        self.remove(member);
        self.waiting.insert(0, member);
    }

    pub(super) fn remove(&mut self, member: MemberId) {
        self.waiting.retain(|&waiting| waiting != member);
    }

    /// The two who should play next, of those who are `present`. The others keep their places.
    pub(super) fn next_pair(
        &mut self,
        rotation: Rotation,
        present: impl Fn(MemberId) -> bool,
    ) -> Option<[MemberId; 2]> {
        let waiting: Vec<MemberId> =
            self.waiting.iter().copied().filter(|&member| present(member)).collect();
        // In order of how far back in the queue the second of the two is.
        let mut pairs = Vec::new();
        for (place, &second) in waiting.iter().enumerate() {
            pairs.extend(waiting[..place].iter().map(|&first| [first, second]));
        }
        let first_two = *pairs.first()?;
        let unmet = pairs.iter().copied().find(|&pair| !self.met.contains(&sorted(pair)));
        // A round has only so many sets, or someone who kept joining anew would play in them all.
        let is_round_under_way = self.met.len() < pairs.len();
        match (rotation, unmet) {
            (Rotation::RoundRobin, Some(pair)) if is_round_under_way => Some(pair),
            _ => {
                self.met.clear();
                Some(first_two)
            }
        }
    }

    /// Takes a pair out of the queue, to play.
    pub(super) fn take(&mut self, pair: [MemberId; 2]) {
        self.waiting.retain(|member| !pair.contains(member));
        self.met.insert(sorted(pair));
    }
}

fn sorted([first, second]: [MemberId; 2]) -> [MemberId; 2] {
    [first.min(second), first.max(second)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn queue_of(members: u32) -> Queue {
        Queue { waiting: (0..members).map(MemberId).collect(), ..Queue::default() }
    }

    fn play(queue: &mut Queue) -> [MemberId; 2] {
        let pair = queue.next_pair(Rotation::RoundRobin, |_| true).unwrap();
        queue.take(pair);
        pair.into_iter().for_each(|member| queue.push_back(member));
        sorted(pair)
    }

    #[test]
    fn in_each_round_everyone_plays_everyone_once() {
        for members in 2..=8 {
            let (mut queue, sets) = (queue_of(members), (members * (members - 1) / 2) as usize);
            for _round in 0..3 {
                let pairs: BTreeSet<_> = (0..sets).map(|_| play(&mut queue)).collect();
                assert_eq!(pairs.len(), sets, "{members} members");
            }
        }
    }

    #[test]
    fn joining_anew_after_each_set_gains_no_turns() {
        let mut queue = queue_of(4);
        let (mut newcomer, mut turns) = (MemberId(3), 0);
        for _ in 0..60 {
            if play(&mut queue).contains(&newcomer) {
                turns += 1;
                queue.remove(newcomer);
                newcomer = MemberId(newcomer.0 + 1);
                queue.push_back(newcomer);
            }
        }
        assert!(turns <= 30, "one of four has half the sets, not {turns} of 60");
    }

    #[test]
    fn a_silent_member_is_passed_over_and_keeps_their_place() {
        let mut queue = queue_of(4);
        let pair = queue.next_pair(Rotation::WinnerStays, |member| member.0 != 1).unwrap();
        queue.take(pair);
        assert_eq!(pair, [MemberId(0), MemberId(2)]);
        assert_eq!(queue.waiting(), [MemberId(1), MemberId(3)]);
    }
}
