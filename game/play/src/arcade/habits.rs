//! Which attacks the player has used on the way up the ladder, so that their double can expect them.

use std::collections::BTreeMap;

use hindsight_sim::data::MoveId;

/// An attack that is all that the player ever uses is this many times likelier than any other.
const MAX_WEIGHT: u64 = 40;

/// How often the player has used each attack.
#[derive(Clone, Debug, Default)]
pub(crate) struct Habits(BTreeMap<MoveId, u32>);

impl Habits {
    pub(crate) const NONE: Habits = Habits(BTreeMap::new());

    pub(super) fn add(&mut self, attacks: &BTreeMap<MoveId, u32>) {
        for (&id, &count) in attacks {
            let total = self.0.entry(id).or_default();
            *total = total.saturating_add(count);
        }
    }

    pub(super) fn favourite(&self) -> Option<(MoveId, u32)> {
        self.0.iter().map(|(&id, &count)| (id, count)).max_by_key(|&(_, count)| count)
    }

    /// What share of all the player's attacks their favourite makes up.
    pub(crate) fn favourite_percent(&self) -> usize {
        self.favourite().map_or(0, |(_, count)| u64::from(count) * 100 / self.total().max(1))
            as usize
    }

    fn total(&self) -> u64 {
        self.0.values().copied().map(u64::from).sum()
    }

    /// `attacks`, with each repeated by how often it has been used, so that a random pick among
    /// them follows the habits. With no habits it is unchanged.
    pub(crate) fn weighted<T: Clone>(&self, attacks: Vec<T>, id: fn(&T) -> MoveId) -> Vec<T> {
        let total = self.total();
        if total == 0 {
            return attacks;
        }
        let mut weighted = Vec::new();
        for attack in attacks {
            let uses = self.0.get(&id(&attack)).map_or(0, |&uses| u64::from(uses));
            let weight = (uses * MAX_WEIGHT / total).max(1);
            weighted.extend(std::iter::repeat_n(attack, weight as usize));
        }
        weighted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_attack_is_expected_as_often_as_it_was_used_and_an_unused_one_still_may_be() {
        let mut habits = Habits::default();
        let attacks = vec![MoveId(0), MoveId(1), MoveId(2)];
        assert_eq!(habits.weighted(attacks.clone(), |&id| id), attacks);

        habits.add(&[(MoveId(0), 10), (MoveId(2), 10)].into());
        habits.add(&[(MoveId(2), 20)].into());
        let weighted = habits.weighted(attacks.clone(), |&id| id);
        let count = |wanted| weighted.iter().filter(|&id| id == wanted).count();
        assert_eq!(attacks.iter().map(count).collect::<Vec<_>>(), [10, 1, 30]);
        assert_eq!((habits.favourite(), habits.favourite_percent()), (Some((MoveId(2), 30)), 75));
    }
}
