//! A replay, as a whole file and chunk by chunk.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_play::replay::fuzzing::replay(data));
