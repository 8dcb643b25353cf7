//! Training's menu: a strip of tabs, and a page of rows under it. Each page's rows are in a file of
//! their own.

mod dummy;
mod levels;
mod reversals;
mod session;

use std::ops::RangeInclusive;

use dummy::DummyRow;
use hindsight_art::{Canvas, Rect};
use hindsight_workshop::Training;
use levels::LevelRow;
use reversals::{ReversalRow, ReversalView};
use session::SessionRow;

use super::stored::OverlaySwitches;
use crate::context::Context;
use crate::input::{Key, Nav, PadButton, UiEvent};
use crate::ui::shapes::{highlight, panel, paragraph, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{Hint, Menu, MenuAction, MenuSound, Row, Ui, cycle, wrap};

const TABS: Rect = Rect::new(28.0, 100.0, 1228.0, 32.0);
const TAB_GAP: f32 = 6.0;
const CARD: Rect = Rect::new(24.0, 146.0, 520.0, 520.0);
const ROW_PITCH: f32 = 39.0;
const VISIBLE_ROWS: usize = 11;
const ROWS: Rect =
    Rect::new(CARD.x + 26.0, CARD.y + 22.0, CARD.w - 56.0, ROW_PITCH * VISIBLE_ROWS as f32);
const HELP: Rect = Rect::new(ROWS.x, CARD.y + CARD.h - 56.0, CARD.w - 52.0, 46.0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Page {
    Dummy,
    Reversals,
    Recordings,
    Levels,
    Position,
    Online,
    Display,
}

const PAGES: [(Page, &str); 7] = [
    (Page::Dummy, "Dummy"),
    (Page::Reversals, "Reversals"),
    (Page::Recordings, "Recordings"),
    (Page::Levels, "Health and meter"),
    (Page::Position, "Place and time"),
    (Page::Online, "Online"),
    (Page::Display, "Display and more"),
];

/// What the training screen is asked to do, from the menu or by a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TrainingCommand {
    Resume,
    Reset,
    /// A reset to where the held direction says.
    AimedReset,
    Refill,
    Freeze,
    Step,
    StepBack,
    Save,
    Load,
    Record,
    Controls,
    MoveList,
    MoveViewer,
    Defaults,
    ChangeFighters,
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Page,
    Run(TrainingCommand),
    Dummy(DummyRow),
    Reversal(ReversalRow),
    Level(LevelRow),
    Session(SessionRow),
}

/// What the player has done to a row.
#[derive(Clone, Copy, Debug)]
enum Change {
    /// -1 or 1. A press is a step forward.
    Step(i32),
    /// To a share of a slider's length.
    Slide(f32),
}

impl Change {
    fn step(self) -> i32 {
        if let Change::Step(step) = self { step } else { 0 }
    }

    /// The option that it leads to from `current`, going round.
    fn option<T: Clone + PartialEq>(self, options: &[(T, &str)], current: &T) -> T {
        let values: Vec<T> = options.iter().map(|(value, _)| value.clone()).collect();
        cycle(&values, current, self.step())
    }

    /// The number that it leads to on a slider: a multiple of `notch`, or an end of `range`.
    fn number(self, current: impl Into<i32>, range: RangeInclusive<i32>, notch: i32) -> i32 {
        let (min, max) = range.into_inner();
        let wanted = match self {
            Change::Step(step) => current.into() + step * notch,
            Change::Slide(share) => min + (share * (max - min) as f32).round() as i32,
        };
        if wanted >= max { max } else { ((wanted + notch / 2) / notch * notch).clamp(min, max) }
    }
}

pub(super) struct TrainingMenu {
    pub(super) shows: OverlaySwitches,
    /// An index into [`PAGES`].
    page: usize,
    reversal_view: ReversalView,
    menu: Menu,
}

impl TrainingMenu {
    pub(super) fn new(shows: OverlaySwitches) -> TrainingMenu {
        let menu = Menu::new(ROWS, ROW_PITCH);
        TrainingMenu { shows, page: 0, reversal_view: ReversalView::Lists, menu }
    }

    /// Applies a change of setting itself, and returns any command that the screen must run.
    pub(super) fn handle(
        &mut self,
        event: &UiEvent,
        training: &mut Training,
        context: &mut Context,
    ) -> Option<TrainingCommand> {
        if let Some(page) = self.page_asked_for(event) {
            context.ui.play(MenuSound::Move);
            self.turn_to(page);
            return None;
        }
        let rows = self.rows(training);
        if let UiEvent::Nav(nav @ (Nav::Left | Nav::Right), _) = *event
            && self.reversal_view.is_picker()
        {
            let rows_on = if nav == Nav::Left { -1 } else { 1 } * VISIBLE_ROWS as isize;
            let row = self.menu.cursor().saturating_add_signed(rows_on);
            self.menu.select(row.min(rows.len() - 1));
            context.ui.play(MenuSound::Move);
            return None;
        }
        let (id, change) = match self.menu.handle(event, &rows, &mut context.ui)? {
            MenuAction::Press(id) => (id, Change::Step(1)),
            MenuAction::Step(id, step) => (id, Change::Step(step)),
            MenuAction::Slide(id, share) => (id, Change::Slide(share)),
            MenuAction::Back if self.reversal_view == ReversalView::Lists => {
                return Some(TrainingCommand::Resume);
            }
            MenuAction::Back => (Id::Reversal(ReversalRow::Back), Change::Step(1)),
        };
        match id {
            Id::Page => self.turn_to(wrap(self.page, change.step(), PAGES.len())),
            Id::Run(command) => return Some(command),
            Id::Dummy(row) => dummy::change(row, change, training),
            Id::Level(row) => return levels::change(row, change, training),
            Id::Session(row) => return session::change(row, change, training, &mut self.shows),
            Id::Reversal(row) => {
                if let Some(next) = self.reversal_view.change(row, change, training) {
                    let rows = self.rows(training);
                    let index = rows.iter().position(|row| row.id() == Id::Reversal(next));
                    // From the top, so that a short page is not left scrolled.
                    self.menu.select(0);
                    self.menu.select(index.unwrap_or(0));
                }
            }
        }
        None
    }

    /// The page that a key, a bumper or a click on a tab asks for.
    fn page_asked_for(&self, event: &UiEvent) -> Option<usize> {
        let step = match *event {
            UiEvent::Click(at) => return (0..PAGES.len()).find(|&page| tab(page).contains(at)),
            UiEvent::Nav(Nav::Extra, _)
            | UiEvent::Key(Key::PageDown, _)
            | UiEvent::Button(PadButton::RightBumper) => 1,
            UiEvent::Key(Key::PageUp, _) | UiEvent::Button(PadButton::LeftBumper) => -1,
            _ => return None,
        };
        Some(wrap(self.page, step, PAGES.len()))
    }

    fn turn_to(&mut self, page: usize) {
        self.page = page;
        self.reversal_view = ReversalView::Lists;
        self.menu.select(0);
    }

    fn rows(&self, training: &Training) -> Vec<Row<Id>> {
        let (page, name) = PAGES[self.page];
        let mut rows = match page {
            Page::Dummy => dummy::rows(training),
            Page::Reversals => self.reversal_view.rows(training),
            Page::Recordings => dummy::recording_rows(training),
            Page::Levels => levels::rows(training),
            Page::Position => session::position_rows(training),
            Page::Online => session::online_rows(training),
            Page::Display => session::display_rows(self.shows),
        };
        if self.reversal_view == ReversalView::Lists {
            // A stick with few buttons has no other way to turn back a page.
            let label = format!("PAGE {} OF {}", self.page + 1, PAGES.len());
            rows.insert(0, Row::choice(Id::Page, label, name).help(about(page)));
        }
        rows
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, training: &Training, ui: &Ui) {
        for (index, (_, name)) in PAGES.into_iter().enumerate() {
            let area = tab(index);
            let color = if index == self.page {
                highlight(canvas, area);
                INK
            } else {
                slanted_rect(canvas, area, SURFACE);
                MUTED
            };
            canvas.text(name, area.center(), CENTERED.size(17.0).color(color).fit(area.w - 20.0));
        }
        let rows = self.rows(training);
        panel(canvas, CARD, GOLD);
        self.menu.draw(canvas, &rows, ui);
        let help = rows.get(self.menu.cursor()).map_or("", Row::help_text);
        paragraph(canvas, help, HELP, BODY.size(17.0), HELP.h / 2.0);
    }

    pub(super) fn hints(&self, context: &Context) -> Vec<Hint> {
        let sideways = if self.reversal_view.is_picker() { "Scroll" } else { "Change" };
        let pages = if context.is_on_pad() {
            let [back, on] = [PadButton::LeftBumper, PadButton::RightBumper]
                .map(|button| context.pad_hint(button, "Page"));
            Hint { glyphs: [back.glyphs, on.glyphs].concat(), ..on }
        } else {
            context.hint(Nav::Extra, "Next page")
        };
        vec![
            context.move_hint(),
            context.pair_hint([Nav::Left, Nav::Right], sideways),
            pages,
            context.hint(Nav::Confirm, "Choose"),
            context.hint(Nav::Back, "Back"),
        ]
    }
}

fn about(page: Page) -> &'static str {
    match page {
        Page::Dummy => "What the dummy does, and how it defends itself.",
        Page::Reversals => "What the dummy does at the first moment that it can act again.",
        Page::Recordings => "Play the dummy yourself, and have it repeat what you did.",
        Page::Levels => "What each fighter starts with, and is refilled to.",
        Page::Position => "Where the fighters start, and how fast time passes.",
        Page::Online => "Practise as it feels over the internet, rollback included.",
        Page::Display => "What is shown around the match.",
    }
}

fn tab(page: usize) -> Rect {
    let pitch = (TABS.w + TAB_GAP) / PAGES.len() as f32;
    Rect { x: TABS.x + page as f32 * pitch, w: pitch - TAB_GAP, ..TABS }
}

fn button(command: TrainingCommand, label: &str) -> Row<Id> {
    Row::button(Id::Run(command), label)
}

/// A slider from 0 to `max`.
fn slider(id: Id, label: &str, value: impl Into<i32>, max: impl Into<i32>, unit: &str) -> Row<Id> {
    let value = value.into();
    Row::slider(id, label, value as f32 / max.into().max(1) as f32, format!("{value}{unit}"))
}

/// The name that `options` has for `value`.
fn name_of<'a, T: PartialEq>(options: &[(T, &'a str)], value: &T) -> &'a str {
    options.iter().find(|(other, _)| other == value).map_or("", |(_, name)| name)
}
