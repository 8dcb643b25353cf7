//! Steps through any move, with its boxes, skeleton and numbers, and follows edits to its files.

use std::sync::Arc;

use hindsight_art::{Align, BoxColors, Canvas, Color, Overlay, Rect, Vec2, vec2};
use hindsight_sim::FRAMES_PER_SECOND;
use hindsight_sim::data::{FighterData, Move, MoveId, Phase};
use hindsight_workshop::{Measured, measure};

use crate::input::{Event, Key, Nav};
use crate::screen::{Go, Screen};
use crate::shell::Shell;
use crate::ui::shapes::panel;
use crate::ui::theme::*;
use crate::ui::{self, Hint, backdrop, wrap};

const STAGE: Rect = Rect::new(40.0, 112.0, 840.0, 496.0);
const FEET: Vec2 = vec2(360.0, 570.0);
/// Page units to a world unit.
const SCALE: f32 = 1.8;
/// World units between the lines of the grid.
const GRID: i32 = 50;
const TIMELINE: Rect = Rect::new(40.0, 624.0, 840.0, 36.0);
const NUMBERS: Rect = Rect::new(904.0, 112.0, 336.0, 548.0);
/// It plays at this share of full speed.
const PLAY_SPEED: f32 = 0.35;

pub(super) struct MoveViewer {
    /// The fighter and the move are kept by id, so that they stay chosen through a reload.
    fighter: String,
    chosen: String,
    /// From 1, with a fraction while it plays.
    frame: f32,
    is_playing: bool,
    shows_boxes: bool,
    shows_skeleton: bool,
    pointer: Option<Vec2>,
    measured: Option<Measured>,
}

impl MoveViewer {
    pub(super) fn new(fighter: &str) -> MoveViewer {
        MoveViewer {
            fighter: fighter.into(),
            chosen: String::new(),
            frame: 1.0,
            is_playing: true,
            shows_boxes: true,
            shows_skeleton: false,
            pointer: None,
            measured: None,
        }
    }

    /// The chosen move, or the first if that has gone. A fighter may have none.
    fn subject<'a>(&self, shell: &'a Shell) -> Option<(&'a Arc<FighterData>, MoveId)> {
        let fighter = shell.assets.fighter_or_first(&self.fighter);
        let first = fighter.each_move().next().map(|(id, _)| id);
        Some((fighter, fighter.find_move(&self.chosen).or(first)?))
    }

    fn choose(&mut self, step: i32, shell: &Shell) {
        if let Some((fighter, id)) = self.subject(shell) {
            let next = &fighter.moves[wrap(id.0.into(), step, fighter.moves.len())];
            (self.chosen, self.frame, self.measured) = (next.id.clone(), next.startup.into(), None);
        }
    }

    fn next_fighter(&mut self, shell: &Shell) {
        let roster = shell.assets.roster();
        let place = wrap(shell.assets.place_of(&self.fighter).unwrap_or(0), 1, roster.len());
        self.fighter.clone_from(&roster[place].id);
        self.choose(0, shell);
    }

    fn show(&mut self, frame: f32) {
        (self.frame, self.is_playing) = (frame.floor(), false);
    }

    fn draw_pointer(&self, canvas: &mut Canvas) {
        let Some(at) = self.pointer.filter(|&at| STAGE.contains(at)) else { return };
        canvas.tile(Rect::new(at.x, STAGE.y, 1.0, STAGE.h), CYAN.fade(0.6));
        canvas.tile(Rect::new(STAGE.x, at.y, STAGE.w, 1.0), CYAN.fade(0.6));
        let text =
            format!("forward {:.0}, up {:.0}", (at.x - FEET.x) / SCALE, (FEET.y - at.y) / SCALE);
        let place =
            vec2((at.x + 12.0).min(STAGE.right() - 190.0), (at.y - 16.0).max(STAGE.y + 14.0));
        canvas.text(&text, place, STRONG.color(CYAN).outline(3.0, INK));
    }
}

impl Screen for MoveViewer {
    fn name(&self) -> String {
        "Move viewer".into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        let total = self.subject(shell).map_or(1.0, |(fighter, id)| f32::from(fighter[id].total()));
        match *event {
            Event::Nav(Nav::Back, _) => return Go::BACK,
            Event::Nav(Nav::Confirm, _) => self.is_playing ^= true,
            Event::Nav(Nav::Left, _) => self.show(self.frame - 1.0),
            Event::Nav(Nav::Right, _) => self.show(self.frame + 1.0),
            Event::Nav(Nav::Up, _) | Event::Wheel(0.001..) => self.choose(-1, shell),
            Event::Nav(Nav::Down, _) | Event::Wheel(..0.0) => self.choose(1, shell),
            Event::Nav(Nav::Extra, _) => self.next_fighter(shell),
            Event::Key(Key::F1, _) => self.shows_boxes ^= true,
            Event::Key(Key::F2, _) => self.shows_skeleton ^= true,
            Event::Click(at) | Event::Drag(at) if TIMELINE.contains(at) => {
                self.show(1.0 + (at.x - TIMELINE.x) / TIMELINE.w * total);
            }
            Event::Hover(at) => self.pointer = Some(at),
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        let Some((fighter, id)) = self.subject(shell) else { return Go::Stay };
        self.measured.get_or_insert_with(|| measure(shell.assets.library(), fighter, id));
        let played = if self.is_playing {
            shell.seconds() * FRAMES_PER_SECOND as f32 * PLAY_SPEED
        } else {
            0.0
        };
        self.frame = 1.0 + (self.frame - 1.0 + played).rem_euclid(fighter[id].total().into());
        Go::Stay
    }

    fn reload(&mut self, _shell: &mut Shell) {
        self.measured = None;
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        backdrop::sky(canvas, &shell.ui);
        let name = &shell.assets.fighter_or_first(&self.fighter).name;
        let Some((fighter, id)) = self.subject(shell) else {
            return backdrop::heading(
                canvas,
                &shell.ui,
                "MOVE VIEWER",
                &format!("{name} has no moves yet."),
            );
        };
        let (shown, frame) = (&fighter[id], (self.frame as u16).clamp(1, fighter[id].total()));
        let place = format!("{name}: move {} of {}", id.0 + 1, fighter.moves.len());
        backdrop::heading(canvas, &shell.ui, "MOVE VIEWER", &place);
        let colors = if shell.settings.video.color_blind_boxes {
            BoxColors::ColorBlind
        } else {
            BoxColors::Standard
        };
        let overlay =
            Overlay { boxes: self.shows_boxes.then_some(colors), skeleton: self.shows_skeleton };
        ui::page(canvas, |canvas| {
            canvas.clipped(STAGE, |canvas| {
                draw_grid(canvas);
                let model = shell.assets.gallery().model(&fighter.id, 0);
                model.draw_move(canvas, FEET, SCALE, fighter, id, frame, overlay);
            });
            self.draw_pointer(canvas);
            draw_timeline(canvas, shown, frame);
            draw_numbers(canvas, shown, frame, self.measured.unwrap_or_default());
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        vec![
            shell.pair_hint([Nav::Up, Nav::Down], "Move"),
            shell.pair_hint([Nav::Left, Nav::Right], "Frame"),
            shell.hint(Nav::Confirm, if self.is_playing { "Stop" } else { "Play" }),
            shell.hint(Nav::Extra, "Fighter"),
            shell.key_hint(Key::F1, "Boxes"),
            shell.key_hint(Key::F2, "Skeleton"),
            shell.hint(Nav::Back, "Back"),
        ]
    }
}

fn draw_grid(canvas: &mut Canvas) {
    canvas.tile(STAGE, SLAB);
    for units in (-4..8).map(|line| line * GRID) {
        let (color, offset) =
            (if units == 0 { MUTED } else { EDGE.fade(0.6) }, units as f32 * SCALE);
        canvas.tile(Rect::new(FEET.x + offset, STAGE.y, 1.0, STAGE.h), color);
        canvas.tile(Rect::new(STAGE.x, FEET.y - offset, STAGE.w, 1.0), color);
        let label = SMALL.size(12.0).color(FAINT);
        canvas.text(&units.to_string(), vec2(FEET.x + offset + 4.0, STAGE.bottom() - 12.0), label);
        canvas.text(&units.to_string(), vec2(STAGE.x + 6.0, FEET.y - offset - 9.0), label);
    }
}

/// In the frame meter's colours.
fn phase_style(phase: Phase) -> (&'static str, Color) {
    match phase {
        Phase::Startup => ("startup", GREEN),
        Phase::Active => ("active", RED),
        Phase::Recovery => ("recovery", BLUE),
    }
}

fn draw_timeline(canvas: &mut Canvas, shown: &Move, current: u16) {
    let pitch = TIMELINE.w / f32::from(shown.total());
    for frame in 1..=shown.total() {
        let cell = Rect {
            x: TIMELINE.x + f32::from(frame - 1) * pitch,
            w: pitch - (pitch * 0.2).min(2.0),
            ..TIMELINE
        };
        let color = phase_style(shown.phase(frame)).1;
        canvas.tile(cell, if frame == current { color.mix(PAPER, 0.6) } else { color.fade(0.75) });
        if shown.immunity.iter().any(|timed| timed.window.contains(frame)) {
            canvas.tile(Rect { h: 7.0, ..cell }, PAPER);
        }
        if shown.cancels.iter().any(|cancel| cancel.window.contains(frame)) {
            canvas.tile(Rect { y: cell.bottom() - 7.0, h: 7.0, ..cell }, SUN);
        }
    }
}

fn draw_numbers(canvas: &mut Canvas, shown: &Move, frame: u16, measured: Measured) {
    let or_dash = |value: Option<String>| value.unwrap_or_else(|| "–".into());
    let signed = |frames: Option<i32>| frames.map(|frames| format!("{frames:+}"));
    let attack = shown.attacks().next().filter(|_| shown.throw.is_none());
    let hit = shown.hits.iter().find(|hit| hit.window.contains(frame)).or(shown.hits.first());
    let rows = [
        ("id", shown.id.clone()),
        ("input", shown.input.clone()),
        ("startup", shown.startup.to_string()),
        ("active", shown.active.to_string()),
        ("recovery", shown.recovery.to_string()),
        ("damage", or_dash(measured.damage.map(|damage| damage.to_string()))),
        ("hitstun, blockstun", or_dash(attack.map(|a| format!("{}, {}", a.hitstun, a.blockstun)))),
        ("guard", or_dash(attack.map(|a| format!("{:?}", a.guard).to_lowercase()))),
        (
            "on hit",
            or_dash(
                signed(measured.on_hit)
                    .or(signed(measured.on_knockdown).map(|n| format!("down, {n}"))),
            ),
        ),
        ("on block", or_dash(signed(measured.on_block))),
        (
            "hitbox",
            or_dash(
                hit.map(|hit| hit.area)
                    .map(|a| format!("[{}, {}, {}, {}]", a.left, a.right, a.bottom, a.top)),
            ),
        ),
    ];
    panel(canvas, NUMBERS, GOLD);
    let (left, right) = (NUMBERS.x + 24.0, NUMBERS.right() - 24.0);
    let (phase, color) = phase_style(shown.phase(frame));
    canvas.text(&shown.name, vec2(left, NUMBERS.y + 40.0), HEADING.size(30.0).fit(right - left));
    canvas.text(
        &format!("Frame {frame} of {}: {phase}", shown.total()),
        vec2(left, NUMBERS.y + 78.0),
        STRONG.color(color),
    );
    for (place, (key, value)) in rows.iter().enumerate() {
        let y = NUMBERS.y + 124.0 + place as f32 * 33.0;
        let taken = canvas.text(key, vec2(left, y), BODY);
        canvas.text(
            value,
            vec2(right, y),
            STRONG.align(Align::Right).fit(right - left - taken - 12.0),
        );
    }
    canvas.text(
        "On the bar, white is invulnerable",
        vec2(left, NUMBERS.bottom() - 48.0),
        SMALL.size(14.0),
    );
    canvas.text(
        "and yellow can be cancelled.",
        vec2(left, NUMBERS.bottom() - 28.0),
        SMALL.size(14.0),
    );
}
