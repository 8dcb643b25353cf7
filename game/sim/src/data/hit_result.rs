//! What a hit does to its victim, by what the victim was doing.

use serde::{Deserialize, Serialize};

use super::Attack;
use crate::{CounterState, Fx, Vec2};

/// The changes that each situation makes to one attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HitResults {
    /// In every situation.
    pub always: HitResult,
    /// On a victim in the air.
    pub on_air: HitResult,
    /// On a counter hit.
    pub on_counter: HitResult,
    /// On a punish.
    pub on_punish: HitResult,
}

impl HitResults {
    pub(crate) const PLAIN: HitResults = HitResults {
        always: HitResult::NONE,
        on_air: HitResult::NONE,
        on_counter: HitResult::NONE,
        on_punish: HitResult::NONE,
    };

    /// The result for one victim. A counter hit's or a punish's keys win over those of the air.
    pub fn select(&self, airborne: bool, counter_state: CounterState) -> HitResult {
        let result = if airborne { self.on_air.or(self.always) } else { self.always };
        match counter_state {
            CounterState::Plain => result,
            CounterState::Counter => self.on_counter.or(result),
            CounterState::Punish => self.on_punish.or(result),
        }
    }
}

/// Changes to an [`Attack`], and the reactions that it has no field for. `None` changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HitResult {
    /// Health taken, before scaling.
    pub damage: Option<i32>,
    /// Stun on the floor.
    pub hitstun: Option<u16>,
    /// The pause on contact.
    pub hitstop: Option<u8>,
    /// How far a victim on the floor slides.
    pub pushback: Option<Fx>,
    /// The speed, away and up, of a launch. It may be downward.
    pub launch: Option<Vec2>,
    /// The most juggle points that the victim may have.
    pub juggle: Option<u8>,
    /// What a launched victim bounces off.
    pub bounce: Option<Bounce>,
    /// Whether a launched victim has no choice of how to get up.
    pub hard_knockdown: Option<bool>,
    /// Whether a victim on the floor sinks through the stun, and is then knocked down.
    pub crumple: Option<bool>,
    /// Whether a crouching victim is stood up.
    pub force_stand: Option<bool>,
}

impl HitResult {
    const NONE: HitResult = HitResult {
        damage: None,
        hitstun: None,
        hitstop: None,
        pushback: None,
        launch: None,
        juggle: None,
        bounce: None,
        hard_knockdown: None,
        crumple: None,
        force_stand: None,
    };

    /// This result, with its gaps filled from `other`.
    pub fn or(self, other: HitResult) -> HitResult {
        HitResult {
            damage: self.damage.or(other.damage),
            hitstun: self.hitstun.or(other.hitstun),
            hitstop: self.hitstop.or(other.hitstop),
            pushback: self.pushback.or(other.pushback),
            launch: self.launch.or(other.launch),
            juggle: self.juggle.or(other.juggle),
            bounce: self.bounce.or(other.bounce),
            hard_knockdown: self.hard_knockdown.or(other.hard_knockdown),
            crumple: self.crumple.or(other.crumple),
            force_stand: self.force_stand.or(other.force_stand),
        }
    }

    /// `attack`, with these changes.
    pub fn applied_to(&self, attack: &Attack) -> Attack {
        Attack {
            damage: self.damage.unwrap_or(attack.damage),
            hitstun: self.hitstun.unwrap_or(attack.hitstun),
            hitstop: self.hitstop.unwrap_or(attack.hitstop),
            pushback: self.pushback.unwrap_or(attack.pushback),
            launch: self.launch.or(attack.launch),
            juggle: self.juggle.unwrap_or(attack.juggle),
            ..*attack
        }
    }
}

/// What a launched fighter bounces off. Each happens at most once in a combo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Bounce {
    /// The floor.
    Ground,
    /// A wall, or the edge of the screen.
    Wall,
}
