//! Steps through any move, and edits its boxes, frames, numbers and poses with the mouse.
//!
//! `hindsight-editor` makes each change in the file's text, and loads that. This screen only turns the
//! pointer into changes, and draws what was loaded.

mod buttons;
mod commands;
mod drag;
mod dummy;
mod list;
mod panel;
mod pointer;
mod posing;
mod saving;
mod shown;
mod stage;
mod status;
mod timeline;
mod typing;

use commands::Command;
use dummy::Dummy;
use hindsight_art::{Canvas, Vec2};
use hindsight_editor::{Editor, Part};
use hindsight_sim::FRAMES_PER_SECOND;
use pointer::Gesture;
use saving::Question;
use shown::Shown;
use stage::Camera;
use status::Message;
use timeline::Timeline;
use typing::Typing;

use crate::context::Context;
use crate::input::{InputMode, Key, Nav, PadButton, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::common::Dialog;
use crate::ui::theme::*;
use crate::ui::{self, Hint, wrap};

/// It plays at this share of full speed.
const PLAY_SPEED: f32 = 0.35;

/// What the stage and the timeline edit.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Boxes,
    Poses,
}

pub(super) struct MoveViewerScreen {
    editor: Editor,
    palette: u8,
    /// The move is kept by id, so that it stays chosen through a reload.
    chosen: String,
    /// A fighter may have no moves.
    shown: Option<Shown>,
    mode: Mode,
    /// What has the handles: a part of the move, or a key of its animation.
    part: Option<Part>,
    key: Option<usize>,
    /// From 1, with a fraction while it plays.
    frame: f32,
    is_playing: bool,
    shows_boxes: bool,
    shows_skeleton: bool,
    camera: Camera,
    timeline: Timeline,
    /// The first row of the move list that is in sight.
    list_top: usize,
    pointer: Option<Vec2>,
    gesture: Option<Gesture>,
    typing: Option<Typing>,
    dummy: Option<Dummy>,
    message: Option<Message>,
    /// What the dialog above is asking.
    question: Option<Question>,
    /// Whether the game has loaded files that the editor has yet to take in.
    is_reload_due: bool,
    /// Whether the designer has yet to be told how to start the game with the folder that was made.
    is_folder_new: bool,
    /// Whether the designer has chosen to leave without saving.
    is_discarding: bool,
}

impl MoveViewerScreen {
    pub(super) fn open(fighter: &str, palette: u8, context: &Context) -> Transition {
        let assets = &context.assets;
        let fighter = &assets.fighter_or_first(fighter).id;
        let mut editor = match Editor::new(assets.files(), assets.folder(), fighter) {
            Ok(editor) => editor,
            Err(error) => return Transition::push(Dialog::message("Cannot show the moves", error)),
        };
        let installed = assets.library().installed().iter().filter(|one| one.trouble().is_none());
        editor.installed = installed.map(|one| one.id.clone()).collect();
        let mut screen = MoveViewerScreen {
            editor,
            palette,
            chosen: String::new(),
            shown: None,
            mode: Mode::Boxes,
            part: None,
            key: None,
            frame: 1.0,
            is_playing: false,
            shows_boxes: true,
            shows_skeleton: false,
            camera: Camera::default(),
            timeline: Timeline::default(),
            list_top: 0,
            pointer: None,
            gesture: None,
            typing: None,
            dummy: None,
            message: None,
            question: None,
            is_reload_due: false,
            is_folder_new: false,
            is_discarding: false,
        };
        screen.choose("", context);
        Transition::push(screen)
    }

    /// Goes to the first active frame of the move `id`, or else of the fighter's first.
    fn choose(&mut self, id: &str, context: &Context) {
        self.chosen = id.into();
        self.refresh(context);
        let Some(shown) = &self.shown else { return };
        self.frame = shown.sheet.built().startup.into();
        self.part = shown.parts.first().filter(|view| view.key != "body").map(|view| view.part);
        self.key = shown.nearest_key(self.frame);
        self.camera = Camera::around(shown);
        self.list_top = list::top_showing(shown.index(), self.list_top, shown.move_count());
        self.message = None;
        if self.mode == Mode::Poses && !self.is_playing {
            self.choose_key(self.key);
        }
        self.restart_dummy();
    }

    /// Goes `step` moves on in the fighter's list.
    fn step_move(&mut self, step: i32, context: &Context) {
        if let Some(shown) = &self.shown {
            let moves = &shown.sheet.fighter().moves;
            let next = moves[wrap(shown.index(), step, moves.len())].id.clone();
            self.choose(&next, context);
        }
    }

    /// Reads the move again from the editor, after anything that may have changed it.
    fn refresh(&mut self, context: &Context) {
        let old = self.shown.take();
        self.shown = Shown::new(&self.editor, &self.chosen, self.palette, old, context);
        let Some(shown) = &self.shown else { return };
        self.chosen.clone_from(&shown.sheet.built().id);
        self.part = self.part.filter(|&part| shown.view(part).is_some());
        self.key = self.key.filter(|&key| shown.key(key).is_some());
        self.frame = match self.chosen_key(shown) {
            Some(key) if self.mode == Mode::Poses => shown.frame_of(key).into(),
            _ => self.frame.min(shown.total().into()),
        };
        // Its scale and its rows must hold still under a pointer that is dragging along them.
        if !self.gesture.as_ref().is_some_and(Gesture::is_on_timeline) {
            self.timeline = Timeline::of(shown);
        }
    }

    fn current_frame(&self) -> u16 {
        self.frame as u16
    }

    /// Stops on `frame`, or on the nearest that the move has.
    fn show_frame(&mut self, frame: i32) {
        let Some(shown) = &self.shown else { return };
        self.frame = frame.clamp(1, shown.total().into()) as f32;
        self.key = shown.key_on(self.frame as u16);
        self.is_playing = false;
        self.dummy = None;
    }

    fn restart_dummy(&mut self) {
        if self.dummy.is_some() {
            self.dummy = Some(Dummy::default());
        }
    }
}

impl Screen for MoveViewerScreen {
    fn name(&self) -> String {
        if self.editor.unsaved().is_empty() { "Move viewer" } else { "Move viewer, unsaved" }.into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if self.handle_typing(event, context) {
            return Transition::Stay;
        }
        let command = match *event {
            UiEvent::Hover(_)
            | UiEvent::Click(_)
            | UiEvent::Drag(_)
            | UiEvent::Release
            | UiEvent::Wheel(_)
            | UiEvent::FocusLost => self.handle_pointer(event, context),
            UiEvent::Nav(Nav::Back, _) if self.cancel_drag(context) => None,
            _ => Command::of(event),
        };
        command.map_or(Transition::Stay, |command| self.run(command, context))
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.preview_drag(context);
        if let Some(shown) = &self.shown {
            if let Some(dummy) = &mut self.dummy {
                dummy.update(self.editor.library(), shown, context);
            } else if self.is_playing {
                let played = context.seconds() * FRAMES_PER_SECOND as f32 * PLAY_SPEED;
                self.frame = 1.0 + (self.frame - 1.0 + played).rem_euclid(shown.total().into());
            }
        }
        // A drag counts from the file as it was when it began.
        if self.is_reload_due && !self.is_dragging() && self.typing.is_none() {
            return self.take_in_reload(context);
        }
        Transition::Stay
    }

    fn reload(&mut self, context: &mut Context) {
        self.is_reload_due = true;
        // As a notice, the patch notes would shrink the page under the pointer after every save.
        if let Some(notes) = context.ui.notices.take_new() {
            self.message = Some(Message::Done(format!("The game has loaded the files. {notes}")));
        }
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        self.answer(&answer, context)
    }

    fn before_quit(&mut self, context: &mut Context) -> Option<Transition> {
        self.ask_before_quit(context)
    }

    fn close(&mut self, context: &mut Context) {
        self.keep_unsaved_copies(context);
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        canvas.tile(canvas.bounds(), NIGHT);
        let target = self.target();
        ui::page(canvas, |canvas| {
            self.draw_buttons(canvas, target, context);
            self.draw_status(canvas, target);
            let Some(shown) = &self.shown else { return };
            self.draw_list(canvas, shown, target);
            match &self.dummy {
                Some(dummy) => dummy.draw(canvas, self.shows_boxes, context),
                None => self.draw_stage(canvas, shown, target, context),
            }
            self.draw_timeline(canvas, shown, target, context);
            self.draw_panel(canvas, shown, target, context);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.typing.is_some() {
            return vec![
                context.hint(Nav::Confirm, "Set"),
                context.hint(Nav::Extra, "Set, and go to the next"),
                context.hint(Nav::Back, "Cancel"),
            ];
        }
        vec![
            context.move_hint(),
            context.pair_hint([Nav::Left, Nav::Right], "Frame"),
            context.hint(Nav::Confirm, if self.is_playing { "Stop" } else { "Play" }),
            context.hint(Nav::Extra, "Fighter"),
            context.key_hint(Key::F1, "Boxes"),
            context.key_hint(Key::F2, "Skeleton"),
            if context.is_on_pad() {
                context.pad_hint(PadButton::West, "Dummy")
            } else {
                context.key_hint(Key::F3, "Dummy")
            },
            context.key_hint(
                Key::F4,
                if self.mode == Mode::Boxes { "Poses" } else { "Boxes and frames" },
            ),
            context.hint(Nav::Back, "Back"),
        ]
    }

    fn input_mode(&self) -> InputMode {
        if self.typing.is_some() { InputMode::Typing } else { InputMode::Menu }
    }
}
