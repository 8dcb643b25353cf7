//! Taps a key in a slowly drawn window, and compares the taps in the replay with the real ones.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use hindsight_sim::Input;

use crate::display::F;
use crate::game::{Game, Setup};
use crate::picture::{TICK_MS, frames_per_second};

pub(crate) const HEADING: &str = "\
| match | frames/s | taps | in the replay | mean error, frames | worst error, frames |
|---|--:|--:|--:|--:|--:|";
pub(crate) const FRAME_LIMIT: u16 = 10;

/// How long the key is held, and then left up, in milliseconds. The two lists are of different
/// lengths, so that the taps fall all over the frames.
const HOLDS: [u64; 7] = [5, 21, 38, 55, 87, 133, 240];
const RESTS: [u64; 4] = [43, 71, 109, 166];
/// Time for the last tap to be confirmed.
const SETTLE: Duration = Duration::from_secs(1);

pub(crate) fn row(setup: Setup, taps: usize) -> Result<String> {
    let game = Game::start(setup)?;
    let mut real_frames = Vec::new();
    for (&hold, &rest) in HOLDS.iter().cycle().zip(RESTS.iter().cycle()).take(taps) {
        let pressed = game.display.set_key(F, true)?;
        thread::sleep(Duration::from_millis(hold));
        let released = game.display.set_key(F, false)?;
        real_frames.push((released - pressed).as_secs_f64() * 1e3 / TICK_MS);
        thread::sleep(Duration::from_millis(rest));
    }
    thread::sleep(SETTLE);
    let ending = game.end()?;

    let held: Vec<bool> =
        ending.replay.inputs().iter().map(|[own, _]| own.holds(Input::LIGHT)).collect();
    let recorded: Vec<usize> =
        held.chunk_by(bool::eq).filter(|run| run[0]).map(<[bool]>::len).collect();
    let errors = if recorded.len() == taps {
        let errors =
            real_frames.iter().zip(&recorded).map(|(real, &frames)| (frames as f64 - real).abs());
        let mean = errors.clone().sum::<f64>() / taps as f64;
        format!("{mean:.2} | {:.2}", errors.fold(0.0, f64::max))
    } else {
        // The taps cannot be paired.
        "- | -".into()
    };
    let rate = frames_per_second(&ending.measurement)?;
    Ok(format!("| {} | {rate:.0} | {taps} | {} | {errors} |", setup.mode, recorded.len()))
}
