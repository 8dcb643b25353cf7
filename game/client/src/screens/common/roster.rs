//! The grid of portraits from which a fighter is chosen, for a roster of any size.

use hindsight_art::{Align, Canvas, Paint, Rect, Vec2, vec2};
use hindsight_sim::data::FighterData;

use crate::context::Context;
use crate::ui;
use crate::ui::shapes::{fitted_tag, pointer};
use crate::ui::theme::*;

const MAX_CELL_WIDTH: f32 = 164.0;
const LABEL_SIZE: f32 = 13.0;
/// A cell this wide has room for both cursors' labels along its top.
const MIN_SHARED_WIDTH: f32 = 120.0;
const MIN_CELL_WIDTH: f32 = 66.0;
/// A smaller portrait has no room for a name.
const MIN_NAMED_WIDTH: f32 = 60.0;
/// Cells slide in one after another, in groups of this many, so that a big roster does not take
/// long.
const ENTRANCE_GROUP: usize = 12;

/// The layout of the portraits.
pub(crate) struct RosterGrid {
    area: Rect,
    count: usize,
    pub(crate) columns: usize,
    pitch: f32,
    first_visible_row: usize,
    visible_rows: usize,
}

impl RosterGrid {
    /// Uses the fewest columns with which `count` cells fit. If none fit, it scrolls to the cell
    /// `followed`.
    pub(crate) fn new(area: Rect, count: usize, followed: usize) -> RosterGrid {
        let pitch_of = |columns: usize| (area.w / columns as f32).min(MAX_CELL_WIDTH).min(area.h);
        let fits = |&columns: &usize| count.div_ceil(columns) as f32 * pitch_of(columns) <= area.h;
        let max_columns = ((area.w / MIN_CELL_WIDTH) as usize).max(1);
        let columns = (2..max_columns).find(fits).unwrap_or(max_columns).min(count.max(1));
        let pitch = pitch_of(columns);
        let visible_rows = ((area.h / pitch) as usize).min(count.div_ceil(columns)).max(1);
        let first_visible_row = (followed / columns + 1).saturating_sub(visible_rows);
        RosterGrid { area, count, columns, pitch, first_visible_row, visible_rows }
    }

    /// Each visible cell's index and area.
    fn cells(&self) -> impl Iterator<Item = (usize, Rect)> {
        let (first, rows) = (self.first_visible_row, self.visible_rows);
        (first * self.columns..self.count).take(rows * self.columns).map(move |index| {
            let row = index / self.columns - first;
            let place = vec2(self.place_in_row(index), row as f32 - rows as f32 / 2.0);
            let corner = self.area.center() + place * self.pitch;
            (index, Rect::between(corner, corner + self.pitch).inset(5.0))
        })
    }

    pub(crate) fn cell_at(&self, point: Vec2) -> Option<usize> {
        self.cells().find(|(_, cell)| cell.contains(point)).map(|(index, _)| index)
    }

    /// The cell above or below `cell`, or `cell` itself at the grid's edge. `step` is -1 or 1.
    pub(crate) fn in_next_row(&self, cell: usize, step: i32) -> usize {
        let x = |index: usize| self.place_in_row(index);
        let Some(row) = (cell / self.columns).checked_add_signed(step as isize) else {
            return cell;
        };
        let candidates = (row * self.columns..self.count).take(self.columns);
        let distance = |other: &usize| (x(*other) - x(cell)).abs();
        candidates.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(cell)
    }

    /// A cell's left edge, in cells from the middle. A row that is not full is centred.
    fn place_in_row(&self, index: usize) -> f32 {
        let (row, column) = (index / self.columns, index % self.columns);
        let in_row = self.count.saturating_sub(row * self.columns).min(self.columns);
        column as f32 - in_row as f32 / 2.0
    }

    /// A cell past the roster's end is the random choice. Each cursor has a cell and a label.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        cursors: [Option<(usize, &str)>; 2],
        context: &Context,
    ) {
        for (index, cell) in self.cells() {
            ui::slide(canvas, context.ui.entrance(1 + index % ENTRANCE_GROUP), 40.0, |canvas| {
                let owner =
                    cursors.iter().position(|cursor| cursor.is_some_and(|(at, _)| at == index));
                let fighter = context.assets.roster().get(index).map(|fighter| (&**fighter, 0));
                let name = fighter.map_or("Random", |(fighter, _)| &fighter.name);
                draw_cell(canvas, cell, fighter, name, owner, context);
            });
        }
        self.draw_cursors(canvas, cursors, context);
        self.draw_scroll_arrows(canvas);
    }

    fn draw_cursors(
        &self,
        canvas: &mut Canvas,
        cursors: [Option<(usize, &str)>; 2],
        context: &Context,
    ) {
        let mut labels = Vec::new();
        for (side, cursor) in cursors.into_iter().enumerate() {
            let Some((index, label)) = cursor else { continue };
            let Some((_, cell)) = self.cells().find(|&(other, _)| other == index) else { continue };
            labels.push((side, label, cell));
            // On a cell that both have chosen, player 2's border goes inside player 1's.
            let is_shared = side == 1 && cursors[0].is_some_and(|(other, _)| other == index);
            let frame = cell.inset(if is_shared { 1.0 } else { -3.0 });
            canvas.border(frame, 3.0, 4.0, SIDES[side].mix(PAPER, 0.5 * context.ui.pulse()));
        }
        // The labels are drawn after both borders, so that neither border crosses one.
        for (side, label, cell) in labels {
            // Both may be on one cell: side by side if it is wide, and otherwise above and below.
            let (at, room) = if cell.w >= MIN_SHARED_WIDTH {
                (vec2(cell.x + cell.w * [0.24, 0.76][side], cell.y - 2.0), cell.w / 2.0)
            } else {
                (vec2(cell.center().x, [cell.y - 4.0, cell.bottom() + 4.0][side]), cell.w)
            };
            let color = SIDES[side].mix(PAPER, 0.25);
            fitted_tag(canvas, label, at, LABEL_SIZE, color, room - LABEL_SIZE);
        }
    }

    fn draw_scroll_arrows(&self, canvas: &mut Canvas) {
        if self.first_visible_row > 0 {
            pointer(canvas, vec2(self.area.center().x, self.area.y - 12.0), vec2(0.0, -8.0), GOLD);
        }
        if (self.first_visible_row + self.visible_rows) * self.columns < self.count {
            pointer(
                canvas,
                vec2(self.area.center().x, self.area.bottom() + 8.0),
                vec2(0.0, 8.0),
                GOLD,
            );
        }
    }
}

/// Draws a portrait in a palette, or a question mark for `None`, over a `name`. `owner` is the side
/// whose colour it has.
pub(crate) fn draw_cell(
    canvas: &mut Canvas,
    cell: Rect,
    fighter: Option<(&FighterData, u8)>,
    name: &str,
    owner: Option<usize>,
    context: &Context,
) {
    let glow = owner.map_or(EDGE, |side| SIDES[side]);
    canvas.rect(cell, Paint::vertical(cell.y, SURFACE, cell.bottom(), glow));
    match fighter {
        Some((fighter, palette)) => context.assets.draw_portrait(canvas, fighter, palette, cell),
        None => {
            _ = canvas.text(
                "?",
                cell.center() - vec2(0.0, cell.h * 0.08),
                DISPLAY.size(cell.h * 0.6).align(Align::Center),
            )
        }
    }
    if cell.w >= MIN_NAMED_WIDTH {
        let plate = Rect::new(cell.x, cell.bottom() - cell.h * 0.2, cell.w, cell.h * 0.2);
        canvas.rect(plate, INK.fade(0.9));
        let name = name.to_uppercase();
        canvas.text(&name, plate.center(), CENTERED.size(plate.h * 0.68).fit(plate.w - 6.0));
    }
    canvas.border(cell, 0.0, 2.0, INK);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn up_and_down_go_to_the_nearest_cell_of_the_next_row() {
        // Two rows of three, and one cell centred under them.
        let grid = RosterGrid::new(Rect::new(0.0, 0.0, 390.0, 390.0), 7, 0);
        assert_eq!([0, 2, 3, 5, 6].map(|cell| grid.in_next_row(cell, 1)), [3, 5, 6, 6, 6]);
        assert_eq!([0, 3, 6].map(|cell| grid.in_next_row(cell, -1)), [0, 0, 4]);
    }

    #[test]
    fn the_grid_shows_any_fighter_of_any_roster_inside_its_area() {
        let area = Rect::new(440.0, 200.0, 400.0, 380.0);
        for count in 1..=260 {
            for chosen in [0, count / 2, count - 1] {
                let grid = RosterGrid::new(area, count, chosen);
                let (_, cell) = grid.cells().find(|cell| cell.0 == chosen).expect("it is in sight");
                assert_eq!(grid.cell_at(cell.center()), Some(chosen));
                assert!(
                    grid.cells()
                        .all(|(_, cell)| area.contains(cell.min()) && area.contains(cell.max()))
                );
            }
        }
    }
}
