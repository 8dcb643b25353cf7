//! A fighter's moves and how to do them, made from the data: the screen, and its cursor.

mod advantage;
mod cancels;
mod conditions;
mod details;
mod entry;
mod lines;
mod preview;
mod table;
#[cfg(test)]
mod tests;

use std::ops::Range;

use advantage::Advantages;
use hindsight_art::{Canvas, Rect, vec2};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Facing, Side};
use lines::{Line, MoveRow};
pub(crate) use preview::Preview;
use table::{CAPACITY, LIST};

use crate::context::Context;
use crate::input::{InputSource, Key, MIN_WHEEL_TURN, Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::ui::shapes::panel;
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, backdrop};

const LIST_PANEL: Rect = Rect::new(48.0, 108.0, 778.0, 556.0);
const DETAILS_PANEL: Rect = Rect::new(838.0, 108.0, 394.0, 556.0);
const PREVIEW: Rect = Rect::new(848.0, 122.0, 374.0, 232.0);
const DETAILS: Rect = Rect::new(854.0, 360.0, 362.0, 298.0);
const LEGEND: &str = "In frames, up close. On hit and on block, + means that you can act before \
                      they can, and - after. Down is a knockdown.";

pub(crate) struct MoveListScreen {
    /// The match's own tables. Online or in a replay, its fighters need not be in the library.
    data: MatchData,
    lists: [Vec<Line>; 2],
    advantages: [Advantages; 2],
    /// The side whose moves are listed.
    shown: Side,
    /// The line of the chosen move.
    cursor: usize,
    /// The first visible line.
    top: usize,
    /// Which version of the chosen move is previewed. Each has its turn.
    version: usize,
    /// It is made by the next update, so that a fast scroll makes one and not many.
    preview: Option<Preview>,
    /// The arrows are for a fighter who faces this way.
    facing: Facing,
}

impl MoveListScreen {
    /// Opens on the fighter at index `shown`.
    pub(crate) fn new(data: &MatchData, shown: usize) -> MoveListScreen {
        let mut screen = MoveListScreen {
            data: data.clone(),
            lists: Side::BOTH.map(|side| lines::of(data, side)),
            advantages: Default::default(),
            shown: Side::BOTH[shown],
            cursor: 0,
            top: 0,
            version: 0,
            preview: None,
            facing: Facing::Right,
        };
        screen.move_toward(0);
        screen
    }

    pub(crate) fn facing(self, facing: Facing) -> MoveListScreen {
        MoveListScreen { facing, ..self }
    }

    fn lines(&self) -> &[Line] {
        &self.lists[self.shown]
    }

    /// A fighter may have no moves.
    fn chosen(&self) -> Option<&MoveRow> {
        match self.lines().get(self.cursor)? {
            Line::Move(row) => Some(row),
            Line::Heading(_) => None,
        }
    }

    /// The lines in sight. A heading waits until its first move fits under it.
    fn visible(&self) -> Range<usize> {
        let end = (self.top + CAPACITY).min(self.lines().len());
        let ends_with_heading = matches!(self.lines()[..end].last(), Some(Line::Heading(_)));
        self.top..end - usize::from(ends_with_heading)
    }

    /// Puts the cursor on the line `wanted`, or if that is no move on the next in the same
    /// direction, and scrolls to it.
    fn move_toward(&mut self, wanted: usize) {
        let lines = self.lines();
        let Some(last) = lines.len().checked_sub(1) else { return };
        let wanted = wanted.min(last);
        // The first line is a heading, and there is a move on each side of every other one.
        let cursor = match lines[wanted] {
            Line::Move(_) => wanted,
            Line::Heading(_) if wanted < self.cursor && wanted > 0 => wanted - 1,
            Line::Heading(_) => wanted + 1,
        };
        let has_heading = matches!(lines[cursor - 1], Line::Heading(_));
        let highest = cursor - usize::from(has_heading);
        self.top = self.top.clamp((cursor + 1).saturating_sub(CAPACITY), highest);
        self.choose(cursor);
    }

    fn choose(&mut self, cursor: usize) {
        if cursor != self.cursor {
            self.cursor = cursor;
            self.version = 0;
            self.preview = None;
        }
    }

    fn measure_visible_rows(&mut self) {
        let visible = self.visible();
        for line in &self.lists[self.shown][visible] {
            if let Line::Move(row) = line {
                self.advantages[self.shown].measure(&self.data, self.shown, row);
            }
        }
    }
}

impl Screen for MoveListScreen {
    fn name(&self) -> String {
        "Move list".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let before = (self.shown, self.cursor);
        match *event {
            UiEvent::Nav(Nav::Back | Nav::Confirm, _) => return Transition::POP,
            UiEvent::Nav(Nav::Extra, _) => {
                self.shown = self.shown.other();
                self.top = 0;
                self.choose(0);
                self.move_toward(0);
            }
            UiEvent::Nav(Nav::Up, _) | UiEvent::Wheel(MIN_WHEEL_TURN..) => {
                self.move_toward(self.cursor.saturating_sub(1));
            }
            UiEvent::Nav(Nav::Down, _) | UiEvent::Wheel(..0.0) => self.move_toward(self.cursor + 1),
            UiEvent::Nav(Nav::Left, _) | UiEvent::Key(Key::PageUp, _) => {
                self.top = self.top.saturating_sub(CAPACITY);
                self.move_toward(self.cursor.saturating_sub(CAPACITY));
            }
            UiEvent::Nav(Nav::Right, _) | UiEvent::Key(Key::PageDown, _) => {
                self.top = self.visible().end.min(self.lines().len().saturating_sub(CAPACITY));
                self.move_toward(self.cursor + CAPACITY);
            }
            // The mouse does not scroll the list, or the rows would run away under it.
            UiEvent::Hover(at) | UiEvent::Click(at) => {
                let is_under = |&line: &usize| table::line_area(line - self.top).contains(at);
                let is_move = |&line: &usize| matches!(self.lines()[line], Line::Move(_));
                if let Some(line) = self.visible().find(is_under).filter(is_move) {
                    self.choose(line);
                }
            }
            _ => {}
        }
        if (self.shown, self.cursor) != before {
            context.ui.play(MenuSound::Move);
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.measure_visible_rows();
        if self.preview.take_if(|preview| preview.is_over()).is_some() {
            self.version =
                ui::wrap(self.version, 1, self.chosen().map_or(0, |row| row.versions.len()));
        }
        if let Some(id) = self.chosen().map(|row| row.versions[self.version].id) {
            let new = || Preview::new(&self.data, self.shown, id, self.facing, context);
            self.preview.get_or_insert_with(new).update(context);
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        backdrop::sky(canvas, &context.ui);
        let way = if self.facing == Facing::Left { "left" } else { "right" };
        let about = &format!("Arrows are as when facing {way}. Hold a gold one.");
        backdrop::heading(canvas, &context.ui, &self.data.fighters[self.shown].name, about);
        let advantages = &self.advantages[self.shown];
        ui::page(canvas, |canvas| {
            panel(canvas, LIST_PANEL, SIDES[self.shown]);
            let has_shortcuts = self.data.options.shortcuts;
            table::draw_headings(canvas, has_shortcuts.then_some(self.data.rules.combo.shortcut));
            for (place, index) in self.visible().enumerate() {
                let (line, area) = (&self.lines()[index], table::line_area(place));
                ui::slide(canvas, context.ui.entrance(place), -40.0, |canvas| {
                    let is_chosen = index == self.cursor;
                    table::draw_line(canvas, line, area, is_chosen, advantages, self.facing);
                });
            }
            table::draw_scroll_bar(canvas, self.top, self.lines().len());
            canvas.text(LEGEND, vec2(LIST.x, LIST.bottom() + 14.0), BODY.size(14.0).fit(LIST.w));

            panel(canvas, DETAILS_PANEL, SIDES[self.shown]);
            if let Some(preview) = &self.preview {
                preview.draw(canvas, PREVIEW, context);
            }
            if let Some(row) = self.chosen() {
                let keys = context
                    .command_view(InputSource::Only(context.devices.last_played()), self.facing);
                details::draw(canvas, row, self.version, advantages, &keys, DETAILS);
            }
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![
            context.move_hint(),
            context.pair_hint([Nav::Left, Nav::Right], "Page"),
            context.hint(Nav::Extra, &self.data.fighters[self.shown.other()].name),
            context.hint(Nav::Back, "Back"),
        ]
    }
}
