//! The keys of the parts of a move's body: its hits, boxes, motion, projectile and throw.

use hindsight_sim::data::ProjectileRules;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Damage, OriginFile, Stun};
use crate::moves::timing::During;
use crate::moves::versioned::Versioned;
use crate::number::{Area, Int, Length, Num, Pair, Speed};
use crate::schema::require_nothing;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct HitFile {
    /// When it can connect. Default: its share of the active frames.
    pub(crate) during: Option<Versioned<During>>,
    /// Default: the move's.
    pub(crate) hitbox: Option<Versioned<Area>>,
    /// Default: the move's.
    pub(crate) damage: Option<Versioned<Damage>>,
    /// Default: the move's.
    pub(crate) hitstun: Option<Versioned<Stun>>,
    /// Default: the move's.
    pub(crate) blockstun: Option<Versioned<Stun>>,
    /// Default: the move's.
    pub(crate) hitstop: Option<Versioned<Int<0, 60>>>,
    /// Default: the move's.
    pub(crate) guard: Option<Versioned<GuardFile>>,
    /// Default: the move's.
    pub(crate) pushback: Option<Versioned<Num<-400, 400>>>,
    /// Default: the move's.
    pub(crate) launch: Option<Versioned<Pair<Speed>>>,
    /// Default: the move's.
    pub(crate) juggle: Option<Versioned<Int<0, 10>>>,
    /// Default: the move's.
    pub(crate) bounce: Option<Versioned<BounceFile>>,
    /// Default: the move's.
    pub(crate) knockdown: Option<Versioned<KnockdownFile>>,
    /// Default: the move's.
    pub(crate) crumple: Option<Versioned<bool>>,
    /// Default: the move's.
    pub(crate) force_stand: Option<Versioned<bool>>,
    /// Changes to the move's.
    pub(crate) on_air: Option<Box<HitFile>>,
    /// Changes to the move's.
    pub(crate) on_counter: Option<Box<HitFile>>,
    /// Changes to the move's.
    pub(crate) on_punish: Option<Box<HitFile>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct LimbFile {
    /// When it can be hit.
    pub(crate) during: Versioned<During>,
    /// The hurt box: `[back, front, bottom, top]`.
    #[serde(rename = "box")]
    pub(crate) area: Versioned<Area>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MotionFile {
    /// The speed is held for these frames, against gravity. Where two overlap, the first counts.
    pub(crate) during: Option<Versioned<During>>,
    /// Or it is set once, on the first of these frames, as for a leap.
    pub(crate) at: Option<Versioned<During>>,
    /// `[forward, up]`, in units a frame.
    pub(crate) speed: Versioned<Pair<Speed>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct InvulnerableFile {
    /// The frames on which it is invulnerable.
    pub(crate) during: Versioned<During>,
    /// The kinds of attack that pass through it. Default: everything.
    pub(crate) to: Option<Vec<ImmunityFile>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = require_nothing)]
pub(crate) struct ArmorFile {
    /// The frames on which it has armour.
    pub(crate) during: Versioned<During>,
    /// How many hits it absorbs. Default 1.
    pub(crate) hits: Option<Versioned<Int<1, 20>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = require_nothing)]
pub(crate) struct ProjectileFile {
    /// Where it starts: `[forward, up]`.
    pub(crate) from: Versioned<Pair<Num<-1000, 1000>>>,
    /// `[forward, up]`, in units a frame.
    pub(crate) speed: Versioned<Pair<Speed>>,
    /// Up to this much is added to the forward speed, at random. Default 0.
    pub(crate) spread: Option<Versioned<Num<0, 20>>>,
    /// Lost from its upward speed on each frame. Default 0.
    pub(crate) gravity: Option<Versioned<Num<0, 5>>>,
    /// `[width, height]`. Default `[44, 36]`.
    pub(crate) size: Option<Versioned<Pair<Num<2, 400>>>>,
    /// How many frames it flies. Default 180.
    pub(crate) life: Option<Versioned<Int<1, 600>>>,
    /// How many times it hits; only the last hit launches or pushes. Default 1.
    pub(crate) hits: Option<Versioned<Int<1, 20>>>,
    /// Default: the move's.
    pub(crate) damage: Option<Versioned<Damage>>,
    /// The move cannot start while this many of its group are out. Default 1.
    pub(crate) limit: Option<Int<1, { ProjectileRules::MAX_OUT as i32 }>>,
    /// Projectiles count toward each other's limit if they have the same word here, or none.
    pub(crate) group: Option<String>,
    /// What `from` is measured from. Default `fighter`.
    pub(crate) origin: Option<OriginFile>,
    /// Frames for which it waits where it starts, and touches nothing. Default 0.
    pub(crate) delay: Option<Versioned<Int<0, 600>>>,
    /// Added to its forward speed on each frame. Below 0, it comes back. Default 0.
    pub(crate) acceleration: Option<Versioned<Num<-5, 5>>>,
    /// Whether it never touches anything, as a trap that must be set off.
    #[serde(default)]
    pub(crate) harmless: bool,
    /// Whether its hitstop counts toward its hitstun and blockstun, as in published frame data.
    #[serde(default)]
    pub(crate) stun_includes_hitstop: bool,
    /// When it ends, this move's projectile starts from there.
    pub(crate) then: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = require_nothing)]
pub(crate) struct ThrowFile {
    /// How far from the front of the push box it catches the opponent's.
    pub(crate) range: Versioned<Num<1, 400>>,
    /// How far above the origin it reaches. Default: to the shoulders.
    pub(crate) height: Option<Versioned<Num<1, 1000>>>,
    /// Where the victim may be. Default `["air"]` for an air move, or else `["ground"]`.
    pub(crate) catches: Option<Vec<CatchFile>>,
    /// Whether L+M breaks it. Default: yes, unless it is a special or a super.
    pub(crate) breakable: Option<bool>,
    /// Whether it catches a fighter in hitstun, and so can end a combo.
    #[serde(default)]
    pub(crate) combos: bool,
    /// The frame, counting the catch as 1, on which the victim is hurt and let go. Default 32.
    pub(crate) release: Option<Versioned<Int<2, 240>>>,
    /// Frames for which the thrower is busy after that. Default 22.
    pub(crate) recovery: Option<Versioned<Int<0, 240>>>,
    /// How high the victim is lifted on the way. Default 50.
    pub(crate) lift: Option<Versioned<Num<0, 400>>>,
    /// Whether the victim is carried to the other side.
    #[serde(default)]
    pub(crate) switches_sides: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = require_nothing)]
pub(crate) struct BlastFile {
    /// How far from the origin it reaches.
    pub(crate) range: Versioned<Length>,
    /// How far it pushes.
    pub(crate) push: Versioned<Num<0, 400>>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GuardFile {
    Mid,
    Low,
    #[serde(alias = "overhead")]
    High,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum WeightFile {
    Light,
    Medium,
    Heavy,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ImmunityFile {
    Strike,
    Throw,
    Projectile,
    Air,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum BounceFile {
    Ground,
    Wall,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum KnockdownFile {
    Soft,
    Hard,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CatchFile {
    Ground,
    Air,
}
