//! Saving, making a folder to save in, and making sure that no edit is lost on the way out.

use std::path::{Path, PathBuf};

use hindsight_editor::{EditError, unused_folder};

use super::MoveViewerScreen;
use super::status::Message;
use crate::context::Context;
use crate::screen::{Answer, Transition};
use crate::screens::common::Dialog;

/// These go beside the folder of replays.
const NEW_FOLDER: &str = "my-data";
const COPIES_FOLDER: &str = "unsaved-edits";

/// What the designer is leaving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Exit {
    Screen,
    Window,
}

impl Exit {
    fn transition(exit: Option<Exit>) -> Transition {
        match exit {
            None => Transition::Stay,
            Some(Exit::Screen) => Transition::POP,
            Some(Exit::Window) => Transition::Quit,
        }
    }
}

/// Each has the exit that follows once the edits are safe.
#[derive(Debug, PartialEq)]
pub(super) enum Question {
    SaveFirst(Exit),
    MakeFolder(PathBuf, Option<Exit>),
    /// With the command that starts the game with the new folder.
    CopyCommand(String, Option<Exit>),
}

fn unused(name: &str, context: &Context) -> PathBuf {
    let replays = &context.home.replays;
    unused_folder(replays.parent().unwrap_or(replays), name)
}

fn command_for(folder: &Path) -> String {
    format!("hindsight training --data \"{}\"", folder.display())
}

impl MoveViewerScreen {
    pub(super) fn leave(&mut self, exit: Exit) -> Transition {
        let unsaved = self.editor.unsaved();
        if unsaved.is_empty() {
            return Exit::transition(Some(exit));
        }
        let text = format!("These files have unsaved changes: {}.", unsaved.join(", "));
        let answers = [
            (Answer::None, "Keep editing"),
            (Answer::Yes, "Save"),
            (Answer::Leave, "Discard them"),
        ];
        self.question = Some(Question::SaveFirst(exit));
        Transition::push(Dialog::choice("Save your changes?", text, answers))
    }

    /// Asked twice, the window closes, and copies of the edits are kept.
    pub(super) fn ask_before_quit(&mut self, context: &Context) -> Option<Transition> {
        self.finish_typing(context);
        self.finish_gesture(context);
        let is_asking = self.question == Some(Question::SaveFirst(Exit::Window));
        (!is_asking && !self.editor.unsaved().is_empty()).then(|| self.leave(Exit::Window))
    }

    pub(super) fn save(&mut self, exit: Option<Exit>, context: &Context) -> Transition {
        match self.write(context) {
            Ok(()) if self.is_folder_new => self.introduce_folder(exit),
            Ok(()) => Exit::transition(exit),
            Err(EditError::NoFolder) => {
                let folder = unused(NEW_FOLDER, context);
                let text = format!(
                    "The game is running on its built-in data, which cannot be changed. Your changes \
                     can go in a data folder of your own:\n\n{}",
                    folder.display()
                );
                self.question = Some(Question::MakeFolder(folder, exit));
                let answers = [(Answer::Yes, "Make the folder"), (Answer::None, "Not now")];
                Transition::push(Dialog::choice("Make a folder?", text, answers))
            }
            Err(error) => self.tell("Not saved", &error),
        }
    }

    fn write(&mut self, context: &Context) -> Result<(), EditError> {
        let saved = self.editor.save();
        // Even a save that fails may have taken in changes from the disk.
        self.refresh(context);
        let files: Vec<String> = saved?.iter().map(|file| file.display().to_string()).collect();
        self.message = Some(Message::Done(if files.is_empty() {
            "There is nothing to save.".into()
        } else {
            format!("Saved {}", files.join(" and "))
        }));
        Ok(())
    }

    fn tell(&mut self, title: &str, error: &EditError) -> Transition {
        self.message = Some(Message::Problem(format!("{title}: {error}")));
        Transition::push(Dialog::message(title, error))
    }

    fn make_folder(
        &mut self,
        folder: PathBuf,
        exit: Option<Exit>,
        context: &mut Context,
    ) -> Transition {
        if let Err(cause) = std::fs::create_dir_all(&folder) {
            return self.tell("Not saved", &EditError::Write { path: folder, cause });
        }
        self.editor.use_folder(folder.clone());
        context.assets.use_folder(folder);
        self.is_folder_new = true;
        self.save(exit, context)
    }

    fn introduce_folder(&mut self, exit: Option<Exit>) -> Transition {
        self.is_folder_new = false;
        let command = self.editor.folder().map(command_for).unwrap_or_default();
        let text = format!(
            "The game now plays with this folder, and reloads its files when they change. Next time, \
             start it like this:\n\n{command}"
        );
        self.question = Some(Question::CopyCommand(command, exit));
        Transition::push(Dialog::question("Saved", text, "OK", "Copy the command"))
    }

    pub(super) fn answer(&mut self, answer: &Answer, context: &mut Context) -> Transition {
        match (self.question.take(), answer) {
            (Some(Question::SaveFirst(exit)), Answer::Yes) => self.save(Some(exit), context),
            (Some(Question::SaveFirst(exit)), Answer::Leave) => {
                self.is_discarding = true;
                Exit::transition(Some(exit))
            }
            (Some(Question::MakeFolder(folder, exit)), Answer::Yes) => {
                self.make_folder(folder, exit, context)
            }
            (Some(Question::CopyCommand(command, exit)), _) => {
                if *answer == Answer::Yes {
                    context.ui.copy(command);
                }
                Exit::transition(exit)
            }
            _ => Transition::Stay,
        }
    }

    /// Lays the unsaved edits over the files that the game has loaded again.
    pub(super) fn take_in_reload(&mut self, context: &Context) -> Transition {
        self.is_reload_due = false;
        self.finish_gesture(context);
        let taken = self.editor.reload(context.assets.files());
        self.refresh(context);
        self.restart_dummy();
        match taken {
            Ok(()) => Transition::Stay,
            Err(error) => self.tell("Changed on disk", &error),
        }
    }

    /// The screen is closing with nobody asked, as when an opponent arrives or the game is interrupted.
    pub(super) fn keep_unsaved_copies(&mut self, context: &mut Context) {
        self.finish_typing(context);
        self.finish_gesture(context);
        if self.is_discarding || self.editor.unsaved().is_empty() {
            return;
        }
        let folder = unused(COPIES_FOLDER, context);
        let message = match self.editor.save_copies(&folder) {
            Ok(()) => format!("The move viewer's unsaved changes are kept in {}", folder.display()),
            Err(error) => format!("The move viewer's unsaved changes are lost: {error}"),
        };
        // The window may be closing too.
        eprintln!("{message}");
        context.ui.notices.warn(message);
    }
}
