//! Plays a replay, with seeking, speeds and overlays. Its menu leads to taking over, to the review,
//! and to saving a clip.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use hindsight_art::{Canvas, Rect};
use hindsight_clip::ClipFormat;
use hindsight_play::replay::{Playback, Replay, ReplayError};
use hindsight_sim::{FRAMES_PER_SECOND, Frame, Side};

use super::REVIEW;
use super::clip_marks::ClipMarks;
use super::overlays::{Overlay, Overlays};
use super::saving_clip::SavingClipScreen;
use super::seek_bar;
use super::take_over::TakeOverScreen;
use super::viewer_menu::{self, Id};
use crate::context::Context;
use crate::input::{Key, MIN_WHEEL_TURN, Nav, PadButton, UiEvent};
use crate::screen::{Screen, Transition};
use crate::screens::{Dialog, FrameOverlays, Margins, MatchPresenter, ReviewScreen, Shortcut};
use crate::ui::{self, Hint, Menu, MenuAction, MenuSound, Row, backdrop};

/// How far left and right skip while the replay plays.
const SKIP: Frame = 2 * FRAMES_PER_SECOND;
/// Where the match is while the menu is open.
const BESIDE_MENU: Rect = Rect::new(496.0, 120.0, 736.0, 480.0);

const START_CLIP: Shortcut = Shortcut { key: Key::Z, button: Some(PadButton::LeftBumper) };
const END_CLIP: Shortcut = Shortcut { key: Key::X, button: Some(PadButton::RightBumper) };

pub(crate) struct ReplayViewerScreen {
    path: PathBuf,
    playback: Playback,
    presenter: MatchPresenter,
    overlays: Overlays,
    /// The last frame that `overlays` has been given.
    overlay_frame: Frame,
    clip: ClipMarks,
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
            path: path.into(),
            playback,
            presenter,
            overlays: Overlays::default(),
            overlay_frame: 0,
            clip: ClipMarks::default(),
            is_seeking: false,
            menu: None,
        })
    }

    fn clip_frames(&self) -> RangeInclusive<Frame> {
        self.clip.frames(self.playback.frame(), self.playback.replay().frames())
    }

    fn rows(&self) -> Vec<Row<Id>> {
        let header = self.playback.replay().header();
        viewer_menu::rows(header, &self.overlays, self.clip_frames(), self.clip.is_marked())
    }

    fn open_menu(&mut self, at: Id) {
        self.playback.set_paused(true);
        self.menu = Some(viewer_menu::open_at(at, &self.rows()));
    }

    /// Does what a row of the menu says.
    fn press(&mut self, id: Id, context: &mut Context) -> Transition {
        match id {
            Id::TakeOver(side) => return self.take_over(side, context),
            Id::Review => {
                self.playback.set_paused(true);
                return Transition::push(ReviewScreen::of_replay(&self.path, context));
            }
            Id::StartClip => {
                self.clip.mark_start(self.playback.frame());
                self.menu = None;
            }
            Id::EndClip => {
                self.clip.mark_end(self.playback.frame());
                self.open_menu(Id::SaveClip(ClipFormat::Gif));
            }
            Id::ClearClip => {
                self.clip = ClipMarks::default();
                self.menu = None;
            }
            Id::SaveClip(format) => {
                let boxes = self.overlays.shows(Overlay::Boxes);
                let frames = self.clip_frames();
                let saving = SavingClipScreen::start(&self.path, frames, format, boxes, context);
                return Transition::push(saving);
            }
            Id::Overlay(overlay) => self.overlays.toggle(overlay),
            Id::Mark => self.playback.next_mark(),
        }
        Transition::Stay
    }

    fn take_over(&mut self, side: Side, context: &mut Context) -> Transition {
        self.catch_up(context);
        match TakeOverScreen::start(&mut self.playback, side, &self.overlays, context) {
            Ok(screen) => {
                self.menu = None;
                Transition::push(screen)
            }
            Err(refusal) => Transition::push(Dialog::message("Cannot take over", refusal)),
        }
    }

    fn handle_menu(&mut self, action: MenuAction<Id>, context: &mut Context) -> Transition {
        match action {
            MenuAction::Step(Id::Mark, ..0) => self.playback.previous_mark(),
            MenuAction::Press(id) | MenuAction::Step(id, _) => return self.press(id, context),
            MenuAction::Slide(..) | MenuAction::Back => self.menu = None,
        }
        Transition::Stay
    }

    /// The keys and the seek bar, which also work while the menu is open. Returns whether `event`
    /// was one of those.
    fn handle_seeking(&mut self, event: &UiEvent) -> bool {
        if let UiEvent::Click(at) = *event {
            self.is_seeking = seek_bar::contains(at);
        }
        match *event {
            UiEvent::Click(at) | UiEvent::Drag(at) if self.is_seeking => {
                self.playback.seek(seek_bar::frame_at(at, &self.playback))
            }
            UiEvent::Key(Key::PageUp, _) => self.playback.previous_mark(),
            UiEvent::Key(Key::PageDown, _) => self.playback.next_mark(),
            UiEvent::Key(Key::Home, _) => self.playback.seek(0),
            _ => return false,
        }
        true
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
            self.overlays.history = FrameOverlays::default();
            self.overlay_frame = frame.saturating_sub(FrameOverlays::REBUILD_FRAMES);
            self.presenter.reset_effects(context);
        }
        for missed in self.overlay_frame + 1..=frame {
            self.overlays.history.push(&self.playback.full_scene_at(missed));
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

    fn is_idle(&self) -> bool {
        true
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let shortcuts =
            [(REVIEW, Id::Review), (START_CLIP, Id::StartClip), (END_CLIP, Id::EndClip)];
        for (shortcut, id) in shortcuts {
            if shortcut.is_pressed(event) {
                context.ui.play(MenuSound::Accept);
                return self.press(id, context);
            }
        }
        self.overlays.handle(event);
        if self.handle_seeking(event) {
            return Transition::Stay;
        }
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
            UiEvent::Nav(Nav::Confirm, _) | UiEvent::Key(Key::Space, _) | UiEvent::Click(_) => {
                self.toggle_pause()
            }
            UiEvent::Nav(Nav::Left, _) | UiEvent::Wheel(MIN_WHEEL_TURN..) => self.skip(-1),
            UiEvent::Nav(Nav::Right, _) | UiEvent::Wheel(..0.0) => self.skip(1),
            UiEvent::Nav(Nav::Up, _) => self.playback.faster(),
            UiEvent::Nav(Nav::Down, _) => self.playback.slower(),
            UiEvent::Nav(Nav::Extra, _) if self.menu.is_some() => self.menu = None,
            UiEvent::Nav(Nav::Extra, _) => self.open_menu(Id::TakeOver(Side::P1)),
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
        self.presenter.shows_boxes = self.overlays.shows(Overlay::Boxes);
        self.presenter.update_by(
            seconds,
            &self.playback.render_frame(),
            &self.playback.cues(),
            context,
        );
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let shows_clip = self.menu.is_some() || self.clip.is_marked();
        let clip = shows_clip.then(|| self.clip_frames());
        if let Some(menu) = &self.menu {
            let rows = self.rows();
            self.presenter.draw_within(canvas, Margins::around(BESIDE_MENU), context);
            backdrop::heading(canvas, &context.ui, "Replay", rows[menu.cursor()].help_text());
            ui::page(canvas, |canvas| menu.draw(canvas, &rows, &context.ui));
        } else {
            let heights = [0.0, seek_bar::BACKGROUND.y];
            self.overlays.draw_match(canvas, &self.presenter, heights, context);
        }
        ui::page(canvas, |canvas| seek_bar::draw(canvas, &self.playback, clip));
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.menu.is_some() {
            let mut hints = context.menu_hints();
            if !context.is_on_pad() {
                hints.push(context.key_hint(Key::PageDown, "Next mark"));
            }
            hints.extend(Overlays::hints(context));
            return hints;
        }
        let is_paused = self.playback.is_paused();
        let mut hints = vec![
            context.hint(Nav::Confirm, if is_paused { "Play" } else { "Pause" }),
            context.pair_hint([Nav::Left, Nav::Right], if is_paused { "Step" } else { "Skip" }),
            context.pair_hint([Nav::Up, Nav::Down], "Speed"),
        ];
        hints.extend(REVIEW.hint("Review", context));
        hints.extend(START_CLIP.hint("Start clip", context));
        hints.extend(END_CLIP.hint("End clip", context));
        hints.push(context.hint(Nav::Extra, "Take over, and more"));
        hints.push(context.hint(Nav::Back, "Back"));
        hints
    }
}
