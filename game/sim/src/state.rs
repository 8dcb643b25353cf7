//! The whole state of a match: one flat value, so that saving it is a copy.

use serde::{Deserialize, Serialize};

use crate::data::{GameData, MoveId};
use crate::fighter::Attempt;
use crate::{Action, FRAMES_PER_SECOND, Facing, Fighter, Frame, Fx, Side, Vec2};

/// The most that a state may take, in memory or as canonical bytes.
const MAX_STATE_BYTES: usize = 1024;
const _: () = assert!(size_of::<State>() <= MAX_STATE_BYTES);

/// Who took a round or a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// This side.
    Win(Side),
    /// Neither.
    Draw,
}

impl Outcome {
    /// The side with the greater score.
    pub(crate) fn by_score<T: Ord>([p1, p2]: [T; 2]) -> Outcome {
        match p1.cmp(&p2) {
            core::cmp::Ordering::Greater => Outcome::Win(Side::P1),
            core::cmp::Ordering::Less => Outcome::Win(Side::P2),
            core::cmp::Ordering::Equal => Outcome::Draw,
        }
    }
}

/// Why play stopped, and for whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoundResult {
    /// Who took the round.
    pub outcome: Outcome,
    /// A K.O., or else the clock.
    pub ko: bool,
    /// Whether the winner lost no health.
    pub perfect: bool,
}

/// The stages of a round, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RoundPhase {
    /// The round is being announced.
    Intro,
    /// The players are in control.
    Fight,
    /// Play has stopped, and bodies are coming to rest.
    Settle(RoundResult),
    /// The round's result is on show.
    Result(RoundResult),
    /// The match is over. Further steps change nothing.
    Over(Outcome),
}

/// The round and the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// From 1.
    pub number: u8,
    /// Its stage.
    pub phase: RoundPhase,
    /// Frames since that stage began.
    pub phase_frame: u32,
    /// Frames of play left.
    pub clock: u32,
    /// Rounds taken. A draw counts for both, so that a match always ends.
    pub wins: [u8; 2],
}

impl Round {
    /// The clock as the HUD shows it.
    pub fn seconds_left(&self) -> u32 {
        self.clock.div_ceil(FRAMES_PER_SECOND)
    }

    pub(crate) fn new(data: &GameData, number: u8, wins: [u8; 2]) -> Round {
        let clock = u32::from(data.options.round_seconds) * FRAMES_PER_SECOND;
        Round { number, phase: RoundPhase::Intro, phase_frame: 0, clock, wins }
    }

    pub(crate) fn enter(&mut self, phase: RoundPhase) {
        self.phase = phase;
        self.phase_frame = 0;
    }
}

/// The world standing still for a super's flash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Freeze {
    /// Frames left; 0 when there is none.
    pub left: u16,
    /// How long it is in all.
    pub length: u16,
    /// Whose super it is. Both may start on one frame.
    pub by: [bool; 2],
}

/// A projectile in flight. Its shape and effect are in the move that let it loose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub(crate) source: MoveId,
    pub(crate) began: Frame,
    pub(crate) shortcut: bool,
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) facing: Facing,
    pub(crate) age: u16,
    pub(crate) hits_used: u8,
    /// Frames until it moves and hits again.
    pub(crate) pause: u8,
}

/// Everything that decides a later frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(crate) frame: Frame,
    pub(crate) round: Round,
    pub(crate) freeze: Freeze,
    pub(crate) fighters: [Fighter; 2],
    /// One for each fighter.
    pub(crate) shots: [Option<Shot>; 2],
}

impl State {
    /// A match about to begin. Both fighters' luck starts from `seed`, so it favours neither.
    pub fn new(data: &GameData, seed: u64) -> State {
        let fighters = Side::BOTH.map(|side| State::starting_fighter(data, side, seed));
        let round = Round::new(data, 1, [0; 2]);
        State { frame: 0, round, freeze: Freeze::default(), fighters, shots: [None; 2] }
    }

    /// A match whose first step is already play, for scenarios and training.
    pub fn without_intro(data: &GameData, seed: u64) -> State {
        let mut state = State::new(data, seed);
        state.start_play();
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
        self.shots[side].map(|shot| shot.position)
    }

    /// Whether a super's flash will hold the next step still.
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

    /// Stands the fighters `distance` apart, with `corner`'s back to the wall or else at mid-stage.
    /// The distance is brought within what the rules allow, so zero means touching.
    pub fn place(&mut self, data: &GameData, distance: Fx, corner: Option<Side>) {
        let stage = &data.rules.stage;
        let touching = data.fighters[0].body.half_width() + data.fighters[1].body.half_width();
        let distance = distance.clamp(touching, stage.max_distance);
        for side in Side::BOTH {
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

    /// Makes the state fit for `new` data after an edit. Moves and projectiles under way are
    /// dropped, since they may no longer exist, and health keeps its share.
    pub fn adapt(&mut self, old: &GameData, new: &GameData) {
        self.shots = [None; 2];
        for side in Side::BOTH {
            let fighter = &mut self.fighters[side];
            if matches!(fighter.action, Action::Move(_) | Action::Throwing(_) | Action::Thrown) {
                let next = if fighter.is_airborne() { Action::Fall } else { Action::Stand };
                fighter.begin(next, 0);
                fighter.attempt = Attempt::default();
            }
            let scaled = i64::from(fighter.health) * i64::from(new.fighters[side].health)
                / i64::from(old.fighters[side].health);
            fighter.health = (scaled as i32).max(fighter.health.min(1));
            fighter.gain_meter(0, new.rules.meter.max);
        }
    }

    pub(crate) fn starting_fighter(data: &GameData, side: Side, seed: u64) -> Fighter {
        let x = side.starting_facing().apply(-data.rules.stage.start_distance / 2);
        Fighter::new(&data.fighters[side], side, x, seed)
    }

    pub(crate) fn start_play(&mut self) {
        self.round.enter(RoundPhase::Fight);
        for fighter in &mut self.fighters {
            fighter.begin(Action::Stand, 0);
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
