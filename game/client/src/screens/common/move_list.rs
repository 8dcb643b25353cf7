//! A fighter's moves and how to do them, made from the data.

use std::sync::Arc;

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_sim::data::{Class, FighterData, Guard, Move};

use crate::input::{Event, Nav};
use crate::screen::{Go, Screen};
use crate::shell::Shell;
use crate::ui::shapes::{panel, pointer, slab};
use crate::ui::theme::*;
use crate::ui::{self, Hint, Sound, backdrop, icons};

const AREA: Rect = Rect::new(48.0, 108.0, 1184.0, 552.0);
const PITCH: f32 = 55.0;
const IN_SIGHT: usize = 9;
/// Where each column starts, and its heading.
const COLUMNS: [(f32, &str); 5] = [
    (170.0, "MOVE"),
    (620.0, "COMMAND"),
    (900.0, "ONE BUTTON"),
    (1105.0, "STARTUP"),
    (1200.0, "DAMAGE"),
];

/// A move, with its versions folded into one line.
#[derive(Debug, PartialEq)]
struct Line {
    class: Class,
    name: String,
    about: String,
    command: String,
    shortcut: Option<String>,
    startup: String,
    damage: String,
}

fn lines(fighter: &FighterData) -> Vec<Line> {
    let families = fighter.moves.chunk_by(|a, b| a.family == b.family);
    let mut lines: Vec<Line> = families.map(line).collect();
    lines.sort_by_key(|line| line.class);
    lines
}

fn line(versions: &[Move]) -> Line {
    let first = &versions[0];
    let span = |figure: fn(&Move) -> i32| {
        let figures = versions.iter().map(figure);
        match (figures.clone().min().unwrap_or(0), figures.max().unwrap_or(0)) {
            (_, 0) => "-".into(),
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least}-{most}"),
        }
    };
    let motion = first.input.trim_end_matches(['L', 'M', 'H', 'S']);
    let others = versions[1..]
        .iter()
        .map(|version| version.input.strip_prefix(motion).unwrap_or(&version.input));
    let command = [first.input.as_str()].into_iter().chain(others).collect::<Vec<_>>().join("/");
    let guard = first.attacks().find_map(|attack| match attack.guard {
        Guard::Low => Some("Must be blocked crouching."),
        Guard::High => Some("Must be blocked standing."),
        Guard::Mid => None,
    });
    let name =
        if versions.len() > 1 { shared_words(&first.name, &versions[1].name) } else { &first.name };
    Line {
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

/// Players do not think of standing still as a direction, or know what `j.` means.
fn readable(command: &str) -> String {
    command.replace("j.", "in the air ").replace('5', "")
}

pub(crate) struct MoveList {
    fighters: [Arc<FighterData>; 2],
    shown: usize,
    top: usize,
}

impl MoveList {
    /// Opens on the fighter at index `shown`.
    pub(crate) fn new(fighters: [Arc<FighterData>; 2], shown: usize) -> MoveList {
        MoveList { fighters, shown, top: 0 }
    }
}

fn draw_line(canvas: &mut Canvas, line: &Line, y: f32) {
    let (class, color) = match line.class {
        Class::Super => ("SUPER", CYAN),
        Class::Special => ("SPECIAL", VIOLET),
        Class::Throw => ("THROW", GREEN),
        Class::CommandNormal => ("UNIQUE", GOLD),
        Class::Normal => ("NORMAL", MUTED),
    };
    let [name, command, shortcut, startup, damage] = COLUMNS.map(|(x, _)| vec2(x, y));
    slab(canvas, Rect::new(AREA.x + 20.0, y - 24.0, AREA.w - 40.0, 48.0), SLAB.fade(0.7));
    slab(canvas, Rect::new(AREA.x + 20.0, y - 24.0, 6.0, 48.0), color);
    canvas.text(class, vec2(AREA.x + 40.0, y), CAPTION.size(13.0).color(color));
    let lift = vec2(0.0, if line.about.is_empty() { 0.0 } else { 10.0 });
    let width = command.x - name.x - 16.0;
    canvas.text(&line.name, name - lift, LABEL.size(20.0).fit(width));
    canvas.text(&line.about, name + lift * 1.2, BODY.size(14.0).fit(width));
    icons::notation(canvas, &line.command, command);
    icons::notation(canvas, line.shortcut.as_deref().unwrap_or(""), shortcut);
    canvas.text(&line.startup, startup, SMALL.align(Align::Right));
    canvas.text(&line.damage, damage, SMALL.align(Align::Right).color(PAPER));
}

impl Screen for MoveList {
    fn name(&self) -> String {
        "Move list".into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        let last_top = lines(&self.fighters[self.shown]).len().saturating_sub(IN_SIGHT);
        match *event {
            Event::Nav(Nav::Back | Nav::Confirm, _) => return Go::BACK,
            Event::Nav(Nav::Left | Nav::Right | Nav::Extra, _) => {
                (self.shown, self.top) = (1 - self.shown, 0)
            }
            Event::Nav(Nav::Up, _) | Event::Wheel(0.001..) => self.top = self.top.saturating_sub(1),
            Event::Nav(Nav::Down, _) | Event::Wheel(..0.0) => {
                self.top = (self.top + 1).min(last_top)
            }
            _ => return Go::Stay,
        }
        shell.ui.play(Sound::Move);
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let fighter = &self.fighters[self.shown];
        let lines = lines(fighter);
        backdrop::sky(canvas, &shell.ui);
        backdrop::heading(
            canvas,
            &shell.ui,
            &fighter.name,
            "Arrows are as when facing right. Hold a gold one.",
        );
        ui::page(canvas, |canvas| {
            panel(canvas, AREA, SIDES[self.shown]);
            for (index, (x, heading)) in COLUMNS.into_iter().enumerate() {
                let align = if index < 3 { Align::Left } else { Align::Right };
                canvas.text(heading, vec2(x, AREA.y + 24.0), CAPTION.size(13.0).align(align));
            }
            for (index, line) in lines.iter().skip(self.top).take(IN_SIGHT).enumerate() {
                let y = AREA.y + 68.0 + index as f32 * PITCH;
                ui::slide(canvas, shell.ui.entrance(index), 60.0, |canvas| {
                    draw_line(canvas, line, y)
                });
            }
            if self.top + IN_SIGHT < lines.len() {
                pointer(canvas, vec2(AREA.center().x, AREA.bottom() - 10.0), vec2(0.0, 7.0), GOLD);
            }
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        let other = &self.fighters[1 - self.shown].name;
        vec![
            shell.pair_hint([Nav::Up, Nav::Down], "Scroll"),
            shell.hint(Nav::Extra, other),
            shell.hint(Nav::Back, "Back"),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_has_every_move_once_with_its_versions_folded() {
        for fighter in hindsight_data::shipped().fighters() {
            let lines = lines(fighter);
            let mut families: Vec<&str> =
                fighter.moves.iter().map(|one| one.family.as_str()).collect();
            families.sort();
            families.dedup();
            assert_eq!(lines.len(), families.len());
            assert_eq!(lines[0].class, Class::Super);
            assert!(
                lines
                    .iter()
                    .any(|line| line.class == Class::Special && line.command.ends_with("L/M/H"))
            );
            assert!(lines.iter().any(|line| line.command == "in the air H"));
        }
    }
}
