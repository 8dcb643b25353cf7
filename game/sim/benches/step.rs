//! What a step and a rollback cost, over the frames of real matches, and that neither allocates.

#[path = "../tests/properties/generate.rs"]
#[expect(dead_code, reason = "the benchmark plays only the shipped fighters")]
mod generate;

use divan::{AllocProfiler, Bencher, black_box};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Input, RoundPhase, Side, State};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

/// The longest rollback with the default settings, in frames.
const ROLLBACK: usize = 8;

fn main() {
    println!("A state is {} bytes.", size_of::<State>());
    divan::main();
}

/// Every state of play in a match between the first two fighters, with the inputs that followed.
fn recorded() -> (MatchData, Vec<(State, [Input; 2])>) {
    let data = generate::shipped_game(1);
    let mut state = data.start(1);
    let mut players = [1, 2].map(generate::RandomPlayer::new);
    let mut frames = Vec::new();
    while state.outcome().is_none() {
        let inputs = Side::BOTH.map(|side| players[side].input(&data, &state, side));
        if state.round().phase == RoundPhase::Fight {
            frames.push((state.clone(), inputs));
        }
        data.step(&mut state, inputs);
    }
    (data, frames)
}

#[divan::bench(sample_size = 2000)]
fn one_step(bencher: Bencher) {
    let (data, frames) = recorded();
    let mut frames = frames.iter().cycle();
    bencher
        .with_inputs(|| frames.next().cloned().expect("a cycle has no end"))
        .bench_local_refs(|(state, inputs)| data.step(state, *inputs).len());
}

#[divan::bench(sample_size = 2000)]
fn load_and_resimulate_eight_frames_with_saves_and_checksums(bencher: Bencher) {
    let (data, frames) = recorded();
    let mut saves: [State; ROLLBACK] = std::array::from_fn(|_| frames[0].0.clone());
    let mut windows = frames.windows(ROLLBACK).cycle();
    bencher.bench_local(|| {
        let window = windows.next().expect("a cycle has no end");
        let mut state = window[0].0.clone();
        for ((_, inputs), save) in window.iter().zip(&mut saves) {
            data.step(&mut state, *inputs);
            black_box(save).clone_from(&state);
            black_box(state.checksum());
        }
    });
}
