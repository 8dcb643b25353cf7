//! The table of arcade records: a row for each fighter, and a column for each difficulty.

use hindsight_art::{Align, Canvas, Paint, Rect, vec2};
use hindsight_settings::{Category, PlayerFile, PlayerFileError, Record, Records};
use hindsight_sim::data::FighterData;

use super::DIFFICULTIES;
use super::tallies::clock;
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::screens::{level_name, with_commas};
use crate::ui::shapes::{diamond, panel, paragraph, pointer, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, backdrop};

const PANEL_AREA: Rect = Rect::new(60.0, 108.0, 1160.0, 556.0);
const VISIBLE_ROWS: usize = 6;
const ROWS_TOP: f32 = 160.0;
const ROW_PITCH: f32 = 76.0;
const ROW_HEIGHT: f32 = 68.0;
const COLUMNS_LEFT: f32 = 334.0;
const COLUMN_PITCH: f32 = 216.0;
const COLUMN_WIDTH: f32 = 206.0;

pub(super) struct RecordsScreen {
    records: Result<Records, PlayerFileError>,
    /// The run from which it was opened. Its cell is marked, and its rounds and clock are the table's.
    current: Category,
    first_row: usize,
}

impl RecordsScreen {
    pub(super) fn new(current: Category, context: &Context) -> RecordsScreen {
        let row = context.assets.roster_index(&current.fighter).unwrap_or(0);
        RecordsScreen {
            records: Records::read(&Records::path(&context.home)),
            current,
            first_row: (row + 1).saturating_sub(VISIBLE_ROWS),
        }
    }

    fn scroll(&mut self, step: isize, context: &mut Context) {
        let row = self.first_row.saturating_add_signed(step).min(last_first_row(context));
        if row != self.first_row {
            self.first_row = row;
            context.ui.play(MenuSound::Move);
        }
    }

    fn draw_table(&self, canvas: &mut Canvas, records: &Records, context: &Context) {
        for (column, difficulty) in DIFFICULTIES.into_iter().enumerate() {
            let at = vec2(cell_area(0, column).center().x, ROWS_TOP - 22.0);
            let heading = level_name(difficulty).to_uppercase();
            canvas.text(&heading, at, CAPTION.size(17.0).align(Align::Center));
        }
        let roster = context.assets.roster().iter().skip(self.first_row);
        for (row, fighter) in roster.take(VISIBLE_ROWS).enumerate() {
            ui::slide(canvas, context.ui.entrance(1 + row), 60.0, |canvas| {
                self.draw_row(canvas, row, fighter, records, context);
            });
        }

        let bottom = ROWS_TOP + VISIBLE_ROWS as f32 * ROW_PITCH;
        if self.first_row > 0 {
            pointer(canvas, vec2(120.0, ROWS_TOP - 16.0), vec2(0.0, -8.0), GOLD);
        }
        if self.first_row < last_first_row(context) {
            pointer(canvas, vec2(120.0, bottom + 10.0), vec2(0.0, 8.0), GOLD);
        }
        let key = vec2(COLUMNS_LEFT, bottom + 18.0);
        let width = canvas.text("Highest score, over fastest time.", key, SMALL);
        diamond(canvas, key + vec2(width + 34.0, 0.0), 7.0, CYAN);
        canvas.text("Cleared with no continues.", key + vec2(width + 50.0, 0.0), SMALL);
    }

    fn draw_row(
        &self,
        canvas: &mut Canvas,
        row: usize,
        fighter: &FighterData,
        records: &Records,
        context: &Context,
    ) {
        let portrait = Rect::new(86.0, cell_area(row, 0).y, ROW_HEIGHT, ROW_HEIGHT);
        canvas.rect(portrait, Paint::vertical(portrait.y, SURFACE, portrait.bottom(), EDGE));
        context.assets.draw_portrait(canvas, fighter, 0, portrait);
        let name_at = vec2(portrait.right() + 16.0, portrait.center().y);
        canvas.text(&fighter.name, name_at, LABEL.size(25.0).fit(COLUMNS_LEFT - name_at.x - 14.0));

        let mut category = self.current.clone();
        category.fighter.clone_from(&fighter.id);
        for (column, difficulty) in DIFFICULTIES.into_iter().enumerate() {
            category.difficulty = difficulty;
            let area = cell_area(row, column);
            if category == self.current {
                slanted_rect(canvas, area.inset(-2.5), GOLD);
            }
            draw_cell(canvas, area, records.get(&category));
        }
    }
}

/// The furthest that the table can scroll.
fn last_first_row(context: &Context) -> usize {
    context.assets.roster().len().saturating_sub(VISIBLE_ROWS)
}

fn cell_area(row: usize, column: usize) -> Rect {
    let x = COLUMNS_LEFT + column as f32 * COLUMN_PITCH;
    Rect::new(x, ROWS_TOP + row as f32 * ROW_PITCH, COLUMN_WIDTH, ROW_HEIGHT)
}

fn draw_cell(canvas: &mut Canvas, area: Rect, record: Option<Record>) {
    let Some(record) = record else {
        slanted_rect(canvas, area, SURFACE.mix(INK, 0.55));
        canvas.text("–", area.center(), CENTERED.color(FAINT));
        return;
    };
    slanted_rect(canvas, area, SURFACE);
    let (color, time) = match record.frames {
        Some(frames) => (SUN, clock(frames)),
        None => (PAPER, "not cleared".into()),
    };
    let score = CENTERED.size(26.0).color(color).fit(area.w - 70.0);
    canvas.text(&with_commas(record.score), area.center() - vec2(0.0, 12.0), score);
    canvas.text(&time, area.center() + vec2(-4.0, 17.0), SMALL.size(16.0).align(Align::Center));
    if record.continues == Some(0) {
        diamond(canvas, vec2(area.right() - 16.0, area.y + 18.0), 8.0, CYAN);
    }
}

impl Screen for RecordsScreen {
    fn name(&self) -> String {
        "Records".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match *event {
            UiEvent::Nav(Nav::Back | Nav::Confirm, _) => {
                context.ui.play(MenuSound::Back);
                return Transition::POP;
            }
            UiEvent::Nav(Nav::Up, _) => self.scroll(-1, context),
            UiEvent::Nav(Nav::Down, _) => self.scroll(1, context),
            UiEvent::Wheel(turn) if turn > 0.0 => self.scroll(-1, context),
            UiEvent::Wheel(turn) if turn < 0.0 => self.scroll(1, context),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let Category { rounds, round_seconds, .. } = self.current;
        let rules = format!("First to {rounds}, in rounds of {round_seconds} seconds");
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(canvas, &context.ui, "Records", &rules);
        ui::page(canvas, |canvas| {
            panel(canvas, PANEL_AREA, GOLD);
            match &self.records {
                Ok(records) => self.draw_table(canvas, records, context),
                Err(error) => {
                    let style = BODY.size(22.0).color(PAPER);
                    paragraph(canvas, &error.to_string(), PANEL_AREA.inset(60.0), style, 32.0);
                }
            }
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let can_scroll = last_first_row(context) > 0;
        let scroll = can_scroll.then(|| context.pair_hint([Nav::Up, Nav::Down], "Scroll"));
        scroll.into_iter().chain([context.hint(Nav::Back, "Back")]).collect()
    }
}
