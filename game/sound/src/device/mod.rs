//! The thread that opens the sound device, reads the files and owns the audio graph, so the game
//! never waits.

mod output;
#[cfg(target_os = "linux")]
mod priority;
mod system;
#[cfg(test)]
mod tests;

use std::sync::mpsc::{RecvTimeoutError, Sender};
use std::time::Instant;

use kira::backend::Renderer;
use output::{CHECK_INTERVAL, Output};
use system::SystemDevice;

use crate::Volumes;
use crate::fighters::Synthesis;
use crate::graph::AudioGraph;
use crate::queue::CommandReceiver;

/// Something to play through. Its errors are causes, in words for the player.
trait Device {
    type Stream: Stream;

    /// Starts playing the renderer that `connect` gives for the device's sample rate.
    fn open(&mut self, connect: impl FnOnce(u32) -> Renderer) -> Result<Self::Stream, String>;
}

/// An open device. Dropping it closes the device.
trait Stream {
    /// How many times the device has asked for samples.
    fn requests(&self) -> u64;

    /// Why the stream has ended, if it has.
    fn failure(&self) -> Option<String>;
}

/// Executes commands, and keeps the device open, until the mixer is dropped.
pub(crate) fn serve(volumes: Volumes, commands: &CommandReceiver, notices: Sender<String>) {
    let graph = AudioGraph::new(volumes, Synthesis::background(), notices.clone());
    #[cfg(target_os = "linux")]
    priority::request_short_slices();
    let mut output = Output::new(SystemDevice, graph, notices);
    loop {
        output.check();
        let next_check = Instant::now() + CHECK_INTERVAL;
        while let Some(wait) = next_check.checked_duration_since(Instant::now()) {
            match commands.receive(wait) {
                Ok(queued) => output.execute(queued.command, queued.sent_at.elapsed()),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}
