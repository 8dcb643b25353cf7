//! What is dropped on the window: a fighter's pack, a replay or an invite.

use std::path::{Path, PathBuf};

use hindsight_data::{Pack, printable};
use hindsight_online::Invite;
use hindsight_play::replay::{Replay, ReplayError};

use crate::context::Context;
use crate::screen::Transition;
use crate::screens::{InstalledScreen, JoinScreen, ReplayViewerScreen};

pub(crate) enum Dropped {
    File(PathBuf),
    // Only Windows reports text.
    #[cfg_attr(not(any(windows, test)), expect(dead_code))]
    Text(String),
}

impl Dropped {
    /// The title screen's transition to what was dropped, or else a notice of why not. Unless
    /// `is_idle`, the player stays where they are, though a pack is still installed.
    pub(crate) fn open(&self, is_idle: bool, context: &mut Context) -> Transition {
        let opened = match self {
            Dropped::File(path) => open_file(path, is_idle, context),
            Dropped::Text(text) => open_invite(text, is_idle),
        };
        opened.unwrap_or_else(|notice| {
            context.ui.notices.warn(notice);
            Transition::Stay
        })
    }
}

fn open_file(path: &Path, is_idle: bool, context: &mut Context) -> Result<Transition, String> {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    let name = printable(&name);
    if path.is_dir() {
        return Err(format!("{name} is a folder. Drop a replay or a fighter's pack."));
    }
    // A browser or a chat program may have given a pack another extension.
    if Pack::has_extension(path) || Pack::read(path).is_ok() {
        return Ok(match context.install_file(path) {
            Some(id) if is_idle => Transition::push(InstalledScreen::showing(&id, context)),
            _ => Transition::Stay,
        });
    }
    let refusal = |error| match error {
        ReplayError::NotAReplay => format!("{name} is not a replay or a fighter's pack."),
        error => format!("{name} cannot be played: {error}."),
    };
    if !is_idle {
        Replay::open(path).map_err(refusal)?;
        return Err("To watch a replay, drop it on the title screen.".into());
    }
    ReplayViewerScreen::open(path, context).map(Transition::push).map_err(refusal)
}

fn open_invite(text: &str, is_idle: bool) -> Result<Transition, String> {
    match Invite::find_in(text).map_err(|error| error.to_string())? {
        Some(invite) if is_idle => Ok(Transition::push(JoinScreen::invited(&invite))),
        Some(_) => Err("To join a game, drop its invite on the title screen.".into()),
        None => Err("There is no invite in that text.".into()),
    }
}
