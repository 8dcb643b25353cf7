//! Scenes as rows of numbers: the stored form, which does not change when the simulation's types do.
//!
//! A column keeps its place and meaning for ever, and a new one goes at the right of its table. Every
//! value that is read is brought within bounds, so no file can make the presentation overflow or name
//! a move that does not exist.

use hindsight_sim::data::{Immunity, Move, MoveId, Weight};
use hindsight_sim::{
    Boxes, Event, Events, Facing, FighterScene, Frame, Freeze, Fx, Input, ProjectileScene, Rect,
    Round, Scene, Side, Vec2,
};

use super::codes::{self, Coded};
use super::table::Table;

/// The furthest position, in units. Three of them still add up within Q16.16.
const MAX_UNITS: i32 = 10_000;
const HURT_BOXES: usize = 8;
const _: () = assert!(Move::MAX_LIMBS < HURT_BOXES);

/// For each side, today's id of each move that the header lists.
pub(super) type MoveMap = [Vec<Option<MoveId>>; 2];

/// The scenes of up to a second.
#[derive(Debug, Default)]
pub(super) struct Scenes {
    world: Table,
    fighters: [Table; 2],
    projectiles: [Table; 2],
    events: Table,
}

impl Scenes {
    pub(super) fn push(&mut self, scene: &Scene) {
        let Scene { frame: _, round, freeze, pace, fighters, projectiles, events } = scene;
        let index = self.world.rows().len() as i32;
        self.world.push(|row| {
            row.extend([round.number.into(), round.phase_frame as i32, round.clock as i32]);
            row.extend(round.wins.map(i32::from));
            row.extend(codes::round_phase_codes(round.phase));
            row.extend([freeze.left, freeze.length, pace.0, pace.1].map(i32::from));
            row.extend(freeze.by.map(bool::code));
        });
        for side in Side::BOTH {
            self.fighters[side].push(|row| put_fighter(row, &fighters[side]));
            self.projectiles[side].push(|row| put_projectile(row, projectiles[side]));
        }
        for event in events {
            self.events.push(|row| put_event(row, index, event));
        }
    }

    pub(super) fn encode(&self, out: &mut Vec<u8>) {
        let tables = [&self.world]
            .into_iter()
            .chain(&self.fighters)
            .chain(&self.projectiles)
            .chain([&self.events]);
        tables.for_each(|table| table.encode(out));
    }

    /// Takes the scenes of `count` frames, starting with frame `first`, from the front of `bytes`.
    pub(super) fn decode(
        bytes: &mut &[u8],
        first: Frame,
        count: usize,
        moves: &MoveMap,
    ) -> Option<Vec<Scene>> {
        let mut table = || Table::decode(bytes, count).filter(|table| table.rows().len() == count);
        let (world, fighters, projectiles) = (table()?, [table()?, table()?], [table()?, table()?]);
        let events = Table::decode(bytes, count * Events::new().capacity())?;

        let mut scenes = Vec::with_capacity(count);
        for (index, row) in world.rows().enumerate() {
            let (round, freeze, pace) = Row(row).world();
            let fighters =
                Side::BOTH.map(|side| Row::at(&fighters[side], index).fighter(&moves[side]));
            let projectiles =
                Side::BOTH.map(|side| Row::at(&projectiles[side], index).projectile(&moves[side]));
            let frame = first + index as Frame;
            scenes.push(Scene {
                frame,
                round,
                freeze,
                pace,
                fighters,
                projectiles,
                events: Events::new(),
            });
        }
        for mut row in events.rows().map(Row) {
            let scene = scenes.get_mut(usize::try_from(row.next()).ok()?)?;
            if let Some(event) = row.event(scene.frame, moves) {
                scene.events.try_push(event).ok()?;
            }
        }
        Some(scenes)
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
    let none = ProjectileScene {
        source: MoveId(0),
        position: Vec2::ZERO,
        velocity: Vec2::ZERO,
        facing: Facing::Right,
        age: 0,
        area: Rect::default(),
    };
    let ProjectileScene { source, position, velocity, facing, age, area } =
        projectile.unwrap_or(none);
    row.extend([codes::move_code(projectile.and(Some(source))), age.into()]);
    put_body(row, position, velocity, facing);
    put_box(row, projectile.and(Some(area)), position, facing);
}

fn put_event(row: &mut Vec<i32>, index: i32, event: &Event) {
    let &Event { kind, by, action, hit, began, frame, at, facing, weight } = event;
    row.push(index);
    row.extend(codes::event_codes(kind));
    row.extend([by.code(), codes::move_code(action), hit.into(), frame.wrapping_sub(began) as i32]);
    row.extend([at.x.to_bits(), at.y.to_bits(), facing.code(), weight.code()]);
}

fn put_body(row: &mut Vec<i32>, position: Vec2, velocity: Vec2, facing: Facing) {
    row.extend([position.x, position.y, velocity.x, velocity.y].map(Fx::to_bits));
    row.push(facing.code());
}

/// A box is stored in body space, where it seldom changes.
fn put_box(row: &mut Vec<i32>, area: Option<Rect>, origin: Vec2, facing: Facing) {
    let back_to_origin = Vec2 { x: -facing.apply(origin.x), y: -origin.y };
    let Rect { left, right, bottom, top } =
        area.map(|area| area.placed(back_to_origin, facing)).unwrap_or_default();
    row.push(area.is_some().code());
    row.extend([left, right, bottom, top].map(Fx::to_bits));
}

/// Reads a row from left to right. Past its end, all is zero.
struct Row<'a>(&'a [i32]);

impl<'a> Row<'a> {
    fn at(table: &'a Table, index: usize) -> Self {
        Row(table.rows().nth(index).unwrap_or_default())
    }

    fn next(&mut self) -> i32 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    fn several<const N: usize>(&mut self) -> [i32; N] {
        std::array::from_fn(|_| self.next())
    }

    fn number<T: TryFrom<i32> + Default>(&mut self) -> T {
        self.next().try_into().unwrap_or_default()
    }

    fn amount(&mut self) -> i32 {
        self.next().clamp(0, codes::MAX_AMOUNT)
    }

    fn coded<T: Coded>(&mut self) -> T {
        T::from_code(self.next())
    }

    fn units(&mut self) -> Fx {
        Fx::from_bits(self.next()).clamp(Fx::from_num(-MAX_UNITS), Fx::from_num(MAX_UNITS))
    }

    fn point(&mut self) -> Vec2 {
        Vec2 { x: self.units(), y: self.units() }
    }

    fn area(&mut self, origin: Vec2, facing: Facing) -> Option<Rect> {
        let present: bool = self.coded();
        let area = Rect {
            left: self.units(),
            right: self.units(),
            bottom: self.units(),
            top: self.units(),
        };
        present.then(|| area.placed(origin, facing))
    }

    fn move_id(&mut self, moves: &[Option<MoveId>]) -> Option<MoveId> {
        *moves.get(self.number::<usize>().checked_sub(1)?)?
    }

    fn world(mut self) -> (Round, Freeze, (u16, u16)) {
        let round = Round {
            number: self.number(),
            phase_frame: self.number(),
            clock: self.number(),
            wins: [self.number(), self.number()],
            phase: codes::round_phase(self.several()),
        };
        let [left, length, since, between]: [u16; 4] = std::array::from_fn(|_| self.number());
        let freeze = Freeze { left: left.min(length), length, by: [self.coded(), self.coded()] };
        (round, freeze, (since % between.max(1), between.max(1)))
    }

    fn fighter(mut self, moves: &[Option<MoveId>]) -> FighterScene {
        let (position, velocity, facing) = (self.point(), self.point(), self.coded());
        FighterScene {
            position,
            velocity,
            facing,
            action: codes::action(self.next(), self.move_id(moves)),
            frame: self.number(),
            length: self.number(),
            phase: self.coded(),
            hitstop: self.number(),
            health: self.amount(),
            meter: self.amount(),
            combo_hits: self.number(),
            combo_damage: self.amount(),
            immunity: self.coded::<Immunity>(),
            armor: self.coded(),
            input: Input::from_bits(self.number()),
            boxes: Boxes {
                push: self.area(position, facing).unwrap_or_default(),
                hit: self.area(position, facing),
                throw: self.area(position, facing),
                hurt: [(); HURT_BOXES]
                    .map(|()| self.area(position, facing))
                    .into_iter()
                    .flatten()
                    .take(1 + Move::MAX_LIMBS)
                    .collect(),
            },
        }
    }

    fn projectile(mut self, moves: &[Option<MoveId>]) -> Option<ProjectileScene> {
        let (source, age) = (self.move_id(moves)?, self.number());
        let (position, velocity, facing) = (self.point(), self.point(), self.coded());
        Some(ProjectileScene {
            source,
            position,
            velocity,
            facing,
            age,
            area: self.area(position, facing)?,
        })
    }

    fn event(mut self, frame: Frame, moves: &MoveMap) -> Option<Event> {
        let kind = codes::event(self.several())?;
        let by: Option<Side> = self.coded();
        Some(Event {
            kind,
            by,
            action: self.move_id(by.map_or(&[], |side| &moves[side])),
            hit: self.number(),
            began: frame.saturating_sub(self.number()),
            frame,
            at: self.point(),
            facing: self.coded(),
            weight: self.coded::<Weight>(),
        })
    }
}
