//! Plays a replay, with seeking, speeds, overlays, and a menu from which to take over.

use std::path::Path;

use hindsight_art::{Canvas, Rect};
use hindsight_play::replay::{Playback, Replay, ReplayError};
use hindsight_sim::{FRAMES_PER_SECOND, Frame, Side};

use super::seek_bar;
use super::take_over::TakeOverScreen;
use crate::context::Context;
use crate::input::{Key, MIN_WHEEL_TURN, Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::screens::{Dialog, FrameOverlays, Margins, MatchPresenter};
use crate::ui::{self, Hint, Menu, MenuAction, Row, backdrop};

/// How far left and right skip while the replay plays.
const SKIP: Frame = 2 * FRAMES_PER_SECOND;
const MENU: Rect = Rect::new(48.0, 120.0, 420.0, 300.0);
/// Where the match is while the menu is open.
const BESIDE_MENU: Rect = Rect::new(496.0, 120.0, 736.0, 480.0);
const METER: Rect = Rect::new(132.0, 548.0, 1016.0, 70.0);

/// Something that can be shown with the replay.
#[derive(Clone, Copy, Debug, PartialEq)]
enum ViewerOverlay {
    Boxes,
    Inputs,
    Meter,
}

/// Each overlay, its key and its name.
const OVERLAYS: [(ViewerOverlay, Key, &str); 3] = [
    (ViewerOverlay::Boxes, Key::F1, "Boxes"),
    (ViewerOverlay::Inputs, Key::F2, "Inputs"),
    (ViewerOverlay::Meter, Key::F3, "Frame meter"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    TakeOver(Side),
    Mark,
    Overlay(ViewerOverlay),
}

pub(crate) struct ReplayViewerScreen {
    playback: Playback,
    presenter: MatchPresenter,
    /// Whether each [`ViewerOverlay`] is on.
    shown: [bool; OVERLAYS.len()],
    overlays: FrameOverlays,
    /// The last frame that `overlays` has been given.
    overlay_frame: Frame,
    /// Whether the mouse is dragging the seek bar.
    is_seeking: bool,
    menu: Option<Menu>,
}

impl ReplayViewerScreen {
    pub(crate) fn open(
        path: &Path,
        context: &mut Context,
    ) -> Result<ReplayViewerScreen, ReplayError> {
        let playback = Playback::new(Replay::open(path)?, context.assets.files())?;
        if let Some(notice) = playback.notice() {
            context.ui.notices.warn(notice);
        }
        let presenter = MatchPresenter::of_replay(&playback, context);
        Ok(ReplayViewerScreen {
            playback,
            presenter,
            shown: [false; OVERLAYS.len()],
            overlays: FrameOverlays::default(),
            overlay_frame: 0,
            is_seeking: false,
            menu: None,
        })
    }

    fn shows(&self, overlay: ViewerOverlay) -> bool {
        self.shown[overlay as usize]
    }

    fn toggle(&mut self, overlay: ViewerOverlay) {
        self.shown[overlay as usize] ^= true;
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
        let mut rows = Vec::from(Side::BOTH.map(take_over));
        rows.push(Row::choice(Id::Mark, "Go to", "Round or combo"));
        for (overlay, _, name) in OVERLAYS {
            rows.push(Row::switch(Id::Overlay(overlay), name, self.shows(overlay)));
        }
        rows
    }

    fn handle_menu(&mut self, action: MenuAction<Id>, context: &mut Context) -> Transition {
        match action {
            MenuAction::Press(Id::TakeOver(side)) => {
                self.menu = None;
                return match self.playback.take_over(side) {
                    Ok(game) => Transition::push(TakeOverScreen::new(
                        game.with_input_style(context.input_style(Side::P1)),
                        side,
                        MatchPresenter::of_replay(&self.playback, context),
                    )),
                    Err(error) => Transition::push(Dialog::message("Cannot take over", error)),
                };
            }
            MenuAction::Step(Id::Overlay(overlay), _) => self.toggle(overlay),
            MenuAction::Step(_, ..0) => self.playback.previous_mark(),
            MenuAction::Step(..) => self.playback.next_mark(),
            _ => self.menu = None,
        }
        Transition::Stay
    }

    /// Moves by one frame while paused, and by [`SKIP`] while playing. `direction` is -1 or 1.
    fn skip(&mut self, direction: i32) {
        if self.playback.is_paused() {
            self.playback.step(direction);
        } else {
            let target = self.playback.frame().saturating_add_signed(direction * SKIP as i32);
            self.playback.seek(target);
        }
    }

    fn toggle_pause(&mut self) {
        if self.playback.is_at_end() {
            self.playback.seek(0);
            return self.playback.set_paused(false);
        }
        self.playback.set_paused(!self.playback.is_paused());
    }

    /// Brings the overlays up to the frame on show, and after a seek stops the old sparks and
    /// sounds.
    fn catch_up(&mut self, context: &mut Context) {
        let frame = self.playback.frame();
        let has_jumped = frame < self.overlay_frame || frame >= self.overlay_frame + SKIP;
        if has_jumped {
            self.overlays = FrameOverlays::default();
            self.overlay_frame = frame.saturating_sub(FrameOverlays::REBUILD_FRAMES);
            self.presenter.reset_effects(context);
        }
        for missed in self.overlay_frame + 1..=frame {
            self.overlays.push(&self.playback.full_scene_at(missed));
        }
        self.overlay_frame = frame;
    }
}

impl Screen for ReplayViewerScreen {
    fn name(&self) -> String {
        if self.playback.is_paused() {
            format!("Replay, paused on frame {}", self.playback.frame())
        } else {
            "Replay".into()
        }
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let rows = self.rows();
        let toggles_menu = matches!(event, UiEvent::Nav(Nav::Extra, _));
        if !toggles_menu && let Some(menu) = &mut self.menu {
            return match menu.handle(event, &rows, &mut context.ui) {
                Some(action) => self.handle_menu(action, context),
                None => Transition::Stay,
            };
        }
        match *event {
            UiEvent::Nav(Nav::Back, _) => return Transition::POP,
            UiEvent::Nav(Nav::Confirm, _) | UiEvent::Key(Key::Space, _) => self.toggle_pause(),
            UiEvent::Nav(Nav::Left, _) | UiEvent::Wheel(MIN_WHEEL_TURN..) => self.skip(-1),
            UiEvent::Nav(Nav::Right, _) | UiEvent::Wheel(..0.0) => self.skip(1),
            UiEvent::Nav(Nav::Up, _) => self.playback.faster(),
            UiEvent::Nav(Nav::Down, _) => self.playback.slower(),
            UiEvent::Nav(Nav::Extra, _) => {
                self.playback.set_paused(true);
                self.menu = match self.menu {
                    Some(_) => None,
                    None => Some(Menu::new(MENU, 50.0)),
                };
            }
            UiEvent::Key(Key::PageUp, _) => self.playback.previous_mark(),
            UiEvent::Key(Key::PageDown, _) => self.playback.next_mark(),
            UiEvent::Key(Key::Home, _) => self.playback.seek(0),
            UiEvent::Key(pressed, _) => {
                for (overlay, key, _) in OVERLAYS {
                    if key == pressed {
                        self.toggle(overlay);
                    }
                }
            }
            UiEvent::Click(at) => {
                self.is_seeking = seek_bar::contains(at);
                if self.is_seeking {
                    self.playback.seek(seek_bar::frame_at(at, &self.playback))
                } else {
                    self.toggle_pause()
                }
            }
            UiEvent::Drag(at) if self.is_seeking => {
                self.playback.seek(seek_bar::frame_at(at, &self.playback))
            }
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        let before = self.playback.frame();
        self.playback.update(context.elapsed);
        self.catch_up(context);
        let stepped =
            self.playback.frame().saturating_sub(before) as f32 / FRAMES_PER_SECOND as f32;
        let seconds = if self.playback.is_paused() {
            stepped
        } else {
            context.seconds() * self.playback.speed()
        };
        self.presenter.shows_boxes = self.shows(ViewerOverlay::Boxes);
        self.presenter.update_by(
            seconds,
            &self.playback.render_frame(),
            &self.playback.cues(),
            context,
        );
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        if let Some(menu) = &self.menu {
            self.presenter.draw_within(canvas, Margins::around(BESIDE_MENU), context);
            backdrop::heading(
                canvas,
                &context.ui,
                "Replay",
                "Play on from this frame, as either side",
            );
            return ui::page(canvas, |canvas| {
                seek_bar::draw(canvas, &self.playback);
                menu.draw(canvas, &self.rows(), &context.ui);
            });
        }
        let tools = if self.shows(ViewerOverlay::Meter) { METER } else { seek_bar::BACKGROUND };
        let margins = FrameOverlays::margins(tools.y - 4.0, self.shows(ViewerOverlay::Inputs));
        let picture = self.presenter.draw_within(canvas, margins, context);
        ui::page(canvas, |canvas| {
            if self.shows(ViewerOverlay::Inputs) {
                self.overlays.draw_inputs(canvas, picture);
            }
            if self.shows(ViewerOverlay::Meter) {
                self.overlays.meter.draw(canvas, METER);
            }
            seek_bar::draw(canvas, &self.playback);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.menu.is_some() {
            return context.menu_hints();
        }
        let is_paused = self.playback.is_paused();
        let mut hints = vec![
            context.hint(Nav::Confirm, if is_paused { "Play" } else { "Pause" }),
            context.pair_hint([Nav::Left, Nav::Right], if is_paused { "Step" } else { "Skip" }),
            context.pair_hint([Nav::Up, Nav::Down], "Speed"),
            context.hint(Nav::Extra, "Take over, and more"),
        ];
        if !context.is_on_pad() {
            hints.push(context.key_hint(Key::PageDown, "Next mark"));
            hints.extend(OVERLAYS.map(|(_, key, name)| context.key_hint(key, name)));
        }
        hints.push(context.hint(Nav::Back, "Back"));
        hints
    }
}
