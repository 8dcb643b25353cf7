//! The size of a three-minute replay, and what recording, opening, seeking and listing cost.

use std::path::PathBuf;
use std::sync::LazyLock;

use divan::Bencher;
use hindsight_data::shipped;
use hindsight_play::replay::{self, Mode, Playback, Recorder, Replay};
use hindsight_play::{Cpu, Level, LocalMatch, MatchSetup};
use hindsight_sim::data::Options;
use hindsight_sim::{FRAMES_PER_SECOND, Frame, Input, Side};

const THREE_MINUTES: Frame = 180 * FRAMES_PER_SECOND;
/// A stride that never lands in a block that is still cached.
const SEEK_STRIDE: Frame = 4099;

static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| record(Level::Hard));

fn main() {
    for level in [Level::Normal, Level::Hard, Level::Masher] {
        println!("three minutes of {level} CPUs: {} bytes", record(level).len());
    }
    divan::main();
}

fn record(level: Level) -> Vec<u8> {
    let library = shipped();
    let folder = tempfile::tempdir().unwrap();
    let options = Options { rounds: Options::MAX_ROUNDS, ..library.rules().options };
    let fighters = ["ember".into(), "gale".into()];
    let mut setup = MatchSetup::new(Mode::Cpu, fighters, "temple".into(), options);
    setup.names = ["One".into(), "Two".into()];
    setup.seed = 1;
    let game = setup.start(&library, Some(folder.path())).unwrap();
    let mut game = LocalMatch::new(game, Side::BOTH.map(|side| Some(Cpu::new(level, side, 1))));
    for _ in 0..THREE_MINUTES {
        game.tick(|_| Input::NEUTRAL);
    }
    assert_eq!(game.game().state().frame(), THREE_MINUTES);
    let path = PathBuf::from(game.game().replay_path().unwrap());
    drop(game);
    std::fs::read(path).unwrap()
}

fn playback() -> Playback {
    Playback::new(Replay::from_bytes(&BYTES).unwrap(), shipped().files()).unwrap()
}

/// What the match's own thread spends on three minutes, scenes included.
#[divan::bench(sample_count = 10)]
fn record_three_minutes(bencher: Bencher) {
    let replay = Replay::from_bytes(&BYTES).unwrap();
    let data = replay.exact_match_data().unwrap();
    let frames: Vec<_> = replay
        .states()
        .unwrap()
        .skip(1)
        .zip(replay.full_scenes(&data))
        .zip(replay.inputs())
        .collect();
    let start = || Recorder::to(std::io::sink(), replay.header(), replay.files());
    bencher.with_inputs(start).bench_local_refs(|recorder| {
        for ((state, scene), inputs) in &frames {
            recorder.record(**inputs, state, &data.scene(state, scene.events.clone()));
        }
    });
}

#[divan::bench(sample_count = 20)]
fn open(bencher: Bencher) {
    LazyLock::force(&BYTES);
    bencher.bench(playback);
}

#[divan::bench(sample_count = 1000, sample_size = 1)]
fn seek_and_show(bencher: Bencher) {
    let mut playback = playback();
    bencher.bench_local(|| {
        playback.seek((playback.frame() + SEEK_STRIDE) % THREE_MINUTES);
        playback.render_frame()
    });
}

/// The worst case: nothing has been simulated yet.
#[divan::bench(sample_count = 20)]
fn first_state_at_the_last_frame(bencher: Bencher) {
    bencher.with_inputs(playback).bench_local_refs(|playback| {
        playback.seek(THREE_MINUTES);
        playback.state().unwrap()
    });
}

#[divan::bench(sample_count = 10)]
fn list_a_thousand(bencher: Bencher) {
    let folder = tempfile::tempdir().unwrap();
    let name = |number: u32| folder.path().join(format!("{number}.{}", replay::EXTENSION));
    std::fs::write(name(0), &*BYTES).unwrap();
    for number in 1..1000 {
        std::fs::hard_link(name(0), name(number)).unwrap();
    }
    bencher.bench(|| assert_eq!(replay::list(folder.path()).unwrap().len(), 1000));
}
