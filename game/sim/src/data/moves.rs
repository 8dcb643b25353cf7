//! A move: its timing, boxes and effects. Frames are counted from 1, the frame of the press.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::Stance;
use crate::{Fx, Rect, Vec2};

/// A move's index in its fighter's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MoveId(pub u8);

/// A set of one fighter's moves, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct MoveSet([u64; 3]);

impl MoveSet {
    /// The most moves that a fighter can have, its own and the shared ones together.
    pub const CAPACITY: usize = 192;

    /// Whether `id` is in the set.
    pub fn contains(self, id: MoveId) -> bool {
        let (word, mask) = MoveSet::locate(id);
        self.0[word] & mask != 0
    }

    /// The index of the word that holds `id`, and its bit in that word.
    fn locate(id: MoveId) -> (usize, u64) {
        let index = u32::from(id.0);
        ((index / u64::BITS) as usize, 1 << (index % u64::BITS))
    }
}

impl FromIterator<MoveId> for MoveSet {
    fn from_iter<I: IntoIterator<Item = MoveId>>(ids: I) -> MoveSet {
        let mut set = MoveSet::default();
        for id in ids {
            let (word, mask) = MoveSet::locate(id);
            set.0[word] |= mask;
        }
        set
    }
}

/// What kind of move it is, from the highest priority to the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Class {
    /// Costs meter.
    Super,
    /// Has a motion, or uses S.
    Special,
    /// L+M.
    Throw,
    /// A button with a particular direction.
    CommandNormal,
    /// A button, standing, crouching or jumping.
    Normal,
}

impl Class {
    /// Whether it is a normal or a command normal.
    pub fn is_normal(self) -> bool {
        matches!(self, Class::Normal | Class::CommandNormal)
    }

    /// Whether it is a special or a super. These do chip damage, can cancel a jump's startup, and
    /// count as reversals.
    pub fn is_special(self) -> bool {
        self <= Class::Special
    }
}

/// How hard a move looks and sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weight {
    /// Like a jab.
    Light,
    /// Like a poke.
    Medium,
    /// Like a strike with the whole body.
    Heavy,
}

/// The three parts of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    /// Before the first active frame.
    Startup,
    /// While it can hit.
    Active,
    /// After the last active frame.
    Recovery,
}

/// A range of a move's frames, with both ends included. Empty when `first > last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Window {
    /// The first frame.
    pub first: u16,
    /// The last frame.
    pub last: u16,
}

impl Window {
    /// Whether `frame` is in the range.
    pub fn contains(self, frame: u16) -> bool {
        (self.first..=self.last).contains(&frame)
    }
}

/// Something that holds for part of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Timed<T> {
    /// The frames on which it holds.
    pub window: Window,
    /// The box, speed or invulnerability that holds on those frames.
    pub value: T,
}

/// How an attack must be blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Guard {
    /// Standing or crouching.
    Mid,
    /// Crouching.
    Low,
    /// Standing.
    High,
}

/// What an attack does when it lands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Attack {
    /// Health taken, before scaling.
    pub damage: i32,
    /// Stun on hit, counting the frame of contact.
    pub hitstun: u16,
    /// Stun on block, counting the frame of contact.
    pub blockstun: u16,
    /// Frames for which attacker and victim both pause on contact.
    pub hitstop: u8,
    /// How it must be blocked.
    pub guard: Guard,
    /// How far a victim on the floor slides. Below 0, it is toward the attacker.
    pub pushback: Fx,
    /// Launches the victim at this speed, away and up, into a knockdown.
    pub launch: Option<Vec2>,
    /// It hits a juggled fighter who has no more than this many juggle points.
    pub juggle: u8,
}

/// One hit of a move. It connects once.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Hit {
    /// When it can connect.
    pub window: Window,
    /// The hit box, in body space.
    pub area: Rect,
    /// Its damage, stun and pushback.
    pub attack: Attack,
}

/// The projectile that a move fires on its first active frame.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Projectile {
    /// Where it starts, in body space.
    pub from: Vec2,
    /// Its speed, forward and up.
    pub speed: Vec2,
    /// Up to this much is added to the forward speed, at random.
    pub spread: Fx,
    /// Lost from its upward speed on each frame. It ends on the floor.
    pub gravity: Fx,
    /// Its box, around its position.
    pub area: Rect,
    /// How many frames it flies.
    pub life: u16,
    /// How many times it hits. Only the last hit launches.
    pub hits: u8,
    /// What each hit does.
    pub attack: Attack,
}

/// A throw or command grab, which can catch the opponent on the move's active frames.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Throw {
    /// Where it catches the opponent's push box, in body space.
    pub area: Rect,
    /// Whether L+M breaks it. A command grab cannot be broken.
    pub breakable: bool,
    /// Whether it catches a fighter in hitstun, as no ordinary throw does, and so ends a combo.
    pub combos: bool,
    /// The frame, counting the catch as 1, on which the victim is hurt and let go.
    pub release: u16,
    /// How long the thrower is busy, counting the catch.
    pub length: u16,
    /// How high the victim is lifted on the way.
    pub lift: Fx,
    /// Whether the victim is carried to the other side.
    pub switches_sides: bool,
    /// The damage and launch.
    pub attack: Attack,
}

/// A shock wave on the first active frame. It pushes the opponent and clears projectiles.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Blast {
    /// How far from the origin it reaches, both ways and up.
    pub range: Fx,
    /// How far it pushes.
    pub push: Fx,
}

/// Absorbs hits without going into hitstun. Throws and supers go through it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Armor {
    /// The frames on which the move has armour.
    pub window: Window,
    /// How many hits it absorbs before it is used up.
    pub hits: u8,
}

/// Lets other moves cut this one short once it has hit or been blocked.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Cancel {
    /// The frames on which the move can be cancelled.
    pub window: Window,
    /// The moves that it can be cancelled into.
    pub into: MoveSet,
}

/// The kinds of attack that a fighter is invulnerable to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Immunity(u8);

impl Immunity {
    /// Invulnerable to nothing.
    pub const NONE: Immunity = Immunity(0);
    /// Strikes: hits by a body rather than a projectile.
    pub const STRIKE: Immunity = Immunity(1);
    /// Throws and command grabs.
    pub const THROW: Immunity = Immunity(1 << 1);
    /// Projectiles.
    pub const PROJECTILE: Immunity = Immunity(1 << 2);
    /// Strikes by a fighter who is in the air.
    pub const AIR: Immunity = Immunity(1 << 3);
    /// Invulnerable to everything.
    pub const ALL: Immunity =
        Immunity(Self::STRIKE.0 | Self::THROW.0 | Self::PROJECTILE.0 | Self::AIR.0);

    /// Whether it protects against any of `kinds`.
    pub const fn covers(self, kinds: Immunity) -> bool {
        self.0 & kinds.0 != 0
    }
}

impl core::ops::BitOr for Immunity {
    type Output = Immunity;

    fn bitor(self, other: Immunity) -> Immunity {
        Immunity(self.0 | other.0)
    }
}

/// One move, or one version of a special.
#[derive(Clone, Debug, Serialize)]
pub struct Move {
    /// What files call it: `jab`, or `fireball_l` for a version.
    pub id: String,
    /// The id without the version: `fireball`.
    #[serde(skip)]
    pub family: String,
    /// The name on screen.
    #[serde(skip)]
    pub name: String,
    /// A line for the move list.
    #[serde(skip)]
    pub about: String,
    /// Its command in numpad notation: `5L`, `j.H`, `236M`, `[4]6H`, `4LM`, `236236L/M/H`.
    #[serde(skip)]
    pub input: String,
    /// Its one-button command, such as `6S`.
    #[serde(skip)]
    pub shortcut: Option<String>,
    /// What kind of move it is.
    pub class: Class,
    /// How hard it looks and sounds.
    pub weight: Weight,
    /// The stance while on the floor, or [`Stance::Air`] for a move done in a jump.
    pub stance: Stance,
    /// The first active frame.
    pub startup: u16,
    /// How many frames are active.
    pub active: u16,
    /// How many frames follow them.
    pub recovery: u16,
    /// Frames on the floor when a landing cuts the move short or follows it.
    pub landing: u16,
    /// The meter that it costs.
    pub cost: i32,
    /// The length of the super freeze that follows its first frame.
    pub freeze: u16,
    /// The least percentage that combo scaling leaves of its damage.
    pub min_scaling: u16,
    /// Its hits, at most [`Move::MAX_HITS`].
    pub hits: Vec<Hit>,
    /// Extra hurt boxes for its limbs, at most [`Move::MAX_LIMBS`].
    pub limbs: Vec<Timed<Rect>>,
    /// Root motion: speeds, forward and up, that replace the fighter's own while they last.
    pub motion: Vec<Timed<Vec2>>,
    /// What it is invulnerable to, and when.
    pub immunity: Vec<Timed<Immunity>>,
    /// The moves that it can be cancelled into, and when.
    pub cancels: Vec<Cancel>,
    /// When it passes through the opponent's body.
    pub passes: Option<Window>,
    /// The frames on which it absorbs hits, and how many hits.
    pub armor: Option<Armor>,
    /// What it fires on its first active frame.
    pub projectile: Option<Projectile>,
    /// What makes it a throw or a command grab.
    pub throw: Option<Throw>,
    /// The shock wave that it sends out on its first active frame.
    pub blast: Option<Blast>,
}

impl Move {
    /// The most hits that a move can list.
    pub const MAX_HITS: usize = 32;
    /// The most hurt boxes that a move can add to the body's.
    pub const MAX_LIMBS: usize = 3;

    /// Its id, without the ending that tells the versions of a special apart.
    pub fn unversioned_id(&self) -> &str {
        const VERSION_SUFFIXES: [&str; 3] = ["_l", "_m", "_h"];
        VERSION_SUFFIXES.iter().find_map(|suffix| self.id.strip_suffix(suffix)).unwrap_or(&self.id)
    }

    /// The names under which its animation or its sounds may be listed, most specific first, such as
    /// `big_shot_l`, `big_shot` and `shot`. The family of a move that is `like` another is the other's.
    pub fn entry_names(&self) -> [&str; 3] {
        [&self.id, self.unversioned_id(), &self.family]
    }

    /// How many frames it lasts.
    pub fn total(&self) -> u16 {
        self.startup - 1 + self.active + self.recovery
    }

    /// The first frame on which it attacks. That is `startup`, unless its hits have frames of their own.
    pub fn first_attack_frame(&self) -> u16 {
        let acts_at_startup =
            self.throw.is_some() || self.projectile.is_some() || self.blast.is_some();
        let hits = self.hits.iter().map(|hit| hit.window.first);
        hits.chain(acts_at_startup.then_some(self.startup)).min().unwrap_or(self.startup)
    }

    /// The phase that `frame` is in.
    pub fn phase(&self, frame: u16) -> Phase {
        if frame < self.startup {
            Phase::Startup
        } else if frame < self.startup + self.active {
            Phase::Active
        } else {
            Phase::Recovery
        }
    }

    /// Every attack that it can land, in order.
    pub fn attacks(&self) -> impl Iterator<Item = &Attack> {
        let strikes = self.hits.iter().map(|hit| &hit.attack);
        let projectile_hits = self.projectile.iter().flat_map(|projectile| {
            core::iter::repeat_n(&projectile.attack, usize::from(projectile.hits))
        });
        let throw = self.throw.iter().map(|throw| &throw.attack);
        strikes.chain(projectile_hits).chain(throw)
    }
}
