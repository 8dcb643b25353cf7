//! What sound costs: getting ready, and each second of each track.

use divan::Bencher;
use hindsight_data::shipped;
use hindsight_sound::{Mixer, Volumes};

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 10)]
fn read_the_files_and_synthesise_every_effect() {
    let (_mixer, mut renderer) = Mixer::offline(shipped().files(), Volumes::default());
    renderer.render(0.0);
}

#[divan::bench(args = ["menu", "lanterns", "neon", "summit", "training"], sample_count = 60, sample_size = 1)]
fn a_second_of_music(bencher: Bencher, track: &str) {
    let (mut mixer, mut renderer) = Mixer::offline(shipped().files(), Volumes::default());
    mixer.music(Some(track));
    renderer.render(0.0);
    bencher.bench_local(|| renderer.render(1.0));
}
