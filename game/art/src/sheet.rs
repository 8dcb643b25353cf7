//! A contact sheet: every move and state of a fighter on one picture, for designers.

use std::sync::Arc;

use glam::{Vec2, vec2};
use hindsight_data::look::{AnimationState, HitReaction};
use hindsight_sim::Facing;
use hindsight_sim::data::{FighterData, Move, MoveId, MoveTable};

use crate::look_check::NATURAL_STRETCH;
use crate::model::fighter_to_canvas;
use crate::theme::{GOLD, INK, MIST, PAPER};
use crate::{
    Align, ArtAssets, BoxColors, Canvas, Color, Font, Model, Overlay, Picture, Rect, TextStyle,
};

/// The size of one pose's cell. The sheet is laid out in pixels.
const CELL: Vec2 = vec2(240.0, 270.0);
const COLUMNS: usize = 12;
const TITLE_HEIGHT: f32 = 64.0;
const CELLS_PER_MOVE: usize = 4;
/// The column of a move that shows its boxes: the last active frame. The first shows the bare pose.
const BOXES_COLUMN: usize = 2;
/// Where the fighter stands in a move's cell.
const ORIGIN: Vec2 = vec2(90.0, 252.0);
/// Where a cell's caption starts, and the warning under it.
const CAPTION_AT: Vec2 = vec2(8.0, 14.0);
const WARNING_AT: Vec2 = vec2(8.0, 36.0);
/// The distance between the words of the legend.
const LEGEND_STEP: f32 = 90.0;
const BACKGROUNDS: [Color; 2] = [Color::hex(0x4c4870), Color::hex(0x423e64)];
const LABEL: TextStyle = TextStyle::new(Font::Bold, 15.0).color(PAPER);

/// Each state, and the point in it that shows it best.
const STATES: [(&str, AnimationState, f32); 24] = [
    ("idle", AnimationState::Idle, 0.0),
    ("crouch", AnimationState::Crouch, 0.0),
    ("dash_forward", AnimationState::DashForward, 0.2),
    ("dash_back", AnimationState::DashBack, 0.35),
    ("jump_up", AnimationState::JumpUp, 0.1),
    ("jump_forward", AnimationState::JumpForward, 0.45),
    ("fall", AnimationState::Fall, 1.0),
    ("land", AnimationState::Land, 0.0),
    ("block_high", AnimationState::BlockHigh, 0.0),
    ("block_low", AnimationState::BlockLow, 0.0),
    ("hit_high", AnimationState::HitHigh, 0.1),
    ("hit_low", AnimationState::HitLow, 0.1),
    ("hit_crouch", AnimationState::HitCrouch, 0.1),
    ("hit_air", AnimationState::HitAir, 0.4),
    ("flip", AnimationState::Flip, 0.5),
    ("thrown", AnimationState::Thrown, 0.0),
    ("throw_break", AnimationState::ThrowBreak, 0.25),
    ("knockdown", AnimationState::Knockdown, 1.0),
    ("wake_up", AnimationState::WakeUp, 0.4),
    ("intro", AnimationState::Intro, 0.35),
    ("intro", AnimationState::Intro, 0.62),
    ("win", AnimationState::Win, 1.0),
    ("victory", AnimationState::Victory, 1.0),
    ("lose", AnimationState::Lose, 1.0),
];

/// The same for each reaction.
const REACTIONS: [(&str, HitReaction, f32); 5] = [
    ("crumple", HitReaction::Crumple, 0.1),
    ("crumple", HitReaction::Crumple, 0.5),
    ("crumple", HitReaction::Crumple, 0.85),
    ("ground_bounce", HitReaction::GroundBounce, 0.0),
    ("wall_bounce", HitReaction::WallBounce, 0.0),
];

/// [`contact_sheet_with_table`] for a fighter whose move table adds nothing.
pub fn contact_sheet(assets: &ArtAssets, fighter: &FighterData) -> Picture {
    contact_sheet_with_table(assets, fighter, &Arc::new(MoveTable::plain(fighter)))
}

/// Every move of a fighter at its wind-up, first and last active frames and recovery, with its boxes;
/// then every state and reaction, in the second palette. Of a special's versions, the first is shown.
pub fn contact_sheet_with_table(
    assets: &ArtAssets,
    fighter: &FighterData,
    table: &Arc<MoveTable>,
) -> Picture {
    let mut moves: Vec<(MoveId, &Move)> =
        fighter.each_move().filter(|&(id, _)| !table.is_only_fired(id)).collect();
    moves.dedup_by_key(|&mut (_, action)| action.unversioned_id());
    let first_state = (moves.len() * CELLS_PER_MOVE).next_multiple_of(COLUMNS);
    let rows = (first_state + STATES.len() + REACTIONS.len()).div_ceil(COLUMNS);
    let size = vec2(COLUMNS as f32, rows as f32) * CELL + Vec2::Y * TITLE_HEIGHT;
    let models =
        [0, 1].map(|palette| assets.model(&fighter.id, palette).with_move_table(table.clone()));
    // A large fighter is shrunk to fit its cell.
    let scale = 1.0 / models[0].figure.proportions.size.max(1.0);

    let mut canvas = Canvas::new(size.x as u32, size.y as u32);
    canvas.tile(canvas.bounds(), INK);
    canvas.placed(Vec2::ZERO, Canvas::HEIGHT / size.y, |canvas| {
        draw_title(canvas, &fighter.name, size.x);
        for (index, &(id, _)) in moves.iter().enumerate() {
            draw_move(canvas, &models[0], scale, fighter, id, index);
        }
        let figure = &models[1].figure;
        let states = STATES.map(|(name, state, at)| (name, figure.state_at(state, at)));
        let reactions =
            REACTIONS.map(|(name, reaction, at)| (name, figure.reaction_at(reaction, at)));
        for (index, (name, pose)) in states.into_iter().chain(reactions).enumerate() {
            in_cell(canvas, first_state + index, index, |canvas| {
                let place = fighter_to_canvas(vec2(CELL.x / 2.0, ORIGIN.y), scale, Facing::Right);
                canvas
                    .transformed(place, |canvas| models[1].draw_sample(canvas, &pose.into(), 0.0));
                canvas.text(name, CAPTION_AT, LABEL);
            });
        }
    });
    Picture::of(&canvas)
}

fn draw_title(canvas: &mut Canvas, name: &str, width: f32) {
    let middle = TITLE_HEIGHT / 2.0;
    let style = TextStyle::new(Font::BoldItalic, 38.0).color(GOLD).fit(width / 2.0);
    canvas.text(name, vec2(16.0, middle), style);
    for (from_right, (kind, color)) in (1..).zip(BoxColors::ColorBlind.legend()) {
        let x = width - LEGEND_STEP * from_right as f32;
        canvas.text(kind, vec2(x, middle), LABEL.size(20.0).color(color));
    }
}

/// Draws the cells of the `index`th move.
fn draw_move(
    canvas: &mut Canvas,
    model: &Model,
    scale: f32,
    fighter: &FighterData,
    id: MoveId,
    index: usize,
) {
    let action = &fighter[id];
    let last_active = action.startup + action.active - 1;
    // Two thirds into the startup, the first and last active frames, and two fifths into the recovery.
    let frames: [u16; CELLS_PER_MOVE] = [
        (action.startup * 2 / 3).max(1),
        action.startup,
        last_active,
        last_active + (action.recovery * 2).div_ceil(5),
    ];
    for (column, frame) in frames.into_iter().enumerate() {
        in_cell(canvas, index * CELLS_PER_MOVE + column, index, |canvas| {
            let overlay = Overlay {
                boxes: (column == BOXES_COLUMN).then_some(BoxColors::ColorBlind),
                skeleton: false,
            };
            model.draw_move(canvas, ORIGIN, scale, fighter, id, frame, overlay);
            canvas.text(
                &format!("frame {frame}"),
                vec2(CELL.x - CAPTION_AT.x, CAPTION_AT.y),
                LABEL.size(13.0).color(MIST).align(Align::Right),
            );
            let pose = model.figure.sample_move(model.shown_move(action, id), frame.into()).pose;
            if pose.stretch() > NATURAL_STRETCH {
                canvas.text("hitbox out of reach", WARNING_AT, LABEL.color(GOLD));
            }
            if column == 0 {
                canvas.text(
                    &format!("{}  {}", action.unversioned_id(), action.input),
                    CAPTION_AT,
                    LABEL.fit(CELL.x - 80.0),
                );
            }
        });
    }
}

/// Neighbours with the same `group` share a background.
fn in_cell(canvas: &mut Canvas, index: usize, group: usize, draw: impl FnOnce(&mut Canvas)) {
    let corner =
        vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) * CELL + Vec2::Y * TITLE_HEIGHT;
    let cell = Rect::new(0.0, 0.0, CELL.x, CELL.y - 2.0);
    canvas.placed(corner, 1.0, |canvas| {
        canvas.tile(cell, BACKGROUNDS[group % 2]);
        canvas.tile(Rect::between(Vec2::Y * ORIGIN.y, cell.max()), INK.fade(0.3));
        canvas.clipped(cell, |canvas| canvas.with_own_budget(draw));
    });
}
