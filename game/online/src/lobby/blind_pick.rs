//! The blind pick: neither side learns the other's fighter while it can still change its own.
//!
//! 1. A player who is ready *commits*: they publish a hash of their pick and a secret salt. They
//!    can still take it back.
//! 2. A side that sees both commitments *locks*, by repeating the opponent's. From then on it changes
//!    nothing, unless the opponent's commitment is withdrawn.
//! 3. A side that sees both locks *reveals* its pick and its salt.
//!
//! Without the locks, a player who took back their "ready" just as the other revealed would have seen
//! that pick, and could not be told from a cheat.

use std::time::Duration;

use hindsight_sim::Side;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Pick;

pub(super) type Commitment = [u8; 32];
pub(super) type Salt = [u8; 16];

/// What a side publishes in place of its pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seal {
    pub(super) commitment: Commitment,
    /// The opponent's commitment, once the sender has locked.
    pub(super) locked_against: Option<Commitment>,
}

/// The side and the match's number are in it, so that a commitment cannot be copied or used again.
pub(super) fn commitment(pick: &Pick, salt: Salt, side: Side, number: u32) -> Commitment {
    let Pick { fighter, palette } = pick;
    Sha256::new()
        .chain_update(salt)
        .chain_update(number.to_le_bytes())
        .chain_update([side.index() as u8, *palette, fighter.digest.is_some().into()])
        .chain_update(fighter.digest.unwrap_or_default().to_le_bytes())
        // The only part whose length varies comes last.
        .chain_update(&fighter.id)
        .finalize()
        .into()
}

/// A pick that this side has committed to.
struct Committed {
    pick: Pick,
    salt: Salt,
    commitment: Commitment,
}

#[derive(Clone, Copy)]
struct Lock {
    against: Commitment,
    since: Duration,
    has_revealed: bool,
}

/// One side's progress through the three steps.
pub(super) struct BlindPick {
    /// Every salt is a hash of this and of how many came before, so the opponent cannot guess one.
    secret: [u8; 16],
    salts_made: u64,
    own: Option<Committed>,
    lock: Option<Lock>,
}

impl BlindPick {
    pub(super) fn new(secret: [u8; 16]) -> Self {
        Self { secret, salts_made: 0, own: None, lock: None }
    }

    /// Commits to `pick`, unless that is what it is committed to.
    pub(super) fn commit(&mut self, pick: &Pick, side: Side, number: u32, seed_half: u64) {
        if self.own.as_ref().is_some_and(|own| own.pick == *pick) {
            return;
        }
        self.salts_made += 1;
        let hash = Sha256::new()
            .chain_update(self.secret)
            .chain_update(seed_half.to_le_bytes())
            .chain_update(self.salts_made.to_le_bytes())
            .finalize();
        let salt = *hash.first_chunk().expect("a hash is longer than a salt");
        let commitment = commitment(pick, salt, side, number);
        self.own = Some(Committed { pick: pick.clone(), salt, commitment });
    }

    pub(super) fn withdraw(&mut self) {
        self.own = None;
        self.lock = None;
    }

    /// Unlocks if the opponent has withdrawn in time, that is, before this side has revealed.
    pub(super) fn unlock_unless_held(&mut self, theirs: Option<Seal>) {
        let held = theirs.map(|seal| seal.commitment);
        self.lock.take_if(|lock| !lock.has_revealed && Some(lock.against) != held);
    }

    /// Locks against the opponent's seal. Gives this side's pick and salt when they are to be revealed.
    pub(super) fn lock(&mut self, theirs: Seal, now: Duration) -> Option<(Pick, Salt)> {
        let own = self.own.as_ref()?;
        let new_lock = Lock { against: theirs.commitment, since: now, has_revealed: false };
        let lock = self.lock.get_or_insert(new_lock);
        if lock.has_revealed || theirs.locked_against != Some(own.commitment) {
            return None;
        }
        lock.has_revealed = true;
        Some((own.pick.clone(), own.salt))
    }

    pub(super) fn locked_since(&self) -> Option<Duration> {
        self.lock.map(|lock| lock.since)
    }

    /// Once this side has revealed, the commitment to which the opponent is held.
    pub(super) fn owed(&self) -> Option<Commitment> {
        self.lock.filter(|lock| lock.has_revealed).map(|lock| lock.against)
    }

    pub(super) fn seal(&self) -> Option<Seal> {
        let commitment = self.own.as_ref()?.commitment;
        Some(Seal { commitment, locked_against: self.lock.map(|lock| lock.against) })
    }
}
