//! Turns scenes into rows of numbers.
//!
//! A field with no column would be lost, so a test verifies a match in which every field is used.

use hindsight_sim::data::MoveId;
use hindsight_sim::{
    Boxes, Event, Facing, FighterScene, FullScene, Fx, ProjectileScene, Rect, Scene, Side, Vec2,
};

use super::{HURT_BOXES, LATER_PROJECTILES};
use crate::replay::codes::{self, Coded};
use crate::replay::table::Table;

/// The scenes of a block that is being recorded.
#[derive(Debug, Default)]
pub(crate) struct SceneWriter {
    world: Table,
    fighters: [Table; 2],
    projectiles: [Table; 2],
    events: Table,
    later_projectiles: [Table; 2],
}

impl SceneWriter {
    pub(crate) fn push(&mut self, scene: &FullScene) {
        let FullScene { base, gauges, is_crumpling, later_projectiles, .. } = scene;
        let Scene { frame: _, round, freeze, pace, fighters, projectiles, events } = base;
        let scene_index = self.world.rows().len() as i32;
        self.world.push(|row| {
            row.extend([round.number.into(), round.phase_frame as i32, round.clock as i32]);
            row.extend(round.wins.map(i32::from));
            row.extend(codes::round_phase_codes(round.phase));
            row.extend([freeze.left, freeze.length, pace.0, pace.1].map(i32::from));
            row.extend(freeze.by.map(bool::code));
        });
        for side in Side::BOTH {
            self.fighters[side].push(|row| {
                put_fighter(row, &fighters[side]);
                row.push(is_crumpling[side].code());
                row.extend(gauges[side].map(i32::from));
            });
            self.later_projectiles[side].push(|row| {
                for index in 0..LATER_PROJECTILES {
                    put_projectile(row, later_projectiles[side].get(index).copied());
                }
            });
            self.projectiles[side].push(|row| put_projectile(row, projectiles[side]));
        }
        for event in events {
            self.events.push(|row| put_event(row, scene_index, event));
        }
    }

    pub(crate) fn encode(&self, out: &mut Vec<u8>) {
        self.world.encode(out);
        for table in self.fighters.iter().chain(&self.projectiles) {
            table.encode(out);
        }
        self.events.encode(out);
        for table in &self.later_projectiles {
            table.encode(out);
        }
    }
}

fn put_fighter(row: &mut Vec<i32>, fighter: &FighterScene) {
    let &FighterScene {
        position,
        velocity,
        facing,
        action,
        frame,
        length,
        phase,
        hitstop,
        health,
        meter,
        combo_hits,
        combo_damage,
        immunity,
        armor,
        input,
        boxes: Boxes { push, ref hurt, hit, throw },
    } = fighter;
    put_body(row, position, velocity, facing);
    row.extend(codes::action_codes(action));
    row.extend([frame.into(), length.into(), phase.code(), hitstop.into(), health, meter]);
    row.extend([
        combo_hits.into(),
        combo_damage,
        immunity.code(),
        armor.code(),
        input.bits().into(),
    ]);
    let hurt = (0..HURT_BOXES).map(|index| hurt.get(index).copied());
    for area in [Some(push), hit, throw].into_iter().chain(hurt) {
        put_box(row, area, position, facing);
    }
}

fn put_projectile(row: &mut Vec<i32>, projectile: Option<ProjectileScene>) {
    // Every row must be as long as the others, so no projectile is written as a row of zeros.
    let zeros = ProjectileScene {
        source: MoveId(0),
        position: Vec2::ZERO,
        velocity: Vec2::ZERO,
        facing: Facing::Right,
        age: 0,
        area: Rect::default(),
    };
    let ProjectileScene { source, position, velocity, facing, age, area } =
        projectile.unwrap_or(zeros);
    row.extend([codes::move_code(projectile.and(Some(source))), age.into()]);
    put_body(row, position, velocity, facing);
    put_box(row, projectile.and(Some(area)), position, facing);
}

fn put_event(row: &mut Vec<i32>, scene_index: i32, event: &Event) {
    let &Event { kind, by, action, hit, began, frame, at, facing, weight } = event;
    row.push(scene_index);
    row.extend(codes::event_codes(kind));
    let frames_since_began = frame.wrapping_sub(began) as i32;
    row.extend([by.code(), codes::move_code(action), hit.into(), frames_since_began]);
    row.extend([at.x.to_bits(), at.y.to_bits(), facing.code(), weight.code()]);
}

fn put_body(row: &mut Vec<i32>, position: Vec2, velocity: Vec2, facing: Facing) {
    row.extend([position.x, position.y, velocity.x, velocity.y].map(Fx::to_bits));
    row.push(facing.code());
}

/// A box is stored relative to its owner, as if facing right, because that seldom changes.
fn put_box(row: &mut Vec<i32>, area: Option<Rect>, origin: Vec2, facing: Facing) {
    let back_to_origin = Vec2 { x: -facing.apply(origin.x), y: -origin.y };
    let Rect { left, right, bottom, top } =
        area.map(|area| area.placed(back_to_origin, facing)).unwrap_or_default();
    row.push(area.is_some().code());
    row.extend([left, right, bottom, top].map(Fx::to_bits));
}
