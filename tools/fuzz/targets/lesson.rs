//! A lesson file.
#![no_main]

use hindsight_data::lesson::Lesson;
use hindsight_data::{Files, Problems};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    let files = Files::from_texts([("lessons/fuzzed.toml", &*text)]);
    Lesson::load_all(&files, &mut Problems::default());
});
