//! `hindsight FILE` and `hindsight INVITE`, which are short for `hindsight open`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use hindsight_client::{Error, Start};
use hindsight_data::{Pack, SameId, printable};
use hindsight_online::Invite;

use super::window::Window;
use super::{Cli, CommonArgs, home};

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
        if self.target.exists() {
            return self.window.play_replay(common, &self.target);
        }
        let text = self.target.to_string_lossy();
        let invite = Invite::find_in(&text)?.with_context(|| {
            let text = printable(&text);
            format!("`{text}` is not a file or an invite; to join an address, use `hindsight join`")
        })?;
        self.window.open(common, common.library()?, Start::Invite(invite))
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

/// Reads the command line again with `open` put in, if what `error` took for a mistyped command is an
/// invite or names a file.
pub(super) fn parse_as_open(error: clap::Error) -> Result<Cli, clap::Error> {
    let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand) else {
        return Err(error);
    };
    let path = Path::new(word);
    let is_target =
        path.is_file() || path.extension().is_some() || Invite::find_in(word) != Ok(None);
    if error.kind() != ErrorKind::InvalidSubcommand || !is_target {
        return Err(error);
    }
    let mut words: Vec<OsString> = std::env::args_os().collect();
    words.insert(1, "open".into());
    Cli::try_parse_from(words).map_err(|as_open| {
        // After `replay` or `data`, a file in place of their own command is still that mistake.
        let is_left_over =
            as_open.get(ContextKind::InvalidArg) == error.get(ContextKind::InvalidSubcommand);
        if is_left_over { error } else { as_open }
    })
}
