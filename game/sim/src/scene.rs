//! What presentation may know of a frame.

use serde::{Deserialize, Serialize};

use crate::data::{GameData, Immunity, MoveId, Phase};
use crate::step::{projectile, round};
use crate::{Action, Boxes, Events, Facing, Frame, Freeze, Input, Rect, Round, Side, State, Vec2};

/// A frame as it is drawn, heard and recorded. Nothing done to it can reach the [`State`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    /// How many steps have been taken.
    pub frame: Frame,
    /// The round and the score.
    pub round: Round,
    /// A super's flash.
    pub freeze: Freeze,
    /// In slow motion, how many steps ago the world last moved and how many lie between its
    /// moves. At full speed, `(0, 1)`.
    pub pace: (u16, u16),
    /// Both fighters.
    pub fighters: [FighterScene; 2],
    /// Each fighter's projectile.
    pub projectiles: [Option<ProjectileScene>; 2],
    /// What happened on this frame.
    pub events: Events,
}

/// A fighter in a [`Scene`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FighterScene {
    /// The origin, between the feet.
    pub position: Vec2,
    /// The body's own speed, apart from pushback.
    pub velocity: Vec2,
    /// Which way the body is turned.
    pub facing: Facing,
    /// What it is doing.
    pub action: Action,
    /// Which frame of that this is, from 1. It stands still in hitstop.
    pub frame: u16,
    /// The last frame of that, or 0 when no timer ends it.
    pub length: u16,
    /// The phase, during a move.
    pub phase: Option<Phase>,
    /// Frames left to stand still.
    pub hitstop: u8,
    /// Health left.
    pub health: i32,
    /// Super meter.
    pub meter: i32,
    /// Hits in the combo that this fighter is suffering.
    pub combo_hits: u16,
    /// Health lost to it.
    pub combo_damage: i32,
    /// What passes through it.
    pub immunity: Immunity,
    /// Whether it has armour.
    pub armor: bool,
    /// What its player held.
    pub input: Input,
    /// Its boxes.
    pub boxes: Boxes,
}

/// A projectile in a [`Scene`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProjectileScene {
    /// The move that let it loose.
    pub source: MoveId,
    /// Its centre.
    pub position: Vec2,
    /// Its speed.
    pub velocity: Vec2,
    /// Which way it was sent.
    pub facing: Facing,
    /// Frames flown.
    pub age: u16,
    /// Its box, in the world.
    pub area: Rect,
}

impl Scene {
    /// The scene of `state`, with the events of the step that made it.
    pub fn of(data: &GameData, state: &State, events: Events) -> Scene {
        Scene {
            frame: state.frame,
            round: state.round,
            freeze: state.freeze,
            pace: round::pace(data, &state.round),
            fighters: Side::BOTH.map(|side| FighterScene::of(data, state, side)),
            projectiles: Side::BOTH.map(|side| {
                state.shots[side].map(|shot| ProjectileScene {
                    source: shot.source,
                    position: shot.position,
                    velocity: shot.velocity,
                    facing: shot.facing,
                    age: shot.age,
                    area: projectile::area(&data.fighters[side], &shot),
                })
            }),
            events,
        }
    }
}

impl FighterScene {
    fn of(data: &GameData, state: &State, side: Side) -> FighterScene {
        let (fighter, data) = (&state.fighters[side], &*data.fighters[side]);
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
            boxes: fighter.boxes(data),
        }
    }
}
