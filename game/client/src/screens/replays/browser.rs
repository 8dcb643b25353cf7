//! Every recorded match, newest first.

use std::io;
use std::thread::{self, JoinHandle};

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_play::replay::{self, Entry, Summary};

use super::Viewer;
use crate::input::{Event, Key, Nav};
use crate::screen::{Go, Screen};
use crate::screens::Dialog;
use crate::screens::roster::draw_cell;
use crate::shell::Shell;
use crate::ui::shapes::{panel, paragraph, spinner};
use crate::ui::theme::*;
use crate::ui::{self, Did, Hint, Menu, PAGE, Row, backdrop};

const DETAILS: Rect = Rect::new(836.0, 116.0, 396.0, 520.0);
const PAGE_ROWS: usize = 11;

pub(crate) struct Browser {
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

impl Browser {
    pub(crate) fn new(shell: &Shell) -> Browser {
        let folder = shell.home.replays.clone();
        Browser {
            reading: Some(thread::spawn(move || replay::list(&folder))),
            entries: Vec::new(),
            rows: Vec::new(),
            menu: Menu::new(Rect::new(54.0, 116.0, 750.0, 48.0 * PAGE_ROWS as f32), 48.0),
        }
    }
}

fn draw_summary(canvas: &mut Canvas, summary: &Summary, shell: &Shell) {
    let (header, middle) = (&summary.header, DETAILS.center().x);
    for (side, player) in header.players.iter().enumerate() {
        let cell = Rect::new(middle + [-170.0, 40.0][side], DETAILS.y + 34.0, 130.0, 130.0);
        draw_cell(
            canvas,
            cell,
            shell.assets.library().fighter(&player.fighter).ok().map(|one| &**one),
            Some(side),
            shell,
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
        ("STAGE", shell.assets.stage_name(&header.stage)),
        (
            "LENGTH",
            summary
                .verdict
                .as_ref()
                .map_or("unknown".into(), |verdict| replay::clock_time(verdict.frames)),
        ),
    ];
    for (line, (name, value)) in facts.iter().enumerate() {
        let y = DETAILS.y + 322.0 + line as f32 * 44.0;
        canvas.text(name, vec2(DETAILS.x + 32.0, y), CAPTION);
        canvas.text(value, vec2(DETAILS.right() - 32.0, y), STRONG.align(Align::Right).fit(230.0));
    }
}

impl Screen for Browser {
    fn name(&self) -> String {
        if self.reading.is_some() { "Reading replays" } else { "Replays" }.into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        let (cursor, last) = (self.menu.cursor(), self.rows.len().saturating_sub(1));
        match event {
            Event::Nav(Nav::Left, _) | Event::Key(Key::PageUp, _) => {
                self.menu.select(cursor.saturating_sub(PAGE_ROWS))
            }
            Event::Nav(Nav::Right, _) | Event::Key(Key::PageDown, _) => {
                self.menu.select((cursor + PAGE_ROWS).min(last))
            }
            Event::Nav(Nav::Extra, _) => {
                let path = self
                    .entries
                    .get(cursor)
                    .map_or(shell.home.replays.clone(), |entry| entry.path.clone());
                shell.ui.notices.tell(format!("Copied {}", path.display()));
                shell.ui.copied = Some(path.display().to_string());
            }
            _ => {}
        }
        match self.menu.handle(event, &self.rows, &mut shell.ui) {
            Some(Did::Press(index)) => match Viewer::open(&self.entries[index].path, shell) {
                Ok(viewer) => Go::push(viewer),
                Err(error) => Go::push(Dialog::message("Cannot play this replay", error)),
            },
            Some(_) => Go::BACK,
            None => Go::Stay,
        }
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        shell.menu_music();
        match self
            .reading
            .take_if(|thread| thread.is_finished())
            .and_then(|thread| thread.join().ok())
        {
            Some(Ok(entries)) => {
                self.rows = entries.iter().enumerate().map(row).collect();
                self.entries = entries;
            }
            Some(Err(error)) => {
                let sentence = format!("Cannot read {}: {error}.", shell.home.replays.display());
                return Go::replace(Dialog::message("No replays", sentence));
            }
            None => {}
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let place = format!("{} of {}", self.menu.cursor() + 1, self.rows.len());
        backdrop::sky(canvas, &shell.ui);
        backdrop::heading(
            canvas,
            &shell.ui,
            "Replays",
            if self.rows.is_empty() { "" } else { &place },
        );
        ui::page(canvas, |canvas| {
            if self.reading.is_some() {
                return spinner(canvas, PAGE.center(), shell.ui.time);
            }
            let Some(entry) = self.entries.get(self.menu.cursor()) else {
                shell.draw_mascot(canvas, vec2(1010.0, 650.0), 440.0);
                canvas.text("NOTHING HERE YET", vec2(120.0, 300.0), DISPLAY);
                canvas.text(
                    "Every match that you play is recorded, and shows up here.",
                    vec2(120.0, 364.0),
                    LABEL,
                );
                return;
            };
            self.menu.draw(canvas, &self.rows, &shell.ui);
            ui::slide(canvas, shell.ui.entrance(2), 120.0, |canvas| {
                panel(canvas, DETAILS, GOLD);
                match &entry.summary {
                    Ok(summary) => draw_summary(canvas, summary, shell),
                    Err(error) => {
                        _ = paragraph(canvas, &error.to_string(), DETAILS.inset(32.0), STRONG, 28.0)
                    }
                }
            });
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        vec![
            shell.pair_hint([Nav::Up, Nav::Down], "Move"),
            shell.pair_hint([Nav::Left, Nav::Right], "Page"),
            shell.hint(Nav::Confirm, "Watch"),
            shell.hint(Nav::Extra, "Copy its path"),
            shell.hint(Nav::Back, "Back"),
        ]
    }
}
