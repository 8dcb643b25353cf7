//! What each of a fighter's moves is for, read from its rules and never from its name.

use hindsight_sim::data::{
    BranchOn, Class, EffectKind, FighterData, MatchData, Move, MoveId, MoveTable, Parry, Stance,
    StartStates,
};
use hindsight_sim::{ContactResult, Side};

/// A projectile or a teleport is taken to reach from anywhere.
const UNLIMITED_REACH: i32 = 10_000;
/// The most that one stretch of a move's own travel adds to its reach.
const MAX_TRAVEL: i32 = 200;
/// A projectile that is slower than this stays in the way, as a trap does.
const TRAP_SPEED: i32 = 2;
/// Branches may form a loop, so only this many are followed.
const MAX_BRANCHES_FOLLOWED: usize = 4;

/// How the CPU has to plan a move for simulating to show its worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It can do harm by itself.
    Attack,
    /// It must be timed to meet an attack.
    Parry(Parry),
    /// It is worth what comes after it: a stance, an air dash, a teleport, an install or a rewind.
    SetUp,
}

/// What a move that has hit can lead to, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sequel {
    Nothing,
    /// A follow-up, a jump or a dash.
    FollowUp,
    /// A cancel into a special.
    Special,
    /// A chain into another normal, or a bounce.
    LongCombo,
}

/// One fighter's moves, with their rules.
#[derive(Clone, Copy)]
pub(super) struct Moveset<'a> {
    pub(super) fighter: &'a FighterData,
    pub(super) table: &'a MoveTable,
}

impl<'a> Moveset<'a> {
    pub(super) fn of(data: &'a MatchData, side: Side) -> Moveset<'a> {
        Moveset { fighter: &data.fighters[side], table: &data.move_tables[side] }
    }

    pub(super) fn role(self, id: MoveId) -> Role {
        if self.fighter[id].attacks().next().is_some() || self.acts_at_a_distance(id) {
            Role::Attack
        } else {
            self.table[id].parry.map_or(Role::SetUp, Role::Parry)
        }
    }

    fn acts_at_a_distance(self, id: MoveId) -> bool {
        let mut effects = self.table[id].effects.iter();
        self.fighter[id].projectile.is_some()
            || effects
                .any(|effect| matches!(effect.kind, EffectKind::Fire(_) | EffectKind::Detonate(_)))
    }

    /// How far from the fighter's origin an attack can touch, counting its own travel.
    pub(super) fn reach(self, id: MoveId) -> i32 {
        let mut effects = self.table[id].effects.iter();
        let teleports = effects.any(|effect| matches!(effect.kind, EffectKind::Teleport(..)));
        if teleports || self.acts_at_a_distance(id) {
            return UNLIMITED_REACH;
        }
        let attack = &self.fighter[id];
        let hitboxes = attack.hits.iter().map(|hit| hit.area);
        let throw_box = attack.throw.map(|throw| throw.area);
        let furthest_edge = hitboxes.chain(throw_box).map(|area| area.right.to_num()).max();

        let mut travel = 0;
        for motion in &attack.motion {
            let frames = (motion.window.last + 1).saturating_sub(motion.window.first);
            let distance: i32 = motion.value.x.saturating_mul_int(frames.into()).to_num();
            travel += distance.clamp(0, MAX_TRAVEL);
        }
        furthest_edge.unwrap_or(0) + travel
    }

    /// Whether it leaves a projectile lying in wait, which a short look ahead will not see hit.
    pub(super) fn lays_trap(self, id: MoveId) -> bool {
        let rules = &self.table[id].projectile;
        self.fighter[id].projectile.is_some_and(|projectile| {
            rules.harmless || rules.delay > 0 || projectile.speed.x.abs() < TRAP_SPEED
        })
    }

    /// Whether it sends a projectile across the stage.
    pub(super) fn shoots(self, id: MoveId) -> bool {
        self.fighter[id].projectile.is_some() && !self.lays_trap(id)
    }

    /// How far its longest normal on the floor reaches.
    pub(super) fn poke_range(self) -> i32 {
        let is_poke =
            |listed: &&Move| listed.class == Class::Normal && listed.stance != Stance::Air;
        let hits = self.fighter.moves.iter().filter(is_poke).flat_map(|listed| &listed.hits);
        hits.map(|hit| hit.area.right.to_num()).max().unwrap_or(0)
    }

    /// The damage that a move which has hit will do after `frame`, with the moves that it turns into
    /// by itself. It is before scaling.
    pub(super) fn damage_to_come(self, id: MoveId, frame: u16) -> i32 {
        let later_hits = |id: MoveId, frame: u16| -> i32 {
            let hits = self.fighter[id].hits.iter().filter(|hit| hit.window.first > frame);
            hits.map(|hit| hit.attack.damage).sum()
        };
        let next = |&id: &MoveId| {
            let mut branches = self.table[id].branches.iter();
            let certain = branches.find(|branch| {
                matches!(branch.on, BranchOn::Contact(on) if on.contains(ContactResult::Hit))
                    && self.table[branch.to].conditions.gauges.is_empty()
            });
            certain.map(|branch| branch.to)
        };
        let sequels = std::iter::successors(next(&id), next).take(MAX_BRANCHES_FOLLOWED);
        later_hits(id, frame) + sequels.map(|id| later_hits(id, 0)).sum::<i32>()
    }

    pub(super) fn sequel(self, id: MoveId) -> Sequel {
        let first = &self.fighter[id];
        let rules = &self.table[id];
        let mut results =
            rules.hits.iter().chain([&rules.projectile.results, &rules.throw.results]);
        if results.any(|results| results.always.bounce.is_some()) {
            return Sequel::LongCombo;
        }
        let mut sequel = Sequel::Nothing;
        if rules.cancels.iter().any(|rule| rule.on.contains(ContactResult::Hit)) {
            sequel = Sequel::FollowUp;
        }
        if first.class.is_special() {
            return sequel;
        }
        for cancel in &first.cancels {
            for (next, listed) in self.fighter.each_move() {
                if next != id && cancel.into.contains(next) {
                    let is_chain = listed.class == Class::Normal;
                    sequel = sequel.max(if is_chain { Sequel::LongCombo } else { Sequel::Special });
                }
            }
        }
        sequel
    }

    /// If holding the button changes the move: for how many frames, and the move that it is then.
    pub(super) fn when_held(self, id: MoveId) -> Option<(usize, Option<MoveId>)> {
        self.table[id].branches.iter().find_map(|branch| {
            let after_last = self.fighter[id].total() + 1;
            match branch.on {
                BranchOn::Hold => {
                    let frames = branch.window.map_or(after_last, |window| window.first);
                    Some((frames.into(), Some(branch.to)))
                }
                BranchOn::Release => {
                    Some((branch.window.map_or(after_last, |window| window.last).into(), None))
                }
                _ => None,
            }
        })
    }

    /// Whether a move can hit a fighter who has been juggled for `points`.
    pub(super) fn juggles(self, id: MoveId, points: u8) -> bool {
        let mut results = self.table[id].hits.iter();
        self.fighter[id].attacks().any(|attack| attack.juggle >= points)
            || results.any(|results| results.on_air.juggle.is_some_and(|limit| limit >= points))
    }

    /// Whether any move that costs nothing and needs no other before it can.
    pub(super) fn can_juggle(self, points: u8) -> bool {
        self.fighter.each_move().any(|(id, listed)| {
            listed.cost == 0 && self.starts_in_neutral(id) && self.juggles(id, points)
        })
    }

    pub(super) fn starts_in_neutral(self, id: MoveId) -> bool {
        self.table[id].conditions.states.contains(StartStates::NEUTRAL)
    }
}
