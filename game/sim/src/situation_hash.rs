//! A hash of what decides how an attack can go on, for tools that search the game.

use arrayvec::ArrayVec;

use crate::data::MatchData;
use crate::{Action, Facing, Fighter, Fx, Reaction, Side, State};

/// Speeds add up over many frames, so they are rounded this many times more finely than lengths.
const SPEED_PRECISION: i32 = 8;
/// Two fighters and four projectiles fit in this.
const MAX_BYTES: usize = 384;

impl MatchData {
    /// A hash that two states share when `attacker` can do the same to the opponent from both.
    /// Lengths are rounded to `length_step`, and the timers that run for long, which are charges
    /// and projectiles' ages, to `frame_step`.
    ///
    /// It leaves out which side is on the left, where the walls are, health, meter, gauges, damage
    /// scaling, how much stun is left on the floor, presses that are waiting, and the opponent's projectiles. A search adds those that
    /// it needs.
    pub fn situation_hash(
        &self,
        state: &State,
        attacker: Side,
        length_step: Fx,
        frame_step: u8,
    ) -> u64 {
        let own = &state.fighters[attacker];
        let opponent = &state.fighters[attacker.other()];
        let mut hash = Writer { bytes: ArrayVec::new(), forward: own.toward, length_step };
        hash.number(state.freeze.left);
        hash.length(state.distance());
        hash.fighter(own);
        hash.fighter(opponent);
        hash.number(own.hitstop);
        // To the attacker, it is little more than a part of the stun.
        hash.number(opponent.hitstop / frame_step);

        // A move's further hits ignore the juggle limit, so it matters which move hit last.
        let last_to_hit = opponent.combo.last_move_began;
        if matches!(own.action, Action::Move(_)) {
            hash.number(own.move_state.began == last_to_hit);
        }
        for projectile in &state.projectiles[attacker] {
            hash.number(projectile.source.0);
            hash.length(own.toward.apply(projectile.position.x - opponent.position.x));
            hash.length(projectile.position.y);
            hash.speed(own.toward.apply(projectile.velocity.x));
            hash.speed(projectile.velocity.y);
            hash.number(projectile.age / u16::from(frame_step));
            hash.number(projectile.hits_used);
            hash.number(projectile.hitstop);
            hash.number(projectile.began == last_to_hit);
        }
        if self.move_tables[attacker].motions().iter().any(|motion| motion.is_charge()) {
            for frames in own.input_buffer.frames_to_charge(&self.rules.input, own.toward) {
                hash.number(frames.div_ceil(frame_step));
            }
        }
        xxhash_rust::xxh3::xxh3_64(&hash.bytes)
    }
}

struct Writer {
    bytes: ArrayVec<u8, MAX_BYTES>,
    /// The way to the opponent. Directions are written relative to it.
    forward: Facing,
    length_step: Fx,
}

impl Writer {
    fn number(&mut self, number: impl Into<i32>) {
        let bytes = number.into().to_le_bytes();
        self.bytes.try_extend_from_slice(&bytes).expect("a situation fits in `MAX_BYTES`");
    }

    fn length(&mut self, length: Fx) {
        self.number(length.to_bits().div_euclid(self.length_step.to_bits()));
    }

    fn speed(&mut self, speed: Fx) {
        self.length(speed * SPEED_PRECISION);
    }

    fn fighter(&mut self, fighter: &Fighter) {
        self.action(fighter);
        self.length(fighter.position.y);
        // On the floor, the action sets the speed afresh on each frame.
        if fighter.is_airborne() || fighter.action == Action::JumpSquat {
            self.speed(self.forward.apply(fighter.velocity.x));
            self.speed(fighter.velocity.y);
        }
        let pushback = fighter.pushback;
        self.length(pushback.distance);
        self.number(pushback.distance >= self.length_step && pushback.direction == self.forward);

        let combo = &fighter.combo;
        self.number(combo.juggle);
        self.number(combo.bounce.map_or(-1, |bounce| bounce as i32));
        self.number(combo.has_ground_bounced);
        self.number(combo.has_wall_bounced);
    }

    fn action(&mut self, fighter: &Fighter) {
        let frames_left = i32::from(fighter.length) - i32::from(fighter.frame);
        let elapsed = i32::from(fighter.frame);
        let (kind, timer) = match fighter.action {
            // A free fighter can change to any of these at once.
            Action::Stand | Action::Crouch | Action::WalkForward | Action::WalkBack => (0, 0),
            Action::DashForward => (1, elapsed),
            Action::DashBack => (2, elapsed),
            Action::JumpSquat => (3, elapsed),
            Action::Jump => (4, elapsed),
            Action::Fall => (5, elapsed),
            Action::Land { .. } => (6, frames_left),
            Action::Move(_) => (7, elapsed),
            Action::Throwing(_) => (8, elapsed),
            Action::Hitstun(Reaction::Crouch) => (9, 0),
            Action::Hitstun(_) => (10, 0),
            Action::Blockstun { .. } => (11, 0),
            Action::AirHit { .. } => (12, elapsed),
            Action::Knockdown => (13, frames_left),
            Action::WakeUp => (14, frames_left),
            Action::Thrown => (15, elapsed),
            Action::ThrowBreak => (16, frames_left),
            Action::Intro | Action::Defeated | Action::Win | Action::Lose => (17, 0),
        };
        self.bytes.push(kind);
        self.number(timer);
        self.bytes.push(u8::from(!fighter.action.is_free() && fighter.facing != fighter.toward));
        if let Action::Move(id) | Action::Throwing(id) = fighter.action {
            let done = &fighter.move_state;
            self.bytes.extend([id.0, done.contact as u8, u8::from(done.has_parried)]);
            self.number(done.used_hits.cast_signed());
            self.number(done.used_effects);
        }
    }
}
