//! What the keys and the buttons do.

use hindsight_editor::{Change, EditError, KeyChange, MoveChange, NewPart, Part, Undone};

use super::dummy::Dummy;
use super::saving::Exit;
use super::stage::{Camera, moved_area};
use super::status::Message;
use super::{Mode, MoveViewerScreen, Shown};
use crate::context::Context;
use crate::input::{Key, Nav, PadButton, UiEvent};
use crate::screen::Transition;
use crate::ui::wrap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Back,
    Play,
    StepFrame(i32),
    StepMove(i32),
    StepFighter(i32),
    /// Goes from a follow-up to its window, in the move that it follows.
    Followed,
    ShowBoxes,
    ShowSkeleton,
    Dummy,
    Mode(Mode),
    OtherMode,
    Split,
    Fit,
    Add(NewPart),
    AddKey,
    Remove,
    /// Moves the chosen box one unit forward and up, each by -1, 0 or 1.
    Nudge(i8, i8),
    Undo,
    Redo,
    Save,
}

impl Command {
    /// What a key or a pad's button stands for. Only some go on while their key is held.
    pub(super) fn of(event: &UiEvent) -> Option<Command> {
        Some(match *event {
            UiEvent::Nav(nav, _) => match nav {
                Nav::Back => Command::Back,
                Nav::Confirm => Command::Play,
                Nav::Left => Command::StepFrame(-1),
                Nav::Right => Command::StepFrame(1),
                Nav::Up => Command::StepMove(-1),
                Nav::Down => Command::StepMove(1),
                Nav::Extra => Command::StepFighter(1),
            },
            UiEvent::Button(PadButton::West) => Command::Dummy,
            UiEvent::Key(key, modifiers) if modifiers.command => match key {
                Key::Z if modifiers.shift => Command::Redo,
                Key::Z => Command::Undo,
                Key::Y => Command::Redo,
                Key::S => Command::Save,
                Key::Left => Command::Nudge(-1, 0),
                Key::Right => Command::Nudge(1, 0),
                Key::Down => Command::Nudge(0, -1),
                Key::Up => Command::Nudge(0, 1),
                _ => return None,
            },
            UiEvent::Key(key, _) => match key {
                Key::F1 => Command::ShowBoxes,
                Key::F2 => Command::ShowSkeleton,
                Key::F3 | Key::Space => Command::Dummy,
                Key::F4 => Command::OtherMode,
                Key::F5 => Command::Split,
                Key::Home => Command::Fit,
                Key::Delete | Key::Backspace => Command::Remove,
                _ => return None,
            },
            _ => return None,
        })
    }
}

impl MoveViewerScreen {
    pub(super) fn run(&mut self, command: Command, context: &mut Context) -> Transition {
        self.finish_gesture(context);
        match command {
            Command::Back if self.dummy.is_some() => self.dummy = None,
            Command::Back => return self.leave(Exit::Screen),
            Command::Save => return self.save(None, context),
            Command::Play => {
                self.is_playing ^= true;
                if self.is_playing {
                    self.dummy = None;
                } else {
                    self.show_frame(self.current_frame().into());
                }
            }
            Command::StepFrame(step) => {
                let total = self.shown.as_ref().map_or(1, |shown| shown.total());
                let index = wrap(usize::from(self.current_frame()) - 1, step, total.into());
                self.show_frame(index as i32 + 1);
            }
            Command::StepMove(step) => self.step_move(step, context),
            Command::StepFighter(step) => self.step_fighter(step, context),
            Command::Followed => self.show_follow_up_window(context),
            Command::ShowBoxes => self.shows_boxes ^= true,
            Command::ShowSkeleton => self.shows_skeleton ^= true,
            Command::Dummy => {
                self.dummy = self.dummy.is_none().then(Dummy::default);
                self.is_playing = false;
            }
            Command::Mode(mode) => self.set_mode(mode),
            Command::OtherMode if self.mode == Mode::Boxes => self.set_mode(Mode::Poses),
            Command::OtherMode => self.set_mode(Mode::Boxes),
            Command::Split => {
                self.editor.splits ^= true;
                self.refresh(context);
            }
            Command::Fit => {
                self.camera = self.shown.as_ref().map(Camera::around).unwrap_or_default()
            }
            Command::Add(kind) => {
                self.edit(&Change::Move(MoveChange::Add(kind, self.current_frame())), context);
            }
            Command::AddKey => self.add_key(context),
            Command::Remove => self.remove(context),
            Command::Nudge(forward, up) => self.nudge([forward.into(), up.into()], context),
            Command::Undo => {
                let undone = self.editor.undo();
                self.show_undone("undo", undone, context);
            }
            Command::Redo => {
                let redone = self.editor.redo();
                self.show_undone("redo", redone, context);
            }
        }
        Transition::Stay
    }

    fn step_fighter(&mut self, step: i32, context: &Context) {
        let roster = context.assets.roster();
        let place = context.assets.roster_index(self.editor.fighter()).unwrap_or(0);
        match self.editor.show_fighter(&roster[wrap(place, step, roster.len())].id) {
            Ok(()) => self.choose(&self.chosen.clone(), context),
            Err(error) => self.message = Some(Message::refused(&error)),
        }
    }

    fn show_follow_up_window(&mut self, context: &Context) {
        let Some(sheet) = self.shown.as_ref().map(|shown| shown.sheet.clone()) else { return };
        let Some(earlier) = sheet.followed() else { return };
        self.set_mode(Mode::Boxes);
        self.choose(&earlier.id, context);
        let mut parts = self.shown.iter().flat_map(|shown| &shown.parts);
        let window =
            parts.find(|view| matches!(view.part, Part::FollowUp(_)) && view.detail == sheet.key());
        if let Some(part) = window.map(|view| view.part) {
            self.choose_part(part);
        }
    }

    fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.dummy = None;
        if mode == Mode::Poses {
            let nearest = self.shown.as_ref().and_then(|shown| shown.nearest_key(self.frame));
            self.choose_key(nearest);
        }
    }

    /// Gives `part` the handles, and goes to a frame on which it is there.
    pub(super) fn choose_part(&mut self, part: Part) {
        self.part = Some(part);
        self.is_playing = false;
        let Some(shown) = &self.shown else { return };
        if let Some(view) = shown.view(part) {
            let frame = self.current_frame().min(view.window.last).max(view.window.first);
            self.frame = frame.clamp(1, shown.total()).into();
        }
    }

    /// Makes a change as one step of the history. Returns whether it was accepted.
    pub(super) fn edit(&mut self, change: &Change, context: &Context) -> bool {
        let is_accepted = self.preview(change, context);
        self.commit(context);
        is_accepted
    }

    /// Shows a change, or why it is refused.
    pub(super) fn preview(&mut self, change: &Change, context: &Context) -> bool {
        match self.editor.preview(&self.chosen, change) {
            Ok(added) => {
                self.message = self.editor.previewed_line().map(|line| {
                    match self.editor.previewed_warning() {
                        Some(warning) => Message::Warning(format!("{line}   But {warning}")),
                        None => Message::Done(line),
                    }
                });
                self.part = added.or(self.part);
                self.refresh(context);
                if let (Change::Move(_), Some(part)) = (change, self.part) {
                    self.choose_part(part);
                }
                true
            }
            Err(error) => {
                self.message = Some(Message::refused(&error));
                false
            }
        }
    }

    pub(super) fn commit(&mut self, context: &Context) {
        match self.editor.commit() {
            Ok(true) => self.restart_dummy(),
            Ok(false) => {}
            Err(error) => self.message = Some(Message::refused(&error)),
        }
        self.refresh(context);
    }

    fn remove(&mut self, context: &Context) {
        let change = match self.mode {
            Mode::Boxes => self.part.map(|part| Change::Move(MoveChange::Remove(part))),
            Mode::Poses => self.key.and_then(|key| self.pose_change(KeyChange::Remove(key))),
        };
        // The next entry of the list takes its index, and must not seem to be the same one.
        if change.is_some_and(|change| self.edit(&change, context)) {
            self.part = None;
            self.key = None;
        }
    }

    fn nudge(&mut self, by: [f64; 2], context: &Context) {
        let chosen = self.shown.as_ref().zip(self.part).filter(|_| self.mode == Mode::Boxes);
        let Some(view) = chosen.and_then(|(shown, part)| shown.view(part)) else { return };
        if let Some(area) = moved_area(view, [true; 4], by) {
            self.edit(&Change::Move(MoveChange::Area(view.part, area)), context);
        }
    }

    fn show_undone(
        &mut self,
        verb: &str,
        undone: Result<Option<Undone>, EditError>,
        context: &Context,
    ) {
        let message = match undone {
            Err(error) => Message::Problem(format!("Cannot {verb}: {error}")),
            Ok(None) => Message::Done(format!("There is nothing to {verb}.")),
            Ok(Some(undone)) => {
                let id = undone.move_id.unwrap_or_else(|| self.chosen.clone());
                let is_same_fighter =
                    |shown: &Shown| shown.sheet.fighter().id == self.editor.fighter();
                if id == self.chosen && self.shown.as_ref().is_some_and(is_same_fighter) {
                    self.refresh(context);
                    self.restart_dummy();
                } else {
                    self.choose(&id, context);
                }
                if undone.is_partial {
                    Message::Problem(
                        "A value that a text editor has changed since is left as it is.".into(),
                    )
                } else {
                    Message::Done(format!("After the {verb}, {}", undone.line))
                }
            }
        };
        self.message = Some(message);
    }
}
