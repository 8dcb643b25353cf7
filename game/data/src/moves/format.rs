//! The shape of `moves.toml`. The doc comments here are the help that editors show.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::command::Notation;
use super::timing::During;
use super::versions::Versioned;
use crate::number::{Area, Int, Length, Num, Pair, Speed};

pub(super) type Damage = Int<0, 100_000>;
pub(super) type Stun = Int<1, 240>;

/// All that affects how one fighter plays.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FighterFile {
    /// The name on screen.
    pub(super) name: Option<String>,
    /// One line on how the fighter plays.
    #[serde(default)]
    pub(super) about: String,
    /// The place in character select, lowest first. Default 100.
    pub(super) order: Option<Int<0, 1000>>,
    /// Health at the start of a round. Default 10000.
    pub(super) health: Option<Int<1, 100_000>>,
    /// The size of the body, which gives its push and hurt boxes.
    #[serde(default)]
    pub(super) body: BodyFile,
    /// Walking speeds.
    #[serde(default)]
    pub(super) walk: WalkFile,
    /// The forward dash (66) and the back dash (44).
    #[serde(default)]
    pub(super) dash: DashesFile,
    /// The jump's timing and arc.
    #[serde(default)]
    pub(super) jump: JumpFile,
    /// The moves, by id.
    #[serde(default)]
    pub(super) moves: IndexMap<String, MoveFile>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct BodyFile {
    /// The width of the push box. Default 60.
    pub(super) width: Option<Num<20, 160>>,
    /// Standing height. Default 180.
    pub(super) height: Option<Num<80, 300>>,
    /// Crouching height. Default two thirds of `height`.
    pub(super) crouch_height: Option<Num<40, 300>>,
    /// How far the hurt box stands out from the push box on each side. Default 6.
    pub(super) margin: Option<Num<0, 50>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct WalkFile {
    /// Units a frame. Default 3.6.
    pub(super) forward: Option<Num<0, 20>>,
    /// Units a frame. Default 2.7.
    pub(super) back: Option<Num<0, 20>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct DashesFile {
    /// Default 110 units in 19 frames.
    pub(super) forward: Option<DashFile>,
    /// Default 85 units in 23 frames.
    pub(super) back: Option<DashFile>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct DashFile {
    /// How long it takes.
    pub(super) frames: Int<4, 90>,
    /// How far it goes.
    pub(super) distance: Num<0, 400>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct JumpFile {
    /// Frames on the floor before take-off. Default 4.
    pub(super) startup: Option<Int<1, 30>>,
    /// Frames in the air. Default 38.
    pub(super) frames: Option<Int<10, 90>>,
    /// Frames of recovery after landing. Default 3.
    pub(super) landing: Option<Int<1, 30>>,
    /// How high the feet rise. Default 165.
    pub(super) height: Option<Num<60, 500>>,
    /// Units a frame, in a forward jump. Default 4.6.
    pub(super) forward: Option<Num<0, 20>>,
    /// Units a frame, in a back jump. Default 3.8.
    pub(super) back: Option<Num<0, 20>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MoveFile {
    /// The name on screen. Default: the id.
    pub(super) name: Option<String>,
    /// A line for the move list.
    #[serde(default)]
    pub(super) about: String,
    /// The command. A special with a choice of buttons, such as `236L/M/H`, has a version for each.
    pub(super) input: Notation,
    /// The one-button command, such as `6S`. For a move with versions it gives the M version, unless there is one for each.
    pub(super) shortcut: Option<Versioned<Notation>>,
    /// The first active frame, counting the press as 1.
    pub(super) startup: Versioned<Int<1, 240>>,
    /// How many frames are active. Default 1.
    pub(super) active: Option<Versioned<Int<1, 240>>>,
    /// How many frames follow them.
    pub(super) recovery: Versioned<Int<0, 240>>,
    /// Frames on the floor when it lands from the air. Default: the jump's.
    pub(super) landing: Option<Versioned<Int<1, 120>>>,
    /// Health taken by each hit. Default 300, 600 or 800 by weight.
    pub(super) damage: Option<Versioned<Damage>>,
    /// Stun on hit, counting the frame of contact. Default 14, 20 or 25 by weight.
    pub(super) hitstun: Option<Versioned<Stun>>,
    /// Stun on block, counting the frame of contact. Default 9, 14 or 19 by weight.
    pub(super) blockstun: Option<Versioned<Stun>>,
    /// Frames for which both stand still on contact. Default 9, 11 or 13 by weight.
    pub(super) hitstop: Option<Versioned<Int<0, 60>>>,
    /// How it must be blocked. Default `high` for a normal in a jump, or else `mid`.
    pub(super) guard: Option<Versioned<GuardFile>>,
    /// How far the victim slides. Default 24, 34 or 44 by weight.
    pub(super) pushback: Option<Versioned<Num<0, 400>>>,
    /// Knocks down, throwing the victim at this speed: `[away, up]`.
    pub(super) launch: Option<Versioned<Pair<Speed>>>,
    /// It hits a juggled fighter who has no more than this many juggle points. Default 0.
    pub(super) juggle: Option<Versioned<Int<0, 10>>>,
    /// The hit box. Default: a punch, unless the move throws, shoots, blasts or passes.
    pub(super) hitbox: Option<Versioned<Area>>,
    /// A multi-hit move's hits, which share the active frames evenly. `[]` means no hit at all.
    pub(super) hits: Option<Vec<HitFile>>,
    /// Hurt boxes besides the body's. Default for a normal: its limb, around the active frames.
    pub(super) limbs: Option<Vec<LimbFile>>,
    /// What it can be cancelled into once it has hit or been blocked: move ids, `special` or `super`.
    #[serde(default)]
    pub(super) cancel: Vec<String>,
    /// When it can be cancelled. Default `active..active+3`.
    pub(super) cancel_during: Option<Versioned<During>>,
    /// Root motion: speeds that replace the fighter's own for part of the move.
    #[serde(default)]
    pub(super) motion: Vec<MotionFile>,
    /// What it is invulnerable to, and when.
    #[serde(default)]
    pub(super) invulnerable: Vec<InvulnerableFile>,
    /// Absorbs hits without going into hitstun.
    pub(super) armor: Option<ArmorFile>,
    /// When it passes through the opponent's body.
    pub(super) passes: Option<Versioned<During>>,
    /// The projectile that it fires on the first active frame.
    pub(super) projectile: Option<ProjectileFile>,
    /// Makes it a throw or a command grab.
    pub(super) throw: Option<ThrowFile>,
    /// A shock wave on the first active frame, which pushes the opponent and clears projectiles.
    pub(super) blast: Option<BlastFile>,
    /// The meter that it costs, which makes it a super.
    pub(super) cost: Option<Int<1, 100_000>>,
    /// Frames of super freeze as it starts, during which nothing moves. Default 40 for a super.
    pub(super) freeze: Option<Int<0, 120>>,
    /// The least percentage that scaling leaves of its damage. Default 40 for a super.
    pub(super) min_scaling: Option<Int<0, 100>>,
    /// How hard it looks and sounds. Default: by its button.
    pub(super) weight: Option<Versioned<WeightFile>>,
    /// Whether the body is low. Default: whether its input is 1, 2 or 3.
    pub(super) crouching: Option<bool>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct HitFile {
    /// When it can connect. Default: its share of the active frames.
    pub(super) during: Option<Versioned<During>>,
    /// Default: the move's.
    pub(super) hitbox: Option<Versioned<Area>>,
    /// Default: the move's.
    pub(super) damage: Option<Versioned<Damage>>,
    /// Default: the move's.
    pub(super) hitstun: Option<Versioned<Stun>>,
    /// Default: the move's.
    pub(super) blockstun: Option<Versioned<Stun>>,
    /// Default: the move's.
    pub(super) hitstop: Option<Versioned<Int<0, 60>>>,
    /// Default: the move's.
    pub(super) guard: Option<Versioned<GuardFile>>,
    /// Default: the move's.
    pub(super) pushback: Option<Versioned<Num<0, 400>>>,
    /// Default: the move's.
    pub(super) launch: Option<Versioned<Pair<Speed>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LimbFile {
    /// When it can be hit.
    pub(super) during: Versioned<During>,
    /// The hurt box: `[back, front, bottom, top]`.
    #[serde(rename = "box")]
    pub(super) area: Versioned<Area>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MotionFile {
    /// The speed is held for these frames, against gravity. Where two overlap, the first counts.
    pub(super) during: Option<Versioned<During>>,
    /// Or it is set once, on the first of these frames, as for a leap.
    pub(super) at: Option<Versioned<During>>,
    /// `[forward, up]`, in units a frame.
    pub(super) speed: Versioned<Pair<Speed>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct InvulnerableFile {
    /// The frames on which it is invulnerable.
    pub(super) during: Versioned<During>,
    /// The kinds of attack that pass through it. Default: everything.
    pub(super) to: Option<Vec<ImmunityFile>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ArmorFile {
    /// The frames on which it has armour.
    pub(super) during: Versioned<During>,
    /// How many hits it absorbs. Default 1.
    pub(super) hits: Option<Versioned<Int<1, 20>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ProjectileFile {
    /// Where it starts: `[forward, up]`.
    pub(super) from: Versioned<Pair<Num<-1000, 1000>>>,
    /// `[forward, up]`, in units a frame.
    pub(super) speed: Versioned<Pair<Speed>>,
    /// Up to this much is added to the forward speed, at random. Default 0.
    pub(super) spread: Option<Versioned<Num<0, 20>>>,
    /// Lost from its upward speed on each frame. Default 0.
    pub(super) gravity: Option<Versioned<Num<0, 5>>>,
    /// `[width, height]`. Default `[44, 36]`.
    pub(super) size: Option<Versioned<Pair<Num<2, 400>>>>,
    /// How many frames it flies. Default 180.
    pub(super) life: Option<Versioned<Int<1, 600>>>,
    /// How many times it hits; only the last hit launches or pushes. Default 1.
    pub(super) hits: Option<Versioned<Int<1, 20>>>,
    /// Default: the move's.
    pub(super) damage: Option<Versioned<Damage>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ThrowFile {
    /// How far from the front of the push box it catches the opponent's.
    pub(super) range: Versioned<Num<1, 400>>,
    /// Whether L+M breaks it. Default: yes, unless it is a special or a super.
    pub(super) breakable: Option<bool>,
    /// Whether it catches a fighter in hitstun, and so can end a combo.
    #[serde(default)]
    pub(super) combos: bool,
    /// The frame, counting the catch as 1, on which the victim is hurt and let go. Default 32.
    pub(super) release: Option<Versioned<Int<2, 240>>>,
    /// Frames for which the thrower is busy after that. Default 22.
    pub(super) recovery: Option<Versioned<Int<0, 240>>>,
    /// How high the victim is lifted on the way. Default 50.
    pub(super) lift: Option<Versioned<Num<0, 400>>>,
    /// Whether the victim is carried to the other side.
    #[serde(default)]
    pub(super) switches_sides: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct BlastFile {
    /// How far from the origin it reaches.
    pub(super) range: Versioned<Length>,
    /// How far it pushes.
    pub(super) push: Versioned<Num<0, 400>>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum GuardFile {
    Mid,
    Low,
    #[serde(alias = "overhead")]
    High,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum WeightFile {
    Light,
    Medium,
    Heavy,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum ImmunityFile {
    Strike,
    Throw,
    Projectile,
    Air,
}
