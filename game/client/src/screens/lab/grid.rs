//! Lays the lab's controls out in a grid, which the keyboard, a pad and the mouse can operate.

use hindsight_art::{Align, Canvas, Rect, Vec2, vec2};

use super::LabState;
use super::controls::{COLUMNS, CONTROLS, ControlSpec, LabControl};
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::ui::shapes::{highlight, pointer, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{MenuSound, Ui, wrap};

const AREA: Rect = Rect::new(10.0, 562.0, 1264.0, 114.0);
const ROWS: usize = CONTROLS.len() / COLUMNS;

#[derive(Default)]
pub(super) struct ControlGrid {
    cursor: usize,
    /// Whether the arrows change the chosen control's value instead of moving the cursor.
    pub(super) is_adjusting: bool,
    is_hovered: bool,
}

fn cell(index: usize) -> Rect {
    let size = vec2(AREA.w / COLUMNS as f32, AREA.h / ROWS as f32);
    let corner = AREA.min() + size * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
    Rect::between(corner, corner + size - vec2(5.0, 3.0))
}

fn cell_at(point: Vec2) -> Option<usize> {
    (0..CONTROLS.len()).find(|&index| cell(index).inset(-3.0).contains(point))
}

impl ControlGrid {
    pub(super) fn help(&self) -> String {
        let spec = &CONTROLS[self.cursor];
        format!("{}   {}", spec.name.to_uppercase(), spec.help)
    }

    /// Returns the control that `event` operates, if any, and the step: -1 or 1.
    pub(super) fn handle(&mut self, event: &UiEvent, ui: &mut Ui) -> Option<(LabControl, i32)> {
        let (row, column) = (self.cursor / COLUMNS, self.cursor % COLUMNS);
        let is_adjustable = CONTROLS[self.cursor].control.is_adjustable();
        let step = match *event {
            UiEvent::Key(key, _) => {
                let spec = CONTROLS.iter().find(|spec| spec.key == Some(key))?;
                return Some((spec.control, 1));
            }
            UiEvent::Hover(at) => {
                self.is_hovered = cell_at(at).is_some();
                self.cursor = cell_at(at)?;
                self.is_adjusting = false;
                return None;
            }
            UiEvent::Click(at) => {
                self.cursor = cell_at(at)?;
                Some(if at.x < cell(self.cursor).center().x { -1 } else { 1 })
            }
            UiEvent::Wheel(turn) if self.is_hovered && is_adjustable => Some(turn.signum() as i32),
            UiEvent::Nav(Nav::Left | Nav::Down, _) if self.is_adjusting => Some(-1),
            UiEvent::Nav(Nav::Right | Nav::Up, _) if self.is_adjusting => Some(1),
            UiEvent::Nav(Nav::Confirm, _) if !is_adjustable => Some(1),
            UiEvent::Nav(nav, _) => {
                match nav {
                    Nav::Left => self.cursor = row * COLUMNS + wrap(column, -1, COLUMNS),
                    Nav::Right => self.cursor = row * COLUMNS + wrap(column, 1, COLUMNS),
                    Nav::Up => self.cursor = wrap(row, -1, ROWS) * COLUMNS + column,
                    Nav::Down => self.cursor = wrap(row, 1, ROWS) * COLUMNS + column,
                    _ => self.is_adjusting ^= true,
                }
                None
            }
            _ => return None,
        };
        ui.play(MenuSound::Move);
        Some((CONTROLS[self.cursor].control, step?))
    }

    /// `has_focus` says that the arrows belong to the grid, and not to a fighter.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        state: &LabState,
        has_focus: bool,
        context: &Context,
    ) {
        for (index, &ControlSpec { control, name, key, .. }) in CONTROLS.iter().enumerate() {
            let area = cell(index);
            let is_highlighted = index == self.cursor && (has_focus || self.is_hovered);
            let reading = control.reading(state, context);
            if is_highlighted {
                highlight(canvas, area)
            } else {
                slanted_rect(canvas, area, SURFACE)
            };
            let tint = |color| if is_highlighted { INK } else { color };
            let middle = area.center();
            let value = CENTERED.size(16.0).fit(area.w - 44.0);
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
            if is_highlighted && control.is_adjustable() {
                self.draw_arrows(canvas, area, &context.ui);
            }
        }
    }

    /// Draws an arrow at each end of a cell. They pulse while its value is being changed.
    fn draw_arrows(&self, canvas: &mut Canvas, area: Rect, ui: &Ui) {
        let size = if self.is_adjusting { 7.0 + 2.0 * ui.pulse() } else { 5.0 };
        let color = if self.is_adjusting { RED } else { INK };
        for way in [-1.0, 1.0] {
            let at = area.center() + vec2(way * (area.w / 2.0 - 13.0), 0.0);
            pointer(canvas, at, vec2(way * size, 0.0), color);
        }
    }
}
