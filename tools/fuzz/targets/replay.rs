//! A replay, as a whole file and chunk by chunk.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_versus::replay::fuzzing::replay(data));
