//! The view of a frame that drawing, sound and replays get.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::data::{
    FighterData, Gauge, Immunity, MoveId, MoveTable, Phase, ProjectileRules, Tables,
};
use crate::state::ProjectileState;
use crate::step::{projectile, round};
use crate::{
    Action, Boxes, Events, Facing, Fighter, Frame, Freeze, Input, Rect, Round, Side, State, Vec2,
};

/// A frame as it is drawn, heard and recorded. Nothing done to it can reach the [`State`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    /// How many steps have been taken.
    pub frame: Frame,
    /// The round and the score.
    pub round: Round,
    /// The super freeze, if one is under way.
    pub freeze: Freeze,
    /// Slow motion, as `(steps, period)`: the fighters move on one step in every `period`, and
    /// last moved `steps` ago. At full speed it is `(0, 1)`.
    pub pace: (u16, u16),
    /// Both fighters.
    pub fighters: [FighterScene; 2],
    /// Each fighter's oldest projectile.
    pub projectiles: [Option<ProjectileScene>; 2],
    /// What happened on this frame.
    pub events: Events,
}

/// A fighter in a [`Scene`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FighterScene {
    /// The origin, between the feet.
    pub position: Vec2,
    /// In units a frame, not counting pushback.
    pub velocity: Vec2,
    /// Which way the body is turned.
    pub facing: Facing,
    /// What it is doing.
    pub action: Action,
    /// Which frame of the action this is, from 1. It stands still in hitstop.
    pub frame: u16,
    /// The action's last frame, or 0 when no timer ends it.
    pub length: u16,
    /// The phase, during a move.
    pub phase: Option<Phase>,
    /// Frames of hitstop left, during which it does not move.
    pub hitstop: u8,
    /// Health left.
    pub health: i32,
    /// Super meter.
    pub meter: i32,
    /// Hits in the combo that this fighter is being hit by.
    pub combo_hits: u16,
    /// Health lost to that combo.
    pub combo_damage: i32,
    /// What it is invulnerable to.
    pub immunity: Immunity,
    /// Whether it has armour.
    pub armor: bool,
    /// What its player held.
    pub input: Input,
    /// Its push, hurt, hit and throw boxes, in world space.
    pub boxes: Boxes,
}

/// A projectile in a [`Scene`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProjectileScene {
    /// The move that fired it.
    pub source: MoveId,
    /// Its centre.
    pub position: Vec2,
    /// In units a frame.
    pub velocity: Vec2,
    /// Which way it was sent.
    pub facing: Facing,
    /// Frames flown.
    pub age: u16,
    /// Its box, in the world.
    pub area: Rect,
}

/// A [`Scene`], and what that closed type has no field for. It reads as the scene.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FullScene {
    /// The scene.
    #[serde(flatten)]
    pub base: Scene,
    /// What each fighter's gauges hold.
    pub gauges: [[u16; Gauge::MAX_COUNT]; 2],
    /// Whether each fighter's hitstun is a crumple.
    pub is_crumpling: [bool; 2],
    /// Each fighter's projectiles after the oldest.
    pub later_projectiles: [ArrayVec<ProjectileScene, { ProjectileRules::MAX_OUT - 1 }>; 2],
}

impl FullScene {
    pub(crate) fn of(data: &Tables, state: &State, events: Events) -> FullScene {
        FullScene {
            base: Scene::of_tables(data, state, events),
            gauges: state.fighters.each_ref().map(|fighter| fighter.gauges),
            is_crumpling: state.fighters.each_ref().map(|fighter| fighter.combo.is_crumpling),
            later_projectiles: Side::BOTH.map(|side| {
                let later = state.projectiles[side].iter().skip(1);
                later
                    .map(|projectile| ProjectileScene::of(data.fighters[side], projectile))
                    .collect()
            }),
        }
    }

    /// Every projectile that `side` has fired, oldest first.
    pub fn projectiles_of(&self, side: Side) -> impl Iterator<Item = &ProjectileScene> {
        self.base.projectiles[side].iter().chain(&self.later_projectiles[side])
    }
}

impl From<Scene> for FullScene {
    fn from(base: Scene) -> FullScene {
        FullScene {
            base,
            gauges: Default::default(),
            is_crumpling: [false; 2],
            later_projectiles: Default::default(),
        }
    }
}

impl core::ops::Deref for FullScene {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.base
    }
}

impl core::ops::DerefMut for FullScene {
    fn deref_mut(&mut self) -> &mut Scene {
        &mut self.base
    }
}

impl Scene {
    pub(crate) fn of_tables(data: &Tables, state: &State, events: Events) -> Scene {
        let slow_motion = round::slow_motion(data, &state.round);
        Scene {
            frame: state.frame,
            round: state.round,
            freeze: state.freeze,
            pace: (slow_motion.steps_since_move, slow_motion.period),
            fighters: Side::BOTH.map(|side| {
                FighterScene::of(data.fighters[side], data.move_tables[side], &state.fighters[side])
            }),
            projectiles: Side::BOTH.map(|side| {
                let projectile = state.projectiles[side].first()?;
                Some(ProjectileScene::of(data.fighters[side], projectile))
            }),
            events,
        }
    }
}

impl FighterScene {
    fn of(data: &FighterData, table: &MoveTable, fighter: &Fighter) -> FighterScene {
        FighterScene {
            position: fighter.position,
            velocity: fighter.velocity,
            facing: fighter.facing,
            action: fighter.action,
            frame: fighter.frame,
            length: fighter.length,
            phase: fighter.phase(data),
            hitstop: fighter.hitstop,
            health: fighter.health,
            meter: fighter.meter,
            combo_hits: fighter.combo.hits,
            combo_damage: fighter.combo.damage,
            immunity: fighter.immunity(data),
            armor: fighter.has_armor(data),
            input: fighter.held(),
            boxes: fighter.all_boxes(data, table),
        }
    }
}

impl ProjectileScene {
    fn of(owner: &FighterData, projectile: &ProjectileState) -> ProjectileScene {
        ProjectileScene {
            source: projectile.source,
            position: projectile.position,
            velocity: projectile.velocity,
            facing: projectile.facing,
            age: projectile.age,
            area: projectile::hit_box(owner, projectile),
        }
    }
}
