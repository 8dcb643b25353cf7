//! Plays a replay, with seeking, speeds, overlays, and a menu from which to take over.

use std::path::Path;

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_play::replay::{Playback, Replay, ReplayError};
use hindsight_sim::{FRAMES_PER_SECOND, Frame, Side};

use super::seek_bar;
use super::take_over::TakeOverScreen;
use crate::input::{Event, Key, Nav};
use crate::screen::{Go, Screen};
use crate::screens::{Arena, Dialog, FrameMeter, HISTORY_WIDTH, InputHistory};
use crate::shell::Shell;
use crate::ui::theme::*;
use crate::ui::{self, Did, Hint, Menu, PAGE, Row};

const SKIP: Frame = 2 * FRAMES_PER_SECOND;
/// After a seek, the overlays are rebuilt from this many frames before it.
const LOOK_BACK: Frame = 180;
const OVERLAY_KEYS: [Key; 3] = [Key::F1, Key::F2, Key::F3];
const OVERLAYS: [&str; 3] = ["Boxes", "Inputs", "Frame meter"];
const METER: Rect = Rect::new(140.0, 546.0, 1000.0, 72.0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    TakeOver(Side),
    Mark,
    Overlay(usize),
}

pub(crate) struct Viewer {
    playback: Playback,
    arena: Arena,
    /// Which of [`OVERLAYS`] are on.
    shows: [bool; 3],
    meter: FrameMeter,
    inputs: [InputHistory; 2],
    /// The last frame that the overlays have seen.
    fed: Frame,
    is_seeking: bool,
    menu: Option<Menu>,
}

impl Viewer {
    pub(crate) fn open(path: &Path, shell: &mut Shell) -> Result<Viewer, ReplayError> {
        let playback = Playback::new(Replay::open(path)?, shell.assets.files())?;
        playback.notice().into_iter().for_each(|notice| shell.ui.notices.warn(notice));
        let (meter, inputs) = Default::default();
        let arena = Arena::of_replay(&playback, shell);
        Ok(Viewer {
            playback,
            arena,
            shows: [false; 3],
            meter,
            inputs,
            fed: 0,
            is_seeking: false,
            menu: None,
        })
    }

    fn rows(&self) -> Vec<Row<Id>> {
        let players = &self.playback.replay().header().players;
        let take_over = |side: Side| {
            Row::remark(
                Id::TakeOver(side),
                format!("Take over P{}", side.index() + 1),
                &players[side.index()].name,
            )
        };
        let overlays = (0..OVERLAYS.len())
            .map(|index| Row::switch(Id::Overlay(index), OVERLAYS[index], self.shows[index]));
        Side::BOTH
            .map(take_over)
            .into_iter()
            .chain([Row::choice(Id::Mark, "Go to", "Round or combo")])
            .chain(overlays)
            .collect()
    }

    fn handle_menu(&mut self, did: Did<Id>, shell: &mut Shell) -> Go {
        match did {
            Did::Press(Id::TakeOver(side)) => {
                self.menu = None;
                return match self.playback.take_over(side) {
                    Ok(game) => Go::push(TakeOverScreen::new(
                        game,
                        side,
                        Arena::of_replay(&self.playback, shell),
                    )),
                    Err(error) => Go::push(Dialog::message("Cannot take over", error)),
                };
            }
            Did::Step(Id::Overlay(index), _) => self.shows[index] ^= true,
            Did::Step(_, ..0) => self.playback.previous_mark(),
            Did::Step(..) => self.playback.next_mark(),
            _ => self.menu = None,
        }
        Go::Stay
    }

    /// A frame while paused, and a couple of seconds while playing.
    fn nudge(&mut self, direction: i32) {
        match self.playback.is_paused() {
            true => self.playback.step(direction),
            false => self
                .playback
                .seek(self.playback.frame().saturating_add_signed(direction * SKIP as i32)),
        }
    }

    fn toggle_pause(&mut self) {
        if self.playback.is_at_end() {
            self.playback.seek(0);
            return self.playback.set_paused(false);
        }
        self.playback.set_paused(!self.playback.is_paused());
    }

    /// Brings the overlays up to the frame on show, and clears the effects of a time jumped from.
    fn catch_up(&mut self, shell: &mut Shell) {
        let frame = self.playback.frame();
        if frame < self.fed || frame >= self.fed + SKIP {
            (self.meter, self.inputs) = Default::default();
            self.fed = frame.saturating_sub(LOOK_BACK);
            self.arena.cut(shell);
        }
        for frame in std::mem::replace(&mut self.fed, frame) + 1..=frame {
            let scene = self.playback.scene_at(frame);
            self.meter.push(&scene);
            self.inputs
                .iter_mut()
                .zip(&scene.fighters)
                .for_each(|(history, fighter)| history.push(fighter.input));
        }
    }
}

impl Screen for Viewer {
    fn name(&self) -> String {
        if self.playback.is_paused() {
            format!("Replay, paused on frame {}", self.playback.frame())
        } else {
            "Replay".into()
        }
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        let rows = self.rows();
        if let Some(menu) =
            self.menu.as_mut().filter(|_| !matches!(event, Event::Nav(Nav::Extra, _)))
        {
            return menu
                .handle(event, &rows, &mut shell.ui)
                .map_or(Go::Stay, |did| self.handle_menu(did, shell));
        }
        match *event {
            Event::Nav(Nav::Back, _) => return Go::BACK,
            Event::Nav(Nav::Confirm, _) | Event::Key(Key::Space, _) => self.toggle_pause(),
            Event::Nav(Nav::Left, _) | Event::Wheel(0.001..) => self.nudge(-1),
            Event::Nav(Nav::Right, _) | Event::Wheel(..0.0) => self.nudge(1),
            Event::Nav(Nav::Up, _) => self.playback.faster(),
            Event::Nav(Nav::Down, _) => self.playback.slower(),
            Event::Nav(Nav::Extra, _) => {
                self.playback.set_paused(true);
                self.menu = self
                    .menu
                    .is_none()
                    .then(|| Menu::new(Rect::new(420.0, 190.0, 440.0, 300.0), 50.0));
            }
            Event::Key(Key::PageUp, _) => self.playback.previous_mark(),
            Event::Key(Key::PageDown, _) => self.playback.next_mark(),
            Event::Key(Key::Home, _) => self.playback.seek(0),
            Event::Key(key, _) => (0..3)
                .filter(|&index| OVERLAY_KEYS[index] == key)
                .for_each(|index| self.shows[index] ^= true),
            Event::Click(at) => {
                self.is_seeking = seek_bar::contains(at);
                if self.is_seeking {
                    self.playback.seek(seek_bar::frame_at(at, &self.playback))
                } else {
                    self.toggle_pause()
                }
            }
            Event::Drag(at) if self.is_seeking => {
                self.playback.seek(seek_bar::frame_at(at, &self.playback))
            }
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        let before = self.playback.frame();
        self.playback.update(shell.elapsed);
        self.catch_up(shell);
        let stepped =
            self.playback.frame().saturating_sub(before) as f32 / FRAMES_PER_SECOND as f32;
        let seconds = if self.playback.is_paused() {
            stepped
        } else {
            shell.seconds() * self.playback.speed()
        };
        self.arena.shows_boxes = self.shows[0];
        self.arena.update_by(seconds, &self.playback.render_frame(), &self.playback.cues(), shell);
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let tools = if self.shows[2] { METER } else { seek_bar::PLATE };
        self.arena.draw_above(canvas, tools.y - 4.0, shell);
        ui::page(canvas, |canvas| {
            if self.shows[1] {
                self.inputs[0].draw(canvas, vec2(24.0, 200.0));
                self.inputs[1].draw(canvas, vec2(PAGE.w - 24.0 - HISTORY_WIDTH, 200.0));
            }
            if self.shows[2] {
                self.meter.draw(canvas, METER);
            }
            seek_bar::draw(canvas, &self.playback);
            if let Some(menu) = &self.menu {
                canvas.rounded(Rect::new(392.0, 166.0, 500.0, 342.0), 10.0, INK.fade(0.8));
                menu.draw(canvas, &self.rows(), &shell.ui);
            }
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        if self.menu.is_some() {
            return shell.menu_hints();
        }
        let is_paused = self.playback.is_paused();
        let mut hints = vec![
            shell.hint(Nav::Confirm, if is_paused { "Play" } else { "Pause" }),
            shell.pair_hint([Nav::Left, Nav::Right], if is_paused { "Step" } else { "Skip" }),
            shell.pair_hint([Nav::Up, Nav::Down], "Speed"),
            shell.hint(Nav::Extra, "Take over, and more"),
        ];
        if !shell.is_on_pad() {
            hints.push(shell.key_hint(Key::PageDown, "Next mark"));
            hints.extend(
                OVERLAY_KEYS.into_iter().zip(OVERLAYS).map(|(key, name)| shell.key_hint(key, name)),
            );
        }
        hints.push(shell.hint(Nav::Back, "Back"));
        hints
    }
}
