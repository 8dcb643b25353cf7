//! Keeps the window open when the game inside it panics, to say where the log is.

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
use crate::ui;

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
        renderer.paint(&canvas, height);
        macroquad::window::next_frame().await;
        if is_quit_requested() || is_key_pressed(KeyCode::Escape) {
            return crash_log::mark_seen();
        }
        thread::sleep(FRAME_PERIOD);
    }
}
