//! One pair's part of `training.toml`, and a few seconds of training with it.
#![no_main]

use hindsight_data::{Problems, Source, parse, shipped};
use hindsight_sim::Input;
use hindsight_workshop::Training;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let source = Source::new("training.toml", &String::from_utf8_lossy(data));
    let Some(setup) = parse(&source, 1, &mut Problems::default()) else { return };
    let library = shipped();
    let fighters = library.match_data(["ember", "gale"], library.rules().options).unwrap();
    let mut training = Training::with_data(fighters, 0);
    training.restore(setup);
    training.load();
    for &byte in data.iter().take(200) {
        training.step(Input::from_bits(byte));
    }
});
