//! A fighter's moves and how to do them, made from the data.

use std::sync::Arc;

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_sim::data::{Class, FighterData, Guard, Move};

use crate::context::Context;
use crate::input::{MIN_WHEEL_TURN, Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::ui::shapes::{panel, pointer, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, backdrop, icons};

const AREA: Rect = Rect::new(48.0, 108.0, 1184.0, 552.0);
const PITCH: f32 = 55.0;
const VISIBLE_ROWS: usize = 9;
/// Where each column starts, and its heading.
const COLUMNS: [(f32, &str); 5] = [
    (170.0, "MOVE"),
    (620.0, "COMMAND"),
    (900.0, "ONE BUTTON"),
    (1105.0, "STARTUP"),
    (1200.0, "DAMAGE"),
];

/// The columns from this one on hold numbers, and are aligned right.
const FIRST_NUMBER_COLUMN: usize = 3;

/// A move, with its light, medium and heavy versions folded into one row.
#[derive(Debug, PartialEq)]
struct MoveRow {
    class: Class,
    name: String,
    about: String,
    command: String,
    shortcut: Option<String>,
    startup: String,
    damage: String,
}

fn move_rows(fighter: &FighterData) -> Vec<MoveRow> {
    let families = fighter.moves.chunk_by(|a, b| a.family == b.family);
    let mut move_rows: Vec<MoveRow> = families.map(move_row).collect();
    move_rows.sort_by_key(|move_row| move_row.class);
    move_rows
}

fn move_row(versions: &[Move]) -> MoveRow {
    let first = &versions[0];
    // A number that differs between versions is shown as a range, such as "12-16".
    let span = |number: fn(&Move) -> i32| {
        let numbers = versions.iter().map(number);
        match (numbers.clone().min().unwrap_or(0), numbers.max().unwrap_or(0)) {
            (_, 0) => "-".into(),
            (min, max) if min == max => min.to_string(),
            (min, max) => format!("{min}-{max}"),
        }
    };
    // The motion is written once, as in "236L/M/H".
    let motion = first.input.trim_end_matches(['L', 'M', 'H', 'S']);
    let mut command = first.input.clone();
    for version in &versions[1..] {
        command.push('/');
        command.push_str(version.input.strip_prefix(motion).unwrap_or(&version.input));
    }
    let guard = first.attacks().find_map(|attack| match attack.guard {
        Guard::Low => Some("Must be blocked crouching."),
        Guard::High => Some("Must be blocked standing."),
        Guard::Mid => None,
    });
    let name =
        if versions.len() > 1 { shared_words(&first.name, &versions[1].name) } else { &first.name };
    MoveRow {
        class: first.class,
        name: name.into(),
        about: if first.about.is_empty() {
            guard.unwrap_or("").into()
        } else {
            first.about.clone()
        },
        command: readable(&command),
        shortcut: versions.iter().find_map(|version| version.shortcut.as_deref().map(readable)),
        startup: span(|version| version.startup.into()),
        damage: span(|version| version.attacks().map(|attack| attack.damage).sum()),
    }
}

/// "Fireball" from "Fireball L" and "Fireball M".
fn shared_words<'a>(name: &'a str, other: &str) -> &'a str {
    let stem = name.rsplit_once(' ').map(|(stem, _)| stem);
    stem.filter(|stem| name != other && other.starts_with(stem)).unwrap_or(name)
}

/// Rewrites numpad notation for players, who do not think of standing still as a direction, or know
/// what `j.` means.
fn readable(command: &str) -> String {
    command.replace("j.", "in the air ").replace('5', "")
}

pub(crate) struct MoveListScreen {
    fighters: [Arc<FighterData>; 2],
    /// The index of the fighter whose moves are listed.
    shown: usize,
    /// The first visible row.
    top: usize,
}

impl MoveListScreen {
    /// Opens on the fighter at index `shown`.
    pub(crate) fn new(fighters: [Arc<FighterData>; 2], shown: usize) -> MoveListScreen {
        MoveListScreen { fighters, shown, top: 0 }
    }
}

fn draw_row(canvas: &mut Canvas, move_row: &MoveRow, y: f32) {
    let (class, color) = match move_row.class {
        Class::Super => ("SUPER", CYAN),
        Class::Special => ("SPECIAL", VIOLET),
        Class::Throw => ("THROW", GREEN),
        Class::CommandNormal => ("UNIQUE", GOLD),
        Class::Normal => ("NORMAL", MUTED),
    };
    let [name, command, shortcut, startup, damage] = COLUMNS.map(|(x, _)| vec2(x, y));
    slanted_rect(
        canvas,
        Rect::new(AREA.x + 20.0, y - 24.0, AREA.w - 40.0, 48.0),
        SURFACE.fade(0.7),
    );
    slanted_rect(canvas, Rect::new(AREA.x + 20.0, y - 24.0, 6.0, 48.0), color);
    canvas.text(class, vec2(AREA.x + 40.0, y), CAPTION.size(13.0).color(color));
    let lift = vec2(0.0, if move_row.about.is_empty() { 0.0 } else { 10.0 });
    let width = command.x - name.x - 16.0;
    canvas.text(&move_row.name, name - lift, LABEL.size(20.0).fit(width));
    canvas.text(&move_row.about, name + lift * 1.2, BODY.size(14.0).fit(width));
    icons::notation(canvas, &move_row.command, command);
    icons::notation(canvas, move_row.shortcut.as_deref().unwrap_or(""), shortcut);
    canvas.text(&move_row.startup, startup, SMALL.align(Align::Right));
    canvas.text(&move_row.damage, damage, SMALL.align(Align::Right).color(PAPER));
}

impl Screen for MoveListScreen {
    fn name(&self) -> String {
        "Move list".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let last_top = move_rows(&self.fighters[self.shown]).len().saturating_sub(VISIBLE_ROWS);
        match *event {
            UiEvent::Nav(Nav::Back | Nav::Confirm, _) => return Transition::POP,
            UiEvent::Nav(Nav::Left | Nav::Right | Nav::Extra, _) => {
                self.shown = 1 - self.shown;
                self.top = 0;
            }
            UiEvent::Nav(Nav::Up, _) | UiEvent::Wheel(MIN_WHEEL_TURN..) => {
                self.top = self.top.saturating_sub(1)
            }
            UiEvent::Nav(Nav::Down, _) | UiEvent::Wheel(..0.0) => {
                self.top = (self.top + 1).min(last_top)
            }
            _ => return Transition::Stay,
        }
        context.ui.play(MenuSound::Move);
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let fighter = &self.fighters[self.shown];
        let move_rows = move_rows(fighter);
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(
            canvas,
            &context.ui,
            &fighter.name,
            "Arrows are as when facing right. Hold a gold one.",
        );
        ui::page(canvas, |canvas| {
            panel(canvas, AREA, SIDES[self.shown]);
            for (index, (x, heading)) in COLUMNS.into_iter().enumerate() {
                let align = if index < FIRST_NUMBER_COLUMN { Align::Left } else { Align::Right };
                canvas.text(heading, vec2(x, AREA.y + 24.0), CAPTION.size(13.0).align(align));
            }
            for (index, move_row) in move_rows.iter().skip(self.top).take(VISIBLE_ROWS).enumerate()
            {
                let y = AREA.y + 68.0 + index as f32 * PITCH;
                ui::slide(canvas, context.ui.entrance(index), 60.0, |canvas| {
                    draw_row(canvas, move_row, y)
                });
            }
            if self.top + VISIBLE_ROWS < move_rows.len() {
                pointer(canvas, vec2(AREA.center().x, AREA.bottom() - 10.0), vec2(0.0, 7.0), GOLD);
            }
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let other = &self.fighters[1 - self.shown].name;
        vec![
            context.pair_hint([Nav::Up, Nav::Down], "Scroll"),
            context.hint(Nav::Extra, other),
            context.hint(Nav::Back, "Back"),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_has_every_move_once_with_its_versions_folded() {
        for fighter in hindsight_data::shipped().fighters() {
            let move_rows = move_rows(fighter);
            let mut families: Vec<&str> =
                fighter.moves.iter().map(|version| version.family.as_str()).collect();
            families.sort();
            families.dedup();
            assert_eq!(move_rows.len(), families.len());
            assert_eq!(move_rows[0].class, Class::Super);
            assert!(
                move_rows.iter().any(|move_row| move_row.class == Class::Special
                    && move_row.command.ends_with("L/M/H"))
            );
            assert!(move_rows.iter().any(|move_row| move_row.command == "in the air H"));
        }
    }
}
