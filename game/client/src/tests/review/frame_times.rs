//! Measures the window's own work in each frame of a review, for `docs/performance.md`.

use hindsight_art::Canvas;
use hindsight_sim::FRAMES_PER_SECOND;
use hindsight_sim::data::Options;

use super::*;

const THREE_MINUTES: u32 = 180 * FRAMES_PER_SECOND;
const RUNS: usize = 5;
/// Each part after the analysis is timed for this many frames.
const FRAMES: usize = 120;
/// Each part, and the key that begins it.
const PARTS: [(&str, Key); 6] = [
    ("the analysis", Key::Tab),
    ("a turning point's card", Key::Enter),
    ("what happened", Key::Enter),
    ("what would have worked", Key::Enter),
    ("a try", Key::Enter),
    ("starting the try again", Key::Backspace),
];

/// Mashers leave the most chances.
fn three_minutes_of_mashing() -> Played {
    let library = shipped();
    let options = Options { rounds: Options::MAX_ROUNDS, ..library.rules().options };
    let fighters = ["ember", "gale"].map(str::to_owned);
    let setup = MatchSetup::new(replay::Mode::Local, fighters, "temple".into(), options);
    let cpus = Side::BOTH.map(|side| Some(Cpu::new(Level::Masher, side, 1)));
    let mut game = LocalMatch::new(setup.start(&library, None).unwrap(), cpus);
    for _ in 0..THREE_MINUTES {
        game.tick(|_| Input::NEUTRAL);
    }
    assert_eq!(game.game().state().frame(), THREE_MINUTES);
    Played { setup, game }
}

/// Runs a frame in real time, as the window would. Returns the time to take in the `key`, update and
/// build the triangles.
fn timed_frame(game: &mut Game, key: Option<Key>, canvas: &mut Canvas) -> Duration {
    let began = Instant::now();
    if let Some(key) = key {
        game.send(RawEvent::KeyDown(key, Modifiers::default())).send(RawEvent::KeyUp(key));
    }
    canvas.begin(1280, 720);
    game.step().app.draw(canvas);
    let work = began.elapsed();
    std::thread::sleep(game.frame.saturating_sub(work));
    work
}

/// The longest frame of each of [`PARTS`].
fn longest_frames(played: &Played) -> [Duration; PARTS.len()] {
    let mut game = played.result([true, false], false);
    let mut canvas = Canvas::default();
    timed_frame(&mut game, None, &mut canvas);
    let longest = PARTS.map(|(_, key)| {
        let mut times = vec![timed_frame(&mut game, Some(key), &mut canvas)];
        while times.len() < FRAMES || game.screen() == "Studying the match" {
            times.push(timed_frame(&mut game, None, &mut canvas));
        }
        times.into_iter().max().unwrap()
    });
    game.assert_on("Turning point 1: Try it");
    longest
}

#[test]
#[ignore = "it measures, in real time"]
fn the_longest_frames_of_a_review() {
    let played = three_minutes_of_mashing();
    let runs: [_; RUNS] = std::array::from_fn(|_| longest_frames(&played));
    for (index, (part, _)) in PARTS.iter().enumerate() {
        let mut times = runs.map(|run| run[index]);
        times.sort();
        println!("{part}: {:.1?} in the middle run, of {times:.1?}", times[RUNS / 2]);
    }
}
