//! The shape of `moves.toml`. The doc comments here are the help that editors show.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::command::Notation;
use super::timing::During;
use super::versions::Each;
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
    /// 66 and 44.
    #[serde(default)]
    pub(super) dash: DashesFile,
    /// The jump.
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
    /// Frames on the floor before it. Default 4.
    pub(super) startup: Option<Int<1, 30>>,
    /// Frames in the air. Default 38.
    pub(super) frames: Option<Int<10, 90>>,
    /// Frames on the floor after it. Default 3.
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
    /// The one-button command, such as `6S`. With versions it gives M, unless set for each.
    pub(super) shortcut: Option<Each<Notation>>,
    /// The first active frame, counting the press as 1.
    pub(super) startup: Each<Int<1, 240>>,
    /// How many frames are active. Default 1.
    pub(super) active: Option<Each<Int<1, 240>>>,
    /// How many frames follow them.
    pub(super) recovery: Each<Int<0, 240>>,
    /// Frames on the floor when it lands from the air. Default: the jump's.
    pub(super) landing: Option<Each<Int<1, 120>>>,
    /// Health taken by each hit. Default 300, 600 or 800 by weight.
    pub(super) damage: Option<Each<Damage>>,
    /// Stun on hit, counting the frame of contact. Default 14, 20 or 25 by weight.
    pub(super) hitstun: Option<Each<Stun>>,
    /// Stun on block, counting the frame of contact. Default 9, 14 or 19 by weight.
    pub(super) blockstun: Option<Each<Stun>>,
    /// Frames for which both stand still on contact. Default 9, 11 or 13 by weight.
    pub(super) hitstop: Option<Each<Int<0, 60>>>,
    /// How it must be blocked. Default `high` for a normal in a jump, or else `mid`.
    pub(super) guard: Option<Each<GuardFile>>,
    /// How far the victim slides. Default 24, 34 or 44 by weight.
    pub(super) pushback: Option<Each<Num<0, 400>>>,
    /// Knocks down, throwing the victim at this speed: `[away, up]`.
    pub(super) launch: Option<Each<Pair<Speed>>>,
    /// It hits a juggled fighter who has no more than this many juggle points. Default 0.
    pub(super) juggle: Option<Each<Int<0, 10>>>,
    /// The hit box. Default: a punch, unless the move throws, shoots, blasts or passes.
    pub(super) hitbox: Option<Each<Area>>,
    /// A multi-hit move's hits, which share the active frames evenly. `[]` means no hit at all.
    pub(super) hits: Option<Vec<HitFile>>,
    /// Hurt boxes besides the body's. Default for a normal: its limb, around the active frames.
    pub(super) limbs: Option<Vec<LimbFile>>,
    /// What can cut it short once it has hit or been blocked: move ids, `special` or `super`.
    #[serde(default)]
    pub(super) cancel: Vec<String>,
    /// When it can be cancelled. Default `active..active+3`.
    pub(super) cancel_during: Option<Each<During>>,
    /// Root motion.
    #[serde(default)]
    pub(super) motion: Vec<MotionFile>,
    /// What passes through it, and when.
    #[serde(default)]
    pub(super) invulnerable: Vec<InvulnerableFile>,
    /// Takes hits without flinching.
    pub(super) armor: Option<ArmorFile>,
    /// When it passes through the opponent's body.
    pub(super) passes: Option<Each<During>>,
    /// What it lets loose on the first active frame.
    pub(super) projectile: Option<ProjectileFile>,
    /// Makes it a grab.
    pub(super) throw: Option<ThrowFile>,
    /// A shock wave on the first active frame, which pushes the opponent and clears projectiles.
    pub(super) blast: Option<BlastFile>,
    /// The meter that it costs, which makes it a super.
    pub(super) cost: Option<Int<1, 100_000>>,
    /// Frames for which the world stands still as it starts. Default 40 for a super.
    pub(super) freeze: Option<Int<0, 120>>,
    /// The least percentage that scaling leaves of its damage. Default 40 for a super.
    pub(super) min_scaling: Option<Int<0, 100>>,
    /// How hard it looks and sounds. Default: by its button.
    pub(super) weight: Option<Each<WeightFile>>,
    /// Whether the body is low. Default: whether its input is 1, 2 or 3.
    pub(super) crouching: Option<bool>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct HitFile {
    /// When it can connect. Default: its share of the active frames.
    pub(super) during: Option<Each<During>>,
    /// Default: the move's.
    pub(super) hitbox: Option<Each<Area>>,
    /// Default: the move's.
    pub(super) damage: Option<Each<Damage>>,
    /// Default: the move's.
    pub(super) hitstun: Option<Each<Stun>>,
    /// Default: the move's.
    pub(super) blockstun: Option<Each<Stun>>,
    /// Default: the move's.
    pub(super) hitstop: Option<Each<Int<0, 60>>>,
    /// Default: the move's.
    pub(super) guard: Option<Each<GuardFile>>,
    /// Default: the move's.
    pub(super) pushback: Option<Each<Num<0, 400>>>,
    /// Default: the move's.
    pub(super) launch: Option<Each<Pair<Speed>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LimbFile {
    /// When it can be hit.
    pub(super) during: Each<During>,
    /// Where.
    #[serde(rename = "box")]
    pub(super) area: Each<Area>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MotionFile {
    /// The speed is held for these frames, against gravity. Where two overlap, the first counts.
    pub(super) during: Option<Each<During>>,
    /// Or it is set once, on the first of these frames, as for a leap.
    pub(super) at: Option<Each<During>>,
    /// `[forward, up]`, in units a frame.
    pub(super) speed: Each<Pair<Speed>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct InvulnerableFile {
    /// When.
    pub(super) during: Each<During>,
    /// To what. Default: everything.
    pub(super) to: Option<Vec<ImmunityFile>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ArmorFile {
    /// When.
    pub(super) during: Each<During>,
    /// How many hits it takes. Default 1.
    pub(super) hits: Option<Each<Int<1, 20>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ProjectileFile {
    /// Where it starts: `[forward, up]`.
    pub(super) from: Each<Pair<Num<-1000, 1000>>>,
    /// `[forward, up]`, in units a frame.
    pub(super) speed: Each<Pair<Speed>>,
    /// Up to this much is added to the forward speed, at random. Default 0.
    pub(super) spread: Option<Each<Num<0, 20>>>,
    /// Lost from its upward speed on each frame. Default 0.
    pub(super) gravity: Option<Each<Num<0, 5>>>,
    /// `[width, height]`. Default `[44, 36]`.
    pub(super) size: Option<Each<Pair<Num<2, 400>>>>,
    /// How many frames it flies. Default 180.
    pub(super) life: Option<Each<Int<1, 600>>>,
    /// How many times it hits; only the last hit launches or pushes. Default 1.
    pub(super) hits: Option<Each<Int<1, 20>>>,
    /// Default: the move's.
    pub(super) damage: Option<Each<Damage>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ThrowFile {
    /// How far from the front of the push box it catches the opponent's.
    pub(super) range: Each<Num<1, 400>>,
    /// Whether L+M breaks it. Default: yes, unless it is a special or a super.
    pub(super) breakable: Option<bool>,
    /// Whether it catches a fighter in hitstun, and so can end a combo.
    #[serde(default)]
    pub(super) combos: bool,
    /// The frame, counting the catch as 1, on which the victim is hurt and let go. Default 32.
    pub(super) release: Option<Each<Int<2, 240>>>,
    /// Frames for which the thrower is busy after that. Default 22.
    pub(super) recovery: Option<Each<Int<0, 240>>>,
    /// How high the victim is lifted on the way. Default 50.
    pub(super) lift: Option<Each<Num<0, 400>>>,
    /// Whether the victim is carried to the other side.
    #[serde(default)]
    pub(super) switches_sides: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct BlastFile {
    /// How far from the origin it reaches.
    pub(super) range: Each<Length>,
    /// How far it pushes.
    pub(super) push: Each<Num<0, 400>>,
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
