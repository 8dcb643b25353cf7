//! The numbers under which the simulation's enums are stored.
//!
//! A number keeps its meaning for ever. When the simulation gains a variant, a match below stops
//! compiling: give it the next number. When it loses one, read its number as the nearest that is left.

use hindsight_sim::data::{Immunity, MoveId, Phase, Weight};
use hindsight_sim::{
    Action, CounterState, EventKind, Facing, Outcome, Reaction, RoundPhase, RoundResult, Side,
};

/// Health, damage and meter are clamped to this when read, so that sums of them cannot overflow.
pub(super) const MAX_AMOUNT: i32 = 100_000_000;

/// A value that is stored as one number. An unknown number reads as something harmless.
pub(super) trait Coded {
    fn code(self) -> i32;
    fn from_code(code: i32) -> Self;
}

/// Implements [`Coded`] in both directions from one list of numbers and values.
macro_rules! coded {
    ($type:ty, otherwise $default:expr; $($code:literal => [$($value:tt)+],)+) => {
        impl Coded for $type {
            fn code(self) -> i32 {
                match self { $($($value)+ => $code,)+ }
            }

            fn from_code(code: i32) -> Self {
                match code { $($code => $($value)+,)+ _ => $default }
            }
        }
    };
}

coded!(bool, otherwise true; 0 => [false], 1 => [true],);
coded!(Facing, otherwise Facing::Right; 0 => [Facing::Right], 1 => [Facing::Left],);
coded!(Option<Side>, otherwise None; 0 => [None], 1 => [Some(Side::P1)], 2 => [Some(Side::P2)],);
coded! {
    Outcome, otherwise Outcome::Draw;
    1 => [Outcome::Win(Side::P1)],
    2 => [Outcome::Win(Side::P2)],
    3 => [Outcome::Draw],
}
coded! {
    Weight, otherwise Weight::Medium;
    0 => [Weight::Light],
    1 => [Weight::Medium],
    2 => [Weight::Heavy],
}
coded! {
    CounterState, otherwise CounterState::Plain;
    0 => [CounterState::Plain],
    1 => [CounterState::Counter],
    2 => [CounterState::Punish],
}
coded! {
    Option<Phase>, otherwise None;
    0 => [None],
    1 => [Some(Phase::Startup)],
    2 => [Some(Phase::Active)],
    3 => [Some(Phase::Recovery)],
}

/// The bit under which each immunity is stored.
const IMMUNITIES: [(i32, Immunity); 4] =
    [(1, Immunity::STRIKE), (2, Immunity::THROW), (4, Immunity::PROJECTILE), (8, Immunity::AIR)];

impl Coded for Immunity {
    fn code(self) -> i32 {
        IMMUNITIES.iter().filter(|(_, kind)| self.covers(*kind)).map(|(bit, _)| bit).sum()
    }

    fn from_code(code: i32) -> Self {
        let mut immunity = Immunity::NONE;
        for (bit, kind) in IMMUNITIES {
            if code & bit != 0 {
                immunity = immunity | kind;
            }
        }
        immunity
    }
}

/// A move is stored as its position, from 1, in the header's list of that fighter's moves. 0 is none.
pub(super) fn move_code(id: Option<MoveId>) -> i32 {
    id.map_or(0, |id| i32::from(id.0) + 1)
}

/// The code of the action, and that of the move that it belongs to.
pub(super) fn action_codes(action: Action) -> [i32; 2] {
    let code = match action {
        Action::Stand => 0,
        Action::Intro => 1,
        Action::Crouch => 2,
        Action::WalkForward => 3,
        Action::WalkBack => 4,
        Action::DashForward => 5,
        Action::DashBack => 6,
        Action::JumpSquat => 7,
        Action::Jump => 8,
        Action::Fall => 9,
        Action::Land { can_block: true } => 10,
        Action::Land { can_block: false } => 11,
        Action::Move(id) => return [12, move_code(Some(id))],
        Action::Throwing(id) => return [13, move_code(Some(id))],
        Action::Hitstun(Reaction::High) => 14,
        Action::Hitstun(Reaction::Low) => 15,
        Action::Hitstun(Reaction::Crouch) => 16,
        Action::Blockstun { crouching: false } => 17,
        Action::Blockstun { crouching: true } => 18,
        Action::AirHit { knockdown: false } => 19,
        Action::AirHit { knockdown: true } => 20,
        Action::Knockdown => 21,
        Action::WakeUp => 22,
        Action::Thrown => 23,
        Action::ThrowBreak => 24,
        Action::Defeated => 25,
        Action::Win => 26,
        Action::Lose => 27,
    };
    [code, 0]
}

/// The reverse of [`action_codes`]. An unknown action or move reads as standing.
pub(super) fn action(code: i32, id: Option<MoveId>) -> Action {
    match code {
        1 => Action::Intro,
        2 => Action::Crouch,
        3 => Action::WalkForward,
        4 => Action::WalkBack,
        5 => Action::DashForward,
        6 => Action::DashBack,
        7 => Action::JumpSquat,
        8 => Action::Jump,
        9 => Action::Fall,
        10 | 11 => Action::Land { can_block: code == 10 },
        12 => id.map_or(Action::Stand, Action::Move),
        13 => id.map_or(Action::Stand, Action::Throwing),
        14 => Action::Hitstun(Reaction::High),
        15 => Action::Hitstun(Reaction::Low),
        16 => Action::Hitstun(Reaction::Crouch),
        17 | 18 => Action::Blockstun { crouching: code == 18 },
        19 | 20 => Action::AirHit { knockdown: code == 20 },
        21 => Action::Knockdown,
        22 => Action::WakeUp,
        23 => Action::Thrown,
        24 => Action::ThrowBreak,
        25 => Action::Defeated,
        26 => Action::Win,
        27 => Action::Lose,
        _ => Action::Stand,
    }
}

/// The phase, the outcome, whether it was a K.O., and whether it was perfect.
pub(super) fn round_phase_codes(phase: RoundPhase) -> [i32; 4] {
    let ended = |code, RoundResult { outcome, ko, perfect }| {
        [code, outcome.code(), ko.code(), perfect.code()]
    };
    match phase {
        RoundPhase::Intro => [0; 4],
        RoundPhase::Fight => [1, 0, 0, 0],
        RoundPhase::Settle(result) => ended(2, result),
        RoundPhase::Result(result) => ended(3, result),
        RoundPhase::Over(outcome) => [4, outcome.code(), 0, 0],
    }
}

/// The reverse of [`round_phase_codes`].
pub(super) fn round_phase([code, outcome, ko, perfect]: [i32; 4]) -> RoundPhase {
    let result =
        RoundResult { outcome: Outcome::from_code(outcome), ko: ko != 0, perfect: perfect != 0 };
    match code {
        0 => RoundPhase::Intro,
        2 => RoundPhase::Settle(result),
        3 => RoundPhase::Result(result),
        4 => RoundPhase::Over(result.outcome),
        _ => RoundPhase::Fight,
    }
}

/// The kind, and up to two details.
pub(super) fn event_codes(kind: EventKind) -> [i32; 3] {
    match kind {
        EventKind::Step => [1, 0, 0],
        EventKind::Dash => [2, 0, 0],
        EventKind::Jump => [3, 0, 0],
        EventKind::Land => [4, 0, 0],
        EventKind::Knockdown => [5, 0, 0],
        EventKind::Swing => [6, 0, 0],
        EventKind::Projectile => [7, 0, 0],
        EventKind::Blast => [8, 0, 0],
        EventKind::Super => [9, 0, 0],
        EventKind::Reversal => [10, 0, 0],
        EventKind::Hit { damage, timing } => [11, damage, timing.code()],
        EventKind::Block { damage } => [12, damage, 0],
        EventKind::Armor { damage } => [13, damage, 0],
        EventKind::Clash => [14, 0, 0],
        EventKind::Throw => [15, 0, 0],
        EventKind::Slam { damage } => [16, damage, 0],
        EventKind::ThrowBreak => [17, 0, 0],
        EventKind::RoundStart { number } => [18, number.into(), 0],
        EventKind::Fight => [19, 0, 0],
        EventKind::Ko => [20, 0, 0],
        EventKind::TimeUp => [21, 0, 0],
        EventKind::RoundEnd { outcome, perfect } => [22, outcome.code(), perfect.code()],
        EventKind::MatchEnd { outcome } => [23, outcome.code(), 0],
    }
}

/// The reverse of [`event_codes`]. An event of an unknown kind is left out.
pub(super) fn event([code, first, second]: [i32; 3]) -> Option<EventKind> {
    let damage = first.clamp(0, MAX_AMOUNT);
    Some(match code {
        1 => EventKind::Step,
        2 => EventKind::Dash,
        3 => EventKind::Jump,
        4 => EventKind::Land,
        5 => EventKind::Knockdown,
        6 => EventKind::Swing,
        7 => EventKind::Projectile,
        8 => EventKind::Blast,
        9 => EventKind::Super,
        10 => EventKind::Reversal,
        11 => EventKind::Hit { damage, timing: CounterState::from_code(second) },
        12 => EventKind::Block { damage },
        13 => EventKind::Armor { damage },
        14 => EventKind::Clash,
        15 => EventKind::Throw,
        16 => EventKind::Slam { damage },
        17 => EventKind::ThrowBreak,
        18 => EventKind::RoundStart { number: first as u8 },
        19 => EventKind::Fight,
        20 => EventKind::Ko,
        21 => EventKind::TimeUp,
        22 => EventKind::RoundEnd { outcome: Outcome::from_code(first), perfect: second != 0 },
        23 => EventKind::MatchEnd { outcome: Outcome::from_code(first) },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_reads_back_as_itself() {
        for code in 0..=27 {
            assert_eq!(action_codes(action(code, Some(MoveId(3))))[0], code);
        }
        for code in 1..=23 {
            assert_eq!(event([code, 1, 1]).map(|kind| event_codes(kind)[0]), Some(code));
        }
        for code in 0..=4 {
            assert_eq!(round_phase_codes(round_phase([code, 1, 1, 0]))[0], code);
        }
    }
}
