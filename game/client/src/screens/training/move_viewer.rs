//! Steps through any move, with its boxes, skeleton and numbers, and follows edits to its files.

use std::sync::Arc;

use hindsight_art::{Canvas, Overlay, Rect, Vec2, vec2};
use hindsight_sim::FRAMES_PER_SECOND;
use hindsight_sim::data::{FighterData, MoveId};
use hindsight_workshop::{Measured, measure};

use super::move_details::{TIMELINE, draw_numbers, draw_timeline};
use crate::context::Context;
use crate::input::{Key, MIN_WHEEL_TURN, Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::ui::theme::*;
use crate::ui::{self, Hint, backdrop, wrap};

const STAGE: Rect = Rect::new(40.0, 112.0, 840.0, 496.0);
const FEET: Vec2 = vec2(360.0, 570.0);
/// Page units to a world unit.
const SCALE: f32 = 1.8;
/// World units between the lines of the grid.
const GRID: i32 = 50;
/// The grid's lines, counted from the fighter's feet. They cover the stage in both directions.
const GRID_LINES: std::ops::Range<i32> = -4..8;
/// It plays at this share of full speed.
const PLAY_SPEED: f32 = 0.35;

pub(super) struct MoveViewerScreen {
    /// The fighter and the move are kept by id, so that they stay chosen through a reload.
    fighter: String,
    chosen: String,
    palette: u8,
    /// From 1, with a fraction while it plays.
    frame: f32,
    is_playing: bool,
    shows_boxes: bool,
    shows_skeleton: bool,
    pointer: Option<Vec2>,
    measured: Option<Measured>,
}

impl MoveViewerScreen {
    pub(super) fn new(fighter: &str, palette: u8) -> MoveViewerScreen {
        MoveViewerScreen {
            fighter: fighter.into(),
            chosen: String::new(),
            palette,
            frame: 1.0,
            is_playing: true,
            shows_boxes: true,
            shows_skeleton: false,
            pointer: None,
            measured: None,
        }
    }

    /// The chosen move, or the first if that has gone. A fighter may have none.
    fn subject<'a>(&self, context: &'a Context) -> Option<(&'a Arc<FighterData>, MoveId)> {
        let fighter = context.assets.fighter_or_first(&self.fighter);
        let first = fighter.each_move().next().map(|(id, _)| id);
        Some((fighter, fighter.find_move(&self.chosen).or(first)?))
    }

    /// Goes `step` moves on in the fighter's list, to the new move's first active frame.
    fn choose(&mut self, step: i32, context: &Context) {
        if let Some((fighter, id)) = self.subject(context) {
            let next = &fighter.moves[wrap(id.0.into(), step, fighter.moves.len())];
            self.chosen = next.id.clone();
            self.frame = next.startup.into();
            self.measured = None;
        }
    }

    fn next_fighter(&mut self, context: &Context) {
        let roster = context.assets.roster();
        let place = wrap(context.assets.roster_index(&self.fighter).unwrap_or(0), 1, roster.len());
        self.fighter.clone_from(&roster[place].id);
        self.choose(0, context);
    }

    fn show(&mut self, frame: f32) {
        self.frame = frame.floor();
        self.is_playing = false;
    }

    /// Draws a crosshair at the mouse, with its position in the units of the data files.
    fn draw_pointer(&self, canvas: &mut Canvas) {
        let Some(at) = self.pointer.filter(|&at| STAGE.contains(at)) else { return };
        canvas.tile(Rect::new(at.x, STAGE.y, 1.0, STAGE.h), CYAN.fade(0.6));
        canvas.tile(Rect::new(STAGE.x, at.y, STAGE.w, 1.0), CYAN.fade(0.6));
        let text =
            format!("forward {:.0}, up {:.0}", (at.x - FEET.x) / SCALE, (FEET.y - at.y) / SCALE);
        let place =
            vec2((at.x + 12.0).min(STAGE.right() - 190.0), (at.y - 16.0).max(STAGE.y + 14.0));
        canvas.text(&text, place, STRONG.color(CYAN).outline(3.0, INK));
    }
}

impl Screen for MoveViewerScreen {
    fn name(&self) -> String {
        "Move viewer".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let total =
            self.subject(context).map_or(1.0, |(fighter, id)| f32::from(fighter[id].total()));
        match *event {
            UiEvent::Nav(Nav::Back, _) => return Transition::POP,
            UiEvent::Nav(Nav::Confirm, _) => self.is_playing ^= true,
            UiEvent::Nav(Nav::Left, _) => self.show(self.frame - 1.0),
            UiEvent::Nav(Nav::Right, _) => self.show(self.frame + 1.0),
            UiEvent::Nav(Nav::Up, _) | UiEvent::Wheel(MIN_WHEEL_TURN..) => self.choose(-1, context),
            UiEvent::Nav(Nav::Down, _) | UiEvent::Wheel(..0.0) => self.choose(1, context),
            UiEvent::Nav(Nav::Extra, _) => self.next_fighter(context),
            UiEvent::Key(Key::F1, _) => self.shows_boxes ^= true,
            UiEvent::Key(Key::F2, _) => self.shows_skeleton ^= true,
            UiEvent::Click(at) | UiEvent::Drag(at) if TIMELINE.contains(at) => {
                self.show(1.0 + (at.x - TIMELINE.x) / TIMELINE.w * total);
            }
            UiEvent::Hover(at) => self.pointer = Some(at),
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        let Some((fighter, id)) = self.subject(context) else { return Transition::Stay };
        self.measured.get_or_insert_with(|| measure(context.assets.library(), fighter, id));
        let played = if self.is_playing {
            context.seconds() * FRAMES_PER_SECOND as f32 * PLAY_SPEED
        } else {
            0.0
        };
        self.frame = 1.0 + (self.frame - 1.0 + played).rem_euclid(fighter[id].total().into());
        Transition::Stay
    }

    fn reload(&mut self, _context: &mut Context) {
        self.measured = None;
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        backdrop::sky(canvas, &context.ui);
        let name = &context.assets.fighter_or_first(&self.fighter).name;
        let Some((fighter, id)) = self.subject(context) else {
            return backdrop::heading(
                canvas,
                &context.ui,
                "MOVE VIEWER",
                &format!("{name} has no moves yet."),
            );
        };
        let Ok(table) = context.assets.library().move_table(&fighter.id) else { return };
        let shown = &fighter[id];
        let frame = (self.frame as u16).clamp(1, shown.total());
        let place = format!("{name}: move {} of {}", id.0 + 1, fighter.moves.len());
        backdrop::heading(canvas, &context.ui, "MOVE VIEWER", &place);

        let overlay = Overlay {
            boxes: self.shows_boxes.then_some(context.box_colors()),
            skeleton: self.shows_skeleton,
        };
        ui::page(canvas, |canvas| {
            canvas.clipped(STAGE, |canvas| {
                draw_grid(canvas);
                let model = context
                    .assets
                    .art()
                    .model(&fighter.id, self.palette.into())
                    .with_move_table(table.clone());
                model.draw_move(canvas, FEET, SCALE, fighter, id, frame, overlay);
            });
            self.draw_pointer(canvas);
            draw_timeline(canvas, shown, &table[id], frame);
            draw_numbers(canvas, fighter, table, id, frame, self.measured.unwrap_or_default());
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![
            context.move_hint(),
            context.pair_hint([Nav::Left, Nav::Right], "Frame"),
            context.hint(Nav::Confirm, if self.is_playing { "Stop" } else { "Play" }),
            context.hint(Nav::Extra, "Fighter"),
            context.key_hint(Key::F1, "Boxes"),
            context.key_hint(Key::F2, "Skeleton"),
            context.hint(Nav::Back, "Back"),
        ]
    }
}

fn draw_grid(canvas: &mut Canvas) {
    canvas.tile(STAGE, SURFACE);
    for units in GRID_LINES.map(|line| line * GRID) {
        let color = if units == 0 { MUTED } else { EDGE.fade(0.6) };
        let offset = units as f32 * SCALE;
        canvas.tile(Rect::new(FEET.x + offset, STAGE.y, 1.0, STAGE.h), color);
        canvas.tile(Rect::new(STAGE.x, FEET.y - offset, STAGE.w, 1.0), color);
        let label = SMALL.size(12.0).color(FAINT);
        canvas.text(&units.to_string(), vec2(FEET.x + offset + 4.0, STAGE.bottom() - 12.0), label);
        // A height goes under its line, where the top one is not cut off.
        if units >= 0 {
            canvas.text(&units.to_string(), vec2(STAGE.x + 6.0, FEET.y - offset + 10.0), label);
        }
    }
}
