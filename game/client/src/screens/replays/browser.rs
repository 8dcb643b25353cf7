//! Every recorded match, newest first.

use std::io;
use std::thread::{self, JoinHandle};

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_play::replay::{self, Entry, Summary};

use super::ReplayViewerScreen;
use crate::context::Context;
use crate::input::{Key, Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::screens::Dialog;
use crate::screens::roster::draw_cell;
use crate::ui::shapes::{panel, paragraph, spinner};
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, MenuAction, PAGE, Row, backdrop};

const DETAILS: Rect = Rect::new(836.0, 116.0, 396.0, 520.0);
const PAGE_ROWS: usize = 11;
const ROW_PITCH: f32 = 48.0;

pub(crate) struct ReplayBrowserScreen {
    /// A folder of thousands takes a moment to read, so that is done on a thread.
    reading: Option<JoinHandle<io::Result<Vec<Entry>>>>,
    entries: Vec<Entry>,
    rows: Vec<Row<usize>>,
    menu: Menu,
}

fn file_name(entry: &Entry) -> String {
    entry.path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn row((index, entry): (usize, &Entry)) -> Row<usize> {
    let Ok(summary) = &entry.summary else {
        return Row::remark(index, file_name(entry), "Cannot be read");
    };
    let [first, second] = summary.header.players.each_ref().map(|player| &player.name);
    Row::remark(
        index,
        format!("{first}  vs  {second}"),
        format!("{}     {}", summary.result(), summary.header.date()),
    )
}

impl ReplayBrowserScreen {
    pub(crate) fn new(context: &Context) -> ReplayBrowserScreen {
        let folder = context.home.replays.clone();
        ReplayBrowserScreen {
            reading: Some(thread::spawn(move || replay::list(&folder))),
            entries: Vec::new(),
            rows: Vec::new(),
            menu: Menu::new(Rect::new(54.0, 116.0, 750.0, ROW_PITCH * PAGE_ROWS as f32), ROW_PITCH),
        }
    }
}

fn draw_summary(canvas: &mut Canvas, summary: &Summary, context: &Context) {
    let header = &summary.header;
    let middle = DETAILS.center().x;
    let palettes = header.setup().worn_palettes();
    for (side, player) in header.players.iter().enumerate() {
        let cell = Rect::new(middle + [-170.0, 40.0][side], DETAILS.y + 34.0, 130.0, 130.0);
        let fighter = context.assets.library().fighter(&player.fighter).ok();
        draw_cell(
            canvas,
            cell,
            fighter.map(|fighter| (&**fighter, palettes[side])),
            Some(side),
            context,
        );
        canvas.text(
            &player.name,
            vec2(cell.center().x, cell.bottom() + 24.0),
            CENTERED.size(20.0).fit(170.0),
        );
    }
    canvas.text("VS", vec2(middle, DETAILS.y + 100.0), DISPLAY.size(40.0).align(Align::Center));
    let result = DISPLAY.size(30.0).outline(3.0, INK).align(Align::Center).fit(DETAILS.w - 40.0);
    canvas.text(&summary.result().to_uppercase(), vec2(middle, DETAILS.y + 254.0), result);
    let facts = [
        ("PLAYED", header.date()),
        ("MODE", header.mode.to_string()),
        ("STAGE", context.assets.stage_name(&header.stage)),
        (
            "LENGTH",
            summary
                .verdict
                .as_ref()
                .map_or("unknown".into(), |result| replay::clock_time(result.frames)),
        ),
    ];
    for (line, (name, value)) in facts.iter().enumerate() {
        let y = DETAILS.y + 322.0 + line as f32 * 44.0;
        canvas.text(name, vec2(DETAILS.x + 32.0, y), CAPTION);
        canvas.text(value, vec2(DETAILS.right() - 32.0, y), STRONG.align(Align::Right).fit(230.0));
    }
}

impl Screen for ReplayBrowserScreen {
    fn name(&self) -> String {
        if self.reading.is_some() { "Reading replays" } else { "Replays" }.into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let cursor = self.menu.cursor();
        let last = self.rows.len().saturating_sub(1);
        match event {
            UiEvent::Nav(Nav::Left, _) | UiEvent::Key(Key::PageUp, _) => {
                self.menu.select(cursor.saturating_sub(PAGE_ROWS))
            }
            UiEvent::Nav(Nav::Right, _) | UiEvent::Key(Key::PageDown, _) => {
                self.menu.select((cursor + PAGE_ROWS).min(last))
            }
            UiEvent::Nav(Nav::Extra, _) => {
                let path =
                    self.entries.get(cursor).map_or(&context.home.replays, |entry| &entry.path);
                context.ui.copy(path.display().to_string());
            }
            _ => {}
        }
        match self.menu.handle(event, &self.rows, &mut context.ui) {
            Some(MenuAction::Press(index)) => {
                match ReplayViewerScreen::open(&self.entries[index].path, context) {
                    Ok(viewer) => Transition::push(viewer),
                    Err(error) => {
                        Transition::push(Dialog::message("Cannot play this replay", error))
                    }
                }
            }
            Some(_) => Transition::POP,
            None => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        let finished = self.reading.take_if(|thread| thread.is_finished());
        match finished.and_then(|thread| thread.join().ok()) {
            Some(Ok(entries)) => {
                self.rows = entries.iter().enumerate().map(row).collect();
                self.entries = entries;
            }
            Some(Err(error)) => {
                let message = format!("Cannot read {}: {error}.", context.home.replays.display());
                return Transition::replace(Dialog::message("No replays", message));
            }
            None => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let place = format!("{} of {}", self.menu.cursor() + 1, self.rows.len());
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(
            canvas,
            &context.ui,
            "Replays",
            if self.rows.is_empty() { "" } else { &place },
        );
        ui::page(canvas, |canvas| {
            if self.reading.is_some() {
                return spinner(canvas, PAGE.center(), context.ui.time);
            }
            let Some(entry) = self.entries.get(self.menu.cursor()) else {
                context.draw_favourite_fighter(canvas, vec2(1010.0, 650.0), 440.0);
                canvas.text("NOTHING HERE YET", vec2(120.0, 300.0), DISPLAY);
                canvas.text(
                    "Every match that you play is recorded, and shows up here.",
                    vec2(120.0, 364.0),
                    LABEL,
                );
                return;
            };
            self.menu.draw(canvas, &self.rows, &context.ui);
            ui::slide(canvas, context.ui.entrance(2), 120.0, |canvas| {
                panel(canvas, DETAILS, GOLD);
                match &entry.summary {
                    Ok(summary) => draw_summary(canvas, summary, context),
                    Err(error) => {
                        _ = paragraph(canvas, &error.to_string(), DETAILS.inset(32.0), STRONG, 28.0)
                    }
                }
            });
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![
            context.move_hint(),
            context.pair_hint([Nav::Left, Nav::Right], "Page"),
            context.hint(Nav::Confirm, "Watch"),
            context.hint(Nav::Extra, "Copy its path"),
            context.hint(Nav::Back, "Back"),
        ]
    }
}
