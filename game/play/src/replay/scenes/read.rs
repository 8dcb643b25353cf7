//! Turns rows of numbers back into scenes.
//!
//! Every value is brought within bounds as it is read, so no file can make the presentation
//! overflow or name a move that does not exist.

use hindsight_sim::data::{Move, MoveId};
use hindsight_sim::{
    Boxes, Event, Events, Facing, FighterScene, Frame, Freeze, FullScene, Fx, Input,
    ProjectileScene, Rect, Round, Scene, Side, Vec2,
};

use super::{HURT_BOXES, LATER_PROJECTILES, MoveMap};
use crate::replay::codes::{self, Coded};
use crate::replay::table::Table;

/// The largest coordinate, in units. Three of them still add up within Q16.16.
const MAX_COORDINATE: i32 = 10_000;

/// Takes the scenes of `count` frames, starting with `first_frame`, from the front of `bytes`.
pub(crate) fn decode(
    bytes: &mut &[u8],
    first_frame: Frame,
    count: usize,
    moves: &MoveMap,
) -> Option<Vec<FullScene>> {
    let next_table =
        |bytes: &mut &[u8]| Table::decode(bytes, count).filter(|table| table.rows().len() == count);
    let world = next_table(bytes)?;
    let fighters = [next_table(bytes)?, next_table(bytes)?];
    let projectiles = [next_table(bytes)?, next_table(bytes)?];
    let events = Table::decode(bytes, count * Events::new().capacity())?;
    let later_projectiles = if bytes.is_empty() {
        Default::default()
    } else {
        [next_table(bytes)?, next_table(bytes)?]
    };

    let mut scenes = Vec::with_capacity(count);
    for index in 0..count {
        let mut fighter_rows = fighters.each_ref().map(|table| RowReader::at(table, index));
        let projectile =
            |side: Side| RowReader::at(&projectiles[side], index).projectile(&moves[side]);
        let mut world = RowReader::at(&world, index);
        let round = world.round();
        let (freeze, pace) = world.freeze_and_pace();
        let mut scene = FullScene::from(Scene {
            frame: first_frame + index as Frame,
            round,
            freeze,
            pace,
            fighters: Side::BOTH.map(|side| fighter_rows[side].fighter(&moves[side])),
            projectiles: Side::BOTH.map(projectile),
            events: Events::new(),
        });
        for side in Side::BOTH {
            scene.is_crumpling[side] = fighter_rows[side].coded();
            scene.gauges[side] = std::array::from_fn(|_| fighter_rows[side].number());
            let mut row = RowReader::at(&later_projectiles[side], index);
            scene.later_projectiles[side] =
                (0..LATER_PROJECTILES).filter_map(|_| row.projectile(&moves[side])).collect();
        }
        scenes.push(scene);
    }
    for mut row in events.rows().map(RowReader) {
        let scene_index = usize::try_from(row.next()).ok()?;
        let scene = scenes.get_mut(scene_index)?;
        if let Some(event) = row.event(scene.frame, moves) {
            scene.events.try_push(event).ok()?;
        }
    }
    Some(scenes)
}

/// Reads a row from left to right. Past its end, every cell is zero.
///
/// Each call takes the next cells, so the order of the fields in a struct literal below is the order
/// of the columns.
struct RowReader<'a>(&'a [i32]);

impl<'a> RowReader<'a> {
    fn at(table: &'a Table, index: usize) -> Self {
        RowReader(table.rows().nth(index).unwrap_or_default())
    }

    fn next(&mut self) -> i32 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    fn cells<const N: usize>(&mut self) -> [i32; N] {
        std::array::from_fn(|_| self.next())
    }

    /// A number that is out of range for its type reads as zero.
    fn number<T: TryFrom<i32> + Default>(&mut self) -> T {
        self.next().try_into().unwrap_or_default()
    }

    /// Health, damage or meter.
    fn amount(&mut self) -> i32 {
        self.next().clamp(0, codes::MAX_AMOUNT)
    }

    fn coded<T: Coded>(&mut self) -> T {
        T::from_code(self.next())
    }

    fn coordinate(&mut self) -> Fx {
        Fx::from_bits(self.next())
            .clamp(Fx::from_num(-MAX_COORDINATE), Fx::from_num(MAX_COORDINATE))
    }

    fn point(&mut self) -> Vec2 {
        Vec2 { x: self.coordinate(), y: self.coordinate() }
    }

    fn area(&mut self, origin: Vec2, facing: Facing) -> Option<Rect> {
        let present: bool = self.coded();
        let area = Rect {
            left: self.coordinate(),
            right: self.coordinate(),
            bottom: self.coordinate(),
            top: self.coordinate(),
        };
        present.then(|| area.placed(origin, facing))
    }

    fn move_id(&mut self, moves: &[Option<MoveId>]) -> Option<MoveId> {
        // Moves are counted from 1, and 0 is none.
        let index = self.number::<usize>().checked_sub(1)?;
        moves.get(index).copied().flatten()
    }

    fn round(&mut self) -> Round {
        Round {
            number: self.number(),
            phase_frame: self.number(),
            clock: self.number(),
            wins: [self.number(), self.number()],
            phase: codes::round_phase(self.cells()),
        }
    }

    /// The columns of the pace lie between those of the freeze.
    fn freeze_and_pace(&mut self) -> (Freeze, (u16, u16)) {
        let left: u16 = self.number();
        let length = self.number();
        let ticks_since_move: u16 = self.number();
        let ticks_per_move = self.number::<u16>().max(1);
        let by = [self.coded(), self.coded()];

        let freeze = Freeze { left: left.min(length), length, by };
        (freeze, (ticks_since_move % ticks_per_move, ticks_per_move))
    }

    fn fighter(&mut self, moves: &[Option<MoveId>]) -> FighterScene {
        let position = self.point();
        let velocity = self.point();
        let facing = self.coded();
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
            immunity: self.coded(),
            armor: self.coded(),
            input: Input::from_bits(self.number()),
            boxes: self.boxes(position, facing),
        }
    }

    fn boxes(&mut self, origin: Vec2, facing: Facing) -> Boxes {
        let push = self.area(origin, facing).unwrap_or_default();
        let hit = self.area(origin, facing);
        let throw = self.area(origin, facing);
        let stored: [_; HURT_BOXES] = std::array::from_fn(|_| self.area(origin, facing));
        // A scene has room for only the body and one move's limbs.
        let hurt = stored.into_iter().flatten().take(1 + Move::MAX_LIMBS).collect();
        Boxes { push, hit, throw, hurt }
    }

    fn projectile(&mut self, moves: &[Option<MoveId>]) -> Option<ProjectileScene> {
        let source = self.move_id(moves);
        let age = self.number();
        let position = self.point();
        let velocity = self.point();
        let facing = self.coded();
        let area = self.area(position, facing);
        Some(ProjectileScene { source: source?, position, velocity, facing, age, area: area? })
    }

    fn event(mut self, frame: Frame, moves: &MoveMap) -> Option<Event> {
        let kind = codes::event(self.cells())?;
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
            weight: self.coded(),
        })
    }
}
