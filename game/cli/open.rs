//! `hindsight FILE` and `hindsight INVITE`, which are short for `hindsight open`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use hindsight_client::{Error, Start};
use hindsight_data::{Pack, SameId, printable};
use hindsight_online::Invite;

use super::window::Window;
use super::{CommonArgs, home};

/// Join a game by its invite, watch a replay, or install a fighter. The word `open` may be left out
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hindsight open HS+092QV-QJ812-GGVF1\n  hindsight open match.hsreplay"
)]
pub(super) struct Open {
    /// What a host has sent you, a replay, or a fighter's pack
    #[arg(value_name = "INVITE|FILE")]
    target: PathBuf,
    #[command(flatten)]
    window: Window,
}

impl Open {
    pub(super) fn run(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        // A browser or a chat program may have given a pack another extension.
        if Pack::has_extension(&self.target) || Pack::read(&self.target).is_ok() {
            return self.install(common);
        }
        let start = if self.target.exists() {
            Start::Replay(self.target)
        } else {
            let text = self.target.to_string_lossy();
            Start::Invite(Invite::find_in(&text)?.with_context(|| {
                let text = printable(&text);
                format!(
                    "`{text}` is not a file or an invite; to join an address, use `hindsight join`"
                )
            })?)
        };
        self.window.open(common, common.library()?, start)
    }

    fn install(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        let library = common.source().load()?;
        let folder = home(common)?.installed_fighters();
        let installation =
            hindsight_tools::data::install(&library, &folder, &self.target, SameId::Replace)?;
        let library = library.with_installed(&folder).into();
        match self.window.open(common, library, Start::Installed(installation)) {
            // The fighter is installed, which is what was asked for.
            Err(error) if matches!(error.downcast_ref(), Some(Error::NoDisplay)) => {
                Ok(ExitCode::SUCCESS)
            }
            shown => shown,
        }
    }
}

/// The command line with `open` put in, if what `error` took for a mistyped command is an invite or
/// names a file.
pub(super) fn as_open_command(error: &clap::Error) -> Option<Vec<OsString>> {
    let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand) else {
        return None;
    };
    let path = Path::new(word);
    let is_target =
        path.is_file() || path.extension().is_some() || Invite::find_in(word) != Ok(None);
    let mut words: Vec<OsString> = std::env::args_os().collect();
    // After `replay` or `data`, a file in place of their own command is still a mistake.
    let is_after_command = words.iter().any(|word| word == "replay" || word == "data");
    (error.kind() == ErrorKind::InvalidSubcommand && is_target && !is_after_command).then(|| {
        words.insert(1, "open".into());
        words
    })
}
