//! A fighter's moves and how to do them, made from the data: the screen, and how it scrolls.

mod cancels;
mod conditions;
mod entry;
mod lines;
#[cfg(test)]
mod tests;

use hindsight_art::{Align, Canvas, Color, Rect, TextStyle, Vec2, vec2};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Facing, Side};
use lines::{Line, MoveRow, Section};

use crate::context::Context;
use crate::input::{Key, MIN_WHEEL_TURN, Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::ui::shapes::{panel, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, backdrop, notation};

const AREA: Rect = Rect::new(48.0, 108.0, 1184.0, 556.0);
/// The part of the panel that scrolls.
const LIST: Rect = Rect::new(68.0, 148.0, 1134.0, 508.0);
const ROW_PITCH: f32 = 56.0;
const HEADING_PITCH: f32 = 30.0;
/// A follow-up is this far right of the move that it follows, down to [`MAX_INDENTS`].
const INDENT: f32 = 24.0;
const MAX_INDENTS: usize = 4;
/// What a row gains when its cancels need a line of their own.
const NOTE_PITCH: f32 = 19.0;
const NOTE: TextStyle = BODY.size(14.0);
const CONDITIONS: TextStyle = SMALL.size(14.0).color(GOLD);

// Where the columns start. The last three hold numbers, and end there.
const COMMAND_X: f32 = 400.0;
const SHORTCUT_X: f32 = 750.0;
const COST_X: f32 = 1010.0;
const STARTUP_X: f32 = 1094.0;
const DAMAGE_X: f32 = 1186.0;
const SHORTCUT_WIDTH: f32 = 180.0;
const GAP: f32 = 14.0;

pub(crate) struct MoveListScreen {
    names: [String; 2],
    lists: [Vec<Line>; 2],
    /// The percentage of its damage that a move does by its shortcut, if the match allows those.
    shortcut_damage: Option<u16>,
    /// The index of the fighter whose moves are listed.
    shown: usize,
    /// The first visible line.
    top: usize,
    /// The arrows are for a fighter who faces this way.
    facing: Facing,
}

impl MoveListScreen {
    /// Opens on the fighter at index `shown`.
    pub(crate) fn new(data: &MatchData, shown: usize) -> MoveListScreen {
        MoveListScreen {
            names: Side::BOTH.map(|side| data.fighters[side].name.clone()),
            lists: Side::BOTH.map(|side| lines::of(data, side)),
            shortcut_damage: data.options.shortcuts.then_some(data.rules.combo.shortcut),
            shown,
            top: 0,
            facing: Facing::Right,
        }
    }

    pub(crate) fn facing(self, facing: Facing) -> MoveListScreen {
        MoveListScreen { facing, ..self }
    }

    /// The first visible line when the list is scrolled to its end.
    fn last_top(&self) -> usize {
        let lines = &self.lists[self.shown];
        lines.len() - count_fitting(lines.iter().rev())
    }

    /// The lines in sight. A heading waits until its first move fits under it.
    fn visible(&self) -> &[Line] {
        let lines = &self.lists[self.shown][self.top..];
        match &lines[..count_fitting(lines.iter())] {
            [rest @ .., Line::Heading(_)] => rest,
            fitting => fitting,
        }
    }

    fn draw_column_headings(&self, canvas: &mut Canvas) {
        let at = |x| vec2(x, AREA.y + 24.0);
        let style = CAPTION.size(13.0).color(MUTED);
        canvas.text("MOVE", at(LIST.x + GAP), style);
        canvas.text("COMMAND", at(COMMAND_X), style);
        if let Some(percent) = self.shortcut_damage {
            canvas.text(&format!("EASY: {percent}% DAMAGE"), at(SHORTCUT_X), style);
        }
        for (x, heading) in [(COST_X, "COST"), (STARTUP_X, "STARTUP"), (DAMAGE_X, "DAMAGE")] {
            canvas.text(heading, at(x), style.align(Align::Right));
        }
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas) {
        let last_top = self.last_top();
        if last_top == 0 {
            return;
        }
        let track = Rect::new(AREA.right() - 17.0, LIST.y, 5.0, LIST.h - 8.0);
        let step = track.h / self.lists[self.shown].len() as f32;
        let y = track.y + step * self.top as f32;
        canvas.tile(track, SURFACE);
        canvas.tile(Rect { y, h: track.h - step * last_top as f32, ..track }, GOLD);
    }
}

fn pitch(line: &Line) -> f32 {
    match line {
        Line::Heading(_) => HEADING_PITCH,
        Line::Move(row) => row_pitch(row),
    }
}

fn row_pitch(row: &MoveRow) -> f32 {
    if has_cancels_below(row) { ROW_PITCH + NOTE_PITCH } else { ROW_PITCH }
}

fn indent(row: &MoveRow) -> f32 {
    row.depth.min(MAX_INDENTS) as f32 * INDENT
}

fn notes_left(row: &MoveRow) -> f32 {
    LIST.x + indent(row) + 15.0
}

/// The room that is left on a row's second line after its conditions and its description.
fn room_after_notes(row: &MoveRow) -> f32 {
    let used = CONDITIONS.measure(&row.conditions) + GAP / 2.0 + NOTE.measure(&row.about);
    DAMAGE_X - notes_left(row) - used
}

fn has_cancels_below(row: &MoveRow) -> bool {
    !row.cancels.is_empty() && NOTE.measure(&row.cancels) + 2.0 * GAP > room_after_notes(row)
}

/// How many of `lines` can be seen at once.
fn count_fitting<'a>(lines: impl Iterator<Item = &'a Line>) -> usize {
    let mut height = 0.0;
    let fitting = lines.take_while(|line| {
        height += pitch(line);
        height <= LIST.h
    });
    fitting.count()
}

fn style_of(section: Section) -> (&'static str, Color) {
    match section {
        Section::Specials => ("SPECIALS", VIOLET),
        Section::Supers => ("SUPERS", CYAN),
        Section::Movement => ("MOVEMENT", SUN),
        Section::Unique => ("UNIQUE ATTACKS", GOLD),
        Section::Throws => ("THROWS", GREEN),
        Section::Normals => ("NORMALS", MUTED),
        Section::System => ("SHARED MOVES", BLUE),
    }
}

fn draw_line(canvas: &mut Canvas, line: &Line, top: f32, facing: Facing) {
    match line {
        Line::Heading(section) => {
            let (title, color) = style_of(*section);
            canvas.text(title, vec2(LIST.x, top + 14.0), CAPTION.size(16.0).color(color));
        }
        Line::Move(row) => draw_row(canvas, row, top, facing),
    }
}

fn draw_row(canvas: &mut Canvas, row: &MoveRow, top: f32, facing: Facing) {
    let indent = indent(row);
    let area = Rect::new(LIST.x + indent, top, LIST.w - indent, row_pitch(row) - 4.0);
    let (_, color) = style_of(row.section);
    slanted_rect(canvas, area, SURFACE.fade(0.7));
    slanted_rect(canvas, Rect { w: 5.0, ..area }, color);
    if row.depth > 0 {
        let corner = vec2(area.x - 14.0, top + 20.0);
        canvas.stroke(&[corner - vec2(0.0, 18.0), corner, corner + vec2(11.0, 0.0)], 2.0, color);
    }

    let has_notes = [&row.conditions, &row.about, &row.cancels].iter().any(|note| !note.is_empty());
    let y = if has_notes { top + 17.0 } else { area.center().y };
    let left = area.x + 18.0;
    canvas.text(&row.name, vec2(left, y), LABEL.size(20.0).fit(COMMAND_X - left - GAP));
    notation::draw(canvas, &row.command, facing, vec2(COMMAND_X, y), SHORTCUT_X - COMMAND_X - GAP);
    notation::draw(canvas, &row.shortcut, facing, vec2(SHORTCUT_X, y), SHORTCUT_WIDTH);
    let number = SMALL.align(Align::Right).fit(DAMAGE_X - STARTUP_X - GAP);
    canvas.text(&row.cost, vec2(COST_X, y), number.color(CYAN));
    canvas.text(&row.startup, vec2(STARTUP_X, y), number);
    canvas.text(&row.damage, vec2(DAMAGE_X, y), number.color(PAPER));
    draw_notes(canvas, row, vec2(notes_left(row), top + 41.0));
}

/// A row's second line. Where room is short, the cancels go on a third.
fn draw_notes(canvas: &mut Canvas, row: &MoveRow, at: Vec2) {
    let cancels_y = if has_cancels_below(row) { at.y + NOTE_PITCH } else { at.y };
    let cancels_style = NOTE.align(Align::Right).fit(DAMAGE_X - at.x);
    canvas.text(&row.cancels, vec2(DAMAGE_X, cancels_y), cancels_style);
    let mut x = at.x;
    for (text, style) in [(&row.conditions, CONDITIONS), (&row.about, NOTE)] {
        if !text.is_empty() && x < DAMAGE_X {
            x += canvas.text(text, vec2(x, at.y), style.fit(DAMAGE_X - x)) + GAP / 2.0;
        }
    }
}

impl Screen for MoveListScreen {
    fn name(&self) -> String {
        "Move list".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let top = match *event {
            UiEvent::Nav(Nav::Back | Nav::Confirm, _) => return Transition::POP,
            UiEvent::Nav(Nav::Extra, _) => {
                self.shown = 1 - self.shown;
                0
            }
            UiEvent::Nav(Nav::Up, _) | UiEvent::Wheel(MIN_WHEEL_TURN..) => {
                self.top.saturating_sub(1)
            }
            UiEvent::Nav(Nav::Down, _) | UiEvent::Wheel(..0.0) => self.top + 1,
            UiEvent::Nav(Nav::Left, _) | UiEvent::Key(Key::PageUp, _) => {
                self.top - count_fitting(self.lists[self.shown][..self.top].iter().rev())
            }
            UiEvent::Nav(Nav::Right, _) | UiEvent::Key(Key::PageDown, _) => {
                self.top + self.visible().len()
            }
            _ => return Transition::Stay,
        };
        self.top = top.min(self.last_top());
        context.ui.play(MenuSound::Move);
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        backdrop::sky(canvas, &context.ui);
        let way = if self.facing == Facing::Left { "left" } else { "right" };
        let about = &format!("Arrows are as when facing {way}. Hold a gold one.");
        backdrop::heading(canvas, &context.ui, &self.names[self.shown], about);
        ui::page(canvas, |canvas| {
            panel(canvas, AREA, SIDES[self.shown]);
            self.draw_column_headings(canvas);
            let mut y = LIST.y;
            for (index, line) in self.visible().iter().enumerate() {
                let shown = context.ui.entrance(index);
                ui::slide(canvas, shown, 60.0, |canvas| draw_line(canvas, line, y, self.facing));
                y += pitch(line);
            }
            self.draw_scroll_bar(canvas);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![
            context.pair_hint([Nav::Up, Nav::Down], "Scroll"),
            context.pair_hint([Nav::Left, Nav::Right], "Page"),
            context.hint(Nav::Extra, &self.names[1 - self.shown]),
            context.hint(Nav::Back, "Back"),
        ]
    }
}
