//! The whole state of a match: one flat value, so that saving it is a copy.
//!
//! The checksum depends on the order of the fields here and in every type that the state holds.
//! Desync logs store them by name, and are compared between releases, so a renamed field keeps its
//! first name in `#[serde(rename)]`.

use serde::{Deserialize, Serialize};

use crate::data::{GameData, MoveId};
use crate::fighter::MoveState;
use crate::{Action, Facing, Fighter, Frame, Fx, Outcome, Round, RoundPhase, Side, Vec2};

/// The most that a state may take, in memory or as canonical bytes.
const MAX_STATE_BYTES: usize = 1024;
const _: () = assert!(size_of::<State>() <= MAX_STATE_BYTES);

/// A super freeze: the pause at the start of a super, during which nothing moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Freeze {
    /// Frames left; 0 when there is none.
    pub left: u16,
    /// Its full length, in frames.
    pub length: u16,
    /// Whose super it is. Both may start on one frame.
    pub by: [bool; 2],
}

/// A projectile in flight. Its box and its attack are in the move that fired it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ProjectileState {
    /// The move that fired it.
    pub(crate) source: MoveId,
    /// The frame on which that move began.
    pub(crate) began: Frame,
    /// Whether that move was done by its shortcut.
    pub(crate) shortcut: bool,
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) facing: Facing,
    /// Frames flown, not counting hitstop.
    pub(crate) age: u16,
    pub(crate) hits_used: u8,
    /// Frames until it moves and hits again.
    #[serde(rename = "pause")]
    pub(crate) hitstop: u8,
}

/// Everything that a step changes. With the [`GameData`] and the inputs, it decides every later
/// frame.
///
/// It owns no heap memory, so `clone` saves it and an assignment loads it. That is all that
/// rollback needs:
///
/// ```
/// use hindsight_sim::{Input, State, step};
///
/// # let library = hindsight_data::shipped();
/// # let data = library.game(["ember", "gale"], library.rules().options).unwrap();
/// let actual = [Input::RIGHT, Input::UP];
/// let predicted = [Input::RIGHT, Input::NEUTRAL];
/// let run_three_frames = |state: &mut State, inputs| {
///     for _ in 0..3 {
///         step(&data, state, inputs);
///     }
/// };
///
/// // P2's machine knows that P2 is jumping.
/// let mut remote = State::without_intro(&data, 7);
/// run_three_frames(&mut remote, actual);
///
/// // P1's machine saves its state, and predicts wrongly.
/// let mut local = State::without_intro(&data, 7);
/// let saved = local.clone();
/// run_three_frames(&mut local, predicted);
/// assert_ne!(local.checksum(), remote.checksum());
///
/// // When P2's inputs arrive, it rolls back and simulates those frames again.
/// local = saved;
/// run_three_frames(&mut local, actual);
/// assert_eq!(local.checksum(), remote.checksum());
/// ```
///
/// A state refers to moves by index, so it must be stepped with the data that it was made for.
/// [`State::adapt`] carries it over to other data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(crate) frame: Frame,
    pub(crate) round: Round,
    pub(crate) freeze: Freeze,
    pub(crate) fighters: [Fighter; 2],
    /// Each fighter has at most one projectile in flight.
    #[serde(rename = "shots")]
    pub(crate) projectiles: [Option<ProjectileState>; 2],
}

impl State {
    /// A match about to begin. Both fighters' random number generators start from `seed`, so
    /// it favours neither.
    pub fn new(data: &GameData, seed: u64) -> State {
        let fighters = Side::BOTH.map(|side| State::starting_fighter(data, side, seed));
        let round = Round::new(data, 1, [0; 2]);
        State { frame: 0, round, freeze: Freeze::default(), fighters, projectiles: [None; 2] }
    }

    /// A match in which the players have control from the first step, for scenarios and training.
    pub fn without_intro(data: &GameData, seed: u64) -> State {
        let mut state = State::new(data, seed);
        state.start_fight();
        state
    }

    /// How many steps have been taken.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// The round and the score.
    pub fn round(&self) -> &Round {
        &self.round
    }

    /// One of the fighters.
    pub fn fighter(&self, side: Side) -> &Fighter {
        &self.fighters[side]
    }

    /// Where `side`'s projectile is, if it has one in flight.
    pub fn projectile(&self, side: Side) -> Option<Vec2> {
        self.projectiles[side].map(|projectile| projectile.position)
    }

    /// Whether the next step falls within a super freeze, and so will move nothing.
    pub fn is_frozen(&self) -> bool {
        self.freeze.left > 0
    }

    /// The result, once the match is over.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.round.phase {
            RoundPhase::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// Whether the last round has ended, so that no input can change the result. The match is over
    /// only when the bodies have come to rest and the result has been shown.
    pub fn is_decided(&self, data: &GameData) -> bool {
        let wins = match self.round.phase {
            RoundPhase::Intro | RoundPhase::Fight => return false,
            RoundPhase::Settle(result) => self.round.wins_after(result),
            RoundPhase::Result(_) => self.round.wins,
            RoundPhase::Over(_) => return true,
        };
        wins.iter().any(|&wins| wins >= data.options.rounds)
    }

    /// A hash of every field, the same on every machine.
    ///
    /// It covers the derived encoding, with fixed widths and little-endian order, so neither memory
    /// layout nor a forgotten field can affect it.
    pub fn checksum(&self) -> u64 {
        let mut bytes = [0; MAX_STATE_BYTES];
        let canonical = bincode::config::standard().with_little_endian().with_fixed_int_encoding();
        let length = bincode::serde::encode_into_slice(self, &mut bytes, canonical)
            .expect("a state has no heap parts, and fits the buffer");
        xxhash_rust::xxh3::xxh3_64(&bytes[..length])
    }

    /// Stands the fighters `distance` apart, with `corner`'s back to the wall or else at mid-stage.
    /// The distance is brought within what the rules allow, so zero means touching.
    pub fn place(&mut self, data: &GameData, distance: Fx, corner: Option<Side>) {
        let stage = &data.rules.stage;
        let distance = distance.clamp(data.touching_distance(), stage.max_distance);
        for side in Side::BOTH {
            // How far this fighter stands from mid-stage, toward its own wall.
            let behind = match corner {
                None => distance / 2,
                Some(cornered) if cornered == side => stage.limit(),
                Some(_) => distance - stage.limit(),
            };
            let fighter = &mut self.fighters[side];
            fighter.facing = side.starting_facing();
            fighter.toward = fighter.facing;
            fighter.position = Vec2 { x: fighter.facing.apply(-behind), y: Fx::ZERO };
        }
    }

    /// Sets health, between 1 and the fighter's full health.
    pub fn set_health(&mut self, data: &GameData, side: Side, health: i32) {
        self.fighters[side].health = health.clamp(1, data.fighters[side].health);
    }

    /// Sets meter, between empty and full.
    pub fn set_meter(&mut self, data: &GameData, side: Side, meter: i32) {
        self.fighters[side].meter = meter.clamp(0, data.rules.meter.max);
    }

    /// Carries the state over from `old` data to `new`, as after an edit. Moves and projectiles
    /// under way are dropped, since they may no longer exist. Each fighter keeps the same fraction
    /// of full health.
    pub fn adapt(&mut self, old: &GameData, new: &GameData) {
        self.projectiles = [None; 2];
        for side in Side::BOTH {
            let fighter = &mut self.fighters[side];
            if matches!(fighter.action, Action::Move(_) | Action::Throwing(_) | Action::Thrown) {
                let next = if fighter.is_airborne() { Action::Fall } else { Action::Stand };
                fighter.begin_untimed(next);
                fighter.move_state = MoveState::default();
            }
            let scaled = i64::from(fighter.health) * i64::from(new.fighters[side].health)
                / i64::from(old.fighters[side].health);
            // Rounding down must not knock anybody out.
            let min_health = if fighter.health > 0 { 1 } else { 0 };
            fighter.health = (scaled as i32).max(min_health);
            fighter.meter = fighter.meter.clamp(0, new.rules.meter.max);
        }
    }

    pub(crate) fn starting_fighter(data: &GameData, side: Side, seed: u64) -> Fighter {
        let x = side.starting_facing().apply(-data.rules.stage.start_distance / 2);
        Fighter::new(&data.fighters[side], side, x, seed)
    }

    pub(crate) fn start_fight(&mut self) {
        self.round.enter(RoundPhase::Fight);
        for fighter in &mut self.fighters {
            fighter.begin_untimed(Action::Stand);
        }
    }

    /// `side`'s fighter, then the opponent.
    pub(crate) fn pair_mut(&mut self, side: Side) -> (&mut Fighter, &mut Fighter) {
        let [p1, p2] = &mut self.fighters;
        match side {
            Side::P1 => (p1, p2),
            Side::P2 => (p2, p1),
        }
    }
}
