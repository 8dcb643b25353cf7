//! Tells the player of a panic, and where its log is. One in the game itself leaves the window open on
//! a note, and one on a background thread gets a notice.

use std::future::poll_fn;
use std::panic::{self, AssertUnwindSafe};
use std::pin::pin;
use std::task::Poll;
use std::thread;
use std::time::{Duration, Instant};

use hindsight_art::Canvas;
use hindsight_online::interrupt;
use hindsight_settings::crash_log;
use macroquad::input::{KeyCode, is_key_pressed, is_quit_requested};
use macroquad::miniquad::window;

use super::renderer::Renderer;
use crate::ui::{self, Notices};

/// Pads went with the game, so a player who has only a pad cannot close the note.
const SHOWN_FOR: Duration = Duration::from_secs(30);
const FRAME_PERIOD: Duration = Duration::from_millis(50);

/// Runs the game's `frames`, and shows the note if they panic.
///
/// The panic stops here, because on Windows and macOS the system calls each frame, and unwinding
/// into it would abort the process.
pub(super) async fn guard<T>(frames: impl Future<Output = T>) -> thread::Result<T> {
    let mut frames = pin!(frames);
    let result = poll_fn(|context| {
        match panic::catch_unwind(AssertUnwindSafe(|| frames.as_mut().poll(context))) {
            Ok(poll) => poll.map(Ok),
            Err(panic) => Poll::Ready(Err(panic)),
        }
    });
    let result = result.await;
    if result.is_err() {
        show_note().await;
    }
    result
}

async fn show_note() {
    let whereabouts = crash_log::whereabouts().unwrap_or_default();
    let mut renderer = Renderer::new();
    let mut canvas = Canvas::default();
    let began = Instant::now();
    while began.elapsed() < SHOWN_FOR && !interrupt::is_requested() {
        let (width, height) = window::screen_size();
        canvas.begin(width as u32, height as u32);
        ui::crash_note::draw(&mut canvas, &whereabouts);
        renderer.paint(&canvas);
        macroquad::window::next_frame().await;
        if is_quit_requested() || is_key_pressed(KeyCode::Escape) {
            return crash_log::mark_seen();
        }
        thread::sleep(FRAME_PERIOD);
    }
}

/// Warns of a panic on a thread that the game can go on without, such as the pads'.
#[derive(Default)]
pub(super) struct BackgroundPanic {
    has_warned: bool,
}

impl BackgroundPanic {
    pub(super) fn warn_once(&mut self, notices: &mut Notices) {
        if !self.has_warned
            && let Some(whereabouts) = crash_log::whereabouts()
        {
            self.has_warned = true;
            notices.warn(format!("A part of the game has failed. {whereabouts}"));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The log is the whole process's, so no other test of this crate may record panics.
    #[test]
    fn a_panic_on_a_background_thread_gets_one_notice_that_names_its_log() {
        let mut panic = BackgroundPanic::default();
        let mut next_frames_notices = || {
            let mut notices = Notices::default();
            panic.warn_once(&mut notices);
            notices
        };
        assert!(!next_frames_notices().contains("has failed"));

        let logs = tempfile::tempdir().unwrap();
        crash_log::record_panics(logs.path().to_owned());
        thread::spawn(|| panic!("a fault that this test asked for")).join().unwrap_err();

        let mut files = fs::read_dir(logs.path()).unwrap().map(|entry| entry.unwrap().path());
        let log = files.find(|path| path.extension().is_some_and(|it| it == "txt")).unwrap();
        assert!(fs::read_to_string(&log).unwrap().contains("a fault that this test asked for"));
        let notices = next_frames_notices();
        assert!(notices.contains("has failed") && notices.contains(log.to_str().unwrap()));
        assert!(!next_frames_notices().contains("has failed"));
    }
}
