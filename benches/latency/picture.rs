//! Times presses from the key to the pixels, and compares that with the least that is possible.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use x11rb::protocol::xproto::Rectangle;

use crate::display::{Display, F, TIMEOUT};
use crate::game::{Game, Mode, Setup};

pub(crate) const HEADING: &str = "\
| match | frame limit | frames/s | drawing | limit | fastest | mean | slowest | mean / limit |
|---|--:|--:|--:|--:|--:|--:|--:|--:|";

pub(crate) const TICK_MS: f64 = 1000.0 / 60.0;
/// Where the middle of the fighter's ball appears, as shares of the window's width and height.
/// That is over the floor, which is dark on every stage.
const BALL: [f64; 2] = [0.5, 0.83];
/// The ball is on show while its middle is brighter than this.
const BALL_BRIGHTNESS: f64 = 215.0;
/// Steps of this size cover a cycle evenly in any short run of them. Online the ticks drift a little,
/// and one slow sweep of the cycle would miss a part of it.
const GOLDEN_RATIO: f64 = 1.618_034;
/// A frame limit that no drawing reaches.
const NO_LIMIT: u16 = 1000;

pub(crate) fn row(setup: Setup, presses: u32) -> Result<String> {
    let game = Game::start(setup)?;
    let times = time_presses(&game.display, setup, presses)?;
    let measurement = game.end()?.measurement;
    let rate = frames_per_second(&measurement)?;
    let drawing = match measurement["mean_drawing_ms"].as_f64() {
        Some(drawing) => drawing,
        None => time_drawing(setup)?,
    };
    let limit = (1000.0 / rate).max(TICK_MS) / 2.0 + drawing;
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let fastest = times.iter().copied().fold(f64::INFINITY, f64::min);
    let slowest = times.iter().copied().fold(0.0, f64::max);
    Ok(format!(
        "| {} | {} | {rate:.0} | {drawing:.1} | {limit:.1} | {fastest:.1} | {mean:.1} | {slowest:.1} | {:.2} |",
        setup.mode,
        setup.frame_limit.map_or("automatic".into(), |limit| limit.to_string()),
        mean / limit
    ))
}

pub(crate) fn frames_per_second(measurement: &serde_json::Value) -> Result<f64> {
    measurement["frames_per_second"].as_f64().context("the game printed no frame rate")
}

/// 0.1.0 does not time its drawings, but with no limit it makes one straight after another.
fn time_drawing(setup: Setup) -> Result<f64> {
    let game = Game::start(Setup { mode: Mode::Offline, frame_limit: Some(NO_LIMIT), ..setup })?;
    Ok(1000.0 / frames_per_second(&game.end()?.measurement)?)
}

/// The milliseconds from each press until the ball could be read from the screen.
fn time_presses(display: &Display, setup: Setup, presses: u32) -> Result<Vec<f64>> {
    let [width, height] = setup.size().map(f64::from);
    let ball = Rectangle {
        x: (width * BALL[0]) as i16,
        y: (height * BALL[1]) as i16,
        width: 2,
        height: 2,
    };
    // The presses are spread evenly over a whole number of frames and ticks. Random times would
    // need far more of them for as good a mean.
    let ticks_per_frame = setup.frame_limit.map_or(1, |limit| 60_u16.div_ceil(limit));
    let cycle = f64::from(ticks_per_frame) * TICK_MS / 1e3;
    let began = Instant::now();
    let mut times = Vec::new();
    for press in 0..presses {
        wait_for_ball(display, ball, false)?;
        let phase = (f64::from(press) * GOLDEN_RATIO).fract();
        let cycles = (began.elapsed().as_secs_f64() / cycle).ceil() + phase;
        thread::sleep(Duration::from_secs_f64(cycles * cycle).saturating_sub(began.elapsed()));
        let pressed = display.set_key(F, true)?;
        wait_for_ball(display, ball, true)?;
        times.push(pressed.elapsed().as_secs_f64() * 1e3);
        display.set_key(F, false)?;
    }
    Ok(times)
}

fn wait_for_ball(display: &Display, ball: Rectangle, is_shown: bool) -> Result<()> {
    let deadline = Instant::now() + TIMEOUT;
    while (display.brightness(ball)? > BALL_BRIGHTNESS) != is_shown {
        ensure!(
            Instant::now() < deadline,
            "the ball did not {}",
            if is_shown { "come" } else { "go" }
        );
        display.wait_for_frame()?;
    }
    Ok(())
}
