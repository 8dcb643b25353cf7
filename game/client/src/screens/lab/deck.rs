//! The lab's knobs as a grid that the keyboard, a pad and the mouse can work.

use hindsight_art::{Align, Canvas, Rect, Vec2, vec2};

use super::Bench;
use super::knobs::{COLUMNS, KNOBS, Knob};
use crate::input::{Event, Nav};
use crate::shell::Shell;
use crate::ui::shapes::{highlight, pointer, slab};
use crate::ui::theme::*;
use crate::ui::{Sound, Ui, wrap};

const AREA: Rect = Rect::new(10.0, 562.0, 1264.0, 114.0);
const ROWS: usize = KNOBS.len() / COLUMNS;

#[derive(Default)]
pub(super) struct Deck {
    cursor: usize,
    /// Whether the arrows turn the chosen knob instead of moving the cursor.
    pub(super) is_turning: bool,
    is_hovered: bool,
}

fn cell(index: usize) -> Rect {
    let size = vec2(AREA.w / COLUMNS as f32, AREA.h / ROWS as f32);
    let corner = AREA.min() + size * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
    Rect::between(corner, corner + size - vec2(5.0, 3.0))
}

fn cell_at(point: Vec2) -> Option<usize> {
    (0..KNOBS.len()).find(|&index| cell(index).inset(-3.0).contains(point))
}

impl Deck {
    pub(super) fn help(&self) -> String {
        let (_, name, _, sentence) = KNOBS[self.cursor];
        format!("{}   {sentence}", name.to_uppercase())
    }

    /// The knob that `event` works, and which way.
    pub(super) fn handle(&mut self, event: &Event, ui: &mut Ui) -> Option<(Knob, i32)> {
        let (row, column) = (self.cursor / COLUMNS, self.cursor % COLUMNS);
        let step = match *event {
            Event::Key(key, _) => {
                return KNOBS.iter().find(|entry| entry.2 == Some(key)).map(|entry| (entry.0, 1));
            }
            Event::Hover(at) => {
                self.is_hovered = cell_at(at).is_some();
                (self.cursor, self.is_turning) = (cell_at(at)?, false);
                return None;
            }
            Event::Click(at) => {
                self.cursor = cell_at(at)?;
                Some(if at.x < cell(self.cursor).center().x { -1 } else { 1 })
            }
            Event::Wheel(turn) if self.is_hovered && KNOBS[self.cursor].0.turns() => {
                Some(turn.signum() as i32)
            }
            Event::Nav(Nav::Left | Nav::Down, _) if self.is_turning => Some(-1),
            Event::Nav(Nav::Right | Nav::Up, _) if self.is_turning => Some(1),
            Event::Nav(Nav::Confirm, _) if !KNOBS[self.cursor].0.turns() => Some(1),
            Event::Nav(nav, _) => {
                match nav {
                    Nav::Left => self.cursor = row * COLUMNS + wrap(column, -1, COLUMNS),
                    Nav::Right => self.cursor = row * COLUMNS + wrap(column, 1, COLUMNS),
                    Nav::Up => self.cursor = wrap(row, -1, ROWS) * COLUMNS + column,
                    Nav::Down => self.cursor = wrap(row, 1, ROWS) * COLUMNS + column,
                    _ => self.is_turning ^= true,
                }
                None
            }
            _ => return None,
        };
        ui.play(Sound::Move);
        Some((KNOBS[self.cursor].0, step?))
    }

    /// `has_focus` when the arrows belong to the deck rather than to a fighter.
    pub(super) fn draw(&self, canvas: &mut Canvas, bench: &Bench, has_focus: bool, shell: &Shell) {
        for (index, &(knob, name, key, _)) in KNOBS.iter().enumerate() {
            let (area, is_lit) =
                (cell(index), index == self.cursor && (has_focus || self.is_hovered));
            let reading = knob.reading(bench, shell);
            if is_lit {
                highlight(canvas, area)
            } else {
                slab(canvas, area, SLAB)
            };
            let tint = |color| if is_lit { INK } else { color };
            let (middle, room) = (area.center(), area.w - 44.0);
            let value = CENTERED.size(16.0).fit(room);
            if reading.is_empty() {
                canvas.text(name, middle + vec2(8.0, 0.0), value.color(tint(PAPER)));
            } else {
                canvas.text(
                    name,
                    middle - vec2(0.0, 9.0),
                    SMALL.size(12.0).color(tint(MUTED)).align(Align::Center),
                );
                canvas.text(
                    &reading,
                    middle + vec2(0.0, 7.0),
                    value.color(tint(if reading == "off" { FAINT } else { SUN })),
                );
            }
            if let Some(key) = key {
                canvas.text(
                    key.name(),
                    vec2(area.x + 8.0, middle.y),
                    SMALL.size(12.0).color(tint(CYAN)),
                );
            }
            for way in [-1.0, 1.0].into_iter().filter(|_| is_lit && knob.turns()) {
                let size = if self.is_turning { 7.0 + 2.0 * shell.ui.pulse() } else { 5.0 };
                let color = if self.is_turning { RED } else { INK };
                pointer(
                    canvas,
                    middle + vec2(way * (area.w / 2.0 - 13.0), 0.0),
                    vec2(way * size, 0.0),
                    color,
                );
            }
        }
    }
}
