//! Saves a clip on a thread, which can be watched and cancelled.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread::{self, JoinHandle};

use crate::error::EncodeError;
use crate::output::Output;
use crate::stretch::Stretch;
use crate::{ClipError, ClipFormat, ClipRequest, animation, video};

/// What the job's thread shares with whoever waits for it.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    /// In frames of the match.
    done: AtomicU32,
    total: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub(crate) fn add(&self, frames: u32) {
        self.done.fetch_add(frames, Relaxed);
    }

    /// Fails once the job has been cancelled.
    pub(crate) fn check(&self) -> Result<(), ClipError> {
        if self.is_cancelled.load(Relaxed) { Err(ClipError::Cancelled) } else { Ok(()) }
    }
}

/// A clip that is being saved. Dropping it cancels it, and waits until it has cleared up.
#[derive(Debug)]
pub struct ClipJob {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<(), ClipError>>>,
}

impl ClipJob {
    /// Starts saving. A request that cannot be met fails before any picture is drawn.
    pub fn start(request: ClipRequest) -> ClipJob {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        ClipJob { progress, thread: Some(thread::spawn(move || save(&request, &shared))) }
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let total = self.progress.total.load(Relaxed).max(1);
        (self.progress.done.load(Relaxed) as f32 / total as f32).min(1.0)
    }

    /// Asks it to stop. Its result is then [`ClipError::Cancelled`], unless it had already ended.
    pub fn cancel(&self) {
        self.progress.is_cancelled.store(true, Relaxed);
    }

    /// The result, once, when the job has ended. It never waits.
    pub fn poll(&mut self) -> Option<Result<(), ClipError>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl Drop for ClipJob {
    fn drop(&mut self) {
        self.cancel();
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

fn save(request: &ClipRequest, progress: &Progress) -> Result<(), ClipError> {
    request.check_spares_replay()?;
    let format = request.format()?;
    let mut stretch = Stretch::open(request)?;
    progress.total.store(stretch.length(), Relaxed);
    write(format, &mut stretch, request, progress).map_err(|error| match error {
        EncodeError::Write(why) => ClipError::Unwritable { path: request.out.clone(), why },
        EncodeError::Other(error) => error,
    })
}

fn write(
    format: ClipFormat,
    stretch: &mut Stretch,
    request: &ClipRequest,
    progress: &Progress,
) -> Result<(), EncodeError> {
    let output = Output::create(&request.out)?;
    match format {
        ClipFormat::Gif => animation::encode(stretch, &output, progress)?,
        ClipFormat::Mp4 => video::encode(stretch, &request.ffmpeg, &output, progress)?,
    }
    progress.check()?;
    Ok(output.finish()?)
}
