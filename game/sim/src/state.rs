//! The whole state of a match: one flat value, so that saving it is a copy.
//!
//! The checksum depends on the order of the fields here and in every type that the state holds.
//! Desync logs store them by name, and are compared between releases, so a renamed field keeps its
//! first name in `#[serde(rename)]`.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::data::{MoveId, ProjectileRules, Tables};
use crate::move_state::MoveState;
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
    /// Whether a parry has turned it against the fighter who fired it.
    pub(crate) is_reflected: bool,
}

impl ProjectileState {
    /// Whose attack it is now, given who fired it.
    pub(crate) fn attacker(&self, owner: Side) -> Side {
        if self.is_reflected { owner.other() } else { owner }
    }

    /// Sends it back the way that it came, once `hitstop` is over.
    pub(crate) fn reflect(&mut self, hitstop: u8) {
        self.is_reflected = !self.is_reflected;
        self.facing = self.facing.flipped();
        self.velocity.x = -self.velocity.x;
        self.hitstop = hitstop;
    }
}

/// Everything that a step changes. With the [`MatchData`](crate::data::MatchData) and the inputs, it decides every later
/// frame.
///
/// It owns no heap memory, so `clone` saves it and an assignment loads it. That is all that
/// rollback needs:
///
/// ```
/// use hindsight_sim::{Input, State};
///
/// # let library = hindsight_data::shipped();
/// # let data = library.match_data(["ember", "gale"], library.rules().options).unwrap();
/// let actual = [Input::RIGHT, Input::UP];
/// let predicted = [Input::RIGHT, Input::NEUTRAL];
/// let run_three_frames = |state: &mut State, inputs| {
///     for _ in 0..3 {
///         data.step(state, inputs);
///     }
/// };
///
/// // P2's machine knows that P2 is jumping.
/// let mut remote = data.start_without_intro(7);
/// run_three_frames(&mut remote, actual);
///
/// // P1's machine saves its state, and predicts wrongly.
/// let mut local = data.start_without_intro(7);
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
/// [`MatchData::adapt`](crate::data::MatchData::adapt) carries it over to other data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(crate) frame: Frame,
    pub(crate) round: Round,
    pub(crate) freeze: Freeze,
    pub(crate) fighters: [Fighter; 2],
    /// The projectiles that each fighter has fired, oldest first.
    #[serde(rename = "shots")]
    pub(crate) projectiles: [ArrayVec<ProjectileState, { ProjectileRules::MAX_OUT }>; 2],
}

impl State {
    pub(crate) fn start(data: &Tables, seed: u64) -> State {
        State {
            frame: 0,
            round: Round::new(data, 1, [0; 2]),
            freeze: Freeze::default(),
            fighters: Side::BOTH.map(|side| Fighter::new(data, side, seed)),
            projectiles: Default::default(),
        }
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

    /// Where `side`'s oldest projectile is, if it has one in flight.
    pub fn projectile(&self, side: Side) -> Option<Vec2> {
        self.projectiles(side).next()
    }

    /// Where each of the projectiles that `side` fired is, oldest first.
    pub fn projectiles(&self, side: Side) -> impl Iterator<Item = Vec2> {
        self.projectiles[side].iter().map(|projectile| projectile.position)
    }

    /// The distance along the stage between the fighters' origins.
    pub fn distance(&self) -> Fx {
        (self.fighters[0].position.x - self.fighters[1].position.x).abs()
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

    pub(crate) fn put(&mut self, data: &Tables, distance: Fx, corner: Option<Side>) {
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

    pub(crate) fn put_at(&mut self, data: &Tables, x: [Fx; 2]) {
        let stage = &data.rules.stage;
        let limit = stage.limit();
        let x = x.map(|x| x.clamp(-limit, limit));
        let left = if x[Side::P1] <= x[Side::P2] { Side::P1 } else { Side::P2 };
        let distance = x[left.other()] - x[left];
        let distance = distance.clamp(data.touching_distance(), stage.max_distance);
        let left_x = x[left].min(limit - distance).max(-limit);
        let right_x = (left_x + distance).min(limit);
        for (side, x, facing) in
            [(left, left_x, Facing::Right), (left.other(), right_x, Facing::Left)]
        {
            let fighter = &mut self.fighters[side];
            fighter.facing = facing;
            fighter.toward = facing;
            fighter.position = Vec2 { x, y: Fx::ZERO };
        }
    }

    pub(crate) fn put_health(&mut self, data: &Tables, side: Side, health: i32) {
        self.fighters[side].health = health.clamp(1, data.fighters[side].health);
    }

    pub(crate) fn put_meter(&mut self, data: &Tables, side: Side, meter: i32) {
        let fighter = &mut self.fighters[side];
        fighter.meter = meter.clamp(0, data.rules.meter.max);
        // A late chord would put back the meter that was there as the move began.
        if let Some(interrupted) = &mut fighter.move_state.interrupted {
            interrupted.meter = fighter.meter;
        }
    }

    pub(crate) fn carry_over(&mut self, old: &Tables, new: &Tables) {
        self.projectiles = Default::default();
        for side in Side::BOTH {
            let fighter = &mut self.fighters[side];
            if matches!(fighter.action, Action::Move(_) | Action::Throwing(_) | Action::Thrown) {
                let next = if fighter.is_airborne() { Action::Fall } else { Action::Stand };
                fighter.begin_untimed(next);
                fighter.move_state = MoveState::default();
            }
            let old_gauges = old.move_tables[side].gauges();
            let old_values = core::mem::take(&mut fighter.gauges);
            for (value, gauge) in fighter.gauges.iter_mut().zip(new.move_tables[side].gauges()) {
                let kept = old_gauges.iter().position(|known| known.id == gauge.id);
                *value = kept.map_or(gauge.start, |index| old_values[index].min(gauge.max));
            }
            let scaled = i64::from(fighter.health) * i64::from(new.fighters[side].health)
                / i64::from(old.fighters[side].health);
            // Rounding down must not knock anybody out.
            let min_health = if fighter.health > 0 { 1 } else { 0 };
            fighter.health = (scaled as i32).max(min_health);
            fighter.meter = fighter.meter.clamp(0, new.rules.meter.max);
        }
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
