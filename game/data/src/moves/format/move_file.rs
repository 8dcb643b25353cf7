//! The keys of a move.

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;

use super::*;
use crate::moves::command::Notation;
use crate::moves::timing::During;
use crate::moves::versioned::Versioned;
use crate::number::{Area, Int, Num, Pair, Speed};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = require_timing_or_like)]
pub(crate) struct MoveFile {
    /// The name on screen. Default: the id.
    pub(crate) name: Option<String>,
    /// A line for the move list.
    #[serde(default)]
    pub(crate) about: String,
    /// The command. A special with a choice of buttons, such as `236L/M/H`, has a version for each. With none, only another move starts it.
    pub(crate) input: Option<Notation>,
    /// Another move, whose keys this one has unless it gives its own. Those that say how a move starts are not taken.
    pub(crate) like: Option<String>,
    /// What kind of move it is. Default: `super` if it has a cost, or else by its input.
    pub(crate) class: Option<ClassFile>,
    /// The moves that it follows. It then starts from nothing else, so other moves may share its input.
    #[serde(default)]
    pub(crate) after: Vec<String>,
    /// How the move that it follows must have gone. Default: any way.
    pub(crate) after_on: Option<Vec<ContactFile>>,
    /// The frames of that move on which it can start. Default: from contact, or from the recovery of a miss, to the end.
    pub(crate) after_during: Option<During>,
    /// What the fighter may be doing as it starts. Default `["neutral"]`, unless it has `after`.
    #[serde(rename = "while")]
    pub(crate) states: Option<Vec<StateFile>>,
    /// What else must hold for it to start.
    #[serde(default)]
    pub(crate) when: WhenFile,
    /// What it takes from gauges as it starts, by id. They must hold that much.
    #[serde(default)]
    pub(crate) spend: IndexMap<String, GaugeAmount>,
    /// The one-button command, such as `6S`. For a move with versions it gives the M version, unless there is one for each.
    pub(crate) shortcut: Option<Versioned<Notation>>,
    /// The first active frame, counting the press as 1.
    pub(crate) startup: Versioned<Int<1, 240>>,
    /// How many frames are active. Default 1.
    pub(crate) active: Option<Versioned<Int<1, 240>>>,
    /// How many frames follow them.
    pub(crate) recovery: Versioned<Int<0, 240>>,
    /// More frames of recovery when it has touched nothing.
    pub(crate) miss_recovery: Option<Versioned<Int<0, 240>>>,
    /// Frames on the floor when it lands from the air. Default: the jump's.
    pub(crate) landing: Option<Versioned<Int<1, 120>>>,
    /// Health taken by each hit. Default 300, 600 or 800 by weight.
    pub(crate) damage: Option<Versioned<Damage>>,
    /// Stun on hit, counting the frame of contact. Default 14, 20 or 25 by weight.
    pub(crate) hitstun: Option<Versioned<Stun>>,
    /// Stun on block, counting the frame of contact. Default 9, 14 or 19 by weight.
    pub(crate) blockstun: Option<Versioned<Stun>>,
    /// Frames for which both stand still on contact. Default 9, 11 or 13 by weight.
    pub(crate) hitstop: Option<Versioned<Int<0, 60>>>,
    /// How it must be blocked. Default `high` for a normal in a jump, or else `mid`.
    pub(crate) guard: Option<Versioned<GuardFile>>,
    /// How far the victim slides; below 0, toward the attacker. Default 24, 34 or 44 by weight.
    pub(crate) pushback: Option<Versioned<Num<-400, 400>>>,
    /// Knocks down, throwing the victim at this speed: `[away, up]`.
    pub(crate) launch: Option<Versioned<Pair<Speed>>>,
    /// It hits a juggled fighter who has no more than this many juggle points. Default 0.
    pub(crate) juggle: Option<Versioned<Int<0, 10>>>,
    /// What the launched victim bounces off, once in a combo.
    pub(crate) bounce: Option<Versioned<BounceFile>>,
    /// After a `hard` one the victim has no choice of how to get up. Default: `hard` for a throw.
    pub(crate) knockdown: Option<Versioned<KnockdownFile>>,
    /// Whether a victim on the floor sinks through the hitstun into a knockdown, once in a combo.
    pub(crate) crumple: Option<Versioned<bool>>,
    /// Whether a crouching victim is stood up.
    pub(crate) force_stand: Option<Versioned<bool>>,
    /// What is different when the victim is in the air.
    pub(crate) on_air: Option<Box<HitFile>>,
    /// What is different on a counter hit.
    pub(crate) on_counter: Option<Box<HitFile>>,
    /// What is different on a punish.
    pub(crate) on_punish: Option<Box<HitFile>>,
    /// The hit box. Default: a punch, unless the move throws, shoots, blasts, passes, parries or has no button.
    pub(crate) hitbox: Option<Versioned<Area>>,
    /// A multi-hit move's hits, which share the active frames evenly. `[]` means no hit at all.
    pub(crate) hits: Option<Vec<HitFile>>,
    /// Hurt boxes besides the body's. Default for a normal: its limb, around the active frames.
    pub(crate) limbs: Option<Vec<LimbFile>>,
    /// Hurt boxes that replace the body's while they last.
    #[serde(default)]
    pub(crate) hurtbox: Vec<LimbFile>,
    /// What it can be cancelled into: move ids, `special`, `super`, `jump` or `dash`.
    #[serde(default)]
    pub(crate) cancel: Vec<String>,
    /// When it can be cancelled. Default `active..active+3`.
    pub(crate) cancel_during: Option<Versioned<During>>,
    /// How it must have gone to be cancelled. Default `["hit", "block"]`.
    pub(crate) cancel_on: Option<Vec<ContactFile>>,
    /// Whether the fighter's `chain` goes on from it. Default: yes.
    pub(crate) chains: Option<bool>,
    /// The moves that it turns into with no press. The first that applies is taken.
    #[serde(default)]
    pub(crate) branch: Vec<BranchFile>,
    /// What happens on its timeline.
    #[serde(default)]
    pub(crate) effects: Vec<EffectFile>,
    /// Stops attacks, with no damage or stun.
    pub(crate) parry: Option<ParryFile>,
    /// Root motion: speeds that replace the fighter's own for part of the move.
    #[serde(default)]
    pub(crate) motion: Vec<MotionFile>,
    /// What it is invulnerable to, and when.
    #[serde(default)]
    pub(crate) invulnerable: Vec<InvulnerableFile>,
    /// Absorbs hits without going into hitstun.
    pub(crate) armor: Option<ArmorFile>,
    /// When it passes through the opponent's body.
    pub(crate) passes: Option<Versioned<During>>,
    /// The projectile that it fires on the first active frame.
    pub(crate) projectile: Option<ProjectileFile>,
    /// Makes it a throw or a command grab.
    pub(crate) throw: Option<ThrowFile>,
    /// A shock wave on the first active frame, which pushes the opponent and clears projectiles.
    pub(crate) blast: Option<BlastFile>,
    /// The meter that it costs, which makes it a super unless it has a `class`.
    pub(crate) cost: Option<Int<1, 100_000>>,
    /// Frames of super freeze as it starts, during which nothing moves. Default 40 for a super.
    pub(crate) freeze: Option<Int<0, 120>>,
    /// The least percentage that scaling leaves of its damage. Default 40 for a super.
    pub(crate) min_scaling: Option<Int<0, 100>>,
    /// How hard it looks and sounds. Default: by its button.
    pub(crate) weight: Option<Versioned<WeightFile>>,
    /// Whether the body is low. Default: whether its input is 1, 2 or 3.
    pub(crate) crouching: Option<bool>,
    /// Whether it is an air move, which a landing cuts short. Default: whether its input has `j.`.
    pub(crate) airborne: Option<bool>,
    /// Whether the fighter can act again if it ends in the air, as after a double jump.
    #[serde(default)]
    pub(crate) free_in_air: bool,
    /// Whether nothing can take it back, not even a rewind. Default: yes for a parry and for the system's moves.
    pub(crate) committed: Option<bool>,
    /// The part of the system that it is, which picks its effect, sound and call-out.
    pub(crate) mechanic: Option<MechanicFile>,
}

fn require_timing_or_like(schema: &mut Schema) {
    let either =
        serde_json::json!([{ "required": ["startup", "recovery"] }, { "required": ["like"] }]);
    schema.remove("required");
    schema.insert("anyOf".into(), either);
}

impl MoveFile {
    /// The ids that it names as moves to start, or to fire the projectile of.
    pub(crate) fn leads_to(&self) -> impl Iterator<Item = &String> {
        let branches = self.branch.iter().map(|branch| &branch.to);
        let fired = self.effects.iter().filter_map(|effect| effect.fire.as_ref());
        let after_parry = self.parry.iter().filter_map(|parry| parry.then.as_ref());
        let after_projectile = self.projectile.iter().filter_map(|shot| shot.then.as_ref());
        branches.chain(fired).chain(after_parry).chain(after_projectile)
    }

    /// The ids of the gauges that it needs, spends or gains.
    pub(crate) fn gauge_ids(&self) -> impl Iterator<Item = &String> {
        let gained = self.effects.iter().flat_map(|effect| effect.gain.keys());
        let needed = self.when.at_least.keys().chain(self.when.at_most.keys());
        needed.chain(self.spend.keys()).chain(gained)
    }
}
