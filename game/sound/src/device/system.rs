//! The system's default sound device, through cpal.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::Renderer;

use super::{Device, Stream};

/// cpal tries a broken ALSA stream again at once, and would take a whole core until it is closed.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(2);
/// An error that cpal cannot name ends the stream only if it comes this many times in a row, which
/// takes a second. ALSA's PulseAudio plugin gives a few as a good stream starts on a busy machine.
const MAX_ERRORS_IN_A_ROW: u32 = 500;

pub(super) struct SystemDevice;

pub(super) struct SystemStream {
    _stream: cpal::Stream,
    status: Arc<Status>,
}

/// What the audio thread reports.
#[derive(Default)]
struct Status {
    requests: AtomicU64,
    errors_in_a_row: AtomicU32,
    failure: OnceLock<cpal::Error>,
}

impl Status {
    /// Returns whether it is the first.
    fn count_request(&self) -> bool {
        self.errors_in_a_row.store(0, Relaxed);
        self.requests.fetch_add(1, Relaxed) == 0
    }

    fn record_error(&self, error: cpal::Error) {
        let in_a_row = self.errors_in_a_row.fetch_add(1, Relaxed);
        if error.kind() != ErrorKind::BackendError || in_a_row >= MAX_ERRORS_IN_A_ROW {
            _ = self.failure.set(error);
        }
    }
}

impl Device for SystemDevice {
    type Stream = SystemStream;

    fn open(&mut self, connect: impl FnOnce(u32) -> Renderer) -> Result<SystemStream, String> {
        silence_alsa();
        // `default_host` would panic if ALSA's configuration had an error.
        let host =
            cpal::host_from_id(cpal::ALL_HOSTS[0]).map_err(|error| first_sentence(&error))?;
        let device = host.default_output_device().ok_or("the system has none")?;
        play(&device, connect).map_err(|error| first_sentence(&error))
    }
}

fn play(
    device: &cpal::Device,
    connect: impl FnOnce(u32) -> Renderer,
) -> Result<SystemStream, cpal::Error> {
    let config = device.default_output_config()?.config();
    let mut renderer = connect(config.sample_rate);
    let status = Arc::new(Status::default());

    let on_request = {
        let status = status.clone();
        move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
            if status.count_request() {
                silence_alsa();
            }
            renderer.on_start_processing();
            renderer.process(samples, config.channels);
        }
    };
    let on_error = {
        let status = status.clone();
        move |error: cpal::Error| match error.kind() {
            // The stream plays on after these.
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
            _ => {
                status.record_error(error);
                std::thread::sleep(PAUSE_AFTER_ERROR);
            }
        }
    };
    let stream = device.build_output_stream(config, on_request, on_error, None)?;
    stream.play()?;
    Ok(SystemStream { _stream: stream, status })
}

impl Stream for SystemStream {
    fn requests(&self) -> u64 {
        self.status.requests.load(Relaxed)
    }

    fn failure(&self) -> Option<String> {
        self.status.failure.get().map(first_sentence)
    }
}

/// cpal's further sentences are advice for programmers.
fn first_sentence(error: &cpal::Error) -> String {
    error.to_string().split('.').next().unwrap_or_default().to_owned()
}

/// ALSA would print a page about each failed attempt. This sends the calling thread's messages to a
/// new buffer, and frees the last one.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unnamed_error_ends_a_stream_only_if_no_request_follows() {
        let status = Status::default();
        for _ in 0..2 {
            status.count_request();
            for _ in 0..MAX_ERRORS_IN_A_ROW {
                status.record_error(ErrorKind::BackendError.into());
            }
        }
        assert!(status.failure.get().is_none());
        status.record_error(ErrorKind::BackendError.into());
        assert!(status.failure.get().is_some());
    }

    #[test]
    fn a_change_of_the_default_device_ends_a_stream_at_once() {
        let status = Status::default();
        status.record_error(ErrorKind::StreamInvalidated.into());
        assert!(status.failure.get().is_some());
    }
}
