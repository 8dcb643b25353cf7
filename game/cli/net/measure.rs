//! The options that measure a run, shared by `host`, `join` and `lab`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use clap::Args;
use hindsight_online::{LinkRecorder, Trace};
use hindsight_startup::print_message;

use crate::cli::files::check_writable;

#[derive(Args)]
#[command(next_help_heading = "Measuring, for testing")]
pub(super) struct MeasureArgs {
    /// Write a CSV row for each tick here
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Record the link's delays and losses here, for `lab --link`
    #[arg(long, value_name = "FILE")]
    save_link: Option<PathBuf>,
}

/// What a run is being measured with, and where each is to go.
pub(super) struct Measurements {
    trace: Option<(Trace, PathBuf)>,
    link: Option<(LinkRecorder, PathBuf)>,
}

impl MeasureArgs {
    /// `others` are the run's other files, none of which these may overwrite.
    pub(super) fn open(&self, others: &[&Option<PathBuf>]) -> anyhow::Result<Measurements> {
        let own = [&self.trace, &self.save_link];
        for (index, path) in own.iter().enumerate() {
            let mut rest = own[index + 1..].iter().chain(others).copied().flatten();
            if let Some(path) = path
                && rest.any(|other| is_same_file(path, other))
            {
                bail!("{} is given twice, and one use would overwrite the other", path.display());
            }
        }
        for path in self.trace.iter().chain(&self.save_link) {
            check_writable(path)?;
        }
        let mut trace = None;
        if let Some(path) = &self.trace {
            let file = Trace::create(path)
                .with_context(|| format!("{} cannot be written", path.display()))?;
            trace = Some((file, path.clone()));
        }
        let link = self.save_link.clone().map(|path| (LinkRecorder::default(), path));
        Ok(Measurements { trace, link })
    }
}

/// A stream, such as `/dev/stdout`, is added to, so it can be shared.
fn is_same_file(a: &Path, b: &Path) -> bool {
    let resolve = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    !a.starts_with("/dev") && resolve(a) == resolve(b)
}

impl Measurements {
    pub(super) fn trace(&self) -> Option<Trace> {
        self.trace.as_ref().map(|(trace, _)| trace.clone())
    }

    pub(super) fn link_recorder(&self) -> Option<LinkRecorder> {
        self.link.as_ref().map(|(recorder, _)| recorder.clone())
    }

    /// Writes the files, however the run ended. Of several failures the run's own is returned, and the
    /// others are printed.
    pub(super) fn finish(self, mut result: anyhow::Result<ExitCode>) -> anyhow::Result<ExitCode> {
        let trace = self.trace.map(|(trace, path)| {
            trace
                .finish()
                .with_context(|| format!("The trace could not be written to {}", path.display()))
        });
        let link = self.link.map(|(recorder, path)| {
            recorder
                .save(&path)
                .with_context(|| format!("The link could not be saved to {}", path.display()))
        });
        for error in trace.into_iter().chain(link).filter_map(Result::err) {
            match result {
                Ok(_) => result = Err(error),
                Err(_) => print_message(format_args!("{error:#}")),
            }
        }
        result
    }
}
